/* A cover as a problem of its own. */
#ifndef BKT_COVER_PROBLEM_H
#define BKT_COVER_PROBLEM_H

#include "problems/cover/instance.h"
#include "search/problem.h"

typedef struct bkt_cover_puzzle {
    bkt_problem problem;
    bkt_cover *cover;
    unsigned methods; /* as in bkt_cover_job */
} bkt_cover_puzzle;

/* As bkt_cover_problem, without the copy: the cover is freed with the problem, or on failure. */
bkt_status bkt_cover_adopt(bkt_cover *cover, bkt_problem **problem, bkt_error *error);

/* The plain search. It takes the item with the fewest options that fit, and tries each. */
bkt_model bkt_cover_model(const bkt_cover *cover);

/* Adds an option to a picture's list. */
void bkt_cover_draw_option(const bkt_cover *cover, uint32_t option, bkt_picture *picture);

#endif
