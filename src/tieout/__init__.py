"""Re-price every tuition bill from the rate table, and name the rule that a wrong bill broke.

    >>> import tieout
    >>> audit = tieout.run_audit("term.csv", "schedule.yaml")
    >>> audit.summary.wrong

The names in `__all__` are the public API. Everything in a subpackage is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tieout.values.version import __version__

if TYPE_CHECKING:
    from tieout.audit.causes import Cause
    from tieout.audit.explanation import Explanation
    from tieout.audit.summary import Summary
    from tieout.schedule.model import Schedule
    from tieout.values.options import ReadOptions
    from tieout.values.problems import Problem, TieoutError
    from tieout.workflows.auditing import Audit, run_audit
    from tieout.workflows.inputs import load_schedule
    from tieout.workflows.quoting import Quote, Quotes, quote, quote_one

__all__ = [
    "Audit",
    "Cause",
    "Explanation",
    "Problem",
    "Quote",
    "Quotes",
    "ReadOptions",
    "Schedule",
    "Summary",
    "TieoutError",
    "__version__",
    "load_schedule",
    "quote",
    "quote_one",
    "run_audit",
]

# Polars loads when a name is first used, so that `tieout --version` and `--help` start at once.
_HOMES = {
    "audit.causes": ("Cause",),
    "audit.explanation": ("Explanation",),
    "audit.summary": ("Summary",),
    "schedule.model": ("Schedule",),
    "values.options": ("ReadOptions",),
    "values.problems": ("Problem", "TieoutError"),
    "workflows.auditing": ("Audit", "run_audit"),
    "workflows.inputs": ("load_schedule",),
    "workflows.quoting": ("Quote", "Quotes", "quote", "quote_one"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tieout.{home}"), name)
        raise AttributeError(f"module 'tieout' has no attribute {name!r}")

    def __dir__():
        return __all__
