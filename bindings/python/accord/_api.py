"""The public functions, one per command."""

import warnings
from typing import Any, Literal

from . import _spark
from ._errors import PartialResultWarning, ThresholdError
from ._job import Call, run_job
from ._outputs import check_output_paths, write_outputs
from ._result import Result, list_failures
from ._sources import create_input


def kappa(*data: Any, **options: Any) -> Result:
    """Measure agreement on categories: Cohen's and Fleiss's kappa, Gwet's AC1, alpha and others.

    Args:
        data: One table: a pandas, polars, pyarrow, DuckDB or Spark table, a 2-D array, a list of
            rows or records, a dict of columns, or the path of a CSV or JSON file. Or one sequence
            of ratings per rater, as in ``kappa(y1, y2)``. Or several tables, joined by ``id``;
            a dict of tables names them.
        options: Those of ``accord kappa``, such as ``weights="linear"``, ``categories=[...]``,
            ``columns=[...]``, ``id="patient"``, ``by="site"`` or ``level=0.9``.

    Raises:
        InputError: The data or the options must change; see its ``remedies``.
        ThresholdError: A leading estimate is below ``fail_under``.
    """
    return run_command("kappa", data, options)


def icc(*data: Any, **options: Any) -> Result:
    """Measure the reliability of measurements with the six intraclass correlations.

    Args:
        data: As for :func:`kappa`, except Spark.
        options: Those of ``accord icc``, such as ``model=3``, ``unit="average"`` or
            ``replicate="session"``.
    """
    return run_command("icc", data, options)


def compare(*data: Any, **options: Any) -> Result:
    """Compare measuring methods by their bias and limits of agreement (Bland-Altman).

    Args:
        data: As for :func:`kappa`, except Spark. Differences are first minus second.
        options: Those of ``accord compare``, such as ``acceptable=5``, ``ratio=True`` or
            ``regression="passing-bablok"``.
    """
    return run_command("compare", data, options)


def study(*data: Any, **options: Any) -> Result:
    """Analyse every variable of a study, each by the analysis that suits its scale.

    Args:
        data: As for :func:`kappa`, except Spark.
        options: Those of ``accord study``, such as ``pattern="{variable}_{rater}"`` or
            ``for_={"grade": {"weights": "linear"}}``.

    Warns:
        PartialResultWarning: Some variables could not be analysed.
    """
    return run_command("study", data, options)


def plan(analysis: Literal["kappa", "icc", "compare"], **options: Any) -> Result:
    """Find the subjects needed for an interval's ``width``, or the width that ``subjects`` give.

    Args:
        analysis: The analysis that the study will use.
        options: Those of ``accord plan``, such as ``expect=0.8``, ``width=0.2`` or ``raters=3``.
    """
    return run_command(f"plan {analysis}", (), options)


def run_command(command: str, data: tuple[Any, ...], options: dict[str, Any]) -> Result:
    if not data and "data" in options:
        data = (options.pop("data"),)
    call = Call(command, {name: value for name, value in options.items() if value is not None})
    if len(data) == 1 and _spark.is_spark_frame(data[0]):
        job_input = _spark.create_input(data[0], call)
    else:
        job_input = create_input(data)
    check_output_paths(call.options, job_input.paths)
    job = run_job(call, job_input)
    result = Result(job)
    write_outputs(job, call.options)
    for failure in list_failures(result):
        warnings.warn(failure, PartialResultWarning, stacklevel=3)
    if job.is_below_threshold():
        raise ThresholdError(
            f"a leading estimate is undefined or below fail_under={job.get_option('fail-under')}",
            result,
        )
    return result
