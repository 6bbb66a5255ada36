"""The greedy searches and the Pareto fronts."""

import numpy as np

from fsworkflow.selectors.shared.pareto import front_numbers, survival_order
from fsworkflow.selectors.shared.search import best_forward_prefix, forward_steps, removal_order

WORTH = np.array([1.0, 5, -2, 3, -1, 4])


def test_a_bounded_forward_search_combines_only_the_best_single_columns():
    asked = []

    def values_with(chosen, candidates):
        asked.append(candidates.tolist())
        return WORTH[chosen].sum() + WORTH[candidates] - 3.5 * len(chosen)

    choice = best_forward_prefix(forward_steps(6, values_with, max_candidates=3))
    assert asked == [[0, 1, 2, 3, 4, 5], [3, 5], [3]]
    assert (np.argsort(-choice.scores).tolist(), choice.size) == ([1, 5, 3, 0, 4, 2], 2)


def test_removal_takes_a_tenth_at_a_time_down_to_the_bound():
    sizes = []

    def values_without(rest):
        sizes.append(len(rest))
        return rest.astype(float)

    assert removal_order(40, values_without, singly_from=33) == list(range(39, -1, -1))
    assert sizes == [40, 36, *range(33, 1, -1)]


def test_survival_is_by_front_and_then_by_room():
    objectives = np.array([(1, 1), (0, 9), (1, 8), (2, 7), (9, 0), (0, 0), (2, 7)], float)
    assert front_numbers(objectives).tolist() == [1, 0, 0, 0, 0, 2, 0]
    assert survival_order(objectives[:6]).tolist() == [1, 4, 3, 2, 0, 5]
