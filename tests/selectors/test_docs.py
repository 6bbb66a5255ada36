"""The table in docs/methods.md is the registry's. Running this module writes it anew."""

import re
from pathlib import Path

import fsworkflow as fs
from fsworkflow.selectors.info import WEAKNESSES

PAGE = Path(__file__).resolve().parents[2] / "docs" / "methods.md"
FAMILIES = ["univariate", "multivariate", "wrapper", "hybrid", "baseline", "supervised"]


def letter(weakness):
    return "ONKMR"[list(WEAKNESSES).index(weakness)]


def table_row(name, info):
    parameters = fs.make_selector(name).get_params()
    common = fs.Selector().get_params()
    own = ", ".join(f"`{key}={value!r}`" for key, value in parameters.items() if key not in common)
    rows = f"{parameters['max_rows']:,}" if parameters["max_rows"] else "all"
    weak = "".join(letter(weakness) for weakness in info.weaknesses)
    named = f"`{name}`{'†' * info.fits_each_size}"
    cells = named, info.family, info.native, info.cost, rows, own, weak, info.citation
    return f"| {' | '.join(cells)} |"


def current_page():
    methods = sorted(fs.methods().items(), key=lambda item: FAMILIES.index(item[1].family))
    head = "| Method | Family | Types | Cost | `max_rows` | Own parameters | Weaknesses | Source |"
    legend = [f"- **{letter(key)}**, `{key}`: {text}" for key, text in WEAKNESSES.items()]
    rows = [table_row(*item) for item in methods]
    table = "\n".join(["", head, "|---" * 8 + "|", *rows, "", *legend, ""])
    page = PAGE.read_text(encoding="utf-8")
    before, _, after = re.split(r"(?s)(?<=<!-- registry -->)(.*)(?=<!-- /registry -->)", page)
    return f"{before}\n{table}\n{after}"


def test_the_table_of_methods_is_current():
    hint = "run: python -m tests.selectors.test_docs"
    assert PAGE.read_text(encoding="utf-8") == current_page(), hint


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
