"""A review in plain sentences. Screens, reports and the command line all say it this way."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from aradash.i18n import Translator, isolate
from aradash.matching.matcher import MatchSettings
from aradash.matching.published import PaperSettings
from aradash.matching.result import Match
from aradash.reading import ReadError
from aradash.review import Evidence, Finding, Kind, Review, TextReview
from aradash.style.verdict import Answer, Reason, ReasonKind, SetAside, Stretch, StyleVerdict
from aradash.text import Document, Span
from aradash.text.span import merge_spans

_NAMES_LISTED = 5
_MOODLE_SUFFIX = re.compile(r"_\d+_assignsubmission_[a-z]+_?(?=/)")


def percent(share: float) -> str:
    """Never rounds something down to nothing."""
    return f"{max(share, 0.001):.1%}" if share else "0%"


def distinct_names(documents: Iterable[Document]) -> dict[str, str]:
    """Names by id, a repeated one followed by (2), (3) and so on."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    last_copy: dict[str, int] = {}
    for document in documents:
        name = document.name
        while name in taken:
            last_copy[document.name] = last_copy.get(document.name, 1) + 1
            name = f"{document.name} ({last_copy[document.name]})"
        taken.add(name)
        names[document.id] = name
    return names


def _shortened(documents: Sequence[Document]) -> list[Document]:
    """A course system's zip repeats folders and a file name for every student. Keep what differs."""
    paths = {each.id: _MOODLE_SUFFIX.sub("", each.name).split("/") for each in documents if "/" in each.name}
    for end in (0, -1):
        while (
            len(paths) > 1
            and min(map(len, paths.values())) > 1
            and len({p[end] for p in paths.values()}) == 1
        ):
            for path in paths.values():
                path.pop(end)
    return [replace(each, name="/".join(paths[each.id])) if each.id in paths else each for each in documents]


def display_names(
    texts: Sequence[Document], sources: Sequence[Document], anonymous: bool, t: Translator
) -> dict[str, str]:
    """Sources are numbered too, since they may be earlier students' work."""
    if not anonymous:
        return distinct_names([*_shortened(texts), *_shortened(sources)])
    groups = (("name.source", sources), ("name.text", texts))
    return {each.id: t(key, number=n) for key, group in groups for n, each in enumerate(group, start=1)}


def describe_failure(error: ReadError, t: Translator, anonymous: bool = False) -> str:
    return t(f"problem.{error.problem}", name=isolate("…" if anonymous else error.name), **error.values)


def listing(items: Sequence[str], t: Translator) -> str:
    """The first few names, and how many more there are."""
    shown = t("list.separator").join(map(isolate, items[:_NAMES_LISTED]))
    rest = len(items) - _NAMES_LISTED
    return t("list.more", items=shown, count=rest) if rest > 0 else shown


def page_ranges(pages: Iterable[int], t: Translator) -> str:
    runs = merge_spans((Span(page, page) for page in pages), gap=1)
    return t("list.separator").join(f"{first}–{last}" if last > first else str(first) for first, last in runs)


def pages_of(document: Document, span: Span, t: Translator) -> str:
    """Empty for a format without pages."""
    first, last = document.page_at(span.start), document.page_at(span.end - 1)
    return t("unit.page", page=page_ranges(range(first, last + 1), t)) if first and last else ""


def reading_problems(document: Document, t: Translator) -> list[str]:
    """These go wherever the document's score goes."""
    problems = (("reading.unread", document.unread_pages), ("reading.ocr", document.ocr_pages))
    return [t(key, pages=page_ranges(pages, t)) for key, pages in problems if pages]


def describe_verdict(verdict: StyleVerdict, t: Translator) -> str:
    values = {
        "count": len(verdict.stretches),
        "words": verdict.judged_words,
        "minimum": verdict.minimum_words,
    }
    return t(f"verdict.{verdict.answer}", **values)


