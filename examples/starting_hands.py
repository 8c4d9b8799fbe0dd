"""How often each of the 169 starting hands wins a six-handed showdown."""

import numpy as np

import pokereval as pe

TABLES, PLAYERS = 1_000_000, 6

cards = pe.batch.deal(TABLES, 5 + 2 * PLAYERS, rng=1)
boards, holes = cards[:, :5], cards[:, 5:].reshape(TABLES, PLAYERS, 2)
hands, shares = pe.batch.starting_hand(holes).ravel(), pe.batch.showdown(holes, boards).ravel()
win_rate = np.bincount(hands, shares) / np.bincount(hands)

for names, rates in zip(np.reshape(pe.STARTING_HANDS, (13, 13)), win_rate.reshape(13, 13), strict=True):
    print(*(f"{name:>3} {rate:3.0%}" for name, rate in zip(names, rates, strict=True)))
