"""A match by meaning, clause beside clause, so that a reader can judge it without trusting a number."""

from aradash.matching.meaning import align
from aradash.matching.result import Match
from aradash.presentation import excerpts
from aradash.presentation.blocks import Run
from aradash.presentation.colours import colour
from aradash.text import Document, Span

ClauseRow = tuple[list[Run], list[Run]]
"""The text's side and the source's. One is empty where nothing corresponds."""


def clause_rows(document: Document, source: Document, match: Match) -> list[ClauseRow]:
    alignment, rows = align(document, source, match), []
    for clause, source_clause in alignment.clauses:
        pairs = [
            pair
            for pair in (alignment.words if clause and source_clause else ())
            if _holds(clause, pair.span) and _holds(source_clause, pair.source_span)
        ]
        own, theirs = [pair.span for pair in pairs], [pair.source_span for pair in pairs]
        rows.append((_side(document, clause, own), _side(source, source_clause, theirs)))
    return rows


def _holds(clause: Span | None, word: Span) -> bool:
    return clause is not None and clause.overlap(word) > 0


def _side(document: Document, clause: Span | None, words: list[Span]) -> list[Run]:
    """Each pair of words takes the next colour."""
    if clause is None:
        return []
    layers = [(number, [word]) for number, word in enumerate(words)]
    return [
        Run(run.text, "corresponds", colour(run.style)) if isinstance(run.style, int) else run
        for run in excerpts.trimmed(excerpts.runs(document, clause, layers))
    ]
