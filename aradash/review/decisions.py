"""What the reviewer decides about the findings."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from aradash.text import Span
from aradash.text.regions import Kind

_PASSAGE = re.compile(r"(.*)/(sources|class)/(\d+)-(\d+)")


def source_key(text_id: str, source_id: str) -> str:
    """Names one source of one text in `Decisions`, as `Finding.key` names a match."""
    return f"{text_id}/{source_id}"


def passage_key(text_id: str, scope: str, span: Span) -> str:
    return f"{text_id}/{scope}/{span.start}-{span.end}"


def shared_key(passage: str, classmate_id: str) -> str:
    """Names a passage as shared with one classmate. Others may share it too."""
    return f"{passage}/{classmate_id}"


@dataclass(frozen=True)
class Decisions:
    counted: frozenset[Kind] = frozenset({Kind.TEXT})
    dismissed: frozenset[str] = frozenset()
    notes: Mapping[str, str] = field(default_factory=dict)
    anonymous: bool = False

    @cached_property
    def passages(self) -> dict[tuple[str, str], set[Span]]:
        """The passages that have a dismissal or a note, by text and scope."""
        decided = defaultdict(set)
        for key in self.dismissed | self.notes.keys():
            if place := _PASSAGE.match(key):
                decided[place[1], place[2]].add(Span(int(place[3]), int(place[4])))
        return dict(decided)

    def with_dismissal(self, key: str, dismissed: bool = True) -> "Decisions":
        return replace(self, dismissed=self.dismissed | {key} if dismissed else self.dismissed - {key})

    def with_note(self, key: str, note: str) -> "Decisions":
        return replace(self, notes={**self.notes, key: note.strip()})
