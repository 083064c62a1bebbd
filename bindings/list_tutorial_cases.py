"""Usage: list_tutorial_cases.py ACCORD_COMMAND

Prints, as JSON, each `accord` command of the tutorials with the command's own answer. The tests of
both packages repeat these cases on data frames.
"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TUTORIALS = ("tutorial", "tutoriel", "reader-study", "etude-de-lecture", "annotation")
FILE_OPTIONS = "output plot disagreements keep save-settings format fail-under".split()
PER_VARIABLE_OPTIONS = (
    "analysis weights categories coefficient model unit ratio acceptable regression missing "
    "recode blank"
).split()


def list_commands() -> Iterator[list[str]]:
    for name in TUTORIALS:
        text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8").replace("\\\n", " ")
        for line in re.findall(r"^\$ accord ([^|>;\n]*)", text, re.MULTILINE):
            yield ["--output" if word == "-o" else word for word in shlex.split(line)]


def parse_command(words: list[str], flags: set[str]) -> dict[str, Any]:
    """Split `words` into a command, paths and [option, value, variable] settings."""
    command_length = 2 if words[0] == "plan" else 1
    paths, settings, variable = [], [], None
    remaining_words = iter(words[command_length:])
    for word in remaining_words:
        option = word.removeprefix("--")
        if option == word:
            paths.append(word)
        elif option == "for":
            variable = next(remaining_words)
        else:
            value = True if option in flags else next(remaining_words)
            settings.append([option, value, variable if option in PER_VARIABLE_OPTIONS else None])
    settings = [setting for setting in settings if setting[0] not in FILE_OPTIONS]
    return {"command": words[:command_length], "paths": paths, "settings": settings}


def run_case(executable: str, case: dict[str, Any]) -> dict[str, Any] | None:
    """Return the command's JSON report for `case`, or None if it is refused."""
    arguments = [executable, *case["command"], *case["paths"], "--format", "json"]
    for option, value, variable in sorted(case["settings"], key=lambda item: item[2] or ""):
        arguments += ["--for", variable] if variable else []
        arguments += [f"--{option}"] if value is True else [f"--{option}", value]
    output = subprocess.run(arguments, cwd=ROOT, capture_output=True, check=False).stdout
    return json.loads(output) if output else None


def main() -> None:
    executable = str(Path(sys.argv[1]).resolve())
    usage = subprocess.check_output([executable, "--help", "--lang", "en"], text=True)
    flags = set(re.findall(r"^ +--([a-z-]+)(?:  |$)", usage, re.MULTILINE))
    cases = []
    for words in list_commands():
        case = parse_command(words, flags)
        # A settings file that a tutorial writes is not there to be read.
        if case not in cases and all(setting[0] != "settings" for setting in case["settings"]):
            cases.append(case)
    for case in cases:
        case["expected"] = run_case(executable, case)
        case["paths"] = [str(ROOT / path) for path in case["paths"]]
    json.dump(cases, sys.stdout)


if __name__ == "__main__":
    main()
