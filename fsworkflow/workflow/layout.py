"""Where the workflow's own files are, and the names that results/ keeps for itself."""

from pathlib import Path

FORMAT_VERSION = 1  # Raise it when a result file changes its columns or meaning.

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the Snakefile, scripts, envs and profiles inside the package.
HOME = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parent
SNAKEFILE = HOME / "Snakefile"

RESULTS = Path("results")
STAGING_PREFIX = ".partial-"
RESERVED_NAMES = {
    *(f"{table}.tsv" for table in ("summary", "choices", "comparison", "friedman", "pairwise")),
    *(f"{name}.{end}" for name in ("compare", "report", "run") for end in ("log", "json")),
    *("report.html", "methods.bib", "provenance.json", "figures", "tables", "logs", "work"),
}
