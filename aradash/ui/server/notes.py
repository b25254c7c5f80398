"""Takes each note as it is typed. Through Streamlit, Escape or a quick change of screen would lose it."""

from starlette.requests import Request
from starlette.responses import Response

from aradash.review import Decisions
from aradash.ui.state import WORKSPACES

LONGEST_NOTE = 2000
_MOST_BYTES = 4 * LONGEST_NOTE


async def take_note(request: Request) -> Response:
    """The body is the note. The path names the workspace and the field, and says when it was typed."""
    place, length = request.path_params, request.headers.get("content-length", "")
    space = WORKSPACES.get(place["workspace"])
    field = space.note_fields.get(place["field"]) if space else None
    if not space or not field:
        return Response(status_code=404)
    if not length.isdecimal() or int(length) > _MOST_BYTES:
        return Response(status_code=413)
    note = (await request.body()).decode(errors="replace")
    if place["at"] > field.typed_at:
        field.typed_at = place["at"]
        space.decide(Decisions.with_note, field.key, note)
    return Response(status_code=204)
