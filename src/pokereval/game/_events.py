"""What has happened in a hand, and how it reads."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .. import _html
from .._errors import printable
from ._cards import Hole, hole_text
from ._money import Amount, text
from ._pots import Pot
from ._rules import Rules

STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}  # by the size of the board


class Event(NamedTuple):
    """One step of a hand."""

    kind: str
    """One of ante, blind, hole, fold, check, call, bet, raise, return, board, show, muck and win."""
    seat: int | None
    """None for "board"."""
    amount: Amount | None = None
    """For "bet" and "raise" the seat's total for the round; otherwise the chips that moved, if any did."""
    cards: Hole = ()
    """For "hole", "board" and "show". None is an unknown card."""


_PHRASES = {
    "ante": "antes {amount}",
    "blind": "posts {amount}",
    "hole": "is dealt {cards}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bet": "bets {amount}",
    "raise": "raises to {amount}",
    "return": "takes back {amount}",
    "show": "shows {cards}",
    "muck": "mucks",
}


def labels(names: Sequence[str] | None, seats: int) -> list[str]:
    return [printable(name) if name.strip() else f"Seat {seat}" for seat, name in enumerate(names or [""] * seats)]


def heading(rules: Rules, names: Sequence[str], stacks: Sequence[Amount], button: int) -> Iterator[str]:
    yield f"{rules.betting.capitalize()} {rules.variant}, blinds {'/'.join(map(text, rules.blinds))}"
    for seat, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        yield f"{name} has {text(stack)}{' and the button' if seat == button else ''}"


def narration(events: Sequence[Event], names: Sequence[str]) -> Iterator[tuple[Event, str]]:
    """A line for each event that has something to say. The pots tell the wins."""
    board: Hole = ()
    for event in events:
        if event.seat is None:
            board += event.cards
            yield event, f"{STREETS[len(board)].capitalize()}: {hole_text(board)}"
        elif event.kind != "win" and not (event.kind == "hole" and set(event.cards) == {None}):
            phrase = _PHRASES[event.kind].format(amount=text(event.amount or 0), cards=hole_text(event.cards))
            yield event, f"{names[event.seat]} {phrase}"


def outcome(pots: Sequence[Pot], names: Sequence[str]) -> Iterator[str]:
    for number, pot in enumerate(pots):
        source = "" if len(pots) == 1 else f" from side pot {number}" if number else " from the main pot"
        for award in pot.awards:
            hand = f" ({award.description})" if award.description else ""
            yield f"{names[award.seat]} wins {text(award.amount)}{source}{hand}"


def as_text(hand: Any) -> str:
    """For a hand or a view."""
    names = labels(hand.names, len(hand.holes))
    told = (line for _, line in narration(hand.events, names))
    return "\n".join(
        [*heading(hand.rules, names, hand.starting_stacks, hand.button), *told, *outcome(hand.pots, names)]
    )


def as_html(hand: Any) -> str:
    """For a hand or a view."""
    names = labels(hand.names, len(hand.holes))
    title = next(heading(hand.rules, names, hand.starting_stacks, hand.button))
    rows = [
        [
            name + " (button)" * (seat == hand.button),
            hole_text(hand.holes[seat]),
            *(text(amounts[seat]) for amounts in (hand.starting_stacks, hand.stacks, hand.payoffs)),
        ]
        for seat, name in enumerate(names)
    ]
    story = (
        _html.lines([line], bold=event.seat is None)
        for event, line in narration(hand.events, names)
        if event.kind != "hole"
    )
    seats = _html.table(["Player", "Cards", "Start", "Stack", "Net"], rows, title)
    return seats + "".join(story) + _html.lines(outcome(hand.pots, names), bold=True)
