"""A text's matches in the passage viewer, with the reviewer's actions on them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

from aradash.charts.palette import colour
from aradash.matching.differences import differing_words
from aradash.matching.result import Match
from aradash.reports.subject import Subject
from aradash.review import Evidence, Finding, Kind, TextReview
from aradash.text import Document, Span
from aradash.ui.session import workspace
from aradash.ui.viewer import Controls, Mark, Partner, Shade, pane, show_viewer
from aradash.ui.workspace import Shelf, Workspace

_PARTNERS_SHOWN = 5
# Past this many characters of sources, only the surroundings of their matches go to the browser.
_WHOLE_SOURCES_BUDGET = 1_200_000


def source_colours(text: TextReview, scope: str) -> dict[str, str]:
    """Largest first, before any decision, so that none changes a source's colour."""
    matches = text.analysis.in_sources if scope == "sources" else text.analysis.in_classmates
    words: Counter[str] = Counter()
    for match in matches.found if matches else ():
        for partner in (match, *match.also):
            words[partner.source_id] += partner.words
    return {source_id: colour(index) for index, (source_id, _) in enumerate(words.most_common())}


def show_matches(words: Subject, text: TextReview, evidence: Evidence, scope: str) -> None:
    t, space, document = words.t, workspace(), text.document
    colours, counted = source_colours(text, scope), words.review.decisions.counted
    known: dict[tuple[Span, str, Span], Any] = space.cache.get("differences", (), dict, of=document)

    def differences(match: Match) -> tuple[list[Span], list[Span]]:
        key = (match.span, match.source_id, match.source_span)
        if key not in known:
            known[key] = differing_words(document, words.documents[match.source_id], match)
        return known[key]

    marks, shades = [], []
    for finding in evidence.findings:
        partners = [
            Partner(
                m.source_id, m.source_span, colours[m.source_id], words.partner_facts(m), differences(m)[1]
            )
            for m in finding.partners[:_PARTNERS_SHOWN]
        ]
        facts = words.finding_facts(text, finding)
        if others := finding.partners[_PARTNERS_SHOWN:]:
            facts.append(t("fact.also_matches", names=words.named(match.source_id for match in others)))
        span, counts = finding.match.span, not counted.isdisjoint(finding.kinds)
        differing = differences(finding.match)[0]
        marks.append(
            Mark(finding.key, finding.number, span, partners[0].colour, facts, partners, differing, counts)
        )
        for kind, piece in finding.pieces:
            label = "" if kind is Kind.TEXT else t(f"kind.{kind}")
            shades.append(Shade(piece, kind if kind in counted else f"{kind} uncounted", label))
    if scope == "class":
        shades += [Shade(span, "aside", t("kind.template")) for span in text.analysis.assignment]
    controls = Controls(
        actions=("dismiss", "assignment") if scope == "class" else ("dismiss",),
        apply=partial(_apply, space, words, evidence),
        done={
            "dismiss": [finding.key for finding in evidence.findings if finding.dismissed],
            "assignment": [finding.key for finding in evidence.findings if _marked(space, finding)],
        },
        notes={finding.key: finding.note for finding in evidence.findings if finding.note},
    )
    panes = _source_panes(words, marks)
    show_viewer(
        scope,
        document,
        words.names[document.id],
        marks=marks,
        shades=shades,
        sources=panes,
        controls=controls,
    )


def _source_panes(words: Subject, marks: list[Mark]) -> Mapping[str, dict[str, Any]]:
    spans: dict[str, list[Span]] = defaultdict(list)
    for mark in marks:
        for partner in mark.partners:
            spans[partner.source].append(partner.span)
    panes, budget = {}, _WHOLE_SOURCES_BUDGET
    for source_id, around in sorted(spans.items(), key=lambda item: -sum(span.length for span in item[1])):
        source = words.documents[source_id]
        whole = len(source.text) <= budget
        budget -= whole * len(source.text)
        panes[source_id] = pane(source, words.names[source_id], None if whole else around)
    return panes


def _apply(space: Workspace, words: Subject, evidence: Evidence, action: str, key: str, value: Any) -> None:
    for finding in (each for each in evidence.findings if each.key == key):
        if action == "note":
            space.decisions = space.decisions.with_note(key, str(value))
        elif action == "dismiss":
            space.decisions = words.review.with_dismissal(space.decisions, finding, bool(value))
        elif action == "assignment":
            space.remove(_marked(space, finding))
            if value:
                space.add(Shelf.TEMPLATES, [Document(words.t("class.marked_name"), _wording(finding))])


def _wording(finding: Finding) -> str:
    return finding.match.span.of(finding.document.text)


def _marked(space: Workspace, finding: Finding) -> list[str]:
    """The templates that were made from this very passage."""
    return [each.id for each in space.shelves[Shelf.TEMPLATES] if each.text == _wording(finding)]
