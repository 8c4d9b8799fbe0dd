# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# cython: binding=False, embedsignature=True, embedsignature.format=clinic, auto_pickle=False, autotestdict=False
# cython: freethreading_compatible=True
"""The compiled core. It is one module, so that the tables exist once and the evaluators inline."""

include "_native/kernels.pxi"
include "_native/cards.pxi"
include "_native/combos.pxi"
include "_native/evaluate.pxi"
include "_native/exports.pxi"
include "_native/rows.pxi"
include "_native/batch.pxi"
include "_native/deal.pxi"
include "_native/showdown.pxi"
include "_native/tally.pxi"
include "_native/board_classes.pxi"
include "_native/known_hands.pxi"
include "_native/sweep.pxi"
include "_native/dealer.pxi"
include "_native/simulation.pxi"
include "_native/strength.pxi"
