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
from tests.selectors.tables import correlated, fit, kept, mixed, planted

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


@pytest.mark.parametrize("value", [2.0, "minmax"])
def test_a_methods_own_parameter_called_scaling_leaves_its_input_as_declared(value):
    class Scaled(Skew):
        scaling: float | str = 1.0

    table = correlated(columns=5)
    assert np.array_equal(Scaled(scaling=value).fit(table).scores_, Skew().fit(table).scores_)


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
    for name in fs.make_selector(method).get_params():
        with pytest.raises(InputError, match=name):
            fs.make_selector(method).set_params(**{name: "lots"}).fit(mixed(), np.arange(60) % 3)


@pytest.mark.parametrize(
    ("method", "parameters", "message"),
    [
        ("ndfs", {"alpha": 0}, "alpha must be a number above 0, not 0"),
        ("ndfs", {"beta": np.nan}, "beta must be a number above 0, not nan"),
        ("ndfs", {"n_neighbors": 2.5}, "a whole number of at least 1, not 2.5"),
        ("ndfs", {"n_clusters": True}, "at least 1 or 'auto', not True"),
        ("rsr", {"sparsity": 2}, "above 0 and at most 1, not 2"),
        ("spec", {"criterion": [1]}, "must be 1 or 2 or 3"),
        ("elsa", {"max_clusters": 1}, "at least 2 or None, not 1"),
        ("random", {"random_state": -1}, "random_state must be"),
    ],
)
def test_a_bad_parameter_is_refused_before_there_is_a_table(method, parameters, message):
    with pytest.raises(InputError, match=message):
        fs.make_selector(method, **parameters)


@pytest.mark.parametrize("hook", ["_score", "_score_encoded", "_score_table"])
@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([1.0], "each of the 6 columns that it was given, but it returned 1 scores"),
        (np.ones(7), "returned 7 scores"),
        (np.ones((6, 1)), r"shape \(6, 1\)"),
        (1.0, r"shape \(\)"),
        (None, "returned None"),
        (fs.Choice(np.ones(5), 2), "returned 5 scores"),
        (fs.Choice(np.ones(6), 7), "keep 7 of 6 columns"),
        (fs.Choice(np.ones(6), -1), "size must be a whole number"),
    ],
)
def test_a_plug_in_with_the_wrong_number_of_scores_is_refused(hook, result, message):
    plug_in = type("Wrong", (fs.Selector,), {"info": Skew.info, hook: lambda *_: result})
    with pytest.raises(InputError, match=message):
        plug_in().fit(correlated())


def test_an_order_must_be_a_permutation():
    with pytest.raises(InputError, match="each column's position once"):
        fs.Choice.from_order([0, 2, 2])


def test_a_reference_that_is_no_bibtex_entry_is_refused():
    with pytest.raises(InputError, match="must be a BibTeX entry"):
        fs.Info(name="skew", family="univariate", reference="Skewness, 2026")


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


def test_a_nearly_constant_category_ranks_just_before_a_constant_column():
    table = pd.DataFrame({"same": 1, "rare": np.arange(60) == 9}).join(mixed())
    assert fit("ss_sfs", table).ranking_[:2].tolist() == [8, 7]
    assert kept(fit("ss_sfs", table[["same", "rare"]])) == {1}
