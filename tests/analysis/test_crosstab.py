"""The tests of the client's table, against SciPy's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fsworkflow.analysis.segments.crosstab import crosstab, holm
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.values import Variable


def effective(weights):
    return weights.sum() ** 2 / np.square(weights).sum()


@given(seed=st.integers(0, 10_000))
def test_means_get_welchs_test_and_shares_the_z_test_on_effective_bases(seed):
    rng = np.random.default_rng(seed)
    labels, weights = rng.integers(3, size=200), rng.uniform(0.3, 3, 200)
    x, flag = rng.normal(1e6 + labels / 3, 1 + labels), (rng.random(200) < 0.4 + labels / 10) * 1
    variables = [Variable("x", "number", x), Variable("flag", "ordinal", flag, ("no", "yes"))]
    mean, *_, yes = crosstab(variables, Members(labels, 3, weights), (), {})
    for segment in range(3):
        groups, counts = [], []
        for rows in labels == segment, labels != segment:
            w = weights[rows]
            groups += (
                np.average(x[rows], weights=w),
                np.sqrt(np.cov(x[rows], aweights=w)),
                effective(w),
            )
            share = np.average(flag[rows], weights=w)
            counts.append(effective(w) * np.array([share, 1 - share]))
        assert mean.values[1 + segment] == pytest.approx(groups[0])
        welch = stats.ttest_ind_from_stats(*groups, equal_var=False)
        assert mean.p[segment] == pytest.approx(welch.pvalue, rel=1e-5)
        assert yes.p[segment] == pytest.approx(stats.chi2_contingency(counts, False).pvalue)


def test_holm_stops_at_the_first_p_value_that_fails():
    assert holm(np.array([0.03, np.nan, 0.01, 0.04])).tolist() == [False, False, True, False]
    assert holm(np.array([0.024, 0.01, 0.05])).all()


def test_noise_gets_a_mark_in_few_tables_and_a_real_difference_gets_one():
    rng, marked = np.random.default_rng(0), []
    for _ in range(40):
        members = Members(rng.integers(4, size=300), 4, rng.lognormal(0, 0.8, 300))
        noise = [Variable(f"x{j}", "number", rng.normal(size=300)) for j in range(15)]
        real = Variable("real", "number", rng.normal(members.labels * 1.0))
        *lines, last = crosstab([*noise, real], members, (), {})
        marked.append(any(line.marks.any() for line in lines))
        assert last.marks[[0, 3]].tolist() == [-1, 1]
    assert np.mean(marked) <= 0.1


def test_the_top_of_a_scale_that_lists_it_first():
    scale = Variable("q", "ordinal", np.arange(100) % 4, ("Always", "Often", "Rarely", "Never"))
    lines = crosstab([scale], Members(np.arange(100) % 2, 2), (), {"q": scale.levels[::-1]})
    assert [line.label for line in lines[-2:]] == [
        "Top two: Always or Often",
        "Bottom two: Rarely or Never",
    ]


def test_levels_that_start_with_numbers_go_by_number_and_words_by_frequency():
    halves, codes = Members(np.arange(150) % 2, 2), np.repeat(np.arange(5), [10, 20, 30, 40, 50])
    hours = Variable("tv", "category", codes, ("1", "10+", "none", "<1", "2-3"))
    towns = Variable("town", "category", codes, ("b", "a", "1st", "d", "c"))
    labels = [line.label for line in crosstab([hours, towns], halves, (), {})]
    assert labels == ["<1", "1", "2-3", "10+", "none", "c", "d", "1st", "a", "b"]


def test_a_rating_of_three_steps_gets_a_line_for_each():
    battery = [Variable(f"q{j}", "number", np.repeat([-1.0, 0, 1], [10, 30, 60])) for j in range(5)]
    lines = crosstab(battery, Members(np.arange(100) % 2, 2), (), {})[:4]
    totals = {line.label: line.values[0] for line in lines}
    assert totals == pytest.approx({"Mean": 0.5, "-1": 0.1, "0": 0.3, "1": 0.6})
