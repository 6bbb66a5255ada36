"""`fsworkflow methods`."""


def methods() -> None:
    """List the methods, with their family, native column types and source."""
    from fsworkflow.selectors import registry

    infos = registry.methods()
    width = max(map(len, infos))
    print(f"{'method':{width}}  {'family':12}  {'native':9}  citation")
    for name, info in infos.items():
        print(f"{name:{width}}  {info.family:12}  {info.native:9}  {info.citation}".rstrip())
