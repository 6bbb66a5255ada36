"""What every method of the registry promises, on the tables that trip other tools."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fsworkflow as fs
from fsworkflow.selectors.registry import method_names
from fsworkflow.support.threads import limit_threads
from tests.selectors.tables import fit, mixed, quick_fit

pytestmark = [
    pytest.mark.parametrize("method", method_names()),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]


def with_missing():
    table = mixed().mask(np.random.default_rng(1).random((60, 6)) < 0.15)
    table.iloc[7] = np.nan
    return table


def with_pandas_types():
    table = with_missing()
    return table.astype({"colour": "string", "town": "category", "visits": "Int64"}).assign(
        tall=mixed()["size"] > 4,
        maybe=(table["noise"] > 0).astype("boolean").mask(table.town.isna()),
    )


AWKWARD = {
    "missing values and an empty row": with_missing,
    "pandas types": with_pandas_types,
    "numbers in an array": lambda: mixed().select_dtypes("number").to_numpy(),
    "only categories": lambda: mixed()[["colour", "town", "visits"]].astype(str),
    "copies": lambda: mixed()[["size", "town"] * 2].set_axis(list("abcd"), axis=1),
    "nothing but copies": lambda: np.tile(mixed()[["size"]], 3),
    "more columns than rows": lambda: np.random.default_rng(0).normal(size=(7, 12)),
    "two distinct rows": lambda: mixed().iloc[[0, 1] * 15],
    "heavy duplicates": lambda: mixed().iloc[[0] * 40 + [*range(12)]],
    "two values as a number": lambda: mixed().assign(flag=np.arange(60) % 2, rare=np.eye(60)[3]),
    "two rows": lambda: mixed().iloc[:2],
    "two columns": lambda: mixed().iloc[:, :2],
    "one column": lambda: mixed().iloc[:, :1],
    "nothing varies": lambda: np.ones((9, 3)),
}


def assert_valid(selector, n_columns):
    assert sorted(selector.ranking_) == list(range(1, n_columns + 1))
    assert np.isfinite(selector.scores_).all()
    assert (np.diff(selector.scores_[np.argsort(selector.ranking_)]) <= 1e-6).all()
    assert (selector.support_ == (selector.ranking_ <= selector.support_.sum())).all()


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_tables_get_a_ranking_and_stay_unchanged(method, kind):
    table = AWKWARD[kind]()
    assert_valid(fit(method, table), table.shape[1])
    pd.testing.assert_frame_equal(pd.DataFrame(table), pd.DataFrame(AWKWARD[kind]()))


def test_constant_and_empty_columns_rank_last(method):
    table = mixed()
    table.insert(0, "same", 7.0)
    table.insert(1, "word", "x")
    table.insert(2, "empty", np.nan)
    selector = quick_fit(method, table)
    assert selector.ranking_[:3].tolist() == [7, 8, 9]
    assert not selector.support_[:3].any()


def test_the_seed_fixes_the_result_on_any_number_of_threads(method):
    results = []
    for threads in 1, 2:
        with limit_threads(threads):
            results.append(fit(method, mixed(600).iloc[:, :4], random_state=5).scores_)
    assert results[0].tobytes() == results[1].tobytes()


def test_units_offsets_and_level_names_change_nothing(method):
    table = mixed()
    other = table.assign(
        size=table["size"] * 3e6 - 1e7,
        noise=table["noise"] / 7e4,
        visits=table["visits"] * 0.1 + 273.15,
        colour=pd.Categorical(table["colour"], ["green", "unused", "red", "blue"]),
        town=table["town"].map(dict(zip("abcde", "zyxwv", strict=True))),
    )
    first, second = fit(method, table), fit(method, other)
    assert first.ranking_.tolist() == second.ranking_.tolist()
    assert first.support_.tolist() == second.support_.tolist()


@pytest.mark.parametrize("encoding", ["one_hot", "ordinal", "frequency"])
def test_sizes_count_the_users_columns_under_each_encoding(method, encoding):
    table = mixed().assign(balanced=list("ab") * 30)
    selector = quick_fit(method, table, n_features_to_select=3, encoding=encoding)
    assert_valid(selector, 7)
    assert len(selector.get_feature_names_out()) == 3
    assert set(selector.get_feature_names_out()) <= set(table)


def test_a_pickled_selector_keeps_the_cells_of_new_rows(method):
    selector = pickle.loads(pickle.dumps(quick_fit(method, mixed(), n_features_to_select=5)))
    new = mixed(4, seed=1).assign(town="unseen", colour="red", noise=np.nan)
    pd.testing.assert_frame_equal(selector.transform(new), new.loc[:, selector.support_])


def test_only_a_supervised_method_reads_labels(method):
    shuffled = np.random.default_rng(0).permutation(60) % 3
    same = (
        quick_fit(method, mixed()).scores_ == quick_fit(method, mixed(), shuffled).scores_
    ).all()
    assert same != fs.methods()[method].supervised


def test_a_sample_of_rows_is_recorded(method):
    assert quick_fit(method, mixed(), max_rows=25).n_rows_used_ == 25


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_small_tables_full_of_ties_get_a_ranking(method, seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(2, 14), rng.integers(2, 7)
    table = pd.DataFrame(rng.integers(rng.integers(2, 5, columns), size=(rows, columns)))
    table = table.astype({j: "category" for j in table if rng.random() < 0.5})
    table = table.mask(rng.random(table.shape) < rng.choice([0, 0.2]))
    encoding = str(rng.choice(["one_hot", "ordinal", "frequency"]))
    assert_valid(fit(method, table, n_clusters=rng.integers(1, 6), encoding=encoding), columns)
