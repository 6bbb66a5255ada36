"""What the docs say of a study, on made-up scores whose answer is known."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import wilcoxon

import fsworkflow as fs
from benchmarks.results import classes, corpus, field
from benchmarks.results.docs import short
from fsworkflow.report.study.standing import Standing

ROOT = Path(__file__).resolve().parents[2]
# Each method's NMI and accuracy above a table's own level.
LEADS = {
    "remix": (0.02, 0.05),
    "spec": (0.06, -0.03),
    "usfsm": (0.0, 0.0),  # Level with random subsets, but for the wobble.
    "relieff": (0.1, 0.1),
    "random": (0.0, 0.0),
    "all_features": (0.03, 0.08),
}


@pytest.fixture(scope="module")
def standing():
    lines = []
    for table in range(20):
        for task in range(5 if table == 0 else 1):
            for i, (method, lead) in enumerate(LEADS.items()):
                wobble = i * (table + 1) * (-1) ** table / 50_000
                nmi, accuracy = np.array(lead) + table / 40 + wobble
                own = {"kept": 0.9 if table == 0 else 0.4, "own_accuracy": 0.07 + table / 40}
                names = {"table": f"t{table}", "task": f"t{table}.{task}", "method": method}
                lines.append(names | {"nmi": nmi, "accuracy": accuracy, "outcome": not table} | own)
    return Standing(pd.DataFrame(lines), "remix", fs.methods())


def test_a_table_counts_once_and_p_is_corrected_over_the_rivals(standing):
    means = standing.scores.groupby(["table", "method"])["accuracy"].mean().unstack()
    lines = standing.lines["accuracy"]
    assert lines["mean"].to_dict() == pytest.approx(means.mean().to_dict())
    assert lines["p_holm"]["spec"] == pytest.approx(3 * wilcoxon(means["spec"], means["remix"])[1])


def test_a_method_that_lacks_a_task_has_no_score_for_the_table(standing):
    lacking = replace(standing, scores=standing.scores.drop(index=1)).by_table("nmi")
    assert lacking.isna().sum().to_dict() == dict.fromkeys(LEADS, 0) | {"spec": 1}


def test_remix_is_reported_as_losing_where_it_loses(standing):
    said, table = corpus.suite_parts("confirm", standing)
    assert "(20 tables, 24 tasks, 5 outcomes)" in said
    assert "` of the 3 rivals, and significantly below `spec`" in said
    assert "place 2 of 4 in NMI and 1 in accuracy" in said
    assert "In accuracy, ReMix is significantly above all 3 rivals." in said
    rows = {
        cells[1]: cells[2:-1] for line in table.split("\n") if (cells := re.split(r" ?\| ?", line))
    }
    assert "▲" in rows["`spec`"][0] and "▼" in rows["`spec`"][1]
    way, outcomes, kept, cost = rows["`remix`"][2:]
    assert [float(x) for x in re.findall(r"\d+", way)] == pytest.approx([20, 50], abs=2)
    assert [float(x) for x in outcomes.split("/")] == pytest.approx([0.02, 0.05], abs=0.003)
    assert kept == "40%" and float(cost) == pytest.approx(0.01, abs=0.002)
    _, table, said = classes.headline(standing, standing)
    ours, best = ([float(x) for x in re.findall(r"\.\d+", line)] for line in table.split("\n")[2:4])
    assert np.subtract(best, ours)[:2] == pytest.approx([0.04, -0.05], abs=0.003)
    assert "than all 3 rivals in accuracy" in said and "all 3 rivals in NMI" not in said


def test_the_field_is_judged_against_random_subsets(standing):
    nmi, accuracy = field.findings(standing, replace(standing, control="random"))
    assert "above them: `spec` and `remix`. Significantly below them: none." in nmi
    assert "above them: `remix`. Significantly below them: `spec`." in accuracy
    assert nmi.endswith("above 1 of the others, and below `spec`.")


def test_kinds_halve_the_tables_also_where_most_have_the_greatest_value():
    traits = pd.DataFrame({"rows": [90, 600, 600, 600], "columns": [5, 8, 10, 30]}, list("abcd"))
    assert {kind: "".join(tables) for kind, tables in field.kinds(traits)} == {
        "rows < 600": "a",
        "rows ≥ 600": "bcd",
        "columns ≤ 9": "ab",
        "columns > 9": "cd",
    }


def test_scores_are_spelt_short():
    assert short(0.1234, -0.02, -0.0001, 10.5) == ".123 / −.020 / .000 / 10.500"


def test_the_results_page_has_no_score_outside_its_blocks():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    prose = re.sub(r"<!-- (\S+) -->.*?<!-- /\1 -->", "", page, flags=re.DOTALL)
    assert prose != page and not re.findall(r"(?<!\d)\.\d\d|\d\.\d{3}", prose)
