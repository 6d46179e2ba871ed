"""Chooses the total and the amounts around it. Arithmetic picks among printed figures, and never alters one."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import product

from tieout.documents.forms.headings import CLEAR_PRINT, UNCLEAR, WEAK_LABEL, rival_doubt
from tieout.documents.forms.offers import SURE, WEAK, Offer, figure_offer, offers_for
from tieout.documents.forms.sheet import Sheet
from tieout.documents.forms.taxes import TaxRow, is_in_summary
from tieout.documents.printed.amounts import amount_text
from tieout.documents.records import Traced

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
_UNSIGNED = ("discount", "paid", "tendered", "change")
_ZERO = Decimal(0)
_CENT = Decimal("0.01")


class Sums:
    def __init__(self, sheet: Sheet, taxes: list[TaxRow]) -> None:
        self.sheet, self.taxes = sheet, taxes
        self.offers = _by_field(sheet)
        self.printed = Counter(abs(each.value) for row in sheet.figures for each in row if each.is_money)
        self.tax_sums = self._sizes("tax") | {sum((abs(each.tax.value) for each in taxes), _ZERO)}
        self.tax_sums |= {sum((abs(each.amount) for each in self._one_a_row("tax")), _ZERO)}
        self.steps = self._steps()
        self.bases = self._sizes("subtotal") | self._sizes("net")
        if taxes and all(each.base for each in taxes):
            self.bases.add(sum((abs(each.base.value) for each in taxes if each.base), _ZERO))
        self.ranked = self._ranked()

    def _sizes(self, name: str) -> set[Decimal]:
        return {abs(each.amount) for each in self.offers[name][:6] if each.score >= 3}

    def _one_a_row(self, name: str) -> list[Offer]:
        return list(
            {each.span.row: each for each in reversed(self.offers[name]) if each.score >= WEAK}.values()
        )

    def _steps(self) -> set[Decimal]:
        """Whatever the page's taxes, charges, discounts and rounding could add to a sum."""
        charges = self._sizes("charges") | {sum((each.amount for each in self._one_a_row("charges")), _ZERO)}
        return {
            tax + charge - discount + rounding
            for tax, charge, discount, rounding in product(
                self.tax_sums | {_ZERO},
                charges | {_ZERO},
                self._sizes("discount") | {_ZERO},
                self._roundings(),
            )
        } - {_ZERO}

    def _roundings(self) -> set[Decimal]:
        return {sign * each for each in self._sizes("rounding") if each < 1 for sign in (1, -1)} | {_ZERO}

    def _adds_up(self, size: Decimal) -> bool:
        return any(size - base in self.steps for base in self.bases if base)

    def _is_paid(self, size: Decimal) -> bool:
        changes = self._sizes("change")
        handed = product(self._sizes("tendered") | self._sizes("paid"), changes | self._sizes("amount_due"))
        return any(
            size == (given - left if left in changes else given + left) for given, left in handed if given
        )

    def _is_borne_out(self, size: Decimal) -> bool:
        return self._adds_up(size) or self._is_paid(size)

    def _ranked(self) -> list[Offer]:
        stated = self.offers["total"]
        is_part_paid = any(self._sizes("paid"))
        due = [each.plus(-4.5 - 2 * is_part_paid) for each in self.offers["amount_due"] if each.amount]
        finals = [
            each for each in (*stated, *self.offers["amount_due"]) if each.score >= WEAK and each.amount
        ]
        others = [
            replace(each, score=1.5)
            for name in ("subtotal", "net", "tendered", "paid")
            for each in self.offers[name]
        ]
        loose = [
            figure_offer(row, each)
            for row, figures in enumerate(self.sheet.figures)
            for each in figures
            if each.is_money
        ]
        largest = max((abs(each.amount) for each in finals or loose), default=_ZERO)
        best: dict[Decimal, Offer] = {}
        for offer in (*stated, *due, *others, *loose):
            size = abs(offer.amount)
            if offer.beside_others and is_in_summary(self.sheet, offer.span.row):
                offer = offer.plus(-3)
            if size not in best or offer.score > best[size].score:
                best[size] = offer
        ranked = [
            offer.plus(self._support(offer, finals) + (size == largest)) for size, offer in best.items()
        ]
        return sorted(ranked, key=lambda each: (-each.score, -abs(each.amount)))

    def _support(self, offer: Offer, finals: list[Offer]) -> float:
        size = abs(offer.amount)
        if not size:
            return -5
        points = min(2.5 * self._adds_up(size) + 4 * self._is_paid(size), 5) + 0.5 * min(
            self.printed[size] - 1, 2
        )
        points += size in self._sizes("amount_due") and offer in self.offers["total"]
        if any(self._leads_to(offer, each) for each in finals):
            points -= 6
        elif any(self._leads_to(each, offer) for each in finals):
            points += 2.5
        return points - 5 * (size in self.tax_sums)

    def _leads_to(self, part: Offer, whole: Offer) -> bool:
        """Whether one total is only a step on the way to another."""
        step = abs(whole.amount) - abs(part.amount)
        is_later = whole.span.row > part.span.row
        if step and abs(step) < 5 * _CENT and self.sheet.kind.field_named("tendered"):
            return whole.amount % (5 * _CENT) == 0 and part.amount % (5 * _CENT) != 0 and is_later
        if step < 0 and -step in self._sizes("paid") | self.tax_sums:
            return False
        return step in self.steps and (is_later or step in self.tax_sums)

    def total(self) -> tuple[Offer | None, Traced]:
        if not self.ranked:
            return None, Traced()
        best = self.ranked[0]
        return best, best.traced(self._doubt(best))

    def _doubt(self, best: Offer) -> str | None:
        size = abs(best.amount)
        is_borne_out = self._is_borne_out(size)
        named = [
            each for name in ("total", "amount_due") for each in self.offers[name] if abs(each.amount) == size
        ]
        label = max((each.score for each in named), default=0)
        if best.figure and best.figure.doubt and not is_borne_out:
            return best.figure.doubt
        if label < SURE and not (is_borne_out and (label >= 2 or self.printed[size] > 1)):
            return WEAK_LABEL
        if not any(abs(each.amount) == size for each in self.offers["total"]) and not is_borne_out:
            if any(self._sizes("paid")):
                return "this is what is left to pay, and no label gives the whole amount"
        for rival in self.ranked[1:4]:
            if self._leads_to(rival, best) or not rival.amount or not rival.label:
                continue
            is_better = self._is_borne_out(abs(rival.amount)) and not is_borne_out and rival.score >= SURE
            if best.score - rival.score < 1.5 or (is_better and abs(rival.amount) > size - 1):
                return rival_doubt(rival)
        if best.span.line.page not in self.sheet.scanned or is_borne_out:
            return None
        if self.printed[size] > 1:
            return None
        if best.span.confidence < CLEAR_PRINT or (best.figure and not best.figure.is_money):
            return UNCLEAR
        if self.bases or any(self._sizes("tendered")):
            return "the other figures do not come to this, so the scan may be misread"
        return None

    def parts(self, total: Offer | None) -> dict[str, Traced]:
        """Each by its label and its nearness to the total. Of several, the one that fits the others."""
        choices = {name: self._choices(name, total) for name in PARTS}
        size = abs(total.amount) if total else _ZERO
        found: dict[str, Offer | None] = {name: each[0] if each else None for name, each in choices.items()}

        def fit(trio: tuple[Offer | None, ...]) -> float:
            subtotal, net, tax = (abs(each.amount) if each else _ZERO for each in trio)
            fits = (net + tax == size) + (subtotal == size or size - subtotal in self.steps)
            return 4 * (fits + (subtotal + tax == size)) + sum(each.score for each in trio if each)

        trio = ("subtotal", "net", "tax")
        options: list[list[Offer | None]] = [[*choices[name][:4]] or [None] for name in trio]
        found |= dict(zip(trio, max(product(*options), key=fit), strict=True))
        for given, left in product(choices["tendered"], choices["change"]):
            if abs(given.amount) - abs(left.amount) == size:
                found |= {"tendered": given, "change": left}
                break
        parts = {name: self._traced(name, each, size) for name, each in found.items() if each}
        for name in ("tax", "charges"):
            parts |= self._added(name, found, size)
        return parts

    def _choices(self, name: str, total: Offer | None) -> list[Offer]:
        offers = [each for each in self.offers[name] if each.score >= WEAK]
        if total is None:
            return offers
        if name in ("discount", "charges"):
            # One among the lines is already in their sum.
            sums = [
                each.span.row
                for other in ("subtotal", "net")
                for each in self.offers[other]
                if each.score >= SURE
            ]
            first = min((row for row in sums if row < total.span.row), default=total.span.row)
            offers = [each for each in offers if first < each.span.row <= total.span.row + 1]
        if name == "rounding":
            offers = [each for each in offers if abs(each.amount) < 1]
        if name in ("tax", "discount", "charges"):
            offers = [each for each in offers if each.amount != total.amount or not total.amount]
        offers = [each.plus(-min(abs(each.span.row - total.span.row) / 8, 2)) for each in offers]
        return sorted(offers, key=lambda each: -each.score)

    def _traced(self, name: str, offer: Offer, total: Decimal) -> Traced:
        size = abs(offer.amount)
        doubt = offer.figure.doubt if offer.figure else None
        is_faint = offer.span.confidence < CLEAR_PRINT or (
            offer.figure and not offer.figure.is_money and size
        )
        if offer.span.line.page in self.sheet.scanned and is_faint and self.printed[size] < 2:
            doubt = None if self.printed[abs(total - size)] or self.printed[total + size] else UNCLEAR
        return (replace(offer, value=amount_text(size)) if name in _UNSIGNED else offer).traced(doubt)

    def _added(self, name: str, found: dict[str, Offer | None], total: Decimal) -> dict[str, Traced]:
        """Taxes or charges on several lines, where no line gives their sum."""
        one = found[name]
        rows = [figure_offer(each.row, each.tax) for each in self.taxes] if name == "tax" else []
        if len(rows) < 2 and one:
            rows = [each for each in self._one_a_row(name) if abs(each.span.row - one.span.row) <= 3]
        amounts = [each.amount for each in rows if each.amount]
        whole = sum(amounts, _ZERO)
        if not one and len(rows) == 1:
            return {name: rows[0].traced()}
        if len(amounts) < 2 or (
            one and (one.amount == whole or 2 * one.amount == whole and len(amounts) > 2)
        ):
            return {}
        rests = {total - abs(each.amount) for key in ("subtotal", "net") if (each := found[key])}
        if name == "charges" and (tax := found["tax"]):
            rests |= {each - abs(tax.amount) for each in rests}
        is_one_rate = len(self.taxes) > 1 and (
            not one or any(each.row == one.span.row for each in self.taxes)
        )
        if (one and abs(one.amount) in rests) or not (abs(whole) in rests or (name == "tax" and is_one_rate)):
            return {}
        why = " + ".join(map(amount_text, amounts))
        return {name: replace(rows[0].traced(), value=amount_text(whole), status="derived", why=why)}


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
