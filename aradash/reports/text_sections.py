"""The sections of the report on one text."""

from collections.abc import Iterator

from aradash.charts.palette import CATEGORIES, NEUTRAL, colour
from aradash.reports import cards
from aradash.reports.blocks import Block, Cell, Chart, Heading, Paragraph, Strip, Table, Tile, Tiles
from aradash.reports.drawing import to_svg
from aradash.reports.subject import Subject, scopes
from aradash.reports.wording import percent, set_aside_facts, verdict_caution
from aradash.review import Evidence, Kind, TextReview
from aradash.text import Document
from aradash.text.regions import MATCH_KINDS

_PASSAGE_WORDS = 1000
_MOST_STRETCHES = 40
# The share of the strip that a number needs.
_NUMBER_ROOM = 0.03


def summary(subject: Subject, text: TextReview) -> Iterator[Block]:
    t, style = subject.t, text.analysis.style
    for caution in subject.identical(text) + subject.warnings(text):
        yield Paragraph(caution, "notice")
    tiles = [
        Tile(
            t(f"summary.{scope}"),
            percent(evidence.share),
            [subject.headline(evidence, scope), *subject.other_kinds(evidence)],
            alert=evidence.share > 0,
        )
        for scope, evidence in scopes(text)
    ]
    if text.sources is None:
        tiles.insert(0, Tile(t("summary.sources"), t("summary.not_compared"), [subject.headline(None)]))
    differs = bool(style and style.verdict and style.flagged)
    yield Tiles(
        [*tiles, Tile(t("summary.style"), subject.style_answer(text), [subject.style(text)], differs)]
    )
    yield from (Paragraph(line, "notice") for line in subject.disguise(text))
    yield Paragraph(subject.compared())
    yield Paragraph(t("report.how_to_read"), "quiet")


def matches(subject: Subject, text: TextReview, scope: str, evidence: Evidence) -> Iterator[Block]:
    if not evidence.sources:
        return
    t = subject.t
    colours = {source.source_id: colour(place) for place, source in enumerate(evidence.sources)}
    yield Heading(t(f"summary.{scope}"))
    if scope == "class":
        yield Paragraph(t("class.no_direction"), "quiet")
    yield _sources_table(subject, scope, evidence, colours)
    if len(evidence.sources) > 1:
        yield Paragraph(t("report.overlap"), "quiet")
    if not evidence.findings:
        return
    yield Heading(t("report.kinds"), 2)
    yield _kinds_table(subject, evidence)
    yield Heading(t("report.where"), 2)
    yield _strip(subject, text.document, evidence, colours)
    yield Heading(t("report.passages"), 2)
    yield cards.legend(subject, CATEGORIES[0])
    for finding in evidence.findings:
        shade = NEUTRAL if finding.dismissed else colours[finding.match.source_id]
        yield cards.match_card(
            subject, text, finding, shade, _PASSAGE_WORDS, subject.other_partners(finding.match)
        )


def _sources_table(subject: Subject, scope: str, evidence: Evidence, colours: dict[str, str]) -> Table:
    t = subject.t
    columns = {
        t(f"report.partner.{scope}"): 5,
        t("report.share"): 3,
        t("column.words"): 1.3,
        t("report.matches"): 1.3,
    }
    rows = [
        [
            Cell(subject.name(source.source_id), t("fact.dismissed") * source.dismissed),
            Cell(
                percent(source.share),
                share=source.share,
                colour=NEUTRAL if source.dismissed else colours[source.source_id],
            ),
            Cell(f"{source.words:,}"),
            Cell(f"{source.matches:,}"),
        ]
        for source in evidence.sources
    ]
    return Table.of(columns, rows)


def _kinds_table(subject: Subject, evidence: Evidence) -> Table:
    t, counted = subject.t, subject.review.decisions.counted
    columns = {t("report.kind"): 5, t("report.share"): 3, t("column.words"): 1.3, t("report.counted"): 1.3}
    rows = [
        [
            Cell(t(f"kind.{kind}")),
            Cell(
                percent(evidence.share_of(kind)),
                share=evidence.share_of(kind),
                colour="" if kind in counted else NEUTRAL,
            ),
            Cell(f"{evidence.matched[kind]:,}"),
            Cell(t("report.yes" if kind in counted else "report.no")),
        ]
        for kind in MATCH_KINDS
        if evidence.matched[kind] or kind in (Kind.TEXT, Kind.QUOTATION)
    ]
    return Table.of(columns, rows)


def _strip(subject: Subject, document: Document, evidence: Evidence, colours: dict[str, str]) -> Strip:
    marks, free_from, size = [], -1.0, len(document.text)
    for finding in evidence.findings:
        start, length = finding.match.span.start / size, finding.match.span.length / size
        numbered = start + length / 2 >= free_from
        free_from = start + length / 2 + _NUMBER_ROOM if numbered else free_from
        shade = colours[finding.match.source_id] if finding.counted_words else NEUTRAL
        marks.append((start, length, shade, str(finding.number) * numbered))
    return Strip(marks, subject.t("report.start"), subject.t("report.end"))


def style(subject: Subject, text: TextReview) -> Iterator[Block]:
    t, view, document = subject.t, text.analysis.style, text.document
    if view is None or not view.windows:
        return
    from aradash.charts.curves import style_curve

    yield Heading(t("summary.style"))
    yield Paragraph(subject.style(text), "lead")
    if view.verdict:
        yield Paragraph(verdict_caution(view.verdict, t), "quiet")
    if view.p_disc is not None:
        yield Paragraph(t("style.p_disc", p_disc=f"{view.p_disc:.1f}%"), "quiet")
    yield Chart(to_svg(style_curve(document, view, t), 620, 150), t("style.chart"))
    if view.set_aside:
        yield Paragraph(t("report.set_aside", **set_aside_facts(document, view.set_aside, t)), "quiet")
    stretches = cards.stretch_cards(subject, text)
    yield from stretches[:_MOST_STRETCHES]
    if len(stretches) > _MOST_STRETCHES:
        yield Paragraph(t("report.first_only", shown=_MOST_STRETCHES, count=len(stretches)), "quiet")
