import csv
import json
import math
import subprocess
import sys

import accord
import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest
from sklearn.metrics import cohen_kappa_score
from support import EXAMPLES, GRADES, assert_same_report, get_command_report

KNEES = EXAMPLES / "knees.csv"
READERS = {
    "path": lambda path: path,
    "pandas": pandas.read_csv,
    "pandas index": lambda path: pandas.read_csv(path, index_col=0 if path == KNEES else None),
    "pandas nullable": lambda path: pandas.read_csv(path, dtype_backend="numpy_nullable"),
    "pandas pyarrow": lambda path: pandas.read_csv(path, dtype_backend="pyarrow"),
    "pandas object": lambda path: pandas.read_csv(path).astype(object),
    "pandas category": lambda path: pandas.read_csv(path).astype("category"),
    "polars": polars.read_csv,
    "polars lazy": polars.scan_csv,
    "pyarrow": lambda path: pyarrow.table(polars.read_csv(path)),
    "pyarrow reader": lambda path: pyarrow.table(polars.read_csv(path)).to_reader(5),
    "duckdb": lambda path: duckdb.read_csv(str(path)),
    "columns": lambda path: polars.read_csv(path).to_dict(as_series=False),
    "records": lambda path: polars.read_csv(path).to_dicts(),
    "rows": lambda path: list(csv.reader(path.read_text().splitlines())),
    "structured array": lambda path: pandas.read_csv(path).to_records(index=False),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    "command, path",
    [("kappa", KNEES), ("icc", EXAMPLES / "judges.csv"), ("compare", EXAMPLES / "judges.csv")],
)
def test_table_matches_command(reader, command, path):
    result = getattr(accord, command)(READERS[reader](path))
    assert_same_report(result, get_command_report(command, path))


def create_pairs(count=500):
    generator = numpy.random.default_rng(1)
    first = generator.integers(0, 4, count)
    return first, numpy.where(generator.random(count) < 0.6, first, generator.integers(0, 4, count))


@pytest.mark.parametrize(
    "convert",
    [
        numpy.asarray,
        list,
        tuple,
        iter,
        lambda values: values[:, None],
        lambda values: polars.Series(values, dtype=polars.Int128),
        pandas.Series,
        pandas.Categorical,
        polars.Series,
        pyarrow.array,
        lambda values: pyarrow.chunked_array([values[:7], values[7:]]),
        lambda values: values.astype(">i2"),
        lambda values: numpy.repeat(values, 2)[::2],
        lambda values: values.astype(str),
    ],
)
@pytest.mark.parametrize("weights", [None, "quadratic"])
def test_vectors_match_scikit_learn(convert, weights):
    first, second = create_pairs()
    result = accord.kappa(convert(first), convert(second), weights=weights)
    assert result.estimate == pytest.approx(cohen_kappa_score(first, second, weights=weights))


def test_vectors_are_raters_whatever_their_names_and_values():
    first, second = pandas.Series([1, 2], name="id"), pandas.Series([1, 2], name="total")
    assert accord.kappa(first, second).to_dict()["subjects"] == 2


@pytest.mark.parametrize("convert", [list, numpy.asarray, polars.Series])
def test_booleans_equal_zero_and_one(convert):
    first, second = (values % 2 for values in create_pairs())
    result = accord.kappa(convert(first), convert(second == 1))
    assert result.estimate == pytest.approx(cohen_kappa_score(first, second))


@pytest.mark.parametrize("missing", [None, math.nan, pandas.NA, pandas.NaT])
@pytest.mark.parametrize("labels", [(0, 1), ("no", "yes"), (False, True)])
def test_missing_values_are_left_out(missing, labels):
    first = [labels[index] for index in (0, 0, 1, 1, 1)] + [missing]
    second = [labels[index] for index in (0, 1, 1, 1, 0, 0)]
    result = accord.kappa(first, second)
    assert (result.to_dict()["subjects"], result.estimate) == (5, pytest.approx(1 / 6))


def test_masked_values_are_missing():
    first = numpy.ma.array([0, 0, 1, 1, 1, 7], mask=[0, 0, 0, 0, 0, 1])
    assert accord.kappa(first, [0, 1, 1, 1, 0, 0]).estimate == pytest.approx(1 / 6)


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow", "series"])
def test_ordered_categorical_gives_the_scale_with_unused_levels(library):
    levels = [*GRADES[:2], "unused", *GRADES[2:]]
    frame = pandas.read_csv(KNEES, index_col=0).astype(pandas.CategoricalDtype(levels, True))
    data = {
        "pandas": frame,
        "polars": polars.read_csv(KNEES).cast(dict.fromkeys(frame, polars.Enum(levels))),
        "pyarrow": pyarrow.Table.from_pandas(frame.reset_index()),
        "series": {
            "patient": list(frame.index),
            "reader A": frame["reader A"],
            "reader B": pyarrow.array(frame["reader B"]),
            "reader C": polars.read_csv(KNEES)["reader C"].cast(polars.Enum(levels)),
        },
    }[library]
    expected = get_command_report(
        "kappa", KNEES, "--weights", "linear", "--categories", ",".join(levels)
    )
    assert_same_report(accord.kappa(data, weights="linear"), expected)


