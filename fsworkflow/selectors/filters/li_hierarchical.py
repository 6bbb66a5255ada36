"""A hierarchical fuzzy filter: redundancy first, relevance second."""

import numpy as np

from fsworkflow.data.encoding.categories import Encoded
from fsworkflow.selectors.base import Selector
from fsworkflow.selectors.choice import Choice, best_first
from fsworkflow.selectors.info import Info
from fsworkflow.selectors.parameters import Several
from fsworkflow.selectors.shared.pair_entropy import PAIR_ROWS, fuzzy_subset
from fsworkflow.selectors.shared.redundancy import compression_index, representatives


class LiHierarchical(Selector):
    """Remove redundant columns with `fsfs`, then rank the rest by entropy and keep the first few.

    A column ranks high if removing it leaves the rows' similarities with a high exponential
    entropy. The fuzzy feature evaluation index, which compares how close rows are in a subset and
    in the whole table, decides how many are kept.

    Notes
    -----
    The subset is the shortest start of the ranking whose index is within 1% of the least. Rows
    count as close up to β = 0.5 times each subset's own diameter. FSExperimenter's `li_hybrid` uses
    the diameter of the ranking's start throughout and has no c-means step, so it keeps more
    columns.

    References
    ----------
    .. [1] Li, Lu and Wu (2007). "Hierarchical Fuzzy Filter Method for Unsupervised Feature
       Selection". Journal of Intelligent and Fuzzy Systems.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> from sklearn.datasets import load_iris
    >>> fs.LiHierarchical().fit(load_iris().data).ranking_
    array([3, 2, 1, 4])
    """

    info = Info(
        name="li_hierarchical",
        family="multivariate",
        label="Li hierarchical",
        scaling="minmax",
        citation="after Li, Lu and Wu (2007)",
        reference="li2007",
        cost="n²p + np²",
        growth=(2, 1),
        fits_each_size=True,
        weaknesses=("column_order", "ranks_noise"),
    )

    max_rows: Several | None = PAIR_ROWS

    def _score_encoded(self, data: Encoded) -> Choice:
        index = compression_index(data.contrasts, self.info.name)
        kept = representatives(index, self._size)
        order, size = fuzzy_subset(data.points, kept)
        others = best_first(index[:, kept].min(axis=1, initial=1))
        return Choice.from_order(np.concatenate([order, others[~np.isin(others, kept)]]), size)
