# The public C headers, as far as the package uses them.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef extern from "backtrack/status.h" nogil:
    ctypedef bint cbool "bool"
    ctypedef enum bkt_status:
        BKT_OK, BKT_BAD_INPUT, BKT_BAD_MODEL, BKT_TIME_LIMIT, BKT_MEMORY_LIMIT, BKT_WRITE_FAILED
    ctypedef struct bkt_error:
        bkt_status status
        size_t line
        char message[512]
    const char *bkt_version()
    const char *bkt_instruction_set()

cdef extern from "backtrack/search.h" nogil:
    ctypedef struct bkt_problem
    ctypedef struct bkt_cancel
    ctypedef struct bkt_search
    ctypedef struct bkt_progress:
        double seconds, share, seconds_left, solutions, nodes_per_second
    ctypedef struct bkt_options:
        uint64_t limit
        unsigned threads
        cbool unordered, plain, check
        double time_limit, checkpoint_every
        size_t memory_limit
        bkt_cancel *cancel
        uint32_t shard, shards
        const char *checkpoint
        cbool (*progress)(void *, const bkt_progress *) noexcept
        cbool (*store)(void *, uint64_t *) noexcept
        void *user
    ctypedef struct bkt_result:
        char *count
    ctypedef struct bkt_batch:
        size_t count, width
        const void *values
        unsigned value_size
        const size_t *starts
    ctypedef struct bkt_guess:
        double value, error
    ctypedef struct bkt_estimate:
        bkt_guess solutions, nodes, seconds
        uint64_t probes
    void bkt_problem_free(bkt_problem *)
    bkt_cancel *bkt_cancel_new()
    void bkt_cancel_request(bkt_cancel *)
    void bkt_cancel_free(bkt_cancel *)
    void bkt_result_clear(bkt_result *)
    bkt_status bkt_count(const bkt_problem *, const bkt_options *, bkt_result *, bkt_error *)
    size_t bkt_batch_start(const bkt_batch *, size_t)
    size_t bkt_batch_length(const bkt_batch *, size_t)
    uint32_t bkt_batch_value(const bkt_batch *, size_t, size_t)
    bkt_status bkt_search_open(const bkt_problem *, const bkt_options *, bkt_search **, bkt_error *)
    bkt_status bkt_search_next(bkt_search *, bkt_batch *, bkt_error *)
    uint64_t bkt_search_position(const bkt_search *)
    void bkt_search_close(bkt_search *, bkt_result *)
    bkt_status bkt_estimate_search(const bkt_problem *, const bkt_options *, cbool, bkt_estimate *,
                                   bkt_error *)
    bkt_status bkt_merge(const char **, size_t, bkt_result *, bkt_error *)

cdef extern from "backtrack/trace.h" nogil:
    ctypedef enum bkt_trace_format:
        pass
    ctypedef struct bkt_trace_options:
        bkt_trace_format format
        size_t nodes
        const char *title
    bkt_status bkt_trace_format_of(const char *, bkt_trace_format *, bkt_error *)
    bkt_status bkt_trace(const bkt_problem *, const bkt_options *, const bkt_trace_options *,
                         char **, bkt_error *)

cdef extern from "backtrack/model.h" nogil:
    enum: BKT_LABEL_SIZE
    ctypedef struct bkt_picture
    ctypedef enum bkt_mark:
        BKT_MARK_PLAIN, BKT_MARK_CHOSEN, BKT_MARK_WALL
    ctypedef enum bkt_grid_style:
        BKT_GRID_PLAIN, BKT_GRID_CHEQUERED
    ctypedef struct bkt_model:
        void *(*open)(void *) noexcept
        void (*close)(void *) noexcept
        size_t (*choices)(void *, uint32_t *) noexcept
        void (*apply)(void *, uint32_t) noexcept
        void (*undo)(void *, uint32_t) noexcept
        cbool (*solved)(void *) noexcept
        cbool (*refuse)(void *, uint32_t, char *) noexcept
        size_t (*row)(void *, uint32_t *) noexcept
        void (*name)(void *, uint32_t, char *) noexcept
        void (*describe)(void *, bkt_picture *) noexcept
        size_t max_choices, max_row, state_size
        const char *fingerprint
    bkt_status bkt_model_problem(const bkt_model *, void *, bkt_problem **, bkt_error *)
    void bkt_picture_grid(bkt_picture *, size_t, size_t, bkt_grid_style)
    void bkt_picture_cell(bkt_picture *, size_t, size_t, bkt_mark, const char *, ...)
    void bkt_picture_step(bkt_picture *, size_t, size_t)
    void bkt_picture_item(bkt_picture *, bkt_mark, const char *, ...)
    void bkt_picture_caption(bkt_picture *, const char *, ...)

