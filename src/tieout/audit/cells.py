"""Turn a column of text into typed values. Each distinct text is read once."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

import polars as pl

from tieout.schedule.arithmetic import MONEY
from tieout.schedule.model import TERM, Input, Schedule, rank_of
from tieout.schedule.pricing import input_type
from tieout.values.codes import Vocabulary, tidy
from tieout.values.dates import read_date, usual_day_first
from tieout.values.numbers import DecimalMark, read_amount, read_number, usual_mark
from tieout.values.options import ReadOptions
from tieout.values.problems import UnreadableError, one_of
from tieout.values.wording import SYMBOLS, plain, quoted

_YES_NO = Vocabulary({"yes": ["x"], "no": ["none"]})
_STATUSES = Vocabulary({"posted": [], "draft": []})
_PLAIN_AMOUNT = r"^-?[0-9]{1,11}(?:\.[0-9]{1,2})?$"
_GROUPED_AMOUNT = r"^-?\$?(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{1,11})\.[0-9]{2} ?$"


@dataclass(frozen=True, slots=True)
class Column:
    values: pl.Series
    faults: pl.Series  # Where a text could not be read: the text, what is wrong and the remedy.
    respelled: dict[str, str]


def read_each(
    texts: pl.Series, read: Callable[[str], Any], kind: pl.DataType, if_blank: str | None = None
) -> Column:
    distinct = texts.drop_nulls().unique().to_list()
    values, faults, respelled = [], [], {}
    for text in (*distinct, ""):
        value = fault = None
        try:
            value = read(bare) if (bare := tidy(text) or if_blank) else None
        except UnreadableError as error:
            fault = f"{quoted(text.strip() or str(if_blank))} {error.fault}. {error.remedy}."
        values.append(value)
        faults.append(fault)
        if isinstance(value, str) and text.strip() and value != text.strip():
            respelled[text.strip()] = value
    positions = texts.cast(pl.Enum(distinct)).to_physical().cast(pl.UInt32).fill_null(len(distinct))
    found = pl.Series(faults, dtype=pl.String)
    return Column(
        pl.Series(values, dtype=kind).gather(positions),
        found.gather(positions) if any(faults) else found.new_from_index(0, len(texts)),
        dict(sorted(respelled.items())),
    )


def read_ids(texts: pl.Series, width: int | None) -> Column:
    """Nearly every ID is distinct, so only the odd ones are read singly."""
    odd = texts.str.contains(r"[^A-Za-z0-9_-]|^$").fill_null(False).arg_true()
    column = _patched(texts, odd, read_each(texts.gather(odd), _read_id, pl.String()))
    if width:
        ids = pl.lit(column.values)
        padded = pl.select(pl.when(ids.str.contains("^[0-9]+$")).then(ids.str.zfill(width)).otherwise(ids))
        column = replace(column, values=padded.to_series())
    return column


def _read_id(text: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+?\d+", text, re.IGNORECASE):
        raise UnreadableError("is an ID that a spreadsheet has rounded", "Export the column as text")
    return re.sub(r"^(\d+)\.0+$", r"\1", text)


def _patched(values: pl.Series, at: pl.Series, rest: Column) -> Column:
    faults = pl.repeat(None, len(values), dtype=pl.String, eager=True)
    if at.is_empty():
        return Column(values, faults, {})
    return Column(values.clone().scatter(at, rest.values), faults.scatter(at, rest.faults), {})


@dataclass(frozen=True, slots=True)
class CellReader:
    """Reads one table's cells for one schedule."""

    schedule: Schedule
    options: ReadOptions
    mark: DecimalMark | None = None  # What the table's figures as a whole prove.

    def settled_by(self, columns: Iterable[pl.Series]) -> "CellReader":
        return replace(self, mark=usual_mark(text for column in columns for text in _sample(column)))

    def _mark(self, texts: pl.Series) -> DecimalMark | None:
        return self.options.decimal_mark or usual_mark(_sample(texts)) or self.mark

    def amounts(self, texts: pl.Series) -> Column:
        mark, currency = self._mark(texts), self.schedule.currency
        easy = texts.str.contains(_PLAIN_AMOUNT if mark != "," else r"^-?[0-9]{1,11}$")
        figures = texts
        if not easy.all() and mark == "." and SYMBOLS.get(currency) == "$":
            easy, figures = easy | texts.str.contains(_GROUPED_AMOUNT), texts.str.replace_all("[$, ]", "")
        values = pl.select(pl.when(pl.lit(easy)).then(pl.lit(figures))).to_series().cast(MONEY)
        hard = (~easy).fill_null(False).arg_true()
        return _patched(
            values, hard, read_each(texts.gather(hard), lambda t: read_amount(t, mark, currency), MONEY)
        )

    def dates(self, texts: pl.Series) -> Column:
        return read_each(texts, self._date_reader(texts), pl.Date())

    def _date_reader(self, texts: pl.Series) -> Callable[[str], date]:
        order = self.options.date_order
        day_first = order == "dmy" if order else usual_day_first(_sample(texts))
        return lambda text: read_date(text, day_first)

    def statuses(self, texts: pl.Series) -> Column:
        return read_each(texts, lambda text: _STATUSES.find(text) or text, pl.String())

    def flags(self, texts: pl.Series) -> Column:
        """Yes or no; an amount or a date counts as yes unless it is zero."""

        def read(text: str) -> bool | None:
            if answer := _YES_NO.find(text):
                return answer == "yes"
            return bool(re.search("[1-9]", text)) if re.search("[0-9]", text) else None

        return read_each(texts, read, pl.Boolean())

    def input(self, name: str, texts: pl.Series, *, fill_blanks: bool = True) -> Column:
        spec = self.schedule.inputs[name]
        return read_each(
            texts, self.reader_of(spec, texts), input_type(spec), spec.if_blank if fill_blanks else None
        )

    def reader_of(self, spec: Input, texts: pl.Series) -> Callable[[str], Any]:
        if spec.kind == "date":
            return self._date_reader(texts)
        if spec.kind in ("code", "term"):
            return lambda text: self._term(spec, text) if spec.kind == "term" else self._code(spec, text)
        mark, small = self._mark(texts), "credit" in spec.name or spec.name == self.schedule.credits
        return lambda text: _within_limits(spec, read_number(text.lstrip("$€£"), mark, small=small))

    def _code(self, spec: Input, text: str) -> str:
        code = self.schedule.vocabularies[spec.name].find(text)
        if code is None and spec.closed:
            raise UnreadableError(
                f"is not a {spec.name} that the schedule knows", one_of(text, spec.spellings)
            )
        return code or text

    def _term(self, spec: Input, text: str) -> str:
        schedule = self.schedule
        if spec.name == TERM and schedule.terms:
            if code := schedule.find_term(text):
                return code
            covered = ", ".join(schedule.terms)
            raise UnreadableError(
                "is a term that the schedule does not cover",
                f"It covers {covered}; add this one under `terms`",
            )
        if spec.name in schedule.needs and rank_of(schedule.terms, spec.name, text) is None:
            raise UnreadableError("is not a term", "Write it like 2026-FA or Fall 2026")
        return text


def _sample(texts: pl.Series) -> list[str]:
    spread = texts.gather_every(len(texts) // 20_000 + 1).drop_nulls().unique(maintain_order=True)
    return spread.filter(spread.str.contains("[.,/-]")).head(300).to_list()


def _within_limits(spec: Input, number: Decimal) -> Decimal:
    if spec.allowed and not spec.allowed.spans[0].holds(number):
        raise UnreadableError(
            f"is outside what the schedule covers ({spec.allowed.text})", "Correct it, or the schedule"
        )
    if number < 0 and not spec.allowed:
        raise UnreadableError("is negative", "Enter zero or more, such as 12 or 7.5")
    if number > 10**9:
        raise UnreadableError("is too large to be real", "Correct it")
    if spec.step and number % spec.step:
        raise UnreadableError(
            f"is not a multiple of {plain(spec.step)}, as the schedule requires", "Correct it"
        )
    return number
