"""Rank a million random seven-card hands, and count their categories."""

import time

import numpy as np

import pokereval as pe

hands = pe.batch.deal(1_000_000, 7, rng=1)
start = time.perf_counter()
values = pe.batch.evaluate(hands)
seconds = time.perf_counter() - start

print(f"Ranked {len(hands):,} hands in {seconds * 1000:.1f} ms with the {pe.active_kernel()} kernel.\n")
for category, count in zip(pe.Category, np.bincount(pe.batch.category(values), minlength=10), strict=True):
    print(f"{category.name.replace('_', ' ').capitalize():16}{count:>9,}")
print()
