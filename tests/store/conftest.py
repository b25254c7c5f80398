import random

import pytest

from aradash.matching.matcher import find_matches
from aradash.store import Library
from aradash.text import Document


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "مكتبة #1 100%")


@pytest.fixture
def essay():
    """Makes a text of invented words that shares nothing with another number's."""

    def make(number, words=80):
        draw = random.Random(number).choices
        return Document(
            f"{number}.txt", " ".join("".join(draw("جحخدذرزشصضطظعغق", k=8)) for _ in range(words))
        )

    return make


@pytest.fixture
def sources_of(library):
    """The names of the saved texts that a document matches."""

    def check(document, name="theses"):
        collection = library.open(name)
        matches = find_matches(document, collection.indexes).matches
        return [collection.document(match.source_id).name for match in matches]

    return check
