"""Every method is a well-behaved scikit-learn estimator."""

import numpy as np
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import fsworkflow as fs
from fsworkflow.selectors.registry import method_names
from tests.selectors.tables import mixed, short_search
from tests.tables import UNLIKE_COPIES

pytestmark = pytest.mark.parametrize("method", method_names())


def quick(method):
    return fs.make_selector(method, n_clusters=2, **short_search(method))


@pytest.mark.filterwarnings("ignore")
def test_estimator_checks_pass(method):
    results = check_estimator(quick(method), on_fail=None, expected_failed_checks=UNLIKE_COPIES)
    assert len(results) > 30
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


def test_a_grid_search_tunes_the_subset_size_on_a_mixed_table(method):
    words = make_column_selector(dtype_exclude="number")
    encode = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), words), remainder="passthrough"
    )
    steps = [
        ("select", quick(method)),
        ("encode", encode),
        ("tree", DecisionTreeClassifier(random_state=0)),
    ]
    grid = {"select__n_features_to_select": [5]}
    search = GridSearchCV(Pipeline(steps), grid, cv=2, error_score="raise")
    search.fit(mixed(), np.arange(60) % 3)
    assert search.best_estimator_["select"].support_.sum() == 5
    assert search.best_score_ > 0.5
