"""The segments of one table as a model, which gives the rows of another table their segment."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from fsworkflow.analysis.columns.scaling import RowScaling
from fsworkflow.analysis.model.drift import Baseline, Wave
from fsworkflow.analysis.model.scorecard import Scorecard
from fsworkflow.analysis.values import RARE, Variable, levels_of, percent, variables
from fsworkflow.clustering.assigner import Assigner
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.frames import from_frame
from fsworkflow.data.read import load_like
from fsworkflow.data.table import Table
from fsworkflow.data.types.levels.merging import HIDDEN, level_digest
from fsworkflow.data.types.levels.scales import is_no_answer
from fsworkflow.data.types.missing import numbers_among
from fsworkflow.data.types.records import FEWEST_ROWS
from fsworkflow.evaluation.comparison.statistics import ALPHA, holm
from fsworkflow.support.arrays import Labels
from fsworkflow.support.words import listed

_RANGE_CODES = 9  # Of a range of missing values, the codes so near to its ends are listed.


@dataclass(frozen=True, eq=False)
class Applied:
    """A new table, its rows' segments, and how it differs from the training table.

    Attributes
    ----------
    shares : for each segment, its `rows`, its weighted `share`, its share in `training`, the `p`
        of their difference, and whether it has `changed` at the 5% level, by Holm's method.
    verdict : a sentence on those shares.
    """

    dataset: Dataset
    assignments: pd.DataFrame
    shares: pd.DataFrame
    verdict: str
    notes: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Scorer:
    """All that a saved model holds. `fs.Model` documents the parts that users need.

    Attributes
    ----------
    like : the model's columns, with no rows.
    reading : how each column was read.
    baselines : each column's distribution in training.
    kept_agreement : the share of the training rows whose segment the kept columns alone give.
    wave : the training shares, if rows have weights or share a person; else `segments` has them.
    """

    like: Table
    reading: Mapping[str, Any]
    segmenter: Assigner | Scorecard
    baselines: Sequence[Baseline]
    segments: pd.DataFrame
    kept: list[str]
    natural: bool
    scaling: RowScaling | None = None
    kept_agreement: float | None = None
    wave: Wave | None = None

    @classmethod
    def of(cls, dataset: Dataset, table: Table, labels: Labels, **parts: Any) -> Self:
        """Make a model that gives the rows of `table` their `labels`, and holds no rare level."""
        scaled = parts["scaling"].columns if parts.get("scaling") else ()
        names, roles = dataset.profile["column"], dataset.profile["role"]
        carried = names[roles.isin(["identifier", "label"])]
        reading = model_reading(dataset, dict.fromkeys([*table.names, *scaled, *carried]))
        weight = next((name for name in names[roles == "weight"] if name in dataset.values), "")
        if weight or dataset.grouped_by:
            count = len(parts["segments"])
            parts["wave"] = Wave.of(dataset, labels, count, weight, dataset.grouped_by or "")
        table = _hide_rare(dataset, table, reading["columns"])
        like = table.take_rows(np.arange(0))
        baselines = [Baseline.of(variable) for variable in _comparable(table, like, reading)]
        return cls(like, reading, baselines=baselines, **parts)

    @property
    def columns(self) -> list[str]:
        return [*dict.fromkeys([*self.like.names, *(self.scaling.columns if self.scaling else ())])]

    @property
    def required(self) -> list[str]:
        needed = {*self.kept, *(self.scaling.columns if self.scaling else ())}
        return [name for name in self.columns if name in needed] or self.columns

    def examine(self, table: Any, weight: str | None = None, **options: Any) -> Applied:
        """As `apply`, but give no warning, and return the table, the shares and the notes too.

        Parameters
        ----------
        table : path or DataFrame
            As for `apply`.
        weight : str, optional
            As for `apply`.
        **options
            As for `apply`.
        """
        training = self.wave or Wave.of_segments(self.segments)
        required, weight = [*self.required, *filter(None, [weight])], weight or training.weight
        optional = [name for name in self.columns if name not in required]
        weights = {weight: {"type": "numerical"}} if weight and weight not in self.columns else {}
        reading = {**self.reading, "columns": self.reading["columns"] | weights}
        dataset = load_like(table, reading, required, [*optional, *weights], **options)
        absent = [name for name in optional if name not in dataset.features]
        features = dataset.features.reindex(columns=self.columns)
        features = self.scaling.apply(features) if self.scaling else features
        coded = Table.from_numbers(np.empty((len(features), 0)))
        if self.like.names:
            coded = from_frame(features[list(self.like.names)], self.like)
        assignments = self.segmenter.assign(coded)
        notes = [*dataset.notes, *self._absence(absent), *self._unseen(dataset.features)]
        pairs = zip(_comparable(coded, self.like, self.reading), self.baselines, strict=True)
        for variable, baseline in pairs:
            if variable.name in absent:
                continue
            if not variable.seen.any() and baseline.counts[1:].any():
                notes.append(f"column {variable.name!r} is empty, so the segments do without it")
            elif change := baseline.drift(variable):
                notes.append(f"column {variable.name!r} has drifted: {change} in training")
        clusters = assignments["cluster"]
        if none := int(clusters.isna().sum()):
            notes.append(f"{none:,} row(s) have no usable value, and get no segment")
        shares, verdict = self._shares(dataset, clusters, training, weight)
        notes += [verdict] * bool(shares["changed"].any())
        assignments = with_index_of(with_names(assignments, self.segments), table, dataset)
        return Applied(dataset, assignments, shares, verdict, notes)

    def _absence(self, absent: list[str]) -> list[str]:
        if not absent:
            return []
        cost = "rows near a border may get another segment"
        if self.kept_agreement is not None:
            share = percent(self.kept_agreement)
            cost = f"the kept columns alone give {share} of the training rows the same segment"
        return [
            f"{len(absent):,} column(s) that the segments use are absent ({listed(absent)}): {cost}"
        ]

    def _unseen(self, read: pd.DataFrame) -> list[str]:
        """Report the levels that the model lacks, unless training had as many rare ones."""
        like, known, notes = self.like, levels_of(self.like), []
        for name, baseline in zip(like.names, self.baselines, strict=True):
            if name not in read or name not in known or name in like.ordinal:
                continue
            column, counted, rare = read[name], "count as missing", 0.0
            if name in like.two_valued:
                odd = column[~column.isin(like.two_valued[name])].dropna().map("{:g}".format)
                counted = "count as the nearer of its two values"
            else:
                odd = column[~column.isin(known[name])].dropna().astype(str)
                rare = baseline.counts[len(known[name]) + 1 :].sum() / baseline.counts.sum()
            if (share := len(odd) / len(column)) > rare:
                found = listed(map(repr, odd.value_counts().index))
                notes.append(
                    f"column {name!r} has levels unseen{' or rare' * bool(rare)} in training, "
                    f"which {counted}: {found}, in {len(odd):,} rows ({percent(share)})"
                )
        return notes

    def _shares(
        self, dataset: Dataset, clusters: pd.Series, training: Wave, weight: str
    ) -> tuple[pd.DataFrame, str]:
        """Return the `shares` and the `verdict` of `Applied`."""
        weight = weight if weight in dataset.features else ""
        person = training.person if training.person in dataset.stored.column_names else ""
        labels = clusters.fillna(0).to_numpy(int) - 1
        wave = Wave.of(dataset, labels, len(self.segments), weight, person)
        alike = bool(weight) or not (training.weight or "weighted_size" in self.segments)
        p = training.p_values(wave) if alike else np.full(len(self.segments), np.nan)
        rows = clusters.value_counts().reindex(self.segments.index, fill_value=0).astype(int)
        shares = pd.DataFrame({"rows": rows}).assign(
            share=wave.shares, training=training.shares, p=p, changed=holm(p) <= ALPHA
        )
        changes = [
            f"segment {line.Index} has {percent(line.share)} against {percent(line.training)}"
            for line in shares[shares["changed"]].itertuples()
        ]
        if changes:
            said = f"have drifted significantly: {listed(changes)} in training"
        elif not alike:
            said = "are not tested, since only those in training are weighted; see `weight`"
        elif np.isnan(p).all():
            said = "are not tested, since the rows are too few"
        else:
            said = "have not changed significantly"
        return shares, f"the segments' shares{f', weighted by {weight!r},' * bool(weight)} {said}"


def model_reading(dataset: Dataset, columns: Iterable[str]) -> dict[str, Any]:
    """Return `reading_for` some columns, with the codes for no answer that the file declares.

    A later wave may come without those declarations, as from a database.
    """
    reading = dataset.reading_for(columns)
    for name, record in reading["columns"].items():
        about = dataset.variables.get(name)
        if record["type"] != "numerical" or not about or about.codes is None:
            continue
        stored = about.codes.take(dataset.rows - 1).to_pandas()[pd.isna(dataset.values[name])]
        codes = [*stored.dropna(), *(c for c, t in about.value_labels.items() if is_no_answer(t))]
        for span in about.missing:
            ends = [end for end in (span["lo"], span["hi"]) if isinstance(end, float)]
            near = [end + step for end in ends for step in range(-_RANGE_CODES, _RANGE_CODES + 1)]
            codes += [c for c in [*near, *about.value_labels] if span["lo"] <= c <= span["hi"]]
        if found := np.setdiff1d(numbers_among(map(str, codes)), dataset.values[name]).tolist():
            record["missing_numbers"] = sorted({*record.get("missing_numbers", ()), *found})
    return reading


def with_names(assignments: pd.DataFrame, segments: pd.DataFrame) -> pd.DataFrame:
    """Put the column `segment` after `cluster`, if the segments have names."""
    named = assignments.copy()
    if "name" in segments:
        named.insert(1, "segment", named["cluster"].map(segments["name"]))
    return named


def holds_rows(source: Any, dataset: Dataset) -> bool:
    """Tell whether a source is a DataFrame that has a dataset's cells at the dataset's `rows`."""
    is_whole = isinstance(source, pd.DataFrame) and source.shape[1] == dataset.stored.num_columns
    return is_whole and not dataset.reading["options"].get("transpose")


def with_index_of(rows: pd.DataFrame, source: Any, dataset: Dataset) -> pd.DataFrame:
    """Give a dataset's rows the index that they have in the DataFrame read, to join the two."""
    return rows.set_axis(source.index[dataset.rows - 1]) if holds_rows(source, dataset) else rows


