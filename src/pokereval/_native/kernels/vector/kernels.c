/* The vector kernels, in the instruction set of the CPU that this is built for. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
#pragma GCC optimize("schedule-insns", "sched-pressure") /* fewer vectors spill: a tenth faster on Zen 3 */
#endif

#include "../isa/isa.h"
#include "../kernels.h"

#ifdef VECTOR_NAME
#include "deal.h"
#include "high.h"
#include "low.h"
#include "omaha.h"
#include "rows.h"
#include "settle.h"

static const pe_kernels kernels = {
    VECTOR_NAME, transpose, first_bad_row, deal, insert_sorted, draw_longs,
    checked_high, high, low, omaha, omaha_low, omaha_players, settle,
};

const pe_kernels *pe_vector_kernels(void) { return has_vectors() ? &kernels : NULL; }
#else
const pe_kernels *pe_vector_kernels(void) { return NULL; }
#endif
