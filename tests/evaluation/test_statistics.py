from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fsworkflow.evaluation.comparison import statistics

# Demšar (2006), JMLR 7, Table 6: the AUC of C4.5, C4.5+m, C4.5+cf and C4.5+m+cf on 14 datasets.
# The paper prints 0.975 twice for "voting" but ranks the two apart, hence the 0.9751.
AUC = np.array(
    [
        [0.763, 0.768, 0.771, 0.798],
        [0.599, 0.591, 0.590, 0.569],
        [0.954, 0.971, 0.968, 0.967],
        [0.628, 0.661, 0.654, 0.657],
        [0.882, 0.888, 0.886, 0.898],
        [0.936, 0.931, 0.916, 0.931],
        [0.661, 0.668, 0.609, 0.685],
        [0.583, 0.583, 0.563, 0.625],
        [0.775, 0.838, 0.866, 0.875],
        [1.000, 1.000, 1.000, 1.000],
        [0.940, 0.962, 0.965, 0.962],
        [0.619, 0.666, 0.614, 0.669],
        [0.972, 0.981, 0.9751, 0.975],
        [0.957, 0.978, 0.946, 0.970],
    ]
)


def one_pair(differences):
    return statistics.paired(np.array(differences, dtype=float)[:, None]).iloc[0]


def test_the_published_ranks_friedman_and_critical_difference():
    ranks = statistics.mean_ranks(AUC)
    assert ranks == pytest.approx([3.143, 2.000, 2.893, 1.964], abs=5e-4)
    result = statistics.friedman(ranks, 14)
    assert (result.chi2, result.f) == pytest.approx((9.28, 3.69), abs=0.01)
    assert result.p == pytest.approx(stats.f.sf(result.f, 3, 39))
    assert statistics.critical_difference(4, 14) == pytest.approx(1.25, abs=0.005)


def test_the_published_holm_procedure():
    p = statistics.rank_test(statistics.mean_ranks(AUC), 0, 14)[1:]
    assert p == pytest.approx([0.019, 0.607, 0.016], abs=0.002)
    assert list(statistics.holm(p) < 0.05) == [True, False, True]


def test_the_published_wilcoxon_example():
    # The paper splits its two ties between the sums (93 and 12); dropping them gives 71.5 and 6.5.
    result = one_pair(AUC[:, 1] - AUC[:, 0])
    assert (result.wins, result.ties, result.losses) == (10, 2, 2)
    assert result.rank_biserial == pytest.approx((71.5 - 6.5) / 78)
    assert result.p < 0.05


@pytest.mark.parametrize(("n", "method"), [(6, "exact"), (30, "exact"), (150, "asymptotic")])
def test_against_scipy(n, method):
    block = np.random.default_rng(n).normal([0, 0.3, 0.5, 0.1], size=(n, 4))
    chi2 = statistics.friedman(statistics.mean_ranks(block), n).chi2
    assert chi2 == pytest.approx(stats.friedmanchisquare(*block.T).statistic)
    result = one_pair(block[:, 2] - block[:, 0])
    assert result.p == pytest.approx(stats.wilcoxon(block[:, 2], block[:, 0], method=method).pvalue)
    interval = stats.ttest_rel(block[:, 2], block[:, 0]).confidence_interval()
    assert (result.low, result.high) == pytest.approx(tuple(interval))


@given(st.lists(st.integers(-3, 3), min_size=6, max_size=10))
def test_with_ties_and_zeros_p_is_that_of_trying_every_sign(differences):
    decided = np.array([d for d in differences if d])
    ranks = stats.rankdata(abs(decided))
    sums = np.array([ranks @ signs for signs in product([-1, 1], repeat=len(ranks))])
    expected = np.mean(abs(sums) >= abs(ranks @ np.sign(decided)))
    assert one_pair([*differences, np.nan]).p == pytest.approx(expected)


def test_five_datasets_allow_no_test():
    result = one_pair([1, 2, 3, 4, 5, np.nan])
    assert (result.n_pairs, result.wins, result.difference) == (5, 5, 3)
    assert np.isnan([result.p, result.low, result.high]).all()


def test_holm_steps_down_and_skips_what_was_not_tested():
    adjusted = statistics.holm(np.array([0.04, np.nan, 0.01, 0.03, 0.9]))
    np.testing.assert_allclose(adjusted, [0.09, np.nan, 0.04, 0.09, 0.9])


def test_full_agreement_has_its_exact_chance_and_not_zero():
    assert statistics.friedman(np.array([1.0, 2.0]), 6).p == pytest.approx(2 / 64)


def test_scores_equal_but_for_rounding_are_tied():
    assert list(statistics.mean_ranks(np.array([[0.1 + 0.2, 0.3]]))) == [1.5, 1.5]
