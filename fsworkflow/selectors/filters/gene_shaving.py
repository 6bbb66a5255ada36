"""Gene shaving: blocks of columns that vary together."""

import numpy as np
from scipy.linalg.lapack import dsyevr

from fsworkflow.data.encoding.categories import Encoded, Groups
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Count, Several
from fsworkflow.selectors.shared.algebra import compress
from fsworkflow.support.arrays import Indices, Matrix, Vector
from fsworkflow.support.progress import track


class GeneShaving(Selector):
    """Find blocks of columns that vary together, by shaving columns off a principal component.

    The tenth of the columns with the least loadings on the first principal component is dropped,
    again and again. Of these nested sets, the one is kept whose coherence most exceeds that in
    shuffled tables. Each further set is found after regressing out the mean columns of the earlier
    ones.

    Parameters
    ----------
    n_sets : int or None
        How many sets to find. None is one for each cluster.
    n_permutations : int
        Chance is the mean over this many copies with each column shuffled.

    References
    ----------
    .. [1] Hastie et al. (2000). "'Gene Shaving' as a Method for Identifying Distinct Sets of Genes
       with Similar Expression Patterns". Genome Biology.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.GeneShaving(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="gene_shaving",
        family="multivariate",
        label="Gene shaving",
        citation="Hastie et al. (2000)",
        reference="hastie2000",
        cost="c·np·min(n, p)",
        seconds=0.1,
        growth=(1, 1.5),
        uses_clusters=True,
        weaknesses=("column_order", "keeps_noise"),
    )

    n_sets: Count | None = None
    n_permutations: Count = 10
    max_rows: Several | None = 10_000

    def _uses_clusters(self) -> bool:
        return self.n_sets is None

    def _score_encoded(self, data: Encoded) -> Choice:
        n_sets = self.n_clusters_ if self.n_sets is None else self.n_sets
        draws = range(self.n_permutations)
        widths, owners = data.contrasts.widths, data.contrasts.owners
        x = np.asfortranarray(data.contrasts.x / np.sqrt(widths[owners]))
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
            x -= np.outer(mean, mean @ x / (mean @ mean))
            if np.square(x).sum() < 1e-9 * len(x):
                break
        return Choice.from_order([*kept, *survival[~np.isin(survival, kept)]], len(kept))

    def _shuffled(self, groups: Groups) -> Groups:
        n = len(groups.x)
        rows = self._rng.permuted(np.tile(np.arange(n), (groups.n_columns, 1)), axis=1)
        cells = rows[groups.owners] + n * np.arange(len(groups.owners))[:, None]
        return Groups(groups.x.T.take(cells).T, groups.widths)


def shave(groups: Groups) -> tuple[Indices, list[int], Vector, list[Vector]]:
    """Return the columns from the last survivor on, and each nested set's size, R² and signs."""
    columns, owners = np.ascontiguousarray(compress(groups.x).T), groups.owners
    variances = groups.sum(np.einsum("ij,ij->i", columns, columns))
    order, size = np.arange(groups.n_columns), groups.n_columns
    sizes, shares, directions = [], [], []
    row_gram = columns.T @ columns  # XXᵀ of the members, kept while they outnumber the rows.
    while size >= 2:
        members = np.sort(order[:size])
        positions = groups.positions(members)
        inside, loadings = columns[positions], np.zeros(len(columns))
        if wide := len(inside) > len(row_gram):
            component = inside @ _top_eigenvector(row_gram)
        else:
            component = _top_eigenvector(inside @ inside.T)
        loadings[positions] = component / (np.linalg.norm(component) or 1)
        norms = np.sqrt(groups.sum(loadings**2))
        # For a numerical column this is its sign; for a category, its contrast along the component.
        directions.append(loadings / norms.clip(min=1e-9)[owners])
        sizes.append(size)
        total = directions[-1][positions] @ inside
        shares.append(total @ total / (size * variances[members].sum() + 1e-9))
        order[:size] = members[np.argsort(-norms[members].round(9), kind="stable")]
        size -= max(1, size // 10)
        if wide:
            shaved = columns[groups.positions(order[size : sizes[-1]])]
            row_gram -= shaved.T @ shaved
    return order, sizes, np.array(shares), directions


def _top_eigenvector(gram: Matrix) -> Vector:
    return dsyevr(gram, range="I", il=len(gram), iu=len(gram))[1][:, 0]
