"""One module for each command, with `configure(parser, t, method)` and `run(options, terminal)`."""

from aradash.commands.terminal import CommandError, Terminal

__all__ = ["CommandError", "Terminal"]
