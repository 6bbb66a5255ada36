import numpy as np
import pandas as pd
import pytest

import fsworkflow as fs
from fsworkflow.evaluation.comparison.study import compare

QUICK = {"sizes": [0.5], "classifiers": ["knn"], "clusterers": ["kprototypes"], "starts": 2}


@pytest.fixture(scope="module")
def planted():
    table, truth = fs.make_mixed_clusters(rows=90, clusters=3, relevant=4, noise=4)
    return table, truth.labels


def rows_of(scores, method):
    return scores[scores["method"] == method].drop(columns="method").reset_index(drop=True)


def test_a_selector_scores_as_its_name_does(planted):
    scores = fs.evaluate(*planted, ["udfs", fs.make_selector("udfs")], **QUICK)
    assert scores["method"].unique().tolist() == ["udfs", "udfs-2", "random", "all_features"]
    pd.testing.assert_frame_equal(rows_of(scores, "udfs"), rows_of(scores, "udfs-2"))


def test_a_frame_a_named_label_and_a_file_score_alike(planted, tmp_path):
    table, labels = planted
    table.assign(group=labels).to_parquet(tmp_path / "table.parquet")
    expected = fs.evaluate(table, labels, "variance", **QUICK)
    for given in table.assign(group=labels), tmp_path / "table.parquet":
        pd.testing.assert_frame_equal(fs.evaluate(given, "group", "variance", **QUICK), expected)


def test_an_unsupervised_method_is_not_shown_the_labels(planted):
    seen = []

    class Spy(fs.Selector):
        info = fs.Info(name="spy", family="univariate")

        def fit(self, X, y=None):
            seen.append((X.n_rows, y))
            return super().fit(X)

        def _score(self, x):
            return x.max(axis=0)

    fs.evaluate(*planted, [Spy()], folds=3, **QUICK)
    assert seen == [(90, None), (60, None), (60, None), (60, None)]


def test_a_method_that_searches_for_a_size_is_fitted_at_each(planted):
    asked = []

    class Sized(fs.Selector):
        info = fs.Info(name="sized", family="wrapper", native="mixed", fits_each_size=True)

        def _score_table(self, table):
            asked.append(self._size)
            return np.arange(table.n_columns, dtype=float)

    fs.evaluate(*planted, [Sized()], **QUICK | {"sizes": [2, 3], "folds": 2})
    assert asked == [4, 2, 3] * 3


def test_without_labels_a_supervised_method_is_skipped(planted):
    with pytest.warns(UserWarning, match="relieff is skipped: it needs labels"):
        scores = fs.evaluate(planted[0], None, ["relieff", "variance"], draws=2, **QUICK)
    assert set(scores["task"]) == {"label_free"}
    assert "relieff" not in set(scores["method"])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"labels": [0, 1]}, "90 rows but 2 labels"),
        ({"sizes": [1.5]}, "neither a count"),
        ({"methods": [len]}, "a method is a name"),
        ({"methods": ["varience"]}, "variance"),
        ({"folds": 1}, "folds must be"),
    ],
)
def test_bad_input_is_named(planted, given, message):
    arguments = QUICK | {"labels": planted[1], "methods": ["variance"]} | given
    with pytest.raises(fs.InputError, match=message):
        fs.evaluate(planted[0], **arguments)


def test_a_table_counts_once_however_many_tasks_it_has():
    values = {
        ("t.a", "x"): 0.9, ("t.b", "x"): 0.7, ("t.c", "x"): 0.8, ("u", "x"): 0.2,
        ("t.a", "y"): 0.1, ("t.b", "y"): 0.2, ("t.c", "y"): 0.3, ("u", "y"): 0.4,
        ("t.a", "z"): 1.0, ("u", "z"): 0.3,
    }  # fmt: skip
    same = {"task": "clustering", "evaluator": "e", "measure": "nmi", "kind": "grid", "size": 1}
    scores = pd.DataFrame(
        [{"dataset": d, "method": m, "value": v} | same for (d, m), v in values.items()]
    )
    tables = dict.fromkeys(["t.a", "t.b", "t.c"], "t")
    suites = dict.fromkeys([*tables, "u"], "s")
    found = compare(scores, suites=suites, methods=["x", "y", "z"], tables=tables)
    lines = found.comparison.set_index("method")
    assert lines.loc[["x", "y"], "mean"].tolist() == pytest.approx([0.5, 0.3])
    assert lines.loc[["y", "z"], "n_pairs"].tolist() == [2, 1]
    assert len(found.summary) == len(values)
