# Numbers, text and errors on their way between Python and C.

from backtrack._errors import ModelError, TimeLimitError


cdef object exception_of(bkt_error *error):
    message = error.message.decode("utf-8", "replace")
    if error.line:
        message = f"line {error.line}: {message}"
    if error.status == BKT_BAD_INPUT:
        return ValueError(message)
    if error.status == BKT_BAD_MODEL:
        return ModelError(message)
    if error.status == BKT_TIME_LIMIT:
        return TimeLimitError(message)
    if error.status == BKT_MEMORY_LIMIT:
        return MemoryError(message)
    if error.status == BKT_WRITE_FAILED:
        return OSError(message)
    return RuntimeError(message)


cdef int require(bkt_status status, bkt_error *error) except -1:
    if status != BKT_OK:
        raise exception_of(error)
    return 0


cdef uint64_t whole(value, str name, uint64_t least, uint64_t most) except? 77:
    """An integer argument that fits its C type. The library checks its own, lower limits."""
    try:
        number = PyNumber_Index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}")
    if number > most:
        raise ValueError(f"{name} is too large")
    return number


cdef object integer_of(const char *digits, size_t size):
    """By halves, since int() is quadratic and refuses more than a few hundred digits."""
    if size <= 600:
        return int(digits[:size])
    cdef size_t half = size // 2
    PyErr_CheckSignals()
    return integer_of(digits, size - half) * pow(10, <object>half) + integer_of(
        digits + size - half, half
    )


cdef object take_count(bkt_result *result):
    """Clears the result, and returns its count, or None if it has none."""
    try:
        return integer_of(result.count, strlen(result.count)) if result.count else None
    finally:
        bkt_result_clear(result)


cdef const char *c_string(text) except? NULL:
    """NULL for None. The characters belong to `text`, a str or bytes."""
    cdef Py_ssize_t size
    cdef const char *characters
    if text is None:
        return NULL
    if isinstance(text, bytes):
        characters, size = <bytes>text, len(text)
    elif isinstance(text, str):
        characters = PyUnicode_AsUTF8AndSize(text, &size)
    else:
        raise TypeError(f"expected text, not {type(text).__name__}")
    if memchr(characters, 0, size):
        raise ValueError(f"{text!r:.80} holds a NUL character")
    return characters


cdef bytes label_of(value):
    """Any object's text, as a picture can show it."""
    return str(value).replace("\0", " ").encode("utf-8", "replace")


cdef void *allocate(size_t count, size_t size) except NULL:
    cdef void *memory = malloc(count * size + 1) if count < SIZE_MAX // 2 // size else NULL
    if not memory:
        raise MemoryError("out of memory")
    return memory


@cython.final
@cython.internal
cdef class Strings:
    """An array of C strings, and their owners."""

    cdef list texts
    cdef const char **pointers

    def __cinit__(self, texts):
        self.texts = list(texts)
        self.pointers = <const char **>allocate(len(self.texts), sizeof(char *))
        for i in range(len(self.texts)):
            self.pointers[i] = c_string(self.texts[i])

    def __dealloc__(self):
        free(self.pointers)


@cython.final
@cython.internal
cdef class View:
    """The memory of a contiguous array, which stays in place as long as this lasts."""

    cdef Py_buffer buffer

    def __cinit__(self, array):
        PyObject_GetBuffer(array, &self.buffer, PyBUF_SIMPLE)

    def __dealloc__(self):
        PyBuffer_Release(&self.buffer)
