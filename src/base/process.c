/* Other threads may start children too, so every pipe closes on exec. The child gets none of the
 * environment, which holds tokens and keys, but what the loader needs. */
#include "base/process.h"

#include "base/clock.h"
#include "base/limits.h"
#include "base/settings.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024
};

static bool holds_program(Arena *arena, Str folder, const char *name, Str *path)
{
    *path = str_format(arena, "%.*s/%s", STR_ARG(folder), name);
    return str_first(folder) == '/' && access(path->ptr, X_OK) == 0;
}

bool process_find_helper(Arena *arena, const char *name, Str *path, Error *err)
{
    Str program = system_own_path(arena);
    Str folder = str_slice(program, 0, str_find_last(program, '/'));
    Str libexec = str_format(arena, "%.*s/../libexec/lectern", STR_ARG(folder));
    return holds_program(arena, folder, name, path) || holds_program(arena, libexec, name, path) ||
           process_find_on_path(arena, name, path) ||
           FAIL(err, ERROR_SYSTEM,
                "The program %s is not in %.*s, %.*s or on PATH. Build or install it beside "
                "lectern.",
                name, STR_ARG(folder), STR_ARG(libexec));
}

/* Returns 0 or an errno value. */
static int spawn(Arena *arena, Str path, const Strs *arguments, int input, int output, pid_t *id)
{
    char **words = NEW_ARRAY(arena, char *, arguments->count + 2);
    words[0] = (char *)str_c(arena, path);
    for (size_t i = 0; i < arguments->count; i++)
        words[i + 1] = (char *)str_c(arena, arguments->items[i]);
    Str libraries = settings_variable("LD_LIBRARY_PATH");
    Str variable = str_format(arena, "LD_LIBRARY_PATH=%.*s", STR_ARG(libraries));
    char *environment[] = {libraries.len ? (char *)variable.ptr : NULL, NULL};

    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code)
        return code;
    code = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!code)
        code = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 34
    /* Libraries open descriptors that stay open across exec, and the worker must get none. */
    if (!code)
        code = posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
#endif
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_CLOEXEC_DEFAULT);
    posix_spawn_file_actions_addinherit_np(&actions, STDERR_FILENO);
#endif
    if (!code)
        code = posix_spawn(id, words[0], &actions, &attributes, words, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static void close_end(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

bool process_start(Arena *arena, Str path, const Strs *arguments, Str bytes, Process *process,
                   Error *err)
{
    int down[2] = {-1, -1};
    int up[2] = {-1, -1};
    pid_t id = 0;
    bool piped = system_pipe(down) && system_pipe(up) && fcntl(down[1], F_SETFL, O_NONBLOCK) == 0;
    int code = piped ? spawn(arena, path, arguments, down[0], up[1], &id) : errno;
    close_end(&down[0]);
    close_end(&up[1]);
    if (code) {
        close_end(&down[1]);
        close_end(&up[0]);
        return FAIL(err, ERROR_SYSTEM, "Cannot start %.*s: %s. Run `lectern doctor`.",
                    STR_ARG(path), error_describe_errno(arena, code));
    }
#ifdef F_SETPIPE_SZ
    /* Both sides then wait less; the usual size works too. */
    (void)fcntl(down[1], F_SETPIPE_SZ, MIB);
    (void)fcntl(up[0], F_SETPIPE_SZ, MIB);
#endif
    *process = (Process){id, down[1], up[0], bytes};
    return true;
}

void process_feed(Process *process)
{
    if (process->input < 0)
        return;

    ssize_t sent = write(process->input, process->unsent.ptr, process->unsent.len);
    if (sent > 0)
        process->unsent = str_skip(process->unsent, (size_t)sent);
    if (!process->unsent.len || (sent < 0 && errno != EAGAIN && errno != EINTR))
        close_end(&process->input);
}

bool process_exchange(Process *process, Buf *received)
{
    struct pollfd ends[] = {{process->input, POLLOUT}, {process->output, POLLIN}};
    if (poll(ends, COUNT_OF(ends), TASK_POLL_MS) < 0)
        return errno == EINTR;
    if (ends[0].revents)
        process_feed(process);
    if (!ends[1].revents)
        return true;
    char chunk[READ_SIZE];
    ssize_t length = read(process->output, chunk, sizeof chunk);
    if (length <= 0)
        return length < 0 && errno == EINTR;
    buf_add(received, (Str){chunk, (size_t)length});
    return true;
}

void process_stop(Process *process)
{
    kill(process->id, SIGKILL);
    close_end(&process->input);
    close_end(&process->output);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
        continue;
}

bool process_run(Arena *arena, const ProcessRun *run, const Task *task, Str *output, Error *err)
{
    Process process;
    if (!process_start(arena, run->path, &run->arguments, run->input, &process, err))
        return false;
    Buf received = buf_new(arena);
    bool ok = true;
    while (ok && received.len <= run->most && process_exchange(&process, &received))
        ok = task_check(task, err) &&
             (clock_steady_ms() < run->deadline || FAIL(err, ERROR_TIMEOUT, "It took too long."));
    process_stop(&process);
    *output = buf_str(&received);
    return ok;
}

bool process_find_on_path(Arena *arena, const char *name, Str *path)
{
    for (Str rest = settings_variable("PATH"); rest.len;)
        if (holds_program(arena, str_cut(&rest, ':'), name, path))
            return true;
    return false;
}
