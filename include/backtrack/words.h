/* Words on a board of letters: the paths of one word, the words of a list, and Boggle scores. See
 * docs/words.md. All text is UTF-8, and is compared case-folded and in NFC. A letter is a character
 * with its accents, as a reader would count it. Text of lines may have a byte order mark and any
 * line ending. */
#ifndef BACKTRACK_WORDS_H
#define BACKTRACK_WORDS_H

#include "backtrack/grid.h"
#include "backtrack/search.h"

#define BKT_MAX_BOARD_CELLS 16777216
#define BKT_MAX_WORD_LETTERS 65535
#define BKT_MAX_WORD_LIST_BYTES 134217728

/* Zero is the default of every field, and NULL gives all the defaults. */
typedef struct bkt_word_rules {
    unsigned moves;    /* BKT_MOVES_4 or BKT_MOVES_8; default 4, but 8 with the next two */
    bool straight;     /* a word keeps its direction */
    bool boggle;       /* a "q" cell reads "qu" */
    size_t min_length; /* in letters; default 1, but 3 with `boggle` */
} bkt_word_rules;

/* The cells, row by row. Each is a letter, several letters that are used together ("qu"), or "?"
 * for any one letter. A problem keeps no pointer into it. */
typedef struct bkt_board {
    size_t rows, columns;
    const char *const *cells;
} bkt_board;

/* Reads rows that are split by newlines or '/', with or without spaces or commas between cells. */
BKT_API bkt_status bkt_board_read(const char *text, size_t size, bkt_board **board,
                                  bkt_error *error);

/* Only for a board from bkt_board_read. */
BKT_API void bkt_board_free(bkt_board *board);

/* A row is a path that spells the word and uses no cell twice, as cell numbers (row * columns +
 * column). Rows are ragged if a cell has several letters. */
BKT_API bkt_status bkt_word_paths(const bkt_board *board, const char *word,
                                  const bkt_word_rules *rules, bkt_problem **problem,
                                  bkt_error *error);

/* A word list never changes, so problems and threads may share one. It must outlive them. */
typedef struct bkt_word_list bkt_word_list;

/* Makes a list of text with one word a line. Blank lines and spaces around words are dropped. */
BKT_API bkt_status bkt_word_list_new(const char *text, size_t size, bkt_word_list **list,
                                     bkt_error *error);
BKT_API void bkt_word_list_free(bkt_word_list *list);

/* The distinct words, case-folded, numbered from 0 in code point order. */
BKT_API size_t bkt_word_list_size(const bkt_word_list *list);
BKT_API const char *bkt_word_list_word(const bkt_word_list *list, size_t number);

/* A row is one value: the number of a word that is on the board. They come in rising order. */
BKT_API bkt_status bkt_words_on_board(const bkt_board *board, const bkt_word_list *list,
                                      const bkt_word_rules *rules, bkt_problem **problem,
                                      bkt_error *error);

/* Scores text with one board a line: square, or rows split by '/'. Blank lines are passed over.
 * A row is one 32-bit value, a board's score: 1 point for each word of 3 or 4 letters, 2 for 5,
 * 3 for 6, 5 for 7 and 11 for more. For Boggle itself, set rules->boggle. */
BKT_API bkt_status bkt_board_scores(const char *text, size_t size, const bkt_word_list *list,
                                    const bkt_word_rules *rules, bkt_problem **problem,
                                    bkt_error *error);

#endif
