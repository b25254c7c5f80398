"""A method's settings as a flat list, for reports and for the command line's flags."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from aradash.i18n import Translator, catalogue
from aradash.matching.published import PaperSettings
from aradash.review import Settings


class Parameter(NamedTuple):
    owner: type
    """The settings class that has this field."""
    name: str
    value: Any

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def label(self, t: Translator) -> str:
        """The dashboard's label, or the field's own name if it has none."""
        key = f"parameter.{catalogue_group(self.owner)}.{self.name}.label"
        return t(key) if key in catalogue() else self.name.replace("_", " ")


def catalogue_group(settings_class: type) -> str:
    """Where the catalogue keeps the labels of a settings class's fields."""
    return settings_class.__name__.removesuffix("Settings").lower().replace("error", "errors")


def parameters(settings: Any) -> Iterator[Parameter]:
    """Each field of a settings dataclass, and of those inside it."""
    for field in fields(settings):
        value = getattr(settings, field.name)
        if is_dataclass(value):
            yield from parameters(value)
        else:
            yield Parameter(type(settings), field.name, value)


def matching_method(settings: Settings) -> str:
    return "paper" if isinstance(settings.matching, PaperSettings) else "own"
