"""The browser's part of `benchmarks.timings`: seconds from an action until the screen has settled."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.driver import dashboard, go_to, press, settle, switch, upload
from benchmarks.workloads import Workload

Timing = tuple[str, float]

_COUNT_RUNS = """window.runs = 0;
const ended = ({ target }) => target.dataset.testScriptState == "notRunning";
new MutationObserver((changes) => (runs += changes.some(ended)))
    .observe(document, { subtree: true, attributeFilter: ["data-test-script-state"] });"""
_CHARTS_DRAWN = (
    "[...document.querySelectorAll('[data-testid=stVegaLiteChart]')].every((c) => c.querySelector('svg'))"
)
_VERDICT = "[data-testid=stPageLink] a[href$=style]"
_SCORE = ".tile:has-text('matches the sources')"


def _open(browser: Browser, url: str) -> Page:
    page = browser.new_context(locale="en-US", viewport={"width": 1366, "height": 900}).new_page()
    page.set_default_timeout(60_000)
    page.add_init_script(_COUNT_RUNS)
    page.goto(url)
    settle(page)
    return page


def _timed(page: Page, action: Callable[[], object], shows: str = "h1") -> float:
    runs, started = page.evaluate("runs"), time.perf_counter()
    action()
    page.wait_for_function(f"runs > {runs}")
    page.locator(shows).first.wait_for(state="attached")
    settle(page)
    page.wait_for_function(_CHARTS_DRAWN)
    return time.perf_counter() - started


def _time_upload(page: Page, name: str, action: Callable[[], object], shows: str) -> Iterator[Timing]:
    started = time.perf_counter()
    yield f"{name}: upload to matches", _timed(page, action, shows)
    page.locator(_VERDICT).wait_for()
    yield f"{name}: upload to whole summary", time.perf_counter() - started


def _download(page: Page, key: str) -> float:
    started = time.perf_counter()
    with page.expect_download() as download:
        press(page, key)
    download.value.path()
    return time.perf_counter() - started


def time_browser(browser: Browser, files: Workload, home: Path) -> Iterator[Timing]:
    started = time.perf_counter()
    with dashboard(environment={"ARADASH_HOME": str(home)}) as server:
        page = _open(browser, server.url)
        yield "start to first screen", time.perf_counter() - started
        # About as long as it takes to read the first screen.
        page.wait_for_timeout(2000)
        yield "an example", _timed(page, partial(press, page, "example-essay"), _VERDICT)

        page = _open(browser, server.url)

        def add_both() -> None:
            upload(page, "sources", files.sources)
            upload(page, "texts", files.text)

        yield from _time_upload(page, "text and sources", add_both, _SCORE)
        yield from _time_screens(page)
        yield "PDF report", _download(page, "download-text-pdf")

        page = _open(browser, server.url)
        yield from _time_upload(page, "PDF file", partial(upload, page, "texts", files.pdf), ".tile")
        page = _open(browser, server.url)
        yield from _time_upload(page, "class", partial(upload, page, "texts", files.essays), ".tile")
        yield "to Class", _timed(page, partial(go_to, page, "class"), ".st-key-pairs td")
        yield "open a pair", _timed(page, page.locator(".st-key-pairs tbody button").first.click, "mark")


def _time_screens(page: Page) -> Iterator[Timing]:
    def to(screen: str, shows: str = ".answer") -> Timing:
        return f"to {screen.title()}", _timed(page, partial(go_to, page, screen), shows)

    def nudge(slider: str) -> float:
        press(page, "parameters")
        thumb = page.locator(f".st-key-{slider}-en input")
        # The panel takes the focus itself as it opens.
        page.wait_for_timeout(500)
        thumb.focus()
        seconds = _timed(page, partial(page.keyboard.press, "ArrowRight"))
        page.keyboard.press("Escape")
        return seconds

    yield to("sources", "mark")
    yield "dismiss a match", _timed(page, page.locator(".actions .dismiss").click, "mark.dismissed")
    press(page, "counted")
    yield "count quotations in", _timed(page, page.locator(".st-key-count-quotation-en label").first.click)
    page.keyboard.press("Escape")
    yield "change the smallest match", nudge("match-min_words")
    yield "change language", _timed(page, partial(switch, page, "language", 0), ".viewer[dir=rtl]")
    _timed(page, partial(switch, page, "language", 1))
    yield to("style", ".pane")
    press(page, "parameters")
    yield (
        "change the sensitivity",
        _timed(page, page.locator(".st-key-sensitivity-en label:has(input)").last.click),
    )
    page.keyboard.press("Escape")
    yield "to the n-gram method", _timed(page, partial(switch, page, "style", 1), ".lead:has-text('P_disc')")
    yield "change its threshold", nudge("ngram-sensitivity")
    yield to("maps", ".pane")
    yield (
        "train the four maps",
        _timed(page, partial(switch, page, "maps", 1), ".lead:has-text('cumulative')"),
    )
    yield to("statistics")
    yield to("learn", ".pane")
    yield to("collections")
    yield to("review", _SCORE)


def time_visitors(browser: Browser, essays: list[Path], sources: Path) -> Iterator[Timing]:
    """Everyone uploads at once. The browsers run on the server's own cores."""
    with dashboard(("aradash", "--no-browser", "--share", "127.0.0.1", "--port")) as server:
        pages = [_open(browser, server.url) for _ in essays]
        process, started = psutil.Process(server.process.pid), time.perf_counter()
        used = sum(process.cpu_times()[:2])
        for page, essay in zip(pages, essays, strict=True):
            upload(page, "sources", sources)
            upload(page, "texts", essay)
        for page in pages:
            page.locator(f"[data-testid=stMain]:has({_SCORE}) {_VERDICT}").wait_for()
        yield f"{len(pages)} visitors at once, until the last answer", time.perf_counter() - started
        yield "of which the server's CPU time", sum(process.cpu_times()[:2]) - used
