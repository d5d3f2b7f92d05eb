# Subsets, combinations and permutations.

@cython.final
@cython.no_gc_clear
cdef class Arrangement(Problem):
    cdef tuple items
    cdef View keys
    cdef readonly bint tells_apart
    cdef bint ordered, repeat
    cdef size_t least, most
    cdef uint64_t sample, seed
    cdef object prune, skip
    cdef Run run

    cdef Arrangement made(self, bint named):
        cdef bkt_items items
        cdef bkt_error error
        cdef Strings names
        memset(&items, 0, sizeof(items))
        items.count = len(self.items)
        items.positions = self.keys is None
        if self.keys is not None:
            items.keys = <const uint64_t *>self.keys.buffer.buf
        if named:
            names = Strings([label_of(item) for item in self.items])
            items.names = names.pointers
        if self.prune is not None:
            items.accept = accept_prefix
            items.user = <void *>self
        items.repeat, items.sample, items.seed = self.repeat, self.sample, self.seed
        items.skip = c_string(self.skip)
        if self.ordered:
            require(bkt_permutations(&items, self.least, self.most, &self.handle, &error), &error)
        else:
            require(bkt_subsets(&items, self.least, self.most, &self.handle, &error), &error)
        self.fillable = self.prune is None and self.skip is None and not self.sample
        self.ragged = self.least != self.most
        return self

    cdef Problem bound_to(self, Run run, Purpose purpose):
        if self.prune is None and purpose != TRACING:
            return self
        cdef Arrangement twin = Arrangement()
        twin.items, twin.keys, twin.prune, twin.skip = self.items, self.keys, self.prune, self.skip
        twin.ordered, twin.repeat = self.ordered, self.repeat
        twin.least, twin.most = self.least, self.most
        twin.sample, twin.seed = self.sample, self.seed
        if self.prune is not None:
            twin.run = run
            run.call_python()
        return twin.made(purpose == TRACING)

    def rank(self, indices, dict options):
        cdef View row = View(indices)
        cdef size_t size = len(indices)
        cdef Run run = Run(options)
        cdef Problem bound = self.bound_to(run, COUNTING)
        cdef bkt_result result
        run.leave()
        cdef bkt_status status = bkt_arrangement_rank(
            bound.handle, <const uint32_t *>row.buffer.buf, size, &run.options, &result, &run.error
        )
        return run.finish_count(status, &result)


cdef cbool accept_prefix(void *user, const uint32_t *prefix, size_t size) noexcept with gil:
    cdef Arrangement problem = <Arrangement>user
    cdef size_t i
    if problem.run.failure is not None:
        return False
    try:
        return not problem.prune(tuple([problem.items[prefix[i]] for i in range(size)]))
    except BaseException as exception:
        problem.run.fail(exception)
        return False


def arrangement(tuple items, keys, bint positions, bint ordered, least, most, bint repeat, prune,
                skip, sample, seed):
    cdef Arrangement problem = Arrangement()
    problem.items, problem.prune, problem.skip = items, prune, skip
    problem.keys = None if keys is None else View(keys)
    problem.tells_apart, problem.ordered, problem.repeat = positions, ordered, repeat
    problem.least = whole(least, "k", 0, SIZE_MAX - 1)
    problem.most = SIZE_MAX if most is None else whole(most, "k", 0, SIZE_MAX - 1)
    if sample is not None:
        problem.sample = whole(sample, "sample", 1, UINT64_MAX)
        problem.seed = whole(seed, "seed", 0, UINT64_MAX)
    return problem.made(False)
