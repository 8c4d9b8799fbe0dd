"""Fuzz one of the parsers with atheris. Only a `PokerError` may come out, and what is read must read back.

Usage: python fuzz/harness.py cards|ranges|history [libFuzzer options]
"""

import sys
import tempfile
import warnings
from contextlib import suppress
from itertools import product
from pathlib import Path

import atheris

# atheris 3.0 leaks the result of each comparison that it traces, and in `weights` those are large arrays.
with atheris.instrument_imports(include=["pokereval"], exclude=["pokereval._ranges.weights"]):
    import pokereval as pe
    import pokereval.history
    from pokereval._cli.replay_report import Replayed
    from pokereval.game import Hand, Rules


def cards(data):
    text = data.decode(errors="replace")
    with suppress(pe.PokerError):
        pe.batch.parse_cards(text.split(";"))
    with suppress(pe.PokerError):
        Hand(Rules(), [9, 9], holes=[text, None], rng=0)
    with suppress(pe.PokerError):
        pe.evaluate_omaha(*text.partition(";")[::2])
    with suppress(pe.PokerError):
        pe.evaluate(text)
    try:
        parsed = pe.parse_cards(text)
    except pe.PokerError:
        return
    assert pe.parse_cards(pe.format_cards(parsed)) == parsed


def ranges(data):
    for variant, dialect in product(("holdem", "omaha"), (None, "monker", "propokertools")):
        try:
            hands = pe.Range(data.decode(errors="replace"), variant, dialect=dialect)
        except pe.PokerError:
            continue
        assert pe.Range(str(hands), variant) == hands


def history(data):
    for record in pe.history.loads(data, on_error=lambda error: None):
        list(pe.history.loads(pe.history.dumps(record)))
        try:
            replayed = Replayed(record)
        except pe.HistoryError:
            continue
        replayed.as_json(), replayed.notes(), str(replayed.hand)
        pe.history.dumps(replayed.hand)


def sample_hands():
    for variant, betting, ante in [("holdem", "no-limit", 0), ("plo8", "pot-limit", 0.5), ("holdem", "fixed-limit", 1)]:
        hand = Hand(Rules(variant, betting, ante=ante), [7, 30, 50], rng=1, names=["A", "B", "C"], auto_show=False)
        while hand.options:
            to_call, _, most = hand.options
            hand.raise_to(most) if most and len(hand.board) < 4 else hand.call() if to_call else hand.check()
        while not hand.is_over:
            hand.show() if hand.actor else hand.muck()
        yield from (pe.history.dumps(hand), pe.history.dumps([hand, hand]))


SEEDS = {
    cards: ["As Kd", "[10h, J♠\ufe0f] 2c3c4c", "AsKsQdJd;2h7hJh", "As??"],
    ranges: [
        "QQ+,A2s+;KTo+ TT-77\nA5s-A2s,AhKh:0.5,!KK,10%-25%,[50]AA[/50],random:1e-3",
        "(AA**ds,JT98-7654:50%)&(As*s**)-(AKxx)|(none)",
        "2.6%, QQ+ Ax 66- AKs@50",
        "AA 100%\nKK;0,5",
        "{100:JJ+,60:AKo}",
        "(KA)(KA),QQ(JT):0.5",
        "AA:xxyy!RRR,[A-T]{K*}@50,15%$ds",
    ],
    history: list(sample_hands()),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", pe.history.HistoryWarning)
    target = {function.__name__: function for function in SEEDS}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[target]):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        atheris.Setup([sys.argv[0], corpus, "-timeout=20", *sys.argv[2:]], target)
        atheris.Fuzz()
