"""Every row of the schedule, with its figures and how many accounts were priced by it."""

from collections import Counter

import polars as pl

from tieout.audit.accounts import COUNT, EXPECTED, PROFILE, REGISTERED
from tieout.audit.causes import rate_wording
from tieout.audit.verdicts import Judged
from tieout.schedule.arithmetic import QUANTITY
from tieout.schedule.model import (
    COURSE_CREDITS,
    REFUND,
    Amount,
    Choice,
    Figure,
    Name,
    PerUnit,
    Repriced,
    Rounded,
    Row,
    Scaled,
    Schedule,
    Step,
    Sum,
    Waiver,
    parts_of,
    spoken,
)
from tieout.schedule.plan import ACCOUNT, PRESENT
from tieout.schedule.pricing import price_with_working
from tieout.values.wording import listed, money, plain, sentence

_SCHEMA = {
    "table": pl.String(),
    "applies_to": pl.String(),
    "gives": pl.String(),
    "figure": QUANTITY,
    "schedule_line": pl.Int64(),
    "accounts": pl.Int64(),
    "finding": pl.String(),
}


def rates_used(judged: Judged) -> pl.DataFrame:
    """Only accounts that were checked count. One with courses at two levels counts on both rows."""
    schedule, used, rows = judged.schedule, _usage(judged), []
    for step in schedule.steps.values():
        for index, row in enumerate(step.rows):
            figures = [part for part in parts_of(row.amount) if isinstance(part, Figure)]
            cells = {part.cell for part in parts_of(row) if isinstance(part, Figure)}
            mistyped = [
                sentence(
                    f"{'suspected: ' * rate.suspected}billed as if "
                    + rate_wording(schedule, rate.cell, rate.values[rate.cell])
                )
                for rate in judged.rates
                if rate.cell in cells
            ]
            when = [f"{spoken(condition.key)} {condition.text}" for condition in step.when]
            rows.append(
                (
                    step.name,
                    ", ".join([row.wording] * bool(row.conditions or row.otherwise or not when) + when),
                    _gives(schedule, step, row),
                    figures[0].value if len(figures) == 1 and not figures[0].is_percent else None,
                    row.location.row,
                    used[step.name, index],
                    " ".join(mistyped) or None,
                )
            )
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def _usage(judged: Judged) -> Counter[tuple[str, int]]:
    cases = judged.accounts.cases
    priced = pl.col(EXPECTED).is_not_null() & (pl.col(REGISTERED) if REGISTERED in cases else True)
    weights = cases.select(pl.col(PROFILE, COUNT).filter(priced)).group_by(PROFILE).agg(pl.col(COUNT).sum())
    used: Counter[tuple[str, int]] = Counter()
    for part in weights.iter_slices(10_000):
        working = price_with_working(judged.schedule, judged.profiles[part[PROFILE]])
        for step in judged.schedule.steps.values():
            match = working.bill.owner(step.name).matches[step.name].row
            frame = working.frame.select(
                ACCOUNT, row=match, present=pl.col(working.bill.column(PRESENT))
            ).drop_nulls("row")
            if step.per_course and step.name != REFUND:
                frame = frame.filter("present")
            pairs = frame.select(ACCOUNT, "row").unique()
            pairs = pairs.with_columns(part[COUNT].gather(pairs[ACCOUNT]))
            for row, count in pairs.group_by("row").agg(pl.col(COUNT).sum()).rows():
                used[step.name, row] += count
    return used


def _gives(schedule: Schedule, step: Step, row: Row) -> str:
    if row.amount is None:
        return row.label or "not covered" + (f": {row.not_covered}" if row.not_covered else "")
    limits = [(word, limit) for word, limit in (("at least", step.least), ("at most", step.most)) if limit]
    words = [_words(schedule, row.amount, is_money=step.kind == "line")]
    words += [f"{word} {_words(schedule, limit, is_money=step.kind == 'line')}" for word, limit in limits]
    return ", ".join(words) + ", for each course" * (step.per_course and step.name != REFUND)


def _words(schedule: Schedule, amount: Amount, *, is_money: bool, nested: bool = False) -> str:
    def inner(part: Amount) -> str:
        return _words(schedule, part, is_money=is_money, nested=True)

    def count(part: Amount | str) -> str:
        return part if isinstance(part, str) else _words(schedule, part, is_money=False, nested=True)

    match amount:
        case Figure(value=value):
            if amount.is_percent or not is_money:
                return plain(value) + "%" * amount.is_percent
            return money(value, schedule.currency)
        case Name():
            return spoken(amount.name)
        case PerUnit(quantity=Name(name=name)):
            is_price = is_money and name in (schedule.credits, COURSE_CREDITS)
            unit = "a credit" if is_price else f"x {spoken(name)}"
            ends = (("above", amount.above), ("up to", amount.up_to), ("at least", amount.at_least))
            return " ".join(
                [inner(amount.rate), unit, *(f"{word} {count(end)}" for word, end in ends if end)]
            )
        case Sum():
            text = " - ".join([" + ".join(map(inner, amount.add)), *map(inner, amount.minus)])
        case Scaled():
            text = inner(amount.amount) + (f" x {count(amount.times)}" if amount.times else "")
            text += f" / {count(amount.divided_by)}" if amount.divided_by else ""
        case Choice():
            text = f"the {amount.pick} of {listed(map(inner, amount.options))}"
        case Rounded():
            text = f"{inner(amount.amount)}, rounded {amount.rounding.mode} to {plain(amount.rounding.to)}"
        case Repriced():
            changes = listed(f"{spoken(name)} {count(value)}" for name, value in amount.replaced)
            text = f"{inner(amount.amount)}, priced with {changes}"
        case Waiver():
            text = f"{inner(amount.share)} off {listed(amount.lines)}"
            text += f", for at most {count(amount.most_credits)} credits" if amount.most_credits else ""
            text += f", up to {inner(amount.most_dollars)}" if amount.most_dollars else ""
    return f"({text})" if nested else text
