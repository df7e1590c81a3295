/* Passes the results that are well inside their limits, quickly and in doubles. It never fails one.

   A run is evenly spaced values of the first operand. MPFR gives a few numbers for each run, from
   which `estimates` has the exact results to within a known error. Nothing here calls libm for a
   function's value. A sum of a few products of doubles errs by less than ROUNDING times the sum of
   their magnitudes, and by less than UNDERFLOW_ERROR more. */

static const double ROUNDING = 0x1p-49, UNDERFLOW_ERROR = 0x1p-900;
static double estimates[BLOCK];

/* The operand rises by sign * 2^scale from each input of a run to the next. */
typedef struct {
    int sign, scale;
} Stride;

/* Gives two doubles around value * stride^order. */
static void to_doubles(double ends[2], const Value *value, Stride stride, int order) {
    for (int end = 0; end < 2; end++) {
        mpfr_rnd_t mode = end ? MPFR_RNDU : MPFR_RNDD;
        mpfr_mul_2si(corner.low, end ? value->high : value->low, (long)stride.scale * order, mode);
        ends[end] = mpfr_get_d(corner.low, mode) * (order % 2 ? stride.sign : 1);
    }
}

/* Bounds the third derivative by the input's position. The first operand holds the whole run. */
static double third_derivative(int result, Stride stride) {
    const int *steps = RESULT_STEPS[result];
    double ends[2];
    if (!evaluate(steps[0]) || !evaluate(steps[3]) || met_singularity) return INFINITY;
    to_doubles(ends, &values[steps[3]], stride, 3);
    return fabs(ends[0]) + fabs(ends[1]);
}

/* Estimates a run by Taylor's polynomial of degree 2, and returns the error. The first operand
   holds the input at `middle`. */
static double by_taylor(int result, Stride stride, int from, int middle, int to, double third) {
    double reach = to - middle, error = third * reach * reach * reach / 6, terms[3], weight = 1,
           ends[2];
    for (int order = 0; order < 3; weight *= reach, order++) {
        if (!evaluate(RESULT_STEPS[result][order])) return INFINITY;
        to_doubles(ends, &values[RESULT_STEPS[result][order]], stride, order);
        terms[order] = order == 2 ? ends[0] / 2 : ends[0];
        error += (fabs(ends[1] - ends[0]) + ROUNDING * fabs(ends[0])) * weight;
    }
    for (int at = from; at < to; at++) {
        double t = at - middle;
        estimates[at] = terms[0] + t * (terms[1] + t * terms[2]);
    }
    return error;
}

/* If a step is a sine or a cosine of the first operand, gives its position in WAVES, or else -1. */
static int wave_in(int id) {
    return STEPS[id].kind == WAVE && STEPS[id].operands[0] == 0 ? STEPS[id].index : -1;
}
static int wave_of(int result) { return wave_in(RESULT_STEPS[result][0]); }

static int is_tangent(int result) {
    const Step *step = &STEPS[RESULT_STEPS[result][0]];
    return step->kind == DIVIDE && wave_in(step->operands[0]) == 0 &&
           wave_in(step->operands[1]) == 1;
}

static double wave_at(int index, mpfr_srcptr angle) {
    WAVES[index](corner.low, angle, MPFR_RNDN);
    return mpfr_get_d(corner.low, MPFR_RNDN);
}

/* Estimates a run of sines or cosines by the addition theorem, which holds however far apart the
   angles are, and returns the error. The first operand holds the input at `from`. */
static double by_rotation(int result, int index, Stride stride, int from, int to) {
    /* The sine and the cosine of each multiple of the stride are kept until that changes. */
    static struct {
        int scale, count;
        double sines[BLOCK], cosines[BLOCK], largest_sine;
    } tables[RESULTS];
    __typeof__(&tables[0]) table = &tables[result];
    if (table->scale != stride.scale)
        table->scale = stride.scale, table->count = 0, table->largest_sine = 0;
    for (; table->count < to - from; table->count++) {
        mpfr_set_ui_2exp(corner.high, table->count, stride.scale, MPFR_RNDN);
        double sine = table->sines[table->count] = wave_at(index & 2, corner.high);
        table->cosines[table->count] = wave_at(index | 1, corner.high);
        if (fabs(sine) > table->largest_sine) table->largest_sine = fabs(sine);
    }
    double first = wave_at(index, values[0].low);
    double other = wave_at(index ^ 1, values[0].low) * (index % 2 ? -stride.sign : stride.sign);
    for (int at = from; at < to; at++) {
        estimates[at] = first * table->cosines[at - from] + other * table->sines[at - from];
    }
    return ROUNDING * (fabs(first) + fabs(other) * table->largest_sine);
}

/* Estimates a run of tangents, and returns their relative error. Where the sine or the cosine is
   too small for that error to hold, the estimate is a NaN, which passes nothing. */
static double by_two_rotations(int result, Stride stride, int from, int to) {
    static double cosines[BLOCK];
    const double LEAST = 0x1p-12;
    double error = by_rotation(result, 1, stride, from, to);
    memcpy(cosines + from, estimates + from, (to - from) * sizeof *cosines);
    error += by_rotation(result, 0, stride, from, to);
    for (int at = from; at < to; at++) {
        int is_known = (fabs(estimates[at]) > LEAST) & (fabs(cosines[at]) > LEAST);
        estimates[at] = is_known ? estimates[at] / cosines[at] : NAN;
    }
    return 2 * error / LEAST + ROUNDING;
}

