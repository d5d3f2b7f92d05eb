/* Drawings of pieces, as docs/tile.md describes them. */
#ifndef BKT_FORMATS_PIECES_H
#define BKT_FORMATS_PIECES_H

#include "backtrack/tile.h"
#include "formats/input.h"

/* After a success, free the pieces with bkt_tile_pieces_clear. */
bkt_status bkt_tile_pieces_read(bkt_input *input, bkt_tile_pieces *pieces, bkt_error *error);

#endif
