"""Exact equity of known hands."""

import itertools
import random
import re

import numpy as np
import pytest

import pokereval as pe
import reference
from support import DECKS, cases

KNOWN = [
    case
    for case in cases("equity.jsonl")
    if case["variant"] == "holdem" and all(re.fullmatch("(.[cdhs]){2,}", player) for player in case["players"])
]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: "-".join(case["players"]))
def test_known_cases(case):
    result = pe.equity(case["players"], case["board"], dead=case["dead"])
    for field in ("equity", "win", "tie"):
        assert getattr(result, field) == pytest.approx(case[field], abs=1e-11)


def test_the_fields():
    result = pe.equity(["AhKh", [43, 40]])
    assert result.equity.round(4).tolist() == [0.4621, 0.5379]
    assert np.array_equal(result.high, result.equity)
    assert result.low.tolist() == result.stderr.tolist() == [0, 0]
    assert result.exact is True
    assert result.trials == 0


@pytest.mark.parametrize("board_size", range(6))
@pytest.mark.parametrize("deck", DECKS)
def test_against_every_board(deck, board_size):
    """Dead cards keep the deck small enough for the reference."""
    rng = random.Random(f"{deck} {board_size}")
    for players in (2, 3, 4):
        cards = rng.sample(DECKS[deck], 2 * players + board_size + 9 - board_size // 2)
        holes = [cards[2 * player : 2 * player + 2] for player in range(players)]
        board, dead = cards[2 * players :][:board_size], set(range(52)) - set(cards)
        result = pe.equity(holes, board, dead=dead)
        for field, expected in reference.equity(holes, board, dead).items():
            assert getattr(result, field) == pytest.approx(expected, abs=1e-12)


def test_ten_players_against_a_batch_of_every_board():
    cards = np.random.default_rng(1).permutation(52)
    holes, boards = cards[:20].reshape(10, 2), np.array(list(itertools.combinations(cards[20:], 5)))
    values = pe.batch.evaluate(holes[:, None], boards)
    best = values == values.max(axis=0)
    assert pe.equity(holes).equity == pytest.approx((best / best.sum(axis=0)).mean(axis=1), abs=1e-12)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AhKh"], {}, "2 to 10 players"),
        (np.arange(22).reshape(11, 2), {}, "2 to 10 players"),
        (itertools.repeat("AhKh"), {}, "2 to 10 players"),
        (["AhKh", "AhQs"], {}, "Ah appears twice"),
        (["AhKh", "QsQc"], {"board": "Qs 2c 3c"}, "Qs appears twice"),
        (["AhKh", "QsQc"], {"board": "2c 3c 4c", "dead": "2c"}, "2c appears twice"),
        (["AhKh", "QsQcQd"], {}, "got 3"),
        (["AhKh", "QsQc"], {"board": range(6)}, "at most 5"),
        (["AhKh", "AsKs"], {"dead": range(44)}, "need 53 cards"),
    ],
    ids=itertools.count(),
)
def test_bad_spots(players, options, message):
    with pytest.raises(pe.CardError, match=message):
        pe.equity(players, **options)


@pytest.mark.parametrize("players", ["AhKh QsQc", {"AhKh", "QsQc"}])
def test_players_come_as_a_list(players):
    with pytest.raises(TypeError, match="list"):
        pe.equity(players)
