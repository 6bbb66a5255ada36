"""The typing tool gives the same segments in Python, SQL and a spreadsheet."""

import json
import shutil
import sqlite3
import subprocess
import unicodedata

import duckdb
import numpy as np
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

import fsworkflow as fs
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.typing_tool import search
from tests.surveys import AGREEMENT, survey

NAMES = {"Q1": 'say "hi"; --', "Q2": "=1+1", "Q7": "it's\\ a shop"}
SHOPS = {"Online": "O'Neil\"s */ ?", "Mall": "=M*"}
LISTS = {
    "modes": (";".join, ["bus", "tram", "car"]),
    "json": (json.dumps, ["bus", "tram", "car"]),
    "braces": (lambda some: "{" + ",".join(some) + "}", ["bus", "tram", "car"]),
    "spaced": (" ; ".join, ["Öffis", "by  bike", "car, shared"]),
    "commas": (", ".join, ["Yes, at home", "Work (desk, lab)", "School"]),
    "lines": ("\n".join, ["bus", "night bus", "car"]),
}


def awkward(rows, seed):
    """Every kind of question, with names and cells that SQL or a formula could misread."""
    frame, rng = survey(rows, seed), np.random.default_rng(seed)
    high, steps = frame["Q3"] > 3, frame["Q6"].cat.codes
    amounts = (frame["spend"] * frame["Q3"]).round(2)
    frame["spend"] = amounts.mask(rng.random(rows) < 0.05, -999)
    frame["member"] = high ^ (rng.random(rows) < 0.2)
    frame["owner"] = ((frame["Q4"] > 3) ^ (rng.random(rows) < 0.2)) * 1
    frame["agrees"] = np.where(high ^ (rng.random(rows) < 0.2), "Yes", "No")
    frame["children"] = np.array(["0", "1", "2", "3", "4+"])[steps]
    frame["visits"] = np.array(["0", "1-2", "3-5", "6-10", "11+"])[(steps + high) % 5]
    frame["town"] = np.array(["Évry", "Москва", "New York"])[
        (steps + rng.integers(2, size=rows)) % 3
    ]
    frame["price"] = (amounts * rng.uniform(9, 30, rows)).map("${:,.2f}".format)
    frame["preis"] = frame["price"].sample(frac=1, random_state=0).to_numpy()
    frame["preis"] = frame["preis"].str.translate(str.maketrans(",.", ".,", "$")) + "\u00a0€"
    frame["rate"] = [f"{share:.1%}" for share in rng.uniform(0, frame["Q4"] / 5)]
    for name, (join, choices) in LISTS.items():
        ticks = rng.random((rows, 3)) < 0.3 + 0.4 * high.to_numpy()[:, None]
        frame[name] = [join(np.compress(own, choices).tolist()) for own in ticks]
    orders = np.argsort(rng.random((rows, 4)) + high.to_numpy()[:, None] * [0, 0.5, 0, -0.5])
    frame["order"] = [
        ";".join(own) for own in np.array(["Price", "Güte", "Fast delivery", "Range"])[orders]
    ]
    frame["Q7"] = frame["Q7"].replace(SHOPS)
    return frame.drop(columns=["Q3", "Q4", "Q6", "wt", "region", "gender"]).rename(columns=NAMES)


@pytest.fixture(scope="module")
def tool():
    result = fs.select(awkward(300, 0), clusters=3, missing={"spend": [-999]})
    assert {name.split(":")[0] for name in result.ranked if ":" in name} == {*LISTS, "order"}
    return result.named({2: 'It\'s "new"'}).typing_tool(len(result.ranked))


@pytest.fixture(scope="module")
def new(tool):
    """New rows with blanks, unseen levels, other spellings, wild numbers, and no answer at all."""
    frame = awkward(120, 1).drop(columns="respondent")
    frame = frame.astype({"Q5": object, "age": object, "member": "boolean"})
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.25)
    frame.loc[:9, [NAMES["Q7"], "Q5"]] = "Elsewhere", " agree "
    frame.loc[10:19, ["spend", "owner"]] = 1e9, 7
    frame.loc[20] = None
    frame.loc[21:26, "age"] = "55-64", "1-2", "1.2.3", "e5", "-", "3 4"
    towns = "ÉVRY", "москва", "New  York\u00a0", "\tÉvry", unicodedata.normalize("NFD", "Évry")
    frame.loc[21:25, "town"] = towns
    frame.loc[21:23, "spaced"] = "NA", "öffis;By bike", "CAR, SHARED"
    frame.insert(0, "n", [f"n{i}" for i in range(120)])
    return frame, tool.examine(frame).assignments


