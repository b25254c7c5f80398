import pytest

from aradash.text import Document
from aradash.text.regions import find_regions


@pytest.fixture
def found():
    """The text of each region of one kind."""

    def texts(kind, text, parts=()):
        regions = find_regions(Document("", text, parts))
        return [region.span.of(text) for region in regions if region.kind == kind]

    return texts


@pytest.fixture
def prose():
    """Ordinary words without punctuation."""
    words = ["كانت", "المدينة", "تتسع", "شرقا", "حين", "وصل", "إليها", "التجار", "الجدد"]
    return lambda count: " ".join(words[index % len(words)] for index in range(count))
