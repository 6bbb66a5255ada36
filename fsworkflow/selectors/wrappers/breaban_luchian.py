"""Forward selection by a criterion that is fair to all subset sizes."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.clusters import Wrapper, unifying_criterion


class BreabanLuchian(Wrapper):
    """Search forward with k-means, and keep the subset with the best clustering criterion.

    The criterion is CritCF = [2m/(2m+1) · 1/(1 + W/B)]^((log₂(c+1) + 1)/(log₂(m+1) + 1)), for m
    columns and c clusters. W sums the distances of rows to their centres, and B those of their
    centres to the mean.

    Notes
    -----
    The search runs to the end before a subset is chosen. CritCF is computed as in the R package
    miclust, with Euclidean distances; m is taken as the subset's total variance.

    References
    ----------
    .. [1] Breaban and Luchian (2011). "A Unifying Criterion for Unsupervised Clustering and Feature
       Selection". Pattern Recognition.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.BreabanLuchian(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="breaban_luchian",
        family="wrapper",
        label="Breaban-Luchian",
        citation="after Breaban and Luchian (2011)",
        reference="breaban2011",
        cost="p² k-means",
        seconds=0.3,
        growth=(1, 2),
        uses_clusters=True,
        skips_rare=True,
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._forward(data.points, unifying_criterion)
