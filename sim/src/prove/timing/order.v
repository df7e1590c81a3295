// After a reset or a flush, the machine of a shared or an iterative unit is ready, and from then on
// gives one result for each operation, in order, in time and with its tag. ABC makes registers of
// `state` and `next`, which start at zero. Bit k of `pending` is an operation taken k steps ago.
// `followed` marks the one whose tag is kept, which may be any.
`define AGES [`LATENCY-1:0]
module claim(
    input `REQUEST request, last_request, input in_valid, pick,
    input `FRONT any_front, input `CORE any_core, input [5:0] choices,
    input [`STATE_BITS-1:0] state, output fails, output [`STATE_BITS-1:0] next
);
    wire begun;
    wire `CORE core, cleared, next_core;
    wire `AGES pending, followed;
    wire [`INTERVAL-1:0] unready;
    wire `REQUEST sideband;
    assign {begun, core, pending, followed, unready, sideband} = state;

    clearing clear(.front(any_front), .core(any_core), .choices(choices), .request(last_request),
        .next_core(cleared));
    wire ready, done;
    wire `RESPONSE response;
    machine free(begun ? core : cleared, in_valid, request, next_core, ready, done, response);

    wire takes = in_valid && ready, picks = takes && pick && !followed;
    wire `AGES oldest;
    genvar k;
    for (k = 0; k < `LATENCY; k = k + 1) assign oldest[k] = pending >> k == 1;
    wire `AGES leaving = done ? oldest : 0;
    wire `AGES next_pending = (pending & ~leaving | takes) << 1;
    wire `AGES next_followed = (followed & ~leaving | picks) << 1;
    wire [`INTERVAL-1:0] next_unready = ready ? 0 : {unready, 1'b1};
    wire `REQUEST next_sideband = picks ? request >> `OPERAND_BITS : sideband;
    assign next = {1'b1, next_core, next_pending, next_followed, next_unready, next_sideband};

    assign fails = !begun && !ready || next_unready[`INTERVAL-1]
        || done && pending >> `LEAST_LATENCY - 1 == 0 || pending[`LATENCY-1] && !done
        || |(followed & leaving) && response >> `RESULT_BITS != sideband;
endmodule
