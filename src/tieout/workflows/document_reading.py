"""Read a batch of documents. One that fails is named, and the rest go on."""

import json
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from tieout.audit.headings import residency_input
from tieout.documents.extraction import Reading, question, read_by_code, take_answers
from tieout.documents.fields import DocumentType, Field
from tieout.documents.type_files import load_type
from tieout.llm.messages import Failure
from tieout.reports.outputs import check_output, whole_file
from tieout.schedule.loading import load_schedule
from tieout.schedule.model import TERM, Schedule, spoken
from tieout.sources.files import find_files
from tieout.sources.page_reading import read_pages
from tieout.values.codes import Vocabulary
from tieout.values.options import ReadOptions
from tieout.values.problems import TieoutError
from tieout.values.wording import counted, listed
from tieout.workflows.bills_among_files import OpenModel

BILL = "tuition bill"
_KINDS = {"code": "code", "number": "number", "percent": "number", "date": "date", "term": "text"}


def bill_type(schedule: Schedule, base: DocumentType | None = None) -> DocumentType:
    """The tuition bill, with whatever inputs this schedule reads and in its own codes."""
    base = base or load_type(BILL)
    usual = {each.name: each for each in base.fields}
    known = {
        schedule.credits: "enrolled_credits",
        residency_input(schedule): "residency_tier",
        "level": "course_level",
    }
    inputs = []
    for name in (name for name in schedule.needs if name != TERM):
        spec = schedule.inputs[name]
        like = usual.get(known.get(name, name)) or usual.get("waiver_type" if "waiver" in name else "")
        own = like or Field(name, f"The student's {spoken(name)}.", _KINDS[spec.kind], ())
        labels = (*own.labels[:-1], (*(own.labels[-1] if own.labels else ()), spoken(name), *spec.headings))
        codes = {code: (*others, *_usual_spellings(own, code)) for code, others in spec.spellings.items()}
        is_optional = spec.if_blank is not None or name in ("drop_date", "part_of_term")
        inputs.append(
            replace(
                own, name=name, labels=labels, codes=codes if own.kind == "code" else {}, optional=is_optional
            )
        )
    standard = ("residency_tier", "enrolled_credits", "course_level", "waiver_type", *schedule.needs)
    rest = [each for each in base.fields if each.name == TERM or each.name not in standard]
    rest = [
        replace(each, optional=not schedule.terms and TERM not in schedule.needs)
        if each.name == TERM
        else each
        for each in rest
    ]
    return replace(
        base, fields=(*rest[:2], *inputs, *rest[2:]), currency=schedule.currency, terms=tuple(schedule.terms)
    )


def _usual_spellings(field: Field, code: str) -> tuple[str, ...]:
    """A schedule's Resident is the type's In-State."""
    same = Vocabulary(dict.fromkeys(field.codes, ())).find(code)
    return (same, *field.codes[same]) if same else ()


@dataclass(slots=True)
class Batch:
    kind: DocumentType
    options: ReadOptions
    open_model: OpenModel
    progress: Callable[[str], None]
    readings: list[Reading] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def by_code(self, label: str, path: Path) -> list[Reading]:
        self.progress(f"Reading {label}")
        return list(read_by_code(read_pages(label, path, self.options), self.kind, self.options))

    def finish(self, given: Collection[str] = ()) -> None:
        """Ask a model, if there is one, for what code left. `given` fields are known from elsewhere."""
        waiting = [
            reading for reading in self.readings if any(each.name not in given for each in reading.left)
        ]
        model = self.open_model() if waiting else None
        if waiting and model is None:
            names = dict.fromkeys(
                each.name for reading in waiting for each in reading.left if each.name not in given
            )
            where = waiting[0].pages.file if len(waiting) == 1 else counted(len(waiting), "document")
            self.notices.append(
                f"No model is configured, so {where} went partly unread: "
                f"code found no plain statement of {listed(names, 'or')}."
            )
        if model is None:
            return
        for reading, reply in zip(
            waiting, model.ask_all([question(each) for each in waiting], self.progress), strict=True
        ):
            if isinstance(reply, Failure):
                reading.failure = reply
            else:
                take_answers(reading, reply.value, partial(model.restore, documents=[reading.pages.sha256]))
        failed = sum(reading.failure is not None for reading in waiting)
        asked = (
            f"{model.label} was asked about {counted(len(waiting), 'document')}"
            + f", and failed on {failed:,}" * bool(failed)
        )
        self.notices.append(f"{asked}. {model.usage_in_words()}")


def read_documents(
    paths: list[Path],
    type_name: str,
    schedule: Path | None,
    out: Path | None,
    options: ReadOptions,
    open_model: OpenModel,
    progress: Callable[[str], None],
) -> tuple[list[dict[str, Any]], list[str]]:
    """An entry for each document, or for each file that cannot be read, in the order given. And any notices."""
    files, kind = find_files(paths), load_type(type_name)
    if out:
        check_output(out, files.values(), (".jsonl",))
    batch = Batch(
        bill_type(load_schedule(schedule), kind) if schedule else kind, options, open_model, progress
    )
    outcomes: list[Reading | tuple[str, str]] = []
    for label, path in files.items():
        try:
            outcomes += batch.by_code(label, path)
        except TieoutError as error:
            outcomes.append((label, str(error)))
    batch.readings = [each for each in outcomes if isinstance(each, Reading)]
    batch.finish()
    empty: dict[str, Any] = {
        "type": None,
        "form": None,
        "pages": [],
        "checks": [],
        "fields": {},
        "unread": [],
    }
    found = [
        _entry(each) if isinstance(each, Reading) else {"file": each[0], **empty, "problem": each[1]}
        for each in outcomes
    ]
    if out:
        with whole_file(out) as partial_file:
            partial_file.write_bytes(as_lines(found).encode())
    return found, batch.notices


def as_lines(documents: list[dict[str, Any]]) -> str:
    return "".join(json.dumps(each) + "\n" for each in documents)


def _entry(reading: Reading) -> dict[str, Any]:
    file, failure = reading.pages.file, reading.failure
    return {
        "file": file,
        "type": reading.kind.name,
        "form": reading.pages.form,
        "pages": sorted({line.page for line in reading.lines}),
        "checks": [],
        "fields": {name: asdict(traced) for name, traced in reading.fields.items()},
        "unread": [each.name for each in reading.left],
        "problem": failure
        and f"{file}: the model failed ({failure.kind}): {failure.fault}. {failure.remedy}.",
    }
