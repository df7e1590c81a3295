// From any ready state, an operation gives one result in time, whatever is offered while the machine is
// not ready. That result has the operation's tag, and is the model's after a cycle at which the model has
// finished. The machine is then ready again in time.
module claim(
    input `REQUEST operands, input [(`LATEST+1)*`REQUEST_BITS-1:0] later, input [`LATEST:0] offers,
    input `CORE core, output fails
);
    // A solver finds equal gates only if they are equal on every input. So an input that the claim does
    // not cover is replaced by one that it does.
`ifdef EXAMPLE
    wire [`LANES-1:0] has_subnormal;
    route route(.request(operands & ~`CODE_BITS | `MODEL_CODES), .has_subnormal(has_subnormal));
    wire is_covered = |has_subnormal == `DETOURS;
    wire `REQUEST chosen = is_covered ? operands : `EXAMPLE;
`else
    wire is_covered = 1'b1;
    wire `REQUEST chosen = operands;
`endif
    wire `REQUEST request = chosen & ~`CODE_BITS | `CODES;
    wire is_taken;
    machine asked(.core(core), .in_valid(1'b1), .request(request), .ready(is_taken));

    wire [`LATEST:0] ready, done, wrong, again;
    genvar k;
    for (k = 0; k <= `LATEST; k = k + 1) begin : at
        wire `CORE now, next;
        wire `REQUEST offer = k == 0 ? request : later[k*`REQUEST_BITS +: `REQUEST_BITS];
        wire `RESPONSE response;
        wire gives;
        if (k == 0) assign now = is_taken ? core : `NO_CORE;
        else assign now = at[k-1].next;
        machine asked(.core(now), .in_valid(1'b1), .request(offer), .ready(ready[k]));
        machine free(.core(now), .in_valid(k == 0 || offers[k] && !ready[k]), .request(offer),
            .next_core(next), .done(gives), .response(response));
        assign done[k] = gives && k >= `DRAIN && k < `LATEST;
        assign again[k] = done[k] && done >> k + 1;

        // The model's registers are those that the machine's exit has read for this step's result.
        wire `REGISTERS registers, next_registers;
        wire `RESULT expected;
        wire [`LANES-1:0] finished;
        wire `REQUEST asked_for = chosen & ~`CODE_BITS | `MODEL_CODES;
        if (k < `OVERHEAD) first first(.request(asked_for), .next(registers));
        else assign registers = at[k-1].next_registers;
        cycle cycle(.request(asked_for), .now(registers), .next(next_registers), .finished(finished),
            .result(expected));
        assign wrong[k] = k + 1 < `EARLIEST || !(&finished) || response `RESULT != expected
            || response >> `RESULT_BITS != request >> `OPERAND_BITS;
    end

    assign fails = is_covered && is_taken && (!done || again || done & wrong || !ready[`READY_AT]);
endmodule
