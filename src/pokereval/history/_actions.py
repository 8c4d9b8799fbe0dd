"""PHH's actions: reading their text, and applying them to a hand."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from .. import _core
from .._errors import CardError, IllegalAction, PokerError
from ..game import Hand
from ..game._money import read_amount
from ._other_houses import is_allowed_elsewhere

_AMOUNT = re.compile(r"([0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})([eE][-+]?[0-9]{1,2})?")
_SEATS = {f"p{seat + 1}": seat for seat in range(10)}


class Action(NamedTuple):
    verb: str  # as PHH spells it; empty for a comment
    seat: int = -1
    argument: Any = None  # cards as text, or an amount


_FOLDS_AND_CALLS = {f"{player} {verb}": Action(verb, seat) for player, seat in _SEATS.items() for verb in ("f", "cc")}


def read_action(text: str, seats: int) -> Action:
    if (plain := _FOLDS_AND_CALLS.get(text)) and plain.seat < seats:  # half of all actions
        return plain
    match text.partition("#")[0].split():
        case [player, "f" | "cc" as verb]:
            return Action(verb, _seat(player, seats))
        case ["d", "dh", player, *cards] if cards:
            return Action("dh", _seat(player, seats), "".join(cards))
        case [player, "cbr", amount] if _AMOUNT.fullmatch(amount):
            return Action(
                "cbr", _seat(player, seats), read_amount(int(amount) if amount.isdigit() else Decimal(amount), "a bet")
            )
        case ["d", "db", *cards] if cards:
            return Action("db", -1, "".join(cards))
        case [player, "sm", *cards]:
            return Action("sm", _seat(player, seats), "".join(cards))
        case []:
            return Action("")
    raise PokerError("actions look like 'd dh p1 AsKd', 'd db 2c7d9h', 'p1 f', 'p1 cc', 'p1 cbr 60' or 'p1 sm AsKd'")


def _seat(player: str, seats: int) -> int:
    seat = _SEATS.get(player, seats)
    if seat >= seats:
        raise PokerError(f"the players are p1 to p{seats}")
    return seat


def apply(hand: Hand, action: Action) -> str | None:
    """Apply an action that comes after the holes. Return a warning if only another house's rules allow it."""
    verb, seat, argument = action
    if verb == "db":
        _deal(hand, argument)
    elif verb == "sm":
        _show_or_muck(hand, seat, argument)
    elif verb == "dh":
        raise IllegalAction("hole cards are dealt before anything else")
    elif seat != hand._betting.actor:
        if verb and not (verb == "cc" and _has_nobody_to_check_to(hand, seat)):
            raise IllegalAction(f"it isn't p{seat + 1}'s turn: {hand._what_is_open(_player)}")
    elif verb == "f":
        hand.fold()
    elif verb == "cc":
        hand._check_or_call(seat)
    else:
        return _raise(hand, seat, argument)
    return None


def _player(seat: int | None) -> str:
    return f"p{(seat or 0) + 1}"


def _has_nobody_to_check_to(hand: Hand, seat: int) -> bool:
    """Some sites have the last player with chips check when the others are all in."""
    betting = hand._betting
    return betting.is_finished() and not hand.is_over and seat in betting.live and betting.stacks[seat] > 0


def _raise(hand: Hand, seat: int, amount: Any) -> str | None:
    total, bounds = hand._setup.money.chips(amount, "a raise to"), hand._betting.raise_bounds(seat)
    objection = None if bounds and bounds[0] <= total <= bounds[1] else hand._what_is_open(_player)
    if objection and not is_allowed_elsewhere(hand._betting, seat, total):
        raise IllegalAction(objection)
    hand._raise_to(seat, total)
    return objection and f"only another house's rules allow this; under ours {objection}"


def _deal(hand: Hand, text: str) -> None:
    if hand.is_over and hand._mucked and len(hand.board) < 5:  # dealt out though all but one had mucked
        return
    if hand.waiting_for != "deal":
        raise IllegalAction(f"no board cards are due: {hand._what_is_open(_player)}")
    if "?" in text:
        raise CardError("a hand with unknown board cards can't be replayed")
    cards = _core.parse_cards(text)
    while cards:  # one action may run out several streets
        size = 1 if hand.board else 3
        hand.deal(cards[:size])
        cards = cards[size:]


def _show_or_muck(hand: Hand, seat: int, cards: str) -> None:
    """Records show in any order, before the board is finished, more than once, and after the hand has been won."""
    has_folded = seat not in hand._betting.live
    if not (hand.is_over or has_folded or hand._betting.is_finished()):
        raise IllegalAction(f"the betting isn't over: {hand._what_is_open(_player)}")
    if cards not in ("", "-"):
        hand._learn(seat, cards)
    if not cards and hand._may_show(seat):
        hand.muck(seat=seat)
    elif cards and hand._may_show(seat) and None not in hand._holes[seat]:
        hand._show(seat)
        hand._advance()
