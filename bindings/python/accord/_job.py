"""Runs one job of the library: settings, then sources, then the computation."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from . import _native
from ._errors import OptionError, create_error
from ._options import Setting, describe_unknown_keyword, encode_options
from ._sources import Input


class Call(NamedTuple):
    """A command and the keyword arguments that the caller gave."""

    command: str
    options: Mapping[str, Any]


def get_default_language() -> str:
    locales = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    match = re.match(r"(fr|es)($|[_.@-])", next(filter(None, locales), ""))
    return match[1] if match else "en"


def list_settings(options: Mapping[str, Any]) -> list[Setting]:
    try:
        return list(encode_options(options))
    except KeyError as error:
        keyword = str(error.args[0])
        raise OptionError(describe_unknown_keyword(keyword), "unknown_option") from None


def read_settings(settings: Any) -> bytes:
    if isinstance(settings, Mapping):
        return json.dumps(settings).encode()
    return Path(settings).read_bytes()


def start_job(call: Call, job_input: Input) -> _native.Job:
    """Return a job that has its options and its input. A failure is left in the job."""
    job = _native.Job()
    job.set_option("lang", str(call.options.get("lang", get_default_language())))
    job.set_command(call.command)
    for name, value in list_settings(job_input.default_options):
        job.set_option(name, value)
    if "settings" in call.options:
        job.load_settings(read_settings(call.options["settings"]))
    for name, value in list_settings({**call.options, **job_input.forced_options}):
        job.set_option(name, value)
    for source in job_input.sources:
        if len(job_input.sources) > 1 and not job.begin_source(source.name):
            break
        if not source.push(job):
            break
    return job


def raise_error(job: _native.Job, call: Call, job_input: Input) -> None:
    error = job.render("error")
    if error is None:
        raise MemoryError
    raise create_error(json.loads(error), call.options, job_input.data_arguments)


def run_job(call: Call, job_input: Input) -> _native.Job:
    """Return the finished job of `call` on `job_input`, or raise its error."""
    job = start_job(call, job_input)
    if not job.finish():
        raise_error(job, call, job_input)
    return job
