"""The sentences that the terminal, the notebook and the page share."""

import numpy as np
import pandas as pd

from fsworkflow.analysis.findings import Findings
from fsworkflow.analysis.segments.profiles import summarise
from fsworkflow.analysis.values import percent, quoted
from fsworkflow.clustering.count import MAX_CLUSTERS
from fsworkflow.clustering.partitions import ENSEMBLE_ROWS, FITTED_ROWS
from fsworkflow.clustering.segments import ENOUGH, MAX_CUTS, STABLE
from fsworkflow.evaluation.label_free.prediction import evidence_rows
from fsworkflow.report.sheets import Sheet
from fsworkflow.report.wording import count, keep_headline
from fsworkflow.support.words import listed

MEASURES = {"coverage": "all columns predicted (R²)", "explained": "dropped columns predicted (R²)"}
SUBSETS = {"kept": "kept", "random": "random subsets", "all": "all columns"}
ROLES = {
    "kept": "on the list of columns to keep",
    "covered": "carries structure, but the kept columns predict most of it",
    "minor": "carries structure that the kept columns mostly miss, but adds little to them",
    "repeat": "a copy of other columns, or a formula of them",
    "unrelated": "depends on no other column, or not on your own segments",
    "dropped": "ranks below the kept columns",
    "constant": "has one value in all rows",
    "profile": "described for each segment, but never used",
    "label": "described for each segment, but never used to make them",
    "identifier": "names a row or a person, and measures nothing",
    "weight": "says how much each row counts",
    "segments": "holds your own segments",
    "left out": "neither used nor described",
}
FIT = (
    "Fit is the share of the variance that lies between the segments. Entropy is 1 where every "
    "row's segment is certain, and 0 where all are equally likely."
)
_GOALS = {"segments": "to show the segments", "information": "to reproduce the other columns"}
_ALGORITHMS = {"mixture": "mixture models", "kmeans": "soft k-means"}
_FEW_ROWS = 50
_RANDOM_LISTS, _RANDOM_ROWS = 10, 1_000


def columns_headline(found: Findings) -> str:
    return keep_headline(len(found.kept), found.table.n_columns)


def columns_sentence(found: Findings) -> str:
    """Say what became of the other columns."""
    method, roles = found.choice.selector.info.name, found.choice.ranking["role"].value_counts()
    if not found.kept:
        return f"{method} finds that no column carries structure."
    fates = {
        "covered": "covered by the kept ones",
        "minor": "of minor weight",
        "repeat": "repeating others",
        "unrelated": "unrelated to the rest",
        "dropped": "ranked lower",
        "constant": "constant",
    }
    said = [f"{roles[role]:,} {words}" for role, words in fates.items() if role in roles]
    return f"Dropped: {', '.join(said)}." if said else f"{method} finds nothing to drop."


def goal(found: Findings) -> str:
    """Say what the list of columns is for, where the method has a choice of goals."""
    asked = found.choice.selector.get_params().get("goal")
    return f"chosen {_GOALS[asked]}" if asked in _GOALS else ""


def agreement(found: Findings) -> dict[str, float]:
    """Return the share of rows that keep their segment by the kept columns, and by random ones.

    It is empty unless the list was chosen to show segments that all columns could make.
    """
    shows = found.settings["goal"] == "segments" and found.whole_table_counted
    if not (shows and 0 < len(found.kept) < len(found.ranked) and found.n_clusters > 1):
        return {}
    rng, ranked = np.random.default_rng(found.seed), np.array(found.ranked, object)
    lists = (rng.permutation(ranked)[: len(found.kept)] for _ in range(_RANDOM_LISTS))
    chance = np.mean([found.fitted.agreement(names, _RANDOM_ROWS) for names in lists])
    return {"kept": found.kept_agreement, "random": float(chance)}


