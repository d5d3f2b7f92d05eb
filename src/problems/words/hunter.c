#include "problems/words/hunter_kernel.h"

bkt_hunter *bkt_hunter_new(const bkt_word_list *list, const bkt_play *play, size_t places,
                           bkt_run *run) {
    size_t words = list->count + 1, frames = 2 * list->longest + 2;
    bkt_hunter *hunter = bkt_run_alloc(run, 1,
                                       sizeof *hunter + frames * sizeof(bkt_hunter_frame) +
                                           words * (sizeof(uint32_t) + sizeof(bkt_catch)) + places);
    if (hunter) {
        *hunter =
            (bkt_hunter){.list = list, .play = *play, .frames = (bkt_hunter_frame *)(hunter + 1)};
        hunter->catches = (bkt_catch *)(hunter->frames + frames);
        hunter->skips = (uint32_t *)(hunter->catches + words);
        hunter->keys = (uint8_t *)(hunter->skips + words);
    }
    return hunter;
}

void bkt_hunter_free(bkt_hunter *hunter) {
    bkt_run_free(hunter);
}

bool bkt_hunt(bkt_hunter *hunter, bkt_run *run, const bkt_tiles *tiles, bkt_range words,
              bkt_catch **catches, size_t *count) {
    hunter->tiles = tiles;
    hunter->begin = (uint32_t)words.begin;
    hunter->end = (uint32_t)words.end;
    hunter->catch_count = hunter->fruitless = 0;
    bool finished = BKT_PICK_KERNEL(run->job->isa, bkt_hunter_walk)(hunter, run);
    hunter->depth = 0;
    for (size_t i = 0; i < hunter->catch_count; i++)
        hunter->skips[hunter->catches[i].word] = 0;
    *catches = hunter->catches;
    *count = hunter->catch_count;
    return finished;
}
