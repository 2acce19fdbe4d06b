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
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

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

static long setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

/* The name of one of the library's files, or NULL for any other. */
static const char *library_file(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && strstr(slash, "/library.db") ? slash + 1 : NULL;
}

static const char *library_file_of(int descriptor, char path[PATH_MAX])
{
    char link[64];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    return library_file(path);
}

static bool is_last_step(const char *file)
{
    return file && ++steps == setting("DISK_KILL_AT");
}

static void die(const char *action, const char *file)
{
    (void)dprintf(STDERR_FILENO, "killed at a %s of %s\n", action, file);
    (void)raise(SIGKILL);
}

static bool is_full(void)
{
    const char *flag = getenv("DISK_FULL_WHILE");
    return flag && steps >= setting("DISK_FULL_AT") && access(flag, F_OK) == 0;
}

static int refuse(int code)
{
    errno = code;
    return -1;
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset)
{
    char path[PATH_MAX];
    const char *file = library_file_of(descriptor, path);
    if (is_last_step(file)) {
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
    if (is_last_step(file))
        die("cut", file);
    return (int)syscall(SYS_ftruncate, descriptor, length);
}

int fsync(int descriptor)
{
    char path[PATH_MAX];
    const char *file = library_file_of(descriptor, path);
    if (is_last_step(file))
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
    if (is_last_step(file))
        die("removal", file);
    return file && setting("DISK_READ_ONLY") ? refuse(EROFS) : unlinkat(AT_FDCWD, path, 0);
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

__attribute__((destructor)) static void report(void)
{
    if (setting("DISK_COUNT") && steps > 0)
        (void)dprintf(STDERR_FILENO, "%ld steps\n", (long)steps);
}
