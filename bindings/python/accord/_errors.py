"""Exceptions, and the library's diagnostics in Python's terms."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._options import OPTIONS, decode_settings, decode_value, get_keyword

if TYPE_CHECKING:
    from ._result import Result


@dataclass(frozen=True)
class Remedy:
    """A call that settles a refusal: ``getattr(accord, command)(data, **options)``."""

    command: str
    options: dict[str, Any]
    label: str = ""
    data_arguments: str = field(default="data", repr=False)

    def __str__(self) -> str:
        function, _, analysis = self.command.partition(" ")
        arguments = [repr(analysis) if analysis else self.data_arguments]
        arguments += [f"{keyword}={value!r}" for keyword, value in self.options.items()]
        return f"accord.{function}({', '.join(arguments)})"


class AccordError(Exception):
    """The base class of this package's exceptions."""


class InputError(AccordError, ValueError):
    """A refusal: the data or the options must change.

    Attributes:
        message: The cause, without the remedies.
        code: A stable identifier, such as ``"repeated_subject"``.
        source, line, column: Where the cause is, counted from 1; None if it has no location.
        option: The keyword argument most likely to settle it, or None.
        remedies: Up to three calls, likeliest first.
    """

    def __init__(
        self,
        message: str,
        code: str = "",
        remedies: Sequence[Remedy] = (),
        *,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        option: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.remedies = list(remedies)
        self.source = source
        self.line = line
        self.column = column
        self.option = option

    def __str__(self) -> str:
        return "\n    ".join([self.message, *map(str, self.remedies)])


class OptionError(InputError, TypeError):
    """A keyword argument is not an option, or does not apply to this kind of data."""


class ThresholdError(AccordError):
    """A leading estimate is undefined or below ``fail_under``. ``result`` holds the analysis."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message, result)
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0])


class PartialResultWarning(UserWarning):
    """One of several variables or groups could not be analysed."""


def rewrite_option_names(message: str) -> str:
    """Return `message` with each `--name choice` written as a keyword argument."""

    def rewrite_match(match: re.Match[str]) -> str:
        keyword = get_keyword(match[1])
        if keyword not in OPTIONS:
            return match[0]
        option = OPTIONS[keyword]
        if match[3] in option.choices:
            return f"{keyword}={decode_value(option, match[3])!r}"
        return f"{keyword}={'' if option.argument else True}{match[2] or ''}"

    return re.sub(r"(?<![\w“-])--([a-z]+(?:-[a-z]+)*)( (\w+(?:-\w+)*))?", rewrite_match, message)


def create_remedy(
    remedy: Mapping[str, Any], options: Mapping[str, Any], data_arguments: str
) -> Remedy:
    """Apply the changes of the library's `remedy` to the caller's `options`."""
    suggested_options = decode_settings(remedy["settings"])
    merged_options = dict(options)
    for change in remedy["changes"]:
        keyword = "for_" if change.get("variable") else get_keyword(change["option"])
        keyword = "weights" if keyword == "matrix" else keyword
        merged_options[keyword] = suggested_options.get(keyword)
    return Remedy(
        remedy["command"],
        {keyword: value for keyword, value in merged_options.items() if value is not None},
        rewrite_option_names(remedy.get("label") or ""),
        data_arguments,
    )


def create_error(
    error: Mapping[str, Any], options: Mapping[str, Any], data_arguments: str
) -> Exception:
    """Return the exception for the library's JSON `error` in a call that had `options`."""
    message = rewrite_option_names(error["message"])
    if error["code"] == "out_of_memory":
        return MemoryError(message)
    return InputError(
        message,
        error["code"],
        [create_remedy(remedy, options, data_arguments) for remedy in error.get("remedies", ())],
        source=error.get("source"),
        line=error.get("line") or None,
        column=error.get("column") or None,
        option=get_keyword(error["option"]) if error.get("option") else None,
    )
