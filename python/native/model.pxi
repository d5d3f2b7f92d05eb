# A user's class as a model. To the library a choice is its place in its node's list, and a
# solution is a ticket for the Python object.

from copy import deepcopy

from backtrack._inputs import in_fixed_order
from backtrack._pictures import Grid, digest_of


cdef object method_of(model, str name):
    method = getattr(model, name, None)
    return method if callable(method) else None


@cython.final
@cython.no_gc_clear
cdef class ModelProblem(Problem):
    cdef object model
    cdef size_t max_choices
    cdef Run run
    cdef bint checking
    cdef dict solutions  # by ticket, until they are delivered; None if they never are
    cdef uint32_t ticket

    def __cinit__(self, model):
        cdef bkt_model callbacks
        cdef bkt_error error
        for name in ("choices", "apply", "undo", "solved"):
            if method_of(model, name) is None:
                raise TypeError(f"a model needs the method {name}()")
        self.model = model
        self.max_choices = whole(getattr(model, "max_choices", 1 << 16), "max_choices", 1, SIZE_MAX)
        fingerprint = getattr(model, "fingerprint", None)
        if callable(fingerprint):
            fingerprint = fingerprint()
        memset(&callbacks, 0, sizeof(callbacks))
        callbacks.open, callbacks.close = open_state, close_state
        callbacks.choices, callbacks.solved = list_choices, is_solved
        callbacks.apply, callbacks.undo = apply_choice, undo_choice
        callbacks.row, callbacks.name, callbacks.describe = write_row, name_choice, describe_state
        if method_of(model, "refuse") is not None:
            callbacks.refuse = refuse_choice
        callbacks.max_choices, callbacks.max_row = self.max_choices, 1
        callbacks.state_size = sizeof(uint64_t)
        callbacks.fingerprint = c_string(fingerprint)
        require(bkt_model_problem(&callbacks, <void *>self, &self.handle, &error), &error)

    cdef Problem bound_to(self, Run run, Purpose purpose):
        cdef ModelProblem twin = ModelProblem(self.model)
        twin.run = run
        twin.checking = purpose == TRACING or run.options.check
        twin.solutions = {} if purpose == LISTING else None
        run.call_python()
        # A count that reports progress shuffles its tasks, unless it has a limit. In tree order
        # each node is asked for its choices once, so that they may come in any order. Signals
        # are seen by the model's own code.
        if run.progress is None:
            run.options.progress = NULL
        elif purpose == COUNTING and not (
            run.options.limit or run.options.checkpoint or run.options.shards
        ):
            run.options.limit = UINT64_MAX - 1
        return twin

    cdef object converter(self, convert):
        solutions = self.solutions
        return lambda row: solutions.pop(row[0])


@cython.final
@cython.internal
cdef class Walk:
    """A copy of the model, and where it is in the tree."""

    cdef ModelProblem problem
    cdef object choices, apply, undo, solved, refuse, name, describe, solution
    cdef list path  # the choices made
    # The lists of the nodes on the latest path, and the place taken in each. They outlast an
    # undo, because the driver goes back down the same way after each slice of work.
    cdef list lists, places

    def __cinit__(self, ModelProblem problem):
        model = deepcopy(problem.model)
        self.problem = problem
        self.choices, self.solved = model.choices, model.solved
        self.apply, self.undo = model.apply, model.undo
        self.refuse, self.name = method_of(model, "refuse"), method_of(model, "name")
        self.describe, self.solution = method_of(model, "describe"), method_of(model, "solution")
        self.path, self.lists, self.places = [], [], []

    cdef bint failed(self) noexcept:
        return self.problem.run.failure is not None

    cdef void fail(self, exception) noexcept:
        self.problem.run.fail(exception)

    cdef object choice(self, uint32_t place):
        return (<tuple>self.lists[len(self.path)])[place]

    cdef tuple ask_choices(self):
        cdef tuple choices = in_fixed_order(self.choices())
        if <size_t>len(choices) > self.problem.max_choices:
            raise ModelError(
                f"a node has {len(choices)} choices; give the model a max_choices of that or more"
            )
        return choices


cdef struct State:
    uint64_t digest  # of the node's choices and refusals, which the undo check compares
    PyObject *walk


cdef inline Walk walk_of(void *state):
    return <Walk>(<State *>state).walk


cdef void *open_state(void *user) noexcept with gil:
    cdef State *state
    try:
        walk = Walk(<ModelProblem>user)
        state = <State *>allocate(1, sizeof(State))
        Py_INCREF(walk)
        state[0] = State(0, <PyObject *>walk)
        return state
    except BaseException as exception:
        (<ModelProblem>user).run.fail(exception)
        return NULL


cdef void close_state(void *state) noexcept with gil:
    Py_DECREF(walk_of(state))
    free(state)


