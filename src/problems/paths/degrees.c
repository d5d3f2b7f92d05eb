/* What follows for a path through every cell from the number of edges that each must have. */
#include "problems/paths/room.h"

static unsigned edges_needed(const bkt_room *room, uint32_t cell, uint32_t head) {
    return cell == head || cell == room->paths->goal ? 1 : 2;
}

/* A cell with no edge to spare must choose them all, and one with enough chosen loses the others.
 */
static bool force_edges(bkt_run *run, bkt_room *room, uint32_t head) {
    const bkt_paths *paths = room->paths;
    uint8_t *queued = room->pending;
    memset(room->chosen, 0, paths->size);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < paths->size; cell++) {
        if (bkt_paths_interrupted(run, cell))
            return false;
        queued[cell] = room->links[cell] != 0;
        if (queued[cell])
            room->stack[count++] = cell;
    }
    for (size_t round = 0; count > 0; round++) {
        uint32_t cell = room->stack[--count];
        queued[cell] = false;
        unsigned links = room->links[cell], chosen = room->chosen[cell];
        unsigned needed = edges_needed(room, cell, head);
        unsigned most = bkt_count_moves(links), least = bkt_count_moves(chosen);
        if (most < needed || least > needed || bkt_paths_interrupted(run, round))
            return false;
        if (most != needed && least != needed)
            continue;
        if (least == needed)
            bkt_room_unlink(room, cell, links & ~chosen);
        room->chosen[cell] = room->links[cell];
        for (unsigned settled = links & ~chosen; settled;) {
            unsigned move = bkt_take_move(&settled);
            uint32_t next = cell + paths->offset[move];
            if (most == needed)
                room->chosen[next] |= (uint8_t)(1U << bkt_move_opposite(move));
            if (!queued[next])
                room->stack[count++] = next;
            queued[next] = true;
        }
    }
    return true;
}

static bool lacks_edges(const bkt_room *room, uint32_t cell, uint32_t head) {
    return bkt_count_moves(room->chosen[cell]) < edges_needed(room, cell, head);
}

static void toggle_edge(bkt_room *room, uint32_t cell, unsigned move) {
    room->chosen[cell] ^= (uint8_t)(1U << move);
    room->chosen[cell + room->paths->offset[move]] ^= (uint8_t)(1U << bkt_move_opposite(move));
}

/* Gives a cell one more edge, by a way that takes unchosen and chosen edges in turn to another cell
 * that lacks one. `order` has the number of the last search that saw a cell, and its parity. */
static bool augment(bkt_run *run, bkt_room *room, uint32_t source, uint32_t head, uint32_t search) {
    const bkt_paths *paths = room->paths;
    uint8_t *back = room->pending;
    room->stack[0] = source;
    room->order[source] = 2 * search;
    for (size_t done = 0, queued = 1; done < queued && !bkt_paths_interrupted(run, done); done++) {
        uint32_t cell = room->stack[done];
        bool odd = room->order[cell] & 1;
        for (unsigned moves = odd ? room->chosen[cell] : room->links[cell] & ~room->chosen[cell];
             moves;) {
            unsigned move = bkt_take_move(&moves);
            uint32_t next = cell + paths->offset[move];
            if (room->order[next] / 2 == search)
                continue;
            room->order[next] = 2 * search + !odd;
            back[next] = (uint8_t)bkt_move_opposite(move);
            room->stack[queued++] = next;
            if (odd || !lacks_edges(room, next, head))
                continue;
            for (; next != source; next += paths->offset[back[next]])
                toggle_edge(room, next, back[next]);
            return true;
        }
    }
    return false;
}

/* Without diagonals, giving every cell its edges is a matching between the colours. It fails
 * wherever a part of the maze has more of one colour than its doors can make up for. */
static bool match_edges(bkt_run *run, bkt_room *room, uint32_t head) {
    const bkt_paths *paths = room->paths;
    memset(room->order, 0, paths->size * sizeof *room->order);
    uint32_t searches = 0;
    for (uint32_t cell = 0; cell < paths->size; cell++)
        while (room->links[cell] && lacks_edges(room, cell, head))
            if (bkt_paths_interrupted(run, ++searches) || !augment(run, room, cell, head, searches))
                return false;
    return true;
}

/* The ways on along cycles that take chosen and unchosen edges in turn. */
static uint8_t alternating_moves(const bkt_room *room, uint32_t cell) {
    return bkt_paths_colour(room->paths, cell) ? room->chosen[cell]
                                               : room->links[cell] & ~room->chosen[cell];
}

/* Tarjan's search for strong components, among the cells that `root` leads to. A finished cell's
 * `order` names its component, and is above that of any unfinished one. */
static bool find_components(bkt_run *run, bkt_room *room, uint32_t root) {
    uint32_t *order = room->order, *low = room->low, *stack = room->stack;
    uint32_t depth = 0, waiting = 0, visits = 1;
    stack[0] = room->usable[waiting++] = root;
    order[root] = low[0] = visits;
    room->pending[root] = alternating_moves(room, root);
    for (size_t round = 0; waiting > 0; round++) {
        if (bkt_paths_interrupted(run, round))
            return false;
        uint32_t cell = stack[depth];
        unsigned pending = room->pending[cell];
        if (pending) {
            uint32_t next = cell + room->paths->offset[bkt_take_move(&pending)];
            room->pending[cell] = (uint8_t)pending;
            if (order[next] == 0) {
                stack[++depth] = room->usable[waiting++] = next;
                order[next] = low[depth] = ++visits;
                room->pending[next] = alternating_moves(room, next);
            } else if (order[next] < low[depth]) {
                low[depth] = order[next];
            }
        } else if (low[depth] == order[cell]) {
            do
                order[room->usable[--waiting]] = UINT32_MAX - cell;
            while (room->usable[waiting] != cell);
            depth--;
        } else if (depth--, low[depth + 1] < low[depth]) {
            low[depth] = low[depth + 1];
        }
    }
    return true;
}

/* An unchosen edge is in some other matching only if it lies on an alternating cycle. */
static bool drop_unmatchable(bkt_run *run, bkt_room *room) {
    const bkt_paths *paths = room->paths;
    memset(room->order, 0, paths->size * sizeof *room->order);
    for (uint32_t cell = 0; cell < paths->size; cell++) {
        if (bkt_paths_interrupted(run, cell) ||
            (room->links[cell] && !room->order[cell] && !find_components(run, room, cell)))
            return false;
        for (unsigned unchosen = room->links[cell] & ~room->chosen[cell]; unchosen;) {
            unsigned move = bkt_take_move(&unchosen);
            if (room->order[cell + paths->offset[move]] != room->order[cell])
                bkt_room_unlink(room, cell, 1U << move);
        }
    }
    return true;
}

bool bkt_room_thin_out(bkt_run *run, bkt_room *room, uint32_t head) {
    return force_edges(run, room, head) &&
           (bkt_paths_has_diagonals(room->paths) ||
            (match_edges(run, room, head) && drop_unmatchable(run, room)));
}
