"""Reviews that last: what is saved, its format, and keeping memory and disk in step."""

from aradash.review.saving.contents import Contents, Findings, Inputs
from aradash.review.saving.reviews import ListedReview, OpenReview, SavedReviews
from aradash.store.reviews import ReviewError, ReviewProblem

__all__ = [
    "Contents",
    "Findings",
    "Inputs",
    "ListedReview",
    "OpenReview",
    "ReviewError",
    "ReviewProblem",
    "SavedReviews",
]
