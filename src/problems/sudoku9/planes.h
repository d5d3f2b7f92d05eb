/* Bit planes: plane p holds bit p of every lane's record, so that one logic instruction works on
 * as many records as a vector has bits. This file turns records into planes and back. */
#ifndef BKT_SUDOKU9_PLANES_H
#define BKT_SUDOKU9_PLANES_H

#include "lanes/logic.h"
#include "lanes/quads.h"
#include "problems/sudoku9/node.h"

typedef lanes_u32 plane;

enum { PLANE_LANES = 8 * LANES_BYTES };

/* The planes of one 32-bit word of the records. For a word of a node, beside them: which of the
 * three rows, and of the three columns, of each box can still hold the digit. */
typedef struct {
    plane bits[32];
    struct lines {
        plane rows[3], columns[3];
    } boxes[3];
} word_planes;

/* Transposes each quad of 16 vectors as a square of bytes. */
LANES_INLINE void transpose_bytes(lanes_u8 v[16]) {
    UNROLL
    for (int stage = 0; stage < 4; stage++) {
        lanes_u8 next[16];
        UNROLL
        for (int i = 0; i < 8; i++) {
            next[2 * i] = lanes_zip_low(v[i], v[i + 8]);
            next[2 * i + 1] = lanes_zip_high(v[i], v[i + 8]);
        }
        UNROLL
        for (int i = 0; i < 16; i++)
            v[i] = next[i];
    }
}

/* Transposes each byte of 8 vectors as a square of bits. */
LANES_INLINE void transpose_bits(plane p[8]) {
    plane v[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = p[i];
    UNROLL
    for (int stage = 0; stage < 3; stage++) {
        int shift = 1 << stage;
        uint32_t low = stage == 0 ? 0x55555555 : stage == 1 ? 0x33333333 : 0x0F0F0F0F;
        UNROLL
        for (int i = 0; i < 8; i++)
            if (!(i & shift)) {
                plane moved = ((v[i] >> shift) ^ v[i + shift]) & low;
                v[i + shift] ^= moved;
                v[i] ^= moved << shift;
            }
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        p[i] = v[i];
}

LANES_INLINE plane *byte_planes(word_planes *words, unsigned byte) {
    return &words[byte / 4].bits[byte % 4 * 8];
}

/* Records move in pieces of 16 bytes. The last piece ends with the record, so it may overlap the
 * one before; its planes still start at a multiple of 16 bytes. */
LANES_INLINE size_t piece_offset(size_t piece, size_t size) {
    return 16 * piece + 16 <= size ? 16 * piece : size - 16;
}

/* Lane 128 q + 8 k + g travels in quad q of vector k of group g, and ends in bit g of byte k. */
static void planes_read(word_planes *words, const uint8_t *const *records, size_t size) {
    size_t pieces = (size + 15) / 16;
    for (unsigned group = 0; group < 8; group++)
        for (size_t piece = 0; piece < pieces; piece++) {
            lanes_u8 v[16];
            size_t offset = piece_offset(piece, size);
            UNROLL
            for (unsigned k = 0; k < 16; k++)
                v[k] = (lanes_u8)lanes_load_quads(records + 8 * k + group, 128, offset);
            transpose_bytes(v);
            UNROLL
            for (unsigned byte = 0; byte < 16; byte++)
                byte_planes(words + 4 * piece, byte)[group] = (plane)v[byte];
        }
    for (unsigned byte = 16 * pieces; byte-- > 0;)
        transpose_bits(byte_planes(words, byte));
}

/* Spoils the planes. */
static void planes_write(word_planes *words, uint8_t *const *records, size_t size) {
    size_t pieces = (size + 15) / 16;
    for (unsigned byte = 0; byte < 16 * pieces; byte++)
        transpose_bits(byte_planes(words, byte));
    for (unsigned group = 0; group < 8; group++)
        for (size_t piece = 0; piece < pieces; piece++) {
            lanes_u8 v[16];
            size_t offset = piece_offset(piece, size);
            UNROLL
            for (unsigned byte = 0; byte < 16; byte++)
                v[byte] = (lanes_u8)byte_planes(words + 4 * piece, byte)[group];
            transpose_bytes(v);
            UNROLL
            for (unsigned k = 0; k < 16; k++)
                lanes_store_quads(records + 8 * k + group, 128, offset, (plane)v[k]);
        }
}

#endif
