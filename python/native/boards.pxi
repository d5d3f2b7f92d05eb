# Queens, paths and tilings.

def queens(size, bint unique):
    cdef Problem problem = Problem()
    cdef bkt_error error
    cdef size_t side = whole(size, "the size", 0, SIZE_MAX)
    require(bkt_queens(side, unique, &problem.handle, &error), &error)
    return problem


def queens_board(bytes text not None, bint unique):
    cdef Problem problem = Problem()
    cdef bkt_error error
    require(bkt_queens_parse(text, len(text), unique, &problem.handle, &error), &error)
    return problem


@cython.final
cdef class Maze:
    """An open rectangle, or what a file's bytes hold."""

    cdef bkt_maze maze

    def __dealloc__(self):
        if self.maze.cells:
            bkt_maze_clear(&self.maze)

    @property
    def shape(self):
        return self.maze.rows, self.maze.columns


def open_maze(rows, columns):
    cdef Maze made = Maze()
    made.maze.rows = whole(rows, "the number of rows", 0, UINT32_MAX)
    made.maze.columns = whole(columns, "the number of columns", 0, UINT32_MAX)
    return made


def parse_maze(bytes contents not None, wall):
    cdef Maze made = Maze()
    cdef bkt_maze maze
    cdef bkt_error error
    cdef bkt_status status
    cdef bkt_wall_digit digit = BKT_WALL_UNSTATED
    cdef const char *data = contents
    cdef size_t size = len(contents)
    if wall is not None:
        if wall not in (0, 1):
            raise ValueError("wall must be 0 or 1")
        digit = BKT_WALL_1 if wall else BKT_WALL_0
    with nogil:
        status = bkt_maze_parse(data, size, digit, &maze, &error)
    require(status, &error)
    made.maze = maze
    return made


cdef bkt_cell cell_of(position, str name) except *:
    row, column = position
    return bkt_cell(
        whole(row, f"the row of the {name}", 0, UINT32_MAX - 1),
        whole(column, f"the column of the {name}", 0, UINT32_MAX - 1),
    )


cdef unsigned moves_of(str moves) except? 0:
    cdef unsigned found = 0
    cdef bkt_error error
    if moves is not None:
        require(bkt_moves_parse(c_string(moves), &found, &error), &error)
    return found


def paths(Maze board not None, start, goal, str moves, bint shortest, bint hamiltonian, least,
          most, bint cells):
    cdef Problem problem = Problem()
    cdef bkt_error error
    cdef bkt_status status
    cdef bkt_maze maze = board.maze
    cdef bkt_paths_rules rules
    memset(&rules, 0, sizeof(rules))
    if start is not None:
        maze.has_start, maze.start = True, cell_of(start, "start")
    if goal is not None:
        maze.has_goal, maze.goal = True, cell_of(goal, "goal")
    rules.moves = moves_of(moves)
    rules.shortest, rules.hamiltonian, rules.cells = shortest, hamiltonian, cells
    rules.min_length = whole(least, "length", 0, UINT64_MAX)
    if most is not None:
        rules.has_max_length, rules.max_length = True, whole(most, "length", 0, UINT64_MAX)
    with nogil:
        status = bkt_paths_problem(&maze, &rules, &problem.handle, &error)
    require(status, &error)
    return problem


def tile(Maze board not None, layers, pieces, bint repeat, bint one_sided, bint unique):
    """`pieces` is the name of a set, as a str, or drawings, as bytes."""
    cdef Problem problem = Problem()
    cdef bkt_error error
    cdef bkt_status status
    cdef bkt_tile_pieces found
    cdef bkt_tile_rules rules = bkt_tile_rules(repeat, one_sided, unique)
    cdef bkt_tile_shape shape = bkt_tile_shape(
        board.maze.rows,
        board.maze.columns,
        whole(layers, "the number of layers", 0, UINT32_MAX),
        board.maze.cells,
    )
    if isinstance(pieces, str):
        require(bkt_tile_pieces_named(c_string(pieces), &found, &error), &error)
    else:
        require(bkt_tile_pieces_parse(<bytes?>pieces, len(pieces), &found, &error), &error)
    with nogil:
        status = bkt_tile_problem(&shape, &found, &rules, &problem.handle, &error)
        bkt_tile_pieces_clear(&found)
    require(status, &error)
    return problem


def tile_label(Problem problem not None, uint32_t value):
    cdef char label[BKT_TILE_LABEL_SIZE]
    cdef size_t size = bkt_tile_label(problem.handle, value, label)
    return label[:size].decode()
