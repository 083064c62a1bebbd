"""What is timed for whole studies: targets beside their peers, and designs without one."""

from dataclasses import replace

import inputs
import peers
import study_inputs as study
from cases import M, METHODS_CSV, STATSMODELS, Case, Peer, make_python_peer, run_r
from inputs import BUILD, DIGITS, WORDS, Input, Table
from measure import time_call

FLEISS = "coefficients.fleiss"
PATTERN = ("--id", "id", "--pattern", "{variable}_{rater}")
THREE = inputs.make_ratings(3, WORDS)
THREE_MEASURED = inputs.make_measurements(3)
RATER_COLUMNS = ("--id", "id", "--columns", "rater*")


def make_files_case(title: str, file_count: int, subjects: int, peer: Peer | None) -> Case:
    first, *others = (
        Input(f"of{file_count}-{index + 1}.csv", study.make_rater_file(index, file_count))
        for index in range(file_count)
    )
    arguments = ("kappa", "--id", "id")
    return Case(title, first, subjects, arguments, FLEISS, peer, other_inputs=tuple(others))


def make_shape(title: str, name: str, table: Table, subjects: int, *arguments: str) -> Case:
    return Case(title, Input(f"{name}.csv", table), subjects, arguments, "", None)


PASSING_BABLOK = Case(
    "Passing-Bablok",
    METHODS_CSV,
    5000,
    ("compare", "--regression", "passing-bablok"),
    "regression.slope",
    Peer("mcr", lambda path: run_r("mcr", path), tolerance=1e-6),
    target=50,
)

TARGETS = [
    Case(
        "`study`, 8 variables, 3 raters",
        Input("study.csv", study.make_variables(8)),
        500_000,
        ("study", *PATTERN),
        FLEISS,
        Peer("polars", lambda path: time_call(lambda: peers.estimate_study(path))),
        max_megabytes=64,
    ),
    replace(
        make_files_case(
            "Three shuffled files, joined",
            3,
            M,
            Peer("polars", lambda path: time_call(lambda: peers.estimate_joined(path))),
        ),
        target=2,
        max_megabytes=256,
    ),
    Case(
        "JSON Lines, 5 ratings each",
        Input(
            "long.jsonl",
            inputs.convert_to_long(inputs.make_ratings(5, WORDS), 2000),
            study.write_json_lines,
        ),
        400_000,
        ("kappa",),
        FLEISS,
        make_python_peer(
            STATSMODELS, peers.load_json_lines, peers.make_long_fleiss_estimator(WORDS)
        ),
        target=2,
        max_megabytes=256,
    ),
    Case(
        "Replicates, 4 raters, 3 readings, a tenth missing",
        Input("replicates.csv", study.make_replicates(4, 3)),
        3000,
        ("icc", "--id", "subject", "--rater", "rater", "--replicate", "session", "--value", "4"),
        "replicates.inter",
        Peer("lme4", lambda path: run_r("replicates", path), tolerance=1e-3),
        target=50,
    ),
    PASSING_BABLOK,
]

SHAPES = [
    replace(PASSING_BABLOK, title="Passing-Bablok, a million pairs", subjects=M, peer=None),
    make_shape(
        "500 variables", "500", study.make_variables(500, DIGITS), 20_000, "study", *PATTERN
    ),
    make_shape("`--pool`", "study", study.make_variables(8), 100_000, "kappa", *PATTERN, "--pool"),
    make_files_case("100 files", 100, 20_000, None),
    *(
        make_shape(f"{command}, {title}", f"{command}-{name}", table, M, command, *arguments)
        for command, source in (
            ("kappa", THREE),
            ("icc", THREE_MEASURED),
            ("compare", THREE_MEASURED),
        )
        for title, name, table, arguments in (
            (
                "1,000 groups",
                "groups",
                study.add_groups(source, 1000),
                (*RATER_COLUMNS, "--by", "site"),
            ),
            (
                "clusters of 3",
                "clusters",
                study.add_clusters(source),
                (*RATER_COLUMNS, "--cluster", "patient"),
            ),
        )
    ),
    make_shape("`--reference`", "three", THREE, M, "kappa", "--reference", "rater1,rater2"),
    make_shape(
        "`--disagreements`",
        "three-id",
        inputs.add_id(THREE),
        M,
        "kappa",
        "--disagreements",
        str(BUILD / "bench" / "disagreements.csv"),
    ),
    make_shape(
        "`--multi-label`", "multi", study.make_multi_labels, M, "kappa", "--multi-label", "|"
    ),
]
