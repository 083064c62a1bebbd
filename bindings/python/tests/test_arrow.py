"""The library's Arrow reader, on arrays that pyarrow lays out."""

import datetime
import uuid
from decimal import Decimal

import accord
import numpy
import pyarrow
import pytest
from sklearn.metrics import cohen_kappa_score

TEXTS = ["a", "thirteen long", "a label of more than sixteen bytes"]
INTEGER_TYPES = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
DECIMALS = [Decimal("-1.25"), Decimal("0.10"), Decimal("3.00")]
DATES = [datetime.date(1899, 12, 31), datetime.date(2000, 2, 29), datetime.date(2024, 1, 1)]
TIMES = [datetime.datetime(1969, 12, 31, 23, 59, 59), datetime.datetime(2024, 3, 1, 0, 0, 1)]
UUIDS = [uuid.UUID(int=number << 100).bytes for number in (1, 2)]


def create_indexes(row_count, label_count):
    generator = numpy.random.default_rng(2)
    first = generator.integers(0, label_count, row_count)
    other = generator.integers(0, label_count, row_count)
    return first, numpy.where(generator.random(row_count) < 0.5, first, other)


@pytest.mark.parametrize(
    "labels, expected_labels",
    [
        *((pyarrow.array([0, 1, 2], name), ["0", "1", "2"]) for name in INTEGER_TYPES),
        (pyarrow.array([-1, 0, 1], "int8"), ["-1", "0", "1"]),
        *(
            (pyarrow.array(numpy.array([0.1, 0.5, 1], name)), ["0.1", "0.5", "1"])
            for name in ("float16", "float32", "float64")
        ),
        *((pyarrow.array(TEXTS, name), TEXTS) for name in ("string", "large_string", "binary")),
        (pyarrow.array(TEXTS).dictionary_encode(), TEXTS),
        (pyarrow.array([1.5, 2.5]).dictionary_encode(), ["1.5", "2.5"]),
        (pyarrow.array([False, True]), ["false", "true"]),
        *(
            (pyarrow.array(DECIMALS, create_type), ["-1.25", "0.1", "3"])
            for create_type in (
                pyarrow.decimal32(5, 2),
                pyarrow.decimal128(5, 2),
                pyarrow.decimal256(60, 40),
            )
        ),
        *((pyarrow.array(DATES, name), list(map(str, DATES))) for name in ("date32", "date64")),
        *(
            (pyarrow.array(TIMES, pyarrow.timestamp(unit)), list(map(str, TIMES)))
            for unit in ("s", "ms", "us", "ns")
        ),
        (pyarrow.array(UUIDS, pyarrow.binary(16)), [f"0x{value.hex()}" for value in UUIDS]),
        ("string_view", TEXTS),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_type_with_nulls_offsets_and_batches(labels, expected_labels):
    is_view = isinstance(labels, str)
    labels = pyarrow.array(TEXTS) if is_view else labels
    first, second = create_indexes(60_000, len(labels))
    is_null = numpy.arange(len(first)) % 11 == 0
    columns = [labels.take(pyarrow.array(first, mask=is_null)), labels.take(second)]
    columns = [column.cast("string_view") if is_view else column for column in columns]
    batch = pyarrow.record_batch(columns, ["A", "B"])
    slices = [batch[3:50], batch[50:50], batch[50:59_990], batch[59_990:]]
    result = accord.kappa(pyarrow.Table.from_batches(slices), columns=["A", "B"])
    is_used = ~is_null & (numpy.arange(len(first)) >= 3)
    assert result.estimate == pytest.approx(cohen_kappa_score(first[is_used], second[is_used]))
    assert result.to_dict()["subjects"] == is_used.sum()
    assert sorted(result.to_dict()["categories"]) == sorted(expected_labels)


@pytest.mark.parametrize(
    "start, type_name",
    [
        (2**53 - 1500, "int64"),
        (10**15 - 1500, "int64"),
        (-(2**63), "int64"),
        (2**64 - 3000, "uint64"),
    ],
)
def test_large_identifiers_stay_exact(start, type_name):
    first, second = create_indexes(3000, 3)
    identifiers = list(range(start, start + 3000))
    table = pyarrow.table(
        {
            "item": pyarrow.array(identifiers + identifiers[::-1], type_name),
            "rater": ["A"] * 3000 + ["B"] * 3000,
            "label": numpy.concatenate([first, second[::-1]]),
        }
    )
    result = accord.kappa(table, id="item", rater="rater", value="label")
    assert result.to_dict()["subjects"] == 3000
    assert result.estimate == pytest.approx(cohen_kappa_score(first, second))


@pytest.mark.parametrize("row_count", [10, 5000])
def test_nested_column_matters_only_if_used(row_count):
    first, second = create_indexes(row_count, 3)
    table = pyarrow.table({"A": first, "spans": [[1, 2]] * row_count, "B": second})
    result = accord.kappa(table, columns=["A", "B"])
    assert result.estimate == pytest.approx(cohen_kappa_score(first, second))
    with pytest.raises(accord.InputError) as raised:
        accord.kappa(table, columns=["A", "B", "spans"])
    assert raised.value.code == "unsupported_format"


def test_error_gives_the_line_of_a_csv_export():
    values = numpy.random.default_rng(3).normal(size=(100_000, 2))
    values[77_777, 1] = numpy.inf
    table = pyarrow.table({"A": values[:, 0], "B": values[:, 1]})
    with pytest.raises(accord.InputError) as raised:
        accord.icc(table.to_reader(30_000), columns=["A", "B"])
    assert (raised.value.line, raised.value.column) == (77_779, 2)


def test_failed_stream_gives_no_result():
    batch = pyarrow.record_batch(list(create_indexes(100, 3)), ["A", "B"])

    def yield_batches():
        yield batch
        raise OSError("connection lost")

    with pytest.raises(accord.InputError, match="connection lost"):
        accord.kappa(pyarrow.RecordBatchReader.from_batches(batch.schema, yield_batches()))


def test_threads_change_no_digit():
    values = numpy.random.default_rng(4).normal(size=(300_000, 1)) + [[0, 0.1, 0.2]]
    values += numpy.random.default_rng(5).normal(size=values.shape)
    assert accord.icc(values, threads=1).to_dict() == accord.icc(values, threads=4).to_dict()
