/* Tilings as rows, labels and pictures.
 *
 * A value is 1 + piece + piece_count * extra. `extra` is 0 for the first use of a piece, and counts
 * the further uses of all pieces in reading order, so a value alone decides its label. */
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "problems/tile/tiling.h"
#include "search/tokens.h"

void bkt_tile_row(const bkt_tiling *tiling, const uint32_t *placements, size_t count, uint32_t *row,
                  uint32_t *scratch) {
    uint32_t cells = bkt_shape_box(&tiling->board);
    uint32_t *starters = scratch, *next_piece = scratch + cells;
    memset(row, 0, cells * sizeof *row);
    memset(starters, 0xff, cells * sizeof *starters);
    for (size_t i = 0; i < count; i++)
        starters[tiling->placements[placements[i]].first_cell] = placements[i];
    for (uint32_t kind = 0; kind < tiling->piece_count; kind++)
        next_piece[kind] = kind;

    for (uint32_t cell = 0, extras = 0; cell < cells; cell++) {
        if (starters[cell] == BKT_TILE_NONE)
            continue;
        const bkt_pose *pose = bkt_tile_pose(tiling, starters[cell]);
        uint32_t piece = next_piece[pose->kind];
        if (piece == BKT_TILE_NONE)
            piece = pose->kind + tiling->piece_count * ++extras;
        else
            next_piece[pose->kind] = tiling->next_copy[piece];
        for (uint32_t i = 0; i < pose->size; i++)
            row[cell + (uint32_t)bkt_cell_of(&tiling->board, pose->points[i])] = piece + 1;
    }
}

static bool is_label(uint32_t letter) {
    return (letter >= '0' && letter <= '9') ||
           (letter <= 0x10FFFF && *utf8proc_category_string((int32_t)letter) == 'L');
}

static bool is_taken(const bkt_tiling *tiling, uint32_t letter) {
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++)
        if (tiling->names[piece].letter == letter)
            return true;
    return false;
}

bool bkt_tile_name_pieces(bkt_tiling *tiling, const bkt_tile_pieces *pieces) {
    bkt_tile_name *names = tiling->names = calloc(tiling->piece_count, sizeof *names);
    if (!names)
        return false;
    uint32_t wanted = tiling->rules.repeat ? tiling->max_tiles - 1 : 0;
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++) {
        uint32_t letter = pieces->pieces[piece].letter;
        if (is_label(letter) && !is_taken(tiling, letter))
            names[piece].letter = letter;
        else
            wanted++;
    }

    char spares[BKT_TILE_SPARES];
    uint32_t spare_count = 0, used = 0;
    for (const char *c = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"; *c; c++)
        if (!is_taken(tiling, (uint32_t)*c))
            spares[spare_count++] = *c;
    tiling->numbered = wanted > spare_count;
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++) {
        uint32_t letter = pieces->pieces[piece].letter;
        if (names[piece].letter == 0)
            names[piece] = tiling->numbered
                               ? (bkt_tile_name){is_label(letter) ? letter : 'P', piece + 1}
                               : (bkt_tile_name){(uint32_t)spares[used++], 0};
    }
    memcpy(tiling->spares, spares + used, spare_count - used);
    return true;
}

size_t bkt_tile_label(const bkt_problem *problem, uint32_t value, char *label) {
    const bkt_tiling *tiling = (const bkt_tiling *)problem;
    bkt_tile_name name = {'#', 0};
    if (value > 0 && value < bkt_tile_value_bound(tiling)) {
        uint32_t extra = (value - 1) / tiling->piece_count;
        name = tiling->names[(value - 1) % tiling->piece_count];
        if (extra > 0 && tiling->numbered)
            name.number = tiling->piece_count + extra;
        else if (extra > 0)
            name.letter = (uint32_t)tiling->spares[extra - 1];
    }
    size_t size = (size_t)utf8proc_encode_char((int32_t)name.letter, (uint8_t *)label);
    if (name.number)
        size += bkt_spell_number(name.number, label + size);
    label[size] = '\0';
    return size;
}

const char *bkt_tile_position(const bkt_tiling *tiling, uint32_t cell, char *text) {
    bkt_point point = bkt_point_of(&tiling->board, cell);
    int size = snprintf(text, BKT_TILE_POSITION_SIZE, "%d,%d", point.at[1] + 1, point.at[2] + 1);
    if (tiling->board.layers > 1)
        snprintf(text + size, BKT_TILE_POSITION_SIZE - (size_t)size, ",%d", point.at[0] + 1);
    return text;
}

void bkt_tile_draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                   bkt_picture *picture) {
    const bkt_tiling *tiling = (const bkt_tiling *)problem;
    const bkt_tile_shape *board = &tiling->board;
    size_t pitch = board->columns + 1;
    bkt_picture_grid(picture, board->rows, board->layers * pitch - 1, BKT_GRID_COLOURED);
    for (uint32_t cell = 0; cell < bkt_shape_box(board); cell++) {
        bkt_point point = bkt_point_of(board, cell);
        size_t y = (size_t)point.at[1], x = (size_t)point.at[0] * pitch + (size_t)point.at[2];
        uint32_t value = bkt_batch_value(batch, row, cell);
        char label[BKT_TILE_LABEL_SIZE];
        if (!bkt_shape_has(board, cell)) {
            bkt_picture_cell(picture, y, x, BKT_MARK_WALL, "#");
        } else if (value > 0) {
            uint32_t extra = (value - 1) / tiling->piece_count;
            bkt_tile_label(problem, value, label);
            bkt_picture_cell(picture, y, x, BKT_MARK_CHOSEN, "%s", label);
            bkt_picture_region(picture, y, x, extra ? tiling->piece_count + extra : value);
        }
    }
}
