"""All that one browser has loaded and decided. It lives in memory only."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar
from uuid import uuid4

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
    id: str = field(default_factory=lambda: uuid4().hex)
    shelves: dict[Shelf, tuple[Document, ...]] = field(default_factory=lambda: dict.fromkeys(Shelf, ()))
    failures: dict[Shelf, tuple[ReadError, ...]] = field(default_factory=lambda: dict.fromkeys(Shelf, ()))
    failures_seen: set[ReadError] = field(default_factory=set)
    """Their messages are hidden, but reports go on listing them."""
    example_ids: list[str] = field(default_factory=list)
    decisions: Decisions = field(default_factory=Decisions)
    choices: dict[str, Any] = field(default_factory=dict)
    """Each widget's value, by name."""
    cache: Cache = field(default_factory=Cache)
    jobs: dict[str, Job] = field(default_factory=dict)
    saving: Job | None = None
    """A change to the saved collections."""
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
        """A shelf that is emptied forgets its failures too."""
        gone = set(ids)
        for shelf, held in self.shelves.items():
            self.shelves[shelf] = tuple(document for document in held if document.id not in gone)
            if held and not self.shelves[shelf]:
                self.failures[shelf] = ()
        if not self.texts:
            self.drop_results()

    def hide_failures(self) -> None:
        for shelf, failures in self.failures.items():
            self.failures_seen.update(failures)
            self.failures[shelf] = failures if self.shelves[shelf] else ()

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
