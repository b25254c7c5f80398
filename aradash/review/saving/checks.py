"""Whether a review from elsewhere holds together, so that no screen or report can fail on it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from math import isfinite
from typing import Any

import msgspec
import numpy as np

from aradash.i18n import LANGUAGES, Translator
from aradash.matching.result import Match
from aradash.reading import ReadError
from aradash.reading.illegible import find_illegible
from aradash.review.analysis import Analysis, TextAnalysis
from aradash.review.decisions import Decisions, Scope
from aradash.review.evidence import Matches
from aradash.review.known import KnownWriting
from aradash.review.marking import file_ids
from aradash.review.methods import MATCHING_METHODS, STYLE_METHODS, SUPPLEMENTS, Settings, method_of
from aradash.review.saving.contents import SHELVES, CollectionAsChecked, Contents, Findings
from aradash.review.saving.plain import field_types
from aradash.review.style_view import StyleView
from aradash.store.texts import check_layout
from aradash.text import Document, Span
from aradash.text.regions import MATCH_KINDS
from aradash.text.tokens import Tokens

_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_LARGEST = 2**31 - 1  # offsets are 32-bit


def check(contents: Contents, decisions: Decisions) -> None:
    """Raises ValueError, TypeError or LookupError."""
    _require(contents.shelves.keys() | contents.failures.keys() <= set(SHELVES), "unknown shelves")
    uploads = [document for held in contents.shelves.values() for document in held]
    _require(contents.shelves.get("texts"), "no text")
    for held in contents.shelves.values():
        _require_distinct(held)
    _require(len({each.id for each in uploads}) == len(set(uploads)), "two uploads with one id")
    for document in set(uploads):
        _check_document(document)
    for error in contents.unreadable:
        _check_failure(error)
    _check_settings(contents.settings)
    _require(contents.settings.style and contents.settings.classmates, "settings that no screen makes")
    # A decision may outlive its text, so it is only ever compared with spans, and never cuts one out.
    _check_values(decisions, _LARGEST)
    _require(decisions.counted <= set(MATCH_KINDS), "kinds that cannot count")
    if contents.findings:
        _check_findings(contents.findings)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _require_distinct(documents: Iterable[Document]) -> None:
    ids = [each.id for each in documents]
    _require(len(ids) == len(set(ids)), "a repeated document")


def _inside(value: Any) -> Iterator[Any]:
    """The value and all that it holds, but not the inside of what has a check of its own."""
    waiting = [value]
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, Mapping):
            waiting += each.values()
        elif isinstance(each, tuple | list | frozenset):
            waiting += each
        elif not isinstance(each, Document | Tokens | Settings | Match):
            waiting += [getattr(each, name) for name in field_types(each.__class__)]


def _check_values(value: Any, length: int) -> None:
    """Every number can be computed with, and every span lies in a text of this length."""
    for each in _inside(value):
        if isinstance(each, Span):
            _require(0 <= each.start <= each.end <= length, "a span outside its text")
        elif isinstance(each, int):
            _require(0 <= each <= _LARGEST, "a count out of range")
        elif isinstance(each, float):
            _require(isfinite(each) and abs(each) <= _LARGEST, "a number out of range")
        elif isinstance(each, np.ndarray):
            _require((np.abs(each) <= _LARGEST).all(), "a number out of range")


def _check_document(document: Document) -> None:
    _require(_ID.fullmatch(document.id), "an id with odd characters")
    check_layout(document)
    _check_values([getattr(document, name) for name in field_types(Document)], len(document.text))


def _check_failure(error: ReadError) -> None:
    for language in LANGUAGES:
        Translator(language)(f"problem.{error.problem}", name=error.name, **error.values)


def _check_settings(settings: Settings) -> None:
    matching = method_of(settings.matching)
    _require(matching in MATCHING_METHODS and not matching.supplement, "not a matcher")
    _require(settings.style is None or method_of(settings.style) is STYLE_METHODS[0], "not the detector")
    _require(settings.without <= SUPPLEMENTS, "an unknown matcher")
    msgspec.convert(msgspec.to_builtins(settings.matching), type(settings.matching))
    _check_values(settings.matching, 0)


def _check_findings(findings: Findings) -> None:
    analysis, materials = findings.analysis, findings.analysis.materials
    date.fromisoformat(findings.checked.day)
    _check_settings(analysis.settings)
    _require(set(analysis.unavailable) <= SUPPLEMENTS, "an unknown matcher")
    for each in {each for each in _inside(analysis) if isinstance(each, Document)}:
        _check_document(each)
        _check_values(find_illegible(each), len(each.text))
    _require(all(key == each.id for key, each in analysis.documents.items()), "a document under another id")
    for held in (materials.texts, materials.sources):
        _require_distinct(held)
        _require(all(analysis.documents[each.id] is each for each in held), "a document that is not listed")
    _check_values([each for each in _inside(materials) if isinstance(each, CollectionAsChecked)], 0)
    text_ids = {each.id for each in materials.texts}
    files = {file_id for each in materials.texts for file_id in file_ids(each)}
    _require(files and files <= findings.inputs.ids["texts"], "texts that were not uploaded")
    _require(len({each.in_classmates is None for each in analysis.texts}) == 1, "half a class")
    for document, text in zip(materials.texts, analysis.texts, strict=True):
        _check_text(document, text, analysis, text_ids)


def _check_text(document: Document, text: TextAnalysis, analysis: Analysis, text_ids: set[str]) -> None:
    _check_values(replace(text, known=None), len(document.text))
    if text.known:
        _check_known(text.known)
    named = {*text.duplicates, *text.drafts, *(each.source_id for each in text.candidates)}
    _require(named <= analysis.documents.keys(), "a document that is not there")
    for twin in text.saved_twins:
        _require(len(analysis.documents[twin.id].tokens) and len(document.tokens), "a twin without words")
    for scope in Scope:
        if matches := text.matches(scope):
            _require((matches.text_id, matches.scope) == (document.id, scope), "another text's matches")
            partners = text_ids if scope is Scope.CLASS else analysis.documents.keys()
            for match in _every(matches):
                _require(match.source_id in partners and match.source_id != document.id, "an unknown partner")
                _check_match(match, document, analysis.documents[match.source_id])
            _require(np.array_equal(matches.words.tokens.starts, document.tokens.starts), "other words")
            _require(np.array_equal(matches.words.tokens.ends, document.tokens.ends), "other words")
    if text.style:
        _check_style(text.style, document)


def _check_known(known: KnownWriting) -> None:
    """Its spans lie in the known texts, and nothing is cut out by them."""
    _check_values(known, _LARGEST)
    _require(all(each.document < len(known.texts) for each in known.verdict.pieces), "a piece of no text")


def _every(matches: Matches) -> Iterator[Match]:
    waiting = list(matches.found)
    while waiting:
        yield (match := waiting.pop())
        waiting += match.also


def _check_match(match: Match, text: Document, source: Document) -> None:
    _require(0 < match.words <= _LARGEST and 0 <= match.similarity <= 1, "a match out of range")
    _check_passage(match.span, text)
    _check_passage(match.source_span, source)


def _check_passage(span: Span, document: Document) -> None:
    _require(0 <= span.start < span.end <= len(document.text), "a span outside its text")
    words = document.tokens.within(span)
    _require(words.start < words.stop, "a passage without words")


def _check_style(view: StyleView, document: Document) -> None:
    _require(view.method == STYLE_METHODS[0].name and view.verdict, "not the detector")
    _require(len(view.values) == len(view.windows), "a curve that does not fit its windows")
    for span in view.flagged:
        _check_passage(span, document)
