#include "views/terminal.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

typedef struct canvas {
    const bkt_picture *picture;
    bool colour;
    bkt_buffer *out;
    size_t width;    /* of the widest label */
    uint8_t *arrows; /* for each cell on the line, 1 + its place in `arrows` */
} canvas;

static const char *const arrows[] = {"↖", "↑", "↗", "←", "●", "→", "↙", "↓", "↘"};
enum { LINE_END = 4 };

static int32_t take_character(bkt_text *text) {
    utf8proc_int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text->data,
                                             (utf8proc_ssize_t)text->size, &point);
    size_t taken = size > 0 ? (size_t)size : 1;
    *text = (bkt_text){text->data + taken, text->size - taken};
    if (size > 0 && point < 0x20)
        return 0x2400 + point;
    return size <= 0 || (point >= 0x7F && point < 0xA0) || point >> 1 == 0x7FFF ? 0xFFFD : point;
}

size_t bkt_text_columns(bkt_text text) {
    size_t columns = 0;
    while (text.size)
        columns += (size_t)utf8proc_charwidth(take_character(&text));
    return columns;
}

void bkt_append_visible(bkt_buffer *out, bkt_text text) {
    while (text.size) {
        utf8proc_uint8_t bytes[4];
        bkt_buffer_append(out, bytes, (size_t)utf8proc_encode_char(take_character(&text), bytes));
    }
}

static void repeat(canvas *self, const char *text, size_t count) {
    while (count--)
        bkt_buffer_puts(self->out, text);
}

static int direction(size_t from, size_t to) {
    return to + 1 == from ? 0 : to == from ? 1 : to == from + 1 ? 2 : -9;
}

static void mark_line(canvas *self) {
    const size_t *steps = (const size_t *)self->picture->steps.data;
    size_t count = self->picture->steps.size / sizeof *steps, columns = self->picture->columns;
    for (size_t i = 0; i < count; i++) {
        size_t from = steps[i], to = steps[i + 1 < count ? i + 1 : i];
        int arrow =
            3 * direction(from / columns, to / columns) + direction(from % columns, to % columns);
        self->arrows[from] = (uint8_t)(1 + (arrow < 0 ? LINE_END : arrow));
    }
}

static const char *label_of(const canvas *self, bkt_picture_entry entry) {
    return bkt_picture_label(self->picture, entry.label);
}

static void set_colour(canvas *self, bkt_picture_entry entry, size_t row, size_t column,
                       bool on_line) {
    static const uint8_t fills[] = {217, 153, 193, 223, 183, 159, 229, 218,
                                    151, 147, 216, 116, 186, 181, 250, 120};
    bool on_ground = self->picture->style == BKT_GRID_CHEQUERED || entry.shaded;
    if (entry.shaded)
        bkt_buffer_puts(self->out, "\033[30;48;5;230m");
    else if (on_ground)
        bkt_buffer_printf(self->out, "\033[30;48;5;%dm", (row + column) % 2 ? 180 : 230);
    if (self->picture->style == BKT_GRID_COLOURED && entry.region)
        bkt_buffer_printf(self->out, "\033[30;48;5;%dm", fills[(entry.region - 1) % sizeof fills]);
    else if (entry.mark == BKT_MARK_GIVEN)
        bkt_buffer_puts(self->out, "\033[1m");
    else if ((entry.mark == BKT_MARK_CHOSEN || on_line) && !on_ground)
        bkt_buffer_puts(self->out, "\033[36m");
}

/* A cell is its label, set right, and one more column, which shows where a line goes on. */
static void draw_cell(canvas *self, size_t row, size_t column) {
    size_t index = row * self->picture->columns + column;
    bkt_picture_entry entry = bkt_picture_at(self->picture, index);
    const char *label = label_of(self, entry), *after = " ";
    unsigned arrow = self->arrows ? self->arrows[index] : 0;
    if (self->colour)
        set_colour(self, entry, row, column, arrow);
    if (entry.mark == BKT_MARK_WALL) {
        repeat(self, "█", self->width + 1);
    } else {
        if (!*label)
            label = arrow ? arrows[arrow - 1] : "·";
        else if (arrow && arrow != 1 + LINE_END)
            after = arrows[arrow - 1];
        repeat(self, " ", self->width - bkt_text_columns(bkt_text_of(label)));
        bkt_append_visible(self->out, bkt_text_of(label));
        bkt_buffer_puts(self->out, after);
    }
    if (self->colour)
        bkt_buffer_puts(self->out, "\033[0m");
}

