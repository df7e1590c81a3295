// The first operation after a reset, with none behind it, gives the model's result in time.
module claim(
    input `REQUEST operands, last_request, input [`LATEST*`REQUEST_BITS-1:0] later,
    input `FRONT front, input `CORE core, input [5:0] choices, output fails
);
    wire `REQUEST request = operands & ~`CODE_BITS | `CODES;
    wire `RESULT expected;
    model model(operands & ~`CODE_BITS | `MODEL_CODES, expected);

    wire `CORE cleared;
    // Without a flush it is a reset, which makes the control constant.
    clearing clear(.front(front), .core(core), .choices(choices & 6'b111100),
        .request(last_request), .next_core(cleared));

    wire [`LATEST-1:0] done, wrong;
    genvar k;
    for (k = 0; k < `LATEST; k = k + 1) begin : at
        wire `CORE now, next;
        wire `RESPONSE response;
        if (k == 0) assign now = cleared;
        else assign now = at[k-1].next;
        machine free(.core(now), .in_valid(k == 0),
            .request(k == 0 ? request : later[k*`REQUEST_BITS +: `REQUEST_BITS]),
            .next_core(next), .done(done[k]), .response(response));
        assign wrong[k] = k + 1 < `EARLIEST || response `RESULT != expected;
    end

    assign fails = !done || |(done & wrong);
endmodule
