"""A slow pricer for one account in plain `Decimal`, which shares no arithmetic with the Polars evaluator."""

import decimal
from decimal import Decimal

from tieout.schedule import model as m

MODES = {
    "half up": decimal.ROUND_HALF_UP,
    "half even": decimal.ROUND_HALF_EVEN,
    "half down": decimal.ROUND_HALF_DOWN,
    "down": decimal.ROUND_DOWN,
    "up": decimal.ROUND_UP,
}


class NoPriceError(Exception):
    pass


def reference_total(schedule, inputs):
    """None where the schedule gives no price. Refunds are worked as the drop's saving times its share."""
    try:
        total = sum(value_of(schedule, inputs, line.name) for line in schedule.lines)
        if schedule.refunds:
            share = value_of(schedule, inputs, m.REFUND) / 100
            left = inputs[schedule.credits] - inputs[schedule.refunds.dropped]
            if share and left < 0:
                return None
            for name in schedule.refunds.lines if share else ():
                before = value_of(schedule, inputs, name)
                after = value_of(schedule, inputs | {schedule.credits: left}, name)
                total += rounded(before - share * (before - after), schedule.steps[name].rounding) - before
    except NoPriceError:
        return None
    return total


def rounded(amount, rounding):
    return (
        (amount / rounding.to).quantize(Decimal(1), MODES[rounding.mode]) * rounding.to
        if rounding
        else amount
    )


def value_of(schedule, inputs, name):
    if name not in schedule.steps:
        value = inputs.get(schedule.credits if name == m.COURSE_CREDITS else name)
        if value is None:
            raise NoPriceError
        return value
    step = schedule.steps[name]
    if not holds(schedule, inputs, step.when):
        return Decimal(0)
    rows, unsure = [], False
    for row in (row for row in step.rows if not row.otherwise):
        try:
            rows += [row] * holds(schedule, inputs, row.conditions)
        except NoPriceError:
            unsure = True
    if not rows and not unsure:
        rows = [row for row in step.rows if row.otherwise]
    if len(rows) != 1 or rows[0].not_covered is not None:
        raise NoPriceError
    if step.kind == "band":
        return rows[0].label
    amount = amount_of(schedule, inputs, rows[0].amount, step)
    if step.least:
        amount = max(amount, amount_of(schedule, inputs, step.least, step))
    if step.most:
        amount = min(amount, amount_of(schedule, inputs, step.most, step))
    return rounded(amount, step.rounding)


def holds(schedule, inputs, conditions):
    unsure = False
    for condition in conditions:
        try:
            value = value_of(schedule, inputs, condition.key)
            inside = value in condition.codes or any(
                within(schedule, inputs, value, s) for s in condition.spans
            )
        except NoPriceError:
            unsure = True
            continue
        if inside == condition.negated:
            return False
    if unsure:
        raise NoPriceError
    return True


def within(schedule, inputs, value, span):
    low, high = (end and amount_of(schedule, inputs, end, None) for end in (span.low, span.high))
    above = low is None or value > low or (value == low and span.includes_low)
    return above and (high is None or value < high or (value == high and span.includes_high))


def amount_of(schedule, inputs, amount, step):
    def of(part):
        return amount_of(schedule, inputs, part, step)

    def factor(part):
        return of(part) / 100 if getattr(part, "is_percent", False) else of(part)

    if isinstance(amount, m.Figure):
        return amount.value
    if isinstance(amount, m.Name):
        return value_of(schedule, inputs, amount.name)
    if isinstance(amount, m.Sum):
        return sum(map(of, amount.add)) - sum(map(of, amount.minus))
    if isinstance(amount, m.Choice):
        return (min if amount.pick == "lesser" else max)(map(of, amount.options))
    if isinstance(amount, m.Scaled):
        return (
            of(amount.amount)
            * (factor(amount.times) if amount.times else 1)
            / (factor(amount.divided_by) if amount.divided_by else 1)
        )
    if isinstance(amount, m.Rounded):
        return rounded(of(amount.amount), amount.rounding)
    if isinstance(amount, m.Repriced):
        changes = {name: value if isinstance(value, str) else of(value) for name, value in amount.replaced}
        return amount_of(schedule, inputs | changes, amount.amount, step)
    if isinstance(amount, m.Waiver):
        waived = factor(amount.share) * sum(value_of(schedule, inputs, line) for line in amount.lines)
        return -(min(waived, of(amount.most_dollars)) if amount.most_dollars else waived)
    units = max(of(amount.quantity), of(amount.at_least) if amount.at_least else 0)
    units = min(units, of(amount.up_to)) if amount.up_to else units
    units = max(units - of(amount.above), 0) if amount.above else units
    per_credit = step.rounding if step.rounding and step.rounding.per == "credit" else None
    return units * rounded(of(amount.rate), per_credit) if units else Decimal(0)
