"""On a small laptop the answer and the texts fill the window, not the controls."""

import pytest
from playwright.sync_api import expect

from aradash.i18n import LANGUAGES
from benchmarks.driver import go_to, press, settle

HEIGHT = 650


def assert_texts_fill_the_window(page, texts=".panes"):
    expect(page.locator(texts)).to_be_visible()
    expect(page.locator("[data-testid=stProgress]")).to_have_count(0)
    settle(page)
    expect(page.locator("h1")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".answer .lead")).to_be_in_viewport(ratio=1)
    box = page.locator(texts).bounding_box()
    assert min(box["height"], HEIGHT - box["y"]) >= HEIGHT * 2 / 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_texts_get_two_thirds_of_the_height(visit, server, language):
    page = visit(server, language, "sources", height=HEIGHT)
    press(page, "example-rewritten")
    assert_texts_fill_the_window(page, ".clauses")
    page.locator(".details .view").click()
    assert_texts_fill_the_window(page)

    page = visit(server, language, "class", height=HEIGHT)
    press(page, "example-class")
    page.locator(".st-key-pairs tbody button").first.click()
    assert_texts_fill_the_window(page)
    go_to(page, "sources")
    expect(page.locator(".st-key-partners")).to_be_visible()
    assert_texts_fill_the_window(page)
