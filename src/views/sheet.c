/* All coordinates are whole, so no locale affects them. */
#include "views/sheet.h"

#include <math.h>

#include "views/markup.h"

enum { CELL = 32, FONT = 20, SMALL_FONT = 14, CAPTION = 24, GAP = 28, MOST_RULED_CELLS = 10000 };

static const char style[] =
    "text{text-anchor:middle;fill:#111}.given{font-weight:bold}.chosen{fill:#1c5aa0}"
    ".caption{font-size:14px;text-anchor:start}.wall{fill:#333}.dark{fill:#d8c29d}"
    ".rule,.edge,.line{fill:none;stroke-linecap:round;stroke-linejoin:round}"
    ".rule{stroke:#aaa}.edge{stroke:#111;stroke-width:2.5}"
    ".line{stroke:#e8710a;stroke-width:11;stroke-opacity:.55}.item{fill:#e3eefa;stroke:#2b6cb0}";
static const char *const mark_classes[] = {"plain", "given", "chosen", "plain"};

typedef struct extent {
    long width, height;
} extent;

static bkt_text label_at(const bkt_picture *picture, size_t index) {
    return bkt_text_of(bkt_picture_label(picture, bkt_picture_at(picture, index).label));
}

static void draw_label(bkt_buffer *out, long x, long y, const char *class, bkt_text label) {
    bkt_buffer_printf(out, "<text x=\"%ld\" y=\"%ld\" class=\"%s\">", x, y, class);
    bkt_append_markup(out, label);
    bkt_buffer_puts(out, "</text>");
}

/* Steps of the golden angle keep the hues of nearby numbers far apart. */
static unsigned region_colour(uint32_t region) {
    double hue = fmod(region * 0.381966, 1) * 2 * M_PI, depth = region % 2 ? 45 : 65;
    unsigned colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (unsigned)(255 - depth + depth * cos(hue - channel * 2 * M_PI / 3));
    return colour;
}

/* 0 for none, 1 for a wall, 2 for a dark square, and 2 + the region for a colour. */
static uint32_t ground_of(const bkt_picture *picture, size_t row, size_t column) {
    bkt_picture_entry cell = bkt_picture_at(picture, row * picture->columns + column);
    if (cell.mark == BKT_MARK_WALL)
        return 1;
    if (picture->style == BKT_GRID_COLOURED && cell.region)
        return 2 + (uint32_t)cell.region;
    return cell.shaded || (picture->style == BKT_GRID_CHEQUERED && (row + column) % 2) ? 2 : 0;
}

static void draw_grounds(const bkt_picture *picture, bkt_buffer *out) {
    bkt_buffer_puts(out, "<g shape-rendering=\"crispEdges\">");
    for (size_t row = 0; row < picture->rows; row++)
        for (size_t column = 0, end; column < picture->columns; column = end) {
            uint32_t ground = ground_of(picture, row, column);
            for (end = column + 1;
                 end < picture->columns && ground_of(picture, row, end) == ground;)
                end++;
            if (ground == 0)
                continue;
            bkt_buffer_printf(out, "<path d=\"M%zu %zuh%zuv%dH%zuz\" ", column * CELL, row * CELL,
                              (end - column) * CELL, CELL, column * CELL);
            if (ground > 2)
                bkt_buffer_printf(out, "fill=\"#%06x\"/>", region_colour(ground - 2));
            else
                bkt_buffer_printf(out, "class=\"%s\"/>", ground == 1 ? "wall" : "dark");
        }
    bkt_buffer_puts(out, "</g>");
}

static void draw_edges(const bkt_picture *picture, bkt_buffer *out) {
    size_t width = picture->columns * CELL, height = picture->rows * CELL;
    size_t cells = bkt_picture_size(picture);
    bool regions = picture->style == BKT_GRID_BOXES || picture->style == BKT_GRID_COLOURED;
    if (cells <= MOST_RULED_CELLS &&
        (picture->style == BKT_GRID_PLAIN || picture->style == BKT_GRID_BOXES)) {
        bkt_buffer_puts(out, "<path class=\"rule\" d=\"M0 0");
        for (size_t y = CELL; y < height; y += CELL)
            bkt_buffer_printf(out, "M0 %zuH%zu", y, width);
        for (size_t x = CELL; x < width; x += CELL)
            bkt_buffer_printf(out, "M%zu 0V%zu", x, height);
        bkt_buffer_puts(out, "\"/>");
    }
    bkt_buffer_printf(out, "<path class=\"edge\" d=\"M0 0H%zuV%zuH0z", width, height);
    for (size_t i = 0; regions && i < cells; i++) {
        size_t x = i % picture->columns * CELL, y = i / picture->columns * CELL;
        uint32_t region = bkt_picture_at(picture, i).region;
        if (x && bkt_picture_at(picture, i - 1).region != region)
            bkt_buffer_printf(out, "M%zu %zuv%d", x, y, CELL);
        if (y && bkt_picture_at(picture, i - picture->columns).region != region)
            bkt_buffer_printf(out, "M%zu %zuh%d", x, y, CELL);
    }
    bkt_buffer_puts(out, "\"/>");
}

