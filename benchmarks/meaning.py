"""Score matching by meaning together with matching in wording, and count the honest texts that it flags."""

import argparse
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from aradash.matching.joining import whole_passages
from aradash.matching.meaning import MeaningIndex, compare_class_meaning, find_meaning_matches
from aradash.matching.merge import merge_comparisons
from aradash.matching.result import Match
from aradash.matching.wording.index import SourceIndex
from aradash.matching.wording.matcher import find_matches
from aradash.text import Document
from aradash.text.regions import find_scripture
from benchmarks.plagdet import Case, read_cases, score
from benchmarks.score import flagged_texts, read_folder

SETS = ("translated", "rewritten", "reworded", "exara")


def detect(texts: Iterable[Document], sources: Sequence[Document]) -> Iterator[Case]:
    """As in the PAN files: whole passages, without those that are only Quran or a formula."""
    names = {source.id: source.name for source in sources}
    wording, meaning = SourceIndex.build(sources), MeaningIndex.build(sources)
    for text in texts:
        first = find_matches(text, [wording])
        second = find_meaning_matches(text, [meaning], covered=[match.span for match in first.matches])
        scripture = text.tokens.mask(region.span for region in find_scripture(text))
        for match in whole_passages(merge_comparisons(text, [first, second]).matches):
            if not scripture[text.tokens.within(match.span)].all():
                yield Case(
                    text.name, match.span, names[match.source_id], match.source_span, match.strength or ""
                )


def detect_in_true_sources(
    texts: Iterable[Document], sources: Sequence[Document], truth: Sequence[Case]
) -> Iterator[Case]:
    for text in texts:
        own = {case.source for case in truth if case.document == text.name}
        yield from detect([text], [source for source in sources if source.name in own])


def score_set(folder: Path, true_sources_only: bool) -> None:
    truth = read_cases(folder / "plagiarism-annotation")
    texts, sources = (read_folder(folder / name) for name in ("suspicious-documents", "source-documents"))
    started = time.process_time()
    found = list(
        detect_in_true_sources(texts, sources, truth) if true_sources_only else detect(texts, sources)
    )
    print(f"{folder.name}: {score(truth, found)}")
    print(f"  {flagged_texts(folder, truth, found)}; {time.process_time() - started:.1f} s of CPU")
    strengths = Counter(case.kind for case in found if case.kind)
    right = Counter(case.kind for case in found if any(map(case.meets, truth)))
    print(
        "  on a true case:",
        ", ".join(f"{right[kind]} of {count} {kind}" for kind, count in sorted(strengths.items())),
    )


def count_students(folder: Path) -> None:
    arabic, english = read_folder(folder / "arabic"), read_folder(folder / "english")
    index, in_class = MeaningIndex.build(english), compare_class_meaning(arabic)
    with_english = {essay.id: find_meaning_matches(essay, [index]).matches for essay in arabic}

    def flagged(matches: dict[str, tuple[Match, ...]]) -> set[str]:
        return {own for own in matches if matches[own]}

    print(
        f"students: of {len(arabic)} Arabic essays, {len(flagged(in_class))} match a classmate and "
        f"{len(flagged(with_english))} one of the {len(english)} English essays"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.meaning", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=[*SETS, "students"])
    parser.add_argument(
        "--true-sources-only", action="store_true", help="give each text just its own sources"
    )
    options = parser.parse_args(arguments)
    for name in options.sets:
        if name == "students":
            count_students(options.data / name)
        else:
            score_set(options.data / name, options.true_sources_only)


if __name__ == "__main__":
    main()
