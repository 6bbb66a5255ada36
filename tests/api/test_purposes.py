"""`use`, `profile`, `id`, `weight` and `row_scaling`."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import fsworkflow as fs
from tests.surveys import OPTIONS

QUESTIONS = [f"Q{j}" for j in range(1, 8)]


def test_only_the_used_columns_make_the_segments(answers, solved):
    roles = solved.columns["role"].drop(QUESTIONS).to_dict()
    assert roles == {
        "respondent": "identifier",
        "wt": "weight",
        "region": "left out",
    } | dict.fromkeys(OPTIONS["profile"], "profile")
    alone = fs.select(answers[[*QUESTIONS, "wt"]], weight="wt", clusters=range(2, 5)).solution(3)
    pd.testing.assert_frame_equal(alone.assignments, solved.assignments)
    assert {"age", "gender=male"} < set(solved.profiles) and "region" not in solved.profiles
    assert "age is highest" in str(solved.profiled_traits)


@pytest.mark.parametrize(
    ("options", "used"),
    [
        ({"use": "q[1-3]"}, ["Q1", "Q2", "Q3"]),
        ({"use": "Q1,age"}, ["Q1", "age"]),
        ({"use": "Q*", "profile": "Q7"}, QUESTIONS[:-1]),
        ({"use": "Q*", "profile": "*"}, QUESTIONS),
        ({"use": "Q[12]", "include": "age"}, ["Q1", "Q2", "age"]),
        ({"profile": "Q*", "id": "age", "weight": "WT"}, ["gender", "spend", "region"]),
    ],
)
def test_a_name_outranks_a_pattern_and_a_narrow_pattern_a_wide_one(answers, options, used):
    assert list(fs.select(answers[:80], method="variance", **options).table.names) == used


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"use": "Z*"}, "use: there is no column 'Z\\*'"),
        ({"use": "Q1"}, "1 column"),
        ({"profile": "respondent"}, "set aside"),
        ({"use": ["Q1", "Q2"], "profile": "Q1"}, "both profile and use"),
        ({"weight": "wgt"}, "^weight: there is no column 'wgt'"),
        ({"weight": "debt"}, "negative"),
        ({"weight": "gender"}, "gender"),
        ({"weight": ["wt"]}, "name of one column"),
        ({"row_scaling": "z"}, "'center' or 'share'"),
        ({"row_scaling": "share"}, "'debt' is negative"),
        ({"goal": "both"}, "goal must be"),
        ({"goal": "information", "method": "variance"}, "has no goal"),
        ({"clusters": range(5, 2)}, "is empty"),
    ],
)
def test_a_wrong_argument_is_named(answers, options, message):
    with pytest.raises(fs.InputError, match=message):
        fs.select(answers.assign(debt=answers["age"] - 30), **options)


def test_a_date_is_profiled_and_makes_segments_only_if_named(answers):
    dated = answers[QUESTIONS].assign(
        day=pd.Timestamp("2024-01-01") + pd.to_timedelta(answers["age"], "D")
    )
    result = fs.select(dated)
    assert result.columns.loc["day", "role"] == "profile"
    assert result.profiles["day"].str.startswith("2024-0").all()
    assert "day" in fs.select(dated, include="day").model.columns


def test_shares_and_profiles_are_weighted(answers, solved):
    groups = answers.groupby(solved.assignments["cluster"])
    weights, segments = groups["wt"].sum(), solved.segments
    assert segments["size"].tolist() == groups.size().tolist()
    np.testing.assert_allclose(segments["share"], weights / weights.sum(), 1e-6)
    squares = groups["wt"].agg(lambda w: w @ w)
    np.testing.assert_allclose(segments["effective_size"], weights**2 / squares, 1e-6)
    for name, values in {"Q2": answers["Q2"], "gender=male": answers["gender"] == "male"}.items():
        seen = (
            answers.assign(x=values * 1.0).dropna(subset="x").groupby(solved.assignments["cluster"])
        )
        means = seen.apply(lambda rows: np.average(rows["x"], weights=rows["wt"]))
        np.testing.assert_allclose(solved.profiles[name], means, 1e-6)


def test_the_unit_of_the_weights_changes_nothing(answers, solved):
    other = fs.select(answers.assign(wt=answers["wt"] * 1234.5), clusters=range(2, 5), **OPTIONS)
    for part in "assignments", "segments", "profiles", "solutions", "columns":
        pd.testing.assert_frame_equal(getattr(other.solution(3), part), getattr(solved, part))


def test_a_row_without_a_weight_gets_a_segment_but_does_not_count(answers):
    frame = answers.assign(wt=answers["wt"].where(answers["gender"] == "male"))
    result = fs.select(frame, clusters=3, **OPTIONS)
    assert result.assignments["cluster"].notna().all()
    assert result.profiles["gender=male"].tolist() == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("method", ["center", "share"])
def test_row_scaling_finds_what_the_rows_level_hides_and_apply_does_it_alike(method, tmp_path):
    rng = np.random.default_rng(0)
    kind, level = rng.integers(2, size=200), rng.normal(0, 4, (200, 1))
    x = level + np.outer(kind - 0.5, [1, -1] * 4) + rng.normal(0, 0.3, (200, 8))
    frame = pd.DataFrame(x if method == "center" else np.exp(x / 2)).add_prefix("x")
    result = fs.select(frame, clusters=2, row_scaling=method)
    assert adjusted_rand_score(kind, result.assignments["cluster"]) > 0.95
    result.save(tmp_path / "m.json")
    moved = result.reduced + 3 if method == "center" else result.reduced * 3
    applied = fs.load_model(tmp_path / "m.json").apply(moved)
    assert applied["cluster"].equals(result.assignments["cluster"])
    np.testing.assert_allclose(
        result.profiles["x0"], frame["x0"].groupby(applied["cluster"]).mean()
    )


def test_an_age_among_ratings_is_not_centred(answers):
    result = fs.select(answers, use=["Q*", "age"], row_scaling="center", clusters=3)
    assert list(result.design.scaling.columns) == QUESTIONS[:-1]
    assert result.model.examine(answers).assignments.equals(result.assignments)


def test_weights_decide_which_columns_and_segments_are_found():
    rng = np.random.default_rng(0)
    heavy, kind = np.arange(600) < 300, rng.integers(2, size=600)
    shifts = np.column_stack([heavy, ~heavy]).repeat(4, axis=1) * (6 * kind - 3)[:, None]
    frame = pd.DataFrame(shifts + rng.normal(size=(600, 8)), columns=list("abcdwxyz"))
    for rows, columns in (heavy, "abcd"), (~heavy, "wxyz"):
        result = fs.select(frame.assign(wt=np.where(rows, 50, 1)), weight="wt", clusters=2)
        assert result.kept[0] in columns
        assert adjusted_rand_score(kind[rows], result.assignments["cluster"][rows]) > 0.95


@pytest.mark.parametrize("code", [0, 9])
def test_a_row_of_codes_outside_the_scale_is_an_outlier(answers, code):
    ratings = answers[["Q1", "Q2", "Q3", "Q4"]]
    result = fs.select(ratings, clusters=3)
    for model in result.model, result.typing_tool(3):
        rows = model.examine(pd.concat([ratings[:3], ratings[:1] * 0 + code])).assignments
        assert rows["outlier"].tolist() == [False, False, False, True]
        assert rows["confidence"].isna().tolist() == [False, False, False, True]
