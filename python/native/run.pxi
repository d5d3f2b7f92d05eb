# A problem, and one call of the library on it: its options, the GIL, signals and exceptions.

from os import fsencode

from backtrack._reports import Estimate, Guess, Progress

cdef enum Purpose:
    COUNTING, LISTING, SAMPLING, TRACING


cdef double seconds_of(value, str name) except -1:
    if not value > 0:
        raise ValueError(f"{name} must be more than 0 seconds")
    return value


@cython.final
@cython.internal
@cython.no_gc_clear
cdef class Run:
    cdef bkt_options options
    cdef bkt_error error
    cdef object checkpoint, progress, store
    cdef object failure  # what a callback or a signal handler raised
    cdef bint calls_python
    cdef PyThreadState *suspended

    def __cinit__(self, dict options):
        self.options.user = <void *>self
        self.options.progress = on_progress
        for name, value in options.items():
            self.set(name, value)

    def __dealloc__(self):
        bkt_cancel_free(self.options.cancel)

    cdef int set(self, str name, value) except -1:
        cdef bint given = value is not None
        if name == "limit":
            self.options.limit = whole(value, name, 1, UINT64_MAX - 1) if given else 0
        elif name == "threads":
            self.options.threads = whole(value, name, 1, UINT_MAX) if given else 0
        elif name == "time_limit":
            self.options.time_limit = seconds_of(value, name) if given else 0
        elif name == "memory_limit":
            self.options.memory_limit = whole(value, name, 1, SIZE_MAX) if given else 0
        elif name == "unordered":
            self.options.unordered = value
        elif name == "plain":
            self.options.plain = value
        elif name == "check":
            self.options.check = value
        elif name == "shard":
            if given:
                index, count = value
                self.options.shard = whole(index, "a shard's index", 0, UINT32_MAX)
                self.options.shards = whole(count, "the number of shards", 1, UINT32_MAX)
        elif name == "checkpoint":
            self.checkpoint = fsencode(value) if given else None
            self.options.checkpoint = c_string(self.checkpoint)
        elif name == "checkpoint_every":
            self.options.checkpoint_every = seconds_of(value, name) if given else 0
        elif name == "progress":
            self.progress = value
        elif name == "store":
            self.store = value
            if given:
                self.options.store = on_store
        else:
            raise TypeError(f"unexpected keyword argument {name!r}")
        return 0

    cdef int call_python(self) except -1:
        """Prepares for Python code at every node. That runs on this thread and keeps the GIL:
        the interpreter shares it out, where taking it afresh could cost 5 ms a node."""
        self.calls_python = True
        self.options.threads = 1
        self.options.cancel = bkt_cancel_new()
        if not self.options.cancel:
            raise MemoryError("out of memory")
        return 0

    cdef void fail(self, exception) noexcept:
        """Cancelling also keeps the work since the failure out of any checkpoint."""
        if self.failure is None:
            self.failure = exception
        if self.options.cancel:
            bkt_cancel_request(self.options.cancel)

    cdef void leave(self) noexcept:
        """Between this and `resume`, only C may run."""
        if not self.calls_python:
            self.suspended = PyEval_SaveThread()

    cdef object resume(self, bkt_status status):
        """Returns the exception that the call ended in, or None."""
        if not self.calls_python:
            PyEval_RestoreThread(self.suspended)
        failure, self.failure = self.failure, None
        if status == BKT_WRITE_FAILED and failure is not None:
            unsaved = exception_of(&self.error)
            failure.add_note(str(unsaved))
        if failure is None and status != BKT_OK:
            return exception_of(&self.error)
        return failure

    cdef int finish(self, bkt_status status) except -1:
        failure = self.resume(status)
        if failure is not None:
            raise failure
        return 0

    cdef object finish_count(self, bkt_status status, bkt_result *result):
        failure = self.resume(status)
        count = take_count(result)
        if failure is None:
            return count
        if status == BKT_TIME_LIMIT and isinstance(failure, TimeLimitError):
            failure.count = count
        raise failure


cdef cbool on_progress(void *user, const bkt_progress *now) noexcept with gil:
    cdef Run run = <Run>user
    try:
        PyErr_CheckSignals()
        if run.progress is not None:
            run.progress(Progress(
                now.seconds,
                now.share,
                now.seconds_left if now.seconds_left >= 0 else None,
                now.solutions if now.solutions >= 0 else None,
                now.nodes_per_second,
            ))
        return True
    except BaseException as exception:
        run.fail(exception)
        return False


cdef cbool on_store(void *user, uint64_t *position) noexcept with gil:
    cdef Run run = <Run>user
    try:
        position[0] = whole(run.store(), "the position that store returns", 0, UINT64_MAX)
        return True
    except BaseException as exception:
        run.fail(exception)
        return False


def check_options(dict options):
    Run(options)


@cython.no_gc_clear
cdef class Problem:
    cdef bkt_problem *handle
    cdef object borrowed  # what the handle points into
    cdef bint fillable, ragged  # of arrangements that bkt_fill can write

    def __dealloc__(self):
        bkt_problem_free(self.handle)

    cdef Problem bound_to(self, Run run, Purpose purpose):
        """A problem with Python callbacks is made afresh for each run, to report failures to it."""
        return self

    cdef object converter(self, convert):
        return convert

    def count(self, dict options):
        cdef Run run = Run(options)
        cdef Problem bound = self.bound_to(run, COUNTING)
        cdef bkt_result result
        run.leave()
        cdef bkt_status status = bkt_count(bound.handle, &run.options, &result, &run.error)
        return run.finish_count(status, &result)

    def estimate(self, dict options, bint listing):
        cdef Run run = Run(options)
        cdef Problem bound = self.bound_to(run, SAMPLING)
        cdef bkt_estimate found
        run.leave()
        run.finish(bkt_estimate_search(bound.handle, &run.options, listing, &found, &run.error))
        return Estimate(
            Guess(found.solutions.value, found.solutions.error),
            Guess(found.nodes.value, found.nodes.error),
            Guess(found.seconds.value, found.seconds.error),
            found.probes,
        )

    def trace(self, dict options, path, nodes, title):
        """The document in the format of the path's extension, and the model's fault or None."""
        cdef Run run = Run(options)
        cdef Problem bound = self.bound_to(run, TRACING)
        cdef bkt_trace_options trace
        cdef char *document = NULL
        require(bkt_trace_format_of(c_string(path), &trace.format, &run.error), &run.error)
        trace.nodes = 0 if nodes is None else whole(nodes, "nodes", 1, SIZE_MAX)
        trace.title = c_string(title)
        run.leave()
        cdef bkt_status status = bkt_trace(
            bound.handle, &run.options, &trace, &document, &run.error
        )
        try:
            failure = run.resume(status)
            if failure is not None and not (document and status == BKT_BAD_MODEL):
                raise failure
            return document.decode("utf-8", "replace"), failure
        finally:
            free(document)


def merge(list paths):
    cdef Strings names = Strings(paths)
    cdef bkt_result result
    cdef Run run = Run({})
    cdef size_t count = len(paths)
    memset(&result, 0, sizeof(result))
    run.leave()
    return run.finish_count(bkt_merge(names.pointers, count, &result, &run.error), &result)
