"""Usage: bundle.py OUTPUT_DIRECTORY

Writes the *bundle* that the Python and R packages compile: the library's sources, its generated
files, and the third-party code that it includes. A bundle needs only a C and a C++ compiler.
Its sources.txt, include_directories.txt and flags.txt say how to compile it. The sources and the
flags are those of the project's own CMake build.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_PATTERN = re.compile(rb'^\s*#\s*include\s*([<"])([^">]+)[">]', re.MULTILINE)


def run_command(*arguments: str | Path) -> str:
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True).stdout


def configure_library(build_directory: Path) -> dict[Path, list[str]]:
    """Return the compiler's arguments for each source of the library, and generate those that
    CMake generates."""
    run_command("cmake", "-S", ROOT, "-B", build_directory, "-G", "Ninja", "-DACCORD_COMMAND=OFF")
    entries = json.loads((build_directory / "compile_commands.json").read_text())
    commands = {
        Path(entry["file"]): shlex.split(entry["command"])
        for entry in entries
        if "accord_objects.dir" in entry["command"]
    }
    generated = [path.relative_to(build_directory) for path in commands if not path.exists()]
    run_command("cmake", "--build", build_directory, "--target", *generated)
    return commands


def list_includes(path: Path) -> Iterator[tuple[bool, str]]:
    """Yield, for each #include of `path`, whether it is quoted and the name that it gives."""
    for match in INCLUDE_PATTERN.finditer(path.read_bytes()):
        yield match[1] == b'"', match[2].decode()


def collect_headers(name: str, include_directory: Path, headers: dict[Path, Path]) -> None:
    """Add the header `name` to `headers`, with those of its library that it may include on any
    platform. `headers` maps names to files."""
    # Boost.Math is used standalone, without the rest of Boost.
    prefix = "boost/math/" if name.startswith("boost/") else name.split("/")[0]
    pending = [include_directory / name]
    while pending:
        path = Path(os.path.normpath(pending.pop()))
        if not path.is_file() or path.relative_to(include_directory) in headers:
            continue
        headers[path.relative_to(include_directory)] = path
        for is_quoted, included in list_includes(path):
            if included.startswith(prefix):
                pending.append(include_directory / included)
            if is_quoted:
                pending.append(path.parent / included)


def find_third_party_headers(sources: Iterable[Path], include_directory: Path) -> dict[Path, Path]:
    headers: dict[Path, Path] = {}
    for source in sources:
        for is_quoted, name in list_includes(source):
            if not is_quoted:
                collect_headers(name, include_directory, headers)
    return headers


def list_files(directory: Path, prefix: str, *suffixes: str) -> dict[Path, Path]:
    return {
        prefix / path.relative_to(directory): path
        for path in sorted(directory.rglob("*"))
        if path.suffix in suffixes
    }


def write_bundle(output_directory: Path, build_directory: Path) -> None:
    commands = configure_library(build_directory)
    arguments = [argument for command in commands.values() for argument in command]
    files = list_files(ROOT / "src", "src", ".h", ".inc") | list_files(
        ROOT / "include", "src", ".h"
    )
    for path in commands:
        files[path.relative_to(build_directory if build_directory in path.parents else ROOT)] = path
    headers = find_third_party_headers(files.values(), build_directory / "header-libraries")
    files |= list_files(ROOT / "host", "host", ".c", ".h")
    files |= list_files(ROOT / "bindings" / "common", "host", ".c", ".h")
    utf8proc_directory = ROOT / "build" / "sources" / "utf8proc"
    headers |= {Path(name): utf8proc_directory / name for name in ("utf8proc.h", "utf8proc_data.c")}
    files[Path("deps/utf8proc.c")] = utf8proc_directory / "utf8proc.c"
    sources = [name.as_posix() for name in files if name.suffix in (".c", ".cpp")]
    files |= {"deps" / name: path for name, path in headers.items()}
    files[Path("deps/utf8proc.LICENSE")] = utf8proc_directory / "LICENSE.md"

    shutil.rmtree(output_directory, ignore_errors=True)
    for name, path in files.items():
        (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, output_directory / name)
    flags = {argument for argument in arguments if argument.startswith(("-D", "-f"))}
    lists = {
        "sources": sources,
        "include_directories": ["src", "host", "deps"],
        "flags": sorted(flags | {"-DUTF8PROC_STATIC"}),
    }
    for list_name, items in lists.items():
        (output_directory / f"{list_name}.txt").write_text("".join(f"{item}\n" for item in items))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    subprocess.run([ROOT / "scripts" / "setup", "build", "sources"], check=True)
    subprocess.run([ROOT / "scripts" / "fetch-sources"], check=True)
    with tempfile.TemporaryDirectory() as build_directory:
        write_bundle(Path(sys.argv[1]), Path(build_directory).resolve())


if __name__ == "__main__":
    main()
