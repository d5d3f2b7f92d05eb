#include "formats/spelling.h"

#include <csv.h>
#include <jansson.h>

#include "formats/input.h"
#include "problems/grid/grid.h"

/* More values than this are spelled as they come, unless they have labels. */
enum { MAX_TABLE = 1 << 14 };

static int append_dump(const char *bytes, size_t size, void *out) {
    return bkt_buffer_append(out, bytes, size) ? 0 : -1;
}

bool bkt_append_json_string(bkt_buffer *out, bkt_text text) {
    json_t *string = json_stringn(text.size ? text.data : "", text.size);
    if (!string || json_dump_callback(string, append_dump, out, JSON_ENCODE_ANY) != 0)
        out->failed = true;
    json_decref(string);
    return !out->failed;
}

static bool has_any(bkt_text text, const char *characters) {
    for (; *characters && text.size; characters++)
        if (memchr(text.data, *characters, text.size))
            return true;
    return false;
}

static bool is_signed_number(bkt_text text) {
    size_t digits = 0, points = 0;
    for (size_t i = 1; i < text.size; i++) {
        digits += text.data[i] >= '0' && text.data[i] <= '9';
        points += text.data[i] == '.';
    }
    return (*text.data == '-' || *text.data == '+') && digits && points <= 1 &&
           1 + digits + points == text.size;
}

static bool looks_like_formula(bkt_text text) {
    bkt_text core = bkt_trim(text);
    if (text.size && (*text.data == '\t' || *text.data == '\r'))
        return true;
    return core.size && has_any((bkt_text){core.data, 1}, "=+-@") && !is_signed_number(core);
}

bool bkt_append_csv_field(bkt_buffer *out, bkt_text text) {
    bool formula = looks_like_formula(text);
    if (!formula && text.size && bkt_trim(text).size == text.size && !has_any(text, ",;\t\"\r\n"))
        return bkt_buffer_append(out, text.data, text.size);
    size_t most = 2 * text.size + 2;
    char *room = bkt_buffer_reserve(out, most + 1);
    if (!room)
        return false;
    out->size += formula + csv_write(room + formula, most, text.size ? text.data : "", text.size);
    if (formula) {
        /* A leading apostrophe, inside the quotes, makes a spreadsheet keep the rest as text. */
        room[0] = '"';
        room[1] = '\'';
    }
    return true;
}

size_t bkt_spell_cell(const void *columns, uint32_t number, char *text) {
    bkt_cell cell = bkt_grid_cell(number, *(const uint32_t *)columns);
    size_t size = bkt_spell_number(cell.row + 1, text);
    text[size++] = ',';
    return size + bkt_spell_number(cell.column + 1, text + size);
}

bkt_text bkt_spell_value(const bkt_spelling *spelling, uint32_t value,
                         char room[BKT_SPELLED_SIZE]) {
    if (spelling->labels)
        return spelling->labels[value];
    return (bkt_text){room, spelling->spell ? spelling->spell(spelling->user, value, room)
                                            : bkt_spell_number((uint64_t)value + 1, room)};
}

/* For spellings without labels. Numbers need no quotes. */
static size_t spell_value(const void *user, uint32_t value, char *text) {
    const bkt_speller *speller = user;
    size_t size = bkt_spell_value(speller->spelling, value, text).size;
    if (!speller->spelling->spell)
        return size;
    if (speller->format != BKT_FORMAT_JSONL &&
        (speller->format != BKT_FORMAT_CSV || !memchr(text, ',', size)))
        return size;
    memmove(text + 1, text, size);
    text[0] = text[size + 1] = '"';
    return size + 2;
}

static void append_token(bkt_speller *speller, uint32_t value) {
    const bkt_text *labels = speller->spelling->labels;
    bkt_buffer *pool = &speller->pool;
    char text[BKT_SPELLED_SIZE];
    if (!labels)
        bkt_buffer_append(pool, text, spell_value(speller, value, text));
    else if (speller->format == BKT_FORMAT_JSONL)
        bkt_append_json_string(pool, labels[value]);
    else if (speller->format == BKT_FORMAT_CSV)
        bkt_append_csv_field(pool, labels[value]);
    else
        bkt_buffer_append(pool, labels[value].data, labels[value].size);
    bkt_buffer_append(pool, speller->tokens.separator.data, speller->tokens.separator.size);
}

bool bkt_speller_init(bkt_speller *speller, const bkt_spelling *spelling, bkt_format format) {
    *speller = (bkt_speller){.spelling = spelling, .format = format};
    bkt_tokens *tokens = &speller->tokens;
    bool json = format == BKT_FORMAT_JSONL;
    const char *separator = spelling->separator ? spelling->separator : " ";
    tokens->open = bkt_text_of(json ? "{\"solution\": [" : "");
    tokens->separator = bkt_text_of(json ? ", " : format == BKT_FORMAT_CSV ? "," : separator);
    tokens->close = bkt_text_of(json ? "]}\n" : "\n");
    if (!spelling->labels && spelling->count > MAX_TABLE) {
        tokens->spell = spell_value;
        tokens->user = speller;
        tokens->longest = BKT_SPELLED_SIZE + tokens->separator.size;
        return true;
    }
    size_t *starts = bkt_buffer_extend(&speller->starts, (spelling->count + 1) * sizeof *starts);
    if (!starts || !bkt_buffer_reserve(&speller->pool, 0))
        return false;
    starts[0] = 0;
    for (size_t value = 0; value < spelling->count; value++) {
        append_token(speller, (uint32_t)value);
        starts[value + 1] = speller->pool.size;
        if (tokens->longest < starts[value + 1] - starts[value])
            tokens->longest = starts[value + 1] - starts[value];
    }
    tokens->count = spelling->count;
    tokens->pool = speller->pool.data;
    tokens->starts = starts;
    return !speller->pool.failed;
}

void bkt_speller_clear(bkt_speller *speller) {
    bkt_buffer_free(&speller->pool);
    bkt_buffer_free(&speller->starts);
}
