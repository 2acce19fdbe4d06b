/* The linker's --wrap option sends the product's calls of a function to __wrap_FUNCTION, so the
 * product needs no hook. CMakeLists.txt lists the functions. */
#include "sandbox.h"

#include "base/file.h"
#include "base/limits.h"
#include "fuzz.h"
#include "net/http.h"
#include "pdf/pdf.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* These make the compiler check each stand-in against the real one. */
__typeof__(http_send) __wrap_http_send;
__typeof__(http_delay) __wrap_http_delay;
__typeof__(getaddrinfo) __wrap_getaddrinfo;
__typeof__(file_read) __wrap_file_read, __real_file_read;
__typeof__(realpath) __wrap_realpath;
__typeof__(access) __wrap_access;
__typeof__(pdf_extract) __wrap_pdf_extract;
__typeof__(task_sleep) __wrap_task_sleep;

enum {
    MOST_ANSWERS = 8
};

typedef struct {
    Str part, body;
} CannedAnswer;

static struct {
    CannedAnswer answers[MOST_ANSWERS];
    size_t answer_count;
    Str file;
} world;

void sandbox_answer(const char *part, Str body)
{
    REQUIRE(world.answer_count < MOST_ANSWERS);
    world.answers[world.answer_count++] = (CannedAnswer){str_from(part), body};
}

void sandbox_set_file(Str bytes)
{
    world.file = bytes;
}

void sandbox_clear(void)
{
    world.answer_count = 0;
    world.file = (Str){0};
}

Str sandbox_read_outside(Arena *arena, Str path)
{
    Str bytes = {0};
    Error err;
    if (!__real_file_read(arena, path, LIMIT_OTHER_BYTES, &bytes, &err))
        fuzz_fail(err.message, __FILE__, __LINE__);
    return bytes;
}

int64_t __wrap_http_delay(Arena *arena, Http *http, Str url)
{
    (void)arena, (void)http, (void)url;
    return 0;
}

bool __wrap_http_send(Arena *arena, Http *http, const HttpRequest *request, HttpResponse *response,
                      Error *err)
{
    (void)http;
    *response = (HttpResponse){0};
    for (size_t i = 0; i < world.answer_count; i++) {
        if (world.answers[i].part.len && !str_contains(request->url, world.answers[i].part))
            continue;
        *response = (HttpResponse){.status = HTTP_OK,
                                   .url = str_copy(arena, request->url),
                                   .body = fuzz_exact(arena, world.answers[i].body)};
        return true;
    }
    return FAIL(err, ERROR_UNREACHABLE, "There is no network here.");
}

/* Should the product find another way to the network, that is a fault, and ends here. This one
 * replaces the C library's for libcurl too. */
int socket(int domain, int type, int protocol)
{
    (void)domain, (void)type, (void)protocol;
    fuzz_fail("no socket is opened", __FILE__, __LINE__);
}

int __wrap_getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                       struct addrinfo **found)
{
    (void)name, (void)service, (void)hints, (void)found;
    fuzz_fail("no name is looked up", __FILE__, __LINE__);
}

bool __wrap_file_read(Arena *arena, Str path, size_t max_bytes, Str *bytes, Error *err)
{
    (void)arena, (void)path, (void)max_bytes;
    *bytes = world.file;
    return bytes->ptr || FAIL(err, ERROR_NOT_FOUND, "There are no files here.");
}

char *__wrap_realpath(const char *path,
                      char *resolved) /* NOLINT(readability-non-const-parameter) */
{
    (void)path, (void)resolved;
    errno = ENOENT;
    return NULL;
}

int __wrap_access(const char *path, int mode)
{
    (void)path, (void)mode;
    errno = ENOENT;
    return -1;
}

Pdf *__wrap_pdf_extract(Arena *arena, Str bytes, const Task *task, Error *err)
{
    (void)arena, (void)bytes, (void)task;
    error_set(err, ERROR_SYSTEM, "There is no PDF worker here.");
    return NULL;
}

bool __wrap_task_sleep(const Task *task, int64_t milliseconds, Error *err)
{
    (void)milliseconds;
    return task_check(task, err);
}
