"""Traits and rules say what the rows show."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fsworkflow.analysis.segments.descriptions import describe
from fsworkflow.analysis.segments.members import Members
from fsworkflow.analysis.segments.profiles import summarise
from fsworkflow.analysis.segments.rules import NO_RULE, Binned, _best_split, find_rules
from fsworkflow.analysis.values import Variable

THIRDS = Members(np.arange(300) // 100, 3)


def described(variables, members=THIRDS):
    return describe([summarise(variable, members) for variable in variables], members)


def meets(rule, columns, scale):
    """Read a rule as a person would, by turning its words into Python."""
    code = rule.replace(NO_RULE, "False").replace("any row", "True")
    code = re.sub(r"(\w+) is blank", r"(\1 != \1)", code)
    code = re.sub(r"(\w+) is answered", r"(\1 == \1)", code)
    code = re.sub(r"\b(x|size|shop)( (?:not in|in)?[^a-z]+) or blank", r"\1\2 or \1 != \1", code)
    code = re.sub(r"(\w+) (≠|not in) ", r"\1 == \1 and \1 \2 ", code)
    for sign, operator in {"≤": "<=", "≥": ">=", "≠": "!=", " = ": " == "}.items():
        code = code.replace(sign, operator)
    for step, level in enumerate(scale):
        code = code.replace(f'"{level}"', str(step))
    compiled = compile(code, "rule", "eval")
    return np.array([bool(eval(compiled, row)) for row in columns.to_dict("records")])


@given(seed=st.integers(0, 10_000), count=st.integers(1, 5), weighted=st.booleans())
def test_no_row_meets_two_rules_and_each_has_its_precision_and_recall(seed, count, weighted):
    rng, scale, shops = np.random.default_rng(seed), ("S", "M", "L", "XL"), tuple("ABCDEF")
    labels = rng.permutation(np.arange(240) % count)
    number = rng.normal(labels, 0.6) * 10
    number[rng.random(240) < 0.3 * (labels == 0)] = np.nan
    size = np.where(rng.random(240) < 0.1, -1, rng.normal(labels * 2 % 4, 1).clip(0, 3).astype(int))
    shop = np.where(rng.random(240) < 0.5, labels, rng.integers(-1, 6, 240))
    weights = rng.uniform(0.2, 3, 240) if weighted else None
    variables = [
        Variable("x", "number", number),
        Variable("size", "ordinal", size, scale),
        Variable("shop", "category", shop, shops),
    ]
    columns = pd.DataFrame(
        {
            "x": number,
            "size": np.where(size < 0, np.nan, size),
            "shop": np.array([*shops, np.nan], object)[shop],
        }
    )
    members = Members(labels, count, weights)
    rules = find_rules(variables, members)
    met = np.array([meets(rule.text, columns, scale) for rule in rules])
    assert (met.sum(axis=0) <= 1).all()
    for segment, (rule, rows) in enumerate(zip(rules, met, strict=True)):
        hits = members.row_weights @ (rows & (labels == segment))
        assert rule.precision == pytest.approx(hits / (members.row_weights @ rows or 1))
        assert rule.recall == pytest.approx(hits / members.totals[segment])
        assert rule.text == NO_RULE or min(rule.precision, rule.recall) >= 0.5
    assert met[labels, np.arange(240)].mean() > 0.5


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_the_best_split_lowers_the_gini_impurity_most(seed, count):
    rng, rows = np.random.default_rng(seed), np.arange(40)
    labels, weights = rng.permutation(rows % count), rng.uniform(0.5, 2, 40)
    columns = rng.integers(-1, 4, (3, 40))

    def fall(side):
        def purity(own):
            return np.square(np.bincount(labels[own], weights[own])).sum() / weights[own].sum()

        return purity(side) + purity(~side) - purity(rows) if 5 <= side.sum() <= 35 else 0

    sides = [
        ((x >= 0) & (x <= top)) | (blanks & (x < 0))
        for x in columns
        for top in range(-1, 4)
        for blanks in (False, True)
    ]
    binned = [Binned.of(Variable("x", "ordinal", x, tuple("abcd")), rows) for x in columns]
    gain, condition = _best_split(binned, Members(labels, count, weights), rows)
    assert gain == pytest.approx(max(map(fall, sides)), abs=1e-6)
    assert gain == pytest.approx(fall(condition.holds_in_all_rows()), abs=1e-6)


def test_rules_use_round_numbers_days_and_the_order_of_levels():
    labels = THIRDS.labels
    income = Variable("income", "number", np.where(labels, 31_000, 18_000) + np.arange(300) * 1.37)
    joined = Variable("joined", "date", np.where(labels == 1, 18_300.5, 18_262.5))
    size = Variable(
        "size", "ordinal", (labels == 2) * 2 + np.arange(300) % 2, ("S", "M", "L", "XL")
    )
    first, _, third = find_rules([income, size], THIRDS)
    assert re.fullmatch(r"income ≤ \d\d,\d[05]0", first.text) and first.recall >= 0.98
    assert third.text.endswith('size ≥ "L"')
    halves = Members((labels == 1) * 1, 2)
    assert find_rules([joined], halves)[1].text == "joined > 2020-01-01"


def test_descriptions_tell_like_segments_apart():
    labels = THIRDS.labels
    numbers = {f"big{j}": np.where(labels == 2, 0, 9.0) for j in range(4)}
    numbers["small"] = np.array([0, 0.6, 0.3])[labels]
    first, second, _ = described([Variable(name, "number", x) for name, x in numbers.items()])
    assert "small is lowest (median 0; others 0.45)" in first
    assert "small is highest (median 0.6; others 0.15)" in second


def test_the_segment_with_most_mortgages_is_not_said_to_have_low_ones():
    owners, place = THIRDS.labels == 0, np.arange(300)
    amounts = np.where(owners, 1e5, np.where(place % 100 < 55, 4e5, np.nan)) + place
    first, *_ = described([Variable("mortgage", "number", amounts)])
    assert first == ["mortgage is answered (100%; others 55%)"]


def test_a_share_says_when_it_leaves_rows_out_and_levels_are_quoted():
    codes = np.where(np.arange(300) % 5, THIRDS.labels, -1)
    shop = Variable("Q7", "category", codes, ("Market, or stall", "Online", "Mall"), "Where?")
    said = 'Where? [Q7] is "Market, or stall" (100%; others 0%; of those with a value)'
    assert described([shop])[0] == [said]


def test_digits_follow_the_spread():
    latitude = Variable("latitude", "number", np.random.default_rng(0).normal(42.03, 0.02, 500))
    assert [latitude.spell(value) for value in (42.0214, 42.0466)] == ["42.021", "42.047"]


def test_a_profiled_trait_must_be_beyond_chance():
    rng, members = np.random.default_rng(0), Members(np.arange(45) % 3, 3)
    noise = [Variable(f"x{j}", "number", rng.normal(size=45)) for j in range(10)]
    summaries = [summarise(variable, members) for variable in noise]
    assert all(describe(summaries, members)) and not any(describe(summaries, members, 3.5))


def test_a_trait_leaves_out_a_rare_step_at_the_end_of_a_scale():
    steps = np.r_[0, 0, np.arange(98) % 2 + 1, np.arange(200) % 3 + 3]
    age = Variable("age", "ordinal", steps, ("<18", "18-23", "24-28", "29-33", "34-38", "39+"))
    assert described([age.shareable()])[0] == ['age is "18-23" or "24-28" (98%; others 0%)']


def test_high_values_are_named_though_the_segment_also_answers_more_often():
    first, place = THIRDS.labels == 0, np.arange(300)
    values = np.where(first, 6000.0, np.where(place % 100 < 65, 1000, np.nan)) + place
    said, *_ = described([Variable("enzyme", "number", values)])
    assert said == ["enzyme is highest (median 6050; others 1182; of those with a value)"]


def test_three_traits_say_three_things():
    rng, high = np.random.default_rng(0), 1.0 * (THIRDS.labels == 0)
    amount = 3 * high + rng.normal(size=300)
    columns = {"sum": amount, "count": amount + 0.1 * rng.normal(size=300)}
    columns |= {name: 2 * high + rng.normal(size=300) for name in ("age", "size")}
    said, *_ = described([Variable(name, "number", x) for name, x in columns.items()])
    names = {trait.split()[0] for trait in said}
    assert len(names) == 3 and names >= {"age", "size"}


def test_an_amount_with_many_zeros_gets_its_share_above_zero_and_is_not_mid_range_near_zero():
    owns = np.arange(300) % 100 < np.array([2, 0, 90])[THIRDS.labels]
    first, _, third = described([Variable("moped", "number", owns * (250.0 + np.arange(300)))])
    assert first == ["moped is low (above 0 in 2%; others 45%)"]
    assert third == ["moped is highest (above 0 in 90%; others 1%)"]


def test_a_rare_outcome_that_differs_beyond_chance_is_a_profiled_trait():
    members = Members(np.arange(6000) // 3000, 2)
    bought = 1 * (np.arange(6000) % 100 < np.array([9, 2])[members.labels])
    summary = summarise(Variable("bought", "category", bought, ("No", "Yes")), members)
    assert describe([summary], members, 3.5) == [
        ['bought is more often "Yes" (9%; others 2%)'],
        ['bought is rarely "Yes" (2%; others 9%)'],
    ]


def test_a_segment_that_no_rule_finds_gets_none():
    noise = Variable("x", "number", np.random.default_rng(0).normal(size=300))
    assert [rule.text for rule in find_rules([noise], THIRDS)] == [NO_RULE] * 3


def test_two_segments_in_the_middle_get_different_words():
    members = Members(np.arange(400) // 100, 4)
    said = described([Variable("x", "number", members.labels * 20.0 + 15)], members)
    words = [traits[0].split(" (")[0] for traits in said]
    assert words == ["x is lowest", "x is second lowest", "x is second highest", "x is highest"]
