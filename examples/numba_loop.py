"""A Numba loop of your own: how often is the better hand on the flop still better on the river?"""

import numba

import pokereval as pe


@numba.njit
def share_of_leads_kept(deals):
    leads = kept = 0
    for cards in deals:
        first, second, board = cards[:2], cards[2:4], cards[4:]
        if pe.evaluate(first, board[:3]) > pe.evaluate(second, board[:3]):
            leads += 1
            kept += pe.evaluate(first, board) > pe.evaluate(second, board)
    return kept / leads


print(f"The lead on the flop holds {share_of_leads_kept(pe.batch.deal(1_000_000, 9, rng=1)):.1%} of the time.")
