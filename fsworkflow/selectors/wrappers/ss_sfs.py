"""Forward selection by the simplified silhouette."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.clusters import Wrapper, simplified_silhouette


class SSSFS(Wrapper):
    """Search forward with k-means, and keep the subset with the best simplified silhouette.

    A column with no more distinct values than there are clusters scores a perfect 1.

    Notes
    -----
    The search runs to the end before a subset is chosen.

    References
    ----------
    .. [1] Hruschka and Covões (2005). "Feature Selection for Cluster Analysis: An Approach Based on
       the Simplified Silhouette Criterion". International Conference on Computational Intelligence
       for Modelling, Control and Automation.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SSSFS(n_clusters=3).fit(load_iris().data).ranking_
    array([3, 4, 2, 1])
    """

    info = Info(
        name="ss_sfs",
        family="wrapper",
        label="SS-SFS",
        citation="after Hruschka and Covões (2005)",
        reference="hruschka2005silhouette",
        cost="p² k-means",
        seconds=0.3,
        growth=(1, 2),
        uses_clusters=True,
        skips_rare=True,
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._forward(data.points, simplified_silhouette)
