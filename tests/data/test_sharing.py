"""What goes into pages and saved models holds no cell that could point to a person."""

import json

import numpy as np
import pandas as pd

from fsworkflow.data.read import load_like
from tests.data.exports import read

ROWS = 120


def marked(tmp_path):
    """Read a table in which all that must not be shared holds `secret`, or is 0.0123."""
    rng = np.random.default_rng(0)

    def column(usual, *rare):
        return [*rare, *np.resize(usual, ROWS - len(rare))]

    frame = pd.DataFrame(
        {
            "mail": column([f"secret{i}@example.org" for i in range(30)]),
            "story": column([f"a secret of my own, number {i}" for i in range(40)]),
            "pet": column(["cat", "dog"], "secret", "Secret", "secret "),
            "gene": column(["aa", "Aa", "AA"], "secreT", "sEcret"),
            "pay": column(rng.normal(50, 9, ROWS).round(1), "secret", ">98765"),
            "lead": column(rng.uniform(1, 9, ROWS).round(2), "0.0123", *["<LOD"] * 6),
            "seen": column([f"2024-01-{day}" for day in range(10, 30)], "98765"),
            "other": column([""], "secret"),
            "modes": column(["bus;car", "car;van", "van", "bus", "car", "bus;van"], "bus;secret"),
            "often": column(["Never", "Rarely", "Often", "Always"], "secret"),
        }
    )
    return read(tmp_path, f"Made for secret\n\n{frame.to_csv(index=False)}\nSigned by one secret\n")


def test_only_the_terminals_notes_quote_cells(tmp_path):
    dataset = marked(tmp_path)
    record = json.dumps(dataset.reading_for(dataset.profile["column"]))
    shared = [record, dataset.profile.to_csv(), *dataset.shareable_notes, *dataset.features]
    for mark in "secret", "98765", "0.00615":
        assert mark in " ".join(dataset.notes)
        assert mark not in " ".join(shared).lower()
    assert any("a cell is no number" in note for note in dataset.shareable_notes)


def test_the_shared_record_reads_the_same_values(tmp_path):
    dataset = marked(tmp_path)
    again = load_like(tmp_path / "export.csv", dataset.reading_for(dataset.features))
    for name, column in dataset.features.items():
        if name == "lead":
            np.testing.assert_allclose(again.features[name], column, atol=0.001)
        else:
            assert again.features[name][3:].astype(object).equals(column[3:].astype(object))
    assert list(dataset.reading_for(["pet"])["columns"]) == ["pet"]
