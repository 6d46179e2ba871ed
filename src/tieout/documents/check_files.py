"""A type's checks from its file. One that names a missing field, or blocks on no evidence, fails on load."""

from dataclasses import replace
from decimal import Decimal

from tieout.documents.fields import Check, DocumentType, Term
from tieout.sources.settings import Node
from tieout.values.numbers import read_number
from tieout.values.problems import one_of

FEWEST_MEASURED = 20
_COMMON = ("kind", "equals", "tolerance", "blocks", "measured")
_KEYS = {
    "sum": ("add", "subtract", "or"),
    "product": ("multiply", "per", "less_percent", "subtract", "or"),
    "rate": ("percent", "of", "rates"),
    "running balance": ("start", "add"),
}
_PARTS: dict[str, tuple[int, str | None]] = {
    "add": (1, None),
    "multiply": (1, None),
    "per": (-1, "per"),
    "less_percent": (-1, "percent"),
    "subtract": (-1, None),
}
_NEEDED = {"sum": ("add",), "product": ("multiply",), "rate": ("of",), "running balance": ("start", "add")}


def parse_check(name: str, node: Node, owner: DocumentType) -> Check:
    kind = node.fields(needed=("kind",))["kind"].choice(_KEYS)
    keys = node.fields((*_COMMON, *_KEYS[kind]), ("equals", *_NEEDED[kind]))
    equals = replace(_term(keys["equals"], owner), is_optional=False, role=None)
    ways: tuple[tuple[Term, ...], ...]
    if kind in ("sum", "product"):
        parts = {key: part for key, part in _PARTS.items() if key in _KEYS[kind]}
        others = [each.fields(parts, _NEEDED[kind]) for each in keys["or"].items()] if "or" in keys else []
        ways = tuple(
            tuple(_term(each, owner, *parts[key]) for key in parts if key in way for each in way[key].items())
            for way in (keys, *others)
        )
    else:
        ways = (tuple(_term(keys[key], owner) for key in ("of", "percent", "start", "add") if key in keys),)
    _check_tables(kind, equals, ways, node)
    if kind != "sum" and any(not way or way[0].is_optional for way in ways):
        raise node.error("its first input cannot be left out", "Name one, without `if stated`")
    rates = tuple(_number(each) for each in keys["rates"].items()) if "rates" in keys else ()
    if kind == "rate" and not rates and "percent" not in keys:
        raise node.error(
            "no rate is declared", "Add `rates: [15]`, or `percent:` and the field that states it"
        )
    tolerance = _number(keys["tolerance"]) if "tolerance" in keys else Decimal(0)
    return Check(name, kind, equals, ways, tolerance, rates, _blocks(keys))


def _check_tables(kind: str, equals: Term, ways: tuple[tuple[Term, ...], ...], node: Node) -> None:
    """A sum may total a column. Every other check works along one table's rows, or on fields alone."""
    terms = ways[0][1:] if kind == "running balance" else [term for way in ways for term in way]
    if kind == "running balance" and (equals.table is None or ways[0][0].table):
        raise node.error(
            "a running balance needs a field and two columns",
            "Give `start` a field, and `add` and `equals` columns",
        )
    if (kind != "sum" or equals.table) and any(term.table != equals.table for term in terms):
        raise node.error(
            "this mixes a table's columns with other values", "Name columns of one table, or only fields"
        )


def _term(node: Node, owner: DocumentType, sign: int = 1, role: str | None = None) -> Term:
    name, _, condition = node.text().partition(" if ")
    if condition not in ("", "stated", *(("positive", "negative") if "." in name and not role else ())):
        remedy = "Write `if stated`, or after a column `if positive` or `if negative`"
        raise node.error("is not a condition here", remedy, f"if {condition}")
    figures = [each.name for each in owner.fields if each.kind in ("amount", "number")] + [
        f"{table.name}.{each.name}"
        for table in owner.tables
        for each in table.columns
        if each.kind in ("amount", "number")
    ]
    if name not in figures:
        raise node.error("is not an amount or a number of this type", one_of(name, figures), name)
    table, _, column = name.rpartition(".")
    side = condition if condition in ("positive", "negative") else None
    return Term(column, table or None, condition == "stated", sign, role or side)


def _number(node: Node) -> Decimal:
    with node.reading() as text:
        return abs(read_number(text, small=True)).normalize()


def _blocks(keys: dict[str, Node]) -> bool:
    documents = 0
    if "measured" in keys:
        needed = ("documents", "false_positives", "on")
        measured = keys["measured"].fields(needed, needed)
        documents = measured["documents"].whole_number()
        if measured["false_positives"].whole_number() > documents:
            raise keys["measured"].error("there are more false positives than documents", "Measure it again")
    if "blocks" not in keys or not keys["blocks"].flag():
        return False
    if documents < FEWEST_MEASURED:
        raise keys["blocks"].error(
            f"a check may block only once its false positives are counted on {FEWEST_MEASURED} labelled documents",
            "Run `tieout documents measure`, and copy the `measured:` line that it prints",
        )
    return True
