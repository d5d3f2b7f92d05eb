/* Images with one pixel a cell. Dark is wall, and what is transparent lies on white. */
#include <png.h>

#include "formats/maze_forms.h"

static bkt_status unreadable(const png_image *image, bkt_error *error) {
    return bkt_fail(error, BKT_BAD_INPUT, "cannot read the PNG image: %s", image->message);
}

bkt_status bkt_maze_read_png(bkt_text bytes, bkt_maze *maze, bkt_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, bytes.data, bytes.size))
        return unreadable(&image, error);
    image.format = PNG_FORMAT_GRAY;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    const png_color white = {255, 255, 255};
    uint8_t *cells = NULL;
    bkt_status status = bkt_maze_allocate(maze, image.height, image.width, &cells, error);
    if (status == BKT_OK && !png_image_finish_read(&image, &white, cells, 0, NULL))
        status = unreadable(&image, error);
    png_image_free(&image);
    size_t count = status == BKT_OK ? (size_t)maze->rows * maze->columns : 0;
    for (size_t i = 0; i < count; i++)
        cells[i] = cells[i] < 128 ? BKT_MAZE_WALL : 0;
    return status;
}
