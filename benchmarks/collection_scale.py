"""Measure a saved collection of Wikipedia articles and the ExAra sources. Needs Linux or macOS."""

import argparse
import resource
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from subprocess import run

from aradash.matching.matcher import find_matches
from aradash.store import Collection, Library
from aradash.text import Document
from benchmarks.plagdet import Case, read_cases, score
from benchmarks.score import read_folder

ESSAY_WORDS = 5000
COLD_CHECK = """
import sys
from pathlib import Path
from aradash.matching.matcher import find_matches
from aradash.reading import read_paths
from aradash.store import Library

collection = Library(sys.argv[1]).open("large")
for match in find_matches(read_paths([Path(sys.argv[2])]).documents[0], collection.indexes).matches:
    collection.document(match.source_id)
"""


@contextmanager
def timed(label: str) -> Iterator[None]:
    def cpu() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started, used = time.perf_counter(), cpu()
    yield
    print(f"{label}: {time.perf_counter() - started:.2f} s ({cpu() - used:.2f} s of CPU)", flush=True)


def build(home: Path, folders: Sequence[Path]) -> None:
    with timed("read the files and build"):
        Library(home).add("large", [document for folder in folders for document in read_folder(folder)])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory: {peak / 1e6:.0f} MB", flush=True)


def scored(collection: Collection, texts: Sequence[Document], truth: Sequence[Case]) -> str:
    best, others = [], []
    for text in texts:
        for match in find_matches(text, collection.indexes).matches:
            first, *rest = (
                Case(text.name, each.span, collection.document(each.source_id).name, each.source_span)
                for each in (match, *match.also)
            )
            best.append(first)
            others += rest
    # Some ExAra sources are Wikipedia articles, and the article may then rank first.
    wider = score(truth, best + others)
    return f"{score(truth, best)}\n  recall with a match's other sources: {wider.recall:.3f}"


def measure(wikipedia: Path, exara: Path, scratch: Path) -> None:
    with tarfile.open(wikipedia) as archive:
        archive.extractall(scratch / "articles", filter="data")
    library, sources = Library(scratch / "home"), exara / "source-documents"
    # A process of its own, so that its peak memory is the build's alone.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(build, library.folder, [scratch / "articles", sources]).result()
    (summary,) = library.collections()
    size = sum(path.stat().st_size for path in library.folder.rglob("*"))
    print(f"{summary.size} texts, {summary.words} words, {size / 1e6:.0f} MB on disk")

    texts = read_folder(exara / "suspicious-documents")
    essay = " ".join(" ".join(text.text for text in texts).split()[:ESSAY_WORDS])
    (scratch / "essay.txt").write_text(essay, "utf-8")
    with timed(f"check {ESSAY_WORDS} words from a cold process"):
        run([sys.executable, "-c", COLD_CHECK, library.folder, scratch / "essay.txt"], check=True)
    with timed("open the collection and its index"):
        indexes = library.open("large").indexes
    for label in ("first", "again"):
        with timed(f"check {ESSAY_WORDS} words, {label}"):
            find_matches(Document("essay", essay), indexes)
    with timed("search every text"):
        library.texts("large", "عبارة لا توجد في أي نص")

    truth = read_cases(exara / "plagiarism-annotation")
    library.add("small", read_folder(sources))
    for name in ("small", "large"):
        print(f"ExAra against the {name} collection: {scored(library.open(name), texts, truth)}")
    with timed("add one text"):
        library.add("large", [Document("essay", essay)])
    with timed("delete one text of a full segment"):
        library.remove_texts("large", [library.texts("large")[-1].id])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wikipedia", type=Path, help="a tar archive of text files")
    parser.add_argument("exara", type=Path, help="a folder in the PAN layout")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.wikipedia, options.exara, Path(scratch))


if __name__ == "__main__":
    main()
