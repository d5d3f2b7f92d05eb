/* Spreads from both ends of the placed stretch over unused tiles, a letter at a time. Every letter
 * needs somewhere to lie, and there must be as many tiles as letters: in all, and of each sort.
 * With four neighbours a path alternates like a chessboard, so odd and even letters are sorts
 * apart. */
#include "problems/words/room.h"

#include <stdlib.h>

/* A check that would cost more than this gives up, and so finds room. */
enum { MOST_WORK = 1 << 22 };

typedef struct visit {
    uint64_t wave; /* the last to reach the place; waves are numbered across all checks */
    uint32_t sort; /* of that wave's letter */
} visit;

struct bkt_word_room {
    uint64_t wave, first_wave;
    int64_t spare_tiles;
    int32_t *spare;         /* tiles less letters, of each sort */
    uint32_t *front, *next; /* places */
    visit visits[];
};

bkt_word_room *bkt_word_room_new(const bkt_guide *guide) {
    size_t places = bkt_tiles_places(&guide->tiles), sorts = 2 * guide->pattern->length;
    bkt_word_room *room =
        calloc(1, sizeof *room + places * sizeof(visit) + (2 * places + sorts) * sizeof(uint32_t));
    if (room) {
        room->front = (uint32_t *)(room->visits + places);
        room->next = room->front + places;
        room->spare = (int32_t *)(room->next + places);
    }
    return room;
}

/* Moves the front on by one letter, and returns its new size. A tile that serves several sorts may
 * be counted more than once for one of them, which only finds more room. */
static uint32_t spread(bkt_word_room *room, const bkt_finder *finder, uint32_t size,
                       uint32_t letter) {
    const bkt_guide *guide = finder->guide;
    uint32_t sort = 2 * guide->sort[letter] + (guide->play.move_count == 4 ? letter % 2 : 0);
    uint32_t *next = room->next, count = 0;
    room->wave++;
    for (uint32_t i = 0; i < size; i++)
        for (unsigned move = 0; move < guide->play.move_count; move++) {
            uint32_t place = room->front[i] + guide->steps[move];
            visit *seen = &room->visits[place];
            if (seen->wave == room->wave || finder->used[place] ||
                !bkt_guide_fits(guide, letter, place))
                continue;
            bool fresh = seen->wave < room->first_wave;
            room->spare_tiles += fresh;
            room->spare[sort] += fresh || seen->sort != sort;
            *seen = (visit){room->wave, sort};
            next[count++] = place;
        }
    room->spare_tiles--;
    room->spare[sort]--;
    room->next = room->front;
    room->front = next;
    return count;
}

bool bkt_word_room_remains(bkt_word_room *room, bkt_finder *finder) {
    const bkt_guide *guide = finder->guide;
    uint32_t length = guide->pattern->length;
    const bkt_finder_level *ends[2] = {finder->levels, finder->levels};
    for (const bkt_finder_level *level = finder->levels; level < finder->levels + finder->depth;
         level++)
        ends[level->letter > finder->levels[0].letter] = level;
    memset(room->spare, 0, 2 * length * sizeof *room->spare);
    room->spare_tiles = 0;
    room->first_wave = room->wave + 1;
    uint64_t too_much = (finder->work += length) + MOST_WORK;
    for (int side = 0; side < 2; side++) {
        uint32_t size = 1, forward = side ? 1 : UINT32_MAX;
        room->front[0] = ends[side]->place;
        for (uint32_t letter = ends[side]->letter + forward; letter < length; letter += forward) {
            if ((finder->work += size) > too_much)
                return true;
            if ((size = spread(room, finder, size, letter)) == 0)
                return false;
        }
    }
    for (uint32_t sort = 0; sort < 2 * length; sort++)
        if (room->spare[sort] < 0)
            return false;
    return room->spare_tiles >= 0;
}
