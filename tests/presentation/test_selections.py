import numpy as np
import pytest

from aradash.i18n import Translator
from aradash.presentation.selections import describe_selection, select_cluster, select_neuron, select_words
from aradash.review.style_view import view_one_map
from aradash.style.maps import ErrorSettings, MapsSettings, Series, train_maps
from aradash.ui.components.examples import read_example

(TEXT,) = read_example("two_voices")
T = Translator("en")


@pytest.fixture(scope="module")
def maps():
    return train_maps(TEXT, MapsSettings(clusters=3))


def characters(spans):
    return {at for start, end in spans for at in range(start, end)}


def test_a_neuron_stands_for_the_windows_that_it_wins(maps):
    trained = maps.maps[Series.WORDS]
    for neuron in range(trained.side**2):
        won = [
            window for window, winner in zip(maps.windows, trained.winners, strict=True) if winner == neuron
        ]
        assert characters(select_neuron(maps.windows, trained, neuron).spans) == characters(won)


def test_clusters_share_no_text_and_each_holds_the_middles_of_its_windows(maps):
    trained = maps.maps[Series.WORDS]
    chosen = [select_cluster(TEXT, maps.windows, trained, cluster) for cluster in range(3)]
    held = [characters(each.spans) for each in chosen]
    assert sum(map(len, held)) == len(set().union(*held)) == len(characters(maps.windows))
    for (start, end), cluster in zip(maps.windows, trained.window_clusters, strict=True):
        assert (start + end) // 2 in held[cluster]
    words = sum(len(span.of(TEXT.text).split()) for span in chosen[1].spans)
    assert describe_selection(TEXT, chosen[1], T) == f"Cluster 2 · {words:,} words"


def test_brushed_words_are_named_by_their_places():
    selection = select_words(TEXT, [4.2, -30])
    assert selection.spans[0].of(TEXT.text).split() == TEXT.text.split()[:5]
    assert describe_selection(TEXT, selection, T) == "Words 1 to 5"


@pytest.mark.parametrize("series", Series)
def test_a_single_map_flags_the_windows_above_its_upper_limit(maps, series):
    errors = maps.maps[series].errors
    high = [maps.windows[each] for each in np.flatnonzero(errors > np.percentile(errors, 97.5))]
    assert high and characters(view_one_map(maps, series, ErrorSettings()).flagged) == characters(high)
