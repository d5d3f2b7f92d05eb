/* Queens boards from files. */
#ifndef BKT_FORMATS_QUEENS_H
#define BKT_FORMATS_QUEENS_H

#include "backtrack/queens.h"
#include "formats/input.h"

bkt_status bkt_queens_read(bkt_input *input, bool unique, bkt_problem **problem, bkt_error *error);

#endif
