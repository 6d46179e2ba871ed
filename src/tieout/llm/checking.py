"""A reply is used only if it is what was asked for."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from tieout.llm import failures
from tieout.llm.messages import Failure, Reply


def checked(text: str, schema: Mapping[str, Any] | None) -> Reply | Failure:
    from jsonschema import Draft202012Validator

    if not text.strip():
        return failures.EMPTY
    if not _can_be_stored(text):
        return failures.NOT_TEXT
    if schema is None:
        return Reply(text)
    try:
        value = json.loads(text, parse_float=Decimal, parse_constant=_refuse, object_pairs_hook=_each_once)
        if not _can_be_stored(value):
            return failures.NOT_TEXT
    except (ValueError, ArithmeticError, RecursionError):
        return failures.NOT_JSON
    return Reply(text, value) if Draft202012Validator(schema).is_valid(value) else failures.OFF_SCHEMA


def _can_be_stored(value: object) -> bool:
    if isinstance(value, str):
        return not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value)
    if isinstance(value, dict):
        return _can_be_stored([*value, *value.values()])
    return not isinstance(value, list) or all(map(_can_be_stored, value))


def _refuse(constant: str) -> None:
    raise ValueError(constant)


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A field that is given two values has neither.
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a field appears twice")
    return fields
