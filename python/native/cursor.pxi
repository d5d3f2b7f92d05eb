# A listing under way, read as tuples or as arrays.

cdef extern from "tuples.h":
    ctypedef struct tuple_maker:
        PyObject **table
        bint atomic, busy
    void drop_spares(tuple_maker *)
    object tuple_of_row(tuple_maker *, const bkt_batch *, size_t)

cdef enum:
    TUPLE_BYTES = 1 << 14  # of rows that wait to become tuples
    ARRAY_BYTES = 1 << 19  # of a batch, and of the work between two looks at signals

cdef tuple SMALL_NUMBERS = tuple(range(256))
cdef PyObject *small_numbers[256]
cdef int number
for number in range(256):
    small_numbers[number] = <PyObject *>SMALL_NUMBERS[number]


cdef object new_array(size_t rows, size_t width, str kind, unsigned value_size):
    from numpy import empty
    return empty((rows, width), f"{kind}{value_size}")


cdef bint needs_driver(Run run) noexcept:
    return (
        run.options.time_limit or run.options.memory_limit or run.options.shards
        or run.options.checkpoint or run.options.plain or run.options.check
        or run.progress is not None
    )


@cython.final
@cython.no_gc_clear
cdef class Cursor:
    cdef Run run
    cdef Problem problem
    cdef readonly uint64_t position

    # Rows come from the driver, or for plain arrangements straight from a filler.
    cdef bkt_search *search
    cdef bkt_filler *filler
    cdef uint64_t left  # before the limit, for a filler
    cdef void *filled
    cdef size_t *filled_starts

    cdef bkt_batch batch
    cdef size_t row  # the next of the batch

    cdef object table  # value -> object: a tuple, any other mapping, or None for the value itself
    cdef PyObject **objects  # the items of a tuple
    cdef object convert
    cdef tuple_maker maker

    def __cinit__(self, Problem problem not None, dict options, table=None, convert=None):
        cdef Run run = Run(options)
        cdef Py_ssize_t i
        self.run = run
        self.problem = problem.bound_to(run, LISTING)
        self.table = table
        self.convert = self.problem.converter(convert)
        self.maker.atomic = True
        if type(table) is tuple:
            self.objects = <PyObject **>allocate(len(table), sizeof(PyObject *))
            for i, item in enumerate(<tuple>table):
                self.objects[i] = <PyObject *>item
                if PyType_GetFlags(Py_TYPE(item)) & Py_TPFLAGS_HAVE_GC:
                    self.maker.atomic = False
        if self.problem.fillable and not needs_driver(run):
            require(bkt_filler_open(self.problem.handle, &self.filler, &run.error), &run.error)
            self.batch.value_size = bkt_filler_value_size(self.filler)
            self.batch.width = bkt_filler_width(self.filler)
            self.left = run.options.limit if run.options.limit else UINT64_MAX
        else:
            run.leave()
            run.finish(bkt_search_open(self.problem.handle, &run.options, &self.search, &run.error))
            self.position = bkt_search_position(self.search)

    def __dealloc__(self):
        self.release()
        free(self.objects)

    cdef void release(self) noexcept:
        self.batch.count = self.row = 0
        drop_spares(&self.maker)
        bkt_filler_close(self.filler)
        free(self.filled)
        free(self.filled_starts)
        self.filler = self.filled = self.filled_starts = NULL
        cdef bkt_search *search = self.search
        self.search = NULL
        bkt_search_close(search, NULL)

    cdef int require_idle(self) except -1:
        if self.maker.busy:
            raise ValueError("this iterator is already running")
        return 0

    def close(self):
        """Stops the search and frees its threads, as dropping the iterator does."""
        self.require_idle()
        self.release()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    cdef size_t rows_in(self, size_t size) noexcept:
        return max(<size_t>1, size // max(<size_t>1, self.batch.width * self.batch.value_size))

    cdef size_t fill(self, void *values, size_t rows, size_t *starts) noexcept nogil:
        cdef size_t count = bkt_fill(self.filler, values, min(rows, self.left), starts)
        self.left -= count
        return count

    cdef int pull(self, size_t size) except -1:
        """Gets the next batch; one of a filler has about `size` bytes, the same at every call."""
        cdef size_t rows
        cdef bkt_batch batch
        if self.search:
            self.run.leave()
            self.run.finish(bkt_search_next(self.search, &batch, &self.run.error))
            self.batch = batch
        elif self.filler:
            rows = self.rows_in(size)
            if not self.filled:
                self.filled = allocate(rows * self.batch.width, self.batch.value_size)
                if self.problem.ragged:
                    self.filled_starts = <size_t *>allocate(rows + 1, sizeof(size_t))
                self.batch.values, self.batch.starts = self.filled, self.filled_starts
            self.batch.count = self.fill(self.filled, rows, self.filled_starts)
        return 0

    cdef bint refill(self, size_t size) except -1:
        """False at the end. Like a generator, a cursor that has raised is finished."""
        self.require_idle()
        self.batch.count = self.row = 0
        self.maker.busy = True
        try:
            drop_spares(&self.maker)
            PyErr_CheckSignals()
            self.pull(size)
        finally:
            if self.batch.count == 0:
                self.release()
            self.maker.busy = False
        self.maker.table = self.objects
        if self.table is None and self.batch.value_size == 1:
            self.maker.table = small_numbers
        return self.batch.count != 0

    def __iter__(self):
        return self

    def __next__(self):
        if self.maker.busy or self.row == self.batch.count:
            if not self.refill(TUPLE_BYTES):
                raise StopIteration
        self.row += 1
        if self.maker.table and self.convert is None:
            return tuple_of_row(&self.maker, &self.batch, self.row - 1)
        return self.solution(self.row - 1)

    cdef object solution(self, size_t row):
        cdef size_t i
        cdef object value
        if self.maker.table:
            return self.convert(tuple_of_row(&self.maker, &self.batch, row))
        cdef list values = []
        self.maker.busy = True
        try:
            for i in range(bkt_batch_length(&self.batch, row)):
                value = bkt_batch_value(&self.batch, row, i)
                values.append(value if self.table is None else self.table[value])
        finally:
            self.maker.busy = False
        return tuple(values) if self.convert is None else self.convert(tuple(values))

    cdef bint writes_directly(self) noexcept:
        return self.filler != NULL and not self.problem.ragged

    def read_into(self, array):
        """Fills the rows of an array of the right width and type, and returns how many."""
        cdef View view = View(array)
        cdef size_t rows = len(array), done = 0, count = 1
        cdef size_t stride = view.buffer.len // rows if rows else 0
        cdef char *values = <char *>view.buffer.buf
        while done < rows and count:
            if not self.writes_directly() and self.row == self.batch.count:
                if not self.refill(ARRAY_BYTES):
                    break
            if stride != self.batch.width * self.batch.value_size or self.batch.starts:
                raise RuntimeError("the array does not fit the rows")
            if self.writes_directly():
                PyErr_CheckSignals()
                count = min(rows - done, self.rows_in(ARRAY_BYTES))
                with nogil:
                    count = self.fill(values + done * stride, count, NULL)
            else:
                count = min(rows - done, self.batch.count - self.row)
                memcpy(
                    values + done * stride,
                    <const char *>self.batch.values + self.row * stride,
                    count * stride,
                )
                self.row += count
            done += count
        return done

    def next_array(self, size=None):
        """At most `size` rows, or None at the end. It never holds rows back over a pull, since
        a checkpoint counts them as delivered."""
        cdef size_t rows = SIZE_MAX if size is None else whole(size, "size", 1, SIZE_MAX)
        if self.writes_directly():
            rows = min(rows, self.rows_in(ARRAY_BYTES if size is None else ARRAY_BYTES << 9))
        elif self.row == self.batch.count and not self.refill(ARRAY_BYTES):
            return None
        else:
            rows = min(rows, self.batch.count - self.row)
            if self.batch.starts:
                return self.padded_array(rows)
        array = new_array(rows, self.batch.width, "u", self.batch.value_size)
        count = self.read_into(array)
        return array if count == rows else array[:count].copy() if count else None

    def whole_array(self, dict options):
        """All rows, written in place where their number is known at once; otherwise None."""
        if not self.writes_directly():
            return None
        count = self.problem.count(options)
        if count * (self.batch.width + 1) * self.batch.value_size >= SIZE_MAX // 2:
            raise MemoryError("there are too many solutions for one array")
        array = new_array(count, self.batch.width, "u", self.batch.value_size)
        self.read_into(array)
        return array

    cdef object padded_array(self, size_t most):
        """Ends early where a long row would make the array mostly padding."""
        cdef size_t rows = 0, width = 0, wider, row, i
        cdef bkt_batch batch = self.batch
        while rows < most:
            wider = max(width, bkt_batch_length(&batch, self.row + rows))
            if rows and (rows + 1) * wider > 4 * ARRAY_BYTES:
                break
            width = wider
            rows += 1
        array = new_array(rows, width, "i", 2 if batch.value_size == 1 else 4)
        cdef View view = View(array)
        cdef int16_t *narrow = <int16_t *>view.buffer.buf
        cdef int32_t *wide = <int32_t *>view.buffer.buf
        memset(view.buffer.buf, -1, view.buffer.len)
        for row in range(rows):
            for i in range(bkt_batch_length(&batch, self.row + row)):
                if batch.value_size == 1:
                    narrow[row * width + i] = bkt_batch_value(&batch, self.row + row, i)
                else:
                    wide[row * width + i] = bkt_batch_value(&batch, self.row + row, i)
        self.row += rows
        return array
