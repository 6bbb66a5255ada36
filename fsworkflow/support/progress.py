"""Progress of long work. The library announces it; a command decides whether to show it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Listener: TypeAlias = Callable[[str, int, int], None]  # What is being done, steps done, steps.

_LISTENER: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send the progress of the enclosed work to `listener`, or to nobody."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def track(items: Collection[T], description: str) -> Iterator[T]:
    """Yield `items`, telling the listener how many are done."""
    listener = _LISTENER.get()
    if listener is None or not len(items):
        yield from items
        return
    for done, item in enumerate(items):
        listener(description, done, len(items))
        yield item
    listener(description, len(items), len(items))
