"""Spark DataFrames. Spark counts each *pattern* of ratings, and only the counts are collected.

The library first reads the patterns of the first rows, to give each column its role.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ._columns import convert_column, format_label
from ._errors import InputError, OptionError, Remedy
from ._job import Call, raise_error, start_job
from ._options import as_list, encode_conditions
from ._sources import Input, Source, push_columns

SAMPLE_ROW_COUNT = 1000
MAX_PATTERN_COUNT = 1_000_000
ROW_OPTIONS = (
    "cluster replicate duplicates disagreements keep transpose skip_lines variable settings"
).split()


def is_spark_frame(data: Any) -> bool:
    modules = map(sys.modules.get, ("pyspark.sql.dataframe", "pyspark.sql.connect.dataframe"))
    return any(isinstance(data, module.DataFrame) for module in modules if module)


def count_patterns(frame: Any, columns: Sequence[Any], weight: str | None = None) -> list[Any]:
    """Return the distinct rows of `columns`, each followed by its count or its total `weight`."""
    from pyspark.sql import functions

    total = functions.sum(weight) if weight else functions.count(functions.lit(1))
    rows: list[Any] = frame.groupBy(*columns).agg(total).limit(MAX_PATTERN_COUNT + 1).collect()
    if len(rows) > MAX_PATTERN_COUNT:
        raise InputError(
            f"The ratings form more than {MAX_PATTERN_COUNT:,} distinct patterns, the limit for a "
            "Spark DataFrame. Name fewer raters with columns=.",
            "limit_exceeded",
        )
    # Spark's order varies between runs, and it would decide the order of the categories.
    return sorted(rows, key=repr)


def create_source(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Source:
    columns = [
        convert_column(name, [row[index] for row in rows]) for index, name in enumerate(names)
    ]
    return Source("", partial(push_columns, columns))


def create_count_source(names: Sequence[str], rows: Sequence[Any]) -> tuple[Source, str]:
    """Return the source of `rows`, which end with their counts, and the counts' column."""
    return create_source([*names, "Spark count"], rows), f"#{len(names) + 1}"


def read_roles(names: list[str], sample: list[Any], call: Call) -> tuple[str, list[str]]:
    """Return the layout and the role of each column, as the library reads `sample`."""
    job_input = Input([create_source(names, sample)])
    job = start_job(call, job_input)
    error_code = None if job.finish() else json.loads(job.render("error") or "{}")["code"]
    preview = json.loads(job.render("preview") or "{}")
    # Further rows may bring more subjects and, with a row per rating, more raters.
    may_gain_raters = error_code == "too_few_raters" and preview["layout"] == "long"
    if error_code not in (None, "too_few_subjects") and not may_gain_raters:
        raise_error(job, call, job_input)
    roles = {column["position"]: column["role"] for column in preview["columns"]}
    return preview["layout"], [roles.get(index + 1, "empty") for index in range(len(names))]


def is_filter_column(name: str, position: int, call: Call) -> bool:
    conditions = encode_conditions(call.options.get("where", ()))
    references = {re.split("!?=", text)[0].strip().casefold() for text in conditions}
    return bool(references & {name.strip().casefold(), str(position), f"#{position}"})


def check_unique_subjects(frame: Any, keys: Sequence[str], call: Call) -> None:
    accepted_codes = as_list(call.options.get("accept", ()))
    if any("repeated_subject" in code for code in accepted_codes):
        return
    repeats = frame.dropna(subset=keys).groupBy(*keys).count().filter("count > 1")
    if repeat_count := repeats.count():
        options = {**call.options, "accept": [*accepted_codes, "repeated_subject"]}
        raise InputError(
            f"Subject identifiers that head several rows: {repeat_count}. Keep one row per "
            "subject, or name the column of raters with rater=.",
            "repeated_subject",
            [Remedy(call.command, options)],
        )


