"""From a question to a cited answer, or to a reason for giving none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from tieout.policy.answers import Answer, Citation
from tieout.policy.calibration import WITH_MODEL, WORDS_ONLY, Calibration, load_calibration
from tieout.policy.choosing import choose
from tieout.policy.composing import Composer, Statement
from tieout.policy.conflicts import rival_of
from tieout.policy.corpus import Corpus
from tieout.policy.embedding import Embedder
from tieout.policy.guards import Guards, asks_about_self
from tieout.policy.language import detect
from tieout.policy.library import Library
from tieout.policy.passages import Passage
from tieout.policy.query import Query
from tieout.policy.retrieval import Ranking, confidence, ranked
from tieout.policy.sayings import say

MOST_CHARACTERS, MOST_TURNS = 2000, 4
MOST_WORDS = 126  # For each publisher that is named.
_SNAPSHOT_WORDS = 30  # A question about the snapshot gets a line on it, and less of the rest.
_PAST_YEAR = re.compile(r"(?i)\b(?:costs?|was|were|charge|did)\b.* in ((?:19|20)\d\d)\b")
_YEAR = re.compile(r"(?<![$\d.,])\b(20\d\d)\b")


@dataclass(frozen=True, slots=True)
class Heard:
    """A question in English, with the earlier turns that passed the guards."""

    language: str
    text: str
    earlier: tuple[str, ...]
    publishers: tuple[str, ...]
    is_about_self: bool
    stopped: str | None


@dataclass(frozen=True, slots=True)
class Search:
    heard: Heard
    query: Query
    rankings: dict[str, Ranking]  # By publisher, each with its own top eight.


class Assistant:
    def __init__(
        self, corpus: Corpus, embedder: Embedder | None, calibration: Calibration | None = None
    ) -> None:
        self.corpus, self.library = corpus, Library(corpus, embedder)
        self._guards = Guards(corpus, (each for own in self.library.passages.values() for each in own))
        self.bridge = self.library.bridge
        self.calibration = calibration or load_calibration(corpus, WITH_MODEL if embedder else WORDS_ONLY)

    def answer(self, question: str, history: Sequence[str] = (), today: date | None = None) -> Answer:
        heard = self.hear(question, history)
        return (
            self.reply(self.search_for(heard), today)
            if not heard.stopped
            else self.decline(heard, heard.stopped)
        )

    def hear(self, question: str, history: Sequence[str] = ()) -> Heard:
        turns = [turn[:MOST_CHARACTERS] for turn in history[-MOST_TURNS:]]
        # A turn that a guard stopped lends nothing to the next, and reaches no model.
        turns = [turn for turn in turns if not self._guards.stop(turn)]
        language = self._language(question[:MOST_CHARACTERS], turns)
        if len(question) > MOST_CHARACTERS:
            return Heard(language, "", (), (), False, "too long")
        text = self.bridge.to_english(question, language)
        earlier = tuple(self.bridge.to_english(turn, self._language(turn, ())) for turn in turns)
        stopped = self._guards.stop(question) or (
            "other publisher" if self._guards.outside(question) else None
        )
        publishers = (
            () if stopped == "other publisher" else self.library.publishers_of([*turns, question], text)
        )
        return Heard(language, text, earlier, tuple(publishers), asks_about_self(question), stopped)

    def _language(self, text: str, earlier: Sequence[str]) -> str:
        return detect(text, earlier, self.bridge.lexicon)

    def search_for(self, heard: Heard) -> Search:
        query = self.library.queries.read(heard.text, heard.earlier, heard.is_about_self)
        shelves = {code: self.library.shelf(code, heard.language) for code in heard.publishers}
        weights, vocabulary = self.calibration.ranking, self.library.vocabulary
        return Search(
            heard,
            query,
            {code: ranked(query, each, vocabulary, weights) for code, each in shelves.items() if each},
        )

    def decline(self, heard: Heard, reason: str) -> Answer:
        contact = "; ".join(map(self._contact, heard.publishers)) or self.corpus.fallback
        names = ", ".join(list(self.corpus.publishers)[:40])
        return Answer(
            say(reason, heard.language, contact=contact, names=names), heard.language, declined=reason
        )

    def reason_to_decline(self, search: Search, today: date) -> str | None:
        if not search.heard.publishers:
            return (
                "which publisher"
                if len(search.query.concepts) > 1 or "price" in search.query.asks
                else "no answer"
            )
        later = {year for year in _YEAR.findall(search.query.text) if int(year) > today.year}
        is_ahead = later or "future" in search.query.asks
        later = later or {str(today.year + 1)}
        tops = [each.shelf.entries[at] for each in search.rankings.values() for at in each.top]
        if is_ahead and not any(later & each.terms for each in tops):
            return "not yet published"
        needed = {name for name in search.query.concepts if self.library.vocabulary.concepts[name].is_needed}
        needed |= {year for year in _PAST_YEAR.findall(search.query.text) if int(year) < today.year - 1}
        if any(
            all(name not in each.concepts | each.setting_concepts | each.terms for each in tops)
            for name in needed
        ):
            return "no answer"
        if "snapshot" in search.query.asks and search.rankings:
            return None
        is_sure = any(confidence(each, self.calibration.declining) >= 0 for each in search.rankings.values())
        return None if is_sure else "no answer"

    def reply(self, search: Search, today: date | None = None) -> Answer:
        today, language = today or date.today(), search.heard.language
        if reason := self.reason_to_decline(search, today):
            return self.decline(search.heard, reason)
        named = {each.publisher for each in search.query.mentions if not each.is_place}
        share = MOST_WORDS * max(1, len(named)) // len(search.rankings)
        parts, citations = list[str](), list[Citation]()
        for code in search.rankings:
            text, cited = self._part(search, code, min(share, MOST_WORDS), len(citations), today)
            parts.append(text)
            citations += cited
        if not citations:
            return self.decline(search.heard, "no answer")
        return Answer("\n\n".join(parts), language, tuple(citations))

    def _part(
        self, search: Search, code: str, most_words: int, cited: int, today: date
    ) -> tuple[str, list[Citation]]:
        """One publisher's share of the answer."""
        ranking, language = search.rankings[code], search.heard.language
        composer, rival = Composer(self.bridge, language, today), rival_of(ranking)
        if rival is not None:
            chances = ranking.chances.copy()
            chances[rival] = chances.max() * 10
            ranking = replace(ranking, chances=chances)

        def written(chosen: Sequence[int]) -> tuple[str, list[Statement]]:
            statements = composer.statements(ranking.shelf, chosen)
            lines = [
                f"{each.text} [{number}]" + f" {say('expired', language)}" * each.has_expired
                for number, each in enumerate(statements, cited + 1)
            ]
            closing = self.closing(
                search, code, [each.citation for each in statements], today, rival in chosen
            )
            return "\n".join(
                [f"{say('according to', language, name=code)} {lines[0]}", *lines[1:], closing]
            ), statements

        chosen = choose(
            search.query,
            ranking,
            self.library.vocabulary,
            lambda some: (
                len(written(some)[0].split())
                <= most_words - _SNAPSHOT_WORDS * ("snapshot" in search.query.asks)
            ),
        )
        if not chosen:
            return say("nothing for", language, contact=self._contact(code)), []
        text, statements = written(chosen)
        if "snapshot" in search.query.asks:
            day = min(each.citation.source.fetched for each in statements)
            text = f"{say('snapshot', language, name=code, day=day)}\n{text}"
        return text, [each.citation for each in statements]

    def closing(
        self, search: Search, code: str, citations: Sequence[Citation], today: date, is_disputed: bool = False
    ) -> str:
        language, contact = search.heard.language, self._contact(code)
        day = min(each.source.fetched for each in citations)
        notes = {
            "conflict": is_disputed,
            "who decides": search.heard.is_about_self,
            "as of": True,
            "stale": (today - day).days > self.corpus.stale_after_days,
        }
        return " ".join(
            say(key, language, contact=contact, day=day) for key, applies in notes.items() if applies
        )

    def _contact(self, code: str) -> str:
        publisher = self.corpus.publishers[code]
        return f"{code} ({publisher.phone or publisher.website or self.corpus.fallback})"

    def search(self, text: str, publisher: str | None = None) -> list[Passage]:
        heard = self.hear(text)
        found = self.search_for(replace(heard, publishers=(publisher,)) if publisher else heard)
        return [each.shelf.entries[at].passage for each in found.rankings.values() for at in each.top]
