"""One text's summary, and the table of all of them."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from aradash.charts.palette import FLAGGED
from aradash.reports.subject import Subject
from aradash.reports.wording import pages_of, percent, verdict_caution
from aradash.review import Evidence, Kind, TextReview
from aradash.style.verdict import Answer
from aradash.text import Document
from aradash.text.disguise import Sign
from aradash.ui import markup, table
from aradash.ui.session import translator
from aradash.ui.table import Cell
from aradash.ui.viewer import Mark, show_viewer


def show_cautions(words: Subject, text: TextReview) -> None:
    """What must stand wherever the text's score does."""
    markup.notices(words.identical(text), "error")
    markup.notices(words.warnings(text))


def show_summary(words: Subject, text: TextReview) -> None:
    t = words.t
    show_cautions(words, text)
    columns = iter(st.columns(3 if text.classmates else 2, border=True))
    for scope, evidence in (("sources", text.sources), ("class", text.classmates)):
        if evidence or scope == "sources":
            with next(columns):
                _match_tile(words, evidence, scope)
    with next(columns):
        if text.analysis.style and (verdict := text.analysis.style.verdict):
            figure, differs = t(f"answer.{verdict.answer}"), verdict.answer is Answer.DIFFERS
            sentence = "" if verdict.answer is Answer.NO_BREAK else words.style(text)
            markup.show("tile", t("summary.style"), figure, sentence, [verdict_caution(verdict, t)], differs)
            st.page_link("pages/style.py", label=t("summary.see_style"), icon=":material/stylus_note:")
        else:
            markup.show("tile", t("summary.style"), t("summary.style_pending"), "")
    markup.notices([f"{line} {t('summary.disguise_where')}" for line in words.disguise(text)])
    markup.show("line", words.compared())


def _match_tile(words: Subject, evidence: Evidence | None, scope: str) -> None:
    t = words.t
    if evidence is None:
        markup.show("tile", t(f"summary.{scope}"), t("summary.not_compared"), t("summary.add_sources"))
        return
    details = words.other_kinds(evidence) + (words.unusual_method() if scope == "sources" else [])
    if largest := [source.source_id for source in evidence.sources if source.words and not source.dismissed]:
        details.append(t("summary.found_in", names=words.named(largest)))
    figure, sentence = percent(evidence.share), words.headline(evidence, scope)
    markup.show("tile", t(f"summary.{scope}"), figure, sentence, details, evidence.share > 0)
    if evidence.sources:
        label = t("summary.see_matches")
        st.page_link("pages/sources.py", label=label, icon=":material/compare:", query_params={"with": scope})


def show_as_read(document: Document, name: str, signs: tuple[Sign, ...]) -> None:
    """The text as the reader gave it, with each sign of disguise marked."""
    t = translator()
    marks = [
        Mark(
            str(number),
            number,
            sign.span,
            FLAGGED,
            list(filter(None, [t(f"sign.{sign.kind}"), pages_of(document, sign.span, t)])),
        )
        for number, sign in enumerate(signs, start=1)
    ]
    show_viewer("read", document, name, marks=marks)


def show_texts_table(words: Subject, on_open: Callable[[str], object], current: str | None = None) -> None:
    t = words.t
    headings = [
        t(f"column.{name}")
        for name in ("text", "words", "sources", "classmates", "style", "disguise", "reading")
    ]
    ranked = sorted(
        words.review.texts.values(), key=lambda text: -max(_share(text.sources), _share(text.classmates))
    )
    rows = {text.document.id: _row(words, text) for text in ranked}
    if not any(text.sources for text in ranked):
        # The sentence on what was compared says so already, and a phone has no room for it.
        del headings[2]
        for row in rows.values():
            del row[2]
    table.show_table("texts-table", t("class.submissions"), headings, rows, on_open, current)


def _share(evidence: Evidence | None) -> float:
    return evidence.share if evidence else -1.0


def _row(words: Subject, text: TextReview) -> list[Cell | str]:
    t, document, style = words.t, text.document, text.analysis.style
    answer = style.verdict.answer if style and style.verdict else None
    signs = len(text.analysis.signs)
    problems = words.short_cautions(text)

    def share(evidence: Evidence | None) -> Cell:
        if evidence is None:
            return Cell(t("summary.not_compared"), _share(evidence))
        cell, quoted = table.share(evidence.share), evidence.share_of(Kind.QUOTATION)
        return (
            replace(cell, text=t("column.quoted", share=cell.text, quoted=percent(quoted)))
            if quoted
            else cell
        )

    return [
        words.names[document.id],
        table.number(len(document.tokens)),
        share(text.sources),
        share(text.classmates),
        Cell(t(f"answer.{answer}" if answer else "summary.style_pending"), alert=answer is Answer.DIFFERS),
        Cell(str(signs or "–"), signs, alert=bool(signs)),
        Cell(" ".join(problems) or "–", len(problems), alert=bool(problems)),
    ]
