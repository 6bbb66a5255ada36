"""SVD entropy, by backward elimination."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropyBE(EntropySelector):
    """Remove the column that contributes least to the SVD entropy, until one is left.

    The contributions, as defined by `svd_entropy`, are computed anew after each removal. The last
    column left ranks first.

    References
    ----------
    .. [1] Varshavsky et al. (2006). "Novel Unsupervised Feature Filtering of Biological Data".
       Bioinformatics.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SVDEntropyBE().fit(load_iris().data).ranking_
    array([3, 2, 4, 1])
    """

    info = Info(
        name="svd_entropy_be",
        family="univariate",
        label="SVD entropy BE",
        scaling="minmax",
        citation="Varshavsky et al. (2006)",
        reference="varshavsky2006",
        cost="np² + p·min(n, p)³",
        seconds=0.01,
        growth=(1, 2),
        weaknesses=("column_order", "ranks_noise", "many_levels"),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, "be")
