/* Decides whether a result and its flags are allowed, given an interval that holds the exact
   result.

   The places of format.h cut the line into cells a quarter of an ulp wide. Within one cell, the
   exact values that allow a result are an interval that reaches one end. So an enclosure in one
   cell is judged at its ends, and one in two cells also at the point between them. */

enum { INEXACT = 1, UNDERFLOW = 2, OVERFLOW = 4, DIVIDE_BY_ZERO = 8, INVALID = 16 };

/* An exact result. If `side` is 1 or -1, its magnitude is just above or just below that of `value`.
 */
typedef struct {
    mpfr_t value;
    int side;
    Rank place;
} Probe;

/* What is known of one result of the formula. */
typedef struct {
    int count;
    Probe probes[3];
    /* The flags of an infinity or a NaN, and whether that NaN is the largest number in fixed point.
     */
    int flags, is_largest;
} Truth;

/* Whether a result is allowed, the flags that must go with it, and those that may. */
typedef struct {
    int is_allowed, required, possible;
} Ruling;

static mpfr_t given, distance, limit;

/* Fills in the probes of an interval. Returns 0 if it is too wide. */
static int probe(Truth *truth, const Format *format, const Value *exact) {
    Rank cells[2];
    truth->count = is_point(exact) ? 1 : 2;
    for (int end = 0; end < truth->count; end++) {
        Probe *at = &truth->probes[end];
        mpfr_set_prec(at->value, mpfr_get_prec(exact->low));
        mpfr_set(at->value, end ? exact->high : exact->low, MPFR_RNDN);
        int negative = mpfr_signbit(at->value) != 0;
        at->side = is_point(exact) ? 0 : end == negative ? 1 : -1;
        at->place = is_nan(exact) ? 0 : place_of(format, negative, at->value, at->side);
        /* All that is flushed from far below the normal range is treated alike. */
        Rank place = format->flushes && at->place < 2 * least_normal(format) ? 1 : at->place;
        cells[end] = negative ? -place : place;
    }
    if (truth->count == 1 || cells[0] == cells[1]) return 1;
    if (cells[1] - cells[0] != 2) return 0;
    Probe *between = &truth->probes[truth->count++];
    Rank place = cells[0] + 1 < 0 ? -(cells[0] + 1) : cells[0] + 1;
    int binade = binade_of(format, place / 8);
    Rank eighths = place - 8 * binade * least_normal(format);
    mpfr_set_prec(between->value, 128);
    mpfr_set_uj_2exp(between->value, eighths >> 8, 8, MPFR_RNDN);
    mpfr_add_ui(between->value, between->value, eighths & 255, MPFR_RNDN);
    mpfr_mul_2si(between->value, between->value, format->min_scale + binade - 3, MPFR_RNDN);
    mpfr_setsign(between->value, between->value, cells[1] < 0, MPFR_RNDN);
    between->side = 0, between->place = place;
    return 1;
}

/* Turns the flags of a float into those of this format. */
static int flags_in(const Format *format, int flags) {
    if (format->is_integer && flags & (INVALID | DIVIDE_BY_ZERO | OVERFLOW))
        return INVALID & FLAG_MASK;
    return flags & (format->is_float ? FLAG_MASK : FLAG_MASK & ~UNDERFLOW);
}

static Rank saturated(const Format *format, int negative, Rank rank) {
    if (format->is_scale && rank == 0) return 1;
    return format->saturates && rank > format->largest[negative] ? format->largest[negative] : rank;
}

/* Judges a result whose exact value is an infinity or a NaN. */
static Ruling rule_special(const Format *format, const Truth *truth, Rank y) {
    mpfr_srcptr exact = truth->probes[0].value;
    int negative = mpfr_signbit(exact) != 0,
        flags = flags_in(format, truth->flags | format->is_integer * INVALID);
    Rank wanted;
    if (mpfr_inf_p(exact))
        wanted = encoding(format, negative,
                          saturated(format, negative, (Rank)format->largest[negative] + 1));
    else if (format->has_infinity) wanted = (format->largest[0] + 1) | least_normal(format) / 2;
    else if (format->has_nan) wanted = encoding(format, 0, (Rank)format->largest[0] + 1);
    else if (format->is_float) wanted = encoding(format, 1, 0);
    else wanted = truth->is_largest ? format->largest[0] : 0;
    return (Ruling){y == wanted, flags, flags};
}

