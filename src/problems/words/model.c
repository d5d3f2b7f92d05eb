/* The plain search for one word: start anywhere, then step to a neighbour for each further letter.
 * A choice is a cell. */
#include <stdio.h>
#include <stdlib.h>

#include "problems/words/one_word.h"

typedef struct trail {
    const bkt_one_word *word;
    uint32_t size;
    struct {
        uint32_t cell, spelled; /* letters, with this cell's */
    } steps[];
} trail;

static void *open_trail(void *user) {
    const bkt_one_word *word = user;
    trail *path = calloc(1, sizeof *path + word->pattern.length * sizeof *path->steps);
    if (path)
        path->word = word;
    return path;
}

static uint32_t spelled(const trail *path) {
    return path->size ? path->steps[path->size - 1].spelled : 0;
}

static uint32_t span(const trail *path, uint32_t cell) {
    const bkt_tiles *tiles = &path->word->tiles;
    return bkt_pattern_span(&path->word->pattern, tiles, bkt_tiles_place(tiles, cell),
                            spelled(path));
}

static size_t choices(void *state, bkt_choice *cells) {
    const trail *path = state;
    const bkt_tiles *tiles = &path->word->tiles;
    size_t count = 0;
    if (path->size == 0) {
        for (; count < tiles->rows * tiles->columns; count++)
            cells[count] = (uint32_t)count;
        return count;
    }
    if (spelled(path) == path->word->pattern.length)
        return 0;
    uint32_t steps[BKT_MOVE_COUNT], here = bkt_tiles_place(tiles, path->steps[path->size - 1].cell);
    bkt_tiles_steps(tiles, steps);
    bool turns = !path->word->play.straight || path->size == 1;
    for (unsigned move = 0; move < path->word->play.move_count; move++)
        if (tiles->at[here + steps[move]] != BKT_TILES_BORDER &&
            (turns ||
             here - steps[move] == bkt_tiles_place(tiles, path->steps[path->size - 2].cell)))
            cells[count++] = bkt_tiles_cell(tiles, here + steps[move]);
    return count;
}

static bool refuse(void *state, bkt_choice cell, char *reason) {
    const trail *path = state;
    const bkt_pattern *pattern = &path->word->pattern;
    for (uint32_t i = 0; i < path->size; i++)
        if (path->steps[i].cell == cell) {
            if (reason)
                snprintf(reason, BKT_LABEL_SIZE, "already used");
            return true;
        }
    if (span(path, cell))
        return false;
    if (reason) {
        const uint32_t *starts = pattern->starts + spelled(path);
        snprintf(reason, BKT_LABEL_SIZE, "needs ");
        bkt_encode(pattern->points + starts[0], starts[1] - starts[0], reason, BKT_LABEL_SIZE);
    }
    return true;
}

static void apply(void *state, bkt_choice cell) {
    trail *path = state;
    path->steps[path->size].cell = cell;
    path->steps[path->size].spelled = spelled(path) + span(path, cell);
    path->size++;
}

static void undo(void *state, bkt_choice cell) {
    (void)cell;
    ((trail *)state)->size--;
}

static bool solved(void *state) {
    const trail *path = state;
    return spelled(path) == path->word->pattern.length &&
           spelled(path) >= path->word->play.min_length;
}

static size_t row(void *state, uint32_t *cells) {
    const trail *path = state;
    for (uint32_t i = 0; i < path->size; i++)
        cells[i] = path->steps[i].cell;
    return path->size;
}

static void name(void *state, bkt_choice number, char *text) {
    const bkt_tiles *tiles = &((const trail *)state)->word->tiles;
    char label[BKT_LABEL_SIZE];
    bkt_cell cell = bkt_grid_cell(number, tiles->columns);
    bkt_tiles_label(tiles, bkt_tiles_place(tiles, number), label);
    snprintf(text, BKT_LABEL_SIZE, "%.64s", label);
    bkt_drop_cut_character(text);
    size_t size = strlen(text);
    snprintf(text + size, BKT_LABEL_SIZE - size, " at %u,%u", cell.row + 1, cell.column + 1);
}

static void describe(void *state, bkt_picture *picture) {
    const trail *path = state;
    const bkt_pattern *pattern = &path->word->pattern;
    bkt_tiles_draw(&path->word->tiles, picture);
    for (uint32_t i = 0; i < path->size; i++)
        bkt_tiles_draw_step(&path->word->tiles, path->steps[i].cell, picture);
    char start[BKT_LABEL_SIZE] = "";
    bkt_encode(pattern->points, pattern->starts[spelled(path)], start, sizeof start);
    bkt_picture_caption(picture, "%s", start);
}

bkt_model bkt_one_word_model(const bkt_one_word *word) {
    return (bkt_model){.open = open_trail,
                       .close = free,
                       .choices = choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .row = row,
                       .name = name,
                       .describe = describe,
                       .max_choices = word->tiles.rows * word->tiles.columns,
                       .max_row = word->pattern.length};
}
