"""Flags that several commands share, and a flag for each field of a method's settings."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, get_args, get_type_hints

from aradash.i18n import Translator
from aradash.matching.matcher import MatchSettings
from aradash.matching.published import PaperSettings
from aradash.reports.files import FORMATS
from aradash.reports.parameters import parameters
from aradash.review import Kind
from aradash.style.verdict import Sensitivity
from aradash.text.regions import MATCH_KINDS

MATCHING_METHODS = {"own": MatchSettings, "paper": PaperSettings}


def add_texts_and_reports(parser: ArgumentParser, t: Translator, *, per_text: bool) -> None:
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH", help=t("cli.help.path"))
    parser.add_argument("--jobs", type=int, metavar="N", help=t("cli.help.jobs"))
    group = parser.add_argument_group(t("cli.group.reports"))
    group.add_argument("--out", type=Path, metavar="DIR", help=t("cli.help.out"))
    group.add_argument("--format", choices=FORMATS, action="append", default=[], help=t("cli.help.format"))
    group.add_argument(
        "--per-text", action=BooleanOptionalAction, default=per_text, help=t("cli.help.per_text")
    )
    group.add_argument("--anonymous", action="store_true", help=t("cli.help.anonymous"))


def add_comparison(parser: ArgumentParser, t: Translator) -> None:
    group = parser.add_argument_group(t("cli.group.comparison"))
    many: dict[str, Any] = {"action": "append", "default": []}
    group.add_argument(
        "--sources",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help=t("cli.help.sources"),
    )
    group.add_argument("--collection", metavar="NAME", help=t("cli.help.collection"), **many)
    group.add_argument("--template", type=Path, metavar="PATH", help=t("cli.help.template"), **many)
    kinds = [kind.value for kind in MATCH_KINDS if kind is not Kind.TEXT]
    about = t("cli.help.count", kinds=", ".join(kinds))
    group.add_argument("--count", choices=kinds, metavar="KIND", help=about, **many)


def add_sensitivity(parser: ArgumentParser, t: Translator) -> None:
    levels, default = [level.value for level in Sensitivity], Sensitivity.STANDARD.value
    parser.add_argument(
        "--sensitivity", choices=levels, default=default, help=t("cli.help.sensitivity", default=default)
    )


def add_method(parser: ArgumentParser, t: Translator, methods: Mapping[str, Any], chosen: str | None) -> None:
    """The first method is the default. Only the chosen one's parameters become flags."""
    default = next(iter(methods))
    group = parser.add_argument_group(t("cli.group.method"))
    group.add_argument(
        "--method", choices=list(methods), default=default, help=t("cli.help.method", default=default)
    )
    kind = methods.get(chosen or default)
    if hasattr(kind, "printed"):
        group.add_argument("--printed", action="store_true", help=t("parameter.printed"))
    for parameter in parameters(kind()) if kind else ():
        value = parameter.value
        shown = " ".join(map(str, value)) if isinstance(value, tuple) else value
        about = f"{parameter.label(t)} [{t('parameter.automatic') if value is None else shown}]"
        hint = get_type_hints(parameter.owner)[parameter.name]
        how: dict[str, Any] = {"action": BooleanOptionalAction}
        if hint is not bool:
            number = (*get_args(hint), hint)[0]
            how = {"type": integer if number is int else number, "metavar": "N" if number is int else "X"}
            how["nargs"] = len(value) if isinstance(value, tuple) else None
        group.add_argument(parameter.flag, default=SUPPRESS, help=about.replace("%", "%%"), **how)


def integer(text: str) -> int:
    """One that NumPy can compute with. argparse shows this function's name in its message."""
    if abs(number := int(text)) >= 2**31:
        raise ValueError(text)
    return number


def method_settings(options: Namespace, methods: Mapping[str, Any]) -> Any:
    kind = methods[options.method]
    try:
        return _with_flags(kind.printed() if getattr(options, "printed", False) else kind(), options)
    except ValueError as error:
        options.usage_error(str(error))


def _with_flags(settings: Any, options: Namespace) -> Any:
    changes = {}
    for field in fields(settings):
        if is_dataclass(inner := getattr(settings, field.name)):
            changes[field.name] = _with_flags(inner, options)
        elif (value := getattr(options, field.name, None)) is not None:
            changes[field.name] = tuple(value) if isinstance(value, list) else value
    return replace(settings, **changes)
