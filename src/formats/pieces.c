#include "formats/pieces.h"

#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

#include "problems/tile/shapes.h"

typedef struct reader {
    bkt_buffer pieces; /* bkt_tile_piece, each owning its cells */
    uint64_t boxes;    /* the cells of those */
    bool spaced;       /* a space follows each cell, in the whole file */
    size_t line;

    /* The drawing in hand. */
    bkt_buffer points;
    bkt_point pen;
    int32_t ink;
    bool dotted, packed; /* some gap is marked; some cells touch */
    size_t first_line;
} reader;

static int32_t take_character(bkt_text *text) {
    int32_t character;
    size_t size = (size_t)utf8proc_iterate((const uint8_t *)text->data,
                                           (utf8proc_ssize_t)text->size, &character);
    *text = (bkt_text){text->data + size, text->size - size};
    return character;
}

static bool is_one_of(int32_t character, const char *set) {
    for (bkt_text rest = bkt_text_of(set); rest.size;)
        if (take_character(&rest) == character)
            return true;
    return false;
}

static bool has_any(bkt_text line, const char *set) {
    while (line.size)
        if (is_one_of(take_character(&line), set))
            return true;
    return false;
}

static bool is_letter(int32_t character) {
    return *utf8proc_category_string(character) == 'L';
}

