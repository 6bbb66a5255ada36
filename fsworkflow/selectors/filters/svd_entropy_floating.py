"""SVD entropy, by floating forward search."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.choice import Choice, best_first, first_best
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.shared.spectral_entropy import EntropySelector


class SVDEntropyFloating(EntropySelector):
    """Search forward as `svd_entropy_fs1` does, but allow earlier choices to be undone.

    After each addition, a member is dropped if that gives a higher entropy than any subset of the
    smaller size had before. This repeats until no drop does.

    Notes
    -----
    The columns outside the subset rank by the entropy that adding each would give.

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
        cost="np² + s·min(n, p)³",
        seconds=0.01,
        growth=(1, 2),
        fits_each_size=True,
        weaknesses=("ranks_noise", "keeps_noise"),
    )

    def _score_encoded(self, data: Encoded) -> Choice:
        subset, everything = self._entropy(data, searched=True)
        subset.keep_only(first := first_best(self._contributions(subset, everything)))
        chosen, rest = everything[[first]], np.delete(everything, first)
        records = np.full(len(everything) + 1, -np.inf)  # The best entropy seen at each size.
        while len(chosen) < self._size:
            best = subset.best(rest)
            subset.move(rest[best])
            chosen, rest = np.append(chosen, rest[best]), np.delete(rest, best)
            records[len(chosen)] = max(records[len(chosen)], subset.entropy())
            while len(chosen) > 2:
                out = chosen[subset.best(chosen)]
                if (value := subset.entropy_without(out)) <= records[len(chosen) - 1] + 1e-10:
                    break
                subset.move(out)
                chosen, rest = chosen[chosen != out], np.insert(rest, rest.searchsorted(out), out)
                records[len(chosen)] = value
        if len(rest):
            chosen = np.append(chosen, rest[best_first(subset.moved(rest))])
        return Choice.from_order(chosen, self._size)
