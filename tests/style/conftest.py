from pathlib import Path

import pytest

from aradash.text import Span

SAMPLES = Path(__file__).parents[2] / "sample_texts"


@pytest.fixture(scope="session")
def one_voice():
    return next((SAMPLES / "single_voice" / "texts").iterdir()).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def two_voices():
    return next((SAMPLES / "two_voices" / "texts").iterdir()).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def memoir(two_voices):
    """The passage of `two_voices` that is in another voice."""
    return Span(two_voices.index("ولعمري"), two_voices.index("ما مات!") + len("ما مات!"))