def in_sqlite(query, frame, name="respondents"):
    frame.to_sql(name, connection := sqlite3.connect(":memory:"), index=False)
    return pd.read_sql(query, connection)


def query_of(tool, folder, **options):
    tool.write(folder / "tool.sql", **options)
    return (folder / "tool.sql").read_text(encoding="utf-8")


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
    found = search.QuestionSearch([search.number_features(x) for x in columns], columns, members)
    assert (found.cross_validated(6, rng)[1][-1] == members.labels).mean() < 0.62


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


@pytest.mark.parametrize("engine", ["duckdb", "duckdb, from CSV", "sqlite", "sqlite, all text"])
def test_the_sql_gives_pythons_segments(tool, new, tmp_path, engine):
    frame, expected = new
    query, name = query_of(tool, tmp_path, table='main.wave "2"'), 'wave "2"'
    if "duckdb" in engine:
        frame.to_csv(tmp_path / "t.csv", index=False)
        base = duckdb.connect()
        rows = base.read_csv(str(tmp_path / "t.csv")) if "CSV" in engine else base.from_df(frame)
        assert ("CSV" in engine) == (rows["agrees"].types == ["BOOLEAN"])
        rows.create_view(name)
        found = base.sql(query).df()
    else:
        stored = frame.astype("string").fillna({"spend": "NA"}) if "text" in engine else frame
        found = in_sqlite(query, stored, name)
    assert found["n"].tolist() == frame["n"].tolist()
    assert found["cluster"].fillna(0).tolist() == expected["cluster"].fillna(0).tolist()
    assert found["segment"].fillna("").tolist() == expected["segment"].fillna("").tolist()
    odds, usual = softmax(found.filter(like="fs_points"), axis=1), expected["confidence"].notna()
    np.testing.assert_allclose(odds.max(axis=1)[usual], expected["confidence"][usual], atol=6e-4)
    read = tool.examine(frame).dataset.features[tool.columns]
    assert (found.filter(like="fs_answer").count().to_numpy() <= read.count().to_numpy()).all()


@pytest.fixture(scope="module")
def one_number(answers, tmp_path_factory):
    tool = fs.select(answers[["age", "spend"]], clusters=2).typing_tool(1)
    return tool.columns[0], query_of(tool, tmp_path_factory.mktemp("sql"))


@settings(max_examples=10)
@given(st.lists(st.text("019.e-x", max_size=5), min_size=50, max_size=50))
def test_any_text_is_pythons_float_or_no_answer_in_both_databases(one_number, cells):
    def number(cell):
        try:
            return float(cell)
        except ValueError:
            return np.nan

    frame, query = pd.DataFrame({one_number[0]: cells}), one_number[1]
    for found in (
        in_sqlite(query, frame),
        duckdb.connect().register("respondents", frame).sql(query).df(),
    ):
        np.testing.assert_allclose(found["fs_answer_1"].astype(float), list(map(number, cells)))


def test_the_query_on_its_own_output_gives_the_new_segments(solved, answers, tmp_path):
    tool = solved.named({1: "a"}).typing_tool(2)
    query, expected = query_of(tool, tmp_path), tool.apply(answers)["cluster"].tolist()
    old = in_sqlite(query, answers)
    old = old.assign(**{name: 9 for name in old if name not in answers})
    outer = f"SELECT cluster FROM ({query.rstrip().removesuffix(';')})"
    assert in_sqlite(query, old)["cluster"].tolist() == expected
    assert (
        duckdb.connect().register("respondents", old).sql(outer).df()["cluster"].tolist()
        == expected
    )


def test_sqlites_work_grows_in_step_with_the_rows(solved, tmp_path):
    query, work = query_of(solved.typing_tool(3), tmp_path), []
    for rows in 200, 800:
        survey(rows).to_sql("respondents", connection := sqlite3.connect(":memory:"))
        connection.set_progress_handler(lambda rows=rows: work.append(rows), 1_000)
        connection.execute(query).fetchall()
    assert work.count(800) < 4.2 * work.count(200) < 4.2 * 200  # Under 1,000 steps for a row.


def test_sqlite_refuses_a_table_that_lacks_a_question(tool, new, tmp_path):
    with pytest.raises(pd.errors.DatabaseError, match=r"no such column: t\.Q5"):
        in_sqlite(query_of(tool, tmp_path), new[0].drop(columns="Q5"))


