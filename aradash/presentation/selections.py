"""The text that a choice on a chart stands for, and what the choice is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from aradash.i18n import Translator
from aradash.matching.arrays import groups
from aradash.style.lattice import TrainedMap
from aradash.text import Document, Span
from aradash.text.span import merge_spans


@dataclass(frozen=True)
class Selection:
    """It holds places in the text, never a window's number, which means another place at another step."""

    spans: tuple[Span, ...] = ()
    cluster: int | None = None
    neuron: int | None = None
    """Both count from 0, and belong to one trained map."""


def select_words(document: Document, ends: Sequence[float]) -> Selection:
    """`ends` are two places on a chart's axis of words."""
    last = len(document.tokens) - 1
    first, final = (min(last, max(0, round(word))) for word in sorted(ends))
    return Selection((document.tokens.span(first, final + 1),))


def select_neuron(windows: Sequence[Span], trained: TrainedMap, neuron: int) -> Selection:
    return Selection(tuple(merge_spans(compress(windows, trained.winners == neuron))), neuron=neuron)


def select_cluster(
    document: Document, windows: Sequence[Span], trained: TrainedMap, cluster: int
) -> Selection:
    """Exactly the text that has the cluster's colour."""
    runs = cluster_runs(document, windows, trained)
    return Selection(tuple(span for each, span in runs if each == cluster), cluster=cluster)


def cluster_runs(document: Document, windows: Sequence[Span], trained: TrainedMap) -> list[tuple[int, Span]]:
    """Overlapping windows part halfway, so that each character has one cluster."""
    starts = document.tokens.starts
    halfway = starts.searchsorted([(a.end + b.start) // 2 for a, b in pairwise(windows)])
    edges = [windows[0].start, *starts.take(halfway, mode="clip").tolist(), windows[-1].end]
    return [
        (int(trained.window_clusters[first]), Span(edges[first], edges[first + size]))
        for first, size in zip(*groups(trained.window_clusters), strict=True)
    ]


def chosen_neurons(selection: Selection, trained: TrainedMap) -> list[int]:
    if selection.cluster is not None:
        return np.flatnonzero(trained.neuron_clusters.ravel() == selection.cluster).tolist()
    return [] if selection.neuron is None else [selection.neuron]


def word_range(document: Document, span: Span, t: Translator) -> str:
    words = document.tokens.within(span)
    return t("selection.words", first=words.start + 1, last=words.stop)


def describe_selection(document: Document, selection: Selection, t: Translator) -> str:
    """Empty if nothing is chosen."""
    if selection.cluster is not None:
        name = t("maps.cluster", number=selection.cluster + 1)
    elif selection.neuron is not None:
        name = t("selection.neuron", number=selection.neuron + 1)
    else:
        return word_range(document, selection.spans[0], t) if selection.spans else ""
    if not selection.spans:
        return t("selection.nothing", name=name)
    return f"{name} · {t('unit.words', count=int(document.tokens.mask(selection.spans).sum()))}"
