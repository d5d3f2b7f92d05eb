#include "problems/words/guide.h"

#include <stdlib.h>

#include "search/numbers.h"

enum { PLACES_BETWEEN_POLLS = 1 << 16 };

static bool stopped(bkt_run *run, uint32_t place, uint32_t first) {
    return run && (place - first) % PLACES_BETWEEN_POLLS == 0 && bkt_run_stopped(run);
}

/* Whether the board has each letter often enough, given its wild tiles. Borrows `order` for the
 * word's distinct letters, and `beside` for how many of each are missing. */
static bool has_letters(bkt_guide *guide, bkt_run *run) {
    const bkt_pattern *pattern = guide->pattern;
    uint32_t *letters = guide->order, *missing = guide->beside, distinct = 0;
    for (uint32_t i = 0; i < pattern->length; i++)
        letters[i] = pattern->points[pattern->starts[i]];
    qsort(letters, pattern->length, sizeof *letters, bkt_compare_uint32);
    for (uint32_t i = 0; i < pattern->length; i++)
        if (i == 0 || letters[i] != letters[distinct - 1])
            letters[distinct++] = letters[i];
    for (uint32_t i = 0; i < pattern->length; i++) {
        const uint32_t *found = bsearch(&pattern->points[pattern->starts[i]], letters, distinct,
                                        sizeof *letters, bkt_compare_uint32);
        guide->sort[i] = (uint32_t)(found - letters);
        missing[guide->sort[i]]++;
    }
    int64_t shortfall = pattern->length;
    uint32_t first = bkt_tiles_first(&guide->tiles), end = bkt_tiles_end(&guide->tiles);
    for (uint32_t place = first; place < end && shortfall > 0; place++) {
        if (stopped(run, place, first))
            return false;
        const uint32_t *points;
        shortfall -= guide->tiles.at[place] == BKT_TILES_WILD;
        for (uint32_t i = bkt_tiles_points(&guide->tiles, place, &points); i-- > 0;) {
            const uint32_t *found =
                bsearch(&points[i], letters, distinct, sizeof *letters, bkt_compare_uint32);
            if (found && missing[found - letters]) {
                missing[found - letters]--;
                shortfall--;
            }
        }
    }
    return shortfall <= 0;
}

static uint64_t *fits_of(const bkt_guide *guide, uint32_t letter) {
    return guide->fits + letter * guide->fit_words;
}

/* Of the 64 places of a word of bits, those beside one where the letter fits. */
static uint64_t beside_fits(const bkt_guide *guide, uint32_t letter, uint32_t word) {
    const uint64_t *fits = fits_of(guide, letter);
    uint64_t beside = 0;
    for (unsigned move = 0; move < guide->play.move_count; move++) {
        uint32_t first = 64 * word + guide->steps[move]; /* before the board, it wraps round */
        uint32_t low = first / 64, high = (first + 64) / 64;
        beside |= low < guide->fit_words ? fits[low] >> first % 64 : 0;
        beside |= high < guide->fit_words ? fits[high] << 1 << (63 - first % 64) : 0;
    }
    return beside;
}

/* Marks where each letter is a tile of one code point or a wild one, and in `long_tiles` the places
 * of all other tiles. Borrows `order` for the first letter of each sort that has no marks. */
static bool mark_tiles(bkt_guide *guide, uint64_t *long_tiles, bkt_run *run) {
    const bkt_pattern *pattern = guide->pattern;
    const bkt_tiles tiles = guide->tiles;
    memset(guide->order, 0xFF, pattern->length * sizeof *guide->order);
    for (uint32_t letter = 0; letter < pattern->length; letter++) {
        uint64_t *fits = fits_of(guide, letter);
        uint32_t *same = &guide->order[guide->sort[letter]];
        bool bare = pattern->starts[letter] + 1 == pattern->starts[letter + 1];
        if (stopped(run, 0, 0))
            return false;
        if (bare && *same < letter) {
            memcpy(fits, fits_of(guide, *same), guide->fit_words * sizeof *fits);
            continue;
        }
        *same = bare ? letter : *same;
        for (uint32_t place = 0, end = bkt_tiles_end(&tiles); place < end; place++) {
            if (tiles.at[place] >= BKT_TILES_LONG)
                long_tiles[place / 64] |= (uint64_t)1 << place % 64;
            else if (bkt_pattern_span(pattern, &tiles, place, letter))
                fits[place / 64] |= (uint64_t)1 << place % 64;
        }
    }
    return true;
}

