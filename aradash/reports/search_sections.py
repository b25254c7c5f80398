"""The record of what was looked up online, for people and for programs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from aradash.lookup.record import Purpose, Request, outcomes
from aradash.presentation.blocks import Table
from aradash.presentation.presenter import Presenter
from aradash.review import TextReview


def tables(presenter: Presenter, texts: Sequence[TextReview]) -> Iterator[Table]:
    """A report on one text lists every request. One on several lists those that failed, text by text."""
    t, said = presenter.t, presenter.searches
    searches = said.of(text.document for text in texts)
    if len(texts) == 1:
        yield from [said.table(searches)] if searches else []
        return
    for text_id in dict.fromkeys(search.text_id for search in searches):
        own = [search for search in searches if search.text_id == text_id]
        failed = {each for each in outcomes(own) if each.failure}
        if failed:
            table = said.table(replace(s, requests=tuple(r for r in s.requests if r in failed)) for s in own)
            title = f"{table.title}: {presenter.name(text_id)}" if text_id else table.title
            yield replace(table, title=title, notes=[t("searched.only_failures")])


def as_json(presenter: Presenter, texts: Sequence[TextReview]) -> dict[str, Any] | bool:
    """False if nothing was looked up for these texts."""
    said, labels = presenter.searches, presenter.labels
    searches = said.of(text.document for text in texts)
    if not searches:
        return False
    return {
        "complete": not any(request.failure for request in outcomes(searches)),
        "wikipedia": {labels[text.document.id]: said.state(text.document) for text in texts},
        "searches": [
            {
                "text": labels.get(search.text_id),
                "at": search.at,
                "requests": [_request(request, presenter.anonymous) for request in search.requests],
            }
            for search in searches
        ],
    }


def _request(request: Request, anonymous: bool) -> dict[str, Any]:
    hidden = anonymous and request.purpose is Purpose.ADDRESS
    return {
        "purpose": request.purpose,
        "what": None if hidden else request.what,
        "to": None if hidden else request.host,
        "sent": request.sent,
        "failure": request.failure,
        "detail": request.detail or None,
        "hits": None if request.failure else request.hits,
    }
