"""The default matcher: verbatim, reordered and reworded passages. docs/matching.md describes the method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from aradash.matching.index import SourceIndex
from aradash.matching.lookup import Lookup
from aradash.matching.passages import find_passages
from aradash.matching.ranking import Finding, best_matches
from aradash.matching.result import Comparison, Match
from aradash.matching.seeds import Reach, find_seeds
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
    for done, (number, own) in enumerate(sorted(seeds.items())):
        progress(done / len(seeds))
        source = lookup.source(number)
        passages = find_passages(text, source, own, shortest)
        findings += [Finding(lookup.source_ids[number], source, passage) for passage in passages]
    progress(1)
    return _at_least(best_matches(text, findings, shortest), settings.min_words)


def _at_least(matches: Sequence[Match], words: int) -> tuple[Match, ...]:
    kept = (match for match in matches if match.words >= words)
    return tuple(replace(match, also=_at_least(match.also, words)) if match.also else match for match in kept)
