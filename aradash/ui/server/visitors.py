"""Whose workspace is whose, and giving memory back on a shared server."""

import ctypes
import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock

from aradash.ui.state import Workspace

COOKIE = "aradash_visitor"
RESULTS_KEPT_SECONDS = 2 * 60
TEXTS_KEPT_SECONDS = 90 * 60


@dataclass
class Visitor:
    workspace: Workspace = field(default_factory=Workspace)
    open_tabs: int = 0
    left_at: float = 0.0
    waiting_bytes: int = 0
    """Uploaded, but not yet read."""

    def clear(self) -> None:
        """Keeps only the language. Work that is still stopping writes to the old workspace, which is gone."""
        old = self.workspace
        old.stop_keeping()
        language = {name: value for name, value in old.choices.items() if name == "language"}
        self.workspace = Workspace(choices=language)
        old.drop_results()
        for job in old.readings:
            job.cancel()


class Visitors:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._by_token: dict[str, Visitor] = {}
        self._clock = clock
        self._lock = Lock()

    def __getitem__(self, token: str) -> Visitor:
        with self._lock:
            if token not in self._by_token:
                self._by_token[token] = Visitor(left_at=self._clock())
            return self._by_token[token]

    def everyone(self) -> list[Visitor]:
        with self._lock:
            return list(self._by_token.values())

    def arrive(self, token: str) -> None:
        self[token].open_tabs += 1

    def leave(self, token: str) -> None:
        visitor = self[token]
        visitor.open_tabs -= 1
        visitor.left_at = self._clock()
        if not visitor.open_tabs and not visitor.workspace.readings:
            visitor.waiting_bytes = 0

    def sweep(self) -> None:
        """Soon after visitors leave, drop what can be computed again; after an hour and a half, all of it."""
        freed = False
        with self._lock:
            for token, visitor in list(self._by_token.items()):
                away = 0 if visitor.open_tabs else self._clock() - visitor.left_at
                if away > TEXTS_KEPT_SECONDS:
                    self._by_token.pop(token).clear()
                    freed = True
                elif away > RESULTS_KEPT_SECONDS and visitor.workspace.jobs:
                    visitor.workspace.drop_results()
                    freed = True
        if freed:
            _return_memory()


def _return_memory() -> None:
    gc.collect()
    if sys.platform == "linux":
        # glibc keeps freed memory for itself unless asked; other C libraries lack the call.
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


VISITORS = Visitors()
