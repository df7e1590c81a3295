// From any ready state, the results of the next DRAIN steps are those that come with no offer. With no
// offer, the machine stays ready, and gives no result after those steps.
module claim(
    input `REQUEST request, next_request, input [`DRAIN:0] in_valid,
    input [(`DRAIN+1)*`REQUEST_BITS-1:0] offers, idle, input `CORE core, output fails
);
    wire [`DRAIN:0] wrong;
    genvar k;
    for (k = 0; k <= `DRAIN; k = k + 1) begin : at
        wire `CORE busy, quiet, next_busy, next_quiet;
        wire `RESPONSE response, expected;
        wire done, is_due;
        if (k == 0) assign {busy, quiet} = {core, core};
        else assign {busy, quiet} = {at[k-1].next_busy, at[k-1].next_quiet};
        machine offered(.core(busy), .in_valid(in_valid[k]),
            .request(offers[k*`REQUEST_BITS +: `REQUEST_BITS]),
            .next_core(next_busy), .done(done), .response(response));
        machine alone(.core(quiet), .in_valid(1'b0), .request(idle[k*`REQUEST_BITS +: `REQUEST_BITS]),
            .next_core(next_quiet), .done(is_due), .response(expected));
        assign wrong[k] = k == `DRAIN ? is_due : done != is_due || done && response != expected;
    end

    wire ready, stays_ready;
    machine now(.core(core), .in_valid(1'b1), .request(request), .ready(ready));
    machine next(.core(at[0].next_quiet), .in_valid(1'b1), .request(next_request), .ready(stays_ready));
    assign fails = ready && (wrong || !stays_ready);
endmodule