cdef extern from "backtrack/arrangements.h" nogil:
    ctypedef struct bkt_filler
    ctypedef struct bkt_items:
        size_t count
        const char **names
        const uint64_t *keys
        cbool positions, repeat
        cbool (*accept)(void *, const uint32_t *, size_t) noexcept
        void *user
        const char *skip
        uint64_t sample, seed
    bkt_status bkt_subsets(const bkt_items *, size_t, size_t, bkt_problem **, bkt_error *)
    bkt_status bkt_permutations(const bkt_items *, size_t, size_t, bkt_problem **, bkt_error *)
    bkt_status bkt_arrangement_rank(const bkt_problem *, const uint32_t *, size_t,
                                    const bkt_options *, bkt_result *, bkt_error *)
    bkt_status bkt_filler_open(const bkt_problem *, bkt_filler **, bkt_error *)
    void bkt_filler_close(bkt_filler *)
    unsigned bkt_filler_value_size(const bkt_filler *)
    size_t bkt_filler_width(const bkt_filler *)
    size_t bkt_fill(bkt_filler *, void *, size_t, size_t *)

cdef extern from "backtrack/queens.h" nogil:
    bkt_status bkt_queens(size_t, cbool, bkt_problem **, bkt_error *)
    bkt_status bkt_queens_parse(const char *, size_t, cbool, bkt_problem **, bkt_error *)

cdef extern from "backtrack/sums.h" nogil:
    ctypedef struct bkt_sums_spec:
        size_t count, min_size, max_size
        const char **amounts
        const char **labels
        const char *equal
        const char *tolerance
        const char *closest
        const char *less_than
        const char *at_most
        const char *at_least
        cbool sized, repeat, distinct
        const uint8_t *roles
    ctypedef struct bkt_sums_size:
        size_t size
        char *count
    ctypedef struct bkt_sums_explanation:
        char *count
        bkt_sums_size *sizes
        size_t size_count
        uint8_t *roles
    bkt_status bkt_sums(const bkt_sums_spec *, const bkt_options *, bkt_problem **, bkt_error *)
    bkt_status bkt_sums_explain(const bkt_problem *, const bkt_options *, bkt_sums_explanation *,
                                bkt_error *)
    void bkt_sums_explanation_clear(bkt_sums_explanation *)

cdef extern from "backtrack/cover.h" nogil:
    ctypedef struct bkt_cover
    bkt_cover *bkt_cover_new()
    void bkt_cover_free(bkt_cover *)
    bkt_status bkt_cover_add_primary(bkt_cover *, size_t, uint32_t, uint32_t, bkt_error *)
    bkt_status bkt_cover_add_secondary(bkt_cover *, size_t, bkt_error *)
    bkt_status bkt_cover_add_option(bkt_cover *, const uint32_t *, const uint32_t *, size_t,
                                    bkt_error *)
    bkt_status bkt_cover_label_option(bkt_cover *, const char *, size_t, bkt_error *)
    bkt_status bkt_cover_problem(const bkt_cover *, bkt_problem **, bkt_error *)

cdef extern from "backtrack/paths.h" nogil:
    ctypedef struct bkt_cell:
        uint32_t row, column
    ctypedef struct bkt_maze:
        uint32_t rows, columns
        const uint8_t *cells
        cbool has_start, has_goal
        bkt_cell start, goal
    ctypedef enum bkt_wall_digit:
        BKT_WALL_UNSTATED, BKT_WALL_0, BKT_WALL_1
    ctypedef struct bkt_paths_rules:
        unsigned moves
        cbool shortest, hamiltonian, has_max_length, cells
        uint64_t min_length, max_length
    bkt_status bkt_maze_parse(const void *, size_t, bkt_wall_digit, bkt_maze *, bkt_error *)
    void bkt_maze_clear(bkt_maze *)
    bkt_status bkt_moves_parse(const char *, unsigned *, bkt_error *)
    bkt_status bkt_paths_problem(const bkt_maze *, const bkt_paths_rules *, bkt_problem **,
                                 bkt_error *)