@pytest.mark.parametrize("declared", [[9], [{"lo": 8, "hi": 99}], []])
def test_a_ratings_code_for_no_answer_is_no_rating(answers, tmp_path, declared):
    frame = answers[["Q1", "Q3", "Q4"]].mask(np.random.default_rng(0).random((400, 3)) < 0.1, 9)
    labels = {name: {1: "Not at all", 5: "Very", 9: "Don't know"} for name in frame}
    ranges = dict.fromkeys(frame, declared) if declared else None
    pyreadstat.write_sav(
        frame, tmp_path / "t.sav", variable_value_labels=labels, missing_ranges=ranges
    )
    tool = fs.select(tmp_path / "t.sav", clusters=3).typing_tool(3)
    expected = tool.examine(frame.replace(9, np.nan)).assignments["cluster"]
    found = in_sqlite(query_of(tool, tmp_path), frame)["cluster"]
    assert found.fillna(0).tolist() == expected.fillna(0).tolist()
    assert tool.examine(frame[:10]).assignments["cluster"].tolist() == expected[:10].tolist()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on the PATH")
def test_the_workbook_recalculated_in_libreoffice_gives_pythons_segments(tool, new, tmp_path):
    frame, expected = new
    tool.write(tmp_path / "tool.xlsx")
    book = load_workbook(tmp_path / "tool.xlsx")
    batch = book["Batch"]
    batch.delete_rows(len(frame) + 3, batch.max_row)
    names = [cell.value for cell in batch[1] if cell.value in frame]
    one = tool.examine(frame[30:31]).dataset.features.iloc[0]
    entered = [one[name] if ":" in name else frame.at[30, name] for name in tool.columns]
    cells = [(book["Respondent"].cell(row, 2), value) for row, value in enumerate(entered, 2)]
    assert (
        {cell.number_format for cell, _ in cells}
        == {batch.column_dimensions["A"].number_format}
        == {"@"}
    )
    checks = book["Respondent"].data_validations.dataValidation
    assert [check.showErrorMessage for check in checks] == [True] * len(cells)
    for column, name in enumerate(names, 1):
        cells += [
            (batch.cell(row, column), value) for row, value in enumerate(frame[name].tolist(), 2)
        ]
    for cell, value in cells:
        cell.value = None if pd.isna(value) else value
        cell.data_type = "s" if isinstance(value, str) else cell.data_type
    book.save(tmp_path / "tool.xlsx")
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'home').as_uri()}", "--headless"]
    command += ["--convert-to", "xlsx", "--outdir", tmp_path / "done", tmp_path / "tool.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    sheets = pd.read_excel(tmp_path / "done" / "tool.xlsx", None, engine="openpyxl")
    found = sheets["Batch"][: len(frame)]
    assert found["cluster"].fillna(0).tolist() == expected["cluster"].fillna(0).tolist()
    assert found["unread"][:10].min() == 1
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


@pytest.mark.parametrize("starred", [slice(None, None, 4), slice(-12, None)])
@pytest.mark.parametrize("decimals", [0, 9])
def test_a_question_that_the_query_would_misread_is_refused_by_name(
    answers, tmp_path, starred, decimals
):
    flagged = [f"{n:.{decimals}f}" for n in answers["age"] + answers["wt"]]
    flagged[starred] = [f"{text}*" for text in flagged[starred]]
    frame = answers[["Q1"]].assign(length=flagged)
    tool = fs.select(frame, clusters=3).typing_tool(2)
    for name in "t.sql", "t.xlsx":
        with pytest.raises(fs.InputError, match="misread the question 'length'"):
            tool.write(tmp_path / name)
    tool.write(tmp_path / "t.json")
    assert [path.name for path in tmp_path.iterdir()] == ["t.json"]


def test_a_cell_whose_answer_depends_on_its_row_is_checked_in_each_meaning(tmp_path):
    """The zeros of a form that was never opened are no answers, which a query can't know."""
    rng, opened = np.random.default_rng(0), np.arange(300) < 260
    ticks = ((np.arange(300) % 2 == 0)[:, None] ^ (rng.random((300, 4)) < 0.05)) & opened[:, None]
    frame = pd.DataFrame(ticks * 1, columns=[f"pain___{j}" for j in range(1, 5)])
    frame.assign(visit_complete=2 * opened).to_csv(tmp_path / "t.csv", index=False)
    tool = fs.select(tmp_path / "t.csv", clusters=2).typing_tool(2)
    with pytest.raises(fs.InputError, match=r"misread the question 'pain___.* 40 row"):
        tool.write(tmp_path / "t.sql")
