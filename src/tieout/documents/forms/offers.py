"""Every value that a label could mean, with how well it fits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.documents.fields import Field
from tieout.documents.forms.sheet import Sheet, Span, heads_items, words_in
from tieout.documents.forms.wording import Label, Mention
from tieout.documents.printed.amounts import Figure
from tieout.documents.printed.currencies import CURRENCY, code_of
from tieout.documents.printed.dates import PrintedDate
from tieout.documents.records import Traced, traced_at

BEST, STEP, WEAK = 10.0, 2.0, 4.0
"""The score of a label of the first rank, what each later rank loses, and the score of a weak label."""
SURE = 5.0

_LEAD = re.compile(r"(?:[\s:#.=*|>)\]°º：_-]|(?i:n[or]|n[°º]|number)\b|\([^\d()]*\)|/ ?[^\d\t:]{3,24}:)*")
_ID = re.compile(
    r"(?:[A-Z]{1,4}[ ](?=\d)|[A-Z]{1,5} ?[-/] ?(?=\d))?[^\W_](?:[\w/.\\–-]*[^\W_])?"
    r"(?:(?: ?[-/] ?\d+| \d+)+(?=\t|$| vom | du ))?"
)
_MONEY = re.compile(r"[\d.,]+[.,]\d\d")


@dataclass(frozen=True, slots=True)
class Offer:
    span: Span
    value: str
    score: float
    label: Label | None = None
    figure: Figure | None = None
    date: PrintedDate | None = None
    beside_others: bool = False  # It is one of several figures after its label.

    @property
    def amount(self) -> Decimal:
        return Decimal(self.value)

    def plus(self, points: float) -> "Offer":
        return replace(self, score=self.score + points)

    def traced(self, doubt: str | None = None) -> Traced:
        span = self.span
        return traced_at(span.line, span.start, span.end, self.value, "check" if doubt else None, doubt)


def figure_offer(row: int, figure: Figure, score: float = 0, kind: str = "amount") -> Offer:
    span = Span(row, figure.line, figure.start, figure.end)
    return Offer(span, figure.traced(kind).value or "", score, figure=figure)


def date_offer(row: int, date: PrintedDate, score: float = 0) -> Offer:
    return Offer(Span(row, date.line, date.start, date.end), date.value.isoformat(), score, date=date)


def shape_of(field: Field) -> re.Pattern[str]:
    shapes = "|".join(re.escape(each).replace(r"\#", r"\d") for each in field.shapes)
    return re.compile(rf"(?<![\w-])(?:{shapes})(?![\w-])")


def offers_for(sheet: Sheet, field: Field) -> list[Offer]:
    found = [
        replace(offer, label=mention.label).plus(_label_score(sheet, row, mention))
        for row, mentions in enumerate(sheet.labels)
        for mention in mentions
        if mention.label.field == field.name
        for offer in _placed(sheet, field, Span(row, sheet.lines[row], mention.start, mention.end))
    ]
    return sorted(found, key=lambda each: -each.score)


def _label_score(sheet: Sheet, row: int, mention: Mention) -> float:
    label = mention.label
    before = words_in(sheet.lines[row].text[sheet.caption_start(row, mention.start) : mention.start])
    score = WEAK if label.role == "weak" else max(BEST - STEP * label.rank, SURE)
    return score - min(len(before) * (2.0 if label.is_bare else 0.75), 6)


def _placed(sheet: Sheet, field: Field, label: Span) -> list[Offer]:
    rest = label.part(label.end, len(label.line.text))
    if field.boxed and label.box:
        return list(_in_box(sheet, field, label))[:1]
    beside = _values(sheet, field, rest, is_beside=True)
    own = sheet.cell_at(label.row, label.end - 1)
    tail = label.line.text[label.end : own.end]
    is_heading = not re.search(r"\d(?![\d.,]* ?%)", tail) and len(words_in(tail)) <= 2
    if (beside and beside[0].score > -1) or not (is_heading or field.boxed):
        return beside
    is_figure = field.kind in ("amount", "number")
    if is_figure and heads_items(label.line):
        return beside
    near = [each.plus(-1.5) for cell in sheet.near(label) for each in _values(sheet, field, cell)]
    return [*beside, *_below(sheet, field, label), *near[:1]]


def _below(sheet: Sheet, field: Field, label: Span) -> list[Offer]:
    cells = list(sheet.under(label))[: 4 if field.boxed else 2]
    for at, cell in enumerate(cells):
        if found := _values(sheet, field, cell):
            is_column = field.kind in ("amount", "date") and any(
                _values(sheet, field, each) for each in cells[at + 1 : at + 2]
            )
            has_caption = field.kind == "amount" and any(
                each.end <= cell.start for each in sheet.labels[cell.row]
            )
            is_item = field.kind == "date" and heads_items(label.line)
            return [found[0].plus(-0.5 - at - 3 * (is_column or is_item) - 5 * has_caption)]
        is_wrapped = field.boxed or (len(words_in(cell.text)) <= 1 and not re.search(r"\d", cell.text))
        if not is_wrapped or _opens_with_label(sheet, cell, field):
            break
    return []


def _opens_with_label(sheet: Sheet, cell: Span, field: Field) -> bool:
    return any(
        cell.start <= each.start < min(cell.start + 8, cell.end)
        and (each.label.role in ("label", "withhold")) == (each.label.field != field.name)
        for each in sheet.mentions[cell.row]
        if each.label.role != "code" and (each.label.role != "avoid" or each.label.field == field.name)
    )


def _in_box(sheet: Sheet, field: Field, label: Span) -> Iterator[Offer]:
    """A box runs from its label to the next label on its right, and down to the next one below."""
    yield from _values(sheet, field, _rest_of_box(sheet, field, label), is_beside=True)
    own = label.box or (0, 0, 1, 1)
    left, height = own[0] - 0.03, own[3] - own[1]
    edges = [
        box[0] - 0.012
        for row, cells in enumerate(sheet.cells)
        for span in (*cells, *(cells[0].part(each.start, each.end) for each in sheet.labels[row]))
        if span.line.page == label.line.page and words_in(span.text) and (box := span.box)
        if box[0] > own[2] and abs(box[1] - own[1]) < height
    ]
    right = min(edges, default=1.0)
    for row in range(label.row + 1, len(sheet.lines)):
        line = sheet.lines[row]
        words = [each for each in line.words if each.box and left <= each.box[0] < right]
        if not words:
            continue
        inside = Span(row, line, words[0].start, words[-1].end)
        is_next_box = re.match(r"\d\d?(?: [A-Z][a-z]|\t|$)", inside.text) and field.kind == "amount"
        if line.page != label.line.page or (inside.box or own)[1] - own[3] > 7 * height:
            return
        if is_next_box or _opens_with_label(sheet, inside, field):
            return
        if field.kind == "text":
            if not inside.text[0].islower() and not sheet.is_avoided(
                row, field.name, inside.start, inside.end
            ):
                yield Offer(inside, " ".join(inside.text.split()), 0)
        else:
            yield from _values(sheet, field, inside)


def _rest_of_box(sheet: Sheet, field: Field, label: Span) -> Span:
    """Only a colon says that the value is on the label's own line."""
    found = re.compile(r"[^\t\d:]*:").match(label.line.text, label.end)
    return label.part(found.end(), len(label.line.text)) if found else label.part(label.end, label.end)


