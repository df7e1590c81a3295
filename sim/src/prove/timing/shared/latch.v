// An operation is taken in any ready state. When it starts, the bits on which its result depends are as
// they would be if it were alone. `order` shows that no other operation is taken before then.
module claim(
    input `REQUEST operands, input [`LAST_START*`REQUEST_BITS-1:0] later, input [`LAST_START:0] offers,
    input `CORE any_core, output fails
);
    wire `REQUEST request = operands & ~`CODE_BITS | `CODES;
    wire `CORE expected, core = any_core & ~`READY_MASK | `READY;
    alone alone(request, expected);
    wire is_taken;
    machine asked(.core(core), .in_valid(1'b1), .request(request), .ready(is_taken));

    wire [`LAST_START:0] starts, wrong;
    genvar k;
    for (k = 0; k <= `LAST_START; k = k + 1) begin : at
        // A solver merges gates only if they are equal on every input. So a state that is not ready is
        // replaced by zeros, and an offer that would be taken is left out.
        wire `CORE now, next;
        wire `REQUEST offer = {later, request} >> k * `REQUEST_BITS;
        wire ready;
        if (k == 0) assign now = is_taken ? core : `NO_CORE;
        else assign now = at[k-1].next;
        machine asked(.core(now), .in_valid(1'b1), .request(offer), .ready(ready));
        machine free(.core(now), .in_valid(k == 0 || offers[k] && !ready), .request(offer), .next_core(next));
        assign starts[k] = k >= `START && (now & `MASK) == `PATTERN;
        wire [`LAST_START:0] earlier = starts << `LAST_START + 1 - k;
        assign wrong[k] = starts[k] && !earlier && (now ^ expected) & `LATCHED;
    end

    assign fails = is_taken && wrong;
endmodule
