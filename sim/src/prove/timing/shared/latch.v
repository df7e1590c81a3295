// An operation is taken in any ready state. When it starts, the bits on which its result depends are as
// they would be if it were alone. `order` shows that no other operation is taken before then.
module claim(
    input `REQUEST operands, input [`LAST_START*`REQUEST_BITS-1:0] later, input [`LAST_START:0] offers,
    input `CORE core, output fails
);
    wire `REQUEST request = operands & ~`CODE_BITS | `CODES;
    wire `CORE expected;
    alone alone(request, expected);

    wire [`LAST_START:0] starts, takes, wrong;
    genvar k;
    for (k = 0; k <= `LAST_START; k = k + 1) begin : at
        wire `CORE now, next;
        wire `REQUEST offer = {later, request} >> k * `REQUEST_BITS;
        wire in_valid = k == 0 || offers[k], ready;
        if (k == 0) assign now = core & ~`READY_MASK | `READY;
        else assign now = at[k-1].next;
        machine free(.core(now), .in_valid(in_valid), .request(offer), .next_core(next), .ready(ready));
        assign takes[k] = in_valid && ready;
        assign starts[k] = k >= `START && (now & `MASK) == `PATTERN;
        // Nothing has started or been taken since step 0.
        wire [`LAST_START:0] earlier = (starts | takes) >> 1 << `LAST_START + 2 - k;
        assign wrong[k] = starts[k] && !earlier && (now ^ expected) & `LATCHED;
    end

    assign fails = takes[0] && wrong;
endmodule
