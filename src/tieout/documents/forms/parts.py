"""The amounts around the total: its subtotal, taxes, charges and payments."""

from dataclasses import replace
from decimal import Decimal
from itertools import product

from tieout.documents.forms.headings import CLEAR_PRINT, UNCLEAR
from tieout.documents.forms.offers import SURE, WEAK, Offer, figure_offer
from tieout.documents.forms.sums import PARTS, ZERO, Sums
from tieout.documents.grids.cells import derived
from tieout.documents.printed.amounts import amount_text
from tieout.documents.records import Traced

_UNSIGNED = ("discount", "paid", "tendered", "change")


def parts_of(sums: Sums, total: Offer | None) -> dict[str, Traced]:
    """Each by its label and its nearness to the total. Of several, the one that fits the others."""
    choices = {name: _choices(sums, name, total) for name in PARTS}
    size = abs(total.amount) if total else ZERO
    found: dict[str, Offer | None] = {name: each[0] if each else None for name, each in choices.items()}

    def fit(trio: tuple[Offer | None, ...]) -> float:
        subtotal, net, tax = (abs(each.amount) if each else ZERO for each in trio)
        fits = (net + tax == size) + (subtotal == size or size - subtotal in sums.steps)
        return 4 * (fits + (subtotal + tax == size)) + sum(each.score for each in trio if each)

    trio = ("subtotal", "net", "tax")
    options: list[list[Offer | None]] = [[*choices[name][:4]] or [None] for name in trio]
    found |= dict(zip(trio, max(product(*options), key=fit), strict=True))
    for given, left in product(choices["tendered"], choices["change"]):
        if abs(given.amount) - abs(left.amount) == size:
            found |= {"tendered": given, "change": left}
            break
    parts = {name: _traced(sums, name, each, size) for name, each in found.items() if each}
    if total and total.amount < 0 and (discount := found["discount"]) and discount.amount:
        # It is still taken off, so on a negative invoice it is negative too.
        parts["discount"] = replace(discount, value=amount_text(-abs(discount.amount))).traced()
    for name in ("tax", "charges"):
        parts |= _added(sums, name, found, size)
    return parts | _before_tax(sums, parts, total) if total else parts


def _before_tax(sums: Sums, parts: dict[str, Traced], total: Offer) -> dict[str, Traced]:
    """The subtotal and the net amount are often one printed figure, under either label or none."""
    tax, rounding, charges, discount, net, subtotal = (
        abs(parts.get(name, Traced()).figure or ZERO)
        for name in ("tax", "rounding", "charges", "discount", "net", "subtotal")
    )
    rests = {abs(total.amount) - tax + sign * rounding for sign in (1, -1)}
    found: dict[str, Traced] = {}
    bases = [each.base for each in sums.taxes if each.base]
    if net and net not in rests:
        if not subtotal and net + charges - discount in rests:
            return {"subtotal": parts["net"], "net": Traced()}
        if len(bases) > 1 and net in {abs(each.value) for each in bases}:
            amounts = [each.value for each in bases]
            return {"net": derived(bases[0].traced(), amount_text(sum(amounts, ZERO)), _sum_of(amounts))}
    if tax and "net" not in parts:
        above = sums.sheet.figures[max(total.span.row - 6, 0) : total.span.row + 1]
        printed = [each for row in reversed(above) for each in row if each.is_money] + bases
        same = [parts["subtotal"]] if subtotal and subtotal in rests else []
        same += [
            each.traced() for each in printed if abs(each.value) in rests and each.value * total.amount > 0
        ]
        if same:
            found["net"] = derived(same[0], same[0].value or "", "with the tax, it makes the total")
    whole = found.get("net") or parts.get("net", Traced())
    if whole.figure and "subtotal" not in parts and abs(whole.figure) == sums.items:
        found["subtotal"] = derived(
            whole, whole.value or "", "it is the net amount, and the lines come to it"
        )
    return found


def _sum_of(amounts: list[Decimal]) -> str:
    return " + ".join(map(amount_text, amounts))


