"""The files named on the command line."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from aradash.commands.terminal import Terminal
from aradash.reading import ReadError, read_paths
from aradash.reading.batch import as_named
from aradash.review.submissions import without_repeated_zip
from aradash.text import Document
from aradash.text.progress import portion


class Inputs:
    """A file on disk is one document, however often and by whichever path it is named."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.failures: list[ReadError] = []
        self._read: dict[str, list[Document]] = {}
        self._by_place: dict[tuple[str, str, int], Document] = {}

    def read(self, paths: Sequence[Path]) -> tuple[Document, ...]:
        """A file that cannot be read is named on standard error, and the rest go on."""
        documents: list[Document] = []
        failures: list[ReadError] = []
        with self.terminal.progress("cli.reading") as progress:
            for step, path in enumerate(paths):
                real = os.path.realpath(path)
                if real not in self._read:
                    batch = read_paths([path], progress=portion(progress, step, len(paths)))
                    self._read[real] = self._known(path, batch.documents)
                    failures += batch.failures
                documents += without_repeated_zip(documents, self._read[real])
        t = self.terminal.t
        self.failures += failures
        for error in failures:
            self.terminal.complain(t(f"problem.{error.problem}", name=error.name, **error.values))
        return tuple(dict.fromkeys(documents))

    def holds(self, path: Path) -> bool:
        """Whether a path is a file that was named, or lies in a folder that was."""
        real = Path(os.path.realpath(path))
        return real.exists() and any(str(each) in self._read for each in (real, *real.parents))

    def _known(self, path: Path, documents: Sequence[Document]) -> list[Document]:
        known, copies = [], Counter[tuple[str, str]]()
        for document in documents:
            itself = document.name == as_named(path.name) and not path.is_dir()
            location = path if itself else f"{path}/{document.name}".replace("\0", "")
            place = as_named(os.path.realpath(location))
            # A zip may hold two files with one name.
            copies[place, document.checksum] += 1
            key = (place, document.checksum, copies[place, document.checksum])
            known.append(self._by_place.setdefault(key, document))
        return known
