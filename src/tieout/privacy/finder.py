"""Find the personal details in a text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tieout.privacy.spans import Span
from tieout.values.problems import refusal

if TYPE_CHECKING:
    from tieout.privacy.name_model import NameModel

_PATTERNS = {
    "email": re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}"),
    "ssn": re.compile(r"\b\d{3}-\d\d-\d{4}\b"),
    "student_id": re.compile(r"\b[A-Z]{1,3}-?\d{6,10}\b"),
    "phone": re.compile(r"\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b"),
}


def _patterns(text: str) -> list[Span]:
    return [Span(*m.span(), kind) for kind, pattern in _PATTERNS.items() for m in pattern.finditer(text)]


class Finder:
    def __init__(self, model: "NameModel | None") -> None:
        self._model = model

    @classmethod
    def load(cls) -> "Finder":
        try:
            from tieout.privacy.model_files import model_files
            from tieout.privacy.name_model import NameModel

            return cls(NameModel(model_files()))
        except ImportError:
            remedy = 'In the Tieout folder, run: pip install ".[llm]"'
            raise refusal("redaction", "this needs an extra", remedy) from None

    @classmethod
    def patterns_only(cls) -> "Finder":
        return cls(None)

    def find(self, text: str, public_words: Sequence[str] = ()) -> list[Span]:
        spans = _patterns(text)
        public = " ".join(public_words).lower()
        for span in self._model.find(text) if self._model else ():
            if span.kind in ("person", "organisation") and text[span.start : span.end].lower() not in public:
                spans.append(span)
        kept: list[Span] = []
        for span in sorted(spans, key=lambda span: (span.start, -span.end)):
            if not kept or span.start >= kept[-1].end:
                kept.append(span)
        return kept

    def missed(self, redacted: str) -> list[Span]:
        return sorted(_patterns(redacted))
