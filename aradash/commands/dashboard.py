"""`aradash`, with no command: the dashboard."""

from argparse import ArgumentParser, Namespace

from aradash.commands.terminal import CommandError, Terminal
from aradash.i18n import Translator


def configure(parser: ArgumentParser, t: Translator, _method: str | None) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=t("cli.help.port"))
    parser.add_argument("--no-browser", action="store_true", help=t("cli.help.no_browser"))
    parser.add_argument("--share", metavar="ADDRESS", help=t("cli.help.share"))


def run(options: Namespace, terminal: Terminal) -> None:
    if options.port is not None and not 0 < options.port < 2**16:
        options.usage_error(terminal.t("cli.error.port"))
    from aradash.ui.server.launcher import launch

    try:
        launch(options.port, not options.no_browser, options.share)
    except (OSError, UnicodeError) as error:
        raise CommandError(terminal.t("cli.error.launch", cause=error)) from error
