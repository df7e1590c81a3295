// Runs the C model `unit` on lines of hexadecimal inputs, and prints as `quorad eval --hex` does.
// The test defines ARGUMENTS, DIGITS and perhaps WIDE, FLAGS and REMAINDER, which is the type of r.
#include "unit.h"

#include <inttypes.h>
#include <stdio.h>

#ifdef WIDE
#define SHOW(value) printf("%0*" PRIx64 "%016" PRIx64, DIGITS - 16, value.high, value.low)
#else
#define SHOW(value) printf("%0*" PRIx64, DIGITS, (uint64_t)value)
#endif

int main(void) {
    uint64_t high[2], low[2];
    unsigned op, rm;
    uint8_t flags = 0;
#ifdef REMAINDER
    REMAINDER r;
#endif
    while (scanf("%16" SCNx64 "%16" SCNx64 " %16" SCNx64 "%16" SCNx64 " %x %x",
                 &high[0], &low[0], &high[1], &low[1], &op, &rm) == 6) {
#ifdef WIDE
        unit_wide a = {low[0], high[0]}, b = {low[1], high[1]}, y = unit_eval(ARGUMENTS);
#else
        uint64_t a = low[0], b = low[1], y = unit_eval(ARGUMENTS);
#endif
        SHOW(y);
#ifdef REMAINDER
        putchar(' ');
        SHOW(r);
#endif
#ifdef FLAGS
        printf(" %02x", flags);
#endif
        putchar('\n');
        (void)b, (void)flags;
    }
}
