"""A fitted selector's answer as a table."""

from collections.abc import Sequence

import pandas as pd

from fsworkflow.selectors.base import Selector

RANKING_COLUMNS = ["feature", "rank", "score", "selected"]


def ranking_table(selector: Selector, names: Sequence[str]) -> pd.DataFrame:
    """List the columns, best first, with `explanation` and `repeats` if the method has them."""
    values = names, selector.ranking_, selector.scores_, selector.support_
    columns = dict(zip(RANKING_COLUMNS, values, strict=True))
    if hasattr(selector, "explanations_"):
        columns["explanation"] = selector.explanations_
    if hasattr(selector, "repeats_"):
        columns["repeats"] = [names[other] if other >= 0 else "" for other in selector.repeats_]
    return pd.DataFrame(columns).sort_values("rank", ignore_index=True)
