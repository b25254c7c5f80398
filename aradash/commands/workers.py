"""A large batch's texts, analysed in several processes that share the index by forking."""

import gc
import io
import multiprocessing
import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from aradash.review import Decisions
from aradash.review.analysis import TextAnalysis, Work, in_turn
from aradash.text import Document, Progress, no_progress

# Each process needs memory of its own, and the steps before and after are not shared.
_MOST_PROCESSES = 4
_CHARACTERS_WORTH_A_PROCESS = 400_000


def in_parallel(
    jobs: int | None, work: Work, texts: Sequence[Document], progress: Progress
) -> list[TextAnalysis]:
    """The same results as `in_turn`. Only Linux forks safely, so elsewhere it is `in_turn`."""
    if sys.platform != "linux":
        return in_turn(work, texts, progress)
    worthwhile = sum(len(text.text) for text in texts) // _CHARACTERS_WORTH_A_PROCESS
    count = min(len(texts) - 1, jobs or min(_MOST_PROCESSES, len(os.sched_getaffinity(0)), worthwhile))
    if count < 2:
        return in_turn(work, texts, progress)

    *longest_first, shortest = sorted(texts, key=lambda text: -len(text.text))
    # One text before forking, so that what loads on first use loads once.
    done = {shortest.id: work(shortest, no_progress)}
    by_id, pipes, workers = {text.id: text for text in texts}, list[Any](), []
    try:
        # If the system refuses a process, the rest is done here.
        with suppress(OSError):
            for first in range(count):
                receiver, sender = multiprocessing.Pipe(duplex=False)
                pipes.append(receiver)
                with sender:
                    arguments = (work, longest_first[first::count], sender, pipes)
                    worker = multiprocessing.get_context("fork").Process(target=_serve, args=arguments)
                    worker.start()
                workers.append(worker)
        while pipes:
            for pipe in list[Any](wait(pipes)):
                try:
                    analysis = _Unpickler(pipe.recv_bytes(), by_id).load()
                except (EOFError, OSError):
                    pipes.remove(pipe)
                else:
                    done[analysis.document.id] = analysis
                    progress(len(done) / len(texts))
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
    return [done.get(text.id) or work(text, no_progress) for text in texts]


def _serve(
    work: Work, texts: Sequence[Document], sender: Connection, receivers: Sequence[Connection]
) -> None:
    # Collecting the parent's objects would copy every page that holds one.
    gc.freeze()
    # With no reader but the parent, sending fails once the parent has gone.
    for receiver in receivers:
        receiver.close()
    # The parent repeats whatever is not sent, and so reports any error itself.
    with suppress(Exception, KeyboardInterrupt):
        for text in texts:
            analysis, file = work(text, no_progress), io.BytesIO()
            for matches in filter(None, (analysis.in_sources, analysis.in_classmates)):
                # The first weighing finds the text's regions, and they travel with the matches.
                matches.weigh(Decisions())
            _Pickler(file).dump(analysis)
            sender.send_bytes(file.getvalue())


class _Pickler(pickle.Pickler):
    """A document travels as its id, since the parent has it."""

    def persistent_id(self, value: object) -> str | None:
        return value.id if isinstance(value, Document) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, documents: Mapping[str, Document]) -> None:
        super().__init__(io.BytesIO(data))
        self.documents = documents

    def persistent_load(self, document_id: str) -> Document:
        return self.documents[document_id]
