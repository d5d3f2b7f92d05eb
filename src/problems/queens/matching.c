#include "problems/queens/matching.h"

enum { MOST_WORDS = 2 * BKT_QUEENS_MAX_BOARD / 64 + 1, NOBODY = UINT16_MAX };

typedef struct matching {
    const uint64_t *reach;
    size_t words;
    uint16_t owners[64 * MOST_WORDS];     /* of each line */
    uint16_t lines[BKT_QUEENS_MAX_BOARD]; /* of each row */
    uint16_t askers[64 * MOST_WORDS];     /* of each line, the row that a search reached it from */
    uint16_t queue[BKT_QUEENS_MAX_BOARD];
} matching;

/* A breadth-first search for a line that has no owner, or NOBODY. */
static uint16_t find_free_line(matching *m, uint16_t start) {
    uint64_t seen[MOST_WORDS];
    memset(seen, 0, m->words * sizeof *seen);
    m->queue[0] = start;
    for (size_t head = 0, tail = 1; head < tail; head++)
        for (size_t word = 0; word < m->words; word++) {
            uint64_t fresh = m->reach[m->queue[head] * m->words + word] & ~seen[word];
            for (seen[word] |= fresh; fresh; fresh &= fresh - 1) {
                uint16_t line = (uint16_t)(64 * word + (size_t)__builtin_ctzll(fresh));
                m->askers[line] = m->queue[head];
                if (m->owners[line] == NOBODY)
                    return line;
                m->queue[tail++] = m->owners[line];
            }
        }
    return NOBODY;
}

bool bkt_queens_can_match(const uint64_t *reach, uint32_t rows, size_t words) {
    matching m;
    m.reach = reach;
    m.words = words;
    memset(m.owners, 0xFF, 64 * words * sizeof *m.owners);
    for (uint32_t row = 0; row < rows; row++) {
        m.lines[row] = NOBODY;
        uint16_t line = find_free_line(&m, (uint16_t)row);
        if (line == NOBODY)
            return false;
        while (line != NOBODY) {
            uint16_t taker = m.owners[line] = m.askers[line], left = m.lines[taker];
            m.lines[taker] = line;
            line = left;
        }
    }
    return true;
}
