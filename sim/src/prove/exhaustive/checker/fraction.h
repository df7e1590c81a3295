/* Keeps a value exact while it is a fraction times a power of pi. No interval could show that 0.1*x
   is 0.5 at 5, that x^(1/3) is 2 at 8, or that sin(pi*x) is 0 at 1. */

/* A fraction is given up if it would have more bits than this. */
enum { MOST_FRACTION_BITS = 1 << 16 };

static long bits_of(const Value *x) {
    return mpz_sizeinbase(mpq_numref(x->fraction), 2) + mpz_sizeinbase(mpq_denref(x->fraction), 2);
}

/* Notes that a point other than zero is a fraction. */
static void find_fraction(Value *y) {
    if (y->is_fraction || !is_point(y) || !mpfr_regular_p(y->low)) return;
    if (labs(mpfr_get_exp(y->low)) > MOST_FRACTION_BITS) return;
    mpfr_get_q(y->fraction, y->low);
    y->is_fraction = 1, y->pis = 0;
}

/* Notes that `fraction` has been set. Without pi in it, it also gives the value its closest ends.
 */
static int set_fraction(Value *y, int pis) {
    y->is_fraction = mpq_sgn(y->fraction) != 0, y->pis = pis;
    if (y->is_fraction && pis) return 0;
    return from_high(y, mpfr_set_q(y->high, y->fraction, MPFR_RNDU));
}

/* Sets `fraction` to a^b, if that is a fraction. */
static int fraction_power(Value *y, const Value *a, mpq_srcptr b) {
    mpz_srcptr count = mpq_numref(b), degree = mpq_denref(b);
    if (mpz_cmpabs_ui(count, 4096) > 0 || mpz_cmp_ui(degree, 4096) > 0) return 0;
    long n = mpz_get_si(count), root = mpz_get_si(degree);
    if (a->pis || (root > 1 && mpq_sgn(a->fraction) < 0) ||
        bits_of(a) * labs(n) > MOST_FRACTION_BITS)
        return 0;
    mpz_ptr top = mpq_numref(y->fraction), bottom = mpq_denref(y->fraction);
    if (!mpz_root(top, mpq_numref(a->fraction), root) ||
        !mpz_root(bottom, mpq_denref(a->fraction), root))
        return 0;
    mpz_pow_ui(top, top, labs(n)), mpz_pow_ui(bottom, bottom, labs(n));
    if (n < 0) mpq_inv(y->fraction, y->fraction);
    return 1;
}

/* Does a step exactly, if its operands are fractions and its result is one. Returns whether the
   value is complete. Otherwise its ends are still to be found. */
static int exactly(Value *y, const Step *step, const Value *a, const Value *b) {
    if (!a->is_fraction || !b->is_fraction || bits_of(a) + bits_of(b) > MOST_FRACTION_BITS)
        return 0;
    switch (step->kind) {
    case NEGATE: return mpq_neg(y->fraction, a->fraction), set_fraction(y, a->pis);
    case MULTIPLY:
        return mpq_mul(y->fraction, a->fraction, b->fraction), set_fraction(y, a->pis + b->pis);
    case DIVIDE:
        return mpq_div(y->fraction, a->fraction, b->fraction), set_fraction(y, a->pis - b->pis);
    case ADD:
    case SUBTRACT:
        if (a->pis != b->pis) return 0;
        (step->kind == ADD ? mpq_add : mpq_sub)(y->fraction, a->fraction, b->fraction);
        return set_fraction(y, a->pis);
    case POWER: return !b->pis && fraction_power(y, a, b->fraction) && set_fraction(y, 0);
    case MONOTONIC: {
        if (step->unary != mpfr_sqrt && step->unary != mpfr_cbrt) return 0;
        mpq_set_ui(corner.fraction, 1, step->unary == mpfr_sqrt ? 2 : 3);
        return fraction_power(y, a, corner.fraction) && set_fraction(y, 0);
    }
    case WAVE: {
        /* The sine of pi times a fraction is sinpi of that fraction. Where that is not a point of
           the precision, it is still exact at a sixth or a third, where its square is 1/4. */
        if (a->pis != (step->index < 2)) return 0;
        Value angle;
        mpfr_inits2(mpfr_get_prec(y->low), angle.low, angle.high, NULL);
        from_high(&angle, mpfr_set_q(angle.high, a->fraction, MPFR_RNDU));
        wave(y, step->index | 2, &angle);
        mpfr_clears(angle.low, angle.high, NULL);
        int is_half = mpz_cmp_ui(mpq_denref(a->fraction), step->index % 2 ? 3 : 6) == 0;
        return is_half && !holds(y, 0) ? set_double(y, mpfr_signbit(y->low) ? -0.5 : 0.5) : 1;
    }
    default: return 0;
    }
}
