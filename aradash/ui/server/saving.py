"""Lets a page learn, without a click, that saving has failed or that another window has decided something."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from aradash.ui.state import WORKSPACES, Workspace


def saving_state(space: Workspace) -> dict[str, object]:
    """`assets/page.js` has the screen drawn again when this changes."""
    keeper = space.keeper
    problem = keeper.problem if keeper else None
    return {"saving": [keeper.news if keeper else 0, problem and problem.problem], "decided": space.decided}


async def tell_saving(request: Request) -> Response:
    space = WORKSPACES.get(request.path_params["workspace"])
    if not space:
        return Response(status_code=404)
    if space.keeper:
        space.keeper.look()
    return JSONResponse(saving_state(space), headers={"Cache-Control": "no-store"})
