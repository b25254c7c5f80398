"""What a file says of itself, as facts without a verdict."""

from datetime import datetime

from aradash.i18n import Translator, isolate
from aradash.presentation.blocks import Cell, Table
from aradash.presentation.phrases import file_name
from aradash.presentation.printable import one_line
from aradash.text import Document
from aradash.text.document import FileProperties

_MINUTES_IN_AN_HOUR = 60


def properties_table(document: Document, t: Translator, anonymous: bool) -> Table | None:
    """A column for each file. None if no file records anything."""
    records = document.properties
    names = {each.name: file_name(document, each, anonymous, t) for each in document.files}
    rows = [
        [Cell(t(f"properties.{field}")), *(Cell(value or "–") for value in values)]
        for field in FileProperties._fields[1:]
        if any(values := [_in_words(field, getattr(each, field), t) for each in records])
    ]
    headings = [isolate(names[each.file]) if len(names) > 1 else t("report.value") for each in records]
    table = Table.of(t("properties.title"), [t("properties.name"), *headings], rows, t("properties.help"))
    return table if rows else None


def _in_words(field: str, value: str | int | None, t: Translator) -> str:
    if not value:
        return ""
    if isinstance(value, int):
        hours, minutes = divmod(value, _MINUTES_IN_AN_HOUR)
        return t("properties.hours" if hours else "properties.minutes", hours=hours, minutes=minutes)
    if field in ("created", "modified"):
        # A left-to-right isolate keeps year, month and day in order among Arabic words.
        return "\u2066" + f"{datetime.fromisoformat(value):%Y-%m-%d %H:%M %Z}".strip() + "\u2069"
    return isolate(one_line(value))