def _choices(sums: Sums, name: str, total: Offer | None) -> list[Offer]:
    offers = [each for each in sums.offers[name] if each.score >= WEAK]
    if total is None:
        return offers
    if name in ("discount", "charges"):
        # One among the lines is already in their sum.
        rows = [
            each.span.row
            for other in ("subtotal", "net")
            for each in sums.offers[other]
            if each.score >= SURE
        ]
        last_item = [row for row, line in enumerate(sums.sheet.lines) if line.number == sums.last_item]
        first = min([row for row in rows if row < total.span.row] or last_item or [total.span.row])
        offers = [each for each in offers if first < each.span.row <= total.span.row + 1]
    offers = [
        each
        for each in offers
        if each.span.line.page <= total.span.line.page or each.span.row - total.span.row < 12
    ]
    if name in ("subtotal", "net"):
        offers = [
            each
            for each in offers
            if each.amount * total.amount > 0 or abs(each.amount) * 2 > abs(total.amount)
        ]
    if name == "paid":
        # One above the total settles an earlier bill, or is a line of this one.
        left = {abs(total.amount) - abs(each.amount) for each in sums.offers["amount_due"]}
        offers = [each for each in offers if each.span.row > total.span.row or abs(each.amount) in left]
    if name in ("tendered", "change"):
        # Nothing is handed over before the sale is summed, so "Cash box" up there is an item.
        summed = [each.span.row for other in ("total", "subtotal") for each in sums.offers[other]]
        offers = [each for each in offers if each.span.row >= min([*summed, total.span.row])]
    if name == "rounding":
        offers = [each for each in offers if abs(each.amount) < 1]
    if name in ("tax", "discount", "charges"):
        offers = [each for each in offers if each.amount != total.amount or not total.amount]
    offers = [each.plus(-min(abs(each.span.row - total.span.row) / 8, 2)) for each in offers]
    return sorted(offers, key=lambda each: -each.score)


def _traced(sums: Sums, name: str, offer: Offer, total: Decimal) -> Traced:
    size = abs(offer.amount)
    doubt = offer.figure.doubt if offer.figure else None
    is_faint = offer.span.confidence < CLEAR_PRINT or (offer.figure and not offer.figure.is_money and size)
    if offer.span.line.page in sums.sheet.scanned and is_faint and sums.printed[size] < 2:
        doubt = None if sums.printed[abs(total - size)] or sums.printed[total + size] else UNCLEAR
    return (replace(offer, value=amount_text(size)) if name in _UNSIGNED else offer).traced(doubt)


def _added(sums: Sums, name: str, found: dict[str, Offer | None], total: Decimal) -> dict[str, Traced]:
    """Taxes or charges on several lines, where no line gives their sum."""
    one = found[name]
    rows = [figure_offer(each.row, each.tax) for each in sums.taxes] if name == "tax" else []
    if len(rows) < 2 and one:
        rows = [each for each in sums.one_a_row(name) if abs(each.span.row - one.span.row) <= 3]
    amounts = [each.amount for each in rows if each.amount]
    whole = sum(amounts, ZERO)
    if not one and len(rows) == 1:
        return {name: rows[0].traced()}
    if len(amounts) < 2 or (one and (one.amount == whole or (2 * one.amount == whole and len(amounts) > 2))):
        return {}
    rests = {total - abs(each.amount) for key in ("subtotal", "net") if (each := found[key])}
    rests.add(total - sums.items)
    if rounding := found["rounding"]:
        rests |= {each - rounding.amount for each in rests}
    if name == "charges" and (tax := found["tax"]):
        rests |= {each - abs(tax.amount) for each in rests}
    is_one_rate = len(sums.taxes) > 1 and (not one or any(each.row == one.span.row for each in sums.taxes))
    if (one and abs(one.amount) in rests) or not (abs(whole) in rests or (name == "tax" and is_one_rate)):
        return {}
    why = _sum_of(amounts)
    return {name: replace(rows[0].traced(), value=amount_text(whole), status="derived", why=why)}
