"""The study of tables with known classes, which leads the README's figures."""

from benchmarks.pages import markdown_table
from benchmarks.results import corpus
from benchmarks.results.docs import Docs, bullets, protocol, short
from fsworkflow.evaluation.comparison.choices import RANDOM
from fsworkflow.report.study.standing import Standing
from fsworkflow.report.wording import count
from fsworkflow.workflow.stored.collect import Results

_ROWS = {corpus.REMIX: "**ReMix**", RANDOM: "chance", "relieff": "ReliefF, which sees the classes"}
_RIVAL = "the best other method without labels"


def write(results: Results, docs: Docs) -> None:
    standings = corpus.main_standings(results)
    confirm, whole = standings.pop("confirm"), corpus.store(results, docs, "classes")
    docs.write("classes", protocol(results), *corpus.suite_parts("confirm", confirm))
    docs.write("classes-field", bullets(*corpus.field_findings(whole)))
    docs.write("classes-others", *corpus.side_by_side(standings))
    parts = headline(whole, standings["confirm with junk"])
    docs.write("headline", *parts, page="README.md")


def headline(whole: Standing, junk: Standing) -> list[str]:
    """Return the README's table of scores, and what is significant in it."""
    rows = {name: {"Columns chosen by": name} for name in (*_ROWS.values(), _RIVAL)}
    for heading, standing in ("As they are", whole), ("With junk added", junk):
        lines = standing.lines.values()
        for method, name in _ROWS.items():
            rows[name][heading] = short(*(own["mean"][method] for own in lines))
        others = (own["mean"][~own["reference"]].drop(corpus.REMIX) for own in lines)
        rows[_RIVAL][heading] = short(*(own.max() for own in others))
    first, *rest, rival = rows.values()
    tables = count(whole.scores["table"].nunique(), "real table")
    lead = (
        f"The scores are means over {tables} with known classes, which played no part in ReMix's "
        "design. A method keeps 20 to 50% of the columns. The first figure says how well clusters "
        "on those match the classes (NMI), and the second how well they predict them (accuracy)."
    )
    said = (
        f"{when}, ReMix is significantly better than {corpus.beaten(standing, 'nmi')} in NMI, and "
        f"than {corpus.beaten(standing, 'accuracy')} in accuracy."
        for when, standing in (("On the tables as they are", whole), ("With junk", junk))
    )
    return [lead, markdown_table([first, rival, *rest]), " ".join(said)]
