"""What the commands print."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aradash.i18n import Translator
from aradash.presentation.printable import one_line


class CommandError(Exception):
    """Ends a command with a sentence for the user."""


class Terminal:
    """Writes UTF-8 whatever the system's code page, and lets no name or text act as a control sequence."""

    def __init__(self, t: Translator) -> None:
        self.t, self.failed = t, False
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")

    def say(self, *lines: str, indent: int = 0) -> None:
        for line in lines:
            print("  " * indent + one_line(line))

    def warn(self, line: str) -> None:
        print(f"aradash: {one_line(line)}", file=sys.stderr)

    def complain(self, line: str) -> None:
        """The command goes on, but its exit status will be 1."""
        self.failed = True
        self.warn(line)

    @contextmanager
    def progress(self, key: str) -> Iterator[Callable[[float], None]]:
        """A line that counts up and then vanishes; nothing if standard error is not a terminal."""
        label, shown, live = self.t(key), "", sys.stderr.isatty()

        def show(done: float) -> None:
            nonlocal shown
            if live and (line := f"{label} {done:.0%}") != shown:
                shown = line
                print(f"\r{line}", end="", file=sys.stderr, flush=True)

        try:
            yield show
        finally:
            if shown:
                print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
