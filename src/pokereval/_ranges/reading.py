"""Turning range text into weights."""

import re
from contextlib import suppress

import numpy as np

from .. import _core
from .._errors import CardError, RangeError, quote
from . import holdem, omaha
from .combos import combo_count
from .patterns import Pattern, TermError
from .terms import DECIMAL_COMMA, Term, normalised, terms, unreadable
from .weights import Codes, Weights, blank_codes

LONGEST_TEXT = 16 * 2**20
DEEPEST_NESTING = 20
MOST_WORK = 10**9  # combos visited, which takes some seconds
PATTERN_WORK = 400  # what a pattern costs before it visits any
LIST_WORK = 20_000  # and a list of terms, besides its combos

_PARENTHESES = re.compile(r"[()]")
_LISTS = re.compile(r"\([^()]*+\)")


class Reader:
    """Reads one text for holes of `size` cards."""

    def __init__(self, size: int) -> None:
        self.size, self.work, self.depth, self.text = size, 0, 0, ""

    def read(self, text: str) -> Weights:
        if len(text) > LONGEST_TEXT:
            raise RangeError(f"range text is limited to {LONGEST_TEXT:,} characters, got {len(text):,}")
        with suppress(CardError):  # one hand may come in any form that cards do
            if len(_core.parse_cards(text)) == self.size:
                text = _core.format_cards(text)
        self.text = normalised(text)
        self._check_work(sum(1 for _ in _LISTS.finditer(self.text)) * (LIST_WORK + combo_count(self.size)))
        return self._expression(self.text, 0)

    def _expression(self, text: str, depth: int) -> Weights:
        """A list of terms, or lists in parentheses with `|`, `&` or `-` between them, from left to right."""
        self.depth = max(self.depth, depth)
        if not _PARENTHESES.search(text):
            return self._term_list(text)
        result, level, start, end = None, 0, 0, 0
        for match in _PARENTHESES.finditer(text):
            level += 1 if match[0] == "(" else -1
            if level == 1 and match[0] == "(":
                start = match.start()
            elif level == 0:
                operator = text[end:start].strip()
                if operator not in (("",) if result is None else ("|", "&", "-")):
                    break
                operand = self._expression(text[start + 1 : match.start()], depth + 1)
                result, end = operand if result is None else result.combined(operand, operator), match.end()
            elif not 0 <= level <= DEEPEST_NESTING:
                break
        if result is None or text[end:].strip():
            raise RangeError(
                f"can't read {quote(text[end:].strip())}: parentheses come in pairs, at most {DEEPEST_NESTING} deep, "
                "around whole ranges with |, & or - between them"
            )
        return result

    def _term_list(self, text: str) -> Weights:
        ordered = _in_effect(text)
        weights = self._apply(ordered, connectors_climb=False)
        spellings = [(term, holdem.other_spellings(term.hands)) for term in ordered] if self.size == 2 else []
        doubtful = [(term, both) for term, both in spellings if both]
        if doubtful and weights != self._apply(ordered, connectors_climb=True):
            term, (alone, climbing) = min(doubtful, key=lambda entry: holdem.patterns(entry[1][0].lower())[0])
            raise unreadable(term.written, f"tools disagree on it; write {alone} for that hand alone, or {climbing}")
        return weights

    def _apply(self, ordered: list[Term], connectors_climb: bool) -> Weights:
        palette = {weight: code for code, weight in enumerate(dict.fromkeys([0.0, *(term.weight for term in ordered)]))}
        codes = blank_codes(self.size, len(palette))
        self._spend(LIST_WORK + len(codes))
        wide_work = 0
        for term in ordered:  # so that too many wide terms are refused before any is walked
            if self.size > 2 and ("*" in term.hands or "x" in term.hands):
                with suppress(TermError):
                    wide_work += sum(pattern.most_combos() for pattern in omaha.patterns(term.hands, self.size))
                self._check_work(wide_work)
        for term in ordered:
            try:
                self._mark(codes, term, palette[term.weight], connectors_climb)
            except TermError as reason:
                raise unreadable(term.written, reason) from None
        return Weights.from_codes(self.size, codes, np.array(list(palette)))

    def _mark(self, codes: Codes, term: Term, code: int, connectors_climb: bool) -> None:
        if term.hands == "random":
            codes[:] = code
        if term.hands in ("random", "none"):
            return
        patterns: list[Pattern] = (
            holdem.patterns(term.hands, connectors_climb) if self.size == 2 else omaha.patterns(term.hands, self.size)
        )
        visited, matched, changed = _core.mark_patterns(codes, patterns, code)
        self._spend(visited + PATTERN_WORK * len(patterns))
        if not matched:
            raise TermError("no hand is like that")
        if term.may_be_decimal and not changed:
            raise TermError(DECIMAL_COMMA)

    def _spend(self, work: int) -> None:
        self._check_work(work)
        self.work += work

    def _check_work(self, work: int) -> None:
        if self.work + work > MOST_WORK:
            raise RangeError(f"the terms of one text may cover {MOST_WORK:,} combos in all; use fewer or narrower ones")


def _in_effect(text: str) -> list[Term]:
    """The terms in the order that they apply, leading exclusions last. Of repeats, only the last matters."""
    leading: dict[str, Term] = {}
    latest: dict[str, Term] = {}
    for term in terms(text):
        target = leading if term.excludes and not latest else latest
        target.pop(term.hands, None)
        target[term.hands] = term
    if not latest:
        problem = (
            "only excludes hands; put random before it" if leading else "is empty; the empty range is spelled none"
        )
        raise RangeError(f"the range text {quote(text.strip())} {problem}")
    return [*latest.values(), *leading.values()]
