// From any ready state, an operation enters the loop after ENTRY steps. The machine then runs beside the
// model, and gives the model's results and the operation's tag DRAIN steps after the model has finished.
// It is ready again after the first of those steps, and neither ready nor done at any other time.
//
// ABC makes registers of `state` and `next`. They are zeros until an operation enters, and after it ends.
`define OFFERS(steps) [(steps)*`REQUEST_BITS-1:0]
`define OFFER(k) [(k)*`REQUEST_BITS +: `REQUEST_BITS]
module claim(
    input `REQUEST operands, input `CORE any_core, input `OFFERS(`ENTRY + `DRAIN + 1) later,
    input [`ENTRY:0] offers, input `STATE state, output fails, output `STATE next
);
    // Bit k of `is_due` says that in k steps no result of an earlier operation can come any more.
    wire is_running;
    wire `CORE core;
    wire `REGISTERS registers;
    wire [`DRAIN:0] is_due;
    wire `REQUEST tag;
    assign {is_running, core, registers, is_due, tag} = state;
    genvar k;

    // ---- The entry
    wire `REQUEST request = operands & ~`CODE_BITS | `CODES;
    wire `REGISTERS first_registers;
    wire [`LANES-1:0] has_subnormal;
    first first(.request(operands & ~`CODE_BITS | `MODEL_CODES), .next(first_registers),
        .has_subnormal(has_subnormal));
    wire is_taken;
    machine asked(.core(any_core), .in_valid(1'b1), .request(request), .ready(is_taken));
    wire [`ENTRY-1:0] is_early;
    for (k = 0; k < `ENTRY; k = k + 1) begin : entry
        // A solver merges gates only if they are equal on every input. So a state that the claim does not
        // cover is replaced by zeros, here and in the exit.
        wire `CORE now, next;
        wire ready, done;
        if (k == 0) assign now = is_taken ? any_core : `NO_CORE;
        else assign now = entry[k-1].next;
        machine free(.core(now), .in_valid(k == 0 || offers[k]), .request(k == 0 ? request : later `OFFER(k)),
            .next_core(next), .ready(ready), .done(done));
        assign is_early[k] = k > 0 && ready || k >= `DRAIN && done;
    end
    wire enters = !is_running && is_taken && |has_subnormal == `DETOURS;
    wire [`DRAIN:0] first_due = {`DRAIN + 1{1'b1}} << (`DRAIN > `ENTRY ? `DRAIN - `ENTRY : 0);
    wire `REQUEST first_tag = request >> `OPERAND_BITS;

    // ---- A cycle
    wire `CORE next_core;
    wire `REGISTERS next_registers;
    wire [`LANES-1:0] finished;
    wire ready, done;
    machine free(.core(core), .in_valid(offers[0]), .request(later `OFFER(0)), .next_core(next_core),
        .ready(ready), .done(done));
    cycle cycle(.request(operands), .now(registers), .next(next_registers), .finished(finished));
    wire ends = is_running && &finished, goes_on = is_running && !ends;
    wire [`DRAIN:0] next_due = {1'b1, is_due} >> 1;
    assign next = goes_on ? {1'b1, next_core, next_registers, next_due, tag}
        : enters ? {1'b1, entry[`ENTRY-1].next, first_registers, first_due, first_tag} : 0;

    // ---- The exit. `overlap` shows that offers after its first step make no difference.
    wire `RESULT expected;
    cycle last(.request(operands), .now(ends ? registers : 0), .result(expected));
    wire [`DRAIN:0] is_wrong;
    for (k = 0; k <= `DRAIN; k = k + 1) begin : exit
        wire `CORE now, next;
        wire `RESPONSE response;
        wire done;
        if (k == 0) assign now = ends ? core : `NO_CORE;
        else assign now = exit[k-1].next;
        machine free(.core(now), .in_valid(k == 0 && ends && offers[0]),
            .request(later `OFFER(k == 0 ? 0 : `ENTRY + k)), .next_core(next), .done(done), .response(response));
        assign is_wrong[k] = k < `DRAIN ? done && is_due[k]
            : !done || response `RESULT != expected || response >> `RESULT_BITS != tag;
    end
    wire is_ready_again;
    machine again(.core(exit[0].next), .in_valid(1'b1), .request(operands), .ready(is_ready_again));

    assign fails = enters && is_early || is_running && ready || goes_on && is_due[0] && done
        || ends && (is_wrong || !is_ready_again);
endmodule
