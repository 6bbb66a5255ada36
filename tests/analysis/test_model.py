import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import fsworkflow as fs
from fsworkflow.analysis.model.drift import Wave
from fsworkflow.analysis.values import percent
from fsworkflow.evaluation.comparison.statistics import holm
from fsworkflow.report.selection.applied import applied_summary
from fsworkflow.report.selection.text import summary
from tests.surveys import AGREEMENT, OPTIONS, survey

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


@pytest.mark.parametrize("rare", [0, 2, 4])
def test_a_rare_step_is_not_read_as_its_neighbour(rare):
    frame = survey(200)[["Q1", "Q3", "Q5"]].astype({"Q5": str})
    frame["Q5"] = frame["Q5"].replace(AGREEMENT[rare], AGREEMENT[3])
    frame.loc[:2, "Q5"] = AGREEMENT[rare]
    result = fs.select(frame, clusters=3, keep=3)
    applied = result.model.examine(frame.replace(AGREEMENT[rare], AGREEMENT[rare].upper()))
    assert applied.dataset.features["Q5"].cat.codes[:3].tolist() == [rare] * 3
    assert applied.assignments.equals(result.assignments) and not applied.notes


@pytest.mark.parametrize("typed", [False, True])
def test_both_waves_are_weighted_and_a_change_of_the_shares_is_tested(tmp_path, typed):
    result, later = fs.select(survey(), clusters=3, **OPTIONS), survey(900, seed=1)
    (result.typing_tool(6) if typed else result).save(tmp_path / "m.json")
    model = fs.load_model(tmp_path / "m.json")
    shares = model.examine(survey()).shares
    np.testing.assert_allclose(shares["share"], shares["training"])
    np.testing.assert_allclose(
        shares["training"], result.segments["share"], atol=0.01 * typed + 1e-6
    )
    same = model.examine(later)
    weighted = later["wt"].groupby(same.assignments["cluster"]).sum() / later["wt"].sum()
    np.testing.assert_allclose(same.shares["share"], weighted)
    assert same.verdict.endswith("weighted by 'wt', have not changed significantly")
    other = model.examine(later.assign(w2=1 / later["wt"]), weight="W2")
    assert other.shares["changed"][1] and "drifted significantly" in other.notes[-1]
    assert percent(shares["training"][1]) in applied_summary("t", model, other)[2]
    assert "only those in training are weighted" in model.examine(later.drop(columns="wt")).verdict
    assert "too few" in model.examine(later[:3]).verdict
    with pytest.raises(fs.InputError, match="lacks the column"):
        model.apply(later, weight="w2")


def test_equal_waves_seldom_differ_though_weights_go_with_segments_and_people_repeat():
    rng = np.random.default_rng(0)

    def wave():
        labels = rng.choice(3, 150, p=[0.6, 0.25, 0.15]).repeat(3)
        frame = {
            "id": np.arange(450) // 3,
            "w": rng.uniform(0.5, 1.5, 450) * (1 + 3 * (labels == 2)),
        }
        dataset = SimpleNamespace(values=frame, groups_by=pd.DataFrame(frame).get)
        return Wave.of(dataset, labels, 3, "w", "id")

    changed = [(holm(wave().p_values(wave())) <= 0.05).any() for _ in range(150)]
    assert sum(changed) <= 12  # 5%, and chance.


def test_rows_of_some_classes_keep_the_index_of_their_frame():
    frame = survey().set_index("respondent")
    result = fs.select(frame, label="region", classes="south", use="Q*", clusters=3)
    for rows in result.assignments, result.probabilities, result.reduced:
        assert rows.index.equals(frame.index[frame["region"] == "south"])


def test_a_table_without_segments_has_a_model_too(tmp_path):
    frame = fs.make_mixed_clusters(100, relevant=0, noise=4)[0]
    fs.select(frame).save(tmp_path / "m.json")
    assert fs.load_model(tmp_path / "m.json").apply(frame)["cluster"].tolist() == [1] * 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: [record], "is not a model"),
        (lambda record: record | {"format": 3}, "format 3.*upgrade"),
        (lambda record: record | {"columns": [{"name": "a"}]}, "is damaged"),
        (lambda record: record | {"segments": record["segments"][:2]}, "is damaged"),
    ],
)
def test_a_file_that_is_no_model_is_refused(trained, tmp_path, change, message):
    record = json.loads(trained[2].with_name("model.json").read_text(encoding="utf-8"))
    (tmp_path / "m.json").write_text(json.dumps(change(record)))
    with pytest.raises(fs.InputError, match=message):
        fs.load_model(tmp_path / "m.json")


