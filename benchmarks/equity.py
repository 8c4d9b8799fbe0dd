"""Equity, parsing included."""

from functools import partial

import numpy as np
import poker_equity
import pokerfast.equity

import pokereval as pe

from .comparison import Comparison, Contender, job


def ours(*arguments, name="pokereval", **options):
    return Contender(name, partial(pe.equity, *arguments, **options), lambda result: result.equity)


def within(tolerance):
    return partial(np.allclose, rtol=0, atol=tolerance)


def add_exact_job(name, players, board="", target=None):
    peer = Contender("pokerfast", partial(pokerfast.equity.equity, players, board), target=target)
    job(name)(lambda: Comparison(ours(players, board), [peer], within(1e-9)))


add_exact_job("Exact, AhKh v QsQc", ["AhKh", "QsQc"], target=8)
add_exact_job("Exact, six known hands", ["AhKh", "QsQc", "8d7d", "Jc9c", "2s2h", "AdTs"])


def their_equities(result):
    return [player["equity"] for player in result["players"]]


def add_omaha_job(name, variant, their_variant):
    players = ["AsKsQdJd", "2c3cAh9d"]
    run = partial(poker_equity.exact_from_text, their_variant, players)
    peer = Contender("poker-equity", run, their_equities, target=200)
    job(name)(lambda: Comparison(ours(players, variant=variant), [peer], within(1e-9)))


add_omaha_job("Exact, two Omaha hands", "omaha", "omaha")
add_omaha_job("Exact, two Omaha hi-lo hands", "omaha-hilo", "omaha_hi_lo")
