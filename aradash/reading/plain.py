"""Plain text, in any usual encoding."""

import chardet

from aradash.reading.file import File
from aradash.reading.problems import Problem, ReadError
from aradash.reading.shaped import put_in_order
from aradash.text import Document

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1256", "iso8859-6", "cp1252", "ascii"),
)


def decode(file: File) -> str:
    """The file's own characters, line ends included. A byte-order mark is not one of them."""
    encoding = chardet.detect(
        file.data, max_bytes=len(file.data), include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise ReadError(file.name, Problem.NOT_TEXT)
    return file.data.decode(encoding, "replace")


def read(file: File) -> Document:
    return Document(file.name, put_in_order(decode(file)))
