"""The typing tool gives the same segments in Python, SQL and a spreadsheet."""

import shutil
import sqlite3
import subprocess

import duckdb
import numpy as np
import pandas as pd
import pyreadstat
import pytest
from openpyxl import load_workbook
from sklearn.linear_model import LogisticRegression

import fsworkflow as fs
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.typing_tool import search
from tests.surveys import AGREEMENT, survey

NAMES = {"Q1": 'say "hi"; --', "Q2": "=1+1", "Q7": "it's\\ a shop"}
SHOPS = {"Online": "O'Neil\"s */ ?", "Mall": "=M*"}


def awkward(rows, seed):
    """Every kind of question, with names and levels that SQL or a formula could misread."""
    frame, rng = survey(rows, seed), np.random.default_rng(seed)
    frame["spend"] = (frame["spend"] * frame["Q3"]).round(2).mask(rng.random(rows) < 0.05, -999)
    frame["member"] = (frame["Q3"] > 3) ^ (rng.random(rows) < 0.2)
    frame["owner"] = ((frame["Q4"] > 3) ^ (rng.random(rows) < 0.2)) * 1
    frame["children"] = np.array(["0", "1", "2", "3", "4+"])[frame["Q6"].cat.codes]
    modes = np.array(["bus", "tram", "car"])
    frame["modes"] = [";".join(rng.permutation(modes[rng.random(3) < 0.5])) for _ in range(rows)]
    frame["Q7"] = frame["Q7"].replace(SHOPS)
    return frame.drop(columns=["Q3", "Q4", "Q6", "wt", "region", "gender", "age"]).rename(
        columns=NAMES
    )


@pytest.fixture(scope="module")
def tool():
    result = fs.select(awkward(300, 0), clusters=3, missing={"spend": [-999]})
    return result.named({2: 'It\'s "new"'}).typing_tool(len(result.ranked))


@pytest.fixture(scope="module")
def new(tool):
    """New rows with blanks, an unseen level, another case, a wild number, and no answer at all."""
    frame = awkward(120, 1).drop(columns="respondent").astype({"Q5": object, "member": "boolean"})
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.25)
    frame.loc[:9, [NAMES["Q7"], "Q5"]] = "Elsewhere", " agree "
    frame.loc[10:19, ["spend", "owner"]] = 1e9, 7
    frame.loc[20] = None
    frame.insert(0, "n", [f"n{i}" for i in range(120)])
    return frame, tool.examine(frame).assignments


def test_a_few_questions_reproduce_the_segments(solved):
    tool, later = solved.typing_tool(questions=3), survey(600, seed=1)
    assert len(tool.columns) == 3 and tool.accuracy.index.tolist() == list(range(1, 8))
    typed, whole = tool.examine(later[tool.columns]), solved.model.examine(later)
    agreement = (typed.assignments["cluster"] == whole.assignments["cluster"]).mean()
    assert tool.accuracy[1] < 0.9 < agreement == pytest.approx(tool.accuracy[3], abs=0.04)
    confusion = tool.confusion.to_numpy()
    assert confusion.trace() / confusion.sum() == pytest.approx(tool.accuracy[3])
    near_best = tool.accuracy >= tool.accuracy.max() - 0.02
    assert len(solved.typing_tool().columns) == near_best.idxmax()


def test_the_agreement_is_held_out_from_the_choice_of_questions_too():
    rng = np.random.default_rng(0)
    columns = list(rng.normal(size=(150, 100)))
    members = Members(np.arange(100) % 2, 2)
    found = search.Search([search.number_features(x) for x in columns], columns, members)
    assert (found.held_out(6, rng)[-1] == members.labels).mean() < 0.62


def test_rows_of_one_person_are_held_out_together():
    rng = np.random.default_rng(0)
    people = pd.DataFrame(rng.normal(size=(30, 40))).add_prefix("x").assign(person=range(30))
    visits = people.loc[people.index.repeat(6)]
    tool = fs.select(visits, id="person", clusters=3, method="variance", keep=40).typing_tool(12)
    assert tool.accuracy[12] < 0.85


def test_a_database_may_hold_the_codes_of_a_sav(tmp_path):
    frame = survey()[["Q1", "Q5", "Q6"]]
    frame = frame.assign(Q5=frame["Q5"].cat.codes + 1.0, Q6=frame["Q6"].cat.codes + 1.0)
    labels = {"Q5": dict(enumerate(AGREEMENT, 1)), "Q1": {1: "Not at all", 5: "Very"}}
    pyreadstat.write_sav(frame, tmp_path / "t.sav", variable_value_labels=labels)
    result = fs.select(tmp_path / "t.sav", clusters=3, keep=3)
    assert "Not at all" in str(result.traits)
    (tool := result.typing_tool(3)).write(tmp_path / "t.sql")
    found = duckdb.connect().register("respondents", frame).sql((tmp_path / "t.sql").read_text())
    assert found.df()["cluster"].tolist() == tool.apply(tmp_path / "t.sav")["cluster"].tolist()


