"""Spanish and Tagalog numbers and months, as their English words."""

import re


def _paired(foreign: str, english: str) -> dict[str, str]:
    """A slash parts the spellings of one word, and an underscore the English words of one number."""
    pairs = zip(foreign.split(), english.split(), strict=True)
    return {word: meaning.replace("_", " ") for words, meaning in pairs for word in words.split("/")}


_ONES = "one two three four five six seven eight nine"
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "ten twenty thirty forty fifty sixty seventy eighty ninety"
_SPANISH = (
    _paired("un/uno/una dos tres cuatro cinco seis siete ocho nueve cero", f"{_ONES} zero")
    | _paired("once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve", _TEENS)
    | _paired("diez veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa", _TENS)
    | _paired("cien/ciento mil millon/millones docena", "hundred thousand million dozen")
    | _paired("mitad doble cientos", "half double hundreds")
)
_SPANISH |= {f"veinti{word}": f"twenty {one}" for word, one in _SPANISH.items() if one in _ONES.split()}
_SPANISH |= {
    f"{stem}ient{ending}": f"{one} hundred"
    for stem, one in _paired(
        "dosc tresc cuatroc quin seisc setec ochoc novec", _ONES.removeprefix("one")
    ).items()
    for ending in ("os", "as")
}
_TAGALOG_ONES = _paired("isa dalawa tatlo apat lima anim pito walo siyam", _ONES)
_TAGALOG = (
    _TAGALOG_ONES
    | _paired(
        "labingisa labindalawa/labingdalawa labintatlo/labingtatlo labingapat labinlima/labinglima labinganim "
        "labimpito/labingpito labingwalo labinsiyam/labingsiyam",
        _TEENS,
    )
    | _paired("sampu dalawampu tatlumpu apatnapu limampu animnapu pitumpu walumpu siyamnapu", _TENS)
    | _paired(
        "diyes/dyes bente/beynte trenta kuwarenta/kwarenta singkuwenta/singkwenta sisenta sitenta otsenta nobenta",
        _TENS,
    )
    | _paired("singko sais siyete otso nuwebe kinse sero", "five six seven eight nine fifteen zero")
    | _paired("sandaan sanlibo milyon kalahati", "one_hundred one_thousand million half")
)
# Alone, "daan" is a road.
_TAGALOG_SCALES = _paired("daan/raan libo", "hundred thousand")
_LINKED = {
    word + {"n": "g"}.get(word[-1], "ng"): meaning
    for word, meaning in (_TAGALOG | _TAGALOG_SCALES).items()
    if word[-1] in "aeioun"
}
_ENGLISH = _SPANISH | _TAGALOG | _TAGALOG_SCALES | _LINKED
_ACCENTS = str.maketrans("áéíóúñ’", "aeioun'")
_WORD = re.compile(r"labing[- ]\w+|[^\W\d_]+(?:'t\b)?")
_JOINS = ("y", "at", "na")
# These are articles, or words of English, unless they count something.
_DOUBTFUL = ("un", "una", "uno", "isa", "isang", "once", "daan", "daang", "raan", "raang")
_COUNTED = re.compile(
    r" (?:dolar(?:es)?|dolyar|centavos?|sentimos?|anos?|taon|dias?|araw"
    r"|horas?|oras|minutos?|mes(?:es)?|buwan|creditos|por ciento)\b"
)

MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "enero", "febrero pebrero", "marzo marso", "abril", "mayo", "junio hunyo", "julio hulyo", "agosto",
            "septiembre setiembre setyembre", "octubre oktubre", "noviembre nobyembre", "diciembre disyembre",
        ),
        start=1,
    )
    for name in names.split()
}  # fmt: skip


def foreign_numbers(text: str) -> list[tuple[int, int, str]]:
    """Where each number is spelled out, with its English."""
    lowered = "".join(letter.lower()[0] for letter in text).translate(_ACCENTS)
    runs: list[tuple[int, int, str]] = []
    for found in _WORD.finditer(lowered):
        english = _ENGLISH.get(re.sub(r"[- ]|'t$", "", found[0]))
        if english is None or (lowered.endswith("por ", 0, found.start()) and found[0] in ("ciento", "cien")):
            continue
        if runs and _continues(runs[-1][2], lowered[runs[-1][1] : found.start()], english):
            start, _, before = runs.pop()
            runs.append((start, found.end(), f"{before} {english}"))
        else:
            runs.append((*found.span(), english))
    return [
        run for run in runs if lowered[run[0] : run[1]] not in _DOUBTFUL or _COUNTED.match(lowered, run[1])
    ]


def _continues(before: str, between: str, english: str) -> bool:
    """So "sesenta y cinco" is one number, and "cinco y seis" is two."""
    if between not in (" ", "-", *(f" {join} " for join in _JOINS)):
        return False
    if english in ("hundred", "thousand", "million"):
        return between != " y "
    return before.endswith(("hundred", "thousand", "million")) or (
        before.endswith("ty") and english in _ONES.split()
    )
