/* Runs the model on every input of a shard, in every rounding mode, and compares it with the exact
   results, which MPFR encloses.

   The inputs are taken in runs, over which only the first operand changes. Each input is passed in
   one of three ways:

   - The formula is evaluated over the whole run at once. Where it overflows, has no value or is
     nearly constant, that one interval decides every result.
   - Otherwise filter.h passes the results that are well inside their limits.
   - A run with many inputs left is halved. The last few are each judged alone, in ever more bits.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <mpfr.h>

#include "model.h"
#include "shard.h"
#include "format.h"
#include "rules.h"
#include "interval.h"
#include "formula.h"
#include "judge.h"
#include "filter.h"
#include "block.h"

/* The precisions at which an input is tried. From the second on, fractions are kept exact. */
static const long PRECISIONS[] = {HAS_FILTER ? 64 : 128, 256, 1024, 4096};
enum { ATTEMPTS = sizeof PRECISIONS / sizeof *PRECISIONS };
/* A run with at most this many inputs left is not halved. */
enum { FEW = 24 };
/* The search for a wrong result ends after this many inputs that no precision decides. */
enum { MOST_UNDECIDED = 16 };

static int is_passed[BLOCK];
/* What is known of each result: in any mode, and in rounding down if that is different. */
static Truth truths[2][RESULTS];
static char first_undecided[2048];
static int undecided;

/* Starts an evaluation on the inputs from `first` to `last`, which must be alike. */
static void set_operands(int attempt, int first, int last) {
    restart(PRECISIONS[attempt]);
    keeps_fractions = attempt > 0;
    for (int position = 0; position < OPERANDS; position++) {
        Value *x = &values[position];
        decode(x->low, &OPERAND_FORMATS[position], operand_at(position, first));
        decode(x->high, &OPERAND_FORMATS[position], operand_at(position, last));
        if (is_point(x)) continue;
        if (mpfr_greater_p(x->low, x->high)) mpfr_swap(x->low, x->high);
        mpfr_nextbelow(x->low), mpfr_nextabove(x->high);
    }
}

/* Encloses one result over a run. Returns 0 if the enclosure is too wide to judge by. */
static int find_truth(Truth *truth, int result, int attempt, int first, int last) {
    /* sinpi and cospi repeat themselves after a stride of 2 or more. */
    int repeats = wave_of(result) >= 2 && stride_at(first).scale >= 1;
    set_operands(attempt, first, repeats ? first : last);
    int has_nan = 0, has_infinity = 0, signals = 0;
    for (int position = 0; position < OPERANDS; position++) {
        if (!(RESULT_RULES[result].reads >> position & 1)) continue;
        has_nan |= is_nan(&values[position]), has_infinity |= !is_finite(&values[position]);
        signals |= is_signalling(&OPERAND_FORMATS[position], operand_at(position, first));
    }
    Value *exact = &values[RESULT_STEPS[result][0]];
    if (signals) set_double(exact, NAN);
    else if (!evaluate(RESULT_STEPS[result][0])) return 0;
    int is_invalid =
        signals || !has_nan || (RESULT_RULES[result].is_ieee_sum && met_invalid_product);
    truth->flags = is_nan(exact) ? is_invalid * INVALID : has_infinity ? 0 : DIVIDE_BY_ZERO;
    /* Where there are no NaNs, 0 / 0 is a division by zero like any other. */
    if (IS_QUOTIENT && !HAS_FLOATS) truth->flags = DIVIDE_BY_ZERO;
    truth->is_largest = has_nan || IS_SINE || IS_QUOTIENT;
    return probe(truth, &RESULT_FORMATS[result], exact);
}

/* Judges the inputs from `first` to `last` by one enclosure. Unless they are all right, this leaves
   the mode in which one is not in `*mode`. */
static Answer judge_together(int attempt, int first, int last, int *mode) {
    for (int result = 0; result < RESULTS; result++) {
        for (rounds_down = RESULT_RULES[result].is_ieee_sum; rounds_down >= 0; rounds_down--) {
            if (!find_truth(&truths[rounds_down][result], result, attempt, first, last))
                return rounds_down = *mode = 0, UNSURE;
        }
    }
    rounds_down = 0;
    for (*mode = 0; *mode < MODES; ++*mode) {
        Truth *chosen[RESULTS];
        Rank results[RESULTS];
        for (int at = first; at <= last; at++) {
            if (at > first && repeats_last(*mode, at)) continue;
            for (int result = 0; result < RESULTS; result++) {
                chosen[result] =
                    &truths[RESULT_RULES[result].is_ieee_sum && MODE_CODES[*mode] == RDN][result];
                results[result] = result_at(*mode, result, at);
            }
            Answer answer = judge(chosen, MODE_CODES[*mode], results, flags_at(*mode, at));
            if (answer != RIGHT) return answer;
        }
    }
    return RIGHT;
}

