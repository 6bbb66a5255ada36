"""SVD entropy, by floating forward search."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropyFloating(EntropySelector):
    """Add as `svd_entropy_fs1` does, but drop a member while that beats the best smaller set.

    Notes
    -----
    Columns past the size asked for rank by the entropy that each would give.

    References
    ----------
    .. [1] Devakumari and Thangavel (2010). "Unsupervised Adaptive Floating Search Feature Selection
       Based on Contribution Entropy". International Conference on Communication and Computational
       Intelligence.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.SVDEntropyFloating().fit(load_iris().data).ranking_
    array([3, 1, 4, 2])
    """

    info = Info(
        name="svd_entropy_floating",
        family="univariate",
        label="SVD entropy floating",
        scaling="minmax",
        citation="after Devakumari and Thangavel (2010)",
        reference="devakumari2010",
        cost="np² + sp·min(n, p)²",
        seconds=0.01,
        growth=(1, 2),
        fits_each_size=True,
        weaknesses=("ranks_noise", "keeps_noise"),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        entropy, everything = self._entropy(data, searched=True)
        chosen = [first_best(self._search(data, "simple").scores)]
        records = np.full(len(everything) + 1, -np.inf)  # The best entropy seen at each size.
        while len(rest := np.setdiff1d(everything, chosen)):
            values = entropy.changed(chosen, rest, 1)
            if len(chosen) == self._size:
                chosen.extend(rest[best_first(values)])
                break
            chosen.append(rest[first_best(values)])
            records[len(chosen)] = max(records[len(chosen)], entropy.of(chosen))
            while len(chosen) > 2:
                out = first_best(entropy.changed(chosen, np.array(chosen), -1))
                smaller = chosen[:out] + chosen[out + 1 :]
                if (value := entropy.of(smaller)) <= records[len(smaller)] + 1e-10:
                    break
                chosen, records[len(smaller)] = smaller, value
        return Choice.from_order(chosen, self._size)
