"""How a hole hits a board, word for word from docs/hits.md. It shares nothing with the package."""

from collections import Counter
from itertools import combinations

import reference

ORDER = """NOTHING ACE_HIGH WEAK_PAIR MIDDLE_PAIR POCKET_BELOW_TOP TOP_PAIR OVERPAIR TWO_PAIR TRIPS SET STRAIGHT FLUSH
FULL_HOUSE FOUR_OF_A_KIND STRAIGHT_FLUSH""".split()
RUNS = [(low + 4, {rank % 13 for rank in range(low, low + 5)}) for low in range(-1, 9)]


def fives(hole, board):
    if len(hole) == 2:
        return list(combinations([*hole, *board], 5))
    return [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]


def class_of(five, hole, board):
    category, counts = reference.category(reference.high(five)), Counter(card // 4 for card in five)
    from_hole = Counter(card // 4 for card in five if card in hole)
    pairs = [rank for rank, count in counts.items() if count == 2 and from_hole[rank]]
    commonest = from_hole[counts.most_common(1)[0][0]]
    if category in (4, 5, 6, 8, 9):
        return {4: "STRAIGHT", 5: "FLUSH", 6: "FULL_HOUSE"}.get(category, "STRAIGHT_FLUSH")
    if category in (3, 7) and commonest:
        return "FOUR_OF_A_KIND" if category == 7 else "TRIPS" if commonest == 1 else "SET"
    if len(pairs) == 2:
        return "TWO_PAIR"
    if pairs:
        top, second = sorted({card // 4 for card in board}, reverse=True)[:2]
        return ORDER[2 + (pairs[0] >= second) + (pairs[0] > second) + (pairs[0] >= top) + (pairs[0] > top)]
    return "ACE_HIGH" if any(card // 4 == 12 for card in hole) else "NOTHING"


def best_straight(choices):
    return max((top for five in choices for top, run in RUNS if {card // 4 for card in five} == run), default=-1)


def classify(hole, board):
    values = {five: reference.high(five) for five in fives(hole, board)}
    best, is_holdem = max(values.values()), len(hole) == 2
    made = max((class_of(five, hole, board) for five in values if values[five] == best), key=ORDER.index)
    if len(board) == 5:
        return "NOTHING" if is_holdem and best == reference.high(board) else made, set()

    draws = set()
    for suit in range(4) if reference.category(best) < 5 else ():
        held, shown = ([card for card in cards if card % 4 == suit] for cards in (hole, board))
        if (held and len(held + shown) == 4) if is_holdem else (len(held) >= 2 and len(shown) == 2):
            draws |= {"FLUSH_DRAW", *["NUT_FLUSH_DRAW"] * (max(set(range(suit, 52, 4)) - set(shown)) in held)}
        if len(board) == 3 and len(held) >= 2 and len(shown) == 1:
            draws.add("BACKDOOR_FLUSH_DRAW")
    unseen = {card // 4: card for card in range(52) if card not in (*hole, *board)}
    outs = sum(
        best_straight(fives(hole, (*board, card))) > best_straight(combinations((*board, card), 5) if is_holdem else ())
        for card in unseen.values()
    )
    if outs and reference.category(best) < 4:
        draws.add({1: "GUTSHOT", 2: "OPEN_ENDED"}.get(outs, "WRAP"))
    if is_holdem and made in ORDER[:2] and min(hole) // 4 > max(board) // 4:
        draws.add("OVERCARDS")
    return made, draws
