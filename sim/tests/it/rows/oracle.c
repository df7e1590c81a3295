// Encloses softmax, rmsnorm or layernorm with MPFR. The arguments are the operation and epsilon. It
// reads rows, each as its length and then its elements, and prints a line for each element with the
// two ends of an enclosure. Special values come out of IEEE 754's arithmetic, as they do in PyTorch.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <gmp.h>
#include <mpfr.h>
#include "../reference/print.h"

// Every sum, difference and square of binary32 numbers here is exact in this many bits.
#define BITS 768
#define LONGEST 65536

static const mpfr_rnd_t TOWARD[2] = {MPFR_RNDD, MPFR_RNDU};
static mpfr_t x[LONGEST], y[LONGEST][2], total[2], epsilon[2], t;

static void softmax(int n) {
    mpfr_set_inf(t, -1);
    for (int i = 0; i < n; i++) mpfr_max(t, t, x[i], MPFR_RNDN);
    for (int end = 0; end < 2; end++) mpfr_set_zero(total[end], 1);
    for (int i = 0; i < n; i++) {
        mpfr_sub(x[i], x[i], t, MPFR_RNDN);
        int is_inexact = mpfr_exp(y[i][0], x[i], MPFR_RNDD);
        mpfr_set(y[i][1], y[i][0], MPFR_RNDN);
        if (is_inexact) mpfr_nextabove(y[i][1]);
        for (int end = 0; end < 2; end++) mpfr_add(total[end], total[end], y[i][end], TOWARD[end]);
    }
    for (int i = 0; i < n; i++)
        for (int end = 0; end < 2; end++) mpfr_div(y[i][end], y[i][end], total[!end], TOWARD[end]);
}

// The elements are `gain` times too large. The root is taken last, so an exact result stays exact.
static void rmsnorm(int n, int gain) {
    mpfr_set_zero(t, 1);
    for (int i = 0; i < n; i++) mpfr_fma(t, x[i], x[i], t, MPFR_RNDN);
    for (int end = 0; end < 2; end++) {
        mpfr_mul_d(total[end], epsilon[end], (double)n * gain * gain, TOWARD[end]);
        mpfr_add(total[end], total[end], t, TOWARD[end]);
    }
    for (int i = 0; i < n; i++) {
        int is_negative = mpfr_signbit(x[i]) != 0;
        mpfr_sqr(t, x[i], MPFR_RNDN), mpfr_mul_ui(t, t, n, MPFR_RNDN);
        for (int end = 0; end < 2; end++) {
            mpfr_ptr size = y[i][end != is_negative];
            mpfr_div(size, t, total[!end], TOWARD[end]), mpfr_sqrt(size, size, TOWARD[end]);
            mpfr_setsign(size, size, is_negative, MPFR_RNDN);
        }
    }
}

static void layernorm(int n) {
    mpfr_set_zero(t, 1);
    for (int i = 0; i < n; i++) mpfr_add(t, t, x[i], MPFR_RNDN);
    for (int i = 0; i < n; i++) mpfr_mul_ui(x[i], x[i], n, MPFR_RNDN), mpfr_sub(x[i], x[i], t, MPFR_RNDN);
    rmsnorm(n, n);
}

int main(int count, char **words) {
    if (count != 3) return 2;
    mpfr_set_default_prec(BITS);
    mpfr_inits(total[0], total[1], epsilon[0], epsilon[1], t, (mpfr_ptr)0);
    for (int end = 0; end < 2; end++) mpfr_set_str(epsilon[end], words[2], 10, TOWARD[end]);
    char word[64];
    for (int n, ready = 0; scanf("%d", &n) == 1 && n <= LONGEST;) {
        for (; ready < n; ready++) mpfr_inits(x[ready], y[ready][0], y[ready][1], (mpfr_ptr)0);
        for (int i = 0; i < n; i++)
            if (scanf("%63s", word) != 1 || mpfr_set_str(x[i], word, 0, MPFR_RNDN)) return 2;
        if (strcmp(words[1], "softmax") == 0) softmax(n);
        else if (strcmp(words[1], "rmsnorm") == 0) rmsnorm(n, 1);
        else layernorm(n);
        for (int i = 0; i < n; i++) print(y[i][0], ' '), print(y[i][1], '\n');
    }
    return 0;
}
