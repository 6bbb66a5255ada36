"""SVD entropy on z-scores, with the contribution's sign reversed."""

from typing import get_args

from fsworkflow.data.encoding import Encoded
from fsworkflow.data.preparation import Scaling
from fsworkflow.selectors.choice import Choice
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.limits import one_of
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector, Search


class SVDEntropyModified(EntropySelector):
    """Prefer the columns that lower the entropy, which are those that agree with others.

    `search` is "simple", "fs1", "fs2" or "be", as in the four forms of `svd_entropy`.
    """

    info = Info(
        name="svd_entropy_modified",
        family="univariate",
        citation="Banerjee and Pal (2014)",
        reference="banerjee2014",
        cost="np·min(n, p)",
        seconds=0.003,
    )

    scaling: Scaling = "standard"
    search: Search = "simple"

    def _score_encoded(self, data: Encoded) -> Choice:
        one_of("search", self.search, get_args(Search))
        return self._search(data, self.search, sign=-1)
