"""Propose a mapping for a student system's extracts, for an analyst to finish."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

import polars as pl

from tieout.audit import draft_codes as hints
from tieout.audit.cells import read_each
from tieout.audit.code_tables import BLANK, UNDECIDED
from tieout.audit.draft_columns import DOUBTFUL, Headings
from tieout.audit.headings import fields_for
from tieout.audit.mapping import COURSE_STATUSES
from tieout.schedule.arithmetic import MONEY
from tieout.schedule.model import TERM, Schedule
from tieout.schedule.yaml_text import scalar
from tieout.sources.table import Table, cell
from tieout.values.codes import Vocabulary, fold, tidy
from tieout.values.numbers import read_amount, usual_mark
from tieout.values.problems import Problem, TieoutError, refusal
from tieout.values.wording import counted, listed, money, printable

_DOLLARS = "@dollars"
_OPTIONAL = ("status_date", "course", "bill_date", "entry", "description")
_NEEDED = {
    "students": ("account",),
    "courses": ("account", "credits"),
    "charges": ("account", "code", "amount"),
}
_STANDARD_CODES = ("residency_tier", "waiver_type", "course_level", "part_of_term")
_USUAL_LEVELS = Vocabulary({"Lower Division": (), "Upper Division": (), "Graduate": ()})


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    undecided: int
    guesses: int
    notes: list[str]


@dataclass(slots=True)
class _Source:
    holds: str
    columns: dict[str, str]
    files: list[str] = field(default_factory=list)
    frames: list[pl.DataFrame] = field(default_factory=list)


def draft_mapping(tables: Iterable[Table | Problem], headings: Headings, schedule: Schedule | None) -> Draft:
    sources: list[_Source] = []
    notes = []
    for table in tables:
        if isinstance(table, Problem):
            notes.append(str(table))
        elif found := _identify(table, headings, schedule):
            _gather(table, *found, sources)
        else:
            notes.append(
                f"{table.place} was passed over: its headings are not those of students, courses or charges."
            )
    if any(source.holds == "charges" for source in sources):
        notes += [
            f"{listed(s.files)} was passed over: it holds whole accounts."
            for s in sources
            if s.holds == "accounts"
        ]
        sources = [source for source in sources if source.holds != "accounts"]
    if not sources:
        fault = " ".join(
            [*notes[:5], "No file has an account ID beside residency, credit hours, or a code and an amount"]
        )
        raise refusal("FILE", fault, "Export students, registrations and charges, each with its headings")
    sources.sort(key=lambda s: ([*_NEEDED, "accounts"].index(s.holds), "effective_date" in s.columns))
    return _Drafter(sources, schedule, notes).draft()


def _identify(
    table: Table, headings: Headings, schedule: Schedule | None
) -> tuple[str, dict[str, int]] | None:
    kind = headings.kind_of(table.headings)
    if schedule and kind != "charges":
        try:
            whole = fields_for(schedule, {}, with_bills=True).match(table.place, table.headings, frozenset())
        except TieoutError:
            whole = {}
        if {"student_account_id", "assessed_total_usd", schedule.credits} <= whole.keys():
            return "accounts", {name: index for name, index in whole.items() if not name.startswith("@")}
    if kind is None:
        return None
    found = headings.columns(kind, table.headings)
    if kind == "charges" and "code" not in found:
        found["code"] = found.pop("description")
    return kind, found


def _gather(table: Table, kind: str, found: dict[str, int], sources: list[_Source]) -> None:
    columns = {name: table.headings[index] for name, index in found.items()}
    source = next((s for s in sources if (s.holds, s.columns) == (kind, columns)), None)
    if source is None:
        sources.append(
            source := _Source(kind, columns, frames=[pl.DataFrame(schema=dict.fromkeys(found, pl.String))])
        )
    source.files.append(table.place)
    texts = {name: pl.col(cell(index)).str.strip_chars().replace("", None) for name, index in found.items()}
    source.frames += [batch.select(**texts) for batch in table.batches]


class _Drafter:
    def __init__(self, sources: list[_Source], schedule: Schedule | None, notes: list[str]) -> None:
        self.sources, self.schedule, self.notes = sources, schedule, notes
        self.currency = schedule.currency if schedule else "USD"
        self.undecided = self.guesses = 0

    def entry(
        self, depth: int, key: str, value: str | None, *remarks: str | None, is_guess: bool = False
    ) -> str:
        self.undecided += value is None
        self.guesses += is_guess
        remark = printable("; ".join(filter(None, remarks)))
        text = f"{'  ' * depth}{scalar(key, is_code=True)}: {scalar(value or UNDECIDED, is_code=True)}"
        return text + f"   # {remark}" * bool(remark)

    def draft(self) -> Draft:
        lines = [*self._terms(), "sources:"]
        seen: Counter[str] = Counter()
        for source in self.sources:
            seen[source.holds] += 1
            lines += self._source(source, source.holds + f" {seen[source.holds]}" * (seen[source.holds] > 1))
        for kind in _NEEDED if "accounts" not in seen else ():
            if kind not in seen and (kind != "students" or self._unfound(kind)):
                self.notes.append(
                    f"No file seems to hold the {kind}. Name their headings, or add that export."
                )
                lines += [
                    f"  {kind}:",
                    "    columns:",
                    *(self.entry(3, name, None) for name in (*_NEEDED[kind], *self._unfound(kind))),
                    "",
                ]
        top = [
            '# A draft. Replace each "?", and check each line marked GUESS.',
            '# An account that touches a code still marked "?" is not priced.',
            *(f"# {printable(note)}" for note in self.notes),
        ]
        text = "\n".join([*top, "name: Draft mapping", "", *lines]).rstrip() + "\n"
        return Draft(text, self.undecided, self.guesses, self.notes)

    def _terms(self) -> Iterator[str]:
        counts: Counter[str] = Counter()
        for frame in (frame for source in self.sources for frame in source.frames):
            for name in {"term", TERM} & set(frame.columns):
                for code, rows in frame[name].drop_nulls().value_counts().rows():
                    counts[tidy(code)] += rows
        if counts:
            known = f": {', '.join(self.schedule.terms)}" if self.schedule and self.schedule.terms else ""
            yield printable(f"terms:   # Your code, then the schedule's{known}")
            for code, rows in sorted(counts.items()):
                term = hints.evident_term(code, self.schedule)
                yield self.entry(
                    1, code, term, counted(rows, "row"), _hint(term, hints.term_hint(code, self.schedule))
                )
            yield ""

    def _source(self, source: _Source, name: str) -> Iterator[str]:
        rows, columns = pl.concat(source.frames), dict(source.columns)
        yield printable(f"  {name}:   # {listed(source.files)}: {counted(rows.height, 'row')}")
        yield f"    holds: {source.holds}"
        if source.holds == "charges":
            rows = rows.with_columns(self._dollars(rows))
            yield from self._sign(rows, columns)
        for section, is_optional in (("columns", False), ("optional_columns", True)):
            own = {key: heading for key, heading in columns.items() if (key in _OPTIONAL) == is_optional}
            yield from [f"    {section}:"] if own else []
            for key, heading in own.items():
                doubt = DOUBTFUL.get(fold(heading))
                yield self.entry(3, key, heading, doubt and f"GUESS: {doubt}", is_guess=bool(doubt))
            is_first = source is next(s for s in self.sources if s.holds == source.holds)
            for key in self._unfound(source.holds) if is_first and not is_optional else ():
                yield self.entry(3, key, None, "the schedule reads this, and no heading seems to hold it")
        inputs = self.schedule.inputs if self.schedule else {}
        coded = [n for n in inputs if inputs[n].kind == "code"] or _STANDARD_CODES
        keys = [key for key in columns if key in (*coded, "status", "type", "code")]
        yield from ["    codes:"] if keys else []
        for key in keys:
            yield printable(f"      {scalar(key)}:   # One of: {self._choices(key)}")
            yield from self._codes(key, rows, columns[key])
        yield ""

    def _unfound(self, holds: str) -> list[str]:
        """The inputs that the schedule reads and no file has, which a source of this kind would hold."""
        if not self.schedule:
            return []
        inputs = self.schedule.inputs
        found = {
            TERM,
            self.schedule.credits,
            "drop_date",
            "part_of_term",
            *(n for s in self.sources for n in s.columns),
        }
        lacking = [
            name for name in self.schedule.needs if name not in found and inputs[name].if_blank is None
        ]
        return [
            n for n in lacking if holds in ("accounts", "courses" if inputs[n].per_course else "students")
        ]

    def _dollars(self, rows: pl.DataFrame) -> pl.Series:
        def read(texts: pl.Series) -> pl.Series:
            mark = usual_mark(texts.drop_nulls().unique(maintain_order=True).head(500))
            return read_each(texts, lambda text: read_amount(text, mark, self.currency), MONEY).values

        amounts = read(rows["amount"])
        if "credit_amount" in rows:
            amounts = amounts.fill_null(0) - read(rows["credit_amount"]).fill_null(0)
        return amounts.alias(_DOLLARS)

    def _sign(self, rows: pl.DataFrame, columns: dict[str, str]) -> Iterator[str]:
        """Drops the `type` column from `columns` unless it is what gives credits their sign."""
        typed = columns.pop("type", None)
        if "credit_amount" in columns:
            return
        by = "type" if typed else "description" if "description" in columns else "code"
        texts = rows[by].drop_nulls().unique()
        credits = [text for text in texts if hints.TYPES.find(text) == "credit" or hints.is_credit(text)]
        dollars = rows.filter(pl.col(by).is_in(credits))[_DOLLARS]
        below, above = int((dollars < 0).sum()), int((dollars > 0).sum())
        if below == above:
            nets = rows.group_by("code").agg(pl.col(_DOLLARS).sum())[_DOLLARS]
            why = (
                "some codes add up to less than nothing"
                if (nets < 0).any()
                else "no row shows how a waiver is signed"
            )
            yield self.entry(2, "credits_are", "negative", f"GUESS: {why}", is_guess=True)
            return
        sign = "negative" if below > above else "positive"
        columns.update({"type": typed} if typed and sign == "positive" else {})
        why = f"{max(below, above):,} of {counted(below + above, 'row')} of payments or waivers are {sign}"
        yield self.entry(2, "credits_are", sign, "GUESS: " * (not typed) + why, is_guess=not typed)

    def _choices(self, key: str) -> str:
        if key == "code":
            lines = (
                [line.name for line in self.schedule.lines] if self.schedule else ["a line of the schedule"]
            )
            return ", ".join([*lines, "federal aid", "ignore"])
        if key in ("status", "type"):
            return ", ".join(COURSE_STATUSES if key == "status" else ("charge", "credit"))
        known = list(self.schedule.inputs[key].spellings) if self.schedule else []
        return ", ".join([*(known or ["the schedule's values"]), "cannot price"])

    def _codes(self, key: str, rows: pl.DataFrame, heading: str) -> Iterator[str]:
        known = {"status": hints.STATUSES, "type": hints.TYPES}.get(key)
        known = known or (self.schedule.vocabularies.get(key) if self.schedule else None)
        stated = rows[key].drop_nulls()
        if key == "course_level" and len(stated) and stated.str.contains(r"^[0-9]{3}").mean() > 0.8:  # type: ignore[operator]
            numbers = stated.str.extract(r"^([0-9]{1,9})").drop_nulls().cast(pl.Int64)
            for text, span, level in hints.level_ranges(numbers.unique().to_list(), known or _USUAL_LEVELS):
                count = counted(int(numbers.is_between(span.start, span.stop - 1).sum()), "row")
                meaning, guess = (
                    (level, "GUESS: the usual numbering") if known and level else (None, _hint(None, level))
                )
                yield self.entry(4, text, meaning, count, guess, is_guess=meaning is not None)
            rows = rows.filter(~pl.col(key).str.contains("^[0-9]"))
        dollars = pl.col(_DOLLARS).sum() if _DOLLARS in rows else pl.lit(None).alias(_DOLLARS)
        words = (
            pl.col("description").drop_nulls().first()
            if key == "code" and "description" in rows
            else pl.lit(None)
        )
        tidied = {text: tidy(text).replace("\u00a0", " ") or None for text in rows[key].drop_nulls().unique()}
        code = pl.col(key).replace_strict(tidied, default=None, return_dtype=pl.String)
        found = rows.group_by(code).agg(pl.len(), dollars, words.alias("@words")).sort(key)
        for text, count, total, description in found.rows():
            facts = [
                counted(count, "row"),
                None if total is None else money(Decimal(total), self.currency),
                description,
            ]
            if text is None and key != "waiver_type":
                yield (
                    f"        # {counted(count, 'row')} with no code, which cannot be priced "
                    "where it is needed"
                )
                continue
            meaning = known.find(text or "none") if known else None
            if key == "type" and fold(text) == "c" and re.search("typeind", fold(heading)):
                meaning = "charge"
            hint = hints.status_hint(text) if key == "status" else None
            hint = hints.charge_hint(description or text, self.schedule) if key == "code" else hint
            yield self.entry(4, text or BLANK, meaning, ", ".join(filter(None, facts)), _hint(meaning, hint))


def _hint(meaning: str | None, hint: str | None) -> str | None:
    return f"guess: {hint}" if hint and meaning is None else None
