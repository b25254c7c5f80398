"""A self-organizing map of the detector's style features, whose clusters are the text's voices."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.analysis import read_style
from aradash.style.detector.counts import Counts
from aradash.style.detector.model import shipped_model
from aradash.style.detector.similarity import Floats, Space, similarities
from aradash.style.lattice import TrainedMap, describe_map
from aradash.style.som import SelfOrganizingMap
from aradash.text import Document, Progress, Span, no_progress

MINIMUM_WORDS = 600
_STEP_WORDS, _MOST_STEPS, _STEPS_IN_WINDOW = 50, 256, 5
_DIRECTIONS = 4


@dataclass(frozen=True, eq=False)
class StyleMap:
    windows: tuple[Span, ...]
    map: TrainedMap
    """Its clusters are the groups; group 0 holds the most windows."""
    groups: int
    """1 for a single voice."""


class Placed(NamedTuple):
    edges: NDArray[np.intp]
    vectors: NDArray[np.float64]
    separation: float


def train_style_map(document: Document, *, progress: Progress = no_progress) -> StyleMap | None:
    """None for a text with fewer than `MINIMUM_WORDS` of its own prose."""
    _, prose, counts = read_style(document)
    if len(prose) < MINIMUM_WORDS:
        return None
    model = shipped_model()
    edges, vectors, separation = place_windows(counts, model.space)
    som = SelfOrganizingMap().fit(vectors, progress=progress)
    labels = np.zeros(len(som.weights_), dtype=np.intp)
    if separation > model.calibration.at_length(model.calibration.second_voice, len(prose)):
        labels[som.weights_[:, 0] > _split(vectors[:, 0])] = 1
        if labels[som.predict(vectors)].mean() > 0.5:
            labels = 1 - labels
    trained = describe_map(som, vectors, neuron_clusters=labels)
    return StyleMap(tuple(map(prose.span, edges, edges[_STEPS_IN_WINDOW:])), trained, trained.cluster_count)


def place_windows(counts: Counts, space: Space) -> Placed:
    words = counts.sizes.cumsum() - counts.sizes
    firsts = np.unique(words // max(_STEP_WORDS, counts.sizes.sum() / _MOST_STEPS), return_index=True)[1]
    alike = similarities(counts.pooled(firsts), space).mean(axis=0).astype(np.float64)
    steps = np.arange(len(firsts))
    window = np.abs(steps - steps[2:-2, None]) <= 2
    window = window / _STEPS_IN_WINDOW
    window -= window.mean(axis=0)
    spreads, directions = np.linalg.eigh(window @ alike @ window.T)
    vectors = (directions * np.sqrt(spreads.clip(0)))[:, : -_DIRECTIONS - 1 : -1]
    vectors = (vectors - vectors.min(axis=0)) / (np.ptp(vectors[:, 0]) or 1)
    return Placed(np.append(firsts, len(words)), vectors, float(spreads[-1] / len(spreads)))


def _split(values: Floats) -> float:
    ordered = np.sort(values)
    below = np.arange(1, len(ordered))
    best = ((ordered - ordered.mean()).cumsum()[:-1] ** 2 / (below * below[::-1])).argmax()
    return float(ordered[best : best + 2].mean())
