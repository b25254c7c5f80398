import asyncio

import pytest
from starlette.requests import Request

from aradash.review.marking import Passage
from aradash.ui.server.notes import take_note
from aradash.ui.state import NoteField, Workspace


@pytest.fixture
def space():
    space = Workspace()
    space.note_fields["text"] = NoteField(
        lambda decisions, typed, span: decisions.with_comment(Passage("file", span), typed), length=100
    )
    return space


def typed(space, field, at, words):
    async def receive():
        return {"type": "http.request", "body": words.encode()}

    place = {"workspace": space.id, "field": field, "at": at}
    headers = [(b"content-length", str(len(words)).encode())]
    request = Request({"type": "http", "path_params": place, "headers": headers}, receive)
    return asyncio.run(take_note(request)).status_code


def test_a_late_keystroke_is_dropped_only_for_its_own_comment(space):
    for field, at, words in [("text-0-5", 3, "ab"), ("text-0-5", 2, "a"), ("text-9-100", 1, "c")]:
        assert typed(space, field, at, words) == 204
    assert [(each.passage.span, each.text) for each in space.decisions.comments] == [
        ((0, 5), "ab"),
        ((9, 100), "c"),
    ]


@pytest.mark.parametrize("field", ["text", "text-5-5", "text-9-101", "text-a-b", "text--1-4", "other-0-5"])
def test_a_comment_needs_a_passage_of_the_text(space, field):
    assert typed(space, field, 1, "x") == 404
    assert space.decisions.comments == ()
