"""One text's summary, and the text as it was read."""

import streamlit as st

from aradash.presentation.colours import FLAGGED
from aradash.presentation.matches import match_tiles
from aradash.presentation.phrases import pages_of
from aradash.presentation.presenter import Presenter
from aradash.presentation.style import style_tile
from aradash.review import TextReview
from aradash.text import Document
from aradash.text.disguise import Sign
from aradash.ui.components import markup
from aradash.ui.components.viewer import Mark, show_viewer
from aradash.ui.session import translator


def show_cautions(presenter: Presenter, text: TextReview) -> None:
    markup.notices(presenter.identical(text), "error")
    markup.notices(presenter.warnings(text))


def show_summary(presenter: Presenter, text: TextReview) -> None:
    t, tiles = presenter.t, match_tiles(presenter, text)
    show_cautions(presenter, text)
    *columns, last = st.columns(len(tiles) + 1, border=True)
    for column, (scope, tile) in zip(columns, tiles.items(), strict=True):
        with column:
            markup.show("tile", tile)
            if (evidence := text.evidence(scope)) and evidence.sources:
                label = t("summary.see_matches")
                st.page_link(
                    "pages/sources.py", label=label, icon=":material/compare:", query_params={"with": scope}
                )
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
