from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[3] / "sample_texts"


@pytest.fixture(scope="session")
def one_voice():
    return next((SAMPLES / "single_voice" / "texts").iterdir()).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def two_voices():
    return next((SAMPLES / "two_voices" / "texts").iterdir()).read_text(encoding="utf-8")
