#include <math.h>

#include "problems/cover/task.h"

enum {
    MAX_HINTS = 1024,
    FAR_LEVELS = 12,   /* at most this many levels become tasks of their own */
    SPLIT_PIECES = 64, /* of a split */
};

typedef struct {
    bkt_cover_tree *tree;
    const bkt_cover_matrix *matrix;
    bkt_run *run;
    bkt_buffer *words;
} writer;

static void write_word(const writer *w, uint32_t kind, uint32_t number) {
    uint32_t word = number * 8 + kind;
    bkt_buffer_append(w->words, &word, sizeof word);
}

static void write_options(const writer *w, uint32_t kind, uint32_t from, uint32_t to) {
    for (uint32_t k = from; k < to; k++)
        write_word(w, kind, w->matrix->option_numbers[w->tree->options[k]]);
}

/* Old failures fade: all are halved until few items have any. */
static void write_hints(const writer *w) {
    const uint32_t *failures = w->tree->failures;
    uint32_t by_length[33] = {0};
    for (uint32_t item = 0; item < w->matrix->primaries; item++)
        by_length[failures[item] ? 32 - __builtin_clz(failures[item]) : 0]++;
    int shift = 31;
    for (uint32_t kept = by_length[32]; shift > 0 && kept + by_length[shift] <= MAX_HINTS; shift--)
        kept += by_length[shift];
    for (uint32_t item = 0; item < w->matrix->primaries; item++) {
        uint32_t faded = failures[item] >> shift;
        if (faded) {
            write_word(w, BKT_COVER_HINT, w->matrix->item_numbers[item]);
            bkt_buffer_append(w->words, &faded, sizeof faded);
        }
    }
}

/* Starts the words afresh, with the way to the node of the first frame. */
static writer start_words(bkt_cover_tree *tree, bkt_run *run, bkt_task task, bkt_buffer *words) {
    writer w = {tree, tree->engine->matrix, run, words};
    words->size = 0;
    if (tree->failures)
        write_hints(&w);
    size_t at = 0;
    while (at < task.size && task.words[at] % 8 == BKT_COVER_HINT)
        at += 2;
    for (; at < task.size && task.words[at] % 8 <= BKT_COVER_EXCLUDE; at++)
        bkt_buffer_append(words, &task.words[at], sizeof *task.words);
    return w;
}

/* Writes the way from a frame's node to the child of the option at a place. */
static void write_move(const writer *w, const bkt_cover_frame *frame, uint32_t place) {
    if (frame->excludes)
        write_options(w, BKT_COVER_EXCLUDE, frame->first, place);
    write_options(w, BKT_COVER_CHOOSE, place, place + 1);
}

static void write_level(const writer *w, const bkt_cover_frame *frame, uint32_t from, uint32_t to) {
    write_word(w, frame->unfound ? BKT_COVER_OPEN_LEVEL : BKT_COVER_LEVEL,
               frame->item == BKT_COVER_ANY ? 0 : w->matrix->item_numbers[frame->item] + 1);
    if (frame->excludes)
        write_options(w, BKT_COVER_EXCLUDE, frame->first, from);
    write_options(w, BKT_COVER_TRY, from, to);
}

/* Hands back the words as a task, and then cuts them back to a size. */
static void defer(const writer *w, size_t size, double share) {
    if (w->words->failed)
        bkt_run_out_of_memory(w->run);
    else
        bkt_run_defer(w->run, (const uint32_t *)w->words->data, w->words->size / sizeof(uint32_t),
                      share);
    w->words->size = size;
}

/* Hands back the last frame's untried options in pieces, each `growth` times the one before. */
static void defer_pieces(const writer *w, uint32_t piece, uint32_t growth, double option_share) {
    const bkt_cover_frame *frame = &w->tree->frames[w->tree->depth - 1];
    size_t size = w->words->size;
    for (uint32_t from = frame->next, to; from < frame->end; from = to, piece *= growth) {
        to = frame->end - from > piece ? from + piece : frame->end;
        if (to == from + 1)
            write_move(w, frame, from);
        else
            write_level(w, frame, from, to);
        defer(w, size, option_share * (to - from));
    }
}

