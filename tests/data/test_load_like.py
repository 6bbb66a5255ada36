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
    "z,2M,M,CAT,NA,,<0.5,-99,03/04/25,2.500,9",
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
