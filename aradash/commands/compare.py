"""`aradash compare`: texts against their possible sources."""

from argparse import ArgumentParser, Namespace

from aradash.commands import flags, lookup
from aradash.commands.checking import check, formats
from aradash.commands.summaries import say_heading, say_known, say_matches
from aradash.commands.terminal import Terminal
from aradash.i18n import Translator
from aradash.review import Scope


def configure(parser: ArgumentParser, t: Translator, method: str | None) -> None:
    flags.add_comparison(parser, t, method)
    flags.add_texts_and_reports(parser, t, per_text=True)
    flags.add_known(parser, t, files=True)


def run(options: Namespace, terminal: Terminal) -> None:
    if not options.sources and not options.collection and not lookup.is_asked_for(options):
        options.usage_error(terminal.t("cli.error.no_sources"))
    for_people = options.save is not None or not {"html", "pdf"}.isdisjoint(formats(options, terminal))
    style = for_people or bool(options.known or options.known_collection)
    settings = flags.comparison_settings(options, style=style, classmates=False)
    presenter, written = check(options, terminal, settings)
    for text in presenter.review.texts.values():
        say_heading(terminal, presenter, text)
        say_matches(terminal, presenter, text, Scope.SOURCES)
        say_known(terminal, presenter, text)
    terminal.say("", presenter.compared(), *written)
