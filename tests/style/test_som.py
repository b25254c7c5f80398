import math
from itertools import pairwise

import numpy as np
import pytest

from aradash.style.som import SelfOrganizingMap, SomSettings

SQUARE = np.random.default_rng(1).random((1500, 2))


def test_every_update_follows_equations_8_and_9():
    vector = np.array([0.9, 0.2, 0.4])
    som = SelfOrganizingMap(SomSettings(side=5, radius=2.1, passes=4)).fit([vector], snapshots=20)
    assert [snapshot.updates for snapshot in som.snapshots_] == [0, 1, 2, 3, 4]
    assert (som.snapshots_[0].learning_rate, som.snapshots_[0].radius) == (0.5, 2.1)
    assert (som.snapshots_[-1].learning_rate, som.snapshots_[-1].radius) == pytest.approx((0.02, 0.7))
    for before, after in pairwise(som.snapshots_):
        winner = np.linalg.norm(before.weights - vector, axis=1).argmin()
        for neuron, old in enumerate(before.weights):
            distance = math.dist(divmod(neuron, 5), divmod(winner, 5))
            h = math.exp(-distance / before.radius**2) if distance <= before.radius else 0
            assert after.weights[neuron] == pytest.approx(old + before.learning_rate * h * (vector - old))


def test_a_tie_goes_to_a_random_neuron():
    # So wide a radius and so high a rate put every neuron on the first vector; the second then ties.
    winners = set()
    for seed in range(20):
        settings = SomSettings(2, 1, 1, radius=1e9, final_radius=0.5, passes=1, seed=seed)
        weights = SelfOrganizingMap(settings).fit([[0.0], [1.0]]).weights_[:, 0]
        winners.add(int(np.abs(weights - np.median(weights)).argmax()))
    assert winners == {0, 1, 2, 3}


def test_the_map_unfolds_over_a_square():
    som = SelfOrganizingMap().fit(SQUARE)
    assert (som.side_, som.updates_) == (8, 3000)
    assert som.quantization_error(SQUARE) < 0.06  # A perfect 8 x 8 grid has 0.048.
    assert som.topographic_error(SQUARE) < 0.1
    som.weights_ = np.random.default_rng(0).permutation(som.weights_)
    assert som.topographic_error(SQUARE) > 0.7


def test_winners_and_errors_are_those_of_the_nearest_neuron():
    som = SelfOrganizingMap().fit(SQUARE)
    distances = np.linalg.norm(SQUARE[:, None] - som.weights_, axis=2)
    assert (som.predict(SQUARE) == distances.argmin(axis=1)).all()
    assert som.errors(SQUARE) == pytest.approx(distances.min(axis=1))


def test_only_the_seed_changes_the_result():
    plain, watched = SelfOrganizingMap().fit(SQUARE), SelfOrganizingMap().fit(SQUARE, snapshots=12)
    assert len(watched.snapshots_) == 12
    assert np.array_equal(plain.weights_, watched.snapshots_[-1].weights)
    assert not np.array_equal(plain.weights_, SelfOrganizingMap(SomSettings(seed=1)).fit(SQUARE).weights_)


@pytest.mark.parametrize("vectors", [[], [1.0, 2.0], [[np.nan]]])
def test_bad_vectors_are_refused(vectors):
    with pytest.raises(ValueError):
        SelfOrganizingMap().fit(vectors)


@pytest.mark.parametrize(
    "values", [{"side": 1}, {"learning_rate": 0}, {"radius": 0}, {"passes": 0}, {"seed": -1}]
)
def test_nonsense_is_refused(values):
    with pytest.raises(ValueError):
        SomSettings(**values)
