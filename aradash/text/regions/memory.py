"""Remembering a result for as long as its document lives."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from aradash.text.document import Document

Result = TypeVar("Result")


def per_document(compute: Callable[[Document], Result]) -> Callable[[Document], Result]:
    """The result must not refer to the document, or neither would ever be freed."""
    results: WeakKeyDictionary[Document, Result] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(document: Document) -> Result:
        if document not in results:
            results[document] = compute(document)
        return results[document]

    return remembered
