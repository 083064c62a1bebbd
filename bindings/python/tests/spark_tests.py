"""Run by `make test-spark`, against PySpark in local mode."""

import accord
import numpy
import pandas
import pytest
from pyspark.sql import SparkSession

ROW_COUNT = 20_000


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    session = (
        SparkSession.builder.master("local[2]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse")))
        .getOrCreate()
    )
    yield session
    session.stop()


@pytest.fixture
def load_frame(spark, tmp_path):
    def load_through_parquet(frame):
        frame.to_parquet(tmp_path / "ratings.parquet", index=False)
        return spark.read.parquet(str(tmp_path / "ratings.parquet"))

    return load_through_parquet


def create_ratings():
    """Invented labels, a twentieth of them missing."""
    generator = numpy.random.default_rng(7)
    truth = generator.integers(0, 3, ROW_COUNT)
    frame = pandas.DataFrame({"id": range(ROW_COUNT)})
    for rater in ("rater.1", "rater.2", "rater.3"):
        noise = generator.integers(0, 3, ROW_COUNT)
        labels = numpy.array(["low", "moyen", "élevé"], object)[
            numpy.where(generator.random(ROW_COUNT) < 0.7, truth, noise)
        ]
        frame[rater] = numpy.where(generator.random(ROW_COUNT) < 0.05, None, labels)
    return frame


def assert_same_results(actual, expected):
    assert [part.to_dict()["subjects"] for part in actual] == [
        part.to_dict()["subjects"] for part in expected
    ]
    pandas.testing.assert_frame_equal(actual.to_pandas(), expected.to_pandas(), rtol=1e-9)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"id": "id", "weights": "linear", "categories": ["low", "moyen", "élevé"]},
        {"columns": [2, 4]},
    ],
)
def test_wide_frame_matches_pandas(load_frame, options):
    frame = create_ratings()
    assert_same_results(accord.kappa(load_frame(frame), **options), accord.kappa(frame, **options))


@pytest.mark.parametrize("options", [{"by": "site"}, {"where": {"site": "b"}}, {"count": "n"}])
def test_groups_filters_and_counts(load_frame, options):
    frame = create_ratings().assign(site=["a", "b"] * (ROW_COUNT // 2), n=lambda x: x["id"] % 5 + 1)
    options = {**options, "id": "id", "columns": ["rater.1", "rater.2"]}
    assert_same_results(accord.kappa(load_frame(frame), **options), accord.kappa(frame, **options))


def test_long_frame_sorted_by_rater(load_frame):
    frame = create_ratings().melt("id", var_name="annotator", value_name="label")
    result = accord.kappa(load_frame(frame), id="id", rater="annotator", value="label")
    assert_same_results(result, accord.kappa(create_ratings()))


def test_only_counts_are_collected(spark, monkeypatch):
    frame = spark.range(3_000_000).selectExpr("id % 3 AS a", "if(id % 4 = 0, 0, id % 3) AS b")
    collect, row_counts = type(frame).collect, []

    def record_collect(self):
        rows = collect(self)
        row_counts.append(len(rows))
        return rows

    monkeypatch.setattr(type(frame), "collect", record_collect)
    # Observed agreement is 5/6 and chance agreement 1/3.
    assert accord.kappa(frame).estimate == pytest.approx(0.75)
    assert max(row_counts) == 5


def test_late_repeated_subject_is_refused(load_frame):
    frame = create_ratings()
    frame.loc[ROW_COUNT - 1, "id"] = 5
    with pytest.raises(accord.InputError) as raised:
        accord.kappa(load_frame(frame), id="id")
    assert raised.value.code == "repeated_subject"


def test_analysis_that_needs_rows_is_refused(spark):
    with pytest.raises(accord.OptionError, match="toArrow"):
        accord.icc(spark.range(10).selectExpr("id AS a", "id AS b"))
