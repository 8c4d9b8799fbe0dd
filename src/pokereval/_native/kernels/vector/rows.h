/* Bringing the caller's rows into columns, and checking them. */
#include "vector.h"

#define AHEAD (2 * PE_BLOCK) /* rows between a prefetch and its use */
#define WIDEST_STRIDE 256 /* loads overlap the gaps between rows, so a gap must be too small to hide a page */

/* Two rows' first eight bytes. Rows up to eight bytes apart come in one load. */
AVX2 PE_INLINE __m128i load_two_rows(const uint8_t *row, ptrdiff_t stride, int close)
{
    if (close)
        return _mm_loadu_si128((const __m128i *)row);
    return _mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)row), _mm_loadl_epi64((const __m128i *)(row + stride)));
}

/* Transposes up to eight bytes of each row, 32 rows at a time. */
AVX2 PE_INLINE void transpose_eight(const uint8_t *source, ptrdiff_t stride, int close, int width, int rows,
                                    uint8_t *column)
{
    const vector interleave = _mm256_add_epi16(TABLE(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7),
                                               _mm256_set1_epi16((short)((close ? stride : 8) << 8)));
    for (int row = 0; row < rows; row += PE_LANES, source += PE_LANES * stride) {
        vector twos[8], fours[8], eights[8]; /* each card of two, four and eight rows side by side */
        PE_UNROLL
        for (int i = 0; i < 8; i++) {
            const uint8_t *pair = source + 2 * i * stride;
            vector halves = _mm256_castsi128_si256(load_two_rows(pair, stride, close));
            halves = _mm256_inserti128_si256(halves, load_two_rows(pair + 16 * stride, stride, close), 1);
            twos[i] = look_up(halves, interleave);
            if (i % 2)
                _mm_prefetch((const char *)((uintptr_t)source + (uintptr_t)(AHEAD + 4 * i) * stride), _MM_HINT_T1);
        }
        PE_UNROLL
        for (int i = 0; i < 4; i++) {
            fours[i] = _mm256_unpacklo_epi16(twos[2 * i], twos[2 * i + 1]);
            fours[4 + i] = _mm256_unpackhi_epi16(twos[2 * i], twos[2 * i + 1]);
        }
        PE_UNROLL
        for (int i = 0; i < 4; i++) {
            eights[i / 2 * 4 + i % 2] = _mm256_unpacklo_epi32(fours[2 * i], fours[2 * i + 1]);
            eights[i / 2 * 4 + i % 2 + 2] = _mm256_unpackhi_epi32(fours[2 * i], fours[2 * i + 1]);
        }
        PE_UNROLL
        for (int card = 0; card < 8; card++) {
            vector first = eights[card / 2 * 2], second = eights[card / 2 * 2 + 1];
            if (card < width)
                store(column + card * PE_BLOCK + row,
                      card % 2 ? _mm256_unpackhi_epi64(first, second) : _mm256_unpacklo_epi64(first, second));
        }
    }
}

AVX2 static void transpose(const uint8_t *source, ptrdiff_t stride, int width, int rows, ptrdiff_t readable,
                           pe_column *columns, int first)
{
    int done = 0;
    if (stride > 0 && stride <= WIDEST_STRIDE) {
        /* No load passes its row by 16 bytes, so the rows in the last 16 are left to the portable loop. */
        ptrdiff_t safe = readable - rows >= 16 ? rows : readable - (15 + stride) / stride;
        done = (int)(safe < 0 ? 0 : safe < rows ? safe : rows) / PE_LANES * PE_LANES;
        for (int card = 0; card < width; card += 8) {
            if (stride <= 8)
                transpose_eight(source + card, stride, 1, width - card, done, columns[card] + first);
            else
                transpose_eight(source + card, stride, 0, width - card, done, columns[card] + first);
        }
    }
    if (done < rows)
        pe_portable_kernels.transpose(source + done * stride, stride, width, rows - done, 0, columns, first + done);
}

AVX2 PE_INLINE int first_bad_row_of_width(const pe_column *columns, int width, int rows)
{
    for (int row = 0; row < rows; row += PE_LANES) {
        vector highest = each(0), repeated = each(0);
        for (int card = 0; card < width; card++) {
            vector cards = load(columns[card] + row), seen = each(0);
            highest = _mm256_max_epu8(highest, cards);
            for (int other = 0; other < card; other++)
                seen = either(seen, equal(cards, load(columns[other] + row)));
            repeated = either(repeated, seen);
        }
        uint32_t bad = top_bits(either(repeated, _mm256_adds_epu8(highest, each(128 - 52))));
        if (bad && (bad &= live_lanes(row, rows)))
            return row + pe_lowest_bit(bad);
    }
    return -1;
}

AVX2 static int first_bad_row(const pe_column *columns, int width, int rows)
{
    switch (width) {
    case 7: return first_bad_row_of_width(columns, 7, rows);
    case 9: return first_bad_row_of_width(columns, 9, rows);
    case 11: return first_bad_row_of_width(columns, 11, rows);
    default: return first_bad_row_of_width(columns, width, rows);
    }
}
