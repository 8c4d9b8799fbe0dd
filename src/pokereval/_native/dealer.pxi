# Dealing hole cards from ranges, in proportion to the product of the weights over deals without a shared card.
#
# A deal draws from each source in turn. Plainly, a draw that fails ends the deal, which is exact. Where that would
# almost never succeed, each source gives a combo that fits, and the chance that one would have fitted becomes a
# factor of the deal's weight. A short list is scanned for that chance. Any other source is tried until it has
# succeeded several times, and the number of tries gives an unbiased estimate.

cpdef enum:
    LONGEST_SCAN = 4096

cdef enum:
    DECK_TRY_COST = 10  # in draws from a list


cdef struct Source:
    int seats  # a list may join several players
    int players[MOST_PLAYERS]
    int successes, most_tries  # when to stop trying; plain dealing has 1 and 1

    # A list to draw from, with Walker's alias table unless its entries are equally likely.
    Py_ssize_t count
    const uint64_t *masks
    const uint64_t *holes  # by entry and seat
    const double *thresholds
    const uint32_t *aliases
    const double *scanned_weights  # if the list is scanned rather than drawn from
    const double *markups  # by card: what it multiplies the deal's weight by; or NULL

    # Or, with no list, cards from the deck are kept with a chance looked up in a range's bit planes.
    const uint8_t *planes
    Py_ssize_t plane_count, plane_size
    const double *chances


cdef struct Attempts:
    int live_count, next
    uint64_t work
    uint16_t live[PE_BLOCK]
    uint16_t fitting[LONGEST_SCAN]
    uint64_t taken[PE_BLOCK]
    double weights[PE_BLOCK]
    uint64_t drawn[MOST_PLAYERS][PE_BLOCK]  # by source: a list's entry, or a mask from the deck


def fill_alias_table(double[::1] thresholds not None, uint32_t[::1] aliases not None):
    """Turn `thresholds`, which arrive as weights with a mean of 1, into an alias table."""
    cdef Py_ssize_t scan, light, heavy = 0, count = thresholds.shape[0]
    with nogil:
        for scan in range(count):
            aliases[scan] = scan
        for scan in range(count):
            light = scan
            while light <= scan and thresholds[light] < 1 and aliases[light] == light:
                while heavy < count and thresholds[heavy] < 1:
                    heavy += 1
                if heavy == count:  # only rounding is left
                    break
                aliases[light] = heavy
                thresholds[heavy] -= 1 - thresholds[light]
                light = heavy


cdef inline double uniform(uint64_t bits) noexcept nogil:
    return <long long>(bits >> 11) * (1.0 / (1ULL << 53))


cdef inline uint64_t draw_entry(const Source *source, uint64_t bits) noexcept nogil:
    if source.thresholds == NULL:
        return (bits >> 23) * source.count >> 41  # a list has at most 2 ** 23 entries
    cdef double place = uniform(bits) * source.count
    cdef uint32_t entry = min(<Py_ssize_t>place, source.count - 1)
    return entry ^ (entry ^ source.aliases[entry]) & -<uint32_t>(place - entry >= source.thresholds[entry])