/* Cells outside the grid, whose numbers may have wrapped round, share a region of their own. */
static uint32_t region_at(const canvas *self, size_t row, size_t column) {
    const bkt_picture *picture = self->picture;
    if (row >= picture->rows || column >= picture->columns)
        return UINT32_MAX;
    return bkt_picture_at(picture, row * picture->columns + column).region;
}

static bool edge_left(const canvas *self, size_t row, size_t column) {
    return region_at(self, row, column - 1) != region_at(self, row, column);
}

static bool edge_above(const canvas *self, size_t row, size_t column) {
    return region_at(self, row - 1, column) != region_at(self, row, column);
}

static void draw_rule(canvas *self, size_t row, const bool *ruled) {
    static const char *const corners[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                          "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    size_t columns = self->picture->columns;
    bool needed = false;
    for (size_t column = 0; column < columns; column++)
        needed |= edge_above(self, row, column);
    for (size_t column = 0; needed && column <= columns; column++) {
        bool goes_on = edge_above(self, row, column);
        if (ruled[column])
            bkt_buffer_puts(self->out,
                            corners[UP * edge_left(self, row - 1, column) +
                                    DOWN * edge_left(self, row, column) +
                                    LEFT * edge_above(self, row, column - 1) + RIGHT * goes_on]);
        if (column < columns)
            repeat(self, goes_on ? "─" : " ", self->width + 1 + ruled[column]);
        else
            bkt_buffer_puts(self->out, "\n");
    }
}

static void end_line(canvas *self) {
    while (self->out->size && self->out->data[self->out->size - 1] == ' ')
        self->out->size--;
    bkt_buffer_puts(self->out, "\n");
}

/* `ruled` says which gaps between columns have an edge anywhere; the others take no space. */
static void draw_rows(canvas *self, bool *ruled) {
    const bkt_picture *picture = self->picture;
    bool boxes = picture->style == BKT_GRID_BOXES;
    for (size_t row = 0; boxes && row < picture->rows; row++)
        for (size_t column = 0; column <= picture->columns; column++)
            ruled[column] |= edge_left(self, row, column);
    for (size_t row = 0; row < picture->rows; row++) {
        if (boxes)
            draw_rule(self, row, ruled);
        for (size_t column = 0; column <= picture->columns; column++) {
            if (ruled[column])
                bkt_buffer_puts(self->out, edge_left(self, row, column) ? "│ " : "  ");
            if (column < picture->columns)
                draw_cell(self, row, column);
        }
        end_line(self);
    }
    if (boxes)
        draw_rule(self, picture->rows, ruled);
}

static void draw_grid(canvas *self) {
    const bkt_picture *picture = self->picture;
    size_t cells = bkt_picture_size(picture);
    for (size_t i = 0; i < cells; i++) {
        size_t width = bkt_text_columns(bkt_text_of(label_of(self, bkt_picture_at(picture, i))));
        self->width = width > self->width ? width : self->width;
    }
    bool *ruled = calloc(picture->columns + 1, sizeof *ruled);
    self->arrows = calloc(cells + 1, 1);
    if (ruled && self->arrows) {
        mark_line(self);
        draw_rows(self, ruled);
    } else {
        self->out->failed = true;
    }
    free(ruled);
    free(self->arrows);
}

static void draw_list(canvas *self) {
    for (size_t i = 0; i < bkt_picture_size(self->picture); i++) {
        bkt_append_visible(self->out,
                           bkt_text_of(label_of(self, bkt_picture_at(self->picture, i))));
        bkt_buffer_puts(self->out, " ");
    }
    end_line(self);
}

bool bkt_draw_terminal(const bkt_picture *picture, bool colour, bkt_buffer *out) {
    canvas self = {.picture = picture, .colour = colour, .out = out, .width = 1};
    if (picture->rows)
        draw_grid(&self);
    else
        draw_list(&self);
    if (picture->caption) {
        bkt_append_visible(out, bkt_text_of(bkt_picture_label(picture, picture->caption)));
        bkt_buffer_puts(out, "\n");
    }
    return !out->failed;
}
