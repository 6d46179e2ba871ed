"""Currencies by their codes and signs."""

import re

_ISO = (
    "USD EUR GBP CAD AUD NZD CHF SGD MYR INR JPY CNY HKD SEK NOK DKK PLN CZK HUF ZAR MXN BRL AED SAR PHP THB IDR KRW "
    "ILS RON NGN KES TWD VND PKR FJD"
)
CODES = tuple(_ISO.split())
SIGNS = {
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "Rs": "INR",
    "RM": "MYR",
    "zł": "PLN",
    "₱": "PHP",
    "₩": "KRW",
    "US$": "USD",
    "NZ$": "NZD",
    "A$": "AUD",
    "AU$": "AUD",
    "C$": "CAD",
    "CA$": "CAD",
    "S$": "SGD",
    "HK$": "HKD",
    "R$": "BRL",
    "Eur": "EUR",
    "Euro": "EUR",
    "Euros": "EUR",
    "EURO": "EUR",
    "euro": "EUR",
    "euros": "EUR",
}
_DOLLARS = {
    "USD": ("US", "U.S.", "United States"),
    "CAD": ("Canadian",),
    "AUD": ("Australian",),
    "NZD": ("NZ", "New Zealand"),
    "SGD": ("Singapore",),
}
SIGNS |= {
    f"{country} {word}": code
    for code, countries in _DOLLARS.items()
    for country in countries
    for word in ("Dollars", "dollars", "DOLLARS", "Dollar")
}
SHARED_SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD", "FJD"),
    "¥": ("JPY", "CNY"),
    "kr": ("SEK", "NOK", "DKK"),
}
"""A sign that several countries use names no currency by itself."""

_STATES = "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]"
DOLLAR_PLACES = {
    "USD": re.compile(
        rf"(?<=[A-Za-z,][ \t])(?:{_STATES}),?\s\d{{5}}(?:-\d{{4}})?\b|\bUnited States\b|\bU\.?S\.?A\b"
    ),
    "CAD": re.compile(r"\bCanada\b|\b[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d\b"),
    "AUD": re.compile(r"\bAustralia\b|\bABN\b|\b(?:NSW|VIC|QLD|TAS) \d{4}\b"),
    "NZD": re.compile(
        r"\bNew Zealand\b|\bNZBN\b|\.co\.nz\b|\b(?:Auckland|Christchurch|Wellington|Dunedin),? \d{4}\b"
    ),
    "SGD": re.compile(r"(?i)\bSingapore\b|\bPte\.? Ltd"),
    "HKD": re.compile(r"\bHong Kong\b"),
}
"""What shows that a page is from a country whose currency is a dollar."""

WRITTEN = "|".join(map(re.escape, sorted((*CODES, *SIGNS, *SHARED_SIGNS), key=len, reverse=True)))
CURRENCY = re.compile(rf"(?<![^\W\d_])(?:{WRITTEN})(?![^\W\d_])")


def code_of(written: str) -> str:
    """The ISO code, or the sign itself where that is shared."""
    return SIGNS.get(written, written)
