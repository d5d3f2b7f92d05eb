/* Rows of indices as tuples of objects: the inner loop of iteration, on the stable ABI. */
#ifndef BACKTRACK_PYTHON_TUPLES_H
#define BACKTRACK_PYTHON_TUPLES_H

#include <Python.h>

#include "backtrack/search.h"

/* The last two tuples given out, and their rows. As in itertools, one that nobody else holds is
 * changed in place. There are two because a loop variable holds the latest. */
typedef struct spare_tuples {
    PyObject *tuples[2];
    size_t rows[2];
    unsigned oldest;
} spare_tuples;

/* Call this before the batch that their rows are in goes away. */
static inline void drop_spares(spare_tuples *spares) {
    Py_CLEAR(spares->tuples[0]);
    Py_CLEAR(spares->tuples[1]);
}

/* One call fills a short tuple faster than a call for each item. */
static inline PyObject *new_tuple(const bkt_batch *batch, size_t row, PyObject *const *table) {
    size_t length = bkt_batch_length(batch, row);
    if (length <= 16) {
        PyObject *o[16] = {0};
        for (size_t i = 0; i < length; i++)
            o[i] = table[bkt_batch_value(batch, row, i)];
        if (length <= 5)
            return PyTuple_Pack((Py_ssize_t)length, o[0], o[1], o[2], o[3], o[4]);
        return PyTuple_Pack((Py_ssize_t)length, o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7],
                            o[8], o[9], o[10], o[11], o[12], o[13], o[14], o[15]);
    }
    PyObject *tuple = PyTuple_New((Py_ssize_t)length);
    for (size_t i = 0; tuple && i < length; i++)
        PyTuple_SetItem(tuple, (Py_ssize_t)i, Py_NewRef(table[bkt_batch_value(batch, row, i)]));
    return tuple;
}

/* The table keeps the replaced items alive, so no Python code runs here. */
static inline void rewrite_tuple(PyObject *tuple, bkt_batch batch, size_t old_row, size_t row,
                                 PyObject *const *table) {
    for (size_t i = 0, length = bkt_batch_length(&batch, row); i < length; i++) {
        uint32_t value = bkt_batch_value(&batch, row, i);
        if (value != bkt_batch_value(&batch, old_row, i))
            PyTuple_SetItem(tuple, (Py_ssize_t)i, Py_NewRef(table[value]));
    }
    /* The collector stops tracking a tuple of plain values, which this may no longer be. */
    if (!PyObject_GC_IsTracked(tuple))
        PyObject_GC_Track(tuple);
}

static inline PyObject *tuple_of_row(spare_tuples *spares, const bkt_batch *batch, size_t row,
                                     PyObject *const *table) {
    /* From Python 3.14 a tuple remembers its hash, so it must never change. */
    if (Py_Version >= 0x030E0000)
        return new_tuple(batch, row, table);
    for (unsigned i = 0; i < 2; i++) {
        PyObject *spare = spares->tuples[i];
        if (spare && Py_REFCNT(spare) == 1 &&
            bkt_batch_length(batch, spares->rows[i]) == bkt_batch_length(batch, row)) {
            rewrite_tuple(spare, *batch, spares->rows[i], row, table);
            spares->rows[i] = row;
            return Py_NewRef(spare);
        }
    }
    PyObject *tuple = new_tuple(batch, row, table);
    unsigned oldest = spares->oldest ^= 1;
    PyObject *dropped = spares->tuples[oldest];
    spares->tuples[oldest] = Py_XNewRef(tuple);
    spares->rows[oldest] = row;
    Py_XDECREF(dropped);
    return tuple;
}

#endif
