"""Whether a reader of the page can see a piece of text."""

import re

from aradash.text import PartKind

Colour = tuple[int, ...]
"""Red, green and blue, each 0 to 255."""

WHITE: Colour = (255, 255, 255)
SMALLEST_LEGIBLE_POINTS = 2.5
_FAINTEST_CONTRAST = 20
_HEX_COLOUR = re.compile("#?([0-9a-fA-F]{6})")


def parse_colour(code: str | None) -> Colour | None:
    """None for "auto", "transparent" and the like."""
    found = _HEX_COLOUR.match(code or "")
    return tuple(bytes.fromhex(found[1])) if found else None


def blends_in(ink: Colour | None, backdrop: Colour | None) -> bool:
    """False where either colour is not known: an accusation needs certainty."""
    if ink is None or backdrop is None:
        return False
    return all(abs(a - b) <= _FAINTEST_CONTRAST for a, b in zip(ink, backdrop, strict=True))


def concealment(points: float | None, ink: Colour | None, backdrop: Colour | None) -> PartKind | None:
    if points is not None and points < SMALLEST_LEGIBLE_POINTS:
        return PartKind.HIDDEN
    return PartKind.WHITE if blends_in(ink, backdrop) else None
