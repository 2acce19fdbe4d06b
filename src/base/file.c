/* POSIX descriptors, retried when a signal interrupts them. */
#include "base/file.h"

#include "base/buf.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024
};

static bool cannot_read(Arena *arena, Str name, int code, Error *err)
{
    return FAIL(err, code == ENOENT ? ERROR_NOT_FOUND : ERROR_SYSTEM, "Cannot read %.*s: %s.",
                STR_ARG(name), error_describe_errno(arena, code));
}

static bool too_large(Str name, size_t max_bytes, Error *err)
{
    return FAIL(err, ERROR_LIMIT, "%.*s is larger than the limit of %zu MiB.", STR_ARG(name),
                max_bytes / MIB);
}

bool file_read_descriptor(Arena *arena, int descriptor, Str name, size_t max_bytes, Str *bytes,
                          Error *err)
{
    Buf content = buf_new(arena);
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uintmax_t)status.st_size > max_bytes)
            return too_large(name, max_bytes, err);
        buf_reserve(&content, (size_t)status.st_size + READ_SIZE);
    }
    while (content.len <= max_bytes) {
        buf_reserve(&content, READ_SIZE);
        ssize_t count =
            read(descriptor, content.ptr + content.len, content.capacity - content.len - 1);
        if (count == 0) {
            *bytes = buf_str(&content);
            return true;
        }
        if (count > 0)
            content.len += (size_t)count;
        else if (errno != EINTR)
            return cannot_read(arena, name, errno, err);
    }
    return too_large(name, max_bytes, err);
}

bool file_read(Arena *arena, Str path, size_t max_bytes, Str *bytes, Error *err)
{
    if (str_equal(path, S("-")))
        return file_read_descriptor(arena, STDIN_FILENO, S("standard input"), max_bytes, bytes,
                                    err);
    int descriptor = open(str_c(arena, path), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(arena, path, errno, err);
    bool ok = file_read_descriptor(arena, descriptor, path, max_bytes, bytes, err);
    close(descriptor);
    return ok;
}

bool file_write_all(int descriptor, Str bytes)
{
    while (bytes.len) {
        ssize_t count = write(descriptor, bytes.ptr, bytes.len);
        if (count >= 0)
            bytes = str_skip(bytes, (size_t)count);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool file_write(Arena *arena, Str path, Str bytes, Error *err)
{
    int descriptor =
        open(str_c(arena, path), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    int code = descriptor >= 0 && file_write_all(descriptor, bytes) ? 0 : errno;
    if (descriptor >= 0 && close(descriptor) != 0 && !code)
        code = errno;
    return !code || FAIL(err, ERROR_SYSTEM, "Cannot write %.*s: %s. Choose another path.",
                         STR_ARG(path), error_describe_errno(arena, code));
}

bool file_make_folders(Arena *arena, Str path, Error *err)
{
    for (size_t end = 1; end <= path.len; end++) {
        if (end < path.len && path.ptr[end] != '/')
            continue;
        const char *folder = str_c(arena, str_slice(path, 0, end));
        if (access(folder, F_OK) != 0 && mkdir(folder, S_IRWXU) != 0 && errno != EEXIST)
            return FAIL(err, ERROR_SYSTEM, "Cannot create the folder %s: %s.", folder,
                        error_describe_errno(arena, errno));
    }
    return true;
}
