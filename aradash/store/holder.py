"""What a collection asks of each place that holds some of its texts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from aradash.store.texts import SavedText
from aradash.text import Document


class Holder(ABC):
    """It keeps no connection, so threads may share it, and no index goes with it to another process."""

    def __init__(self, saved: int) -> None:
        self.damaged: dict[str, str] = {}
        """The names of the texts that have been found damaged, by id."""
        self._saved = saved
        self._indexes: dict[Any, Any] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_indexes": {}}

    @property
    def size(self) -> int:
        return self._saved - len(self.damaged)

    def refuse_a_bomb(self) -> None:  # noqa: B027 (only another's file can be one)
        """Called before all of it is read."""

    def has_shrunk(self) -> bool:
        """Whether `find` has lost texts since it was opened."""
        return False

    @abstractmethod
    def listed(self) -> Iterator[SavedText]:
        """Every text, in the order of saving."""

    @abstractmethod
    def find(self, ids: Iterable[str]) -> list[SavedText]:
        """Those of the texts that it holds."""

    @abstractmethod
    def twins(self, digests: Iterable[str]) -> list[SavedText]:
        """The texts with any of these digests, oldest first."""

    @abstractmethod
    def load(self, ids: Iterable[str]) -> Iterator[Document]:
        """Those that still exist and are sound. The others that exist join `damaged`."""

    @abstractmethod
    def remains(self, text_id: str) -> str:
        """What can still be read of a damaged text."""

    @abstractmethod
    def indexes(self, kind: Any) -> tuple[Any, ...]:
        """`kind` is `SourceIndex` or `MeaningIndex`."""
