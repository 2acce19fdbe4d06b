/* The filter is an allow-list. Any other call fails, and does not kill, because C libraries differ
 * in what they try and can do without. libseccomp leaves out the calls that an architecture lacks,
 * and kills a process that uses another architecture's. */
#include "pdf/worker/confine.h"

#include "base/limits.h"
#include "base/vec.h"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <errno.h>
#include <linux/futex.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#endif

enum {
    MAX_MEMORY = 1536 * MIB,
    MAX_CPU_SECONDS = 200, /* the parent's deadline comes first, if there is still a parent */
};

static const struct {
    unsigned char resource; /* which fits the type that any system has for it */
    rlim_t limit;
} LIMITS[] = {
    {RLIMIT_AS, MAX_MEMORY}, {RLIMIT_CPU, MAX_CPU_SECONDS}, {RLIMIT_CORE, 0}, {RLIMIT_NOFILE, 0},
    {RLIMIT_NPROC, 0},
};

bool confine_to_parent(void)
{
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    /* A parent that ended before that sends no signal, but it has closed its end of the pipe. */
    struct pollfd output = {STDOUT_FILENO};
    return poll(&output, 1, 0) <= 0;
}

/* Caps its memory and processor time, and leaves it no new descriptors or processes. */
static void limit_resources(void)
{
    /* This fails only where the limit is lower already. */
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++)
        (void)setrlimit(LIMITS[i].resource, &(struct rlimit){LIMITS[i].limit, LIMITS[i].limit});
}

#ifdef __linux__

typedef struct {
    int call;
    unsigned count; /* of the conditions on its arguments */
    struct scmp_arg_cmp conditions[2];
} Permit;

#define ARGUMENT_IS(index, value)     \
    {                                 \
        (index), SCMP_CMP_EQ, (value) \
    }
#define ARGUMENT_HAS(index, bit)                  \
    {                                             \
        (index), SCMP_CMP_MASKED_EQ, (bit), (bit) \
    }
#define ARGUMENT_LACKS(index, bit)            \
    {                                         \
        (index), SCMP_CMP_MASKED_EQ, (bit), 0 \
    }

static const Permit PERMITS[] = {
    {SCMP_SYS(read), 1, {ARGUMENT_IS(0, STDIN_FILENO)}},
    {SCMP_SYS(write), 1, {ARGUMENT_IS(0, STDOUT_FILENO)}},
    {SCMP_SYS(exit_group)},
    /* Memory, but no file's, and none to run. */
    {SCMP_SYS(brk)},
    {SCMP_SYS(mmap), 2, {ARGUMENT_LACKS(2, PROT_EXEC), ARGUMENT_HAS(3, MAP_ANONYMOUS)}},
    {SCMP_SYS(mmap2), 2, {ARGUMENT_LACKS(2, PROT_EXEC), ARGUMENT_HAS(3, MAP_ANONYMOUS)}},
    {SCMP_SYS(mprotect), 1, {ARGUMENT_LACKS(2, PROT_EXEC)}},
    {SCMP_SYS(mremap)},
    {SCMP_SYS(munmap)},
    {SCMP_SYS(madvise), 1, {ARGUMENT_IS(2, MADV_HUGEPAGE)}},
    /* glibc's qsort asks how much there is, and does not check for failure. */
    {SCMP_SYS(sysinfo)},
    /* A C library aborts if it cannot wake the waiters of a lock, though there are none. */
    {SCMP_SYS(futex), 1, {ARGUMENT_IS(1, FUTEX_WAKE_PRIVATE)}},
    /* The clock, where reading it takes a call. */
    {SCMP_SYS(clock_gettime)},
    {SCMP_SYS(clock_gettime64)},
    {SCMP_SYS(gettimeofday)},
    {SCMP_SYS(time)},
};

bool confine_calls(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    bool ok = filter != NULL;
    for (const Permit *permit = PERMITS; ok && permit < PERMITS + COUNT_OF(PERMITS); permit++)
        ok = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, permit->call, permit->count,
                                    permit->conditions) == 0;
    ok = ok && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return ok;
}

#else

bool confine_calls(void)
{
    return false;
}

#endif

/* Sanitizers need what confinement forbids. */
bool confine_all(void)
{
#ifdef LECTERN_SANITIZED
    return false;
#endif
    limit_resources();
    return confine_calls();
}
