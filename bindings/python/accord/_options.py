"""Conversion between Python keyword arguments and the library's options.

A *setting* is an option's name and its value as the command line would give them.
"""

import csv
import difflib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from . import _native
from ._columns import format_label, is_boolean

Setting = tuple[str, str]


class Option(NamedTuple):
    name: str
    argument: str | None  # such as "A,B,C"; None for a flag
    choices: tuple[str, ...]


def get_keyword(option_name: str) -> str:
    return "for_" if option_name == "for" else option_name.replace("-", "_")


OPTIONS = {
    get_keyword(name): Option(name, argument, choices)
    for name, argument, choices in _native.list_options()
    if name not in ("help", "version")
}


def describe_unknown_keyword(keyword: str) -> str:
    matches = difflib.get_close_matches(keyword, OPTIONS, 1)
    if keyword == "labels":  # scikit-learn's name
        matches = ["categories"]
    hint = f"Did you mean {matches[0]}?" if matches else f"The options are {', '.join(OPTIONS)}."
    return f"There is no option {keyword!r}. {hint}"


def is_scalar(value: Any) -> bool:
    return isinstance(value, str | bytes) or not isinstance(value, Iterable)


def as_list(value: Any) -> list[Any]:
    return [value] if is_scalar(value) else list(value)


def quote_item(item: Any) -> str:
    text = format_label(item)
    if any(character in text for character in ',;"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text


def join_items(items: Any) -> str:
    return ",".join(map(quote_item, as_list(items)))


def split_items(text: str) -> list[str]:
    return next(csv.reader([text]), [])


def format_matrix(matrix: Any) -> str:
    """Return the CSV text of a matrix of weights, under its column names if it has any."""
    rows = [matrix.columns, *matrix.to_numpy()] if hasattr(matrix, "to_numpy") else matrix
    return "".join(join_items(row) + "\n" for row in rows)


def encode_weights(value: Any) -> Setting:
    if not is_scalar(value):
        return "matrix", format_matrix(value)
    if isinstance(value, os.PathLike) or (
        isinstance(value, str) and value not in OPTIONS["weights"].choices and os.path.isfile(value)
    ):
        return "matrix", Path(value).read_text(encoding="utf-8-sig")
    return "weights", str(value)


def encode_conditions(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{column}={join_items(labels)}" for column, labels in value.items()]
    return [str(condition) for condition in as_list(value)]


def encode_value(option: Option, value: Any) -> str:
    if option.argument is None:
        if not is_boolean(value):
            raise TypeError(f"{get_keyword(option.name)} must be True or False, not {value!r}")
        return "" if value else "no"
    if is_boolean(value) and "yes" in option.choices:
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        pairs = (f"{format_label(old)}={format_label(new)}" for old, new in value.items())
        return join_items(pairs)
    if isinstance(value, set | frozenset) and option.name in ("categories", "columns"):
        raise TypeError(f"{option.name} must be ordered: pass a list, not a set")
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if is_scalar(value):
        return format_label(value)
    return join_items(value)


def encode_options(options: Mapping[str, Any]) -> Iterator[Setting]:
    """Yield the settings for keyword arguments `options`, with the per-variable ones last.

    Raises KeyError, holding the keyword, for one that is not an option.
    """
    for keyword, value in options.items():
        option = OPTIONS[keyword]
        if value is None or keyword in ("for_", "settings"):
            continue
        if keyword == "weights":
            yield encode_weights(value)
        elif keyword == "where":
            yield from (("where", condition) for condition in encode_conditions(value))
        elif keyword != "disagreements" or value is not False:
            yield option.name, encode_value(option, value)
    per_variable = options.get("for_") or {}
    if not isinstance(per_variable, Mapping) or not all(
        isinstance(value, Mapping) for value in per_variable.values()
    ):
        raise TypeError('for_ must map variables to options, as in {"pain": {"weights": "linear"}}')
    for variables, variable_options in per_variable.items():
        yield "for", join_items(variables)
        yield from encode_options(variable_options)


def decode_value(option: Option, text: str) -> Any:
    """Return the Python value that `encode_value` turns into `text`."""
    if option.argument is None or ("yes" in option.choices and text in ("yes", "no")):
        return text != "no"
    if "," in option.argument and option.name != "where":
        items = split_items(text)
        if len(items) > 1 and join_items(items) == text:
            return items
    return text


def decode_settings(settings: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the keyword arguments for the `settings` of a remedy."""
    options: dict[str, Any] = {}
    for setting in settings:
        keyword, scope = get_keyword(setting["option"]), options
        if setting.get("variable"):
            variables = tuple(split_items(setting["variable"]))
            key = variables if len(variables) > 1 else variables[0]
            scope = options.setdefault("for_", {}).setdefault(key, {})
        if keyword == "matrix":
            scope["weights"] = list(csv.reader(setting["value"].splitlines()))
        elif keyword == "where":
            scope.setdefault(keyword, []).append(setting["value"])
        elif keyword in OPTIONS:
            scope[keyword] = decode_value(OPTIONS[keyword], setting["value"])
    return options
