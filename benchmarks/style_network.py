"""Trains a perceptron to estimate a candidate's overlap with a true insertion."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from aradash.style.detector.candidates import Blocks, Section, candidate_runs
from aradash.style.detector.model import Network
from aradash.style.detector.search import SECTION_BLOCKS, score_runs
from aradash.style.detector.similarity import Floats, Space
from benchmarks.style_books import Spliced, Splicer

HIDDEN = (96, 32)
_BATCH = 512


class Examples(NamedTuple):
    features: Floats
    targets: Floats


def training_text(splicer: Splicer) -> Spliced:
    random = splicer.random
    words = int(np.exp(random.uniform(np.log(300 if random.random() < 0.5 else 1500), np.log(11_000))))
    kind, share = random.random(), random.uniform(0.15, 0.85)
    if kind < 0.1:
        text = splicer.two_parts(share * words, (1 - share) * words)
    else:
        text = splicer.mixed(words) if kind < 0.65 else splicer.single(words)
    if random.random() < 0.04:
        # Some students never use a full stop.
        text = text._replace(
            counts=text.counts._replace(opens_sentence=np.zeros_like(text.counts.opens_sentence))
        )
    return text


def overlaps(text: Spliced, firsts: Blocks, stops: Blocks) -> Floats:
    """Each candidate's best intersection over union with an insertion, in words."""
    words = np.append(0, text.counts.sizes.cumsum())
    best = np.zeros(len(firsts), dtype=np.float32)
    for first, stop in text.inserted:
        shared = words[np.minimum(stops, stop)] - words[np.maximum(firsts, first)]
        best = np.maximum(best, shared / (words[np.maximum(stops, stop)] - words[np.minimum(firsts, first)]))
    return best.astype(np.float32)


def draw_examples(splicer: Splicer, space: Space, texts: int, pilot: Network | None) -> Examples:
    """Candidates from spliced texts: mostly those that the pilot likes, as only those decide a verdict."""
    random = splicer.random
    features, targets = [], []
    while len(features) < texts:
        text = training_text(splicer)
        firsts, stops = candidate_runs(text.counts)
        if not len(firsts) or len(text.counts.sizes) > SECTION_BLOCKS:
            continue
        section, overlap = Section(text.counts, space), overlaps(text, firsts, stops)
        appeal = 6 * overlap**2 if pilot is None else score_runs(section, firsts, stops, pilot)
        # Gumbel noise turns the top of a ranking into a weighted draw without replacement.
        count = int(30 + len(text.counts.sizes) * 0.6)
        chosen = np.argsort(-appeal - random.gumbel(size=len(firsts)))[:count]
        chosen = np.union1d(chosen, random.integers(len(firsts), size=count // 6))
        features.append(section.describe(firsts[chosen], stops[chosen]))
        targets.append(overlap[chosen] ** 2)
    return Examples(np.vstack(features), np.concatenate(targets))


def fit_network(examples: list[Examples], hidden: tuple[int, ...], epochs: int, random: Generator) -> Network:
    """AdamW on the cross-entropy. scikit-learn's classifier takes no targets between 0 and 1."""
    features, targets = map(np.concatenate, zip(*examples, strict=True))
    mean, spread = features[::7].mean(axis=0), features[::7].std(axis=0) + np.float32(1e-3)
    features -= mean
    features /= spread
    widths = (features.shape[1], *hidden, 1)
    weights = [
        random.normal(0, rows**-0.5, (rows, columns)).astype(np.float32)
        for rows, columns in zip(widths, widths[1:], strict=False)
    ]
    biases = [np.zeros(columns, dtype=np.float32) for columns in widths[1:]]
    parameters = [*weights, *biases]
    momenta, energies = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
    order = np.concatenate([random.permutation(len(targets)) for _ in range(epochs)])
    batches = order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH)
    for step, batch in enumerate(batches, 1):
        rate = 0.003 * min(step / 100, 1 - step / len(batches))
        gradients = _gradients(weights, biases, features[batch], targets[batch])
        for parameter, gradient, momentum, energy in zip(
            parameters, gradients, momenta, energies, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient**2 + 1e-16 - energy)
            parameter -= rate * (momentum / np.sqrt(energy) + DECAY * parameter)
    weights[0] /= spread[:, None]
    biases[0] -= mean @ weights[0]
    return Network(tuple(layer[None] for layer in weights), tuple(layer[None] for layer in biases))


DECAY = 0.3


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
