"""Seeded inputs of whole studies. Each function returns the maker of a table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from inputs import WORDS, Table, add_id, make_measurements, make_ratings


def make_variables(variable_count: int, labels: Sequence[str] = WORDS) -> Table:
    """An identifier, then three columns per variable, such as v1_rater2."""

    def make(subjects: int) -> pl.DataFrame:
        stacked = make_ratings(3, labels)(subjects * variable_count)
        columns = [
            column.alias(f"v{index + 1}_{column.name}")
            for index in range(variable_count)
            for column in stacked.slice(index * subjects, subjects)
        ]
        return pl.DataFrame(columns)

    return add_id(make)


def make_rater_file(index: int, file_count: int) -> Table:
    """The ratings of one rater among `file_count`, in an order of their own."""

    def make(subjects: int) -> pl.DataFrame:
        frame = add_id(make_ratings(file_count, WORDS), "patient-{}")(subjects)
        order = np.random.default_rng(index).permutation(subjects)
        return frame.select("id", finding=f"rater{index + 1}")[order]

    return make


def make_replicates(rater_count: int, replicate_count: int) -> Table:
    """A row per reading, a tenth of them missing."""

    def make(subjects: int) -> pl.DataFrame:
        random = np.random.default_rng(5)
        means = make_measurements(rater_count)(subjects).to_numpy()
        values = means[:, :, None] + random.normal(0, 2, (*means.shape, replicate_count))
        subject, rater, session = np.indices(values.shape).reshape(3, -1)
        rows = {"subject": subject, "rater": rater, "session": session}
        frame = pl.DataFrame(rows | {"value": values.ravel().round(3)})
        frame = frame.with_columns(pl.format(f"{name}{{}}", name).alias(name) for name in rows)
        return frame.filter(random.random(frame.height) >= 0.1)

    return make


def add_groups(table: Table, group_count: int) -> Table:
    site = pl.format("site{}", pl.int_range(pl.len()) % group_count)
    return lambda subjects: add_id(table)(subjects).with_columns(
        site=site if subjects >= 10 * group_count else pl.lit("site0")
    )


def add_clusters(table: Table) -> Table:
    patient = pl.format("patient{}", pl.int_range(pl.len()) // 3)
    return lambda subjects: add_id(table)(subjects).with_columns(patient=patient)


def make_multi_labels(subjects: int) -> pl.DataFrame:
    """Two raters, who each give two of five labels."""
    four = make_ratings(4, WORDS)(subjects)
    return four.select(
        rater1=pl.format("{}|{}", "rater1", "rater3"), rater2=pl.format("{}|{}", "rater2", "rater4")
    )


def write_json_lines(frame: pl.DataFrame, path: Path) -> None:
    frame.write_ndjson(path)
