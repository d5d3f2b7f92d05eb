# Words on boards.

cdef class Words:
    """A word list, as a sequence of its distinct, case-folded words."""

    cdef bkt_word_list *handle

    def __cinit__(self, bytes text not None):
        cdef bkt_error error
        cdef bkt_status status
        cdef bkt_word_list *made
        cdef const char *data = text
        cdef size_t size = len(text)
        with nogil:
            status = bkt_word_list_new(data, size, &made, &error)
        require(status, &error)
        self.handle = made

    def __dealloc__(self):
        bkt_word_list_free(self.handle)

    def __len__(self):
        return bkt_word_list_size(self.handle)

    def __getitem__(self, index):
        return bkt_word_list_word(self.handle, range(len(self))[PyNumber_Index(index)]).decode()


cdef bkt_word_rules word_rules(tuple rules) except *:
    moves, straight, boggle, min_length = rules
    return bkt_word_rules(
        moves_of(moves),
        straight,
        boggle,
        0 if min_length is None else whole(min_length, "min_length", 1, SIZE_MAX),
    )


cdef Problem words_problem(const bkt_board *board, wanted, tuple rules):
    cdef Problem problem = Problem()
    cdef bkt_error error
    cdef bkt_status status
    cdef bkt_word_rules read = word_rules(rules)
    if isinstance(wanted, Words):
        problem.borrowed = wanted
        status = bkt_words_on_board(board, (<Words>wanted).handle, &read, &problem.handle, &error)
    else:
        status = bkt_word_paths(board, c_string(wanted), &read, &problem.handle, &error)
    require(status, &error)
    return problem


def words_in_text(bytes text not None, wanted, tuple rules):
    """The problem, and the number of columns."""
    cdef bkt_board *board
    cdef bkt_error error
    require(bkt_board_read(text, len(text), &board, &error), &error)
    try:
        return words_problem(board, wanted, rules), board.columns
    finally:
        bkt_board_free(board)


def words_in_cells(list cells, size_t columns, wanted, tuple rules):
    cdef Strings texts = Strings(cells)
    cdef bkt_board board = bkt_board(
        <size_t>len(cells) // columns if columns else 0, columns, texts.pointers
    )
    return words_problem(&board, wanted, rules), columns


def board_scores(bytes text not None, Words words not None, tuple rules):
    cdef Problem problem = Problem()
    cdef bkt_error error
    cdef bkt_status status
    cdef bkt_word_rules read = word_rules(rules)
    cdef const char *data = text
    cdef size_t size = len(text)
    problem.borrowed = words
    with nogil:
        status = bkt_board_scores(data, size, words.handle, &read, &problem.handle, &error)
    require(status, &error)
    return problem
