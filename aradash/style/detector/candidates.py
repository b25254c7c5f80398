"""Every run of blocks that could be by another hand, described by how it relates to its surroundings."""

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.counts import Counts
from aradash.style.detector.similarity import Floats, Space, similarities

Blocks = NDArray[np.intp]
Range = tuple[Blocks, Blocks]

SHORTEST_PASSAGE, LONGEST_PASSAGE = 50, 1600
LARGEST_SHARE = 0.51
_SHORTEST_PART, _SMALLEST_PART_SHARE = 200, 0.1
_LONGEST_SENTENCE = 150
_CHAPTER_BLOCK_WORDS, _MOST_CHAPTER_BLOCKS = 150, 200


def passages(counts: Counts) -> Range:
    """The first and stop blocks of every run that could be an inserted passage."""
    return _runs(counts, SHORTEST_PASSAGE, LONGEST_PASSAGE)


def ends(counts: Counts) -> Range:
    """Every opening and ending that could be one author's part of a text that another began or finished."""
    firsts, stops = _runs(counts, max(_SHORTEST_PART, _SMALLEST_PART_SHARE * counts.sizes.sum()), np.inf)
    at_end = (firsts == 0) | (stops == len(counts.sizes))
    return firsts[at_end], stops[at_end]


def chapter_view(counts: Counts) -> tuple[Counts, Blocks, Range]:
    """The whole text in large blocks, their edges, and the runs of them that are longer than a passage."""
    pooled, edges = counts.pooled(max(_CHAPTER_BLOCK_WORDS, counts.sizes.sum() / _MOST_CHAPTER_BLOCKS))
    return pooled, edges, _runs(pooled, LONGEST_PASSAGE, np.inf)


def _runs(counts: Counts, shortest: float, longest: float) -> Range:
    """Runs of whole sentences, up to about half of the text."""
    words = np.append(0, counts.sizes.cumsum())
    sentences = np.append(counts.opens_sentence, True)
    sentences[0] = True
    # Without full stops, a run may start at any block.
    sentence_words = np.diff(words[sentences])[sentences[:-1].cumsum() - 1]
    edges = np.flatnonzero(sentences | np.append(sentence_words > _LONGEST_SENTENCE, True))
    length = words[edges] - words[edges, None]
    firsts, stops = np.nonzero((length >= shortest) & (length <= min(longest, LARGEST_SHARE * words[-1])))
    return edges[firsts], edges[stops]


