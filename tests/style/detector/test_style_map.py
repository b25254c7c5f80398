import numpy as np

from aradash.style.style_map import train_style_map
from aradash.text import Document


def test_one_voice_is_one_group(one_voice):
    result = train_style_map(Document("a", one_voice))
    assert result.groups == 1
    assert not result.map.neuron_clusters.any()
    assert len(result.windows) == len(result.map.winners) == result.map.hits.sum()


def test_a_second_voice_is_the_smaller_group(two_voices):
    result = train_style_map(Document("a", two_voices))
    middles = np.mean(result.windows, axis=1)
    inserted = (middles > two_voices.index("ولعمري")) & (middles < two_voices.index("ما مات!"))
    assert result.groups == 2
    assert result.map.window_clusters[inserted].mean() > 0.8
    assert result.map.window_clusters[~inserted].mean() < 0.1


def test_the_same_text_gives_the_same_map(two_voices):
    one, other = (train_style_map(Document("a", two_voices)) for _ in range(2))
    assert np.array_equal(one.map.winners, other.map.winners)


def test_short_and_repetitive_texts(one_voice):
    assert train_style_map(Document("a", "")) is None
    assert train_style_map(Document("a", one_voice[:1000])) is None
    assert train_style_map(Document("a", "ماء " * 5000)).groups == 1


def test_four_hundred_words_are_enough(two_voices, memoir):
    first = " ".join(two_voices[: memoir.start].split()[:240]).rpartition(".")[0] + ". "
    second = " ".join(memoir.of(two_voices).split()[: 400 - len(first.split())]) + "."
    result = train_style_map(Document("a", first + second))
    in_second = np.mean(result.windows, axis=1) > len(first)
    assert result.groups == 2
    assert np.mean(result.map.window_clusters == in_second) > 0.8
