"""Putting work off until it is needed, in ways that leave no lock held in a forked child."""

import os
from collections.abc import Callable
from importlib import import_module
from threading import Condition, get_ident
from types import ModuleType
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")

_imported: dict[str, ModuleType] = {}
_importers: list[int] = []  # the threads that are inside `late_import`
_importers_change = Condition()


def late_import(name: str) -> ModuleType:
    """Import a module. A fork waits for that to end, since the child could neither finish the import nor redo it."""
    if name not in _imported:
        with _importers_change:
            _importers.append(get_ident())
        try:
            _imported[name] = import_module(name)
        finally:
            with _importers_change:
                _importers.remove(get_ident())
                _importers_change.notify_all()
    return _imported[name]


def _wait_for_imports() -> None:
    _importers_change.acquire()
    _importers_change.wait_for(lambda: set(_importers) <= {get_ident()})


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_wait_for_imports, after_in_parent=_importers_change.release, after_in_child=_importers_change.release
    )


class lazy(Generic[Value]):
    """`functools.cached_property` without the lock that all instances share in Python 3.11."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value: Value = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value
