#include "search/tokens.h"

enum { SHORT_TOKEN = 8, SMALL_TABLE = 256, CHUNK = 16 };

size_t bkt_spell_number(uint64_t number, char *text) {
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    for (size_t i = length; i-- > 0; number /= 10)
        text[i] = (char)('0' + number % 10);
    return length;
}

static inline char *put(char *out, bkt_text text) {
    if (text.size == 1)
        *out = text.data[0];
    else if (text.size)
        memcpy(out, text.data, text.size);
    return out + text.size;
}

/* One load and one store a value, from tables that the stores cannot alias. */
static char *render_short(const bkt_tokens *tokens, const bkt_batch *batch, char *out) {
    uint64_t words[SMALL_TABLE];
    size_t sizes[SMALL_TABLE];
    for (size_t value = 0; value < tokens->count && value < SMALL_TABLE; value++) {
        memcpy(&words[value], tokens->pool + tokens->starts[value], SHORT_TOKEN);
        sizes[value] = tokens->starts[value + 1] - tokens->starts[value];
    }
    const bkt_tokens local = *tokens;
    const bkt_batch rows = *batch;
    const uint8_t *values = (const uint8_t *)rows.values + bkt_batch_start(&rows, 0);
    for (size_t row = 0; row < rows.count; row++) {
        size_t length = bkt_batch_length(&rows, row);
        out = put(out, local.open);
#pragma GCC unroll 4
        for (size_t i = 0; i < length; i++) {
            uint8_t value = values[i];
            memcpy(out, &words[value], SHORT_TOKEN);
            out += sizes[value]; // NOLINT(clang-analyzer-core.uninitialized.Assign)
        }
        values += length;
        out = put(length ? out - local.separator.size : out, local.close);
    }
    return out;
}

static inline char *put_token(const bkt_tokens *tokens, uint32_t value, char *out) {
    if (tokens->count == 0)
        return put(out + tokens->spell(tokens->user, value, out), tokens->separator);
    const char *token = tokens->pool + tokens->starts[value];
    size_t size = tokens->starts[value + 1] - tokens->starts[value];
    if (size <= CHUNK)
        memcpy(out, token, CHUNK);
    else
        memcpy(out, token, size);
    return out + size;
}

static size_t row_bound(const bkt_tokens *tokens, const bkt_batch *batch, size_t row) {
    size_t length = bkt_batch_length(batch, row), size = tokens->open.size + tokens->close.size;
    if (tokens->count == 0 || tokens->longest <= BKT_SPELLED_SIZE)
        return size + length * tokens->longest;
    for (size_t i = 0; i < length; i++) {
        uint32_t value = bkt_batch_value(batch, row, i);
        size += tokens->starts[value + 1] - tokens->starts[value];
    }
    return size;
}

bool bkt_tokens_render(const bkt_tokens *tokens, const bkt_batch *batch, bkt_buffer *text) {
    if (batch->value_size == 1 && tokens->count && tokens->longest <= SHORT_TOKEN) {
        size_t values = bkt_batch_start(batch, batch->count) - bkt_batch_start(batch, 0);
        char *out =
            bkt_buffer_reserve(text, values * tokens->longest +
                                         batch->count * (tokens->open.size + tokens->close.size));
        if (out)
            text->size = (size_t)(render_short(tokens, batch, out) - text->data);
        return out != NULL;
    }
    const bkt_tokens local = *tokens;
    const bkt_batch rows = *batch;
    for (size_t row = 0; row < rows.count; row++) {
        char *out = bkt_buffer_reserve(text, row_bound(&local, &rows, row));
        if (!out)
            return false;
        size_t length = bkt_batch_length(&rows, row);
        out = put(out, local.open);
        for (size_t i = 0; i < length; i++)
            out = put_token(&local, bkt_batch_value(&rows, row, i), out);
        out = put(length ? out - local.separator.size : out, local.close);
        text->size = (size_t)(out - text->data);
    }
    return true;
}
