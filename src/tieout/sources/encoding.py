"""Work out how text was encoded."""

import codecs
import re

from tieout.values.problems import refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = set("áàâäãåæçéèêëíìîïñóòôöõøœúùûüÿßÁÀÂÄÅÇÉÈÍÑÓÖØÚÜ‘’“”–—…•€£§°µ½×\u00a0")
_OTHER_SCRIPTS = ["cp1251", "cp932", "gb18030", "cp949", "big5", "cp1253", "cp1255", "cp1256"]


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, from the byte-order mark or from where the zero bytes fall."""
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    sample = head[:4000]
    zeros = [sample[start::4].count(0) > 0.8 * len(sample[start::4]) for start in range(4)]
    return {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }.get((zeros[0], zeros[1], zeros[2], zeros[3]))


def known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise refusal("--encoding", f"{name!r} is not an encoding", "Try utf-8, cp1252 or utf-16") from None
    return name


def decode(data: bytes, declared: str | None = None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    name = known_encoding(declared) if declared else wide_encoding(data)
    if name:
        return data.decode(name, errors="replace").lstrip("\ufeff"), name
    try:
        return data.decode("utf-8").lstrip("\ufeff"), "utf-8"
    except UnicodeDecodeError:
        name = _legacy_encoding(data)
    # A file that two systems wrote to can be UTF-8 in some lines only.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(_either(line, name) for line in lines), name


def _either(line: bytes, legacy: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode(legacy, errors="replace")


def _legacy_encoding(data: bytes) -> str:
    runs = re.findall(rb"[\x80-\xff]+", data)[:2000]
    high = b"".join(runs)
    if sum(len(run) for run in runs if len(run) > 3) > len(high) / 2:
        # Western text has its accents one or two at a time; whole words of high bytes are another script.
        from charset_normalizer import from_bytes

        sample = b"\n".join([line for line in data.splitlines() if not line.isascii()][:500])
        if best := from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    return max(
        ("cp1252", "mac_roman", "cp850"),
        key=lambda name: sum(char in _WESTERN for char in high.decode(name, errors="replace")),
    )
