// From any state in which an operation starts, and whatever is offered, it gives the model's result and
// its own tag.
module claim(
    input `REQUEST operands, input [(`AFTER_START+1)*`REQUEST_BITS-1:0] later,
    input [`AFTER_START:0] in_valid, input `CORE core, output fails
);
    wire `REQUEST request = operands & ~`CODE_BITS | `CODES;
    wire `RESULT expected;
    model model(operands & ~`CODE_BITS | `MODEL_CODES, expected);
    wire `CORE latched;
    alone alone(request, latched);

    genvar k;
    for (k = 0; k <= `AFTER_START; k = k + 1) begin : at
        wire `CORE now, next;
        wire `RESPONSE response;
        if (k == 0) assign now = (core & ~`LATCHED | latched & `LATCHED) & ~`MASK | `PATTERN;
        else assign now = at[k-1].next;
        machine free(.core(now), .in_valid(in_valid[k]),
            .request(later[k*`REQUEST_BITS +: `REQUEST_BITS]), .next_core(next), .response(response));
    end

    wire `RESPONSE response = at[`AFTER_START].response;
    assign fails = response `RESULT != expected || response >> `RESULT_BITS != request >> `OPERAND_BITS;
endmodule
