"""SVD entropy, by taking out the best column."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropyFS2(EntropySelector):
    """Rank first the column that contributes most to the SVD entropy, remove it, and repeat.

    The contributions, as defined by `svd_entropy`, are computed anew after each removal.

    References
    ----------
    .. [1] Varshavsky et al. (2006). "Novel Unsupervised Feature Filtering of Biological Data".
       Bioinformatics.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SVDEntropyFS2().fit(load_iris().data).ranking_
    array([2, 1, 3, 4])
    """

    info = Info(
        name="svd_entropy_fs2",
        family="univariate",
        label="SVD entropy FS2",
        scaling="minmax",
        citation="Varshavsky et al. (2006)",
        reference="varshavsky2006",
        cost="np² + p·min(n, p)³",
        seconds=0.01,
        growth=(1, 2),
        weaknesses=("column_order",),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, "fs2")
