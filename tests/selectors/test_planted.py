"""Methods find planted columns, and many or rare levels earn a category nothing."""

import numpy as np
import pandas as pd
import pytest

from fsworkflow.selectors.registry import method_names
from tests.selectors.tables import fit, kept, mixed, order, planted

RANK_THE_FOUR_FIRST = [
    *("laplacian_score", "laplacian_entropy", "spec", "sud", "variance", "svd_entropy_modified"),
    *("fuzzy_fisher", "mrsf", "udfs", "ndfs", "feature_saliency", "latent_class_bic"),
    *("dash_liu", "li_hybrid", "bfk", "mgsaco", "gene_shaving"),
]
KEEP_ONLY_FROM_THE_FOUR = [
    *("laplacian_entropy", "fuzzy_fisher", "fssem", "breaban_luchian", "ss_sfs", "moga"),
    *("li_hybrid", "bfk", "latent_class_bic"),
]

# By their own definitions these reward many levels: sud's matches get rare, and the backward search
# keeps whatever spans most dimensions.
LIKE_MANY_LEVELS = {"sud", "svd_entropy_be"}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("method", RANK_THE_FOUR_FIRST)
def test_the_planted_columns_rank_first(method, seed):
    assert set(order(fit(method, planted(seed)[:, ::-1]))[:4]) == {4, 5, 6, 7}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("method", KEEP_ONLY_FROM_THE_FOUR)
def test_the_own_subset_has_only_planted_columns(method, seed):
    assert set() < kept(fit(method, planted(seed)[:, ::-1])) <= {4, 5, 6, 7}


def with_noise_of_all_kinds(seed):
    rng, n = np.random.default_rng(seed), 150
    noise = {
        "two": rng.integers(2, size=n),
        "three": rng.integers(3, size=n),
        "many": rng.integers(30, size=n),
        "rare": rng.permutation(n) < 3,
    }
    table = mixed(n, seed)[["size", "weight", "colour", "noise"]].join(
        pd.DataFrame(noise).astype(str)
    )
    return table.sample(frac=1, axis=1, random_state=seed)


@pytest.mark.parametrize("method", sorted(set(method_names()) - {"random", "usfsm"}))
def test_many_or_rare_levels_rank_no_better_than_plain_noise(method):
    tables = map(with_noise_of_all_kinds, range(6))
    ranks = pd.DataFrame(pd.Series(fit(method, t).ranking_, t.columns) for t in tables).mean()
    plain = ranks[["noise", "two", "three"]].min() - 1  # Ties and draws move a mean rank so far.
    assert ranks["many"] >= plain or method in LIKE_MANY_LEVELS
    assert ranks["rare"] >= plain or method == "udfs"  # See the next test.


def test_udfs_ranks_a_rare_level_after_the_planted_numbers():
    for table in map(with_noise_of_all_kinds, range(6)):
        ranks = pd.Series(fit("udfs", table).ranking_, table.columns)
        assert ranks["rare"] > ranks["size"]


def test_a_nearly_constant_category_ranks_just_before_a_constant_column():
    table = pd.DataFrame({"same": 1, "rare": np.arange(60) == 9}).join(mixed())
    assert fit("ss_sfs", table).ranking_[:2].tolist() == [8, 7]
    assert kept(fit("ss_sfs", table[["same", "rare"]])) == {1}
