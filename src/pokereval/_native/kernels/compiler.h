/* The few things that compilers spell differently. */
#ifndef PE_COMPILER_H
#define PE_COMPILER_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define PE_INLINE static __forceinline
#define PE_UNROLL
#define PE_UNROLL_BY_EIGHT
#define PE_KEEP_ORDER() _ReadWriteBarrier()
#define PE_PREFETCH(address) ((void)(address))

PE_INLINE int pe_lowest_bit(uint64_t bits)
{
    unsigned long place;
    _BitScanForward64(&place, bits);
    return (int)place;
}
#else
#define PE_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define PE_UNROLL _Pragma("clang loop unroll(full)") /* a count would unroll before inlining, and keep the loop */
#else
#define PE_UNROLL _Pragma("GCC unroll 32")
#endif
#define PE_UNROLL_BY_EIGHT _Pragma("GCC unroll 8")
#define PE_KEEP_ORDER() __asm__ volatile("" ::: "memory") /* no load or store moves past it */
#define PE_PREFETCH(address) __builtin_prefetch(address)

PE_INLINE int pe_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

#endif