def test_unordered_categorical_gives_no_order():
    with pytest.raises(accord.InputError) as raised:
        accord.kappa(pandas.read_csv(KNEES, index_col=0).astype("category"), weights="linear")
    assert raised.value.code == "unordered_categories"


def test_contingency_tables():
    first, second = create_pairs()
    expected = pytest.approx(cohen_kappa_score(first, second))
    table = pandas.crosstab(first, second)
    assert accord.kappa(table).estimate == expected
    assert accord.kappa(data=table.rename_axis(None)[::-1]).estimate == expected
    assert accord.kappa(table.to_numpy()).estimate == expected
    assert accord.kappa(table.to_numpy().tolist()).estimate == expected


def test_array_has_a_column_per_rater():
    ratings = numpy.loadtxt(
        EXAMPLES / "judges.csv", delimiter=",", skiprows=1, usecols=(-4, -3, -2, -1)
    )
    assert accord.icc(ratings).estimate == pytest.approx(0.29, abs=0.005)  # Shrout and Fleiss


def test_parquet_through_duckdb(tmp_path):
    pyarrow.parquet.write_table(pyarrow.table(polars.read_csv(KNEES)), tmp_path / "knees.parquet")
    result = accord.kappa(duckdb.read_parquet(str(tmp_path / "knees.parquet")))
    assert_same_report(result, get_command_report("kappa", KNEES))


def test_frames_are_joined_by_identifier():
    knees = pandas.read_csv(KNEES)
    frames = {
        name: knees[["patient", name]]
        .rename(columns={name: "grade"})
        .sample(frac=1, random_state=seed)
        for seed, name in enumerate(knees.columns[1:])
    }
    expected = pytest.approx(accord.kappa(KNEES).estimate)
    assert accord.kappa(frames, id="patient").estimate == expected
    assert accord.kappa(*frames.values(), id="patient").estimate == expected


def test_nested_records_are_read_like_json(tmp_path):
    records = [
        {"id": index, "votes": [{"by": "a", "label": int(a)}, {"by": "b", "label": int(b)}]}
        for index, (a, b) in enumerate(zip(*create_pairs(50)))
    ]
    (tmp_path / "votes.json").write_text(json.dumps(records))
    options = {"id": "id", "rater": "votes.by", "value": "votes.label"}
    expected = pytest.approx(cohen_kappa_score(*create_pairs(50)))
    assert accord.kappa(records, **options).estimate == expected
    assert accord.kappa(tmp_path / "votes.json", **options).estimate == expected


def test_labels_are_folded_as_by_the_command():
    result = accord.kappa(["Été", "hiver", "e\u0301te\u0301"], ["ÉTÉ", "Hiver", "été"])
    assert (len(result.to_dict()["categories"]), result.estimate) == (2, 1)


@pytest.mark.parametrize("row_count", [12, 30_000])
@pytest.mark.parametrize("label, function", [("Total", "sum"), ("Mean", "mean")])
def test_summary_row_is_no_subject(row_count, label, function):
    generator = numpy.random.default_rng(1)
    values = generator.normal(50, 10, (row_count, 1)) + generator.normal(0, 5, (row_count, 2))
    frame = pandas.DataFrame(values.round(1), [f"p{i}" for i in range(row_count)], ["A", "B"])
    expected = accord.icc(frame.reset_index(names="id")).estimate
    frame.loc[label] = frame.agg(function)
    assert accord.icc(frame.reset_index(names="id")).estimate == pytest.approx(expected)
    with pytest.raises(accord.InputError) as raised:
        accord.icc(frame.reset_index(drop=True))
    assert raised.value.code == "summary_row"


def test_encoding_applies_to_a_path(tmp_path):
    (tmp_path / "a.csv").write_bytes("A,B\né,é\nà,à\né,à\nà,à\n".encode("cp1252"))
    assert accord.kappa(tmp_path / "a.csv", encoding="cp1252").to_dict()["categories"] == ["é", "à"]


@pytest.mark.parametrize(
    "data, code",
    [
        (([1, 2, 1], [1, 2]), "unequal_lengths"),
        (([[1, 2], [1]],), "unequal_lengths"),
        ((pandas.Series([1, 2]), pandas.Series([2, 1], index=[1, 0])), "misaligned_series"),
        (("book.xlsx",), "unsupported_format"),
        ((pandas.DataFrame(),), "empty_input"),
        ((pandas.DataFrame({"id": [1, 1, 2], "A": list("xyx"), "B": list("xyy")}),), None),
    ],
)
def test_bad_data_is_refused(data, code):
    with pytest.raises(accord.InputError) as raised:
        accord.kappa(*data)
    assert code in (None, raised.value.code)


@pytest.mark.parametrize("data", [(3,), ([1, 2, 1],), (numpy.zeros((2, 2, 2)),), ([1, 2], KNEES)])
def test_wrong_type_is_a_type_error(data):
    with pytest.raises(TypeError):
        accord.kappa(*data)


def test_lists_need_no_other_package():
    script = (
        "import accord, sys; accord.kappa([1, 2, 1], [1, 2, 2]).to_dict();"
        "print({'numpy', 'pandas', 'polars', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
