"""The study of tables with known classes, which leads the README's figures."""

from benchmarks.results import corpus
from benchmarks.results.docs import Docs, bullets, protocol
from fsworkflow.workflow.stored.collect import Results


def write(results: Results, docs: Docs) -> None:
    standings = corpus.main_standings(results)
    confirm, whole = standings.pop("confirm"), corpus.store(results, docs, "classes")
    docs.write("classes", protocol(results), *corpus.suite_parts("confirm", confirm))
    docs.write("classes-field", bullets(*corpus.field_findings(whole)))
    docs.write("classes-others", *corpus.side_by_side(standings))
    items = corpus.headline(confirm, standings["confirm with junk"], whole)
    docs.write("headline", bullets(*items), page="README.md")
