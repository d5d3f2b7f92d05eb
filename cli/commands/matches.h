/* Shows the matches of `sums`, and says whether there are others. */
#ifndef CLI_COMMANDS_MATCHES_H
#define CLI_COMMANDS_MATCHES_H

#include "backtrack/sums.h"
#include "command.h"

/* cli_solve for a problem made from the spec. `file` is NULL for numbers given as arguments. */
int cli_solve_sums(cli_call *call, const char *file, const bkt_sums_spec *spec,
                   bkt_problem *problem);

#endif
