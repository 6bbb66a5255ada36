"""What `fsworkflow apply` says of a new table, and text in aligned columns."""

from collections.abc import Sequence

from fsworkflow.analysis.model.scoring import Applied, Scorer
from fsworkflow.analysis.values import percent


def applied_summary(name: str, model: Scorer, applied: Applied) -> list[str]:
    """Set the segments' shares beside those in training, and add the notes."""
    rows = applied.assignments
    sizes = rows["cluster"].value_counts().reindex(model.segments.index, fill_value=0)
    segments, trained = model.segments, model.segments["size"] / model.segments["size"].sum()
    texts = [heading for heading in ("name", "rule") if heading in segments][:1]
    lines = [("segment", "rows", "share", "in training", *texts)]
    for number, size in sizes.items():
        shares = percent(size / max(sizes.sum(), 1)), percent(trained[number])
        lines.append((str(number), f"{size:,}", *shares, *map(str, segments.loc[number, texts])))
    return [
        f"{name}: {len(rows):,} row(s), {rows['outlier'].sum():,} of them outliers",
        *aligned(lines),
        *(f"note: {note}" for note in applied.notes),
    ]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [min(max(map(len, column)), 32) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
