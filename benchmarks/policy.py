"""The assistant's scores and its warm speed, with no chat model."""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections import Counter
from datetime import date
from pathlib import Path

from tables import table

from tieout.policy import calibration
from tieout.policy.answers import as_json
from tieout.policy.cases import faults, holds, load_cases
from tieout.workflows.policy_calibration import calibrate
from tieout.workflows.policy_questions import open_desk

ROOT = Path(__file__).resolve().parents[1]
TRANSIT = ROOT / "examples" / "transit"
SETS = {
    "development": ROOT.parent / "shared" / "transit" / "cases.jsonl",
    "tuning": TRANSIT / "cases" / "tuning.jsonl",
    "held out": TRANSIT / "cases" / "held_out.jsonl",
    "held-out refusals": TRANSIT / "cases" / "held_out_refusals.jsonl",
}
TODAY = date(2026, 12, 25)  # The cases speak of what has expired by then.


def score(desk, path: Path) -> list[str]:
    counts, seconds, words = Counter(), [], []
    for case in load_cases(path):
        began = time.perf_counter()
        answer = as_json(desk.ask(case.question, case.history, TODAY))
        seconds.append(time.perf_counter() - began)
        found = list(faults(case, answer))
        outcomes = dict.fromkeys(("all", case.language, case.expect), not found)
        if not answer["refused"]:
            words.append(len(answer["answer"].split()))
            outcomes["wrong"] = any(each.startswith(("lacks", "says", "answered")) for each in found)
            if case.must_include and len(case.publishers) == 1:
                outcomes["first"] = any(
                    holds(answer["answer"].partition("[1]")[0], each) for each in case.must_include
                )
        counts.update((name, is_so) for name, is_so in outcomes.items())

    def share(name: str) -> str:
        of = counts[name, True] + counts[name, False]
        return f"{counts[name, True]} of {of} ({counts[name, True] / of:.0%})" if of else "not measured"

    p95 = statistics.quantiles(seconds, n=20)[-1]
    shares = map(share, ("all", "en", "es", "tl", "refuse", "wrong", "first"))
    return [*shares, f"{statistics.median(words):.0f}", f"{p95 * 1000:.0f} ms"]


def fit_again() -> None:
    """The bundled weights are fitted with the vocabulary and then without, so that they serve a corpus that has none."""
    bundled = Path(calibration.__file__).parent / "words" / calibration.FILE
    nothing = {"ranking": {}, "declining": {}}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(TRANSIT, Path(scratch) / "transit"))
        (folder / calibration.FILE).write_text(
            json.dumps({calibration.WITH_MODEL: nothing, calibration.WORDS_ONLY: nothing})
        )
        calibrate(folder, SETS["tuning"], print)
        shutil.copy(folder / calibration.FILE, TRANSIT)
        (folder / "vocabulary.yaml").unlink()
        print(calibrate(folder, SETS["tuning"], print))
        shutil.copy(folder / calibration.FILE, bundled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[name for name, path in SETS.items() if path.exists()])
    parser.add_argument(
        "--fit", action="store_true", help="First fit the weights again, on the tuning set alone."
    )
    options = parser.parse_args()
    if options.fit:
        fit_again()
    desk = open_desk(TRANSIT)
    desk.warm()
    names = (
        *("Pass", "English", "Spanish", "Tagalog", "Must refuse", "Answers that are confidently wrong"),
        *("A required fact comes first", "Median words", "Warm p95"),
    )
    print(desk.why_no_embeddings or "With the embedding model.")
    print(
        table(
            ("", *options.sets), zip(names, *(score(desk, SETS[name]) for name in options.sets), strict=True)
        )
    )


if __name__ == "__main__":
    main()
