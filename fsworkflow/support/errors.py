"""The error that users can mend, and the hint that goes with a misspelt name."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in a table, config or argument. Commands show its one line and no traceback.

    Parameters
    ----------
    *args : str
        The message, which names the cause.

    Examples
    --------
    >>> import fsworkflow as fs
    >>> try:
    ...     fs.make_selector("remixx")
    ... except fs.InputError as error:
    ...     print(error)
    unknown method 'remixx' (did you mean 'remix'?)
    """


def nearest_hint(word: str, valid: Iterable[str]) -> str:
    """Return " (did you mean 'x'?)" for the valid name nearest to `word`, if there is any."""
    by_folded = {name.casefold(): name for name in valid}
    nearest = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0)
    return f" (did you mean {by_folded[nearest[0]]!r}?)" if nearest else ""
