"""The trained model, and its file of plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from aradash.style.detector.similarity import Floats, Projection, Space
from aradash.style.verdict import Rates, Sensitivity

MODEL_FILE = Path(__file__).with_name("model.npz")


@dataclass(frozen=True, eq=False)
class Network:
    """Perceptrons that estimate how much of a candidate is another author's passage. Axis 0 counts them."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def __call__(self, features: Floats) -> Floats:
        """The mean log-odds of each row."""
        layer = features
        for depth, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            layer = (np.maximum(layer, 0, out=layer) if depth else layer) @ weights
            layer += biases[:, None]
        return layer.mean(axis=0)[:, 0]


@dataclass(frozen=True, eq=False)
class Calibration:
    """Thresholds by length, since a longer text has more places in which to look odd by chance."""

    words: Floats
    thresholds: Floats
    """A row for each sensitivity, a column for each of `words`."""
    rates: Floats
    """A row for each sensitivity: false alarms, detections."""
    second_voice: Floats
    """For each of `words`, the separation past which the style map shows another group."""

    def threshold(self, sensitivity: Sensitivity, words: int) -> float:
        return self.at_length(self.thresholds[list(Sensitivity).index(sensitivity)], words)

    def at_length(self, values: Floats, words: int) -> float:
        return float(np.interp(np.log(max(words, 1)), np.log(self.words), values))


@dataclass(frozen=True, eq=False)
class Model:
    space: Space
    network: Network
    calibration: Calibration

    def save(self, path: Path) -> None:
        arrays = {"commonness": self.space.commonness, **vars(self.calibration)}
        for name, projection in (("style", self.space.style), ("topic", self.space.topic)):
            arrays[f"{name}_columns"] = projection.columns
            arrays[f"{name}_matrix"] = projection.matrix.astype(np.float16)
            arrays[f"{name}_centre"] = projection.centre
        for depth, weights in enumerate(self.network.weights):
            arrays[f"weights_{depth}"], arrays[f"biases_{depth}"] = weights, self.network.biases[depth]
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def shipped_model() -> Model:
    return load_model(MODEL_FILE)


def load_model(path: Path) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        style, topic = (
            Projection(
                arrays[f"{name}_columns"],
                arrays[f"{name}_matrix"].astype(np.float32),
                arrays[f"{name}_centre"],
            )
            for name in ("style", "topic")
        )
        weights, biases = (
            tuple(arrays[name] for name in sorted(arrays) if name.startswith(kind))
            for kind in ("weights", "biases")
        )
        return Model(
            Space(style, topic, arrays["commonness"]),
            Network(weights, biases),
            Calibration(arrays["words"], arrays["thresholds"], arrays["rates"], arrays["second_voice"]),
        )


def error_rates() -> Mapping[Sensitivity, Rates]:
    """What each sensitivity costs and finds, as measured when the model was trained."""
    rows = shipped_model().calibration.rates.tolist()
    return {sensitivity: Rates(*row) for sensitivity, row in zip(Sensitivity, rows, strict=True)}
