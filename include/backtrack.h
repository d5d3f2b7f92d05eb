/* The whole library. A program may instead include only the headers that it uses. */
#ifndef BACKTRACK_H
#define BACKTRACK_H

#include "backtrack/arrangements.h"
#include "backtrack/cover.h"
#include "backtrack/grid.h"
#include "backtrack/latin.h"
#include "backtrack/maze.h"
#include "backtrack/model.h"
#include "backtrack/paths.h"
#include "backtrack/picture.h"
#include "backtrack/queens.h"
#include "backtrack/search.h"
#include "backtrack/status.h"
#include "backtrack/sudoku.h"
#include "backtrack/sums.h"
#include "backtrack/tile.h"
#include "backtrack/trace.h"
#include "backtrack/walk.h"
#include "backtrack/words.h"

#endif
