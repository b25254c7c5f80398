"""The default matcher: verbatim, reordered and reworded passages. docs/matching.md describes the method."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from aradash.matching.index import PHRASE_WORDS, SourceIndex
from aradash.matching.lookup import Lookup
from aradash.matching.passages import Seed, find_passages
from aradash.matching.ranking import Finding, best_matches
from aradash.matching.result import Comparison, Match
from aradash.matching.seeds import Reach, Seeds, find_seeds
from aradash.matching.words import Words
from aradash.text import Document, Progress, no_progress


@dataclass(frozen=True)
class MatchSettings:
    min_words: int = 12
    """The smallest match. Above the default it only filters on `Match.words`."""

    def __post_init__(self) -> None:
        if self.min_words < PHRASE_WORDS:
            raise ValueError(f"min_words must be at least {PHRASE_WORDS}")

    @property
    def shortest_run(self) -> int:
        """So many equal words in a row are a match, however ordinary they are."""
        return min(self.min_words, MatchSettings.min_words)


DEFAULT_SETTINGS = MatchSettings()


def find_matches(
    document: Document,
    indexes: Sequence[SourceIndex],
    settings: MatchSettings = DEFAULT_SETTINGS,
    *,
    skip: Collection[str] = (),
    progress: Progress = no_progress,
) -> Comparison:
    """`skip` holds the ids of sources to ignore. A document never matches its own id."""
    lookup = Lookup(indexes, {document.id, *skip})
    return Comparison(match_words(Words.of(document), lookup, settings, Reach(), progress))


def match_words(
    text: Words, lookup: Lookup, settings: MatchSettings, reach: Reach, progress: Progress = no_progress
) -> tuple[Match, ...]:
    shortest = settings.shortest_run
    ordered, shuffled = (_by_source(seeds, lookup) for seeds in find_seeds(text, lookup, reach, shortest))
    numbers = sorted(ordered.keys() | shuffled.keys())
    findings = []
    for done, number in enumerate(numbers):
        progress(done / len(numbers))
        source = lookup.source(number)
        passages = find_passages(text, source, ordered[number], shuffled[number], shortest)
        findings += [Finding(lookup.source_ids[number], source, passage) for passage in passages]
    progress(1)
    return tuple(
        match for match in best_matches(text, findings, shortest) if match.words >= settings.min_words
    )


def _by_source(seeds: Seeds, lookup: Lookup) -> dict[int, list[Seed]]:
    """Each source's seeds, with places counted in that source."""
    owners = lookup.owners(seeds.there)
    rows = np.stack([owners, seeds.here, seeds.there - lookup.bounds[owners], seeds.size], axis=1)
    grouped: dict[int, list[Seed]] = defaultdict(list)
    for owner, here, there, size in rows.tolist():
        grouped[owner].append((here, there, size))
    return grouped
