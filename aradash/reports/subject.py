"""The wording of a whole review, for the screens, every report format and the terminal."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from aradash.i18n import Translator, isolate
from aradash.matching.result import Match
from aradash.reading import ReadError
from aradash.reports.excerpts import quoted
from aradash.reports.printable import one_line
from aradash.reports.wording import Wording, distinct_names, page_ranges, percent
from aradash.review import Evidence, Kind, Review, TextReview
from aradash.text.regions import MATCH_KINDS


def scopes(text: TextReview) -> Iterator[tuple[str, Evidence]]:
    """The comparisons that were made, each under its name in the catalogue."""
    for scope, evidence in (("sources", text.sources), ("class", text.classmates)):
        if evidence:
            yield scope, evidence


class Subject(Wording):
    """A review's wording, with names that are safe to put in a file or on a terminal."""

    def __init__(self, review: Review, t: Translator, unreadable: Sequence[ReadError] = ()) -> None:
        super().__init__(review, t)
        self.unreadable = unreadable

    def compared(self) -> str:
        missing = [self.t("report.unreadable", count=len(self.unreadable))] if self.unreadable else []
        return " ".join([super().compared(), *self.unusual_method(), *missing])

    @cached_property
    def names(self) -> dict[str, str]:
        materials, anonymous = self.review.analysis.materials, self.review.decisions.anonymous
        names = Wording(self.review, self.t).names
        for number, template in enumerate(materials.templates, start=1):
            names.setdefault(
                template.id, self.t("report.template", number=number) if anonymous else template.name
            )
        return {key: one_line(name) for key, name in names.items()}

    @cached_property
    def labels(self) -> dict[str, str]:
        """Stand-ins for the ids, which change with every upload."""
        groups = (("text", self.review.analysis.materials.texts), ("source", self.sources))
        return {each.id: f"{kind}-{n}" for kind, group in groups for n, each in enumerate(group, start=1)}

    @cached_property
    def references(self) -> dict[str, str]:
        """Names for programs: a text and a source may share one, and no language changes them."""
        if self.review.decisions.anonymous:
            return self.labels
        names = distinct_names(self.review.analysis.materials.texts) | distinct_names(self.sources)
        return {key: one_line(name) for key, name in names.items()}

    @property
    def is_class(self) -> bool:
        return any(text.classmates for text in self.review.texts.values())

    def name(self, document_id: str) -> str:
        """Ready to stand inside a sentence."""
        return isolate(self.names[document_id])

    def other_kinds(self, evidence: Evidence) -> list[str]:
        """The matched kinds that the headline's sentence does not name."""
        t, counted = self.t, self.review.decisions.counted
        named = {Kind.QUOTATION} | (counted & {Kind.TEXT})
        present = [kind for kind in MATCH_KINDS if evidence.matched[kind] and kind not in named]
        shares = {kind: f"{t(f'kind.{kind}')} {percent(evidence.share_of(kind))}" for kind in present}
        return [
            t(key, shares=t("list.separator").join(chosen))
            for key, wanted in (("summary.counted", True), ("summary.not_counted", False))
            if (chosen := [share for kind, share in shares.items() if (kind in counted) == wanted])
        ]

    def other_partners(self, match: Match) -> list[str]:
        others = [each.source_id for each in match.also if each.source_id != match.source_id]
        return [self.t("fact.also_matches", names=self.named(others))] if others else []

    def style_answer(self, text: TextReview) -> str:
        """The verdict in two or three words."""
        style = text.analysis.style
        if style and style.verdict:
            return self.t(f"answer.{style.verdict.answer}")
        return self.t("report.no_verdict" if style else "report.not_analysed")

    def disguise(self, text: TextReview) -> list[str]:
        t, signs = self.t, text.analysis.signs
        kinds = t("list.clause").join(dict.fromkeys(t(f"sign.{sign.kind}") for sign in signs))
        return [t("report.disguise", count=len(signs), kinds=kinds)] if signs else []

    def short_cautions(self, text: TextReview) -> list[str]:
        """Duplicates and reading problems, brief enough for a table."""
        document = text.document
        problems = (("column.unread", document.unread_pages), ("column.ocr", document.ocr_pages))
        return self.identical(text) + [self.t(key, pages=page_ranges(p, self.t)) for key, p in problems if p]

    def class_answer(self) -> str:
        sharing = sum(map(len, self.review.groups))
        if not sharing:
            return self.t("class.nothing")
        return self.t("class.sharing", sharing=sharing, total=len(self.review.texts))

    def assignment(self) -> list[str]:
        """The wording that was set aside because most of the class has it, if any was."""
        found = next((text for text in self.review.analysis.texts if text.assignment), None)
        return [self.t("class.assignment", wording=quoted(found.document, found.assignment))] if found else []

    def style(self, text: TextReview) -> str:
        view = text.analysis.style
        too_short = view and not view.verdict and not view.windows
        return self.t("report.too_short") if too_short else super().style(text)
