"""Chosen passages as an answer's lines: cells with their headers, and sentences as they stand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from tieout.policy.answers import Citation
from tieout.policy.bridge import Bridge
from tieout.policy.passages import Passage
from tieout.policy.sayings import say
from tieout.policy.shapes import last_day
from tieout.policy.shelf import Shelf

_IN = {"en": "in English", "es": "in Spanish", "tl": "in Tagalog"}


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    citation: Citation
    has_expired: bool


@dataclass(frozen=True, slots=True)
class Composer:
    bridge: Bridge
    language: str
    today: date

    def statements(self, shelf: Shelf, chosen: Sequence[int]) -> list[Statement]:
        """One for each section's sentences and one for each table, the best first."""
        groups: dict[tuple[bool, int], list[int]] = {}
        for at in dict.fromkeys(chosen):
            is_cell = shelf.entries[at].passage.kind == "cell"
            groups.setdefault((is_cell, int((shelf.blocks if is_cell else shelf.sections)[at])), []).append(
                at
            )
        return [
            self._table([shelf.entries[at].passage for at in own])
            if is_cell
            else self._prose(shelf, sorted(own))
            for (is_cell, _), own in groups.items()
        ]

    def _table(self, cells: list[Passage]) -> Statement:
        first, untranslated = cells[0], list[str]()

        def translated(text: str) -> str:
            if first.source.language == self.language or not any(map(str.isalpha, text)):
                return text
            label = self.bridge.label(text, self.language) if first.source.language == "en" else None
            untranslated.extend([text] * (label is None))
            return label or f"“{text}”"

        text = "".join(_rows(cells, translated))
        if untranslated:
            text += " " + say(_IN[first.source.language], self.language, text="").lstrip("«»“” ")
        quote = "".join(_rows(cells, str))
        return Statement(text, Citation(first.source, quote), self._has_expired(first, quote))

    def _prose(self, shelf: Shelf, chosen: list[int]) -> Statement:
        entries = [shelf.entries[at] for at in chosen]
        first, pieces = entries[0].passage, list[str]()
        for at, entry in zip(chosen, entries, strict=True):
            passage = entry.passage
            is_last = at + 1 == len(shelf.entries) or shelf.blocks[at + 1] != shelf.blocks[at]
            if passage.kind == "item" and passage.lead and at - 1 not in chosen and pieces[-1:] != ["…"]:
                pieces.append("…")  # So that part of a list is not taken for all of it.
            ending = "" if passage.kind != "item" or passage.text[-1] in ".;:!?," else "." if is_last else ";"
            pieces.append(passage.text + ending)
            if passage.kind == "item" and passage.lead and not is_last and at + 1 not in chosen:
                pieces.append("…")
        quote = " ".join(pieces)
        told = {name for each in entries for name in each.concepts}
        # The heading is given where it alone says whom or what the sentence is about.
        is_needed = (
            entries[0].values - told or (first.kind == "item" and not first.lead) or len(quote.split()) < 8
        )
        text = f"{_subject(first)}: {quote}" if is_needed else quote
        if first.source.language != self.language:
            text = say(_IN[first.source.language], self.language, text=text)
        has_expired = any(self._has_expired(each.passage, each.passage.text) for each in entries)
        return Statement(
            text, Citation(first.source, f"{_subject(first)}: {quote}" if is_needed else quote), has_expired
        )

    def _has_expired(self, passage: Passage, text: str) -> bool:
        return (
            passage.source.language == "en"
            and (last_day(text, passage.source.fetched.year) or date.max) < self.today
        )


def _subject(passage: Passage) -> str:
    return (passage.headings[-1] if passage.headings else passage.source.title).rstrip(":.")


def _rows(cells: list[Passage], said: Callable[[str], str]) -> Iterator[str]:
    order = list(dict.fromkeys(each.row for each in cells))
    yield f"{said(_subject(cells[0]))}:"
    for _, own in groupby(sorted(cells, key=lambda each: order.index(each.row)), lambda each: each.row):
        row = list(own)
        label = f" {said(row[0].label)}," if row[0].label else ""
        yield (
            f"{label} {'; '.join(f'{said(each.header)}: {said(each.text)}' if each.header else said(each.text) for each in row)}".rstrip(
                "."
            )
            + "."
        )
