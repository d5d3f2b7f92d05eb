/* What a picture holds, for the views. Zero one to start. */
#ifndef BKT_SEARCH_PICTURE_H
#define BKT_SEARCH_PICTURE_H

#include "backtrack/picture.h"
#include "search/buffer.h"

typedef struct bkt_picture_entry {
    uint32_t label; /* an offset into `labels`; 0 is the empty label */
    uint32_t region : 29, shaded : 1, mark : 2;
} bkt_picture_entry;

struct bkt_picture {
    size_t rows, columns; /* 0 for a list */
    bkt_grid_style style;
    bkt_buffer entries; /* bkt_picture_entry: the cells row by row, or the items */
    bkt_buffer steps;   /* size_t: the cells that the line runs through */
    bkt_buffer labels;
    uint32_t caption; /* an offset into `labels` */
};

static inline size_t bkt_picture_size(const bkt_picture *picture) {
    return picture->entries.size / sizeof(bkt_picture_entry);
}

static inline bkt_picture_entry bkt_picture_at(const bkt_picture *picture, size_t index) {
    return ((const bkt_picture_entry *)picture->entries.data)[index];
}

static inline const char *bkt_picture_label(const bkt_picture *picture, uint32_t offset) {
    return offset ? picture->labels.data + offset : "";
}

/* Whether memory ran out while the picture was drawn. */
bool bkt_picture_failed(const bkt_picture *picture);
uint64_t bkt_picture_digest(const bkt_picture *picture);

/* Empties the picture and keeps its memory. */
void bkt_picture_reset(bkt_picture *picture);
void bkt_picture_free(bkt_picture *picture);

#endif
