"""The calibrated detector of changes of author. docs/style-model.md gives its method, figures and limits."""

from aradash.style.detector.analysis import MINIMUM_WORDS, StyleAnalysis, analyse_style
from aradash.style.detector.judge import judge_style
from aradash.style.detector.model import error_rates

__all__ = ["MINIMUM_WORDS", "StyleAnalysis", "analyse_style", "error_rates", "judge_style"]
