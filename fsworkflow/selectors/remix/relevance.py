"""Relevance: what a column, or a subset, tells of the structure that the columns share."""

import numpy as np
from scipy.special import chdtri

from fsworkflow.clustering.prototypes import first_distinct, run_prototypes
from fsworkflow.data.table import Table
from fsworkflow.similarity.dependence.features import ColumnFeatures
from fsworkflow.similarity.dependence.pairwise import Dependence
from fsworkflow.support.arrays import Indices, Mask, Matrix, Vector

FALSE_ALARMS = 0.02  # The chance that a table of independent columns seems to have structure.
LEAST_SHARE = 0.01  # On a million rows, far weaker dependence than this is significant.
STARTS = 6
ROUNDS = 10
RIDGE = 0.05
FACTORING_ROUNDS = 5
COMPONENTS = 3


def link_level(n_columns: int) -> float:
    """Return the level q for one pair: p columns have about p³q²/2 false pairs of links."""
    return min(0.01, float(np.sqrt(2 * FALSE_ALARMS / n_columns**3)))


def links(dependence: Dependence, partners: Mask) -> Mask:
    """Mark the partners in each row that the column depends on, beyond chance and trifles."""
    sizeable = dependence.explained >= LEAST_SHARE
    return dependence.significant & (sizeable | sizeable.T) & partners


def column_relevance(features: ColumnFeatures, dependence: Dependence, partners: Mask) -> Vector:
    """Return Σ √(strength / partner's dispersion) over the partners marked in each row.

    The root prefers many partners to one strong one. Only the partner's dispersion is divided
    out, so a column that says the same of almost every row scores low.
    """
    return np.einsum(
        "jk,jk,k->j", np.sqrt(dependence.strength), partners, (features.dispersions + RIDGE) ** -0.5
    )


def shared_structure(
    features: ColumnFeatures, columns: Indices, rows: Indices, count: int
) -> Matrix:
    """Return the rows' scores on the `count` common factors of some columns.

    Principal-axis factoring fits only the covariances between columns, never those within one,
    so whatever a column has to itself stays out.
    """
    x = _weighted(features, columns, rows)
    covariance = x.T @ x / len(x)
    owners = np.repeat(columns, features.widths[columns])
    between, common = owners[:, None] != owners, np.zeros_like(covariance)
    for _ in range(FACTORING_ROUNDS):
        sizes, axes = np.linalg.eigh(np.where(between, covariance, common))
        loadings = axes[:, -count:] * np.sqrt(np.maximum(sizes[-count:], 0))
        common = loadings @ loadings.T
    return x @ np.linalg.solve(covariance + RIDGE * np.eye(len(owners)), loadings)


def follows(features: ColumnFeatures, columns: Indices, hubs: Indices, rows: Indices) -> Mask:
    """Test each of `columns` against the leading components of the `hubs` together."""
    components, sizes, _ = np.linalg.svd(_weighted(features, hubs, rows), full_matrices=False)
    components = components[:, :COMPONENTS][:, sizes[:COMPONENTS] > 1e-6 * sizes[0]]
    lengths = np.square(components).sum(axis=1)
    found = np.zeros(len(columns), bool)
    for place, column in enumerate(columns):
        x = features.of_column(column, rows)
        degrees, pillai = x.shape[1] * components.shape[1], np.square(x.T @ components).sum()
        chance = max(1, np.square(x).sum(axis=1) @ lengths / degrees)
        least = max(chance * chdtri(degrees, 0.05 / len(columns)), LEAST_SHARE * len(x))
        found[place] = pillai > least
    return found


def _weighted(features: ColumnFeatures, columns: Indices, rows: Indices) -> Matrix:
    x = features.of_columns(columns, rows)
    return (x - x.mean(axis=0)) * np.sqrt(np.concatenate([features.weights_of(j) for j in columns]))


class SubsetRelevance:
    """The share of the shared structure that lies between the clusters which a subset gives."""

    def __init__(
        self, table: Table, structure: Matrix, n_clusters: int, rng: np.random.Generator
    ) -> None:
        """`table` holds z-scores without gaps, for the same rows as `structure`."""
        self._table, self._n_clusters = table, n_clusters
        self._structure = structure / np.maximum(np.linalg.norm(structure), 1e-300)
        self._shuffles = [rng.permutation(table.n_rows) for _ in range(STARTS)]

    def __call__(self, columns: Indices | list[int]) -> float:
        part, count = self._table.take_columns(columns), self._n_clusters
        starts = [first_distinct(part.numbers, part.codes, rows, count) for rows in self._shuffles]
        labels = np.array([run.labels for run in run_prototypes(part, starts, ROUNDS)])
        members = (labels[:, None] == np.arange(count)[:, None]).reshape(-1, part.n_rows)
        sums = np.square(members @ self._structure).sum(axis=1)
        return float((sums / np.maximum(members.sum(axis=1), 1)).sum() / STARTS)
