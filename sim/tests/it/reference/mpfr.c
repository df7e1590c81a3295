// An oracle built on MPFR. Arguments: the exponent and fraction bits of the operands, then of the
// result. Reads `op mode a b c` (codes as on the ports, operands in hex) and prints `y flags` in hex.
#include <stdio.h>
#include <stdlib.h>
#include <gmp.h>
#include <mpfr.h>

enum { DIV, SQRT, RECIP, RSQRT, EXP2 = 5, LOG2, SINPI, COSPI, SIN, COS, EXP, LOG, TANH, SIGMOID, SILU, GELU };
enum { ADD = 18, SUB, MUL, FMA, CONVERT };
enum { INEXACT = 1, UNDERFLOW = 2, OVERFLOW = 4, DIVIDE_BY_ZERO = 8, INVALID = 16 };
typedef struct { long exponent, fraction, bias; } format;

static format format_of(char **words) {
    long exponent = atol(words[0]);
    return (format){exponent, atol(words[1]), (1L << (exponent - 1)) - 1};
}

// Returns whether it is a signalling NaN.
static int decode(mpfr_t x, mpz_t bits, format f) {
    int negative = mpz_tstbit(bits, f.exponent + f.fraction), signalling = 0;
    long field = 0;
    for (long i = 0; i < f.exponent; i++) field |= (long)mpz_tstbit(bits, f.fraction + i) << i;
    mpz_fdiv_r_2exp(bits, bits, f.fraction);
    if (field <= 2 * f.bias) {
        if (field) mpz_setbit(bits, f.fraction);
        mpfr_set_z_2exp(x, bits, (field ? field : 1) - f.bias - f.fraction, MPFR_RNDN);
    } else if (mpz_sgn(bits)) {
        signalling = !mpz_tstbit(bits, f.fraction - 1);
        mpfr_set_nan(x);
    } else {
        mpfr_set_inf(x, 1);
    }
    mpfr_setsign(x, x, negative, MPFR_RNDN);
    return signalling;
}

static void encode(mpz_t bits, mpfr_t y, format f) {
    long high = 0;
    mpz_set_ui(bits, 0);
    if (mpfr_regular_p(y)) {
        long field = mpfr_get_exp(y) - 1 + f.bias;
        high = field > 1 ? field - 1 : 0;
        mpfr_mul_2si(y, y, f.fraction + f.bias - 1 - high, MPFR_RNDN);
        mpfr_get_z(bits, y, MPFR_RNDN);
        mpz_abs(bits, bits);
    } else if (!mpfr_zero_p(y)) {
        high = 2 * f.bias + 1;
    }
    if (mpfr_nan_p(y)) mpz_setbit(bits, f.fraction - 1);
    else if (mpfr_signbit(y)) high += 1L << f.exponent;
    mpz_t shifted;
    mpz_init_set_ui(shifted, high);
    mpz_mul_2exp(shifted, shifted, f.fraction);
    mpz_add(bits, bits, shifted);
    mpz_clear(shifted);
}

// MPFR has none of these. Each step rounds so that the magnitude falls short of the truth, which is
// irrational, and one more bit then stands for the rest.
static int activation(mpfr_t y, int op, mpfr_t a, mpfr_rnd_t mode) {
    if (op != SIGMOID && mpfr_inf_p(a) && mpfr_signbit(a)) return mpfr_set_d(y, -0.0, mode);
    mpfr_t t;
    mpfr_init2(t, 256);
    if (op == GELU) {
        mpfr_sqrt_ui(t, 2, mpfr_signbit(a) ? MPFR_RNDD : MPFR_RNDU);
        mpfr_div(t, a, t, MPFR_RNDD);
        mpfr_neg(t, t, MPFR_RNDN);
        mpfr_erfc(t, t, MPFR_RNDD);
        mpfr_div_2ui(t, t, 1, MPFR_RNDD);
    } else {
        mpfr_neg(t, a, MPFR_RNDN);
        mpfr_exp(t, t, MPFR_RNDU);
        mpfr_add_ui(t, t, 1, MPFR_RNDU);
        mpfr_ui_div(t, 1, t, MPFR_RNDD);
    }
    if (op != SIGMOID) mpfr_mul(t, t, a, MPFR_RNDZ);
    mpfr_prec_round(t, 257, MPFR_RNDN);
    if (mpfr_regular_p(a)) (mpfr_signbit(t) ? mpfr_nextbelow : mpfr_nextabove)(t);
    mpfr_clear_flags();
    int ternary = mpfr_set(y, t, mode);
    mpfr_clear(t);
    return ternary;
}

