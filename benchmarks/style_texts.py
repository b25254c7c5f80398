"""Test texts made from a folder in the PAN layout whose annotations name each text's host author."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.random import Generator

from aradash.text import Document, Span
from benchmarks.plagdet import read_cases

_SENTENCE_START = re.compile(r"[.؟!]\s+|\n\s*")
# Model-written, but for the Quran and al-Mutanabbi's lines.
_APPARATUS = (
    "المبحث الأول: حدود الدراسة ومنهجها",
    "﴿الله لا إله إلا هو الحي القيوم لا تأخذه سنة ولا نوم له ما في السماوات وما في الأرض من ذا الذي يشفع "
    "عنده إلا بإذنه يعلم ما بين أيديهم وما خلفهم ولا يحيطون بشيء من علمه إلا بما شاء وسع كرسيه السماوات "
    "والأرض ولا يؤوده حفظهما وهو العلي العظيم﴾",
    "على قدر أهل العزم تأتي العزائم … وتأتي على قدر الكرام المكارم\n"
    "وتعظم في عين الصغير صغارها … وتصغر في عين العظيم العظائم\n" * 4,
    "المحافظة\tعدد المدارس\tنسبة الالتحاق\n" + "المنطقة الشمالية\t412\t87.5\nالساحل الغربي\t198\t91.2\n" * 10,
    "This study asks how the prose of the period was shaped by the press, and finds that it was. " * 8,
)
_REFERENCES = "المراجع\n" + "الكرماوي، سلمى، تاريخ الصحافة الأدبية، دار النخيل للنشر، ط2، 2011، ص 45.\n" * 10


class Labelled(NamedTuple):
    name: str
    author: str
    text: str
    inserted: Sequence[Span] = ()

    @property
    def document(self) -> Document:
        return Document(self.name, self.text)


def read_labelled(folder: Path) -> list[Labelled]:
    cases, texts = read_cases(folder / "plagiarism-annotation"), []
    for path in sorted((folder / "plagiarism-annotation").glob("*.xml")):
        root = ElementTree.parse(path).getroot()
        name = root.attrib["reference"]
        text = (folder / "suspicious-documents" / name).read_text(encoding="utf-8")
        texts.append(
            Labelled(name, root.attrib["host_author"], text, [c.span for c in cases if c.document == name])
        )
    return texts


def excerpts(text: Labelled, words: int) -> Iterator[Labelled]:
    """Consecutive runs of whole sentences: those by one author, and those that hold whole insertions."""
    starts = np.array([0, *(found.end() for found in _SENTENCE_START.finditer(text.text))])
    counts = text.document.tokens.starts.searchsorted(starts)
    first = 0
    while counts[-1] - counts[first] >= words:
        stop = max(first + 1, int(np.abs(counts - counts[first] - words).argmin()))
        span = Span(int(starts[first]), int(starts[stop]))
        held = [
            Span(each.start - span.start, each.end - span.start)
            for each in text.inserted
            if each.overlap(span)
        ]
        whole = all(each.start >= 0 and each.end <= span.length for each in held)
        if (
            whole
            and 2 * sum(each.length for each in held) <= span.length
            and counts[stop] - counts[first] <= 1.2 * words
        ):
            yield Labelled(text.name, text.author, span.of(text.text), held)
        first = stop


def two_parts(
    singles: Sequence[Labelled], lengths: range, count: int, random: Generator
) -> Iterator[Labelled]:
    """The first part by one author and the rest, marked as inserted, by another."""
    while count:
        parts = [
            next(excerpts(singles[int(random.integers(len(singles)))], int(random.choice(lengths))), None)
            for _ in range(2)
        ]
        one, other = parts
        if one and other and one.author != other.author:
            count -= 1
            text = one.text + other.text
            yield Labelled(one.name, one.author, text, [Span(len(one.text), len(text))])


def host_text(text: Labelled) -> str:
    edges = [0, *(edge for span in sorted(text.inserted) for edge in span), len(text.text)]
    return "".join(text.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def collected_works(texts: Sequence[Labelled]) -> list[Labelled]:
    """Each author's own words end to end, without repeated paragraphs: long, and on several subjects."""
    works = []
    for author in sorted({text.author for text in texts}):
        paragraphs = (
            line for text in texts if text.author == author for line in host_text(text).splitlines()
        )
        works.append(Labelled(author, author, "\n".join(dict.fromkeys(paragraphs)) + "\n"))
    return works


def with_insertion(host: Labelled, guest: Labelled, random: Generator) -> Labelled:
    """The guest's text after one of the host's paragraphs."""
    place = int(random.choice([found.end() for found in re.finditer("\n", host.text)]))
    passage = guest.text.strip() + "\n"
    text = host.text[:place] + passage + host.text[place:]
    return Labelled(host.name, host.author, text, [Span(place, place + len(passage))])


def disguises(texts: Sequence[Labelled]) -> dict[str, Callable[[Labelled], str]]:
    """Changes that have nothing to do with who wrote a text."""

    def vowelled(text: Labelled) -> str:
        lines = text.text.split("\n")
        return "\n".join(
            re.sub("(?<=[ء-ي])", "\u064e", line) if n % 3 == 0 else line for n, line in enumerate(lines)
        )

    def wrapped(text: Labelled) -> str:
        return "\n".join(textwrap.fill(line, 80) for line in text.text.split("\n") if line)

    def furnished(text: Labelled) -> str:
        other = next(each for each in texts if each.author != text.author and not each.inserted)
        words = re.sub('[«»"“”]', "", other.text).split()
        quotations = [f"«{' '.join(words[:100])}»", f"«{' '.join(words[100:400])}»"]
        lines, additions = text.text.split("\n"), [*_APPARATUS, *quotations]
        for number, addition in enumerate(additions, 1):
            lines[number * len(lines) // (len(additions) + 1)] += "\n\n" + addition + "\n"
        return "\n".join([*lines, "", _REFERENCES])

    return {
        "vowel marks on every third paragraph": vowelled,
        "lines wrapped at 80 characters": wrapped,
        "a heading, Quran, verse, a table, English, quotations and references added": furnished,
    }
