"""Every run of blocks that could be by another hand, described by how it relates to its surroundings."""

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.counts import Counts
from aradash.style.detector.similarity import Floats, Space, similarities

Blocks = NDArray[np.intp]
Range = tuple[Blocks, Blocks]

SHORTEST_STRETCH = 50
LONGEST_INSERTION = 1600
LARGEST_SHARE = 0.55
_LONGEST_SENTENCE = 150
_USUAL_BLOCK = 25


def candidate_runs(counts: Counts) -> Range:
    """First and stop blocks: insertions of any length up to a limit, and every opening and ending."""
    words = np.append(0, counts.sizes.cumsum())
    sentences = np.append(counts.opens_sentence, True)
    sentences[0] = True
    # Without full stops, a stretch may start at any block.
    sentence_words = np.diff(words[sentences])[sentences[:-1].cumsum() - 1]
    edges = np.flatnonzero(sentences | np.append(sentence_words > _LONGEST_SENTENCE, True))
    length = words[edges] - words[edges, None]
    allowed = length <= LONGEST_INSERTION
    allowed[0] = allowed[:, -1] = True
    firsts, stops = np.nonzero(allowed & (length >= SHORTEST_STRETCH) & (length <= LARGEST_SHARE * words[-1]))
    return edges[firsts], edges[stops]


class Section:
    """Reads the mean similarity of any two runs of blocks off prefix sums."""

    def __init__(self, counts: Counts, space: Space) -> None:
        self.blocks = len(counts.sizes)
        self.words = np.append(0, counts.sizes.cumsum())
        self.sentences = np.append(counts.opens_sentence, True)
        # A longer block is better evidence: its similarities carry more signal for the same noise.
        weights = np.sqrt(counts.sizes / _USUAL_BLOCK).astype(np.float32)
        weighted = np.moveaxis(similarities(counts, space) * np.outer(weights, weights), 0, 2)
        sums = np.zeros((self.blocks + 1, self.blocks + 1, weighted.shape[2]), dtype=np.float32)
        sums[1:, 1:] = weighted
        self._sums = sums.cumsum(axis=0, out=sums).cumsum(axis=1, out=sums).reshape(-1, weighted.shape[2])
        self._mass = np.append(0, (weights**2).cumsum()).astype(np.float32)
        self._own_mass = np.append(0, (weights**4).cumsum()).astype(np.float32)
        self._edges = self._describe_edges()

    def describe(self, firsts: Blocks, stops: Blocks) -> Floats:
        """One row of features for each candidate."""
        inside, middles = (firsts, stops), (firsts + stops) // 2
        everything = (np.zeros_like(firsts), np.full_like(firsts, self.blocks))
        features = [
            self._edges[firsts],
            self._edges[stops],
            self._between((firsts, middles), (middles, stops)),
        ]

        within, to_all = self._sum(inside, inside), self._sum(inside, everything)
        mass = self._weight(inside)
        rest = self._mass[-1] - mass
        features += [
            self._within(inside),
            (to_all - within) / (mass * rest + 0.5),
            (self._sums[-1] - 2 * to_all + within) / (rest * rest + 0.5),
        ]
        for reach in (2, 8, 32):
            left, right = self._before(firsts, reach), self._after(stops, reach)
            features += [
                self._between(inside, left),
                self._between(inside, right),
                self._between(left, right),
            ]
        left, right = self._before(firsts, 12), self._after(stops, 12)
        for reach in (1, 3):
            head, tail = np.minimum(firsts + reach, stops), np.maximum(stops - reach, firsts)
            features += [
                self._between((firsts, head), (head, stops)),
                self._between((tail, stops), (firsts, tail)),
            ]
        features += [
            self._between(self._before(firsts, 1), inside),
            self._between(self._after(stops, 1), inside),
            self._between(self._before(firsts, 2), right),
            self._between(self._after(stops, 2), left),
            self._between(self._after(firsts, 2), right),
            self._between(self._before(stops, 2), left),
        ]
        before, through, total = self.words[firsts], self.words[stops], self.words[-1]
        sizes = (through - before, stops - firsts, before.clip(max=800), (total - through).clip(max=800))
        features += [
            np.log1p(size, dtype=np.float32)[:, None] for size in (*sizes, np.full_like(before, total))
        ]
        return np.hstack(features)

    def _describe_edges(self) -> Floats:
        """For each edge between blocks: how sharply the text turns there."""
        edges = np.arange(self.blocks + 1)
        everything = (np.zeros_like(edges), np.full_like(edges, self.blocks))
        features = [
            self._between(self._before(edges, left), self._after(edges, right))
            for left, right in ((1, 1), (3, 3), (10, 10), (1, 8), (8, 1))
        ]
        features += [
            self._between(self._before(edges, 1), self._before(np.maximum(edges - 1, 0), 8)),
            self._between(self._after(edges, 1), self._after(np.minimum(edges + 1, self.blocks), 8)),
        ]
        for side in (self._before, self._after):
            features += [self._within(side(edges, 10)), self._between(side(edges, 2), everything)]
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

    def _between(self, one: Range, other: Range) -> Floats:
        """The mean similarity, drawn towards zero where there is little to go on."""
        return self._sum(one, other) / (self._weight(one) * self._weight(other) + 0.5)

    def _within(self, run: Range) -> Floats:
        own = (self._own_mass[run[1]] - self._own_mass[run[0]])[:, None]
        return self._sum(run, run) / (self._weight(run) ** 2 - own + 1)
