"""SVD entropy, by simple ranking."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropy(EntropySelector):
    """Prefer the columns without which the singular values lose most entropy.

    The SVD entropy of a table is the entropy of its squared singular values, taken as shares. A
    column's contribution is the entropy of the whole table less that of the table without it.

    Notes
    -----
    Columns are scaled to [0, 1] by default, because on z-scores this method ranks noise first.

    References
    ----------
    .. [1] Varshavsky et al. (2006). "Novel Unsupervised Feature Filtering of Biological Data".
       Bioinformatics.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SVDEntropy().fit(load_iris().data).ranking_
    array([3, 1, 4, 2])
    """

    info = Info(
        name="svd_entropy",
        family="univariate",
        label="SVD entropy",
        scaling="minmax",
        citation="Varshavsky et al. (2006)",
        reference="varshavsky2006",
        cost="np·min(n, p)",
        seconds=0.003,
        weaknesses=("ranks_noise",),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, "simple")
