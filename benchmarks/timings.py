"""Times every feature by import, on the command line and in the browser, on a small and a large input.

Usage: python -m benchmarks.timings DATA [import] [command] [browser] [visitors]
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aradash.matching.published import PaperSettings
from aradash.reading import read_paths
from aradash.reports.files import render_report
from aradash.review import Cache, Materials, Settings, analyse, summarise
from aradash.review.methods import view_style
from aradash.review.style_view import MapsMethod
from aradash.store import Library
from aradash.style.ngram import NgramSettings
from aradash.style.style_map import train_style_map
from aradash.style.verdict import Sensitivity
from aradash.text.statistics import text_statistics
from benchmarks.browser_timings import Timing, time_browser, time_visitors
from benchmarks.driver import chromium
from benchmarks.workloads import Workload, Writer

_PARTS = ("import", "command", "browser", "visitors")
_VISITORS = 30


def time_imports(files: Workload, home: Path) -> list[Timing]:
    timings = []

    def timed(name: str, work: Callable[..., Any], *arguments: Any) -> Any:
        started = time.perf_counter()
        result = work(*arguments)
        timings.append((name, time.perf_counter() - started))
        return result

    texts = timed("read a text file", read_paths, [files.text]).documents
    timed("read a PDF", read_paths, [files.pdf])
    materials = Materials(texts, timed("read the sources", read_paths, [files.sources]).documents)
    timed("index and compare", analyse, materials, Settings(style=None))
    timed("the same, published method", analyse, materials, Settings(PaperSettings(), style=None))
    timed("style detector", view_style, texts[0], Sensitivity.STANDARD, Cache())
    timed("style map", train_style_map, texts[0])
    timed("n-gram method", view_style, texts[0], NgramSettings(), Cache())
    timed("four maps", view_style, texts[0], MapsMethod(), Cache())
    timed("statistics", text_statistics, texts[0])
    timed("compare a class", analyse, Materials(read_paths([files.essays]).documents), Settings(style=None))
    timed("save the sources", Library(home).add, "sources", materials.sources)
    review = timed("summarise", summarise, analyse(materials))
    for kind in ("pdf", "html", "json"):
        timed(f"{kind.upper()} report", render_report, review, kind, "ar", texts[0].id)
    return timings


def time_commands(files: Workload, home: Path) -> Iterator[Timing]:
    compare = ["compare", files.text, "--sources", files.sources]
    commands: dict[str, list[Any]] = {
        "text (a PDF)": ["text", files.pdf],
        "compare": compare,
        "compare --method paper": [*compare, "--method", "paper"],
        "compare --format pdf": [*compare, "--format", "pdf", "--out", home / "reports"],
        "style": ["style", files.text],
        "style --method ngram": ["style", files.text, "--method", "ngram"],
        "style --method som": ["style", files.text, "--method", "som"],
        "class": ["class", files.essays],
        "collection add": ["collection", "add", "sources", files.sources],
        "compare --collection": ["compare", files.text, "--collection", "sources"],
    }
    variables = {**os.environ, "ARADASH_HOME": str(home)}
    for name, arguments in commands.items():
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "aradash", *arguments], check=True, capture_output=True, env=variables
        )
        yield name, time.perf_counter() - started


def print_table(title: str, columns: dict[str, Iterable[Timing]]) -> None:
    measured = [dict(timings) for timings in columns.values()]
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in measured[0]:
        print(f"| {name} | {' | '.join(f'{column[name]:.2f}' for column in measured)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=_PARTS)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        writer = Writer(arguments.data, folder)
        sizes = {
            "Small": writer.workload("small", 2000, 5, 5),
            "Large": writer.workload("large", 100_000, 570, 300),
        }
        (thesis,) = read_paths([sizes["Large"].pdf]).documents
        print(f"Seconds. The large PDF has {len(thesis.page_starts)} pages.")
        parts: dict[str, Callable[[Workload, Path], Iterable[Timing]]] = {
            "import": time_imports,
            "command": time_commands,
            "browser": lambda files, home: time_browser(browser, files, home),
        }
        for part, measure in parts.items():
            if part in arguments.parts:
                print_table(
                    part.title(),
                    {size: measure(files, folder / f"{part}{size}") for size, files in sizes.items()},
                )
        if "visitors" in arguments.parts:
            essays = [folder / f"visitor{number}.txt" for number in range(_VISITORS)]
            for essay in essays:
                essay.write_text(writer.text(2000, writer.sources[:5]), "utf-8")
            print_table("Sharing", {"Small": time_visitors(browser, essays, sizes["Small"].sources)})


if __name__ == "__main__":
    main()