def _values(sheet: Sheet, field: Field, within: Span, *, is_beside: bool = False) -> list[Offer]:
    """The value that a span opens with. The rest of a label's own cell may come first, at a cost."""
    if field.kind in ("amount", "number"):
        return _figures(sheet, field, within, is_beside)
    text = within.line.text
    if field.kind == "date":
        date = next(
            (each for each in sheet.dates[within.row] if within.start <= each.start < within.end), None
        )
        cost = date and _cost(sheet, field, within.part(within.start, date.start), is_beside)
        return [] if date is None or cost is None else [date_offer(within.row, date, -cost)]
    lead = _LEAD.match(text, within.start, within.end)
    start = lead.end() if lead else within.start
    if start >= within.end:
        return []
    cell = within.part(start, min(sheet.cell_at(within.row, start).end, within.end))
    if field.kind == "currency":
        found = CURRENCY.search(text, start, cell.end)
        return [Offer(cell.part(*found.span()), code_of(found[0]), 0)] if found else []
    if field.kind in ("id", "term"):
        return _identifier(sheet, field, cell)
    is_parted = not is_beside or re.search(r"[:\t]", text[within.start : start])
    later = [
        each.start
        for each in sheet.labels[cell.row]
        if start <= each.start < cell.end and ":" in text[each.end : each.end + 2]
    ]
    value = text[start : min(later, default=cell.end)].rstrip(" ,;")
    is_label = value.endswith(":") or any(
        each.start == start and each.end >= start + len(value) - 1 and each.label.role != "code"
        for each in sheet.mentions[cell.row]
    )
    if not is_parted or is_label or not value:
        return []
    return [Offer(cell.part(start, start + len(value)), value, 0)]


