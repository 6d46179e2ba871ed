"""Currencies by their codes and signs."""

import re

CODES = (
    *(
        "USD",
        "EUR",
        "GBP",
        "CAD",
        "AUD",
        "NZD",
        "CHF",
        "SGD",
        "MYR",
        "INR",
        "JPY",
        "CNY",
        "HKD",
        "SEK",
        "NOK",
    ),
    *(
        "DKK",
        "PLN",
        "CZK",
        "HUF",
        "ZAR",
        "MXN",
        "BRL",
        "AED",
        "SAR",
        "PHP",
        "THB",
        "IDR",
        "KRW",
        "ILS",
        "RON",
    ),
    *("NGN", "KES", "TWD", "VND", "PKR", "FJD"),
)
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
    "Euro": "EUR",
    "Euros": "EUR",
    "EURO": "EUR",
    "euro": "EUR",
    "euros": "EUR",
}
SHARED_SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD", "FJD"),
    "¥": ("JPY", "CNY"),
    "kr": ("SEK", "NOK", "DKK"),
}
"""A sign that several countries use names no currency by itself."""

WRITTEN = "|".join(map(re.escape, sorted((*CODES, *SIGNS, *SHARED_SIGNS), key=len, reverse=True)))
CURRENCY = re.compile(rf"(?<![^\W\d_])(?:{WRITTEN})(?![^\W\d_])")


def code_of(written: str) -> str:
    """The ISO code, or the sign itself where that is shared."""
    return SIGNS.get(written, written)
