"""Score the readers on files with known text, beside pypdf and pypdfium2.

    python -m benchmarks.reading DATA/files

`NAME.truth.txt` holds the whole text of `NAME.*`, or a few of its phrases, one to a line.
"""

import argparse
import logging
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pypdf
import pypdfium2

from aradash.reading import EXTENSIONS, read_paths
from aradash.text.tokens import tokenise


def trigrams(text: str) -> Counter[tuple[str, ...]]:
    words = tokenise(text).words()
    return Counter(zip(words, words[1:], words[2:], strict=False))


def recovered(truth: str, text: str) -> float:
    """The share of the true word 3-grams, taken within lines, that the text has."""
    expected: Counter[tuple[str, ...]] = Counter()
    for line in truth.splitlines():
        expected.update(trigrams(line))
    return (expected & trigrams(text)).total() / expected.total()


def with_aradash(path: Path) -> tuple[str, str]:
    """The words that matching sees, and a remark."""
    batch = read_paths([path])
    if batch.failures:
        return "", batch.failures[0].problem
    (document,) = batch.documents
    counts = {"by OCR": len(document.ocr_pages), "unread": len(document.unread_pages)}
    return document.tokens.folded, ", ".join(f"{count} p. {how}" for how, count in counts.items() if count)


def with_pypdf(path: Path) -> str:
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)


def with_pypdfium2(path: Path) -> str:
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


PEERS: tuple[Callable[[Path], str], ...] = (with_pypdf, with_pypdfium2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    print(f"{'file':32}{'AraDash':>9}{'pypdf':>9}{'pypdfium2':>11}{'seconds':>9}")
    for path in sorted(parser.parse_args().folder.iterdir()):
        truth_file = path.with_suffix(".truth.txt")
        if path.suffix not in EXTENSIONS or not truth_file.exists():
            continue
        truth = truth_file.read_text("utf-8")
        started = time.perf_counter()
        text, remark = with_aradash(path)
        seconds = time.perf_counter() - started
        first, second = (
            f"{recovered(truth, peer(path)):.1%}" if path.suffix == ".pdf" else "" for peer in PEERS
        )
        print(f"{path.name:32}{recovered(truth, text):9.1%}{first:>9}{second:>11}{seconds:9.2f}  {remark}")


if __name__ == "__main__":
    main()
