"""Three kinds of simple bot play a thousand hands. Each decides from its own view of the hand."""

import random

import pokereval as pe
from pokereval.game import Hand, Rules, Table, View

BUY_IN = 200
dice = random.Random(1)


def caller(view: View) -> float:
    return view.options.to_call


def gambler(view: View) -> float:
    return dice.choice([0, view.options.to_call, view.options.to_call + view.pot])


def counter(view: View) -> float:
    """Pays by the pot odds, and bets the pot when well ahead of random hands."""
    opponents = view.folded.count(False) - 1
    equity = pe.batch.strength(view.hole, view.board, opponents=opponents, trials=500, rng=dice.getrandbits(32))
    return view.options.to_call + view.pot if equity > 0.7 else equity * (view.pot + view.options.to_call)


def spend(hand: Hand, budget: float) -> None:
    """Take the strongest action that costs no more than the budget."""
    to_call, least, most = hand.options
    total = hand.bets[hand.actor] + int(budget)
    if least is not None and total >= least:
        hand.raise_to(min(total, most))
    elif not to_call:
        hand.check()
    elif to_call <= budget:
        hand.call()
    else:
        hand.fold()


bots = {"caller": caller, "gambler": gambler, "counter": counter}
table = Table(Rules("holdem", "no-limit", blinds=(1, 2)), dict.fromkeys(bots, BUY_IN), rng=1)
bought = dict.fromkeys(bots, BUY_IN)

for _ in range(1000):
    hand = table.deal()
    while not hand.is_over:
        spend(hand, bots[hand.names[hand.actor]](hand.view(hand.actor)))
    for name, stack in table.stacks.items():
        if stack == 0:
            table.rebuy(name, BUY_IN)
            bought[name] += BUY_IN

print(f"The last hand:\n\n{hand}\n\nAfter 1,000 hands:\n")
for name, stack in table.stacks.items():
    print(f"{name:8}{stack - bought[name]:>+9,}")
