"""SVD entropy, by taking out the best column."""

from fsworkflow.data.encoding import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropyFS2(EntropySelector):
    """Take out the column that contributes most, and recompute the others' contributions."""

    info = Info(
        name="svd_entropy_fs2",
        family="univariate",
        scaling="minmax",
        citation="Varshavsky et al. (2006)",
        reference="varshavsky2006",
        cost="np² + p²·min(n, p)²",
        seconds=0.01,
        growth=(1, 2),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, "fs2")
