"""SVD entropy, by simple ranking."""

from fsworkflow.data.encoding import Encoded
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropy(EntropySelector):
    """Prefer the columns without which the singular values lose most entropy."""

    info = Info(
        name="svd_entropy",
        family="univariate",
        scaling="minmax",
        citation="Varshavsky et al. (2006)",
        reference="varshavsky2006",
        cost="np·min(n, p)",
        seconds=0.003,
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        return self._search(data, "simple")
