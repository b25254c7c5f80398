"""The dashboard's only way to the saved collections."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aradash.i18n import isolate
from aradash.store import Collection, CollectionSummary, Library, StoreError
from aradash.ui.components import markup, widgets
from aradash.ui.server.exposure import visit_is_shared
from aradash.ui.session import translator, workspace


def library() -> Library | None:
    """None whenever other machines can reach the server."""
    return None if visit_is_shared() else Library()


@contextmanager
def explained() -> Iterator[None]:
    """A problem with the collections becomes a message, and the rest of the screen goes on."""
    try:
        yield
    except StoreError as error:
        markup.notices([explanation(error)], "error")


def explanation(error: StoreError) -> str:
    return translator()(f"store.{error.problem}", **error.values)


def collection_labels(summaries: list[CollectionSummary]) -> dict[str, str]:
    t = translator()
    return {each.name: f"{isolate(each.name)} ({t('unit.texts', count=each.size)})" for each in summaries}


def pick_collections(
    role: str = "collections", label: str = "collections.pick", about: str | None = None
) -> None:
    """`role` is the field of the workspace that holds their names."""
    t, store = translator(), library()
    summaries = []
    with explained():
        summaries = store.collections() if store else []
    if summaries:
        space, labels = workspace(), collection_labels(summaries)

        def pick(names: list[str]) -> None:
            setattr(space, role, tuple(names))

        widgets.several(role, t(label), labels, getattr(space, role), pick, help=about)


def unreachable() -> list[str]:
    """What is said of each chosen archive that cannot be read now, and so is not compared."""
    t, store, space = translator(), library(), workspace()
    return [
        f"{t('archive.not_compared', name=isolate(each.name))} {explanation(each.problem)}"
        for each in (store.collections() if store and space.collections else ())
        if each.problem and each.name in space.collections
    ]


def missing_collections() -> list[str]:
    """Those that the review was checked against, and that are not on this computer."""
    space, store = workspace(), library()
    here = {each.name for each in store.collections()} if store and space.collections else set()
    return [name for name in space.collections if name not in here]


def chosen_collections(role: str = "collections") -> tuple[Collection, ...]:
    """The same objects for as long as nothing is written to them."""
    space, store = workspace(), library()
    names = getattr(space, role)
    if not (store and names):
        return ()
    return tuple(
        space.cache.get(f"collection {each.name}", each.revision, partial(store.open, each.name))
        for each in store.collections()
        if each.name in names and not each.problem
    )
