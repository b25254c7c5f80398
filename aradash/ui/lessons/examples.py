"""The text that each lesson starts with. Each is chosen to show its point, and the screen says so."""

from functools import cache

from aradash.review.planting import inserted
from aradash.text import Document, Span
from aradash.ui.components.examples import kept_example

EXAMPLE_OF = {
    "window": "two_voices",
    "training": "regulation",
    "correlation": "single_voice",
    "fool": "report",
    "alarm": "single_voice",
}


@cache
def with_regulation() -> tuple[Document, Span]:
    """The four maps respond to repetition, so their example has a formulaic passage put in."""
    return inserted(kept_example("single_voice")[0], kept_example("regulation")[0].text.strip())


def example_text(name: str) -> Document:
    return with_regulation()[0] if name == "regulation" else kept_example(name)[0]
