"""Users' text and names, made harmless for a terminal, XML or a page."""

import re

# Control characters, halves of surrogate pairs and the two characters that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LINE_BREAKS = re.compile("[\t\n\f\r\u2028\u2029]")


def printable(text: str) -> str:
    """One character for one, so offsets stay."""
    return _UNPRINTABLE.sub("\ufffd", text)


def undirected(text: str) -> str:
    """Printable, and without the controls that reorder the text around them."""
    return printable(_DIRECTION_CONTROLS.sub("", text))


def one_line(text: str) -> str:
    return _LINE_BREAKS.sub(" ", undirected(text))


def shortened(text: str, limit: int) -> str:
    """Keeps both ends, since names often differ only at one."""
    half = (limit - 1) // 2
    return text if len(text) <= limit else f"{text[:half]}…{text[-half:]}"