static void report_undecided(void) {
    printf("undecided: %ld bits do not show whether it is right that %s\n",
           PRECISIONS[ATTEMPTS - 1], first_undecided);
    exit(0);
}

static void check_one(int at) {
    int mode;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Answer answer = judge_together(attempt, at, at, &mode);
        if (answer == RIGHT) return;
        if (answer == UNSURE) continue;
        char text[sizeof first_undecided];
        describe(text, mode, at);
        printf("fails: %s, where the exact %s", text, RESULTS > 1 ? "results are" : "result is");
        for (int result = 0; result < RESULTS; result++)
            mpfr_printf("%s %.12Rg", result ? "," : "", truths[0][result].probes[0].value);
        printf("\n");
        exit(0);
    }
    if (!undecided++) describe(first_undecided, mode, at);
    if (undecided == MOST_UNDECIDED) report_undecided();
}

/* Marks the inputs of a run whose results the filter passes in every mode. */
__attribute__((noinline)) static void filter(int from, int to) {
    static int is_clear[BLOCK];
    Stride stride = stride_at(from);
    for (int at = from; at < to; at++) is_clear[at] = 1;
    for (int result = 0; result < RESULTS; result++) {
        double error = 0, relative = 0;
        set_operands(0, from, to - 1);
        if (is_point(&values[0])) return;
        if (wave_of(result) >= 0) {
            set_operands(0, from, from);
            error = by_rotation(result, wave_of(result), stride, from, to);
        } else if (is_tangent(result) && stride.scale > -20) {
            /* The angles are too far apart for a polynomial to serve many. */
            set_operands(0, from, from);
            relative = by_two_rotations(result, stride, from, to);
        } else {
            double third = third_derivative(result, stride);
            if (!isfinite(third)) return;
            set_operands(0, (from + to - 1) / 2, (from + to - 1) / 2);
            error = by_taylor(result, stride, from, (from + to - 1) / 2, to, third);
        }
        for (int mode = 0; mode < MODES; mode++) {
            const word(*y)[BLOCK] = &outputs[mode][result * RESULT_WORDS];
            sift(RESULT_FORMATS[result], MODE_CODES[mode], y, outputs[mode][OUTPUTS - 1], error,
                 relative, from, to, is_clear);
        }
    }
    for (int at = from; at < to; at++) is_passed[at] |= is_clear[at];
}

static int count_left(int from, int to) {
    int left = 0;
    for (int at = from; at < to; at++) left += !is_passed[at];
    return left;
}

/* Checks the inputs of the block from `from` up to `to` that have not been passed. */
static void check_run(int from, int to) {
    int left = count_left(from, to), mode;
    if (left > FEW && are_alike(from, to - 1)) {
        if (judge_together(0, from, to - 1, &mode) == RIGHT) return;
        if (HAS_FILTER) filter(from, to), left = count_left(from, to);
    }
    if (left > FEW) check_run(from, (from + to) / 2), check_run((from + to) / 2, to);
    for (int at = from; 0 < left && left <= FEW; at++) {
        if (!is_passed[at]) check_one(at), left--;
    }
}

/* Counts through the operands up to this position, and returns how many inputs it has checked. */
static unsigned long long check_all(int position) {
    unsigned long long checked = 0;
    for (uint64_t value = FIRST[position]; value <= LAST[position];) {
        arguments[position] = value;
        if (position) {
            checked += check_all(position - 1), value++;
            continue;
        }
        int count = BLOCK - value % BLOCK;
        if (count > LAST[0] - value) count = LAST[0] - value + 1;
        for (int mode = 0; mode < MODES; mode++) {
            arguments[MODE_WORD] = MODE_CODES[mode];
            model(arguments, count, outputs[mode]);
        }
        memset(is_passed, 0, count * sizeof *is_passed);
        check_run(0, count);
        checked += count, value += count;
    }
    return checked;
}

int main(void) {
    mpfr_set_emin(mpfr_get_emin_min()), mpfr_set_emax(mpfr_get_emax_max());
    start_values();
    mpfr_init2(given, 64), mpfr_inits(distance, limit, NULL);
    for (int k = 0; k < 2 * RESULTS * 3; k++)
        mpfr_init(truths[k % 2][k / 6].probes[k / 2 % 3].value);
    unsigned long long checked = check_all(OPERANDS - 1);
    if (undecided) report_undecided();
    printf("holds for %llu inputs\n", checked);
    return 0;
}
