"""The result of a call. It reads the library's reports and computes nothing."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ._errors import create_error, rewrite_option_names
from ._outputs import get_format

ALL_RESULTS = -1
FORMATS = ("text", "json", "markdown", "html", "csv", "svg", "fragment", "disagreements-json")
ESTIMATE_KEYS = (
    "estimate",
    "se",
    "ci_lower",
    "ci_upper",
    "calibrated_lower",
    "calibrated_upper",
    "p_value",
)


class Interval(NamedTuple):
    """A confidence interval. A limit that is undefined is NaN."""

    lower: float
    upper: float


class Renderer(Protocol):
    def render(self, format: str, result_index: int, /) -> str | None:
        """Return a report of the result at `result_index`, or None if there is none."""


class StoredReports(dict[tuple[str, int], str | None]):
    """The Renderer of an unpickled result, whose job no longer exists."""

    def render(self, format: str, result_index: int, /) -> str | None:
        return self.get((format, result_index))


def get_number(estimate: Mapping[str, Any], key: str) -> float:
    return math.nan if estimate.get(key) is None else float(estimate[key])


def find_estimates(report: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the name and the object of each estimate of `report` that is not in an array."""
    for key, value in report.items():
        if isinstance(value, dict) and "estimate" in value:
            yield prefix + key, value
        elif isinstance(value, dict):
            is_family = key in ("coefficients", "forms")
            yield from find_estimates(value, prefix if is_family else f"{prefix}{key}.")


def get_leading_estimate(report: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    name = report.get("lead", "bias")
    return name, dict(find_estimates(report)).get(name, {})


def create_row(name: str, estimate: Mapping[str, Any]) -> dict[str, Any]:
    numbers = {key: get_number(estimate, key) for key in ESTIMATE_KEYS}
    return {"statistic": name, **numbers, "band": estimate.get("band")}


def create_study_row(report: Mapping[str, Any]) -> dict[str, Any]:
    row = {key: report.get(key) for key in ("variable", "group", "analysis", "subjects")}
    row |= create_row(*get_leading_estimate(report))
    if report.get("error"):
        return row | {"statistic": None, "error": report["error"]["message"]}
    return row | {"error": None}


class Result:
    """An analysis, or several. ``str`` gives the text report; a notebook shows the HTML one."""

    def __init__(self, renderer: Renderer, index: int = ALL_RESULTS) -> None:
        self._renderer = renderer
        self._index = index

    @cached_property
    def _whole_report(self) -> Any:
        return json.loads(self._renderer.render("json", ALL_RESULTS) or "{}")

    @property
    def _report(self) -> Any:
        whole = self._whole_report
        return whole if self._index == ALL_RESULTS else whole["results"][self._index]

    def _get_single_report(self) -> Any:
        reports = self._report.get("results", [self._report])
        if len(reports) != 1:
            raise AttributeError(
                f"this result holds {len(reports)} analyses: use result[variable], "
                "result[variable, group], result.results or result.to_pandas()"
            )
        if reports[0].get("error"):
            raise create_error({**reports[0]["error"], "remedies": []}, {}, "data")
        return reports[0]

    @property
    def estimate(self) -> float:
        """The leading coefficient, the bias of ``compare``, or the subjects of a plan."""
        report = self._get_single_report()
        if report.get("command", "").startswith("plan"):
            return int(report["subjects"])
        return get_number(get_leading_estimate(report)[1], "estimate")

    def _get_interval(self, prefix: str) -> Interval:
        estimate = get_leading_estimate(self._get_single_report())[1]
        return Interval(*(get_number(estimate, f"{prefix}_{side}") for side in Interval._fields))

    @property
    def ci(self) -> Interval:
        """The classical confidence interval of `estimate`."""
        return self._get_interval("ci")

    @property
    def calibrated_ci(self) -> Interval:
        """The calibrated confidence interval of `estimate`."""
        return self._get_interval("calibrated")

    @property
    def results(self) -> list[Result]:
        """A result per variable and group."""
        if "results" not in self._report:
            return [self]
        results = [Result(self._renderer, index) for index in range(len(self._report["results"]))]
        for result in results:
            result._whole_report = self._whole_report
        return results

    def __getitem__(self, key: str | tuple[str | None, str | None]) -> Result:
        """Select the result of a variable, or of a (variable, group) pair."""
        pairs = [(item._report.get("variable"), item._report.get("group")) for item in self.results]
        pair = key if isinstance(key, tuple) else (key, None)
        if pair not in pairs:
            raise KeyError(f"{key!r} is not among the (variable, group) pairs {pairs}")
        return self.results[pairs.index(pair)]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def to_dict(self) -> dict[str, Any]:
        """Return the command's JSON report, in which what is undefined is None."""
        report: dict[str, Any] = json.loads(json.dumps(self._report))
        return report

    def to_pandas(self, table: str | None = None) -> Any:
        """Return a pandas DataFrame.

        Args:
            table: By default, a row per statistic; with several results, a row per variable and
                group. ``"disagreements"`` gives the subjects to re-read: all of them if the call
                had ``disagreements=True``. Any other array of `to_dict`, such as ``"by_rater"``,
                ``"differences"`` or ``"reference.comparisons"``, gives its items.
        """
        import pandas

        report = self._report
        if table == "disagreements":
            text = self._renderer.render("disagreements-json", self._index)
            if text is None:
                raise ValueError("to_pandas('disagreements') needs disagreements=True in the call")
            disagreements = json.loads(text)
            return pandas.DataFrame(disagreements["rows"], columns=disagreements["columns"])
        if table is not None:
            for key in table.split("."):
                report = report[key]
            return pandas.json_normalize(report)
        if "results" in report:
            return pandas.DataFrame(map(create_study_row, report["results"]))
        if "choices" in report:
            return pandas.DataFrame(report["choices"])
        return pandas.DataFrame(create_row(*estimate) for estimate in find_estimates(report))

    def render(self, format: str = "text") -> str:
        """Return the report as text, json, markdown, html or csv, or the main figure as svg."""
        text = self._renderer.render(format, self._index)
        if text is None:
            if self._index != ALL_RESULTS:
                self._get_single_report()
            raise ValueError(f"this result has no report in format={format!r}")
        return text

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the report or the figure to `path`, whose suffix gives the format."""
        Path(path).write_bytes(self.render(get_format(Path(path))).encode())

    def __str__(self) -> str:
        error = self._report.get("error")
        return str(error["message"]) if error else self.render()

    def __repr__(self) -> str:
        title = str(self).partition("\n")[0]
        return f"<accord.Result {title}>"

    def _repr_html_(self) -> str:
        # Nesting confines the report's style sheet to this output.
        style = re.search(r"<style>(.*?)</style>", self.render("html"), re.DOTALL)
        return (
            f"<style>.accord-result {{{style[1] if style else ''}}}</style>"
            f'<div class="accord-result">{self.render("fragment")}</div>'
        )

    def __reduce__(self) -> tuple[type[Result], tuple[StoredReports, int]]:
        reports = StoredReports()
        for index in {self._index, *(result._index for result in self.results)}:
            reports |= {(name, index): self._renderer.render(name, index) for name in FORMATS}
        reports["json", ALL_RESULTS] = json.dumps(self._whole_report)
        return Result, (reports, self._index)


def list_failures(result: Result) -> Iterator[str]:
    """Yield a message for each variable or group of `result` that has an error."""
    for report in result._report.get("results", ()):
        if report.get("error"):
            name = ", ".join(filter(None, (report["variable"], report["group"])))
            yield f"{name}: {rewrite_option_names(report['error']['message'])}"
