"""Time reopening, deciding in, exporting and importing a saved review of a large class."""

import argparse
import os
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from aradash.cli import main as aradash
from aradash.review import summarise
from aradash.review.saving import SavedReviews
from benchmarks.driver import chromium, dashboard, go_to, settle
from benchmarks.workloads import Writer

NAME, SOURCES, RUNS = "Essays", 20, 3
IDLE_PERCENT = 5


def save_class(data: Path, home: Path, size: int) -> None:
    writer, essays = Writer(data, home), home / "essays"
    sources = writer.sources[:SOURCES]
    essays.mkdir(parents=True)
    for number in range(size):
        (essays / f"student {number + 1}.txt").write_text(writer.text(2000, sources), "utf-8")
    aradash(["class", str(essays), "--jobs", "1", "--save", NAME, "--sources", *map(str, sources)])


def show_time(label: str, work: Callable[[], object]) -> None:
    clock, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{label}: {time.perf_counter() - clock:.2f} s, {time.process_time() - cpu:.2f} s of CPU")


def time_calls(reviews: SavedReviews, review_id: str) -> None:
    def reopen() -> None:
        review = reviews.open(review_id)
        assert review.contents.value.findings
        summarise(review.contents.value.findings.analysis, review.decisions.value)

    show_time("reopen and score", reopen)
    show_time("export", lambda: reviews.export(review_id))
    data = reviews.export(review_id)
    show_time("import", lambda: reviews.remove(reviews.import_file(data).id))
    size = reviews.open(review_id).file.path.stat().st_size
    print(f"{size / 1e6:.1f} MB saved, {len(data) / 1e6:.1f} MB exported")


def time_screen(reviews: SavedReviews, review_id: str) -> None:
    decisions, times = reviews.open(review_id).decisions, defaultdict(list)
    with chromium() as browser, dashboard() as server:
        process = psutil.Process(server.process.pid)
        for _ in range(RUNS):
            page = browser.new_context(locale="en-US").new_page()
            page.goto(server.url)
            settle(page)
            # A reader takes a moment to find the review, and the server loads its models meanwhile.
            while process.cpu_percent(interval=2) > IDLE_PERCENT:
                pass
            started, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
            page.locator(f".st-key-open-review-{review_id} button").click()
            page.wait_for_selector(".st-key-texts-table tbody tr")
            times["from Open to the class's table"].append(time.perf_counter() - started)
            times["of which the server's CPU time"].append(sum(process.cpu_times()[:2]) - cpu)
            settle(page)
            go_to(page, "sources")
            page.locator(".actions input").click()
            decisions.load()
            started = time.perf_counter()
            page.keyboard.type("x")
            while decisions.file.revision(decisions.record) == decisions.revision:
                time.sleep(0.01)
            times["from a keystroke to the disk"].append(time.perf_counter() - started)
            page.context.close()
    for label, each in times.items():
        print(f"{label}: median {median(each):.2f} s, longest {max(each):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--essays", type=int, default=300)
    parser.add_argument("--home", type=Path, help="a folder that keeps the review between runs")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        os.environ["ARADASH_HOME"] = str(home)
        reviews = SavedReviews()
        if not reviews.listed():
            save_class(options.data, home, options.essays)
        time_calls(reviews, reviews.find(NAME))
        time_screen(reviews, reviews.find(NAME))


if __name__ == "__main__":
    main()
