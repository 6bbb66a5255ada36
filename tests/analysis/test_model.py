import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fsworkflow as fs

SIZES = ["S", "M", "L"]


def customers(rows, seed):
    rng = np.random.default_rng(seed)
    group = rng.integers(3, size=rows)

    def noisy():
        return np.where(rng.random(rows) < 0.85, group, rng.integers(3, size=rows))

    return pd.DataFrame(
        {
            "customer_id": [f"c{seed}-{i}" for i in range(rows)],
            "spend": (group * 40 + rng.normal(100, 9, rows)).round(2),
            "age": np.where(
                rng.random(rows) < 0.05, 999, 30 + (group == 1) * 25 + rng.integers(20, size=rows)
            ),
            "plan": np.array(["basic", "plus", "pro"])[noisy()],
            "size": np.array(SIZES)[noisy()],
            "member": (noisy() == 2) * 1,
            "zone": noisy() + 10,
            "joined": pd.Timestamp("2020-01-01")
            + pd.to_timedelta(noisy() * 400 + rng.integers(300, size=rows), "D"),
        }
    )


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "train.csv"
    customers(400, 0).to_csv(path, index=False, sep=";", decimal=",", date_format="%d/%m/%Y")
    options = {"ordinal": {"size": SIZES}, "missing": {"age": [999]}, "categorical": "zone"}
    result = fs.select(path, keep=7, clusters=3, **options)
    result.save(path.with_name("model.json"))
    return result, fs.load_model(path.with_name("model.json")), path


@pytest.mark.filterwarnings("ignore:column 'age'")
def test_the_training_file_gets_its_assignments_back_in_any_layout(trained):
    result, model, path = trained
    pd.testing.assert_frame_equal(model.apply(path), result.assignments, check_exact=True)
    frame = customers(400, 0).iloc[::-1, ::-1].assign(extra="x")
    pd.testing.assert_frame_equal(model.apply(frame).sort_index(), result.assignments)


def test_one_row_is_read_as_it_was_among_many(trained, tmp_path):
    result, model, path = trained
    header, *lines = path.read_text().splitlines()
    for row in range(12):
        (tmp_path / "one.csv").write_text(f"{header}\n{lines[row]}\n")
        found = model.examine(tmp_path / "one.csv").assignments
        assert found.iloc[0].tolist() == result.assignments.iloc[row].tolist()


def test_a_missing_column_is_named(trained):
    with pytest.raises(fs.InputError, match="spend"):
        trained[1].apply(customers(20, 1).drop(columns="spend"))


def test_unseen_levels_and_drift_are_reported_and_more_of_the_same_is_not(trained):
    model, new = trained[1], customers(300, 1)
    assert not [n for n in model.examine(new).notes if "drift" in n or "unseen" in n]
    new["spend"] += 100
    new.loc[:2, ["plan", "size", "member"]] = "trial", "XL", 7
    new.loc[100:, "zone"] = None
    with pytest.warns(UserWarning) as caught:
        assert model.apply(new)["cluster"].between(1, 3).all()
    said = "\n".join(str(warning.message) for warning in caught)
    assert "'trial', in 3 rows" in said and "XL" in said and "'7'" in said
    assert "'spend' has drifted: its median is 2" in said
    assert "'zone' has drifted: 67% of its values are missing" in said
    assert "'joined' has drifted" not in said


def test_a_table_without_segments_has_a_model_too(tmp_path):
    frame = fs.make_mixed_clusters(100, relevant=0, noise=4)[0]
    fs.select(frame).save(tmp_path / "m.json")
    assert fs.load_model(tmp_path / "m.json").apply(frame)["cluster"].tolist() == [1] * 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: [record], "is not a model"),
        (lambda record: record | {"format": 2}, "format 2.*upgrade"),
        (lambda record: record | {"columns": [{"name": "a"}]}, "is damaged"),
        (lambda record: record | {"segments": record["segments"][:2]}, "is damaged"),
    ],
)
def test_a_file_that_is_no_model_is_refused(trained, tmp_path, change, message):
    record = json.loads(trained[2].with_name("model.json").read_text(encoding="utf-8"))
    (tmp_path / "m.json").write_text(json.dumps(change(record)))
    with pytest.raises(fs.InputError, match=message):
        fs.load_model(tmp_path / "m.json")


def test_a_model_of_format_1_still_gives_its_answers():
    folder = Path(__file__).with_name("format_1")
    found = fs.load_model(folder / "model.json").examine(folder / "rows.csv").assignments
    pd.testing.assert_frame_equal(found, pd.read_csv(folder / "rows.csv")[list(found)])
