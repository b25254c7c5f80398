"""The sections of the report on several texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from aradash.charts.palette import CATEGORIES
from aradash.reports import cards
from aradash.reports.blocks import Block, Cell, Chart, Heading, Paragraph, Table
from aradash.reports.drawing import to_svg
from aradash.reports.excerpts import opening
from aradash.reports.subject import Subject, scopes
from aradash.reports.wording import describe_failure, describe_reason, percent, verdict_caution
from aradash.review import Evidence, Finding, Kind, TextReview
from aradash.text import Span

_MOST_PAIRS = 100
_MOST_PASSAGES = 60
_PASSAGE_WORDS = 100
# Two places hold one passage when they share this much of the longer.
_SAME_PASSAGE = 0.7


class _Passage(NamedTuple):
    text: TextReview
    finding: Finding
    holders: dict[str, None]
    """The ids of the texts that have it, in order."""


def overview(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    t = subject.t
    if subject.is_class:
        yield Paragraph(subject.class_answer(), "lead")
    if subject.review.pairs:
        yield Paragraph(t("class.no_direction"))
    yield Paragraph(subject.compared())
    if partly_read := [each.id for each in subject.review.analysis.materials.sources if each.unread_pages]:
        yield Paragraph(t("reading.unread_sources", names=subject.named(partly_read)), "notice")
    yield Paragraph(t("report.how_to_read"), "quiet")
    yield Heading(t("class.submissions"))
    widths = {"text": 3.9, "words": 1.2, "sources": 2, "classmates": 2, "style": 2.5, "disguise": 1.3}
    ranked = sorted(texts, key=lambda text: -max((evidence.share for _, evidence in scopes(text)), default=0))
    columns = {t(f"column.{name}"): width for name, width in widths.items()}
    yield Table.of(columns, [_text_row(subject, text) for text in ranked])
    if subject.unreadable:
        yield Heading(t("report.not_read"), 2)
    for error in subject.unreadable:
        yield Paragraph(describe_failure(error, t, subject.review.decisions.anonymous), "notice")


def _text_row(subject: Subject, text: TextReview) -> list[Cell]:
    style, signs = text.analysis.style, len(text.analysis.signs)
    return [
        Cell(subject.name(text.document.id), " ".join(subject.short_cautions(text))),
        Cell(f"{len(text.document.tokens):,}"),
        _score(subject, text.sources),
        _score(subject, text.classmates),
        Cell(
            subject.style_answer(text),
            style="alert" if style and style.verdict and style.flagged else "plain",
        ),
        Cell(f"{signs:,}", style="alert") if signs else Cell("–"),
    ]


def _score(subject: Subject, evidence: Evidence | None) -> Cell:
    if evidence is None:
        return Cell(subject.t("summary.not_compared"))
    quoted = evidence.share_of(Kind.QUOTATION)
    detail = f"{subject.t('kind.quotation')} {percent(quoted)}" if quoted else ""
    return Cell(percent(evidence.share), detail, share=evidence.share)


def pairs(subject: Subject) -> Iterator[Block]:
    t, review = subject.t, subject.review
    if not review.pairs:
        return
    from aradash.charts.grids import class_heat_map

    def member(text_id: str) -> Cell:
        return Cell(subject.name(text_id), " ".join(subject.short_cautions(review.texts[text_id])))

    yield Heading(t("class.pairs"))
    widths = {
        "report.first": 3.2,
        "column.of_first": 1.8,
        "report.second": 3.2,
        "column.of_second": 1.8,
        "column.shared_words": 1.4,
    }
    rows = [
        [
            member(pair.first),
            Cell(percent(pair.first_share), share=pair.first_share),
            member(pair.second),
            Cell(percent(pair.second_share), share=pair.second_share),
            Cell(f"{pair.words:,}"),
        ]
        for pair in review.pairs[:_MOST_PAIRS]
    ]
    yield Table.of({t(key): width for key, width in widths.items()}, rows)
    if len(review.pairs) > _MOST_PAIRS:
        yield Paragraph(t("class.pairs_cut", shown=_MOST_PAIRS, count=len(review.pairs)), "quiet")
    yield Heading(t("class.groups"))
    yield Paragraph(t("class.groups_help"), "quiet")
    groups = [
        [str(number), f"{len(group):,}", t("list.separator").join(map(subject.name, group))]
        for number, group in enumerate(review.groups, start=1)
    ]
    yield Table.of({t("column.group"): 1, t("column.size"): 1, t("column.members"): 9}, groups)
    yield Heading(t("class.heat_map"))
    yield Paragraph(t("report.heat_map"), "quiet")
    height = min(540, 30 * sum(map(len, review.groups)))
    yield Chart(to_svg(class_heat_map(review, subject.names, t), 540, height), t("class.heat_map"))


def passages(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    t = subject.t
    for scope, colour in (("class", CATEGORIES[0]), ("sources", CATEGORIES[2])):
        if not (found := _each_passage_once(texts, scope)):
            continue
        yield Heading(t(f"summary.{scope}"))
        yield Paragraph(t("report.once"), "quiet")
        yield cards.legend(subject, colour)
        for number, (text, finding, holders) in enumerate(found[:_MOST_PASSAGES], start=1):
            remarks = subject.other_partners(finding.match) if scope == "sources" else []
            if others := [
                each for each in holders if each not in (text.document.id, finding.match.source_id)
            ]:
                remarks.append(t("report.also_in", names=t("list.separator").join(map(subject.name, others))))
            yield replace(
                cards.match_card(subject, text, finding, colour, _PASSAGE_WORDS, remarks), number=number
            )
        if len(found) > _MOST_PASSAGES:
            yield Paragraph(t("report.longest_only", shown=_MOST_PASSAGES, count=len(found)), "quiet")


def _each_passage_once(texts: Sequence[TextReview], scope: str) -> list[_Passage]:
    """Longest first. Findings are one passage when they meet at the same place in any document."""
    found = [
        (text, finding)
        for text in texts
        for each, evidence in scopes(text)
        for finding in evidence.findings
        if each == scope and finding.counted_words
    ]
    kept: list[_Passage] = []
    shown: dict[str, dict[Span, _Passage]] = defaultdict(dict)
    for text, finding in sorted(found, key=lambda pair: -pair[1].counted_words):
        span, text_id = finding.match.span, text.document.id
        places = [
            (each.source_id, each.source_span) for each in finding.partners if _is_same(each.span, span)
        ]
        places.append((text_id, span))
        earlier = (each for key, at in places for other, each in shown[key].items() if _is_same(at, other))
        if (passage := next(earlier, None)) is None:
            kept.append(passage := _Passage(text, finding, {}))
        passage.holders[text_id] = None
        for key, at in places:
            shown[key].setdefault(at, passage)
    return kept


def _is_same(first: Span, second: Span) -> bool:
    return first.overlap(second) >= _SAME_PASSAGE * max(first.length, second.length)


def style(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    t = subject.t
    verdicts = [(text, text.analysis.style.verdict) for text in texts if text.analysis.style]
    differing = [(text, verdict) for text, verdict in verdicts if verdict and verdict.stretches]
    if not differing:
        return
    yield Heading(t("summary.style"))
    yield Paragraph(verdict_caution(differing[0][1], t), "quiet")
    rows = [
        [
            Cell(subject.name(text.document.id)),
            Cell(opening(text.document, stretch.span), style="quote"),
            Cell(
                " · ".join(subject.stretch_facts(text, stretch)),
                " ".join(describe_reason(r, t) for r in stretch.reasons),
            ),
        ]
        for text, verdict in differing
        for stretch in verdict.stretches
    ]
    yield Table.of({t("column.text"): 2, t("report.opening"): 3, t("report.reasons"): 4}, rows)


def exclusions(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    """Matched words that are not ordinary text, and whether they count."""
    t = subject.t
    rows = [
        [subject.name(text.document.id), t(f"summary.{scope}"), " ".join(lines)]
        for text in texts
        for scope, evidence in scopes(text)
        if (lines := subject.other_kinds(evidence))
    ]
    if rows:
        yield Heading(t("report.other_kinds"))
        yield Table.of({t("column.text"): 3, t("report.comparison"): 2.2, t("report.kinds"): 5}, rows)
