"""Score a method, or a folder of PAN XML detections, on a folder in the PAN layout."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from aradash.matching.result import Comparison
from aradash.style.maps import MapsSettings, cumulative_error, train_maps
from aradash.style.ngram import NgramSettings, flag_windows, style_function
from aradash.text import Document, Span
from benchmarks.plagdet import Case, read_cases, score

SOURCE_METHODS = ("matcher", "paper")
MAPS = {"som": MapsSettings(), "som-sorted": MapsSettings(window=150, logarithmic=True, sort_windows=True)}
STYLE_METHODS = ("detector", "ngram", *MAPS)


def read_folder(folder: Path) -> Sequence[Document]:
    from aradash.reading import read_paths

    return read_paths(sorted(folder.rglob("*.txt"))).documents


def comparer(method: str, sources: Sequence[Document], printed: bool) -> Callable[[Document], Comparison]:
    if method == "paper":
        from aradash.matching.published import PaperIndex, PaperSettings, find_paper_matches

        settings = PaperSettings.printed() if printed else PaperSettings()
        paper_index = PaperIndex.build(sources, settings)
        return lambda document: find_paper_matches(document, paper_index, settings)
    from aradash.matching.index import SourceIndex
    from aradash.matching.matcher import find_matches

    index = SourceIndex.build(sources)
    return lambda document: find_matches(document, [index])


def stretches(method: str, document: Document, printed: bool) -> Sequence[Span]:
    if method == "ngram":
        settings = NgramSettings.printed() if printed else NgramSettings()
        return flag_windows(style_function(document, settings), settings).stretches
    if method in MAPS:
        maps = train_maps(document, MAPS[method])
        return cumulative_error(maps).stretches if maps else ()
    from aradash.style.detector import analyse_style, judge_style

    return [stretch.span for stretch in judge_style(analyse_style(document)).stretches]


def detect(options: argparse.Namespace, truth: Sequence[Case]) -> Iterator[Case]:
    texts = read_folder(options.data / "suspicious-documents")
    if options.method in STYLE_METHODS:
        for text in texts:
            yield from (Case(text.name, span) for span in stretches(options.method, text, options.printed))
        return
    sources = read_folder(options.data / "source-documents")
    names = {source.id: source.name for source in sources}
    true_sources = defaultdict(set)
    for case in truth:
        true_sources[case.document].add(case.source)
    with_all = None if options.true_sources_only else comparer(options.method, sources, options.printed)
    for text in texts:
        own = [source for source in sources if source.name in true_sources[text.name]]
        for match in (with_all or comparer(options.method, own, options.printed))(text).matches:
            yield Case(text.name, match.span, names[match.source_id], match.source_span)


def flagged_texts(data: Path, truth: Sequence[Case], detections: Sequence[Case]) -> str:
    texts = {path.name for path in (data / "suspicious-documents").rglob("*.txt")}
    mixed, flagged = {case.document for case in truth}, {case.document for case in detections}
    groups = {"with a true case": mixed, "without one": texts - mixed}
    return "flagged: " + ", ".join(
        f"{len(group & flagged)} of {len(group)} texts {label}" for label, group in groups.items()
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder in the PAN layout")
    scored = parser.add_mutually_exclusive_group()
    scored.add_argument("--method", choices=SOURCE_METHODS + STYLE_METHODS, help="default: the product's own")
    scored.add_argument("--detections", type=Path, help="score this folder of PAN XML files")
    parser.add_argument("--printed", action="store_true", help="the paper's printed settings (paper, ngram)")
    parser.add_argument(
        "--true-sources-only", action="store_true", help="give each text just its own sources"
    )
    options = parser.parse_args(arguments)
    for folder in (options.data / "plagiarism-annotation", options.detections):
        if folder and not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    if options.printed and options.method not in ("paper", "ngram"):
        parser.error("--printed needs --method paper or --method ngram")
    if options.method is None:
        options.method = "matcher" if (options.data / "source-documents").is_dir() else "detector"

    truth = read_cases(options.data / "plagiarism-annotation")
    started, cpu = time.perf_counter(), time.process_time()
    detections = read_cases(options.detections) if options.detections else list(detect(options, truth))
    print(score(truth, detections))
    print(flagged_texts(options.data, truth, detections))
    if not options.detections:
        elapsed, cpu = time.perf_counter() - started, time.process_time() - cpu
        print(f"{options.method}: {elapsed:.1f} s, {cpu:.1f} s of CPU")


if __name__ == "__main__":
    main()
