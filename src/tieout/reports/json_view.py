"""Results as JSON."""

import json
from dataclasses import asdict, is_dataclass
from datetime import date
from decimal import Decimal


def as_json(value: object) -> str:
    """Money is a string, such as "5992.00"."""
    return json.dumps(value, indent=2, default=_simple)


def _simple(value: object) -> object:
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, date):
        return value.isoformat()
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")
