/* Reads and writes the numbers of a format, and rounds to it.

   A format's magnitudes are counted upward from zero, and a magnitude's place in that count is its
   rank. Fixed point is treated as a float that has nothing but subnormals. A scale holds only powers
   of two. It has no zero, so its rank is its encoding plus one. */

typedef __int128 Rank;

typedef struct {
    const char *name;
    /* The ranks of one binade differ in `fraction_bits` bits, and rank 1 is 2^min_scale. */
    int width, fraction_bits, min_scale;
    /* The largest finite rank of each sign, positive first. */
    uint64_t largest[2];
    int is_float, is_integer, is_scale, is_signed, has_infinity, has_nan, has_minus_zero;
    int flushes, saturates;
} Format;

static Rank least_normal(const Format *format) { return (Rank)1 << format->fraction_bits; }

static int is_negative_in(const Format *format, Rank bits) {
    return format->is_signed && (bits >> (format->width - 1) & 1);
}

static Rank rank_of(const Format *format, Rank bits) {
    Rank mask = ((Rank)1 << format->width) - 1;
    if (format->is_scale) return (bits & mask) + 1;
    /* A float with no -0 has its NaN in that place, which is the rank past the largest. */
    if (format->is_float && !format->has_minus_zero && (bits & mask) == mask / 2 + 1)
        return mask / 2 + 1;
    if (format->is_float) return bits & mask / 2;
    return (is_negative_in(format, bits) ? -bits : bits) & mask;
}

/* The rank past the largest gives an infinity, or the NaN of a format that has none. */
static Rank encoding(const Format *format, int negative, Rank rank) {
    if (!format->is_float) return (negative ? -rank : rank) & (((Rank)1 << format->width) - 1);
    if (format->is_scale) return rank - 1;
    int is_nan = rank > format->largest[0] && !format->has_infinity;
    int has_sign = negative && !is_nan && (rank || format->has_minus_zero);
    return rank | (Rank)has_sign << (format->width - 1);
}

/* Binades are counted from 0, which holds the subnormals and the first normal binade. */
static int binade_of(const Format *format, Rank rank) {
    int field = rank >> format->fraction_bits;
    return field ? field - 1 : 0;
}

static int is_nan_in(const Format *format, Rank bits) {
    return format->is_float && rank_of(format, bits) > format->largest[0] + format->has_infinity;
}

static int is_signalling(const Format *format, Rank bits) {
    return format->has_infinity && is_nan_in(format, bits) && !(bits & least_normal(format) / 2);
}

/* Sets `to`, which has at least 64 bits, to the number that an encoding stands for. */
static void decode(mpfr_t to, const Format *format, Rank bits) {
    Rank rank = rank_of(format, bits);
    int negative = is_negative_in(format, bits), binade = binade_of(format, rank);
    if (is_nan_in(format, bits)) mpfr_set_nan(to);
    else if (rank > format->largest[negative]) mpfr_set_inf(to, 1);
    else if (format->flushes && rank < least_normal(format)) mpfr_set_zero(to, 1);
    else
        mpfr_set_uj_2exp(to, rank - binade * least_normal(format), format->min_scale + binade,
                         MPFR_RNDN);
    mpfr_setsign(to, to, negative, MPFR_RNDN);
}

/* A place is a magnitude's rank in eighths, rounded to odd. So it rounds as the magnitude does, in
   the format and with one more bit. Everything from the rank past the largest on has one place.

   This gives the place of a number that is just above |value| if `side` is 1, just below if it is
   -1, and |value| itself if it is 0. */
static Rank place_of(const Format *format, int negative, mpfr_srcptr value, int side) {
    static mpz_t quarters;
    static mpfr_t scaled;
    static int is_ready;
    if (!is_ready) mpz_init(quarters), mpfr_init(scaled), is_ready = 1;
    Rank beyond = 8 * ((Rank)format->largest[negative] + 1) + 1, place = 0;
    if (mpfr_zero_p(value)) return side != 0;
    if (mpfr_inf_p(value)) return beyond;
    long binade = mpfr_get_exp(value) - 1 - format->min_scale - format->fraction_bits;
    if (binade > 1 << 16) return beyond;
    if (binade < -format->fraction_bits - 4) return 1;
    binade = binade < 0 ? 0 : binade;
    mpfr_set_prec(scaled, mpfr_get_prec(value));
    mpfr_mul_2si(scaled, value, 2 - format->min_scale - binade, MPFR_RNDN);
    int is_inexact = mpfr_get_z(quarters, scaled, MPFR_RNDZ) != 0;
    mpz_export(&place, NULL, 1, sizeof place, 0, 0, quarters);
    place = 2 * place + 8 * binade * least_normal(format) + (is_inexact ? 1 : side);
    return place < beyond ? place : beyond;
}

/* The directions in which a magnitude is rounded. */
typedef enum { TO_EVEN, INWARD, OUTWARD, TIES_OUTWARD } Direction;

/* The codes of the port `rm`. Any other rounds as RNE does. */
enum { RNE, RTZ, RDN, RUP, RMM };

static Direction direction_of(int mode, int negative) {
    if (mode == RDN || mode == RUP) return (mode == RDN) == negative ? OUTWARD : INWARD;
    return mode == RTZ ? INWARD : mode == RMM ? TIES_OUTWARD : TO_EVEN;
}

/* Rounds away the last `bits` bits of a place. */
static Rank shortened(Rank place, int bits, Direction direction) {
    int half = 1 << (bits - 1), rest = place & (2 * half - 1), is_odd = place >> bits & 1;
    int limit = direction == OUTWARD  ? 0
                : direction == INWARD ? 2 * half
                                      : half - (direction == TIES_OUTWARD || is_odd);
    return (place >> bits) + (rest > limit);
}

typedef struct {
    /* For an infinity, this is one past the largest finite rank. */
    Rank rank;
    int is_inexact, overflows, is_tiny;
} Rounded;

/* Tininess is judged after rounding with an unbounded exponent, which keeps one more bit just below
   the normal range. */
static Rounded rounded(const Format *format, int negative, Rank place, Direction direction) {
    /* The significand of a scale is always 1, which is odd. */
    if (format->is_scale && direction == TO_EVEN) direction = TIES_OUTWARD;
    Rank rank = shortened(place, 3, direction), largest = format->largest[negative];
    if (rank > largest) return (Rounded){largest + (direction != INWARD), 1, 1, 0};
    int is_tiny = shortened(place, 2, direction) < 2 * least_normal(format);
    if (is_tiny && format->flushes) return (Rounded){0, 1, 0, 1};
    return (Rounded){rank, (place & 7) != 0, 0, is_tiny};
}
