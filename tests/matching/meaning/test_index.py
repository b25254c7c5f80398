import json

import numpy as np
import pytest

from aradash.matching.meaning import MeaningIndex, find_meaning_matches
from aradash.text import Document
from tests.matching.meaning.samples import ENGLISH, HONEST, ORIGINAL, essay, source
from tests.matching.prose import prose


def test_a_saved_index_is_mapped_and_gives_the_same_matches(tmp_path):
    index = MeaningIndex.build([source(HONEST, name="other"), Document("empty", ""), source(ENGLISH, "en")])
    index.save(tmp_path)
    loaded = MeaningIndex.load(tmp_path)
    expected = find_meaning_matches(essay(ORIGINAL), [index])
    assert expected.matches and find_meaning_matches(essay(ORIGINAL), [loaded]) == expected
    assert isinstance(loaded.sketches.base, np.memmap)


def test_an_empty_index_can_be_saved(tmp_path):
    MeaningIndex.build([]).save(tmp_path)
    assert MeaningIndex.load(tmp_path).source_ids == ()


def test_an_index_takes_under_eight_bytes_a_word(tmp_path):
    document = Document("", prose(0, 1000))
    MeaningIndex.build([document]).save(tmp_path)
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 8 * len(document.tokens)


def test_another_version_or_no_index_is_refused(tmp_path):
    with pytest.raises(OSError):
        MeaningIndex.load(tmp_path)
    MeaningIndex.build([source(ORIGINAL)]).save(tmp_path)
    (tmp_path / "meaning.json").write_text(json.dumps({"version": 0, "source_ids": ["source"]}))
    with pytest.raises(ValueError, match="another version"):
        MeaningIndex.load(tmp_path)


def test_a_large_index_is_searched_block_by_block(monkeypatch):
    sources = [*(Document("", prose(seed, 40)) for seed in range(5)), source(ENGLISH, "en")]
    expected = find_meaning_matches(essay(ORIGINAL), [MeaningIndex.build(sources)])
    monkeypatch.setattr("aradash.matching.meaning.index._BLOCK", 50)
    monkeypatch.setattr("aradash.matching.meaning.index._MOST_KEPT_UNPACKED", 0)
    assert (
        expected.matches and find_meaning_matches(essay(ORIGINAL), [MeaningIndex.build(sources)]) == expected
    )
