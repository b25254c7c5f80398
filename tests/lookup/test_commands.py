"""What the command line sends, and what its summaries and reports say of it."""

import json
import re
from datetime import date
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from aradash.cli import main
from tests.lookup.mocks import COPIED, ESSAY, web_page
from tests.matching.prose import prose

REPORTS = "--out out --format json --format html --format csv"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(f"{ESSAY}\nالمراجع\nhttps://site.example/a\nhttps://site.example/b", "utf-8")
    Path("b.txt").write_text(prose("honest", 12), "utf-8")

    def run(command, status=0):
        try:
            result = main([*command.split(), "--no-meaning"])
        except SystemExit as stop:
            result = stop.code
        assert result == status
        return re.sub("[\u2066-\u2069]", "", capsys.readouterr().out)

    return run


def report(extension):
    (file,) = Path("out").glob(f"*.{extension}")
    return json.loads(file.read_text("utf-8")) if extension == "json" else file.read_text("utf-8")


def test_without_a_flag_nothing_is_sent(run, web):
    assert "The internet was not searched." in run(f"class a.txt b.txt {REPORTS}")
    assert "Nothing was sent." in run("compare a.txt --show-lookup --search-wikipedia --fetch-references")
    assert web.resolved == web.connected == [] and report("json")["internet_searched"] is False


def test_a_search_sends_only_what_was_shown_and_reports_it(run, wiki):
    shown = run("compare a.txt --show-lookup")
    said = run(f"compare a.txt --search-wikipedia {REPORTS} --format pdf")
    printed = " ".join(
        page.get_textpage().get_text_range() for page in PdfDocument(*Path("out").glob("*.pdf"))
    )
    assert "What was looked up online" in printed and "only what this report mentions" in printed
    assert all(f"    {each.strip(chr(34))}\n" in shown for each in wiki.searches)
    assert f"was searched on {date.today()}" in said and "النخلة" in said
    searched = report("json")["internet_searched"]
    assert searched["complete"] and searched["wikipedia"] == {"text-1": "searched"}
    sent = [each["what"] for each in searched["searches"][0]["requests"] if each["sent"]]
    assert {each.strip('"') for each in wiki.searches} == set(sent) - {"النخلة", "Date palm", "Dattier"}
    assert all(each in report("html") for each in sent) and "The internet was not" not in report("html")


def test_finding_nothing_is_not_a_share_of_nothing(run, wiki):
    assert "Not compared. The search of Wikipedia found no article" in run("compare b.txt --search-wikipedia")


@pytest.mark.parametrize("command", ["compare a.txt", "compare a.txt --sources b.txt", "class a.txt b.txt"])
def test_a_failed_search_never_reads_as_nothing_found(run, wiki, command):
    wiki.trouble = lambda *_: (500, {}, b"")
    said = run(f"{command} --search-wikipedia {REPORTS}", status=1)
    assert "does not show that there is no source" in said and "found no article" not in said
    assert all("did not finish" in each and "500" in each for each in (said, report("html"), report("csv")))
    assert report("json")["internet_searched"]["complete"] is False


def test_references_are_fetched_and_hidden_with_the_names(run, web):
    web.pages["https://site.example/a"] = web_page(COPIED)
    said = run("compare a.txt --fetch-references", status=1)
    assert "Not fetched, so not compared: https://site.example/b" in said and ": 1 of 2." in said
    assert "of the text matches the sources" in said
    run(f"compare b.txt --url site.example/b --anonymous {REPORTS}", status=1)
    assert all("site.example" not in str(report(each)) for each in ("json", "html", "csv"))
