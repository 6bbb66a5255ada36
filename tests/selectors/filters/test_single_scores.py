"""Variance, the random baseline, ReliefF and the fuzzy Fisher criterion."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from tests.reference import methods as literal
from tests.selectors.tables import (
    IRIS,
    WINE,
    WINE_CLASSES,
    fit,
    kept,
    minmax,
    mixed,
    order,
)


def test_variance_on_iris():
    assert order(fit("variance", IRIS)) == [3, 2, 0, 1]
    assert order(fit("variance", IRIS, scaling="none")) == [2, 0, 3, 1]


def test_random_puts_each_column_first_equally_often():
    firsts = [order(fit("random", IRIS[:9], random_state=seed))[0] for seed in range(200)]
    assert np.bincount(firsts, minlength=4).min() > 30


@given(st.integers(0, 99))
def test_relieff_is_the_literal_one_with_small_classes(seed):
    table = mixed(seed=seed)[["size", "noise", "colour", "town"]]
    labels = np.random.default_rng(seed).permutation(np.repeat([0, 1, 2, 3], [35, 20, 4, 1]))
    numbers, codes = minmax(table.iloc[:, :2].to_numpy()), table.iloc[:, 2:].to_numpy()
    found = fit("relieff", table, labels).scores_
    assert_allclose(found, literal.relieff(numbers, codes, labels))
    assert abs(found).max() <= 1


def test_relieff_finds_both_inputs_of_an_exclusive_or():
    bits = np.random.default_rng(0).random((600, 6)) < 0.5
    assert set(order(fit("relieff", pd.DataFrame(bits), bits[:, 2] ^ bits[:, 4]))[:2]) == {2, 4}


def test_relieff_leaves_out_rows_without_a_label():
    labels = np.where(np.arange(178) % 4, WINE_CLASSES, np.nan)
    known = ~np.isnan(labels)
    assert order(fit("relieff", WINE, labels)) == order(fit("relieff", WINE[known], labels[known]))


@pytest.mark.parametrize(
    ("scaling", "expected"),
    [("none", [3, 1, 8, 12, 11, 9, 6]), ("standard", [13, 7, 1, 3, 12, 6, 4, 9])],
)
def test_fuzzy_fisher_on_two_classes_of_wine(scaling, expected):
    selector = fit("fuzzy_fisher", WINE[WINE_CLASSES < 2], n_clusters=2, scaling=scaling)
    assert [j + 1 for j in order(selector)[: len(kept(selector))]] == expected
    assert selector.scores_.sum() == pytest.approx(1)


def test_fuzzy_fisher_has_the_papers_ratio_and_with_its_fuzzifier_its_size():
    x, settings = WINE[WINE_CLASSES < 2], {"n_clusters": 2, "scaling": "none"}
    assert fit("fuzzy_fisher", x, **settings).criterion_ == pytest.approx(7.8, abs=0.05)
    assert len(kept(fit("fuzzy_fisher", x, fuzzifier=2.5, **settings))) == 6


def test_fuzzy_fisher_scales_to_min_max_as_if_given_such_columns():
    found = fit("fuzzy_fisher", WINE, scaling="minmax", ridge=0).scores_
    assert_allclose(found, fit("fuzzy_fisher", minmax(WINE), scaling="none").scores_, atol=1e-6)


def test_fuzzy_fisher_on_min_max_columns_starts_with_the_type_of_steel(shared_data):
    plates = np.loadtxt(shared_data / "steel_plates.tsv")
    x = plates[plates[:, 27:29].any(axis=1), :27]
    assert kept(fit("fuzzy_fisher", x, n_clusters=2, scaling="minmax")) == {11, 12}
