"""The tutorial's commands run in their order, and say what it shows."""

import re
import shlex
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from fsworkflow.cli import app

TUTORIAL = Path(__file__).resolve().parents[2] / "docs" / "tutorial.md"


def without_figures(text):
    return re.sub(r"\d[\d.,]*", "#", text)


def test_the_tutorial(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names, text = {}, TUTORIAL.read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "python":
            exec(block, names)
        elif language == "sh":
            assert not app(shlex.split(block)[1:], standalone_mode=False)
        else:
            said = capsys.readouterr().err
            assert block.splitlines()[0] in said
            assert set(without_figures(block).splitlines()) < set(
                without_figures(said).splitlines()
            )
    applied, birds = pd.read_csv("next_segments.csv"), pd.read_csv("next_season.csv").dropna()
    assert applied["cluster"].tolist() == names["new"]["cluster"].tolist()
    kinds = birds["species"] + birds["sex"]
    assert adjusted_rand_score(kinds, applied["cluster"][birds.index]) > 0.9
    assert (
        pd.read_csv("birds.csv")["cluster"].max()
        == len(pd.read_excel("profiles.xlsx", engine="calamine"))
        == 3
    )
