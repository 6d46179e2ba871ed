"""Match the headings that offices use to the fields that an audit needs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from tieout.audit.accounts import (
    ACTION,
    AID,
    ASSESSED,
    CHANGE_DATE,
    DUE,
    ID,
    NEW_TIER,
    NOTES,
    STATUS,
    WITHDRAWN,
    billed,
)
from tieout.schedule.model import COURSES, TERM, Schedule
from tieout.values.codes import fold, tidy
from tieout.values.problems import one_of, refusal
from tieout.values.wording import listed, quoted

# Each string is one rank of likelihood. Two columns of the same rank for one field are ambiguous.
_USUAL: dict[str, tuple[str, ...]] = {
    ID: (
        "student account|student account number|student account no|student acct",
        "student id|student number|student no|student num|student id number|stu id|emplid|spriden id|banner id",
        "account id|account number|account no|account num|acct id|acct no|acct number",
        "account|acct|id|id number|sid|campus id|university id",
        "student",
    ),
    TERM: (
        "term|strm|semester code",
        "academic term|billing term|semester|academic period|term name",
        "quarter|period",
    ),
    "residency_tier": (
        "residency|residency tier of record|tier of record|tuition residency",
        "residency status|resident status|residency code|residence status|residency classification|res status",
        "residence|tier|resd|res|resident",
    ),
    "enrolled_credits": (
        "billable credits|billable hours|billing hours|bill hours|bill hrs|bill units|billing units|billable credit hours",
        "credits|credit hours|credit hrs|cr hrs|cr hours|credits enrolled|enrolled hours|enrolled credit hours|"
        "hours enrolled|enrolled units|total credits|total credit hours|credit load|registered credits|sch",
        "hours|hrs|units|total hours|total units|credit|load",
    ),
    "course_level": (
        "course lvl|crse level|course division",
        "level|lvl|division|academic level|class level|student level",
    ),
    "waiver_type": (
        "waiver|waiver name|tuition waiver|waiver code",
        "exemption|exemption type|waiver exemption|remission",
    ),
    "drop_date": ("date dropped|drop dt|withdrawal date|date withdrawn",),
    "part_of_term": ("ptrm|session",),
    ASSESSED: (
        "assessed total|total assessed|assessed|assessed amount|amount assessed|assessed amt|total assessment|assessment",
        "billed|billed total|total billed|billed amount|amount billed|billed amt|bill total|bill amount|total bill|"
        "amount charged|total charged|charged|total charges|charges|net charges|tuition and fees|total tuition and fees",
        "total|total amount|amount",
    ),
    STATUS: ("billing status|invoice status|posting status|bill state", "status"),
    ACTION: ("residency actions|residency note|residency notes|reclassification|residency change",),
    NOTES: (
        "bursar note|bursars notes|bursars note|bursar comments",
        "notes|note",
        "comments|comment|remarks|memo",
    ),
    NEW_TIER: ("new residency|reclassified to|new tier",),
    CHANGE_DATE: ("residency effective date|reclassification date|reclassified on",),
    AID: ("title iv|title iv aid|federal aid disbursed|has federal aid|disbursed aid|aid disbursed",),
    WITHDRAWN: ("withdrew",),
    DUE: ("deadline|payment due date|payment due",),
}
_UNIT = re.compile(
    r"\s*[(\[][^()\[\]]*[)\]]\s*$|[\s_]+(?:in )?(?:usd|cad|aud|nzd|eur|gbp|dollars)$", re.IGNORECASE
)
_SCALED = re.compile(r"cents|000|thousand|prior|previous|last", re.IGNORECASE)


@dataclass(slots=True)
class Fields:
    """The fields wanted from one-row-an-account input, and the headings that each answers to."""

    names: list[str]
    chosen: Mapping[str, str]
    _ranks: dict[str, dict[str, int]] = field(default_factory=dict)

    def recognise(self, heading: str) -> bool:
        # A line's name is no sign of a heading row: notes and descriptions are full of them.
        fields = (name for form in _forms(heading) for name in self._ranks.get(form, ()))
        return any(not name.startswith(billed("")) for name in fields)

    def answer_to(self, name: str, headings: list[str], rank: int) -> None:
        for heading in headings:
            self._ranks.setdefault(fold(heading), {}).setdefault(name, rank)

    def match(self, place: str, headings: list[str], shareable: frozenset[str]) -> dict[str, int]:
        """The column of each field found. A column serves one field, or several that are `shareable`."""
        offers: dict[tuple[int, int, str], list[int]] = {}
        for index, heading in enumerate(headings):
            for loose, form in enumerate(_forms(heading)):
                for name, rank in self._ranks.get(form, {}).items():
                    if rank == 0 or name not in self.chosen:
                        offers.setdefault(
                            (rank * 2 + min(loose, 1), self.names.index(name), name), []
                        ).append(index)
        found: dict[str, int] = {}
        for (_, _, name), indexes in sorted(offers.items()):
            taken = {
                index
                for other, index in found.items()
                if not {name, other} <= shareable or TERM not in (name, other)
            }
            free = [index for index in dict.fromkeys(indexes) if index not in taken]
            if name in found or not free:
                continue
            if len(free) > 1 and name not in (NOTES, ACTION):
                both = listed(quoted(headings[index]) for index in free)
                raise refusal(
                    place, f"{both} could each be {name}", f'Rename one, or pass --column "{name}=HEADING"'
                )
            found[name] = free[0]
        return {name: found[name] for name in self.names if name in found}


@lru_cache(maxsize=4096)
def _forms(heading: str) -> tuple[str, ...]:
    """The heading as written, then without its unit or its table's name."""
    text = tidy(heading).replace("&", " and ")
    unit = _UNIT.search(text)
    bare = text[: unit.start()] if unit and not _SCALED.search(unit[0]) else text
    return tuple(form for form in dict.fromkeys(map(fold, (text, bare, bare.rpartition(".")[2]))) if form)


def residency_input(schedule: Schedule) -> str:
    codes = [name for name in schedule.needs if schedule.inputs[name].kind == "code"]
    return next((name for name in codes if "residen" in name.lower()), "residency_tier")


def fields_for(schedule: Schedule, chosen: Mapping[str, str], *, with_bills: bool) -> Fields:
    names = [*schedule.needs, ID, TERM, COURSES, NEW_TIER, CHANGE_DATE]
    if with_bills:
        names += [name for name in _USUAL if name in schedule.inputs or name != "part_of_term"]
    elif "part_of_term" in schedule.inputs:
        names.append("part_of_term")
    fields = Fields(list(dict.fromkeys(names)), chosen)
    for name in chosen.keys() - set(fields.names):
        raise refusal("--column", f"{quoted(name)} is not a field", one_of(name, fields.names))
    # A schedule's own `credits` or `residency` answers to the usual headings too.
    usual = {schedule.credits: "enrolled_credits", residency_input(schedule): "residency_tier"}
    for name in fields.names:
        fields.answer_to(name, [chosen[name]] if name in chosen else [], 0)
        fields.answer_to(name, [name], 1)
        fields.answer_to(name, list(schedule.inputs[name].headings) if name in schedule.inputs else [], 2)
        fields.answer_to(name, [usual.get(name, name)], 3)
        for rank, headings in enumerate(_USUAL.get(usual.get(name, name), ()), 3):
            fields.answer_to(name, headings.split("|"), rank)
    for line in schedule.lines if with_bills else ():
        fields.names.append(billed(line.name))
        fields.answer_to(
            billed(line.name), [f"{line.name} {word}" for word in ("amount", "usd", "billed")], 1
        )
        fields.answer_to(billed(line.name), [line.name], 9)
    return fields
