"""`aradash class`: who shares text with whom."""

from argparse import ArgumentParser, Namespace

from aradash.commands import flags, lookup
from aradash.commands.checking import check, formats
from aradash.commands.summaries import say_heading, say_known, say_matches, say_table
from aradash.commands.terminal import Terminal
from aradash.i18n import Translator
from aradash.presentation.classes import assignment, class_answer, groups_table, pairs_tables
from aradash.presentation.style import style_tile
from aradash.review import Scope

_PAIRS_SHOWN = 30


def configure(parser: ArgumentParser, t: Translator, method: str | None) -> None:
    flags.add_comparison(parser, t, method)
    flags.add_texts_and_reports(parser, t, per_text=False)
    flags.add_known(parser, t, files=False)
    parser.add_argument("--no-style", action="store_true", help=t("cli.help.no_style"))


def run(options: Namespace, terminal: Terminal) -> None:
    if options.no_style and options.known_collection:
        options.usage_error(terminal.t("cli.error.known_without_style"))
    # A class's PAN files have no place for style.
    style = not options.no_style and (options.save is not None or formats(options, terminal) != ["pan"])
    presenter, written = check(
        options, terminal, flags.comparison_settings(options, style=style, classmates=True)
    )
    cautions: set[str] = set()
    for text in presenter.review.texts.values():
        say_heading(terminal, presenter, text)
        for scope in (
            Scope if options.sources or options.collection or lookup.is_asked_for(options) else [Scope.CLASS]
        ):
            say_matches(terminal, presenter, text, scope)
        if style:
            tile = style_tile(presenter, text)
            terminal.say(tile.sentence, indent=1)
            cautions.update(tile.details if tile.alert else ())
            say_known(terminal, presenter, text)
    if presenter.review.is_class:
        terminal.say("", *class_answer(presenter), *assignment(presenter))
    for table in pairs_tables(presenter, _PAIRS_SHOWN).values():
        say_table(terminal, table)
    if presenter.review.groups:
        say_table(terminal, groups_table(presenter))
    terminal.say("", *cautions, presenter.compared(), *written)
