"""Keeps one workspace and its saved review in step, so that no click waits for the disk."""

import logging
from collections.abc import Callable
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import Any, Protocol
from weakref import WeakSet, ref

from aradash.i18n import Translator
from aradash.presentation.reviews import default_name
from aradash.review import Decisions
from aradash.review.saving import Contents, OpenReview, ReviewError, ReviewProblem, SavedReviews
from aradash.review.saving.merging import merged

# Looking for a change costs next to nothing, and no code that makes one has to remember to say so.
_PAUSE_SECONDS = 0.1
_RETRY_SECONDS = 1.0
_PATIENCE_SECONDS = 10.0


class Kept(Protocol):
    """What a keeper needs of a workspace."""

    decisions: Decisions
    zip_name: str

    @property
    def is_reading(self) -> bool: ...

    def contents(self) -> Contents: ...

    def adopt(self, contents: Contents) -> None: ...

    def decide(self, change: Callable[..., Decisions], *arguments: Any) -> None: ...


class _Lane:
    """Repeats one step on a thread of its own, until the step returns False."""

    def __init__(self, step: Callable[[bool], bool]) -> None:
        self.problem: ReviewError | None = None
        self.look, self.stopped, self.busy = Event(), Event(), Lock()
        self._step = step

    def start(self) -> None:
        Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while not self.stopped.wait(_RETRY_SECONDS if self.problem else _PAUSE_SECONDS):
            with self.busy:
                if not self.stopped.is_set():
                    self._try()

    def _try(self) -> None:
        look = self.look.is_set()
        self.look.clear()
        try:
            goes_on, self.problem = self._step(look or self.problem is not None), None
        except ReviewError as error:
            goes_on, self.problem = error.problem is not ReviewProblem.DELETED, error
        except Exception:
            if not self.problem:
                logging.getLogger(__name__).exception("The review could not be saved")
            goes_on, self.problem = True, ReviewError(ReviewProblem.FAILED)
        if not goes_on:
            self.stopped.set()


class Keeper:
    """The review is created with the first text. Decisions have their own thread, and wait for no text."""

    def __init__(
        self, space: Kept, reviews: SavedReviews, t: Translator, review: OpenReview | None = None
    ) -> None:
        self.reviews, self.review, self.t = reviews, review, t
        self.news = 0
        """Counts the times that it took in what was saved from elsewhere."""
        self._space = ref(space)
        self._last: tuple[Contents, Decisions] | None = None
        self._lanes = _Lane(self._keep_contents), _Lane(self._keep_decisions)
        for lane in self._lanes:
            lane.start()
        KEEPERS.add(self)

    @property
    def problem(self) -> ReviewError | None:
        """Why the last try failed. It is tried again each second, unless the review was deleted."""
        return next((lane.problem for lane in self._lanes if lane.problem), None)

    def look(self) -> None:
        """Soon, take in what other windows and programs have saved."""
        for lane in self._lanes:
            lane.look.set()

    def is_saved(self) -> bool:
        review, (contents, decisions) = self.review, self._state()
        if review is None:
            return not contents.shelves.get("texts")
        return (contents, decisions) == (review.contents.value, review.decisions.value)

    def settle(self, seconds: float = _PATIENCE_SECONDS) -> bool:
        """Wait until all is on disk. False if that fails, or takes too long."""
        deadline = monotonic() + seconds
        while not self.is_saved():
            if self.problem or monotonic() > deadline or all(lane.stopped.is_set() for lane in self._lanes):
                return False
            sleep(_PAUSE_SECONDS / 4)
        return True

    def close(self) -> None:
        """Go on until the workspace as it is now has been saved, and follow it no further."""
        self._last = self._last or self._state()

    def erase(self) -> None:
        """Stop, and delete what was saved."""
        for lane in self._lanes:
            with lane.busy:
                lane.stopped.set()
        if self.review:
            self.reviews.remove(self.review.file.id)

    def _followed(self) -> Kept | None:
        return None if self._last else self._space()

    def _state(self) -> tuple[Contents, Decisions]:
        space = self._space()
        live = (space.contents(), space.decisions) if space else None
        # Asked last, since the workspace may be closed, and then emptied, while it is being read.
        if state := self._last or live:
            return state
        review = self.review
        return (review.contents.value, review.decisions.value) if review else (Contents(), Decisions())

    def _keep_contents(self, look: bool) -> bool:
        space, review = self._followed(), self.review
        contents, decisions = self._state()
        if review is None:
            # The name is made from all the files that were dropped together.
            if contents.shelves.get("texts") and not (space and space.is_reading):
                name = default_name(contents, space.zip_name if space else "", self.t)
                self.review = self.reviews.create(name, contents, decisions)
        elif look or contents != review.contents.value:
            together = review.contents.sync(contents)
            if together != contents:
                self._take_contents(contents, together)
            review.name = review.file.heading().name
        return space is not None

    def _take_contents(self, sent: Contents, together: Contents) -> None:
        if space := self._followed():
            space.adopt(merged(sent, space.contents(), together))
            self.news += 1

    def _keep_decisions(self, look: bool) -> bool:
        space, review = self._followed(), self.review
        if review is None:
            return space is not None or not self._lanes[0].stopped.is_set()
        _, decisions = self._state()
        if look or decisions != review.decisions.value:
            together = review.decisions.sync(decisions)
            if together != decisions and space and self._followed():
                space.decide(lambda now: merged(decisions, now, together))
                self.news += 1
        return space is not None


KEEPERS: WeakSet[Keeper] = WeakSet()


def settle_all() -> None:
    """Before the server stops."""
    for keeper in list(KEEPERS):
        keeper.settle()
