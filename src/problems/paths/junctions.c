#include "problems/paths/junctions.h"

static void add_step(const bkt_survey *survey, uint32_t from, unsigned move, uint32_t *detour) {
    if (*detour == BKT_UNREACHED || !(survey->paths->moves >> move & 1))
        *detour = BKT_UNREACHED;
    else
        *detour += bkt_survey_detour(survey, from, from + survey->paths->offset[move]);
}

bool bkt_junction_corridors(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                            uint32_t junction, bkt_corridor *corridors) {
    for (unsigned links = room->links[junction]; links;) {
        bkt_corridor corridor = {.to = junction};
        unsigned onward = 1U << bkt_take_move(&links);
        do {
            if (bkt_paths_interrupted(run, corridor.length++))
                return false;
            unsigned move = bkt_take_move(&onward), back = bkt_move_opposite(move);
            add_step(survey, corridor.to, move, &corridor.detour[0]);
            corridor.to += survey->paths->offset[move];
            add_step(survey, corridor.to, back, &corridor.detour[1]);
            onward = room->links[corridor.to] & ~(1U << back);
        } while (!bkt_is_junction(room, corridor.to));
        *corridors++ = corridor;
    }
    return true;
}
