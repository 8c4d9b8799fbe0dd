"""The state of a hand, and every way to read it. `Hand` adds the actions."""

import math
from dataclasses import fields
from typing import Self

from .._errors import int_between
from ._betting import Betting, Options
from ._cards import Board, Hole
from ._events import STREETS, Event, View
from ._log import Log
from ._money import Amount
from ._pots import Layer, Pot, Settlement, Share, as_pots, build_pots, winnings
from ._rules import Rules
from ._setup import Setup

_SEEN_BY_ALL = [field.name for field in fields(View) if field.name not in ("seat", "holes", "events")]


class HandState:
    _setup: Setup
    _betting: Betting
    _holes: list[Hole]
    _board: Board
    _steps: Log
    _shown: list[int]
    _mucked: list[int]
    _waiting_for: str | None
    _actor: int | None
    _shares: list[list[Share]]  # by pot, once the hand is over

    @property
    def rules(self) -> Rules:
        return self._setup.rules

    @property
    def button(self) -> int:
        return self._setup.order[-1]

    @property
    def names(self) -> tuple[str, ...] | None:
        return self._setup.names

    @property
    def chip(self) -> Amount:
        """The smallest unit in this hand."""
        return self._setup.money.chip

    @property
    def waiting_for(self) -> str | None:
        """What must happen next: "action", "deal" or "show". None once the hand is over."""
        return self._waiting_for

    @property
    def is_over(self) -> bool:
        return self._waiting_for is None

    @property
    def actor(self) -> int | None:
        """The seat to act, or to show or muck; otherwise None."""
        return self._actor

    @property
    def options(self) -> Options | None:
        """What the actor may bet; None unless the hand is waiting for an action."""
        seat, amount = self._betting.actor, self._setup.money.amount
        if seat is None:
            return None
        to_call, bounds = amount(self._betting.to_call(seat)), self._betting.raise_bounds(seat)
        return Options(to_call, amount(bounds[0]), amount(bounds[1])) if bounds else Options(to_call, None, None)

    @property
    def holes(self) -> tuple[Hole, ...]:
        """Every seat's cards, hidden ones included. None is an unknown card."""
        return tuple(self._holes)

    @property
    def board(self) -> Board:
        """The board so far. In a replayed hand, None is a card that the record leaves unknown."""
        return self._board

    @property
    def street(self) -> str:
        """One of "preflop", "flop", "turn" and "river"."""
        return STREETS[len(self._board)]

    @property
    def folded(self) -> tuple[bool, ...]:
        return tuple([seat not in self._betting.live for seat in range(len(self._holes))])

    @property
    def starting_stacks(self) -> tuple[Amount, ...]:
        return self._setup.money.amounts(self._setup.stacks)

    @property
    def stacks(self) -> tuple[Amount, ...]:
        """What each seat has behind; once the hand is over, with its winnings."""
        return self._setup.money.amounts(self._betting.stacks)

    @property
    def bets(self) -> tuple[Amount, ...]:
        """What each seat has put in during this round."""
        return self._setup.money.amounts(self._betting.bets)

    @property
    def pot(self) -> Amount:
        """All that has been put in, this round's bets included."""
        return self._setup.money.amount(self._betting.pot())

    @property
    def pots(self) -> tuple[Pot, ...]:
        """`pot` as the main pot and the side pots. Once the hand is over, each has its awards."""
        return as_pots(self._layers(), self._shares, self._setup.money)

    @property
    def payoffs(self) -> tuple[Amount, ...]:
        """What each seat has won, less what it has paid."""
        betting, net = self._betting, winnings(self._shares, len(self._holes))
        net[self._setup.big_blind_seat] -= betting.big_blind_ante
        return self._setup.money.amounts(
            won - ante - wager for won, ante, wager in zip(net, betting.antes, betting.wagers, strict=True)
        )

    @property
    def result(self) -> Settlement | None:
        """The pots, and what each seat took back and won; None until the hand is over."""
        if not self.is_over:
            return None
        seats, amounts = range(len(self._holes)), self._setup.money.amounts
        returned = [sum(step[2] or 0 for step in self._steps if step[:2] == ("return", seat)) for seat in seats]
        return Settlement(self.pots, amounts(returned), amounts(winnings(self._shares, len(seats))))

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, hidden cards included."""
        amount = self._setup.money.amount
        return tuple(
            [
                Event(kind, seat, chips if chips is None else amount(chips), cards)
                for kind, seat, chips, cards in self._steps
            ]
        )

    def view(self, seat: int) -> View:
        """What this seat may know. It holds no hidden card, and no way back to the hand."""
        seat = int_between(seat, "seat", 0, len(self._holes) - 1)
        hidden = (None,) * self._setup.variant.hole_size
        holes = tuple(
            [hole if other == seat or other in self._shown else hidden for other, hole in enumerate(self._holes)]
        )
        events = tuple([e._replace(cards=hidden) if e.kind == "hole" and e.seat != seat else e for e in self.events])
        return self._view(seat, holes, events)

    def _view(self, seat: int, holes: tuple[Hole, ...], events: tuple[Event, ...]) -> View:
        seen_by_all = {name: getattr(self, name) for name in _SEEN_BY_ALL}
        return View(seat=seat, holes=holes, events=events, **seen_by_all)

    def copy(self) -> Self:
        """A hand that goes on by itself from here. It has the same cards to come."""
        twin = object.__new__(type(self))
        vars(twin).update({name: value.copy() if type(value) is list else value for name, value in vars(self).items()})
        twin._betting, twin._steps = self._betting.copy(), self._steps.copy()
        return twin

    __copy__ = copy

    def __str__(self) -> str:
        return str(self._view(0, self.holes, self.events))

    def _repr_html_(self) -> str:
        return self._view(0, self.holes, self.events)._repr_html_()

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"{self.street}, waiting for {self._waiting_for}"
        return f"<Hand of {self.rules.betting} {self.rules.variant} for {len(self._holes)}: {state}>"

    def _layers(self) -> list[Layer]:
        betting = self._betting
        top_ante, is_open = max(betting.antes), not betting.is_finished() and not self._shares
        stakes = {
            seat: math.inf if is_open and betting.stacks[seat] else top_ante + betting.wagers[seat]
            for seat in betting.live
        }
        if top_ante:
            stakes |= {seat: betting.antes[seat] for seat in betting.short_antes()}
        return build_pots(stakes, betting.wagers, betting.antes, betting.big_blind_ante)
