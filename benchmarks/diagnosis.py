"""How often diagnosis names a planted mistake. Run: python benchmarks/diagnosis.py

The example table's bills come from the tests' separate biller. On the published schedules a mistake is planted
by editing a copy of the schedule or an account's inputs, and billing with that; the audit sees only the total.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from pathlib import Path

import polars as pl

import tieout
from tieout.schedule.model import Figure

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from by_hand import PROFILES, bill, single_mistakes, term_of  # noqa: E402
from reference_pricer import reference_total, value_of  # noqa: E402


def share(hits):
    return f"{sum(hits):,} of {len(hits):,} ({sum(hits) / len(hits):.1%})" if hits else "none planted"


def example_table():
    schedule = tieout.load_schedule(ROOT / "src/tieout/example/files/schedule.yaml")

    def audited(planted):
        accounts = tieout.run_audit(term_of([(p, bill(p, m)) for p, m in planted]), schedule).accounts
        return list(zip(planted, accounts.to_dicts(), strict=True))

    singles = audited([(p, m) for p in PROFILES for m in single_mistakes(p) if bill(p, m) != bill(p)])
    pairs = [
        (p, a, b)
        for p in PROFILES
        for a, b in combinations(single_mistakes(p), 2)
        if a.keys() != b.keys() and bill(p, a | b) != bill(p)
    ]
    doubles = audited([(p, a | b) for p, a, b in pairs if bill(p, a | b) not in (bill(p, a), bill(p, b))])

    def tied(profile, mistake):
        return {k for m in single_mistakes(profile) if bill(profile, m) == bill(profile, mistake) for k in m}

    rows = {
        "Single mistakes listed": [list(m) in a["explanations"] for (_, m), a in singles],
        "Ranked first, or tied with the first": [a["variance_reason"] in tied(*p) for p, a in singles],
        "Ties that say `ambiguous`": [a["diagnosis"] == "ambiguous" for p, a in singles if len(tied(*p)) > 1],
        "Double mistakes listed": [set(m) in map(set, a["explanations"]) for (_, m), a in doubles],
    }
    chance = random.Random(1)
    for name, unit in (("cents", Decimal("0.01")), ("whole dollars", 1), ("tens of dollars", 10)):
        errors = [chance.choice((-1, 1)) * chance.randint(1, int(1000 / unit)) * unit for _ in PROFILES * 4]
        term = term_of([(p, bill(p) + error) for p, error in zip(PROFILES * 4, errors, strict=True)])
        reasons = tieout.run_audit(term, schedule).accounts["variance_reason"]
        rows[f"Arbitrary errors up to $1,000, in {name}, `unexplained`"] = list(reasons == "unexplained")
    print("| Over the 504 profiles | Result |\n|---|---|")
    print("\n".join(f"| {name} | {share(hits)} |" for name, hits in rows.items()))


def accounts_for(schedule, chance, count=60):
    def value(name):
        spec = schedule.inputs[name]
        if spec.kind == "code":
            return chance.choice(list(spec.spellings))
        return Decimal(chance.randint(13, 50) if spec.kind == "percent" else chance.randint(0, 18))

    drawn = ({name: value(name) for name in schedule.needs} for _ in range(count * 60))
    priced = [a for a in drawn if a.get(schedule.credits, 1) and reference_total(schedule, a) is not None]
    quotes = tieout.quote(pl.DataFrame(priced).cast(pl.String), schedule).accounts
    return [a for a, problem in zip(priced, quotes["problem"], strict=True) if problem is None][:count]


def mistakes(schedule, account, chance):
    """Each kind of mistake, the total that it gives, and the reason that names it."""
    right = reference_total(schedule, account)
    for line in schedule.lines:
        reason = next((line.reasons[c.key] for c in line.when if c.key in line.reasons), line.reason_for())
        nothing = replace(
            line, rows=(replace(line.rows[0], conditions=(), amount=Figure(Decimal(0))),), least=None
        )
        yield (
            "line left out",
            reference_total(replace(schedule, steps={**schedule.steps, line.name: nothing}), account),
            reason,
        )
        if not schedule.refunds:
            yield "line twice", right + value_of(schedule, account, line.name), line.reason_for()
    for step in (step for step in schedule.steps.values() if step.kind != "band"):
        for used, other in ((a, b) for a in step.rows for b in step.rows if a.amount and b.amount):
            differing = {c.key for c in set(used.conditions) ^ set(other.conditions)}
            if len(differing) == 1 and not used.otherwise and not other.otherwise:
                rows = tuple(replace(row, amount=other.amount) if row is used else row for row in step.rows)
                edited = replace(schedule, steps={**schedule.steps, step.name: replace(step, rows=rows)})
                yield "wrong row", reference_total(edited, account), step.reason_for(differing.pop())
    if schedule.credits in account:
        load = account[schedule.credits] + chance.choice((-3, -1, 1, 3))
        allowed = schedule.inputs[schedule.credits].allowed
        if load > 0 and (allowed is None or allowed.spans[0].holds(load)):
            yield "another load", reference_total(schedule, account | {schedule.credits: load}), "credit load"


def published_schedules():
    print("\n| Schedule | Planted mistake listed | Ranked first |\n|---|---|---|")
    overall = Counter()
    for path in sorted((ROOT / "examples/schedules").glob("*.yaml")):
        schedule, chance = tieout.load_schedule(path), random.Random(2)
        rows, reasons = [], []
        for account in accounts_for(schedule, chance):
            right = reference_total(schedule, account)
            # Right bills beside the wrong ones, as in a real term; alone they could pass for a wrong rate.
            planted = [
                (total, reason)
                for _, total, reason in mistakes(schedule, account, chance)
                if total not in (None, right)
            ]
            for total, reason in [*planted, *[(right, None)] * (len(planted) + 1)]:
                rows.append({**{k: str(v) for k, v in account.items()}, "assessed_total_usd": f"{total:.2f}"})
                reasons.append(reason)
        found = tieout.run_audit(pl.DataFrame(rows).with_row_index("id"), schedule).accounts.to_dicts()
        wrong = [(reason, account) for reason, account in zip(reasons, found, strict=True) if reason]
        listed = [[reason] in account["explanations"] for reason, account in wrong]
        first = [account["variance_reason"] == reason for reason, account in wrong]
        overall.update(planted=len(wrong), listed=sum(listed), first=sum(first))
        print(f"| {path.stem} | {share(listed)} | {sum(first) / len(first):.1%} |")
    planted, listed = overall["planted"], overall["listed"]
    print(
        f"| All ten | {listed:,} of {planted:,} ({listed / planted:.1%}) | {overall['first'] / planted:.1%} |"
    )


if __name__ == "__main__":
    example_table()
    published_schedules()
