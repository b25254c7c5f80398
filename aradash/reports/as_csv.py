"""A review for a spreadsheet: a row for each text or, for one text, a row for each finding."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from aradash.i18n import LANGUAGES, Translator
from aradash.reports.excerpts import seen, sign_excerpt
from aradash.reports.printable import one_line, shortened
from aradash.reports.subject import Subject, scopes
from aradash.reports.wording import describe_reason, pages_of, percent, verdict_caution
from aradash.review import Evidence, Kind, TextReview

Row = dict[str, object]

_TEXT_COLUMNS = (
    *("text", "words", "sources", "sources_quoted", "class", "class_quoted", "found_in", "shares_with"),
    *("group", "style", "stretches", "disguise", "dismissed_count", "cautions", "compared", "checksum"),
)
_FINDING_COLUMNS = (
    *("text", "item", "number", "share", "words", "source", "details", "page", "passage"),
    *("source_page", "source_passage", "dismissed", "note"),
)
_TELLING_COLUMNS = 6
# Excel cuts a cell at 32,767 characters and spills the rest into the next row.
_LONGEST_CELL = 16_000
# Where Excel's list separator is the semicolon, a cell also starts after one.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])')


def render(subject: Subject, texts: Sequence[TextReview]) -> bytes:
    columns = _FINDING_COLUMNS if len(texts) == 1 else _TEXT_COLUMNS
    rows = _finding_rows(subject, texts[0]) if len(texts) == 1 else _text_rows(subject, texts)
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(subject.t(f"report.csv.{column}") for column in columns)
    writer.writerows([_cell(row.get(column, "")) for column in columns] for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    return file.getvalue().encode("utf-8-sig")


def is_report(data: bytes) -> bool:
    """By its first headings, in any language."""
    openings = (
        ",".join(Translator(language)(f"report.csv.{column}") for column in columns[:_TELLING_COLUMNS])
        for language in LANGUAGES
        for columns in (_TEXT_COLUMNS, _FINDING_COLUMNS)
    )
    return data.startswith(tuple(opening.encode("utf-8-sig") for opening in openings))


def _cell(value: object) -> str:
    return _FORMULA_START.sub(r"\1'", shortened(one_line(str(value)), _LONGEST_CELL))


def _text_rows(subject: Subject, texts: Sequence[TextReview]) -> Iterator[Row]:
    t, compared = subject.t, subject.compared()
    groups = {each: n for n, group in enumerate(subject.review.groups, start=1) for each in group}
    for text in texts:
        document, style = text.document, text.analysis.style
        row: Row = {
            "text": subject.names[document.id],
            "words": len(document.tokens),
            "sources": t("summary.not_compared"),
            "class": t("summary.not_compared"),
            "group": groups.get(document.id, ""),
            "style": subject.style_answer(text),
            "stretches": len(style.flagged) if style else "",
            "disguise": len(text.analysis.signs),
            "dismissed_count": sum(_dismissals(evidence) for _, evidence in scopes(text)),
            "cautions": " ".join(subject.identical(text) + subject.warnings(text)),
            "compared": compared,
            "checksum": document.checksum,
        }
        for scope, evidence in scopes(text):
            row[scope] = percent(evidence.share)
            row[f"{scope}_quoted"] = percent(evidence.share_of(Kind.QUOTATION))
            row["found_in" if scope == "sources" else "shares_with"] = t("list.separator").join(
                f"{subject.names[each.source_id]} ({percent(each.share)})"
                for each in evidence.sources
                if each.words and not each.dismissed
            )
        yield row


def _dismissals(evidence: Evidence) -> int:
    return sum(each.dismissed for each in evidence.findings) + sum(
        each.dismissed for each in evidence.sources
    )


def _finding_rows(subject: Subject, text: TextReview) -> Iterator[Row]:
    t, document = subject.t, text.document
    cautions = subject.identical(text) + subject.warnings(text)
    rows: list[Row] = [
        {
            "item": t("report.summary"),
            "words": len(document.tokens),
            "details": " ".join([subject.compared(), *cautions]),
        }
    ]
    if text.sources is None:
        rows.append({"item": t("summary.sources"), "share": t("summary.not_compared")})
    for scope, evidence in scopes(text):
        rows += _evidence_rows(subject, text, scope, evidence)
    verdict = text.analysis.style and text.analysis.style.verdict
    caution = verdict_caution(verdict, t) if verdict else ""
    rows.append({"item": t("summary.style"), "details": f"{subject.style(text)} {caution}".strip()})
    stretches = {each.span: each for each in verdict.stretches} if verdict else {}
    for number, span in enumerate(text.analysis.style.flagged if text.analysis.style else (), start=1):
        row: Row = {"item": t("report.csv.stretch"), "number": number, "passage": seen(document, span)}
        if stretch := stretches.get(span):
            facts = subject.stretch_facts(text, stretch) + [describe_reason(r, t) for r in stretch.reasons]
            row |= {"words": stretch.words, "details": " · ".join(facts)}
        rows.append(row | {"page": pages_of(document, span, t)})
    for number, sign in enumerate(text.analysis.signs, start=1):
        row = {"item": t("report.csv.sign"), "number": number, "details": t(f"sign.{sign.kind}")}
        rows.append(row | {"page": pages_of(document, sign.span, t), "passage": sign_excerpt(document, sign)})
    return ({"text": subject.names[document.id], **row} for row in rows)


def _evidence_rows(subject: Subject, text: TextReview, scope: str, evidence: Evidence) -> Iterator[Row]:
    t, document = subject.t, text.document
    sentences = [subject.headline(evidence, scope), *subject.other_kinds(evidence), *subject.warnings(text)]
    yield {
        "item": t(f"summary.{scope}"),
        "share": percent(evidence.share),
        "words": evidence.counted_words,
        "details": " ".join(sentences),
    }
    for source in evidence.sources:
        yield {
            "item": t(f"report.partner.{scope}"),
            "share": percent(source.share),
            "words": source.words,
            "source": subject.names[source.source_id],
            "details": t("unit.matches", count=source.matches),
            "dismissed": t("fact.dismissed") * source.dismissed,
            "note": source.note,
        }
    for finding in evidence.findings:
        match, partner = finding.match, subject.documents[finding.match.source_id]
        facts = [t(f"likeness.{match.likeness}"), *subject.finding_facts(text, finding)]
        facts += subject.other_partners(match)
        yield {
            "item": t(f"report.csv.match.{scope}"),
            "number": finding.number,
            "words": match.words,
            "source": subject.names[partner.id],
            "details": " · ".join(facts),
            "page": pages_of(document, match.span, t),
            "passage": seen(document, match.span),
            "source_page": pages_of(partner, match.source_span, t),
            "source_passage": seen(partner, match.source_span),
            "dismissed": t("fact.dismissed") * finding.dismissed,
            "note": finding.note,
        }
