"""PAN's character-level measures (Potthast and colleagues, 2010), averaged over cases."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log2
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

from aradash.text.span import Span, merge_spans

_NOWHERE = Span(0, 0)


@dataclass(frozen=True)
class Case:
    """A true or a detected passage. One found by style has no source."""

    document: str
    span: Span
    source: str = ""
    source_span: Span = _NOWHERE
    kind: str = ""

    def meets(self, other: "Case") -> bool:
        in_source = not self.source or self.source_span.overlap(other.source_span) > 0
        return self.source == other.source and in_source and self.span.overlap(other.span) > 0


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    granularity: float
    recall_by_kind: Mapping[str, float]

    @property
    def plagdet(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both / log2(1 + self.granularity) if both else 0.0

    def __str__(self) -> str:
        measures = ("plagdet", "precision", "recall", "granularity")
        head = "  ".join(f"{name} {getattr(self, name):.3f}" for name in measures)
        return head + "".join(
            f"\n  recall, {kind}: {value:.3f}" for kind, value in self.recall_by_kind.items()
        )


def read_cases(folder: Path) -> list[Case]:
    """The annotations or detections in a folder of PAN XML files."""
    roots = (ElementTree.parse(path).getroot() for path in sorted(folder.rglob("*.xml")))
    return [
        Case(
            Path(root.attrib["reference"]).name,
            _span(feature.attrib, "this"),
            Path(feature.get("source_reference", "")).name,
            _span(feature.attrib, "source") if feature.get("source_reference") else _NOWHERE,
            feature.get("obfuscation", ""),
        )
        for root in roots
        for feature in root.iter("feature")
        if feature.get("name") in ("plagiarism", "detected-plagiarism")
    ]


def score(truth: Sequence[Case], detections: Sequence[Case]) -> Score:
    """Sources are ignored when either side names none, so that style can be scored on any set."""
    if not any(case.source for case in truth) or not any(case.source for case in detections):
        truth, detections = (
            [Case(c.document, c.span, kind=c.kind) for c in side] for side in (truth, detections)
        )
    found = _partners(truth, detections)
    recalls = list(map(_covered_share, truth, found))
    kinds = sorted({case.kind for case in truth} - {""})
    return Score(
        precision=fmean(list(map(_covered_share, detections, _partners(detections, truth))) or [0]),
        recall=fmean(recalls or [0]),
        granularity=fmean([len(pieces) for pieces in found if pieces] or [1]),
        recall_by_kind={
            kind: fmean(recall for case, recall in zip(truth, recalls, strict=True) if case.kind == kind)
            for kind in kinds
        },
    )


def _span(attributes: Mapping[str, str], side: str) -> Span:
    start = int(attributes[f"{side}_offset"])
    return Span(start, start + int(attributes[f"{side}_length"]))


def _partners(cases: Sequence[Case], others: Sequence[Case]) -> list[list[Case]]:
    by_document = defaultdict(list)
    for other in others:
        by_document[other.document].append(other)
    return [list(filter(case.meets, by_document[case.document])) for case in cases]


def _covered_share(case: Case, partners: list[Case]) -> float:
    here = sum(map(case.span.overlap, merge_spans(partner.span for partner in partners)))
    there = sum(map(case.source_span.overlap, merge_spans(partner.source_span for partner in partners)))
    return (here + there) / max(1, case.span.length + case.source_span.length)
