#include "problems/words/finder.h"

#include <stdlib.h>

#include "problems/words/room.h"

enum { LEAST_PATIENCE = 256, WORK_BETWEEN_POLLS = 1 << 16 };

bool bkt_finder_init(bkt_finder *finder, const bkt_guide *guide) {
    *finder = (bkt_finder){.guide = guide, .patience = LEAST_PATIENCE};
    finder->levels = calloc(guide->pattern->length, sizeof *finder->levels);
    finder->used = calloc(bkt_tiles_places(&guide->tiles), 1);
    return finder->levels && finder->used;
}

void bkt_finder_free(bkt_finder *finder) {
    free(finder->levels);
    free(finder->used);
    free(finder->room);
}

/* The letter that the next tile starts at, and the place that it must touch. */
static inline uint32_t next_letter(const bkt_finder *finder, uint32_t *from) {
    const bkt_guide *guide = finder->guide;
    uint32_t depth = finder->depth;
    *from = finder->levels[guide->outwards ? guide->beside[depth] : depth - 1].place;
    return guide->outwards ? guide->order[depth] : finder->levels[depth - 1].spelled;
}

static inline unsigned open_moves(const bkt_finder *finder, uint32_t from, uint32_t letter) {
    const bkt_guide *guide = finder->guide;
    unsigned moves = 0;
    for (unsigned move = 0; move < guide->play.move_count; move++) {
        uint32_t place = from + guide->steps[move];
        moves |= (unsigned)(bkt_guide_fits(guide, letter, place) & !finder->used[place]) << move;
    }
    return moves;
}

static inline void place_tile(bkt_finder *finder, uint32_t place, uint32_t letter, unsigned move) {
    const bkt_guide *guide = finder->guide;
    bkt_finder_level *level = &finder->levels[finder->depth++];
    uint32_t spelled =
        guide->outwards ? finder->depth
                        : letter + bkt_pattern_span(guide->pattern, &guide->tiles, place, letter);
    *level = (bkt_finder_level){place, letter, spelled, (uint8_t)move, 0};
    finder->used[place] = true;
    finder->work++;
    if (bkt_finder_complete(finder))
        return;
    uint32_t from, next = next_letter(finder, &from);
    level->untried = (uint8_t)open_moves(finder, from, next);
    if (guide->play.straight && finder->depth > 1)
        level->untried &= 1U << move;
}

void bkt_finder_pop(bkt_finder *finder) {
    finder->used[finder->levels[--finder->depth].place] = false;
}

bool bkt_finder_start(bkt_finder *finder, uint32_t place) {
    while (finder->depth)
        bkt_finder_pop(finder);
    uint32_t letter = finder->guide->outwards ? finder->guide->order[0] : 0;
    finder->work++;
    if (!bkt_guide_fits(finder->guide, letter, place))
        return false;
    place_tile(finder, place, letter, 0);
    return true;
}

void bkt_finder_push(bkt_finder *finder, unsigned move) {
    uint32_t from, letter = next_letter(finder, &from);
    finder->levels[finder->depth - 1].untried &= ~(1U << move);
    place_tile(finder, from + finder->guide->steps[move], letter, move);
}

unsigned bkt_finder_best_move(const bkt_finder *finder) {
    enum { SHORT_REST = 4 }; /* so few letters cannot wall themselves in */
    const bkt_guide *guide = finder->guide;
    unsigned moves = finder->levels[finder->depth - 1].untried, best = __builtin_ctz(moves);
    if (!guide->outwards || moves == 1U << best ||
        guide->pattern->length - finder->depth <= SHORT_REST)
        return best;
    uint32_t from, letter = next_letter(finder, &from);
    uint32_t beyond = letter > guide->order[0] ? letter + 1 : letter - 1;
    for (int fewest = BKT_MOVE_COUNT + 1; moves && beyond < guide->pattern->length;
         moves &= moves - 1) {
        unsigned move = __builtin_ctz(moves);
        int ways = __builtin_popcount(open_moves(finder, from + guide->steps[move], beyond));
        if (ways < fewest) {
            fewest = ways;
            best = move;
        }
    }
    return best;
}

/* Drops the last level's moves if the word has no room. After a check that finds room, the search
 * goes on for as long as that check took, so checks never take over. */
static void check_room(bkt_finder *finder) {
    uint64_t before = finder->work;
    if (!finder->room)
        finder->room = bkt_word_room_new(finder->guide); /* without it, the search is only slower */
    if (finder->room && !bkt_word_room_remains(finder->room, finder)) {
        finder->levels[finder->depth - 1].untried = 0;
        return;
    }
    finder->fruitless = 0;
    finder->patience = LEAST_PATIENCE + finder->work - before;
}

bkt_finding bkt_finder_next(bkt_finder *finder, uint64_t until) {
    for (;;) {
        if (!finder->levels[finder->depth - 1].untried) {
            if (finder->depth == 1)
                return BKT_FOUND_ALL;
            bkt_finder_pop(finder);
        } else if (finder->work >= until) {
            return BKT_FOUND_NONE_YET;
        } else if (++finder->fruitless > finder->patience && finder->guide->outwards) {
            check_room(finder);
        } else {
            bkt_finder_push(finder, bkt_finder_best_move(finder));
            if (bkt_finder_complete(finder)) {
                finder->fruitless = 0;
                return BKT_FOUND_PATH;
            }
        }
    }
}

void bkt_finder_path(const bkt_finder *finder, uint32_t *cells) {
    const bkt_guide *guide = finder->guide;
    for (uint32_t i = 0; i < finder->depth; i++)
        cells[guide->outwards ? finder->levels[i].letter : i] =
            bkt_tiles_cell(&guide->tiles, finder->levels[i].place);
}

/* Leaves the finder at the first path, or with no tiles. False on a stop. */
static bool go_to_first(bkt_finder *finder, bkt_run *run) {
    const bkt_tiles *tiles = &finder->guide->tiles;
    uint64_t until = WORK_BETWEEN_POLLS;
    for (uint32_t place = bkt_tiles_first(tiles); place < bkt_tiles_end(tiles); place++) {
        if (!bkt_finder_start(finder, place))
            continue;
        bkt_finding finding = bkt_finder_complete(finder) ? BKT_FOUND_PATH : BKT_FOUND_NONE_YET;
        while (finding == BKT_FOUND_NONE_YET) {
            if (finder->work >= until) {
                if (run && bkt_run_stopped(run))
                    return false;
                until = finder->work + WORK_BETWEEN_POLLS;
            }
            finding = bkt_finder_next(finder, until);
        }
        if (finding == BKT_FOUND_PATH)
            return true;
        bkt_finder_pop(finder);
    }
    return true;
}

bool bkt_find_first(const bkt_tiles *tiles, const bkt_play *play, bkt_text folded, bool open_ended,
                    bkt_run *run, uint32_t *cells, uint32_t *length) {
    bkt_pattern pattern;
    bkt_finder finder = {0};
    bool allocated = bkt_pattern_init(&pattern, folded);
    pattern.open_ended = open_ended;
    bkt_guide *guide = allocated ? bkt_guide_new(tiles, play, &pattern, run) : NULL;
    bool finished = guide != NULL;
    if (guide && guide->possible) {
        allocated = bkt_finder_init(&finder, guide);
        finished = allocated && go_to_first(&finder, run);
    }
    if (!allocated && run)
        bkt_run_out_of_memory(run);
    *length = finished ? finder.depth : 0;
    if (cells && *length)
        bkt_finder_path(&finder, cells);
    bkt_finder_free(&finder);
    bkt_guide_free(guide);
    bkt_pattern_free(&pattern);
    return finished;
}