def test_the_regression_is_scikit_learns():
    rng = np.random.default_rng(0)
    labels, weights = rng.integers(3, size=300), rng.uniform(0.5, 1.5, 300)
    x = np.column_stack([np.ones(300), rng.normal(labels[:, None] * [1, -0.5, 0])])
    own, _ = search._regress(x, np.eye(3)[:, labels], weights, np.zeros((1, 3)))
    theirs = LogisticRegression(C=1 / search._PENALTY, tol=1e-8).fit(x[:, 1:], labels, weights)
    np.testing.assert_allclose(own[1:].T, theirs.coef_, atol=0.03)


def test_the_json_is_a_model(tool, new, tmp_path):
    frame, expected = new
    tool.write(tmp_path / "tool.json")
    assert fs.load_model(tmp_path / "tool.json").examine(frame).assignments.equals(expected)
    assert expected["cluster"].isna().tolist() == [i == 20 for i in range(120)]
    assert expected["outlier"][10:20].all() and expected["cluster"].nunique() == 3


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", "sqlite, all text"])
def test_the_sql_gives_pythons_segments(tool, new, tmp_path, engine):
    frame, expected = new
    tool.write(tmp_path / "tool.sql", table='wave "2"')
    query = (tmp_path / "tool.sql").read_text(encoding="utf-8")
    if engine == "duckdb":
        found = duckdb.connect().register('wave "2"', frame).sql(query).df()
    else:
        stored = frame.astype("string").fillna({"spend": "NA"}) if "text" in engine else frame
        stored.to_sql('wave "2"', connection := sqlite3.connect(":memory:"), index=False)
        found = pd.read_sql(query, connection)
    assert found["n"].tolist() == frame["n"].tolist()
    assert found["cluster"].fillna(0).tolist() == expected["cluster"].fillna(0).tolist()
    assert found["segment"].fillna("").tolist() == expected["segment"].fillna("").tolist()


def test_sqlite_refuses_a_table_that_lacks_a_question(tool, new, tmp_path):
    tool.write(tmp_path / "tool.sql")
    connection = sqlite3.connect(":memory:")
    new[0].drop(columns="Q5").to_sql("respondents", connection)
    with pytest.raises(sqlite3.OperationalError, match="Q5"):
        connection.execute((tmp_path / "tool.sql").read_text(encoding="utf-8"))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on the PATH")
def test_the_workbook_recalculated_in_libreoffice_gives_pythons_segments(tool, new, tmp_path):
    frame, expected = new
    tool.write(tmp_path / "tool.xlsx")
    book = load_workbook(tmp_path / "tool.xlsx")
    batch = book["Batch"]
    batch.delete_rows(len(frame) + 3, batch.max_row)
    names = [cell.value for cell in batch[1] if cell.value in frame]
    for column, name in enumerate(names, 1):
        cells = [batch.cell(row + 2, column) for row in range(len(frame))]
        values = frame[name].astype(object).tolist()
        for cell, value in zip(
            [*cells, book["Respondent"].cell(column + 1, 2)], [*values, values[30]], strict=True
        ):
            cell.value = None if pd.isna(value) else value
            cell.data_type = "s" if isinstance(value, str) else cell.data_type
    book.save(tmp_path / "tool.xlsx")
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'home').as_uri()}", "--headless"]
    command += ["--convert-to", "xlsx", "--outdir", tmp_path / "done", tmp_path / "tool.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    sheets = pd.read_excel(tmp_path / "done" / "tool.xlsx", None, engine="openpyxl")
    found = sheets["Batch"][: len(frame)]
    assert found["cluster"].fillna(0).tolist() == expected["cluster"].fillna(0).tolist()
    usual = ~expected["outlier"]
    np.testing.assert_allclose(found["confidence"][usual], expected["confidence"][usual], atol=6e-4)
    one = sheets["Respondent"].set_index("Question")["Answer"]
    assert one[["Segment", "Name"]].tolist() == expected.loc[30, ["cluster", "segment"]].tolist()


def test_a_tool_that_cannot_be_built_is_refused(answers, solved):
    with pytest.raises(fs.InputError, match="two segments"):
        fs.select(answers, clusters=1).typing_tool()
    with pytest.raises(fs.InputError, match="at most 7"):
        solved.typing_tool(8)
    days = answers[["age", "Q1"]].apply(pd.to_datetime, unit="D")
    with pytest.raises(fs.InputError, match="each is a date"):
        fs.select(days, clusters=2).typing_tool()


def test_numbers_that_sql_cannot_read_get_a_warning(answers, tmp_path, recwarn):
    frame = answers[["Q1", "age", "spend"]]
    fs.select(frame, clusters=2).typing_tool(3).write(tmp_path / "t.sql")
    assert not recwarn
    tool = fs.select(
        frame.assign(spend=frame["spend"].map("${:,.2f}".format)), clusters=2
    ).typing_tool(3)
    with pytest.warns(UserWarning, match="has others in spend;"):
        tool.write(tmp_path / "t.sql")
