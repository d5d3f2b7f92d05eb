#include "problems/sudoku9/forest.h"

#include <string.h>

enum { ROUNDS_UNWATCHED = 64 };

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
    uint32_t leaves[MAX_ROOTS];
} walk;

static void start_lane(walk *w, unsigned lane, size_t root) {
    bkt_sudoku9 *s = w->solver;
    /* The wide kernel moves every eighth lane together. Neighbours in memory share no cache set. */
    node *stack = &s->pool[lane % 8 * (w->lanes / 8) + lane / 8];
    s->step.from[lane] = s->step.to[lane] = w->bottom[lane] = (uint8_t *)stack;
    w->root_of[lane] = root;
    w->busy.words[lane / 64] |= 1ULL << lane % 64;
}

static void start_roots(walk *w) {
    bkt_sudoku9 *s = w->solver;
    for (unsigned word = 0; word < w->lanes / 64; word++)
        EACH_LANE (lane, word, ~w->busy.words[word]) {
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
        EACH_LANE (lane, word, ~givers.words[word])
            idle[idle_count++] = lane;
    for (unsigned word = 0; word < w->lanes / 64; word++)
        EACH_LANE (giver, word, givers.words[word]) {
            if (idle_count == 0)
                return;
            size_t root = w->root_of[giver];
            if (w->bottom[giver] == s->step.to[giver] || w->job->found[root] >= w->job->limit ||
                w->leaves[root] > w->job->budget)
                continue;
            unsigned lane = idle[--idle_count];
            start_lane(w, lane, root);
            node *taken = (node *)w->bottom[lane];
            *taken = *(const node *)w->bottom[giver];
            taken->branch |= BRANCH_RIGHT;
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
    uint32_t budget = job->budget;
    EACH_LANE (lane, word, busy & step->solved.words[word]) {
        size_t root = w->root_of[lane];
        if (job->visit && found[root] < limit)
            job->visit(job->user, root, (const node *)step->to[lane]);
        found[root] += found[root] < limit;
    }
    memcpy(&step->from[64 * word], &step->to[64 * word], 64 * sizeof *step->to);
    EACH_LANE (lane, word, busy & step->branched.words[word])
        step->to[lane] += level;
    uint64_t done = 0;
    EACH_LANE (lane, word, busy & step->ended.words[word]) {
        size_t root = w->root_of[lane];
        bool finished = (step->to[lane] == w->bottom[lane]) | (found[root] >= limit) |
                        (++w->leaves[root] > budget);
        done |= (uint64_t)finished << lane % 64;
        step->from[lane] = step->to[lane] -= level & -(size_t)!finished;
        ((node *)step->to[lane])->branch |= BRANCH_RIGHT;
    }
    w->busy.words[word] = busy & ~done;
}

bool bkt_sudoku9_search_forest(bkt_sudoku9 *s, const forest *job) {
    walk w; /* large, and filled as lanes and roots start */
    w.solver = s;
    w.job = job;
    w.lanes = s->wide->lanes;
    w.level = w.lanes * sizeof(node);
    w.next_root = 0;
    w.busy = (lane_set){0};
    memset(w.leaves, 0, job->count * sizeof *w.leaves);
    for (unsigned lane = 0; lane < w.lanes; lane++)
        s->step.from[lane] = s->step.to[lane] = (uint8_t *)&s->nowhere;
    s->step.rule = job->rule;
    for (unsigned round = 1;; round++) {
        start_roots(&w);
        if (job->rule != BRANCH_FIRST)
            share_work(&w);
        if (lane_count(&w.busy) == 0)
            break;
        if (round % ROUNDS_UNWATCHED == 0 && bkt_sudoku9_stopped(s))
            return false;
        bkt_sudoku9_step(s, &w.busy);
        for (unsigned word = 0; word < w.lanes / 64; word++)
            advance(&w, word);
    }
    for (size_t root = 0; root < job->count; root++)
        if (w.leaves[root] > job->budget && job->found[root] < job->limit)
            job->found[root] = UNFINISHED;
    return true;
}
