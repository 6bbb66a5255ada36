"""Genotype calls such as 0/1, A/G and AG, in which the order of the two alleles means nothing."""

import re
from collections.abc import Sequence

_CALL = re.compile(
    r"([0-4])[/|]([0-4])(?::.*)?|([12]) ([12])|([ACGTBDI])[/|:_ ]?([ACGTBDI])|([acgt])[/|]([acgt])"
)
_NO_CALL = re.compile(
    r"\.(?:[/|][.\d])?(?::.*)?|\d[/|]\.|([-?N_])(?:[/|: ]?\1)?|0 ?0|0|NC|no ?call|undetermined",
    re.IGNORECASE,
)
_MOST_LETTERS = 2  # With more, AG, CA and GA may as well be states or dinucleotides.


def genotype_steps(levels: Sequence[str]) -> dict[str, float]:
    """Number the genotypes, so that 0/1, 1/0 and 0|1 share a number. One must be homozygous."""
    calls = {
        level: tuple(sorted(filter(None, found.groups())))
        for level in levels
        if (found := _CALL.fullmatch(level))
    }
    alleles = {allele for call in calls.values() for allele in call}
    if all(map(str.isdigit, alleles)):
        fits = "0" in alleles or any(level.startswith((".", "0 0", "1 1")) for level in levels)
    else:
        fits = len(alleles) <= _MOST_LETTERS + all(len(level) > 2 for level in calls)
    if not fits or not any(first == second for first, second in calls.values()):
        return {}
    order = sorted(set(calls.values()))
    return {level: order.index(call) for level, call in calls.items()}


def is_no_call(level: str) -> bool:
    """Tell whether a level is one such as ./., -- or NN."""
    return bool(_NO_CALL.fullmatch(level))
