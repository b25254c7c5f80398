"""Files to time: Wikipedia articles, with passages of the ExAra sources planted in them."""

import json
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import fontpkg_amiri
import typst

from benchmarks.regions import wikipedia

_PLANTED_EVERY = 400
_PLANTED_WORDS = 60
_TYPESET = """
#set page(numbering: "1", header: [رسالة ماجستير])
#set text(font: "Amiri", lang: "ar", size: 15.5pt)
#set par(justify: true, leading: 1.2em)
#for paragraph in json(bytes(sys.inputs.paragraphs)) { par(paragraph) }
"""


class Workload(NamedTuple):
    text: Path
    pdf: Path
    sources: Path
    """A zip, as is `essays`."""
    essays: Path


class Writer:
    """No two texts that it writes share an article."""

    def __init__(self, data: Path, folder: Path) -> None:
        self.folder, self.random = folder, random.Random(0)
        self.sources = sorted((data / "exara" / "source-documents").glob("*.txt"))
        self.paragraphs: Iterator[str] = (
            line
            for article in wikipedia(data)
            for line in article.text.splitlines()
            if len(line.split()) > 20
        )

    def text(self, words: int, sources: list[Path]) -> str:
        paragraphs: list[str] = []
        written = planted = 0
        while written < words:
            if written // _PLANTED_EVERY > planted:
                source, planted = self.random.choice(sources).read_text("utf-8").split(), planted + 1
                start = self.random.randrange(max(1, len(source) - _PLANTED_WORDS))
                paragraphs.append(" ".join(source[start : start + _PLANTED_WORDS]))
            else:
                paragraphs.append(next(self.paragraphs))
            written += len(paragraphs[-1].split())
        return "\n".join(paragraphs)

    def workload(self, name: str, words: int, source_count: int, essay_count: int) -> Workload:
        files = Workload(
            *(self.folder / f"{name}{end}" for end in (".txt", ".pdf", "-sources.zip", "-essays.zip"))
        )
        sources = self.sources[:source_count]
        text = self.text(words, sources)
        files.text.write_text(text, "utf-8")
        inputs = {"paragraphs": json.dumps(text.splitlines())}
        fonts = typst.Fonts(font_paths=[str(fontpkg_amiri.ROOT / "files")])
        layout = self.folder / "thesis.typ"
        layout.write_text(_TYPESET, "utf-8")
        files.pdf.write_bytes(typst.compile(str(layout), font_paths=fonts, sys_inputs=inputs))
        with zipfile.ZipFile(files.sources, "w") as archive:
            for source in sources:
                archive.write(source, source.name)
        with zipfile.ZipFile(files.essays, "w") as archive:
            for number in range(essay_count):
                archive.writestr(f"student {number + 1}.txt", self.text(2000, sources))
        return files
