"""One account, set out so that an analyst could send it on."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

import polars as pl

from tieout.audit.accounts import (
    ACTION,
    ASSESSED,
    CASE,
    EXPECTED,
    ID,
    NOTES,
    PROBLEM,
    PROFILE,
    REGISTERED,
    STATUS,
    VARIANCE,
    WARNING,
    billed,
)
from tieout.audit.causes import rate_wording
from tieout.audit.departures import Departure, as_frame
from tieout.audit.diagnosis import FITS, line_reason, rate_share
from tieout.audit.fitting import FIRST, SECOND
from tieout.audit.listing import SOURCE, Listing
from tieout.audit.verdicts import Judged
from tieout.schedule.model import TERM, spoken
from tieout.schedule.pricing import line_column, price
from tieout.schedule.workings import Worked, work_out
from tieout.values.wording import listed, money, plain, sentence


@dataclass(frozen=True, slots=True)
class BilledLine:
    name: str
    expected_usd: Decimal
    billed_usd: Decimal
    reason: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    student_account_id: str
    term_code: str | None
    schedule: str
    currency: str
    source: str
    facts: dict[str, str]
    workings: list[Worked]
    billed_lines: list[BilledLine]
    """Empty where the bill states only its total."""
    expected_total_usd: Decimal | None
    assessed_total_usd: Decimal | None
    variance_usd: Decimal | None
    verdict: str
    explanations: list[str]
    problem: str | None
    warning: str | None
    remarks: dict[str, str]


def explain_rows(judged: Judged, listing: Listing, rows: pl.DataFrame) -> list[Explanation]:
    return [
        _explain(judged, listing.frame(row).row(0, named=True), row[CASE][0]) for row in rows.iter_slices(1)
    ]


def shown(value: object) -> str:
    return (
        plain(value)
        if isinstance(value, Decimal)
        else value.isoformat()
        if isinstance(value, date)
        else str(value)
    )


def _explain(judged: Judged, account: dict[str, Any], number: int) -> Explanation:
    schedule, case = judged.schedule, judged.accounts.cases.row(number, named=True)
    profile = judged.profiles.slice(case[PROFILE], 1)
    priced = account[EXPECTED] is not None
    lines = [
        BilledLine(
            group,
            Decimal(sum(case[line_column(line)] for line in members)),
            case[billed(group)],
            case[line_reason(group)],
        )
        for group, members in judged.accounts.line_groups.items()
        if priced and case[billed(group)] is not None
    ]
    facts = [name for name in (*schedule.needs, STATUS, *judged.optional_fields) if name != TERM]
    stated = {
        name: {True: "yes", False: None}[account[name]] if isinstance(account[name], bool) else account[name]
        for name in facts
    }
    return Explanation(
        student_account_id=account[ID],
        term_code=account[TERM],
        schedule=f"{schedule.name} ({schedule.file})",
        currency=schedule.currency,
        source=account[SOURCE],
        facts={spoken(name): shown(value) for name, value in stated.items() if value is not None},
        workings=next(work_out(schedule, profile)) if priced and case.get(REGISTERED, True) else [],
        billed_lines=lines,
        expected_total_usd=account[EXPECTED],
        assessed_total_usd=account[ASSESSED],
        variance_usd=account[VARIANCE],
        verdict=account["verdict"],
        explanations=[
            _in_words(judged, case, profile, reasons, fit)
            for reasons, fit in zip(case["explanations"], case[FITS] or [], strict=False)
        ],
        problem=account[PROBLEM],
        warning=account[WARNING],
        remarks={spoken(name): account[name] for name in (ACTION, NOTES) if account[name]},
    )


def _in_words(
    judged: Judged, case: dict[str, Any], profile: pl.DataFrame, reasons: list[str], fit: dict[str, Any]
) -> str:
    schedule = judged.schedule
    chosen = [judged.departures[fit[key]] for key in (FIRST, SECOND) if fit[key] is not None]
    rates = [rate for number, rate in enumerate(judged.rates) if case.get(rate_share(number)) and not chosen]
    clauses = [
        rate_wording(schedule, rate.cell, rate.values[rate.cell]) + " (suspected)" * rate.suspected
        for rate in rates
    ]
    clauses += [departure.wording for departure in chosen]
    text = f"{' + '.join(reasons)}: billed as if {', and '.join(clauses)}"
    if chosen and len(reasons) > len({departure.reason for departure in chosen}):
        return sentence(f"{text}, at the rates found across the term")
    if chosen:
        together = Departure(
            "", "", 0, {name: value for departure in chosen for name, value in departure.columns.items()}
        )
        as_if = price(schedule, profile.hstack(as_frame([together]))).row(0, named=True)
        changes = [
            f"{line.name} {money(as_if[column], schedule.currency)} instead of {money(case[column], schedule.currency)}"
            for line in schedule.lines
            if as_if[column := line_column(line.name)] != case[column]
        ]
        text += f". That makes {listed(changes)}"
    return sentence(text)
