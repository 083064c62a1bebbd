import re

import accord
import numpy
import pandas
import pytest
from support import EXAMPLES, GRADES, assert_same_report, get_command_report, run_command


def create_study():
    """Invented ratings of two variables by two raters."""
    generator = numpy.random.default_rng(6)
    grade, size = generator.integers(0, 4, 40), generator.normal(30, 5, 40)
    frame = pandas.DataFrame({"patient": range(101, 141), "site": ["Lyon, Sud", "Nice"] * 20})
    for rater in "AB":
        frame[f"grade_{rater}"] = numpy.clip(grade + generator.choice([-1, 0, 0, 0, 1], 40), 0, 3)
        frame[f"size_{rater}"] = (size + generator.normal(0, 1, 40)).round(1)
    return frame


ROLES = {"id": "patient", "pattern": "{variable}_{rater}"}
ROLE_ARGUMENTS = ["--id", "patient", "--pattern", "{variable}_{rater}"]


@pytest.mark.parametrize(
    "options, arguments",
    [
        ({"level": 0.9}, ["--level", "90"]),
        ({"by": "site"}, ["--by", "site"]),
        ({"where": {"site": "Lyon, Sud"}}, ["--where", 'site="Lyon, Sud"']),
        ({"where": ["site!=Nice"]}, ["--where", "site!=Nice"]),
        ({"complete_only": True, "pool": False, "by": None}, ["--complete-only"]),
        (
            {"for_": {"grade": {"weights": "linear", "recode": {3: 2}}, ("size",): {"model": 3}}},
            "--for grade --weights linear --recode 3=2 --for size --model 3".split(),
        ),
    ],
)
def test_native_values_match_command_line(options, arguments):
    frame = create_study()
    expected = get_command_report(
        "study", "-", *ROLE_ARGUMENTS, *arguments, csv_text=frame.to_csv(index=False)
    )
    assert_same_report(accord.study(frame, **options, **ROLES), expected)


def test_every_option_of_the_command_is_a_keyword():
    names = set(re.findall(r"^ +--([a-z-]+)", run_command("--help"), re.MULTILINE))
    keywords = {"for_" if name == "for" else name.replace("-", "_") for name in names}
    assert keywords - {"help", "version"} == set(accord._options.OPTIONS)


def test_matrix_of_weights(tmp_path):
    penalties = abs(numpy.subtract.outer(range(4), range(4)))
    named = pandas.DataFrame(penalties, GRADES, GRADES)
    named.to_csv(tmp_path / "weights.csv")
    path = EXAMPLES / "knees.csv"
    expected = pytest.approx(accord.kappa(path, weights="linear", categories=GRADES).estimate)
    assert accord.kappa(path, weights=penalties, categories=GRADES).estimate == expected
    assert accord.kappa(path, weights=named).estimate == expected
    assert accord.kappa(path, weights=tmp_path / "weights.csv").estimate == expected


def test_settings_file_is_shared_with_the_command(tmp_path):
    frame, path = create_study(), tmp_path / "settings.json"
    result = accord.study(frame, **ROLES, for_={"grade": {"weights": "linear"}}, save_settings=path)
    assert accord.study(frame, settings=path).to_dict() == result.to_dict()
    csv_text = frame.to_csv(index=False)
    assert_same_report(
        result, get_command_report("study", "-", "--settings", path, csv_text=csv_text)
    )


def test_unknown_option_suggests_a_keyword():
    with pytest.raises(TypeError, match="Did you mean weights"):
        accord.kappa([1, 2], [1, 2], weight="linear")


def test_option_of_another_command_is_refused_by_its_keyword():
    with pytest.raises(accord.InputError, match="error_ratio") as raised:
        accord.kappa([1, 2], [1, 2], error_ratio=2)
    assert "--" not in str(raised.value)


@pytest.mark.parametrize("lang", ["en", "fr", "es"])
def test_remedies_are_calls_that_work(lang):
    data = create_study()
    with pytest.raises(accord.InputError) as raised:
        accord.kappa(data, level=0.9, lang=lang)
    assert raised.value.remedies and "--" not in str(raised.value)
    for remedy in raised.value.remedies:
        assert str(remedy) in str(raised.value) and remedy.options["level"] == 0.9
        assert isinstance(eval(str(remedy), {"accord": accord, "data": data}), accord.Result)


def test_fail_under_raises_with_the_result():
    assert accord.kappa([[20, 5], [10, 15]], fail_under=0.3).estimate == pytest.approx(0.4)
    with pytest.raises(accord.ThresholdError) as raised:
        accord.kappa([[20, 5], [10, 15]], fail_under=0.5)
    assert raised.value.result.estimate == pytest.approx(0.4)


def test_failed_variable_warns_and_keeps_the_others():
    with pytest.warns(accord.PartialResultWarning, match="grade"):
        result = accord.study(create_study(), **ROLES, for_={"grade": {"categories": [0, 1]}})
    assert result["size"].estimate > 0.9
    assert list(result.to_pandas()["error"].notna()) == [True, False]
    with pytest.raises(accord.InputError):
        result["grade"].estimate


def test_outputs_are_written_but_never_over_an_input(tmp_path):
    path = tmp_path / "knees.csv"
    path.write_bytes((EXAMPLES / "knees.csv").read_bytes())
    accord.kappa(path, output=tmp_path / "report.md", plot=tmp_path / "figure.svg")
    assert (tmp_path / "report.md").read_text() == run_command(
        "kappa", path, "--format", "markdown"
    )
    assert "<svg" in (tmp_path / "figure.svg").read_text()
    with pytest.raises(accord.InputError):
        accord.kappa(path, disagreements=path)
    assert path.read_bytes() == (EXAMPLES / "knees.csv").read_bytes()
