"""Fields for the reviewer's notes. `assets/notes.js` sends each keystroke to `server/notes.py`."""

from hashlib import sha256

from aradash.review.decisions import Key
from aradash.ui.components import markup
from aradash.ui.server.notes import LONGEST_NOTE
from aradash.ui.session import translator, workspace
from aradash.ui.state import NoteField


def note_field(key: Key, note: str) -> dict[str, object]:
    """What the browser needs to show this note and to send its changes."""
    t, space = translator(), workspace()
    token = sha256(repr(key.target).encode()).hexdigest()[:16]
    space.note_fields.setdefault(token, NoteField(key)).key = key
    labels = {"label": t("viewer.note"), "unsaved": t("viewer.note_unsaved")}
    return {"address": f"/notes/{space.id}/{token}", "text": note, "longest": LONGEST_NOTE, **labels}


def show_note(name: str, key: Key, note: str) -> None:
    markup.mount("note", name, note_field(key, note), on_typed_change=lambda: None)
