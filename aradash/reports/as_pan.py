"""The XML of the PAN plagiarism-detection contests."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from aradash.reports.subject import Subject, scopes
from aradash.review import Kind, TextReview
from aradash.text import Span

_OPENING = b"<?xml version='1.0' encoding='utf-8'?>\n<document reference="
_COMMON_PROPERTY = {Kind.QURAN, Kind.FORMULA}


def render(subject: Subject, texts: Sequence[TextReview]) -> bytes:
    if len(texts) != 1:
        raise ValueError("A PAN file describes one text")
    root = Element("document", reference=subject.references[texts[0].document.id])
    for feature in _features(subject, texts[0]):
        SubElement(root, "feature", {"name": "detected-plagiarism", **feature})
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def is_report(data: bytes) -> bool:
    """A corpus's own annotations have the same root, but other features."""
    return data.startswith(_OPENING) and data.count(b"<feature ") == data.count(b'"detected-plagiarism"')


def _features(subject: Subject, text: TextReview) -> Iterator[dict[str, str]]:
    """Matches if the text was compared with anything; otherwise its style stretches."""
    comparisons = dict(scopes(text))
    if not comparisons and text.analysis.style:
        yield from (_place("this", span) for span in text.analysis.style.flagged)
    for scope, evidence in comparisons.items():
        for finding in evidence.findings:
            if finding.dismissed or _COMMON_PROPERTY.issuperset(finding.kinds):
                continue
            # Every classmate, so that a pair stands under both its texts.
            for match in finding.partners if scope == "class" else (finding.match,):
                reference = {"source_reference": subject.references[match.source_id]}
                yield _place("this", match.span) | reference | _place("source", match.source_span)


def _place(side: str, span: Span) -> dict[str, str]:
    return {f"{side}_offset": str(span.start), f"{side}_length": str(span.length)}
