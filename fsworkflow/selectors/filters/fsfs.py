"""Feature selection by feature similarity."""

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.redundancy import compression_index, representatives


class FSFS(Selector):
    """Group the columns that correlate strongly, and keep one from each group.

    Each round finds the column whose k nearest columns are closest to it, and discards those k.
    This removes redundancy, but it keeps noise. The subset has only about the size asked for.
    Inside and outside it, columns rank by their distance from the nearest other column that is
    kept.

    References
    ----------
    .. [1] Mitra, Murthy and Pal (2002). "Unsupervised Feature Selection Using Feature Similarity".
       IEEE Transactions on Pattern Analysis and Machine Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.FSFS().fit(load_iris().data).ranking_
    array([3, 1, 2, 4])
    """

    info = Info(
        name="fsfs",
        family="multivariate",
        label="FSFS",
        citation="Mitra, Murthy and Pal (2002)",
        reference="mitra2002",
        cost="np²",
        seconds=0.003,
        growth=(1, 2),
        fits_each_size=True,
        weaknesses=("column_order", "ranks_noise", "keeps_noise"),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        index = compression_index(data.contrasts, self.info.name)
        kept = representatives(index, self._size)
        return Choice.from_subset(kept, index[:, kept].min(axis=1, initial=1))