static int (*const ELEMENTARY[])(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = {
    mpfr_exp2, mpfr_log2, mpfr_sinpi, mpfr_cospi, mpfr_sin, mpfr_cos, mpfr_exp, mpfr_log, mpfr_tanh,
};

static int compute(mpfr_t y, int op, mpfr_t *x, mpfr_rnd_t mode) {
    mpfr_ptr a = x[0], b = x[1];
    if (op == ADD) return mpfr_add(y, a, b, mode);
    if (op == SUB) return mpfr_sub(y, a, b, mode);
    if (op == MUL) return mpfr_mul(y, a, b, mode);
    if (op == FMA) return mpfr_fma(y, a, b, x[2], mode);
    if (op == CONVERT) return mpfr_set(y, a, mode);
    if (op >= SIGMOID) return activation(y, op, a, mode);
    if (op >= EXP2) return ELEMENTARY[op - EXP2](y, a, mode);
    if (op == DIV) return mpfr_div(y, a, b, mode);
    if (op == SQRT) return mpfr_sqrt(y, a, mode);
    // IEEE 754 gives rsqrt(-0) the sign that MPFR drops.
    if (op == RECIP || mpfr_zero_p(a)) return mpfr_ui_div(y, 1, a, mode);
    return mpfr_rec_sqrt(y, a, mode);
}

// Rounds into the format's range, and returns the flags.
static int rounded(mpfr_t y, int op, mpfr_t *x, mpfr_rnd_t mode, format f) {
    mpfr_exp_t emin = mpfr_get_emin(), emax = mpfr_get_emax();
    mpfr_clear_flags();
    int ternary = compute(y, op, x, mode);
    int tiny = mpfr_underflow_p() || (mpfr_regular_p(y) && mpfr_get_exp(y) < 2 - f.bias);
    mpfr_set_emin(2 - f.bias - f.fraction);
    mpfr_set_emax(f.bias + 1);
    ternary = mpfr_subnormalize(y, mpfr_check_range(y, ternary, mode), mode);
    mpfr_set_emin(emin);
    mpfr_set_emax(emax);
    return (ternary ? INEXACT | (tiny ? UNDERFLOW : 0) : 0) | (mpfr_overflow_p() ? OVERFLOW : 0)
        | (mpfr_divby0_p() ? DIVIDE_BY_ZERO : 0);
}

// MPFR has no ties-to-away. It differs from ties-to-even only where the exact result is the mean
// of its two neighbours.
static int is_tie(mpfr_t y, int op, mpfr_t *x, format f) {
    mpfr_t sum, exact;
    mpfr_inits2(256, sum, exact, (mpfr_ptr)0);
    rounded(y, op, x, MPFR_RNDZ, f);
    mpfr_set(sum, y, MPFR_RNDN);
    rounded(y, op, x, MPFR_RNDA, f);
    mpfr_add(sum, sum, y, MPFR_RNDN);
    mpfr_div_2ui(sum, sum, 1, MPFR_RNDN);
    int tie = compute(exact, op, x, MPFR_RNDN) == 0 && mpfr_equal_p(exact, sum);
    mpfr_clears(sum, exact, (mpfr_ptr)0);
    return tie;
}

int main(int count, char **words) {
    if (count != 5) return 2;
    format in = format_of(words + 1), out = format_of(words + 3);
    const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU, MPFR_RNDN};
    int op, mode;
    mpz_t bits[3];
    mpfr_t x[3], y;
    mpz_inits(bits[0], bits[1], bits[2], NULL);
    mpfr_inits2(in.fraction + 1, x[0], x[1], x[2], (mpfr_ptr)0);
    mpfr_init2(y, out.fraction + 1);
    while (gmp_scanf("%d %d %Zx %Zx %Zx", &op, &mode, bits[0], bits[1], bits[2]) == 5) {
        int operands = op == FMA ? 3 : op == DIV || (op >= ADD && op <= MUL) ? 2 : 1;
        int signalling = 0, had_nan = 0;
        for (int at = 0; at < operands; at++) {
            signalling |= decode(x[at], bits[at], in);
            had_nan |= mpfr_nan_p(x[at]);
        }
        // In RISC-V's fused multiply-add, 0 times infinity is invalid even beside a quiet NaN.
        for (int at = 0; at < 2 && op == FMA; at++) signalling |= mpfr_zero_p(x[at]) && mpfr_inf_p(x[1 - at]);
        int flags = rounded(y, op, x, modes[mode], out);
        if (mode == 4) {
            // Tininess is judged at full precision, where both kinds of tie reach a power of two.
            int tie = is_tie(y, op, x, out);
            rounded(y, op, x, tie ? MPFR_RNDA : MPFR_RNDN, out);
        }
        if (mpfr_nan_p(y) && (signalling || !had_nan)) flags |= INVALID;
        encode(bits[0], y, out);
        gmp_printf("%Zx %x\n", bits[0], flags);
    }
    return 0;
}
