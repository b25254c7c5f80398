"""A match or a style stretch as a card of a printed report."""

from collections.abc import Sequence
from itertools import accumulate

from aradash.i18n import isolate
from aradash.matching.differences import differing_words
from aradash.matching.result import Match
from aradash.presentation import excerpts
from aradash.presentation.blocks import Card, Legend, Run, RunStyle, Side
from aradash.presentation.clauses import clause_rows
from aradash.presentation.colours import FLAGGED
from aradash.presentation.excerpts import Layer
from aradash.presentation.matches import printed_facts, source_labels, source_link
from aradash.presentation.presenter import Presenter
from aradash.presentation.printable import shortened
from aradash.presentation.style import ShownStretch
from aradash.review import Finding, TextReview
from aradash.text import Document, Span

_LONGEST_LABEL = 90
# A long passage can hold hundreds of verses.
_MOST_FACTS = 12
_STRETCH_WORDS = 160


class _Column:
    """One document's side of a card."""

    def __init__(
        self, document: Document, span: Span, starts: Sequence[int], layers: Sequence[Layer]
    ) -> None:
        self.document, self.span, self.layers = document, span, layers
        self.whole = excerpts.with_context(document, span) if layers else span
        self.rows = excerpts.row_spans(document, starts, self.whole)

    def side(self, presenter: Presenter) -> Side:
        name = isolate(shortened(presenter.names[self.document.id], _LONGEST_LABEL))
        facts = [name, source_labels(presenter, self.document), presenter.place(self.document, self.span)]
        label = " · ".join(filter(None, facts))
        return Side(
            label, excerpts.direction(self.document, self.span), source_link(presenter, self.document.id)
        )

    def row(self, number: int) -> list[Run]:
        layers = [("context", [self.whole]), *self.layers] if self.layers else []
        return excerpts.trimmed(excerpts.runs(self.document, self.rows[number], layers))


def match_card(
    presenter: Presenter,
    text: TextReview,
    finding: Finding,
    colour: str,
    most_words: int,
    remarks: Sequence[str],
) -> Card:
    t, match, counted = presenter.t, finding.match, presenter.review.decisions.counted
    document, source = text.document, presenter.documents[match.source_id]
    starts, source_starts = excerpts.lined_up(document, source, match)
    differing, source_differing = differing_words(document, source, match)
    uncounted = [span for kind, span in finding.pieces if finding.dismissed or kind not in counted]
    here = [("shared", [match.span]), ("uncounted", uncounted), ("differs", differing)]
    there = [
        ("shared" if finding.counted_words else "uncounted", [match.source_span]),
        ("differs", source_differing),
    ]
    columns = [
        _Column(document, match.span, starts, here),
        _Column(source, match.source_span, source_starts, there),
    ]

    facts = printed_facts(presenter, text, finding)
    if finding.note:
        remarks = [*remarks, t("report.note", note=isolate(finding.note))]
    if len(facts) > _MOST_FACTS:
        facts[_MOST_FACTS - 2 : -1] = ["…"]
    return Card(
        number=finding.number,
        colour=colour,
        facts=" · ".join(facts),
        sides=[column.side(presenter) for column in columns],
        rows=_clauses(presenter, document, source, match, most_words)
        if match.by_meaning
        else _rows(presenter, columns, starts, most_words),
        remarks=remarks,
    )


def stretch_card(presenter: Presenter, document: Document, stretch: ShownStretch) -> Card:
    starts = excerpts.row_starts(document, stretch.span)
    column = _Column(document, stretch.span, starts, ())
    rows = _rows(presenter, [column], starts, _STRETCH_WORDS)
    return Card(
        stretch.number, FLAGGED, " · ".join(stretch.facts), [column.side(presenter)], rows, stretch.reasons
    )


def legend(presenter: Presenter, colour: str) -> Legend:
    styles: list[RunStyle] = ["shared", "differs", "uncounted", "context"]
    if any(each.meaning_words for text in presenter.review.texts.values() for each in text.comparisons):
        styles.append("corresponds")
    return Legend([Run(presenter.t(f"report.legend.{style}"), style, colour) for style in styles], colour)


def _clauses(
    presenter: Presenter, document: Document, source: Document, match: Match, most_words: int
) -> list[Sequence[Sequence[Run]] | str]:
    rows = clause_rows(document, source, match)
    starts = [0, *accumulate(sum(len(run.text.split()) for run in own) for own, _ in rows)][:-1]
    return [
        presenter.t("report.left_out", count=left_out) if row is None else rows[row]
        for row, left_out in excerpts.abridged(starts, most_words)
    ]


def _rows(
    presenter: Presenter, columns: Sequence[_Column], starts: Sequence[int], most_words: int
) -> list[list[list[Run]] | str]:
    return [
        presenter.t("report.left_out", count=left_out) if row is None else [each.row(row) for each in columns]
        for row, left_out in excerpts.abridged(starts, most_words)
    ]
