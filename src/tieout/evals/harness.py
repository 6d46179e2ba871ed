"""Answer a labelled set, with any model metered, and grade it."""

from collections.abc import Callable
from importlib import import_module
from typing import Protocol

from tieout.evals.records import Answered, Grades
from tieout.workflows.model_access import ModelAccess, open_model

GRADERS = {
    "audit": "audit.grading",
    "documents": "documents",
    "policy": "policy.grading",
    "redaction": "redaction",
}


class OpenModel(Protocol):
    def __call__(self, purpose: str = "answers", /) -> ModelAccess | None: ...


Answer = Callable[[OpenModel, Callable[[str], None]], Answered]


def evaluate(task: str, answer: Answer, progress: Callable[[str], None]) -> Grades:
    answered = answer(lambda purpose="answers": open_model(None, "evaluation"), progress)
    grades: Grades = import_module(f"tieout.evals.{GRADERS[task]}").grade(answered)
    return grades
