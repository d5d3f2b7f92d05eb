/* The total of a set of shards. */
#include <stdlib.h>

#include "search/checkpoint.h"
#include "search/store.h"

typedef struct total {
    bkt_buffer bytes; /* of the first checkpoint, whose identity points into them */
    bkt_checkpoint first;
    const char *first_path;
    const char **owners; /* the path of each shard seen */
} total;

static bkt_status read_shard(const char *path, bkt_buffer *bytes, bkt_checkpoint *shard,
                             bkt_error *error) {
    bkt_status status = bkt_store_read(path, bytes, error);
    if (status || (status = bkt_checkpoint_decode(bkt_buffer_text(bytes), path, shard, error)))
        return status;
    if (shard->tasks.count)
        return bkt_fail_at(error, 0, "%s is unfinished; run its command again to go on", path);
    return BKT_OK;
}

static bkt_status add_shard(total *sum, const char *path, const bkt_checkpoint *shard,
                            bkt_error *error) {
    bkt_checkpoint *first = &sum->first;
    const char *difference = bkt_identity_difference(&shard->identity, &first->identity);
    if (!difference &&
        (shard->plan_hash != first->plan_hash || shard->tally.divisor != first->tally.divisor ||
         mpz_cmp(shard->tally.modulus, first->tally.modulus) != 0))
        difference = "was cut by another plan, as by another release";
    if (difference)
        return bkt_fail_at(error, 0, "%s does not belong with %s: it %s", path, sum->first_path,
                           difference);
    const char **owner = &sum->owners[shard->identity.shard];
    if (*owner)
        return bkt_fail_at(error, 0, "%s and %s are both shard %zu", *owner, path,
                           (size_t)shard->identity.shard);
    *owner = path;
    mpz_add(first->tally.sum, first->tally.sum, shard->tally.sum);
    first->tally.nodes += shard->tally.nodes;
    first->seconds += shard->seconds;
    return BKT_OK;
}

static bkt_status add_up(total *sum, const char *const *paths, size_t count, bkt_error *error) {
    bkt_status status = read_shard(paths[0], &sum->bytes, &sum->first, error);
    if (status)
        return status;
    size_t shards = sum->first.identity.shards;
    sum->owners = calloc(shards, sizeof *sum->owners);
    if (!sum->owners)
        return bkt_out_of_memory(error);
    sum->owners[sum->first.identity.shard] = sum->first_path = paths[0];
    for (size_t i = 1; i < count && !status; i++) {
        bkt_buffer bytes = {0};
        bkt_checkpoint shard;
        bkt_checkpoint_init(&shard);
        status = read_shard(paths[i], &bytes, &shard, error);
        if (!status)
            status = add_shard(sum, paths[i], &shard, error);
        bkt_checkpoint_clear(&shard);
        bkt_buffer_free(&bytes);
    }
    for (size_t shard = 0; shard < shards && !status; shard++)
        if (!sum->owners[shard])
            status = bkt_fail_at(error, 0, "shard %zu/%zu is missing (%zu of the %zu are here)",
                                 shard, shards, count, shards);
    return status;
}

bkt_status bkt_merge(const char *const *checkpoints, size_t count, bkt_result *result,
                     bkt_error *error) {
    *result = (bkt_result){.method = "merge", .instruction_set = "plain", .threads = 1};
    if (count == 0)
        return bkt_fail_at(error, 0, "there are no checkpoints to merge");
    total sum = {0};
    bkt_checkpoint_init(&sum.first);
    bkt_status status = add_up(&sum, checkpoints, count, error);
    if (!status && !bkt_tally_report(&sum.first.tally, true, sum.first.identity.limit, result))
        status = bkt_out_of_memory(error);
    result->seconds = sum.first.seconds;
    bkt_checkpoint_clear(&sum.first);
    bkt_buffer_free(&sum.bytes);
    free(sum.owners);
    return status;
}
