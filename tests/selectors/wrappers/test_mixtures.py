"""The mixture models that weigh their own columns."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import entropy, norm

from fsworkflow.selectors.wrappers.feature_saliency import Model, expect
from tests.selectors.tables import WINE, fit, kept, mixed, never_rises, order, planted


@pytest.mark.parametrize(("n", "p"), [(9000, 3), (70, 300)])
def test_the_saliency_e_step_is_the_literal_one(n, p):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, p))
    model = Model(
        np.array([0.3, 0.7]), rng.random(p), rng.normal(size=(3, p)), 0.5 + rng.random((3, p))
    )
    densities = norm.pdf(x[:, None], model.means, np.sqrt(model.variances))
    a, b = model.saliencies * densities[:, :2], (1 - model.saliencies) * densities[:, 2:]
    joint = model.shares * (a + b).prod(axis=2)
    w = joint / joint.sum(axis=1, keepdims=True)
    u = w[:, :, None] * a / (a + b)
    weights = np.hstack([u, (w[:, :, None] - u).sum(axis=1, keepdims=True)])
    memberships, moments, log_likelihood = expect(x.T, model)
    assert_allclose(memberships.T, w, atol=1e-80)
    assert_allclose(moments, [(weights * x[:, None] ** power).sum(axis=0) for power in range(3)])
    assert log_likelihood == pytest.approx(np.log(joint.sum(axis=1)).sum())


@pytest.mark.parametrize("table", [WINE, mixed()])
def test_without_its_penalties_the_saliency_likelihood_never_falls(table):
    assert never_rises(-fit("feature_saliency", table, penalised=False).log_likelihoods_)


def test_saliency_is_high_for_planted_columns_only():
    saliencies = fit("feature_saliency", planted()).saliencies_
    assert saliencies[:4].min() > 0.95 > 0.6 > saliencies[4:].max()


def test_saliency_survives_a_penalty_that_would_prune_every_cluster():
    x = np.hstack([np.random.default_rng(0).normal(size=(30, 20)), np.tile(planted()[::10, :4], 3)])
    assert min(order(fit("feature_saliency", x))[:10]) >= 20


@pytest.mark.parametrize("seed", range(3))
def test_the_penalised_likelihood_never_falls_with_gaps(seed):
    table = mixed(200, seed).mask(np.random.default_rng(seed).random((200, 6)) < 0.1)
    selector = fit("latent_class_bic", table)
    assert never_rises(-selector.objective_, slack=1e-6)
    assert list(selector.get_feature_names_out()) == ["size", "colour", "weight"]


def test_delta_is_the_gain_in_likelihood_less_the_price_of_bic():
    groups, n = np.arange(300) // 100, 300
    table = pd.DataFrame(planted()).rename(columns=str)
    table["kind"] = np.random.default_rng(0).binomial(3, 0.2 + 0.3 * groups).astype(str)
    by_group = table.groupby(groups)
    numbers = (
        n
        / 2
        * (
            np.log(table.iloc[:, :8].var(ddof=0))
            - np.log(by_group.var(ddof=0, numeric_only=True)).mean()
        )
    )
    kind = n * (
        entropy(table.kind.value_counts()) - entropy(pd.crosstab(table.kind, groups)).mean()
    )
    expected = [*(numbers - 2 * np.log(n)), kind - 3 * np.log(n)]
    assert_allclose(fit("latent_class_bic", table).scores_, expected, atol=0.01)


def test_on_pure_noise_no_column_is_relevant_and_one_is_kept():
    selector = fit("latent_class_bic", planted()[:, 4:])
    assert (selector.n_relevant_, len(kept(selector))) == (0, 1)


def test_a_two_valued_number_does_not_capture_the_mixture():
    x = np.column_stack([planted(), np.random.default_rng(0).integers(2, size=300)])
    assert kept(fit("latent_class_bic", x)) == {0, 1, 2, 3}


def test_a_long_table_is_searched_on_a_sample_and_scored_on_all_rows():
    short, long = (fit("latent_class_bic", np.tile(planted(), (k, 1)), n_init=4) for k in (1, 40))
    gains = [s.scores_ + 2 * np.log(s.n_rows_used_) for s in (short, long)]
    assert_allclose(gains[1], 40 * gains[0], rtol=0.02)
