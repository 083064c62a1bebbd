import math
import pickle
import re
import signal
import threading
from html import unescape

import accord
import numpy
import pyarrow
import pytest
from support import EXAMPLES, ROOT, assert_same_report, get_command_report, run_command
from test_options import ROLES, create_study

KNEES = EXAMPLES / "knees.csv"


@pytest.mark.parametrize("lang", ["en", "fr", "es"])
def test_reports_are_those_of_the_command(lang):
    result = accord.kappa(KNEES, lang=lang)
    assert str(result) == run_command("kappa", KNEES, "--lang", lang)
    assert result.to_dict() == get_command_report("kappa", KNEES, "--lang", lang)
    assert result.render("html") == run_command("kappa", KNEES, "--lang", lang, "--format", "html")


def test_leading_estimate_and_intervals():
    expected = get_command_report("kappa", KNEES)["coefficients"]["gwet"]
    result = accord.kappa(KNEES, coefficient="gwet")
    assert result.estimate == expected["estimate"]
    assert result.ci == (expected["ci_lower"], expected["ci_upper"])
    assert result.calibrated_ci == (expected["calibrated_lower"], expected["calibrated_upper"])
    assert result.to_pandas().set_index("statistic").loc["gwet", "se"] == expected["se"]
    assert len(result.to_pandas("by_rater")) == 3
    assert accord.compare([3, 5, 8, 9], [1, 4, 5, 7]).estimate == 2


def test_undefined_estimate_is_nan():
    result = accord.kappa(["a", "a", "a"], ["a", "a", "a"])
    assert math.isnan(result.estimate) and math.isnan(result.ci.lower)


def test_plan():
    result = accord.plan("icc", expect=0.85, raters=4, width=0.2)
    expected = get_command_report(*"plan icc --expect 0.85 --raters 4 --width 0.2".split())
    assert_same_report(result, expected)
    assert result.estimate == expected["subjects"]
    assert result.to_pandas().to_dict("records") == expected["choices"]


def test_study_has_a_result_per_variable_and_group():
    frame = create_study()
    result = accord.study(frame, **ROLES, by="site")
    nice = frame[frame["site"] == "Nice"]
    expected = accord.icc(nice["size_A"], nice["size_B"])
    assert result["size", "Nice"].estimate == pytest.approx(expected.estimate)
    assert list(result.to_pandas()["estimate"]) == [part.estimate for part in result.results]
    assert len(result.to_pandas("differences")) == 2
    with pytest.raises(AttributeError, match="6 analyses"):
        result.estimate


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_disagreements_keep_labels_as_written(lang):
    data = {"item": ["=a", "b", "c", "d"], "A": ["-", "+", "+", "-"], "B": ["+", "+", "+", "-"]}
    result = accord.kappa(data, id="item", columns=["A", "B"], disagreements=True, lang=lang)
    assert result.to_pandas("disagreements").iloc[:, :3].to_numpy().tolist() == [["=a", "-", "+"]]


def test_notebook_html_escapes_labels():
    html = accord.kappa(["<script>", "b", "b"], ["<script>", "b", "<script>"])._repr_html_()
    assert "<script>" in unescape(html) and "<script" not in html and "<svg" in html


def test_results_and_errors_can_be_pickled():
    result = accord.study(create_study(), **ROLES)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_dict(), str(copy["size"])) == (result.to_dict(), str(result["size"]))
    with pytest.raises(accord.InputError) as raised:
        accord.kappa(create_study())
    error = pickle.loads(pickle.dumps(raised.value))
    assert (str(error), error.code) == (str(raised.value), raised.value.code)


@pytest.fixture
def default_interrupt_handler():
    """A background job inherits an ignored SIGINT, and Python then installs no handler."""
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous_handler)


@pytest.mark.usefixtures("default_interrupt_handler")
def test_other_threads_run_and_ctrl_c_stops_a_call():
    """The stream would take minutes. It is read without Python code, so only a call that releases
    the GIL lets the timer's thread send the signal."""
    column = numpy.arange(1_000_000) % 3
    batch = pyarrow.record_batch([column, column], ["A", "B"])
    reader = pyarrow.Table.from_batches([batch] * 20_000).to_reader()
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        accord.kappa(reader, columns=["A", "B"])
    assert accord.kappa([[20, 5], [10, 15]]).estimate == pytest.approx(0.4)


def test_examples_of_the_manual(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    scope = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, scope)
        expected_lines = re.findall(r"^ *print\(.*\)  # (.*)$", example, re.MULTILINE)
        assert capsys.readouterr().out.splitlines() == expected_lines