@pytest.mark.parametrize("version", [1, 2])
def test_a_model_with_any_part_damaged_is_refused_or_gives_the_same_segments(tmp_path, version):
    folder, path = Path(__file__).with_name("format_1"), tmp_path / "m.json"
    fs.load_model(folder / "model.json").save(path)
    text = (folder / "model.json" if version == 1 else path).read_text(encoding="utf-8")
    rows = pd.read_csv(folder / "rows.csv")
    refused = 0
    for *parents, last in places(json.loads(text)):
        for damage in "deleted", "text":
            record = json.loads(text)
            holder = reduce(getitem, parents, record)
            if damage == "deleted":
                del holder[last]
            else:
                holder[last] = "?"
            path.write_text(json.dumps(record))
            try:
                model = fs.load_model(path)
                found = model.examine(folder / "rows.csv")
            except fs.InputError as error:
                refused += 1
                assert "\n" not in str(error)
            else:
                assert version == 1 and ("levels" not in parents or damage == "text")
                assert len(applied_summary("rows", model, found)) > 4
                assert "reading" in parents or found.assignments["cluster"].equals(rows["cluster"])
    assert refused > 200


def places(part, path=()):
    """Yield the path of each entry in JSON; of a list of numbers, only the first one's."""
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    for key in keys:
        if not (
            isinstance(key, int)
            and key
            and (isinstance(part[key], int | float | list) or "segments" in path)
        ):
            yield from [(*path, key), *places(part[key], (*path, key))]


def test_a_model_that_a_tool_has_laid_out_anew_still_opens(trained, tmp_path):
    text = trained[2].with_name("model.json").read_text(encoding="utf-8")
    record = json.loads(text, parse_float=lambda n: int(float(n)) if n.endswith(".0") else float(n))
    (tmp_path / "m.json").write_text(json.dumps(record, indent=2, sort_keys=True))
    assert fs.load_model(tmp_path / "m.json").columns == trained[1].columns


def test_rows_without_a_value_get_no_segment_in_training_or_later():
    frame = fs.make_mixed_clusters(200, relevant=6, noise=0)[0]
    frame.iloc[::10] = None
    result = fs.select(frame.assign(id=[f"r{i}" for i in range(200)]))
    applied = result.model.examine(frame)
    for rows in result.assignments, applied.assignments:
        assert rows["cluster"].isna().tolist() == [i % 10 == 0 for i in range(200)]
    assert result.segments["size"].sum() == 180 and result.segments["share"].sum() == pytest.approx(
        1
    )
    assert result.probabilities.iloc[0].isna().all()
    assert "No segment: 20 rows" in "".join(summary(result))
    assert applied.notes == ["20 row(s) have no usable value, and get no segment"]


def test_an_empty_column_is_reported_even_in_two_rows(trained):
    notes = trained[1].examine(customers(2, 1).assign(spend=np.nan)).notes
    assert "column 'spend' is empty, so the segments do without it" in notes


def test_a_header_alone_is_refused(trained, tmp_path):
    (tmp_path / "t.csv").write_text(",".join(customers(1, 0)) + "\n")
    with pytest.raises(fs.InputError, match="no row of data"):
        trained[1].apply(tmp_path / "t.csv")


def test_the_reduced_table_is_enough_and_the_cost_is_said():
    result = fs.select(fs.make_mixed_clusters(300, relevant=14, noise=2)[0])
    assert set(result.model.required) == set(result.kept) < set(result.model.columns)
    applied = result.model.examine(result.reduced)
    same = (applied.assignments["cluster"] == result.assignments["cluster"]).mean()
    assert same > 0.8
    assert f"the kept columns alone give {percent(same)} of the training rows" in applied.notes[0]


def test_an_absent_column_counts_as_one_whose_values_are_missing():
    frame = fs.make_mixed_clusters(200, relevant=14, noise=0, categorical=0)[0]
    result = fs.select(frame)
    rows = frame[result.kept].mask(np.random.default_rng(0).random((200, len(result.kept))) < 0.1)
    beside_a_whole_row = result.model.examine(pd.concat([rows, frame[:1]])).assignments[:-1]
    assert len(result.kept) < len(result.model.columns)
    pd.testing.assert_frame_equal(result.model.examine(rows).assignments, beside_a_whole_row)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("unit", [1e307, 1e-310])
def test_numbers_at_the_ends_of_the_floats_reach_every_output(tmp_path, unit):
    frame = fs.make_mixed_clusters(120, relevant=5, noise=0, categorical=0)[0]
    frame["relevant_1"] = frame["relevant_1"] / frame["relevant_1"].abs().max() * 17 * unit
    with np.errstate(all="ignore"):
        result = fs.select(frame, clusters=3, include="relevant_1")
        assert len(result.curve) == len(result.dependence) == 5 > len(result.scores)
    result.save(tmp_path / "m.json")
    result.write_report(tmp_path / "p.html")
    result.write_tables(tmp_path / "t.xlsx")
    result.typing_tool(2).write(tmp_path / "t.sql")
    assert not re.search(r"\b(nan|inf)\b", (tmp_path / "p.html").read_text(encoding="utf-8"))
    assert fs.load_model(tmp_path / "m.json").apply(frame).equals(result.assignments)


def test_a_model_of_format_1_still_gives_its_answers():
    folder = Path(__file__).with_name("format_1")
    found = fs.load_model(folder / "model.json").examine(folder / "rows.csv").assignments
    pd.testing.assert_frame_equal(found, pd.read_csv(folder / "rows.csv")[list(found)])
