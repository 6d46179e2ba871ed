"""A document type is a list of fields, as data, checked on load."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

from tieout.sources.settings import Errors, Node, parse_settings, read_settings_text
from tieout.values.codes import fold
from tieout.values.problems import one_of, refusal
from tieout.values.wording import quoted

KINDS = ("id", "term", "code", "number", "amount", "date", "text")
Words = tuple[str, ...]
_WORD_LISTS = (
    "says",
    "cues",
    "avoid",
    "units",
    "nouns",
    "upset_by",
    "settled_by",
    "parts",
    "net_of",
    "must_exclude",
)
_FLAGS = ("optional", "adds_up", "itemised", "is_remark")


@dataclass(frozen=True, slots=True)
class Field:
    """docs/documents.md says what each key does."""

    name: str
    description: str
    kind: str
    labels: tuple[Words, ...]  # Likeliest first.
    codes: Mapping[str, Words] = field(default_factory=dict)
    says: Words = ()
    cues: Words = ()
    avoid: Words = ()
    units: Words = ()
    nouns: Words = ()
    upset_by: Words = ()
    settled_by: Words = ()
    parts: Words = ()
    net_of: Words = ()
    must_exclude: Words = ()
    last_resort: Words = ()
    last_resort_unless: Words = ()
    optional: bool = False
    adds_up: bool = False
    itemised: bool = False
    is_remark: bool = False

    @property
    def all_labels(self) -> Words:
        return tuple(label for rank in self.labels for label in rank)


@dataclass(frozen=True, slots=True)
class DocumentType:
    name: str
    fields: tuple[Field, ...]
    identified_by: str | None = None
    currency: str = "USD"
    terms: Words = ()  # Term codes that are known, however they are written.
    example: tuple[str, Mapping[str, str]] | None = None


def load_type(name: str) -> DocumentType:
    """A bundled type by its name, or the user's own by its path."""
    if name.lower().endswith((".yaml", ".yml")):
        return _parse(read_settings_text(Path(name)), Path(name).name)
    bundled = {
        each.name.removesuffix(".yaml").replace("_", " "): each
        for each in files("tieout.documents").joinpath("types").iterdir()
    }
    for known, file in bundled.items():
        if fold(known) == fold(name):
            return _parse(file.read_text(encoding="utf-8"), file.name)
    raise refusal("--type", f"{quoted(name)} is not a type", f"{one_of(name, bundled)}, or give a .yaml file")


def _parse(text: str, file: str) -> DocumentType:
    top = parse_settings(text, file).fields(
        ("name", "identified_by", "currency", "example", "fields"), ("name", "fields")
    )
    errors, fields = Errors(), []
    for name, node in top["fields"].fields().items():
        with errors.collecting():
            fields.append(_field(name, node))
    errors.raise_any()
    if not fields:
        raise top["fields"].error("there is no field", "Add one, with its `description` and `kind`")
    key, names = (
        top["identified_by"].text() if "identified_by" in top else None,
        [each.name for each in fields],
    )
    if key and key not in names:
        raise top["identified_by"].error("is not a field", one_of(key, names), key)
    example = None
    if "example" in top:
        shown = top["example"].fields(("text", "values"), ("text", "values"))
        example = (
            shown["text"].text(),
            {name: each.text() for name, each in shown["values"].fields(names).items()},
        )
    currency = top["currency"].text().upper() if "currency" in top else "USD"
    return DocumentType(top["name"].text(), tuple(fields), key, currency, example=example)


def _field(name: str, node: Node) -> Field:
    keys = node.fields(
        ("description", "kind", "labels", "codes", "last_resort", *_WORD_LISTS, *_FLAGS),
        ("description", "kind"),
    )
    kind = keys["kind"].choice(KINDS)
    if (kind == "code") != ("codes" in keys):
        raise node.error("`codes` and `kind: code` go together", "Give both, or neither")
    given = keys["labels"].items() if "labels" in keys else []
    ranks = (
        given if any(isinstance(each.value, list) for each in given) else [keys["labels"]] if given else []
    )
    more: dict[str, Any] = {key: tuple(keys[key].texts()) for key in _WORD_LISTS if key in keys}
    more |= {key: keys[key].flag() for key in _FLAGS if key in keys}
    if "last_resort" in keys:
        last = keys["last_resort"].fields(("labels", "unless"), ("labels", "unless"))
        more |= {
            "last_resort": tuple(last["labels"].texts()),
            "last_resort_unless": tuple(last["unless"].texts()),
        }
    if "codes" in keys:
        more["codes"] = {
            code: tuple(each.texts()) if each.value else () for code, each in keys["codes"].fields().items()
        }
    labels = tuple(tuple(rank.texts()) for rank in ranks) or ((name.replace("_", " "),),)
    return Field(name, keys["description"].text(), kind, labels, **more)
