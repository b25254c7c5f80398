"""A lecturer with an essay and no sources, in real Chromium."""

from playwright.sync_api import expect

from benchmarks.driver import dashboard, press, upload
from tests.lookup.mocks import ESSAY


def test_a_search_of_wikipedia_finds_the_source(visit, wiki, tmp_path):
    essay = tmp_path / "essay.txt"
    essay.write_text(ESSAY, "utf-8")
    with dashboard() as server:
        page = visit(server)
        upload(page, "texts", essay)
        expect(page.locator(".st-key-search-wikipedia button:visible").first).to_be_enabled()
        press(page, "lookup-web")
        expect(page.locator(".listed a[target=_blank]")).to_have_count(5)
        page.keyboard.press("Escape")
        assert wiki.asked == []
        press(page, "search-wikipedia")
        expect(page.locator(".tile").first).to_contain_text("النخلة")
