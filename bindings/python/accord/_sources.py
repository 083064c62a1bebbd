"""The positional arguments of a call as sources of a job.

A *source* is one table or file. A *vector* is the ratings of one rater.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from . import _native
from ._columns import Column, convert_column, format_label, is_instance, is_missing
from ._errors import InputError, OptionError
from ._options import is_scalar

CHUNK_SIZE = 1 << 20
READERS_BY_SUFFIX = {
    ".xlsx": "pandas.read_excel",
    ".xls": "pandas.read_excel",
    ".ods": "pandas.read_excel",
    ".sav": "pandas.read_spss",
    ".dta": "pandas.read_stata",
    ".parquet": "duckdb.read_parquet",
}


class Source(NamedTuple):
    name: str
    push: Callable[[_native.Job], bool]  # returns False once the job has failed


@dataclass
class Input:
    sources: list[Source]
    paths: list[Path] = field(default_factory=list)
    default_options: dict[str, Any] = field(default_factory=dict)  # the caller's replace these
    forced_options: dict[str, Any] = field(default_factory=dict)  # these replace the caller's
    data_arguments: str = "data"  # how a remedy writes the positional arguments


def is_path(data: Any) -> bool:
    return isinstance(data, str | os.PathLike)


def is_vector(data: Any) -> bool:
    if is_scalar(data) or isinstance(data, Mapping | set | frozenset):
        return False
    if is_instance(data, "pyarrow", "Array", "ChunkedArray"):
        return True
    if hasattr(data, "shape"):
        return len(data.shape) == 1
    return isinstance(data, Sequence) and (not data or not is_table_or_row(data[0]))


def is_table_or_row(item: Any) -> bool:
    return isinstance(item, os.PathLike) or not is_scalar(item) or is_frame(item)


def is_frame(data: Any) -> bool:
    has_stream = hasattr(type(data), "__arrow_c_stream__") and not is_vector(data)
    return has_stream or is_instance(data, "pandas", "DataFrame") or is_lazy_frame(data)


def is_lazy_frame(data: Any) -> bool:
    return is_instance(data, "polars", "LazyFrame")


def push_file(path: Path, job: _native.Job) -> bool:
    reader = READERS_BY_SUFFIX.get(path.suffix.lower())
    if reader:
        raise InputError(
            f"A path must name a CSV or JSON file. Pass {reader}({str(path)!r}) instead.",
            "unsupported_format",
        )
    encoding = job.get_option("encoding")
    if encoding is None:
        with path.open("rb") as binary_file:
            return all(map(job.push_text, iter(partial(binary_file.read, CHUNK_SIZE), b"")))
    try:
        with path.open(encoding=encoding, newline="") as text_file:
            chunks = iter(partial(text_file.read, CHUNK_SIZE), "")
            return all(job.push_text(chunk.encode()) for chunk in chunks)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"{str(path)!r} cannot be read with encoding={encoding!r}: {error}",
            "invalid_encoding",
            option="encoding",
        ) from None


def push_columns(columns: Sequence[Column], job: _native.Job) -> bool:
    lengths = [column.length for column in columns]
    if len(set(lengths)) > 1:
        raise InputError(f"The columns must have equal lengths, not {lengths}.", "unequal_lengths")
    return job.push_columns(columns)


def format_heading(label: Any) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return "_".join(filter(None, map(format_label, parts)))


def has_same_labels(first: Any, second: Any) -> bool:
    return len(first) == len(second) and bool(first.isin(second).all())


def convert_pandas_frame(frame: Any) -> list[Column]:
    """Convert the columns of `frame`, after its index unless that only numbers the rows."""
    index = frame.index
    columns = [convert_column(format_heading(label), series) for label, series in frame.items()]
    if index.nlevels == 1 and index.name is None and index.dtype.kind in "iu":
        # In a table of counts, an index in another order than the columns aligns the rows.
        if index.equals(frame.columns) or not has_same_labels(index, frame.columns):
            return columns
    # pandas.crosstab gives an unnamed rater the name "row_0", which would pass for an identifier's.
    headings = ["" if name in (None, "row_0") else format_heading(name) for name in index.names]
    levels = [
        convert_column(headings[level], index.get_level_values(level))
        for level, name in enumerate(index.names)
        if name is None or name not in frame.columns
    ]
    return levels + columns


def convert_rows(rows: Iterable[Any]) -> list[Column]:
    rows = list(rows)
    if any(is_scalar(row) for row in rows):
        raise TypeError(
            "data holds the ratings of one rater; pass one sequence per rater, or a list of rows"
        )
    widths = {len(row) for row in rows}
    if len(widths) > 1:
        raise InputError(
            f"The rows must have equal lengths, not {sorted(widths)}. A missing value is None.",
            "unequal_lengths",
        )
    names = getattr(rows[0], "_fields", None) if rows else None
    return [
        convert_column(names[index] if names else None, values)
        for index, values in enumerate(zip(*rows))
    ]


def convert_table(data: Any) -> list[Column]:
    if is_instance(data, "pandas", "DataFrame"):
        return convert_pandas_frame(data)
    if is_instance(data, "polars", "DataFrame"):
        return [convert_column(series.name, series) for series in data]
    if isinstance(data, Mapping):
        if not all(map(is_vector, data.values())):
            raise TypeError("the values of a dict must all be sequences of ratings, or all tables")
        return [convert_column(format_heading(name), values) for name, values in data.items()]
    if hasattr(data, "__array__") and not is_vector(data):
        import numpy

        data = numpy.asarray(data) if isinstance(data, numpy.matrix) else numpy.asanyarray(data)
        if data.ndim != 2:
            raise TypeError(f"an array of data must have 2 dimensions, not {data.ndim}")
        return [convert_column(None, values) for values in data.T]
    if getattr(getattr(data, "dtype", None), "names", None):
        return [convert_column(name, data[name]) for name in data.dtype.names]
    if is_scalar(data):
        raise TypeError(f"data must be a table, a sequence or a path, not {type(data).__name__}")
    return convert_rows(data)


def push_records(records: Sequence[Mapping[Any, Any]], job: _native.Job) -> bool:
    """Push flat `records` as columns, and nested ones as JSON Lines."""
    if all(is_scalar(value) for record in records for value in record.values()):
        keys = dict.fromkeys(key for record in records for key in record)
        columns = {key: [record.get(key) for record in records] for key in keys}
        return push_columns(convert_table(columns), job)
    lines = (json.dumps(convert_to_json(record)) + "\n" for record in records)
    return all(job.push_text(line.encode()) for line in lines)


def convert_to_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {format_label(key): convert_to_json(item) for key, item in value.items()}
    if not is_scalar(value):
        return [convert_to_json(item) for item in value]
    if is_missing(value):
        return None
    return value if isinstance(value, bool | int | float) else format_label(value)


def join_arrow_vectors(columns: Mapping[Any, Any]) -> Any:
    """Return `columns` as a table of polars or pyarrow if they all come from it, else unchanged."""
    vectors = {format_heading(name): vector for name, vector in columns.items()}
    for module_name, class_names, constructor_name in (
        ("polars", ["Series"], "DataFrame"),
        ("pyarrow", ["Array", "ChunkedArray"], "table"),
    ):
        if all(is_instance(vector, module_name, *class_names) for vector in vectors.values()):
            if len(set(map(len, vectors.values()))) == 1:
                return getattr(sys.modules[module_name], constructor_name)(vectors)
    return columns


def push_table(data: Any, job: _native.Job) -> bool:
    if job.get_option("sheet") is not None:
        raise OptionError(
            "sheet applies to workbooks. Pass the frame, or the dict of frames, that "
            "pandas.read_excel returns.",
            "conflicting_options",
        )
    if is_path(data):
        return push_file(Path(data), job)
    if is_lazy_frame(data):
        data = data.collect()
    if isinstance(data, Mapping):
        data = join_arrow_vectors(data)
    has_objects = is_instance(data, "polars", "DataFrame") and any(
        dtype.is_object() for dtype in data.dtypes
    )
    if is_frame(data) and not is_instance(data, "pandas", "DataFrame") and not has_objects:
        return job.push_arrow(data.__arrow_c_stream__())
    if isinstance(data, Sequence) and data and all(isinstance(row, Mapping) for row in data):
        return push_records(data, job)
    return push_columns(convert_table(data), job)


def check_alignment(vectors: Sequence[Any]) -> None:
    """Refuse pandas Series whose indexes hold the same labels in different orders."""
    indexes = [vector.index for vector in vectors if is_instance(vector, "pandas", "Series")]
    for index in indexes[1:]:
        if not index.equals(indexes[0]) and has_same_labels(index, indexes[0]):
            raise InputError(
                "The Series have the same index labels in different orders. Pass "
                "pandas.concat([y1, y2], axis=1) to pair them by label, or y1.array and y2.array "
                "to pair them by position.",
                "misaligned_series",
            )


def create_vector_input(vectors: Sequence[Any]) -> Input:
    """Each vector is a rater, whatever its name and values."""
    check_alignment(vectors)
    default_names = [f"y{number}" for number in range(1, len(vectors) + 1)]
    names = [getattr(vector, "name", None) for vector in vectors]
    if not all(name and isinstance(name, str) for name in names) or len(set(names)) < len(names):
        names = list(default_names)
    source = Source("", partial(push_table, dict(zip(names, vectors))))
    positions = [f"#{number}" for number in range(1, len(vectors) + 1)]
    return Input(
        [source],
        default_options={"layout": "wide", "columns": positions},
        data_arguments=", ".join(default_names),
    )


def is_source(data: Any) -> bool:
    return is_path(data) or is_frame(data)


def flatten_argument(data: Any) -> Any:
    """Return an iterator or a one-column array as a vector, and other `data` unchanged."""
    if is_instance(data, "numpy", "ndarray") and data.shape[1:] == (1,):
        return data[:, 0]
    return list(data) if isinstance(data, Iterator) and not is_frame(data) else data


def create_input(data: Sequence[Any]) -> Input:
    """Return the input for the positional arguments `data`."""
    data = list(map(flatten_argument, data)) if len(data) > 1 else data
    if len(data) > 1 and any(map(is_vector, data)):
        if not all(map(is_vector, data)):
            raise TypeError("the positional arguments must all be tables, or all 1-D sequences")
        return create_vector_input(data)
    data_arguments = "*data" if len(data) > 1 else "data"
    if len(data) == 1 and isinstance(data[0], list | tuple) and data[0]:
        if all(is_frame(item) or isinstance(item, os.PathLike) for item in data[0]):
            data = data[0]
    if len(data) == 1 and isinstance(data[0], Mapping) and all(map(is_source, data[0].values())):
        named_tables = [(format_heading(name), table) for name, table in data[0].items()]
    else:
        named_tables = [
            (os.fsdecode(table) if is_path(table) else f"table {number}", table)
            for number, table in enumerate(data, 1)
        ]
    return Input(
        [Source(name, partial(push_table, table)) for name, table in named_tables],
        [Path(table) for _, table in named_tables if is_path(table)],
        data_arguments=data_arguments,
    )
