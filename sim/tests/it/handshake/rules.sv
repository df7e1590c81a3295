// The rules of the handshake, around a module `unit` with tags of 4 bits. Operations are
// numbered by their tags. Every input is free, and so is every register until the first reset.
// The unit's clock port says whether a step has an edge; see ticks.v.
module rules(
    input clk, reset, flush, enable, in_valid, out_ready, stop,
    input [`WIDTH-1:0] a, b,
    input [1:0] op
);
    reg begun = 0;
    wire rst = reset || !begun;
    always @(posedge clk) begun <= 1;

    wire ce = enable || !`HAS_CE;
    wire tick = !(rst && stop && `STOPS_CLOCK);
    wire in_ready, out_valid, out_last;
    wire [`WIDTH-1:0] y;
    wire [4:0] flags;
    if (!`HAS_FLAGS) assign flags = 0;
    wire [3:0] out_tag;
    reg [3:0] taken, delivered;
    wire [3:0] in_tag = taken;
    wire in_last = ^taken;
    unit dut(`CONNECTIONS);

    // An AXI neighbour knows nothing of ce, and counts transfers from valid and ready alone.
    wire counts = ce || `IS_AXIS;
    // Whether valid and ready show the unit's state.
    wire shows = `IS_AXIS ? ce && !rst && !flush : !(rst && `IS_ASYNC);

    reg was_refused, was_dropped;
    reg [`WIDTH+4:0] last_result;
    reg [4:0] silent, unready;
    always @(posedge clk) begin
        taken <= taken + (counts && in_valid && in_ready);
        delivered <= delivered + (counts && out_valid && out_ready);
        if (ce) begin
            was_refused <= out_valid && !out_ready;
            last_result <= {y, flags};
            silent <= out_valid || taken == delivered ? 0 : silent + 1;
            unready <= in_ready || was_refused ? 0 : unready + 1;
        end
        was_dropped <= rst || flush;
        if (rst || flush) {taken, delivered, was_refused, silent, unready} <= 0;
    end

    always @* begin
        // AXI4-Stream is quiet whenever an edge would not count, from power-up.
        if (`IS_AXIS && !shows) assert(!in_ready && !out_valid);
        // An asynchronous reset does not wait for an edge.
        if (`IS_ASYNC && rst) assert(!out_valid);
    end

    always @* if (begun) begin
`ifdef DATA
        // A result holds still until it is taken.
        if (was_refused && shows) assert(out_valid && {y, flags} == last_result);
`else
        // Each result is that of the oldest operation in flight: none is lost, repeated or made up.
        if (out_valid) assert(taken != delivered && out_tag == delivered);
        if (out_valid && `HAS_LAST) assert(out_last == ^delivered);
        // A flush or a reset leaves the unit empty and ready.
        if (was_dropped && shows) assert(in_ready && !out_valid);
        // It never hangs, at either end.
        assert(silent < `LATENCY);
        assert(unready < `INTERVAL);
`endif
    end
endmodule
