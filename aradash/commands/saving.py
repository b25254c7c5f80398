"""The saved reviews, loaded only by the commands that use them."""

from collections.abc import Iterator
from contextlib import contextmanager

from aradash.commands.terminal import CommandError, Terminal
from aradash.i18n import Translator
from aradash.presentation.presenter import Presenter
from aradash.presentation.reviews import describe_problem
from aradash.review import Materials
from aradash.review.saving import Contents, ReviewError, SavedReviews


@contextmanager
def saved_reviews(t: Translator) -> Iterator[SavedReviews]:
    """Whatever goes wrong with them inside the block becomes a plain message."""
    try:
        yield SavedReviews()
    except ReviewError as error:
        raise CommandError(describe_problem(error, t)) from error


def require_unused(name: str, t: Translator) -> None:
    """Fails before the analysis. A saved review is never replaced, since it may hold evenings of marking."""
    with saved_reviews(t) as reviews:
        reviews.unused(name)


def save(name: str, uploads: Materials, presenter: Presenter, terminal: Terminal) -> list[str]:
    """Returns the line that says so. After a failure the findings are still printed."""
    review = presenter.unmasked
    contents = Contents.of(uploads, review.analysis, presenter.unreadable)
    try:
        return [
            terminal.t("reviews.cli.saved", name=SavedReviews().create(name, contents, review.decisions).name)
        ]
    except ReviewError as error:
        terminal.complain(describe_problem(error, terminal.t))
        return []
