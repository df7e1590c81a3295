// Checks div_binary16 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o div_binary16_tb.vvp div_binary16_tb.v div_binary16.v && vvp div_binary16_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module div_binary16_tb;
    localparam COUNT = 256, LEAST_LATENCY = 7, LATENCY = 7, INTERVAL = 1;
    localparam OPERAND_BITS = 32, EXPECTED_BITS = 37;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [15:0] a = 0;
    reg [15:0] b = 0;
    wire out_valid;
    wire [15:0] y;
    wire [4:0] flags;
    wire in_ready = 1;
    wire out_ready = 1;
    div_binary16 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .b(b), .out_valid(out_valid),
        .y(y), .flags(flags));

    // One cycle of reset.
    always @(posedge clk) rst <= 0;

    reg [VECTOR_BITS-1:0] vectors [0:COUNT-1];
    reg [32-1:0] sent = 0, seen = 0;
    integer cycle = 0;

    // Operations, with gaps. Each stays on offer until it is taken.
    always @(posedge clk) begin
        cycle <= cycle + 1;
        if (in_valid && !in_ready) begin
            in_valid <= 1;
        end else if (sent < COUNT && cycle % 7 != 6) begin
            in_valid <= 1;
            {a, b} <= vectors[sent[31:0]][VECTOR_BITS-1 -: OPERAND_BITS];
            sent <= sent + 1;
        end else begin
            in_valid <= 0;
            {a, b} <= {OPERAND_BITS{1'bx}};
        end
    end

    // A result's deadline moves on by each cycle in which a result is refused.
    integer earliest [0:COUNT-1], latest [0:COUNT-1];
    integer taken = 0, refusals = 0, failures = 0;
    reg [15:0] y_lowest;
    reg [15:0] y_highest;
    reg [4:0] required_flags;
    reg may_show, must_show, is_right;

    always @(posedge clk) if (!rst) begin
        if (in_valid && in_ready) begin
            earliest[taken] = cycle + LEAST_LATENCY;
            latest[taken] = cycle - refusals + LATENCY;
            taken = taken + 1;
        end
        may_show = seen[31:0] < taken && cycle >= earliest[seen[31:0]];
        must_show = may_show && cycle - refusals >= latest[seen[31:0]];
        if (out_valid !== may_show && out_valid !== must_show || ^in_ready === 1'bx) begin
            $display("cycle %0d: out_valid is %b, in_ready is %b", cycle, out_valid, in_ready);
            failures = failures + 1;
        end
        if (may_show && out_valid === 1) begin
            {y_lowest, y_highest, required_flags} = vectors[seen[31:0]][EXPECTED_BITS-1:0];

            // The differences wrap, so a range may pass through zero.
            is_right = y - y_lowest <= y_highest - y_lowest
                && flags === required_flags;
            if (is_right !== 1) begin
                $display("vector %0d: y is %h, expected %h to %h", seen, y, y_lowest, y_highest);
                $display("    flags %b, expected %b", flags, required_flags);
                failures = failures + 1;
            end
            if (out_ready) seen = seen + 1;
            else refusals = refusals + 1;
        end
        if (cycle - refusals == (INTERVAL + 1) * COUNT + 2 * LATENCY + 8) begin
            if (failures == 0 && seen == COUNT) begin
                $display("PASS: %0d vectors", seen);
                $finish;
            end else begin
                $display("FAIL: %0d failures in %0d vectors", failures, COUNT);
                $fatal(1, "the unit failed its test bench");
            end
        end
    end

    initial begin
        // a, b, y_lowest, y_highest, required_flags
        vectors[0] = {16'h0000, 16'h0000, 16'h7e00, 16'h7e00, 5'h10};
        vectors[1] = {16'h9317, 16'hcb17, 16'h0400, 16'h0400, 5'h00};
        vectors[2] = {16'hddfb, 16'h54e1, 16'hc4e7, 16'hc4e7, 5'h01};
        vectors[3] = {16'h8003, 16'hc94b, 16'h0000, 16'h0000, 5'h03};
        vectors[4] = {16'h8a6d, 16'h6e6f, 16'h8000, 16'h8000, 5'h03};
        vectors[5] = {16'h1eb9, 16'h06d8, 16'h53dc, 16'h53dc, 5'h01};
        vectors[6] = {16'h1cff, 16'h1ffc, 16'h3902, 16'h3902, 5'h01};
        vectors[7] = {16'h1d00, 16'h1ffc, 16'h3903, 16'h3903, 5'h01};
        vectors[8] = {16'h3c00, 16'h3c00, 16'h3c00, 16'h3c00, 5'h00};
        vectors[9] = {16'h0176, 16'he1d9, 16'h8000, 16'h8000, 5'h03};
        vectors[10] = {16'h6b4b, 16'hf0d0, 16'hb610, 16'hb610, 5'h01};
        vectors[11] = {16'h9689, 16'h768b, 16'h8001, 16'h8001, 5'h03};
        vectors[12] = {16'h744a, 16'h7651, 16'h396f, 16'h396f, 5'h01};
        vectors[13] = {16'h3f88, 16'hf233, 16'h88dc, 16'h88dc, 5'h01};
        vectors[14] = {16'h4e11, 16'h7e00, 16'h7e00, 16'h7e00, 5'h00};
        vectors[15] = {16'h4e12, 16'h7e00, 16'h7e00, 16'h7e00, 5'h00};
        vectors[16] = {16'h7c00, 16'h7c00, 16'h7e00, 16'h7e00, 5'h10};
        vectors[17] = {16'h713c, 16'hb13c, 16'hfc00, 16'hfc00, 5'h05};
        vectors[18] = {16'h93d4, 16'h719c, 16'h8001, 16'h8001, 5'h03};
        vectors[19] = {16'hccc1, 16'hedf6, 16'h1a61, 16'h1a61, 5'h01};
        vectors[20] = {16'h0cfb, 16'hc3f8, 16'h8500, 16'h8500, 5'h00};
        vectors[21] = {16'h8c7e, 16'h890d, 16'h3f1e, 16'h3f1e, 5'h01};
        vectors[22] = {16'h5e0f, 16'h54f5, 16'h44e4, 16'h44e4, 5'h01};
        vectors[23] = {16'h5e10, 16'h54f5, 16'h44e4, 16'h44e4, 5'h01};
        vectors[24] = {16'h7e00, 16'hfe00, 16'h7e00, 16'h7e00, 5'h00};
        vectors[25] = {16'h0c19, 16'he8af, 16'h8002, 16'h8002, 5'h03};
        vectors[26] = {16'hca06, 16'hd633, 16'h2fc6, 16'h2fc6, 5'h01};
        vectors[27] = {16'hc71c, 16'h7400, 16'h8f1c, 16'h8f1c, 5'h00};
        vectors[28] = {16'h58b7, 16'hcd65, 16'hc6fe, 16'hc6fe, 5'h01};
        vectors[29] = {16'h0cd3, 16'h072c, 16'h4162, 16'h4162, 5'h01};
        vectors[30] = {16'h52ae, 16'h5c06, 16'h32a4, 16'h32a4, 5'h01};
        vectors[31] = {16'h52af, 16'h5c06, 16'h32a5, 16'h32a5, 5'h01};
        vectors[32] = {16'h7c01, 16'h7c01, 16'h7e00, 16'h7e00, 5'h10};
        vectors[33] = {16'h8260, 16'h60c0, 16'h8001, 16'h8001, 5'h00};
        vectors[34] = {16'h3dfb, 16'hfa01, 16'h81fe, 16'h81fe, 5'h03};
        vectors[35] = {16'hea0f, 16'h2fb8, 16'hf648, 16'hf648, 5'h01};
        vectors[36] = {16'hdf9f, 16'h9fa0, 16'h7bff, 16'h7bff, 5'h01};
        vectors[37] = {16'h8c28, 16'hd25f, 16'h0054, 16'h0054, 5'h03};
        vectors[38] = {16'h35be, 16'hceff, 16'ha291, 16'ha291, 5'h01};
        vectors[39] = {16'h35bf, 16'hceff, 16'ha292, 16'ha292, 5'h01};
        vectors[40] = {16'h8001, 16'h0001, 16'hbc00, 16'hbc00, 5'h00};
        vectors[41] = {16'hd2d1, 16'hcf8e, 16'h3f38, 16'h3f38, 5'h01};
        vectors[42] = {16'h6c02, 16'h2187, 16'h7c00, 16'h7c00, 5'h05};
        vectors[43] = {16'h4ffc, 16'ha2c0, 16'he8bb, 16'he8bb, 5'h01};
        vectors[44] = {16'h70b6, 16'hb0b5, 16'hfc00, 16'hfc00, 5'h05};
        vectors[45] = {16'hf4ec, 16'he847, 16'h489a, 16'h489a, 5'h01};
        vectors[46] = {16'h8802, 16'hf79a, 16'h0000, 16'h0000, 5'h03};
        vectors[47] = {16'h8803, 16'hf79a, 16'h0000, 16'h0000, 5'h03};
        vectors[48] = {16'hfbff, 16'hfbff, 16'h3c00, 16'h3c00, 5'h00};
        vectors[49] = {16'hde1b, 16'hcf1c, 16'h4adf, 16'h4adf, 5'h01};
        vectors[50] = {16'hd75e, 16'h1a7b, 16'hf88c, 16'hf88c, 5'h01};
        vectors[51] = {16'h8904, 16'h6003, 16'h8005, 16'h8005, 5'h03};
        vectors[52] = {16'h86ab, 16'h774a, 16'h8000, 16'h8000, 5'h03};
        vectors[53] = {16'h50ca, 16'h5d45, 16'h2f45, 16'h2f45, 5'h01};
        vectors[54] = {16'h9930, 16'h8f05, 16'h45e9, 16'h45e9, 5'h01};
        vectors[55] = {16'h9930, 16'h8f06, 16'h45e9, 16'h45e9, 5'h01};
        vectors[56] = {16'h8400, 16'h8400, 16'h3c00, 16'h3c00, 5'h00};
        vectors[57] = {16'ha55a, 16'h6f87, 16'h802e, 16'h802e, 5'h03};
        vectors[58] = {16'h4402, 16'h7c01, 16'h7e00, 16'h7e00, 5'h10};
        vectors[59] = {16'ha4ce, 16'hdccc, 16'h0402, 16'h0402, 5'h01};
        vectors[60] = {16'h0000, 16'haf69, 16'h8000, 16'h8000, 5'h00};
        vectors[61] = {16'h47fe, 16'h5bfe, 16'h2800, 16'h2800, 5'h00};
        vectors[62] = {16'hcd8b, 16'h1bf0, 16'hed96, 16'hed96, 5'h01};
        vectors[63] = {16'hcd8c, 16'h1bf0, 16'hed97, 16'hed97, 5'h01};
        vectors[64] = {16'h83ff, 16'h03ff, 16'hbc00, 16'hbc00, 5'h00};
        vectors[65] = {16'h254d, 16'h9b26, 16'hc5ef, 16'hc5ef, 5'h01};
        vectors[66] = {16'h4b00, 16'h7347, 16'h13b2, 16'h13b2, 5'h01};
        vectors[67] = {16'hbe22, 16'h8e7d, 16'h6b90, 16'h6b90, 5'h01};
        vectors[68] = {16'hc92f, 16'hc884, 16'h3c97, 16'h3c97, 5'h01};
        vectors[69] = {16'hdd61, 16'h1d63, 16'hfbfd, 16'hfbfd, 5'h01};
        vectors[70] = {16'haea7, 16'hc6a8, 16'h23ff, 16'h23ff, 5'h01};
        vectors[71] = {16'haea7, 16'hc6a9, 16'h23fe, 16'h23fe, 5'h01};
        vectors[72] = {16'hc000, 16'hc000, 16'h3c00, 16'h3c00, 5'h00};
        vectors[73] = {16'h4601, 16'h5d6b, 16'h246f, 16'h246f, 5'h01};
        vectors[74] = {16'hd308, 16'h52b5, 16'hbc32, 16'hbc32, 5'h01};
        vectors[75] = {16'h93a9, 16'hb911, 16'h160c, 16'h160c, 5'h01};
        vectors[76] = {16'h8434, 16'haaa4, 16'h1510, 16'h1510, 5'h01};
        vectors[77] = {16'h4391, 16'hcffe, 16'haf93, 16'haf93, 5'h01};
        vectors[78] = {16'h7524, 16'hea5c, 16'hc678, 16'hc678, 5'h01};
        vectors[79] = {16'h7524, 16'hea5d, 16'hc676, 16'hc676, 5'h01};
        vectors[80] = {16'hbbff, 16'hbbff, 16'h3c00, 16'h3c00, 5'h00};
        vectors[81] = {16'he3ff, 16'h27fd, 16'hf801, 16'hf801, 5'h01};
        vectors[82] = {16'h40fc, 16'h12c3, 16'h69e6, 16'h69e6, 5'h01};
        vectors[83] = {16'hc0d4, 16'hf8e7, 16'h03f0, 16'h03f0, 5'h03};
        vectors[84] = {16'hfb7a, 16'h9580, 16'h7c00, 16'h7c00, 5'h05};
        vectors[85] = {16'h06cc, 16'h2a76, 16'h1835, 16'h1835, 5'h01};
        vectors[86] = {16'h1a30, 16'hf820, 16'h8002, 16'h8002, 5'h03};
        vectors[87] = {16'h1a30, 16'hf821, 16'h8001, 16'h8001, 5'h03};
        vectors[88] = {16'h7fff, 16'hffff, 16'h7e00, 16'h7e00, 5'h00};
        vectors[89] = {16'h3c00, 16'h2c01, 16'h4bfe, 16'h4bfe, 5'h01};
        vectors[90] = {16'h12e4, 16'hc708, 16'h87d7, 16'h87d7, 5'h01};
        vectors[91] = {16'h5c32, 16'h2b40, 16'h6ca1, 16'h6ca1, 5'h01};
        vectors[92] = {16'h5516, 16'hd253, 16'hbe6f, 16'hbe6f, 5'h01};
        vectors[93] = {16'h8c00, 16'h6800, 16'h8002, 16'h8002, 5'h00};
        vectors[94] = {16'h4754, 16'h47ce, 16'h3b83, 16'h3b83, 5'h01};
        vectors[95] = {16'h4755, 16'h47ce, 16'h3b84, 16'h3b84, 5'h01};
        vectors[96] = {16'h0000, 16'h3c00, 16'h0000, 16'h0000, 5'h00};
        vectors[97] = {16'h87e2, 16'h4f35, 16'h8046, 16'h8046, 5'h03};
        vectors[98] = {16'h479c, 16'hc93c, 16'hb9d1, 16'hb9d1, 5'h01};
        vectors[99] = {16'hbffa, 16'hf000, 16'h0bfa, 16'h0bfa, 5'h00};
        vectors[100] = {16'he7b4, 16'h681d, 16'hbb7e, 16'hbb7e, 5'h01};
        vectors[101] = {16'h95a0, 16'h6f80, 16'h8003, 16'h8003, 5'h00};
        vectors[102] = {16'hdc12, 16'h3bff, 16'hdc13, 16'hdc13, 5'h01};
        vectors[103] = {16'hdc13, 16'h3bff, 16'hdc14, 16'hdc14, 5'h01};
        vectors[104] = {16'h3c00, 16'h7c00, 16'h0000, 16'h0000, 5'h00};
        vectors[105] = {16'h0d72, 16'h9c0d, 16'had61, 16'had61, 5'h01};
        vectors[106] = {16'h4e5c, 16'hcbf8, 16'hbe62, 16'hbe62, 5'h01};
        vectors[107] = {16'h8082, 16'h4b63, 16'h8009, 16'h8009, 5'h03};
        vectors[108] = {16'hf795, 16'h5d97, 16'hd56d, 16'hd56d, 5'h01};
        vectors[109] = {16'h5384, 16'h0ea7, 16'h7c00, 16'h7c00, 5'h05};
        vectors[110] = {16'h79a9, 16'h7aa9, 16'h3acc, 16'h3acc, 5'h01};
        vectors[111] = {16'h79a9, 16'h7aaa, 16'h3acb, 16'h3acb, 5'h01};
        vectors[112] = {16'hfc00, 16'hfe00, 16'h7e00, 16'h7e00, 5'h00};
        vectors[113] = {16'h86ff, 16'heaff, 16'h0000, 16'h0000, 5'h03};
        vectors[114] = {16'h2620, 16'h6d43, 16'h004b, 16'h004b, 5'h03};
        vectors[115] = {16'h99e2, 16'h74b5, 16'h8002, 16'h8002, 5'h03};
        vectors[116] = {16'h1bfc, 16'hd3fd, 16'h83ff, 16'h83ff, 5'h03};
        vectors[117] = {16'h6c00, 16'hac00, 16'hfc00, 16'hfc00, 5'h05};
        vectors[118] = {16'hae18, 16'haeeb, 16'h3b0c, 16'h3b0c, 5'h01};
        vectors[119] = {16'hae18, 16'haeec, 16'h3b0b, 16'h3b0b, 5'h01};
        vectors[120] = {16'hfe00, 16'h7c01, 16'h7e00, 16'h7e00, 5'h10};
        vectors[121] = {16'h558c, 16'h1973, 16'h7812, 16'h7812, 5'h01};
        vectors[122] = {16'h071a, 16'h4ca0, 16'h0062, 16'h0062, 5'h03};
        vectors[123] = {16'hddb3, 16'h9db4, 16'h7bff, 16'h7bff, 5'h01};
        vectors[124] = {16'h8623, 16'he303, 16'h0002, 16'h0002, 5'h03};
        vectors[125] = {16'h6c7f, 16'h2127, 16'h7c00, 16'h7c00, 5'h05};
        vectors[126] = {16'h6505, 16'h9681, 16'hfc00, 16'hfc00, 5'h05};
        vectors[127] = {16'h6505, 16'h9682, 16'hfc00, 16'hfc00, 5'h05};
        vectors[128] = {16'hfc01, 16'h0001, 16'h7e00, 16'h7e00, 5'h10};
        vectors[129] = {16'hd30b, 16'h53d9, 16'hbb2e, 16'hbb2e, 5'h01};
        vectors[130] = {16'he09b, 16'h6099, 16'hbc02, 16'hbc02, 5'h01};
        vectors[131] = {16'h3acf, 16'h79ff, 16'h0123, 16'h0123, 5'h03};
        vectors[132] = {16'h45c5, 16'h85c5, 16'hfc00, 16'hfc00, 5'h05};
        vectors[133] = {16'h146d, 16'h6715, 16'h000a, 16'h000a, 5'h03};
        vectors[134] = {16'hdff8, 16'h0001, 16'hfc00, 16'hfc00, 5'h05};
        vectors[135] = {16'hdff9, 16'h0001, 16'hfc00, 16'hfc00, 5'h05};
        vectors[136] = {16'h0001, 16'hfbff, 16'h8000, 16'h8000, 5'h03};
        vectors[137] = {16'hd580, 16'h8340, 16'h7c00, 16'h7c00, 5'h05};
        vectors[138] = {16'h3e55, 16'h7318, 16'h0724, 16'h0724, 5'h01};
        vectors[139] = {16'h80a8, 16'ha000, 16'h1540, 16'h1540, 5'h00};
        vectors[140] = {16'he846, 16'h793b, 16'haa89, 16'haa89, 5'h01};
        vectors[141] = {16'h64c7, 16'hc002, 16'he0c5, 16'he0c5, 5'h01};
        vectors[142] = {16'hae55, 16'h8f0c, 16'h5b30, 16'h5b30, 5'h01};
        vectors[143] = {16'hae56, 16'h8f0c, 16'h5b31, 16'h5b31, 5'h01};
        vectors[144] = {16'h7bff, 16'h8400, 16'hfc00, 16'hfc00, 5'h05};
        vectors[145] = {16'hb08e, 16'hddb4, 16'h0e64, 16'h0e64, 5'h01};
        vectors[146] = {16'h5666, 16'h6097, 16'h3193, 16'h3193, 5'h01};
        vectors[147] = {16'h1c96, 16'he7e0, 16'h8025, 16'h8025, 5'h03};
        vectors[148] = {16'hb55a, 16'h7400, 16'h8156, 16'h8156, 5'h03};
        vectors[149] = {16'h019b, 16'he26c, 16'h8000, 16'h8000, 5'h03};
        vectors[150] = {16'hb3fe, 16'hebff, 16'h03ff, 16'h03ff, 5'h03};
        vectors[151] = {16'hb3ff, 16'hebff, 16'h0400, 16'h0400, 5'h00};
        vectors[152] = {16'h0400, 16'h03ff, 16'h3c01, 16'h3c01, 5'h01};
        vectors[153] = {16'h8800, 16'h03ff, 16'hc001, 16'hc001, 5'h01};
        vectors[154] = {16'h5afd, 16'h9afe, 16'hfbff, 16'hfbff, 5'h01};
        vectors[155] = {16'h01a0, 16'h52ef, 16'h0007, 16'h0007, 5'h03};
        vectors[156] = {16'hc9a8, 16'h57b9, 16'haddc, 16'haddc, 5'h01};
        vectors[157] = {16'h8001, 16'h0001, 16'hbc00, 16'hbc00, 5'h00};
        vectors[158] = {16'hc98d, 16'h000c, 16'hfc00, 16'hfc00, 5'h05};
        vectors[159] = {16'hc98d, 16'h000d, 16'hfc00, 16'hfc00, 5'h05};
        vectors[160] = {16'h83ff, 16'hc000, 16'h0200, 16'h0200, 5'h03};
        vectors[161] = {16'h8800, 16'he800, 16'h0001, 16'h0001, 5'h00};
        vectors[162] = {16'h0e02, 16'h6c00, 16'h0002, 16'h0002, 5'h03};
        vectors[163] = {16'h8506, 16'hc1c1, 16'h01bf, 16'h01bf, 5'h03};
        vectors[164] = {16'h6481, 16'h334f, 16'h6cee, 16'h6cee, 5'h01};
        vectors[165] = {16'h9400, 16'h8321, 16'h4d1d, 16'h4d1d, 5'h01};
        vectors[166] = {16'h22c8, 16'ha653, 16'hb84a, 16'hb84a, 5'h01};
        vectors[167] = {16'h22c9, 16'ha653, 16'hb84b, 16'hb84b, 5'h01};
        vectors[168] = {16'hc000, 16'h3bff, 16'hc001, 16'hc001, 5'h01};
        vectors[169] = {16'h572c, 16'h972c, 16'hfc00, 16'hfc00, 5'h05};
        vectors[170] = {16'h9c2e, 16'h5485, 16'h83b3, 16'h83b3, 5'h03};
        vectors[171] = {16'h4337, 16'h276d, 16'h57c6, 16'h57c6, 5'h01};
        vectors[172] = {16'hc184, 16'h538d, 16'ha9d8, 16'ha9d8, 5'h01};
        vectors[173] = {16'h2ef9, 16'hc326, 16'ha7ce, 16'ha7ce, 5'h01};
        vectors[174] = {16'h8022, 16'h4000, 16'h8011, 16'h8011, 5'h00};
        vectors[175] = {16'h8022, 16'h4001, 16'h8011, 16'h8011, 5'h03};
        vectors[176] = {16'h3bff, 16'hffff, 16'h7e00, 16'h7e00, 5'h00};
        vectors[177] = {16'h32ff, 16'h8001, 16'hfc00, 16'hfc00, 5'h05};
        vectors[178] = {16'he01f, 16'h981f, 16'h7c00, 16'h7c00, 5'h05};
        vectors[179] = {16'hd000, 16'h0272, 16'hfc00, 16'hfc00, 5'h05};
        vectors[180] = {16'h9a7c, 16'h5ac3, 16'h80f5, 16'h80f5, 5'h03};
        vectors[181] = {16'h6fce, 16'hf565, 16'hb5ca, 16'hb5ca, 5'h01};
        vectors[182] = {16'hfb6f, 16'h3774, 16'hfc00, 16'hfc00, 5'h05};
        vectors[183] = {16'hfb6f, 16'h3775, 16'hfc00, 16'hfc00, 5'h05};
        vectors[184] = {16'hffff, 16'h8000, 16'h7e00, 16'h7e00, 5'h00};
        vectors[185] = {16'h3c00, 16'h3401, 16'h43fe, 16'h43fe, 5'h01};
        vectors[186] = {16'h20d5, 16'h9c7a, 16'hc051, 16'hc051, 5'h01};
        vectors[187] = {16'h8c00, 16'h0c00, 16'hbc00, 16'hbc00, 5'h00};
        vectors[188] = {16'h30df, 16'hd279, 16'h9a05, 16'h9a05, 5'h01};
        vectors[189] = {16'ha5f0, 16'h287b, 16'hb94d, 16'hb94d, 5'h01};
        vectors[190] = {16'hb4ea, 16'h0a7a, 16'he612, 16'he612, 5'h01};
        vectors[191] = {16'hb4ea, 16'h0a7b, 16'he611, 16'he611, 5'h01};
        vectors[192] = {16'h8000, 16'h7c00, 16'h8000, 16'h8000, 5'h00};
        vectors[193] = {16'h57a4, 16'h9eff, 16'hf45e, 16'hf45e, 5'h01};
        vectors[194] = {16'hd800, 16'h9486, 16'h7c00, 16'h7c00, 5'h05};
        vectors[195] = {16'ha0f4, 16'h891b, 16'h53c3, 16'h53c3, 5'h01};
        vectors[196] = {16'h19b2, 16'hf9b0, 16'h8001, 16'h8001, 5'h03};
        vectors[197] = {16'h0005, 16'hbc00, 16'h8005, 16'h8005, 5'h00};
        vectors[198] = {16'h56ea, 16'h525b, 16'h405a, 16'h405a, 5'h01};
        vectors[199] = {16'h56eb, 16'h525b, 16'h405b, 16'h405b, 5'h01};
        vectors[200] = {16'h3c00, 16'hfe00, 16'h7e00, 16'h7e00, 5'h00};
        vectors[201] = {16'hb997, 16'hb659, 16'h3f0c, 16'h3f0c, 5'h01};
        vectors[202] = {16'h70e0, 16'h9400, 16'hfc00, 16'hfc00, 5'h05};
        vectors[203] = {16'h5fce, 16'hd2f0, 16'hc880, 16'hc880, 5'h00};
        vectors[204] = {16'h3bec, 16'hd96d, 16'h9dd7, 16'h9dd7, 5'h01};
        vectors[205] = {16'he72a, 16'h41c6, 16'he0f7, 16'he0f7, 5'h01};
        vectors[206] = {16'h9212, 16'h60fb, 16'h8014, 16'h8014, 5'h03};
        vectors[207] = {16'h9212, 16'h60fc, 16'h8013, 16'h8013, 5'h03};
        vectors[208] = {16'hfc00, 16'h7c01, 16'h7e00, 16'h7e00, 5'h10};
        vectors[209] = {16'h6cac, 16'h3f7d, 16'h68fe, 16'h68fe, 5'h01};
        vectors[210] = {16'ha06f, 16'h5870, 16'h83ff, 16'h83ff, 5'h03};
        vectors[211] = {16'hf3ff, 16'h800c, 16'h7c00, 16'h7c00, 5'h05};
        vectors[212] = {16'h0c80, 16'hec7f, 16'h8001, 16'h8001, 5'h03};
        vectors[213] = {16'h6f12, 16'h2f12, 16'h7c00, 16'h7c00, 5'h05};
        vectors[214] = {16'h2b91, 16'hc801, 16'h9f8f, 16'h9f8f, 5'h01};
        vectors[215] = {16'h2b91, 16'hc802, 16'h9f8d, 16'h9f8d, 5'h01};
        vectors[216] = {16'hfe00, 16'h0001, 16'h7e00, 16'h7e00, 5'h00};
        vectors[217] = {16'h97f4, 16'h2c3f, 16'ha77e, 16'ha77e, 5'h01};
        vectors[218] = {16'h0001, 16'heff1, 16'h8000, 16'h8000, 5'h03};
        vectors[219] = {16'hc967, 16'h8968, 16'h7bff, 16'h7bff, 5'h01};
        vectors[220] = {16'h1e11, 16'h76ef, 16'h0003, 16'h0003, 5'h03};
        vectors[221] = {16'h9a69, 16'he900, 16'h0015, 16'h0015, 5'h03};
        vectors[222] = {16'h19d7, 16'hf9d7, 16'h8001, 16'h8001, 5'h00};
        vectors[223] = {16'h19d7, 16'hf9d8, 16'h8001, 16'h8001, 5'h03};
        vectors[224] = {16'hfc01, 16'hfbff, 16'h7e00, 16'h7e00, 5'h10};
        vectors[225] = {16'h8003, 16'h3bff, 16'h8003, 16'h8003, 5'h03};
        vectors[226] = {16'h8fff, 16'h1350, 16'hb860, 16'hb860, 5'h01};
        vectors[227] = {16'ha403, 16'hacb2, 16'h32d6, 16'h32d6, 5'h01};
        vectors[228] = {16'h8c01, 16'h0000, 16'hfc00, 16'hfc00, 5'h08};
        vectors[229] = {16'hbf7f, 16'h3bff, 16'hbf80, 16'hbf80, 5'h01};
        vectors[230] = {16'hd180, 16'h5633, 16'hb719, 16'hb719, 5'h01};
        vectors[231] = {16'hd180, 16'h5634, 16'hb718, 16'hb718, 5'h01};
        vectors[232] = {16'h8001, 16'h0400, 16'h9400, 16'h9400, 5'h00};
        vectors[233] = {16'h9938, 16'h71f7, 16'h8003, 16'h8003, 5'h03};
        vectors[234] = {16'h9406, 16'h0015, 16'he222, 16'he222, 5'h01};
        vectors[235] = {16'ha684, 16'ha61f, 16'h3c42, 16'h3c42, 5'h01};
        vectors[236] = {16'h8b0f, 16'heb0f, 16'h0001, 16'h0001, 5'h00};
        vectors[237] = {16'hfa17, 16'h81fe, 16'h7c00, 16'h7c00, 5'h05};
        vectors[238] = {16'h8d89, 16'hf189, 16'h0000, 16'h0000, 5'h03};
        vectors[239] = {16'h8d8a, 16'hf189, 16'h0001, 16'h0001, 5'h03};
        vectors[240] = {16'h7bff, 16'h83ff, 16'hfc00, 16'hfc00, 5'h05};
        vectors[241] = {16'h1bfc, 16'h5400, 16'h03fe, 16'h03fe, 5'h00};
        vectors[242] = {16'h2004, 16'hd405, 16'h87fe, 16'h87fe, 5'h01};
        vectors[243] = {16'h6401, 16'hebff, 16'hb402, 16'hb402, 5'h01};
        vectors[244] = {16'h4dfc, 16'h1406, 16'h75f3, 16'h75f3, 5'h01};
        vectors[245] = {16'hbf4e, 16'hcf7d, 16'h2bce, 16'h2bce, 5'h01};
        vectors[246] = {16'h5e72, 16'h9e74, 16'hfbfe, 16'hfbfe, 5'h01};
        vectors[247] = {16'h5e72, 16'h9e75, 16'hfbfc, 16'hfbfc, 5'h01};
        vectors[248] = {16'h0400, 16'hc000, 16'h8200, 16'h8200, 5'h00};
        vectors[249] = {16'h4121, 16'hdb97, 16'ha168, 16'ha168, 5'h01};
        vectors[250] = {16'h8700, 16'h100b, 16'hb2ed, 16'hb2ed, 5'h01};
        vectors[251] = {16'h49be, 16'h6661, 16'h1f34, 16'h1f34, 5'h01};
        vectors[252] = {16'h608e, 16'he985, 16'hb29a, 16'hb29a, 5'h01};
        vectors[253] = {16'hc7f8, 16'h518f, 16'hb1bc, 16'hb1bc, 5'h01};
        vectors[254] = {16'ha316, 16'h9a91, 16'h4451, 16'h4451, 5'h01};
        vectors[255] = {16'ha316, 16'h9a92, 16'h4450, 16'h4450, 5'h01};
    end
endmodule
// verilator lint_on TIMESCALEMOD
