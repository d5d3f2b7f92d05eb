/* Finds straight words. */
#include "lanes/lanes.h"
#include "problems/words/hunter_kernel.h"

enum { LINES = 256, SHORT_LINE = 8 };

/* Follows the lines from some places in one direction, all a letter at a time, so that no branch
 * depends on one line. Few lines are long, so only those are asked whether they are still sought.
 */
static void follow_lines(bkt_hunter *hunter, bkt_run *run, const uint32_t *starts, size_t count,
                         uint32_t step) {
    const bkt_word_list *list = hunter->list;
    uint32_t places[LINES], nodes[LINES] = {0}, words[LINES];
    memcpy(places, starts, count * sizeof *places);
    for (uint32_t length = 1; count; length++) {
        size_t going = 0, spelled = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t place = places[i], key = hunter->keys[place];
            uint32_t node = key == BKT_RARE
                                ? bkt_trie_child(list, nodes[i], hunter->tiles->at[place])
                                : bkt_trie_child_by_bit(list, nodes[i], key);
            if (length > SHORT_LINE && node && bkt_hunter_first_sought(hunter, node) == UINT32_MAX)
                node = 0;
            places[going] = place + step;
            nodes[going] = words[spelled] = node;
            going += node != 0;
            spelled += bkt_trie_length(list, node) != 0;
        }
        bkt_hunter_take_words(hunter, words, spelled);
        run->nodes += count;
        count = length % SHORT_LINE == 0 && bkt_run_stopped(run) ? 0 : going;
    }
}

bool BKT_KERNEL(bkt_hunter_lines)(bkt_hunter *hunter, bkt_run *run) {
    uint64_t first_keys = bkt_hunter_first_keys(hunter);
    for (uint32_t place = 0, end = bkt_tiles_end(hunter->tiles); place < end;) {
        uint32_t starts[LINES];
        size_t count = 0;
        for (; place < end && count < LINES; place++) {
            starts[count] = place;
            count += first_keys >> hunter->keys[place] & 1;
        }
        for (unsigned move = 0; move < hunter->play.move_count; move++)
            follow_lines(hunter, run, starts, count, hunter->steps[move]);
        if (bkt_run_stopped(run))
            return false;
    }
    return true;
}
