"""Dates as exports and people write them."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from tieout.values.codes import tidy
from tieout.values.problems import UnreadableError

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_MONTHS = [name[:3].lower() for name in MONTH_NAMES]
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_NUMERIC = r"(?P<first>\d{1,2})[-/.](?P<second>\d{1,2})[-/.](?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(rf"(?<![\w/.-]){form}(?!\d)", re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        rf"{_DAY}(?: of |[- /]?){_MONTH},?[- /]?(?P<year>\d{{4}}|(?!(?<= )\d\d:\d)\d\d)",
        rf"{_MONTH}[ -]{_DAY},?[ -](?P<year>\d{{4}})",
        _NUMERIC,
    )
]
_TIME = re.compile(
    r"[T ,:]+\d{1,2}[:.]\d\d(?:[:.]\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|[-+]\d\d:?\d\d)?$", re.I
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", re.IGNORECASE)
_REMEDY = "Enter a date, such as 2026-09-14"


def usual_day_first(texts: Iterable[str]) -> bool | None:
    """Whether a column's dates put the day first, where one of them (such as 25/08/2026) proves it."""
    proofs = set()
    for text in texts:
        if found := re.match(_NUMERIC, tidy(text)):
            first, second = int(found["first"]), int(found["second"])
            if (first > 12) != (second > 12):
                proofs.add(first > 12)
    return proofs.pop() if len(proofs) == 1 else None


def read_date(text: str, day_first: bool | None = None) -> date:
    bare = _WEEKDAY.sub("", _TIME.sub("", tidy(text)))
    if serial := re.fullmatch(r"([2-6]\d{4})(?:\.\d+)?", bare):
        return date(1899, 12, 30) + timedelta(int(serial[1]))  # A date cell that lost its format.
    bare = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", bare)
    found = next((match for form in _FORMS if (match := form.fullmatch(bare))), None)
    readings = _readings(found, day_first) if found else []
    if len(readings) > 1:
        raise UnreadableError(
            "could be day first or month first, and no other date settles it",
            "Write it as 2026-09-14, or pass --date-order mdy or dmy",
        )
    if not readings:
        raise UnreadableError("is not a date", _REMEDY)
    return readings[0]


def dates_in(text: str, year: int) -> Iterator[tuple[int, date]]:
    """Every date that free text may name, with its offset. One without a year is taken to be in `year`."""
    taken: set[int] = set()
    yearless = (
        re.compile(rf"\b{form}\b", re.IGNORECASE) for form in (rf"{_MONTH} {_DAY}(?!:\d)", f"{_DAY} {_MONTH}")
    )
    for form in (*_FORMS, *yearless):
        for found in form.finditer(text):
            if taken.isdisjoint(range(*found.span())):
                taken.update(range(*found.span()))
                yield from ((found.start(), day) for day in _readings(found, None, year))


def _readings(found: re.Match[str], day_first: bool | None, year: int = 0) -> list[date]:
    parts = found.groupdict()
    if re.fullmatch(r"0\d{3}", parts.get("year") or ""):
        return []  # 0001-01-01 is a database's blank, and not 2001.
    year = int(parts.get("year") or year)
    year += 0 if year > 99 else 2000 if year < 70 else 1900
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        orders = {False: (first, second), True: (second, first)}
        pairs = list(orders.values()) if day_first is None else [orders[day_first]]
    else:
        month = _MONTHS.index(parts["name"][:3].casefold()) + 1 if "name" in parts else int(parts["month"])
        pairs = [(month, int(parts["day"]))]
    days = []
    for month, day in dict.fromkeys(pairs):
        try:
            days.append(date(year, month, day))
        except ValueError:
            continue
    return days


def date_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where a text has a whole date, in order."""
    end = 0
    for span in sorted(
        (found.span() for form in _FORMS for found in form.finditer(text)), key=lambda s: (s[0], -s[1])
    ):
        if span[0] >= end:
            end = span[1]
            yield span
