"""Which of the 1,755 flops favour an early raiser over the big blind?"""

import numpy as np

import pokereval as pe

RAISER = pe.Range("77+,ATs+,KTs+,QJs,AJo+,KQo").to_array()
BIG_BLIND = "JJ-22,AQs-A2s,K8s+,Q9s+,J9s+,T8s+,98s-54s,AQo-ATo,KJo+,QJo"

index = pe.batch.SuitIndex((3,))
flops, weights = index.cards(np.arange(index.size)), index.weight(np.arange(index.size))
won, faced = pe.batch.against_range(BIG_BLIND, flops, workers=-1)
equity = (won @ RAISER) / (faced @ RAISER)

print(f"{len(flops):,} flops; the raiser's mean equity is {np.average(equity, weights=weights * (faced @ RAISER)):.1%}")
for flop in np.argsort(-equity)[[0, 1, 2, -3, -2, -1]]:
    print(pe.format_cards(flops[flop]), f"{equity[flop]:.1%}")
