"""Statuses and drafts on the screens."""

import json

import pytest

from aradash.i18n import LANGUAGES, Translator
from aradash.review import Decisions, Settings, Status
from aradash.text import Document
from tests.pages.test_pages import private_server, said, show, visitor_with  # noqa: F401
from tests.reports.making import prose

DRAFT, FINAL = prose(1, 100), f"{prose(1, 100)} {prose(2, 40)}"


def quick_visitor(*arguments, **choices):
    visitor = visitor_with(*arguments, **choices)
    visitor.workspace.settings = Settings(without=frozenset({"meaning"}))
    return visitor


def click(app, start):
    next(each for each in app.button if each.key.startswith(start)).click().run()
    assert not app.exception


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_same_name_is_offered_as_a_draft_marked_and_undone(language):
    sources = [Document("huda.docx", DRAFT), Document("book", prose(3, 50))]
    t, visitor = (
        Translator(language),
        quick_visitor([Document("huda.pdf", FINAL)], sources, language=language),
    )
    app, offer = show("sources", visitor), t("draft.possible", name="huda.docx")
    assert offer in said(app) and "71.4%" in said(app)
    click(app, "draft-offer")
    assert t("draft.left_out", count=1, names="huda.docx") in said(app) and "71.4%" not in said(app)
    click(app, "changes-")
    assert t("draft.summary", name="huda.docx", added=40, removed=0, share="28.6%") in said(app)
    click(app, "draft-undo")
    assert offer in said(app) and "71.4%" in said(app)


def test_one_of_a_students_files_is_marked_as_a_draft():
    other = f"{DRAFT} {prose(3, 40)}"
    files = [Document(f"a_1_assignsubmission_file_/{n}", text) for n, text in enumerate([other, FINAL])]
    visitor = quick_visitor([Document("another", prose(4, 50)), *files], text=files[0].id)
    app = show("sources", visitor)
    click(app, "draft-offer")
    assert visitor.workspace.texts[1].text == FINAL
    assert "Left out as an earlier draft: 0." in said(app)


def test_the_table_filters_by_status():
    texts = [Document(name, prose(name, 50)) for name in ("amal", "badr", "dana")]
    visitor = quick_visitor(texts, only="talk")
    assert "No text has this status." in said(show("class", visitor))
    visitor.workspace.decide(Decisions.with_status, texts[1].id, Status.TALK)
    drawn = [json.loads(each.proto.json or "{}") for each in show("class", visitor).get("bidi_component")]
    (table,) = (each for each in drawn if each.get("name") == "texts-table")
    assert [row["id"] for row in table["rows"]] == [texts[1].id]
