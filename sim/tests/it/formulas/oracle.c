// Encloses a formula's value with MPFR. The arguments are the formula in prefix form, as in
// `+ exp $0 0.1`, where `$0` is the first input and `< p q r s` is if(p < q, r, s). For each line of
// inputs that it reads, it prints the two ends of an enclosure, or `?` if no precision gave one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <gmp.h>
#include <mpfr.h>
#include "../reference/print.h"

typedef struct { mpfr_t low, high; } interval;
typedef int unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static char **word;
static char *inputs[8];
static int is_lost;
static interval pool[50000];
static int used;

static interval *fresh(void) {
    interval *made = &pool[used++];
    mpfr_inits(made->low, made->high, (mpfr_ptr)0);
    return made;
}

static interval *constant(const char *text) {
    interval *made = fresh();
    mpfr_set_str(made->low, text, 0, MPFR_RNDD);
    mpfr_set_str(made->high, text, 0, MPFR_RNDU);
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

// MPFR has no erfinv. Newton's method inverts erf near zero, and log(erfc) elsewhere, in 64 more
// bits than the result has. The result is then moved one place outward.
static int erfinv(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    if (!mpfr_regular_p(x) || mpfr_cmpabs_ui(x, 1) >= 0) return mpfr_atanh(y, x, mode);
    mpfr_prec_t bits = mpfr_get_prec(y);
    mpfr_t goal, root, step, t;
    mpfr_inits2(bits + 64, goal, root, step, t, (mpfr_ptr)0);
    mpfr_abs(goal, x, MPFR_RNDN);
    mpfr_set(root, goal, MPFR_RNDN);
    int is_far = mpfr_cmp_d(goal, 0.5) > 0;
    if (is_far) {
        mpfr_ui_sub(goal, 1, goal, MPFR_RNDN);
        mpfr_log(root, goal, MPFR_RNDN), mpfr_neg(root, root, MPFR_RNDN), mpfr_sqrt(root, root, MPFR_RNDN);
    }
    int steps = 0;
    do {
        if (is_far) {
            mpfr_erfc(t, root, MPFR_RNDN), mpfr_div(step, t, goal, MPFR_RNDN);
            mpfr_log(step, step, MPFR_RNDN), mpfr_mul(step, step, t, MPFR_RNDN);
        } else {
            mpfr_erf(t, root, MPFR_RNDN), mpfr_sub(step, goal, t, MPFR_RNDN);
        }
        mpfr_sqr(t, root, MPFR_RNDN), mpfr_exp(t, t, MPFR_RNDN), mpfr_mul(step, step, t, MPFR_RNDN);
        mpfr_const_pi(t, MPFR_RNDN), mpfr_sqrt(t, t, MPFR_RNDN), mpfr_mul(step, step, t, MPFR_RNDN);
        mpfr_div_2ui(step, step, 1, MPFR_RNDN), mpfr_add(root, root, step, MPFR_RNDN);
    } while (++steps < 40 && mpfr_regular_p(step) && mpfr_get_exp(step) > mpfr_get_exp(root) - bits - 16);
    is_lost |= steps == 40;
    mpfr_copysign(y, root, x, mode);
    (mode == MPFR_RNDD ? mpfr_nextbelow : mpfr_nextabove)(y);
    mpfr_clears(goal, root, step, t, (mpfr_ptr)0);
    return 1;
}

#define NAMED(f) {#f, mpfr_##f}
static const struct { const char *name; unary *f; } MONOTONIC[] = {
    NAMED(neg), NAMED(abs), NAMED(sqrt), NAMED(exp), NAMED(exp2), NAMED(expm1), NAMED(log),
    NAMED(log2), NAMED(log10), NAMED(log1p), NAMED(asin), NAMED(acos), NAMED(atan), NAMED(sinh),
    NAMED(cosh), NAMED(tanh), NAMED(asinh), NAMED(acosh), NAMED(atanh), NAMED(erf), NAMED(erfc),
    NAMED(cbrt), {"erfinv", erfinv}, {"floor", mpfr_rint_floor}, {"ceil", mpfr_rint_ceil},
    {"trunc", mpfr_rint_trunc},
}, PERIODIC[] = {NAMED(sin), NAMED(cos), NAMED(sinpi), NAMED(cospi)};

static interval *evaluate(void);

// Reads the two branches of an `if`, and returns the one that the comparison of p with q selects.
static interval *select_by(const char *comparison, interval *p, interval *q) {
    int is_unordered = mpfr_unordered_p(p->low, q->low);
    int is_less = mpfr_less_p(p->high, q->low), is_greater = mpfr_greater_p(p->low, q->high);
    int is_equal = is_point(p) && is_point(q) && mpfr_equal_p(p->low, q->low);
    int holds = comparison[0] == '!' ? !is_equal
        : (is_less && comparison[0] == '<') || (is_greater && comparison[0] == '>') || (is_equal && comparison[1] == '=');
    int was_lost = is_lost || !(is_unordered || is_less || is_greater || is_equal);
    interval *branches[2];
    int are_lost[2];
    for (int at = 0; at < 2; at++) is_lost = 0, branches[at] = evaluate(), are_lost[at] = is_lost;
    is_lost = was_lost || are_lost[!holds];
    return branches[!holds];
}

static interval *evaluate(void) {
    const char *name = *word++;
#define IS(text) (strcmp(name, text) == 0)
    if (name[0] >= '0' && name[0] <= '9') return constant(name);
    if (name[0] == '$') return constant(inputs[name[1] - '0']);
    if (IS("pi")) {
        interval *made = fresh();
        mpfr_const_pi(made->low, MPFR_RNDD), mpfr_const_pi(made->high, MPFR_RNDU);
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
    if (IS("softplus") && !mpfr_signbit(a->low))
        return of_two(add, a, of_one(mpfr_log1p, of_one(mpfr_exp, minus(a))));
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
    if (IS("atan2")) return of_two(mpfr_atan2, a, b);
    if (IS("hypot")) return of_two(mpfr_hypot, a, b);
    if (strchr("<>=!", name[0])) return select_by(name, a, b);
    if (!IS("pow")) exit(2);
    // Under a negative base, an integer inside the exponent's interval is a case apart.
    interval *whole = fresh();
    mpfr_ceil(whole->low, b->low);
    is_lost |= mpfr_signbit(a->low) && !is_point(b) && mpfr_lessequal_p(whole->low, b->high);
    return of_two(mpfr_pow, a, b);
}

// Whether the ends agree to 100 bits, or are both too large or too small for any result.
static int is_narrow(interval *y) {
    if (is_point(y)) return 1;
    interval *size = of_one(mpfr_abs, y), *width = of_two(add, y, minus(y));
    mpfr_mul_2ui(width->high, width->high, 100, MPFR_RNDU);
    return mpfr_less_p(width->high, size->low) || mpfr_cmp_ui_2exp(size->high, 1, -1200) < 0
        || mpfr_cmp_ui_2exp(size->low, 1, 1200) > 0;
}

int main(int count, char **words) {
    char line[1024];
    while (count > 1 && fgets(line, sizeof line, stdin)) {
        for (int at = 0; at < 8; at++) inputs[at] = strtok(at ? NULL : line, " \n");
        for (int bits = 128, is_done = 0; !is_done; bits *= 3) {
            mpfr_set_default_prec(bits);
            word = words + 1, is_lost = 0;
            interval *y = evaluate();
            int has_enclosure = !is_lost;
            is_done = (has_enclosure && is_narrow(y)) || bits > 3000;
            if (is_done && has_enclosure) print(y->low, ' '), print(y->high, '\n');
            else if (is_done) puts("?");
            while (used > 0) used--, mpfr_clears(pool[used].low, pool[used].high, (mpfr_ptr)0);
        }
    }
    return 0;
}
