/* The vector instructions of the CPU that this is built for. VECTOR_NAME is left undefined if it has none of ours.
 *
 * Each header gives the same primitives, and avx2.h says what they do. A vector is 32 bytes, since a seed's deals are
 * tied to 32 lanes. It may be read as 16 words or as 4 longs. */
#ifndef PE_ISA_H
#define PE_ISA_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include "avx2.h"
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#include "neon.h"
#endif

#endif
