"""A large batch's texts, analysed in several processes."""

import os
import signal
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Self

from aradash.review.analysis import TextAnalysis, Work, in_turn
from aradash.text import Document, Progress

# Each process needs memory of its own, and the steps before and after are not shared.
_MOST_PROCESSES = 4
_CHARACTERS_WORTH_A_PROCESS = 400_000


class Workers:
    """This process and a pool of others, which start up while the sources are being indexed.

    They are spawned, not forked: a fork after OpenMP has started never ends, and only Linux has it.
    """

    def __init__(self, jobs: int | None, texts: Sequence[Document]) -> None:
        worthwhile = sum(len(text.text) for text in texts) // _CHARACTERS_WORTH_A_PROCESS
        self.count = max(1, min(len(texts), jobs or min(_MOST_PROCESSES, os.cpu_count() or 1, worthwhile)))

    def __enter__(self) -> Self:
        self._not_ours = active_children()
        if self.count > 1:
            self._pool = ProcessPoolExecutor(self.count - 1, get_context("spawn"), initializer=_follow_parent)
            # A pool starts a process only when it has a task.
            for _ in range(self.count - 1):
                self._pool.submit(os.getpid)
        return self

    def __exit__(self, *_: object) -> None:
        # After Ctrl+C or an error, the pool would wait for the work in hand.
        for process in set(active_children()).difference(self._not_ours):
            process.kill()

    def schedule(self, work: Work, texts: Sequence[Document], progress: Progress) -> list[TextAnalysis]:
        """The same results as `in_turn`."""
        longest_first = sorted(texts, key=lambda text: -len(text.text))
        own, *others = (longest_first[first :: self.count] for first in range(self.count))
        done: dict[Document, TextAnalysis] = {}
        # If the system ends a process, as when memory runs short, its share is done here.
        with suppress(BrokenExecutor):
            futures = [self._pool.submit(in_turn, work, share) for share in others]
            done.update(zip(own, in_turn(work, own, progress), strict=True))
            for share, future in zip(others, futures, strict=True):
                done.update(zip(share, future.result(), strict=True))
        left = [text for text in texts if text not in done]
        done.update(zip(left, in_turn(work, left, progress), strict=True))
        return [done[text] for text in texts]


def _follow_parent() -> None:
    """A worker leaves Ctrl+C to its parent, and ends with it, however that ends."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
