#include "problems/paths/junctions.h"

static void add_step(const bkt_survey *survey, uint32_t from, unsigned move, uint32_t *detour) {
    if (*detour == BKT_UNREACHED || !(survey->paths->moves >> move & 1))
        *detour = BKT_UNREACHED;
    else
        *detour += bkt_survey_detour(survey, from, from + survey->paths->offset[move]);
}

static bool trace_corridors(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                            const uint32_t *numbers, bkt_corridor *corridor) {
    const bkt_paths *paths = survey->paths;
    size_t work = 0;
    for (uint32_t from = 0; from < paths->size; from++) {
        for (unsigned links = numbers[from] ? room->links[from] : 0; links; corridor++) {
            unsigned onward = 1U << bkt_take_move(&links);
            for (uint32_t cell = from; corridor->length == 0 || !numbers[cell];) {
                if (bkt_paths_interrupted(run, work++))
                    return false;
                unsigned move = bkt_take_move(&onward), back = bkt_move_opposite(move);
                add_step(survey, cell, move, &corridor->detour[0]);
                cell += paths->offset[move];
                add_step(survey, cell, back, &corridor->detour[1]);
                onward = room->links[cell] & ~(1U << back);
                corridor->to = numbers[cell] - 1;
                corridor->length++;
            }
        }
    }
    return true;
}

/* `numbers` has each junction's number plus 1 at its cell. */
static bool fill(bkt_run *run, const bkt_survey *survey, const bkt_room *room, uint32_t *numbers,
                 bkt_junctions *graph) {
    const bkt_paths *paths = survey->paths;
    size_t ends = 0;
    for (uint32_t cell = 0; cell < paths->size; cell++) {
        if (bkt_paths_interrupted(run, cell))
            return false;
        if (bkt_is_junction(room, cell)) {
            numbers[cell] = ++graph->count;
            ends += bkt_count_moves(room->links[cell]);
        }
    }
    graph->start = numbers[room->head] - 1;
    graph->goal = numbers[paths->goal] - 1;
    graph->corridors = bkt_run_alloc(
        run, 1, ends * sizeof(bkt_corridor) + (3 * (size_t)graph->count + 1) * sizeof(uint32_t));
    if (!graph->corridors)
        return false;
    graph->by_column = (uint32_t *)(graph->corridors + ends);
    graph->cells = graph->by_column + graph->count;
    graph->first = graph->cells + graph->count;
    size_t listed = 0, work = 0;
    for (uint32_t column = 0; column < paths->columns; column++) {
        for (uint32_t cell = column; cell < paths->size; cell += paths->columns) {
            if (bkt_paths_interrupted(run, work++))
                return false;
            if (numbers[cell]) {
                graph->by_column[listed++] = numbers[cell] - 1;
                graph->cells[numbers[cell] - 1] = cell;
                graph->first[numbers[cell]] = bkt_count_moves(room->links[cell]);
            }
        }
    }
    for (uint32_t i = 0; i < graph->count; i++)
        graph->first[i + 1] += graph->first[i];
    return trace_corridors(run, survey, room, numbers, graph->corridors);
}

bool bkt_junctions_find(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                        bkt_junctions *graph) {
    *graph = (bkt_junctions){0};
    uint32_t *numbers = bkt_run_alloc(run, survey->paths->size, sizeof *numbers);
    bool found = numbers && fill(run, survey, room, numbers, graph);
    bkt_run_free(numbers);
    return found;
}

void bkt_junctions_clear(bkt_junctions *graph) {
    bkt_run_free(graph->corridors);
}
