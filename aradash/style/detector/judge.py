"""The instant step: from scored runs to a verdict."""

from collections.abc import Iterator
from itertools import takewhile

from aradash.style.detector.analysis import MINIMUM_WORDS, StyleAnalysis
from aradash.style.detector.model import error_rates, shipped_model
from aradash.style.verdict import Answer, Sensitivity, Strength, Stretch, StyleVerdict

_MOST_FLAGGED = 0.6
_EVEN_ODDS = 0.0
_FURTHER_ALLOWANCE = 3.0
_VERY_STRONG_EXCESS = 1.0


def judge_style(analysis: StyleAnalysis, sensitivity: Sensitivity = Sensitivity.STANDARD) -> StyleVerdict:
    words = analysis.judged_words
    threshold, further, stretches = _threshold(analysis, sensitivity), None, []
    if words < MINIMUM_WORDS:
        answer = Answer.TOO_SHORT if analysis.mostly_arabic else Answer.NOT_ARABIC
    elif not analysis.runs or analysis.runs[0].score <= threshold:
        answer = Answer.NO_BREAK
    else:
        answer = Answer.DIFFERS
        # A text with one sure break likely has others, so they need less evidence.
        further = min(threshold, max(_EVEN_ODDS, threshold + analysis.support - _FURTHER_ALLOWANCE))
        stretches = sorted(_stretches(analysis, further), key=lambda stretch: stretch.span)
    false_alarms = error_rates()[sensitivity].false_alarms
    return StyleVerdict(answer, tuple(stretches), threshold, false_alarms, words, MINIMUM_WORDS, further)


def _threshold(analysis: StyleAnalysis, sensitivity: Sensitivity) -> float:
    return shipped_model().calibration.threshold(sensitivity, analysis.judged_words) - analysis.support


def _stretches(analysis: StyleAnalysis, threshold: float) -> Iterator[Stretch]:
    """Best first. Most of the text stays unflagged, since a stretch can only differ from a rest."""
    prose, strong = analysis.evidence.prose, _threshold(analysis, Sensitivity.CAUTIOUS)
    room = _MOST_FLAGGED * len(prose)
    for first, stop, score in takewhile(lambda run: run.score > threshold, analysis.runs):
        words = int(prose.edges[stop] - prose.edges[first])
        if words <= room:
            room -= words
            reasons = analysis.evidence.reasons(first, stop)
            yield Stretch(prose.span(first, stop), words, score, _strength(score - strong), reasons)


def _strength(excess: float) -> Strength:
    """Strong is what the cautious level would flag by itself."""
    if excess <= 0:
        return Strength.MODERATE
    return Strength.STRONG if excess <= _VERY_STRONG_EXCESS else Strength.VERY_STRONG
