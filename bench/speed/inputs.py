"""Seeded inputs. A file is made once, and again whenever a module of inputs changes."""

import shutil
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray

BUILD = Path(__file__).resolve().parents[2] / "build"
INPUT_DIRECTORY = BUILD / "bench" / "inputs"

WORDS = ("normal", "benign", "atypical", "suspicious", "malignant")
ACCENTED = ("bénin", "intermédiaire", "sévère", "très sévère", "à revoir")
PHRASES = tuple(f"invasive carcinoma of no special type: {word}" for word in WORDS)
DIGITS = ("1", "2", "3", "4", "5")
CODES = tuple(f"C{code:03}" for code in range(200))

Table = Callable[[int], pl.DataFrame]
Writer = Callable[[pl.DataFrame, Path], None]


def name_rater_columns(values: NDArray[Any]) -> pl.DataFrame:
    return pl.DataFrame({f"rater{i + 1}": column for i, column in enumerate(values.T)})


def make_ratings(raters: int, labels: Sequence[str]) -> Table:
    """Each rater gives the true category 7 times in 10, and otherwise picks any."""

    def make(subjects: int) -> pl.DataFrame:
        random = np.random.default_rng(1)
        truth = random.integers(len(labels), size=(subjects, 1), dtype=np.uint8)
        guess = random.integers(len(labels), size=(subjects, raters), dtype=np.uint8)
        codes = name_rater_columns(np.where(random.random(guess.shape) < 0.7, truth, guess))
        return codes.select(pl.all().replace_strict(range(len(labels)), labels))

    return make


def make_measurements(raters: int, decimals: int = 3) -> Table:
    def make(subjects: int) -> pl.DataFrame:
        random = np.random.default_rng(2)
        truth = random.normal(50, 10, (subjects, 1))
        offsets = random.normal(0, 2, raters)
        error = random.normal(0, 5, (subjects, raters))
        return name_rater_columns((truth + offsets + error).round(decimals))

    return make


def add_missing(table: Table) -> Table:
    """Leaves out a fifth of the values."""

    def make(subjects: int) -> pl.DataFrame:
        random = np.random.default_rng(3)
        frame = table(subjects)
        return frame.select(
            pl.when(pl.Series(random.random(subjects) >= 0.2)).then(name) for name in frame.columns
        )

    return make


def add_id(table: Table, pattern: str = "P{}") -> Table:
    identifier = pl.format(pattern, pl.int_range(pl.len())).alias("id")
    return lambda subjects: table(subjects).select(identifier, pl.all())


def add_notes(table: Table) -> Table:
    note = pl.format('Case {}, "seen twice".\nTo be reviewed.', pl.int_range(pl.len()))
    return lambda subjects: table(subjects).with_columns(note=note)


def add_count(table: Table) -> Table:
    count = (pl.int_range(pl.len()) % 97 + 1).alias("n")
    return lambda subjects: table(subjects).with_columns(count)


def convert_to_counts(table: Table, labels: Sequence[str]) -> Table:
    counts = [pl.sum_horizontal(pl.all() == label).alias(label) for label in labels]
    return lambda subjects: table(subjects).select(counts)


def convert_to_long(table: Table, pool: int) -> Table:
    """A shuffled row per rating. Each subject has its own raters, out of `pool`."""

    def make(subjects: int) -> pl.DataFrame:
        random = np.random.default_rng(4)
        wide = table(subjects)
        steps = random.integers(1, pool // wide.width + 1, wide.shape)
        raters = (random.integers(pool, size=(subjects, 1)) + steps.cumsum(1)) % pool
        rows = pl.DataFrame(
            {
                "subject": np.tile(np.arange(subjects), wide.width),
                "rater": raters.T.ravel(),
                "value": pl.concat(wide.get_columns()),
            }
        )
        return rows[random.permutation(rows.height)].with_columns(
            subject=pl.format("s{}", "subject"), rater=pl.format("r{}", "rater")
        )

    return make


def make_csv_writer(**dialect: Any) -> Writer:
    def write(frame: pl.DataFrame, path: Path) -> None:
        frame.write_csv(path, **dialect)

    return write


def write_transposed(frame: pl.DataFrame, path: Path) -> None:
    path.write_text("".join(f"{row.name},{row.str.join(',').item()}\n" for row in frame))


def write_windows_1252(frame: pl.DataFrame, path: Path) -> None:
    path.write_text(frame.write_csv(), encoding="windows-1252")


def write_parquet(frame: pl.DataFrame, path: Path) -> None:
    frame.write_parquet(path)


def write_xlsx(frame: pl.DataFrame, path: Path) -> None:
    frame.pipe(convert_to_pandas).to_excel(path, index=False, engine="openpyxl")


def write_dta(frame: pl.DataFrame, path: Path) -> None:
    frame.pipe(convert_to_pandas).to_stata(path, write_index=False, version=118)


def write_sav(frame: pl.DataFrame, path: Path) -> None:
    import pyreadstat  # not in every environment of peers

    pyreadstat.write_sav(frame.pipe(convert_to_pandas), path, row_compress=True)


def convert_to_pandas(frame: pl.DataFrame) -> Any:
    return pd.DataFrame(frame.to_dict(as_series=False))


def write_ods(frame: pl.DataFrame, path: Path) -> None:
    """Text cells, as LibreOffice writes them. The usual writers take minutes at this size."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f"<table:table-row>{cell * frame.width}</table:table-row>"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    rows = "".join(row.format(*cells) for cells in [frame.columns, *frame.rows()])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Ratings">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


@dataclass(frozen=True)
class Input:
    name: str
    table: Table
    write: Writer = make_csv_writer()  # noqa: RUF009

    def get_path(self, subjects: int) -> Path:
        path = INPUT_DIRECTORY / f"{subjects}-{self.name}"
        if not path.exists():
            unfinished = path.with_name(f"unfinished-{self.name}")
            self.write(self.table(subjects), unfinished)
            unfinished.rename(path)
        return path


def discard_stale_inputs() -> None:
    source = b"".join(
        path.read_bytes() for path in sorted(Path(__file__).parent.glob("*inputs.py"))
    )
    stamp = INPUT_DIRECTORY / "made-by"
    if not stamp.exists() or stamp.read_bytes() != source:
        shutil.rmtree(INPUT_DIRECTORY, ignore_errors=True)
        INPUT_DIRECTORY.mkdir(parents=True)
        stamp.write_bytes(source)
