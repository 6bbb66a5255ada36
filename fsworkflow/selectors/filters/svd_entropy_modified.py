"""SVD entropy on z-scores, with the contribution's sign reversed."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.data.encoding.preparation import Scaling
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector, Search


class SVDEntropyModified(EntropySelector):
    """Prefer the columns that lower the SVD entropy, which are those that correlate with others.

    Parameters
    ----------
    search : {"simple", "fs1", "fs2", "be"}
        The search, as in the four forms of `svd_entropy`.

    References
    ----------
    .. [1] Banerjee and Pal (2014). "Feature Selection with SVD Entropy: Some Modification and
       Extension". Information Sciences.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SVDEntropyModified().fit(load_iris().data).ranking_
    array([3, 4, 1, 2])
    """

    info = Info(
        name="svd_entropy_modified",
        family="univariate",
        label="SVD entropy modified",
        citation="Banerjee and Pal (2014)",
        reference="banerjee2014",
        cost="np·min(n, p)",
        seconds=0.003,
    )

    scaling: Scaling = "standard"
    search: Search = "simple"

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, self.search, sign=-1)
