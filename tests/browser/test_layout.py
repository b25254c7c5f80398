"""On a small laptop the answer and the texts fill the window, not the controls."""

import pytest
from playwright.sync_api import expect

from aradash.i18n import LANGUAGES
from benchmarks.driver import ROOT, go_to, press, settle, upload
from tests.reports.making import prose

ESSAY = ROOT / "sample_texts" / "essay"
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


def test_review_leads_with_the_result_and_the_drop_zones_come_back(visit, server):
    page = visit(server, height=HEIGHT)
    zone = page.locator(".st-key-upload-sources")
    expect(zone).to_be_visible()
    upload(page, "texts", *(ESSAY / "texts").iterdir())
    expect(page.locator(".tile .figure").first).to_be_in_viewport(ratio=1)
    expect(zone).to_be_hidden()
    press(page, "unfold-shelves")
    expect(zone).to_be_in_viewport()
    upload(page, "sources", *(ESSAY / "sources").iterdir())
    expect(page.locator(".tile .figure").first).to_contain_text("%")
    press(page, "fold-shelves")
    expect(zone).to_be_hidden()


@pytest.mark.parametrize("language", LANGUAGES)
def test_class_shows_every_column_and_more_than_seven_rows(visit, server, language, tmp_path):
    for number in range(12):
        (tmp_path / f"essay {number}.txt").write_text(prose(number, 80), "utf-8")
    page = visit(server, language, height=HEIGHT)
    upload(page, "sources", *(ESSAY / "sources").iterdir())
    expect(page.locator(".st-key-open-remove-sources")).to_be_visible()
    upload(page, "texts", *tmp_path.iterdir())
    expect(page.locator(".st-key-download-text-pdf button:visible").first).to_be_enabled()
    go_to(page, "class")
    expect(page.locator(".st-key-download-students")).to_be_visible()
    settle(page)
    expect(page.locator(".st-key-texts-table thead th")).to_have_count(9)
    expect(page.locator(".st-key-texts-table tbody tr").nth(7)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".st-key-texts-table .frame").evaluate("it => it.scrollWidth <= it.clientWidth")
