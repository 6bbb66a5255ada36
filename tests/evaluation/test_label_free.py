import numpy as np
import pandas as pd
import pytest

from fsworkflow.data.frames import from_frame
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation.label_free import frequency
from fsworkflow.evaluation.label_free.frequency import Resampled, resample_selection
from fsworkflow.evaluation.label_free.prediction import Predictors
from fsworkflow.evaluation.label_free.protocol import score_label_free
from fsworkflow.evaluation.sweep import ALL_ROWS, NOT_DRAWN, Subset
from fsworkflow.selectors.registry import make_selector
from tests.evaluation.problems import problem
from tests.reference.prediction import predicted_shares


def scores(frame, names):
    subset = Subset(ALL_ROWS, NOT_DRAWN, "own", tuple(sorted(frame.columns.get_indexer(names))))
    tidy = score_label_free(problem(from_frame(frame)), [subset])
    return tidy.groupby("measure")["value"].mean()


@pytest.mark.parametrize(("rows", "kept"), [(200, [0, 3, 4, 7]), (60, list(range(1, 40)))])
def test_one_solve_equals_a_ridge_fit_for_each_column(rows, kept):
    frame, _ = make_mixed_clusters(rows, relevant=30, noise=10, categorical=0.2)
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.05)
    train = np.arange(rows) % 2 == 0
    found = Predictors.of(from_frame(frame)).predicted_shares(np.array(kept), np.arange(40), train)
    assert found.max() > 0.3
    np.testing.assert_allclose(found, predicted_shares(frame, kept, train), atol=1e-9)


def test_relevant_columns_beat_noise_columns():
    frame, _ = make_mixed_clusters()
    relevant, noise = (scores(frame, list(frame.filter(like=role))) for role in ("rel", "noise"))
    assert relevant["stability"] > 0.8 > 0.4 > noise["stability"]
    assert relevant["coverage"] > 0.1 > 0.01 > noise["coverage"]


def test_one_binary_column_is_stable_but_predicts_nothing():
    frame, _ = make_mixed_clusters()
    frame["coin"] = np.random.default_rng(5).integers(2, size=len(frame))
    found = scores(frame, ["coin"])
    assert found["stability"] == 1
    assert found["coverage"] < 0.01


def test_no_column_a_constant_and_every_column():
    frame = pd.DataFrame({"a": [1.0, 2, 4, 8], "b": list("xxyy"), "c": 1.0, "d": np.nan})
    assert (scores(frame, []) == 0).all()
    assert (scores(frame, ["c", "d"]) == 0).all()
    assert list(scores(frame, list(frame)).index) == ["coverage", "stability"]


def test_selection_stability_is_one_for_a_fixed_choice_and_zero_for_random_ones():
    fixed = np.tile(np.arange(200) < 50, (10, 1))
    assert Resampled(fixed, 9, 5).stability == 1
    assert abs(Resampled(np.random.default_rng(0).permuted(fixed, axis=1), 9, 5).stability) < 0.05
    assert Resampled(np.zeros((10, 5), bool), 9, 5).stability is None


def test_frequency_tells_a_steady_method_from_a_random_one():
    table = from_frame(make_mixed_clusters(200, categorical=0)[0])
    steady, erratic = (
        resample_selection(make_selector(name, n_features_to_select=5).fit(table), table, None, 0)
        for name in ("laplacian_score", "random")
    )
    assert steady.frequency.sum() == pytest.approx(5)
    assert steady.stability > 0.6 > 0.2 > erratic.stability


def test_only_the_best_columns_of_a_wide_table_are_resampled(monkeypatch):
    monkeypatch.setattr(frequency, "MAX_COLUMNS", 20)
    table = from_frame(make_mixed_clusters(100, relevant=2, noise=38)[0])
    for size, competing in (2, 20), (3, 40):
        selector = make_selector("random", n_features_to_select=size).fit(table)
        found = resample_selection(selector, table, None, 0)
        assert found.n_columns == competing
        assert found.kept.sum(axis=1).tolist() == [size] * 10
        assert not found.kept[:, selector.ranking_ > competing].any()
