/* One node in each lane. A pass takes the lowest untried square of each node, and compresses the
 * children onto the next row's stack and the unfinished parents back onto their own. */
#include "lanes/lanes.h"
#include "problems/queens/tree.h"

typedef float lanes_float __attribute__((vector_size(LANES_BYTES)));

/* The exponent of a power of two as a float, whatever its sign. */
LANES_INLINE lanes_u32 column_of(lanes_u32 bit) {
    lanes_u32 exponent = (lanes_u32) __builtin_convertvector((lanes_i32)bit, lanes_float) >> 23;
    return (exponent + 1) & 31;
}

LANES_INLINE void push(uint32_t *to, lanes_u32 values, unsigned chosen) {
    lanes_store(to, lanes_compress(values, chosen));
}

/* `words` is how many words of the key the children have. */
LANES_INLINE void pass(tree_batch *batch, unsigned level, const unsigned words) {
    tree_level *parents = &batch->levels[level], *children = parents + 1;
    size_t end = parents->count, kept = end > TREE_PASS ? end - TREE_PASS : 0;
    size_t born = children->count;
    batch->steps += end - kept;
    lanes_store(parents->untried + end, lanes_splat(0));

    unsigned next_row = batch->root_row + level + 1, shift = tree_key_shift(level);
    uint32_t usable[TREE_LOOKAHEAD], past_end[TREE_LOOKAHEAD];
    for (unsigned ahead = 0; ahead < TREE_LOOKAHEAD; ahead++) {
        usable[ahead] = batch->usable[next_row + ahead];
        past_end[ahead] = next_row + ahead >= batch->size;
    }
    uint32_t earlier_levels = ~0U << (shift + 5);

    for (size_t at = kept; at < end; at += LANES) {
        lanes_u32 unused = lanes_load(parents->unused + at);
        lanes_u32 rightward = lanes_load(parents->rightward + at);
        lanes_u32 leftward = lanes_load(parents->leftward + at);
        lanes_u32 untried = lanes_load(parents->untried + at);
        lanes_u32 rest = untried & (untried - 1), queen = untried ^ rest;

        lanes_u32 left_unused = unused ^ queen;
        lanes_u32 right = (rightward | queen) << 1, left = (leftward | queen) >> 1;
        lanes_u32 next = usable[0] & left_unused & ~(right | left);
        lanes_mask dead = lanes_zero(queen) | lanes_zero(next);
        for (unsigned ahead = 1; ahead < TREE_LOOKAHEAD; ahead++) {
            lanes_u32 safe = left_unused & ~(right << ahead | left >> ahead);
            dead |= lanes_zero((safe & usable[ahead]) | past_end[ahead]);
        }
        unsigned alive = lanes_bits(dead) ^ LANES_ALL, unfinished = lanes_bits(lanes_nonzero(rest));

        push(children->unused + born, left_unused, alive);
        push(children->rightward + born, right, alive);
        push(children->leftward + born, left, alive);
        push(children->untried + born, next, alive);
        push(parents->unused + kept, unused, unfinished);
        push(parents->rightward + kept, rightward, unfinished);
        push(parents->leftward + kept, leftward, unfinished);
        push(parents->untried + kept, rest, unfinished);
        for (unsigned word = 0; word < words; word++) {
            lanes_u32 key = lanes_load(parents->keys[word] + at);
            push(parents->keys[word] + kept, key, unfinished);
            if (word + 1 == words)
                key = (key & earlier_levels) | column_of(queen) << shift;
            push(children->keys[word] + born, key, alive);
        }
        born += (size_t)__builtin_popcount(alive);
        kept += (size_t)__builtin_popcount(unfinished);
    }
    parents->count = kept;
    children->count = born;
}

static void expand(tree_batch *batch, unsigned level) {
    switch (batch->keyed ? tree_key_word(level) + 1 : 0) {
    case 0:
        pass(batch, level, 0);
        break;
    case 1:
        pass(batch, level, 1);
        break;
    case 2:
        pass(batch, level, 2);
        break;
    default:
        pass(batch, level, 3);
    }
}

/* A node of the last row has one square left, so it is a solution. */
static bool collect(tree_batch *batch, unsigned level) {
    tree_level *last = &batch->levels[level];
    if (batch->keyed) {
        if (batch->found + last->count > TREE_SOLUTIONS)
            return false;
        unsigned words = level ? tree_key_word(level - 1) + 1 : 1;
        tree_key *to = batch->solutions + batch->found;
        for (size_t i = 0; i < last->count; i++)
            for (unsigned word = 0; word < TREE_KEY_WORDS; word++)
                to[i].words[word] = word < words ? last->keys[word][i] : 0;
    }
    batch->found += last->count;
    last->count = 0;
    return true;
}

/* A level is expanded only while the next has fewer than TREE_PASS nodes, which bounds the stacks,
 * and only for a full pass, unless nothing above it is left. */
bool BKT_KERNEL(bkt_queens_advance)(tree_batch *batch, bool drain) {
    unsigned last = batch->size - 1 - batch->root_row, top = 0, level = 0;
    while (batch->steps <= batch->most_steps) {
        size_t count = batch->levels[level].count;
        if (count >= (drain && level == top ? 1 : TREE_PASS)) {
            if (level < last) {
                if (batch->levels[level + 1].count < TREE_PASS)
                    expand(batch, level);
                level += batch->levels[level + 1].count >= TREE_PASS;
            } else if (!collect(batch, level)) {
                return false;
            }
        } else if (level > top) {
            level--;
        } else if (drain && top < last) {
            level = ++top;
        } else {
            return true;
        }
    }
    return false;
}
