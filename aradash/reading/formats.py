"""Which reader a file gets: its extension chooses, and its first bytes must agree."""

import re
from dataclasses import replace
from hashlib import sha256
from importlib import import_module

from aradash.reading.file import File
from aradash.reading.limits import count_words
from aradash.reading.problems import Problem, ReadError
from aradash.text import Document

_FORMATS = {
    **{".docx": "docx", ".doc": "doc", ".odt": "odt", ".rtf": "rtf", ".pdf": "pdf"},
    **{".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown", ".txt": "plain"},
    ".zip": "zip",
}
EXTENSIONS = tuple(_FORMATS)
"""Lower case, with the dot."""

_SIGNATURE = re.compile(
    rb"(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<doc>\xd0\xcf\x11\xe0)|(?P<rtf>\{\\rtf)|(?P<pdf>\s*%PDF-\d)"
    rb"|(?P<html>(?:\xef\xbb\xbf)?\s*<(?i:!doctype html|html))"
)
_WRITTEN_AS_TEXT = ("plain", "markdown", "html")
# Programs export these under the name .doc, and Word opens them without a word.
_PASS_FOR_DOC = ("docx", "rtf", "html")
_FIRST_IN_A_DOCX = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"customXml/", b"word/")
_ENCRYPTED_OFFICE_FILE = "EncryptedPackage".encode("utf-16-le")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def format_of(file: File) -> str:
    """The name of the module that reads the file, or "zip"."""
    named = _FORMATS.get(file.name[file.name.rfind(".") :].lower())
    if named is None:
        raise ReadError(file.name, Problem.UNSUPPORTED)
    if not file.data:
        raise ReadError(file.name, Problem.EMPTY)
    found = _format_of_content(file.data)
    if found == "doc" and _ENCRYPTED_OFFICE_FILE in file.data:
        raise ReadError(file.name, Problem.LOCKED)
    if named == "doc" and found in _PASS_FOR_DOC:
        return found
    # A document that is cut short may look like any zip.
    in_doubt = found == "zip" and named in ("docx", "odt")
    if found in (named, None) or in_doubt or (found == "html" and named in _WRITTEN_AS_TEXT):
        return named
    raise ReadError(file.name, Problem.MISNAMED, extension=f".{found}")


def _format_of_content(data: bytes) -> str | None:
    signature = _SIGNATURE.match(data)
    found = signature.lastgroup if signature else None
    if found == "zip" and data.startswith(b"mimetypeapplication/vnd.oasis.opendocument.text", 30):
        return "odt"
    if found == "zip" and data.startswith(_FIRST_IN_A_DOCX, 30) and b"word/document" in data:
        return "docx"
    return found


def read_document(file: File, format_name: str) -> Document:
    return accept(import_module(f"aradash.reading.{format_name}").read(file), file)


def accept(document: Document, file: File) -> Document:
    """Hold a text to the limits, and sign it with its file's checksum."""
    words = count_words(document.text)
    file.limits.check_length(file.name, characters=len(document.text), words=words)
    if not _LETTER_OR_DIGIT.search(document.text):
        raise ReadError(file.name, Problem.EMPTY)
    file.budget.spend(words=words)
    return replace(document, checksum=sha256(file.data).hexdigest())
