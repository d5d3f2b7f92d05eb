/* Where results go. A file that holds an earlier result is replaced only by a run that
 * finishes, or reaches the time limit that it was given. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "search/machine.h"
#include "search/store.h"
#include "session.h"

enum { BUFFER_SIZE = 32 << 10, PIPE_SIZE = 1 << 20, WITNESS_SIZE = 4096 };

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static const char *folder_of(const char *path, char copy[PATH_MAX]) {
    snprintf(copy, PATH_MAX, "%s", path);
    return dirname(copy);
}

bool cli_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0)
        return S_ISREG(first.st_mode) && stat(b, &second) == 0 && same_inode(&first, &second);
    char copy[PATH_MAX];
    const char *name_a = strrchr(a, '/'), *name_b = strrchr(b, '/');
    return strcmp(name_a ? name_a + 1 : a, name_b ? name_b + 1 : b) == 0 &&
           stat(folder_of(a, copy), &first) == 0 && stat(folder_of(b, copy), &second) == 0 &&
           same_inode(&first, &second);
}

static bool fail(cli_output *output) {
    if (!output->failure)
        output->failure = errno;
    return false;
}

/* Such a file is replaced by a draft, which is made in its folder. */
static bool holds_result(const struct stat *file) {
    return S_ISREG(file->st_mode) && file->st_size > 0;
}

