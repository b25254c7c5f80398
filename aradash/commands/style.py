"""`aradash style`: changes of style inside each text, and from known writing."""

from argparse import ArgumentParser, Namespace

from aradash.commands import flags
from aradash.commands.checking import check
from aradash.commands.summaries import say_heading, say_known
from aradash.commands.terminal import Terminal
from aradash.i18n import Translator
from aradash.presentation.excerpts import opening
from aradash.presentation.style import stretches, style_tile
from aradash.review import Settings
from aradash.review.methods import STYLE_METHODS, method_named


def configure(parser: ArgumentParser, t: Translator, method: str | None) -> None:
    flags.add_texts_and_reports(parser, t, per_text=True)
    flags.add_method(parser, t, STYLE_METHODS, method)
    flags.add_known(parser, t, files=True)


def run(options: Namespace, terminal: Terminal) -> None:
    presenter, written = check(
        options, terminal, Settings(style=flags.method_settings(options), classmates=False)
    )
    cautions: set[str] = set()
    for text in presenter.review.texts.values():
        tile = style_tile(presenter, text)
        say_heading(terminal, presenter, text)
        terminal.say(tile.sentence, indent=1)
        if method_named(options.method).published:
            terminal.say(*tile.details[:1], indent=1)
            cautions.update(tile.details[1:])
        else:
            cautions.update(tile.details)
            for number, span, facts, reasons in stretches(presenter, text):
                terminal.say(f"{number}. {' · '.join(facts)}", indent=2)
                terminal.say(opening(text.document, span), *reasons, indent=3)
        say_known(terminal, presenter, text)
    terminal.say("", *sorted(cautions), presenter.compared(), *written)
