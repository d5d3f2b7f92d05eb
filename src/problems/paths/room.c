#include "problems/paths/room.h"

bkt_room *bkt_room_new(bkt_run *run, const bkt_paths *paths) {
    size_t size = paths->size, open = paths->open_cells;
    bkt_room *room = bkt_run_alloc(run, 1, sizeof *room + (size + 3 * open) * 4 + size * 3);
    if (!room)
        return NULL;
    room->paths = paths;
    room->order = (uint32_t *)(room + 1);
    room->usable = room->order + size;
    room->low = room->usable + open;
    room->stack = room->low + open;
    room->links = (uint8_t *)(room->stack + open);
    room->pending = room->links + size;
    room->chosen = room->pending + size;
    return room;
}

void bkt_room_free(bkt_room *room) {
    bkt_run_free(room);
}

static bool link_free_cells(bkt_run *run, bkt_room *room, const uint8_t *taken, uint32_t head) {
    const bkt_paths *paths = room->paths;
    uint8_t moves = (uint8_t)(paths->moves | paths->reversed_moves);
    for (size_t cell = 0, size = paths->size; cell < size; cell++)
        room->links[cell] = paths->passages[cell] & moves;
    for (uint32_t cell = 0; taken && cell < paths->size; cell++) {
        if (bkt_paths_interrupted(run, cell))
            return false;
        if (taken[cell] && cell != head)
            bkt_room_unlink(room, cell, room->links[cell]);
    }
    bkt_room_unlink(room, head, room->links[head] & ~paths->moves);
    bkt_room_unlink(room, paths->goal, room->links[paths->goal] & ~paths->reversed_moves);
    return true;
}

/* Tarjan's search for blocks, from the goal through the imagined edge to the head. Each block that
 * hangs from one cell is dropped as it is finished, and the block of that edge is what remains. */
static bool keep_usable(bkt_run *run, bkt_room *room, uint32_t head) {
    const bkt_paths *paths = room->paths;
    uint32_t *order = room->order, *low = room->low, *stack = room->stack;
    memset(order, 0, paths->size * sizeof *order);
    uint32_t visits = 1, depth = 0, kept = 0;
    order[paths->goal] = visits;
    order[head] = low[0] = ++visits;
    stack[0] = room->usable[kept++] = head;
    room->pending[head] = room->links[head];
    for (size_t round = 0; depth > 0 || room->pending[head]; round++) {
        if (bkt_paths_interrupted(run, round))
            return false;
        uint32_t cell = stack[depth];
        unsigned pending = room->pending[cell];
        if (pending) {
            uint32_t next = cell + paths->offset[bkt_take_move(&pending)];
            room->pending[cell] = (uint8_t)pending;
            if (order[next] == 0) {
                stack[++depth] = room->usable[kept++] = next;
                order[next] = low[depth] = ++visits;
                room->pending[next] = room->links[next];
            } else if (order[next] < low[depth]) {
                low[depth] = order[next];
            }
        } else if (depth--, low[depth + 1] >= order[stack[depth]]) {
            while (room->usable[--kept] != cell)
                continue;
        } else if (low[depth + 1] < low[depth]) {
            low[depth] = low[depth + 1];
        }
    }
    room->usable_count = kept;
    return low[0] == order[paths->goal];
}

bool bkt_room_find(bkt_run *run, bkt_room *room, const uint8_t *taken, uint32_t head) {
    room->head = head;
    if (!link_free_cells(run, room, taken, head) || !keep_usable(run, room, head))
        return false;
    uint8_t *kept = memset(room->pending, 0, room->paths->size);
    kept[room->paths->goal] = true;
    for (uint32_t i = 0; i < room->usable_count; i++)
        kept[room->usable[i]] = true;
    for (uint32_t cell = 0; cell < room->paths->size; cell++) {
        if (bkt_paths_interrupted(run, cell))
            return false;
        if (!kept[cell])
            bkt_room_unlink(room, cell, room->links[cell]);
    }
    return true;
}

/* Without diagonals, a path takes the two colours of a chessboard in turn. */
static uint32_t most_moves(const bkt_room *room, uint32_t head) {
    const bkt_paths *paths = room->paths;
    if (bkt_paths_has_diagonals(paths))
        return room->usable_count;
    uint32_t cells[2] = {0, 0}; /* that a move can leave */
    for (uint32_t i = 0; i < room->usable_count; i++)
        cells[bkt_paths_colour(paths, room->usable[i])]++;
    unsigned first = bkt_paths_colour(paths, head),
             odd = first != bkt_paths_colour(paths, paths->goal);
    uint32_t pairs = cells[first] - odd < cells[!first] ? cells[first] - odd : cells[!first];
    return 2 * pairs + odd;
}

bool bkt_room_suffices(bkt_run *run, bkt_room *room, const uint8_t *taken, uint32_t head,
                       uint32_t moves, bool hamiltonian) {
    return link_free_cells(run, room, taken, head) &&
           (!hamiltonian || bkt_room_thin_out(run, room, head)) && keep_usable(run, room, head) &&
           most_moves(room, head) >= moves;
}
