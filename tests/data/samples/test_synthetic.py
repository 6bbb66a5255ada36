from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.support.errors import InputError


def p_value(column, groups):
    if column.dtype == "category":
        return stats.chi2_contingency(pd.crosstab(column, groups)).pvalue
    return stats.kruskal(*(part for _, part in column.groupby(groups))).pvalue


def test_each_column_is_what_the_truth_says():
    frame, truth = make_mixed_clusters(2000, 4, 10, 20, 10, copies_of="any")
    assert list(frame) == list(truth.roles) != sorted(frame, key=truth.roles.get)
    assert Counter(truth.roles.values()) == {"relevant": 10, "noise": 20, "redundant": 10}
    assert np.bincount(truth.labels).tolist() == [500] * 4
    assert {truth.roles[source] for source in truth.sources.values()} == {"relevant", "noise"}
    for name, role in truth.roles.items():
        if role == "redundant":
            source = frame[truth.sources[name]]
            groups = source if source.dtype == "category" else source > source.median()
            assert p_value(frame[name], groups) < 1e-50
        else:
            assert (p_value(frame[name], truth.labels) < 1e-4) == (role == "relevant")


@pytest.mark.parametrize(("share", "count"), [(0, 0), (1, 25)])
def test_all_numbers_or_all_categories(share, count):
    frame, _ = make_mixed_clusters(redundant=5, categorical=share)
    assert frame.select_dtypes("category").shape[1] == count


def test_the_seed_decides_the_table():
    one, same, other = (make_mixed_clusters(random_state=seed)[0] for seed in (1, 1, 2))
    assert one.equals(same)
    assert not one.equals(other)


@pytest.mark.parametrize(
    "options",
    [
        {"clusters": 0},
        {"noise": -1},
        {"categorical": 2},
        {"relevant": 0, "redundant": 1},
        {"rows": 10**9},
    ],
)
def test_impossible_tables_are_refused(options):
    with pytest.raises(InputError):
        make_mixed_clusters(**options)
