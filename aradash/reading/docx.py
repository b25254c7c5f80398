"""Word's DOCX: the body with its tables, text boxes and tracked insertions, and then the notes."""

from aradash.reading.builder import Flow
from aradash.reading.docx_styles import Properties, Styles, note_property
from aradash.reading.file import File
from aradash.reading.markup import Attributes, Package, Walker
from aradash.reading.problems import Problem, ReadError
from aradash.reading.visibility import WHITE, Colour, parse_colour
from aradash.text import Document, PartKind

# Deleted text, the second copy of a text box, earlier formatting, and pronunciation guides.
_SKIPPED = {"del", "moveFrom", "Fallback", "rPrChange", "pPrChange", "tcPrChange", "tblPrChange", "rt"}
_OWNERS = {"rPr": "r", "pPr": "p", "tcPr": "tc", "tblPr": "tbl"}
_SCOPES = tuple(_OWNERS.values())
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")
_FILLS = ("srgbClr", "schemeClr", "sysClr", "prstClr")
_WHITE_FILLS = ("FFFFFF", "lt1", "bg1", "window", "white")
_PARAGRAPHS_IN_A_PAGE = 25


def read(file: File) -> Document:
    package, relationships, styles = Package(file), _Relationships(), Styles()
    package.walk("_rels/.rels", relationships)
    main = relationships.main
    if main not in package.names:
        raise ReadError(file.name, Problem.DAMAGED)
    package.walk("word/styles.xml", styles)
    text = _Text(Flow(file), styles)
    package.walk(main, text, file.progress)
    for notes in _NOTES:
        package.walk(f"word/{notes}s.xml", text)
    return text.flow.document()


class _Relationships(Walker):
    main = "word/document.xml"

    def enter(self, tag: str, attributes: Attributes) -> bool:
        target = attributes.get("Target", "").lstrip("/")
        if attributes.get("Type", "").endswith("/officeDocument") and target.startswith("word/"):
            self.main = target
        return True


class _Text(Walker):
    def __init__(self, flow: Flow, styles: Styles) -> None:
        super().__init__()
        self.flow = flow
        self._styles = styles
        self._open: dict[str, list[Properties]] = {scope: [{}] for scope in _SCOPES}
        self._cells: list[Properties] = []
        self._note_numbers: dict[tuple[str, str], int] = {}
        self._page_colour: Colour = WHITE
        self._paragraphs = 0
        self._behind_text = False
        # Where a drawing lies on the page is not worked out, so white text near one is given the benefit
        # of the doubt: up to these paragraphs, in text boxes and in the body.
        self._art_near_boxes = self._art_near_body = -1

    def enter(self, tag: str, attributes: Attributes) -> bool:
        parent = self.path[-1]
        if tag in _SKIPPED or (tag, parent) == ("rPr", "pPr"):
            return False
        if parent in _OWNERS:
            note_property(self._open[_OWNERS[parent]][-1], parent, tag, attributes)
            return False
        if tag in _SCOPES:
            self._open[tag].append({})
            if tag in ("tc", "tbl"):
                self._cells.append(self._open[tag][-1])
        elif parent == "r" and tag in _CHARACTERS:
            self._add(_CHARACTERS[tag])
        elif tag in ("footnoteReference", "endnoteReference"):
            key = (tag.removesuffix("Reference"), attributes.get("id", ""))
            number = self._note_numbers.setdefault(key, len(self._note_numbers) + 1)
            self.flow.text.add(f"[{number}]", PartKind.FOOTNOTE_MARK)
        elif tag in _NOTES:
            return self._enter_note((tag, attributes.get("id", "")))
        elif tag == "txbxContent":
            self.flow.open_aside()
        else:
            self._note_backdrop(tag, attributes)
        return True

    def leave(self, tag: str) -> None:
        if tag in _SCOPES:
            properties = self._open[tag].pop()
            if tag in ("tc", "tbl"):
                self._cells.pop()
            elif tag == "p":
                self._paragraphs += 1
                kind = PartKind.TABLE if self._cells else self._styles.paragraph_kind(properties)
                self.flow.end_paragraph(kind, self._styles.indent(properties))
        elif tag == "txbxContent":
            self.flow.close_box()
        elif tag in _NOTES:
            self.flow.close_note()

    def read(self, text: str) -> None:
        if self.path[-1] == "t":
            self._add(text.replace("\n", " "))

    def _add(self, text: str) -> None:
        art_near = self._art_near_boxes if "txbxContent" in self.path else self._art_near_body
        page = None if self._paragraphs <= art_near else self._page_colour
        run, paragraph = self._open["r"][-1], self._open["p"][-1]
        concealment = self._styles.concealment(run, paragraph, reversed(self._cells), page)
        self.flow.text.add(text, concealment or self._styles.font_kind(run))

    def _enter_note(self, key: tuple[str, str]) -> bool:
        """A note that nothing refers to is a separator, or went with deleted text."""
        if key in self._note_numbers:
            self.flow.open_aside()
            self.flow.text.add(f"[{self._note_numbers[key]}] ")
        return key in self._note_numbers

    def _note_backdrop(self, tag: str, attributes: Attributes) -> None:
        if tag == "background":
            self._page_colour = parse_colour(attributes.get("color")) or self._page_colour
        elif tag in ("anchor", "inline", "pict"):
            self._behind_text = attributes.get("behindDoc") in ("1", "true") or tag == "pict"
        elif (
            tag in ("blip", "imagedata")
            or (tag in _FILLS and "ln" not in self.path and attributes.get("val") not in _WHITE_FILLS)
            or not attributes.get("fillcolor", "white").startswith("white")
        ):
            self._art_near_boxes = self._paragraphs + _PARAGRAPHS_IN_A_PAGE
            if self._behind_text:
                self._art_near_body = self._art_near_boxes
