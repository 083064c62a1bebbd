"""The same answers from other tools, each written for its best speed.

A peer takes a file and returns the estimate. None gives a standard error for Fleiss's kappa or the
other coefficients that accord computes in the same run.
"""

import warnings
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

Load = Callable[[Path], pl.LazyFrame]
Estimate = Callable[[pl.LazyFrame], float]


def make_scanner(kind: pl.DataType | type[pl.DataType], **dialect: Any) -> Load:
    """Stating the type of the ratings is faster than letting polars infer it."""
    schema = {f"rater{i + 1}": kind for i in range(50)} | {"value": kind}

    def load(path: Path) -> pl.LazyFrame:
        names = pl.scan_csv(path, infer_schema=False, **dialect).collect_schema()
        known = {name: schema[name] for name in names if name in schema}
        return pl.scan_csv(path, schema_overrides=known, **dialect).drop("id", strict=False)

    return load


def load_windows_1252(path: Path) -> pl.LazyFrame:
    text = path.read_bytes().decode("windows-1252").encode()
    return pl.scan_csv(BytesIO(text), infer_schema=False)


def load_transposed(path: Path) -> pl.LazyFrame:
    rows = [line.split(",") for line in path.read_text().splitlines()]
    return pl.LazyFrame({row[0]: row[1:] for row in rows})


def load_workbook(path: Path) -> pl.LazyFrame:
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # within polars
        return pl.read_excel(path, engine="calamine").lazy()


def convert_from_pandas(frame: Any) -> pl.LazyFrame:
    return pl.LazyFrame({name: frame[name].to_numpy() for name in frame.columns})


def load_stata(path: Path) -> pl.LazyFrame:
    return convert_from_pandas(pd.read_stata(path))


def load_spss(path: Path) -> pl.LazyFrame:
    return convert_from_pandas(pd.read_spss(path, convert_categoricals=False))


def estimate_cohen(frame: pl.LazyFrame) -> float:
    subjects = pl.col("n").sum() if "n" in frame.collect_schema() else pl.len()
    counted = frame.group_by("rater1", "rater2").agg(subjects).collect(engine="streaming")
    *pairs, counts = counted.drop_nulls()
    labels, codes = np.unique(pl.concat(pairs).to_list(), return_inverse=True)
    table = np.zeros((len(labels), len(labels)))
    table[tuple(codes.reshape(2, -1))] = counts
    return float(cohens_kappa(table).kappa)


def compute_fleiss(counts: NDArray[Any]) -> float:
    return float(fleiss_kappa(counts))


def make_fleiss_estimator(categories: Sequence[int]) -> Estimate:
    """For small whole numbers, or for the codes of an Enum."""

    def estimate(frame: pl.LazyFrame) -> float:
        codes = frame.select(pl.all().to_physical()).collect(engine="streaming").to_numpy()
        counts = [(codes == category).sum(1, dtype=np.uint8) for category in categories]
        return compute_fleiss(np.stack(counts).T)

    return estimate


def make_long_fleiss_estimator(labels: Sequence[str]) -> Estimate:
    def estimate(frame: pl.LazyFrame) -> float:
        counts = [(pl.col("value") == label).sum().alias(label) for label in labels]
        counted = frame.group_by("subject").agg(counts).collect(engine="streaming")
        return compute_fleiss(counted.drop("subject").to_numpy())

    return estimate


def estimate_fleiss_from_counts(frame: pl.LazyFrame) -> float:
    return compute_fleiss(frame.collect().to_numpy())


def compute_icc(values: NDArray[np.float64]) -> float:
    """ICC(2,1), from the mean squares of Shrout and Fleiss."""
    n, k = values.shape
    by_rater = values.mean(0)
    subjects = k * values.mean(1).var(ddof=1)
    raters = n * by_rater.var(ddof=1)
    flat = values.ravel("K")
    total = np.einsum("i,i", flat, flat) - n * k * by_rater.mean() ** 2
    error = (total - (n - 1) * subjects - (k - 1) * raters) / ((n - 1) * (k - 1))
    return float((subjects - error) / (subjects + (k - 1) * error + k * (raters - error) / n))


def estimate_icc(frame: pl.LazyFrame) -> float:
    return compute_icc(frame.collect().to_numpy())


def estimate_long_icc(frame: pl.LazyFrame) -> float:
    wide = frame.collect().pivot("rater", index="subject", values="value")
    return compute_icc(wide.drop("subject").to_numpy())


def estimate_upper_limit(frame: pl.LazyFrame) -> float:
    difference = pl.col("rater1") - pl.col("rater2")
    limit = difference.mean() + NormalDist().inv_cdf(0.975) * difference.std()
    return float(frame.select(limit).collect(engine="streaming").item())


def estimate_study(path: Path) -> float:
    """Fleiss's kappa of each variable, from three columns each. Returns that of the last."""
    names = pl.scan_csv(path, infer_schema=False).collect_schema().names()[1:]
    frame = pl.scan_csv(path, schema_overrides=dict.fromkeys(names, pl.Categorical))
    queries = [frame.group_by(names[i : i + 3]).len() for i in range(0, len(names), 3)]
    return [compute_grouped_fleiss(counted) for counted in pl.collect_all(queries)][-1]


def compute_grouped_fleiss(counted: pl.DataFrame) -> float:
    """From a row per pattern of ratings, with its number of subjects last."""
    *raters, subject_counts = counted
    _, codes = np.unique([rater.to_list() for rater in raters], return_inverse=True)
    counts = np.eye(codes.max() + 1)[codes.reshape(len(raters), -1)].sum(0)
    weights = subject_counts.to_numpy() / subject_counts.sum()
    observed = weights @ (counts * (counts - 1)).sum(1) / (len(raters) * (len(raters) - 1))
    expected = ((weights @ counts / len(raters)) ** 2).sum()
    return float((observed - expected) / (1 - expected))


def estimate_joined(path: Path) -> float:
    """`path` is the first of three files, whose names end in 1, 2 and 3."""
    joined, *others = (
        pl.scan_csv(
            path.with_stem(path.stem[:-1] + digit), schema_overrides={"finding": pl.Categorical}
        ).rename({"finding": digit})
        for digit in "123"
    )
    for other in others:
        joined = joined.join(other, on="id")
    return compute_grouped_fleiss(joined.group_by("1", "2", "3").len().collect(engine="streaming"))


def load_json_lines(path: Path) -> pl.LazyFrame:
    return pl.scan_ndjson(path, schema={"subject": pl.String, "value": pl.String})
