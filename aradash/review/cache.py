"""Results of slow steps, kept for one reviewer."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from aradash.text import Document

T = TypeVar("T")


class Cache:
    """Holds the latest result of each step, and forgets a document's results along with the document."""

    def __init__(self) -> None:
        self._general: dict[str, tuple[Hashable, Any]] = {}
        self._by_document: WeakKeyDictionary[Document, dict[str, tuple[Hashable, Any]]] = WeakKeyDictionary()

    def get(self, step: str, inputs: Hashable, compute: Callable[[], T], of: Document | None = None) -> T:
        """`inputs` names documents by id, so that it keeps none of them alive."""
        steps = self._general if of is None else self._by_document.setdefault(of, {})
        entry = steps.get(step)
        if entry is None or entry[0] != inputs:
            entry = steps[step] = (inputs, compute())
        return entry[1]

    def __reduce__(self) -> tuple[type, tuple]:
        """Another process starts with an empty one."""
        return Cache, ()


def ids_of(documents: Iterable[Document]) -> tuple[str, ...]:
    return tuple(document.id for document in documents)