def _hide_rare(dataset: Dataset, table: Table, read: dict[str, Any]) -> Table:
    """Make each rare step a digest, in `read` and in the table, and rename its rare levels."""
    for name, record in read.items():
        if record["type"] == "ordinal":
            rows = pd.Series(dataset.values[name]).value_counts().to_dict()
            rare = {n for n in rows if 0 < rows[n] < FEWEST_ROWS}
            record["levels"] = [level_digest(n) if n in rare else n for n in record["levels"]]
    ordinal = {name: tuple(read[name]["levels"]) for name in table.names if name in table.ordinal}
    two_valued = {name: table.two_valued[name] for name in table.names if name in table.two_valued}
    levels = []
    for (name, own), codes in zip(levels_of(table).items(), table.codes.T, strict=True):
        if name in ordinal:
            own = tuple(ordinal[name][int(step)] for step in two_valued[name])
        elif name not in two_valued:
            hidden = Variable(name, "category", codes, own).rare
            own = tuple(f"{HIDDEN}{j}" if hidden[j] else level for j, level in enumerate(own))
        levels.append(own)
    return replace(table, levels=tuple(levels), ordinal=ordinal, two_valued=two_valued)


def _comparable(table: Table, like: Table, reading: Mapping[str, Any]) -> list[Variable]:
    """List the columns, with the hidden and the unseen levels of a category as one."""
    found, known = [], levels_of(like)
    for variable in variables(table, reading):
        if variable.name in known and variable.name not in like.two_valued:
            last = len(levels := known[variable.name])
            places = [last if n.startswith(HIDDEN) else j for j, n in enumerate(levels)]
            codes = np.array([*places, last, -1])[variable.values.clip(max=last)]
            variable = replace(variable, values=codes, levels=(*levels, RARE))
        found.append(variable)
    return found
