"""All that one browser has loaded and decided. It lives in memory only."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from threading import Lock
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakValueDictionary

from aradash.reading import ReadError
from aradash.review import Cache, Decisions, Settings
from aradash.review.cache import ids_of
from aradash.review.decisions import Key
from aradash.review.methods import Method, method_of
from aradash.review.submissions import gather_submissions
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
class NoteField:
    key: Key
    typed_at: float = 0.0
    """By the browser's clock. Requests may overtake each other."""


@dataclass
class Workspace:
    id: str = field(default_factory=lambda: uuid4().hex)
    shelves: dict[Shelf, tuple[Document, ...]] = field(default_factory=lambda: dict.fromkeys(Shelf, ()))
    failures: dict[Shelf, tuple[ReadError, ...]] = field(default_factory=lambda: dict.fromkeys(Shelf, ()))
    failures_seen: set[ReadError] = field(default_factory=set)
    """Their messages are hidden, but reports go on listing them."""
    example_ids: list[str] = field(default_factory=list)
    decisions: Decisions = field(default_factory=Decisions)
    collections: tuple[str, ...] = ()
    """The names of those to check against."""
    settings: Settings = field(default_factory=Settings)
    tuned: dict[str, Any] = field(default_factory=dict)
    """The settings of the methods that the review does not use now, by the method's name."""
    choices: dict[str, Any] = field(default_factory=dict)
    """What the last tab in use was looking at. A new or reloaded tab starts from there."""
    cache: Cache = field(default_factory=Cache)
    jobs: dict[str, Job] = field(default_factory=dict)
    saving: Job | None = None
    """A change to the saved collections."""
    readings: list[Job] = field(default_factory=list)
    """Uploads that are still being read, oldest first."""
    note_fields: dict[str, NoteField] = field(default_factory=dict)
    """The fields on screen, by the token that the browser sends what is typed with."""
    _deciding: Lock = field(default_factory=Lock)

    def __post_init__(self) -> None:
        WORKSPACES[self.id] = self

    @property
    def texts(self) -> tuple[Document, ...]:
        """One for each student."""
        files = self.shelves[Shelf.TEXTS]
        return self.cache.get("submissions", ids_of(files), partial(gather_submissions, files, self.cache))

    def decide(self, change: Callable[..., Decisions], *arguments: Any) -> None:
        """Apply one of `Decisions`' methods. Tabs and typed notes arrive on threads of their own."""
        with self._deciding:
            self.decisions = change(self.decisions, *arguments)

    @property
    def characters(self) -> int:
        return sum(len(document.text) for shelf in self.shelves.values() for document in shelf)

    def settings_of(self, method: Method) -> Any:
        in_use = {method_of(each).name: each for each in (self.settings.matching, self.settings.style)}
        return (self.tuned | in_use).get(method.name, method.default)

    def tune(self, settings: Any) -> None:
        """Set one method's parameters, whether or not the review uses that method."""
        self.tuned[method_of(settings).name] = settings
        for role in ("matching", "style"):
            if method_of(getattr(self.settings, role)) is method_of(settings):
                self.settings = replace(self.settings, **{role: settings})

    def use_matcher(self, method: Method) -> None:
        self.tune(self.settings.matching)
        self.settings = replace(self.settings, matching=self.settings_of(method))

    def add(self, shelf: Shelf, documents: Iterable[Document]) -> None:
        self.shelves[shelf] += tuple(documents)

    def remove(self, ids: Iterable[str]) -> None:
        """A shelf that is emptied forgets its failures too."""
        gone = set(ids)
        for shelf, held in self.shelves.items():
            self.shelves[shelf] = tuple(document for document in held if document.id not in gone)
            if held and not self.shelves[shelf]:
                self.failures[shelf] = ()
        if not self.shelves[Shelf.TEXTS]:
            self.drop_results()

    def hide_failures(self) -> None:
        for shelf, failures in self.failures.items():
            self.failures_seen.update(failures)
            self.failures[shelf] = failures if self.texts else ()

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


WORKSPACES: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
"""By id, which only the workspace's own pages know."""