def verdict_caution(verdict: StyleVerdict, t: Translator) -> str:
    """How far to trust the verdict; empty if there was none."""
    if verdict.answer not in (Answer.DIFFERS, Answer.NO_BREAK):
        return ""
    return t(f"caution.{verdict.answer}", rate=percent(verdict.false_alarm_rate))


def set_aside_facts(document: Document, passages: Sequence[SetAside], t: Translator) -> dict[str, str]:
    """How many words the style detector left out, and of which kinds."""
    count = int(document.tokens.mask(each.span for each in passages).sum())
    kinds = dict.fromkeys(t(f"aside.{each.kind}") for each in passages)
    return {"words": t("unit.words", count=count), "kinds": t("list.separator").join(kinds)}


def describe_reason(reason: Reason, t: Translator) -> str:
    inside, outside, term = reason.inside, reason.outside, isolate(reason.term)
    if reason.kind in (ReasonKind.WORD, ReasonKind.PUNCTUATION):
        here, elsewhere = (t("unit.times", count=round(count)) for count in (inside, outside))
        key = "reason.only_here" if not outside else "reason.never_here" if not inside else "reason.counts"
        return t(key, term=term, here=here, elsewhere=elsewhere)
    if reason.kind is ReasonKind.VOCABULARY:
        return t("reason.vocabulary", inside=f"{inside:.0%}", outside=f"{outside:.0%}")
    return t(
        f"reason.{reason.kind}.{'longer' if inside > outside else 'shorter'}", inside=inside, outside=outside
    )


