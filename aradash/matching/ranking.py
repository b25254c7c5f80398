"""Gives each word of the text to its best source, and lists the other sources beside it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from aradash.matching.edges import Passage
from aradash.matching.result import Likeness, Match
from aradash.matching.shuffled import pair_up
from aradash.matching.words import Words, groups

_VERBATIM_SHARE = 0.95
_REORDERED_SHARE = 0.9
_FREE = -1


class Finding(NamedTuple):
    source_id: str
    source: Words
    passage: Passage


def best_matches(text: Words, findings: list[Finding], shortest: int) -> list[Match]:
    """Matches in the text's order, which never overlap. Of equally good findings the earlier wins."""

    def merit(finding: Finding) -> int:
        here, there = finding.passage[:2]
        same = np.count_nonzero(text.spellings[here] == finding.source.spellings[there])
        return int(len(here) + same + np.count_nonzero(there[1:] - there[:-1] == 1))

    owners = np.full(len(text), _FREE)
    chosen: list[tuple[Match, list[Match]]] = []
    for finding in sorted(findings, key=merit, reverse=True):
        for owner, part in list(_parts(finding.passage, owners, shortest)):
            match = _match(text, finding._replace(passage=part))
            if owner == _FREE:
                owners[part.first : part.stop] = len(chosen)
                chosen.append((match, []))
            elif finding.source_id != chosen[owner][0].source_id:
                chosen[owner][1].append(match)
    return sorted((replace(best, also=tuple(also)) for best, also in chosen), key=lambda match: match.span)


def _parts(passage: Passage, owners: np.ndarray, shortest: int) -> Iterator[tuple[int, Passage]]:
    """The passage cut where the owner of its words changes."""
    held = owners[passage.first : passage.stop]
    firsts, sizes = groups(held)
    for offset, size in zip(firsts.tolist(), sizes.tolist(), strict=True):
        first = passage.first + offset
        if size < shortest:
            continue
        if size == len(held):
            yield int(held[0]), passage
            continue
        inside = slice(*passage.here.searchsorted([first, first + size]))
        here, there = passage.here[inside], passage.there[inside]
        if len(here) >= shortest:
            yield int(held[offset]), Passage.of(here, there)


def _match(text: Words, finding: Finding) -> Match:
    source, (here, there, first, stop, source_first, source_stop) = finding.source, finding.passage
    words, other = text[first:stop], source[source_first:source_stop]
    if words.spellings.tobytes() == other.spellings.tobytes():
        likeness, shared = Likeness.VERBATIM, len(words)
    else:
        shared = len(pair_up(words.stems, other.stems)[0])
        same = np.count_nonzero(text.spellings[here] == source.spellings[there])
        if not (there[1:] > there[:-1]).all():
            likeness = Likeness.REORDERED if shared >= _REORDERED_SHARE * len(words) else Likeness.REWORDED
        else:
            likeness = Likeness.VERBATIM if same >= _VERBATIM_SHARE * len(words) else Likeness.REWORDED
    spans = text.span(first, stop), source.span(source_first, source_stop)
    return Match(spans[0], finding.source_id, spans[1], likeness, len(words), shared / len(words))
