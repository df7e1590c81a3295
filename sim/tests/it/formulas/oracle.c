// Encloses a formula's value with MPFR, and rounds both ends of the enclosure to binary16.
// The arguments are the formula in prefix form, as in `+ exp x 0.1`. For each operand that it reads,
// it prints the two ends, and then each end rounded to nearest, toward zero, down and up. It prints
// `?` where no precision gave an enclosure.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <mpfr.h>

typedef struct { mpfr_t low, high; } interval;
typedef int unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static char **word;
static double x;
static int is_lost;
static interval pool[1000];
static int used;

static interval *fresh(void) {
    interval *made = &pool[used++];
    mpfr_inits(made->low, made->high, (mpfr_ptr)0);
    return made;
}

static interval *constant(const char *text) {
    interval *made = fresh();
    mpfr_set_str(made->low, text, 10, MPFR_RNDD);
    mpfr_set_str(made->high, text, 10, MPFR_RNDU);
    return made;
}

static int is_point(interval *a) { return mpfr_nan_p(a->low) || mpfr_equal_p(a->low, a->high); }

// A difference of equals is +0 in every mode, and min and max pass a NaN on.
static int add(mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode) {
    return mpfr_add(y, a, b, MPFR_RNDN) ? mpfr_add(y, a, b, mode) : 0;
}
static int max(mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode) {
    return mpfr_unordered_p(a, b) ? mpfr_add(y, a, b, mode) : mpfr_max(y, a, b, mode);
}

// Each function here is monotonic on either side of zero, so it is tried at the ends and at zero.
static int samples(interval *a, mpfr_srcptr each[4]) {
    interval *zeros = constant("0");
    mpfr_neg(zeros->low, zeros->low, MPFR_RNDN);
    each[0] = a->low, each[1] = a->high, each[2] = zeros->low, each[3] = zeros->high;
    if (mpfr_signbit(a->low) != mpfr_signbit(a->high) && !mpfr_nan_p(a->low)) return 4;
    return is_point(a) ? 1 : 2;
}

static interval *apply(unary *f, binary *g, interval *a, interval *b) {
    mpfr_srcptr as[4], bs[4];
    int a_count = samples(a, as), b_count = g ? samples(b, bs) : 1, nans = 0;
    interval *all = fresh(), *one = fresh();
    for (int i = 0; i < a_count; i++) {
        for (int j = 0; j < b_count; j++) {
            f ? f(one->low, as[i], MPFR_RNDD) : g(one->low, as[i], bs[j], MPFR_RNDD);
            f ? f(one->high, as[i], MPFR_RNDU) : g(one->high, as[i], bs[j], MPFR_RNDU);
            nans += mpfr_nan_p(one->low);
            mpfr_min(all->low, all->low, one->low, MPFR_RNDD);
            mpfr_max(all->high, all->high, one->high, MPFR_RNDU);
        }
    }
    is_lost |= nans > 0 && nans < a_count * b_count;
    return all;
}

static interval *of_one(unary *f, interval *a) { return apply(f, NULL, a, NULL); }
static interval *of_two(binary *g, interval *a, interval *b) { return apply(NULL, g, a, b); }
static interval *minus(interval *a) { return of_one(mpfr_neg, a); }

// In so narrow an interval, a turning point is lost in the rounding of the ends.
static interval *periodic(unary *f, interval *a) {
    interval *width = of_two(add, a, minus(a));
    int is_wide = !is_point(a) && mpfr_cmp_ui_2exp(width->high, 1, -mpfr_get_default_prec() / 2 - 4) > 0;
    int is_vast = mpfr_regular_p(a->low) && mpfr_get_exp(a->low) > 100000;
    is_lost |= is_wide || is_vast;
    return is_wide || is_vast ? a : of_one(f, a);
}

static interval *sigmoid(interval *a) {
    return of_two(mpfr_div, constant("1"), of_two(add, constant("1"), of_one(mpfr_exp, minus(a))));
}

#define NAMED(f) {#f, mpfr_##f}
static const struct { const char *name; unary *f; } MONOTONIC[] = {
    NAMED(neg), NAMED(abs), NAMED(sqrt), NAMED(exp), NAMED(exp2), NAMED(expm1), NAMED(log),
    NAMED(log2), NAMED(log10), NAMED(log1p), NAMED(asin), NAMED(acos), NAMED(atan), NAMED(sinh),
    NAMED(cosh), NAMED(tanh), NAMED(asinh), NAMED(acosh), NAMED(atanh), NAMED(erf), NAMED(erfc),
}, PERIODIC[] = {NAMED(sin), NAMED(cos), NAMED(sinpi), NAMED(cospi)};

