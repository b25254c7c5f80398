"""`aradash collection`: save, list, search, rename, export and remove collections."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from aradash.commands.inputs import Inputs
from aradash.commands.library import library
from aradash.commands.terminal import CommandError, Terminal
from aradash.i18n import Translator
from aradash.reading.illegible import unchecked_share
from aradash.review.submissions import gather_submissions
from aradash.store import Library
from aradash.text.file_names import write_whole


def configure(parser: ArgumentParser, t: Translator, _method: str | None) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    parsers = {}
    runs = {"add": _add, "list": _list, "rename": _rename, "export": _export, "remove": _remove}
    for name, action in runs.items():
        about = t(f"cli.collection.help.{name}")
        parsers[name] = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        parsers[name].add_argument("name", metavar="NAME", nargs="?" if name == "list" else None)
        parsers[name].set_defaults(action=action)
    parsers["add"].add_argument("paths", type=Path, nargs="+", metavar="PATH", help=t("cli.help.path"))
    parsers["list"].add_argument(
        "--search", default="", metavar="WORDS", help=t("cli.collection.help.search")
    )
    parsers["remove"].add_argument("--damaged", action="store_true", help=t("cli.collection.help.damaged"))
    parsers["rename"].add_argument("new_name", metavar="NEW_NAME")
    parsers["export"].add_argument("zip", type=Path, metavar="ZIP")


def run(options: Namespace, terminal: Terminal) -> None:
    with library(terminal.t) as saved:
        options.action(saved, options, terminal)


def _add(saved: Library, options: Namespace, terminal: Terminal) -> None:
    t, documents = terminal.t, gather_submissions(Inputs(terminal).read(options.paths), by_folder=False)
    if not documents:
        return
    for document in documents:
        if unchecked_share(document):
            terminal.warn(t("reading.unread_sources", names=document.name))
    with terminal.progress("cli.saving") as progress:
        added = saved.add(options.name, documents, progress=progress)
    terminal.say(t("cli.collection.added", name=options.name, count=added.added))
    skipped = {"already_there": added.already_there, "empty": added.empty}
    terminal.say(*(t(f"cli.collection.{why}", count=count) for why, count in skipped.items() if count))


def _list(saved: Library, options: Namespace, terminal: Terminal) -> None:
    t = terminal.t
    if options.name is not None:
        texts = saved.texts(options.name, options.search)
        for text in texts:
            if not text.damaged:
                terminal.say(f"{text.saved_on}  {text.name}  ({t('unit.words', count=text.words)})")
        _name_damaged([text.name for text in texts if text.damaged], options.name, terminal)
        return
    if options.search:
        options.usage_error(t("cli.error.search"))
    lines = [
        f"{each.name}  ({t('unit.texts', count=each.size)} · {t('unit.words', count=each.words)})"
        for each in saved.collections()
    ]
    terminal.say(*lines or [t("collections.none")])


def _rename(saved: Library, options: Namespace, terminal: Terminal) -> None:
    saved.rename(options.name, options.new_name)
    terminal.say(terminal.t("cli.collection.renamed", name=options.new_name))


def _export(saved: Library, options: Namespace, terminal: Terminal) -> None:
    collection = saved.open(options.name)
    data = collection.export()
    try:
        write_whole(options.zip, data)
    except OSError as error:
        raise CommandError(terminal.t("cli.error.write", path=options.zip, cause=error.strerror)) from error
    terminal.say(terminal.t("cli.wrote_one", path=options.zip))
    _name_damaged(collection.damaged, options.name, terminal)


def _remove(saved: Library, options: Namespace, terminal: Terminal) -> None:
    if not options.damaged:
        saved.remove(options.name)
        terminal.say(terminal.t("cli.collection.removed", name=options.name))
        return
    collection = saved.open(options.name)
    count = saved.remove_texts(options.name, collection.find_damaged())
    terminal.say(terminal.t("cli.collection.removed_damaged", name=options.name, count=count))
    terminal.say(*collection.damaged, indent=1)


def _name_damaged(names: Sequence[str], collection: str, terminal: Terminal) -> None:
    for name in names:
        terminal.warn(terminal.t("store.text_damaged", text=name, name=collection))
    if names:
        terminal.warn(terminal.t("cli.collection.how_to_remove"))
