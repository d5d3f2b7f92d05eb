#include "problems/words/tiles.h"

bkt_status bkt_play_of(const bkt_word_rules *rules, bkt_play *play, bkt_error *error) {
    const bkt_word_rules given = rules ? *rules : (bkt_word_rules){0};
    if (given.moves && given.moves != BKT_MOVES_4 && given.moves != BKT_MOVES_8)
        return bkt_fail_at(error, 0, "a word moves to 4 or to 8 neighbours");
    bool eight = given.moves ? given.moves == BKT_MOVES_8 : given.straight || given.boggle;
    size_t usual_length = given.boggle ? 3 : 1;
    *play = (bkt_play){eight ? 8 : 4, given.straight, given.boggle,
                       given.min_length ? given.min_length : usual_length};
    return BKT_OK;
}

/* Returns the new board's first cell, with all its tiles empty, or NULL. */
static uint32_t *add_empty(bkt_tiles_store *store, size_t rows, size_t columns, size_t *start) {
    static const uint32_t qu[] = {2, 'q', 'u'};
    const bkt_tiles size = {.rows = (uint32_t)rows, .columns = (uint32_t)columns};
    *start = store->tiles.size / sizeof(uint32_t);
    uint32_t *tiles = bkt_buffer_extend(&store->tiles, bkt_tiles_places(&size) * sizeof *tiles);
    if (!tiles || (store->pool.size == 0 && !bkt_buffer_append(&store->pool, qu, sizeof qu)))
        return NULL;
    memset(tiles, 0, bkt_tiles_places(&size) * sizeof *tiles);
    return tiles + bkt_tiles_first(&size);
}

static uint32_t tile_of(uint32_t point, const bkt_play *play) {
    return point == '?' ? BKT_TILES_WILD : point == 'q' && play->boggle ? BKT_TILES_QU : point;
}

static bkt_status fold_tile(bkt_buffer *pool, const char *text, const bkt_play *play,
                            uint32_t *tile, bkt_error *error) {
    size_t start = pool->size;
    if (start / sizeof *tile >= BKT_TILES_WILD || !bkt_buffer_extend(pool, sizeof *tile))
        return bkt_out_of_memory(error);
    bkt_status status = bkt_fold_points(bkt_text_of(text), pool, error);
    if (status)
        return status;
    uint32_t *entry = (uint32_t *)(pool->data + start);
    entry[0] = (uint32_t)((pool->size - start) / sizeof *tile - 1);
    if (entry[0] == 0 || bkt_is_mark(entry[1]))
        return bkt_fail_at(error, 0, "a cell has no letter");
    *tile = BKT_TILES_LONG + (uint32_t)(start / sizeof *tile);
    if (entry[0] == 1 || (entry[0] == 2 && entry[1] == 'q' && entry[2] == 'u')) {
        *tile = entry[0] == 1 ? tile_of(entry[1], play) : BKT_TILES_QU;
        pool->size = start;
    }
    return BKT_OK;
}

static bkt_status read_tile(bkt_tiles_store *store, const char *text, const bkt_play *play,
                            uint32_t *tile, bkt_error *error) {
    uint32_t point;
    size_t size = bkt_decode(text, &point);
    if ((int32_t)point <= 0 || text[size])
        return fold_tile(&store->pool, text, play, tile, error);
    size_t slot = point % (sizeof store->folded / sizeof *store->folded);
    bkt_status status = BKT_OK;
    if (point < 0x80)
        *tile = tile_of(bkt_fold_ascii((unsigned char)point), play);
    else if (store->folded[slot].point == point)
        *tile = store->folded[slot].tile;
    else if (!(status = fold_tile(&store->pool, text, play, tile, error)))
        store->folded[slot] = (bkt_folded_cell){point, *tile};
    return status;
}

