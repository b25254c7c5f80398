"""A library of any size, recombined from real texts with a fixed seed, in Wikipedia's Parquet layout.

A made text is runs of one to four words. Half come from one stretch of a real text, which gives it a subject,
and half from anywhere. So it has real words and short phrases at their real rates, and no longer phrase.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from aradash.text.ranges import ranges

_FEWEST_WORDS, _MEAN_WORDS = (
    40,
    250,
)  # as short as Wikipedia's articles, since each text has a cost of its own
_PIECE_WORDS = 2000
_RUN_WORDS = np.array([1, 2, 2, 3, 3, 4])
_ROWS_IN_A_GROUP = 1000


def real_texts(folder: Path) -> Iterator[tuple[str, str]]:
    return ((path.stem, path.read_text("utf-8")) for path in sorted(folder.rglob("*.txt")))


def recombined(texts: Sequence[str], seed: int) -> Iterator[tuple[str, str]]:
    words = np.array([sys.intern(word) for text in texts for word in text.split()], dtype=object)
    random, last_start = np.random.default_rng(seed), len(words) - max(_RUN_WORDS)
    for number in count():
        size = _FEWEST_WORDS + random.exponential(_MEAN_WORDS - _FEWEST_WORDS)
        runs = random.choice(_RUN_WORDS, int(size / _RUN_WORDS.mean()))
        on_subject = random.integers(last_start - _PIECE_WORDS) + random.integers(
            _PIECE_WORDS, size=len(runs)
        )
        starts = np.where(
            random.random(len(runs)) < 0.5, on_subject, random.integers(last_start, size=len(runs))
        )
        made = words[ranges(starts, runs)].tolist()
        yield f"{' '.join(made[:2])} {seed}-{number}", " ".join(made)


def write_parquet(path: Path, texts: Iterator[tuple[str, str]], words: int) -> None:
    """Takes texts until it has so many words, counted between spaces."""
    schema = pa.schema([(name, pa.string()) for name in ("id", "url", "title", "text")])
    with pq.ParquetWriter(path, schema) as writer:
        while words > 0 and (group := list(islice(texts, _ROWS_IN_A_GROUP))):
            rows = [
                {"id": "", "url": f"https://example.org/wiki/{quote(title)}", "title": title, "text": text}
                for title, text in group
            ]
            writer.write_table(pa.Table.from_pylist(rows, schema))
            words -= sum(text.count(" ") + 1 for _, text in group)
