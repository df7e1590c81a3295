// After a reset or a flush, the machine is ready, and has no result on its way out.
module claim(
    input `REQUEST request, last_request, input [`DRAIN*`REQUEST_BITS:0] later,
    input `FRONT front, input `CORE core, input [5:0] choices, output fails
);
    wire `CORE cleared;
    clearing clear(.front(front), .core(core), .choices(choices), .request(last_request),
        .next_core(cleared));
    wire ready;
    machine offered(.core(cleared), .in_valid(1'b1), .request(request), .ready(ready));

    wire [`DRAIN:0] done;
    genvar k;
    for (k = 0; k <= `DRAIN; k = k + 1) begin : at
        wire `CORE now, next;
        wire `REQUEST idle = {later, request} >> k * `REQUEST_BITS;
        if (k == 0) assign now = cleared;
        else assign now = at[k-1].next;
        machine free(.core(now), .in_valid(1'b0), .request(idle), .next_core(next), .done(done[k]));
    end

    assign fails = !ready || done;
endmodule
