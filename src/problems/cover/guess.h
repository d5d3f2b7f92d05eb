/* Knuth's estimates for a whole tree, from random paths. They are the same on every machine. */
#ifndef BKT_COVER_GUESS_H
#define BKT_COVER_GUESS_H

#include "problems/cover/tree.h"

typedef struct bkt_cover_guess {
    double work, solutions;
} bkt_cover_guess;

bkt_cover_guess bkt_cover_guess_tree(bkt_cover_tree *tree, bkt_run *run);

#endif
