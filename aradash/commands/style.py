"""`aradash style`: changes of style inside each text."""

from argparse import ArgumentParser, Namespace

from aradash.commands import flags
from aradash.commands.checking import check
from aradash.commands.summaries import say_heading
from aradash.commands.terminal import Terminal
from aradash.i18n import Translator
from aradash.reports.excerpts import opening
from aradash.reports.subject import Subject
from aradash.reports.wording import describe_reason, verdict_caution
from aradash.review import Settings, TextReview
from aradash.review.style_view import MapsMethod
from aradash.style.ngram import NgramSettings
from aradash.style.verdict import Sensitivity

_METHODS = {"detector": None, "ngram": NgramSettings, "som": MapsMethod}


def configure(parser: ArgumentParser, t: Translator, method: str | None) -> None:
    flags.add_texts_and_reports(parser, t, per_text=True)
    flags.add_method(parser, t, _METHODS, method)
    if method in (None, "detector"):
        flags.add_sensitivity(parser, t)


def run(options: Namespace, terminal: Terminal) -> None:
    published = _METHODS[options.method]
    style = flags.method_settings(options, _METHODS) if published else Sensitivity(options.sensitivity)
    subject, written = check(options, terminal, Settings(style=style, classmates=False))
    cautions = set()
    for text in subject.review.texts.values():
        say_heading(terminal, subject, text)
        _say_style(terminal, subject, text)
        if text.analysis.style and (verdict := text.analysis.style.verdict):
            cautions.add(verdict_caution(verdict, terminal.t))
    terminal.say("", *sorted(filter(None, cautions)), subject.compared(), *written)


def _say_style(terminal: Terminal, subject: Subject, text: TextReview) -> None:
    t, view = terminal.t, text.analysis.style
    assert view is not None
    terminal.say(subject.style(text), indent=1)
    if view.windows and view.p_disc is not None:
        terminal.say(t("style.p_disc", p_disc=f"{view.p_disc:.1f}%"), indent=1)
    for number, stretch in enumerate(view.verdict.stretches if view.verdict else (), start=1):
        terminal.say(f"{number}. {' · '.join(subject.stretch_facts(text, stretch))}", indent=2)
        terminal.say(
            opening(text.document, stretch.span), *(describe_reason(r, t) for r in stretch.reasons), indent=3
        )