def _identifier(sheet: Sheet, field: Field, cell: Span) -> list[Offer]:
    text = cell.line.text
    found = (shape_of(field) if field.shapes else _ID).match(text, cell.start, cell.end)
    if not found:
        return []
    after = text[found.end() : cell.end]
    if field.kind == "term":
        return [Offer(cell, cell.text, 0)]
    dates = [each for each in sheet.dates[cell.row] if each.start < found.end() and each.end > cell.start]
    if not re.search(r"\d", found[0]) or _MONEY.fullmatch(found[0]) or re.match(r" ?%|:\d\d", after):
        return []
    if dates and dates[0].start == cell.start and dates[0].end >= found.end():
        return []
    if dates and text[dates[0].start - 1] == " " and not dates[0].start <= cell.start:
        cell = cell.part(cell.start, dates[0].start - 1)
        return _identifier(sheet, field, cell) if cell.end < found.end() else []
    is_followed = any(
        found.end() <= each.start < cell.end for each in (*sheet.dates[cell.row], *sheet.labels[cell.row])
    )
    cost = 0 if is_followed else min(len(words_in(after)), 2) * 1.25
    return [Offer(cell.part(*found.span()), found[0], -cost - (2 if len(found[0]) < 3 else 0))]


def _cost(sheet: Sheet, field: Field, between: Span, is_beside: bool) -> float | None:
    """Of the words between a label and a value. With None, they part the two."""
    own, _, others = between.text.partition("\t") if is_beside else ("", "", between.text)
    if any(
        between.start <= each.start < between.end and _is_rival(sheet, field, each, between)
        for each in sheet.labels[between.row]
    ):
        return None
    strangers = len(
        words_in(re.sub(r"(?i)\b(?:mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(?:day)?\b", "", others))
    )
    if strangers > is_beside or len(words_in(own)) > 7 or (strangers and ":" in others):
        return None
    if strangers and sheet.is_avoided(between.row, field.name, between.end - len(others), between.end):
        return None
    return 0.5 * len(words_in(own)) + 2.5 * strangers


def _is_rival(sheet: Sheet, field: Field, mention: Mention, between: Span) -> bool:
    other = sheet.kind.field_named(mention.label.field)
    is_in_own_cell = "\t" not in between.line.text[between.start : mention.start]
    return other is not None and other.kind == field.kind and other != field and not is_in_own_cell


def _figures(sheet: Sheet, field: Field, within: Span, is_beside: bool) -> list[Offer]:
    text = within.line.text
    figures = [
        each for each in sheet.figures[within.row] if each.end > within.start and each.start < within.end
    ]
    run: list[Figure] = []
    cost = None
    for figure in figures:
        if figure.is_percent and field.kind == "amount":
            continue
        if run and words_in(text[run[-1].end : figure.start]) and any(each.is_money for each in run):
            # "VAT on 100.00 at 20%" goes on to its figure, but a new cell of words is a new label.
            gap = text[run[-1].end : figure.start]
            if "\t" not in gap or words_in(gap.partition("\t")[2]):
                break
        elif not any(each.is_money for each in run):
            price = _cost(sheet, field, within.part(within.start, max(figure.start, within.start)), is_beside)
            if price is None:
                break
            cost = price
        run.append(figure)
    if cost is None:
        return []
    if field.kind == "number":
        return [figure_offer(within.row, run[0], -cost, "number")]
    money = [each for each in run if each.is_money]
    if not money:
        last = run[-1]
        is_alone = not words_in(text[last.end : sheet.cell_at(within.row, last.start).end])
        if not is_alone or abs(last.value) >= 10**8 or re.match(r"0\d", text[last.start :]):
            return []
        has_cents = any(each.places == 2 for row in sheet.figures for each in row)
        return [figure_offer(within.row, last, -cost - (3.5 if has_cents and last.value else 0.5))]
    return [
        replace(figure_offer(within.row, each, -cost - (at > 0) * 0.5), beside_others=len(money) > 1)
        for at, each in enumerate(reversed(money))
    ]
