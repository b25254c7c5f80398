"""All that one browser has loaded and decided. It lives in memory only."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from aradash.reading import ReadError
from aradash.review import Cache, Decisions
from aradash.text import Document, Progress
from aradash.ui.jobs import Job

T = TypeVar("T")


class Shelf(StrEnum):
    TEXTS = "texts"
    SOURCES = "sources"
    TEMPLATES = "templates"
    TO_SAVE = "to_save"
    """Files on their way into a collection."""


@dataclass
class Workspace:
    shelves: dict[Shelf, tuple[Document, ...]] = field(default_factory=lambda: dict.fromkeys(Shelf, ()))
    failures: tuple[ReadError, ...] = ()
    failures_seen: tuple[ReadError, ...] = ()
    """Their messages are hidden, but reports go on listing them."""
    example_ids: list[str] = field(default_factory=list)
    decisions: Decisions = field(default_factory=Decisions)
    choices: dict[str, Any] = field(default_factory=dict)
    """Each widget's value, by name."""
    cache: Cache = field(default_factory=Cache)
    jobs: dict[str, Job] = field(default_factory=dict)
    readings: list[Job] = field(default_factory=list)
    """Uploads that are still being read, oldest first."""

    @property
    def texts(self) -> tuple[Document, ...]:
        return self.shelves[Shelf.TEXTS]

    @property
    def characters(self) -> int:
        return sum(len(document.text) for shelf in self.shelves.values() for document in shelf)

    def add(self, shelf: Shelf, documents: Iterable[Document]) -> None:
        self.shelves[shelf] += tuple(documents)

    def remove(self, ids: Iterable[str]) -> None:
        gone = set(ids)
        self.shelves = {
            shelf: tuple(d for d in held if d.id not in gone) for shelf, held in self.shelves.items()
        }

    def job(self, name: str, key: Hashable, work: Callable[[Progress], T]) -> Job[T]:
        """The running or finished job of this name, or a new one if its inputs have changed."""
        job = self.jobs.get(name)
        if job is None or job.key != key:
            if job:
                job.cancel()
            job = self.jobs[name] = Job(key, work, after=job)
        return job

    def drop_results(self) -> None:
        """They are computed again, the same, when next needed."""
        for job in list(self.jobs.values()):
            job.cancel()
        self.jobs, self.cache = {}, Cache()

    def clear(self) -> None:
        """Forget everything but the language."""
        self.drop_results()
        for job in self.readings:
            job.cancel()
        kept = {name: value for name, value in self.choices.items() if name == "language"}
        vars(self).update(vars(Workspace(choices=kept)))
