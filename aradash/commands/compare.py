"""`aradash compare`: texts against their possible sources."""

from argparse import ArgumentParser, Namespace

from aradash.commands import flags
from aradash.commands.checking import check, formats
from aradash.commands.summaries import say_heading, say_matches
from aradash.commands.terminal import Terminal
from aradash.i18n import Translator
from aradash.review import Settings
from aradash.style.verdict import Sensitivity


def configure(parser: ArgumentParser, t: Translator, method: str | None) -> None:
    flags.add_comparison(parser, t)
    flags.add_texts_and_reports(parser, t, per_text=True)
    flags.add_method(parser, t, flags.MATCHING_METHODS, method)
    flags.add_sensitivity(parser, t)


def run(options: Namespace, terminal: Terminal) -> None:
    if not options.sources and not options.collection:
        options.usage_error(terminal.t("cli.error.no_sources"))
    for_people = {"html", "pdf"}.intersection(formats(options, terminal))
    style = Sensitivity(options.sensitivity) if for_people else None
    settings = Settings(flags.method_settings(options, flags.MATCHING_METHODS), style, classmates=False)
    subject, written = check(options, terminal, settings)
    for text in subject.review.texts.values():
        say_heading(terminal, subject, text)
        say_matches(terminal, subject, text.sources, "sources")
    terminal.say("", subject.compared(), *written)
