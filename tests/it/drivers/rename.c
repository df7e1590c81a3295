/* Preloaded into quorad, this makes a folder named "disk" act as another file system. If CUT_IN is
   set, it also cuts in on the third rename: with the signal of that number, or for 0 with a failure. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A test runner in the background passes SIGINT on as ignored. */
__attribute__((constructor)) static void start(void) { signal(SIGINT, SIG_DFL); }

int rename(const char *from, const char *to) {
    static int count;
    if (!strstr(from, "/disk/") != !strstr(to, "/disk/")) {
        errno = EXDEV;
        return -1;
    }
    if (getenv("CUT_IN") && ++count == 3) {
        int number = atoi(getenv("CUT_IN"));
        if (number == 0) {
            errno = EIO;
            return -1;
        }
        kill(getpid(), number);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
