import re
import subprocess
import sys
import textwrap

import numpy as np
import pytest

from aradash.style.detector import MINIMUM_WORDS, analyse_style, error_rates, judge_style
from aradash.style.detector.model import shipped_model
from aradash.style.detector.search import SECTION_BLOCKS
from aradash.style.verdict import Answer, ReasonKind, Sensitivity
from aradash.text import Document, Span
from aradash.text.normalise import fold


def analysed(text):
    return analyse_style(Document("a", text))


def memoir(two_voices):
    return Span(two_voices.index("ولعمري"), two_voices.index("ما مات!") + len("ما مات!"))


def test_one_voice_has_no_break(one_voice):
    verdict = judge_style(analysed(one_voice))
    assert (verdict.answer, verdict.stretches) == (Answer.NO_BREAK, ())
    assert verdict.false_alarm_rate == error_rates()[Sensitivity.STANDARD].false_alarms


def test_an_inserted_voice_is_found_where_it_is(two_voices):
    analysis = analysed(two_voices)
    verdict = judge_style(analysis)
    (stretch,) = verdict.stretches
    assert stretch.span.overlap(memoir(two_voices)) > 0.9 * max(
        stretch.span.length, memoir(two_voices).length
    )
    assert analysis.scores.max() == stretch.score > verdict.threshold
    assert len(analysis.scores) == len(analysis.spans)


def test_an_insertion_is_found_in_a_text_of_several_sections(one_voice, two_voices):
    random = np.random.default_rng(0)
    sentences = one_voice.replace("\n", " ").split(". ")[1:-1]
    before, after = (". ".join(random.choice(sentences, count)) + ".\n" for count in (600, 300))
    inserted = memoir(two_voices).of(two_voices)
    analysis = analysed(f"{before}{inserted}\n{after}")
    assert len(analysis.spans) > SECTION_BLOCKS
    best = [
        span
        for span, score in zip(analysis.spans, analysis.scores, strict=True)
        if score == analysis.scores.max()
    ]
    assert (best[0].start, best[-1].end) == pytest.approx((len(before), len(before + inserted)), abs=200)


@pytest.mark.parametrize(("memoir_first", "level"), [(True, Sensitivity.KEEN), (False, Sensitivity.STANDARD)])
def test_of_two_authors_in_turn_the_shorter_part_is_flagged(two_voices, memoir_first, level):
    """The standard level misses this opening, as it does most long parts: see docs/style-model.md."""
    shorter = memoir(two_voices).of(two_voices)
    longer = two_voices.replace(shorter, "")
    text = f"{shorter}\n{longer}" if memoir_first else f"{longer}\n{shorter}"
    (stretch,) = judge_style(analysed(text), level).stretches
    assert stretch.span.of(text) == shorter


@pytest.mark.parametrize(
    "change",
    [
        lambda text: re.sub("(?<=[ب-غ])", "\u064e", text[:6000]) + text[6000:],
        lambda text: "\n".join(textwrap.fill(line, 70) for line in text.split("\n")),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace(".\n", ".\nعنوان جديد للفصل\n"),
        lambda text: text + "\n" + "An abstract in English follows the essay. " * 20,
        lambda text: text.replace(".\n", ". «وما الناس إلا هالك وابن هالك، وذو نسب في الهالكين عريق»\n", 4),
    ],
)
def test_vowels_wrapping_and_what_is_set_aside_change_no_score(two_voices, change):
    assert analysed(change(two_voices)).scores == pytest.approx(analysed(two_voices).scores)


def test_counted_reasons_are_true_of_the_text(two_voices):
    analysis, checked = analysed(two_voices), set()
    for first in range(0, len(analysis.spans) - 12, 6):
        span = Span(analysis.spans[first].start, analysis.spans[first + 11].end)
        sides = span.of(two_voices), two_voices[: span.start] + " " + two_voices[span.end :]
        reasons = analysis.evidence.reasons(first, first + 12)
        assert reasons
        for reason in reasons:
            checked.add(reason.kind)
            if reason.kind is ReasonKind.WORD:
                assert [fold(side).split().count(fold(reason.term)) for side in sides] == [
                    reason.inside,
                    reason.outside,
                ]
            if reason.kind is ReasonKind.PUNCTUATION:
                assert [side.count(reason.term) for side in sides] == [reason.inside, reason.outside]
    assert checked >= {ReasonKind.WORD, ReasonKind.PUNCTUATION}


def test_means_in_reasons_are_worked_out_from_the_text():
    short, long = "ماء " * 9 + "ماء. ", "مستشفى " * 29 + "مستشفى. "
    reasons = analysed(short * 30 + long * 5 + short * 30).evidence.reasons(30, 35)
    means = {reason.kind: (reason.inside, reason.outside) for reason in reasons}
    assert means[ReasonKind.SENTENCE_LENGTH] == (30, 10)
    assert means[ReasonKind.WORD_LENGTH] == (6, 3)
    assert means[ReasonKind.VOCABULARY] == (0, 1)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("", Answer.TOO_SHORT),
        ("...", Answer.TOO_SHORT),
        ("ماء " * (MINIMUM_WORDS - 1) + ".", Answer.TOO_SHORT),
        ("ماء " * MINIMUM_WORDS + ".", Answer.NO_BREAK),
        ("ماء " * 20_000, Answer.NO_BREAK),
        ("جاء الماء إلى المدينة من النهر البعيد في الصباح. " * 700, Answer.NO_BREAK),
        ("Water comes to the city. " * 200, Answer.NOT_ARABIC),
        ("چگونه شهرهای بزرگ آب را به مردم می‌رسانند. " * 100, Answer.NOT_ARABIC),
    ],
    ids=lambda value: value[:12],
)
def test_odd_texts_get_a_plain_answer(text, answer):
    analysis = analysed(text)
    assert judge_style(analysis).answer is answer
    assert np.isfinite(analysis.scores).all()


def test_a_keener_level_costs_more_and_finds_more_and_longer_texts_need_more():
    cautious, standard, keen = (error_rates()[level] for level in Sensitivity)
    assert 0 < cautious.false_alarms < standard.false_alarms < 0.05 < keen.false_alarms
    assert cautious.detections < standard.detections < keen.detections
    threshold = shipped_model().calibration.threshold
    table = np.array(
        [[threshold(level, words) for words in (300, 3000, 30_000, 2_000_000)] for level in Sensitivity]
    )
    assert (np.diff(table, axis=0) < 0).all()
    assert (np.diff(table, axis=1) > 0).all()


def test_progress_rises_to_one(one_voice):
    seen = []
    analyse_style(Document("a", one_voice), progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1


def test_judging_and_mapping_do_not_import_scikit_learn():
    script = """
import sys
from aradash.style.detector import analyse_style
from aradash.style.style_map import train_style_map
from aradash.text import Document
document = Document("a", "\\u0645\\u0627\\u0621 " * 900)
sys.exit(not analyse_style(document).spans or not train_style_map(document) or "sklearn" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
