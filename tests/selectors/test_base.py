"""What the base class and the registry do for every method."""

import numpy as np
import pandas as pd
import pytest

import fsworkflow as fs
from fsworkflow.data.frames import from_frame
from fsworkflow.data.table import Table
from fsworkflow.selectors.choice import best_first
from fsworkflow.selectors.limits import TableRefused
from fsworkflow.selectors.registry import method_names
from fsworkflow.selectors.shared.graphs import default_neighbours
from fsworkflow.similarity.graphs import neighbours as graph
from fsworkflow.support.errors import InputError
from tests.selectors.tables import correlated, fit, mixed, planted

GRAPH_METHODS = [name for name, info in fs.methods().items() if info.uses_graph]


class Skew(fs.Selector):
    info = fs.Info(name="skew", family="univariate")

    def _score(self, x):
        scores = (x**3).mean(axis=0)
        return fs.Choice(scores, int((scores > 1).sum()))


def test_ties_and_rounding_go_to_the_lower_index():
    assert best_first(np.array([0.3, 0.1 + 0.2, 1, 0, 0.3 + 1e-9])).tolist() == [2, 4, 0, 1, 3]


def test_a_method_on_a_plain_matrix_reports_on_the_users_columns():
    table = mixed().assign(income=np.exp(2 * mixed()["noise"]))
    selector = fit(f"{__name__}:Skew", table)
    assert list(selector.get_feature_names_out()) == ["income"]


def test_without_a_rule_half_the_columns_are_kept():
    assert fit("variance", correlated(columns=7)).support_.sum() == 4


def test_the_number_of_clusters_is_estimated_when_not_given():
    assert fs.make_selector("mcfs").fit(planted()).n_clusters_ == 3


@pytest.mark.parametrize("method", GRAPH_METHODS)
def test_a_stored_graph_spares_the_search_and_changes_nothing(method, monkeypatch):
    table = mixed().assign(same=1.0)
    stored, expected = default_neighbours(from_frame(table)), fit(method, table).scores_
    monkeypatch.setattr(graph, "offer", None)
    found = fs.make_selector(method, n_clusters=3).fit(table, neighbours=stored)
    assert (found.scores_ == expected).all()


def test_a_stored_graph_is_made_on_the_sample_that_the_methods_draw(monkeypatch):
    table = from_frame(pd.DataFrame(correlated(10_001, 2)))
    stored = default_neighbours(table, 4)
    monkeypatch.setattr(graph, "offer", None)
    assert fs.LaplacianScore(random_state=4).fit(table, neighbours=stored).n_rows_used_ == 10_000


@pytest.mark.parametrize(
    ("method", "shape", "parameters"),
    [
        ("fsfs", (3, 10_001), {}),
        ("ufsaco", (3, 10_001), {}),
        ("svd_entropy_be", (3, 10_001), {}),
        ("svd_entropy_fs1", (1001, 1001), {}),
        ("jelsr", (5001, 2), {"max_rows": None}),
    ],
)
def test_a_table_past_a_limit_is_refused_with_the_reason(method, shape, parameters):
    table = Table.from_numbers(np.random.default_rng(0).random(shape))
    with pytest.raises(TableRefused, match=f"{method} takes at most .* this table has"):
        fs.make_selector(method, n_clusters=2, **parameters).fit(table)


@pytest.mark.parametrize("method", method_names())
def test_a_senseless_value_of_any_parameter_is_refused_by_name(method):
    selector = fs.make_selector(method)
    ignored = {"random_state"} | (set() if selector.info.uses_clusters else {"n_clusters"})
    for name in selector.get_params().keys() - ignored:
        with pytest.raises(InputError, match=name):
            fit(method, mixed(), **{name: "lots"})


def test_unknown_names_get_the_nearest_valid_one():
    with pytest.raises(InputError, match="did you mean 'laplacian_score'"):
        fs.make_selector("laplacian_scor")
    with pytest.raises(InputError, match="did you mean 'threshold'"):
        fs.make_selector("fuzzy_fisher", treshold=0.8)


def test_each_method_is_named_after_its_module_and_cites_its_year():
    for name, info in fs.methods().items():
        assert info.name == name
        assert info.cost
        if info.reference:
            assert f"year = {{{info.citation[-5:-1]}}}" in info.bibtex


def test_the_demand_grows_with_the_table_up_to_max_rows():
    selector = fs.make_selector("sud")
    small, wide, long = (selector.demand(*shape) for shape in [(1000, 20), (1000, 40), (10**6, 20)])
    assert (wide.seconds, long.seconds) == (4 * small.seconds, small.seconds)
    assert long.megabytes > wide.megabytes > small.megabytes
