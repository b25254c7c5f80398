"""The content of a printed report, built once for both HTML and PDF."""

from collections.abc import Sequence
from datetime import date

from aradash import __version__
from aradash.i18n import isolate
from aradash.presentation.blocks import Report
from aradash.presentation.presenter import Presenter
from aradash.presentation.printable import shortened
from aradash.reports import class_sections, record_sections, text_sections
from aradash.review import TextReview

_LONGEST_TITLE = 140


def build_report(presenter: Presenter, texts: Sequence[TextReview]) -> Report:
    t = presenter.t
    facts = [t("unit.words", count=sum(len(text.document.tokens) for text in texts))]
    if len(texts) == 1:
        title, blocks = t("report.title.text"), text_sections.body(presenter, texts[0])
        about = isolate(shortened(presenter.names[texts[0].document.id], _LONGEST_TITLE))
    else:
        title = t("report.title.class" if presenter.review.is_class else "report.title.all")
        about, blocks = t("unit.texts", count=len(texts)), class_sections.body(presenter, texts)
    # A left-to-right isolate keeps year, month and day in order among Arabic words.
    facts += [f"\u2066{date.today().isoformat()}\u2069", isolate(f"AraDash {__version__}")]
    return Report(
        language=t.language,
        direction=t.direction,
        title=title,
        subject=about,
        byline=" · ".join(facts),
        footer=t("report.footer"),
        blocks=[*blocks, *record_sections.ending(presenter, texts)],
    )
