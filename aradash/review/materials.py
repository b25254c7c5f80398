"""What is checked, and against what."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aradash.review.cache import ids_of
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

    @property
    def has_sources(self) -> bool:
        return bool(self.sources) or any(collection.size for collection in self.collections)

    @property
    def sources_version(self) -> Hashable:
        """Changes whenever the sources or a collection do."""
        return ids_of(self.sources), tuple((each.name, each.revision) for each in self.collections)
