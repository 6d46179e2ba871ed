"""Chooses the total. Arithmetic picks among printed figures, and never alters one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, pairwise, product

from tieout.documents.forms.headings import CLEAR_PRINT, UNCLEAR, WEAK_LABEL, rival_doubt
from tieout.documents.forms.offers import SURE, WEAK, Offer, figure_offer
from tieout.documents.forms.places import offers_for
from tieout.documents.forms.sheet import Sheet
from tieout.documents.forms.taxes import TaxRow, is_in_summary
from tieout.documents.printed.amounts import amount_text
from tieout.documents.printed.currencies import SHARED_SIGNS
from tieout.documents.records import Row, Traced

PARTS = (
    "subtotal",
    "discount",
    "charges",
    "net",
    "tax",
    "rounding",
    "paid",
    "amount_due",
    "tendered",
    "change",
)
ZERO = Decimal(0)
_CRISP = 0.98
_CENT = Decimal("0.01")


class Sums:
    def __init__(self, sheet: Sheet, taxes: list[TaxRow], items: Sequence[Row]) -> None:
        self.sheet, self.taxes = sheet, taxes
        self.offers = _by_field(sheet)
        self.printed = Counter(abs(each.value) for row in sheet.figures for each in row if each.is_money)
        self.tax_sums = self._sizes("tax") | {sum((abs(each.tax.value) for each in taxes), ZERO)}
        self.tax_sums |= {sum((abs(each.amount) for each in self.one_a_row("tax")), ZERO)}
        each_tax = [
            abs(each.amount) for each in sorted(self.one_a_row("tax"), key=lambda each: each.span.row)
        ]
        self.tax_sums |= {first + second for first, second in pairwise(each_tax)}
        self.steps = self._steps()
        amounts = [row["amount"].value for row in items if "amount" in row]
        self.items = abs(sum(map(Decimal, filter(None, amounts)), ZERO))
        self.sections = self._sections()
        self.bases = self._sizes("subtotal") | self._sizes("net")
        if taxes and all(each.base for each in taxes):
            self.bases.add(sum((abs(each.base.value) for each in taxes if each.base), ZERO))
        self.ranked = self._ranked()

    def _sizes(self, name: str) -> set[Decimal]:
        return {abs(each.amount) for each in self.offers[name][:6] if each.score >= 3}

    def one_a_row(self, name: str) -> list[Offer]:
        return list(
            {each.span.row: each for each in reversed(self.offers[name]) if each.score >= WEAK}.values()
        )

    def _steps(self) -> set[Decimal]:
        """Whatever the page's taxes, charges, discounts and rounding could add to a sum."""
        charges = self._sizes("charges") | {sum((each.amount for each in self.one_a_row("charges")), ZERO)}
        return {
            tax + charge - discount + rounding
            for tax, charge, discount, rounding in product(
                self.tax_sums | {ZERO},
                charges | {ZERO},
                self._sizes("discount") | {ZERO},
                self._roundings(),
            )
        } - {ZERO}

    def _roundings(self) -> set[Decimal]:
        return {sign * each for each in self._sizes("rounding") if each < 1 for sign in (1, -1)} | {ZERO}

    def _sections(self) -> dict[Decimal, set[Decimal]]:
        """Each total that is the sum of the totals just before it, with those."""
        rows = sorted(
            (*self.one_a_row("total"), *self.one_a_row("amount_due")), key=lambda each: each.span.row
        )
        sizes = [abs(each.amount) for each in rows if each.amount]
        return {
            size: set(sizes[at - count : at])
            for at, size in enumerate(sizes)
            for count, whole in enumerate(accumulate(reversed(sizes[:at])), 1)
            if count > 1 and whole == size
        }

    def _adds_up(self, size: Decimal) -> bool:
        return size in self.sections or any(
            size - base in self.steps for base in (*self.bases, self.items) if base
        )

    def _spent(self) -> set[Decimal]:
        """What was handed over, less the change."""
        handed = product(self._sizes("tendered"), self._sizes("change"))
        return {given - back for given, back in handed if given > back}

    def _is_paid(self, size: Decimal) -> bool:
        settled = product(self._sizes("paid"), self._sizes("amount_due"))
        return size in self._spent() or any(size == paid + due for paid, due in settled if paid)

    def _is_borne_out(self, size: Decimal) -> bool:
        return (
            self._adds_up(size)
            or self._is_paid(size)
            or any(size + each in self._spent() for each in self._roundings())
        )

    def _ranked(self) -> list[Offer]:
        stated = [each.plus(-self._oddness(each)) for each in self.offers["total"]]
        is_part_paid = any(self._sizes("paid"))
        due = [each.plus(-4.5 - 2 * is_part_paid - self._oddness(each)) for each in self.offers["amount_due"]]
        parts = ("subtotal", "net", "tendered", "paid")
        others = [replace(each, score=1.5) for name in parts for each in self.offers[name]]
        loose = [
            figure_offer(row, each)
            for row, figures in enumerate(self.sheet.figures)
            for each in figures
            if each.is_money
        ]
        finals = [
            each for each in (*stated, *self.offers["amount_due"]) if each.score >= WEAK and each.amount
        ]
        largest = max((abs(each.amount) for each in finals or loose), default=ZERO)
        finals += [
            each for each in loose if abs(each.amount) in self._spent() and self._is_rounded(each, finals)
        ]
        best: dict[Decimal, Offer] = {}
        for offer in sorted((*stated, *due, *others, *loose), key=lambda each: -each.score):
            first = best.setdefault(abs(offer.amount), offer)
            if first.figure and first.figure.doubt and offer.figure and not offer.figure.doubt:
                best[abs(offer.amount)] = replace(offer, score=first.score)
        ranked = [
            offer.plus(self._support(offer, finals) + (size == largest)) for size, offer in best.items()
        ]
        return sorted(ranked, key=lambda each: (-each.score, -abs(each.amount)))

    def _is_rounded(self, whole: Offer, totals: list[Offer]) -> bool:
        return any(
            abs(whole.amount - each.amount) < 5 * _CENT and self._leads_to(each, whole) for each in totals
        )

    def _oddness(self, offer: Offer) -> float:
        """How much its place speaks against a total: in a table of taxes, after a suggested tip, or converted."""
        row, size = offer.span.row, abs(offer.amount)
        in_order = sorted(self.offers["total"], key=lambda each: (each.span.row, each.span.start))
        signs = [each.figure.currency for each in (*in_order, offer) if each.figure and each.score >= SURE]
        own, first = offer.figure and offer.figure.currency, next(filter(None, signs), None)
        is_converted = (
            own
            and first
            and own != first
            and own not in SHARED_SIGNS.get(first, ())
            and first not in SHARED_SIGNS.get(own, ())
        )
        is_tipped = any(
            each.span.row == row and each.span.end <= offer.span.start for each in self.offers["charges"]
        )
        is_misread = (
            offer.span.confidence < _CRISP and self.printed[size] < 2 and not self._is_borne_out(size)
        )
        return (
            3 * (offer.beside_others and is_in_summary(self.sheet, row))
            + 4 * bool(is_converted)
            + 5 * (is_tipped and any(each.is_percent for each in self.sheet.figures[row]))
            + 4 * (is_misread and any(self.printed[each] for each in self._spent()))
        )

    def _support(self, offer: Offer, finals: list[Offer]) -> float:
        size = abs(offer.amount)
        if not size:
            return -5
        points = min(2.5 * self._adds_up(size) + 4 * self._is_paid(size), 5) + 0.5 * min(
            self.printed[size] - 1, 2
        )
        points += size in self._sizes("amount_due") and size in self._sizes("total")
        points += size == self.items and not any(self.tax_sums)
        if any(self._leads_to(offer, each) for each in finals):
            points -= 6
        elif any(self._leads_to(each, offer) for each in finals):
            points += 2.5
        return points - 5 * (size in self.tax_sums)

    def _leads_to(self, part: Offer, whole: Offer) -> bool:
        """Whether one total is only a step on the way to another."""
        step = abs(whole.amount) - abs(part.amount)
        is_later = whole.span.row > part.span.row
        if abs(part.amount) in self.sections.get(abs(whole.amount), ()):
            return True
        if step and abs(step) < 5 * _CENT and self.sheet.kind.field_named("tendered"):
            return whole.amount % (5 * _CENT) == 0 and part.amount % (5 * _CENT) != 0 and is_later
        if step < 0 and -step in self._sizes("paid") | self.tax_sums:
            return False
        return step in self.steps and (is_later or step in self.tax_sums)

    def total(self) -> tuple[Offer | None, Traced]:
        if not self.ranked:
            return None, Traced()
        best = self.ranked[0]
        if not best.label or best.label.field not in ("total", "amount_due"):
            spent = self._spent()
            if (
                len(spent) == 1
                and not self.printed[max(spent)]
                and abs(best.amount) not in self._sizes("total")
            ):
                why = "no total could be read, so this is what was handed over less the change"
                return None, replace(self.offers["change"][0].traced(why), value=amount_text(max(spent)))
        return best, best.traced(self._doubt(best))

    def _doubt(self, best: Offer) -> str | None:
        size = abs(best.amount)
        is_borne_out = self._is_borne_out(size)
        named = [
            each for name in ("total", "amount_due") for each in self.offers[name] if abs(each.amount) == size
        ]
        label = max((each.score for each in named), default=0)
        if (
            best.figure
            and best.figure.doubt
            and (not is_borne_out or best.span.line.page in self.sheet.scanned)
        ):
            return best.figure.doubt
        is_worked_out = self._is_paid(size) and (
            size in self.bases or self._adds_up(size) or self._is_rounded(best, self.offers["total"])
        )
        if (
            label < SURE
            and not is_worked_out
            and not (is_borne_out and (label >= 2 or self.printed[size] > 1))
        ):
            return WEAK_LABEL
        if size not in self._sizes("total") and not is_borne_out and any(self._sizes("paid")):
            return "this is what is left to pay, and no label gives the whole amount"
        for rival in self.ranked[1:4]:
            if self._leads_to(rival, best) or not rival.amount or not rival.label:
                continue
            is_better = self._is_borne_out(abs(rival.amount)) and not is_borne_out and rival.score >= SURE
            if best.score - rival.score < 1.5 or (is_better and abs(rival.amount) > size - 1):
                return rival_doubt(rival)
        if best.span.line.page not in self.sheet.scanned or is_borne_out:
            return None
        if self.printed[size] > 1 or size == self.items:
            return None
        if best.span.confidence < CLEAR_PRINT or (best.figure and not best.figure.is_money):
            return UNCLEAR
        if self.bases or self._spent():
            return "the other figures do not come to this, so the scan may be misread"
        return None


def _by_field(sheet: Sheet) -> dict[str, list[Offer]]:
    """A figure that two labels lead to goes to the fuller label."""
    found = {
        name: offers_for(sheet, field)
        if (field := sheet.kind.field_named(name)) and field.kind == "amount"
        else []
        for name in ("total", *PARTS)
    }

    def claim(offer: Offer) -> float:
        return offer.score + (len(offer.label.letters) / 4 if offer.label else 0)

    best: dict[tuple[int, int], Offer] = {}
    for offer in sorted((each for offers in found.values() for each in offers), key=claim):
        best[offer.span.row, offer.span.start] = offer

    def is_kept(offer: Offer) -> bool:
        winner = best[offer.span.row, offer.span.start].label
        return winner is not None and offer.label is not None and winner.letters == offer.label.letters

    return {name: list(filter(is_kept, offers)) for name, offers in found.items()}
