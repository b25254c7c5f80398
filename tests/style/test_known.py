import pickle
import re

import numpy as np
import pytest

from aradash.style.known import KnownAnswer, compare_with_known
from aradash.style.known.model import MODEL_FILE, shipped_model
from aradash.style.verdict import ReasonKind, Sensitivity
from aradash.text import Document, Span
from training.style.saving import save_known


def compared(text, *known, **options):
    return compare_with_known(Document("text", text), [Document("known", each) for each in known], **options)


@pytest.fixture(scope="module")
def essay(two_voices, memoir):
    """Plain modern prose, as `one_voice` is, but on another subject."""
    return two_voices[: memoir.start] + two_voices[memoir.end :]


@pytest.fixture(scope="module")
def ornate(two_voices, memoir):
    return memoir.of(two_voices)


def test_the_same_manner_on_another_subject_is_consistent(essay, one_voice):
    verdict = compared(essay, one_voice)
    assert (verdict.answer, verdict.reasons) == (KnownAnswer.CONSISTENT, ())
    assert verdict.likeness > max(verdict.threshold, np.quantile(verdict.other_writers, 0.9))
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_another_manner_differs_for_reasons_that_can_be_counted(ornate, essay):
    verdict = compared(ornate, essay)
    assert verdict.answer is KnownAnswer.DIFFERS
    counts = [
        reason for reason in verdict.reasons if reason.kind in (ReasonKind.WORD, ReasonKind.PUNCTUATION)
    ]
    assert counts
    for reason in counts:
        sides = (re.findall(r"\w+|\S", re.sub("[\u064b-\u0652]", "", text)) for text in (ornate, essay))
        assert [side.count(reason.term) for side in sides] == [reason.inside, reason.outside]


@pytest.mark.parametrize("every", [10_000, 7])
def test_the_text_itself_or_a_draft_of_it_is_not_known_writing(ornate, one_voice, every):
    draft = " ".join("كذلك" if place % every == 1 else word for place, word in enumerate(ornate.split(" ")))
    verdict = compared(ornate, draft, one_voice)
    assert (verdict.repeats, verdict.words_by_document[0]) == ((0,), 0)
    assert verdict.likeness == compared(ornate, one_voice).likeness
    assert compared(ornate, draft).answer is KnownAnswer.TOO_SHORT


def test_a_portfolio_that_holds_the_text_counts_without_it(ornate, one_voice):
    verdict, plain = compared(ornate, f"{one_voice}\n{ornate}"), compared(ornate, one_voice)
    assert (verdict.words, verdict.known_words) == (plain.words, plain.known_words)
    assert verdict.likeness == pytest.approx(plain.likeness)


def test_a_passage_taken_from_the_known_writing_counts_on_neither_side(ornate, one_voice):
    passage = one_voice.splitlines()[4]
    verdict, plain = compared(f"{ornate}\n{passage}", one_voice), compared(ornate, one_voice)
    assert verdict.words == plain.words
    assert verdict.known_words == plain.known_words - len(passage.split()) < plain.known_words - 30


def test_a_known_document_given_twice_counts_once(essay, one_voice):
    assert compared(essay, one_voice, one_voice).known_words == compared(essay, one_voice).known_words


def test_quotations_and_matches_are_left_out(essay, ornate, one_voice):
    plain, added = compared(ornate, essay), one_voice[200:1500].replace("\n", " ")
    assert plain.reasons
    matched = Span(len(ornate), len(ornate) + len(added) + 1)
    for verdict in (
        compared(f"{ornate}\n«{added}»", essay),
        compared(f"{ornate}\n{added}", essay, set_aside=[matched]),
    ):
        assert (verdict.words, verdict.likeness, verdict.reasons) == (
            plain.words,
            plain.likeness,
            plain.reasons,
        )


@pytest.mark.parametrize(
    "little", ["", "...", "ماء", "ماء النهر عذب. " * 20, "Water comes to the city. " * 300]
)
def test_too_little_on_either_side_is_too_short(little, one_voice):
    for verdict in (compared(little, one_voice), compared(one_voice, little), compared(little)):
        assert (verdict.answer, verdict.likeness, verdict.pieces) == (KnownAnswer.TOO_SHORT, None, ())


def test_known_pieces_are_compared_with_other_documents_where_there_are_any(essay, ornate, one_voice):
    alone, together = compared(ornate, one_voice).pieces, compared(ornate, one_voice, essay).pieces
    assert [(piece.document, piece.same_document) for piece in alone] == [(0, True), (0, True)]
    assert {(piece.document, piece.same_document) for piece in together} == {(0, False), (1, False)}
    assert together[0].likeness < alone[0].likeness


def test_a_keener_level_and_more_words_catch_more(essay, ornate, one_voice):
    levels = [compared(essay, one_voice, sensitivity=level) for level in Sensitivity]
    figures = [(each.threshold, each.false_alarm_rate, each.detection_rate) for each in levels]
    assert (np.diff(figures, axis=0) > 0).all()
    assert compared(ornate, one_voice).detection_rate < levels[1].detection_rate


def test_the_model_is_small_and_survives_saving(tmp_path):
    save_known(shipped_model(), tmp_path / "copy.npz")
    assert MODEL_FILE.path.stat().st_size < 3_000_000
    with np.load(MODEL_FILE.path) as shipped, np.load(tmp_path / "copy.npz") as copy:
        assert all(np.array_equal(shipped[name], copy[name]) for name in shipped)
