"""Takes each note as it is typed. Through Streamlit, Escape or a quick change of screen would lose it."""

import re

from starlette.requests import Request
from starlette.responses import Response

from aradash.text import Span
from aradash.ui.state import WORKSPACES

LONGEST_NOTE = 2000
_MOST_BYTES = 4 * LONGEST_NOTE
_SPAN = re.compile(r"([0-9]{1,12})-([0-9]{1,12})")


async def take_note(request: Request) -> Response:
    """The body is the note. The path names the workspace and the field, and says when it was typed.

    A comment's field is followed by its passage, as in `field-120-185`.
    """
    place, length = request.path_params, request.headers.get("content-length", "")
    space = WORKSPACES.get(place["workspace"])
    token, _, passage = place["field"].partition("-")
    field = space.note_fields.get(token) if space else None
    spans = [Span(*map(int, found.groups()))] if (found := _SPAN.fullmatch(passage)) else []
    if not space or not field:
        return Response(status_code=404)
    is_in_text = any(start < end <= field.length for start, end in spans)
    if (field.length or passage) and not is_in_text:
        return Response(status_code=404)
    if not length.isdecimal() or int(length) > _MOST_BYTES:
        return Response(status_code=413)
    note = (await request.body()).decode(errors="replace")
    if place["at"] > field.typed_at.get(passage, 0):
        field.typed_at[passage] = place["at"]
        space.decide(field.write, note, *spans)
    return Response(status_code=204)
