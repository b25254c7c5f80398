"""What the reviewer decides about the findings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Kind(StrEnum):
    """What matched words are. A word that is several of these is the last one."""

    TEXT = "text"
    QUOTATION = "quotation"
    REFERENCES = "references"
    TEMPLATE = "template"
    FORMULA = "formula"
    QURAN = "quran"


def source_key(text_id: str, source_id: str) -> str:
    """Names one source of one text in `Decisions`, as `Finding.key` names a match."""
    return f"{text_id}/{source_id}"


@dataclass(frozen=True)
class Decisions:
    counted: frozenset[Kind] = frozenset({Kind.TEXT})
    dismissed: frozenset[str] = frozenset()
    notes: Mapping[str, str] = field(default_factory=dict)
    anonymous: bool = False

    def with_dismissal(self, key: str, dismissed: bool = True) -> "Decisions":
        return replace(self, dismissed=self.dismissed | {key} if dismissed else self.dismissed - {key})

    def with_note(self, key: str, note: str) -> "Decisions":
        return replace(self, notes={**self.notes, key: note.strip()})
