"""The datasets' part of the study page: a section for each, or if they are many, a line."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from fsworkflow.evaluation.comparison.choices import direction
from fsworkflow.report.evidence import DatasetEvidence, Ranking, StudyEvidence
from fsworkflow.report.sheets import MARKS, Sheet, best_of, score_format
from fsworkflow.report.study import figures
from fsworkflow.report.study.lines import Line
from fsworkflow.report.wording import Measure, count, keep_headline, main_measures, marked
from fsworkflow.support.words import listed

_VERBS = {"better": "beat", "level": "are within noise of", "worse": "do worse than"}
_HEADINGS = {
    "column": "Column",
    "rank": "Rank",
    "outcome": "Outcome",
    "explanation": "Reason",
    "planted": "Planted as",
    "score": "Score",
    "type": "Type",
    "why": "Why this type",
    "gap_share": "Gaps",
    "gaps_read": "Read as gaps",
}
# Shared among a study's datasets, so that the page stays light however many there are.
_TABLE_ROWS, _HEATMAP_ROWS = 600, 1500
MAX_LINES = 2000  # At about 500 bytes each.


class Answer:
    """A method's own choice on a dataset, given its `own` lines of the table of choices."""

    def __init__(self, method: str, ranking: Ranking, own: pd.DataFrame) -> None:
        self.method, self.kept, self.n_columns = method, ranking.kept, len(ranking.table)
        self.fold_sizes, planted = ranking.fold_sizes, own["task"] == "recovery"
        self.checks = {m: next(m.rows(own).itertuples()) for m in main_measures(own[~planted])}
        self.recovery = own[planted].set_index("measure")["mean"].to_dict()

    @property
    def drops_some(self) -> bool:
        return 0 < len(self.kept) < self.n_columns

    @property
    def headline(self) -> str:
        return keep_headline(len(self.kept), self.n_columns)

    @property
    def verdicts(self) -> list[str]:
        """Say how the kept columns, and the folds' choices, compare with chance and all columns."""
        if not self.kept:
            return [f"{self.method} found no column that carries structure."]
        by_folds = [measure for measure in self.checks if measure.task == "classification"]
        on_all_rows = [measure for measure in self.checks if measure not in by_folds]
        if self.drops_some:
            said = self._sentences(on_all_rows, "These", "They")
        else:
            said = [f"{self.method} found nothing to drop."]
        if by_folds and min(self.fold_sizes, default=self.n_columns) < self.n_columns:
            sizes = listed((f"{size:,}" for size in sorted({*self.fold_sizes})), 10)
            said.append(
                "Classification scores not these columns but each training fold's own choice, of "
                f"{sizes} columns."
            )
            said += self._sentences(by_folds, "Those choices", "They")
        return said or ["These were not scored."]

    @property
    def truth(self) -> str:
        """Say how the kept columns compare with those that were planted."""
        if not self.kept or "found" not in self.recovery:
            return ""
        return (
            f"By the planted truth, they hold {self.recovery['found']:.0%} of the relevant "
            f"columns, and {self.recovery['wasted']:.0%} of them are noise or repeats."
        )

    def _sentences(self, measures: list[Measure], *subjects: str) -> list[str]:
        clauses = [
            self._clause(measures, "against_chance", "random subsets of the same size", "them"),
            self._clause(measures, "against_all_features", "the full table", "it"),
        ]
        said = zip(subjects, filter(None, clauses), strict=False)
        return [f"{subject} {clause}." for subject, clause in said]

    def _clause(self, measures: list[Measure], column: str, rival: str, pronoun: str) -> str:
        clauses: list[str] = []
        for verdict, verb in _VERBS.items():
            if topics := [m.topic for m in measures if getattr(self.checks[m], column) == verdict]:
                clauses.append(f"{verb} {pronoun if clauses else rival} in {listed(topics)}")
        return "; they ".join(clauses)


