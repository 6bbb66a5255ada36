"""What was found in one table, as plain data. Each part is computed when it is first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from fsworkflow.analysis.columns.choice import ColumnChoice, column_frame
from fsworkflow.analysis.columns.design import Design
from fsworkflow.analysis.model.scoring import holds_rows, with_index_of, with_names
from fsworkflow.analysis.segments import maps
from fsworkflow.analysis.segments.descriptions import describe
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.segments.profiles import Summary, label_variable, profile_frame, summarise
from fsworkflow.analysis.segments.rules import find_rules
from fsworkflow.analysis.values import CALENDAR, Variable
from fsworkflow.clustering.count import ClusterCount
from fsworkflow.clustering.segments import Segments
from fsworkflow.data.dataset import Dataset
from fsworkflow.data.table import Table
from fsworkflow.data.writers.files import reduced_table
from fsworkflow.evaluation.label_free.prediction import compare_with_baselines
from fsworkflow.selectors.hybrids.remix.goals import make_search
from fsworkflow.support.errors import InputError
from fsworkflow.support.threads import parallel_map, serial_libraries

_AS_THEY_CAME = (*CALENDAR, "identifier")
_RULE_COLUMNS = 40
_ERRORS = 3.5  # In standard errors; chance gives that to one comparison in 2,000.


@dataclass(frozen=True, eq=False, repr=False)
class ColumnFindings:
    """The part of a result that is the same for any number of segments.

    Attributes
    ----------
    source : the path or the data frame that was read.
    settings : the arguments that were given, by name.
    """

    source: Any
    design: Design
    choice: ColumnChoice
    seed: int
    settings: dict[str, Any]

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "table"

    @property
    def dataset(self) -> Dataset:
        return self.design.dataset

    @property
    def table(self) -> Table:
        return self.design.table

    @cached_property
    def ranked(self) -> list[str]:
        """The columns that could make segments, best first."""
        return self.choice.ranking["feature"].tolist()

    @cached_property
    def kept(self) -> list[str]:
        return [self.table.names[j] for j in self.choice.kept]

    @cached_property
    def columns(self) -> pd.DataFrame:
        return column_frame(self.dataset, self.choice)

    @cached_property
    def curve(self) -> pd.DataFrame:
        """The share of the table's structure that each prefix of the ranking keeps."""
        choice, groups = self.choice, self.choice.groups
        if (shares := getattr(choice.selector, "curve_", None)) is None:
            with serial_libraries():
                search = make_search(groups, "segments", groups.count.n_clusters)
                shares = search.curve(choice.order) * groups.related.any()
        sizes = choice.ranking[["rank", "feature"]].set_axis(["size", "column"], axis=1)
        return sizes.assign(information=np.pad(shares, (0, len(sizes) - len(shares)), "edge"))

    @cached_property
    def scores(self) -> pd.DataFrame:
        with serial_libraries():
            return compare_with_baselines(self.table, self.choice.kept, self.seed)

    @cached_property
    def themes(self) -> pd.DataFrame:
        best = self.choice.order[: max(maps.MAX_COLUMNS, len(self.kept))]
        with serial_libraries():
            return maps.find_themes(self.table.take_columns(best), set(self.kept))

    @cached_property
    def reduced_cells(self) -> pd.DataFrame:
        """The reduced table with its cells as they came. Row scaling needs all of its columns."""
        profile, scaling = self.dataset.profile, self.design.scaling
        carried = profile["column"][profile["role"].isin(["profile", "weight", "segments"])]
        wanted = [*self.kept, *carried, *(scaling.columns if scaling else ())]
        return reduced_table(self.dataset, wanted)

    @cached_property
    def reduced(self) -> pd.DataFrame:
        dataset, cells = self.dataset, self.reduced_cells
        if holds_rows(self.source, dataset):
            names = dataset.stored.column_names
            return self.source.iloc[dataset.rows - 1, pd.Index(names).isin(cells.columns)]
        read, features = dataset.reading["columns"], dataset.values.keys() & cells
        typed = dataset.frame(n for n in features if read[n]["type"] not in _AS_THEY_CAME)
        return pd.DataFrame({name: (typed if name in typed else cells)[name] for name in cells})

    @cached_property
    def dependence(self) -> pd.DataFrame:
        """How strongly each two of the 30 best columns go together, from 0 to 1."""
        order = self.choice.order[self.table.varying()[self.choice.order]][: maps.MAPPED_COLUMNS]
        with serial_libraries():
            return maps.column_map(self.choice.groups.table.take_columns(order))