def theme_sheet(found: Findings) -> Sheet:
    """List a short form's themes. With another goal, it has no rows."""
    themes = found.themes.itertuples() if found.settings["goal"] == "information" else ()
    lines = [
        (str(n), percent(share), ", ".join(kept) or "none", listed(pd.Index(names).drop(kept), 12))
        for n, names, kept, share in themes
    ]
    frame = pd.DataFrame(lines, columns=["Theme", "Predicted", "Kept columns", "Other columns"])
    return Sheet("themes", frame, styles={name: ["w"] * len(frame) for name in frame.columns[2:]})


def solution_sheet(found: Findings) -> Sheet:
    """List the solutions. The one that is shown has the style "k"."""
    frame = found.solutions[["stability", "fit", "entropy"]].rename_axis("segments").reset_index()
    frame["shares"] = [", ".join(map(percent, shares)) for shares in found.solutions["shares"]]
    chosen = np.where(frame["segments"] == found.n_clusters, "k", "").tolist()
    styles = {"Segments": chosen, "Shares": ["w"] * len(frame)}
    return Sheet("solutions", frame.rename(columns=str.title), {"Segments": ".0f"}, ".2f", styles)


def facts(found: Findings) -> str:
    """Say what the segments were made from, and what was only profiled."""
    method, design = found.choice.selector.info, found.design
    rows, columns = found.dataset.stored.shape
    said = (
        f"{count(rows, 'row')} and {count(columns, 'column')}, of which "
        f"{method.name} ranked {found.table.n_columns:,}."
    )
    label = [found.label.name] if found.label else []
    if profiled := [*label, *design.profiled]:
        said += f" Profiled only: {listed(profiled, 4)}."
    return said + " The ranking saw the label; the segments did not." * method.supervised


def weighting(found: Findings) -> str:
    if found.design.weights is None:
        return ""
    return (
        f"Shares and means are weighted by {found.settings['weight']}; the effective base is "
        f"{found.members.bases[0]:,.0f} rows."
    )


def segment_title(found: Findings, number: int) -> str:
    title, plain = found.titles[number - 1], f"Segment {number}"
    return plain if title == plain else f"{plain}, {title}"


def segment_facts(found: Findings, number: int) -> str:
    line = found.segments.loc[number]
    share = percent(line["share"]) + " weighted" * (found.design.weights is not None)
    stability = f", stability {line['stability']:.2f}" * bool(found.algorithm)
    return f"{count(line['size'], 'row')} ({share}){stability}"


def segments_headline(found: Findings) -> str:
    if found.n_clusters == 1:
        return "No segments"
    if found.natural:
        return f"{found.n_clusters} natural clusters"
    if not found.algorithm:
        kind = f"from your column {found.settings['segments']}"
    elif len(found.fits) > 1:
        kind = f"one of {len(found.fits)} solutions"
    elif "clusters" in found.settings:
        kind = "as asked"
    elif found.fitted.defining:
        kind = "defined by one column"
    else:
        kind = (
            "not confirmed as natural clusters" if found.count.mixed else "cut from one continuum"
        )
    return f"{found.n_clusters} segments, {kind}"


def segments_sentence(found: Findings) -> str:
    """Say what kind of groups the segments are."""
    if not found.algorithm:
        share = percent(found.fitted.agreement(found.fitted.table.names))
        return f"Nothing was clustered. The model gives {share} of the rows the segment they have."
    said = _verdict(found)
    if other := found.count.runner_up:
        rival = f"{other} natural clusters" if other > 1 else "no natural clusters"
        said += f" It is a close call: the evidence is nearly as good for {rival}."
    if (asked := max(found.settings.get("clusters", [0]))) > max(found.fits):
        said += f" The rows differ too little for the {asked} segments asked for."
    if defining := found.fitted.defining:
        names = listed(defining, 4) if len(defining) == 1 else f"Any one of {listed(defining, 4)}"
        said += (
            f" {names} alone gives these segments; to segment by the other columns, name "
            f"{'it' if len(defining) == 1 else 'them'} with --profile."
        )
    return said


