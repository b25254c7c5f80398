"""A change to the collections is a job, so that it goes on while the user looks at another screen."""

from collections.abc import Callable
from typing import NamedTuple

from aradash.i18n import isolate
from aradash.presentation.phrases import listing
from aradash.store import Added
from aradash.store.catalogue import tidy_name
from aradash.text import Progress
from aradash.ui.components import markup
from aradash.ui.components.waiting import watch
from aradash.ui.jobs import Job
from aradash.ui.session import choices, translator, workspace


class Outcome(NamedTuple):
    collection: str
    added: Added


def start_change(work: Callable[[Progress], Outcome | None]) -> None:
    workspace().saving = Job(None, work)


def finish_change() -> None:
    t, space = translator(), workspace()
    job = space.saving
    if job is None:
        return
    watch(job, "saving", t("job.saving"))
    space.saving = None
    if job.cancelled:
        return
    if outcome := job.result():
        show_outcome(outcome)
    else:
        # Deleted texts leave the memory too.
        space.drop_results()


def show_outcome(outcome: Outcome) -> None:
    t, name, added = translator(), tidy_name(outcome.collection), outcome.added
    choices()["collection"] = name
    counts = {"added": added.added, "known": added.already_there}
    markup.notices([t("collections.saved", name=isolate(name), **counts)], "done")
    if added.damaged:
        markup.notices([t("archive.not_imported", texts=listing(added.damaged, t))], "error")
