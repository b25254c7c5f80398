import re
import subprocess
import sys
import textwrap

import numpy as np
import pytest

from aradash.style.detector import MINIMUM_WORDS, analyse_style, error_rates, judge_style
from aradash.style.detector.model import shipped_model
from aradash.style.detector.search import SECTION_BLOCKS
from aradash.style.verdict import Answer, Sensitivity
from aradash.text import Document


def analysed(text):
    return analyse_style(Document("a", text))


def test_one_voice_has_no_break(one_voice):
    verdict = judge_style(analysed(one_voice))
    assert (verdict.answer, verdict.stretches) == (Answer.NO_BREAK, ())
    assert verdict.false_alarm_rate == error_rates()[Sensitivity.STANDARD].false_alarms


def test_an_inserted_voice_is_found_where_it_is(two_voices, memoir):
    analysis = analysed(two_voices)
    verdict = judge_style(analysis)
    (stretch,) = verdict.stretches
    assert stretch.span.overlap(memoir) > 0.9 * max(stretch.span.length, memoir.length)
    assert analysis.scores.max() == stretch.score > verdict.threshold
    assert len(analysis.scores) == len(analysis.spans)


def test_an_insertion_is_found_in_a_text_of_several_sections(one_voice, two_voices, memoir):
    random = np.random.default_rng(0)
    sentences = one_voice.replace("\n", " ").split(". ")[1:-1]
    before, after = (". ".join(random.choice(sentences, count)) + ".\n" for count in (600, 300))
    inserted = memoir.of(two_voices)
    analysis = analysed(f"{before}{inserted}\n{after}")
    assert len(analysis.spans) > SECTION_BLOCKS
    best = [
        span
        for span, score in zip(analysis.spans, analysis.scores, strict=True)
        if score == analysis.scores.max()
    ]
    assert (best[0].start, best[-1].end) == pytest.approx((len(before), len(before + inserted)), abs=200)


@pytest.mark.parametrize("memoir_first", [True, False])
def test_of_two_authors_in_turn_the_shorter_part_is_flagged(two_voices, memoir, memoir_first):
    shorter = memoir.of(two_voices)
    longer = two_voices.replace(shorter, "")
    text = f"{shorter}\n{longer}" if memoir_first else f"{longer}\n{shorter}"
    (stretch,) = judge_style(analysed(text)).stretches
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


def test_a_part_too_long_for_a_section_is_found_as_one_run(one_voice, two_voices, memoir):
    random = np.random.default_rng(0)
    first, second = (
        ". ".join(random.choice(text.replace("\n", " ").split(". ")[1:-1], count)) + ".\n"
        for text, count in ((one_voice, 900), (memoir.of(two_voices), 300))
    )
    analysis = analysed(first + second)
    assert len(analysis.spans) > 2 * SECTION_BLOCKS
    best = analysis.prose.span(*analysis.runs[0][:2])
    assert best == pytest.approx((0, len(first)), rel=0.1)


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
