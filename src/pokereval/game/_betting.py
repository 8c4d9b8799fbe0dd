"""The betting rounds, in chips: who acts, what is open to them, and what an action changes."""

from typing import NamedTuple, Self

from ._money import Amount, Chips
from ._rules import FIXED_LIMIT, POT_LIMIT
from ._setup import Setup


class Options(NamedTuple):
    """What the player to act may do. Folding is always open, and checking is when `to_call` is 0."""

    to_call: Amount
    """What a call adds, at most the stack."""
    min_raise_to: Amount | None
    """The least total for the round that `raise_to` takes; None when no raise is open."""
    max_raise_to: Amount | None


class Betting:
    """Its methods trust their caller to have checked the action."""

    def __init__(self, setup: Setup) -> None:
        """Post the antes and the blinds, and open the first round."""
        self.setup = setup
        self.antes = [min(stack, ante) for stack, ante in zip(setup.stacks, setup.antes, strict=True)]
        self.stacks: list[Chips] = [stack - ante for stack, ante in zip(setup.stacks, self.antes, strict=True)]
        self.bets = [min(stack, post) for stack, post in zip(self.stacks, setup.posts, strict=True)]
        self.stacks = [stack - bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
        self.big_blind_ante = min(self.stacks[setup.big_blind_seat], setup.big_blind_ante)
        self.stacks[setup.big_blind_seat] -= self.big_blind_ante
        self.wagers = self.bets.copy()  # all rounds' bets, this one's included
        self.live = list(setup.order)  # the seats that haven't folded
        self.aggressor: int | None = None  # of the last round that had any action
        self.street = 0
        self._open(setup.price, setup.last_blind)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({name: value.copy() if type(value) is list else value for name, value in vars(self).items()})
        return twin

    def open_next_round(self) -> None:
        self.street += 1
        self._open(0, self.setup.order[-1])
        if self.actor is not None:
            self.aggressor = None

    def _open(self, price: int, after: int) -> None:
        self.price = price  # the total for the round that a call makes
        self.full_price = price  # in fixed limit, the price after the last bet that counted as a full one
        self.raise_size = self.setup.bet_sizes[self.street >= 2]
        if self.setup.rules.betting != FIXED_LIMIT:
            self.raise_size = max(self.raise_size, price)
        self.acted_at: list[int | None] = [None] * len(self.bets)  # each seat's `_reference` after its last action
        self.full_bets, self.capped = 0, False
        if price:
            self._count_full_bet()
        self._pass_turn(after)

    def _able(self) -> list[int]:
        stacks = self.stacks
        return [seat for seat in self.live if stacks[seat]]

    def _reference(self) -> int:
        return self.full_price if self.setup.rules.betting == FIXED_LIMIT else self.price

    def _count_full_bet(self) -> None:
        rules = self.setup.rules
        self.full_bets += 1
        if rules.betting == FIXED_LIMIT and rules.cap is not None and self.full_bets >= rules.cap:
            self.capped = rules.cap_heads_up or len(self._able()) > 2

    def _pass_turn(self, after: int) -> None:
        able, bets, seats = self._able(), self.bets, len(self.bets)
        self.actor: int | None = None
        self.has_rival = len(able) > 1
        if self.has_rival:
            for step in range(after + 1, after + seats + 1):
                seat = step % seats
                if seat in able and (bets[seat] < self.price or self.acted_at[seat] is None):
                    self.actor = seat
                    return
        elif able:  # with nobody left to act against, only what was really bet is owed
            self.price = max([bets[seat] for seat in self.live])
            if bets[able[0]] < self.price:
                self.actor = able[0]

    def to_call(self, seat: int) -> int:
        return min(self.price - self.bets[seat], self.stacks[seat])

    def raise_bounds(self, seat: int) -> tuple[int, Chips] | None:
        """The least and the most that the seat may raise to, or None."""
        everything, acted_at = self.bets[seat] + self.stacks[seat], self.acted_at[seat]
        if everything <= self.price or not self.has_rival or self.capped:
            return None
        betting = self.setup.rules.betting
        if betting == FIXED_LIMIT:
            only = min(self.full_price + self.raise_size, everything)
            return None if acted_at == self.full_price else (only, only)
        if acted_at is not None and self.price - acted_at < self.raise_size:
            return None
        least = self.price + self.raise_size
        most = max(least, self.pot_raise(seat)) if betting == POT_LIMIT else everything
        return min(least, everything), min(most, everything)

    def pot_raise(self, seat: int) -> int:
        """A call, and then a raise by the whole pot."""
        # Before the flop short blinds count as fully posted, and the big-blind ante doesn't count.
        pot = self.pot() if self.street else sum(self.antes) + sum(map(max, self.bets, self.setup.posts))
        return 2 * self.price + pot - self.bets[seat]

    def pot(self) -> int:
        return sum(self.wagers) + sum(self.antes) + self.big_blind_ante

    def fold(self, seat: int) -> None:
        self.live.remove(seat)
        self._pass_turn(seat)

    def call(self, seat: int) -> None:
        """Or check."""
        self._pay(seat, self.to_call(seat))

    def raise_to(self, seat: int, total: int) -> None:
        if self.setup.rules.betting == FIXED_LIMIT:
            if 2 * (total - self.full_price) >= self.raise_size:
                self.full_price = total
                self._count_full_bet()
        elif total - self.price >= self.raise_size:
            self.raise_size = total - self.price
            self._count_full_bet()
        self.price, self.aggressor = total, seat
        self._pay(seat, total - self.bets[seat])

    def _pay(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.wagers[seat] += chips
        self.acted_at[seat] = self._reference()
        self._pass_turn(seat)

    def close_round(self) -> tuple[int, int]:
        """Give back what nobody matched, and return that seat and those chips."""
        seat, chips = unmatched(self.bets)
        self.stacks[seat] += chips
        self.wagers[seat] -= chips
        self.bets = [0] * len(self.bets)
        return seat, chips

    def short_antes(self) -> list[int]:
        """The seats that can win only as much of each ante as they paid."""
        trims = self.setup.rules.ante_trimming
        return [seat for seat, ante in enumerate(self.setup.antes) if trims and self.antes[seat] < ante]

    def return_unmatched_ante(self) -> tuple[int, int]:
        """Where all the others are short of the ante, give back what nobody matched of the largest."""
        seat, chips = unmatched(self.antes)
        if len({seat, *self.short_antes()}) < len(self.antes):
            return 0, 0
        self.stacks[seat] += chips
        self.antes[seat] -= chips
        return seat, chips

    def is_finished(self) -> bool:
        """Whether nobody will bet again in this hand."""
        return self.actor is None and (self.street == 3 or len(self._able()) < 2)


def unmatched(amounts: list[int]) -> tuple[int, int]:
    """The seat with the largest amount, and by how much it passes the next."""
    second, first = sorted(amounts)[-2:]
    return amounts.index(first), first - second
