import numpy as np
import pandas as pd

from fsworkflow.data.frames import from_frame
from fsworkflow.evaluation import describe


def test_clusters_are_numbered_by_size_and_described_in_the_users_units(monkeypatch):
    monkeypatch.setattr(describe, "FITTED_ROWS", 30)
    small = np.arange(100) % 4 == 0
    frame = pd.DataFrame(
        {
            "pay": np.where(small, 9000.0, 1000.0),
            "plan": np.where(small, "gold", "basic"),
            "joined": np.where(small, 0.0, 40.0),
            "blank": np.nan,
        }
    )
    table = from_frame(frame)
    labels = describe.assign_clusters(table, 2, seed=0)
    assert labels.tolist() == small.tolist()
    found = describe.describe_clusters(table, labels, dates={"joined"})
    assert found["size"].tolist() == [75, 25]
    assert "pay is high (mean 9,000; all rows 3,000)" in found["traits"][1]
    assert "plan is gold (100%; all rows 25%)" in found["traits"][1]
    assert "joined is early (mean 1970-01-01; all rows 1970-01-31)" in found["traits"][1]
