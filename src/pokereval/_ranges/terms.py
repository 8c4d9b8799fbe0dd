"""Splitting range text into terms, each with its weight."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._errors import RangeError, quote

_SPELLINGS = str.maketrans(
    dict(zip("♣♧♦♢♥♡❤♠♤", "ccddhhhss", strict=True))
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | dict.fromkeys("\ufe0e\ufe0f", "")
)
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?")
_CARD = r"(?:10|[2-9tjqka])[cdhs]"
_GAP = r"[^\S\n\r]"  # a space that doesn't end the line
_WORD = r"[^\s,;\[\]:]"
_TERM = re.compile(
    rf"""\[(?P<closes>/?)(?P<percent>[^\[\]]{{0,30}}+)\]
       | (?P<excludes>!{_GAP}*+)?
         (?P<hands>{_CARD}(?:{_GAP}++{_CARD}(?!{_WORD})){{1,52}}
                  | {_WORD}++(?:(?<=-){_GAP}++{_WORD}++ | {_GAP}++[-+%]{_WORD}*+){{0,4}})
         (?:{_GAP}*+:{_GAP}*+(?P<weight>[^\s,;\[\]]*+))?
       | [^\s,;]""",
    re.VERBOSE | re.IGNORECASE,
)
_BETWEEN_LISTS = re.compile(r"([()][\s()|&-]*+)")
_DECIMAL_COMMA = re.compile(r":\s?0,([0-9]++)(?![^\s,;])")
DECIMAL_COMMA = "a decimal comma seems to follow; write a point, or put a space after the comma"


class Term(NamedTuple):
    written: str
    hands: str  # in lower case, without spaces
    weight: float
    excludes: bool
    may_be_decimal: bool  # as `AA:0,33` may be, though 33 is also a pair


def normalised(text: str) -> str:
    return text if text.isascii() else text.translate(_SPELLINGS)


def tidied(text: str) -> str:
    """Readable text on one line, with the same meaning."""
    return "".join(
        "".join(piece.split())
        if number % 2
        else ", ".join("".join(match[0].split()) for match in _TERM.finditer(piece))
        for number, piece in enumerate(_BETWEEN_LISTS.split(normalised(text)))
    )


def unreadable(written: str, reason: object) -> RangeError:
    return RangeError(f"can't read the term {quote(written)}: {reason}")


def terms(text: str) -> Iterator[Term]:
    group: float | None = None  # the weight of an open [50]
    has_points = "." in text
    for match in _TERM.finditer(text):
        written, hands, weight = match[0], match["hands"], match["weight"]
        if match["percent"] is not None:
            marked = _read_weight(written, match["percent"].strip().removesuffix("%") + "%")
            if (group != marked) if match["closes"] else (group is not None):
                raise unreadable(written, "weights in brackets come in pairs that don't nest, as in [50]AA,KK[/50]")
            group = None if match["closes"] else marked
        elif hands is None:
            raise unreadable(text[match.start() :][:20], "it belongs to no hand")
        elif weight is not None and (match["excludes"] or group is not None):
            raise unreadable(written, "it is excluded or in brackets, so it can't have a weight of its own")
        else:
            yield _term(match, 1.0 if group is None else group, has_points)
    if group is not None:
        raise RangeError(f"[{100 * group:g}] is never closed; end it with [/{100 * group:g}]")


def _term(match: re.Match[str], usual_weight: float, has_points: bool) -> Term:
    written, weight, excludes = match[0], match["weight"], bool(match["excludes"])
    value = 0.0 if excludes else usual_weight if weight is None else _read_weight(written, weight)
    comma = _DECIMAL_COMMA.match(match.string, match.string.rfind(":", 0, match.end())) if weight == "0" else None
    if comma and comma[1] != comma[1][0] * 2:
        raise unreadable(written, DECIMAL_COMMA)
    return Term(written, "".join(match["hands"].lower().split()), value, excludes, bool(comma) and not has_points)


def _read_weight(written: str, weight: str) -> float:
    number = _NUMBER.fullmatch(weight.lower().removesuffix("%")) if len(weight) < 100 else None
    # Moving the decimal point, rather than dividing, makes 7% exactly what 0.07 is.
    value = float(f"{number[1]}e{int((number[2] or 'e0')[1:]) - 2 * weight.endswith('%')}") if number else -1
    if not 0 <= value <= 1:
        raise unreadable(written, "a weight runs from 0 to 1, as in AA:0.5, or from 0 to 100 in [50]AA[/50]")
    return value
