from uuid import UUID

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from scipy import io, sparse

from fsworkflow.data.read import load
from fsworkflow.support.errors import InputError

ARFF = """% A comment
@RELATION r
@attribute 'the size' INTEGER [0,9]
@attribute kind{'?', 'a, b', "it's", NA, 5%}  % Another
@attribute seen date "dd/MM/yyyy'T'HH"
@data
1, '?', 02/01/1970T12
?, 'a, b', ?  % And one here
3, ?, ?
4, NA, ?, {2.5}
{1 "it's"}
{0 7}
8, 5%, ?
"""


def test_arff_quotes_missing_values_dates_weights_and_sparse_rows(tmp_path):
    (tmp_path / "t.txt").write_text(ARFF)
    table = load(tmp_path / "t.txt").features
    np.testing.assert_array_equal(table["the size"], [1, np.nan, 3, 4, 0, 7, 8])
    assert table["kind"].isna().tolist() == [False, False, True, False, False, False, False]
    assert table["kind"].dropna().tolist() == ["?", "a, b", "NA", "it's", "?", "5%"]
    assert table["seen"][0] == 1.5


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3, ?, ?", "3, ?", "line 9 has 2 values"),
        ("{0 7}", "{5 7}", "attribute 5"),
        ("02/01/1970", "1970-01-02", "date attribute 'seen'"),
        ("INTEGER", "whole", "unknown ARFF type"),
    ],
)
def test_broken_arff_is_refused(tmp_path, old, new, message):
    (tmp_path / "t.arff").write_text(ARFF.replace(old, new))
    with pytest.raises(InputError, match=message):
        load(tmp_path / "t.arff")


def test_parquet_keeps_its_types_and_sets_the_index_aside(tmp_path):
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None, 7], "Int64"),
            "grade": pd.Categorical([1, 2, 1]),
            "flag": [True, False, None],
            "when": pd.to_datetime(["1970-01-02", None, "1970-01-04"]).tz_localize("UTC"),
            "word": ["a", "NA", "A b"],
        },
        index=[4, 19, 8],
    )
    frame.to_parquet(tmp_path / "t.parquet")
    table = load(tmp_path / "t.parquet").features
    assert list(table) == list(frame)
    assert list(table.select_dtypes("category")) == ["grade", "flag", "word"]
    np.testing.assert_array_equal(table["when"], [1, np.nan, 3])
    assert table.isna().sum().tolist() == [1, 0, 1, 1, 1]


def test_a_parquet_column_of_lists_must_be_dropped(tmp_path):
    pd.DataFrame({"a": [1, 5], "b": [2, 9], "c": [[1], [2]]}).to_parquet(tmp_path / "t.parquet")
    with pytest.raises(InputError, match=r"'c'.*no flat table"):
        load(tmp_path / "t.parquet")
    assert load(tmp_path / "t.parquet", drop="c").features.shape == (2, 2)


@pytest.mark.parametrize("y", [[[1, 2, 2]], [[1], [2], [2]], [[1, 0], [0, 1], [0, 1]]])
def test_matlab_y_is_the_label_and_never_a_feature(tmp_path, y):
    x = np.array([[0.5, 0], [0, 2], [1, 0]])
    io.savemat(tmp_path / "t.mat", {"X": sparse.csc_array(x), "Y": np.array(y)})
    dataset = load(tmp_path / "t.mat")
    np.testing.assert_array_equal(dataset.features, x)
    assert dataset.labels.cat.codes.tolist() == [0, 1, 1]


def test_a_matlab_file_without_x_is_refused(tmp_path):
    io.savemat(tmp_path / "t.mat", {"data": np.eye(3)})
    with pytest.raises(InputError, match=r"no matrix X, only \['data'\]"):
        load(tmp_path / "t.mat")


def test_parquets_order_uuids_and_named_index(tmp_path):
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["L", "S", "L"], ["S", "M", "L"], ordered=True),
            "stars": pd.Categorical([10, 2, 5], ordered=True),
            "band": pd.cut([1, 15, 7], [0, 5, 10, 20]).rename_categories(str),
        },
        index=pd.Index([70.5, 3, 70.5], name="shop"),
    )
    keys = [UUID(int=n) for n in (1, 2, 1)]
    table = pa.table(frame).append_column("key", pa.array([key.bytes for key in keys], pa.uuid()))
    parquet.write_table(table, tmp_path / "t.parquet", row_group_size=2)
    dataset = load(tmp_path / "t.parquet")
    assert dataset.profile["type"].tolist() == [*["ordinal"] * 3, "", "categorical"]
    assert dataset.features["size"].array.equals(frame["size"].array)
    assert dataset.features["stars"].cat.codes.tolist() == [2, 0, 1]
    assert dataset.cells["key"].tolist() == list(map(str, keys))


def test_a_frames_rarer_types():
    frame = pd.DataFrame(
        {
            "band": pd.cut([15, 1, 7], [0, 5, 10, 20]),
            "month": pd.period_range("1970-01", periods=3, freq="M"),
            "key": [UUID(int=n) for n in (1, 2, 1)],
            "sparse": pd.arrays.SparseArray([0, 0, 2.5]),
        }
    )
    table = load(frame).features
    assert (table["band"].cat.ordered, table["band"].cat.codes.tolist()) == (True, [2, 0, 1])
    assert (table["month"].tolist(), table["key"].nunique()) == ([0, 31, 59], 2)
    assert table["sparse"].tolist() == [0, 0, 2.5]
