"""What `fsworkflow apply` says of a new table, and text in aligned columns."""

from collections.abc import Sequence

from fsworkflow.analysis.model.scoring import Applied, Scorer
from fsworkflow.analysis.values import percent


def applied_summary(name: str, model: Scorer, applied: Applied) -> list[str]:
    """Set the segments' shares beside those in training, and add the notes."""
    rows = applied.assignments
    sizes = rows["cluster"].value_counts().reindex(model.segments.index, fill_value=0)
    lines = [("segment", "rows", "share", "in training", "rule")]
    for line, size in zip(model.segments.itertuples(), sizes, strict=True):
        shares = percent(size / len(rows)), percent(line.share)
        lines.append((str(line.Index), f"{size:,}", *shares, line.rule))
    return [
        f"{name}: {len(rows):,} row(s), {rows['outlier'].sum():,} of them outliers",
        *aligned(lines),
        *(f"note: {note}" for note in applied.notes),
    ]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [min(max(map(len, column)), 32) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
