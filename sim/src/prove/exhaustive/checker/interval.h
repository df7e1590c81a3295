/* Applies MPFR's functions to intervals.

   A value is a point, which may be a signed zero, an infinity or a NaN. Or else it is a real number
   strictly between two ends, which may be infinite. So tanh(100) is known to be below 1, and
   exp(-1e30) to be above 0, at any precision. A function returns 0 if it cannot give such a value.
 */

typedef struct {
    mpfr_t low, high;
    /* If `is_fraction`, the value is exactly fraction * pi^pis. */
    int is_fraction, pis;
    mpq_t fraction;
} Value;

typedef int Unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int Binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

/* Scratch numbers. `inside` has two more bits than the values have. */
static Value corner;
static mpfr_t inside[2];

static int is_nan(const Value *x) { return mpfr_nan_p(x->low); }
static int is_point(const Value *x) { return is_nan(x) || mpfr_equal_p(x->low, x->high); }
static int is_special(const Value *x) { return is_point(x) && !mpfr_regular_p(x->low); }
static int is_zero(const Value *x) { return is_point(x) && mpfr_zero_p(x->low); }
static int is_finite(const Value *x) { return !is_point(x) || mpfr_number_p(x->low); }
static int holds(const Value *x, long n) {
    return !is_point(x) && mpfr_cmp_si(x->low, n) < 0 && mpfr_cmp_si(x->high, n) > 0;
}

/* Gives a zero at an end the sign of the numbers beside it. */
static int finish(Value *y) {
    if (is_point(y)) return 1;
    if (mpfr_zero_p(y->low)) mpfr_set_zero(y->low, 1);
    if (mpfr_zero_p(y->high)) mpfr_set_zero(y->high, -1);
    return 1;
}

/* Completes a value whose `high` end has been rounded upward, with this ternary result. */
static int from_high(Value *y, int ternary) {
    mpfr_set(y->low, y->high, MPFR_RNDN);
    if (ternary) mpfr_nextbelow(y->low);
    return finish(y);
}

static int set_point(Value *y, mpfr_srcptr x) {
    return from_high(y, mpfr_set(y->high, x, MPFR_RNDU));
}
static int set_double(Value *y, double x) {
    return from_high(y, mpfr_set_d(y->high, x, MPFR_RNDU));
}

/* Sets `inside` to two numbers that are just inside an interval's ends. */
static void look_inside(const Value *x) {
    mpfr_set(inside[0], x->low, MPFR_RNDN), mpfr_nextabove(inside[0]);
    mpfr_set(inside[1], x->high, MPFR_RNDN), mpfr_nextbelow(inside[1]);
}

/* Whether no integer lies in an interval. If so, `inside[0]` is left with its floor. */
static int holds_no_integer(const Value *x) {
    if (is_point(x)) return !mpfr_integer_p(x->low);
    look_inside(x);
    mpfr_floor(inside[0], inside[0]), mpfr_floor(inside[1], inside[1]);
    return mpfr_equal_p(inside[0], inside[1]);
}

/* Widens `y` to hold `corner`. A NaN there, as 0 * inf gives at two ends, is passed over. The
   limits that it stands for are those of the corners beside it. */
static void include_corner(Value *y) {
    mpfr_min(y->low, y->low, corner.low, MPFR_RNDN);
    mpfr_max(y->high, y->high, corner.high, MPFR_RNDN);
}

/* Applies a function that is strictly monotonic over `x`. */
static int at_ends(Value *y, Unary *function, const Value *x) {
    from_high(y, function(y->high, x->low, MPFR_RNDU));
    if (is_point(x)) return 1;
    from_high(&corner, function(corner.high, x->high, MPFR_RNDU));
    include_corner(y);
    return finish(y);
}

/* Applies a function that is strictly monotonic from `least` to `greatest`, and a NaN beyond. */
static int monotonic(Value *y, Unary *function, const Value *x, double least, double greatest) {
    if (is_point(x)) return at_ends(y, function, x);
    if (mpfr_cmp_d(x->high, least) <= 0 || mpfr_cmp_d(x->low, greatest) >= 0)
        return set_double(y, NAN);
    return mpfr_cmp_d(x->low, least) >= 0 && mpfr_cmp_d(x->high, greatest) <= 0 &&
           at_ends(y, function, x);
}

/* Applies a function that is monotonic in each operand. Where an operand is an interval, the
   function must have no greatest or least value inside it, unless it is constant. */
static int at_corners(Value *y, Binary *function, const Value *a, const Value *b) {
    mpfr_set_nan(y->low), mpfr_set_nan(y->high);
    for (int i = 0; i <= !is_point(a); i++) {
        for (int j = 0; j <= !is_point(b); j++) {
            from_high(&corner,
                      function(corner.high, i ? a->high : a->low, j ? b->high : b->low, MPFR_RNDU));
            include_corner(y);
        }
    }
    return finish(y);
}

