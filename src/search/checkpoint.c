#include "search/checkpoint.h"

#include <xxhash.h>

#include "search/wire.h"

#define MAGIC "BKTCKPT\n"
enum { MAGIC_SIZE = 8, CHECKSUM_SIZE = 8, VERSION = 1 };

void bkt_checkpoint_init(bkt_checkpoint *checkpoint) {
    *checkpoint = (bkt_checkpoint){0};
    bkt_tally_init(&checkpoint->tally);
}

void bkt_checkpoint_clear(bkt_checkpoint *checkpoint) {
    bkt_tally_clear(&checkpoint->tally);
    bkt_tasks_free(&checkpoint->tasks);
}

bool bkt_checkpoint_encode(const bkt_checkpoint *checkpoint, bkt_buffer *bytes) {
    const bkt_identity *identity = &checkpoint->identity;
    bkt_buffer_puts(bytes, MAGIC);
    bkt_put_number(bytes, VERSION);
    bkt_put_text(bytes, identity->problem);
    bkt_put_text(bytes, identity->scheme);
    bkt_put_number(bytes, identity->fingerprint);
    bkt_put_number(bytes, identity->counting);
    bkt_put_number(bytes, identity->limit);
    bkt_put_number(bytes, identity->style);
    bkt_put_number(bytes, identity->shard);
    bkt_put_number(bytes, identity->shards);
    bkt_put_number(bytes, checkpoint->plan_hash);
    bkt_put_number(bytes, checkpoint->position);
    bkt_put_number(bytes, checkpoint->witness);
    bkt_put_real(bytes, checkpoint->seconds);
    bkt_put_number(bytes, checkpoint->tally.nodes);
    bkt_put_number(bytes, checkpoint->tally.marks);
    bkt_put_big(bytes, checkpoint->tally.sum);
    bkt_put_big(bytes, checkpoint->tally.modulus);
    bkt_put_number(bytes, checkpoint->tally.divisor);
    bkt_put_tasks(bytes, &checkpoint->tasks);
    bkt_put_number(bytes, XXH64(bytes->data, bytes->size, 0));
    return !bytes->failed;
}

static void read_fields(bkt_wire *in, bkt_checkpoint *checkpoint) {
    bkt_identity *identity = &checkpoint->identity;
    identity->problem = bkt_get_text(in);
    identity->scheme = bkt_get_text(in);
    identity->fingerprint = bkt_get_number(in);
    identity->counting = bkt_get_number(in);
    identity->limit = bkt_get_number(in);
    identity->style = bkt_get_number(in);
    identity->shard = bkt_get_number(in);
    identity->shards = bkt_get_number(in);
    checkpoint->plan_hash = bkt_get_number(in);
    checkpoint->position = bkt_get_number(in);
    checkpoint->witness = bkt_get_number(in);
    checkpoint->seconds = bkt_get_real(in);
    checkpoint->tally.nodes = bkt_get_number(in);
    checkpoint->tally.marks = bkt_get_number(in);
    bkt_get_big(in, checkpoint->tally.sum);
    bkt_get_big(in, checkpoint->tally.modulus);
    uint64_t divisor = bkt_get_number(in);
    checkpoint->tally.divisor = (uint32_t)divisor;
    bkt_get_tasks(in, &checkpoint->tasks);
    in->damaged |= divisor == 0 || divisor > UINT32_MAX || identity->shards > BKT_MAX_SHARDS ||
                   identity->shard >= identity->shards || in->rest.size != 0;
}

bkt_status bkt_checkpoint_decode(bkt_text bytes, const char *path, bkt_checkpoint *checkpoint,
                                 bkt_error *error) {
    if (bytes.size < MAGIC_SIZE || memcmp(bytes.data, MAGIC, MAGIC_SIZE) != 0)
        return bkt_fail_at(error, 0, "%s is not a checkpoint", path);
    bkt_wire in = {.damaged = bytes.size < MAGIC_SIZE + CHECKSUM_SIZE};
    if (!in.damaged) {
        size_t size = bytes.size - CHECKSUM_SIZE;
        bkt_wire checksum = {.rest = {bytes.data + size, CHECKSUM_SIZE}};
        in.rest = (bkt_text){bytes.data + MAGIC_SIZE, size - MAGIC_SIZE};
        in.damaged = bkt_get_number(&checksum) != XXH64(bytes.data, size, 0);
    }
    if (bkt_get_number(&in) != VERSION && !in.damaged)
        return bkt_fail_at(error, 0, "%s is a checkpoint of a later release", path);
    if (!in.damaged)
        read_fields(&in, checkpoint);
    if (bkt_tasks_failed(&checkpoint->tasks))
        return bkt_out_of_memory(error);
    return in.damaged ? bkt_fail_at(error, 0, "the checkpoint %s is damaged", path) : BKT_OK;
}

const char *bkt_identity_difference(const bkt_identity *saved, const bkt_identity *wanted) {
    if (!bkt_text_equal(saved->problem, wanted->problem) ||
        saved->fingerprint != wanted->fingerprint)
        return "is of another problem";
    if (saved->counting != wanted->counting)
        return saved->counting ? "is of a count, not a listing" : "is of a listing, not a count";
    if (saved->limit != wanted->limit)
        return "is of a run with another limit";
    if (saved->style != wanted->style)
        return "is of a listing in another format";
    if (saved->shards != wanted->shards)
        return "is of a run with another number of shards";
    if (!bkt_text_equal(saved->scheme, wanted->scheme))
        return "is of another method of search";
    return NULL;
}
