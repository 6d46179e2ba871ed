"""A document's decimal mark and date order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.documents.printed.amounts import figures_in
from tieout.documents.printed.dates import date_matches, readings_of
from tieout.sources.pages import Line
from tieout.values.numbers import DecimalMark, usual_mark
from tieout.values.options import ReadOptions

_DAY_FIRST_PLACES = re.compile(
    r"[€£₹]|(?<![A-Za-z])(?:EUR|GBP|NZD|AUD|CHF|SGD|MYR|INR|RM|Rs|IBAN|ABN|NZBN|GSTIN|VAT|TVA|BTW|MwSt|USt)(?![A-Za-z])"
    r"|(?i:\bSdn\.? ?Bhd|\bPty\.? Ltd|\bPte\.? Ltd|\bPvt\.? Ltd|\bGmbH\b|\bNew Zealand\b|\bAustralia\b|\bMalaysia\b"
    r"|\bSingapore\b|\bUnited Kingdom\b|\bRechnung|\bFacture\b|\bFactuur)"
)
_STATES = "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]"
_MONTH_FIRST_PLACES = re.compile(
    rf"[A-Za-z],? (?:{_STATES}),? \d{{5}}(?:-\d{{4}})?\b|\bUnited States\b|\bU\.?S\.?A\b"
)


@dataclass(frozen=True, slots=True)
class Conventions:
    mark: DecimalMark | None = None
    day_first: bool | None = None


def conventions_of(lines: Sequence[Line], options: ReadOptions) -> Conventions:
    """What the page proves outranks a setting, since one batch holds many suppliers' documents."""
    figures = (each for line in lines for each in figures_in(line, ".") if each.places == 2)
    mark = usual_mark(each.line.text[each.start : each.end] for each in figures) or options.decimal_mark
    setting = options.date_order == "dmy" if options.date_order else None
    orders = (_proven_order(lines), setting, _local_order("\n".join(line.text for line in lines)))
    return Conventions(mark, next((each for each in orders if each is not None), None))


def _proven_order(lines: Sequence[Line]) -> bool | None:
    """By a date that can be read only one way, or that the page also spells out."""
    found = [each for line in lines for each in date_matches(line.text, whole=True)]
    spelled = {readings_of(each, None)[0] for each in found if "first" not in each.groupdict()}
    proofs = set()
    for each in (each for each in found if "first" in each.groupdict()):
        days = readings_of(each, None)
        days = tuple(day for day in days if day in spelled) or days
        if len(days) == 1 and days[0].day != days[0].month:
            proofs.add(days[0].day == int(each["first"]))
    return proofs.pop() if len(proofs) == 1 else None


def _local_order(text: str) -> bool | None:
    """By the country that the page is from, if it shows signs of only one habit."""
    is_day_first, is_month_first = (
        bool(_DAY_FIRST_PLACES.search(text)),
        bool(_MONTH_FIRST_PLACES.search(text)),
    )
    return is_day_first if is_day_first != is_month_first else None
