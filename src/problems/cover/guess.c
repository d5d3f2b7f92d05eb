#include "problems/cover/guess.h"

#include <math.h>

#include "search/random.h"

enum { PROBES = 1000, LEAST_WORK = 300000, MOST_WORK = 3000000, LOOKAHEAD = 24 };
enum { ENDGAME_SET_UP = 3000, ENDGAME_GAIN = 6 };

/* Tries some of the last frame's children, from a random one on, and enters one that is not dead,
 * if there is one. A blind choice would seldom get deep. Returns how many children the one entered
 * stands for, and sets *work to that of trying them all. */
static double enter_child(bkt_cover_tree *tree, bkt_random *random, double *work) {
    bkt_cover_engine *engine = tree->engine;
    const bkt_cover_frame *frame = &tree->frames[tree->depth - 1];
    const uint32_t *options = tree->options + frame->first;
    uint32_t count = frame->end - frame->first;
    uint32_t start = bkt_random_below(random, count);
    /* Ruling out cannot be undone, so then only one child can be tried. */
    uint32_t tries = frame->excludes ? 1 : count < LOOKAHEAD ? count : LOOKAHEAD;
    for (uint32_t k = 0; frame->excludes && k < start; k++)
        engine->ops->exclude(engine, options[k]);
    uint64_t before = engine->work;
    uint32_t alive = 0;
    uint32_t picked = 0;
    uint32_t tried = 0;
    for (; tried < tries && engine->work - before < MOST_WORK; tried++) {
        uint32_t option = options[(start + (uint64_t)tried * count / tries) % count];
        if (engine->ops->descend(engine, option) == BKT_COVER_DEAD)
            continue;
        engine->ops->ascend(engine);
        picked = bkt_random_below(random, ++alive) ? picked : option;
    }
    *work = ((double)(engine->work - before) / tried + BKT_COVER_NODE_WORK) * count;
    tree->verdict = alive ? engine->ops->descend(engine, picked) : BKT_COVER_DEAD;
    return (double)alive * count / tried;
}

/* Follows one random path, weighing what it meets by the branches that it passed. */
static void probe(bkt_cover_tree *tree, bkt_run *run, bkt_random *random, bkt_cover_guess *sum) {
    bkt_cover_tree_reset(tree);
    bkt_cover_tree_begin(tree);
    double endgames = 0; /* the paths to the first node that fits the endgame */
    double below = 0;    /* the work from there on */
    /* So large a tree is endless, and the product must stay finite. */
    for (double paths = 1; tree->verdict != BKT_COVER_DEAD && paths < 1e100;) {
        sum->solutions += tree->verdict == BKT_COVER_SOLVED ? paths : 0;
        if (!endgames && tree->endgame && tree->endgame->fits(tree->engine, BKT_ENDGAME_OPTIONS))
            endgames = paths;
        bkt_cover_frame *frame = bkt_cover_tree_branch(tree);
        bkt_cover_tree_find_all(tree);
        if (frame->end == frame->first || bkt_run_stopped(run))
            break;
        double work;
        double children = enter_child(tree, random, &work);
        *(endgames ? &below : &sum->work) += paths * work;
        paths *= children;
        /* The next frame takes this one's room, and looks through its column from the start. */
        frame->end = frame->first;
        frame->cursor = 0;
    }
    sum->work += fmin(below, endgames * ENDGAME_SET_UP + below / ENDGAME_GAIN);
}

bkt_cover_guess bkt_cover_guess_tree(bkt_cover_tree *tree, bkt_run *run) {
    bkt_random random = {0};
    bkt_cover_guess sum = {0};
    uint64_t work = 0;
    int probes = 0;
    for (; probes < PROBES && work < MOST_WORK; probes++) {
        /* A small tree is not worth a good estimate. */
        if (work > LEAST_WORK && (double)work > sum.work / probes / 25)
            break;
        probe(tree, run, &random, &sum);
        work += tree->engine->work;
    }
    return (bkt_cover_guess){sum.work / probes, sum.solutions / probes};
}
