/* Each function is here twice: first for macOS, then for Linux. */
#include "base/system.h"

#include "base/clock.h"
#include "base/limits.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static struct timespec as_timespec(int64_t milliseconds)
{
    return (struct timespec){milliseconds / SECOND_MS,
                             milliseconds % SECOND_MS * NANOSECONDS_PER_MS};
}

static size_t online_cpu_count(void)
{
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

#ifdef __APPLE__

#include <mach-o/dyld.h>

Str system_own_path(Arena *arena)
{
    char given[PATH_MAX], real[PATH_MAX];
    uint32_t size = sizeof given;
    return _NSGetExecutablePath(given, &size) == 0
               ? str_copy(arena, str_from(realpath(given, real)))
               : S("");
}

size_t system_cpu_count(void)
{
    return online_cpu_count();
}

struct timespec system_change_time(const struct stat *status)
{
    return status->st_ctimespec;
}

/* base/process.c also has each child close what it was not given, which covers the moment before.
 */
static int closed_on_exec(int descriptor)
{
    if (descriptor >= 0)
        (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
}

bool system_pipe(int ends[2])
{
    return pipe(ends) == 0 && closed_on_exec(ends[0]) >= 0 && closed_on_exec(ends[1]) >= 0;
}

bool system_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && closed_on_exec(ends[0]) >= 0 &&
           closed_on_exec(ends[1]) >= 0;
}

int system_socket(int family, int type, int protocol)
{
    return closed_on_exec(socket(family, type, protocol));
}

bool system_has_hung_up(int socket)
{
    char byte = 0;
    struct pollfd peer = {socket, POLLIN};
    return poll(&peer, 1, 0) > 0 && recv(socket, &byte, 1, MSG_PEEK) <= 0;
}

void system_make_private_file(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor >= 0)
        close(descriptor);
}

void system_condition_init(pthread_cond_t *condition)
{
    pthread_cond_init(condition, NULL);
}

bool system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline)
{
    int64_t left = deadline - clock_steady_ms();
    struct timespec time = as_timespec(left);
    return left > 0 && pthread_cond_timedwait_relative_np(condition, lock, &time) == 0;
}

#else

#include <malloc.h>

Str system_own_path(Arena *arena)
{
    char *path = NEW_ARRAY(arena, char, PATH_MAX);
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
    return (Str){path, length > 0 ? (size_t)length : 0};
}

size_t system_cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed)
                                                               : online_cpu_count();
}

struct timespec system_change_time(const struct stat *status)
{
    return status->st_ctim;
}

bool system_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

bool system_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

int system_socket(int family, int type, int protocol)
{
    return socket(family, type | SOCK_CLOEXEC, protocol);
}

bool system_has_hung_up(int socket)
{
    struct pollfd peer = {socket, POLLRDHUP};
    return poll(&peer, 1, 0) > 0;
}

void system_make_private_file(const char *path)
{
    (void)mknod(path, S_IFREG | S_IRUSR | S_IWUSR, 0);
}

void system_condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &steady);
    pthread_condattr_destroy(&steady);
}

bool system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline)
{
    struct timespec time = as_timespec(deadline);
    return pthread_cond_timedwait(condition, lock, &time) == 0;
}

#endif

/* The shell leaves the opener in the background, where it may stay for as long as the browser does.
 */
bool system_open_in_browser(const char *path)
{
#ifdef __APPLE__
    const char *opener = "open";
#else
    const char *opener = "xdg-open";
#endif
    extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */
    const char *words[] = {
        "sh",
        "-c",
        "command -v \"$0\" >/dev/null || exit 1; \"$0\" \"$1\" </dev/null >/dev/null 2>&1 &",
        opener,
        path,
        NULL};
    pid_t id = 0;
    int status = 1;
    return posix_spawn(&id, "/bin/sh", NULL, NULL, (char *const *)words, environ) == 0 &&
           waitpid(id, &status, 0) == id && status == 0;
}

void system_keep_freed_memory(void)
{
#ifdef __GLIBC__
    /* NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet */
    (void)mallopt(M_TOP_PAD, MIB);
    (void)mallopt(M_MMAP_THRESHOLD, 4 * MIB);
    (void)mallopt(M_TRIM_THRESHOLD, 8 * MIB);
    /* NOLINTEND(concurrency-mt-unsafe) */
#endif
}
