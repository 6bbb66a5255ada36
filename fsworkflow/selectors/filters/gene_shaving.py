"""Gene shaving: blocks of columns that vary together."""

import numpy as np
from scipy.linalg.lapack import dsyevr

from fsworkflow.data.encoding import Encoded, Groups
from fsworkflow.data.estimators import whole_number
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.progress import track


class GeneShaving(Selector):
    """Shave columns off the first principal component, and keep the set that most beats chance.

    This is done `n_sets` times (by default once for each cluster), each time with the sets so far
    regressed out. Chance is the mean over `n_permutations` copies with each column shuffled.
    """

    info = Info(
        name="gene_shaving",
        family="multivariate",
        citation="Hastie et al. (2000)",
        reference="hastie2000",
        cost="c(np² + p³)",
        seconds=0.1,
        growth=(1, 1.5),
        uses_clusters=True,
    )

    n_sets: int | None = None
    n_permutations: int = 10
    max_rows: int | None = 10_000

    def _uses_clusters(self) -> bool:
        return self.n_sets is None

    def _score_encoded(self, data: Encoded) -> Choice:
        n_sets = self.n_clusters_ if self.n_sets is None else whole_number("n_sets", self.n_sets)
        draws = range(whole_number("n_permutations", self.n_permutations))
        widths, owners = data.contrasts.widths, data.contrasts.owners
        x = data.contrasts.x / np.sqrt(widths[owners])
        kept: list[int] = []
        for number in track(range(n_sets), "shaving"):
            groups = Groups(x, widths)
            order, sizes, shares, directions = shave(groups)
            chance = np.mean([shave(self._shuffled(groups))[2] for _ in draws], axis=0)
            best = first_best(shares - chance)
            kept.extend(j for j in order[: sizes[best]] if j not in kept)
            if number == 0:
                survival = order
            mean = x @ directions[best]
            x = x - np.outer(mean, mean @ x / (mean @ mean))
            if np.square(x).sum() < 1e-9 * len(x):
                break
        return Choice.from_order([*kept, *survival[~np.isin(survival, kept)]], len(kept))

    def _shuffled(self, groups: Groups) -> Groups:
        rows = self._rng.permuted(np.tile(np.arange(len(groups.x)), (groups.n_columns, 1)), axis=1)
        return Groups(np.take_along_axis(groups.x, rows[groups.owners].T, axis=0), groups.widths)


def shave(groups: Groups) -> tuple[Indices, list[int], Vector, list[Vector]]:
    """Return the columns from the last survivor on, and each nested set's size, R² and signs."""
    x, owners = compress(groups.x), groups.owners
    variances = groups.sum(np.einsum("ij,ij->j", x, x))
    order, size = np.arange(groups.n_columns), groups.n_columns
    sizes, shares, directions = [], [], []
    while size >= 2:
        members = np.sort(order[:size])
        positions = groups.positions(members)
        loadings = np.zeros(x.shape[1])
        loadings[positions] = _first_component(x[:, positions])
        norms = np.sqrt(groups.sum(loadings**2))
        # For a numerical column this is its sign; for a category, its contrast along the component.
        directions.append(loadings / norms.clip(min=1e-9)[owners])
        sizes.append(size)
        shares.append(np.sum((x @ directions[-1]) ** 2) / (size * variances[members].sum() + 1e-9))
        order[:size] = members[np.argsort(-norms[members].round(9), kind="stable")]
        size -= max(1, size // 10)
    return order, sizes, np.array(shares), directions


def _first_component(x: Matrix) -> Vector:
    wide = len(x) < x.shape[1]
    gram = x @ x.T if wide else x.T @ x
    top = dsyevr(gram, range="I", il=len(gram), iu=len(gram))[1][:, 0]
    loadings = top @ x if wide else top
    return loadings / (np.linalg.norm(loadings) or 1)