/* Judges a result in a scale whose exact value is zero or negative. Both give the NaN, but zero
   gives the least number if the unit saturates. */
static Ruling rule_not_positive(const Format *format, const Probe *at, Rank y) {
    int is_zero = at->place == 0, flags = flags_in(format, is_zero ? 0 : INVALID);
    Rank rank = is_zero && format->saturates ? 1 : (Rank)format->largest[0] + 1;
    return (Ruling){y == encoding(format, 0, rank), flags, flags};
}

/* The place of a probe's magnitude times 1 + sign * 2^-ACCURATE_BITS. */
static Rank scaled_place(const Format *format, int negative, const Probe *at, int sign) {
    if (!mpfr_regular_p(at->value)) return at->place;
    mpfr_mul_2si(limit, at->value, -ACCURATE_BITS, MPFR_RNDN);
    (sign > 0 ? mpfr_add : mpfr_sub)(limit, at->value, limit, MPFR_RNDN);
    return place_of(format, negative, limit, at->side);
}

/* Judges a result by the unit's accuracy alone. */
static Ruling rule_accuracy(const Format *format, const Probe *at, int mode, Rank y) {
    int negative = mpfr_signbit(at->value) != 0, flags[2];
    Rank largest = format->largest[negative], normal = least_normal(format),
         rank = rank_of(format, y);
    if (at->place == 0) return (Ruling){y == encoding(format, negative, 0), 0, 0};
    /* These are the least and the greatest result that is allowed. */
    Rounded ends[2];
    for (int end = 0; end < 2; end++) {
        Rank place = ACCURATE_BITS ? scaled_place(format, negative, at, end ? 1 : -1) : at->place;
        ends[end] = rounded(format, negative, place,
                            IS_CORRECT ? direction_of(mode, negative)
                            : end      ? OUTWARD
                                       : INWARD);
    }
    if (ACCURATE_BITS) {
        /* The limits themselves are too far, except below the normal range and past the largest. */
        int is_subnormal = at->place < 8 * normal && !format->flushes;
        ends[0].rank += !ends[0].is_tiny && ends[0].rank < largest;
        ends[1].rank -= !ends[1].overflows && ends[1].rank > normal && !is_subnormal;
    }
    for (int end = 0; end < 2; end++) {
        int underflows =
            IS_CORRECT ? ends[end].is_tiny && ends[end].is_inexact : ends[end].rank < normal;
        flags[end] = flags_in(format, ends[end].overflows * OVERFLOW | underflows * UNDERFLOW |
                                          ends[end].is_inexact * INEXACT);
    }
    int is_allowed = saturated(format, negative, ends[0].rank) <= rank &&
                     rank <= saturated(format, negative, ends[1].rank);
    return (Ruling){is_allowed && y == encoding(format, negative, rank), flags[0] & flags[1],
                    flags[0] | flags[1]};
}

/* Compares the distance from a probe to `given` with `limit`. */
static int compare_distance(const Probe *at) {
    int is_rounded = mpfr_sub(distance, at->value, given, MPFR_RNDA),
        order = mpfr_cmpabs(distance, limit);
    if (order || is_rounded) return order ? order : -1;
    if (mpfr_zero_p(distance)) return at->side != 0;
    return !mpfr_signbit(distance) == !mpfr_signbit(at->value) ? at->side : -at->side;
}

/* Whether the finite result in `given` keeps the stated bounds. They say nothing of an exact result
   that is beyond the largest number, nor of flushing. */
static int keeps_bounds(const Format *format, const Probe *at, Rank rank) {
    Rank normal = least_normal(format), floor = at->place / 8;
    if (at->place > 8 * (Rank)format->largest[mpfr_signbit(at->value) != 0]) return 1;
    if (at->place == 0 || (format->flushes && (floor < normal || rank < normal))) return 1;
    long scale = format->min_scale + binade_of(format, floor);
    mpfr_set_d(limit, ULP_BOUND, MPFR_RNDN), mpfr_mul_2si(limit, limit, scale, MPFR_RNDN);
    if (compare_distance(at) > 0) return 0;
    if (isinf(RELATIVE_BOUND)) return 1;
    mpfr_mul_d(limit, at->value, RELATIVE_BOUND, MPFR_RNDZ), mpfr_abs(limit, limit, MPFR_RNDZ);
    mpfr_set_ui_2exp(distance, floor < normal, scale, MPFR_RNDN),
        mpfr_add(limit, limit, distance, MPFR_RNDZ);
    return compare_distance(at) <= 0;
}

