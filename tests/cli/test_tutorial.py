"""The tutorials' commands run in their order, and say what they show."""

import re
import shlex
from pathlib import Path

import pandas as pd
import pyreadstat
from sklearn.metrics import adjusted_rand_score

from fsworkflow.cli import app

DOCS = Path(__file__).resolve().parents[2] / "docs"


def without_figures(text):
    return {" ".join(re.sub(r">?\d[\d.,]*", "#", line).split()) for line in text.splitlines()}


def follow(page, capsys):
    """Run a page's blocks, and return the names that its Python has set."""
    names, said, text = {}, "", (DOCS / page).read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "python":
            exec(block, names)
        elif language == "sh":
            assert not app(shlex.split(block)[1:], standalone_mode=False)
            said = capsys.readouterr().err
        else:
            assert block.splitlines()[0] in said
            assert without_figures(block) < without_figures(said)
    return names


def test_the_tutorial(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = follow("tutorial.md", capsys)
    applied, birds = pd.read_csv("next_segments.csv"), pd.read_csv("next_season.csv").dropna()
    assert applied["cluster"].tolist() == names["new"]["cluster"].tolist()
    assert adjusted_rand_score(birds["species"], applied["cluster"][birds.index]) > 0.85
    assert (
        pd.read_csv("birds.csv")["cluster"].max()
        == len(pd.read_excel("profiles.xlsx", engine="calamine"))
        == 3
    )


def test_the_survey_tutorial(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = follow("survey-tutorial.md", capsys)
    planted = pd.Series(names["kind"]).map({0: "Thrifty", 1: "Discerning", 2: "Hurried"})
    written = pyreadstat.read_sav("wave1_segments.sav", apply_value_formats=True)[0]
    assert (written["segment"].astype(str) == planted).mean() > 0.95
    typed = pd.read_csv("wave2_segments.csv")
    assert typed["segment"].tolist() == names["typed"]["segment"].tolist()
    assert typed["respondent"][0] == 1001 and (typed["segment"] == planted[:200]).mean() > 0.85
