"""Remembering a result for as long as its document lives."""

from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from aradash.text.document import Document

Result = TypeVar("Result")


class Remembered(Generic[Result]):
    def __init__(self, compute: Callable[[Document], Result]) -> None:
        self._compute = compute
        self.results: WeakKeyDictionary[Document, Result] = WeakKeyDictionary()
        """A saved review puts here what was found when it was checked."""

    def __call__(self, document: Document) -> Result:
        if document not in self.results:
            self.results[document] = self._compute(document)
        return self.results[document]


def per_document(compute: Callable[[Document], Result]) -> Remembered[Result]:
    """The result must not refer to the document, or neither would ever be freed."""
    return Remembered(compute)
