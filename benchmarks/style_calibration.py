"""Sets the thresholds, and measures their rates, on authors held back from training."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import QuantileRegressor

from aradash.style.detector import MINIMUM_WORDS
from aradash.style.detector.model import Calibration, Network
from aradash.style.detector.search import LOWEST_SCORE, best_runs
from aradash.style.detector.similarity import Floats, Space
from aradash.style.style_map import place_windows
from aradash.style.verdict import Sensitivity
from benchmarks.style_books import Splicer

FALSE_ALARMS = {Sensitivity.CAUTIOUS: 0.01, Sensitivity.STANDARD: 0.035, Sensitivity.KEEN: 0.10}
"""The standard level must stay under 5% on new authors, so it aims lower."""
_KNOTS = np.array([MINIMUM_WORDS, 1000, 4000, 2_000_000], dtype=np.float32)


class Fold(NamedTuple):
    splicer: Splicer
    space: Space
    network: Network


def calibrate(folds: list[Fold], texts: int) -> Calibration:
    single, mixed = (
        _top_scores(folds, count, insert) for count, insert in ((texts, False), (texts // 2, True))
    )
    thresholds = np.array([_quantile_line(single, 1 - FALSE_ALARMS[level]) for level in Sensitivity])
    rates = [
        [np.mean(rows[:, 1] > _basis(rows[:, 0]) @ line) for rows in (single, mixed)] for line in thresholds
    ]
    print(thresholds, rates)
    seps = []
    for splicer, space, _ in folds:
        for words in np.geomspace(1000, 20000, texts // 3):
            seps.append((words, place_windows(splicer.single(int(words)).counts, space).separation))
    return Calibration(_KNOTS, thresholds, np.array(rates), _quantile_line(np.array(seps), 0.9))


def _top_scores(folds: list[Fold], texts: int, insert: bool) -> NDArray[np.float64]:
    """A row for each text: its words, and its best run's score."""
    rows = []
    for splicer, space, network in folds:
        for words in np.geomspace(MINIMUM_WORDS, 16_000, texts).astype(int).tolist():
            counts = (splicer.mixed(words) if insert else splicer.single(words)).counts
            runs = best_runs(counts, space, network)
            rows.append((counts.sizes.sum(), runs[0].score if runs else LOWEST_SCORE))
    return np.array(rows)


def _basis(words: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack([np.interp(np.log(words), np.log(_KNOTS), knot) for knot in np.eye(len(_KNOTS))])


def _quantile_line(rows: NDArray[np.float64], quantile: float) -> Floats:
    """The quantile at each knot, straight in the log of the length between them."""
    regression = QuantileRegressor(quantile=quantile, alpha=0, fit_intercept=False)
    return regression.fit(_basis(rows[:, 0]), rows[:, 1]).coef_.astype(np.float32)
