"""Word 97-2003."""

from typing import Any

import office_oxide

from aradash.reading.builder import Flow
from aradash.reading.file import File
from aradash.reading.problems import Problem, ReadError, parsing
from aradash.text import Document, PartKind

_KINDS = {"heading": PartKind.HEADING, "table": PartKind.TABLE}


def read(file: File) -> Document:
    flow = Flow(file)
    with parsing(file.name):
        try:
            document = office_oxide.Document.from_bytes(file.data, "doc")
        except office_oxide.OfficeOxideError as error:
            if "encrypted" in str(error).lower():
                raise ReadError(file.name, Problem.LOCKED) from error
            raise
        for section in document.to_ir()["sections"]:
            for element in section["elements"]:
                _add(element, flow, None)
    return flow.document()


def _add(element: dict[str, Any], flow: Flow, kind: PartKind | None) -> None:
    name = element.get("type", "")
    if name in ("text", "line_break"):
        flow.text.add(element.get("text", "\n"))
        return
    is_note = name in ("footnote", "endnote")
    kind = _KINDS.get(name, kind)
    if is_note:
        flow.open_aside()
    for key in ("content", "rows", "cells", "items", "nested"):
        children = element.get(key) or []
        for child in children if isinstance(children, list) else [children]:
            _add(child, flow, kind)
    if is_note:
        flow.close_note()
    elif name in ("paragraph", "heading"):
        flow.end_paragraph(kind)