class DatasetSection:
    """One dataset's part of the page. `lost` is a preferred method that failed on it."""

    def __init__(
        self, study: StudyEvidence, dataset: DatasetEvidence, lines: Mapping[str, Line]
    ) -> None:
        self.dataset, self._lines, name, share = dataset, lines, dataset.name, len(study.datasets)
        summary, choices = (
            table[table["dataset"] == name]
            for table in (study.comparison.summary, study.comparison.choices)
        )
        leader = study.leader(dataset.rankings)
        failed = [status.method for status in study.statuses if status.dataset == name]
        preferred = study.leader([*dataset.rankings, *failed])
        self.lost = lines[preferred].name if preferred != leader else ""
        self._ranking = ranking = dataset.rankings.get(leader)
        own = choices[choices["method"] == leader]
        self.answer = ranking and Answer(lines[leader].name, ranking, own)
        leading = (measure for measure in main_measures(summary) if measure.leading)
        self.curves = [figures.curves(name, measure, summary, lines) for measure in leading]
        self.structure = dataset.spectrum and [
            figures.similarity(name, dataset.spectrum, max(60, min(_HEATMAP_ROWS // share, 150))),
            figures.eigenvalues(name, dataset.spectrum, dataset.n_clusters),
        ]
        self._most_rows = max(15, _TABLE_ROWS // share)
        ranked = (method for method in study.methods if method in dataset.rankings)
        self._keys = {method: marked(method, lines[method].supervised) for method in ranked}
        self._names = {key: lines[method].marked for method, key in self._keys.items()}
        self._switches = {line.marked: line.switch for line in lines.values()}
        self.choices, self.rankings = self._choice_sheet(choices), self._ranking_sheet(leader)

    @property
    def facts(self) -> str:
        rows = count(self.dataset.n_rows, "row")
        if self.dataset.n_classes is None:
            return f"{rows}, no labels, {count(self.dataset.n_clusters, 'cluster')}"
        return f"{rows}, {count(self.dataset.n_classes, 'class', 'classes')}"

    @property
    def notes(self) -> list[str]:
        """The reader's notes, and which methods saw only a sample of the rows."""
        n_rows, by_rows = self.dataset.n_rows, dict[int, list[str]]()
        for method, ranking in self.dataset.rankings.items():
            if ranking.rows_used < n_rows:
                by_rows.setdefault(ranking.rows_used, []).append(self._lines[method].name)
        return [*self.dataset.notes] + [
            f"{listed(methods)} saw {rows:,} of the {n_rows:,} rows."
            for rows, methods in sorted(by_rows.items())
        ]

    @cached_property
    def groups(self) -> list[tuple[str, bool, list[str]]]:
        """Each column that others repeat, best first, with whether it is kept and those others."""
        if self._ranking is None or "repeats" not in self._ranking.table:
            return []
        table = self._ranking.table.sort_values("rank")
        repeats = table[table["repeats"] != ""].groupby("repeats")["feature"].agg(list)
        sources = table[table["feature"].isin(repeats.index)]
        return [(row.feature, row.selected, repeats[row.feature]) for row in sources.itertuples()]

    @property
    def columns(self) -> Sheet:
        """A line for each column, in the order of the ranking. Those set aside come last."""
        profile, ranking = self.dataset.profile, self._ranking
        outcome = profile["role"].replace({"dropped": "left out"})
        table = profile.assign(outcome=outcome, planted=profile["column"].map(self.dataset.roles))
        if ranking:
            table = table.drop(columns="role").join(ranking.table.set_index("feature"), on="column")
            table = table.sort_values("rank", kind="stable")
            table.update({"outcome": table["selected"].map({True: "kept", False: "dropped"})})
        said = [key for key in _HEADINGS if key in table and table[key].dropna().ne("").any()]
        styles = {heading: ["w"] * len(table) for heading in ("Reason", "Why this type")}
        return Sheet(
            f"{self.dataset.name}-columns",
            table[said].rename(columns=_HEADINGS),
            {"Rank": ".0f", "Gaps": ".1%"},
            usual=score_format(table["score"]) if ranking else "",
            styles=styles | {"Outcome": ["k" * (each == "kept") for each in table["outcome"]]},
            column_names={"Gaps": "Missing", "Read as gaps": "Read as missing"},
            most_rows=self._most_rows,
            endings=["tsv"],
        )

    def _choice_sheet(self, choices: pd.DataFrame) -> Sheet:
        rankings = [self.dataset.rankings[method] for method in self._keys]
        competing = [not self._lines[method].supervised for method in self._keys]
        table = pd.DataFrame({"Method": self._keys.values()})
        table["Keeps"] = [len(ranking.kept) for ranking in rankings]
        styles, spreads, best = {}, {}, {}
        for measure, rows in _own_scores(choices, [(self.dataset.name, m) for m in self._keys]):
            table[measure.name], styles[measure.name] = rows["mean"], list(rows["style"])
            spreads[measure.name] = list(rows["sd"])
            best[measure.name] = best_of(rows["mean"], direction(measure.measure), competing)
        table["Seconds"] = [ranking.seconds for ranking in rankings]
        table["Rows seen"] = [ranking.rows_used for ranking in rankings]
        return Sheet(
            f"{self.dataset.name}-choices",
            table,
            dict.fromkeys(["Keeps", "Rows seen"], ",.0f"),
            styles=styles,
            switches=self._switches,
            row_names=self._names,
            spreads=spreads,
            best=best,
        )

    def _ranking_sheet(self, leader: str) -> Sheet:
        rankings = self.dataset.rankings
        tables = {key: rankings[m].table.set_index("feature") for m, key in self._keys.items()}
        ranks = pd.DataFrame({key: table["rank"] for key, table in tables.items()})
        ranks = ranks.sort_values(leader) if leader else ranks
        kept = {key: table["selected"].reindex(ranks.index) for key, table in tables.items()}
        return Sheet(
            f"{self.dataset.name}-rankings",
            ranks.reset_index(names="Column", allow_duplicates=True),
            usual=".0f",
            styles={key: np.where(is_kept, "k", "").tolist() for key, is_kept in kept.items()},
            switches=self._switches,
            column_names=self._names,
            most_rows=self._most_rows,
            endings=["tsv"],
        )


def overview_sheet(study: StudyEvidence, lines: Mapping[str, Line]) -> Sheet:
    """Tabulate each dataset's shape, and the choice of its first-listed unsupervised method."""
    datasets, choices, styles = study.datasets, study.comparison.choices, {}
    leaders = {dataset.name: study.leader(dataset.rankings) for dataset in datasets}
    kept = [d.rankings[m].kept if (m := leaders[d.name]) else None for d in datasets]
    table = pd.DataFrame(
        [(d.name, d.suite or None, d.n_rows, d.n_columns, d.n_classes) for d in datasets],
        columns=["Dataset", "Suite", "Rows", "Columns", "Classes"],
    ).astype({"Classes": float})
    table["Method"] = [leader and lines[leader].name for leader in leaders.values()]
    table["Keeps"] = [None if columns is None else len(columns) for columns in kept]
    choices = choices[choices["method"].isin({*leaders.values()})]
    for measure, rows in _own_scores(choices, list(leaders.items())):
        table[measure.name], styles[measure.name] = rows["mean"], list(rows["style"])
    table["Kept columns"] = [listed(columns or (), 8) for columns in kept]
    table["Source"] = [" · ".join(filter(None, [d.source, d.credit])) for d in datasets]
    formats = dict.fromkeys(["Rows", "Columns", "Classes", "Keeps"], ",.0f")
    table = table.dropna(axis=1, how="all")
    return Sheet("datasets", table, formats, styles=styles, most_rows=MAX_LINES, endings=["tsv"])


def _own_scores(
    choices: pd.DataFrame, pairs: list[tuple[str, str]]
) -> Iterator[tuple[Measure, pd.DataFrame]]:
    """Yield each main measure's line for each dataset and method, with the `style` of its cell."""
    for measure in main_measures(choices):
        rows = measure.rows(choices).set_index(["dataset", "method"]).reindex(pairs).reset_index()
        yield measure, rows.assign(style=[v if v in MARKS else "" for v in rows["against_chance"]])
