/* The AVX2 kernels, and the test of whether this machine can run them. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure") /* fewer vectors spill: a tenth faster on Zen 3 */
#endif

#include "../compiler.h"
#include "../kernels.h"

#ifdef PE_X86_64
#include "deal.h"
#include "high.h"
#include "low.h"
#include "omaha.h"
#include "rows.h"
#include "settle.h"

static const pe_kernels kernels = {
    "avx2", transpose, first_bad_row, deal, checked_high, high, low, omaha, omaha_low, settle,
};

#ifdef _MSC_VER
#include <intrin.h>

static int has_avx2(void)
{
    int highest[4], basic[4], extended[4];
    __cpuid(highest, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    int saves_vectors = basic[2] >> 27 & 1 && (_xgetbv(0) & 6) == 6;
    return highest[0] >= 7 && saves_vectors && extended[1] >> 5 & 1;
}
#elif defined(__MINGW32__) && !defined(__clang__)
static int has_avx2(void) { return 0; } /* GCC doesn't align its vector spills on Windows */
#else
#include <cpuid.h>

static int has_avx2(void)
{
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}
#endif

const pe_kernels *pe_avx2_kernels(void) { return has_avx2() ? &kernels : NULL; }
#else
const pe_kernels *pe_avx2_kernels(void) { return NULL; }
#endif
