# Combos: sets of cards as masks, in which bit n is card n. A combo's index is its place among the masks of its size.

cdef uint32_t[LARGEST_HOLE + 1][DECK_SIZE + 1] CHOOSE  # by k, then n


cdef void fill_choose() noexcept:
    cdef int k, n
    for n in range(DECK_SIZE + 1):
        CHOOSE[0][n] = 1
        for k in range(1, LARGEST_HOLE + 1):
            CHOOSE[k][n] = CHOOSE[k][n - 1] + CHOOSE[k - 1][n - 1] if n else 0


fill_choose()


cdef inline uint32_t index_of(uint64_t mask) noexcept nogil:
    cdef uint32_t index = 0
    cdef int k = 1
    while mask:
        index += CHOOSE[k][pe_lowest_bit(mask)]
        mask &= mask - 1
        k += 1
    return index


cdef inline int unpack(uint64_t mask, uint8_t *cards, Py_ssize_t step) noexcept nogil:
    """Write the mask's cards in ascending order, `step` bytes apart, and return how many there are."""
    cdef int count = 0
    while mask:
        cards[count * step] = pe_lowest_bit(mask)
        mask &= mask - 1
        count += 1
    return count


def combo_index(uint64_t mask):
    """The index of a mask of at most six cards."""
    return index_of(mask)


def fill_combos(uint64_t[::1] masks not None, int size, uint32_t first):
    """Fill `masks` with the combos of `size` cards from index `first` on."""
    cdef uint64_t carried, mask = 0
    cdef Py_ssize_t place
    cdef int card = DECK_SIZE
    with nogil:
        while size:
            card -= 1
            if CHOOSE[size][card] <= first:
                first -= CHOOSE[size][card]
                mask |= 1ULL << card
                size -= 1
        for place in range(masks.shape[0]):
            masks[place] = mask
            if mask:  # the next larger number with as many bits
                carried = mask + (mask & -mask)
                mask = carried | (mask ^ carried) >> (pe_lowest_bit(mask) + 2)


ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t


cdef struct Pattern:
    int size
    uint64_t slots[LARGEST_HOLE]  # the cards that may fill each place; equal slots are adjacent
    unsigned suitings  # bit n allows n suits with two or more cards
    uint32_t code
    uint64_t visited, matched, changed


cdef void mark_from(code_t *codes, Pattern *pattern, int slot, uint64_t held, uint64_t choices,
                    unsigned suits) noexcept nogil:
    """Fill the slots from `slot` on. `suits` has a counter a nibble, which reaches 8 at its suit's second card."""
    cdef int card
    cdef unsigned counted
    cdef uint64_t longer
    cdef code_t *code
    choices &= ~held
    while choices:
        card = pe_lowest_bit(choices)
        choices &= choices - 1
        longer, counted = held | 1ULL << card, suits + (1 << 4 * (card % 4))
        pattern.visited += 1
        if slot + 1 < pattern.size:
            mark_from(codes, pattern, slot + 1, longer,
                      choices if pattern.slots[slot + 1] == pattern.slots[slot] else pattern.slots[slot + 1], counted)
        elif pattern.suitings >> ((counted >> 3 & 0x1111) * 0x1111 >> 12 & 15) & 1:
            code = codes + index_of(longer)
            pattern.matched += 1
            pattern.changed += code[0] != pattern.code
            code[0] = pattern.code


def mark_patterns(codes, patterns, uint32_t code):
    """Set `codes` at each combo of the patterns. Return how many were visited, matched and changed."""
    cdef uint8_t[::1] raw = codes.view("uint8")
    cdef int item_size = codes.itemsize
    cdef Pattern pattern
    pattern.code, pattern.visited, pattern.matched, pattern.changed = code, 0, 0, 0
    for slots, pattern.suitings in patterns:
        pattern.size = len(slots)
        for place, slot in enumerate(sorted(slots)):
            pattern.slots[place] = slot
        with nogil:
            if item_size == 1:
                mark_from(&raw[0], &pattern, 0, 0, pattern.slots[0], 0x6666)
            elif item_size == 2:
                mark_from(<uint16_t *>&raw[0], &pattern, 0, 0, pattern.slots[0], 0x6666)
            else:
                mark_from(<uint32_t *>&raw[0], &pattern, 0, 0, pattern.slots[0], 0x6666)
    return pattern.visited, pattern.matched, pattern.changed
