"""One line of scores for each task and method, with the protocol, data and code behind them."""

import json
from dataclasses import dataclass, fields
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from fsworkflow.data.table import Table
from fsworkflow.support.arrays import Indices, Labels
from fsworkflow.support.files import atomic
from fsworkflow.workflow.fingerprints import fingerprint

FOLDER = Path(__file__).parent
DECIMALS = 5
MEASURES = {"nmi": "kprototypes", "accuracy": "knn"}  # Each with its evaluator.


@dataclass(frozen=True, kw_only=True, eq=False)
class StoredScores:
    """The scores of one suite.

    Attributes
    ----------
    scores : DataFrame
        `table, task, method`, the columns of `task_scores`, and the `seconds` of one ranking.
    config : dict
        The study's config, with the suite's datasets and without methods.
    versions : dict
        Of fsworkflow, Python and the libraries.
    data : dict
        Each task's `data_fingerprint`.
    code : dict
        For each method, the fingerprints of the steps that ranked and scored the first task.
    """

    scores: pd.DataFrame
    config: dict[str, Any]
    versions: dict[str, str]
    data: dict[str, str]
    code: dict[str, dict[str, str]]

    @classmethod
    def load(cls, folder: Path = FOLDER) -> Self:
        """Read the scores in `folder`; by default those that come with the package."""
        origin = json.loads((folder / "confirm.json").read_bytes())
        return cls(scores=pd.read_csv(folder / "confirm.tsv.gz", sep="\t"), **origin)

    def save(self, folder: Path = FOLDER) -> None:
        """Write the two files. The same scores give the same bytes."""
        origin = {part.name: getattr(self, part.name) for part in fields(self)[1:]}
        with atomic(folder / "confirm.json") as draft:
            draft.write_text(json.dumps(origin, separators=(",", ":")) + "\n", encoding="utf-8")
        with atomic(folder / "confirm.tsv.gz") as draft, draft.open("wb") as file:
            packing = {"method": "gzip", "mtime": 0, "filename": ""}
            self.scores.to_csv(file, sep="\t", index=False, compression=packing)


def task_scores(summary: pd.DataFrame, choices: pd.DataFrame, columns: pd.Series) -> pd.DataFrame:
    """Reduce a study's `summary.tsv` and `choices.tsv` to a line for each task and method.

    `nmi` and `accuracy` are means over the subset sizes. `kept` is the own choice's share of the
    task's `columns`, and `own_accuracy` its accuracy.
    """

    def means(rows: pd.DataFrame, measure: str) -> pd.DataFrame:
        chosen = (rows["measure"] == measure) & (rows["evaluator"] == MEASURES[measure])
        return rows[chosen].groupby(["dataset", "method"], sort=False)[["mean", "size"]].mean()

    lines = pd.DataFrame({measure: means(summary, measure)["mean"] for measure in MEASURES})
    own = means(choices, "accuracy").reindex(lines.index)
    lines["kept"] = own["size"] / lines.index.get_level_values("dataset").map(columns)
    lines["own_accuracy"] = own["mean"]
    return lines.round(DECIMALS).rename_axis(["task", "method"]).reset_index()


def data_fingerprint(table: Table, labels: Labels | None, folds: Indices | None) -> str:
    """Hash a task's cells, types, labels and folds, alike on every platform."""
    parts = table.numbers, table.codes, table.is_categorical, labels, folds
    # NaN has many bit patterns, and no cell is infinite.
    arrays = (np.nan_to_num(np.asarray(part, "<f8"), nan=np.inf) for part in parts)
    return fingerprint([sha256(array.tobytes()).hexdigest() for array in arrays])
