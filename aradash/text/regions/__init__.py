"""Quran, stock formulas, quotations and references. The rules are in docs/regions.md."""

from collections.abc import Iterable

from aradash.text.document import Document
from aradash.text.regions.citations import is_cited
from aradash.text.regions.formulas import find_formulas
from aradash.text.regions.memory import per_document
from aradash.text.regions.quotations import find_quotations
from aradash.text.regions.quran import find_quran
from aradash.text.regions.references import find_references
from aradash.text.regions.region import Region, RegionKind, Verses

__all__ = ["Region", "RegionKind", "Verses", "find_regions", "find_scripture", "is_cited"]


@per_document
def find_scripture(document: Document) -> tuple[Region, ...]:
    """Only the Quran and the stock formulas, in order."""
    words = document.tokens.words()
    formulas = find_formulas(document.tokens, words)
    quran = find_quran(document, words, formulas)
    return _in_order([*quran, *(Region(RegionKind.FORMULA, span) for span in formulas)])


@per_document
def find_regions(document: Document) -> tuple[Region, ...]:
    """Every region, in order. Regions of different kinds may overlap."""
    quotations = (Region(RegionKind.QUOTATION, span) for span in find_quotations(document))
    references = (Region(RegionKind.REFERENCES, span) for span in find_references(document))
    return _in_order([*find_scripture(document), *quotations, *references])


def _in_order(regions: Iterable[Region]) -> tuple[Region, ...]:
    return tuple(sorted(regions, key=lambda region: region.span))
