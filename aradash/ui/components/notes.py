"""Fields for what the reviewer types. `assets/notes.js` sends each keystroke to `server/notes.py`."""

from collections.abc import Callable
from hashlib import sha256

from aradash.review import Decisions, Detail
from aradash.review.decisions import Key
from aradash.review.marking import Entry, holders, passage_at, placed_files
from aradash.text import Document
from aradash.ui.components import markup
from aradash.ui.server.notes import LONGEST_NOTE
from aradash.ui.session import translator, workspace
from aradash.ui.state import NoteField

Field = dict[str, object]
"""What the browser needs to show a note and to send its changes."""


def _field(about: object, write: Callable[..., Decisions], note: str, label: str, length: int = 0) -> Field:
    space, token = workspace(), sha256(repr(about).encode()).hexdigest()[:16]
    space.note_fields.setdefault(token, NoteField(write, length)).write = write
    labels = {"label": label, "unsaved": translator()("viewer.note_unsaved")}
    return {"address": f"/notes/{space.id}/{token}", "text": note, "longest": LONGEST_NOTE, **labels}


def note_field(key: Key, note: str) -> Field:
    label = translator()("viewer.note")
    return _field(key.target, lambda decisions, typed: decisions.with_note(key, typed), note, label)


def detail_field(detail: Detail, text: Document, label: str) -> Field:
    holder = holders(detail, text)[0]

    def write(decisions: Decisions, typed: str) -> Decisions:
        return decisions.with_entry(Entry(detail, holder, typed))

    return _field((detail, holder), write, workspace().decisions.detail(detail, text), label)


def comment_field(text: Document) -> Field:
    """One for all of a text's passages, so that typing can start at once. The browser adds the span."""
    placed, label = placed_files(text), translator()("viewer.comment_hint")
    return _field(
        placed,
        lambda decisions, typed, span: decisions.with_comment(passage_at(placed, span), typed),
        "",
        label,
        len(text.text),
    )


def show_field(name: str, field: Field) -> None:
    markup.mount("note", name, field, on_typed_change=lambda: None)


def show_note(name: str, key: Key, note: str) -> None:
    show_field(name, note_field(key, note))
