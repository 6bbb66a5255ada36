"""Scores, flags, statistical offices' codes, and codes with leading zeros."""

import numpy as np
import pytest

from tests.data.exports import with_column

NAN = np.nan


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("14 / 20|7 / 20|20 / 20", [14, 7, 20]),
        ("1 star|2 stars|5 stars", [1, 2, 5]),
        ("4.5/5|3/5|1/5", [4.5, 3, 1]),
        ("7 out of 10|3 out of 10|10 out of 20", [7, 3, 5]),
        ("14.00 / 20|7.50 / 20", [14, 7.5]),
        ("78115 b|: |9120 |130 ep|: c", [78115, NAN, 9120, 130, NAN]),
        ("12.5*|3.5|7.25 (p)|[x]|4.5 [e]", [12.5, 3.5, 7.25, NAN, 4.5]),
        ("12.5E|3.5|..|1,250.5r", [12.5, 3.5, NAN, 1250.5]),
        ("12|(X)|(D)|*****|40", [12, NAN, NAN, NAN, 40]),
        ("48331|-666666666|69585|-222222222", [48331, NAN, 69585, NAN]),
        ("2,500-|51,585|69,840", [1250, 51585, 69840]),
        ("2,500-|1,585|69,840", [-2500, 1585, 69840]),
    ],
)
def test_numbers(tmp_path, cells, numbers):
    np.testing.assert_allclose(with_column(tmp_path, cells).features["x"], numbers)


@pytest.mark.parametrize(
    "cells",
    [
        "042|0042|41401|4280",
        "01001|06037|36061",
        "01|02|07|11",
        "042.1|008.45|250",
        "120/80|135/85|110/70",
        "1/2|3/4|1/3",
        "30 s|2 d|45 s",
    ],
)
def test_levels(tmp_path, cells):
    assert (
        with_column(tmp_path, cells.split("|") * 3).features["x"].tolist() == cells.split("|") * 3
    )


def test_padded_quantities_are_numbers(tmp_path):
    assert with_column(tmp_path, "01|07|12", name="month").features["month"].tolist() == [1, 7, 12]
    counts = [f"{count**2:05}" for count in range(15)] * 2
    assert with_column(tmp_path, counts).features["x"].max() == 196
    bearings = [f"{degrees:03}" for degrees in range(0, 120, 2)] * 2
    assert with_column(tmp_path, bearings).features["x"].max() == 118
    assert with_column(tmp_path, "042|0042|7", numerical="x").features["x"].tolist() == [42, 42, 7]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("visit_date", "45292|45293.5"),
        ("timestamp", "1704067200|1704196800"),
        ("created_at", "1704067200000|1704196800000"),
    ],
)
def test_counted_dates_need_a_name_that_says_so(tmp_path, name, cells):
    dataset = with_column(tmp_path, cells, name=name)
    assert (dataset.dates, dataset.features[name].tolist()) == ([name], [19723, 19724.5])
    assert with_column(tmp_path, cells, name="income").dates == []
