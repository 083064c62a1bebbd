import json
import subprocess
import sys
from pathlib import Path

import accord
import pandas
import pytest
from support import COMMAND, ROOT, assert_same_report

CASES = json.loads(
    subprocess.check_output([sys.executable, ROOT / "bindings/list_tutorial_cases.py", COMMAND])
)


def read_source(path):
    if not path.endswith(".csv"):
        return path
    has_semicolons = ";" in Path(path).read_text(encoding="utf-8").partition("\n")[0]
    return pandas.read_csv(path, sep=";", decimal=",") if has_semicolons else pandas.read_csv(path)


def run_case(case):
    options = {}
    for option, value, variable in case["settings"]:
        scope = options.setdefault("for_", {}).setdefault(variable, {}) if variable else options
        scope[option.replace("-", "_")] = value
    if "for_" in options:
        options["for_"] = {tuple(key.split(",")): value for key, value in options["for_"].items()}
    function, *arguments = case["command"]
    if case["paths"]:
        arguments = [{Path(path).stem: read_source(path) for path in case["paths"]}]
    return getattr(accord, function)(*arguments, **options)


def test_package_is_installed_outside_the_checkout():
    assert ROOT not in Path(accord.__file__).parents


def test_tutorials_cover_plans_and_studies():
    assert {"kappa", "plan", "study"} <= {case["command"][0] for case in CASES}


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["command"]))
def test_tutorial_command(case):
    if case["expected"] is None:
        with pytest.raises(accord.InputError):
            run_case(case)
    else:
        assert_same_report(run_case(case), case["expected"])
