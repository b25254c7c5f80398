"""The methods step by step, to project in a classroom."""

import streamlit as st

from aradash.ui import current
from aradash.ui.components import examples, markup, uploads, widgets
from aradash.ui.lessons.correlation import word_correlation
from aradash.ui.lessons.fooling import try_to_fool_it
from aradash.ui.lessons.training import map_training
from aradash.ui.lessons.window import false_alarm, sliding_window
from aradash.ui.session import translator, workspace

# Each lesson, and the example that it starts with.
LESSONS = {
    "window": (sliding_window, "two_voices"),
    "training": (map_training, "two_voices"),
    "correlation": (word_correlation, "single_voice"),
    "fool": (try_to_fool_it, "single_voice"),
    "alarm": (false_alarm, "single_voice"),
}

t = translator()
uploads.finish_reading()
with st.container(horizontal=True, vertical_alignment="center"):
    titles = {name: f"{number} · {t(f'learn.{name}.title')}" for number, name in enumerate(LESSONS, start=1)}
    lesson = widgets.switch("lesson", t("learn.title"), titles)
    teach, first_example = LESSONS[lesson]
    samples = {name: examples.kept_example(name)[0] for name in (first_example, "two_voices", "single_voice")}
    documents = {each.id: each for each in (*samples.values(), *workspace().texts)}
    names = {
        each.id: t("learn.example", name=t(f"example.{name}")) for name, each in samples.items()
    } | current.text_names()
    text_id = widgets.chosen(st.selectbox, f"lesson-{first_example}", t("app.text"), names, **current.PICKER)
markup.answer(t(f"learn.{lesson}.lead"), t(f"learn.{lesson}.how"))
teach(documents[text_id], names[text_id])
st.caption(t("learn.own_text"))
