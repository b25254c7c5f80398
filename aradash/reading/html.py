"""HTML: the text that a browser would show. Nothing that the page links to is opened."""

import re

from lxml import etree

from aradash.reading.builder import Builder
from aradash.reading.file import File
from aradash.reading.markup import Attributes, Walker, feed
from aradash.reading.plain import decode
from aradash.text import Document, PartKind

_UNSHOWN = {"title", "script", "style", "template", "svg", "select", "del", "rt"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    *("address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div", "dt"),
    *("figcaption", "footer", "form", "header", "hr", "li", "main", "nav", "p", "pre", "section", "summary"),
    *("table", "td", "th", "ol", "ul"),
}
_KINDS = {"table": PartKind.TABLE, "blockquote": PartKind.QUOTE} | dict.fromkeys(_HEADINGS, PartKind.HEADING)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")


def read(file: File) -> Document:
    return read_html(decode(file), file)


def read_html(html: str, file: File) -> Document:
    text = _Text(Builder(file))
    parser = etree.HTMLParser(target=text, encoding="utf-8", no_network=True, huge_tree=True)
    feed(parser, html.encode(), file, file.progress)
    return text.builder.document()


class _Text(Walker):
    def __init__(self, builder: Builder) -> None:
        super().__init__()
        self.builder = builder
        self._kinds: list[PartKind | None] = [None]
        self._after_space = True
        self._preformatted = 0

    def enter(self, tag: str, attributes: Attributes) -> bool:
        if tag in _UNSHOWN or "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", "")):
            return False
        self._meet(tag)
        self._kinds.append(_KINDS.get(tag, self._kinds[-1]))
        self._preformatted += tag == "pre"
        return True

    def leave(self, tag: str) -> None:
        self._meet(tag)
        self._kinds.pop()
        self._preformatted -= tag == "pre"

    def read(self, text: str) -> None:
        if not self._preformatted:
            text = _WHITE_SPACE.sub(" ", text).lstrip(" " if self._after_space else "")
        if text:
            self.builder.add(text)
            self._after_space = text.endswith(" ")

    def _meet(self, tag: str) -> None:
        """What happens at either end of an element."""
        if tag in _BLOCKS:
            self.builder.end_paragraph(self._kinds[-1])
            self._after_space = True
        elif tag == "q":
            self.read('"')
