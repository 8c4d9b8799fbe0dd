/* Dealing: draw each card's place among those left, then step it over the cards that have gone. */
#include "vector.h"

#define GROUP 5
#define ROTATE(words, places) either(_mm256_slli_epi64(words, places), _mm256_srli_epi64(words, 64 - (places)))

AVX2 PE_INLINE vector random_words(vector *state)
{
    vector result = _mm256_add_epi64(ROTATE(_mm256_add_epi64(state[0], state[3]), 23), state[0]);
    vector c = _mm256_xor_si256(state[2], state[0]), d = _mm256_xor_si256(state[3], state[1]);
    state[0] = _mm256_xor_si256(state[0], d);
    state[2] = _mm256_xor_si256(c, _mm256_slli_epi64(state[1], 17));
    state[1] = _mm256_xor_si256(state[1], c);
    state[3] = ROTATE(d, 45);
    return result;
}

AVX2 PE_INLINE vector draw_below(vector *state, vector limit, vector threshold)
{
    for (;;) {
        vector even = random_words(state), odd = random_words(state);
        vector least = _mm256_min_epu16(_mm256_mullo_epi16(even, limit), _mm256_mullo_epi16(odd, limit));
        vector biased = _mm256_subs_epu16(threshold, least);
        if (_mm256_testz_si256(biased, biased))
            return either(_mm256_mulhi_epu16(even, limit), _mm256_slli_epi16(_mm256_mulhi_epu16(odd, limit), 8));
    }
}

/* Works on places plus one, which makes "at or above" a single comparison. */
AVX2 PE_INLINE vector step_over(vector places, vector skipped)
{
    return _mm256_sub_epi8(places, _mm256_cmpgt_epi8(places, skipped));
}

AVX2 PE_INLINE void step_group_over(vector *places, vector skipped)
{
    PE_UNROLL
    for (int card = 0; card < GROUP; card++)
        places[card] = step_over(places[card], skipped);
}

/* Turns the draws of a group of cards, from `first` on, into cards. Their steps don't wait for each other. */
AVX2 PE_INLINE void place_group(vector *places, const vector *drawn, int first, const pe_column *taken, int taken_count,
                                int row)
{
    PE_UNROLL
    for (int card = 0; card < GROUP; card++) {
        places[card] = add(drawn[first + card], each(1));
        PE_UNROLL
        for (int earlier = card - 1; earlier >= 0; earlier--)
            places[card] = step_over(places[card], drawn[first + earlier]);
    }
    for (int earlier = first - 1; earlier >= 0; earlier--)
        step_group_over(places, drawn[earlier]);
    for (int gone = 0; gone < taken_count; gone++)
        step_group_over(places, load(taken[gone] + row));
}

AVX2 static void deal(pe_random *random, const pe_column *taken, int taken_count, pe_column *dealt, int count, int rows)
{
    vector state[4], limits[52], thresholds[52], drawn[52 + GROUP];
    for (int word = 0; word < 4; word++)
        state[word] = load(random->state[word]);
    for (int card = 0; card < count; card++) {
        limits[card] = _mm256_set1_epi16((short)(52 - taken_count - card));
        thresholds[card] = _mm256_set1_epi16((short)(65536 % (52 - taken_count - card)));
    }
    for (int spare = 0; spare < GROUP; spare++)
        drawn[count + spare] = each(0);
    for (int row = 0; row < rows; row += PE_LANES) {
        for (int card = 0; card < count; card++)
            drawn[card] = draw_below(state, limits[card], thresholds[card]);
        for (int first = 0; first < count; first += GROUP) {
            vector places[GROUP];
            place_group(places, drawn, first, taken, taken_count, row);
            PE_UNROLL
            for (int card = 0; card < GROUP; card++)
                if (first + card < count)
                    store(dealt[first + card] + row, add(places[card], each(-1)));
        }
    }
    for (int word = 0; word < 4; word++)
        store(random->state[word], state[word]);
}