static bool is_space(int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

static bool is_ink(int32_t character) {
    return is_letter(character) || is_one_of(character, "0123456789#*@█■");
}

/* Blank, a spreadsheet's empty row, or a Markdown fence. */
static bool is_blank(bkt_text line) {
    while (line.size) {
        int32_t character = take_character(&line);
        if (!is_space(character) && !is_one_of(character, "\t,;\"`"))
            return false;
    }
    return true;
}

/* Whether a line has a word: three different letters, and not runs of them as pieces that touch. */
static bool has_word(bkt_text line) {
    int32_t first = 0, second = 0, previous = 0;
    size_t length = 0, doubled = 0;
    for (bool three = false, more = true; more;) {
        more = line.size > 0;
        int32_t character = more ? take_character(&line) : ' ';
        if (is_letter(character)) {
            first = first ? first : character;
            second = second || character == first ? second : character;
            three |= character != first && character != second;
            doubled += character == previous;
            length++;
        } else if (three && 3 * doubled <= length) {
            return true;
        } else {
            first = second = 0;
            length = doubled = 0;
            three = false;
        }
        previous = character;
    }
    return false;
}

/* Words, or a name such as "L:" or "# L". */
static bool is_title(bkt_text line) {
    line = bkt_trim(line);
    bool remark = line.size > 2 && memcmp(line.data, "# ", 2) == 0 &&
                  strspn(line.data, "# \t._/,;") < line.size && !has_any(line, "·");
    return remark || line.data[line.size - 1] == ':' || has_word(line);
}

/* Whether two cells of a line, or a cell and a field's end, have no space between them. */
static bool is_packed(bkt_text line) {
    line = bkt_trim(line);
    for (bool after_cell = false; line.size;) {
        int32_t character = take_character(&line);
        bool cell = !is_space(character) && character != '/';
        if (cell && after_cell)
            return true;
        after_cell = cell;
    }
    return false;
}

static bool is_spaced(bkt_text text) {
    for (bkt_text line; bkt_take_line(&text, &line);)
        if (!is_blank(line) && is_packed(line) && !is_title(line))
            return false;
    return true;
}

static bkt_status add_cell(reader *in, int32_t character, bkt_text spelled, bkt_error *error) {
    if (!is_ink(character))
        return bkt_fail_at(error, in->line,
                           "'%.*s' means nothing here; draw a piece in one letter, with . or a "
                           "space for gaps and // between layers",
                           (int)spelled.size, spelled.data);
    if (in->points.size == 0) {
        in->ink = character;
        in->first_line = in->line;
    }
    if (character != in->ink)
        return bkt_fail_at(error, in->line,
                           "'%.*s' is not the letter that this drawing began in; put a blank line "
                           "between pieces",
                           (int)spelled.size, spelled.data);
    if (in->points.size / sizeof(bkt_point) == BKT_TILE_MAX_PIECE_CELLS)
        return bkt_fail_at(error, in->line, "the pieces may have %d cells in all",
                           BKT_TILE_MAX_PIECE_CELLS);
    return bkt_buffer_append(&in->points, &in->pen, sizeof in->pen) ? BKT_OK
                                                                    : bkt_out_of_memory(error);
}

/* Moves the pen for a / (the next row) or a // (the next layer). */
static void take_slashes(reader *in, bkt_text *line) {
    bool layer = line->size && *line->data == '/';
    if (layer)
        take_character(line);
    in->pen = (bkt_point){{in->pen.at[0] + layer, layer ? 0 : in->pen.at[1] + 1, 0}};
}

static bkt_status read_line(reader *in, bkt_text line, bkt_error *error) {
    /* Tabs around a line are indentation, or empty fields, which count alike. */
    bool fields = has_any(bkt_trim(line), "\t,;"), empty_field = true, row_begun = false;
    in->packed |= is_packed(line);
    while (line.size) {
        const char *start = line.data;
        int32_t character = take_character(&line);
        if (character == '/') {
            take_slashes(in, &line);
            row_begun = false;
        } else if (is_one_of(character, "\t,;")) {
            in->pen.at[2] += empty_field;
            empty_field = true;
        } else if (is_space(character) || character == '"') {
            in->pen.at[2] += !fields && character != '"';
        } else {
            bool gap = is_one_of(character, "._·");
            bkt_text spelled = {start, (size_t)(line.data - start)};
            bkt_status status = gap ? BKT_OK : add_cell(in, character, spelled, error);
            if (status != BKT_OK)
                return status;
            in->dotted |= gap;
            in->pen.at[2]++;
            empty_field = false;
            row_begun = true;
        }
    }
    in->pen.at[1] += row_begun;
    in->pen.at[2] = 0;
    return BKT_OK;
}

static bool has_empty_column(const bkt_tile_shape *shape) {
    for (uint32_t column = 0; column < shape->columns; column++) {
        uint32_t cell = column;
        while (cell < bkt_shape_box(shape) && !bkt_shape_has(shape, cell))
            cell += shape->columns;
        if (cell >= bkt_shape_box(shape))
            return true;
    }
    return false;
}

static bkt_status add_piece(reader *in, bkt_point *points, size_t count, bkt_error *error) {
    bkt_point low = points[0], high = points[0];
    for (size_t i = 0; i < count; i++)
        bkt_box_include(&low, &high, points[i]);
    uint32_t step = in->spaced || (in->dotted && !in->packed) ? 2 : 1;
    bkt_tile_shape shape = {.layers = (uint32_t)(high.at[0] - low.at[0]) + 1,
                            .rows = (uint32_t)(high.at[1] - low.at[1]) + 1,
                            .columns = (uint32_t)(high.at[2] - low.at[2]) / step + 1};
    double box = (double)shape.layers * shape.rows * shape.columns;
    if ((double)in->boxes + box > BKT_TILE_MAX_CELLS)
        return bkt_fail_at(error, in->first_line, "the drawings may span %d cells in all",
                           BKT_TILE_MAX_CELLS);
    if (in->pieces.size / sizeof(bkt_tile_piece) == BKT_TILE_MAX_PIECES)
        return bkt_fail_at(error, in->first_line, "there may be at most %d pieces",
                           BKT_TILE_MAX_PIECES);
    in->boxes += (uint64_t)box;

    uint8_t *cells = malloc((size_t)box);
    shape.cells = cells;
    bkt_tile_piece piece = {shape, (uint32_t)in->ink};
    if (!cells || !bkt_buffer_append(&in->pieces, &piece, sizeof piece)) {
        free(cells);
        return bkt_out_of_memory(error);
    }
    memset(cells, BKT_MAZE_WALL, (size_t)box);
    for (size_t i = 0; i < count; i++) {
        for (unsigned axis = 0; axis < 3; axis++)
            points[i].at[axis] -= low.at[axis];
        if (points[i].at[2] % (int32_t)step)
            return bkt_fail_at(error, in->first_line, "this drawing's columns do not line up");
        points[i].at[2] /= (int32_t)step;
        cells[bkt_cell_of(&shape, points[i])] = 0;
    }
    if (!in->dotted && has_empty_column(&shape))
        return bkt_fail_at(error, in->first_line,
                           "this drawing has two parts; put a blank line between pieces, or dots "
                           "in the gap if it is one piece");
    return BKT_OK;
}

static bkt_status end_drawing(reader *in, bkt_error *error) {
    size_t count = in->points.size / sizeof(bkt_point);
    bkt_status status = count ? add_piece(in, (bkt_point *)in->points.data, count, error) : BKT_OK;
    in->points.size = 0;
    in->pen = (bkt_point){{0}};
    in->dotted = in->packed = false;
    return status;
}

static bkt_status read_drawings(reader *in, bkt_text text, bkt_error *error) {
    enum { MAX_BYTES = 16 * BKT_TILE_MAX_CELLS };
    if (text.size > MAX_BYTES)
        return bkt_fail(error, BKT_BAD_INPUT, "drawings of pieces may take %d MB", MAX_BYTES >> 20);
    in->spaced = is_spaced(text);
    bkt_status status = BKT_OK;
    for (bkt_text line; status == BKT_OK && bkt_take_line(&text, &line);) {
        in->line++;
        if (is_blank(line))
            status = end_drawing(in, error);
        else if (in->points.size > 0 || !is_title(line))
            status = read_line(in, line, error);
    }
    if (status == BKT_OK)
        status = end_drawing(in, error);
    if (status == BKT_OK && in->pieces.size == 0)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "there are no pieces: draw each in a letter, with blank lines between");
    return status;
}

