"""Names: by their label, or from the letterhead."""

import re
from collections.abc import Collection, Iterator

from tieout.documents.fields import Field
from tieout.documents.forms.offers import SURE, Offer, offers_for
from tieout.documents.forms.sheet import Sheet, Span, words_in

_LEGAL_FORM = re.compile(
    r"(?:(?i:sdn\.? ?bhd|\bbhd|\bberhad|\b(?:ltd|limited|llc|llp|inc|corp|corporation|plc|plt|gmbh(?: & co\.? kg)?|sarl|sasu|eurl|bvba))"
    r"|\b(?:S/B|AG|KG|UG|OHG|GbR|e\.K|SAS|SA|S\.A|B\.?V|N\.?V|V\.?O\.?F|& Co))\b\.?"
)
_TRADE = re.compile(
    r"(?i)enterprise|trading|restaurant|restoran|kedai|syarikat|perniagaan|company|shop\b|store|mart\b|market|caf[eé]"
    r"|hardware|bakery|pharmacy|stationery|hotel|services|motors|university|college|supplies"
)
_ADDRESS = re.compile(
    r"(?i)^(?:no|lot)\b\.? ?\w*\d|^\d+[\w/-]*,? \w+.*\b(?:st|street|rd|road|ave|avenue|way|lane|drive|blvd)\b|\bj(?:ala|l)n\b"
    r"|\b\d{4,6}\b|\brue\b|stra(?:ß|ss)e|str\.|^\(?\d{5,}"
)
_NO_NAME = re.compile(
    r"(?i)@|www\.|https?:|\b(?:tel|fax|phone|page|seite|thank|welcome|copy|original|receipt|invoices?|cash|gst|reg|address|adresse)\b|:"
)


def name_offers(sheet: Sheet, field: Field, taken: Collection[str]) -> list[Offer]:
    offers = [_named(sheet, each) for each in offers_for(sheet, field)]
    offers = [each for each in offers if each.value not in taken]
    if field.unlabelled:
        offers = [each for each in offers if words_in(each.value)]
        offers += [each for each in _letterhead(sheet) if each.value not in taken]
    return sorted(offers, key=lambda each: -each.score)


def _named(sheet: Sheet, offer: Offer) -> Offer:
    """A party's block may open with its numbers, and give the name a label of its own."""
    if not offer.span.line.text[: offer.span.end + 1].rstrip("\t").endswith(":"):
        return offer
    return offer.plus(-SURE)


def named_block(sheet: Sheet, field: Field) -> list[Offer]:
    """The "Name:" a few lines under a heading such as Seller."""
    return [
        Offer(cell.part(*found.span(1)), found[1], 11)
        for row, labels in enumerate(sheet.labels)
        if len(sheet.cells[row]) == 1 and len(words_in(sheet.lines[row].text)) <= 3
        if any(each.label.field == field.name for each in labels)
        for cell, *_ in sheet.cells[row + 1 : row + 5]
        if (found := re.match(r"(?:Name|Nom|Naam) ?:\s*([^\t]+)", cell.line.text))
    ][:1]


def _letterhead(sheet: Sheet) -> Iterator[Offer]:
    page = sheet.lines[0].page
    seen = 0
    for row, line in enumerate(sheet.lines):
        if line.page != page:
            return
        for cell in _names_on(sheet, row):
            form = _LEGAL_FORM.search(cell.text)
            span = cell.part(cell.start, cell.start + form.end()) if form else _before_number(cell)
            name = " ".join(span.text.split())
            is_label = any(
                each.label.role in ("label", "code")
                and each.start <= span.start + 1
                and each.end >= span.end - 4
                for each in sheet.mentions[row]
            )
            if not words_in(name) or _NO_NAME.search(name) or is_label or len(name.split()) > 8:
                continue
            if not form and (row > 8 or _ADDRESS.search(name) or span.confidence < 0.8):
                continue
            follows = " ".join(each.text for each in sheet.lines[row + 1 : row + 3])
            score = 3.5 + 3 * bool(form) + 1.5 * bool(not form and _TRADE.search(name))
            score += (
                1.5 * bool(_ADDRESS.search(follows)) + (seen == 0) - 0.4 * min(seen, 3) - 0.2 * min(row, 15)
            )
            yield Offer(span, name, score - 3 * (name.islower() or bool(form and form.start() < 3)))
            seen += 1


def _names_on(sheet: Sheet, row: int) -> list[Span]:
    """Wide type parts a name's words as if they were cells."""
    cells = sheet.cells[row]
    if len(cells) > 2 and all(" " not in each.text for each in cells) and cells[0].line.text.isupper():
        return [cells[0].part(0, cells[-1].end)]
    return cells


def _before_number(cell: Span) -> Span:
    found = re.search(r" ?\(\w*\d{4}| [-–|•] ", cell.text)
    return cell.part(cell.start, cell.start + found.start()) if found else cell