class Wording:
    """Plain text only: whoever shows it escapes it."""

    def __init__(self, review: Review, t: Translator) -> None:
        self.review, self.t = review, t
        self.documents = review.analysis.documents

    @cached_property
    def sources(self) -> list[Document]:
        """Uploaded or saved, but not being checked."""
        return [each for each in self.documents.values() if each.id not in self.review.texts]

    @cached_property
    def names(self) -> dict[str, str]:
        texts = self.review.analysis.materials.texts
        return display_names(texts, self.sources, self.review.decisions.anonymous, self.t)

    def named(self, ids: Iterable[str]) -> str:
        return listing([self.names[each] for each in dict.fromkeys(ids)], self.t)

    def compared(self) -> str:
        """What the texts were compared with, and that the internet was not."""
        t, analysis = self.t, self.review.analysis
        sources, collections = analysis.materials.sources, analysis.materials.collections
        parts = (
            [t("compared.sources", count=len(sources), names=self.named(s.id for s in sources))]
            if sources
            else []
        )
        parts += [t("compared.collection", name=isolate(each.name), count=each.size) for each in collections]
        if any(text.in_classmates for text in analysis.texts):
            parts.append(t("compared.classmates", count=len(analysis.texts) - 1))
        return t("compared.some", what=t("list.clause").join(parts)) if parts else t("compared.nothing")

    def unusual_method(self) -> list[str]:
        """A score from other settings than the default ones says so."""
        matching = self.review.analysis.settings.matching
        if isinstance(matching, PaperSettings):
            return [self.t("compared.published")]
        if matching != MatchSettings():
            return [self.t("compared.smallest", words=self.t("unit.words", count=matching.min_words))]
        return []

    def headline(self, evidence: Evidence | None, scope: str = "sources") -> str:
        """The answer in a sentence, with the quotations' share beside it. `scope` is `sources` or `class`."""
        if evidence is None:
            return self.t(f"headline.{scope}.not_compared")
        if not evidence.findings:
            dismissed = any(source.dismissed for source in evidence.sources)
            if (
                scope == "sources"
                and not dismissed
                and any(
                    text.sources is evidence and text.analysis.saved_twins
                    for text in self.review.texts.values()
                )
            ):
                return self.t("headline.only_identical")
            return self.t("headline.all_dismissed" if dismissed else f"headline.{scope}.nothing")
        sentence = self.t(f"headline.{scope}.share", share=percent(evidence.share))
        return f"{sentence} {self.quotations(evidence)}"

    def quotations(self, evidence: Evidence) -> str:
        counted = Kind.QUOTATION in self.review.decisions.counted
        key = "headline.quotations_in" if counted else "headline.quotations_out"
        return self.t(key, share=percent(evidence.share_of(Kind.QUOTATION)))

    def identical(self, text: TextReview) -> list[str]:
        """Shown prominently, apart from the matches."""
        t, anonymous = self.t, self.review.decisions.anonymous
        lines = [
            t(
                "identical.saved",
                name=t("identical.unnamed") if anonymous else isolate(twin.name),
                date=isolate(twin.saved_on),
            )
            + t("identical.collection", name=isolate(twin.collection))
            for twin in text.analysis.saved_twins
        ]
        duplicates = text.analysis.duplicates
        return [*lines, t("identical.upload", names=self.named(duplicates))] if duplicates else lines

    def warnings(self, text: TextReview) -> list[str]:
        """What limits the score: the text's own unread pages, and its sources'."""
        partly_read = [each.id for each in self.review.analysis.materials.sources if each.unread_pages]
        lines = reading_problems(text.document, self.t)
        if partly_read:
            lines.append(self.t("reading.unread_sources", names=self.named(partly_read)))
        for collection in self.review.analysis.materials.collections:
            if damaged := collection.damaged:
                names = listing([isolate(name) for name in damaged], self.t)
                texts = self.t("unit.texts", count=len(damaged)) if self.review.decisions.anonymous else names
                lines.append(self.t("store.not_compared", name=collection.name, texts=texts))
        return lines

    def style(self, text: TextReview) -> str:
        style = text.analysis.style
        if style is None:
            return self.t("verdict.not_analysed")
        if style.verdict is None:
            return self.t("verdict.published", count=len(style.flagged))
        matching = [each for each in style.verdict.stretches if text.sources_at(each.span)]
        also = " " + self.t("verdict.also_matches", count=len(matching)) if matching else ""
        return describe_verdict(style.verdict, self.t) + also

    def stretch_facts(self, text: TextReview, stretch: Stretch) -> list[str]:
        """Its strength, length and page, and whatever it also matches."""
        t = self.t
        facts = [t(f"strength.{stretch.strength}"), t("unit.words", count=stretch.words)]
        facts.append(pages_of(text.document, stretch.span, t))
        if partners := text.sources_at(stretch.span) + text.classmates_at(stretch.span):
            facts.append(t("fact.also_matches", names=self.named(partners)))
        return [fact for fact in facts if fact]

    def finding_facts(self, text: TextReview, finding: Finding) -> list[str]:
        """What the text says about a match: its kinds, verses, citation and page."""
        t, counted = self.t, self.review.decisions.counted
        facts = [t("unit.words", count=finding.match.words), pages_of(text.document, finding.match.span, t)]
        for kind in finding.kinds:
            if kind not in counted:
                facts.append(t("fact.not_counted", kind=t(f"kind.{kind}")))
            elif kind is not Kind.TEXT:
                facts.append(t(f"kind.{kind}"))
        for verses in finding.verses:
            numbers = page_ranges(range(verses.first, verses.last + 1), t)
            facts.append(
                t("fact.verses", arabic=verses.arabic_name, english=verses.english_name, verses=numbers)
            )
        if finding.cited:
            facts.append(t("fact.cited"))
        if finding.match.source_id in self.review.texts and (sources := text.sources_at(finding.match.span)):
            facts.append(t("fact.common_source", names=self.named(sources)))
        return [fact for fact in facts if fact]

    def partner_facts(self, match: Match) -> list[str]:
        """How a passage relates to one source."""
        pages = pages_of(self.documents[match.source_id], match.source_span, self.t)
        likeness = self.t(f"likeness.{match.likeness}")
        return [likeness, self.t("fact.source_pages", pages=pages)] if pages else [likeness]
