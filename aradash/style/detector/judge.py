"""The instant step: from scored runs to a verdict."""

from aradash.style.detector.analysis import MINIMUM_WORDS, StyleAnalysis
from aradash.style.detector.model import error_rates, shipped_model
from aradash.style.verdict import Answer, Sensitivity, Strength, Stretch, StyleVerdict

_EVEN_ODDS = -0.4
_FURTHER_ALLOWANCE = 2.5
_VERY_STRONG_EXCESS = 1.0


def judge_style(analysis: StyleAnalysis, sensitivity: Sensitivity = Sensitivity.STANDARD) -> StyleVerdict:
    calibration, words = shipped_model().calibration, analysis.judged_words
    threshold = calibration.threshold(sensitivity, words)
    further, stretches = None, []
    if words < MINIMUM_WORDS:
        answer = Answer.TOO_SHORT if analysis.mostly_arabic else Answer.NOT_ARABIC
    elif not analysis.runs or analysis.runs[0].score <= threshold:
        answer = Answer.NO_BREAK
    else:
        answer, further = Answer.DIFFERS, further_threshold(threshold)
        strong = calibration.threshold(Sensitivity.CAUTIOUS, words)
        prose = analysis.evidence.prose
        stretches = [
            Stretch(
                span=prose.span(first, stop),
                words=int(prose.edges[stop] - prose.edges[first]),
                score=score,
                strength=_strength(score - strong),
                reasons=analysis.evidence.reasons(first, stop),
            )
            for first, stop, score in sorted(analysis.runs)
            if score > further
        ]
    false_alarms = error_rates()[sensitivity].false_alarms
    return StyleVerdict(answer, tuple(stretches), threshold, false_alarms, words, MINIMUM_WORDS, further)


def further_threshold(threshold: float) -> float:
    """A text with one sure break likely has others, so they need less evidence."""
    return min(threshold, max(_EVEN_ODDS, threshold - _FURTHER_ALLOWANCE))


def _strength(excess: float) -> Strength:
    """Strong is what the cautious level would flag by itself."""
    if excess <= 0:
        return Strength.MODERATE
    return Strength.STRONG if excess <= _VERY_STRONG_EXCESS else Strength.VERY_STRONG
