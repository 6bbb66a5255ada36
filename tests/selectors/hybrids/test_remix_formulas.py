"""ReMix's incremental algebra against the definitions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fsworkflow.data.frames import from_frame
from fsworkflow.selectors.hybrids.remix.curve import Information
from fsworkflow.selectors.hybrids.remix.search import Subset
from fsworkflow.similarity.dependence.structure import FOLDS, Structure
from tests.reference.remix import held_out_r2, set_terms
from tests.tables import planted_frame


def structure_of(seed, flags, rows=120):
    frame, _ = planted_frame(rows, 3, 3, seed=seed, apart=1.0)
    if flags:
        frame = frame.assign(**{c: frame[c] == "level 0" for c in ("c0", "c1", "c2")})
    return Structure.of(from_frame(frame), np.random.default_rng(seed))


@settings(max_examples=12)
@given(st.integers(0, 10_000), st.permutations(range(6)), st.booleans())
def test_the_terms_are_those_of_each_subset(seed, order, flags):
    structure = structure_of(seed, flags)
    subset = Subset(structure, 3)
    for size, column in enumerate(order[:5], 1):
        found = subset.terms()[:, column]
        coverage, *others = set_terms(structure, order[:size], subset.columns)
        assert found[0] == pytest.approx(coverage, rel=0.02)  # It omits effects of second order.
        assert found[1:3] == pytest.approx(others)
        assert found[3:] == pytest.approx(subset.columns.merits[:, order[:size]].mean(axis=1))
        subset.add(column)


@settings(max_examples=12)
@pytest.mark.parametrize("n", [40, 120])  # Fewer test rows than features, and more.
@given(st.integers(0, 10_000), st.permutations(range(6)))
def test_the_curve_rests_on_cross_validated_regressions(n, seed, order):
    structure = structure_of(seed, flags=False, rows=n)
    rows = np.random.default_rng(seed).permutation(n)
    parts, ridge = [rows[fold::FOLDS] for fold in range(FOLDS)], 0.02 + 6 / n
    found = Information.of(structure, np.array(order))
    for place, column in enumerate(order):
        prefixes = [
            held_out_r2(structure, parts, order[: i + 1], column, ridge) for i in range(place)
        ]
        assert found.r2[:place, place] == pytest.approx(np.clip(prefixes, 0, 1), abs=1e-9)
        others = held_out_r2(structure, parts, [j for j in order if j != column], column, ridge)
        if structure.related[column] and not structure.stands_alone[column]:
            assert found.shared[place] == pytest.approx(max(others, *prefixes, 0.01))
