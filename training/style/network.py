"""Trains a perceptron to estimate a candidate's overlap with a true insertion."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.special import expit

from aradash.style.detector.candidates import (
    Blocks,
    Range,
    Section,
    chapter_view,
    ends,
    passages,
)
from aradash.style.detector.model import Network
from aradash.style.detector.search import SECTION_BLOCKS, score_runs
from aradash.style.detector.similarity import Floats, Space
from training.style.books import Spliced, Splicer

_BATCH = 512
_WEIGHT_DECAY = 1.0
_LONG_SHARE = 0.25
_UNPUNCTUATED_SHARE = 0.04


class Examples(NamedTuple):
    features: NDArray[np.floating]
    targets: Floats


class Task(NamedTuple):
    splice: Callable[[Splicer], tuple[Spliced, Range]]
    draws: float
    """Candidates drawn from a text, for each of its blocks."""
    sharpness: int
    """The target is the overlap to this power."""
    hidden: tuple[int, ...]
    epochs: int


def _log_uniform(random: Generator, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def passage_text(splicer: Splicer) -> tuple[Spliced, Range]:
    """A text that may hold inserted passages, and its candidates."""
    random = splicer.random
    words = _log_uniform(random, 250 if random.random() < 0.5 else 1500, 11_000)
    text = _sometimes_unpunctuated(
        splicer.mixed(words) if random.random() < 0.65 else splicer.single(words), random
    )
    return text, passages(text.counts)


def part_text(splicer: Splicer) -> tuple[Spliced, Range]:
    """A text whose opening, ending or a whole chapter may be by another author, and its candidates."""
    random = splicer.random
    long, kind = random.random() < _LONG_SHARE, random.random()
    words = _log_uniform(random, 4000, 40_000) if long else _log_uniform(random, 450, 11_000)
    text = (splicer.with_part if kind < 0.45 else splicer.mixed if kind < 0.6 else splicer.single)(words)
    if not long:
        text = _sometimes_unpunctuated(text, random)
        return text, ends(text.counts)
    pooled, edges, runs = chapter_view(text.counts)
    nearest = [np.abs(edges[:, None] - piece).argmin(axis=0).tolist() for piece in text.inserted]
    return Spliced(pooled, [(first, stop) for first, stop in nearest]), runs


def _sometimes_unpunctuated(text: Spliced, random: Generator) -> Spliced:
    """Some students never use a full stop."""
    opens = text.counts.opens_sentence & (random.random() > _UNPUNCTUATED_SHARE)
    return text._replace(counts=text.counts._replace(opens_sentence=opens))


PASSAGES = Task(passage_text, 0.6, 2, (96, 32), 3)
PARTS = Task(part_text, 0.25, 4, (32,), 6)


def overlaps(text: Spliced, firsts: Blocks, stops: Blocks) -> Floats:
    """Each candidate's best intersection over union with an insertion, in words."""
    words = np.append(0, text.counts.sizes.cumsum())
    best = np.zeros(len(firsts), dtype=np.float32)
    for first, stop in text.inserted:
        shared = words[np.minimum(stops, stop)] - words[np.maximum(firsts, first)]
        best = np.maximum(best, shared / (words[np.maximum(stops, stop)] - words[np.minimum(firsts, first)]))
    return best.astype(np.float32)


def draw_examples(splicer: Splicer, space: Space, task: Task, texts: int, pilot: Network | None) -> Examples:
    """Candidates from spliced texts: mostly those that the pilot likes, as only those decide a verdict."""
    random = splicer.random
    features: list[NDArray[np.float16]] = []
    targets = []
    while len(features) < texts:
        text, (firsts, stops) = task.splice(splicer)
        if not len(firsts) or len(text.counts.sizes) > SECTION_BLOCKS:
            continue
        section, overlap = Section(text.counts, space), overlaps(text, firsts, stops)
        appeal = 6 * overlap**2 if pilot is None else score_runs(section, firsts, stops, pilot)
        # Gumbel noise turns the top of a ranking into a weighted draw without replacement.
        count = int(task.draws * (50 + len(text.counts.sizes)))
        chosen = np.argsort(-appeal - random.gumbel(size=len(firsts)))[:count]
        chosen = np.union1d(chosen, random.integers(len(firsts), size=count // 6))
        features.append(section.describe(firsts[chosen], stops[chosen]).astype(np.float16))
        targets.append(overlap[chosen] ** task.sharpness)
    return Examples(np.vstack(features), np.concatenate(targets))


def fit_network(examples: list[Examples], hidden: tuple[int, ...], epochs: int, random: Generator) -> Network:
    """AdamW on the cross-entropy. scikit-learn's classifier takes no targets between 0 and 1."""
    features, targets = map(np.concatenate, zip(*examples, strict=True))
    sample = features[::7].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + np.float32(1e-3)
    widths = (features.shape[1], *hidden, 1)
    weights = [
        random.normal(0, rows**-0.5, (rows, columns)).astype(np.float32) for rows, columns in pairwise(widths)
    ]
    biases = [np.zeros(columns, dtype=np.float32) for columns in widths[1:]]
    parameters = [*weights, *biases]
    momenta, energies = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
    order = np.concatenate([random.permutation(len(targets)) for _ in range(epochs)])
    batches = order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH)
    for step, batch in enumerate(batches, 1):
        rate = 0.003 * min(step / 100, 1 - step / len(batches))
        gradients = _gradients(weights, biases, (features[batch] - mean) / spread, targets[batch])
        for parameter, gradient, momentum, energy in zip(
            parameters, gradients, momenta, energies, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient**2 + 1e-16 - energy)
            parameter -= rate * (momentum / np.sqrt(energy) + _WEIGHT_DECAY * parameter)
    weights[0] /= spread[:, None]
    biases[0] -= mean @ weights[0]
    return Network(tuple(layer[None] for layer in weights), tuple(layer[None] for layer in biases))


def _gradients(
    weights: list[Floats], biases: list[Floats], features: Floats, targets: Floats
) -> list[Floats]:
    layers = [features]
    for matrix, bias in zip(weights[:-1], biases, strict=False):
        layers.append(np.maximum(layers[-1] @ matrix + bias, 0))
    errors = [(expit(layers[-1] @ weights[-1] + biases[-1]) - targets[:, None]) / len(targets)]
    for matrix, layer in zip(weights[:0:-1], layers[:0:-1], strict=True):
        errors.insert(0, errors[0] @ matrix.T * (layer > 0))
    return [
        *(layer.T @ error for layer, error in zip(layers, errors, strict=True)),
        *(error.sum(axis=0) for error in errors),
    ]


def committee(networks: list[Network]) -> Network:
    """One network that averages the others' log-odds."""
    weights = zip(*(network.weights for network in networks), strict=True)
    biases = zip(*(network.biases for network in networks), strict=True)
    return Network(tuple(map(np.concatenate, weights)), tuple(map(np.concatenate, biases)))


def train_folds(splicers: list[Splicer], spaces: list[Space], task: Task, texts: int) -> list[Network]:
    """For each splicer, a network trained on the texts of all the others."""
    random = splicers[0].random

    def draw(count: int, pilot: Network | None) -> list[Examples]:
        return [draw_examples(*pair, task, count, pilot) for pair in zip(splicers, spaces, strict=True)]

    examples = draw(texts, fit_network(draw(texts // 10, None), (32,), 6, random))
    return [
        fit_network(examples[:fold] + examples[fold + 1 :], task.hidden, task.epochs, random)
        for fold in range(len(examples))
    ]
