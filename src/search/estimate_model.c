/* Knuth's estimator on the plain model, with a population that tunes itself.
 *
 * A node's weight is how many nodes it stands for. Knuth follows one child, so a probe that meets
 * a dead end learns nothing below it. Here each child is kept with the chance that brings its
 * weight up to the estimated size of its level, so a probe keeps about one node on every level:
 * several children where the tree thins out, and a fraction of one where it widens. The chances
 * depend only on what was seen before, so the estimate stays unbiased. */
#include "search/estimate.h"
#include "search/random.h"
#include "search/walker.h"

enum { NODES_BETWEEN_POLLS = 16 };

typedef struct level {
    long double seen;   /* the sum over all probes of the estimates of this level's size */
    long double weight; /* of the node here on the present path */
} level;

typedef struct sampler {
    bkt_run *run;
    bkt_walker walker;
    bkt_buffer levels;
    bkt_random random;
    uint64_t probes, steps;
    long double solutions, nodes;
} sampler;

/* Counts the present node, and leaves as untried only the children that the probe keeps. */
static bool visit(sampler *self) {
    bkt_walker *walker = &self->walker;
    void *state = walker->walk.state;
    bkt_frame *top = walker->walk.top;
    size_t depth = bkt_walker_depth(walker);
    while (self->levels.size < (depth + 2) * sizeof(level))
        if (!bkt_buffer_append(&self->levels, &(level){.weight = 1}, sizeof(level))) {
            bkt_run_out_of_memory(self->run);
            return false;
        }
    level *here = (level *)self->levels.data + depth, *below = here + 1;
    self->nodes += here->weight;
    if (walker->model.solved(state))
        self->solutions += here->weight;

    bkt_choice *kept = top->next;
    for (const bkt_choice *choice = top->next; choice < top->end; choice++)
        if (!walker->model.refuse || !walker->model.refuse(state, *choice, NULL))
            *kept++ = *choice;
    size_t count = (size_t)(kept - top->next);
    below->seen += here->weight * count;
    below->weight = fmaxl(here->weight, below->seen / self->probes);

    /* Evenly spaced draws keep the number of children as near its mean as it can be. */
    double spacing = (double)(below->weight / here->weight);
    double place = bkt_random_unit(&self->random) * spacing;
    for (top->end = top->next; place < (double)count; place += spacing)
        *top->end++ = top->next[(size_t)place];
    return ++self->steps % NODES_BETWEEN_POLLS || !bkt_run_stopped(self->run);
}

static bool probe(sampler *self) {
    bkt_walker *walker = &self->walker;
    self->probes++;
    self->solutions = self->nodes = 0;
    if (!bkt_walker_list(walker, self->run) || !visit(self))
        return false;
    for (;;) {
        const bkt_frame *top = walker->walk.top;
        if (top->next < top->end) {
            if (!bkt_walker_descend(walker, self->run) || !visit(self))
                return false;
        } else if (top == walker->frames) {
            return true;
        } else {
            bkt_walker_ascend(walker);
        }
    }
}

void bkt_sample_model(bkt_search *search, bkt_samples *solutions, bkt_samples *nodes) {
    sampler self = {.run = &search->caller.run};
    if (bkt_walker_open(&self.walker, self.run, false))
        while (probe(&self)) {
            bkt_samples_add(solutions, self.solutions);
            bkt_samples_add(nodes, self.nodes);
        }
    bkt_walker_close(&self.walker);
    bkt_buffer_free(&self.levels);
}