bkt_status bkt_tiles_add(bkt_tiles_store *store, const bkt_board *board, const bkt_play *play,
                         size_t *start, bkt_error *error) {
    if (board->rows == 0 || board->columns == 0)
        return bkt_fail_at(error, 0, "the board has no cells");
    if (board->rows > BKT_MAX_BOARD_CELLS / board->columns)
        return bkt_fail_at(error, 0, "the board has more cells than the limit of %d",
                           BKT_MAX_BOARD_CELLS);
    uint32_t *tile = add_empty(store, board->rows, board->columns, start);
    bkt_status status = tile ? BKT_OK : bkt_out_of_memory(error);
    const char *const *cell = board->cells;
    for (size_t row = 0; !status && row < board->rows; row++, tile++)
        for (size_t column = 0; !status && column < board->columns; column++, cell++)
            status = read_tile(store, *cell ? *cell : "", play, tile++, error);
    return status;
}

bkt_status bkt_tiles_add_square(bkt_tiles_store *store, const char *letters, uint32_t side,
                                const bkt_play *play, size_t *start, bkt_error *error) {
    uint32_t *tile = add_empty(store, side, side, start);
    for (uint32_t row = 0; tile && row < side; row++, tile++)
        for (uint32_t column = 0; column < side; column++)
            *tile++ = tile_of(bkt_fold_ascii((unsigned char)*letters++), play);
    return tile ? BKT_OK : bkt_out_of_memory(error);
}

void bkt_tiles_store_free(bkt_tiles_store *store) {
    bkt_buffer_free(&store->tiles);
    bkt_buffer_free(&store->pool);
}

void bkt_play_fingerprint(const bkt_play *play, bkt_fingerprint *fingerprint) {
    bkt_fingerprint_number(fingerprint, play->move_count);
    bkt_fingerprint_number(fingerprint, play->straight);
    bkt_fingerprint_number(fingerprint, play->min_length);
}

void bkt_tiles_fingerprint(const bkt_tiles *tiles, bkt_fingerprint *fingerprint) {
    bkt_fingerprint_number(fingerprint, tiles->rows);
    bkt_fingerprint_number(fingerprint, tiles->columns);
    for (uint32_t cell = 0; cell < tiles->rows * tiles->columns; cell++) {
        char label[BKT_LABEL_SIZE];
        bkt_tiles_label(tiles, bkt_tiles_place(tiles, cell), label);
        bkt_fingerprint_bytes(fingerprint, label, strlen(label));
    }
}

void bkt_tiles_label(const bkt_tiles *tiles, uint32_t place, char *label) {
    static const uint32_t wild = '?';
    const uint32_t *points = &wild;
    uint32_t count =
        tiles->at[place] == BKT_TILES_WILD ? 1 : bkt_tiles_points(tiles, place, &points);
    *label = '\0';
    bkt_encode(points, count, label, BKT_LABEL_SIZE);
}

static bkt_cell draw_cell(const bkt_tiles *tiles, uint32_t number, bkt_mark mark,
                          bkt_picture *picture) {
    char label[BKT_LABEL_SIZE];
    bkt_cell cell = bkt_grid_cell(number, tiles->columns);
    bkt_tiles_label(tiles, bkt_tiles_place(tiles, number), label);
    bkt_picture_cell(picture, cell.row, cell.column, mark, "%s", label);
    return cell;
}

void bkt_tiles_draw(const bkt_tiles *tiles, bkt_picture *picture) {
    bkt_picture_grid(picture, tiles->rows, tiles->columns, BKT_GRID_PLAIN);
    for (uint32_t cell = 0; cell < tiles->rows * tiles->columns; cell++)
        draw_cell(tiles, cell, BKT_MARK_PLAIN, picture);
}

void bkt_tiles_draw_step(const bkt_tiles *tiles, uint32_t number, bkt_picture *picture) {
    bkt_cell cell = draw_cell(tiles, number, BKT_MARK_CHOSEN, picture);
    bkt_picture_step(picture, cell.row, cell.column);
}
