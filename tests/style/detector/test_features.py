import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.style.detector.analysis import read_style
from aradash.style.detector.candidates import LARGEST_SHARE, SHORTEST_PASSAGE, Section, passages
from aradash.style.detector.model import MODEL_FILE, Network, load_model, shipped_model
from aradash.style.detector.prose import LONGEST_BLOCK, MARKS, read_prose
from aradash.style.detector.search import Run, support, without_overlaps
from aradash.style.detector.similarity import similarities
from aradash.text import Document
from training.style.saving import save_model


def prose_of(text):
    return read_prose(Document("a", text), [])


def marks_of(text):
    return ["".join(m for bit, m in enumerate(MARKS) if marks >> bit & 1) for marks in prose_of(text).marks]


def test_punctuation_belongs_to_the_word_before_it():
    assert marks_of("قال: نعم، في عام 1964. لماذا? هكذا...") == [":", "،", "", ".", "؟", "…"]


def test_note_marks_decimals_and_list_numbers_are_not_punctuation():
    assert marks_of("بلغ 3.5 مترا (12) تقريبا [4]\n2. ثم زاد") == [""] * 5


def test_a_hamza_tells_words_apart_but_vowels_and_presentation_forms_do_not():
    plain, vowelled, shaped, bare = prose_of("إلى إِلَى ﺇﻟﻰ الى").sequence
    assert plain == vowelled == shaped != bare


@given(st.lists(st.sampled_from(["ماء", "ماء", "نهر.", "بحر،", "\n"]), min_size=1, max_size=300))
def test_blocks_cover_every_word_once_and_none_is_too_long(words):
    prose = prose_of(" ".join(words))
    sizes = np.diff(prose.edges)
    assert sizes.sum() == len(words) - words.count("\n")
    assert ((sizes > 0) & (sizes <= LONGEST_BLOCK)).all()


def test_candidates_are_whole_sentences_of_a_minority_of_the_text(one_voice):
    counts = read_style(Document("a", one_voice)).counts
    firsts, stops = passages(counts)
    words = np.append(0, counts.sizes.cumsum())
    lengths = words[stops] - words[firsts]
    assert SHORTEST_PASSAGE <= lengths.min() < lengths.max() <= LARGEST_SHARE * words[-1]
    assert counts.opens_sentence[firsts].all()


def test_prefix_sums_give_the_weighted_mean_similarity(one_voice):
    counts, space = read_style(Document("a", one_voice)).counts, shipped_model().space
    weights = np.sqrt(counts.sizes / counts.sizes.mean())
    one, other = weights[3:9], weights[12:20]
    channels, _ = similarities(counts, space)
    total = channels[:, 3:9, 12:20] @ other @ one
    runs = (np.array([3]), np.array([9])), (np.array([12]), np.array([20]))
    expected = total / (one @ one * other @ other + 0.5)
    assert Section(counts, space).between(*runs)[0] == pytest.approx(expected, abs=1e-3)


def test_a_committee_averages_its_members():
    weights = (np.array([[[1.0]], [[-1.0]]]), np.array([[[2.0]], [[4.0]]]))
    network = Network(weights, (np.zeros((2, 1)), np.ones((2, 1))))
    assert network(np.array([[3.0], [-1.0]])).tolist() == [(7 + 1) / 2, (1 + 5) / 2]


def test_the_better_of_two_overlapping_runs_is_kept():
    runs = [Run(0, 5, 1.0), Run(4, 9, 2.0), Run(9, 12, 0.5)]
    assert without_overlaps(runs) == [Run(4, 9, 2.0), Run(9, 12, 0.5)]


def test_support_comes_from_the_runs_after_the_best():
    assert support([Run(0, 1, 9.0)]) == 0
    assert support([Run(0, 1, 9.0), Run(1, 2, 0.0), Run(2, 3, 0.0)]) == pytest.approx(0.75 * np.log(2))


def test_the_model_is_small_and_survives_saving(tmp_path):
    save_model(shipped_model(), tmp_path / "copy.npz")
    assert MODEL_FILE.path.stat().st_size < 5_000_000
    with np.load(MODEL_FILE.path) as shipped, np.load(tmp_path / "copy.npz") as copy:
        assert sorted(shipped) == sorted(copy)
        assert all(np.array_equal(shipped[name], copy[name]) for name in shipped)
    assert len(load_model(tmp_path / "copy.npz").networks.parts.weights) == 2


def test_the_model_was_trained_on_todays_stems_and_habits(one_voice):
    """Fails when a change to the hashing or the stemmer calls for training.style."""
    counts, space = read_style(Document("a", one_voice)).counts, shipped_model().space
    assert counts.stems[:, space.topic.columns].sum() > 0.85 * counts.stems.sum()
    assert counts.habits[:, space.style.columns].sum() > 0.7 * counts.habits.sum()
