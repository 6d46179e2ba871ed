"""Which of the best passages an answer has room for, with whatever each needs in order to be understood."""

import re
from collections.abc import Callable, Sequence

from tieout.policy.query import Query
from tieout.policy.retrieval import Ranking
from tieout.policy.shapes import MONEY
from tieout.policy.shelf import Entry, Shelf

_LEAST = 0.02  # Of the best passage's chance. Anything less only pads the answer.
_SHORT_LIST = 40  # Words.
_NEW, _REPEATED, _BREVITY = 3.0, 0.15, 0.5
_LOOKS_BACK = re.compile(
    r"(?i)^(?:it|its|they|their|these|those|that|this(?! page)|both|neither|the (?:same|former|latter|others?)|otherwise|but|however"
    r"|after that|then|there(?! (?:is|are))|such|each of (?:these|them)|none of (?:these|them)|all of (?:these|them))\b"
)


def choose(query: Query, ranking: Ranking, fits: Callable[[Sequence[int]], bool]) -> list[int]:
    """Entries of the shelf, in the order in which they were chosen."""
    entries, chosen = ranking.shelf.entries, list[int]()
    waiting = list(ranking.top)
    best = ranking.chances[waiting[0]]
    while waiting:
        if chosen:
            worth = {
                at: ranking.chances[at] * _novelty(query, entries[at], [entries[each] for each in chosen])
                for at in waiting
            }
            waiting = [at for at in waiting if worth[at] >= best * _LEAST and at not in chosen]
            waiting.sort(key=lambda at: -worth[at] / (_cost(ranking.shelf, at, chosen) ** _BREVITY))
        if waiting:
            at = waiting.pop(0)
            options = (
                [*chosen, *(each for each in some if each not in chosen)] for some in _with_needs(ranking, at)
            )
            chosen = next((each for each in options if fits(each)), chosen)
    return chosen


def _cost(shelf: Shelf, at: int, chosen: list[int]) -> int:
    passage = shelf.entries[at].passage
    is_beside = passage.kind == "cell" and any(shelf.rows[each] == shelf.rows[at] for each in chosen)
    return 2 + len(f"{passage.header} {passage.text} {'' if is_beside else passage.label}".split())


def _novelty(query: Query, entry: Entry, chosen: list[Entry]) -> float:
    """More for a part of the question that is still open, and less for a fact that is told already."""
    told = {name for each in chosen for name in (*each.concepts, *each.values, *each.shapes)}
    if (entry.concepts & query.concepts.keys() | entry.shapes & query.asks) - told:
        return _NEW
    figures = set(MONEY.findall(entry.passage.text))
    is_repeat = any(
        figures
        and figures <= set(MONEY.findall(each.passage.text))
        and entry.values <= each.values
        and len(entry.terms - each.terms) < 4
        for each in chosen
    )
    return _REPEATED if is_repeat else 1.0


def _with_needs(ranking: Ranking, at: int) -> list[list[int]]:
    """The ways in which a passage may be given, the fullest first."""
    shelf, passage = ranking.shelf, ranking.shelf.entries[at].passage
    if passage.kind == "cell":
        return [[at]]

    def block(member: int) -> list[int]:
        return [int(each) for each in (shelf.blocks == shelf.blocks[member]).nonzero()[0]]

    def size(some: list[int]) -> int:
        return sum(len(shelf.entries[each].passage.text.split()) for each in some)

    own = [at]
    while (
        own[0] and shelf.rows[own[0] - 1] == shelf.rows[at] and _LOOKS_BACK.match(shelf.entries[own[0]].own)
    ):
        own.insert(0, own[0] - 1)
    if passage.kind == "item":
        # An item's later sentences are about what its first one names.
        own = list(
            dict.fromkeys([next(each for each in block(at) if shelf.rows[each] == shelf.rows[at]), *own])
        )
        items = block(at)
        lead = [items[0] - 1] * bool(passage.lead)
        return [[at, *lead, *items]] * (bool(lead) and size(items) <= _SHORT_LIST) + [[at, *lead, *own]]
    if at + 1 < len(shelf.entries) and shelf.entries[at + 1].passage.lead == passage.text:
        items = sorted(block(at + 1), key=lambda each: -ranking.chances[each])
        return [[at, *own, *items[:count]] for count in range(min(len(items), 10), 0, -1)]
    return [[at, *own]]
