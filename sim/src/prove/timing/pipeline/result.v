// From any state, and whatever follows it, an operation gives the model's result after the latency.
module claim(
    input `REQUEST operands, input [`STEPS*`REQUEST_BITS-1:0] later,
    input [`STEPS-1:0] in_valid, input `CORE core, output fails
);
    wire `REQUEST request = operands & ~`CODE_BITS | `CODES;
    wire `RESULT expected;
    model model(operands & ~`CODE_BITS | `MODEL_CODES, expected);

    genvar k;
    for (k = 0; k < `STEPS; k = k + 1) begin : at
        wire `CORE next;
        wire `RESPONSE response;
        if (k == 0)
            machine free(.core(core), .in_valid(1'b1), .request(request),
                .next_core(next), .response(response));
        else
            machine free(.core(at[k-1].next), .in_valid(in_valid[k]),
                .request(later[k*`REQUEST_BITS +: `REQUEST_BITS]),
                .next_core(next), .response(response));
    end

    wire `RESULT result = at[`STEPS-1].response `RESULT;
    assign fails = result != expected;
endmodule
