"""How long work reports back."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share done, 0 to 1. It may raise to cancel the work, so never swallow its exception."""


def no_progress(_done: float) -> None:
    """The default listener."""


def portion(progress: Progress, step: int, steps: int) -> Progress:
    """The listener for one of several equal steps."""
    return lambda done: progress((step + done) / steps)