def create_wide_input(
    frame: Any, names: list[str], columns: Mapping[str, list[str]], call: Call
) -> Input:
    """`columns` lists the columns of `frame` by role."""
    conditions = encode_conditions(call.options.get("where", ()))
    if columns["id"]:
        # A subject may have other rows, which a condition on a single value leaves out.
        is_pinned = all("," not in text and "!=" not in text for text in conditions)
        check_unique_subjects(frame, columns["id"] + (columns["filter"] if is_pinned else []), call)
    left_out = columns["id"] + columns["count"] + columns["unused"] + columns["summary"]
    kept = [column for column in frame.columns if column not in left_out]
    patterns = count_patterns(frame, kept, next(iter(columns["count"]), None))
    # The columns left out stay, empty, so that positions in the options still hold.
    rows = [
        [*(row[column] if column in kept else None for column in frame.columns), row[-1]]
        for row in patterns
    ]
    source, count_column = create_count_source(names, rows)
    return Input([source], forced_options={"id": None, "count": count_column})


def create_long_input(frame: Any, columns: Mapping[str, list[str]], call: Call) -> Input:
    """Count the patterns of (rater, value) pairs of the subjects, and give each rater a column."""
    from pyspark.sql import functions

    if (
        len(columns["value"]) != 1
        or not columns["rater_name"]
        or {"by", "where"} & set(call.options)
    ):
        raise OptionError(
            "With a row per rating, a Spark DataFrame takes id, rater and one value column, and "
            "neither by nor where. Filter or pivot it in Spark first.",
            "conflicting_options",
        )
    keys, rater, value = columns["id"], columns["rater_name"][0], columns["value"][0]
    ratings = frame.dropna(subset=[value])
    if ratings.dropna(subset=[*keys, rater]).count() != ratings.count():
        raise InputError("Some ratings have no subject or no rater.", "missing_key")
    pairs = functions.sort_array(functions.collect_list(functions.struct(rater, value)))
    patterns = count_patterns(ratings.groupBy(*keys).agg(pairs.alias("pairs")), ["pairs"])
    if any(len(dict(pairs)) < len(pairs) for pairs, _ in patterns):
        raise InputError("A rater rated one subject twice. Keep one rating.", "duplicate_rating")
    raters = sorted({rater for pairs, _ in patterns for rater, _ in pairs})
    rows = [[*map(dict(pairs).get, raters), count] for pairs, count in patterns]
    source, count_column = create_count_source(list(map(format_label, raters)), rows)
    positions = [f"#{index + 1}" for index in range(len(raters))]
    roles = {"id": None, "rater": None, "value": None, "columns": positions, "count": count_column}
    return Input([source], forced_options={**roles, "layout": "wide"})


def create_input(frame: Any, call: Call) -> Input:
    """Return the input that stands for the Spark DataFrame `frame` in `call`."""
    unsupported = [keyword for keyword in ROW_OPTIONS if call.options.get(keyword)]
    if call.command != "kappa" or unsupported:
        raise OptionError(
            f"{unsupported[0] if unsupported else call.command} needs the rows, and Spark gives "
            "only counts. Pass data.toArrow() or data.toPandas().",
            "conflicting_options",
        )
    names = frame.columns
    frame = frame.toDF(*(f"c{index}" for index in range(len(names))))
    sample_patterns = count_patterns(frame.limit(SAMPLE_ROW_COUNT), frame.columns)
    sample = [row[:-1] for row in sample_patterns for _ in range(row[-1])]
    layout, roles = read_roles(names, sample, call)
    if layout == "table":
        return Input([create_source(names, frame.collect())])
    columns: defaultdict[str, list[str]] = defaultdict(list)
    for position, (column, name, role) in enumerate(zip(frame.columns, names, roles), 1):
        is_filter = role == "unused" and is_filter_column(name, position, call)
        columns["filter" if is_filter else role].append(column)
    if layout == "long":
        return create_long_input(frame, columns, call)
    job_input = create_wide_input(frame, names, columns, call)
    job_input.forced_options["layout"] = layout
    return job_input
