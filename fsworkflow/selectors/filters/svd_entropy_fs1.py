"""SVD entropy, by forward selection of the set."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropyFS1(EntropySelector):
    """Search forward, adding the column that gives the subset the highest SVD entropy.

    The search starts from the column that `svd_entropy` ranks first.

    References
    ----------
    .. [1] Varshavsky et al. (2006). "Novel Unsupervised Feature Filtering of Biological Data".
       Bioinformatics.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SVDEntropyFS1().fit(load_iris().data).ranking_
    array([3, 1, 4, 2])
    """

    info = Info(
        name="svd_entropy_fs1",
        family="univariate",
        label="SVD entropy FS1",
        scaling="minmax",
        citation="Varshavsky et al. (2006)",
        reference="varshavsky2006",
        cost="np² + p·min(n, p)³",
        seconds=0.01,
        growth=(1, 2),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, "fs1")
