"""A score as a share, with how far so few cases can be trusted."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from tieout.evals.records import Json, Score

NOT_MEASURED = "not measured"
_Z = 1.959964  # 95%, on both sides.


def score_of(
    name: str, kind: Literal["gate", "rate"], outcomes: Sequence[bool], more: Json | None = None
) -> Score:
    return Score(name, kind, sum(outcomes) if outcomes else None, len(outcomes), more or {})


def measured(score: Score | None) -> tuple[int, int] | None:
    return (score.correct, score.of) if score and score.correct is not None and score.of else None


def is_broken(score: Score) -> bool:
    return score.kind == "gate" and measured(score) is not None and score.correct != score.of


def interval(score: Score) -> tuple[float, float] | None:
    """Wilson's, which unlike the usual one still has a width at 0% and 100%."""
    if (counts := measured(score)) is None:
        return None
    correct, of = counts
    middle = correct + _Z**2 / 2
    reach = _Z * math.sqrt(correct * (of - correct) / of + _Z**2 / 4)
    low, high = ((middle + side * reach) / (of + _Z**2) for side in (-1, 1))
    return round(max(0.0, low), 4), round(min(1.0, high), 4)


def in_words(score: Score | None) -> str:
    return "{:,} of {:,}".format(*counts) if (counts := measured(score)) else NOT_MEASURED


def percent(score: Score) -> str:
    """One miss in thousands is never shown as 100%."""
    if (counts := measured(score)) is None:
        return ""
    return f"{min(counts[0] / counts[1], 1 if counts[0] == counts[1] else 0.999):.1%}"


def interval_in_words(score: Score) -> str:
    return "{:.1%} to {:.1%}".format(*ends) if (ends := interval(score)) else ""


def plain_score(score: Score) -> dict[str, Any]:
    counts = measured(score)
    return {
        **score.more,
        "correct": counts[0] if counts else None,
        "of": score.of,
        "kind": score.kind,
        "share": round(counts[0] / counts[1], 6) if counts else None,
        "interval": interval(score),
    }
