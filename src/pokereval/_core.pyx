# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# cython: binding=False, embedsignature=True, embedsignature.format=clinic, auto_pickle=False, autotestdict=False
# cython: freethreading_compatible=True
"""The compiled core. It is one module, so that the tables exist once and the evaluators inline."""

# From the lowest layer up. Each file says at its top what it uses of those before it.
include "_native/common/game.pxi"
include "_native/common/bits.pxi"
include "_native/common/combos.pxi"
include "_native/common/space.pxi"
include "_native/common/arrays.pxi"
include "_native/common/active_kernels.pxi"

include "_native/scalar/cards.pxi"
include "_native/scalar/evaluate.pxi"
include "_native/scalar/exports.pxi"
include "_native/scalar/patterns.pxi"
include "_native/scalar/range_text.pxi"
include "_native/scalar/matching.pxi"

include "_native/batch/layout.pxi"
include "_native/batch/rows.pxi"
include "_native/batch/loop.pxi"
include "_native/batch/ranking.pxi"
include "_native/batch/small_calls.pxi"
include "_native/batch/naming.pxi"
include "_native/batch/suit_classes.pxi"
include "_native/batch/suit_index.pxi"
include "_native/batch/random_rows.pxi"
include "_native/batch/showdown.pxi"

include "_native/exact/tally.pxi"
include "_native/exact/board_keys.pxi"
include "_native/exact/board_classes.pxi"
include "_native/exact/known_hands.pxi"
include "_native/exact/board_loop.pxi"
include "_native/exact/one_range.pxi"
include "_native/exact/holdem_sweep.pxi"
include "_native/exact/omaha_sweep.pxi"
include "_native/exact/totals.pxi"
include "_native/exact/every_hole.pxi"
include "_native/exact/solver_tables.pxi"
include "_native/exact/strength.pxi"

include "_native/sampling/range_draws.pxi"
include "_native/sampling/hole_dealer.pxi"
include "_native/sampling/trials.pxi"
include "_native/sampling/simulation.pxi"
include "_native/sampling/strength.pxi"
