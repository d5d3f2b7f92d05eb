#include "search/wire.h"

#include <endian.h>

void bkt_put_number(bkt_buffer *out, uint64_t number) {
    number = htole64(number);
    bkt_buffer_append(out, &number, sizeof number);
}

void bkt_put_real(bkt_buffer *out, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    bkt_put_number(out, bits);
}

void bkt_put_text(bkt_buffer *out, bkt_text text) {
    bkt_put_number(out, text.size);
    bkt_buffer_append(out, text.data, text.size);
}

void bkt_put_big(bkt_buffer *out, const mpz_t number) {
    size_t size = mpz_sgn(number) ? (mpz_sizeinbase(number, 2) + 7) / 8 : 0;
    bkt_put_number(out, size);
    void *room = bkt_buffer_extend(out, size);
    if (room)
        mpz_export(room, NULL, -1, 1, 0, 0, number);
}

void bkt_put_tasks(bkt_buffer *out, const bkt_tasks *tasks) {
    bkt_put_number(out, tasks->count);
    for (size_t i = 0; i < tasks->count; i++) {
        bkt_task task = bkt_tasks_at(tasks, i);
        bkt_put_real(out, bkt_tasks_slot(tasks, i)->share);
        bkt_put_number(out, task.size * sizeof(uint32_t));
        for (size_t at = 0; at < task.size; at++) {
            uint32_t word = htole32(task.words[at]);
            bkt_buffer_append(out, &word, sizeof word);
        }
    }
}

static bkt_text take(bkt_wire *in, uint64_t size) {
    if (size > in->rest.size) {
        in->damaged = true;
        size = in->rest.size = 0;
    }
    bkt_text taken = {in->rest.data, size};
    if (size)
        in->rest = (bkt_text){in->rest.data + size, in->rest.size - size};
    return taken;
}

uint64_t bkt_get_number(bkt_wire *in) {
    uint64_t number = 0;
    bkt_text bytes = take(in, sizeof number);
    if (bytes.size)
        memcpy(&number, bytes.data, sizeof number);
    return le64toh(number);
}

double bkt_get_real(bkt_wire *in) {
    uint64_t bits = bkt_get_number(in);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

bkt_text bkt_get_text(bkt_wire *in) {
    return take(in, bkt_get_number(in));
}

void bkt_get_big(bkt_wire *in, mpz_t number) {
    bkt_text bytes = bkt_get_text(in);
    mpz_import(number, bytes.size, -1, 1, 0, 0, bytes.data);
}

void bkt_get_tasks(bkt_wire *in, bkt_tasks *tasks) {
    for (uint64_t left = bkt_get_number(in); left && !in->damaged; left--) {
        double share = bkt_get_real(in);
        bkt_text bytes = bkt_get_text(in);
        size_t size = bytes.size / sizeof(uint32_t);
        in->damaged |= bytes.size % sizeof(uint32_t) != 0;

        /* The task is only copied, so its bytes need no alignment. */
        if (!bkt_tasks_add(tasks, (bkt_task){(const void *)bytes.data, size}, share))
            return;
        uint32_t *words = (uint32_t *)(tasks->words.data + tasks->words.size) - size;
        for (size_t at = 0; at < size; at++)
            words[at] = le32toh(words[at]);
    }
}
