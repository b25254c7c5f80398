"""Documents, their words and their regions. Imports no sibling package."""

from aradash.text.document import Document, Part, PartKind
from aradash.text.progress import Progress, no_progress
from aradash.text.span import Span

__all__ = ["Document", "Part", "PartKind", "Progress", "Span", "no_progress"]
