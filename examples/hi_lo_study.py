"""A Monte Carlo study: what is ace-deuce worth in six-handed Omaha hi-lo, if every hand goes to the showdown?"""

import numpy as np

import pokereval as pe

TABLES, PLAYERS = 500_000, 6

cards = pe.batch.deal(TABLES, 5 + 4 * PLAYERS, rng=1)
boards, holes = cards[:, :5], cards[:, 5:].reshape(TABLES, PLAYERS, 4)
shares = pe.batch.showdown(holes, boards, variant="omaha-hilo")[:, 0]

ranks = holes[:, 0] // 4
ace, deuce, three = ((ranks == rank).any(axis=1) for rank in (12, 0, 1))
kinds = {"A-2-3": ace & deuce & three, "A-2": ace & deuce & ~three, "A-3": ace & three & ~deuce, "No ace": ~ace}

print(f"{'Holding':8}{'Dealt':>7}{'Equity':>17}{'Scoops':>8}{'Quartered':>11}")
for name, held in kinds.items():
    won = shares[held]
    equity = f"{won.mean():.1%} +- {won.std() / np.sqrt(len(won)):.2%}"
    print(f"{name:8}{held.mean():>7.1%}{equity:>17}{(won == 1).mean():>8.1%}{(won == 0.25).mean():>11.1%}")
