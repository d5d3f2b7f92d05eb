/* The lock is on the file itself, so none is left behind. A new file is locked as a draft, before
 * it takes the old one's place; until the first exists, the draft's lock guards the name. */
#include "search/store.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "search/error.h"

#define MAX_CHECKPOINT ((off_t)1 << 30)

struct bkt_store {
    bkt_buffer path, draft_path, folder;
    int file, draft; /* locked, or -1 */
};

bool bkt_write_all(int descriptor, bkt_text bytes) {
    while (bytes.size) {
        ssize_t size = write(descriptor, bytes.data, bytes.size);
        if (size < 0 && errno != EINTR)
            return false;
        if (size > 0)
            bytes = (bkt_text){bytes.data + size, bytes.size - (size_t)size};
    }
    return true;
}

static bkt_status unreadable(const char *path, bkt_error *error) {
    return bkt_fail_at(error, 0, "%s: %s", path, strerror(errno));
}

static bkt_status read_whole(int file, const char *path, bkt_buffer *bytes, bkt_error *error) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return unreadable(path, error);
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_CHECKPOINT)
        return bkt_fail_at(error, 0, "%s is not a checkpoint", path);
    char *room = bkt_buffer_reserve(bytes, (size_t)status.st_size);
    if (!room)
        return bkt_out_of_memory(error);
    ssize_t size = read(file, room, (size_t)status.st_size);
    if (size < 0)
        return unreadable(path, error);
    bytes->size += (size_t)size;
    return BKT_OK;
}

bkt_status bkt_store_read(const char *path, bkt_buffer *bytes, bkt_error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return unreadable(path, error);
    bkt_status status = read_whole(file, path, bytes, error);
    close(file);
    return status;
}

/* Some cluster file systems have no locks; that is no reason to refuse to run. The file must
 * still be the one at its path, which another run may have just replaced. */
static bool claim(int file, const char *path) {
    struct stat held, named;
    return (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
           fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

static bkt_status cannot_save(const bkt_store *store, bkt_error *error) {
    return bkt_fail(error, BKT_WRITE_FAILED, "cannot save the checkpoint %s: %s", store->path.data,
                    strerror(errno));
}

static bkt_status in_use(const bkt_store *store, bkt_error *error) {
    return bkt_fail_at(error, 0, "another run is using the checkpoint %s", store->path.data);
}

static bkt_status open_draft(bkt_store *store, bkt_error *error) {
    int draft = open(store->draft_path.data, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (draft < 0)
        return cannot_save(store, error);
    if (!claim(draft, store->draft_path.data)) {
        close(draft);
        return in_use(store, error);
    }
    store->draft = draft;
    return BKT_OK;
}

bkt_status bkt_store_open(const char *path, bkt_store **store, bool *exists, bkt_buffer *bytes,
                          bkt_error *error) {
    *exists = false;
    bkt_store *made = *store = calloc(1, sizeof *made);
    if (!made)
        return bkt_out_of_memory(error);
    made->file = made->draft = -1;
    if (!bkt_buffer_printf(&made->path, "%s", path) ||
        !bkt_buffer_printf(&made->folder, "%s", path) ||
        !bkt_buffer_printf(&made->draft_path, "%s.saving", path))
        return bkt_out_of_memory(error);
    made->file = open(path, O_RDWR | O_CLOEXEC);
    if (made->file >= 0) {
        *exists = true;
        return claim(made->file, path) ? read_whole(made->file, path, bytes, error)
                                       : in_use(made, error);
    }
    if (errno != ENOENT)
        return unreadable(path, error);
    bkt_status status = open_draft(made, error);
    return !status && access(path, F_OK) == 0 ? in_use(made, error) : status;
}

static void drop_draft(bkt_store *store) {
    if (store->draft < 0)
        return;
    unlink(store->draft_path.data);
    close(store->draft);
    store->draft = -1;
}

/* Makes the new name durable. Not every file system can; the file is whole either way. */
static void sync_folder(bkt_store *store) {
    memcpy(store->folder.data, store->path.data, store->path.size + 1);
    int folder = open(dirname(store->folder.data), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

bkt_status bkt_store_replace(bkt_store *store, bkt_text bytes, bkt_error *error) {
    bkt_status status = store->draft < 0 ? open_draft(store, error) : BKT_OK;
    if (status)
        return status;
    if (ftruncate(store->draft, 0) != 0 || !bkt_write_all(store->draft, bytes) ||
        fsync(store->draft) != 0 || rename(store->draft_path.data, store->path.data) != 0) {
        status = cannot_save(store, error);
        drop_draft(store);
        return status;
    }
    if (store->file >= 0)
        close(store->file);
    store->file = store->draft;
    store->draft = -1;
    sync_folder(store);
    return BKT_OK;
}

void bkt_store_close(bkt_store *store) {
    if (!store)
        return;
    drop_draft(store);
    if (store->file >= 0)
        close(store->file);
    bkt_buffer_free(&store->path);
    bkt_buffer_free(&store->draft_path);
    bkt_buffer_free(&store->folder);
    free(store);
}
