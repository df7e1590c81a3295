// Runs the rows of cases.hex through their_core, and expects each result LATENCY enabled cycles later.
// With no macro defined, only the clock and the data are connected. The macros add ports:
//   B, C      the second and third operands
//   ENABLE    aclken, which stalls at random from the first edge on
//   VALID     each tvalid, which is low at random, and the flags
//   SIDEBAND  8 bits of tuser, and tlast
//   RESET     aresetn, which is low now and then
module bench;
    parameter COUNT = 1, WIDTH = 8, FLAGS = 1, LATENCY = 1;
    // A row holds a, b, c, the result and its flags.
    reg [WIDTH-1:0] rows [0:5*COUNT-1];
    reg clock = 0, enable = 1, running = 1;
    reg [2:0] valid = 3'b111;
    reg [WIDTH-1:0] a, b, c;
    reg [7:0] tag;
    wire [WIDTH-1:0] y;
    wire has_result, last;
`ifdef SIDEBAND
    wire [FLAGS+7:0] user;
`else
    wire [FLAGS-1:0] user;
`endif

    their_core core(
`ifdef ENABLE .aclken(enable), `endif
`ifdef RESET .aresetn(running), `endif
`ifdef B .s_axis_b_tdata(b), `endif
`ifdef C .s_axis_c_tdata(c), `endif
`ifdef VALID
        .s_axis_a_tvalid(valid[0]), .m_axis_result_tvalid(has_result), .m_axis_result_tuser(user),
    `ifdef B .s_axis_b_tvalid(valid[1]), `endif
    `ifdef C .s_axis_c_tvalid(valid[2]), `endif
`endif
`ifdef SIDEBAND
        .s_axis_a_tuser(tag), .s_axis_a_tlast(tag[2]), .m_axis_result_tlast(last),
`endif
        .aclk(clock), .s_axis_a_tdata(a), .m_axis_result_tdata(y)
    );

    // The row in each stage, or -1. Stage 0 is the one on the inputs.
    integer row [0:LATENCY];
    integer next = 0, checked = 0, seed = 1, stage, due;
    reg starts, is_right;
    initial begin
        $readmemh("cases.hex", rows);
        for (stage = 0; stage <= LATENCY; stage = stage + 1) row[stage] = -1;
        forever begin
`ifdef ENABLE enable = $random(seed) % 3 != 0; `endif
`ifdef RESET running = next == 0 || next >= COUNT - 1 || $random(seed) % 40 != 0; `endif
`ifdef VALID valid = $random(seed) | $random(seed) | $random(seed); `endif
            starts = next < COUNT && valid[0] `ifdef B && valid[1] `endif `ifdef C && valid[2] `endif;
            if (next == COUNT) valid = 0;
            row[0] = starts ? next : -1;
            {a, b, c, tag} = starts ? {rows[5*next], rows[5*next+1], rows[5*next+2], next[7:0]} : 'bx;
            #1 due = row[LATENCY];
            is_right = due < 0 || y === rows[5*due+3];
`ifdef VALID
            is_right = is_right && has_result === due >= 0;
            is_right = is_right && (due < 0 || user[FLAGS-1:0] === rows[5*due+4][FLAGS-1:0]);
`endif
`ifdef SIDEBAND
            is_right = is_right && (due < 0 || {user[FLAGS+:8], last} === {due[7:0], due[2]});
`endif
            if (!is_right) begin
                $display("FAIL: row %0d gave %h, with tuser %h and tvalid %b", due, y, user, has_result);
                $finish(0);
            end
            if (due >= 0 && enable) checked = checked + 1;
            if (due == COUNT - 1) begin
                // Only a reset may lose operations, and it loses few.
                if (checked >= COUNT `ifdef RESET * 3 / 4 `endif - 1) $display("PASS");
                $finish(0);
            end
            #1 clock = 1;
            #1 clock = 0;
            if (enable && starts) next = next + 1;
            for (stage = LATENCY; stage > 0; stage = stage - 1) begin
                if (!running) row[stage] = -1;
                else if (enable) row[stage] = row[stage-1];
            end
        end
    end
endmodule
