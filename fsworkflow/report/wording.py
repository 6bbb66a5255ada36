"""The words for measures, numbers and lists that both pages share."""

from math import isnan
from typing import NamedTuple

import pandas as pd

from fsworkflow.evaluation.comparison.choices import MEASURE
from fsworkflow.evaluation.comparison.study import MINOR_MEASURES

_TASKS = ("clustering", "classification", "label_free", "recovery")
_MAIN_EVALUATORS = ("kprototypes", "knn")
_SIDE_MEASURES = ("explained", "wasted", "auc")
_MEANINGS = {
    "coverage": "The share of each column's variance that the other kept columns predict",
    "stability": "How well clusterings of two halves of the rows agree (ARI)",
    "explained": "The share of the dropped columns' variance that the kept ones predict",
}
_WORDS = {
    "kprototypes": "k-prototypes",
    "kprototypes_vs_all": "k-prototypes (vs all columns)",
    "kmodes": "k-modes",
    "knn": "kNN",
    "svm": "SVM",
    "naive_bayes": "naive Bayes",
    "nmi": "NMI",
    "coverage": "predicting the table",
    "stability": "cluster stability",
    "explained": "predicting the dropped columns",
    "found": "relevant columns found",
    "wasted": "picks wasted",
    "auc": "AUC of relevant against noise",
}


class Measure(NamedTuple):
    task: str
    evaluator: str
    measure: str

    @property
    def by_labels(self) -> bool:
        return self.task in ("clustering", "classification")

    @property
    def leading(self) -> bool:
        """Whether this is a main measure, which gets a curve and a conclusion."""
        return self.measure not in _SIDE_MEASURES

    @property
    def meaning(self) -> str:
        return _MEANINGS.get(self.measure, "")

    @property
    def name(self) -> str:
        """What the number is: "kNN accuracy"."""
        name = words(self.measure)
        return f"{words(self.evaluator)} {name}" if self.by_labels else name

    @property
    def topic(self) -> str:
        """What the number speaks of: "classification"."""
        return self.task if self.by_labels else self.name

    @property
    def title(self) -> str:
        return sentence_case(f"{self.task}: {self.name}" if self.by_labels else self.name)

    @property
    def slug(self) -> str:
        return f"{self.evaluator.replace(':', '.')}-{self.measure}"

    def rows(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the rows of a result table that hold this measure."""
        return table[(table["measure"] == self.measure) & (table["evaluator"] == self.evaluator)]


def shown_measures(table: pd.DataFrame) -> list[Measure]:
    """List the measures in a result table that the pages show, the main evaluators first."""
    found = [Measure(*key) for key in table[MEASURE].drop_duplicates().to_numpy()]
    return sorted(
        (m for m in found if m.measure not in MINOR_MEASURES),
        key=lambda m: (
            _TASKS.index(m.task),
            m.by_labels and m.evaluator not in _MAIN_EVALUATORS,
            m.evaluator == "kprototypes_vs_all",
            not m.leading,
            m.measure,
            m,
        ),
    )


def main_measures(table: pd.DataFrame) -> list[Measure]:
    """List the shown measures, but for one clusterer and one classifier only."""
    by_topic: dict[str, Measure] = {}
    for measure in shown_measures(table):
        by_topic.setdefault(measure.topic, measure)
    return list(by_topic.values())


def words(key: str) -> str:
    """Spell out a key. An estimator's `module:Class` stays as it is."""
    return key if ":" in key else _WORDS.get(key, key.replace("_", " "))


def marked(method: str, reference: bool) -> str:
    """Put a dagger after a method that doesn't compete."""
    return f"{method} †" if reference else method


def size_label(size: float) -> str:
    """Spell a subset size of the config: a share, or a count."""
    return f"{100 * size:g}%" if isinstance(size, float) else f"{size:,}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def keep_headline(kept: int, n_columns: int) -> str:
    columns = count(n_columns, "column")
    if kept == n_columns:
        return f"Keep all {columns}"
    return f"Keep {kept:,} of {columns}" if kept else f"Keep none of the {columns}"


def number(value: float, spec: str = ".3f") -> str:
    """Format a number, with a dash for none and no sign on zero. The spec "p" is for p-values."""
    if isnan(value):
        return "–"
    if spec == "p":
        return "<0.001" if value < 0.001 else f"{value:.3f}"
    text = format(value, spec)
    return text.replace("-", "−") if text.strip("+-0.,%") else text.lstrip("+-")
