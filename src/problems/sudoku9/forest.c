#include "problems/sudoku9/forest.h"

#include <string.h>

typedef struct {
    bkt_sudoku9 *solver;
    const forest *job;
    unsigned lanes;
    size_t level; /* bytes from one depth of a stack to the next */
    size_t next_root;
    lane_set busy;

    /* A lane's stack has a record at each depth. Those from its `bottom` up to its `step.to` wait
     * for their right children. */
    uint8_t *bottom[MAX_LANES];
    uint32_t root_of[MAX_LANES];
} walk;

static void start_lane(walk *w, unsigned lane, size_t root) {
    bkt_sudoku9 *s = w->solver;
    s->step.from[lane] = s->step.to[lane] = w->bottom[lane] = (uint8_t *)&s->pool[lane];
    w->root_of[lane] = root;
    w->busy.words[lane / 64] |= 1ULL << lane % 64;
}

static void start_roots(walk *w) {
    bkt_sudoku9 *s = w->solver;
    for (unsigned word = 0; word < w->lanes / 64; word++)
        EACH_LANE(lane, word, ~w->busy.words[word]) {
            if (w->next_root == w->job->count)
                return;
            start_lane(w, lane, w->next_root);
            s->step.from[lane] = (const uint8_t *)&w->job->roots[w->next_root];
            w->job->found[w->next_root++] = 0;
        }
}

/* Idle lanes take the oldest waiting branch, which is the largest, each from another busy lane. */
static void share_work(walk *w) {
    bkt_sudoku9 *s = w->solver;
    uint16_t idle[MAX_LANES];
    unsigned idle_count = 0;
    lane_set givers = w->busy;
    for (unsigned word = 0; word < w->lanes / 64; word++)
        EACH_LANE(lane, word, ~givers.words[word])
    idle[idle_count++] = lane;
    for (unsigned word = 0; word < w->lanes / 64; word++)
        EACH_LANE(giver, word, givers.words[word]) {
            if (idle_count == 0)
                return;
            if (w->bottom[giver] == s->step.to[giver] ||
                w->job->found[w->root_of[giver]] >= w->job->limit)
                continue;
            unsigned lane = idle[--idle_count];
            start_lane(w, lane, w->root_of[giver]);
            s->pool[lane] = *(const node *)w->bottom[giver];
            s->pool[lane].branch |= BRANCH_RIGHT;
            w->bottom[giver] += w->level;
        }
}

/* Moves 64 lanes on from the nodes that the step wrote. */
static void advance(walk *w, unsigned word) {
    bkt_sudoku9 *s = w->solver;
    const forest *job = w->job;
    lane_step *step = &s->step;
    uint64_t busy = w->busy.words[word], *found = job->found, limit = job->limit;
    size_t level = w->level;
    EACH_LANE(lane, word, busy & step->solved.words[word]) {
        size_t root = w->root_of[lane];
        if (job->visit && found[root] < limit)
            job->visit(job->user, root, (const node *)step->to[lane]);
        found[root]++;
    }
    memcpy(&step->from[64 * word], &step->to[64 * word], 64 * sizeof *step->to);
    EACH_LANE(lane, word, busy & step->branched.words[word])
    step->to[lane] += level;
    uint64_t done = 0;
    EACH_LANE(lane, word, busy & step->ended.words[word]) {
        bool finished = (step->to[lane] == w->bottom[lane]) | (found[w->root_of[lane]] >= limit);
        done |= (uint64_t)finished << lane % 64;
        step->from[lane] = step->to[lane] -= level & -(size_t)!finished;
        ((node *)step->to[lane])->branch |= BRANCH_RIGHT;
    }
    w->busy.words[word] = busy & ~done;
}

static void give_up(walk *w) {
    const forest *job = w->job;
    for (unsigned word = 0; word < w->lanes / 64; word++)
        EACH_LANE(lane, word, w->busy.words[word])
    if (job->found[w->root_of[lane]] < job->limit)
        job->found[w->root_of[lane]] = UNFINISHED;
    for (size_t root = w->next_root; root < job->count; root++)
        job->found[root] = UNFINISHED;
}

void bkt_sudoku9_search_forest(bkt_sudoku9 *s, const forest *job) {
    walk w = {.solver = s, .job = job, .lanes = s->wide->lanes};
    w.level = w.lanes * sizeof(node);
    /* A wide step reads and writes in idle lanes too. */
    for (unsigned lane = 0; lane < w.lanes; lane++)
        s->step.from[lane] = s->step.to[lane] = (uint8_t *)&s->nowhere;
    s->step.rule = job->rule;
    for (uint64_t start = s->nodes;;) {
        start_roots(&w);
        if (job->rule != BRANCH_FIRST)
            share_work(&w);
        if (lane_count(&w.busy) == 0 || s->nodes - start >= job->budget)
            break;
        bkt_sudoku9_step(s, &w.busy);
        for (unsigned word = 0; word < w.lanes / 64; word++)
            advance(&w, word);
    }
    give_up(&w);
}