@dataclass(frozen=True, eq=False, repr=False)
class Findings(ColumnFindings):
    """The columns to keep and the segments of one table. `fs.Selection` documents its parts.

    Attributes
    ----------
    count : the evidence for the number of natural clusters.
    whole_table_counted : whether that comes from all columns, and not just the kept ones.
    fits : each solution, by its number of segments; `n_clusters` says which one this is.
    names : for each solution, the names that its segments were given.
    """

    count: ClusterCount
    whole_table_counted: bool
    fits: Mapping[int, Segments]
    n_clusters: int
    names: Mapping[int, Mapping[int, str]]
    _summaries: dict[Variable, Summary] = field(default_factory=dict, init=False)

    @property
    def fitted(self) -> Segments:
        return self.fits[self.n_clusters]

    @property
    def natural(self) -> bool:
        return self.fitted.natural

    @property
    def algorithm(self) -> str | None:
        return self.fitted.algorithm

    @property
    def stability(self) -> float:
        return self.fitted.stability

    @cached_property
    def members(self) -> Members:
        return Members(self.fitted.labels, self.n_clusters, self.design.weights, self.table.units)

    @cached_property
    def titles(self) -> list[str]:
        """What each segment is called."""
        given = self.names.get(self.n_clusters, {})
        return [given.get(number, f"Segment {number}") for number in self._numbers]

    @cached_property
    def assignments(self) -> pd.DataFrame:
        rows = with_names(self.fitted.assignments, self._names)
        if len(self.fits) > 1:
            for count, fitted in self.fits.items():
                rows[f"cluster_{count}"] = fitted.assignments["cluster"]
        return with_index_of(rows, self.source, self.dataset)

    @cached_property
    def probabilities(self) -> pd.DataFrame:
        columns = self.titles if "name" in self._names else self._numbers
        rows = pd.DataFrame(self.fitted.probabilities, columns=columns)
        return with_index_of(rows, self.source, self.dataset)

    @cached_property
    def solutions(self) -> pd.DataFrame:
        lines = []
        for count, fitted in self.fits.items():
            members = Members(fitted.labels, count, self.design.weights)
            sizes = tuple(members.sizes.tolist()), tuple(members.shares.round(6).tolist())
            figures = members.shares.min(), fitted.stability, fitted.fit, fitted.entropy
            lines.append((*sizes, *figures, fitted.algorithm))
        columns = ["sizes", "shares", "smallest", "stability", "fit", "entropy", "algorithm"]
        return pd.DataFrame(lines, pd.Index(self.fits, name="n_clusters"), columns)

    @cached_property
    def traits(self) -> list[list[str]]:
        """What sets each segment apart from the others, in the columns that made them."""
        if self.n_clusters == 1:
            return [["all rows"]]
        described = describe(self._used_summaries, self.members)
        return [traits or ["no single column sets it apart"] for traits in described]

    @cached_property
    def profiled_traits(self) -> list[list[str]]:
        """The same in the columns that were only profiled, where it is beyond chance."""
        summaries = self._summarise(self.design.variables(self.design.profiled))
        return [traits[:3] for traits in describe(summaries, self.members, _ERRORS)]

    @cached_property
    def segments(self) -> pd.DataFrame:
        members, kept, summaries = self.members, set(self.kept), self._used_summaries
        summaries = [each for each in summaries if each.variable.name in kept] or summaries
        strength = np.array([np.nan_to_num(np.abs(each.effects)).max() for each in summaries])
        best = [summaries[j].variable for j in np.sort(np.argsort(-strength)[:_RULE_COLUMNS])]
        frame = self._names.assign(size=members.sizes, share=members.shares)
        if members.weights is not None:
            frame = frame.assign(
                weighted_size=members.totals, effective_size=members.effective_sizes
            )
        frame["stability"] = self.fitted.own_stability
        frame["description"] = ["; ".join(traits) for traits in self.traits]
        rules = find_rules(best, members)
        return frame.join(pd.DataFrame(rules, frame.index, ["rule", "precision", "recall"]))

    @cached_property
    def profiles(self) -> pd.DataFrame:
        return profile_frame(self.summaries(), self.members)

    @cached_property
    def kept_agreement(self) -> float:
        """The share of the rows that get the same segment from the kept columns alone."""
        return self.fitted.agreement(self.kept)

    @cached_property
    def places(self) -> pd.DataFrame:
        """A sample of the rows that have a segment, with their place `x`, `y` on the map."""
        with serial_libraries():
            return maps.row_map(self.fitted.table, self.members.labels >= 0, self.seed)

    @cached_property
    def label(self) -> Variable | None:
        """The label as a column, if there is one."""
        if (labels := self.dataset.labels) is None:
            return None
        return label_variable(labels, self.dataset.wording.get(str(labels.name), ""))

    def solution(self, n_clusters: int) -> Self:
        """Return the result with another of its solutions. Nothing is fitted again.

        Parameters
        ----------
        n_clusters : int
            A number of segments in the index of `solutions`.
        """
        if n_clusters not in self.fits:
            fitted = ", ".join(map(str, self.fits))
            raise InputError(
                f"no solution has {n_clusters!r} segments, only {fitted}; see `clusters`"
            )
        return self if n_clusters == self.n_clusters else self._varied(n_clusters=int(n_clusters))

    def named(self, names: Mapping[int, str]) -> Self:
        """Return the result with names for its segments, which reach every output and the model.

        Parameters
        ----------
        names : dict
            A name for each of some segments, by their numbers. The others keep theirs.
        """
        if not isinstance(names, Mapping):
            raise InputError("give the names by the segments' numbers, as in {1: 'Loyal'}")
        for number, name in names.items():
            if number not in self._numbers:
                raise InputError(f"there is no segment {number!r}, only 1 to {self.n_clusters}")
            if not isinstance(name, str) or not name.strip():
                raise InputError(f"segment {number} needs a text as its name, not {name!r}")
        given = {**self.names.get(self.n_clusters, {}), **names}
        named = self._varied(names={**self.names, self.n_clusters: given})
        if len(set(named.titles)) < self.n_clusters:
            raise InputError("two segments can't have the same name")
        return named

    def summaries(self, most: int | None = None) -> list[Summary]:
        """Summarise, by segment, the label, the profiled columns and the `most` best others.

        Parameters
        ----------
        most : int, optional
            How many of the ranked columns; by default all.
        """
        found = self.design.variables([*self.design.profiled, *self.ranked[:most]])
        return self._summarise([*filter(None, [self.label]), *found])

    def profile_table(self) -> pd.DataFrame:
        """Return `segments` and `profiles` side by side, as `--profiles` writes them."""
        own = self.segments.reset_index()
        rest = self.profiles.rename(columns={name: f"{name} (input)" for name in own})
        return pd.concat([own, rest.reset_index(drop=True)], axis=1)

    @property
    def _numbers(self) -> pd.RangeIndex:
        return pd.RangeIndex(1, self.n_clusters + 1, name="cluster")

    @property
    def _names(self) -> pd.DataFrame:
        named = self.names.get(self.n_clusters)
        return pd.DataFrame({"name": self.titles} if named else {}, self._numbers)

    @property
    def _used_summaries(self) -> list[Summary]:
        return self._summarise(self.design.variables(self.fitted.table.names, scaled=True))

    def _summarise(self, variables: list[Variable]) -> list[Summary]:
        """Return each variable's summary, which is computed only once."""
        new = [variable for variable in variables if variable not in self._summaries]
        made = parallel_map(partial(summarise, members=self.members), new, rows=self.table.n_rows)
        self._summaries.update(zip(new, made, strict=True))
        return [self._summaries[variable] for variable in variables]

    def _varied(self, **changes: Any) -> Self:
        """Return a changed copy, with what has been computed and holds for any solution."""
        other, lasting = replace(self, **changes), vars(ColumnFindings)
        vars(other).update({name: part for name, part in vars(self).items() if name in lasting})
        return other
