/* Holds a block of consecutive inputs, and what the model gives for them in each mode. */

/* The model's arguments for the block's first input, and its outputs for the whole block. */
static word arguments[MODE_WORD + 1], outputs[MODES][OUTPUTS][BLOCK];

static word operand_at(int position, int at) { return arguments[position] + (position ? 0 : at); }

static Rank result_at(int mode, int result, int at) {
    unsigned __int128 bits = 0;
    for (int k = 0; k < RESULT_WORDS; k++)
        bits |= (unsigned __int128)outputs[mode][result * RESULT_WORDS + k][at] << 32 * k;
    return bits;
}

static int flags_at(int mode, int at) { return FLAG_MASK ? outputs[mode][OUTPUTS - 1][at] : 0; }

/* Whether the inputs of a run are alike: evenly spaced numbers of one sign, or the same zero, or
   the same kind of NaN. */
static int are_alike(int first, int last) {
    const Format *format = OPERAND_FORMATS;
    word a = operand_at(0, first), b = operand_at(0, last);
    Rank p = rank_of(format, a), q = rank_of(format, b),
         largest = format->largest[is_negative_in(format, a)];
    if (is_negative_in(format, a) != is_negative_in(format, b)) return 0;
    if (p > largest || q > largest)
        return is_nan_in(format, a) && is_nan_in(format, b) &&
               is_signalling(format, a) == is_signalling(format, b);
    return p >> format->fraction_bits == q >> format->fraction_bits && (p || format->flushes);
}

static Stride stride_at(int at) {
    const Format *format = OPERAND_FORMATS;
    int falls = format->is_float && is_negative_in(format, operand_at(0, at));
    return (Stride){falls ? -1 : 1,
                    format->min_scale + binade_of(format, rank_of(format, operand_at(0, at)))};
}

/* Whether an input has the same outputs as the one before. */
static int repeats_last(int mode, int at) {
    int repeats = 1;
    for (int k = 0; k < OUTPUTS; k++) repeats &= outputs[mode][k][at] == outputs[mode][k][at - 1];
    return repeats;
}

/* Writes an input, and what the model gives for it. */
static void describe(char *text, int mode, int at) {
    for (int position = 0; position < OPERANDS; position++) {
        const Format *format = &OPERAND_FORMATS[position];
        decode(given, format, operand_at(position, at));
        text += mpfr_sprintf(text, "%s%.16s = 0x%x (%.9Rg)", position ? ", " : "", format->name,
                             operand_at(position, at), given);
    }
    if (MODES > 1) text += sprintf(text, " with rm = %d", MODE_CODES[mode]);
    for (int result = 0; result < RESULTS; result++) {
        unsigned long long y = result_at(mode, result, at);
        decode(given, &RESULT_FORMATS[result], y);
        text += mpfr_sprintf(text, "%s %.16s = 0x%llx (%.9Rg)", result ? "," : " gives",
                             RESULT_FORMATS[result].name, y, given);
    }
    if (FLAG_MASK) sprintf(text, " and the flags 0x%x", flags_at(mode, at));
}
