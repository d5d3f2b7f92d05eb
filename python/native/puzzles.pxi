# Sudoku and Latin squares.

@cython.final
cdef class Shape:
    cdef bkt_sudoku_shape shape
    cdef View regions

    def __cinit__(self, size, box, regions, bint diagonal):
        self.shape.size = whole(size, "size", 1, UINT_MAX)
        self.shape.diagonal = diagonal
        if box is not None:
            rows, columns = box
            self.shape.box_rows = whole(rows, "the rows of a box", 1, UINT_MAX)
            self.shape.box_columns = whole(columns, "the columns of a box", 1, UINT_MAX)
        if regions is not None:
            self.regions = View(regions)
            self.shape.regions = <const uint32_t *>self.regions.buffer.buf


@cython.final
cdef class Grids:
    """The puzzles of a text, as a buffer of their cells."""

    cdef bkt_sudoku_grids grids

    def __cinit__(self, text, size, symbols, bint latin):
        cdef View view = View(text)
        cdef bkt_error error
        cdef bkt_status status
        cdef bkt_sudoku_notation notation = bkt_sudoku_notation(
            0 if size is None else whole(size, "size", 1, UINT_MAX), c_string(symbols), latin
        )
        with nogil:
            status = bkt_sudoku_parse(
                <const char *>view.buffer.buf, view.buffer.len, &notation, &self.grids, &error
            )
        require(status, &error)

    def __dealloc__(self):
        bkt_sudoku_grids_clear(&self.grids)

    def __getbuffer__(self, Py_buffer *buffer, int flags):
        cdef size_t size = self.grids.count * self.grids.size * self.grids.size
        PyBuffer_FillInfo(buffer, self, self.grids.cells, size, True, flags)

    @property
    def size(self):
        return self.grids.size

    @property
    def count(self):
        return self.grids.count


cdef extern from "Python.h":
    # With borrowed references, since counting them would cost as much as the copying.
    PyObject *borrow_item "PyList_GetItem"(object, Py_ssize_t) except NULL
    const char *borrowed_text "PyUnicode_AsUTF8AndSize"(PyObject *, Py_ssize_t *) except NULL


def join_lines(list texts, Py_ssize_t first, Py_ssize_t stop):
    """A run of the texts as one, with a line each; or None unless each is a str of one line and
    none is much longer than the first."""
    cdef Py_ssize_t size, room, used = 0, i
    cdef const char *text
    cdef char *start
    try:
        borrowed_text(borrow_item(texts, first), &size)
        room = (size + size // 2 + 1) * (stop - first)
        joined = PyBytes_FromStringAndSize(NULL, room)
        start = joined
        for i in range(first, stop):
            text = borrowed_text(borrow_item(texts, i), &size)
            while size and text[size - 1] in b"\r\n":
                size -= 1
            if used + size >= room or memchr(text, b"\n", size):
                return None
            memcpy(start + used, text, size)
            start[used + size] = b"\n"
            used += size + 1
    except TypeError:
        return None
    return None if memchr(start, b"\r", used) else memoryview(joined)[:used]


def sudoku(Shape shape not None, cells):
    cdef Problem problem = Problem()
    cdef View grid = View(cells)
    cdef bkt_error error
    require(bkt_sudoku(&shape.shape, <uint8_t *>grid.buffer.buf, &problem.handle, &error), &error)
    return problem


def latin(order, cells, bint reduced):
    cdef Problem problem = Problem()
    cdef View grid = None if cells is None else View(cells)
    cdef const uint8_t *givens = NULL if cells is None else <uint8_t *>grid.buffer.buf
    cdef unsigned size = whole(order, "the order", 0, UINT_MAX)
    cdef bkt_error error
    require(bkt_latin(size, givens, reduced, &problem.handle, &error), &error)
    return problem


def sudoku_set(Shape shape not None, cells, size_t count, int question, limit):
    cdef Problem problem = Problem()
    cdef View grids = View(cells)
    cdef bkt_error error
    cdef bkt_sudoku_puzzles puzzles = bkt_sudoku_puzzles(
        <uint8_t *>grids.buffer.buf,
        count,
        <bkt_sudoku_question>question,
        0 if limit is None else whole(limit, "limit", 1, UINT64_MAX),
    )
    problem.borrowed = grids
    require(bkt_sudoku_set(&shape.shape, &puzzles, &problem.handle, &error), &error)
    return problem


def sudoku_generator(Shape shape not None, count, seed, int symmetry, int difficulty, least, most):
    cdef Problem problem = Problem()
    cdef bkt_error error
    cdef bkt_sudoku_wishes wishes = bkt_sudoku_wishes(
        whole(count, "count", 0, UINT64_MAX),
        whole(seed, "seed", 0, UINT64_MAX),
        <bkt_sudoku_symmetry>symmetry,
        <bkt_sudoku_verdict>difficulty,
        whole(least, "clues", 0, UINT_MAX),
        0 if most is None else whole(most, "clues", 1, UINT_MAX),
    )
    require(bkt_sudoku_generator(&shape.shape, &wishes, &problem.handle, &error), &error)
    return problem


def chunks(tuple cells, Py_ssize_t width):
    """A flat tuple as a tuple of rows."""
    cdef Py_ssize_t row
    if width <= 0:
        raise ValueError("rows cannot be empty")
    return tuple([cells[row * width : (row + 1) * width] for row in range(len(cells) // width)])
