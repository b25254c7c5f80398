"""A text's matches: the score, the ranked sources, and what is said of each passage."""

from aradash.matching.result import Match
from aradash.presentation.blocks import Cell, Table, Tile
from aradash.presentation.colours import FLAGGED, NEUTRAL, source_colours
from aradash.presentation.phrases import page_ranges, pages_of, percent
from aradash.presentation.presenter import Presenter
from aradash.review import Evidence, Finding, Kind, Scope, TextReview
from aradash.text.regions import MATCH_KINDS, is_cited


def match_tiles(presenter: Presenter, text: TextReview) -> dict[Scope, Tile]:
    """A text without sources says so; one without classmates need not."""
    scopes = list(Scope) if text.classmates else [Scope.SOURCES]
    return {scope: match_tile(presenter, text, scope) for scope in scopes}


def match_tile(presenter: Presenter, text: TextReview, scope: Scope) -> Tile:
    t, evidence = presenter.t, text.evidence(scope)
    label = t(f"summary.{scope}")
    if evidence is None:
        return Tile(label, t("summary.not_compared"), t(f"headline.{scope}.not_compared"))
    details = other_kinds(presenter, evidence)
    if found_in := [source.source_id for source in evidence.counted_sources]:
        details.append(t("summary.found_in", names=presenter.named(found_in)))
    return Tile(
        label, percent(evidence.share), _headline(presenter, text, evidence), details, evidence.share > 0
    )


def _headline(presenter: Presenter, text: TextReview, evidence: Evidence) -> str:
    t, scope = presenter.t, evidence.scope
    if evidence.findings:
        return (
            f"{t(f'headline.{scope}.share', share=percent(evidence.share))} {quotations(presenter, evidence)}"
        )
    only_twin = scope is Scope.SOURCES and text.analysis.saved_twins
    return t("headline.only_identical" if only_twin else f"headline.{scope}.nothing")


def quotations(presenter: Presenter, evidence: Evidence) -> str:
    counted = Kind.QUOTATION in presenter.review.decisions.counted
    key = "headline.quotations_in" if counted else "headline.quotations_out"
    return presenter.t(key, share=percent(evidence.share_of(Kind.QUOTATION)))


def other_kinds(presenter: Presenter, evidence: Evidence) -> list[str]:
    """The matched kinds that the headline's sentence does not name."""
    t, counted = presenter.t, presenter.review.decisions.counted
    named = {Kind.QUOTATION} | (counted & {Kind.TEXT})
    present = [kind for kind in MATCH_KINDS if evidence.matched[kind] and kind not in named]
    shares = {kind: f"{t(f'kind.{kind}')} {percent(evidence.share_of(kind))}" for kind in present}
    return [
        t(key, shares=t("list.separator").join(chosen))
        for key, wanted in (("summary.counted", True), ("summary.not_counted", False))
        if (chosen := [share for kind, share in shares.items() if (kind in counted) == wanted])
    ]


def sources_table(presenter: Presenter, text: TextReview, evidence: Evidence) -> Table:
    t, scope, colours = presenter.t, evidence.scope, source_colours(text, evidence.scope)
    widths = {f"report.partner.{scope}": 5, "report.share": 3, "column.words": 1.3, "report.matches": 1.3}
    rows = {
        source: [
            Cell(presenter.name(source.source_id), t("fact.dismissed") if source.dismissed else ""),
            Cell.share(source.share, colour=NEUTRAL if source.dismissed else colours[source.source_id]),
            Cell.number(source.words),
            Cell.number(source.matches),
        ]
        for source in evidence.sources
    }
    return Table.of(t(f"summary.{scope}"), t.keys(widths), rows, t("report.overlap") if len(rows) > 1 else "")


def kinds_table(presenter: Presenter, evidence: Evidence) -> Table:
    t, counted = presenter.t, presenter.review.decisions.counted
    widths = {"report.kind": 5, "report.share": 3, "column.words": 1.3, "report.counted": 1.3}
    rows = {
        kind: [
            Cell(t(f"kind.{kind}")),
            Cell.share(evidence.share_of(kind), colour=FLAGGED if kind in counted else NEUTRAL),
            Cell.number(evidence.matched[kind]),
            Cell(t("report.yes" if kind in counted else "report.no")),
        ]
        for kind in MATCH_KINDS
        if evidence.matched[kind] or kind in (Kind.TEXT, Kind.QUOTATION)
    }
    return Table.of(t("report.kinds"), t.keys(widths), rows)


def candidates_table(presenter: Presenter, text: TextReview) -> Table:
    t = presenter.t
    rows = [
        [
            Cell(presenter.names[each.source_id]),
            Cell.number(each.jaccard, ".4f"),
            Cell(t("column.kept_true" if each.kept else "column.kept_false")),
        ]
        for each in text.analysis.candidates
    ]
    headings = [t("column.source"), t("column.jaccard"), t("column.kept")]
    return Table.of(t("sources.candidates"), headings, rows, t("sources.candidates_help"))


def finding_facts(presenter: Presenter, text: TextReview, finding: Finding) -> list[str]:
    """What the text says about a match: its length, page, kinds, verses and citation."""
    t, counted, span = presenter.t, presenter.review.decisions.counted, finding.match.span
    facts = [t("unit.words", count=finding.match.words), pages_of(text.document, span, t)]
    for kind in finding.kinds:
        if kind not in counted:
            facts.append(t("fact.not_counted", kind=t(f"kind.{kind}")))
        elif kind is not Kind.TEXT:
            facts.append(t(f"kind.{kind}"))
    for verses in finding.verses:
        numbers = page_ranges(range(verses.first, verses.last + 1), t)
        facts.append(t("fact.verses", arabic=verses.arabic_name, english=verses.english_name, verses=numbers))
    if is_cited(text.document, span):
        facts.append(t("fact.cited"))
    if (
        finding.key.target.scope is Scope.CLASS
        and text.sources
        and (sources := text.sources.partners_at(span))
    ):
        facts.append(t("fact.common_source", names=presenter.named(sources)))
    return [fact for fact in facts if fact]


def partner_facts(presenter: Presenter, match: Match) -> list[str]:
    """How a passage relates to one source."""
    t = presenter.t
    pages = pages_of(presenter.documents[match.source_id], match.source_span, t)
    return [t(f"likeness.{match.likeness}"), *([t("fact.source_pages", pages=pages)] if pages else [])]


def other_partners(presenter: Presenter, match: Match, shown: int = 1) -> list[str]:
    """Names those that are not among the first few."""
    partners = [each.source_id for each in (match, *match.also)]
    others = [each for each in partners[shown:] if each not in partners[:shown]]
    return [presenter.t("fact.also_matches", names=presenter.named(others))] if others else []
