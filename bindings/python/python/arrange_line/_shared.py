"""One engine for all the copies of a solver in a process, so that none solves the game again."""

import os
from collections import deque
from os import PathLike
from typing import NamedTuple
from uuid import uuid4
from weakref import WeakValueDictionary

from ._engine import Engine

# A larger table costs more to send with each task than to solve once in each process.
MOST_PICKLED_BYTES = 32_000_000


class Arguments(NamedTuple):
    """What an engine is made from."""

    settings: str
    table: str | PathLike[str] | bytes | None
    threads: int
    tables: str | PathLike[str] | None = None


class SharedEngine:
    """An engine, and the name by which its pickled copies find it."""

    def __init__(self, arguments: Arguments, name: str | None = None) -> None:
        self._arguments = arguments
        self._name = name or uuid4().hex
        self._engine: Engine | None = Engine(*arguments)
        self._solved: bytes | None = None
        _living[self._name] = self

    @property
    def engine(self) -> Engine:
        """The engine, which is made anew if a fork has spoilt it."""
        if self._engine is None:
            self._engine = Engine(*self._arguments)
            self._engine.offer_table(self._solved or b"")
        return self._engine

    def drop_if_busy(self) -> None:
        """In a forked child, a call that was at work never ends, and never gives up its locks."""
        if self._engine is not None and self._engine.is_busy():
            _spoilt.append(self._engine)
            self._engine = None

    def __reduce__(self) -> tuple[object, tuple[Arguments, str, bytes | None]]:
        """A solved table travels with the copy, unless the copy can open it from a file."""
        has_file = self._arguments.table is not None or self._arguments.tables is not None
        if self._solved is None and not has_file:
            solved = self.engine.table_bytes()
            self._solved = b"" if solved and len(solved) > MOST_PICKLED_BYTES else solved
        return _find_or_make, (self._arguments, self._name, self._solved)


_living: WeakValueDictionary[str, SharedEngine] = WeakValueDictionary()
# A pool's worker drops its copy after each task, so the last few are held for the next.
_unpickled: deque[SharedEngine] = deque(maxlen=4)
# These were stopped halfway through a change, so even freeing them is not safe.
_spoilt: list[Engine] = []


def _find_or_make(arguments: Arguments, name: str, solved: bytes | None) -> SharedEngine:
    shared = _living.get(name)
    if shared is None:
        shared = SharedEngine(arguments, name)
        _unpickled.append(shared)
    if solved and shared._solved is None:
        shared._solved = solved
        shared.engine.offer_table(solved)
    return shared


def _drop_busy_engines() -> None:
    for shared in list(_living.values()):
        shared.drop_if_busy()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drop_busy_engines)
