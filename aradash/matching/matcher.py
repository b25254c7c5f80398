"""The default matcher: verbatim, reordered and reworded passages. docs/matching.md describes the method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from aradash.matching.ranking import Finding, best_matches
from aradash.matching.result import Comparison
from aradash.matching.wording.index import SourceIndex
from aradash.matching.wording.lookup import Lookup
from aradash.matching.wording.passages import find_passages
from aradash.matching.wording.seeds import Reach, Seeds, find_seeds
from aradash.matching.words import Words
from aradash.text import Document, Progress, no_progress
from aradash.text.parameters import check_ranges, parameter


@dataclass(frozen=True)
class MatchSettings:
    min_words: int = parameter(12, at_least=5, offered=(5, 100, 1))
    """The smallest match. Above the default it only filters on `Match.words`."""

    def __post_init__(self) -> None:
        check_ranges(self)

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
    text, lookup = Words.of(document), Lookup(indexes, {document.id, *skip})
    findings = search(text, lookup, settings.shortest_run, Reach(), progress)
    return Comparison(best_matches(text, findings, settings.shortest_run, settings.min_words))


def search(
    text: Words, lookup: Lookup, shortest: int, reach: Reach, progress: Progress = no_progress
) -> list[Finding]:
    """Every passage that the text shares with a source, in the sources' order. They may overlap."""
    seeds = find_seeds(text, lookup, reach, shortest)
    findings: dict[int, list[Finding]] = {number: [] for number in sorted(seeds)}
    depths = np.zeros(len(text), dtype=np.int32)
    for done, number in enumerate(_in_turn(seeds, lookup, reach)):
        progress(done / len(seeds))
        own = seeds[number] if done < reach.sources else seeds[number].where(depths < reach.sources)
        source = lookup.source(number)
        for passage in find_passages(text, source, own, shortest):
            findings[number].append(Finding(lookup.source_ids[number], source, passage))
            depths[passage.first : passage.stop] += 1
    progress(1)
    return [finding for found in findings.values() for finding in found]


def _in_turn(seeds: dict[int, Seeds], lookup: Lookup, reach: Reach) -> list[int]:
    """The likeliest sources first, then the others round the ring, in case too many share a passage."""
    start = max(lookup.skipped, default=-1)
    ring = sorted(seeds, key=lambda number: (number <= start, number))
    likeliest = sorted(ring, key=lambda number: -seeds[number].words)[: reach.sources // 2]
    return list(dict.fromkeys(likeliest + ring))