static void draw_line(const bkt_picture *picture, bkt_buffer *out) {
    const size_t *steps = (const size_t *)picture->steps.data;
    size_t count = picture->steps.size / sizeof *steps;
    for (size_t i = 0; i < count; i++) {
        size_t x = steps[i] % picture->columns * CELL + CELL / 2;
        size_t y = steps[i] / picture->columns * CELL + CELL / 2;
        if (i == 0)
            bkt_buffer_printf(out,
                              "<circle class=\"line\" cx=\"%zu\" cy=\"%zu\" r=\"7\"/>"
                              "<path class=\"line\" d=\"M%zu %zu",
                              x, y, x, y);
        else
            bkt_buffer_printf(out, "L%zu %zu", x, y);
    }
    if (count)
        bkt_buffer_puts(out, "\"/>");
}

static extent draw_grid(const bkt_picture *picture, bkt_buffer *out) {
    draw_grounds(picture, out);
    draw_edges(picture, out);
    draw_line(picture, out);
    double widest = 1;
    for (size_t i = 0; i < bkt_picture_size(picture); i++)
        widest = fmax(widest, bkt_markup_width(label_at(picture, i)));
    long font = (long)fmax(1, fmin(FONT, (CELL - 8) / widest));
    bkt_buffer_printf(out, "<g font-size=\"%ld\">", font);
    for (size_t i = 0; i < bkt_picture_size(picture); i++) {
        bkt_picture_entry cell = bkt_picture_at(picture, i);
        bool on_colour = picture->style == BKT_GRID_COLOURED && cell.mark == BKT_MARK_CHOSEN;
        if (cell.label && cell.mark != BKT_MARK_WALL)
            draw_label(out, (long)(i % picture->columns) * CELL + CELL / 2,
                       (long)(i / picture->columns) * CELL + CELL / 2 + font * 7 / 20,
                       mark_classes[on_colour ? BKT_MARK_PLAIN : cell.mark], label_at(picture, i));
    }
    bkt_buffer_puts(out, "</g>");
    return (extent){(long)picture->columns * CELL, (long)picture->rows * CELL};
}

static extent draw_list(const bkt_picture *picture, bkt_buffer *out) {
    long x = 0;
    bkt_buffer_printf(out, "<g font-size=\"%d\">", SMALL_FONT);
    for (size_t i = 0; i < bkt_picture_size(picture); i++) {
        long width = 16 + (long)(SMALL_FONT * bkt_markup_width(label_at(picture, i)));
        bkt_buffer_printf(
            out, "<rect class=\"item\" x=\"%ld\" width=\"%ld\" height=\"26\" rx=\"5\"/>", x, width);
        draw_label(out, x + width / 2, 18, "plain", label_at(picture, i));
        x += width + 4;
    }
    if (x == 0)
        draw_label(out, 13, 18, "plain", bkt_text_of("∅"));
    bkt_buffer_puts(out, "</g>");
    return (extent){x ? x : 26, 26};
}

bkt_status bkt_sheet_add(bkt_sheet *sheet, const bkt_picture *picture, bkt_error *error) {
    sheet->cells += bkt_picture_size(picture);
    if (sheet->count == BKT_SHEET_MAX_PICTURES || sheet->cells > BKT_SHEET_MAX_CELLS)
        return bkt_fail_at(
            error, 0, "a sheet holds at most %d pictures and %d cells; choose fewer with --limit",
            BKT_SHEET_MAX_PICTURES, BKT_SHEET_MAX_CELLS);
    bkt_buffer *out = &sheet->drawings;
    extent size = picture->rows ? draw_grid(picture, out) : draw_list(picture, out);
    if (picture->caption) {
        bkt_text caption = bkt_text_of(bkt_picture_label(picture, picture->caption));
        size.height += CAPTION;
        size.width = (long)fmax((double)size.width, SMALL_FONT * bkt_markup_width(caption));
        draw_label(out, 0, size.height - 4, "caption", caption);
    }
    if (out->failed || !bkt_buffer_append(&sheet->ends, &out->size, sizeof out->size))
        return bkt_out_of_memory(error);
    sheet->count++;
    sheet->width = size.width > sheet->width ? size.width : sheet->width;
    sheet->height = size.height > sheet->height ? size.height : sheet->height;
    return BKT_OK;
}

/* The number of columns gives the sheet about the shape of an upright page. */
bool bkt_sheet_write(const bkt_sheet *sheet, bkt_buffer *out) {
    long across = sheet->width + GAP, down = sheet->height + GAP, count = (long)sheet->count;
    long columns = lround(sqrt((double)count * down / across / M_SQRT2));
    columns = columns > count ? count : columns;
    columns += columns == 0;
    long rows = (count + columns - 1) / columns;
    bkt_open_svg(out, columns * across + GAP, rows * down + GAP, style);
    const size_t *ends = (const size_t *)sheet->ends.data;
    for (long i = 0; i < count; i++) {
        size_t start = i ? ends[i - 1] : 0;
        bkt_buffer_printf(out, "<g transform=\"translate(%ld %ld)\">", GAP + i % columns * across,
                          GAP + i / columns * down);
        bkt_buffer_append(out, sheet->drawings.data + start, ends[i] - start);
        bkt_buffer_puts(out, "</g>\n");
    }
    bkt_buffer_puts(out, "</svg>\n");
    return !out->failed;
}

void bkt_sheet_clear(bkt_sheet *sheet) {
    bkt_buffer_free(&sheet->drawings);
    bkt_buffer_free(&sheet->ends);
}
