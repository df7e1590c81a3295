/* Evaluates the steps of the formula. Zeros, infinities and NaNs go through each by IEEE 754's
   rules, which MPFR follows. */

typedef enum {
    INPUT,
    NUMBER,
    PI,
    NEGATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    ATAN2,
    HYPOT,
    MAX,
    IF,
    MONOTONIC,
    COSH,
    WAVE,
    FLOOR
} Kind;

typedef struct {
    Kind kind;
    int count, operands[4];
    /* The position of an input or a wave, or the mask of the orders in which an `if` holds. */
    int index;
    /* A number, as a fraction. */
    const char *text;
    Unary *unary;
    double least, greatest;
} Step;

#include "fraction.h"
#include "steps.h"

enum { STEP_COUNT = sizeof STEPS / sizeof *STEPS };

/* The operands are the first values. */
static Value values[STEP_COUNT];
static enum { NOT_TRIED, KNOWN, UNKNOWN } states[STEP_COUNT];
/* Whether fractions are kept exact, and whether terms that cancel give -0. */
static int keeps_fractions, rounds_down;
/* What was met since `restart`: 0 * inf, and anything at which derivatives may not hold. */
static int met_invalid_product, met_singularity;

static void start_values(void) {
    for (int id = 0; id <= STEP_COUNT; id++) {
        Value *y = id < STEP_COUNT ? &values[id] : &corner;
        mpfr_inits(y->low, y->high, NULL), mpq_init(y->fraction);
    }
    mpfr_inits(inside[0], inside[1], NULL);
}

/* Forgets every value. The caller then sets the operands. */
static void restart(long precision) {
    static long current;
    for (int id = 0; id <= STEP_COUNT && precision != current; id++) {
        Value *y = id < STEP_COUNT ? &values[id] : &corner;
        mpfr_set_prec(y->low, precision), mpfr_set_prec(y->high, precision);
        if (id < 2) mpfr_set_prec(inside[id], precision + 2);
    }
    current = precision;
    memset(states, 0, sizeof states);
    met_invalid_product = met_singularity = 0;
}

/* Whether two steps that have been evaluated are surely equal. They are if they do the same to
   equal operands, however little is known of the result. */
static int are_equal(int i, int j) {
    const Value *a = &values[i], *b = &values[j];
    if (i == j) return !is_nan(a);
    if (a->is_fraction && b->is_fraction && a->pis == b->pis)
        return mpq_equal(a->fraction, b->fraction);
    if (is_point(a) && is_point(b)) return mpfr_equal_p(a->low, b->low);
    const Step *p = &STEPS[i], *q = &STEPS[j];
    if (p->kind != q->kind || p->index != q->index || p->unary != q->unary || p->count % 4 == 0)
        return 0;
    for (int k = 0; k < p->count; k++) {
        if (!are_equal(p->operands[k], q->operands[k])) return 0;
        if (mpfr_signbit(values[p->operands[k]].low) != mpfr_signbit(values[q->operands[k]].low))
            return 0;
    }
    return 1;
}

typedef enum { LESS, EQUAL, GREATER, UNORDERED, UNDECIDED } Order;

static Order order_of(int i, int j) {
    const Value *a = &values[i], *b = &values[j];
    if (is_nan(a) || is_nan(b)) return UNORDERED;
    if (are_equal(i, j)) return EQUAL;
    if (mpfr_lessequal_p(a->high, b->low)) return LESS;
    return mpfr_lessequal_p(b->high, a->low) ? GREATER : UNDECIDED;
}

static int copy(Value *y, const Value *x) {
    mpfr_set(y->low, x->low, MPFR_RNDN), mpfr_set(y->high, x->high, MPFR_RNDN);
    if ((y->is_fraction = x->is_fraction)) mpq_set(y->fraction, x->fraction), y->pis = x->pis;
    return 1;
}

static int sum(Value *y, const Step *step, const Value *a, const Value *b) {
    Binary *function = step->kind == ADD ? mpfr_add : mpfr_sub;
    if (!is_finite(a) || !is_finite(b)) return at_any(y, function, a, b);
    if (step->kind == SUBTRACT && !is_zero(a) && are_equal(step->operands[0], step->operands[1]))
        return set_double(y, 0);
    return at_corners(y, function, a, b);
}

