"""Gives each word of the text to its best source, and lists the other sources beside it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.result import Likeness, Match
from aradash.matching.wording.edges import Passage
from aradash.matching.wording.shuffled import pair_up
from aradash.matching.words import Words, groups

_VERBATIM_SHARE = 0.95
_REORDERED_SHARE = 0.9
_FREE, _BARRED = -1, -2
_HANDED_OVER = 3


class Finding(NamedTuple):
    source_id: str
    source: Words
    passage: Passage


def best_matches(
    text: Words,
    findings: list[Finding],
    shortest: int,
    min_words: int = 0,
    barred: NDArray[np.bool_] | None = None,
) -> tuple[Match, ...]:
    """Matches in the text's order, which never overlap each other or a barred word.

    Of equally good findings the earlier wins. `min_words` is applied last, so that it is a plain filter.
    """

    def merit(finding: Finding) -> int:
        here, there = finding.passage[:2]
        same = np.count_nonzero(text.spellings[here] == finding.source.spellings[there])
        return int(len(here) + same + np.count_nonzero(there[1:] - there[:-1] == 1))

    owners = np.full(len(text), _FREE) if barred is None else np.where(barred, _BARRED, _FREE)
    chosen: list[list[Finding]] = []
    for finding in sorted(findings, key=merit, reverse=True):
        _hand_over(finding.passage, owners, chosen, shortest)
        for owner, part in _parts(finding.passage, owners, shortest):
            if owner == _FREE:
                owners[part.first : part.stop] = len(chosen)
                chosen.append([finding._replace(passage=part)])
            elif not _is_listed(chosen[owner], finding.source_id, part):
                chosen[owner].append(finding._replace(passage=part))
    matches = []
    for best, *others in sorted(chosen, key=lambda partners: partners[0].passage.first):
        if best.passage.words >= min_words:
            also = tuple(_match(text, other) for other in others if other.passage.words >= min_words)
            matches.append(replace(_match(text, best), also=also))
    return tuple(matches)


def _hand_over(
    passage: Passage, owners: NDArray[np.int_], chosen: list[list[Finding]], shortest: int
) -> None:
    """A neighbour that ran a word or two into a short passage gives them up, or that would be lost."""
    if not shortest <= passage.words < shortest + _HANDED_OVER:
        return
    for owner in {int(owners[passage.first]), int(owners[passage.stop - 1])} - {_FREE, _BARRED}:
        held = chosen[owner][0].passage
        kept = (held.here < passage.first) | (held.here >= passage.stop)
        if np.count_nonzero(kept) >= max(shortest, len(kept) - _HANDED_OVER):
            smaller = Passage.of(held.here[kept], held.there[kept])
            owners[held.first : held.stop] = _FREE
            owners[smaller.first : smaller.stop] = owner
            chosen[owner][0] = chosen[owner][0]._replace(passage=smaller)


def _is_listed(partners: list[Finding], source_id: str, part: Passage) -> bool:
    same = (finding.passage for finding in partners if finding.source_id == source_id)
    return any(listed.first < part.stop and part.first < listed.stop for listed in same)


def _parts(passage: Passage, owners: NDArray[np.int_], shortest: int) -> list[tuple[int, Passage]]:
    """The passage cut where the owner of its words changes."""
    held = owners[passage.first : passage.stop]
    firsts, sizes = groups(held)
    parts = []
    for offset, size in zip(firsts.tolist(), sizes.tolist(), strict=True):
        if size < shortest or held[offset] == _BARRED:
            continue
        if size == len(held):
            return [(int(held[0]), passage)]
        inside = slice(*passage.here.searchsorted([passage.first + offset, passage.first + offset + size]))
        if inside.stop - inside.start >= shortest:
            parts.append((int(held[offset]), Passage.of(passage.here[inside], passage.there[inside])))
    if not parts and len(held) >= shortest and held.min() > _BARRED and held.max() > _FREE:
        # A short passage across the edge of a better one is still listed, whole, beside it.
        return [(int(held.max()), passage)]
    return parts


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
