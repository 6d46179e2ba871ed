"""Sales told from purchases, by the office's own name."""

import re
from collections.abc import Sequence

from tieout.documents.records import Document
from tieout.documents.sameness import names, unaccented
from tieout.reports.document_workbooks.evidence import party_of

SALES, PURCHASES, UNPLACED, EITHER = "Sales", "Purchases", "Not placed", "Sales or purchases"
_LEGAL_FORM = re.compile(
    r"^the | (?:ltd|limited|inc|incorporated|llc|llp|plc|pty|pte|pvt|corp|co|gmbh|ag|kg|ug|sarl|sas|sa|bv|nv|vof|sdn|bhd)\b"
)


def _core(name: str) -> str:
    words = re.findall(r"[^\W_]+", unaccented(name).replace(".", "").replace("&", " and "))
    return _LEGAL_FORM.sub("", " ".join(words)).replace(" ", "")


def side_of(document: Document, business: Sequence[str]) -> str:
    """Acme Ltd is Acme Limited. Acme Plumbing may be anyone, so a person is asked."""
    if not business:
        return EITHER
    supplier, customer = party_of(document), party_of(document, "customer")
    own = set(map(_core, business))
    is_seller, is_buyer = (
        bool(each.value) and _core(each.value or "") in own for each in (supplier, customer)
    )
    if is_seller or is_buyer:
        return UNPLACED if is_seller and is_buyer else SALES if is_seller else PURCHASES
    seller = supplier.value or ""
    is_near = any(names(seller, _core(name)) or names(name, _core(seller) or "\0") for name in business)
    return PURCHASES if supplier.is_sound and not is_near and not customer.is_sound else UNPLACED
