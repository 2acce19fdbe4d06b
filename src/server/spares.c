/* libmicrohttpd has a timeout for a single connection, but version 1.0 ignores it where each
 * connection has a thread. A deadline also holds against a client that sends a byte now and then.
 */
#include "server/spares.h"

#include "base/clock.h"

#include <sys/socket.h>

enum {
    LIFETIME_MS = 2 * 1000,
};

void spares_add(Spares *spares, int socket)
{
    pthread_mutex_lock(&spares->lock);
    VEC_PUSH(spares->arena, &spares->open, (Spare){socket, clock_steady_ms() + LIFETIME_MS});
    pthread_mutex_unlock(&spares->lock);
}

void spares_remove(Spares *spares, int socket)
{
    pthread_mutex_lock(&spares->lock);
    VEC_EACH (Spare, spare, &spares->open) {
        if (spare->socket == socket) {
            *spare = *VEC_LAST(&spares->open);
            spares->open.count--;
            break;
        }
    }
    pthread_mutex_unlock(&spares->lock);
}

void spares_end_overdue(Spares *spares)
{
    int64_t now = clock_steady_ms();
    pthread_mutex_lock(&spares->lock);
    VEC_EACH (const Spare, spare, &spares->open)
        if (spare->deadline <= now)
            (void)shutdown(spare->socket, SHUT_RDWR);
    pthread_mutex_unlock(&spares->lock);
}
