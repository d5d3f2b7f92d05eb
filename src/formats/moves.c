/* Sets of moves, as people type them. */
#include <strings.h>

#include "backtrack/paths.h"
#include "problems/grid/grid.h"
#include "search/buffer.h"
#include "search/error.h"

static bool is_word(const char *text, size_t size, const char *word) {
    return size == strlen(word) && strncasecmp(text, word, size) == 0;
}

static unsigned moves_named(const char *text, size_t size) {
    static const char *const words[BKT_MOVE_COUNT] = {
        "up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"};
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        if (is_word(text, size, words[move]) || is_word(text, size, bkt_move_name(move)))
            return 1U << move;
    return is_word(text, size, "4") ? BKT_MOVES_4 : is_word(text, size, "8") ? BKT_MOVES_8 : 0;
}

bkt_status bkt_moves_parse(const char *text, unsigned *moves, bkt_error *error) {
    *moves = 0;
    do {
        text += strspn(text, ", ");
        size_t size = strcspn(text, ", ");
        unsigned named = moves_named(text, size);
        if (!named)
            return bkt_fail(error, BKT_BAD_INPUT,
                            "'%.*s' is not a move; give 4, 8, or some of up, down, left, right, "
                            "up-left, up-right, down-left and down-right",
                            (int)size, text);
        *moves |= named;
        text += size;
    } while (text[strspn(text, ", ")]);
    return BKT_OK;
}
