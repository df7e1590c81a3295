// After a reset or a flush the machine is ready. From then on, each operation that it takes starts in time,
// and before another is taken. A result comes just when one is due, and in order. ABC makes registers of
// `state` and `next`, which start at zero.
//
// An operation is *steady* if it has no subnormal operand, and is taken when the machine is empty, or one
// interval after a steady one with its codes. It starts at once, and the machine is ready an interval later.
`define AGES [`LATENCY:0]
module claim(
    input `REQUEST request, last_request, input in_valid,
    input `FRONT any_front, input `CORE any_core, input [5:0] choices,
    input `STATE state, output fails, output `STATE next
);
    // Bit k of `waited` says that an operation was taken k steps ago with these `codes`, and has not
    // started. Bit k of `due` says that a result is due in k steps. Bit k of `steady` says that the last
    // operation was taken k steps ago, and is steady.
    wire begun;
    wire `CORE stored, cleared, next_core;
    wire `AGES waited, due, steady;
    wire [`INTERVAL-1:0] unready;
    wire `REQUEST codes;
    assign {begun, stored, waited, due, steady, unready, codes} = state;

    clearing clear(.front(any_front), .core(any_core), .choices(choices), .request(last_request),
        .next_core(cleared));
    wire `CORE core = begun ? stored : cleared;
    wire ready, done;
    machine free(.core(core), .in_valid(in_valid), .request(request), .next_core(next_core),
        .ready(ready), .done(done));

    wire `CORE mask, pattern;
    wire [31:0] after_start, last_start, interval;
    assign {mask, pattern, after_start, last_start, interval} = `SCHEDULE;
    wire takes = in_valid && ready, starts = waited >> `START && (core & mask) == pattern;
    wire `AGES waiting = starts ? 0 : waited, now_due = due | starts << after_start;

    wire `AGES next_waited = (waiting | takes) << 1, next_due = now_due >> 1;
    wire [`INTERVAL-1:0] next_unready = ready ? 0 : {unready, 1'b1};
    wire is_next_due = steady >> interval;
    wire follows = is_next_due && !((request ^ codes) & `CODE_BITS);
    wire is_steady = !`HAS_SUBNORMAL && (!waited && !due || follows);
    wire `AGES next_steady = (takes ? is_steady : steady) << 1;
    assign next = {1'b1, next_core, next_waited, next_due, next_steady, next_unready, takes ? request : codes};

    assign fails = !begun && !ready || next_unready[`INTERVAL-1]
        || takes && (waiting || (core & `READY_MASK) != `READY)
        || waiting >> last_start || starts && due >> after_start || done != now_due[0]
        || steady[`START] && !starts || is_next_due && !ready;
endmodule
