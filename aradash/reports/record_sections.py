"""The sections that end every printed report: disguise, the reviewer's decisions, and how to repeat it."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass

from aradash import __version__
from aradash.i18n import isolate
from aradash.reports.blocks import Block, Cell, Heading, Paragraph, Table
from aradash.reports.excerpts import opening, quoted, sign_excerpt
from aradash.reports.parameters import matching_method, parameters
from aradash.reports.subject import Subject, scopes
from aradash.reports.wording import pages_of
from aradash.review import TextReview
from aradash.text import Document, Span
from aradash.text.regions import MATCH_KINDS

_MOST_SIGNS, _MOST_SIGNS_IN_CLASS = 60, 5
# Past this many sources, only those that match are listed.
_MOST_FILES = 60


def disguise(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    t, most = subject.t, _MOST_SIGNS if len(texts) == 1 else _MOST_SIGNS_IN_CLASS
    rows = [
        [
            Cell(subject.name(text.document.id)),
            Cell(t(f"sign.{sign.kind}")),
            Cell(_place(subject, text.document, sign.span)),
            Cell(sign_excerpt(text.document, sign), style="quote"),
        ]
        for text in texts
        for sign in text.analysis.signs[:most]
    ]
    if not rows:
        return
    yield Heading(t("column.disguise"))
    yield Paragraph(t("report.disguise_help"), "quiet")
    yield _table(subject, texts, {"report.kind": 3, "report.place": 2, "report.as_typed": 4}, rows)
    if (count := sum(len(text.analysis.signs) for text in texts)) > len(rows):
        yield Paragraph(t("report.first_only", shown=len(rows), count=count), "quiet")


def _place(subject: Subject, document: Document, span: Span) -> str:
    word = subject.t(
        "report.at_word", number=min(document.tokens.within(span).start + 1, len(document.tokens))
    )
    return " · ".join(filter(None, [pages_of(document, span, subject.t), word]))


def _table(
    subject: Subject, texts: Sequence[TextReview], widths: dict[str, float], rows: list[list[Cell]]
) -> Table:
    """Each row starts with its text's name, which a report on one text leaves out."""
    columns = list({"column.text": 3, **widths}.items())
    first = int(len(texts) == 1)
    return Table.of({subject.t(key): width for key, width in columns[first:]}, [row[first:] for row in rows])


def decisions(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    t, rows = subject.t, []
    for text in texts:
        for scope, evidence in scopes(text):
            items = [
                (
                    Cell(subject.name(source.source_id), t(f"report.partner.{scope}")),
                    source.dismissed,
                    source.note,
                )
                for source in evidence.sources
                if source.dismissed or source.note
            ]
            for finding in evidence.findings:
                if finding.dismissed or finding.note:
                    match = finding.match
                    which = t("report.match_with", number=finding.number, name=subject.name(match.source_id))
                    detail = f"{which} · {t('unit.words', count=match.words)}"
                    items.append(
                        (
                            Cell(opening(text.document, match.span), detail, "quote"),
                            finding.dismissed,
                            finding.note,
                        )
                    )
            for item, dismissed, note in items:
                decision = t("fact.dismissed" if dismissed else "report.kept")
                rows.append(
                    [Cell(subject.name(text.document.id)), item, Cell(decision), Cell(isolate(note or "–"))]
                )
    if rows:
        yield Heading(t("report.decisions"))
        yield _table(subject, texts, {"report.item": 4.5, "report.decision": 2, "report.csv.note": 3.5}, rows)


def assignment(subject: Subject, _texts: Sequence[TextReview]) -> Iterator[Block]:
    t, templates = subject.t, subject.review.analysis.materials.templates
    lines = [
        t(
            "report.template_wording",
            name=subject.name(each.id),
            wording=quoted(each, [Span(0, len(each.text))]),
        )
        for each in templates
    ]
    lines += subject.assignment()
    if lines:
        yield Heading(t("kind.template"))
        yield from map(Paragraph, lines)


def repetition(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    t = subject.t
    yield Heading(t("report.repeat"))
    yield Table.of({t("report.setting"): 1, t("report.value"): 1}, list(_settings(subject, texts)))
    yield from _files(subject, texts)


def _files(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Block]:
    """A classmate who shares nothing with the text has no place in its report."""
    t, materials = subject.t, subject.review.analysis.materials
    matched = {
        source.source_id for text in texts for _, evidence in scopes(text) for source in evidence.sources
    }
    few = materials.sources if len(materials.sources) <= _MOST_FILES else ()
    roles = {text.document: "column.text" for text in texts}
    for document in (*few, *(each for each in subject.documents.values() if each.id in matched)):
        is_classmate = subject.is_class and document.id in subject.review.texts
        roles.setdefault(document, "report.partner.class" if is_classmate else "report.partner.sources")
    for document in materials.templates:
        roles.setdefault(document, "kind.template")
    rows = [
        [Cell(subject.name(document.id)), Cell(t(role)), Cell(document.checksum or "–", style="code")]
        for document, role in roles.items()
    ]
    yield Heading(t("report.files"), 2)
    yield Table.of({t("report.file_name"): 3.1, t("report.role"): 1.3, t("report.csv.checksum"): 5.6}, rows)
    compared = {*materials.sources, *(materials.texts if subject.is_class else ())}
    if unlisted := compared - roles.keys():
        yield Paragraph(t("report.other_files", count=len(unlisted)), "quiet")


def _settings(subject: Subject, texts: Sequence[TextReview]) -> Iterator[list[Cell | str]]:
    t, analysis, counted = subject.t, subject.review.analysis, subject.review.decisions.counted
    settings = analysis.settings
    yield [t("report.version"), isolate(f"AraDash {__version__}")]
    if any(text.sources or text.classmates for text in texts):
        yield [t("report.matching_method"), t(f"sources.method.{matching_method(settings)}")]
        yield from _parameter_rows(subject, settings.matching)
        kinds = [t(f"kind.{kind}") for kind in MATCH_KINDS if kind in counted]
        yield [t("report.counted_kinds"), t("list.separator").join(kinds) or "–"]
    if texts and (view := texts[0].analysis.style):
        yield [t("report.style_method"), t(f"report.method.{view.method}")]
        if is_dataclass(settings.style):
            yield from _parameter_rows(subject, settings.style)
        else:
            yield [t("style.sensitivity"), t(f"sensitivity.{settings.style}")]
    for collection in analysis.materials.collections:
        size, revision = t("unit.texts", count=collection.size), isolate(collection.revision)
        yield [
            t("report.collection", name=isolate(collection.name)),
            Cell(size, t("report.revision", revision=revision)),
        ]


def _parameter_rows(subject: Subject, settings: object) -> Iterator[list[Cell | str]]:
    t = subject.t
    for parameter in parameters(settings):
        value = parameter.value
        if isinstance(value, bool):
            value = t("report.yes" if value else "report.no")
        yield [parameter.label(t), t("parameter.automatic") if value is None else isolate(str(value))]
