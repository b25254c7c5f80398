"""The default matcher: verbatim, reordered and reworded passages. docs/matching.md describes the method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np

from aradash.matching.index import SourceIndex
from aradash.matching.lookup import Lookup
from aradash.matching.passages import find_passages
from aradash.matching.ranking import Finding, best_matches
from aradash.matching.result import Comparison, Match
from aradash.matching.seeds import Reach, Seeds, find_seeds
from aradash.matching.words import Words
from aradash.text import Document, Progress, no_progress

FEWEST_WORDS = 5


@dataclass(frozen=True)
class MatchSettings:
    min_words: int = 12
    """The smallest match. Above the default it only filters on `Match.words`."""

    def __post_init__(self) -> None:
        if self.min_words < FEWEST_WORDS:
            raise ValueError(f"min_words must be at least {FEWEST_WORDS}")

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
    seeds, findings = find_seeds(text, lookup, reach, shortest), []
    depths = np.zeros(len(text), dtype=np.int32)
    for done, number in enumerate(_in_turn(seeds, lookup, reach)):
        progress(done / len(seeds))
        own = seeds[number] if done < reach.sources else seeds[number].where(depths < reach.sources)
        source = lookup.source(number)
        for passage in find_passages(text, source, own, shortest):
            findings.append((number, Finding(lookup.source_ids[number], source, passage)))
            depths[passage.first : passage.stop] += 1
    progress(1)
    ranked = best_matches(text, [finding for _, finding in sorted(findings, key=itemgetter(0))], shortest)
    return _at_least(ranked, settings.min_words)


def _in_turn(seeds: dict[int, Seeds], lookup: Lookup, reach: Reach) -> list[int]:
    """The likeliest sources first, then the others round the ring, in case too many share a passage."""
    start = max(lookup.skipped, default=-1)
    ring = sorted(seeds, key=lambda number: (number <= start, number))
    likeliest = sorted(ring, key=lambda number: -seeds[number].words)[: reach.sources // 2]
    return list(dict.fromkeys(likeliest + ring))


def _at_least(matches: Sequence[Match], words: int) -> tuple[Match, ...]:
    kept = (match for match in matches if match.words >= words)
    return tuple(replace(match, also=_at_least(match.also, words)) if match.also else match for match in kept)
