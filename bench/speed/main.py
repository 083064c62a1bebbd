"""Runs the parts of the benchmark, and prints a Markdown table for each."""

import argparse
import math
import sys
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from importlib.metadata import version
from pathlib import Path
from typing import Any

import cases
import inputs
import study_cases
from cases import Case
from measure import ACCORD, Command, capture_output, describe_hardware, find_fastest
from measure import run_accord, run_piped, time_process

SMALL = 200  # subjects
wrong_answers: list[str] = []


def print_table(title: str, header: str, rows: Iterable[Iterable[str]]) -> None:
    print(f"\n### {title}\n\n| {header} |\n|---|{'--:|' * header.count('|')}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def format_milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.01 else 0}f} ms"


def format_megabytes(size: float) -> str:
    return f"{size:,.{2 if size < 1 else 0}f} MB"


def get_estimate(report: Any, key: str) -> float:
    """In a study, that of the last result."""
    result = report.get("results", [report])[-1]
    return float(reduce(lambda part, name: part[name], key.split("."), result)["estimate"])


def check_answer(title: str, agrees: bool) -> str:
    if not agrees:
        wrong_answers.append(title)
    return "yes" if agrees else "**no**"


def list_paths(case: Case, subjects: int) -> list[Path]:
    return [source.get_path(subjects) for source in (case.input, *case.other_inputs)]


def list_arguments(case: Case, *paths: Path | str) -> Command:
    return [case.arguments[0], *paths, *case.arguments[1:], "--lang", "en"]


def time_case(case: Case, subjects: int) -> float:
    command = [ACCORD, *list_arguments(case, *list_paths(case, subjects))]
    return find_fastest(partial(time_process, command))[0].seconds


COMPARISON_HEADER = (
    "Work | Subjects | File | accord | Memory | Against a tenth | Peer | Its time | Same answer"
    " | Ratio"
)


def compare_with_peer(case: Case) -> tuple[list[str], float]:
    """The cells under COMPARISON_HEADER, and the ratio of the peer's time to accord's, which is 0
    if accord takes too much memory."""
    paths = list_paths(case, case.subjects)
    arguments = list_arguments(case, *paths)
    result = run_accord(arguments)
    peers = [partial(case.peer.run, paths[0])] if case.peer else []
    own, *others = find_fastest(partial(time_process, [ACCORD, *arguments]), *peers)
    growth = own.seconds / time_case(case, case.subjects // 10)
    size = sum(path.stat().st_size for path in paths)
    cells = [case.title, f"{case.subjects:,}", format_megabytes(size / 1e6)]
    cells += [format_milliseconds(own.seconds), format_megabytes(result.megabytes), f"{growth:.1f}"]
    if not case.peer:
        return [*cells, "none", "", "", ""], math.nan
    ratio = others[0].seconds / own.seconds
    difference = abs(get_estimate(result.report, case.key) - others[0].estimate)
    cells += [case.peer.name, format_milliseconds(others[0].seconds)]
    ratio_text = f"{ratio:.{2 if ratio < 1 else 1 if ratio < 20 else 0}f}"
    cells += [check_answer(case.title, difference <= case.peer.tolerance), ratio_text]
    return cells, ratio if result.megabytes <= case.max_megabytes else 0


def measure_targets(selected: list[Case]) -> Iterator[list[str]]:
    for case in selected:
        cells, ratio = compare_with_peer(case)
        memory = f" in {case.max_megabytes} MB" if math.isfinite(case.max_megabytes) else ""
        yield [*cells, f"{case.target}{memory}, {'met' if ratio >= case.target else '**missed**'}"]


def measure_features(selected: list[Case]) -> Iterator[list[str]]:
    for case in selected:
        try:
            yield [*compare_with_peer(case)[0], format_milliseconds(time_case(case, SMALL))]
        except ImportError as error:
            print(f"{case.title} is left out: {error}", file=sys.stderr)


def make_repeater(path: Path, times: int) -> Command:
    """A command that writes the header once and the rows many times."""
    script = 'head -n 1 "$1"; for _ in $(seq "$2"); do tail -n +2 "$1"; done'
    return ["sh", "-c", script, "sh", path, str(times)]


def measure_pipes(selected: list[Case]) -> Iterator[list[str]]:
    for case in selected:
        path = case.input.get_path(case.subjects)
        from_file = run_accord(list_arguments(case, path)).report
        for times in (1, 10):
            result = run_piped(make_repeater(path, times), list_arguments(case, "-"))
            agrees = result.report["subjects"] == times * case.subjects
            yield [
                case.title,
                f"{times * case.subjects:,}",
                format_megabytes(times * path.stat().st_size / 1e6),
                format_milliseconds(result.seconds),
                format_megabytes(result.megabytes),
                check_answer(case.title, result.report == from_file if times == 1 else agrees),
            ]


def measure_duckdb() -> Iterator[list[str]]:
    """The recipe of docs/large-data.md. Multiplying each count leaves kappa as it is."""
    case = cases.TARGETS[0]
    parquet = inputs.Input("pairs.parquet", case.input.table, inputs.write_parquet)
    expected = get_estimate(
        run_accord(["kappa", case.input.get_path(case.subjects)]).report, case.key
    )
    for factor in (1, 100_000):
        query = (
            f"SELECT rater1, rater2, count(*) * {factor} AS n "
            f"FROM '{parquet.get_path(case.subjects)}' GROUP BY ALL"
        )
        result = run_piped(["duckdb", "-csv", "-c", query], ["kappa", "-", "--count", "n"])
        report = result.report
        agrees = report["subjects"] == factor * case.subjects
        agrees &= abs(get_estimate(report, case.key) - expected) < 1e-12
        yield [
            f"`count(*) * {factor}`" if factor > 1 else "`count(*)`",
            f"{report['subjects']:,}",
            format_milliseconds(result.seconds),
            check_answer("DuckDB", agrees),
        ]


def measure_library() -> Iterator[list[str]]:
    program = inputs.BUILD / "bench" / "library"
    root = inputs.BUILD.parent
    source = Path(__file__).with_name("library.c")
    library = inputs.BUILD / "libaccord.a"
    capture_output(["cc", "-O2", f"-I{root}/include", source, library, "-lm", "-o", program])
    for line in capture_output([program]).splitlines():
        title, subjects, *times = line.split("\t")
        yield [title, f"{int(subjects):,}", *times]


def main() -> int:
    parts = ["targets", "studies", "features", "pipes", "duckdb", "library"]
    parser = argparse.ArgumentParser(prog="bench/speed/run", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)}; all by default")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows whose title holds it")
    options = parser.parse_args()
    if not set(options.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    requested = options.parts or parts
    targets = [case for case in cases.TARGETS if options.only in case.title]
    features = [case for case in cases.FEATURES if options.only in case.title]

    inputs.discard_stale_inputs()
    tools = [f"{name} {version(name)}" for name in ("polars", "numpy", "statsmodels", "pandas")]
    print(f"{describe_hardware()}.\nPeers: {', '.join(tools)}.")
    if "targets" in requested:
        print_table("Targets", f"{COMPARISON_HEADER} | Target", measure_targets(targets))
    if "studies" in requested:
        selected = [case for case in study_cases.TARGETS if options.only in case.title]
        print_table("Whole studies", f"{COMPARISON_HEADER} | Target", measure_targets(selected))
        selected = [case for case in study_cases.SHAPES if options.only in case.title]
        header = f"{COMPARISON_HEADER} | {SMALL} subjects"
        print_table("Other designs", header, measure_features(selected))
    if "features" in requested:
        header = f"{COMPARISON_HEADER} | {SMALL} subjects"
        print_table("Other inputs and outputs", header, measure_features(features))
    if "pipes" in requested:
        wide = [case for case in targets if case.subjects >= cases.M]
        header = "Work | Subjects | Input | Time | Memory | As expected"
        print_table("From a pipe", header, measure_pipes(wide))
    if "duckdb" in requested:
        header = "Count | Subjects | Whole pipeline | Same kappa as from CSV"
        print_table("Parquet through DuckDB", header, measure_duckdb())
    if "library" in requested:
        header = "Calls | Subjects | Adding | Result | Against a tenth"
        print_table("The library", header, measure_library())
    if wrong_answers:
        print(f"The answers differ: {'; '.join(wrong_answers)}", file=sys.stderr)
    return 1 if wrong_answers else 0


if __name__ == "__main__":
    sys.exit(main())
