"""One text's summary, and the text as it was read."""

import streamlit as st

from aradash.presentation.colours import FLAGGED
from aradash.presentation.matches import match_tiles
from aradash.presentation.phrases import pages_of
from aradash.presentation.presenter import Presenter
from aradash.presentation.style import style_tile
from aradash.review import Decisions, Scope, TextReview
from aradash.text import Document
from aradash.text.disguise import Sign
from aradash.ui.components import markup
from aradash.ui.components.viewer import Mark, show_viewer
from aradash.ui.session import choices, translator, workspace


def show_cautions(presenter: Presenter, text: TextReview) -> None:
    t, space = presenter.t, workspace()
    for twin, line in presenter.twins(text):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.notices([line], "done" if twin.dismissed else "error")
            st.button(
                t("identical.undo" if twin.dismissed else "identical.mark"),
                key=f"same-{text.document.id}-{twin.source_id}",
                on_click=space.decide,
                args=(Decisions.with_dismissal, twin.key, not twin.dismissed),
            )
    markup.notices(presenter.duplicates(text), "error")
    markup.notices(presenter.warnings(text))
    for line in presenter.files(text):
        markup.show("line", line)


def offer_same_submissions(presenter: Presenter) -> None:
    """For a class that was saved and is now checked again."""
    twins = [
        twin
        for text in presenter.review.texts.values()
        for twin, _ in presenter.twins(text)
        if not twin.dismissed
    ]

    def mark_all() -> None:
        for twin in twins:
            workspace().decide(Decisions.with_dismissal, twin.key)

    if len(twins) > 1:
        st.button(presenter.t("identical.mark_all", count=len(twins)), key="same-all", on_click=mark_all)


def open_comparison(text_id: str, scope: Scope, came_from: str) -> None:
    """Go to the Sources screen, which then offers the way back."""
    choices().update(text=text_id, scope=scope, came_from=came_from)
    st.switch_page("pages/sources.py")


def show_summary(presenter: Presenter, text: TextReview) -> None:
    t, tiles = presenter.t, match_tiles(presenter, text)
    show_cautions(presenter, text)
    *columns, last = st.columns(len(tiles) + 1, border=True)
    for column, (scope, tile) in zip(columns, tiles.items(), strict=True):
        with column:
            markup.show("tile", tile)
            if (evidence := text.evidence(scope)) and evidence.sources:
                label, icon = t("summary.see_matches"), ":material/compare:"
                if st.button(label, key=f"see-{scope}", icon=icon, type="tertiary"):
                    open_comparison(text.document.id, scope, "review")
    with last:
        markup.show("tile", style_tile(presenter, text))
        st.page_link("pages/style.py", label=t("summary.see_style"), icon=":material/stylus_note:")
    markup.notices([f"{line} {t('summary.disguise_where')}" for line in presenter.disguise(text)])
    markup.show("line", presenter.compared())


def show_as_read(document: Document, name: str, signs: tuple[Sign, ...]) -> None:
    """The text as the reader gave it, with each sign of disguise marked."""
    t = translator()
    marks = [
        Mark(number, sign.span, FLAGGED, [t(f"sign.{sign.kind}"), pages_of(document, sign.span, t)])
        for number, sign in enumerate(signs, start=1)
    ]
    show_viewer("read", document, name, marks=marks)
