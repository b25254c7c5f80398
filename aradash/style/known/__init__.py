"""Compares a text with writing known to be the student's. docs/style-model.md gives the method."""

from aradash.style.known.compare import compare_with_known
from aradash.style.known.verdict import KnownAnswer, KnownPiece, KnownVerdict

__all__ = ["KnownAnswer", "KnownPiece", "KnownVerdict", "compare_with_known"]
