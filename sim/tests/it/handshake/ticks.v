// Yosys's solver gives every flip-flop an edge in every step. These replacements take one only in
// a step with the clock high, so that a proof can stop the clock.
module \$dff (CLK, D, Q);
    parameter WIDTH = 1, CLK_POLARITY = 1;
    input CLK;
    input [WIDTH-1:0] D;
    output [WIDTH-1:0] Q;
    \$ff #(.WIDTH(WIDTH)) state(.D(CLK ? D : Q), .Q(Q));
endmodule

module \$adff (CLK, ARST, D, Q);
    parameter WIDTH = 1, CLK_POLARITY = 1, ARST_POLARITY = 1, ARST_VALUE = 0;
    input CLK, ARST;
    input [WIDTH-1:0] D;
    output [WIDTH-1:0] Q;
    wire [WIDTH-1:0] held;
    wire resets = ARST == ARST_POLARITY[0];
    assign Q = resets ? ARST_VALUE : held;
    \$ff #(.WIDTH(WIDTH)) state(.D(CLK && !resets ? D : Q), .Q(held));
endmodule
