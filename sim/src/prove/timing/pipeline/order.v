// A pipeline's machine is always ready. From any state, in_valid and the tag come out after
// exactly the latency. After a reset or a flush, nothing comes out before that.
module claim(
    input `REQUEST request, last_request, input [`STEPS*`REQUEST_BITS-1:0] later,
    input [`STEPS-1:0] in_valid, input `FRONT front, input `CORE core, input [5:0] choices,
    input was_cleared, output fails
);
    wire `CORE cleared;
    clearing clear(.front(front), .core(core), .choices(choices), .request(last_request),
        .next_core(cleared));

    wire [`STEPS-1:0] ready, done;
    genvar k;
    for (k = 0; k < `STEPS; k = k + 1) begin : at
        wire `CORE now, next;
        wire `RESPONSE response;
        if (k == 0) assign now = was_cleared ? cleared : core;
        else assign now = at[k-1].next;
        machine free(now, in_valid[k], k == 0 ? request : later[k*`REQUEST_BITS +: `REQUEST_BITS],
            next, ready[k], done[k], response);
    end

    wire `RESPONSE response = at[`STEPS-1].response;
    wire [`STEPS-1:0] early = done << 1;
    assign fails = !(&ready) || was_cleared && |early || done[`STEPS-1] != in_valid[0]
        || in_valid[0] && response >> `RESULT_BITS != request >> `OPERAND_BITS;
endmodule
