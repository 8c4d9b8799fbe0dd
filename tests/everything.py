"""A call into every part of the package. As a script, it makes them from eight threads at once, and after a fork."""

import hashlib
import os
import threading
import warnings

import numpy as np

import pokereval as pe


def played_hand():
    hand = pe.game.Hand(pe.game.Rules("plo8"), [50, 70, 90], rng=1)
    while not hand.is_over:
        hand.all_in()
    return next(pe.history.loads(pe.history.dumps(hand))).replay().stacks


CARDS = pe.batch.deal(150_000, 13, rng=1)
CALLS = [
    lambda: [pe.evaluate_omaha(row[:4], row[4:9]) + pe.evaluate(row[:7]) for row in CARDS[:500].tolist()],
    lambda: pe.batch.evaluate(CARDS[:, :7], workers=2),
    lambda: pe.batch.showdown(CARDS[:, 5:].reshape(-1, 2, 4), CARDS[:, :5], variant="plo8", workers=2),
    lambda: pe.batch.strength(CARDS[:100, :2]),
    lambda: pe.equity(["15%", "QQ+,AK:0.5"]).equity,
    lambda: pe.equity(["22+", "AK", "QJs"], "Jh7d2h", workers=2).equity,
    lambda: pe.equity(["AA**", "KK**ds"], variant="plo", trials=300_000, rng=1, workers=2).equity,
    played_hand,
]


def answers(first=0):
    results = {place % len(CALLS): CALLS[place % len(CALLS)]() for place in range(first, first + len(CALLS))}
    return hashlib.sha256(b"".join(np.asarray(results[place]).tobytes() for place in sorted(results))).hexdigest()


if __name__ == "__main__":
    start, found = threading.Barrier(8), []
    threads = [threading.Thread(target=lambda: found.append(answers(start.wait() // 2 * 2 + 1))) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(*found, flush=True)
    if hasattr(os, "fork"):
        warnings.simplefilter("ignore", DeprecationWarning)  # about NumPy's own threads
        if os.fork() == 0:
            print(answers(), flush=True)
            os._exit(0)
        os.wait()
