"""The saved collections, opened only by the commands that use them."""

from collections.abc import Iterator
from contextlib import contextmanager

from aradash.commands.terminal import CommandError
from aradash.i18n import Translator
from aradash.store import ARCHIVE_SUFFIX, Collection, Library, StoreError


@contextmanager
def library(t: Translator) -> Iterator[Library]:
    """Whatever goes wrong with it inside the block becomes a plain message."""
    try:
        yield Library()
    except StoreError as error:
        raise CommandError(t(f"store.{error.problem}", **error.values)) from error


def open_named(saved: Library, name: str) -> Collection:
    """A saved collection or, if none has that name, an archive's path."""
    if name.lower().endswith(ARCHIVE_SUFFIX) and all(each.name != name for each in saved.collections()):
        return Collection.of_archive(name)
    return saved.open(name)
