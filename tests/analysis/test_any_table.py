"""Any small table gets an answer, a page and a model that agree, and no warning from NumPy."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import fsworkflow as fs
from fsworkflow.report.selection.page import render_selection
from fsworkflow.report.selection.text import summary


def odd_table(seed):
    rng = np.random.default_rng(seed)
    rows = rng.choice([2, 3, 7, 25, 80])
    z = rng.normal(size=rows) + 5 * rng.integers(2, size=rows)
    forms = [
        lambda v: v * rng.choice([1, 1e-9, 1e14]),
        lambda v: np.exp(3 * v),
        lambda v: (v > 2) * 1,
        lambda v: (v > 6) * 2.5,
        lambda v: np.where(v > 6, v.round(), 0),
        lambda v: np.array(list("abcd"))[v.clip(0, 6).astype(int) // 2],
        lambda v: pd.Categorical.from_codes(v.clip(0, 4).astype(int) // 2, list("SML"), True),
        lambda v: pd.Categorical.from_codes((v > 2) * 1, list("SM"), True),
        lambda v: pd.Timestamp("2020-01-01") + pd.to_timedelta((v * 30).round(), "D"),
        lambda v: pd.Timestamp("2020-01-01") + pd.to_timedelta((v > 2) * 1, "D"),
        lambda v: [f"{int(hour)}:30" for hour in v.clip(0, 9) + 10],
        lambda v: np.ones(rows),
    ]
    chosen = rng.integers(len(forms), size=rng.integers(2, 7))
    frame = pd.DataFrame(
        {f"x{j}": forms[f](z + rng.normal(size=rows)) for j, f in enumerate(chosen)}
    )
    frame = frame.mask(rng.random(frame.shape) < rng.choice([0, 0.1, 0.8], frame.shape[1]))
    options = {"clusters": rng.choice([None, 1, 2, 6]), "keep": rng.choice([None, 1, 2])}
    return frame.assign(y=rng.choice(["p", "q", None], rows)), options


def check(seed, folder):
    frame, options = odd_table(seed)
    try:
        result = fs.select(frame, label="y", method=("remix", "variance")[seed % 2], **options)
    except fs.InputError:
        return False
    assert not re.search(r"\b(nan|inf|None)\b", "\n".join(summary(result)))
    assert not re.search(r"\b(nan|inf)\b", render_selection(result))
    assert len(result.profile_table()) == result.n_clusters == result.assignments["cluster"].max()
    result.save(folder / "model.json")
    applied = fs.load_model(folder / "model.json").examine(frame)
    pd.testing.assert_frame_equal(applied.assignments, result.assignments, check_exact=True)
    assert not [note for note in applied.notes if "drift" in note or "unseen" in note]
    return True


@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(seed=st.integers(0, 10_000))
def test_any_small_table(tmp_path, seed):
    assume(check(seed, tmp_path))
