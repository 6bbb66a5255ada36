"""The Laplacian score."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.graphs import GraphSelector, laplacian_scores
from fsworkflow.support.arrays import Scores


class LaplacianScore(GraphSelector):
    """Prefer the columns whose values differ little between neighbouring rows.

    The score is 1 − gᵀLg / gᵀDg, where g is the centred column, L is the Laplacian of the rows'
    neighbour graph, and D holds that graph's degrees.

    References
    ----------
    .. [1] He, Cai and Niyogi (2005). "Laplacian Score for Feature Selection". Advances in Neural
       Information Processing Systems.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.LaplacianScore().fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="laplacian_score",
        family="univariate",
        label="Laplacian score",
        citation="He, Cai and Niyogi (2005)",
        reference="he2005",
        cost="n²p",
        seconds=0.01,
        growth=(2, 1),
        uses_graph=True,
    )

    def _score_encoded(self, data: Encoded) -> Scores:
        return 1 - laplacian_scores(data.points, self._graph(data))