/* Lets the flags be those of any number within 2^-ABS_ERROR of a probe. */
static void loosen_flags(Ruling *ruling, const Format *format, const Probe *at) {
    int negative = mpfr_signbit(at->value) != 0, required = OVERFLOW, possible = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        mpfr_set_si_2exp(limit, sign, -ABS_ERROR, MPFR_RNDN),
            mpfr_abs(distance, at->value, MPFR_RNDN);
        int is_rounded = mpfr_add(limit, distance, limit, MPFR_RNDZ),
            is_opposite = mpfr_sgn(limit) < 0;
        Rank place = place_of(format, negative != is_opposite, limit,
                              is_rounded    ? 1
                              : is_opposite ? -at->side
                                            : at->side);
        Rank largest = format->largest[negative != is_opposite];
        if (place > 8 * largest) possible |= OVERFLOW;
        if (is_opposite || place < 8 * least_normal(format)) possible |= UNDERFLOW;
        if (is_opposite || place / 8 <= largest) required = 0;
    }
    ruling->required &= flags_in(format, required), ruling->possible |= flags_in(format, possible);
}

/* Judges the result `y` by all the rules, as if the exact one were this probe. */
static Ruling rule(int result, const Truth *truth, const Probe *at, int mode, Rank y) {
    const Format *format = &RESULT_FORMATS[result];
    if (format->is_scale && !mpfr_nan_p(at->value) && (at->place == 0 || mpfr_signbit(at->value)))
        return rule_not_positive(format, at, y);
    if (!at->side && !mpfr_number_p(at->value)) return rule_special(format, truth, y);
    /* These bits keep a probe times a tolerance or a bound exact. */
    mpfr_set_prec(distance, mpfr_get_prec(at->value) + 128),
        mpfr_set_prec(limit, mpfr_get_prec(at->value) + 128);
    Ruling ruling = rule_accuracy(format, at, mode, y);
    Rank rank = rank_of(format, y);
    decode(given, format, y);
    if (mpfr_number_p(given))
        ruling.is_allowed = ruling.is_allowed && keeps_bounds(format, at, rank);
    if (ABS_ERROR >= 0) {
        mpfr_set_ui_2exp(limit, 1, -ABS_ERROR, MPFR_RNDN);
        ruling.is_allowed |= mpfr_number_p(given) && compare_distance(at) < 0;
        if (FLAG_MASK) loosen_flags(&ruling, format, at);
    }
    if (RESULT_RULES[result].may_lose_sign && y == 0 && format->min_scale > -600) {
        ruling.is_allowed |= mpfr_zero_p(at->value)
                                 ? at->side
                                 : mpfr_number_p(at->value) && mpfr_get_exp(at->value) <= -600;
    }
    if (y >> format->width || (format->flushes && rank && rank < least_normal(format)))
        ruling.is_allowed = 0;
    if (IS_WITHIN_ONE && mpfr_number_p(given) && mpfr_cmpabs_ui(given, 1) > 0) ruling.is_allowed = 0;
    return ruling;
}

typedef enum { RIGHT, WRONG, UNSURE } Answer;

/* Judges all the results of one input, and their flags. */
static Answer judge(Truth *const truths[], int mode, const Rank results[], int flags) {
    /* The flags are surely right if they are within the first pair of limits, and surely wrong
       unless they are within the second. */
    int is_sure = 1, required[2] = {0, 0}, possible[2] = {0, 0};
    for (int result = 0; result < RESULTS; result++) {
        Ruling every = {1, 0, ~0}, any = {0, ~0, 0};
        for (int k = 0; k < truths[result]->count; k++) {
            Ruling one =
                rule(result, truths[result], &truths[result]->probes[k], mode, results[result]);
            every = (Ruling){every.is_allowed && one.is_allowed, every.required | one.required,
                             every.possible & one.possible};
            any = (Ruling){any.is_allowed || one.is_allowed, any.required & one.required,
                           any.possible | one.possible};
        }
        if (!any.is_allowed) return WRONG;
        is_sure &= every.is_allowed;
        required[0] |= every.required, possible[0] |= every.possible;
        required[1] |= any.required, possible[1] |= any.possible;
    }
    if (required[1] & ~flags || flags & ~possible[1]) return WRONG;
    return is_sure && !(required[0] & ~flags) && !(flags & ~possible[0]) ? RIGHT : UNSURE;
}
