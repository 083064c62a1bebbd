"""Python sequences, NumPy arrays and pandas series as typed columns.

NumPy and pandas are imported only once the caller has passed one of their objects.
"""

from __future__ import annotations

import decimal
import enum
import numbers
import sys
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

MAX_EXACT_INTEGER = 2**53
NESTED_FORMAT = "+l"  # Arrow's list type, which the library refuses if the column is used
FORMATS_BY_DTYPE = dict(
    zip("b1 i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(), "bcCsSiIlLefg", strict=True)
)


class Column(NamedTuple):
    """The fields of `Column` in column_stream.h. `values` is a buffer, or a list of str."""

    name: str | None
    format: str
    length: int
    values: Any
    missing_mask: Any = None
    dictionary: Column | None = None
    is_ordered: bool = False


def is_instance(value: Any, module_name: str, *class_names: str) -> bool:
    """Test `value` against classes of an optional module, without importing the module."""
    module = sys.modules.get(module_name)
    return any(isinstance(value, getattr(module, name, ())) for name in class_names)


def is_boolean(value: Any) -> bool:
    return isinstance(value, bool) or is_instance(value, "numpy", "bool_")


def is_missing(value: Any) -> bool:
    if value is None or type(value).__name__ == "NAType":
        return True
    return bool(value != value)


def is_exact_number(value: Any) -> bool:
    """Whether a double holds `value` without confusing it with another."""
    if isinstance(value, numbers.Integral):
        return not is_boolean(value) and abs(int(value)) <= MAX_EXACT_INTEGER
    if isinstance(value, decimal.Decimal):
        return abs(value) <= MAX_EXACT_INTEGER
    return isinstance(value, numbers.Real)


def format_label(value: Any) -> str:
    """Return the text of a category, a column name or an option's value."""
    if isinstance(value, enum.Enum):
        return format_label(value.value)
    if is_boolean(value):
        return "true" if value else "false"
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_EXACT_INTEGER:
        return str(int(value))
    return str(value)


def convert_distinct_values(values: Sequence[Any]) -> Column:
    """Return the dictionary of a column: numbers or booleans if all `values` are, else text."""
    mask = bytes(map(is_missing, values))
    present = [value for value, missing in zip(values, mask) if not missing]
    filled = [0 if missing else value for value, missing in zip(values, mask)]
    if all(map(is_boolean, present)):
        return Column(None, "b", len(values), bytes(map(bool, filled)), mask)
    if all(is_exact_number(value) or is_boolean(value) for value in present):
        return Column(None, "g", len(values), array("d", map(float, filled)), mask)
    return Column(None, "U", len(values), list(map(format_label, filled)), mask)


def convert_objects(name: str | None, values: Iterable[Any]) -> Column:
    items = list(values)
    types = set(map(type, items))
    if types == {str}:
        return Column(name, "U", len(items), items)
    if types == {float}:
        return Column(name, "g", len(items), array("d", items))
    if any(issubclass(kind, Iterable) and not issubclass(kind, str | bytes) for kind in types):
        return Column(name, NESTED_FORMAT, len(items), b"")
    indexes: dict[Any, int] = {}
    codes = array("q", [indexes.setdefault(item, len(indexes)) for item in items])
    return Column(name, "l", len(items), codes, None, convert_distinct_values(list(indexes)))


def convert_array(name: str | None, values: Any) -> Column:
    """Convert a 1-D NumPy array. Contiguous numbers are not copied."""
    import numpy

    mask = None
    if is_instance(values, "numpy.ma", "MaskedArray"):
        mask = numpy.ascontiguousarray(numpy.ma.getmaskarray(values))
    values = numpy.asarray(values)
    if values.dtype.kind in "mM":
        mask = numpy.isnat(values) if mask is None else mask | numpy.isnat(values)
        values = values.astype(str)
    if values.dtype.kind == "f" and values.dtype.itemsize > 8:
        values = values.astype("f8")
    dtype_code = values.dtype.str[1:]
    if dtype_code not in FORMATS_BY_DTYPE:
        return convert_objects(name, values.tolist())._replace(missing_mask=mask)
    values = numpy.require(values, dtype_code, ["C_CONTIGUOUS", "ALIGNED"])
    return Column(name, FORMATS_BY_DTYPE[dtype_code], len(values), values, mask)


def convert_series(name: str | None, series: Any) -> Column:
    """Convert a pandas Series, Index or extension array."""
    import pandas

    series = pandas.Series(series, copy=False)
    dtype = series.dtype
    if is_instance(dtype, "numpy", "dtype") and dtype.kind in "biuf":
        return convert_array(name, series.to_numpy())
    numpy_dtype = getattr(dtype, "numpy_dtype", None)
    if numpy_dtype is not None and numpy_dtype.kind in "biuf":
        column = convert_array(name, series.to_numpy(numpy_dtype, na_value=numpy_dtype.type(0)))
        return column._replace(missing_mask=series.isna().to_numpy().copy())
    if getattr(getattr(dtype, "pyarrow_dtype", None), "ordered", False):
        series = series.array.__arrow_array__().to_pandas()
    if isinstance(series.dtype, pandas.CategoricalDtype):
        codes, levels = series.cat.codes.to_numpy(), series.cat.categories
    else:
        try:
            codes, levels = pandas.factorize(series)
        except (TypeError, NotImplementedError):  # lists or dicts in the cells
            return Column(name, NESTED_FORMAT, len(series), b"")
    return convert_array(name, codes)._replace(
        missing_mask=codes < 0,
        dictionary=convert_levels(levels.astype(str) if levels.dtype.kind in "mM" else levels),
        is_ordered=bool(getattr(series.dtype, "ordered", False)),
    )


def convert_levels(levels: Any) -> Column:
    values = levels.tolist()
    if set(map(type, values)) == {str}:
        return Column(None, "U", len(values), values)
    return convert_distinct_values(values)


def convert_column(name: str | None, values: Any) -> Column:
    """Convert any one-dimensional collection of ratings."""
    if is_instance(values, "pandas", "Series", "Index") or is_instance(
        values, "pandas.api.extensions", "ExtensionArray"
    ):
        return convert_series(name, values)
    if is_instance(values, "polars", "Series"):
        if is_instance(values.dtype, "polars", "Enum"):
            return apply_order(name, values.to_list(), values.dtype.categories.to_list())
        return convert_objects(name, values.to_list())
    if is_instance(values, "pyarrow", "Array", "ChunkedArray"):
        if getattr(values.type, "ordered", False):
            levels = values.combine_chunks() if hasattr(values, "chunks") else values
            return apply_order(name, values.to_pylist(), levels.dictionary.to_pylist())
        return convert_objects(name, values.to_pylist())
    if hasattr(values, "__array__"):
        import numpy

        return convert_array(name, numpy.asanyarray(values))
    return convert_objects(name, values)


def apply_order(name: str | None, values: Sequence[Any], levels: Sequence[Any]) -> Column:
    """Return `values` as an ordered column whose scale is `levels`."""
    indexes = {level: index for index, level in enumerate(levels)}
    codes = array("q", [indexes.get(value, 0) for value in values])
    mask = bytes(value is None for value in values)
    return Column(name, "l", len(values), codes, mask, convert_distinct_values(levels), True)
