# Sums and exact cover.

def sums(list amounts, tuple condition, sizes, bint repeat, bint distinct, bytes roles, labels,
         dict options):
    cdef Run run = Run(options)
    cdef Problem problem = Problem()
    cdef Strings texts = Strings(amounts), names
    cdef bkt_sums_spec spec
    memset(&spec, 0, sizeof(spec))
    spec.count, spec.amounts = len(amounts), texts.pointers
    spec.repeat, spec.distinct = repeat, distinct
    equal, tolerance, closest, less_than, at_most, at_least = condition
    spec.equal, spec.tolerance = c_string(equal), c_string(tolerance)
    spec.closest, spec.less_than = c_string(closest), c_string(less_than)
    spec.at_most, spec.at_least = c_string(at_most), c_string(at_least)
    if sizes is not None:
        spec.sized = True
        spec.min_size = whole(sizes[0], "k", 0, SIZE_MAX - 1)
        spec.max_size = SIZE_MAX if sizes[1] is None else whole(sizes[1], "k", 0, SIZE_MAX - 1)
    if roles is not None:
        spec.roles = roles
    if labels is not None:
        names = Strings([label_of(label) for label in labels])
        spec.labels = names.pointers
    run.leave()
    run.finish(bkt_sums(&spec, &run.options, &problem.handle, &run.error))
    return problem


def explain_sums(Problem problem not None, size_t amounts, dict options):
    cdef Run run = Run(options)
    cdef bkt_sums_explanation found
    cdef size_t i
    run.leave()
    try:
        run.finish(bkt_sums_explain(problem.handle, &run.options, &found, &run.error))
        sizes = {}
        for i in range(found.size_count):
            sizes[found.sizes[i].size] = integer_of(
                found.sizes[i].count, strlen(found.sizes[i].count)
            )
        return sizes, (<char *>found.roles)[:amounts] if found.roles else b""
    finally:
        bkt_sums_explanation_clear(&found)


@cython.final
cdef class CoverBuilder:
    """Numbers items and colours, which are any hashable objects, as they come."""

    cdef bkt_cover *cover
    cdef bkt_error error
    cdef dict items, colours
    cdef public bint open  # whether an item that was not declared becomes a primary one

    def __cinit__(self):
        self.cover = bkt_cover_new()
        self.items, self.colours = {}, {None: 0}

    def __dealloc__(self):
        bkt_cover_free(self.cover)

    cdef object declare(self, item):
        if item in self.items:
            raise ValueError(f"the item {item!r} is named twice")
        return self.items.setdefault(item, len(self.items))

    cpdef object add_primary(self, item, least, most):
        cdef uint32_t low = whole(least, "a multiplicity", 0, UINT32_MAX)
        cdef uint32_t high = (
            UINT32_MAX if most is None else whole(most, "a multiplicity", 0, UINT32_MAX)
        )
        require(bkt_cover_add_primary(self.cover, 1, low, high, &self.error), &self.error)
        return self.declare(item)

    def add_secondary(self, item):
        require(bkt_cover_add_secondary(self.cover, 1, &self.error), &self.error)
        self.declare(item)

    def add_option(self, tuple items, tuple colours):
        cdef size_t count = len(items), i
        cdef uint32_t *numbers = <uint32_t *>allocate(2 * count, sizeof(uint32_t))
        try:
            for i in range(count):
                number = self.items.get(items[i])
                if number is None and not self.open:
                    raise ValueError(f"{items[i]!r} is neither a primary nor a secondary item")
                numbers[i] = self.add_primary(items[i], 1, 1) if number is None else number
                numbers[count + i] = (
                    self.colours.setdefault(colours[i], len(self.colours)) if colours else 0
                )
            require(
                bkt_cover_add_option(self.cover, numbers, numbers + count, count, &self.error),
                &self.error,
            )
        finally:
            free(numbers)

    def label_option(self, name):
        cdef bytes label = label_of(name)
        require(bkt_cover_label_option(self.cover, label, len(label), &self.error), &self.error)

    def problem(self):
        cdef Problem problem = Problem()
        cdef bkt_status status
        with nogil:
            status = bkt_cover_problem(self.cover, &problem.handle, &self.error)
        require(status, &self.error)
        return problem
