"""What is said of the searches made online. A search that failed never reads as one that found nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from aradash.i18n import Translator, isolate
from aradash.lookup.addresses import readable
from aradash.lookup.record import (
    Purpose,
    Request,
    Search,
    SearchState,
    outcomes,
    searches_for,
    wikipedia_state,
)
from aradash.presentation.blocks import Cell, Table
from aradash.presentation.phrases import listing
from aradash.presentation.printable import one_line, shortened
from aradash.text import Document

# Phrases further apart than this miss over one in ten lightly edited passages of 50 words (docs/lookup.md).
_SPARSE_WORDS = 30
_LONGEST_ADDRESS = 90


@dataclass(frozen=True)
class Searches:
    every: Sequence[Search]
    t: Translator
    anonymous: bool

    def of(self, texts: Iterable[Document]) -> list[Search]:
        return searches_for({text.id for text in texts}, self.every)

    def state(self, text: Document) -> SearchState:
        return wikipedia_state(text.id, self.every)

    def summary(self, texts: Sequence[Document]) -> str:
        """What was searched for these texts, and when."""
        t, own = self.t, self.of(texts)
        lines = self._wikipedia(texts) + self._addresses([each for each in own if not each.of_wikipedia])
        if lines:
            return " ".join([*lines, t("searched.nothing_else")])
        return self.not_searched(len(texts))

    def not_searched(self, texts: int) -> str:
        """A search for a classmate, or for an earlier version, may have brought some of the sources."""
        if not self.every:
            return self.t("searched.never")
        return self.t("searched.not_this_text" if texts == 1 else "searched.not_these_texts")

    def _wikipedia(self, texts: Sequence[Document]) -> list[str]:
        t, searches = self.t, [each for each in self.of(texts) if each.of_wikipedia]
        if not searches:
            return []
        where = {"host": isolate(searches[0].requests[0].host), "time": _time(searches[-1])}
        if len(texts) > 1:
            states = list(map(self.state, texts))
            done, unfinished = states.count(SearchState.SEARCHED), states.count(SearchState.UNFINISHED)
            lines = [t("searched.some_texts", count=done, total=len(texts), **where)]
            return lines + [t("searched.some_unfinished", count=unfinished)] * bool(unfinished)
        answered = [each for each in outcomes(searches) if not each.failure]
        queries = sum(each.sent for each in answered if each.purpose is not Purpose.ARTICLE)
        articles = sum(each.hits for each in answered if each.purpose is Purpose.ARTICLE)
        finished = self.state(texts[0]) is SearchState.SEARCHED
        key = "searched.wikipedia" if finished else "searched.in_part" if queries else "searched.in_vain"
        lines = [t(key, queries=queries, articles=articles, **where)]
        phrases = sum(each.purpose is Purpose.PHRASE for each in answered)
        if finished and phrases and (apart := len(texts[0].tokens) // phrases) > _SPARSE_WORDS:
            lines.append(t("searched.sparse", words=t("unit.words", count=apart)))
        return lines

    def _addresses(self, searches: Sequence[Search]) -> list[str]:
        if not searches:
            return []
        requests = outcomes(searches)
        fetched = sum(not each.failure for each in requests)
        return [self.t("searched.addresses", count=fetched, total=len(requests), time=_time(searches[-1]))]

    def failures(self, text: Document) -> list[str]:
        """The requests that failed and have not been made up for, and why."""
        t, lines = self.t, []
        failed = [each for each in outcomes(self.of([text])) if each.failure]
        if of_wikipedia := [each for each in failed if each.purpose is not Purpose.ADDRESS]:
            reasons = t("list.clause").join(dict.fromkeys(map(self._reason, of_wikipedia)))
            lines.append(t("searched.failed", count=len(of_wikipedia), reasons=reasons))
        by_reason = defaultdict(list)
        for request in failed:
            if request.purpose is Purpose.ADDRESS:
                by_reason[self._reason(request)].append(shortened(self.what(request), _LONGEST_ADDRESS))
        for reason, addresses in by_reason.items():
            lines.append(t("searched.not_fetched", addresses=listing(addresses, t), reason=reason))
        return lines

    def brief(self, text: Document) -> list[str]:
        """For the text's row among its classmates, once any of them has been searched for."""
        t, lines = self.t, []
        if any(search.of_wikipedia for search in self.every):
            lines.append(t(f"searched.state.{self.state(text)}"))
        if any(each.failure for each in outcomes(self.of([text])) if each.purpose is Purpose.ADDRESS):
            lines.append(t("searched.state.addresses_failed"))
        return lines

    def without_result(self, text: Document) -> str:
        """Why no source or no match is shown, if a search has a part in that."""
        requests = outcomes(self.of([text]))
        if any(each.failure for each in requests):
            return self.t("searched.no_conclusion")
        in_vain = requests and not any(each.hits for each in requests if each.gives_a_source)
        return self.t("searched.no_article") if in_vain else ""

    def table(self, searches: Iterable[Search]) -> Table:
        """Every request, in order."""
        t = self.t
        rows = [
            [
                Cell(_time(search)),
                Cell(isolate(self.what(request)), t(f"searched.purpose.{request.purpose}")),
                Cell(isolate(self.host(request) or "–")),
                Cell(self._outcome(request), style="alert" if request.failure else "plain"),
            ]
            for search in searches
            for request in search.requests
        ]
        widths = {"searched.when": 2.1, "searched.what": 3.6, "searched.to": 2.1, "searched.outcome": 3}
        return Table.of(t("searched.title"), t.keys(widths), rows)

    def what(self, request: Request) -> str:
        """An address may be that of the student's own page."""
        if request.purpose is not Purpose.ADDRESS:
            return one_line(request.what)
        return "…" if self.anonymous else one_line(readable(request.what))

    def host(self, request: Request) -> str:
        return "" if self.anonymous and request.purpose is Purpose.ADDRESS else one_line(request.host)

    def _outcome(self, request: Request) -> str:
        t = self.t
        if request.failure:
            return t("searched.failure" if request.sent else "searched.unsent", reason=self._reason(request))
        if request.gives_a_source and request.hits:
            return t("searched.loaded")
        return t("searched.hits", count=request.hits) if request.sent else t("searched.not_needed")

    def _reason(self, request: Request) -> str:
        reason = self.t(f"failure.{request.failure}")
        return f"{reason}: {isolate(one_line(request.detail))}" if request.detail else reason


def _time(search: Search) -> str:
    """To the minute. A left-to-right isolate keeps its parts in order among Arabic words."""
    day, _, clock = search.at.partition("T")
    return f"\u2066{day} {clock[:5]}\u2069"
