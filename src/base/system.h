/* All that differs between Linux and macOS, but for the confinement of helper programs. */
#ifndef LECTERN_BASE_SYSTEM_H
#define LECTERN_BASE_SYSTEM_H

#include "base/str.h"

#include <pthread.h>
#include <sys/stat.h>

#ifdef __APPLE__
typedef uint_least32_t char32_t;
#else
#include <uchar.h>
#endif

/* The path of the running program; empty if the system does not tell. */
Str system_own_path(Arena *arena);

/* The processors that this process may run on. */
size_t system_cpu_count(void);

/* When a file or its attributes last changed. */
struct timespec system_change_time(const struct stat *status);

/* These make descriptors that no child process inherits. On failure, errno says why. */
bool system_pipe(int ends[2]);
bool system_socket_pair(int ends[2]);
int system_socket(int family, int type, int protocol);

/* Whether the other end of a connection has closed it. */
bool system_has_hung_up(int socket);

/* Makes an empty file that only the user may read, unless there is one. It never opens one that
 * exists, since closing that would drop the locks which this process holds on it. */
void system_make_private_file(const char *path);

/* Has the desktop show a file in the user's browser. False if it has no way to. */
bool system_open_in_browser(const char *path);

/* Condition variables that wait by the steady clock, so that setting the time disturbs no one. */
void system_condition_init(pthread_cond_t *condition);

/* Waits, with `lock` held, for a signal or until `deadline`; false if that has passed. */
bool system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline);

/* At the start of a program: lets malloc keep a little, and not ask the system again for each page
 * of a PDF. */
void system_keep_freed_memory(void);

#endif
