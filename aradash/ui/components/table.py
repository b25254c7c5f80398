"""A sortable table. Unlike `st.dataframe`, it runs right to left in Arabic and works by keyboard."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from aradash.presentation.blocks import Table
from aradash.ui.components import markup


def show_table(
    key: str,
    table: Table,
    on_open: Callable[[Any], object] | None = None,
    current: Hashable = None,
    sortable: bool = True,
) -> None:
    """A click on a row calls `on_open` with what the row stands for."""
    by_id = {str(each): each for each in table.keys}

    def opened() -> None:
        if on_open and (row_id := st.session_state.get(key, {}).get("opened")) in by_id:
            on_open(by_id[row_id])

    rows = [
        {"id": row_id, "cells": list(map(vars, row))} for row_id, row in zip(by_id, table.rows, strict=True)
    ]
    data = {"title": table.title, "headings": table.headings, "rows": rows, "current": str(current)}
    markup.mount(
        "table",
        key,
        data | {"name": key, "opens": bool(on_open), "sortable": sortable},
        on_opened_change=opened,
    )


def show_titled(
    key: str, table: Table, on_open: Callable[[Any], object] | None = None, current: Hashable = None
) -> None:
    st.subheader(table.title, anchor=False)
    if table.notes:
        markup.show("line", " ".join(table.notes))
    show_table(key, table, on_open, current)
