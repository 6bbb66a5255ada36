"""Next month's file is read as the first one was."""

import numpy as np
import pandas as pd
import pytest

from fsworkflow.data.read import load_like
from fsworkflow.support.errors import InputError
from tests.data.exports import lines, read

FIRST = lines(
    "id;count;seen;age;lead;eats;region;pet;size;views",
    "1;1.250;31/01/24;34;<0,5;Kale;NA;cat;S;83K",
    "2;12,5;01/02/24;-99;2,5;;EU;Cat;L;529",
    "3;7;02/02/24;-99;7,25;Kale;AS;cat;M;12",
    "4;9;03/02/24;51;1,5;;NA;dog;S;7K",
)
NEXT = lines(
    "extra,VIEWS,size,pet,region,eats,lead,age,seen,count,id",
    'z,2M,M,CAT,NA,,"<0,5",-99,03/04/25,2.500,9',
)


@pytest.fixture
def reading(tmp_path):
    return read(tmp_path, FIRST, ordinal={"size": list("SML")}).reading


def again(tmp_path, text, reading, *needed):
    (tmp_path / "next.csv").write_text(text)
    return load_like(tmp_path / "next.csv", reading, *needed)


def test_one_row_with_no_evidence_of_its_own(tmp_path, reading):
    dataset = again(tmp_path, NEXT, reading)
    row = dataset.features.iloc[0]
    assert pd.Timestamp(row.pop("seen"), unit="D") == pd.Timestamp("2025-04-03")
    assert np.isnan(row.pop("age"))
    assert row.tolist() == [2500, 0.25, "(blank)", "NA", "cat", "M", 2e6]
    assert dataset.profile.set_index("column")["role"][["id", "extra"]].tolist() == [
        "identifier",
        "dropped",
    ]


def test_new_levels_stay_unless_the_column_is_ordinal(tmp_path, reading):
    dataset = again(tmp_path, lines("size,pet", "XL,fish", "S,dog"), reading, ["pet", "size"])
    assert dataset.features["pet"].tolist() == ["fish", "dog"]
    assert dataset.features["size"].isna().tolist() == [True, False]
    assert "'XL'" in dataset.notes[0]


def test_a_frame_is_read_by_a_files_record(reading):
    frame = pd.DataFrame({"age": [-99, 40], "seen": pd.to_datetime(["1970-01-03", None])})
    features = load_like(frame, reading, ["age", "seen"]).features
    np.testing.assert_array_equal(features, [[np.nan, 2], [40, np.nan]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines("agee,pet", "3,cat"), r"lacks the column\(s\) 'age' \(did you mean 'agee'"),
        (lines("age,pet", "old,cat", "young,cat"), "'age': it holds 'old' in row 1"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, reading, text, message):
    with pytest.raises(InputError, match=message):
        again(tmp_path, text, reading, ["age", "pet"])


def test_a_record_from_a_later_version_is_refused(tmp_path, reading):
    reading["columns"]["age"]["calendar"] = "lunar"
    with pytest.raises(InputError, match=r"'age'.*later version"):
        again(tmp_path, NEXT, reading)


@pytest.mark.parametrize(
    ("first", "new", "expected"),
    [
        ("x,y|2.536,1|7.25,2", "x;y|2,536;1", 2.536),
        ("x;y|2,536;1|7,25;2", "x,y|2.536,1", 2.536),
        ("x,y|2536,1|950,2", "x;y|2.536;1", 2536),
        ('x,y|"2,536",1|950,2', "x;y|2,536;1", 2536),
        ("x,y|2536.5,1|950,2", "x;y;unused|2.536;1;0,5", 2536),
        ("x,y|2536.5,1|950,2", "x;y|2,536;1,5", 2.536),
        ("x,y|12.5,1|40,2", "x,y|12.5%,1", 12.5),
        ("x,y|12.5%,1|40%,2", "x,y|12.5,1", 0.125),
        ("x,y|12.5%,1|40%,2", "x,y|0.125,1", 0.125),
        ("x,y|14 / 20,1|7 / 20,2", "x,y|5 / 10,1", 10),
        ("x,y|31/01/1970,1|01/02/1970,2", "x,y,unused|01/03/1970,1,12/31/1970", 2),
        ("x,y|31/01/1970,1|01/02/1970,2", "x,y|01/03/1970,1", 59),
        ("x,y|042,1|4280,2|042,3", "x,y|42,1", "042"),
    ],
)
def test_the_new_files_own_evidence_comes_first(tmp_path, first, new, expected):
    reading = read(tmp_path, lines(*first.split("|"))).reading
    assert again(tmp_path, lines(*new.split("|")), reading).features["x"].tolist() == [expected]


def test_a_record_of_the_first_release_yields_to_the_new_file_too(tmp_path):
    reading = {"options": {}, "columns": {"x": {"type": "numerical", "decimal": "."}}}
    assert again(tmp_path, lines("id;x", "P01;2,536"), reading).features["x"][0] == 2.536


def test_a_new_code_for_missing_is_found_unless_the_codes_were_listed(tmp_path):
    first, new = lines("x,y", "31,1", "45,2"), lines("x,y", *["-99,1", "40,1", "52,2", "33,2"] * 5)
    assert again(tmp_path, new, read(tmp_path, first).reading).features["x"].isna().sum() == 5
    listed = read(tmp_path, first, missing={"x": []}).reading
    assert again(tmp_path, new, listed).features["x"].min() == -99


def test_the_earlier_layout_holds_only_where_the_new_file_shares_it(tmp_path):
    first = lines("Отчёт", "x;pet", "1,5;кот", "2,5;пёс", "7,5;кот", "Mean;9")
    options = {"skip": 1, "skip_footer": 1, "separator": ";", "encoding": "cp1251"}
    reading = read(tmp_path, first.encode("cp1251"), **options).reading
    table = again(tmp_path, lines("x,pet", "3.5,кот", "4.5,пёс"), reading).features
    assert table.to_dict("list") == {"x": [3.5, 4.5], "pet": ["кот", "пёс"]}


def test_optional_columns_are_read_if_they_are_there(tmp_path, reading):
    dataset = again(tmp_path, lines("pet,age", "cat,3"), reading, ["age"], ["size", "pet"])
    assert list(dataset.features) == ["age", "pet"]


def test_a_header_alone_is_refused(tmp_path, reading):
    with pytest.raises(InputError, match="no row of data"):
        again(tmp_path, lines("age,pet"), reading, ["age", "pet"])
