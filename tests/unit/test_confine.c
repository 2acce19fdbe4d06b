/* The worker's filter, applied in a child of this test. Each deed is done twice: it must work in a
 * free child, and fail with EPERM in a confined one. */
#include "pdf/worker/confine.h"
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DONE,
    FORBIDDEN,
    FAILED_OTHERWISE,
    UNFILTERED,
    LARGE_ALLOCATION = 8 << 20,
};

/* What the test has made for a child to try its luck on. */
typedef struct {
    const char *path;
    int file;
    struct sockaddr_in address;
    int unconnected;
    pid_t parent;
} Targets;

typedef bool Deed(const Targets *targets);

static bool open_file(const Targets *targets)
{
    return open(targets->path, O_RDONLY | O_CLOEXEC) >= 0;
}

static bool look_at_file(const Targets *targets)
{
    struct stat status;
    return stat(targets->path, &status) == 0;
}

static bool read_inherited_file(const Targets *targets)
{
    char byte = 0;
    return read(targets->file, &byte, 1) >= 0;
}

static bool write_inherited_file(const Targets *targets)
{
    return write(targets->file, "x", 1) == 1;
}

static bool map_inherited_file(const Targets *targets)
{
    return mmap(NULL, 1, PROT_READ, MAP_PRIVATE, targets->file, 0) != MAP_FAILED;
}

static bool make_socket(const Targets *targets)
{
    return socket(targets->address.sin_family, SOCK_STREAM, 0) >= 0;
}

static bool connect_inherited_socket(const Targets *targets)
{
    return connect(targets->unconnected, (const struct sockaddr *)&targets->address,
                   sizeof targets->address) == 0;
}

static bool fork_child(const Targets *targets)
{
    (void)targets;
    pid_t child = fork();
    if (child == 0)
        _exit(DONE);
    return child > 0 && waitpid(child, NULL, 0) == child;
}

static bool run_program(const Targets *targets)
{
    (void)targets;
    return execlp("true", "true", (char *)NULL) == 0;
}

static bool signal_parent(const Targets *targets)
{
    return kill(targets->parent, 0) == 0;
}

static bool map_code(const Targets *targets)
{
    (void)targets;
    return mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

static bool allocate(const Targets *targets)
{
    (void)targets;
    void *volatile memory = malloc(LARGE_ALLOCATION);
    bool allocated = memory != NULL;
    free(memory);
    return allocated;
}

static int outcome(Deed *deed, const Targets *targets, bool confined)
{
    pid_t child = fork();
    if (child == 0) {
        if (confined && !confine_calls())
            _exit(UNFILTERED);
        if (deed(targets))
            _exit(DONE);
        _exit(errno == EPERM ? FORBIDDEN : FAILED_OTHERWISE);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static int listen_on_loopback(struct sockaddr_in *address)
{
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof *address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)address, size), 0);
    assert_int_equal(listen(listener, 1), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)address, &size), 0);
    return listener;
}

static void leaves_memory_and_nothing_else(void **state)
{
    (void)state;
    static Deed *const FORBIDDEN_DEEDS[] = {
        open_file,
        look_at_file,
        read_inherited_file,
        write_inherited_file,
        map_inherited_file,
        make_socket,
        connect_inherited_socket,
        fork_child,
        run_program,
        signal_parent,
        map_code,
    };
#if defined(LECTERN_SANITIZED) || !defined(__linux__)
    skip();
#endif
    char path[] = "confine-XXXXXX";
    Targets targets = {path, mkstemp(path), .unconnected = socket(AF_INET, SOCK_STREAM, 0),
                       .parent = getpid()};
    int listener = listen_on_loopback(&targets.address);

    assert_int_equal(outcome(allocate, &targets, true), DONE);
    for (size_t i = 0; i < COUNT_OF(FORBIDDEN_DEEDS); i++) {
        assert_int_equal(outcome(FORBIDDEN_DEEDS[i], &targets, true), FORBIDDEN);
        assert_int_equal(outcome(FORBIDDEN_DEEDS[i], &targets, false), DONE);
    }
    close(listener);
    close(targets.unconnected);
    close(targets.file);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(leaves_memory_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