cdef inline uint64_t draw_from_deck(const Source *source, pe_random *random, uint8_t *deck, int left,
                                    int size) noexcept nogil:
    """A mask of `size` cards from `deck`, or 0 if it isn't kept."""
    cdef uint64_t mask = 0
    cdef int card, other
    cdef uint32_t index, code = 0
    for card in range(size):
        other = card + ((pe_next(random, 1) >> 6) * (left - card) >> 58)
        deck[card], deck[other] = deck[other], deck[card]
        mask |= 1ULL << deck[card]
    index = index_of(mask)
    for card in range(source.plane_count):
        code |= (source.planes[card * source.plane_size + index // 8] >> index % 8 & 1) << card
    return mask if uniform(pe_next(random, 2)) < source.chances[code] else 0


cdef void draw_first(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn) noexcept nogil:
    """`draw_plainly` before any other source. No list holds a card that has gone, so every draw fits."""
    cdef pe_random local = random[0]
    cdef Source near = source[0]
    cdef int row
    for row in range(attempts.live_count):
        drawn[row] = draw_entry(&near, pe_next(&local, 0))
        attempts.taken[row] |= near.masks[drawn[row]]
    attempts.work += attempts.live_count
    random[0] = local


cdef void draw_plainly(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn) noexcept nogil:
    """One draw from a list for each live attempt, without a branch."""
    cdef pe_random local = random[0]
    cdef Source near = source[0]
    cdef int place, row, kept = 0
    cdef uint64_t entry, taken
    for place in range(attempts.live_count):
        row = attempts.live[place]
        drawn[row] = entry = draw_entry(&near, pe_next(&local, 0))
        taken = attempts.taken[row]
        attempts.taken[row] = taken | near.masks[entry]
        attempts.live[kept] = row
        kept += taken & near.masks[entry] == 0
    attempts.work += attempts.live_count
    attempts.live_count, random[0] = kept, local


cdef inline void take_entry(const Source *source, Attempts *attempts, int row, uint64_t entry) noexcept nogil:
    cdef uint64_t mask = source.masks[entry] if source.count else entry
    attempts.taken[row] |= mask
    while mask and source.markups:
        attempts.weights[row] *= source.markups[pe_lowest_bit(mask)]
        mask &= mask - 1


cdef void draw_by_scan(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn) noexcept nogil:
    cdef const uint64_t *masks = source.masks
    cdef int place, row, entry, count, kept = 0
    cdef uint64_t taken
    cdef double weight
    attempts.work += attempts.live_count * (4 + source.count // 6)
    for place in range(attempts.live_count):
        row = attempts.live[place]
        taken, count, weight = attempts.taken[row], 0, 0
        for entry in range(source.count):
            attempts.fitting[count] = entry
            count += masks[entry] & taken == 0
        if not count:
            continue
        for entry in range(count):
            weight += source.scanned_weights[attempts.fitting[entry]]
        attempts.weights[row] *= weight
        weight *= uniform(pe_next(random, 0))
        while count and weight >= 0:
            count -= 1
            weight -= source.scanned_weights[attempts.fitting[count]]
        drawn[row] = attempts.fitting[count]
        take_entry(source, attempts, row, drawn[row])
        attempts.live[kept] = row
        kept += 1
    attempts.live_count = kept


cdef void draw_with_tries(const Source *source, pe_random *random, Attempts *attempts, uint64_t *drawn,
                          int size) noexcept nogil:
    cdef uint8_t deck[DECK_SIZE]
    cdef int place, row, tries, successes, left = 0, kept = 0
    cdef uint64_t entry, taken
    for place in range(attempts.live_count):
        row = attempts.live[place]
        taken, tries, successes = attempts.taken[row], 0, 0
        if not source.count:
            left = unpack(~taken & ALL_CARDS, deck, 1)
        while successes < source.successes and tries < source.most_tries:
            tries += 1
            if source.count:
                entry = draw_entry(source, pe_next(random, 0))
                if source.masks[entry] & taken:
                    continue
            else:
                entry = draw_from_deck(source, random, deck, left, size)
                if not entry:
                    continue
            drawn[row] = entry
            successes += 1
        attempts.work += tries * (1 if source.count else DECK_TRY_COST)
        if not successes:
            continue
        take_entry(source, attempts, row, drawn[row])
        if source.successes > 1:  # the last try of a run that ends on its quota is bound to succeed, so it is left out
            attempts.weights[row] *= (successes - (successes == source.successes)) / <double>(
                tries - (successes == source.successes))
        attempts.live[kept] = row
        kept += 1
    attempts.live_count = kept


cdef inline void write_holes(const Source *source, const uint64_t *drawn, const uint16_t *live, int count, int size,
                             pe_column *holes, int first) noexcept nogil:
    cdef const uint64_t *listed
    cdef Py_ssize_t seat, place, seats = source.seats
    cdef uint64_t mask
    cdef uint8_t *column
    for seat in range(seats):
        column, listed = &holes[source.players[seat] * size][first], source.holes
        if listed and size == 2:
            for place in range(count):
                mask = listed[drawn[live[place]] * seats + seat]
                column[place], column[PE_BLOCK + place] = pe_lowest_bit(mask), pe_lowest_bit(mask & mask - 1)
            continue
        for place in range(count):
            mask = listed[drawn[live[place]] * seats + seat] if listed else drawn[live[place]]
            unpack(mask, column + place, PE_BLOCK)


cdef void thin_out(pe_random *random, Attempts *attempts, double least) noexcept nogil:
    """Keep a light deal with a chance in proportion to its weight, and then give it the `least` weight."""
    cdef int place, row, kept = 0
    for place in range(attempts.live_count):
        row = attempts.live[kept] = attempts.live[place]
        kept += uniform(pe_next(random, 3)) * least < attempts.weights[row]
        attempts.weights[row] = max(attempts.weights[row] / least, 1)
    attempts.live_count = kept


cdef const void *address(array) except? NULL:
    if array is None:
        return NULL
    if not (array.flags.c_contiguous and array.flags.aligned):  # a copy would be gone by the time that it is read
        raise ValueError("the dealer's arrays must be contiguous and aligned")
    cdef const uint8_t[::1] flat = array.reshape(-1).view("uint8")
    return &flat[0]


@cython.final
cdef class Dealer:
    """Deals from the `Source` tuples of `_equity.seating`, whose arrays are contiguous. Threads may share it."""

    cdef list keep_alive
    cdef Source sources[MOST_PLAYERS]
    cdef int source_count, hole_size, batch
    cdef uint64_t gone
    cdef double least_weight
    cdef bint is_weighted

    def __init__(self, sources, int hole_size, uint64_t gone, int batch, double least_weight):
        cdef Source *source
        self.least_weight = least_weight
        self.keep_alive, self.hole_size, self.gone, self.batch = list(sources), hole_size, gone, min(batch, PE_BLOCK)
        for given in self.keep_alive:
            source = &self.sources[self.source_count]
            self.source_count += 1
            self.is_weighted |= least_weight > 0 or given.successes > 1 or given.scans or given.markups is not None
            source.seats, source.successes, source.most_tries = len(given.players), given.successes, given.most_tries
            for seat, player in enumerate(given.players):
                source.players[seat] = player
            if given.masks is None:
                source.planes, source.chances = <const uint8_t *>address(given.planes), <double *>address(given.chances)
                source.plane_count, source.plane_size = given.planes.shape
                continue
            source.count = len(given.masks)
            source.masks, source.holes = <uint64_t *>address(given.masks), <uint64_t *>address(given.holes)
            source.thresholds, source.aliases = <double *>address(given.thresholds), <uint32_t *>address(given.aliases)
            source.scanned_weights = <double *>address(given.weights if given.scans else None)
            source.markups = <double *>address(given.markups)

    cdef void attempt(self, pe_random *random, Attempts *attempts) noexcept nogil:
        """Try a batch of deals, and leave those that succeed in `attempts.live`."""
        cdef int row, number
        cdef Source *source
        attempts.live_count, attempts.next = self.batch, 0
        for row in range(self.batch):
            attempts.live[row], attempts.taken[row], attempts.weights[row] = row, self.gone, 1
        for number in range(self.source_count):
            source = &self.sources[number]
            if source.scanned_weights:
                draw_by_scan(source, random, attempts, attempts.drawn[number])
            elif not source.count or source.most_tries > 1 or source.markups:
                draw_with_tries(source, random, attempts, attempts.drawn[number], self.hole_size)
            elif number == 0:
                draw_first(source, random, attempts, attempts.drawn[number])
            else:
                draw_plainly(source, random, attempts, attempts.drawn[number])
        if self.least_weight:
            thin_out(random, attempts, self.least_weight)

    cdef void deal(self, pe_random *random, Attempts *attempts, int rows, pe_column *holes,
                   double *weights) noexcept nogil:
        """Fill in the sources' holes, and the deals' weights unless that is NULL."""
        cdef int place, count, number, row = 0
        cdef const uint16_t *live
        while row < rows:
            if attempts.next == attempts.live_count:
                self.attempt(random, attempts)
            live, count = attempts.live + attempts.next, min(rows - row, attempts.live_count - attempts.next)
            for place in range(count if weights else 0):
                weights[row + place] = attempts.weights[live[place]]
            for number in range(self.source_count):
                write_holes(&self.sources[number], attempts.drawn[number], live, count, self.hole_size, holes, row)
            attempts.next += count
            row += count

    def trial_run(self, int enough_deals, uint64_t most_work):
        """The weights of some deals from a fixed seed, and the work that they took, in draws from a list."""
        cdef Space space = Space(0, sizeof(Attempts))
        cdef Attempts *attempts = <Attempts *>space.extra
        cdef pe_random random
        cdef list weights = []
        pe_seed(&random, 0, 0, 0)
        attempts.work = 0
        while len(weights) < enough_deals and attempts.work < most_work:
            with nogil:
                self.attempt(&random, attempts)
            weights += [attempts.weights[attempts.live[place]] for place in range(attempts.live_count)]
        return weights, attempts.work
