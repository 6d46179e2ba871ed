"""The example schedule as a GoRules ZEN decision graph, evaluated in batches. Arguments: INPUT OUTPUT.

ZEN reads no CSV. Polars does that here, and hands it JSON, so that little of the time is anyone's but ZEN's.
"""

import sys
from itertools import pairwise

import polars as pl
import zen

BATCH = 2_000


def decision_table(inputs, outputs, rules):
    return "decisionTableNode", {
        "hitPolicy": "first",
        "passThrough": True,
        "inputs": [{"id": name, "name": name, "field": name} for name in inputs],
        "outputs": [{"id": name, "name": name, "field": name} for name in outputs],
        "rules": [
            {"_id": str(number), **dict(zip([*inputs, *outputs], rule, strict=True))}
            for number, rule in enumerate(rules)
        ],
    }


TUITION = [
    (">= 12", '"In-State"', "4600", "612"),
    (">= 12", '"Out-of-State"', "13200", "612"),
    ("> 0", '"In-State"', "credits * 410", "306"),
    ("> 0", '"Out-of-State"', "credits * 1180", "306"),
    ("0", "", "0", "0"),
]
DIFFERENTIAL = [
    ('"Lower Division"', "0"),
    ('"Upper Division"', "credits * 38"),
    ('"Graduate"', "credits * 65"),
]
WAIVER = [
    ('"None"', "0"),
    ('"Employee Tuition Remission"', "tuition"),
    ('"Staff Dependent Waiver"', "tuition * 0.5"),
    ('"Regents Fee Waiver"', "tuition + fee"),
]
VERDICT = {
    "variance": "billed - (tuition + differential + fee - waived)",
    "verdict": '$.variance == 0 ? "correct" : ($.variance > 0 ? "overcharged" : "undercharged")',
}
NODES = {
    "bill": ("inputNode", {}),
    "tuition": decision_table(["credits", "tier"], ["tuition", "fee"], TUITION),
    "differential": decision_table(["level"], ["differential"], DIFFERENTIAL),
    "waiver": decision_table(["waiver"], ["waived"], WAIVER),
    "verdict": (
        "expressionNode",
        {"expressions": [{"id": key, "key": key, "value": value} for key, value in VERDICT.items()]},
    ),
    "result": ("outputNode", {}),
}
GRAPH = {
    "nodes": [
        {"id": name, "name": name, "type": kind, "content": body} for name, (kind, body) in NODES.items()
    ],
    "edges": [{"id": after, "sourceId": before, "targetId": after} for before, after in pairwise(NODES)],
}

source, output = sys.argv[1:]
engine = zen.ZenEngine({"loader": {"type": "static", "content": {"audit": GRAPH}}})
bills = pl.read_csv(source, infer_schema=False)
context = pl.struct(
    credits=pl.col("enrolled_credits").cast(pl.Float64),
    billed=pl.col("assessed_total_usd").cast(pl.Float64),
    tier="residency_tier",
    level="course_level",
    waiver="waiver_type",
).struct.json_encode()
verdicts = []
for batch in bills.iter_slices(BATCH):
    requests = [{"key": "audit", "context": text} for text in batch.select(context).to_series()]
    verdicts += [answer["data"]["result"]["verdict"] for answer in engine.evaluate_batch(requests)]
bills.with_columns(verdict=pl.Series(verdicts)).write_csv(output)
