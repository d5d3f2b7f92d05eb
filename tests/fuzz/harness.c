#include "harness.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

#include "search/checkpoint.h"
#include "search/store.h"
#include "search/wire.h"
#include "session.h"

enum { MOST_WORDS = 40, SLICES = 3, CHECKED_SOLUTIONS = 300, SMALL_ROOM = 8, EXTRA_WORDS = 8 };
#define LIMITS "-j 1 --time-limit 100ms --memory-limit 64M"
#define CHECK_SECONDS 0.02

static char scratch[] = "backtrack-fuzz-XXXXXX";
static bool walks_model;
static size_t longest_read = SIZE_MAX;

static void require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "fault: %s\n", what);
    abort();
}

static void leave(void) {
    glob_t found;
    if (glob("*", 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            unlink(found.gl_pathv[i]);
    globfree(&found);
    require(chdir("..") == 0 && rmdir(scratch) == 0, "cannot remove the scratch folder");
}

void fuzz_enter(void) {
    const char *folder = getenv("TMPDIR");
    require(chdir(folder ? folder : "/tmp") == 0 && mkdtemp(scratch) && chdir(scratch) == 0 &&
                atexit(leave) == 0 && symlink(TESTS "/fuzz/seeds", "seeds") == 0 &&
                symlink(TESTS "/data/examples", "examples") == 0,
            "cannot make a scratch folder");
}

void fuzz_write_file(const char *path, bkt_text bytes) {
    FILE *file = fopen(path, "we");
    require(file && (!bytes.size || fwrite(bytes.data, bytes.size, 1, file)) && !fclose(file),
            path);
}

/* The count, up to a limit; false if it takes too long to tell. */
static bool count_briefly(const bkt_problem *problem, bool plain, uint64_t limit, uint64_t *count) {
    bkt_options options = {.threads = 1,
                           .limit = limit,
                           .plain = plain,
                           .time_limit = CHECK_SECONDS,
                           .memory_limit = 64 << 20};
    bkt_request request = {.options = options, .counting = true, .slices = 1};
    bkt_result result;
    bool known = bkt_search_whole(problem, &request, NULL, NULL, &result, NULL) == BKT_OK;
    *count = result.count64;
    bkt_result_clear(&result);
    return known;
}

/* The linker sends the command's searches and reads here, and its syncs, which only cost time. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(bkt_search_start) __real_bkt_search_start, __wrap_bkt_search_start;
__typeof__(read) __real_read, __wrap_read;
__typeof__(cli_stop_watchdog) __wrap_cli_stop_watchdog;
__typeof__(cli_start_watchdog) __wrap_cli_start_watchdog;
__typeof__(fsync) __wrap_fsync, __wrap_fdatasync;

/* A first run must leave tasks, so if one slice would finish it, it stops before that. */
static bkt_status start_seed(const bkt_problem *problem, bkt_request *request, bkt_search **search,
                             bkt_error *error) {
    bkt_request trial = {
        .options = {.threads = 1, .limit = request->options.limit, .plain = walks_model},
        .counting = request->counting,
        .resumable = true,
        .slices = request->slices = 1,
        .room = request->room};
    request->options.time_limit = 0;
    bool brief = bkt_search_whole(problem, &trial, NULL, NULL, NULL, NULL) == BKT_OK;
    bkt_status status = __real_bkt_search_start(problem, request, search, error);
    if (brief && !status)
        (*search)->slices = request->slices;
    return status;
}

bkt_status __wrap_bkt_search_start(const bkt_problem *problem, const bkt_request *request,
                                   bkt_search **search, bkt_error *error) {
    /* Only the command's own request has a user; searches inside the library run as they are. */
    if (!request->options.user)
        return __real_bkt_search_start(problem, request, search, error);
    bkt_request brief = *request;
    brief.slices = SLICES;
    brief.options.plain = walks_model;
    uint64_t plain, fast, limit = request->options.limit;
    if (request->options.checkpoint) {
        brief.room = SMALL_ROOM;
        if (access("input", F_OK) != 0)
            return start_seed(problem, &brief, search, error);
    } else if (request->counting && problem->model.open &&
               count_briefly(problem, true, limit ? limit : CHECKED_SOLUTIONS, &plain) &&
               count_briefly(problem, false, limit, &fast)) {
        require(plain == fast || (!limit && plain == CHECKED_SOLUTIONS && fast > plain),
                "the solver and the plain model disagree");
    }
    return __real_bkt_search_start(problem, &brief, search, error);
}

ssize_t __wrap_read(int descriptor, void *bytes, size_t size) {
    return __real_read(descriptor, bytes, size < longest_read ? size : longest_read);
}

int __wrap_fsync(int descriptor) {
    return descriptor < 0 ? -1 : 0;
}

int __wrap_fdatasync(int descriptor) {
    return __wrap_fsync(descriptor);
}

/* The watchdog would end this process, and take libFuzzer's timer. */
void __wrap_cli_start_watchdog(cli_call *call) {
    (void)call;
}

void __wrap_cli_stop_watchdog(void) {
}
// NOLINTEND(bugprone-reserved-identifier)

static void run_line(const fuzz_reader *reader, size_t line, bkt_text bytes) {
    const char *words = reader->lines[line];
    walks_model = strncmp(words, "plain ", strlen("plain ")) == 0;
    words += walks_model ? strlen("plain ") : 0;
    bool resumes = fuzz_reads_checkpoints(reader) && !strstr(words, "input");
    char text[300], *argv[MOST_WORDS];
    int argc = 0;
    snprintf(text, sizeof text, "backtrack %s " LIMITS " %s", words,
             resumes ? "--checkpoint input -o output" : "-o /dev/null");
    fprintf(stderr, "%s\n", text);
    bkt_buffer filled = {0};
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        int prefix = (int)strcspn(word, "@");
        if (word[prefix])
            bkt_buffer_printf(&filled, "%.*s%.*s", prefix, word, (int)bytes.size, bytes.data);
        argv[argc++] = word[prefix] ? filled.data : word;
    }
    argv[argc] = NULL;

    /* A sealed path that a model cannot follow is rightly blamed on the model. */
    require(cli_main(argc, argv, NULL) != CLI_FAILED || walks_model, "an internal error");
    bkt_buffer_free(&filled);
}

void fuzz_run(const fuzz_reader *reader, size_t line, bkt_text bytes) {
    bkt_buffer sealed = {0};
    if (fuzz_reads_checkpoints(reader) && bytes.size > sizeof(uint64_t)) {
        bkt_buffer_append(&sealed, bytes.data, bytes.size - sizeof(uint64_t));
        bkt_put_number(&sealed, XXH64(sealed.data, sealed.size, 0));
        bytes = bkt_buffer_text(&sealed);
    }
    fuzz_write_file("input", bytes);
    bool trickles = !fuzz_reads_checkpoints(reader) && bytes.size % 4 == 1;
    longest_read = trickles ? 1 + bytes.size / 4 : SIZE_MAX; /* as from a slow pipe */
    run_line(reader, line, bytes);
    bkt_buffer_free(&sealed);
    longest_read = SIZE_MAX;
}

bool fuzz_change_task(bkt_text checkpoint, size_t task, fuzz_change *change, void *user,
                      bkt_buffer *changed) {
    bkt_checkpoint saved;
    bkt_checkpoint_init(&saved);
    bool found = bkt_checkpoint_decode(checkpoint, "", &saved, NULL) == BKT_OK && saved.tasks.count;
    if (found) {
        bkt_task chosen = bkt_tasks_at(&saved.tasks, task % saved.tasks.count);
        uint32_t *words = calloc(chosen.size + EXTRA_WORDS, sizeof *words);
        require(words, "out of memory");
        for (size_t i = 0; i < chosen.size; i++)
            words[i] = chosen.words[i];
        size_t size = change(user, words, chosen.size, chosen.size + EXTRA_WORDS);
        bkt_tasks_reset(&saved.tasks);
        saved.position = 0; /* so that any output file will do */
        require(bkt_tasks_add(&saved.tasks, (bkt_task){words, size}, 1) &&
                    bkt_checkpoint_encode(&saved, changed),
                "out of memory");
        free(words);
    }
    bkt_checkpoint_clear(&saved);
    return found;
}

static void visit_file(const fuzz_reader *reader, size_t line, const char *path,
                       fuzz_visit *visit) {
    bkt_buffer bytes = {0};
    require(bkt_store_read(path, &bytes, NULL) == BKT_OK, path);
    fprintf(stderr, "%s: ", path);
    visit(reader, line, bkt_buffer_text(&bytes));
    bkt_buffer_free(&bytes);
}

void fuzz_each_seed(const fuzz_reader *reader, fuzz_visit *visit) {
    char pattern[100];
    snprintf(pattern, sizeof pattern, "seeds/%s/*", reader->name);
    glob_t found;
    require(glob(pattern, 0, NULL, &found) == 0, pattern);
    for (size_t line = 0; line < fuzz_line_count(reader); line++) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            visit_file(reader, line, found.gl_pathv[i], visit);
        if (!fuzz_reads_checkpoints(reader) || strstr(reader->lines[line], "input"))
            continue;
        unlink("input");
        run_line(reader, line, bkt_text_of(""));
        visit_file(reader, line, "input", visit);
    }
    globfree(&found);
}
