import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from fsworkflow.evaluation.protocols.measures import classification_measures, clustering_measures


def test_check_values():
    found = clustering_measures(np.array([0, 0, 0, 1, 1, 1]), np.array([0, 0, 1, 1, 2, 2]))
    expected = {"acc": 2 / 3, "nmi": 0.420620, "rand": 2 / 3, "ari": 8 / 33, "jaccard": 2 / 7}
    assert found == pytest.approx(expected, abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=2, max_size=40))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_agree_with_scikit_learn(pairs):
    a, b = np.array(pairs).T
    found = clustering_measures(a, b) | classification_measures(a, b)
    nmi = metrics.normalized_mutual_info_score(a, b, average_method="max")
    assert found["nmi"] == pytest.approx(nmi, abs=1e-9)
    assert found["rand"] == pytest.approx(metrics.rand_score(a, b))
    assert found["ari"] == pytest.approx(metrics.adjusted_rand_score(a, b))
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(a, b))
    assert found["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(a, b))
