/* A disk that misbehaves, for LD_PRELOAD; disk.py builds it. It touches only the library's files,
 * and counts each change to them (a write, a cut, a flush or a removal) as a step.
 *
 *     DISK_KILL_AT=N       SIGKILL in the midst of step N, after naming its file on stderr
 *     DISK_FULL_AT=N       from step N on, writes fail with ENOSPC ...
 *     DISK_FULL_WHILE=FILE ... as long as this file exists
 *     DISK_READ_ONLY=1     nothing can be made or opened for writing
 *     DISK_COUNT=1         prints the number of steps on stderr at the end
 *
 * A flush is counted but not made, since nothing here cuts the power. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long steps;

static const char *variable(const char *name)
{
    return getenv(name); /* NOLINT(concurrency-mt-unsafe): nothing sets one */
}

static long setting(const char *name)
{
    const char *value = variable(name);
    return value ? strtol(value, NULL, 10) : 0;
}

/* The name of one of the library's files, or NULL for any other. */
static const char *library_file(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && strstr(slash, "/library.db") ? slash + 1 : NULL;
}

static const char *library_file_of(int descriptor, char buffer[PATH_MAX])
{
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(path, buffer, PATH_MAX - 1);
    buffer[length > 0 ? length : 0] = '\0';
    return library_file(buffer);
}

static bool is_last_step(void)
{
    return ++steps == setting("DISK_KILL_AT");
}

static void die(const char *action, const char *file)
{
    (void)dprintf(STDERR_FILENO, "killed at a %s of %s\n", action, file);
    (void)raise(SIGKILL);
}

static bool is_full(void)
{
    const char *flag = variable("DISK_FULL_WHILE");
    return flag && steps >= setting("DISK_FULL_AT") && access(flag, F_OK) == 0;
}

static int refuse(int code)
{
    errno = code;
    return -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset)
{
    char path[PATH_MAX];
    const char *file = library_file_of(descriptor, path);
    if (file && is_last_step()) {
        (void)syscall(SYS_pwrite64, descriptor, bytes, count / 2, offset);
        die("write", file);
    }
    return file && is_full() ? refuse(ENOSPC)
                             : syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}

int ftruncate64(int descriptor, off64_t length)
{
    char path[PATH_MAX];
    const char *file = library_file_of(descriptor, path);
    if (file && is_last_step())
        die("cut", file);
    return (int)syscall(SYS_ftruncate, descriptor, length);
}

int fsync(int descriptor)
{
    char path[PATH_MAX];
    const char *file = library_file_of(descriptor, path);
    if (file && is_last_step())
        die("flush", file);
    return 0;
}

int fdatasync(int descriptor)
{
    return fsync(descriptor);
}

int unlink(const char *path)
{
    const char *file = library_file(path);
    if (!file)
        return unlinkat(AT_FDCWD, path, 0);
    if (is_last_step())
        die("removal", file);
    return setting("DISK_READ_ONLY") ? refuse(EROFS) : unlinkat(AT_FDCWD, path, 0);
}

int open64(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    bool writes = (flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT && access(path, F_OK) != 0);
    return writes && library_file(path) && setting("DISK_READ_ONLY")
               ? refuse(EROFS)
               : openat(AT_FDCWD, path, flags, mode);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

__attribute__((destructor)) static void report(void)
{
    if (setting("DISK_COUNT") && steps > 0)
        (void)dprintf(STDERR_FILENO, "%ld steps\n", (long)steps);
}
