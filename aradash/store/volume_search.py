"""Finding words in volumes' names and texts, in any spelling."""

from collections.abc import Iterator, Sequence

from aradash.store.texts import SavedText
from aradash.store.volume import Volume
from aradash.text.normalise import fold


def search_volumes(volumes: Sequence[Volume], query: str) -> Iterator[SavedText]:
    """Newest first."""
    folded = fold(query)
    for volume in reversed(volumes):
        for text in volume.listed(newest_first=True):
            if query in text.name or (folded and (folded in fold(text.name) or _holds(volume, text, folded))):
                yield text


def _holds(volume: Volume, text: SavedText, folded: str) -> bool:
    """A damaged text may hold anything."""
    return all(folded in document.tokens.folded for document in volume.load([text.id]))
