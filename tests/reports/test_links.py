import json

import lxml.html
import pytest

from aradash.i18n import Translator
from aradash.presentation.links import web_link
from aradash.presentation.presenter import Presenter
from aradash.reports.files import render
from aradash.review import Decisions, Materials, Settings, analyse, summarise
from aradash.text import Document
from tests.reports.making import prose

ADDRESS = "https://ar.wikipedia.org/wiki/%D9%86%D9%87%D8%B1%20%D8%A7%D9%84%D9%86%D9%8A%D9%84"


def report(kind, url, anonymous=False):
    materials = Materials((Document("essay", prose(1, 60)),), (Document("النيل", prose(1, 90), url=url),))
    analysis = analyse(materials, Settings(style=None, without=frozenset(["meaning"])))
    return render(Presenter(summarise(analysis, Decisions(anonymous=anonymous)), Translator("ar")), kind)


@pytest.mark.parametrize(
    "url",
    [
        "javascript:alert(1)",
        "file:///x",
        "//a.example",
        "https://",
        "https://a.example@b.example/",
        " http://a",
    ],
)
def test_only_a_plain_web_address_is_a_link(url):
    assert web_link(url) == ""


def test_a_link_is_ascii_and_closes_no_attribute():
    assert web_link("https://ar.wikipedia.org/wiki/نهر النيل") == web_link(ADDRESS) == ADDRESS
    assert web_link('http://a.example/"><b>') == "http://a.example/%22%3E%3Cb%3E"


def test_every_report_links_to_the_source():
    links = lxml.html.fromstring(report("html", ADDRESS)).xpath("//a")
    assert len(links) == 2 and all(a.get("href") == ADDRESS and "النيل" in a.text for a in links)
    assert ADDRESS.encode() in report("pdf", ADDRESS)
    assert [each.get("url") for each in json.loads(report("json", ADDRESS))["documents"]] == [None, ADDRESS]


@pytest.mark.parametrize("kind", ["html", "json"])
def test_a_hidden_name_or_a_script_gives_no_link(kind):
    assert b"wikipedia" not in report(kind, ADDRESS, anonymous=True)
    assert b"alert(1)" not in report(kind, "javascript:alert(1)")
