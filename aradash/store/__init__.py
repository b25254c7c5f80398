"""Saved collections of sources and past submissions. docs/collections.md describes the format."""

from aradash.store.adding import Added
from aradash.store.collection import ARCHIVE_SUFFIX, Collection
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.library import CollectionSummary, Library
from aradash.store.texts import SavedText

__all__ = [
    "ARCHIVE_SUFFIX",
    "Added",
    "Collection",
    "CollectionSummary",
    "Library",
    "SavedText",
    "StoreError",
    "StoreProblem",
]
