#include "problems/cover/engine.h"

static void stay(bkt_cover_engine *engine) {
    (void)engine;
}

static void ignore(bkt_cover_engine *engine, uint32_t number) {
    (void)engine, (void)number;
}

static uint32_t settle(bkt_cover_engine *engine) {
    engine->suspect_count = 0;
    return BKT_COVER_DEAD;
}

static uint32_t descend(bkt_cover_engine *engine, uint32_t option) {
    (void)option;
    return settle(engine);
}

static uint32_t size(const bkt_cover_engine *engine, uint32_t item) {
    (void)engine, (void)item;
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
static uint32_t list(const bkt_cover_engine *engine, uint32_t item, uint32_t *options) {
    (void)options;
    return size(engine, item);
}

const bkt_cover_engine_ops bkt_cover_halted_ops = {stay, ignore, ignore, settle, descend,
                                                   stay, list,   size,   NULL};