static bool has_more(const bkt_cover_frame *frame) {
    return frame->next < frame->end || frame->unfound;
}

/* Hands back the frames from `from` on as one task. The words lead to the node of that frame. */
static void defer_path(const writer *w, uint32_t from, double share) {
    const bkt_cover_frame *frames = w->tree->frames;
    uint32_t end = w->tree->depth;
    size_t size = w->words->size;
    while (end > from && !has_more(&frames[end - 1]))
        end--;
    /* A finished frame may have left the one before inside a child, which is then over too. */
    for (uint32_t k = from; k < end; k++)
        write_level(w, &frames[k], frames[k].next - (k + 1 < end), frames[k].end);
    if (end > from)
        defer(w, size, share);
}

/* How many of a frame's options belong to the running task, as far as is known. */
static double breadth(const bkt_cover_frame *frame) {
    double unfound = frame->item == BKT_COVER_ANY ? frame->unfound > 0 : frame->unfound;
    return fmax(1, frame->end - frame->own + unfound);
}

/* Hands back the frames from `far` on as one task, and then each earlier one in pieces. */
static void defer_all(const writer *w, uint32_t far, uint64_t slice) {
    bkt_cover_tree *tree = w->tree;
    size_t sizes[FAR_LEVELS];
    double shares[FAR_LEVELS];
    uint32_t levels[FAR_LEVELS];
    uint32_t count = 0;
    double share = 1;
    uint32_t near = 0;
    for (; near < far && count < FAR_LEVELS; near++) {
        const bkt_cover_frame *frame = &tree->frames[near];
        share /= breadth(frame);
        if (has_more(frame)) {
            sizes[count] = w->words->size;
            shares[count] = share;
            levels[count++] = near;
        }
        if (near + 1 < tree->depth)
            write_move(w, frame, frame->next - 1);
    }
    defer_path(w, near, share / 2);
    uint64_t work = tree->engine->work;
    while (count-- > 0) {
        const bkt_cover_frame *frame = &tree->frames[levels[count]];
        while (tree->depth > levels[count] + 1)
            bkt_cover_tree_pop(tree);
        bkt_cover_tree_find_all(tree);
        double piece =
            (double)slice * (frame->next - frame->own) / (double)(work - frame->work + 1);
        w->words->size = sizes[count];
        defer_pieces(w, (uint32_t)fmin(fmax(piece, 1), BKT_COVER_MAX_OPTIONS), 2, shares[count]);
    }
}

void bkt_cover_task_hand_back(bkt_cover_tree *tree, bkt_run *run, bkt_task task, uint64_t slice,
                              bkt_buffer *words) {
    writer w = start_words(tree, run, task, words);
    /* Frames that began lately are small, and would not repay the way to their node. */
    uint32_t far = 1;
    while (far < tree->depth && tree->engine->work - tree->frames[far].work > slice / 4)
        far++;
    defer_all(&w, far, slice);
}

void bkt_cover_task_split(bkt_cover_tree *tree, bkt_run *run, bkt_task task, bkt_buffer *words) {
    writer w = start_words(tree, run, task, words);
    if (tree->depth > 1) {
        defer_all(&w, 1, 0);
        return;
    }
    bool solved = tree->unvisited && tree->verdict == BKT_COVER_SOLVED;
    if (tree->unvisited)
        bkt_cover_tree_branch(tree);
    if (tree->depth == 0)
        return;
    bkt_cover_tree_find_all(tree);
    const bkt_cover_frame *frame = tree->frames;
    uint32_t count = frame->end - frame->next;
    if (count == 0)
        return;
    if (solved) {
        /* The node's own solution is the one with none of the options that could be added. */
        size_t size = words->size;
        write_options(&w, BKT_COVER_EXCLUDE, frame->first, frame->end);
        defer(&w, size, 0);
    }
    defer_pieces(&w, (count + SPLIT_PIECES - 1) / SPLIT_PIECES, 1, 1.0 / count);
}