def method_sentence(found: Findings) -> str:
    """Say which algorithm made the segments, and what it did with missing values."""
    if found.n_clusters == 1 or not found.algorithm:
        return ""
    said, table = f"The segments were made by {_ALGORITHMS[found.algorithm]}", found.fitted.table
    if lacking := int((np.isnan(table.numbers).any(axis=1) | (table.codes < 0).any(axis=1)).sum()):
        return (
            f"{said}. In the fit, a missing number was predicted from the row's other numbers; "
            f"{count(lacking, 'row')} with missing values got a segment from the values they have."
        )
    return f"{said}."


def _verdict(found: Findings) -> str:
    subject = "The table" if found.whole_table_counted else "In the kept columns, the table"
    if found.natural:
        return (
            "The rows gather in groups more tightly than correlated columns alone would make them."
        )
    if found.count.n_clusters > 1:
        return f"{subject} has {found.count.n_clusters} natural clusters."
    if not found.count.columns:
        cuts = " The segments are arbitrary cuts." * (found.n_clusters > 1)
        return f"{subject} shows no cluster structure.{cuts}"
    said = f"{subject} has no natural clusters."
    if found.count.mixed:
        said = f"{subject} is lumpier than one continuum, but fits disagree on its groups."
    cuts = " The segments are useful cuts, and rows near a border could go either way."
    return said + cuts * (found.n_clusters > 1 and not found.fitted.defining)


def count_sentence(found: Findings) -> str:
    """Say which figures of the evidence decided the number of clusters."""
    tried, needed = found.count, found.count.needed_gap
    if not len(lines := tried.evidence.dropna(subset="gap").set_index("n_clusters")):
        return ""
    best = lines["score"].idxmax()
    said = f"Of two or more groups, {best} have the highest score. "
    if tried.n_clusters > 1:
        said += f"Fits agree only on {tried.n_clusters}. " * int(tried.n_clusters != best)
        gap, agreement = lines.loc[tried.n_clusters, ["gap", "agreement"]]
        return (
            f"{said}Their gap of {gap:.2f} reaches {needed:.2f}, and their agreement is "
            f"{agreement:.2f}: they are natural."
        )
    gap = f"Their gap of {lines['gap'][best]:.2f}"
    if lines["score"][best] <= 0:
        said += "It is not above 0, so one group fits as well."
    elif not tried.mixed:
        said += f"{gap} is short of {needed:.2f}, so they are no natural clusters."
    else:
        said += f"{gap} reaches {needed:.2f}, but other fits or halves of the rows show others."
    if "clusters" in found.settings or found.n_clusters == 1:
        return said
    how = f"most that reach a stability of {ENOUGH}" if found.stability >= ENOUGH else "most stable"
    return f"{said} Of 2 to {MAX_CUTS} segments, {found.n_clusters} are the {how}."


def stability_sentence(found: Findings) -> str:
    if found.n_clusters == 1 or not found.stability >= STABLE:
        return ""
    return f"Stability {found.stability:.2f}: two halves of the rows give much the same segments."


def alerts(found: Findings) -> list[str]:
    """Return what a reader must know before relying on the segments."""
    if found.n_clusters == 1:
        return []
    own = found.fitted.own_stability
    if found.stability < STABLE:
        few = f" {found.table.n_rows} rows are few." * (found.table.n_rows < _FEW_ROWS)
        return [
            f"These segments are unstable: two halves of the rows give different ones (stability "
            f"{found.stability:.2f}, where {STABLE} is needed).{few} Treat them as one of several "
            "ways to cut the table."
        ]
    weak = [str(number + 1) for number in (own < STABLE).nonzero()[0]]
    if len(weak) > 1:
        return [f"Segments {listed(weak)} are unstable: they change with the rows sampled."]
    return [f"Segment {number} is unstable: it changes with the rows sampled." for number in weak]


