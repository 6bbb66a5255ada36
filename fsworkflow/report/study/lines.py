"""Each method's display name, colour and dashes, and which the page shows at first."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle

from fsworkflow.evaluation.comparison.choices import ALL_FEATURES, RANDOM
from fsworkflow.report.evidence import StudyEvidence
from fsworkflow.report.figures.drawing import COLOURS, GREY, INK, MORE_COLOURS
from fsworkflow.report.wording import marked

_DASHES = ((), (6, 2), (1, 1.5), (6, 2, 1, 2), (3, 3), (10, 3), (6, 2, 1, 2, 1, 2))
_FEW = 12


@dataclass(frozen=True)
class Line:
    """A method's look. `switch` is the CSS class of all that its switch hides."""

    name: str
    supervised: bool
    switch: str
    colour: str
    dashes: tuple[float, ...]
    on: bool

    @property
    def marked(self) -> str:
        return marked(self.name, self.supervised)


def method_lines(study: StudyEvidence) -> dict[str, Line]:
    """Give solid lines to the controls, a supervised method and the best ranked.

    Among many methods, only these and the baselines are switched on at first.
    """
    methods = [name for name in study.methods if name not in (RANDOM, ALL_FEATURES)]
    lines = study.comparison.comparison.reindex(columns=["control", "method", "mean_rank"])
    supervised = [name for name in methods if study.methods[name].supervised]
    best = lines.groupby("method")["mean_rank"].mean().sort_values(kind="stable").index
    wanted = dict.fromkeys([*methods[:1], *lines["control"].unique(), *supervised[:1], *best])
    first = [name for name in wanted | dict.fromkeys(methods) if name in methods][: len(COLOURS)]
    order = sorted(methods, key=lambda name: name not in first)
    looks = cycle([(colour, dashes) for dashes in _DASHES for colour in COLOURS + MORE_COLOURS])
    styled = [(name, *next(looks), name in first or len(methods) <= _FEW) for name in order]
    styled += [(RANDOM, GREY, (3, 2), True), (ALL_FEATURES, INK, (1, 1.5), True)]
    names = _display_names(study)
    return {
        name: Line(names[name], name in supervised, f"m{i}", colour, dashes, on)
        for i, (name, colour, dashes, on) in enumerate(styled)
    }


def _display_names(study: StudyEvidence) -> dict[str, str]:
    """Use a method's label, unless the study names it otherwise or two would look the same."""
    labels = {
        name: info.label if info.label and name == info.name else name
        for name, info in study.methods.items()
    } | {RANDOM: "Random", ALL_FEATURES: "All features"}
    uses = Counter(labels.values())
    return {name: label if uses[label] == 1 else name for name, label in labels.items()}
