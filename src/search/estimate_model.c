/* Knuth's estimator on the plain model, with a population that tunes itself.
 *
 * A node's weight is how many nodes it stands for. Knuth follows one child, so a probe that meets
 * a dead end learns nothing below it. Here each child is kept with the chance that brings its
 * weight up to the estimated size of its level, so a probe keeps about one node on every level:
 * several children where the tree thins out, and a fraction of one where it widens. The chances
 * depend only on what was seen before, so the estimate stays unbiased. Where a problem can guess
 * which nodes have more under them, sizes count each node by that promise. */
#include "search/estimate.h"
#include "search/random.h"
#include "search/walker.h"

enum { NODES_BETWEEN_POLLS = 16 };

typedef struct level {
    long double seen;   /* the sum over all probes of the estimates of this level's size */
    long double size;   /* their mean, when the present path came here */
    long double weight; /* of the node here on that path */
} level;

typedef struct sampler {
    bkt_run *run;
    bkt_walker walker;
    bkt_buffer levels;
    double *promises; /* of the present node's children */
    bkt_random random;
    uint64_t probes, steps;
    long double solutions, nodes;
} sampler;

static double promise_of(const sampler *self) {
    double (*promise)(void *) = self->run->job->problem->kind->promise;
    return promise ? promise(self->walker.walk.state) : 1;
}

static double promise_after(const sampler *self, bkt_choice choice) {
    if (!self->run->job->problem->kind->promise)
        return 1;
    self->walker.model.apply(self->walker.walk.state, choice);
    double promise = promise_of(self);
    self->walker.model.undo(self->walker.walk.state, choice);
    return promise;
}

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
    if (depth > 0)
        here->weight = fmaxl(here[-1].weight, here->size / promise_of(self));
    self->nodes += here->weight;
    if (walker->model.solved(state))
        self->solutions += here->weight;

    size_t count = 0;
    double promised = 0;
    for (const bkt_choice *choice = top->next; choice < top->end; choice++) {
        if (!walker->model.refuse || !walker->model.refuse(state, *choice, NULL)) {
            promised += self->promises[count] = promise_after(self, *choice);
            top->next[count++] = *choice;
        }
    }
    below->seen += here->weight * promised;
    below->size = below->seen / self->probes;

    /* Evenly spaced draws keep the number of children as near its mean as it can be. */
    double draw = bkt_random_unit(&self->random), scale = (double)(here->weight / below->size);
    top->end = top->next;
    for (size_t i = 0; i < count; i++) {
        double chance = scale * self->promises[i];
        draw -= chance < 1 ? chance : 1;
        if (draw < 0) {
            *top->end++ = top->next[i];
            draw++;
        }
    }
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
    self.promises = bkt_run_alloc(self.run, search->job.problem->model.max_choices, sizeof(double));
    if (self.promises && bkt_walker_open(&self.walker, self.run, false))
        while (probe(&self)) {
            bkt_samples_add(solutions, self.solutions);
            bkt_samples_add(nodes, self.nodes);
        }
    bkt_walker_close(&self.walker);
    bkt_buffer_free(&self.levels);
    bkt_run_free(self.promises);
}
