// Prints one end of an enclosure, in the form that `formulas/judge.rs` reads. That is a sign, and
// then `nan`, `inf`, or an integer and its power of two, as in `+3p-1`.
#include <stdio.h>
#include <stdlib.h>
#include <gmp.h>
#include <mpfr.h>

// No format reaches 2^FAR or 2^-FAR, so an exponent beyond those is printed as one of them.
#define FAR 20000

static void print(mpfr_t end, char after) {
    putchar(mpfr_signbit(end) ? '-' : '+');
    if (!mpfr_regular_p(end)) {
        fputs(mpfr_nan_p(end) ? "nan" : mpfr_inf_p(end) ? "inf" : "0p0", stdout);
    } else if (labs(mpfr_get_exp(end)) > FAR) {
        printf("1p%d", mpfr_get_exp(end) > 0 ? FAR : -FAR);
    } else {
        mpz_t integer;
        mpz_init(integer);
        long exponent = mpfr_get_z_2exp(integer, end);
        mpz_abs(integer, integer);
        gmp_printf("%Zdp%ld", integer, exponent);
        mpz_clear(integer);
    }
    putchar(after);
}
