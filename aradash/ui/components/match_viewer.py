"""A text's matches in the passage viewer, with the reviewer's actions on them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

from aradash.matching.differences import differing_words
from aradash.matching.result import Match
from aradash.presentation.colours import source_colours
from aradash.presentation.matches import finding_facts, other_partners, partner_facts
from aradash.presentation.presenter import Presenter
from aradash.review import Evidence, Finding, Kind, Scope, TextReview
from aradash.text import Document, Span
from aradash.ui.components.viewer import Controls, Mark, Partner, Shade, mark_key, pane, show_viewer
from aradash.ui.session import translator, workspace
from aradash.ui.state import Shelf, Workspace

_PARTNERS_SHOWN = 5
# Past this many characters of sources, only the surroundings of their matches go to the browser.
_WHOLE_SOURCES_BUDGET = 1_200_000


def show_matches(presenter: Presenter, text: TextReview, evidence: Evidence) -> None:
    t, space, document, scope = presenter.t, workspace(), text.document, evidence.scope
    colours, counted = source_colours(text, scope), presenter.review.decisions.counted
    known: dict[tuple[Span, str, Span], Any] = space.cache.get("differences", (), dict, of=document)

    def differences(match: Match) -> tuple[list[Span], list[Span]]:
        key = (match.span, match.source_id, match.source_span)
        if key not in known:
            known[key] = differing_words(document, presenter.documents[match.source_id], match)
        return known[key]

    marks, shades = [], []
    for finding in evidence.findings:
        partners = [
            Partner(
                m.source_id,
                m.source_span,
                colours[m.source_id],
                partner_facts(presenter, m),
                differences(m)[1],
            )
            for m in finding.partners[:_PARTNERS_SHOWN]
        ]
        facts = finding_facts(presenter, text, finding) + other_partners(
            presenter, finding.match, _PARTNERS_SHOWN
        )
        span, counts = finding.match.span, not counted.isdisjoint(finding.kinds)
        differing = differences(finding.match)[0]
        marks.append(Mark(finding.number, span, partners[0].colour, facts, partners, differing, counts))
        for kind, piece in finding.pieces:
            label = "" if kind is Kind.TEXT else t(f"kind.{kind}")
            shades.append(Shade(piece, kind if kind in counted else f"{kind} uncounted", label))
    if scope is Scope.CLASS:
        shades += [Shade(span, "aside", t("kind.template")) for span in text.analysis.assignment]
    findings = {mark_key(finding.match.span): finding for finding in evidence.findings}
    controls = Controls(
        actions=("dismiss", "assignment") if scope is Scope.CLASS else ("dismiss",),
        apply=partial(_apply, space, document, findings),
        done={
            "dismiss": [key for key, finding in findings.items() if finding.dismissed],
            "assignment": [key for key, finding in findings.items() if _marked(space, document, finding)],
        },
        notes={key: finding.note for key, finding in findings.items() if finding.note},
    )
    panes = _source_panes(presenter, marks)
    show_viewer(
        scope,
        document,
        presenter.names[document.id],
        marks=marks,
        shades=shades,
        sources=panes,
        controls=controls,
    )


def _source_panes(presenter: Presenter, marks: list[Mark]) -> Mapping[str, dict[str, Any]]:
    spans: dict[str, list[Span]] = defaultdict(list)
    for mark in marks:
        for partner in mark.partners:
            spans[partner.source].append(partner.span)
    panes, budget = {}, _WHOLE_SOURCES_BUDGET
    for source_id, around in sorted(spans.items(), key=lambda item: -sum(span.length for span in item[1])):
        source = presenter.documents[source_id]
        whole = len(source.text) <= budget
        budget -= whole * len(source.text)
        panes[source_id] = pane(source, presenter.names[source_id], None if whole else around)
    return panes


def _apply(
    space: Workspace, document: Document, findings: Mapping[str, Finding], action: str, key: str, value: Any
) -> None:
    if (finding := findings.get(key)) is None:
        return
    if action == "note":
        space.decisions = space.decisions.with_note(finding.key, str(value))
    elif action == "dismiss":
        space.decisions = space.decisions.with_dismissal(finding.key, bool(value))
    elif action == "assignment":
        space.remove(_marked(space, document, finding))
        if value:
            wording = finding.match.span.of(document.text)
            space.add(Shelf.TEMPLATES, [Document(translator()("class.marked_name"), wording)])


def _marked(space: Workspace, document: Document, finding: Finding) -> list[str]:
    """The templates that were made from this very passage."""
    return [
        each.id
        for each in space.shelves[Shelf.TEMPLATES]
        if each.text == finding.match.span.of(document.text)
    ]
