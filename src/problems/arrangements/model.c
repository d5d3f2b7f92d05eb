/* The plain search: take one item after another. Items are lined up with equal ones side by side,
 * and a choice is a place in that line. */
#include <stdlib.h>

#include "problems/arrangements/arrangements.h"
#include "problems/arrangements/numbering.h"

enum { MOST_SHOWN = 64 };

typedef struct hand {
    const bkt_arrangements *arrangements;
    bkt_buffer start; /* the first row that is not skipped */
    uint32_t size;
    uint32_t *kind_at, *uses;         /* of each place */
    uint32_t *places, *kinds, *items; /* of what has been taken */
} hand;

static void close_hand(void *state) {
    hand *hand = state;
    bkt_buffer_free(&hand->start);
    free(hand->kind_at);
    free(hand);
}

/* Borrows `uses` to count the items of each kind, and leaves it zero. */
static void line_up(hand *hand) {
    const bkt_arrangements *arrangements = hand->arrangements;
    for (uint32_t item = 0; item < arrangements->item_count; item++)
        hand->uses[arrangements->kind_of_item[item]]++;
    for (uint32_t kind = 0, place = 0; kind < arrangements->shape.kinds; kind++)
        for (; hand->uses[kind]; hand->uses[kind]--)
            hand->kind_at[place++] = kind;
}

static void *open_hand(void *user) {
    const bkt_arrangements *arrangements = user;
    size_t count = arrangements->item_count, most = arrangements->shape.most + 1;
    hand *hand = calloc(1, sizeof *hand);
    if (!hand)
        return NULL;
    hand->arrangements = arrangements;
    hand->kind_at = calloc(2 * count + 3 * most, sizeof(uint32_t));
    if (!hand->kind_at ||
        !bkt_row_after(&arrangements->shape, arrangements->skip, NULL, &hand->start)) {
        close_hand(hand);
        return NULL;
    }
    hand->uses = hand->kind_at + count;
    hand->places = hand->uses + count;
    hand->kinds = hand->places + most;
    hand->items = hand->kinds + most;
    line_up(hand);
    return hand;
}

/* A subset takes its items from left to right, so that it is made in only one order. */
static bool available(const hand *hand, uint32_t place) {
    const bkt_arrangements *arrangements = hand->arrangements;
    if (!arrangements->shape.ordered && hand->size && place < hand->places[hand->size - 1])
        return false;
    return arrangements->repeat || hand->uses[place] == 0;
}

static size_t choices(void *state, bkt_choice *places) {
    const hand *hand = state;
    size_t count = 0;
    if (hand->size < hand->arrangements->shape.most)
        for (uint32_t place = 0; place < hand->arrangements->item_count; place++)
            if (available(hand, place))
                places[count++] = place;
    return count;
}

static void apply(void *state, bkt_choice place) {
    hand *hand = state;
    hand->uses[place]++;
    hand->places[hand->size] = place;
    hand->kinds[hand->size] = hand->kind_at[place];
    hand->items[hand->size++] = hand->arrangements->item_of_kind[hand->kind_at[place]];
}

static void undo(void *state, bkt_choice place) {
    hand *hand = state;
    hand->uses[place]--;
    hand->size--;
}

/* Whether the hand comes before the first `size` kinds of the first row that is not skipped. */
static bool skipped(const hand *hand, uint32_t size) {
    bkt_prefix start = bkt_prefix_in(&hand->start);
    start.size = start.size < size ? start.size : size;
    return bkt_prefix_before((bkt_prefix){hand->kinds, hand->size}, start);
}

static bool solved(void *state) {
    const hand *hand = state;
    return hand->size >= hand->arrangements->shape.least && !skipped(hand, UINT32_MAX);
}

static const char *objection(hand *hand, uint32_t place) {
    const bkt_arrangements *arrangements = hand->arrangements;
    if (place && hand->kind_at[place - 1] == hand->kind_at[place] && available(hand, place - 1))
        return "same as its sibling";
    if (!arrangements->shape.ordered && !arrangements->repeat &&
        hand->size + arrangements->item_count - place < arrangements->shape.least)
        return "too few items left";
    apply(hand, place);
    const char *reason = skipped(hand, hand->size) ? "skipped" : NULL;
    if (arrangements->accept && !arrangements->accept(arrangements->user, hand->items, hand->size))
        reason = "fails the test";
    undo(hand, place);
    return reason;
}

static bool refuse(void *state, bkt_choice place, char *reason) {
    const char *why = objection(state, place);
    if (why && reason)
        snprintf(reason, BKT_LABEL_SIZE, "%s", why);
    return why != NULL;
}

static size_t row(void *state, uint32_t *values) {
    const hand *hand = state;
    memcpy(values, hand->items, hand->size * sizeof *values);
    return hand->size;
}

static void label(const hand *hand, const char *verb, uint32_t place, char *text) {
    const bkt_arrangements *arrangements = hand->arrangements;
    uint32_t kind = hand->kind_at[place];
    if (arrangements->name_starts)
        snprintf(text, BKT_LABEL_SIZE, "%s%s", verb,
                 arrangements->names.data + arrangements->name_starts[kind]);
    else
        snprintf(text, BKT_LABEL_SIZE, "%s%u", verb, arrangements->item_of_kind[kind]);
    bkt_drop_cut_character(text);
}

static void name(void *state, bkt_choice place, char *text) {
    label(state, "take ", place, text);
}

/* What has been taken, then what could come next. */
static void describe(void *state, bkt_picture *picture) {
    const hand *hand = state;
    char text[BKT_LABEL_SIZE];
    uint32_t shown = 0, first = hand->size > MOST_SHOWN ? hand->size - MOST_SHOWN : 0;
    for (uint32_t i = first; i < hand->size; i++) {
        label(hand, "", hand->places[i], text);
        bkt_picture_item(picture, BKT_MARK_CHOSEN, "%s", text);
    }
    for (uint32_t place = 0; place < hand->arrangements->item_count && shown < MOST_SHOWN; place++)
        if (hand->size < hand->arrangements->shape.most && available(hand, place)) {
            label(hand, "", place, text);
            bkt_picture_item(picture, BKT_MARK_PLAIN, "%s", text);
            shown++;
        }
    bkt_picture_caption(picture, "%u taken", hand->size);
}

bkt_model bkt_arrangements_model(const bkt_arrangements *arrangements) {
    return (bkt_model){.open = open_hand,
                       .close = close_hand,
                       .choices = choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .row = row,
                       .name = name,
                       .describe = describe,
                       .max_choices = arrangements->item_count + 1,
                       .max_row = arrangements->shape.most + 1};
}