typedef union {
    uint64_t bits;
    double value;
} Encoded;

static inline double power_of_two(int exponent) {
    return (Encoded){.bits = (uint64_t)(exponent + 1023) << 52}.value;
}

/* The greatest power of two that is at most |x|. */
static inline double leading_bit(double x) {
    return (Encoded){.bits = (Encoded){.value = x}.bits & 0x7ffull << 52}.value;
}

/* Clears the mark in `is_clear` of each result that may not be allowed, if the estimates have this
   absolute plus this relative error. Each limit is drawn in by a little, which covers the roundings
   here. */
static inline void sift(const Format format, int mode, const word (*restrict y)[BLOCK],
                        const word *restrict flags, double absolute, double relative, int from,
                        int to, int *restrict is_clear) {
    const double INSIDE = 1 - 0x1p-40, LEAST_ULP = power_of_two(format.min_scale);
    const double ULPS = IS_CORRECT || ACCURATE_BITS || ULP_BOUND < 1 ? ULP_BOUND : 1;
    const double TOLERANCE = fmin(RELATIVE_BOUND, power_of_two(-ACCURATE_BITS));
    const word MASK = ~0u >> (32 - format.width);
    const word NORMAL = format.is_float ? 1u << format.fraction_bits : 0;
    /* How many ulps a correctly rounded magnitude may be above the exact one, for each sign. */
    double excess[2];
    for (int negative = 0; negative < 2; negative++) {
        Direction direction = direction_of(mode, negative);
        excess[negative] = direction == INWARD ? 0 : direction == OUTWARD ? 1 : 0.5;
    }
    for (int at = from; at < to; at++) {
        word bits = y[0][at], stray = bits & ~MASK, raised = FLAG_MASK ? flags[at] : 0;
        for (int k = 1; k < RESULT_WORDS; k++) stray |= y[k][at];
        word negative = format.is_signed ? bits >> (format.width - 1) & 1 : 0;
        word rank = format.is_float ? bits & MASK / 2 : (negative ? -bits : bits) & MASK;
        /* In a float with no -0, that encoding is a NaN. */
        if (format.is_float && !format.has_minus_zero) stray |= negative & (rank == 0);
        /* A format's only zero has the sign of whatever it stands for. */
        if (!format.has_minus_zero) negative |= (rank == 0) & (estimates[at] < 0);
        word largest = negative ? format.largest[1] : format.largest[0];
        int is_tiny = rank < NORMAL;
        int binade = format.is_float ? (rank >> format.fraction_bits) - !is_tiny : 0;
        double step = power_of_two(format.min_scale + binade);
        double size = (rank - binade * NORMAL) * step;
        /* The exact result times y's sign is in [least, greatest]. Its ulp is at least `ulp`. */
        double estimate = negative ? -estimates[at] : estimates[at];
        double error = (absolute + relative * fabs(estimate)) * (1 / INSIDE) + UNDERFLOW_ERROR;
        double off = estimate - size, far = fabs(off) + error;
        double least = estimate - 2 * error, greatest = estimate + 2 * error;
        double ulp = format.is_float ? leading_bit(least) * power_of_two(-format.fraction_bits) : 0;
        ulp = (ulp > LEAST_ULP ? ulp : LEAST_ULP) * INSIDE;
        /* A result in the binade below the exact one is a neighbour only within its own step. */
        if (!ACCURATE_BITS) ulp = ulp < step ? ulp : step * INSIDE;
        int is_near = (least > 0) & (far < ULPS * ulp);
        if (IS_CORRECT) {
            double above = negative ? excess[1] : excess[0];
            is_near &= (error - off < above * ulp) & (off + error < (1 - above) * ulp);
            if (FLAG_MASK) is_near &= fabs(off) * INSIDE > error;
        } else if (ACCURATE_BITS) {
            int is_subnormal =
                !format.is_float | (!format.flushes & (greatest < NORMAL * LEAST_ULP));
            is_near &= far < TOLERANCE * INSIDE * least + (is_subnormal ? ulp : 0);
        }
        if (format.flushes)
            is_near |= (rank == 0) & (least > 0) & (greatest < (NORMAL - 1) * LEAST_ULP);
        /* The threshold of tininess is left to the judge. */
        if (format.is_float && (FLAG_MASK || format.flushes)) is_near &= rank != NORMAL;
        is_near &= raised == (FLAG_MASK & (is_tiny * UNDERFLOW | INEXACT));
        if (ABS_ERROR >= 0) {
            int has_right_flags = (raised == 0) | (raised == is_tiny * UNDERFLOW);
            is_near |= (far < power_of_two(-ABS_ERROR) * INSIDE) & has_right_flags;
        }
        if (format.flushes) is_near &= !is_tiny | (rank == 0);
        if (IS_WITHIN_ONE) is_near &= size <= 1;
        is_clear[at] &= is_near & (rank <= largest) & (stray == 0);
    }
}
