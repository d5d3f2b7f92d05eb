#include "problems/words/hunter_kernel.h"

bkt_hunter *bkt_hunter_new(const bkt_word_list *list, const bkt_play *play, size_t places,
                           bkt_run *run) {
    size_t words = list->count + 1, frames = 2 * list->longest + 2;
    bkt_hunter *hunter =
        bkt_run_alloc(run, 1,
                      sizeof *hunter + frames * sizeof(bkt_hunter_frame) +
                          words * (sizeof(uint32_t) + sizeof(bkt_catch)) + places + 1);
    if (hunter) {
        hunter->list = list;
        hunter->play = *play;
        hunter->frames = (bkt_hunter_frame *)(hunter + 1);
        hunter->catches = (bkt_catch *)(hunter->frames + frames);
        hunter->skips = (uint32_t *)(hunter->catches + words);
        hunter->keys = (uint8_t *)(hunter->skips + words);
    }
    return hunter;
}

void bkt_hunter_free(bkt_hunter *hunter) {
    bkt_run_free(hunter);
}

static bool search(bkt_hunter *hunter, bkt_run *run) {
    const bkt_tiles *tiles = hunter->tiles;
    const bkt_isa isa = run->job->isa;
    bool simple = true; /* each tile is one code point */
    bool keyed = true;  /* each is one step by its key, or is in no word */
    uint64_t present = 0;
    for (uint32_t place = 0, end = bkt_tiles_places(tiles); place < end; place++) {
        present |= (uint64_t)1 << (hunter->keys[place] = bkt_hunter_key(hunter, place));
        uint32_t tile = tiles->at[place];
        simple &= tile < BKT_TILES_WILD;
        keyed &= tile < BKT_TILES_WILD ? hunter->keys[place] != BKT_RARE ||
                                             !(hunter->list->rare & bkt_rare_flag(tile))
                                       : hunter->keys[place] == BKT_QU_BIT;
    }
    hunter->present = simple ? present : UINT64_MAX;
    bkt_tiles_steps(tiles, hunter->steps);
    if (hunter->play.straight && simple)
        return BKT_PICK_KERNEL(isa, bkt_hunter_lines)(hunter, run);
    uint32_t start = 0;
    if (!hunter->play.straight && keyed)
        start = BKT_PICK_KERNEL(isa, bkt_hunter_bends)(hunter, run);
    return !bkt_run_stopped(run) && (start == bkt_tiles_end(tiles) ||
                                     BKT_PICK_KERNEL(isa, bkt_hunter_walk)(hunter, run, start));
}

bool bkt_hunt(bkt_hunter *hunter, bkt_run *run, const bkt_tiles *tiles, bkt_range words,
              bkt_catch **catches, size_t *count) {
    hunter->tiles = tiles;
    hunter->begin = (uint32_t)words.begin;
    hunter->end = (uint32_t)words.end;
    hunter->catch_count = hunter->fruitless = 0;
    bool finished = search(hunter, run);
    hunter->depth = 0;
    for (size_t i = 0; i < hunter->catch_count; i++)
        hunter->skips[hunter->catches[i].word] = 0;
    *catches = hunter->catches;
    *count = hunter->catch_count;
    return finished;
}