/* From the last letter back: the places from which the rest of the word can be walked. */
static bool keep_finishers(bkt_guide *guide, const uint64_t *long_tiles, bkt_run *run) {
    const bkt_pattern *pattern = guide->pattern;
    uint64_t any = 0;
    for (uint32_t letter = pattern->length; letter-- > 0;) {
        uint64_t *fits = fits_of(guide, letter);
        any = 0;
        for (uint32_t word = 0; word < guide->fit_words; any |= fits[word++]) {
            if (stopped(run, 64 * word, 0))
                return false;
            if (fits[word] && letter + 1 < pattern->length)
                fits[word] &= beside_fits(guide, letter + 1, word);
            for (uint64_t rest = long_tiles[word]; rest; rest &= rest - 1) {
                uint32_t place = 64 * word + (uint32_t)__builtin_ctzll(rest);
                uint32_t span = bkt_pattern_span(pattern, &guide->tiles, place, letter);
                if (span && (letter + span == pattern->length ||
                             beside_fits(guide, letter + span, word) & rest & -rest)) {
                    fits[word] |= rest & -rest;
                    guide->outwards &= span == 1;
                }
            }
        }
    }
    return any != 0;
}

/* Drops the places that the start of the word cannot reach, and counts the rest. */
static bool keep_reachable(bkt_guide *guide, uint32_t *counts, bkt_run *run) {
    for (uint32_t letter = 0; letter < guide->pattern->length; letter++) {
        uint64_t *fits = fits_of(guide, letter);
        for (uint32_t word = 0; word < guide->fit_words; word++) {
            if (stopped(run, 64 * word, 0))
                return false;
            if (fits[word] && letter > 0)
                fits[word] &= beside_fits(guide, letter - 1, word);
            counts[letter] += (uint32_t)__builtin_popcountll(fits[word]);
        }
    }
    return true;
}

/* The rarest letter comes first. Then the placed stretch grows to take in the rarest letter outside
 * it, the nearest of equals, so that the hard parts of the word fail early. Single letters far from
 * the start would make that quadratic, so after a few jumps the rest is placed in two sweeps. */
static void order_letters(bkt_guide *guide, const uint32_t *counts) {
    enum { MOST_JUMPS = 256 };
    uint32_t length = guide->pattern->length, low = 0, depth = 1;
    for (uint32_t letter = 1; letter < length; letter++)
        if (counts[letter] < counts[low] ||
            (counts[letter] == counts[low] && letter + 1 == length && low))
            low = letter;
    uint32_t high = low, low_depth = 0, high_depth = 0;
    guide->order[0] = low;
    for (unsigned jump = 0; depth < length; jump++) {
        uint32_t target = low ? 0 : length - 1;
        uint64_t best = UINT64_MAX;
        for (uint32_t letter = 0; letter < length && jump < MOST_JUMPS; letter++) {
            uint64_t rank =
                (uint64_t)counts[letter] << 32 | (letter < low ? low - letter : letter - high);
            if ((letter < low || letter > high) && rank < best) {
                best = rank;
                target = letter;
            }
        }
        for (; low > target; low_depth = depth++) {
            guide->order[depth] = --low;
            guide->beside[depth] = low_depth;
        }
        for (; high < target; high_depth = depth++) {
            guide->order[depth] = ++high;
            guide->beside[depth] = high_depth;
        }
    }
}

bkt_guide *bkt_guide_new(const bkt_tiles *tiles, const bkt_play *play, const bkt_pattern *pattern,
                         bkt_run *run) {
    size_t length = pattern->length;
    bkt_guide *guide = calloc(1, sizeof *guide + 4 * length * sizeof(uint32_t));
    bool allocated = guide != NULL;
    if (guide) {
        *guide = (bkt_guide){*tiles, *play, pattern, .outwards = !play->straight,
                             .fit_words = bkt_tiles_places(tiles) / 64 + 1};
        guide->order = (uint32_t *)(guide + 1);
        guide->beside = guide->order + length;
        guide->sort = guide->beside + length;
        bkt_tiles_steps(tiles, guide->steps);
    }
    if (guide && length && has_letters(guide, run) &&
        (!run || bkt_run_needs(run, (double)(length * guide->fit_words * sizeof(uint64_t))))) {
        uint32_t *counts = guide->sort + length;
        guide->fits = calloc((length + 1) * guide->fit_words, sizeof(uint64_t));
        allocated = guide->fits != NULL;
        guide->possible = allocated && mark_tiles(guide, fits_of(guide, pattern->length), run) &&
                          keep_finishers(guide, fits_of(guide, pattern->length), run);
        if (guide->possible && guide->outwards && keep_reachable(guide, counts, run))
            order_letters(guide, counts);
    }
    if (!allocated && run)
        bkt_run_out_of_memory(run);
    if (allocated && !(run && bkt_run_stopped(run)))
        return guide;
    bkt_guide_free(guide);
    return NULL;
}

void bkt_guide_free(bkt_guide *guide) {
    if (guide)
        free(guide->fits);
    free(guide);
}
