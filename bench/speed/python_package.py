"""Times the Python package beside polars and scikit-learn, and prints a Markdown table."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import accord
import numpy
import polars
from measure import find_fastest, time_call
from sklearn.metrics import cohen_kappa_score

PAIR_COUNT = 10_000_000
LABELS = ["negative", "doubtful", "mild", "moderate", "severe"]


def compute_polars_kappa(frame: Any) -> float:
    counts = frame.group_by("first", "second").len().rows()
    observed = sum(count for first, second, count in counts if first == second) / PAIR_COUNT
    expected = sum(
        sum(row[2] for row in counts if row[0] == label)
        * sum(row[2] for row in counts if row[1] == label)
        for label in LABELS
    )
    return float((observed - expected / PAIR_COUNT**2) / (1 - expected / PAIR_COUNT**2))


def compute_accord_kappa(*data: Any) -> float:
    return float(accord.kappa(*data).estimate)


def print_row(
    title: str, data: list[Any], peer_name: str, peer: Callable[..., float], target: int
) -> bool:
    """Print the times of both on `data`, and return whether their answers agree."""
    own, other = find_fastest(
        partial(time_call, lambda: compute_accord_kappa(*data)),
        partial(time_call, lambda: peer(*data)),
    )
    ratio, agrees = other.seconds / own.seconds, abs(own.estimate - other.estimate) < 1e-9
    print(
        f"| {title} | {own.seconds * 1000:,.0f} ms | {peer_name} | {other.seconds * 1000:,.0f} ms "
        f"| {'yes' if agrees else '**no**'} | {ratio:.1f} "
        f"| {target}, {'met' if ratio >= target else '**missed**'} |"
    )
    return bool(agrees)


def main() -> int:
    generator = numpy.random.default_rng(1)
    first, other = generator.integers(0, len(LABELS), (2, PAIR_COUNT))
    second = numpy.where(generator.random(PAIR_COUNT) < 0.7, first, other)
    labels = polars.Series(LABELS)
    frame = polars.DataFrame({"first": labels.gather(first), "second": labels.gather(second)})
    print("\n### Python, 10 million pairs\n")
    print("| Work | accord | Peer | Its time | Same answer | Ratio | Target |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    agreements = [
        print_row("Strings in a polars frame", [frame], "polars", compute_polars_kappa, 2),
        print_row("Integers in NumPy", [first, second], "scikit-learn", cohen_kappa_score, 30),
    ]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
