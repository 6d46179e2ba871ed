"""Score redaction on presidio-research's synthetic sentences, as written and in capitals.

python benchmarks/redaction.py

Recall counts labelled spans with every word masked, under any kind. Precision counts masked words that lie
in any labelled span. The rules were worked out on the first half, so the second half is the fairer test.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from tieout.privacy.finder import Finder

SAMPLE = Path(__file__).resolve().parents[2] / "shared" / "documents" / "presidio-research" / "synth_400.json"
TARGETS = {"PERSON": 95, "ORGANIZATION": 85, "STREET_ADDRESS": 70, "precision": 88}
WORD = re.compile(r"\w+")


def capitals(text):
    # A letter such as ß grows in capitals, which would move the labels.
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def score(finder, sentences, recase):
    right, of = Counter(), Counter()
    for sentence in sentences:
        text = recase(sentence["full_text"])
        masked = {at for span in finder.find(text) for at in range(span.start, span.end)}
        labelled = set()
        for span in sentence["spans"]:
            start, end = span["start_position"], span["end_position"]
            labelled.update(range(start, end))
            of[span["entity_type"]] += 1
            right[span["entity_type"]] += all(
                masked.issuperset(range(*word.span())) for word in WORD.finditer(text, start, end)
            )
        for word in WORD.finditer(text):
            if not masked.isdisjoint(range(*word.span())):
                of["precision"] += 1
                right["precision"] += not labelled.isdisjoint(range(*word.span()))
    return right, of


def main():
    if not SAMPLE.is_file():
        sys.exit(f"The sentences are not at {SAMPLE}.")
    sentences = json.loads(SAMPLE.read_text(encoding="utf-8"))
    finder, half, met = Finder.load(), len(sentences) // 2, True
    print("| Sentences | People | Organisations | Street addresses | Precision |\n|---|---|---|---|---|")
    print("| Target |", " | ".join(f"{target}%" for target in TARGETS.values()), "|")
    for case, recase in (("as written", str), ("in capitals", capitals)):
        first, second = score(finder, sentences[:half], recase), score(finder, sentences[half:], recase)
        whole = first[0] + second[0], first[1] + second[1]
        for part, (right, of) in (("All", whole), ("First half", first), ("Second half", second)):
            cells = (f"{right[kind] / of[kind]:.1%} ({right[kind]}/{of[kind]})" for kind in TARGETS)
            print(f"| {part}, {case} |", " | ".join(cells), "|")
        met &= all(100 * whole[0][kind] >= target * whole[1][kind] for kind, target in TARGETS.items())
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