static int evaluate(int id);

/* Sets the ends of a step's value from those of its first two operands. */
static int enclose(Value *y, const Step *step, const Value *a, const Value *b) {
    const int *operands = step->operands;
    switch (step->kind) {
    case INPUT: return 1;
    case NUMBER:
        return mpq_set_str(y->fraction, step->text, 10), mpq_canonicalize(y->fraction),
               set_fraction(y, 0);
    case PI:
        return mpq_set_ui(y->fraction, 1, 1), set_fraction(y, 1),
               from_high(y, mpfr_const_pi(y->high, MPFR_RNDU));
    case NEGATE: return at_ends(y, mpfr_neg, a);
    case ADD:
    case SUBTRACT: return sum(y, step, a, b);
    case MULTIPLY: return by_signs(y, mpfr_mul, a, b);
    case DIVIDE:
        if (!is_special(a) && !holds(a, 0) && are_equal(operands[0], operands[1]))
            return set_double(y, 1);
        return by_signs(y, mpfr_div, a, b);
    case POWER: return power(y, a, b);
    case ATAN2: return by_signs(y, mpfr_atan2, a, b);
    case HYPOT:
        if (is_finite(a) && is_finite(b))
            return !holds(a, 0) && !holds(b, 0) && at_corners(y, mpfr_hypot, a, b);
        return at_any(y, mpfr_hypot, a, b);
    case MAX: {
        Order order = order_of(operands[0], operands[1]);
        if (order == UNORDERED) return set_double(y, NAN);
        /* Of two zeros, the positive one is the greater. */
        return order != UNDECIDED &&
               copy(y, order == LESS || (order == EQUAL && mpfr_signbit(a->low)) ? b : a);
    }
    case IF: {
        Order order = order_of(operands[0], operands[1]);
        int chosen = operands[step->index >> order & 1 ? 2 : 3];
        return order != UNDECIDED && evaluate(chosen) && copy(y, &values[chosen]);
    }
    case MONOTONIC: return monotonic(y, step->unary, a, step->least, step->greatest);
    case COSH: return !holds(a, 0) && at_ends(y, mpfr_cosh, a);
    case WAVE: return wave(y, step->index, a);
    case FLOOR:
        if (is_point(a)) return at_ends(y, mpfr_rint_floor, a);
        if (holds_no_integer(a)) return set_point(y, inside[0]);
        met_singularity = 1;
        mpfr_sub_ui(y->low, a->low, 1, MPFR_RNDD), mpfr_set(y->high, a->high, MPFR_RNDU);
        return finish(y);
    }
}

/* Works out a step's value, unless that has been tried. Returns whether it is known. */
static int evaluate(int id) {
    if (states[id] != NOT_TRIED) return states[id] == KNOWN;
    const Step *step = &STEPS[id];
    Value *y = &values[id];
    states[id] = UNKNOWN, y->is_fraction = 0;
    for (int k = 0; k < step->count && k < 2; k++) {
        if (!evaluate(step->operands[k])) return 0;
    }
    const Value *a = &values[step->operands[0]], *b = &values[step->operands[step->count > 1]];
    if (!(keeps_fractions && step->count && exactly(y, step, a, b)) && !enclose(y, step, a, b))
        return 0;
    if (keeps_fractions) find_fraction(y);
    if (rounds_down && (step->kind == ADD || step->kind == SUBTRACT) && is_zero(y)) {
        int are_positive = !mpfr_signbit(a->low) && !mpfr_signbit(b->low) == (step->kind == ADD);
        set_double(y, are_positive ? 0.0 : -0.0);
    }
    met_invalid_product |= step->kind == MULTIPLY && is_nan(y) && !is_nan(a) && !is_nan(b);
    /* An infinity that is only compared, as in the definition of gelu, does no harm. */
    met_singularity |= step->count && step->kind != IF && (!is_finite(a) || !is_finite(b));
    states[id] = KNOWN;
    return 1;
}
