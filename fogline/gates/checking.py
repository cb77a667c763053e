"""Checking, when a schema is built, that each field's path leads somewhere."""

from functools import cached_property
from inspect import getattr_static
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

_ABSENT = object()


class SchemaError(Exception):
    """A declaration is wrong, so the schema cannot be built."""


def check_path(field_name: str, cls: type, path: str) -> None:
    """Follows a dotted path by the classes' annotations, for as far as they say what lies there."""
    classes = [cls]
    for name in path.split("."):
        if not name.isidentifier():
            raise SchemaError(f"{field_name} reads `{path}`, which is not a dotted path.")
        hints = [_hint_of(each, name) for each in classes]
        if _ABSENT in hints:
            lacking = classes[hints.index(_ABSENT)].__name__
            raise SchemaError(f"{field_name} reads `{path}`, but {lacking} declares no `{name}`.")
        classes = [each for hint in hints for each in _classes_in(hint)]


def _hint_of(cls: type, name: str) -> Any:
    attribute = getattr_static(cls, name, _ABSENT)
    if isinstance(attribute, property):
        return _hints(attribute.fget).get("return", Any)
    if isinstance(attribute, cached_property):
        return _hints(attribute.func).get("return", Any)
    if any(name in getattr(base, "__annotations__", ()) for base in cls.__mro__):
        return _hints(cls).get(name, Any)
    return Any if attribute is not _ABSENT or hasattr(cls, "__getattr__") else _ABSENT


def _hints(annotated: Any) -> dict[str, Any]:
    try:
        return get_type_hints(annotated)
    except NameError:  # a name that is imported only for the type checker
        return {}


def _classes_in(hint: Any) -> list[type]:
    if get_origin(hint) in (Union, UnionType):
        return [each for part in get_args(hint) for each in _classes_in(part)]
    cls = get_origin(hint) or hint
    return [cls] if isinstance(cls, type) and cls not in (Any, NoneType, object) else []
