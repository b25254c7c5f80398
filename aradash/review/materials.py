"""What is checked, and against what."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aradash.review.cache import ids_of
from aradash.review.marking import DraftChoice
from aradash.text import Document

if TYPE_CHECKING:
    from aradash.store import Collection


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

    @property
    def has_sources(self) -> bool:
        return bool(self.sources) or any(collection.size for collection in self.collections)

    @property
    def sources_version(self) -> Hashable:
        """Changes whenever the sources or a collection do."""
        return ids_of(self.sources), tuple((each.name, each.revision) for each in self.collections)
