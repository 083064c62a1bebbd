"""The command as the reference for the package's results."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "examples"
COMMAND = os.environ.get("ACCORD_COMMAND", str(ROOT / "build" / "accord"))
GRADES = ["none", "mild", "moderate", "severe"]


def run_command(*arguments, csv_text=None):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=csv_text, capture_output=True, encoding="utf-8").stdout


def get_command_report(*arguments, csv_text=None):
    return json.loads(run_command(*arguments, "--format", "json", csv_text=csv_text))


def flatten_report(value, path=""):
    """Yield the leaves of a report, without `input` and `notes`, which describe the source."""
    if isinstance(value, dict):
        for key, item in value.items():
            if key not in ("input", "notes"):
                yield from flatten_report(item, f"{path}.{key}")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from flatten_report(item, f"{path}[{index}]")
    else:
        yield path, value


def assert_same_report(result, expected):
    assert dict(flatten_report(result.to_dict())) == {
        path: pytest.approx(value, rel=1e-9, abs=1e-12) if isinstance(value, float) else value
        for path, value in flatten_report(expected)
    }
