/* Calls on files that may fail. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"

static bool fails(void) {
    return fault_strikes("files", EIO);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(int, open, (const char *path, int flags, ...)) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return fails() ? -1 : __real_open(path, flags, mode);
}

WRAP(int, mkostemp, (char *pattern, int flags)) {
    return fails() ? -1 : __real_mkostemp(pattern, flags);
}

WRAP(ssize_t, read, (int file, void *bytes, size_t size)) {
    return fails() ? -1 : __real_read(file, bytes, size);
}

WRAP(ssize_t, pread, (int file, void *bytes, size_t size, off_t offset)) {
    return fails() ? -1 : __real_pread(file, bytes, size, offset);
}

/* Writes are short, as on a disk that is filling, so a failure can fall in the middle of one. */
WRAP(ssize_t, write, (int file, const void *bytes, size_t size)) {
    return fails() ? -1 : __real_write(file, bytes, size > 32 ? size - size / 8 : size);
}

WRAP(int, ftruncate, (int file, off_t size)) {
    return fails() ? -1 : __real_ftruncate(file, size);
}

/* These two need not really wait for the disk. */
WRAP(int, fsync, (int file)) {
    return fails() || file < 0 ? -1 : 0;
}

WRAP(int, fdatasync, (int file)) {
    return __wrap_fsync(file);
}

WRAP(int, rename, (const char *from, const char *to)) {
    return fails() ? -1 : __real_rename(from, to);
}

/* A network file system reports a lost write only on closing, unless the file was synchronised. */
WRAP(int, close, (int file)) {
    bool lost = (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY && fails();
    if (lost)
        __real_ftruncate(file, 0);
    return __real_close(file) != 0 || lost ? -1 : 0;
}

WRAP(FILE *, fopen, (const char *path, const char *mode)) {
    return fails() ? NULL : __real_fopen(path, mode);
}

WRAP(int, fputs, (const char *string, FILE *file)) {
    return file != stderr && fails() ? EOF : __real_fputs(string, file);
}

WRAP(int, fclose, (FILE * file)) {
    return __real_fclose(file) != 0 || fails() ? EOF : 0;
}
// NOLINTEND(bugprone-reserved-identifier)
