"""Ask a corpus a question. The command, the API and the public page all come through here."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from importlib.util import find_spec
from pathlib import Path

from tieout.policy.answers import Answer
from tieout.policy.corpus import LANGUAGES, Corpus, load_corpus
from tieout.policy.sayings import say
from tieout.values.problems import TieoutError, refusal
from tieout.workflows.bills_among_files import OpenModel

_NEEDS = ("Stemmer", "bm25s", "markdown_it", "rapidfuzz")


def need_policy_extra() -> None:
    if not all(map(find_spec, _NEEDS)):
        raise refusal(
            "the assistant", "this needs an extra", 'In the Tieout folder, run: pip install ".[policy]"'
        )


class Desk:
    """Safe across threads. It keeps no question."""

    def __init__(self, corpus: Corpus, open_model: OpenModel | None = None) -> None:
        need_policy_extra()
        from tieout.policy.assistant import Assistant
        from tieout.policy.embedding import Embedder

        self.corpus, self._open_model = corpus, open_model
        self.why_no_embeddings: str | None = None
        embedder = None
        try:
            embedder = Embedder()
        except (TieoutError, ImportError) as error:
            self.why_no_embeddings = str(error)
        self.assistant = Assistant(corpus, embedder)

    def warm(self) -> None:
        """Index every publisher now, so that no question waits for it."""
        for code in self.corpus.publishers:
            for language in LANGUAGES:
                self.assistant.library.shelf(code, language)

    def ask(self, question: str, history: Sequence[str] = (), today: date | None = None) -> Answer:
        heard = self.assistant.hear(question, history)
        if heard.stopped:
            return self.assistant.decline(heard, heard.stopped)
        if self.corpus.schedule:
            from tieout.workflows.policy_quotes import quoted_answer

            if quoted := quoted_answer(self.corpus, heard.text, heard.earlier, heard.language):
                return quoted
        answer = self.assistant.reply(self.assistant.search_for(heard), today)
        notices = (say("keywords only", heard.language),) * bool(self.why_no_embeddings)
        return replace(answer, notices=(*answer.notices, *notices))


def open_desk(folder: Path, open_model: OpenModel | None = None) -> Desk:
    return Desk(load_corpus(folder), open_model)