class Section:
    """Reads the mean similarity of any two runs of blocks off prefix sums."""

    def __init__(self, counts: Counts, space: Space) -> None:
        self.blocks = len(counts.sizes)
        self.words = np.append(0, counts.sizes.cumsum())
        self.sentences = np.append(counts.opens_sentence, True)
        # A longer block is better evidence: its similarities carry more signal for the same noise.
        weights = np.sqrt(counts.sizes / counts.sizes.mean()).astype(np.float32)
        channels, self._levels = similarities(counts, space)
        weighted = np.moveaxis(channels * np.outer(weights, weights), 0, 2)
        sums = np.zeros((self.blocks + 1, self.blocks + 1, weighted.shape[2]), dtype=np.float32)
        sums[1:, 1:] = weighted
        self._sums = sums.cumsum(axis=0, out=sums).cumsum(axis=1, out=sums).reshape(-1, weighted.shape[2])
        self._mass = np.pad((weights**2).cumsum(), (1, 0)).astype(np.float32)
        self._own_mass = np.pad((weights**4).cumsum(), (1, 0)).astype(np.float32)
        self._edges = self._describe_edges()

    def describe(self, firsts: Blocks, stops: Blocks) -> Floats:
        """One row of features for each candidate."""
        inside, middles = (firsts, stops), (firsts + stops) // 2
        everything = (np.zeros_like(firsts), np.full_like(firsts, self.blocks))
        features = [
            self._edges[firsts],
            self._edges[stops],
            self.between((firsts, middles), (middles, stops)),
        ]

        within, to_all = self._sum(inside, inside), self._sum(inside, everything)
        mass = self._weight(inside)
        rest = self._mass[-1] - mass
        cohesion, to_rest = self._within(inside), (to_all - within) / (mass * rest + 0.5)
        rest_cohesion = (self._sums[-1] - 2 * to_all + within) / (rest * rest + 0.5)
        # The cosine of the two sides' true means: near 1 under one author, however varied the blocks are.
        own, other = (np.maximum(side + self._levels, 0) + 0.1 for side in (cohesion, rest_cohesion))
        agreement = (to_rest + self._levels + 0.1) / np.sqrt(own * other)
        features += [cohesion, to_rest, rest_cohesion, agreement, np.broadcast_to(self._levels, own.shape)]
        for reach in (2, 8, 32):
            left, right = self._before(firsts, reach), self._after(stops, reach)
            features += [
                self.between(inside, left),
                self.between(inside, right),
                self.between(left, right),
            ]
        left, right = self._before(firsts, 12), self._after(stops, 12)
        for reach in (1, 3):
            head, tail = np.minimum(firsts + reach, stops), np.maximum(stops - reach, firsts)
            features += [
                self.between((firsts, head), (head, stops)),
                self.between((tail, stops), (firsts, tail)),
            ]
        features += [
            self.between(self._before(firsts, 1), inside),
            self.between(self._after(stops, 1), inside),
            self.between(self._before(firsts, 2), right),
            self.between(self._after(stops, 2), left),
            self.between(self._after(firsts, 2), right),
            self.between(self._before(stops, 2), left),
        ]
        before, through, total = self.words[firsts], self.words[stops], self.words[-1]
        sizes = (through - before, stops - firsts, before.clip(max=800), (total - through).clip(max=800))
        features += [
            np.log1p(size, dtype=np.float32)[:, None]
            for size in (*sizes, np.full_like(before, total), np.full_like(before, total // self.blocks))
        ]
        return np.hstack(features)

    def _describe_edges(self) -> Floats:
        """For each edge between blocks: how sharply the text turns there."""
        edges = np.arange(self.blocks + 1)
        everything = (np.zeros_like(edges), np.full_like(edges, self.blocks))
        features = [
            self.between(self._before(edges, left), self._after(edges, right))
            for left, right in ((1, 1), (3, 3), (10, 10), (1, 8), (8, 1))
        ]
        features += [
            self.between(self._before(edges, 1), self._before(np.maximum(edges - 1, 0), 8)),
            self.between(self._after(edges, 1), self._after(np.minimum(edges + 1, self.blocks), 8)),
        ]
        for side in (self._before, self._after):
            features += [self._within(side(edges, 10)), self.between(side(edges, 2), everything)]
            features.append(self._weight(side(edges, 1)))
        features.append(self.sentences[:, None].astype(np.float32))
        return np.hstack(features)

    def _before(self, edges: Blocks, reach: int) -> Range:
        return np.maximum(edges - reach, 0), edges

    def _after(self, edges: Blocks, reach: int) -> Range:
        return edges, np.minimum(edges + reach, self.blocks)

    def _weight(self, run: Range) -> Floats:
        return (self._mass[run[1]] - self._mass[run[0]])[:, None]

    def _sum(self, rows: Range, columns: Range) -> Floats:
        top, bottom = (edge * (self.blocks + 1) for edge in rows)
        total = self._sums.take(bottom + columns[1], axis=0)
        total -= self._sums.take(bottom + columns[0], axis=0)
        total -= self._sums.take(top + columns[1], axis=0)
        total += self._sums.take(top + columns[0], axis=0)
        return total

    def between(self, one: Range, other: Range) -> Floats:
        """The mean similarity, drawn towards zero where there is little to go on."""
        total = self._sum(one, other)
        total /= self._weight(one) * self._weight(other) + 0.5
        return total

    def _within(self, run: Range) -> Floats:
        own = (self._own_mass[run[1]] - self._own_mass[run[0]])[:, None]
        return self._sum(run, run) / (self._weight(run) ** 2 - own + 1)
