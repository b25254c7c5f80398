"""What is checked, and against what."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from aradash.lookup.record import Search
from aradash.review.cache import ids_of
from aradash.review.marking import DraftChoice, version_ids
from aradash.text import Document

if TYPE_CHECKING:
    from aradash.store import Collection


class KnownFor(NamedTuple):
    """An upload of known writing, and a text that it was given for."""

    known_id: str
    text_id: str


@dataclass(frozen=True)
class Materials:
    texts: tuple[Document, ...] = ()
    sources: tuple[Document, ...] = ()
    collections: tuple["Collection", ...] = ()
    templates: tuple[Document, ...] = ()
    """The assignment's own wording."""
    drafts: frozenset[DraftChoice] = frozenset()
    """The reviewer's word on which files are earlier drafts."""
    find_drafts: bool = True
    """Whether the others are recognised by their names."""
    known: tuple[Document, ...] = ()
    """Writing known to be a student's. Each applies only to the texts that `known_for` names."""
    known_for: tuple[KnownFor, ...] = ()
    known_collections: tuple["Collection", ...] = ()
    """They hold known writing under the students' names."""
    searches: tuple[Search, ...] = ()
    """What was looked up online, oldest first. What it found is among the sources."""

    def known_of(self, text: Document) -> tuple[Document, ...]:
        """What was given for an earlier version is the same student's."""
        versions = version_ids(text)
        given = {each.known_id for each in self.known_for if each.text_id in versions}
        return tuple(each for each in self.known if each.id in given)

    @property
    def has_known(self) -> bool:
        return bool(self.known_for or self.known_collections)

    @property
    def has_sources(self) -> bool:
        return bool(self.sources) or any(collection.size for collection in self.collections)

    @property
    def sources_version(self) -> Hashable:
        """Changes whenever the sources or a collection do."""
        return ids_of(self.sources), tuple((each.name, each.revision) for each in self.collections)
