"""The content of a printed report, built once for both HTML and PDF."""

from collections.abc import Iterator, Sequence
from datetime import date

from aradash import __version__
from aradash.i18n import isolate
from aradash.presentation.blocks import Block, Report
from aradash.presentation.presenter import Presenter
from aradash.presentation.printable import shortened
from aradash.reports import class_sections, record_sections, text_sections
from aradash.review import TextReview

_LONGEST_TITLE = 140


def build_report(presenter: Presenter, texts: Sequence[TextReview]) -> Report:
    t = presenter.t
    facts = [t("unit.words", count=sum(len(text.document.tokens) for text in texts))]
    if len(texts) == 1:
        title, blocks = t("report.title.text"), _one_text(presenter, texts[0])
        about = isolate(shortened(presenter.names[texts[0].document.id], _LONGEST_TITLE))
    else:
        title = t("report.title.class" if presenter.review.is_class else "report.title.all")
        about, blocks = t("unit.texts", count=len(texts)), _several_texts(presenter, texts)
    # A left-to-right isolate keeps year, month and day in order among Arabic words.
    facts += [f"\u2066{date.today().isoformat()}\u2069", isolate(f"AraDash {__version__}")]
    ending = (
        record_sections.disguise,
        record_sections.assignment,
        record_sections.decisions,
        record_sections.repetition,
    )
    return Report(
        language=t.language,
        direction=t.direction,
        title=title,
        subject=about,
        byline=" · ".join(facts),
        footer=t("report.footer"),
        blocks=[*blocks, *(block for section in ending for block in section(presenter, texts))],
    )


def _one_text(presenter: Presenter, text: TextReview) -> Iterator[Block]:
    yield from text_sections.summary(presenter, text)
    for evidence in text.comparisons:
        yield from text_sections.matches(presenter, text, evidence)
    yield from text_sections.style(presenter, text)


def _several_texts(presenter: Presenter, texts: Sequence[TextReview]) -> Iterator[Block]:
    yield from class_sections.overview(presenter)
    yield from class_sections.pairs(presenter)
    yield from class_sections.passages(presenter, texts)
    yield from class_sections.style(presenter, texts)
    yield from class_sections.exclusions(presenter, texts)
