"""A ledger's rows, netted to what each account was billed on each line."""

from collections.abc import Callable

import polars as pl

from tieout.audit.accounts import AID, ASSESSED, ID, PROBLEM, STATUS, billed
from tieout.audit.cells import Column, read_each
from tieout.audit.extract_rows import DOLLARS, USED, Rows
from tieout.audit.mapping import FEDERAL_AID, IGNORE, Mapping
from tieout.schedule.model import Schedule
from tieout.sources.table import ROW

_MEANING, _POSTED, _IN_TERM = "@meaning", "@posted", "@in_term"


def read_charges(rows: Rows, mapping: Mapping, term_of: Callable[[str], str], term: str | None) -> None:
    in_term, meanings = rows.in_term(term_of, term), rows.meanings("code")
    counts = meanings.values.is_in(list(mapping.line_groups)).fill_null(False)
    amounts, faults = _signed(rows, meanings.values, mapping, rows.reader.schedule)
    posted = pl.lit(None, pl.Boolean)
    if "bill_date" in rows.text:
        posted = pl.lit(read_each(rows.text["bill_date"], _is_date, pl.Boolean()).values).fill_null(False)
    rows.read = rows.read.with_columns(
        amounts.alias(DOLLARS),
        meanings.values.alias(_MEANING),
        posted.alias(_POSTED),
        in_term.alias(_IN_TERM),
    )
    maybe = in_term.fill_null(True)
    rows.check("code", meanings, maybe, "Every ledger row needs its code")
    for name, column in faults.items():
        rows.check(
            name,
            column,
            maybe & counts,
            None if "credit_amount" in rows.text and name != "type" else "Fill it in",
        )
    if "term" in rows.text:
        rows.check(
            "term", Column(in_term, in_term.cast(pl.String).clear(len(in_term)), {}), counts, "Fill it in"
        )
    if "entry" in rows.text:
        _flag_repeats(rows, maybe & counts)
    meaning = pl.col(_MEANING)
    wording = {
        text: text.removeprefix(IGNORE).strip() or "not tuition or fees" if text.startswith(IGNORE) else text
        for text in meanings.values.drop_nulls().unique()
    }
    fate = (
        pl.when(~pl.col(_IN_TERM))
        .then(pl.lit("other terms"))
        .when(pl.col(PROBLEM).is_not_null())
        .then(pl.when(meaning.is_null()).then(pl.lit("code not classified")).otherwise(pl.lit("faulty row")))
        .otherwise(meaning.replace_strict(wording, default=None, return_dtype=pl.String))
    )
    rows.settle(fate, pl.col(_IN_TERM) & pl.lit(counts) & pl.col(PROBLEM).is_null())


def _is_date(text: str) -> bool:
    """Exports write a missing date as NULL, N/A or 0000-00-00."""
    return any(char in "123456789" for char in text)


def _signed(
    rows: Rows, meanings: pl.Series, mapping: Mapping, schedule: Schedule
) -> tuple[pl.Series, dict[str, Column]]:
    """Charges positive and credits negative, however the system writes them."""
    columns = {
        name: rows.reader.amounts(rows.text[name])
        for name in ("amount", "credit_amount")
        if name in rows.text
    }
    amount = pl.lit(columns["amount"].values)
    if "credit_amount" in columns:
        amount = amount.fill_null(0) - pl.lit(columns["credit_amount"].values).fill_null(0)
    elif "type" in rows.text:
        columns["type"] = rows.meanings("type")
        amount = pl.when(pl.lit(columns["type"].values) == "credit").then(-amount).otherwise(amount)
    elif rows.extract.credits_positive:
        waivers = [
            g for g, lines in mapping.line_groups.items() if all(schedule.steps[n].is_waiver for n in lines)
        ]
        amount = pl.when(pl.lit(meanings).is_in([*waivers, FEDERAL_AID])).then(-amount).otherwise(amount)
    return pl.select(amount).to_series(), columns


def _flag_repeats(rows: Rows, among: pl.Series) -> None:
    """One entry twice is a fault of the export, usually a join, and would pass for a double charge."""
    keys = rows.text.select("account", "entry", "code", "amount", *(["term"] if "term" in rows.text else []))
    if keys.hash_rows().n_unique() == keys.height:
        return
    first = keys.with_columns(rows.read[ROW]).select(pl.col(ROW).first().over(keys.columns)).to_series()
    message = pl.format(
        "{}: this entry is already on row {}. Export each entry once.", rows.place("entry"), pl.lit(first)
    )
    rows.flag(
        among & (first != rows.read[ROW]) & keys["entry"].is_not_null(),
        message,
        pl.lit("ledger entry repeated"),
    )


def bills_of(ledgers: list[Rows], mapping: Mapping) -> tuple[pl.DataFrame, pl.DataFrame | None]:
    """What each account was billed, and which accounts hold federal aid. Reversals net here."""
    entries = pl.concat(
        [rows.read.select(ID, DOLLARS, USED, _MEANING, _POSTED, _IN_TERM) for rows in ledgers]
    )
    lines = {
        billed(g): pl.when(pl.col(_MEANING) == g).then(DOLLARS).alias(billed(g)) for g in mapping.line_groups
    }
    used = entries.filter(USED).select(ID, _POSTED, pl.col(DOLLARS).alias(ASSESSED), *lines.values())
    bills = used.group_by(ID).agg(pl.col(ASSESSED, *lines).sum(), pl.col(_POSTED).max())
    status = pl.when(_POSTED).then(pl.lit("posted")).when(~pl.col(_POSTED)).then(pl.lit("draft"))
    bills = bills.with_columns(status.alias(STATUS)).drop(_POSTED)
    if not any(FEDERAL_AID in rows.extract.codes["code"].meanings.values() for rows in ledgers):
        return bills, None
    aid = entries.filter(pl.col(_IN_TERM) & (pl.col(_MEANING) == FEDERAL_AID))
    return bills, aid.group_by(ID).agg((pl.col(DOLLARS).sum() != 0).alias(AID))
