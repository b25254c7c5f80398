"""OpenDocument text: the body with its tables, text boxes and tracked insertions, and then the notes."""

import re

from aradash.reading.builder import QUOTE_STYLE, Flow
from aradash.reading.file import File
from aradash.reading.markup import Attributes, Package, Walker
from aradash.reading.problems import Problem, ReadError
from aradash.reading.visibility import WHITE, concealment, parse_colour
from aradash.text import Document, PartKind

# Deleted text, comments, pictures and their descriptions, page headers, and list numbers.
_SKIPPED = {"tracked-changes", "annotation", "binary-data", "object", "desc", "master-styles", "number"}
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_BOXES = ("text-box", "custom-shape", "rect", "ellipse")
_WITHOUT_TEXT = ("note", "note-body", "frame", *_BOXES)
_STYLE_PROPERTIES = ("text-properties", "paragraph-properties", "table-cell-properties", "table-properties")
_LOOKS = (
    "display",
    "color",
    "use-window-font-color",
    "background-color",
    "font-size-complex",
    "margin-left",
    "margin-right",
)
_LENGTH = re.compile(r"(\d+(?:\.\d+)?)(pt|cm|mm|in)")
_POINTS_IN = {"pt": 1, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def read(file: File) -> Document:
    package, manifest, text = Package(file), _Manifest(), _Text(Flow(file))
    package.walk("META-INF/manifest.xml", manifest)
    if manifest.encrypted or "content.xml" not in package.names:
        raise ReadError(file.name, Problem.LOCKED if manifest.encrypted else Problem.DAMAGED)
    package.walk("styles.xml", text)
    package.walk("content.xml", text, file.progress)
    return text.flow.document()


class _Manifest(Walker):
    encrypted = False

    def enter(self, tag: str, attributes: Attributes) -> bool:
        self.encrypted |= tag == "encryption-data"
        return True


class _Text(Walker):
    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self.flow = flow
        self._styles: dict[str, dict[str, str]] = {}
        self._defined: dict[str, str] = {}
        self._looks: list[dict[str, str]] = [{}]
        self._notes = 0

    def enter(self, tag: str, attributes: Attributes) -> bool:
        if tag in _SKIPPED or tag == "note-citation" or (tag == "title" and self.path[-1] not in ("p", "h")):
            return False
        if tag in _STYLE_PROPERTIES and self.path[-1] == "style":
            self._defined |= {
                k: v for k in _LOOKS if (v := attributes.get(k, "transparent")) != "transparent"
            }
        elif tag == "style":
            inherited = self._styles.get(attributes.get("parent-style-name", ""), {})
            self._defined = self._styles[attributes.get("name", "")] = dict(inherited)
            if attributes.get("family") == "paragraph" and QUOTE_STYLE.search(attributes.get("name", "")):
                self._defined["quote"] = "true"
        elif tag in _CHARACTERS:
            self.flow.text.add(_CHARACTERS[tag])
        elif tag == "note-body":
            self._notes += 1
            self.flow.text.add(f"[{self._notes}]", PartKind.FOOTNOTE_MARK)
            self.flow.open_aside()
            self.flow.text.add(f"[{self._notes}] ")
        elif tag in _BOXES:
            self.flow.open_aside()
        outer = {} if tag == "note-body" else self._looks[-1]
        if tag in _BOXES:
            outer = {"background-color": "unknown"}
        self._looks.append(outer | self._styles.get(attributes.get("style-name", ""), {}))
        return True

    def leave(self, tag: str) -> None:
        look = self._looks.pop()
        if tag in ("p", "h"):
            kind = PartKind.HEADING if tag == "h" else PartKind.QUOTE if "quote" in look else None
            margins = [_points(look.get(side, "")) or 0 for side in ("margin-left", "margin-right")]
            indent = 0 if "list" in self.path else max(margins)
            self.flow.end_paragraph(PartKind.TABLE if "table" in self.path else kind, indent)
        elif tag == "note-body":
            self.flow.close_note()
        elif tag in _BOXES:
            self.flow.close_box()

    def read(self, text: str) -> None:
        if self.path[-1] not in _WITHOUT_TEXT and ("p" in self.path or "h" in self.path):
            self.flow.text.add(_WHITE_SPACE.sub(" ", text), self._concealment())

    def _concealment(self) -> PartKind | None:
        look = self._looks[-1]
        if look.get("display") == "none":
            return PartKind.HIDDEN
        return concealment(
            _points(look.get("font-size-complex", "")),
            None if look.get("use-window-font-color") == "true" else parse_colour(look.get("color")),
            parse_colour(look["background-color"]) if "background-color" in look else WHITE,
        )


def _points(length: str) -> float | None:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS_IN[found[2]] if found else None
