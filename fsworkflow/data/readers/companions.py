"""The other files that are read with a table's own. A study reruns when one of them changes."""

from pathlib import Path


def companions(path: Path) -> list[Path]:
    """List the catalog of value labels that a SAS file at this path is read with, if any."""
    catalogs = path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")
    return [catalog for catalog in catalogs if catalog.is_file()][:1]
