/* Rows of indices as tuples of objects: the inner loop of iteration, on the stable ABI. */
#ifndef BACKTRACK_PYTHON_TUPLES_H
#define BACKTRACK_PYTHON_TUPLES_H

#include <Python.h>
#include <endian.h>
#include <string.h>

#include "backtrack/search.h"

/* As in itertools, a tuple that nobody else holds is changed in place for the next row. Two are
 * kept for that, because a loop variable holds the latest. */
typedef struct tuple_maker {
    PyObject **table; /* the object for each value; the caller keeps them alive */
    bool atomic;      /* none can be part of a cycle, so the collector need not see the tuples */
    bool busy;        /* the batch is in use: a callback or another thread must leave it be */
    PyObject *spares[2];
    size_t rows[2]; /* that the spares hold */
    unsigned newest;
} tuple_maker;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Call this before the batch that their rows are in goes away. */
static inline void drop_spares(tuple_maker *maker) {
    Py_CLEAR(maker->spares[0]);
    Py_CLEAR(maker->spares[1]);
}

/* One call fills a short tuple faster than a call for each item. */
ALWAYS_INLINE PyObject *new_tuple(PyObject *const *table, const bkt_batch *batch, size_t row) {
    size_t length = bkt_batch_length(batch, row);
    if (length <= 12) {
        PyObject *o[12] = {0};
        for (size_t i = 0; i < length; i++)
            o[i] = table[bkt_batch_value(batch, row, i)];
        if (length <= 5)
            return PyTuple_Pack((Py_ssize_t)length, o[0], o[1], o[2], o[3], o[4]);
        return PyTuple_Pack((Py_ssize_t)length, o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7],
                            o[8], o[9], o[10], o[11]);
    }
    PyObject *tuple = PyTuple_New((Py_ssize_t)length);
    for (size_t i = 0; tuple && i < length; i++)
        PyTuple_SetItem(tuple, (Py_ssize_t)i, Py_NewRef(table[bkt_batch_value(batch, row, i)]));
    return tuple;
}

/* Neighbouring rows mostly differ at the end, so this passes over their common start by words. */
ALWAYS_INLINE size_t common_start(const bkt_batch *batch, size_t one, size_t other, size_t length) {
    const char *a = (const char *)batch->values + bkt_batch_start(batch, one) * batch->value_size;
    const char *b = (const char *)batch->values + bkt_batch_start(batch, other) * batch->value_size;
    size_t size = length * batch->value_size, same = 0;
    for (uint64_t x, y; same + sizeof x <= size; same += sizeof x) {
        memcpy(&x, a + same, sizeof x);
        memcpy(&y, b + same, sizeof y);
        if (x != y)
            return (same + (size_t)__builtin_ctzll(le64toh(x ^ y)) / 8) / batch->value_size;
    }
    return same / batch->value_size;
}

/* The table keeps the replaced items alive, so no Python code runs here. */
ALWAYS_INLINE PyObject *reuse_spare(tuple_maker *maker, unsigned spare, const bkt_batch *batch,
                                    size_t row) {
    PyObject *tuple = maker->spares[spare];
    size_t old_row = maker->rows[spare], length = bkt_batch_length(batch, row);
    for (size_t i = common_start(batch, old_row, row, length); i < length; i++) {
        uint32_t value = bkt_batch_value(batch, row, i);
        if (value != bkt_batch_value(batch, old_row, i))
            PyTuple_SetItem(tuple, (Py_ssize_t)i, Py_NewRef(maker->table[value]));
    }
    /* The collector stops tracking a tuple of atomic items, which this may no longer be. */
    if (!maker->atomic && !PyObject_GC_IsTracked(tuple))
        PyObject_GC_Track(tuple);
    maker->rows[spare] = row;
    return Py_NewRef(tuple);
}

ALWAYS_INLINE PyObject *make_tuple(tuple_maker *maker, bkt_batch batch, size_t row) {
    for (unsigned i = 0; i < 2; i++)
        if (maker->spares[i] && Py_REFCNT(maker->spares[i]) == 1 &&
            bkt_batch_length(&batch, maker->rows[i]) == bkt_batch_length(&batch, row))
            return reuse_spare(maker, i, &batch, row);
    /* Allocating may run the collector, and so any code. */
    maker->busy = true;
    PyObject *tuple = new_tuple(maker->table, &batch, row);
    maker->busy = false;
    if (tuple && maker->atomic)
        PyObject_GC_UnTrack(tuple);
    /* From Python 3.14 a tuple remembers its hash, so it must never change. */
    if (Py_Version >= 0x030E0000)
        return tuple;
    unsigned place = maker->newest ^= 1;
    PyObject *dropped = maker->spares[place];
    maker->spares[place] = Py_XNewRef(tuple);
    maker->rows[place] = row;
    Py_XDECREF(dropped);
    return tuple;
}

/* The loops are compiled afresh for the commonest shapes of batch. */
ALWAYS_INLINE PyObject *tuple_of_row(tuple_maker *maker, const bkt_batch *batch, size_t row) {
    if (batch->starts || batch->value_size == 4)
        return make_tuple(maker, *batch, row);
    if (batch->value_size == 1)
        return make_tuple(maker, (bkt_batch){0, batch->values, 1, batch->width, NULL}, row);
    return make_tuple(maker, (bkt_batch){0, batch->values, 2, batch->width, NULL}, row);
}

#endif
