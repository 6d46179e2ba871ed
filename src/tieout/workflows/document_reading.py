"""Read a batch of documents. One that fails is named, and the rest go on."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tieout.audit.headings import residency_input
from tieout.documents.extraction import Reading, question, read_by_code, take_answers
from tieout.documents.fields import DocumentType, Field, load_type
from tieout.llm.messages import Failure
from tieout.schedule.model import TERM, Schedule, spoken
from tieout.sources.page_reading import read_pages
from tieout.values.codes import Vocabulary
from tieout.values.options import ReadOptions
from tieout.values.problems import Problem, TieoutError
from tieout.values.wording import counted, listed

if TYPE_CHECKING:
    from tieout.workflows.model_access import ModelAccess

BILL = "tuition bill"
OpenModel = Callable[[], "ModelAccess | None"]
_KINDS = {"code": "code", "number": "number", "percent": "number", "date": "date", "term": "text"}


def bill_type(schedule: Schedule, base: DocumentType | None = None) -> DocumentType:
    """The tuition bill, with whatever inputs this schedule reads and in its own codes."""
    base = base or load_type(BILL)
    usual = {each.name: each for each in base.fields}
    known = {schedule.credits: "enrolled_credits", residency_input(schedule): "residency_tier"}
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

    def read_all(self, files: Mapping[str, Path]) -> Iterator[Problem]:
        for label, path in files.items():
            try:
                self.readings += self.by_code(label, path)
            except TieoutError as error:
                yield from (replace(p, location=replace(p.location, file=label)) for p in error.problems)
        self.finish()

    def finish(self) -> None:
        """Ask a model, if there is one, for what code left."""
        waiting = [reading for reading in self.readings if reading.left]
        model = self.open_model() if waiting else None
        if waiting and model is None:
            names = dict.fromkeys(each.name for reading in waiting for each in reading.left)
            where = waiting[0].pages.file if len(waiting) == 1 else counted(len(waiting), "document")
            self.notices.append(
                f"No model is configured, so {listed(names, 'or')} was not read in {where}, where code found no plain statement of it."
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


def fields_of(reading: Reading) -> dict[str, object]:
    """One line of `tieout read`."""
    failure = (
        reading.failure
        and f"The model failed ({reading.failure.kind}): {reading.failure.fault}. {reading.failure.remedy}."
    )
    return {
        "file": reading.pages.file,
        "type": reading.kind.name,
        "form": reading.pages.form,
        "pages": sorted({line.page for line in reading.lines}),
        "checks": [],
        "fields": {name: asdict(traced) for name, traced in reading.fields.items()},
        "problem": failure,
    }