def rule_sentence(precision: float, recall: float) -> str:
    """Give a rule's two figures, or nothing for a segment that has no rule."""
    return f"precision {percent(precision)}, recall {percent(recall)}" if recall else ""


def label_sentences(found: Findings) -> list[str]:
    """Say, for each segment, how the label falls in it. Two classes give the rarer one's rate."""
    if found.label is None:
        return [""] * found.n_clusters
    variable, sentences = found.label, []
    label = summarise(variable, found.members)
    for values in label.values:
        if np.isnan(values).any():
            sentences.append(f"{variable.title} has too few values")
        elif variable.has_levels:
            level = int(label.overall.argmin() if len(values) == 2 else values.argmax())
            shares = f"{percent(values[level])} (all rows {percent(label.overall[level])})"
            sentences.append(f"{variable.title} is {quoted(variable.levels[level])} in {shares}")
        else:
            own, overall = variable.spell(values[0]), variable.spell(label.overall[0])
            sentences.append(f"{variable.title} has a mean of {own} (all rows {overall})")
    return sentences


def notes(found: Findings) -> list[str]:
    """Return the remarks on outliers, resamples and samples."""
    said, resampled, ranking = [*found.design.notes], found.choice.resampled, found.choice.ranking
    if none := int((found.members.labels < 0).sum()):
        lacking = "a value that the segments use" if found.algorithm else "one in your column"
        said.append(f"No segment: {count(none, 'row')} without {lacking}.")
    others = len(set(found.fitted.table.names) - set(found.kept))
    if others and found.kept and found.n_clusters > 1:
        said.append(f"The segments use the kept columns and {count(others, 'other')}.")
    if len(outliers := np.flatnonzero(found.fitted.assignments["outlier"])):
        part = found.fitted.table.take_rows(outliers)
        names = np.array(part.names, object)[~part.is_categorical]
        rows = pd.Series(found.fitted.assigner.extremes(part).sum(axis=0), names)
        worst = listed(rows[rows > 0].sort_values(ascending=False, kind="stable").index, 5)
        said.append(
            f"Outliers: {count(len(outliers), 'row')} with "
            + (f"an extreme value in {worst}" if worst else "most numbers outside the usual range")
            + ". The assignments mark them, and the segments cap such values."
        )
    for kept, words in (True, "Kept, but dropped"), (False, "Dropped, but kept"):
        names = ranking["feature"][ranking["contested"] & (ranking["selected"] == kept)]
        if len(names):
            said.append(f"{words} in most resamples: {listed(names)}.")
    if resampled.stability is not None:
        said.append(
            f"Over {len(resampled.kept)} resamples of {resampled.n_rows:,} rows, the choice of "
            f"columns has a stability of {resampled.stability:.2f} (1: always the same; 0: random "
            "subsets)."
        )
    if resampled.n_columns < found.table.n_columns:
        said.append(f"Only the best {resampled.n_columns:,} columns took part in the resamples.")
    if found.count.n_clusters == MAX_CLUSTERS:
        said.append(f"No more than {MAX_CLUSTERS} clusters were tried; `clusters` sets any number.")
    samples = {
        "the ranking": found.choice.selector.n_rows_used_,
        "the search for natural clusters": ENSEMBLE_ROWS,
        "the scores": evidence_rows(found.table.n_columns),
        "the segments and their stability": FITTED_ROWS,
    }
    n_rows = found.table.n_rows
    if duplicates := found.choice.groups.duplicates:
        said.append(f"Duplicates: {count(duplicates, 'row')} count once as evidence of structure.")
        n_rows -= duplicates
    if used := [f"{rows:,} for {what}" for what, rows in samples.items() if rows < n_rows]:
        said.append(f"Samples of the {n_rows:,} rows were used: {', '.join(used)}.")
    return said
