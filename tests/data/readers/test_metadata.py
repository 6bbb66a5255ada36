"""Rows that describe the columns, archives, and what typed formats say beside their cells."""

import bz2
import lzma
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from openpyxl import Workbook

from fsworkflow.data.read import load
from fsworkflow.support.errors import InputError
from tests.data.exports import lines, read

NAMES = "id,age,sex,months"
BODY = ["P1,63,m,48.9", "P2,72,f,87.1", "P3,41,f,61.4", "P4,74,m,74.4"]
LABELS = "Patient,Age at start,Sex,Months survived"


@pytest.mark.parametrize(
    "top",
    [
        [f"#{LABELS}", "#a,b,c,d", "#STRING,NUMBER,STRING,NUMBER", "#1,1,1,1", NAMES],
        [f"#{LABELS}", NAMES],
        [NAMES, "s,c,d,c", "meta,,,class"],
        [NAMES, "string,continuous,m f,continuous", ",,,"],
        [NAMES, "#q2:types,numeric,categorical,numeric"],
        [NAMES, "<chr>,<int>,<fct>,<dbl>"],
        [NAMES, LABELS],
        [NAMES, LABELS, ",years,,months"],
        [NAMES, "text,integer,text,float", LABELS],
    ],
)
def test_rows_of_labels_types_and_roles_are_no_data(tmp_path, top):
    dataset = read(tmp_path, lines(*top, *BODY))
    assert dataset.cells.to_csv(index=False) == lines(NAMES, *BODY)
    assert dataset.wording.get("age") == ("Age at start" if LABELS in "".join(top) else None)


def test_qualtrics_questions_are_the_wording(tmp_path):
    ids = ",".join(f'"{{""ImportId"":""QID{j}""}}"' for j in range(4))
    dataset = read(tmp_path, lines("Q0,Q1,Q2,Q3", "Who?,How old?,Sex?,How long?", ids, *BODY))
    assert dataset.wording["Q1 - How old?"] == "How old?"


def zipped(path, *names):
    with zipfile.ZipFile(path / "t.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name in names:
            file.writestr(name, lines(NAMES, *BODY))
    return path / "t.zip"


def test_archives_of_one_table(tmp_path):
    path = zipped(tmp_path, "out/t.csv", "README.txt", "__MACOSX/out/._t.csv", "t-Metadata.csv")
    assert len(read(path).cells) == 4
    for packing in bz2, lzma:
        assert len(read(tmp_path, packing.compress(lines(NAMES, *BODY).encode())).cells) == 4
    with pytest.raises(InputError, match=r"holds 2 files, 'a\.csv' and 'b\.csv'"):
        load(zipped(tmp_path, "a.csv", "b.csv"))


def test_formulas_without_values_are_named(tmp_path):
    book = Workbook()
    for row in ["a", "gap", "b", "sum"], [1, None, 5, "=A2+C2"], [7, 2.5, 2, "=A3+C3"]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert load(tmp_path / "t.xlsx").notes[0].startswith("column(s) 'sum': formulas without stored")


def test_parquets_periods_and_orders(tmp_path):
    frame = pd.DataFrame(
        {
            "month": pd.period_range("1970-01", periods=12, freq="M"),
            "stars": pd.Categorical([1, 2, 3] * 4, [3, 2, 1], ordered=True),
            "size": pd.Categorical(["L", "S", "M"] * 4, ["S", "M", "L"], ordered=True),
        }
    )
    frame["often"] = pd.Categorical(
        ["Often", "Never", "Rarely"] * 4, ["Never", "Rarely", "Often"], True
    )
    for dictionary in True, False:
        frame.to_parquet(tmp_path / "t", use_dictionary=dictionary)
        dataset = read(tmp_path / "t")
        assert (dataset.features["month"][:2].tolist(), dataset.dates) == ([0, 31], ["month"])
        assert dataset.features["often"].array.equals(frame["often"].array)
        assert "'stars': the file does not store the order" in dataset.notes[0]
        assert dataset.features["size"].cat.ordered == dictionary
    assert "'size': the file does not store the order" in dataset.notes[1]
    table = load(tmp_path / "t", ordinal={"size": list("SML"), "stars": [3, 2, 1]}).features
    assert [table[name].cat.codes[0] for name in ("size", "stars")] == [2, 2]


SPSS_1970, STATA_1970 = 141_428 * 86_400, 3_653


@pytest.mark.parametrize(
    ("kind", "display", "stored", "expected"),
    [
        ("sav", "DTIME11", [3_600, 180_000], [1, 50]),
        ("sav", "TIME8", [-1_800, 108_000], [-0.5, 30]),
        ("sav", "MOYR8", [SPSS_1970, SPSS_1970 + 31 * 86_400], [0, 31]),
        ("sav", "QYR8", [SPSS_1970, SPSS_1970 + 90 * 86_400], [0, 90]),
        ("sav", "DATETIME20", [SPSS_1970, SPSS_1970 + 43_200], [0, 0.5]),
        ("dta", "%tdDD/NN/CCYY", [STATA_1970, STATA_1970 + 5], [0, 5]),
        ("dta", "%tc", [STATA_1970 * 864e5, (STATA_1970 + 0.25) * 864e5], [0, 0.25]),
        ("dta", "%tm", [120, 122], [0, 59]),
        ("dta", "%tq", [40, 41], [0, 90]),
        ("dta", "%tw", [520, 522], [0, 14]),
        ("xport", "TIME8.", [3_600, 180_000], [1, 50]),
        ("xport", "MONYY7.", [STATA_1970, STATA_1970 + 31], [0, 31]),
    ],
)
def test_dates_and_durations_follow_their_format(tmp_path, kind, display, stored, expected):
    frame = pd.DataFrame({"t": np.array(stored, float), "a": [0.5, 2.5]})
    getattr(pyreadstat, f"write_{kind}")(frame, tmp_path / "t", variable_format={"t": display})
    dataset = read(tmp_path / "t")
    assert dataset.features["t"].tolist() == expected
    assert dataset.dates == ["t"] * ("TIME" not in display.replace("DATETIME", ""))


def test_spss_labels_and_declared_missing_values(tmp_path):
    frame = pd.DataFrame(
        {
            "t": [SPSS_1970, -99, SPSS_1970, SPSS_1970, SPSS_1970],
            "smokes": [1, 9, 1, 1, 9],
            "agrees": [1, 2, 3, 8, 1],
            "likes": [1, 2, 3, 4, 9],
        }
    )
    pyreadstat.write_sav(
        frame,
        tmp_path / "t",
        column_labels={"smokes": "Do you smoke?"},
        variable_format={"t": "DATE11"},
        missing_ranges={"t": [-99], "smokes": [9]},
        variable_measure=dict.fromkeys(["smokes", "agrees", "likes"], "nominal"),
        variable_value_labels={
            "smokes": {1: "yes", 2: "no", 9: "refused"},
            "agrees": {1: "Agree", 2: "Neutral", 3: "Disagree", 8: "Can't choose"},
            "likes": {1: "Hate it", 4: "Love it", 9: "Don't know"},
        },
    )
    dataset = read(tmp_path / "t", encoding="latin-1")
    assert dataset.features.isna().sum().tolist() == [1, 2, 1, 1]
    assert list(dataset.features["smokes"].cat.categories) == ["yes"]
    assert dataset.wording == {"smokes": "Do you smoke?"}
    assert dataset.variables["smokes"].value_labels[9] == "refused"
    assert dataset.scales == {
        "agrees": ("Disagree", "Neutral", "Agree"),
        "likes": ("Hate it", "2", "3", "Love it"),
    }
