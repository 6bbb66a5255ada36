"""What the ranks and tests of one measure in one suite come to, in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from fsworkflow.evaluation.comparison.choices import RANDOM
from fsworkflow.evaluation.comparison.statistics import ALPHA, FEWEST_DATASETS
from fsworkflow.report.wording import count, number
from fsworkflow.support.words import listed


def significance(lines: pd.DataFrame) -> pd.Series:
    """Say whether each line's method is significantly "better" or "worse", else ""."""
    side = np.where(lines["rank_biserial"] > 0, "better", "worse")
    return pd.Series(np.where(lines["p_holm"] < ALPHA, side, ""), lines.index)


def can_be_significant(lines: pd.DataFrame) -> bool:
    """Return whether even a clean sweep of the datasets would pass Holm's correction."""
    n_pairs = lines.loc[lines["p_holm"].notna(), "n_pairs"]
    return len(n_pairs) * 2.0 ** (1 - n_pairs.max()) < ALPHA


def headline(lines: pd.DataFrame) -> str:
    """Name the best-ranked method. `lines` is one block of the comparison, by method."""
    ranks = lines["mean_rank"].dropna()
    if len(ranks) < 2:
        return "Too few methods finished to be ranked"
    best = list(ranks.index[ranks == ranks.min()])
    verb = "has" if len(best) == 1 else "share"
    return f"{listed(best, 3)} {verb} the best mean rank, {ranks.min():.1f} of {len(ranks)}"


def findings(lines: pd.DataFrame, omnibus: Any, names: Mapping[str, str]) -> list[str]:
    """Say where the control stands, what is significant, and how far it is from supervision."""
    lines = lines.rename(index=names)
    control, random, supervised = (
        names.get(method, method) for method in (omnibus.control, RANDOM, omnibus.supervised)
    )
    ranks = lines["mean_rank"].dropna()
    sentences = []
    if behind := [f"{m} ({rank:.1f})" for m, rank in ranks[ranks > ranks.min()][:2].items()]:
        sentences.append(f"Next {'comes' if len(behind) == 1 else 'come'} {listed(behind)}.")
    if control not in ranks:
        sentences.append(f"{control} has too few results to be ranked.")
    elif control not in ranks.index[: len(behind) + (ranks == ranks.min()).sum()]:
        place = (ranks < ranks[control]).sum() + 1
        sentences.append(f"{control} is in place {place}, with {ranks[control]:.1f}.")
    sentences += _tests(lines[~lines["reference"]].dropna(subset="p_holm"), control, random)
    if omnibus.p >= ALPHA:
        sentences.append(
            f"Friedman's test finds no difference among the methods (p = {omnibus.p:.3f})."
        )
    if unranked := list(lines.index[~lines["reference"]].difference([*ranks.index, control])):
        sentences.append(f"Not ranked, for missing results: {listed(unranked, 4)}.")
    share = lines["share_of_way"].get(control, np.nan)
    if np.isfinite(share):
        sentences.append(
            f"{control} covers {number(share, '.0%')} of the way from random subsets to the "
            f"supervised {supervised}."
        )
    return sentences


def coverage(omnibus: Any) -> str:
    """Say what the ranks rest on, and what missing results kept out of them."""
    text = (
        f"Ranks of {count(omnibus.n_methods, 'method')} on {count(omnibus.n_datasets, 'dataset')}."
    )
    if np.isfinite(omnibus.p):
        p = number(omnibus.p, "p")
        text += f" Friedman's test, with Iman and Davenport's correction: F = {omnibus.f:.2f}, "
        text += f"p {'< ' + p[1:] if p[0] == '<' else '= ' + p}."
    for noun, names in (
        ("Datasets", omnibus.datasets_left_out),
        ("Methods", omnibus.methods_left_out),
    ):
        if names:
            shown = listed(names.split(", "), 12) if names.count(", ") >= 12 else names
            text += f" {noun} left out of the ranks and means for missing results: {shown}."
    return text


def _tests(rivals: pd.DataFrame, control: str, random: str) -> list[str]:
    if rivals.empty:
        return [f"No test is possible: that takes results on at least {FEWEST_DATASETS} datasets."]
    if not can_be_significant(rivals):
        return [
            f"With {count(rivals['n_pairs'].max(), 'dataset')} and {count(len(rivals), 'rival')}, "
            "no difference could be significant after Holm's correction."
        ]
    verdicts = significance(rivals)
    beaten, ahead = (list(verdicts.index[verdicts == side]) for side in ("worse", "better"))
    if not beaten and not ahead:
        return [f"No rival differs significantly from {control}."]
    how_many = "all" if len(beaten) == len(rivals) else f"{len(beaten) or 'none'} of"
    text = f"{control} is significantly better than {how_many} its {count(len(rivals), 'rival')}"
    if random in verdicts and 0 < len(beaten) < len(rivals):
        text += f", random subsets {'among' if random in beaten else 'not among'} them"
    subject = f"{listed(ahead, 4)} {'is' if len(ahead) == 1 else 'are'}" if ahead else "No rival is"
    return [f"{text}.", f"{subject} significantly better than {control}."]
