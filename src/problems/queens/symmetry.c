#include "problems/queens/symmetry.h"

#include <string.h>

static bool keeps_board(unsigned symmetry, uint32_t size, const uint8_t *squares) {
    for (size_t row = 0; row < size; row++)
        for (size_t column = 0; column < size; column++) {
            size_t r = symmetry & MIRROR_ROWS ? size - 1 - row : row;
            size_t c = symmetry & MIRROR_COLUMNS ? size - 1 - column : column;
            size_t source = symmetry & TRANSPOSE ? c * size + r : r * size + c;
            if (squares[row * size + column] != squares[source])
                return false;
        }
    return true;
}

unsigned bkt_queens_symmetries(uint32_t size, const uint8_t *squares) {
    unsigned symmetries = 0;
    for (unsigned symmetry = 1; symmetry < 8; symmetry++)
        symmetries |= (unsigned)keeps_board(symmetry, size, squares) << symmetry;
    return symmetries;
}

typedef struct images {
    uint32_t size;
    const uint32_t *columns, *rows; /* a solution and its inverse */
} images;

static images images_of(uint32_t size, const uint32_t *columns, uint32_t *rows) {
    for (uint32_t row = 0; row < size; row++)
        rows[columns[row]] = row;
    return (images){size, columns, rows};
}

static uint32_t image_column(images of, unsigned symmetry, uint32_t row) {
    const uint32_t *source = symmetry & TRANSPOSE ? of.rows : of.columns;
    uint32_t column = source[symmetry & MIRROR_ROWS ? of.size - 1 - row : row];
    return symmetry & MIRROR_COLUMNS ? of.size - 1 - column : column;
}

static bool precedes(images of, unsigned first, unsigned second) {
    for (uint32_t row = 0; row < of.size; row++) {
        uint32_t a = image_column(of, first, row), b = image_column(of, second, row);
        if (a != b)
            return a < b;
    }
    return false;
}

static unsigned least_image(images of, unsigned symmetries) {
    unsigned least = 0;
    for (unsigned symmetry = 1; symmetry < 8; symmetry++)
        if ((symmetries >> symmetry & 1) && precedes(of, symmetry, least))
            least = symmetry;
    return least;
}

bool bkt_queens_is_least(uint32_t size, const uint32_t *columns, unsigned symmetries,
                         uint32_t *scratch) {
    return !symmetries || least_image(images_of(size, columns, scratch), symmetries) == 0;
}

void bkt_queens_make_least(uint32_t size, uint32_t *columns, unsigned symmetries,
                           uint32_t *scratch) {
    if (!symmetries)
        return;
    images of = images_of(size, columns, scratch);
    unsigned least = least_image(of, symmetries);
    uint32_t *image = scratch + size;
    for (uint32_t row = 0; row < size; row++)
        image[row] = image_column(of, least, row);
    memcpy(columns, image, size * sizeof *columns);
}
