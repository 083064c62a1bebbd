"""The options that write files."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InputError

OUTPUT_FORMATS = {
    "output": None,
    "plot": "svg",
    "disagreements": "disagreements",
    "save_settings": "settings",
}
FORMATS_BY_SUFFIX = {
    "": "text",
    ".txt": "text",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
    ".svg": "svg",
}


def get_format(path: Path) -> str:
    if path.suffix.lower() not in FORMATS_BY_SUFFIX:
        suffixes = ", ".join(filter(None, FORMATS_BY_SUFFIX))
        raise InputError(f"{str(path)!r} must end in one of {suffixes}", "invalid_option")
    return FORMATS_BY_SUFFIX[path.suffix.lower()]


def list_outputs(options: Mapping[str, Any]) -> list[tuple[Path, str]]:
    """Return the path and the format of each file that `options` ask for."""
    outputs = []
    for keyword, output_format in OUTPUT_FORMATS.items():
        if not isinstance(options.get(keyword, False), bool):
            path = Path(options[keyword])
            if keyword == "plot" and path.suffix.lower() != ".svg":
                raise InputError(f"plot={str(path)!r} must end in .svg", "invalid_option")
            outputs.append((path, output_format or options.get("format") or get_format(path)))
    return outputs


def check_output_paths(options: Mapping[str, Any], input_paths: Sequence[Path]) -> None:
    """Refuse an output that would overwrite an input or another output."""
    used_paths = list(input_paths)
    if isinstance(options.get("weights"), str | os.PathLike):
        used_paths.append(Path(options["weights"]))
    for path, _ in list_outputs(options):
        for other in used_paths:
            both_exist = path.exists() and other.exists()
            if path.samefile(other) if both_exist else path.resolve() == other.resolve():
                raise InputError(
                    f"{str(path)!r} is an input or another output. Choose another name.",
                    "conflicting_options",
                )
        used_paths.append(path)


def write_outputs(job: _native.Job, options: Mapping[str, Any]) -> None:
    reports = []
    for path, output_format in list_outputs(options):
        report = job.render(output_format)
        if report is None:
            raise InputError(f"This analysis has no {output_format} output.", "invalid_option")
        reports.append((path, report))
    for path, report in reports:
        path.write_bytes(report.encode())
