import numpy as np
import pandas as pd
import pytest

from fsworkflow.evaluation.comparison.suites import Block
from fsworkflow.report.figures.suites import cliques, rank_ticks
from fsworkflow.report.study import conclusion


def words(n_datasets, levels, spread=0.001):
    noise = np.random.default_rng(1).normal(0, spread, (n_datasets, len(levels)))
    scores = pd.DataFrame(noise + list(levels.values()), columns=list(levels)).rename(index=str)
    block = Block(scores, scores, 1, "ours", {"teacher"})
    lines, omnibus = block.against_control(), pd.Series(block.omnibus())
    return " ".join([conclusion.headline(lines), *conclusion.findings(lines, omnibus, {})])


def test_a_control_that_wins():
    text = words(10, {"ours": 0.6, "other": 0.5, "random": 0.4, "teacher": 0.8})
    assert text.startswith("ours has the best mean rank, 1.0 of 3")
    assert "better than all its 2 rivals" in text and "No rival is" in text
    assert "ours covers 50% of the way" in text


def test_a_control_that_loses_is_reported_as_losing():
    text = words(10, {"ours": 0.3, "a": 0.6, "b": 0.5, "random": 0.4, "c": 0.2})
    assert text.startswith("a has the best") and "ours is in place 4" in text
    assert "better than 1 of its 4 rivals, random subsets not among them" in text
    assert "a, b and random are significantly better than ours" in text


def test_noise_is_not_called_a_difference():
    text = words(12, {"ours": 0.5, "a": 0.5, "random": 0.5}, spread=0.1)
    assert "No rival differs significantly" in text and "finds no difference" in text


def test_a_method_that_left_the_ranks_is_named():
    assert "missing results: slow." in words(8, {"ours": 0.6, "slow": np.nan, "random": 0.4})


@pytest.mark.parametrize(
    ("n", "said"), [(5, "No test is possible"), (6, "no difference could be significant")]
)
def test_too_few_datasets(n, said):
    assert said in words(n, {"ours": 0.6, "other": 0.5, "random": 0.4})


def test_cliques_are_the_longest_runs_within_the_critical_difference():
    ranks = np.array([1.964, 2.0, 2.893, 3.143])  # Demšar (2006), Figure 1a.
    assert cliques(ranks, 1.12) == [(0, 2), (2, 3)]
    assert cliques(ranks, np.nan) == []


def test_the_rank_axis_skips_no_rank_among_few_methods_and_is_even_among_many():
    assert rank_ticks(6) == [1, 2, 3, 4, 5, 6]
    assert rank_ticks(23) == [1, 5, 10, 15, 20]
    assert rank_ticks(57) == [1, 10, 20, 30, 40, 50]
