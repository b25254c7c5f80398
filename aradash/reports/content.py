"""The content of a printed report, built once for both HTML and PDF."""

from collections.abc import Iterable, Sequence

from aradash import __version__
from aradash.i18n import Translator, isolate
from aradash.presentation.blocks import Block, Report
from aradash.presentation.marking import student_name
from aradash.presentation.phrases import today
from aradash.presentation.presenter import Presenter
from aradash.presentation.printable import shortened
from aradash.reports import class_sections, committee, record_sections, text_sections
from aradash.review import TextReview

_LONGEST_TITLE = 140


def build_report(presenter: Presenter, texts: Sequence[TextReview]) -> Report:
    """On one text, the committee's."""
    t, record = presenter.t, record_sections.ending(presenter, texts)
    if len(texts) > 1:
        title = t("report.title.class" if presenter.review.is_class else "report.title.all")
        blocks = [*class_sections.body(presenter, texts), *record]
        return framed(
            t,
            title,
            t("unit.texts", count=len(texts)),
            texts,
            blocks,
            footer(presenter, texts, "report.footer"),
        )
    (text,) = texts
    blocks = [
        *committee.opening(presenter, text),
        *text_sections.body(presenter, text),
        *record,
        *committee.whole_text(presenter, text),
        *committee.response(presenter, text),
    ]
    return framed(
        t,
        t("report.title.text"),
        subject_of(presenter, text),
        texts,
        blocks,
        footer(presenter, texts, "report.footer"),
    )


def footer(presenter: Presenter, texts: Sequence[TextReview], key: str) -> str:
    """The sentence under `key`, and whether the internet was searched."""
    t, searched = presenter.t, presenter.searches.of(text.document for text in texts)
    return f"{t(key)} {t('searched.footer') if searched else presenter.searches.not_searched(len(texts))}"


def subject_of(presenter: Presenter, text: TextReview) -> str:
    return isolate(shortened(student_name(presenter, text), _LONGEST_TITLE))


def framed(
    t: Translator, title: str, subject: str, texts: Sequence[TextReview], blocks: Iterable[Block], foot: str
) -> Report:
    words = t("unit.words", count=sum(len(text.document.tokens) for text in texts))
    byline = " · ".join([words, today(), isolate(f"AraDash {__version__}")])
    return Report(t.language, t.direction, title, subject, byline, foot, list(blocks))
