# Counting who wins. A set of players is a mask: bit p is player p.

cdef enum:
    PLAYER_SETS = 1 << MOST_PLAYERS

# The rows of a table of totals, which has a column for each player.
cpdef enum:
    WIN
    TIE
    HIGH
    LOW
    OUTCOMES


cdef struct Leaders:
    uint16_t value
    uint16_t players


cdef inline void challenge(Leaders *leaders, unsigned value, int player) noexcept nogil:
    """Free of branches, since who leads is unpredictable."""
    cdef unsigned best = leaders.value
    leaders.players = (leaders.players & -<unsigned>(best >= value)) | <unsigned>(value >= best) << player
    leaders.value = max(best, value)


cdef struct Tally:
    int players
    double paid[PLAYER_SETS]  # the weight of the deals that pay exactly these players


cdef inline void reset(Tally *tally, int players) noexcept nogil:
    tally.players = players
    memset(tally.paid, 0, sizeof(double) << players)


cdef inline void record(Tally *tally, unsigned high, double weight) noexcept nogil:
    tally.paid[high] += weight


cdef inline int bit_count(uint64_t bits) noexcept nogil:
    cdef int count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


cdef inline void credit(double *totals, unsigned players, double amount) noexcept nogil:
    while players:
        totals[pe_lowest_bit(players)] += amount
        players &= players - 1


cdef double add_totals(const Tally *tally, double *totals) noexcept nogil:
    """Add the tally to `totals[OUTCOMES][players]`, and return its whole weight."""
    cdef unsigned players
    cdef int count
    cdef double weight = 0
    for players in range(1, 1u << tally.players):
        if tally.paid[players]:
            count = bit_count(players)
            weight += tally.paid[players]
            credit(totals + (WIN if count == 1 else TIE) * tally.players, players, tally.paid[players])
            credit(totals + HIGH * tally.players, players, tally.paid[players] / count)
    return weight
