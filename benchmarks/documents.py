"""Typing, reading and checking on labelled invoices, receipts and statements, and pages a second."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from paperwork.render import write_set
from paperwork.samples import Labelled, samples
from tables import table

from tieout.documents.false_positives import false_positives
from tieout.documents.records import Document, counted_rows
from tieout.documents.type_files import bundled_types, load_type
from tieout.values.codes import fold
from tieout.values.options import ReadOptions
from tieout.workflows.document_intake import read_again, read_files

SHARED = Path(__file__).resolve().parents[2] / "shared" / "documents"
MAIN = {"invoice": ("invoice_number", "date", "total"), "receipt": ("date", "total")}


def labelled(name: str, scratch: Path) -> list[Labelled]:
    if name == "samples":
        return list(samples(SHARED))
    write_set(name, folder := scratch / name)
    files = sorted(each for each in folder.iterdir() if each.suffix != ".json")
    keys = [json.loads(each.with_suffix(".json").read_text(encoding="utf-8")) for each in files]
    named = [key | {"type": key["type"] and load_type(key["type"]).name} for key in keys]
    return list(zip(files, named, strict=True))


def score(cases: list[Labelled], show: bool) -> tuple[Counter, list[Document]]:
    """Fields are read as the right type, as a person would have set it. Also gives the documents that add up."""
    kinds, counts, sound = bundled_types(), Counter(), []
    found, _ = read_files(
        {str(path): path for path, _ in cases}, kinds, None, ReadOptions(), attachments=False
    )
    for path, key in cases:
        own = [each for each in found if each.file == str(path)]
        gate = "waits" if own[0].type is None else "right" if own[0].type == key["type"] else "wrong"
        counts["gate", gate if key["type"] or gate == "wrong" else "look-alike waits"] += 1
        misses = [f"typed as {own[0].type}, {own[0].typing}"] * (own[0].type != key["type"])
        if key["type"]:
            document = (
                own[0] if gate == "right" else read_again(own[0], path, kinds[key["type"]], ReadOptions())[0]
            )
            misses += compare(document, key, counts)
            failed = [each for each in document.checks if each.status == "failed"]
            counts["adds up" if key["adds_up"] else "does not", bool(failed)] += 1
            sound += [document] * key["adds_up"]
            if bool(failed) == key["adds_up"]:
                misses += [f"{each.name}: {each.message}" for each in failed] or ["no check failed"]
        for miss in misses if show else ():
            print(f"{path.name}: {miss}")
    return counts, sound


def compare(document: Document, key: dict, counts: Counter) -> list[str]:
    misses = []
    for name, truth in key["fields"].items():
        found = document.get(name)
        is_name = bundled_types()[key["type"]].field_named(name).kind == "text"
        is_right = fold(found.value or "") == fold(truth) if is_name else found.value == truth
        group = key["type"] if name in MAIN.get(key["type"], ()) else "names" if is_name else "other fields"
        counts.update([(group, "of"), (group, "right" if is_right else "missed")])
        counts[group, "held"] += is_right and not found.is_sound
        counts[group, "wrong"] += not is_right and found.is_sound
        misses += [f"{name} is {truth}, read as {found.value} ({found.status})"] * (not is_right)
    if truths := key.get("tables", {}).get("transactions"):
        # One key counts the balance brought forward as a row.
        rows = document.tables.get("transactions", ())
        rows = rows if len(rows) == len(truths) else counted_rows(document, "transactions")
        read = Counter((row["date"].value, row["amount"].value) for row in rows)
        wanted = Counter((row["date"], row["amount"]) for row in truths)
        counts.update({("rows", "of"): len(truths), ("rows", "right"): (read & wanted).total()})
        counts["rows", "wrong"] += (read - wanted).total()
        misses += [f"rows missed {list(wanted - read)}, extra {list(read - wanted)}"] * (read != wanted)
    return misses


def figures(counts: Counter) -> list[str]:
    def reading(group: str) -> str:
        return f"{counts[group, 'right']} of {counts[group, 'of']}; {counts[group, 'held']} held; {counts[group, 'wrong']} wrong"

    def failing(group: str) -> str:
        return f"{counts[group, True]} of {counts[group, True] + counts[group, False]}"

    gate = ", ".join(
        f"{counts['gate', each]} {each}" for each in ("right", "wrong", "waits", "look-alike waits")
    )
    groups = ("invoice", "receipt", "rows", "names", "other fields")
    return [gate, *map(reading, groups), failing("does not"), failing("adds up")]


def pages_a_second(paths: list[Path], copies: int, scratch: Path) -> str:
    """The whole command, from a cold start."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number, path in enumerate(paths * copies):
        shutil.copy(path, folder / f"{number}{path.suffix}")
    began = time.perf_counter()
    command = [sys.executable, "-m", "tieout", "read", folder, "--format", "json"]
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    seconds, pages = time.perf_counter() - began, sum(len(json.loads(each)["pages"]) for each in lines)
    return f"{pages:,} pages in {seconds:.1f} s: {pages / seconds:.2f} a second"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["samples"] * SHARED.is_dir() + ["first", "second"])
    parser.add_argument("--show", action="store_true", help="List every miss.")
    parser.add_argument("--speed", action="store_true", help="Time the outside samples too.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scores = [score(labelled(name, Path(scratch)), options.show) for name in options.sets]
        names = (
            *(
                "Type gate",
                "Invoices: number, date, total",
                "Receipts: date, total",
                "Statement rows",
                "Names",
            ),
            *("Other fields", "Faulty documents that fail a check", "Sound documents that fail a check"),
        )
        print(table(("", *options.sets), zip(names, *(figures(counts) for counts, _ in scores), strict=True)))
        tallies = false_positives(each for _, sound in scores for each in sound)
        rows = [(each.type, each.check, str(each.documents), str(len(each.failed_on))) for each in tallies]
        print(table(("Type", "Check", "Sound documents that it ran on", "False positives"), rows))
        for name, patterns, copies in (
            ("Digital", ("zugferd/*.pdf", "invoice2data/*.pdf"), 40),
            ("Scanned receipts", ("sroie/*.jpg",), 1),
            ("Scanned full pages", ("invoice2data/*.png",), 3),
        ) * options.speed:
            paths = [path for pattern in patterns for path in sorted(SHARED.glob(pattern))]
            print(f"{name}: {pages_a_second(paths, copies, Path(scratch))}")


if __name__ == "__main__":
    main()
