"""Who shares text with whom."""

import streamlit as st

from aradash.charts.grids import CELL, class_heat_map
from aradash.i18n import isolate
from aradash.reports.subject import Subject
from aradash.reports.wording import percent
from aradash.ui import current, downloads, markup, score, shelves, summaries, table, widgets
from aradash.ui.match_viewer import show_matches
from aradash.ui.session import translator, workspace

_PAIRS_LISTED = 500
_MAPPED_AT_ONCE = 30
t, space = translator(), workspace()


def open_pair(pair: str | None) -> None:
    space.choices["pair"] = pair


def show_pair(words: Subject, first: str, second: str) -> None:
    review = words.review
    with st.container(horizontal=True):
        st.button(t("class.back"), key="back", icon=":material/groups:", on_click=open_pair, args=(None,))
        st.button(
            t("class.swap"),
            key="swap",
            icon=":material/swap_horiz:",
            on_click=open_pair,
            args=(f"{second} {first}",),
        )
    evidence, reverse = review.pair_evidence(first, second), review.pair_evidence(second, first)
    names = {"first": isolate(words.names[first]), "second": isolate(words.names[second])}
    lead = t("class.pair", share=percent(evidence.share), reverse=percent(reverse.share), **names)
    markup.answer(lead, f"{words.quotations(evidence)} {t('class.no_direction')}")
    for text_id in (first, second):
        summaries.show_cautions(words, review.texts[text_id])
    score.kind_switches(evidence)
    show_matches(words, review.texts[first], evidence, "class")
    st.caption(t("sources.legend"))


def show_pairs(words: Subject) -> None:
    pairs = words.review.pairs
    st.subheader(t("class.pairs"), anchor=False)
    st.caption(
        t("class.pairs_help")
        + (" " + t("class.pairs_cut", shown=_PAIRS_LISTED, count=len(pairs))) * (len(pairs) > _PAIRS_LISTED)
    )
    headings = [t(f"column.{name}") for name in ("pair", "shared_words", "of_first", "of_second")]
    rows = {
        f"{pair.first} {pair.second}": [
            t("class.and", first=isolate(words.names[pair.first]), second=isolate(words.names[pair.second])),
            table.number(pair.words),
            table.share(pair.first_share),
            table.share(pair.second_share),
        ]
        for pair in pairs[:_PAIRS_LISTED]
    }
    table.show_table("pairs", t("class.pairs"), headings, rows, open_pair)


def choose_part(total: int) -> slice:
    """A large class's map is read a part at a time, so that its names stay legible."""
    if total <= _MAPPED_AT_ONCE:
        return slice(None)
    parts = {first: min(total, first + _MAPPED_AT_ONCE) for first in range(0, total, _MAPPED_AT_ONCE)}
    labels = {
        first: t("class.part", first=first + 1, last=last, total=total) for first, last in parts.items()
    }
    first = widgets.chosen(
        st.selectbox, "part", t("class.heat_map"), labels | {-1: t("class.whole")}, **current.PICKER
    )
    return slice(first, parts[first]) if first in parts else slice(None)


def show_groups(words: Subject) -> None:
    def open_cell() -> None:
        for cell in st.session_state["heat-map"]["selection"].get(CELL) or ():
            open_pair(f"{cell['row_id']} {cell['column_id']}")

    chart, groups = st.columns([3, 2])
    with chart:
        st.subheader(t("class.heat_map"), anchor=False, help=t("class.heat_map_help"))
        heat_map = class_heat_map(
            words.review, words.names, t, choose_part(sum(map(len, words.review.groups)))
        )
        st.altair_chart(
            heat_map, width="stretch", key="heat-map", on_select=open_cell, alt=t("class.heat_map")
        )
    with groups:
        st.subheader(t("class.groups"), anchor=False, help=t("class.groups_help"))
        rows = {
            str(number): [
                table.number(number),
                table.number(len(group)),
                t("list.separator").join(isolate(words.names[each].replace(" ", "\xa0")) for each in group),
            ]
            for number, group in enumerate(words.review.groups, start=1)
        }
        table.show_table(
            "groups", t("class.groups"), [t(f"column.{name}") for name in ("group", "size", "members")], rows
        )


def show_class(words: Subject) -> None:
    review = words.review
    markup.answer(words.class_answer(), t("class.no_direction") if review.pairs else "", words.compared())
    markup.notices(words.assignment(), "done")
    st.subheader(t("class.submissions"), anchor=False)
    summaries.show_texts_table(words, lambda text_id: st.session_state.update(opened=text_id))
    if review.pairs:
        show_pairs(words)
        show_groups(words)
    downloads.report_buttons(words)


if opened := st.session_state.pop("opened", None):
    space.choices["text"] = opened
    st.switch_page("pages/sources.py", query_params={"with": "class"})
current.require_texts("class", at_least=2)
wording = current.reviewed()
pair = (space.choices.get("pair") or "").split()
if pair and all(text_id in wording.review.texts for text_id in pair):
    show_pair(wording, *pair)
else:
    show_class(wording)
shelves.template_panel()
