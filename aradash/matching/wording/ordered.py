"""Local alignment in the source's order, scored as a log-likelihood ratio of copying against chance."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from aradash.matching.words import Words

_TILE = 48
_WIDEST_SHIFT = 12
_BEAM = 12
_DROP = 12.0
"""A chain that falls this far behind the best one is given up."""
_NEAR_DIAGONAL = np.abs(np.subtract.outer(np.arange(_TILE), np.arange(_TILE))) <= _WIDEST_SHIFT
_FOLLOWER = 2.5
"""What each further word of a run adds: given the word before it, a word is far less of a surprise."""
_GAP_OPENING, _PER_REPLACED, _PER_INSERTED = 1.8, 0.35, 0.6
_EDGE_MARGIN, _NEW_SENTENCE_MARGIN = 2.0, 8.0
"""What the runs at a chain's end must add to stay in it: within a sentence, and past a sentence's end."""


class Run(NamedTuple):
    """Equal stems in a row."""

    here: int
    there: int
    length: int
    evidence: float


def gap_cost(here: int, there: int) -> float:
    """-ln of the chance that a rewording leaves so many words unmatched on each side."""
    return _GAP_OPENING + _PER_REPLACED * min(here, there) + _PER_INSERTED * abs(here - there)


_GAP_COSTS = [[gap_cost(here, there) for there in range(_TILE)] for here in range(_TILE)]


def align(text: Words, source: Words, here: int, there: int) -> list[Run]:
    """The best chain of runs through a pair of equal words."""
    if text.stems[here] != source.stems[there]:
        return []
    # Starting at the run's first word keeps it in one piece.
    back = equal_length(text.stems[:here][::-1], source.stems[:there][::-1])
    here, there = here - back, there - back
    after, before = (
        _extend(text.stems[a], source.stems[b], text.weights[a], source.weights[b])
        for a, b in ((np.s_[here:], np.s_[there:]), (np.s_[here::-1], np.s_[there::-1]))
    )
    chain = [Run(here - a - n + 1, there - b - n + 1, n, worth) for a, b, n, worth in before[:0:-1]]
    chain += [Run(here + a, there + b, n, worth) for a, b, n, worth in after]
    return _trimmed(text, chain) if len(chain) > 1 else chain


def _trimmed(text: Words, chain: list[Run]) -> list[Run]:
    """Drops stray pairs at the ends, and takes the cost of each gap from the evidence of the next run."""
    costs, margins = [0.0], [0.0]
    for a, b in pairwise(chain):
        costs.append(gap_cost(b.here - a.here - a.length, b.there - a.there - a.length))
        crosses = 1 in text.opens[a.here + a.length : b.here + 1].tobytes()
        margins.append(_NEW_SENTENCE_MARGIN if crosses else _EDGE_MARGIN)
    margins.append(0.0)
    best, first, stop, score, start = -inf, 0, 0, -inf, 0
    for number, run in enumerate(chain):
        score -= costs[number]
        if margins[number] > score:
            score, start = margins[number], number
        score += run.evidence
        if score + margins[number + 1] > best:
            best, first, stop = score + margins[number + 1], start, number + 1
    costs[first] = 0
    return [Run(*chain[at][:3], chain[at].evidence - costs[at]) for at in range(first, stop)]


def _extend(a: np.ndarray, b: np.ndarray, a_weights: np.ndarray, b_weights: np.ndarray) -> list[Run]:
    """Runs from the first words, which are equal, onwards: tile by tile for as long as the score rises."""

    def run_at(i: int, j: int) -> Run:
        length = equal_length(a[i:], b[j:])
        weights = np.minimum(a_weights[i : i + length], b_weights[j : j + length]).tolist()
        return Run(i, j, length, _run_evidence(weights))

    chain = [run_at(0, 0)]
    while True:
        i, j = chain[-1].here + chain[-1].length, chain[-1].there + chain[-1].length
        equal = a[i : i + _TILE, None] == b[j : j + _TILE]
        rows, columns = (equal & _NEAR_DIAGONAL[: len(equal), : equal.shape[1]]).nonzero()
        weights = np.minimum(a_weights[i:][rows], b_weights[j:][columns])
        path = _best_path(rows.tolist(), columns.tolist(), weights.tolist())
        if not path:
            return chain
        *whole, last = path
        chain += [Run(i + row, j + column, length, worth) for row, column, length, worth in whole]
        chain.append(run_at(i + last[0], j + last[1]))


def _best_path(
    rows: list[int], columns: list[int], weights: list[float]
) -> tuple[tuple[int, int, int, float], ...]:
    """The chain of runs from the tile's corner with the highest score, if that is above nothing."""
    runs: list[tuple[int, int, list[float]]] = []
    ending: dict[tuple[int, int], list[float]] = {}
    for row, column, weight in zip(rows, columns, weights, strict=True):
        members = ending.get((row - 1, column - 1))
        if members is None:
            members = []
            runs.append((row, column, members))
        members.append(weight)
        ending[row, column] = members
    reached: list[tuple[int, int, float, tuple]] = []
    best, best_path = 0.0, ()
    for row, column, members in runs:
        score, path = -_GAP_COSTS[row][column], ()
        for end_row, end_column, earlier, earlier_path in reached[-_BEAM:]:
            if earlier > score and end_row <= row and end_column <= column:
                linked = earlier - _GAP_COSTS[row - end_row][column - end_column]
                if linked > score:
                    score, path = linked, earlier_path
        length = len(members)
        evidence = members[0] if length == 1 else _run_evidence(members)
        score += evidence
        if score > best - _DROP:
            reached.append((row + length, column + length, score, (*path, (row, column, length, evidence))))
            if score > best:
                best, best_path = score, reached[-1][3]
    return best_path


def _run_evidence(weights: list[float]) -> float:
    return min(max(weights) + (len(weights) - 1) * _FOLLOWER, sum(weights))


def equal_length(a: np.ndarray, b: np.ndarray) -> int:
    """How many stems the two have in common from their starts."""
    most, size = min(len(a), len(b)), 64
    if not most or a[0] != b[0]:
        return 0
    while True:
        size = min(size, most)
        differs = a[:size] != b[:size]
        first = int(differs.argmax())
        if differs[first]:
            return first
        if size == most:
            return most
        size *= 8
