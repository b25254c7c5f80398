import random
from types import SimpleNamespace

import numpy as np
import pytest

from aradash.style.maps import (
    ErrorSettings,
    MapsSettings,
    PaperMaps,
    Series,
    cumulative_error,
    describe_map,
    train_maps,
    window_vectors,
)
from aradash.style.som import SelfOrganizingMap, SomSettings
from aradash.text import Document, Span


@pytest.mark.parametrize(
    ("series", "options", "expected"),
    [
        (Series.WORDS, {}, [1, 0.5, 1, 0.5, 0]),
        (Series.WORDS, {"logarithmic": True, "sort_windows": True}, np.log([1, 2, 2, 3, 3]) / np.log(3)),
        (Series.WORD_2GRAMS, {}, [1, 0, 1, 0, 0]),
        (Series.WORD_3GRAMS, {}, [0, 0, 0, 0, 0]),
        (Series.CHARACTER_3GRAMS, {}, [1, 0, 1, 0, 0]),
    ],
)
def test_a_window_holds_scaled_frequencies(series, options, expected):
    document = Document("", "ab cd ab cd ef ab gh")
    assert window_vectors(document, series, MapsSettings(window=5, **options))[0] == pytest.approx(expected)


def test_the_four_maps_share_their_windows():
    text = " ".join(random.Random(0).choices(["قال", "الرجل", "في", "بيته", "كلاما", "طويلا"], k=402))
    done = []
    found = train_maps(Document("", text), MapsSettings(clusters=3), progress=done.append)
    assert list(found.maps) == list(Series)
    assert [len(window.of(text).split()) for window in found.windows] == [50] * 36
    for trained in found.maps.values():
        assert len(trained.errors) == len(trained.window_clusters) == trained.hits.sum() == 36
        assert trained.cluster_count == 3
    assert done == sorted(done) and done[-1] == 1


@pytest.mark.filterwarnings("error")
def test_the_shortest_text_gets_maps_even_if_it_is_one_word_repeated():
    words = MapsSettings().minimum_words
    assert train_maps(Document("", "و " * (words - 1))) is None
    found = train_maps(Document("", "و " * words))
    assert [trained.cluster_count for trained in found.maps.values()] == [1] * 4
    assert cumulative_error(found).stretches == ()


def test_equations_12_and_13():
    ramp = np.arange(101.0)
    maps = {series: SimpleNamespace(errors=ramp * scale) for scale, series in enumerate(Series, 1)}
    windows = tuple(Span(i, i + 5) for i in range(101))
    found = cumulative_error(PaperMaps(windows, maps), ErrorSettings(alpha=0.1, weights=(3, 0, 0, 1)))
    assert found.limits[Series.WORD_2GRAMS] == pytest.approx((10, 190))
    assert found.values == pytest.approx(ramp * (0.75 * 1 + 0.25 * 4))
    assert found.threshold == pytest.approx(95 * 1.75)
    assert (found.flagged.sum(), found.stretches) == (5, (Span(96, 105),))


def test_clusters_are_found_and_numbered_by_size():
    groups = np.repeat([2, 0, 1], [150, 400, 250])
    vectors = np.eye(3)[groups] + np.random.default_rng(0).normal(0, 0.03, (800, 3))
    trained = describe_map(SelfOrganizingMap().fit(vectors), vectors)
    assert (trained.window_clusters == groups).all()


def test_the_lattice_with_clusters_of_ones_own():
    som = SelfOrganizingMap(SomSettings(side=2, passes=1)).fit([[0.0]])
    som.weights_ = np.array([[0.0], [1.0], [3.0], [7.0]])
    trained = describe_map(som, [[0.25], [6.0], [7.0]], neuron_clusters=[1, 1, 0, 0])
    assert trained.errors.tolist() == [0.25, 1, 0]
    assert trained.hits.tolist() == [1, 0, 0, 2]
    assert trained.neighbour_distances.tolist() == [2, 3.5, 3.5, 5]
    assert trained.window_clusters.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("settings", "values"),
    [
        (MapsSettings, {"step": 0}),
        (MapsSettings, {"clusters": 0}),
        (ErrorSettings, {"alpha": 1}),
        (ErrorSettings, {"weights": (0, 0, 0, 0)}),
        (ErrorSettings, {"weights": (1, 1, 1)}),
        (ErrorSettings, {"weights": (2, 1, 1, -1)}),
    ],
)
def test_nonsense_is_refused(settings, values):
    with pytest.raises(ValueError):
        settings(**values)
