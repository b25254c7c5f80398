"""Words for people, in Arabic and English.

Each file in `catalogues/` nests its keys down to an `en` and an `ar` entry. An entry is a `str.format`
template, or a table of them by CLDR plural category, chosen by the value named `count`.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("ar", "en")
# With the number that a repeated name is given.
_EXTENSION = re.compile(r"[A-Za-z][A-Za-z0-9]{1,7}(?: \(\d+\))?")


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
    opening = "\u2066" if is_arabic_file_name(text) else "\u2068"
    return f"{opening}{text}\u2069"


def standing_alone(name: str) -> str:
    """A name as an option or a heading. Only one that would be turned around gains any marks."""
    return isolate(name) if is_arabic_file_name(name) else name


def is_arabic_file_name(text: str) -> bool:
    """Whether a Latin extension follows Arabic letters. Right to left, it would stand before them."""
    stem, _, extension = text.rpartition(".")
    if not _EXTENSION.fullmatch(extension):
        return False
    last_letter = next(filter(str.isalpha, reversed(stem)), "a")
    return unicodedata.bidirectional(last_letter) in ("AL", "R")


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
