"""What is timed: an input, accord's arguments, and the peer that gives the same answer."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import inputs
import peers
import polars as pl
from inputs import ACCENTED, BUILD, CODES, DIGITS, PHRASES, WORDS, Input, make_csv_writer
from measure import Timed, capture_output, time_call

M = 1_000_000


@dataclass(frozen=True)
class Peer:
    name: str
    run: Callable[[Path], Timed]
    tolerance: float = 1e-9


def make_python_peer(name: str, load: peers.Load, estimate: peers.Estimate) -> Peer:
    return Peer(name, lambda path: time_call(lambda: estimate(load(path))))


def run_r(package: str, path: Path) -> Timed:
    script = Path(__file__).with_name("peers.R")
    estimate, seconds = capture_output(["Rscript", "--vanilla", script, package, path]).split()
    return Timed(float(seconds), float(estimate))


@dataclass(frozen=True)
class Case:
    title: str
    input: Input
    subjects: int
    arguments: tuple[str, ...]
    key: str  # of the estimate object in accord's JSON
    peer: Peer | None
    target: int = 4
    other_inputs: tuple[Input, ...] = ()  # read with `input`, as several files
    max_megabytes: float = math.inf


STATSMODELS = "polars + statsmodels"
NUMPY = "polars + numpy"
TEXT = peers.make_scanner(pl.Categorical)
NUMBERS = peers.make_scanner(pl.Float64)
LME4 = Peer("lme4", lambda path: run_r("lme4", path), tolerance=1e-4)
IRR = Peer("irr, with its start-up", lambda path: time_call(lambda: run_r("irr", path).estimate))


def make_cohen_case(
    title: str, source: Input, subjects: int, *options: str, load: peers.Load = TEXT
) -> Case:
    peer = make_python_peer(STATSMODELS, load, peers.estimate_cohen)
    return Case(title, source, subjects, ("kappa", *options), "coefficients.cohen", peer)


def make_fleiss_case(
    title: str, source: Input, subjects: int, peer: Peer | None, *options: str
) -> Case:
    return Case(title, source, subjects, ("kappa", *options), "coefficients.fleiss", peer)


def make_fleiss_peer(labels: tuple[str, ...]) -> Peer:
    return make_python_peer(
        STATSMODELS,
        peers.make_scanner(pl.Enum(labels)),
        peers.make_fleiss_estimator(range(len(labels))),
    )


def make_icc_case(
    title: str, source: Input, subjects: int, peer: Peer | None, *options: str
) -> Case:
    return Case(title, source, subjects, ("icc", *options), "forms.icc2", peer)


def make_icc_peer(load: peers.Load = NUMBERS) -> Peer:
    return make_python_peer(NUMPY, load, peers.estimate_icc)


PAIRS = inputs.make_ratings(2, WORDS)
EIGHT = inputs.make_ratings(8, WORDS)
TEN = inputs.make_measurements(10)
PAIRS_CSV = Input("pairs.csv", PAIRS)
EIGHT_CSV = Input("eight.csv", EIGHT)
TEN_CSV = Input("ten.csv", TEN)
GAPS_CSV = Input("gaps.csv", inputs.add_missing(inputs.make_measurements(6)))
METHODS_CSV = Input("methods.csv", inputs.make_measurements(2))
FLEISS_OF_DIGITS = make_python_peer(
    STATSMODELS, peers.make_scanner(pl.Int8), peers.make_fleiss_estimator(range(1, 6))
)
FIFTY = make_fleiss_case(
    "Fleiss, 50 raters",
    Input("fifty.csv", inputs.make_ratings(50, WORDS)),
    100_000,
    make_fleiss_peer(WORDS),
)
COMPARE = Case(
    "compare",
    METHODS_CSV,
    3 * M,
    ("compare",),
    "upper_limit",
    make_python_peer("polars", NUMBERS, peers.estimate_upper_limit),
)

TARGETS = [
    make_cohen_case("kappa, pairs of words", PAIRS_CSV, 10 * M),
    make_fleiss_case("Fleiss, 8 raters, words", EIGHT_CSV, M, make_fleiss_peer(WORDS)),
    make_fleiss_case(
        "Fleiss, 8 raters, digits",
        Input("digits.csv", inputs.make_ratings(8, DIGITS)),
        M,
        FLEISS_OF_DIGITS,
    ),
    make_fleiss_case(
        "long, 5 shuffled ratings each, 2,000 raters",
        Input("long.csv", inputs.convert_to_long(inputs.make_ratings(5, WORDS), 2000)),
        400_000,
        make_python_peer(STATSMODELS, TEXT, peers.make_long_fleiss_estimator(WORDS)),
    ),
    make_icc_case("ICC, 10 raters, decimals", TEN_CSV, M, make_icc_peer()),
    replace(make_icc_case("ICC, 6 raters, a fifth missing", GAPS_CSV, 20_000, LME4), target=100),
    replace(
        make_icc_case("ICC, 4 raters", Input("four.csv", inputs.make_measurements(4)), 2000, IRR),
        target=200,
    ),
]


def make_workbook_case(name: str, write: inputs.Writer) -> Case:
    case = make_cohen_case(name, Input(f"pairs.{name}", PAIRS, write), 200_000)
    return replace(
        case, peer=make_python_peer("polars + calamine", peers.load_workbook, peers.estimate_cohen)
    )


def make_dataset_case(name: str, write: inputs.Writer, load: peers.Load) -> Case:
    source = Input(f"six.{name}", inputs.make_measurements(6), write)
    return make_icc_case(
        f"{name}, ICC, 6 raters",
        source,
        200_000,
        make_python_peer("pandas + numpy", load, peers.estimate_icc),
    )


def make_output_case(case: Case, title: str, *options: str) -> Case:
    return replace(case, title=title, arguments=(*case.arguments, *options), peer=None)


FEATURES = [
    make_cohen_case(
        "quoted cells", Input("quoted.csv", PAIRS, make_csv_writer(quote_style="always")), 3 * M
    ),
    make_cohen_case(
        "CRLF", Input("crlf.csv", PAIRS, make_csv_writer(line_terminator="\r\n")), 3 * M
    ),
    make_cohen_case(
        "spaces",
        Input("spaces.txt", PAIRS, make_csv_writer(separator=" ")),
        3 * M,
        load=peers.make_scanner(pl.Categorical, separator=" "),
    ),
    make_cohen_case("an id column", Input("id.csv", inputs.add_id(PAIRS)), 3 * M),
    make_cohen_case(
        "file names as ids", Input("names.csv", inputs.add_id(PAIRS, "scan_{}.png")), 3 * M
    ),
    make_cohen_case("gaps", Input("pairs-gaps.csv", inputs.add_missing(PAIRS)), 3 * M),
    make_cohen_case(
        "accented labels", Input("accented.csv", inputs.make_ratings(2, ACCENTED)), 3 * M
    ),
    make_cohen_case("labels of 50 bytes", Input("phrases.csv", inputs.make_ratings(2, PHRASES)), M),
    make_cohen_case(
        "notes with line breaks",
        Input("notes.csv", inputs.add_notes(PAIRS)),
        M,
        "--columns",
        "rater1,rater2",
    ),
    make_cohen_case("200 categories", Input("codes.csv", inputs.make_ratings(2, CODES)), 3 * M),
    make_cohen_case(
        "`--count`", Input("count.csv", inputs.add_count(PAIRS)), 3 * M, "--count", "n"
    ),
    make_cohen_case(
        "`--encoding`",
        Input("1252.csv", inputs.make_ratings(2, ACCENTED), inputs.write_windows_1252),
        3 * M,
        "--encoding",
        "windows-1252",
        load=peers.load_windows_1252,
    ),
    make_cohen_case(
        "`--transpose`",
        Input("transposed.csv", PAIRS, inputs.write_transposed),
        M,
        "--transpose",
        load=peers.load_transposed,
    ),
    FIFTY,
    make_output_case(FIFTY, "Fleiss, 50 raters, with each pair's kappa", "--details"),
    make_fleiss_case(
        "Fleiss, 8 raters, 200 categories",
        Input("eight-codes.csv", inputs.make_ratings(8, CODES)),
        200_000,
        make_fleiss_peer(CODES),
    ),
    make_fleiss_case(
        "counts by category",
        Input("counts.csv", inputs.convert_to_counts(EIGHT, WORDS)),
        M,
        make_python_peer(STATSMODELS, NUMBERS, peers.estimate_fleiss_from_counts),
        "--layout",
        "counts",
    ),
    make_icc_case(
        "ICC, semicolons and decimal commas",
        Input("semicolons.csv", TEN, make_csv_writer(separator=";", decimal_comma=True)),
        500_000,
        make_icc_peer(peers.make_scanner(pl.Float64, separator=";", decimal_comma=True)),
    ),
    make_icc_case(
        "ICC, 6 decimals",
        Input("six-decimals.csv", inputs.make_measurements(10, 6)),
        300_000,
        make_icc_peer(),
    ),
    make_icc_case(
        "ICC, 17 digits",
        Input("precise.csv", inputs.make_measurements(10, 15)),
        300_000,
        make_icc_peer(),
    ),
    make_icc_case(
        "ICC, 50 raters",
        Input("fifty-measures.csv", inputs.make_measurements(50)),
        100_000,
        make_icc_peer(),
    ),
    make_icc_case(
        "ICC, 6 raters, a fifth NA",
        Input("na.csv", GAPS_CSV.table, make_csv_writer(null_value="NA")),
        M,
        None,
    ),
    make_icc_case(
        "ICC, long, 5 raters",
        Input("long-measures.csv", inputs.convert_to_long(inputs.make_measurements(5), 5)),
        400_000,
        make_python_peer(NUMPY, NUMBERS, peers.estimate_long_icc),
    ),
    COMPARE,
    make_output_case(COMPARE, "compare, HTML report", "--format", "html"),
    make_output_case(COMPARE, "compare, SVG figure", "--plot", str(BUILD / "bench" / "figure.svg")),
    make_workbook_case("xlsx", inputs.write_xlsx),
    make_workbook_case("ods", inputs.write_ods),
    make_dataset_case("sav", inputs.write_sav, peers.load_spss),
    make_dataset_case("dta", inputs.write_dta, peers.load_stata),
]
