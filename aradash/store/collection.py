"""A collection as it stood when it was opened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from aradash.matching.index import SourceIndex
from aradash.matching.meaning import MeaningIndex
from aradash.store.database import Database
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.segments import IndexCache
from aradash.store.texts import SavedText, load_documents, remains
from aradash.text import Document
from aradash.text.file_names import FileNames

# So many Arabic letters fit in a file's name. A longer name loses its start, which may be only folders.
_LONGEST_FILE_NAME = 115

Index = TypeVar("Index", SourceIndex, MeaningIndex)


class Collection:
    """Opening reads only the list of texts. It holds no connection, so threads may share it.

    Damage to a text's content shows only when the text is loaded. From then on `damaged` names it, and it is
    in neither `size` nor `indexes`.
    """

    def __init__(self, database: Database, name: str, revision: str, texts: list[SavedText]) -> None:
        self.name = name
        self._database, self._revision = database, revision
        self._texts = {text.id: text for text in texts}
        self._damaged = {text.id for text in texts if text.damaged}
        self._indexes: dict[type, dict[tuple[str, ...], Any]] = {}
        self._by_digest: dict[str, list[SavedText]] = defaultdict(list)
        for text in texts:
            self._by_digest[text.digest].append(text)

    def __getstate__(self) -> dict[str, object]:
        """Another process maps the indexes itself."""
        return vars(self) | {"_indexes": {}}

    @property
    def revision(self) -> str:
        """Changes with every write, and when a text is found damaged: results may be cached by it."""
        return f"{self._revision}-{len(self._damaged)}" if self._damaged else self._revision

    @property
    def size(self) -> int:
        """How many texts it holds, apart from damaged ones."""
        return len(self._texts) - len(self._damaged)

    @property
    def entries(self) -> list[SavedText]:
        """Its texts as they are listed, in the order of saving, apart from damaged ones."""
        return [self._texts[text_id] for text_id in self._sound(self._texts)]

    @property
    def damaged(self) -> tuple[str, ...]:
        """The names of the texts that could not be loaded so far."""
        return tuple(sorted(self._texts[text_id].name for text_id in self._damaged.copy()))

    @property
    def indexes(self) -> tuple[SourceIndex, ...]:
        """For `find_matches`. Loaded on first use, and rebuilt if missing, stale or damaged."""
        return self._load_indexes(SourceIndex)

    @property
    def meaning_indexes(self) -> tuple[MeaningIndex, ...]:
        """For `find_meaning_matches`. Built on first use, and then kept as `indexes` are."""
        return self._load_indexes(MeaningIndex)

    def _load_indexes(self, kind: type[Index]) -> tuple[Index, ...]:
        indexes, loaded = {}, self._indexes.get(kind, {})
        for segment, text_ids in self._segments().items():
            index = loaded.get(tuple(text_ids))
            if index is None:
                index = IndexCache(self._database, kind).get(segment, text_ids, self._damaged.add)
            indexes[tuple(self._sound(text_ids))] = index
        self._indexes[kind] = indexes
        return tuple(indexes.values())

    def __contains__(self, source_id: object) -> bool:
        return source_id in self._texts

    def document(self, source_id: str) -> Document:
        """KeyError for an id that was not in the collection; StoreError for a damaged or deleted text."""
        name = self._texts[source_id].name
        if loaded := self.documents([source_id]):
            return loaded[0]
        raise StoreError(StoreProblem.TEXT_DAMAGED, text=name, name=self.name)

    def documents(self, ids: Iterable[str] | None = None) -> list[Document]:
        """Every text in the order of saving, or those of `ids` that it holds. Damaged ones are left out."""
        wanted = self._sound(self._texts if ids is None else ids)
        documents = list(self._load(wanted))
        if len(documents) < len(self._sound(wanted)):
            raise StoreError(StoreProblem.TEXT_REMOVED, name=self.name)
        return documents

    def find_damaged(self) -> list[str]:
        """Load every text, so that `damaged` is complete. Returns the damaged ones' ids."""
        for _ in self._load(self._texts):
            pass
        return list(self._damaged)

    def identical(self, document: Document) -> list[SavedText]:
        """The saved texts with the same words, oldest first. A saved text is not its own twin."""
        twins = self._by_digest.get(document.content_digest, ())
        return [twin for twin in twins if twin.id != document.id]

    def export(self) -> bytes:
        """A zip with each text in a UTF-8 file, and what remains of damaged ones in a folder of their own."""
        buffer, names = BytesIO(), FileNames()
        with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            # The damaged ones come last, since reading the others is what finds the damage.
            for folder, documents in (("", self._load(self._texts)), ("damaged/", self._remains())):
                for document in documents:
                    stem = document.name.removesuffix(".txt")[-_LONGEST_FILE_NAME:]
                    archive.writestr(folder + names.take(stem, "txt"), document.text)
        return buffer.getvalue()

    def _segments(self) -> dict[str, list[str]]:
        segments = defaultdict(list)
        for text_id in self._sound(self._texts):
            segments[self._texts[text_id].segment].append(text_id)
        return segments

    def _sound(self, ids: Iterable[str]) -> list[str]:
        return [text_id for text_id in ids if text_id in self._texts and text_id not in self._damaged]

    def _load(self, ids: Iterable[str]) -> Iterator[Document]:
        with self._database.reading() as connection:
            yield from load_documents(connection, self._sound(ids), self._damaged.add)

    def _remains(self) -> Iterator[Document]:
        with self._database.reading() as connection:
            for text in self._texts.values():
                if text.id in self._damaged:
                    yield Document(text.name, remains(connection, text.id))