cdef extern from "backtrack/tile.h" nogil:
    enum: BKT_TILE_LABEL_SIZE
    ctypedef struct bkt_tile_shape:
        uint32_t rows, columns, layers
        const uint8_t *cells
    ctypedef struct bkt_tile_pieces:
        size_t count
    ctypedef struct bkt_tile_rules:
        cbool repeat, one_sided, unique
    bkt_status bkt_tile_pieces_named(const char *, bkt_tile_pieces *, bkt_error *)
    bkt_status bkt_tile_pieces_parse(const char *, size_t, bkt_tile_pieces *, bkt_error *)
    void bkt_tile_pieces_clear(bkt_tile_pieces *)
    bkt_status bkt_tile_problem(const bkt_tile_shape *, const bkt_tile_pieces *,
                                const bkt_tile_rules *, bkt_problem **, bkt_error *)
    size_t bkt_tile_label(const bkt_problem *, uint32_t, char *)

cdef extern from "backtrack/words.h" nogil:
    ctypedef struct bkt_word_list
    ctypedef struct bkt_word_rules:
        unsigned moves
        cbool straight, boggle
        size_t min_length
    ctypedef struct bkt_board:
        size_t rows, columns
        const char **cells
    bkt_status bkt_board_read(const char *, size_t, bkt_board **, bkt_error *)
    void bkt_board_free(bkt_board *)
    bkt_status bkt_word_paths(const bkt_board *, const char *, const bkt_word_rules *,
                              bkt_problem **, bkt_error *)
    bkt_status bkt_word_list_new(const char *, size_t, bkt_word_list **, bkt_error *)
    void bkt_word_list_free(bkt_word_list *)
    size_t bkt_word_list_size(const bkt_word_list *)
    const char *bkt_word_list_word(const bkt_word_list *, size_t)
    bkt_status bkt_words_on_board(const bkt_board *, const bkt_word_list *, const bkt_word_rules *,
                                  bkt_problem **, bkt_error *)
    bkt_status bkt_board_scores(const char *, size_t, const bkt_word_list *,
                                const bkt_word_rules *, bkt_problem **, bkt_error *)

cdef extern from "backtrack/latin.h" nogil:
    ctypedef struct bkt_sudoku_shape:
        unsigned size, box_rows, box_columns
        const uint32_t *regions
        cbool diagonal
    ctypedef enum bkt_sudoku_verdict:
        pass
    ctypedef enum bkt_sudoku_question:
        pass
    ctypedef enum bkt_sudoku_symmetry:
        pass
    ctypedef struct bkt_sudoku_puzzles:
        const uint8_t *grids
        size_t count
        bkt_sudoku_question question
        uint64_t limit
    ctypedef struct bkt_sudoku_wishes:
        uint64_t count, seed
        bkt_sudoku_symmetry symmetry
        bkt_sudoku_verdict difficulty
        unsigned least_clues, most_clues
    ctypedef struct bkt_sudoku_notation:
        unsigned size
        const char *symbols
        cbool latin
    ctypedef struct bkt_sudoku_grids:
        unsigned size
        size_t count
        uint8_t *cells
    bkt_status bkt_sudoku_parse(const char *, size_t, const bkt_sudoku_notation *,
                                bkt_sudoku_grids *, bkt_error *)
    void bkt_sudoku_grids_clear(bkt_sudoku_grids *)
    bkt_status bkt_sudoku(const bkt_sudoku_shape *, const uint8_t *, bkt_problem **, bkt_error *)
    bkt_status bkt_latin(unsigned, const uint8_t *, cbool, bkt_problem **, bkt_error *)
    bkt_status bkt_sudoku_set(const bkt_sudoku_shape *, const bkt_sudoku_puzzles *, bkt_problem **,
                              bkt_error *)
    bkt_status bkt_sudoku_generator(const bkt_sudoku_shape *, const bkt_sudoku_wishes *,
                                    bkt_problem **, bkt_error *)
