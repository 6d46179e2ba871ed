"""What a user may declare about files whose content alone is ambiguous."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """Field name to heading, for headings that Tieout does not recognise."""
    id_width: int | None = None
    """Pad all-digit account IDs to this width, restoring zeros that a spreadsheet dropped."""
    encoding: str | None = None
    decimal_mark: Literal[".", ","] | None = None
    date_order: Literal["mdy", "dmy"] | None = None
    sheet: str | None = None
