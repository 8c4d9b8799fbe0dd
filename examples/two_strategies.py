"""Play two heads-up strategies against each other for a million hands, and report the win rate with its error."""

import numpy as np

from pokereval.game import CALL, FOLD, HandBatch, Rules

TABLES, ROUNDS, BIG_BLIND = 10_000, 100, 2
TEN = 8  # ranks count from the deuce


def tight(hands):
    """Bet the pot with a pair or with two high cards before the flop. Otherwise put in no more."""
    hole, board = hands.hole // 4, hands.board // 4
    has_pair = (hole[:, 0] == hole[:, 1]) | (hole[:, :1] == board).any(axis=1) | (hole[:, 1:] == board).any(axis=1)
    is_strong = has_pair | ((hands.street == 0) & (hole >= TEN).all(axis=1))
    pot_raise = hands.bets.max(axis=1) + hands.pot + hands.to_call
    total = np.clip(pot_raise, hands.min_raise_to, hands.max_raise_to)  # 0, a call, where no raise is open
    return np.where(is_strong, total, np.where(hands.to_call > 0, FOLD, CALL))


def loose(hands, rng):
    """Never fold, and make the least raise one time in five."""
    return np.where(rng.random(len(hands)) < 0.2, hands.min_raise_to, CALL)


rng = np.random.default_rng(1)
hands = HandBatch(Rules(blinds=(1, BIG_BLIND)), [200, 200], TABLES, rng=rng)
wins = []
for played in range(ROUNDS):
    hands.reset(button=played % 2)
    while not hands.is_over.all():  # stopping at a count of hands instead would leave out the long ones
        hands.act(np.where(hands.actor == 0, tight(hands), loose(hands, rng)))
    wins.append(hands.payoffs[:, 0])

rates = 100 * np.concatenate(wins) / BIG_BLIND
margin = 1.96 * rates.std(ddof=1) / np.sqrt(len(rates))
print(f"Over {len(rates):,} hands, tight wins {rates.mean():.0f} +/- {margin:.0f} bb/100 from loose (95% confidence).")
