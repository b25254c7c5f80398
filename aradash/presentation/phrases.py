"""Numbers, lists, pages and reading problems in words."""

from collections.abc import Iterable, Sequence

from aradash.i18n import Translator, isolate
from aradash.reading import ReadError
from aradash.text import Document, Span
from aradash.text.span import merge_spans

_NAMES_LISTED = 5


def percent(share: float) -> str:
    """Never rounds something down to nothing."""
    return f"{max(share, 0.001):.1%}" if share else "0%"


def describe_failure(error: ReadError, t: Translator, anonymous: bool = False) -> str:
    return t(f"problem.{error.problem}", name=isolate("…" if anonymous else error.name), **error.values)


def listing(items: Sequence[str], t: Translator) -> str:
    """The first few names, and how many more there are."""
    shown = t("list.separator").join(map(isolate, items[:_NAMES_LISTED]))
    rest = len(items) - _NAMES_LISTED
    return t("list.more", items=shown, count=rest) if rest > 0 else shown


def page_ranges(pages: Iterable[int], t: Translator) -> str:
    runs = merge_spans((Span(page, page) for page in pages), gap=1)
    return t("list.separator").join(f"{first}–{last}" if last > first else str(first) for first, last in runs)


def pages_of(document: Document, span: Span, t: Translator) -> str:
    """Empty for a format without pages."""
    first, last = document.page_at(span.start), document.page_at(span.end - 1)
    return t("unit.page", page=page_ranges(range(first, last + 1), t)) if first and last else ""


def reading_problems(document: Document, t: Translator) -> list[str]:
    """These go wherever the document's score goes."""
    problems = (("reading.unread", document.unread_pages), ("reading.ocr", document.ocr_pages))
    return [t(key, pages=page_ranges(pages, t)) for key, pages in problems if pages]
