"""Timing. Every time is the least of several runs, with the input in the system's cache."""

import json
import os
import platform
import re
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

from inputs import BUILD

ACCORD = str(BUILD / "accord")
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Timed:
    seconds: float
    estimate: float


def time_call(work: Callable[[], float]) -> Timed:
    start = time.perf_counter()
    estimate = work()
    return Timed(time.perf_counter() - start, estimate)


def find_fastest(*candidates: Callable[[], Timed]) -> list[Timed]:
    """The candidates take turns, so that a busy moment of the machine hinders them alike."""
    rounds: list[list[Timed]] = []
    start = time.perf_counter()
    while len(rounds) < 3 or (len(rounds) < 15 and time.perf_counter() - start < 3):
        rounds.append([candidate() for candidate in candidates])
    return [min(runs, key=attrgetter("seconds")) for runs in zip(*rounds, strict=True)]


def capture_output(command: Command, stdin: Any = None) -> str:
    return subprocess.run(
        command, stdin=stdin, stdout=subprocess.PIPE, check=True, text=True
    ).stdout


def time_process(command: Command) -> Timed:
    """The whole process, from its start to its exit."""
    return time_call(
        lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True).returncode
    )


@dataclass(frozen=True)
class Outcome:
    report: Any
    megabytes: float
    seconds: float


def run_accord(arguments: Command, producer: Command | None = None) -> Outcome:
    """Accord's JSON and its peak memory, which a direct child would inherit from this process."""
    record = BUILD / "bench" / "memory"
    command = ["time", "-f", "%M", "-o", str(record), ACCORD, *arguments, "--format", "json"]
    start = time.perf_counter()
    if producer:
        with subprocess.Popen(producer, stdout=subprocess.PIPE) as source:
            text = capture_output(command, source.stdout)
    else:
        text = capture_output(command)
    seconds = time.perf_counter() - start
    return Outcome(json.loads(text), int(record.read_text()) * 1024 / 1e6, seconds)


def run_piped(producer: Command, arguments: Command) -> Outcome:
    return min((run_accord(arguments, producer) for _ in range(3)), key=attrgetter("seconds"))


def describe_hardware() -> str:
    listing = capture_output(["env", "LC_ALL=C", "lscpu"])
    model = re.search(r"Model name:\s*(.*)", listing)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else 'Unknown processor'} ({platform.machine()}), "
        f"{len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB, "
        f"load average {os.getloadavg()[0]:.1f} at the start"
    )
