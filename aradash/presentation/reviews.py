"""What is said of a saved review."""

from datetime import date
from pathlib import PurePosixPath

from aradash.i18n import Translator, isolate
from aradash.presentation.printable import one_line
from aradash.review.saving import Contents, ListedReview, ReviewError

_LONGEST_STEM = 60


def default_name(contents: Contents, zip_name: str, t: Translator) -> str:
    """The zip that the texts came in, or the only one's name, or else their number; and the day."""
    first, *others = contents.shelves["texts"]
    if others and not zip_name:
        name = t("unit.texts", count=1 + len(others))
    else:
        name = one_line(PurePosixPath(zip_name or first.name).stem)[:_LONGEST_STEM]
    return t("reviews.default_name", name=name, day=date.today().isoformat())


def describe_problem(error: ReviewError, t: Translator) -> str:
    return t(f"reviews.error.{error.problem}", **error.values)


def facts(review: ListedReview, t: Translator) -> str:
    if review.error:
        return describe_problem(review.error, t)
    changed = isolate(f"{review.changed:%Y-%m-%d %H:%M}")
    return t("reviews.facts", texts=t("unit.texts", count=review.texts), changed=changed)
