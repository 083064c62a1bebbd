"""Fails on an include that goes against the order of the directories, and on a cycle.

A header and the source file of the same name count as one module, so that two modules which call
each other are a cycle too.
"""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each directory may include, besides itself and accord.h.
ALLOWED_DIRECTORIES = {
    "base": "",
    "csv": "base",
    "json": "base",
    "arrow": "base",
    "options": "base csv json",
    "i18n": "base options",
    "table": "base options",
    "sniff": "base options table",
    "decode": "base options csv table",
    "tally": "base table",
    "stats": "base table tally",
    "analysis": "base options table tally stats",
    "report": "base options i18n table stats analysis",
    "render": "base json options i18n table stats analysis report",
    "job": "base csv json arrow options i18n table sniff decode analysis render",
    "host": "",
    "formats": "",
    "cli": "host formats",
    "web": "host formats",
    "packaging": "",
}
HOST_DIRECTORIES = ("host", "formats", "cli", "web", "packaging")


def list_sources() -> list[Path]:
    return [
        path
        for directory in ("src", *HOST_DIRECTORIES)
        for pattern in ("*.[ch]", "*.cpp")
        for path in sorted((ROOT / directory).rglob(pattern))
        if "node_modules" not in path.parts
    ]


def get_directory(path: Path) -> str:
    parts = path.relative_to(ROOT).parts
    return parts[1] if parts[0] == "src" else parts[0]


def get_module(path: Path) -> str:
    return str(path.relative_to(ROOT).with_suffix(""))


def list_includes(path: Path) -> list[Path]:
    """Return the project's headers that `path` includes, but for accord.h."""
    names = re.findall(r'^#include "([^"]+)"', path.read_text(encoding="utf-8"), re.MULTILINE)
    bases = (path.parent, ROOT / "src", ROOT, ROOT / get_directory(path))
    candidates = ([base / name for base in bases if (base / name).is_file()] for name in names)
    return [found[0].resolve() for found in candidates if found]


def main() -> int:
    errors = []
    graph: dict[str, set[str]] = {}
    for path in list_sources():
        directory = get_directory(path)
        allowed = [directory, *ALLOWED_DIRECTORIES[directory].split()]
        for header in list_includes(path):
            if get_directory(header) not in allowed:
                errors.append(f"{path.relative_to(ROOT)}: may not include {get_module(header)}.h")
            if get_module(header) != get_module(path):
                graph.setdefault(get_module(path), set()).add(get_module(header))
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        errors.append("include cycle: " + " <- ".join(error.args[1]))
    for message in errors:
        print(message, file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
