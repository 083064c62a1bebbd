"""How well raters agree: the kappa family, the intraclass correlation and Bland-Altman.

>>> import accord
>>> round(accord.kappa([[20, 5], [10, 15]]).estimate, 3)
0.4

Options are those of the ``accord`` command, with underscores for hyphens and native values.
"""

from ._api import compare, icc, kappa, plan, study
from ._errors import (
    AccordError,
    InputError,
    OptionError,
    PartialResultWarning,
    Remedy,
    ThresholdError,
)
from ._native import VERSION
from ._result import Interval, Result

__version__ = VERSION
__all__ = [
    "AccordError",
    "InputError",
    "Interval",
    "OptionError",
    "PartialResultWarning",
    "Remedy",
    "Result",
    "ThresholdError",
    "compare",
    "icc",
    "kappa",
    "plan",
    "study",
]

for _name in __all__:
    globals()[_name].__module__ = __name__
