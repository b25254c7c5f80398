"""A sortable table. Unlike `st.dataframe`, it runs right to left in Arabic and works by keyboard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from aradash.reports.wording import percent
from aradash.ui import markup


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None
    """What a column of numbers sorts by."""
    bar: bool = False
    alert: bool = False


def number(value: float, spec: str = ",") -> Cell:
    return Cell(format(value, spec), value)


def share(value: float) -> Cell:
    return Cell(percent(value), value, bar=True)


def show_table(
    key: str,
    title: str,
    headings: Sequence[str],
    rows: Mapping[str, Sequence[object]],
    on_open: Callable[[str], object] | None = None,
    current: str | None = None,
    sortable: bool = True,
) -> None:
    """A row holds Cells and plain strings. A click on it calls `on_open` with its key in `rows`."""

    def opened() -> None:
        if on_open and (row_id := st.session_state.get(key, {}).get("opened")) in rows:
            on_open(row_id)

    lines = [
        {
            "id": row_id,
            "cells": [vars(cell) if isinstance(cell, Cell) else {"text": cell} for cell in cells],
        }
        for row_id, cells in rows.items()
    ]
    data = {"title": title, "headings": headings, "rows": lines, "opens": bool(on_open), "current": current}
    markup.mount("table", key, data | {"sortable": sortable}, on_opened_change=opened)
