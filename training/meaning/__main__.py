"""Rebuild the word table, the language markers and the judge of matching by meaning."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import torch
from threadpoolctl import threadpool_limits

from training.meaning.judge import articles_of, excerpts_of, write_judge
from training.meaning.languages import write_languages
from training.meaning.table import write_table
from training.meaning.texts import read_subjects, title_of


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.meaning", description=__doc__)
    parser.add_argument("wikipedia", type=Path, help="the unpacked articles")
    parser.add_argument("books", type=Path)
    parser.add_argument("held_out", type=Path, help="a folder of articles that must not be trained on")
    parser.add_argument("--cache", type=Path, required=True, help="keeps the sentence models' word vectors")
    parser.add_argument("--judge-only", action="store_true", help="keep the shipped word table")
    options = parser.parse_args(arguments)
    # With one thread, sums are made in one order and a run can be repeated exactly.
    torch.set_num_threads(1)
    threadpool_limits(1)
    if not options.judge_only:
        write_languages()
        write_table(options.cache)
    subjects = read_subjects(options.wikipedia)
    held_out = [path.read_text("utf-8") for path in options.held_out.rglob("*.txt")]
    left_out = set(map(title_of, [*held_out, *(subject.article for subject in subjects)]))
    write_judge(subjects, articles_of(options.wikipedia, left_out) + excerpts_of(options.books))


if __name__ == "__main__":
    main()