cdef size_t list_choices(void *state, uint32_t *places) noexcept with gil:
    cdef Walk walk = walk_of(state)
    cdef size_t count, place
    if walk.failed():
        return 0
    try:
        if walk.problem.checking or len(walk.lists) == len(walk.path):
            choices = walk.ask_choices()
            if walk.problem.checking:
                (<State *>state).digest = digest_of(choices, walk.refuse)
            if len(walk.lists) == len(walk.path):
                walk.lists.append(choices)
        count = len(<tuple>walk.lists[len(walk.path)])
        for place in range(count):
            places[place] = place
        return count
    except BaseException as exception:
        walk.fail(exception)
        return 0


cdef void apply_choice(void *state, uint32_t place) noexcept with gil:
    cdef Walk walk = walk_of(state)
    cdef Py_ssize_t depth = len(walk.path)
    if walk.failed():
        return
    try:
        choice = walk.choice(place)
        if len(walk.places) == depth or walk.places[depth] != place:
            while len(walk.places) > depth:
                walk.places.pop()
            while len(walk.lists) > depth + 1:
                walk.lists.pop()
            walk.places.append(place)
        walk.path.append(choice)
        walk.apply(choice)
    except BaseException as exception:
        walk.fail(exception)


cdef void undo_choice(void *state, uint32_t place) noexcept with gil:
    cdef Walk walk = walk_of(state)
    if walk.failed():
        return
    try:
        walk.undo(walk.path.pop())
    except BaseException as exception:
        walk.fail(exception)


cdef cbool is_solved(void *state) noexcept with gil:
    cdef Walk walk = walk_of(state)
    try:
        return not walk.failed() and bool(walk.solved())
    except BaseException as exception:
        walk.fail(exception)
        return False


cdef int write_label(char *buffer, value) except -1:
    cdef bytes label = label_of(value)
    snprintf(buffer, BKT_LABEL_SIZE, "%s", <const char *>label)
    return 0


cdef cbool refuse_choice(void *state, uint32_t place, char *reason) noexcept with gil:
    cdef Walk walk = walk_of(state)
    if walk.failed():
        return True
    try:
        answer = walk.refuse(walk.choice(place))
        if reason and isinstance(answer, str):
            write_label(reason, answer)
        return bool(answer)
    except BaseException as exception:
        walk.fail(exception)
        return True


cdef void name_choice(void *state, uint32_t place, char *name) noexcept with gil:
    cdef Walk walk = walk_of(state)
    name[0] = 0
    if walk.failed():
        return
    try:
        choice = walk.choice(place)
        write_label(name, choice if walk.name is None else walk.name(choice))
    except BaseException as exception:
        walk.fail(exception)


cdef size_t write_row(void *state, uint32_t *values) noexcept with gil:
    cdef Walk walk = walk_of(state)
    cdef ModelProblem problem = walk.problem
    problem.ticket += 1
    values[0] = problem.ticket
    try:
        if problem.solutions is not None and not walk.failed():
            # What solution() returns is often the very list that the search goes on changing.
            problem.solutions[problem.ticket] = (
                tuple(walk.path) if walk.solution is None else deepcopy(walk.solution())
            )
    except BaseException as exception:
        walk.fail(exception)
    return 1


cdef int draw_grid(bkt_picture *picture, grid) except -1:
    cdef list rows = [list(cells) for cells in grid.rows]
    cdef bytes label
    bkt_picture_grid(
        picture,
        len(rows),
        max([len(cells) for cells in rows], default=0),
        BKT_GRID_CHEQUERED if grid.chequered else BKT_GRID_PLAIN,
    )
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            label = b"" if cell is None else label_of(cell)
            if label == b"#":
                bkt_picture_cell(picture, row, column, BKT_MARK_WALL, "%s", <const char *>"")
            elif label not in (b"", b".", b" "):
                bkt_picture_cell(picture, row, column, BKT_MARK_CHOSEN, "%s", <const char *>label)
    for row, column in grid.path:
        bkt_picture_step(picture, row, column)
    return 0


cdef void describe_state(void *state, bkt_picture *picture) noexcept with gil:
    cdef Walk walk = walk_of(state)
    cdef bytes label
    if walk.failed():
        return
    try:
        shown = walk.path if walk.describe is None else walk.describe()
        if isinstance(shown, Grid):
            draw_grid(picture, shown)
            shown = shown.caption
        if not isinstance(shown, str):
            for item in in_fixed_order(shown):
                label = label_of(item)
                bkt_picture_item(picture, BKT_MARK_CHOSEN, "%s", <const char *>label)
        elif shown:
            label = label_of(shown)
            bkt_picture_caption(picture, "%s", <const char *>label)
    except BaseException as exception:
        walk.fail(exception)