/* A count may run for days before it writes, so a path that cannot work is refused first. */
int cli_output_check(cli_call *call) {
    cli_output *output = &call->session->output;
    char copy[PATH_MAX];
    struct stat status;
    if (!output->path)
        return CLI_OK;
    bool exists = stat(output->path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        output->failure = EISDIR;
    else if (access(exists ? output->path : folder_of(output->path, copy), W_OK) != 0 ||
             (exists && holds_result(&status) && realpath(output->path, copy) &&
              access(dirname(copy), W_OK) != 0))
        fail(output);
    return output->failure ? CLI_FAILED : CLI_OK;
}

static bool open_output(cli_output *output) {
    struct stat status;
    if (!output->path) {
        output->descriptor = STDOUT_FILENO;
    } else if (stat(output->path, &status) == 0 && holds_result(&status)) {
        output->target = realpath(output->path, NULL);
        if (!output->target || !bkt_buffer_printf(&output->draft, "%s.XXXXXX", output->target))
            return fail(output);
        output->descriptor = mkostemp(output->draft.data, O_CLOEXEC);
        if (output->descriptor < 0)
            return fail(output);
        cli_remove_on_signal(output->draft.data);
        fchmod(output->descriptor, status.st_mode & 0777);
    } else {
        output->descriptor = open(output->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    }
    return output->descriptor >= 0 || fail(output);
}

static bool send_out(cli_call *call, bkt_text text) {
    cli_output *output = &call->session->output;
    if (output->failure || (output->descriptor < 0 && !open_output(output)))
        return false;
    cli_set_idle(call, false);
    if (output->terminal)
        cli_erase_progress(call);
    if (text.size > BUFFER_SIZE && !output->enlarged) {
        /* A larger pipe means fewer switches to its reader. Other files refuse, harmlessly. */
        fcntl(output->descriptor, F_SETPIPE_SZ, PIPE_SIZE);
        output->enlarged = true;
    }
    output->size += text.size;
    return bkt_write_all(output->descriptor, text) || fail(output);
}

bool cli_flush(cli_call *call) {
    cli_output *output = &call->session->output;
    if (output->pending.failed && !output->failure)
        output->failure = ENOMEM;
    if (output->pending.size && !cli_follows(call)) {
        send_out(call, bkt_buffer_text(&output->pending));
        output->last_flush = bkt_now();
    }
    output->pending.size = 0;
    cli_set_idle(call, !output->failure);
    return !output->failure;
}

static bool flush_if_full(cli_call *call) {
    cli_output *output = &call->session->output;
    output->used = true;
    return output->pending.size < BUFFER_SIZE && !output->pending.failed ? !output->failure
                                                                         : cli_flush(call);
}

bool cli_write(cli_call *call, bkt_text text) {
    cli_set_idle(call, false);
    cli_output *output = &call->session->output;
    if (text.size < BUFFER_SIZE)
        bkt_buffer_append(&output->pending, text.data, text.size);
    else if (cli_flush(call) && !cli_follows(call))
        send_out(call, text);
    return flush_if_full(call);
}

bool cli_print(cli_call *call, const char *format, ...) {
    cli_set_idle(call, false);
    va_list arguments;
    va_start(arguments, format);
    bkt_buffer_vprintf(&call->session->output.pending, format, arguments);
    va_end(arguments);
    return flush_if_full(call);
}

/* Hashes the file's last bytes before `position`; the hash is 0 if the file is shorter. */
static bool read_witness(int descriptor, uint64_t position, uint64_t *witness) {
    char tail[WITNESS_SIZE];
    size_t size = position < sizeof tail ? position : sizeof tail;
    ssize_t got = pread(descriptor, tail, size, (off_t)(position - size));
    *witness = got == (ssize_t)size ? XXH64(tail, size, 0) : 0;
    return got >= 0;
}

/* Why a listing with a checkpoint may not go on in this file at `position`; NULL if it may. */
static const char *objection(cli_call *call, int descriptor, uint64_t position) {
    cli_output *output = &call->session->output;
    off_t size = descriptor < 0 ? 0 : lseek(descriptor, 0, SEEK_END);
    if (position == 0)
        return call->flawed && size > 0
                   ? "kept as it was, since the input has errors; mend them, or name a new --output"
                   : NULL;
    uint64_t witness = 0;
    bool reaches = position <= (uint64_t)size;
    if (descriptor < 0 ? errno != ENOENT : reaches && !read_witness(descriptor, position, &witness))
        fail(output);
    else if (!reaches || witness != output->witness)
        return "this does not hold the solutions that the checkpoint has passed; name the first "
               "run's --output, or delete the checkpoint to start again";
    return NULL;
}

int cli_output_resume(cli_call *call, uint64_t position) {
    cli_output *output = &call->session->output;
    int descriptor = open(output->path, O_RDWR | O_CLOEXEC | (position ? 0 : O_CREAT), 0666);
    if (descriptor < 0 && position == 0)
        fail(output);
    const char *reason = objection(call, descriptor, position);
    if (reason) {
        if (descriptor >= 0)
            close(descriptor);
        output->pending.size = 0;
        output->used = false;
        cli_warn(call, output->path, 0, "%s", reason);
        return CLI_BAD_INPUT;
    }
    output->descriptor = descriptor;
    if (output->failure || ftruncate(descriptor, (off_t)position) != 0 ||
        lseek(descriptor, (off_t)position, SEEK_SET) < 0) {
        fail(output);
        return CLI_FAILED;
    }
    output->size = position;
    if (position) {
        output->pending.size = 0;    /* a heading, which the file already has */
        call->session->pictures = 1; /* the next is set apart from those before it */
    }
    return CLI_OK;
}

bool cli_output_store(void *call, uint64_t *position) {
    cli_output *output = &((cli_call *)call)->session->output;
    if (!cli_flush(call))
        return false;
    *position = output->size;
    return (read_witness(output->descriptor, output->size, &output->witness) &&
            fdatasync(output->descriptor) == 0) ||
           fail(output);
}

/* After bad input or a lack of memory, both the earlier result and this run's answers are kept. */
static void place_draft(cli_call *call, int code) {
    cli_output *output = &call->session->output;
    if (output->failure || code == CLI_FAILED || output->hollow) {
        unlink(output->draft.data);
    } else if (code == CLI_BAD_INPUT || (code == CLI_STOPPED && call->session->starved)) {
        cli_warn(call, output->path, 0, "kept as it was, since %s; this run's answers are in %s",
                 code == CLI_STOPPED ? "memory ran out" : "the input has errors",
                 output->draft.data);
    } else if (rename(output->draft.data, output->target) != 0) {
        fail(output);
        unlink(output->draft.data);
    }
    cli_remove_on_signal(NULL);
}

int cli_output_close(cli_call *call, int code) {
    cli_output *output = &call->session->output;
    if (cli_flush(call) && code <= CLI_NONE && output->descriptor < 0 && !cli_follows(call) &&
        output->path)
        open_output(output);
    if (output->path && output->descriptor >= 0) {
        if (close(output->descriptor) != 0)
            fail(output);
        if (output->target)
            place_draft(call, code);
    }
    if (output->failure) {
        cli_warn(call, NULL, 0, "cannot write %s: %s", output->path ? output->path : "the results",
                 strerror(output->failure));
        code = CLI_FAILED;
    }
    free(output->target);
    bkt_buffer_free(&output->draft);
    bkt_buffer_free(&output->pending);
    return code;
}
