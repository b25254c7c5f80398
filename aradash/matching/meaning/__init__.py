"""Matching by meaning: passages that were translated, or rewritten in other words. See docs/meaning.md."""

from aradash.matching.meaning.alignment import Alignment, ClausePair, CorrespondingWords, align
from aradash.matching.meaning.classmates import compare_class_meaning
from aradash.matching.meaning.index import MEANING_INDEX_VERSION, MeaningIndex
from aradash.matching.meaning.judge import HonestRate, honest_rate
from aradash.matching.meaning.languages import Language, TextLanguage, language_of
from aradash.matching.meaning.matcher import find_meaning_matches
from aradash.matching.meaning.weights import MeaningUnavailableError

__all__ = [
    "MEANING_INDEX_VERSION",
    "Alignment",
    "ClausePair",
    "CorrespondingWords",
    "HonestRate",
    "Language",
    "MeaningIndex",
    "MeaningUnavailableError",
    "TextLanguage",
    "align",
    "compare_class_meaning",
    "find_meaning_matches",
    "honest_rate",
    "language_of",
]