bkt_status bkt_tile_pieces_read(bkt_input *input, bkt_tile_pieces *pieces, bkt_error *error) {
    reader in = {0};
    bkt_text text;
    bkt_status status = bkt_input_all(input, &text, error);
    if (status == BKT_OK)
        status = read_drawings(&in, text, error);
    bkt_buffer_free(&in.points);
    *pieces = (bkt_tile_pieces){(const bkt_tile_piece *)in.pieces.data,
                                in.pieces.size / sizeof(bkt_tile_piece)};
    if (status != BKT_OK)
        bkt_tile_pieces_clear(pieces);
    return status;
}

bkt_status bkt_tile_pieces_parse(const char *text, size_t size, bkt_tile_pieces *pieces,
                                 bkt_error *error) {
    *pieces = (bkt_tile_pieces){0};
    bkt_input *input = NULL;
    bkt_status status = bkt_input_from_text((bkt_text){text, size}, &input, error);
    if (status == BKT_OK)
        status = bkt_tile_pieces_read(input, pieces, error);
    bkt_input_close(input);
    return status;
}

bkt_status bkt_tile_pieces_named(const char *name, bkt_tile_pieces *pieces, bkt_error *error) {
    static const char *const sets[][2] = {
        {"pentominoes", ".FF/FF/.F\n\nIIIII\n\nLLLL/L\n\nNNN/..NN\n\nPPP/PP\n\nTTT/.T/.T\n\n"
                        "U.U/UUU\n\nV/V/VVV\n\nW/WW/.WW\n\n.X/XXX/.X\n\nYYYY/.Y\n\nZZ/.Z/.ZZ"},
        {"tetrominoes", "IIII\n\nLLL/L\n\nOO/OO\n\n.SS/SS\n\nTTT/.T"},
        {"dominoes", "AA"},
        {"soma", "VV/V\n\nLLL/L\n\nTTT/.T\n\nZZ/.ZZ\n\nAA/A//.A\n\nBB/B//./B\n\nPP/P//P"},
    };
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        if (strcasecmp(name, sets[i][0]) == 0)
            return bkt_tile_pieces_parse(sets[i][1], strlen(sets[i][1]), pieces, error);
    *pieces = (bkt_tile_pieces){0};
    return bkt_fail(error, BKT_BAD_INPUT,
                    "the built-in pieces are pentominoes, tetrominoes, dominoes and soma");
}

void bkt_tile_pieces_clear(bkt_tile_pieces *pieces) {
    for (size_t i = 0; i < pieces->count; i++)
        free((void *)pieces->pieces[i].shape.cells);
    free((void *)pieces->pieces);
    *pieces = (bkt_tile_pieces){0};
}
