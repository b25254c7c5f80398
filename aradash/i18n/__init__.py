"""Words for people, in Arabic and English.

Each file in `catalogues/` nests its keys down to an `en` and an `ar` entry. An entry is a `str.format`
template, or a table of them by CLDR plural category, chosen by the value named `count`.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("ar", "en")


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """Every message by its dotted key."""
    files = sorted((Path(__file__).parent / "catalogues").glob("*.toml"))
    return {key: entry for file in files for key, entry in _entries(tomllib.loads(file.read_text("utf-8")))}


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, value in table.items():
        if any(language in value for language in LANGUAGES):
            yield prefix + name, value
        else:
            yield from _entries(value, f"{prefix}{name}.")


def plural_category(language: str, count: int) -> str:
    if language == "ar":
        if count <= 2:
            return ("zero", "one", "two")[count]
        if count % 100 >= 3:
            return "few" if count % 100 <= 10 else "many"
    return "one" if count == 1 else "other"


def isolate(text: str) -> str:
    """Keep a name or a quoted word from reordering the sentence around it."""
    return f"\u2068{text}\u2069"


@dataclass(frozen=True)
class Translator:
    """`Translator("ar")("unit.words", count=3)` gives plain text, never markup."""

    language: str

    @property
    def direction(self) -> str:
        return "rtl" if self.language == "ar" else "ltr"

    def __call__(self, key: str, /, **values: Any) -> str:
        entry = catalogue()[key][self.language]
        if isinstance(entry, dict):
            entry = entry.get(plural_category(self.language, values["count"]), entry["other"])
        return entry.format(**values)

    def keys(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The same mapping, with its keys put in words."""
        return {self(key): value for key, value in values.items()}