/* Applies a function that is constant over both operands, of which one may be an interval. */
static int at_any(Value *y, Binary *function, const Value *a, const Value *b) {
    look_inside(is_point(a) ? b : a);
    return from_high(y, function(y->high, is_point(a) ? a->low : inside[0],
                                 is_point(b) ? b->low : inside[0], MPFR_RNDU));
}

/* Applies a function whose form depends only on its operands' signs, such as a quotient. */
static int by_signs(Value *y, Binary *function, const Value *a, const Value *b) {
    if (is_nan(a) || is_nan(b)) return at_any(y, function, a, b);
    if (is_special(a) || is_special(b))
        return !holds(a, 0) && !holds(b, 0) && at_any(y, function, a, b);
    int may_cross = function == mpfr_mul || (function == mpfr_div && !holds(b, 0));
    return (may_cross || (!holds(a, 0) && !holds(b, 0))) && at_corners(y, function, a, b);
}

static int power(Value *y, const Value *a, const Value *b) {
    if (is_point(a) && is_point(b)) return at_any(y, mpfr_pow, a, b);
    if (holds(a, 0) || (is_special(b) && (holds(a, 1) || holds(a, -1)))) return 0;
    if (is_special(b)) return at_any(y, mpfr_pow, a, b);
    /* A base below zero, and a NaN, have special powers at integers. */
    int is_negative = mpfr_signbit(a->low) && !is_nan(a), is_fraction = holds_no_integer(b);
    if (is_negative && !is_point(b) && !is_fraction) return 0;
    if (is_special(a)) return !holds(b, 0) && at_any(y, mpfr_pow, a, b);
    return is_negative && is_fraction ? set_double(y, NAN) : at_corners(y, mpfr_pow, a, b);
}

/* Each sine is beside its cosine, whose sign says whether it rises or falls. */
static Unary *const WAVES[] = {mpfr_sin, mpfr_cos, mpfr_sinpi, mpfr_cospi};

static int wave(Value *y, int index, const Value *x) {
    /* To reduce a huge angle, MPFR would work out as many bits of pi. */
    int is_huge = mpfr_regular_p(x->low) && mpfr_get_exp(x->low) > 1 << 15;
    if (is_point(x) && !is_huge) return at_ends(y, WAVES[index], x);
    mpfr_sub(corner.high, x->high, x->low, MPFR_RNDU);
    if (!is_huge && mpfr_cmp_d(corner.high, 0.5) < 0) {
        WAVES[index ^ 1](corner.low, x->low, MPFR_RNDA),
            WAVES[index ^ 1](corner.high, x->high, MPFR_RNDA);
        if (mpfr_sgn(corner.low) * mpfr_sgn(corner.high) >= 0) return at_ends(y, WAVES[index], x);
    }
    mpfr_set_si(y->high, 1, MPFR_RNDN), mpfr_nextabove(y->high);
    mpfr_neg(y->low, y->high, MPFR_RNDN);
    return 1;
}

/* MPFR has no inverse of erf. This one rounds upward, whatever mode it is given. Newton's method
   comes near the result, and MPFR's erf then shows which number is the first above it. */
static int mpfr_erfinv(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    if (mpfr_zero_p(x)) return mpfr_set(y, x, mode);
    if (mpfr_nan_p(x) || mpfr_cmpabs_ui(x, 1) > 0) return mpfr_set_nan(y), 0;
    if (mpfr_cmpabs_ui(x, 1) == 0) return mpfr_set_inf(y, mpfr_sgn(x)), 0;
    mpfr_t t, step, slope, half_root_pi;
    mpfr_inits2(2 * mpfr_get_prec(y) + 32, t, step, slope, half_root_pi, NULL);
    mpfr_const_pi(t, MPFR_RNDN), mpfr_sqrt(t, t, MPFR_RNDN),
        mpfr_div_2ui(half_root_pi, t, 1, MPFR_RNDN);
    mpfr_set_zero(t, 1);
    do {
        mpfr_erf(step, t, MPFR_RNDN), mpfr_sub(step, x, step, MPFR_RNDN);
        mpfr_sqr(slope, t, MPFR_RNDN), mpfr_exp(slope, slope, MPFR_RNDN);
        mpfr_mul(step, step, slope, MPFR_RNDN), mpfr_mul(step, step, half_root_pi, MPFR_RNDN);
        mpfr_add(t, t, step, MPFR_RNDN);
    } while (!mpfr_zero_p(step) && mpfr_get_exp(step) > mpfr_get_exp(t) - mpfr_get_prec(y) / 2 - 8);
    mpfr_set(y, t, MPFR_RNDN);
    mpfr_set_prec(t, mpfr_get_prec(x));
    while (mpfr_erf(t, y, MPFR_RNDU), mpfr_greater_p(t, x)) mpfr_nextbelow(y);
    int ternary;
    while (ternary = mpfr_erf(t, y, MPFR_RNDD), mpfr_less_p(t, x)) mpfr_nextabove(y);
    mpfr_clears(t, step, slope, half_root_pi, NULL);
    return ternary != 0;
}