static interval *evaluate(void) {
    const char *name = *word++;
#define IS(text) (strcmp(name, text) == 0)
    if (name[0] >= '0' && name[0] <= '9') return constant(name);
    if (IS("x") || IS("pi")) {
        interval *made = fresh();
        IS("x") ? mpfr_set_d(made->low, x, MPFR_RNDD) : mpfr_const_pi(made->low, MPFR_RNDD);
        IS("x") ? mpfr_set_d(made->high, x, MPFR_RNDU) : mpfr_const_pi(made->high, MPFR_RNDU);
        return made;
    }
    interval *a = evaluate();
    for (size_t i = 0; i < sizeof MONOTONIC / sizeof *MONOTONIC; i++)
        if (IS(MONOTONIC[i].name)) return of_one(MONOTONIC[i].f, a);
    for (size_t i = 0; i < sizeof PERIODIC / sizeof *PERIODIC; i++)
        if (IS(PERIODIC[i].name)) return periodic(PERIODIC[i].f, a);
    if (IS("tan")) return of_two(mpfr_div, periodic(mpfr_sin, a), periodic(mpfr_cos, a));
    if (IS("rsqrt")) return of_two(mpfr_div, constant("1"), of_one(mpfr_sqrt, a));
    if (IS("relu")) return of_two(max, a, constant("0"));
    if (IS("sigmoid")) return sigmoid(a);
    if (IS("softplus")) return of_one(mpfr_log1p, of_one(mpfr_exp, a));
    if (IS("silu") || IS("gelu")) {
        if (mpfr_inf_p(a->high) && mpfr_signbit(a->high)) return minus(constant("0"));
        if (IS("silu")) return of_two(mpfr_mul, a, sigmoid(a));
        interval *scaled = of_two(mpfr_div, minus(a), of_one(mpfr_sqrt, constant("2")));
        return of_two(mpfr_mul, of_two(mpfr_mul, a, constant("0.5")), of_one(mpfr_erfc, scaled));
    }
    interval *b = evaluate();
    if (IS("+")) return of_two(add, a, b);
    if (IS("-")) return of_two(add, a, minus(b));
    if (IS("*")) return of_two(mpfr_mul, a, b);
    if (IS("/")) return of_two(mpfr_div, a, b);
    if (IS("max")) return of_two(max, a, b);
    if (IS("min")) return minus(of_two(max, minus(a), minus(b)));
    if (!IS("^")) exit(2);
    // Under a negative base, an integer inside the exponent's interval is a case apart.
    interval *whole = fresh();
    mpfr_ceil(whole->low, b->low);
    is_lost |= mpfr_signbit(a->low) && !is_point(b) && mpfr_lessequal_p(whole->low, b->high);
    return of_two(mpfr_pow, a, b);
}

static double in_binary16(mpfr_t value, mpfr_rnd_t mode) {
    mpfr_exp_t emin = mpfr_get_emin(), emax = mpfr_get_emax();
    MPFR_DECL_INIT(y, 11);
    int ternary = mpfr_set(y, value, mode);
    mpfr_set_emin(-23), mpfr_set_emax(16);
    mpfr_subnormalize(y, mpfr_check_range(y, ternary, mode), mode);
    mpfr_set_emin(emin), mpfr_set_emax(emax);
    return mpfr_get_d(y, MPFR_RNDN);
}

int main(int count, char **words) {
    const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU};
    while (count > 1 && scanf("%lf", &x) == 1) {
        double ends[2][5];
        int is_settled = 0;
        for (int bits = 128; bits <= 2048 && !is_settled; bits *= 4) {
            mpfr_set_default_prec(bits);
            word = words + 1, is_lost = 0;
            interval *y = evaluate();
            ends[0][0] = mpfr_get_d(y->low, MPFR_RNDD), ends[1][0] = mpfr_get_d(y->high, MPFR_RNDU);
            for (int at = 0; at < 4; at++) {
                ends[0][at + 1] = in_binary16(y->low, modes[at]);
                ends[1][at + 1] = in_binary16(y->high, modes[at]);
            }
            is_settled = !is_lost && (isnan(ends[0][0]) || !memcmp(&ends[0][1], &ends[1][1], 4 * sizeof(double)));
            while (used > 0) used--, mpfr_clears(pool[used].low, pool[used].high, (mpfr_ptr)0);
        }
        for (int at = 0; at < 10 && !is_lost; at++) printf("%.17g ", ends[at % 2][at / 2]);
        puts(is_lost ? "?" : "");
    }
    return 0;
}
