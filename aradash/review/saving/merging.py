"""Two writers' changes to one value, put together so that neither erases the other's."""

from collections.abc import Hashable, Mapping
from dataclasses import is_dataclass
from typing import Any, TypeVar

from aradash.review.methods import Settings
from aradash.review.saving.plain import field_types

T = TypeVar("T")

_ABSENT: Any = object()
_BETWEEN_NOTES = " / "


def merged(base: T, mine: T, theirs: T) -> T:
    """Both began with `base`. Where they chose differently, mine holds; but two typed texts are both kept."""
    return _merged(base, mine, theirs)


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    if mine in (base, theirs):
        return theirs
    # What one removed and the other changed stays.
    if theirs == base or theirs is _ABSENT:
        return mine
    if mine is _ABSENT:
        return theirs
    if type(mine) is not type(theirs):
        return mine
    if _has_separate_fields(mine):
        base = base if type(base) is type(mine) else _ABSENT
        return type(mine)(**{name: _field(name, base, mine, theirs) for name in field_types(mine.__class__)})
    base = base if isinstance(base, type(mine)) else ()
    if isinstance(mine, Mapping):
        return _by_key(dict(base), mine, theirs)
    if type(mine) in (tuple, frozenset):
        by_identity = ({_identity(item): item for item in each} for each in (base, mine, theirs))
        return type(mine)(_by_key(*by_identity).values())
    if type(mine) is str and theirs not in mine:
        return theirs if mine in theirs else theirs + _BETWEEN_NOTES + mine
    return mine


def _has_separate_fields(value: Any) -> bool:
    """Settings and findings make sense only as a whole, and so does a plain named tuple such as a span."""
    if is_dataclass(value):
        return type(value).__eq__ is not object.__eq__ and not isinstance(value, Settings)
    return hasattr(value, "identity")


def _field(name: str, base: Any, mine: Any, theirs: Any) -> Any:
    """In something that both made anew, each began with the field's default."""
    default = getattr(mine, "_field_defaults", vars(type(mine))).get(name, _ABSENT)
    return _merged(getattr(base, name, default), getattr(mine, name), getattr(theirs, name))


def _identity(item: Any) -> Hashable:
    """Two items with the same `identity` are versions of one thing."""
    return getattr(item, "identity", item)


def _by_key(base: Mapping[Any, Any], mine: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> dict[Any, Any]:
    values = {
        key: _merged(*(each.get(key, _ABSENT) for each in (base, mine, theirs))) for key in (*theirs, *mine)
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}
