"""The public face of the default matcher's index."""

from aradash.matching.wording.index import INDEX_VERSION, SourceIndex

__all__ = ["INDEX_VERSION", "SourceIndex"]
