"""Sets the thresholds, and measures their rates, on authors held back from training."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, QuantileRegressor
from sklearn.model_selection import cross_val_predict

from aradash.style import style_map
from aradash.style.detector import MINIMUM_WORDS
from aradash.style.detector.model import Calibration, Networks
from aradash.style.detector.parts import find_parts, measure_parts
from aradash.style.detector.search import LOWEST_SCORE, find_passages, support
from aradash.style.detector.similarity import Floats, Space
from aradash.style.verdict import Sensitivity
from training.style.books import Spliced, Splicer

FALSE_PASSAGES = {Sensitivity.CAUTIOUS: 0.008, Sensitivity.STANDARD: 0.026, Sensitivity.KEEN: 0.08}
FALSE_PARTS = {Sensitivity.CAUTIOUS: 0.0003, Sensitivity.STANDARD: 0.001, Sensitivity.KEEN: 0.04}
"""Shares of single-author texts. Together, the standard level leaves a margin to 5% for new authors.

The parts' margin is the wider, as their false alarms come from the few books that change genre.
"""
FALSE_SECOND_VOICES = 0.07
"""Leaves a margin to the 15% that the map has to keep on new authors."""
_LONGEST_TEXT = 36_000
_KNOTS = np.array([MINIMUM_WORDS, 1000, 4000, _LONGEST_TEXT, 2_000_000], dtype=np.float32)
_LENGTH_GROUPS = (0, 500, 1000, 3000, 10_000, 100_000)


class Fold(NamedTuple):
    """Some authors' books, with a space and networks that were fitted without them."""

    splicer: Splicer
    space: Space
    networks: Networks


class _Scored(NamedTuple):
    words: NDArray[np.float64]
    scores: NDArray[np.float64]
    parts: list[list[NDArray[np.float64]]]
    """For each text, the measures of its best parts."""

    def part_scores(self, weights: Floats) -> NDArray[np.float64]:
        return np.array([max((row @ weights for row in rows), default=-1e9) for rows in self.parts])


def calibrate(folds: list[Fold], texts: int) -> Calibration:
    single = _score(folds, texts, Splicer.single, MINIMUM_WORDS)
    mixed = _score(folds, texts // 4, Splicer.mixed, MINIMUM_WORDS)
    parted = _score(folds, texts // 4, Splicer.with_part, 1000)
    thresholds = _fit_thresholds(single)
    weights = _fit_part_weights(single, parted)
    part_thresholds = np.quantile(
        single.part_scores(weights), [1 - FALSE_PARTS[level] for level in Sensitivity]
    )
    print(f"Flagged, in all and by length in words {_LENGTH_GROUPS}")
    rates = []
    for level, line, part_threshold in zip(Sensitivity, thresholds, part_thresholds, strict=True):
        for name, kind in (("one author", single), ("inserted passages", mixed), ("a long part", parted)):
            flagged = (kind.scores > _basis(kind.words) @ line) | (kind.part_scores(weights) > part_threshold)
            groups = np.digitize(kind.words, _LENGTH_GROUPS[1:])
            shares = np.bincount(groups, flagged) / np.bincount(groups).clip(1)
            print(f"{level}, {len(groups)} with {name}: {flagged.mean():.1%};", *(f"{s:.1%}" for s in shares))
            rates.append(flagged.mean())
    stored = np.reshape(rates, (len(Sensitivity), -1))[:, :2]
    return Calibration(
        _KNOTS,
        thresholds,
        weights,
        part_thresholds.astype(np.float32),
        stored,
        _fit_second_voice(folds, texts // 2),
    )


def _score(
    folds: list[Fold], texts: int, splice: Callable[[Splicer, float], Spliced], shortest: int
) -> _Scored:
    # Lengths are spread evenly in the log, but thinned among the longest, which cost the most.
    steps = np.interp(np.linspace(0, 1, texts), (0, 0.9, 1), (0, 0.75, 1))
    words, scores, parts = [], [], []
    for splicer, space, networks in folds:
        for length in (shortest * (_LONGEST_TEXT / shortest) ** steps).tolist():
            counts = splice(splicer, length).counts
            runs = find_passages(counts, space, networks.passages)
            words.append(counts.sizes.sum())
            scores.append(runs[0].score + support(runs) if runs else LOWEST_SCORE)
            parts.append(measure_parts(counts, space, find_parts(counts, space, networks.parts)))
    return _Scored(np.array(words), np.array(scores), parts)


def _fit_part_weights(single: _Scored, parted: _Scored) -> Floats:
    """A logistic regression on each text's best part. Short texts are left out, as only one side has them."""
    sides = [
        [rows[0] for rows, words in zip(kind.parts, kind.words, strict=True) if rows and words >= 1000]
        for kind in (single, parted)
    ]
    truth = np.repeat([False, True], list(map(len, sides)))
    return LogisticRegression(C=30, max_iter=3000).fit(np.vstack(sides), truth).coef_[0].astype(np.float32)


def _basis(words: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack([np.interp(np.log(words), np.log(_KNOTS), knot) for knot in np.eye(len(_KNOTS))])


def _fit_thresholds(single: _Scored) -> Floats:
    """Parallel lines, straight in the log of the length between knots.

    Their shape is fitted at a milder quantile than their height, since the far tail holds too few texts.
    """
    basis = _basis(single.words.clip(max=_LONGEST_TEXT))[:, :-1]
    line = QuantileRegressor(quantile=0.9, alpha=0, fit_intercept=False).fit(basis, single.scores).coef_
    offsets = np.quantile(single.scores - basis @ line, [1 - FALSE_PASSAGES[level] for level in Sensitivity])
    # No book is longer. Ten times the text has ten times the chances, so it needs a score ten times as rare.
    rarities = -np.log([FALSE_PASSAGES[level] for level in Sensitivity])
    line = np.append(line, line[-1] + np.ptp(offsets) / np.ptp(rarities) * np.log(_KNOTS[-1] / _LONGEST_TEXT))
    return (line + offsets[:, None]).astype(np.float32)


def _fit_second_voice(folds: list[Fold], texts: int) -> Floats:
    """A logistic regression on the contrast between a map's two sides, and then its threshold."""
    rows, two_authors = [], []
    for splicer, space, _ in folds:
        for words in np.geomspace(1.5 * style_map.MINIMUM_WORDS, 24_000, texts).tolist():
            shares = splicer.random.dirichlet([3] * splicer.random.choice([2, 2, 2, 3, 3, 4]))
            for text in (splicer.single(words), splicer.in_turns(*words * shares)):
                rows.append(style_map.place_windows(text.counts, space).contrast)
                two_authors.append(bool(text.inserted))
    contrasts, truth = np.array(rows), np.array(two_authors)
    mean, spread = contrasts.mean(axis=0), contrasts.std(axis=0)
    contrasts = (contrasts - mean) / spread
    regression = LogisticRegression(max_iter=1000)
    held_back = cross_val_predict(regression, contrasts, truth, cv=len(folds), method="decision_function")
    threshold = np.quantile(held_back[~truth], 1 - FALSE_SECOND_VOICES)
    print(f"map: two groups in {np.mean(held_back[truth] > threshold):.1%} of two-author texts")
    weights = regression.fit(contrasts, truth).coef_[0] / spread
    return np.append(weights, threshold - regression.intercept_[0] + mean @ weights).astype(np.float32)
