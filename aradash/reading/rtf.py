"""RTF: the body's text."""

import re

from striprtf.striprtf import rtf_to_text

from aradash.reading.builder import Builder
from aradash.reading.file import File
from aradash.reading.problems import Problem, ReadError, parsing
from aradash.text import Document

_WORD_ENDS = r"(?![a-z0-9])"
# What striprtf needs changed beforehand.
_REWRITES = (
    # It keeps deleted text, but skips the rest of a group after \*.
    (re.compile(rf"\\deleted{_WORD_ENDS}"), r"\\*\\deleted"),
    # It would add each link's address to the text, with a search that takes quadratic time.
    (re.compile(r"\{\\field\{"), "{{"),
    (re.compile(rf"\\cell{_WORD_ENDS}"), r"\\par"),
    # It would step through pictures one digit at a time.
    (re.compile(r"[0-9a-fA-F]{64,}\s*"), ""),
)


def read(file: File) -> Document:
    # Bytes beyond ASCII are in the file's code page, as escaped ones are.
    source = file.data.decode("latin-1").translate({byte: f"\\'{byte:x}" for byte in range(0x80, 0x100)})
    source = source.rstrip("\0\r\n\t ")
    unclosed = source.count("{") - source.count("\\{") > source.count("}") - source.count("\\}")
    if not source.startswith("{\\rtf") or (unclosed and "\\bin" not in source):
        raise ReadError(file.name, Problem.DAMAGED)
    file.limits.check_length(file.name, words=source.count(" ") - source.count("\\"))
    for pattern, replacement in _REWRITES:
        source = pattern.sub(replacement, source)
    with parsing(file.name):
        text = rtf_to_text(source, errors="replace")
    builder = Builder(file)
    # RTF writes characters beyond the first plane as two halves.
    for line in text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").splitlines():
        builder.add(line)
        builder.end_paragraph()
    return builder.document()
