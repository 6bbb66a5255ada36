"""The Laplacian score, cut off by distance entropy."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import prepare
from fsworkflow.selectors.choice import Choice, best_first
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Several
from fsworkflow.selectors.shared.graphs import GraphSelector, laplacian_scores
from fsworkflow.selectors.shared.pair_entropy import PAIR_ROWS, histogram_entropy
from fsworkflow.selectors.shared.pairs import Pairs, prefixes
from fsworkflow.selectors.shared.search import best_prefix


class LaplacianEntropy(GraphSelector):
    """Rank by Laplacian score, and keep the first columns that give the lowest distance entropy.

    Notes
    -----
    The entropy, with its constants, is that of `dash_entropy`.

    References
    ----------
    .. [1] Liu et al. (2009). "An Unsupervised Feature Selection Algorithm: Laplacian Score Combined
       with Distance-Based Entropy Measure". International Symposium on Intelligent Information
       Technology Application.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.LaplacianEntropy().fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="laplacian_entropy",
        family="univariate",
        label="Laplacian entropy",
        citation="after Liu et al. (2009)",
        reference="liu2009",
        cost="n²p",
        seconds=0.3,
        growth=(2, 1),
        uses_graph=True,
    )

    max_rows: Several | None = PAIR_ROWS

    def _score_encoded(self, data: Encoded) -> Choice:
        order = best_first(1 - laplacian_scores(data.points, self._graph(data)))
        points = Encoded(prepare(data.table, "minmax"), data.encoding, "minmax").points
        return best_prefix(order, -histogram_entropy(Pairs(points, order, prefixes)))
