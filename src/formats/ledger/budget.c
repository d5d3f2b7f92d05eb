#include "formats/ledger/budget.h"

#include "search/machine.h"
#include "search/memory.h"

/* What reading keeps, with the spare room of buffers that grow. */
enum { BYTES_PER_BYTE = 2, BYTES_PER_CELL = 12, BYTES_PER_LINE = 160 };
enum { STEPS_BETWEEN_LOOKS = 1024 };

bkt_status bkt_budget_admit(const bkt_budget *budget, bkt_text text, char delimiter,
                            bkt_error *error) {
    size_t lines = 0, delimiters = 0;
    for (size_t i = 0; i < text.size; i++) {
        lines += text.data[i] == '\n';
        delimiters += text.data[i] == delimiter;
    }
    if (lines > BKT_LEDGER_MAX_LINES)
        return bkt_fail_at(error, 0, "%zu lines are more than the limit of %d for a ledger", lines,
                           BKT_LEDGER_MAX_LINES);
    double bytes = (double)(BYTES_PER_BYTE * text.size + BYTES_PER_CELL * (lines + delimiters) +
                            BYTES_PER_LINE * lines);
    bkt_account account = {.limit = budget->memory};
    if (bkt_account_affords(&account, bytes))
        return BKT_OK;
    return bkt_fail(error, BKT_MEMORY_LIMIT,
                    "reading this ledger needs about %s of memory, and the limit is %s",
                    bkt_spell_size(bytes).text, bkt_spell_size((double)account.limit).text);
}

bkt_status bkt_budget_check(const bkt_budget *budget, size_t step, bkt_error *error) {
    if (step % STEPS_BETWEEN_LOOKS != 0 || budget->deadline == 0 || bkt_now() < budget->deadline)
        return BKT_OK;
    return bkt_fail(error, BKT_TIME_LIMIT, "stopped at the time limit");
}
