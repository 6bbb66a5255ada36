"""The only code that touches Snakemake's internals.

Each piece first probes for what it needs, and without it falls back to the supported way. With
`FSWORKFLOW_NO_INTERNALS=1`, every probe fails.
"""
