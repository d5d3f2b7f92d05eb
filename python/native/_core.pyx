# cython: language_level=3, auto_pickle=False, binding=False, cdivision=True
"""The C library's handles as Python objects. The package's other modules are the interface."""

cimport cython
from libc.limits cimport UINT_MAX
from libc.stdint cimport (
    SIZE_MAX, UINT32_MAX, UINT64_MAX, int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
)
from libc.stdio cimport snprintf
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memchr, memcpy, memset, strlen

from library cimport *

cdef extern from "Python.h":
    ctypedef struct PyObject
    ctypedef struct PyThreadState
    ctypedef struct Py_buffer:
        void *buf
        Py_ssize_t len
    ctypedef struct PyTypeObject
    enum: PyBUF_SIMPLE, Py_TPFLAGS_HAVE_GC
    PyTypeObject *Py_TYPE(object)
    unsigned long PyType_GetFlags(PyTypeObject *)
    void Py_INCREF(object)
    void Py_DECREF(object)
    int PyErr_CheckSignals() except -1
    PyThreadState *PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState *)
    int PyObject_GetBuffer(object, Py_buffer *, int) except -1
    void PyBuffer_Release(Py_buffer *)
    int PyBuffer_FillInfo(Py_buffer *, object, void *, Py_ssize_t, int, int) except -1
    object PyNumber_Index(object)
    const char *PyUnicode_AsUTF8AndSize(object, Py_ssize_t *) except NULL
    bytes PyBytes_FromStringAndSize(const char *, Py_ssize_t)

include "values.pxi"
include "run.pxi"
include "cursor.pxi"
include "arrangements.pxi"
include "selections.pxi"
include "boards.pxi"
include "words.pxi"
include "puzzles.pxi"
include "model.pxi"

VERSION = bkt_version().decode()


def instruction_set():
    """The instruction set that searches use: "avx512", "avx2", "neon" or "plain"."""
    return bkt_instruction_set().decode()
