// Checks exp_bfloat16 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o exp_bfloat16_tb.vvp exp_bfloat16_tb.v exp_bfloat16.v && vvp exp_bfloat16_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module exp_bfloat16_tb;
    localparam COUNT = 256, LEAST_LATENCY = 3, LATENCY = 3, INTERVAL = 1;
    localparam OPERAND_BITS = 16, EXPECTED_BITS = 32;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [15:0] a = 0;
    wire out_valid;
    wire [15:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    exp_bfloat16 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
        .y(y));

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
            a <= vectors[sent[31:0]][VECTOR_BITS-1 -: OPERAND_BITS];
            sent <= sent + 1;
        end else begin
            in_valid <= 0;
            a <= {OPERAND_BITS{1'bx}};
        end
    end

    // A result's deadline moves on by each cycle in which a result is refused.
    integer earliest [0:COUNT-1], latest [0:COUNT-1];
    integer taken = 0, refusals = 0, failures = 0;
    reg [15:0] y_lowest;
    reg [15:0] y_highest;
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
            {y_lowest, y_highest} = vectors[seen[31:0]][EXPECTED_BITS-1:0];

            // The differences wrap, so a range may pass through zero.
            is_right = y - y_lowest <= y_highest - y_lowest;
            if (is_right !== 1) begin
                $display("vector %0d: y is %h, expected %h to %h", seen, y, y_lowest, y_highest);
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
        // a, y_lowest, y_highest
        vectors[0] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[1] = {16'hc2b0, 16'h0041, 16'h0042};
        vectors[2] = {16'hf47b, 16'h0000, 16'h0001};
        vectors[3] = {16'h801f, 16'h3f7f, 16'h3f80};
        vectors[4] = {16'hc27b, 16'h1231, 16'h1232};
        vectors[5] = {16'h1339, 16'h3f80, 16'h3f81};
        vectors[6] = {16'h1c9f, 16'h3f80, 16'h3f81};
        vectors[7] = {16'h1ca0, 16'h3f80, 16'h3f81};
        vectors[8] = {16'h3f80, 16'h402d, 16'h402e};
        vectors[9] = {16'h4606, 16'h7f7f, 16'h7f80};
        vectors[10] = {16'h654b, 16'h7f7f, 16'h7f80};
        vectors[11] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[12] = {16'h3fb9, 16'h4087, 16'h4088};
        vectors[13] = {16'h5808, 16'h7f7f, 16'h7f80};
        vectors[14] = {16'hffc0, 16'h7fc0, 16'h7fc0};
        vectors[15] = {16'hffc1, 16'h7fc0, 16'h7fc0};
        vectors[16] = {16'h7f80, 16'h7f80, 16'h7f80};
        vectors[17] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[18] = {16'haa54, 16'h3f7f, 16'h3f80};
        vectors[19] = {16'h91c1, 16'h3f7f, 16'h3f80};
        vectors[20] = {16'h4296, 16'h7593, 16'h7594};
        vectors[21] = {16'hc1ca, 16'h2d3e, 16'h2d3f};
        vectors[22] = {16'h488f, 16'h7f7f, 16'h7f80};
        vectors[23] = {16'h4890, 16'h7f7f, 16'h7f80};
        vectors[24] = {16'h7fc0, 16'h7fc0, 16'h7fc0};
        vectors[25] = {16'h42b8, 16'h7f7f, 16'h7f80};
        vectors[26] = {16'hf43e, 16'h0000, 16'h0001};
        vectors[27] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[28] = {16'h3a37, 16'h3f80, 16'h3f81};
        vectors[29] = {16'h0e53, 16'h3f80, 16'h3f81};
        vectors[30] = {16'hc1a0, 16'h310d, 16'h310e};
        vectors[31] = {16'hc1a1, 16'h30f9, 16'h30fa};
        vectors[32] = {16'h7f81, 16'h7fc0, 16'h7fc0};
        vectors[33] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[34] = {16'h42b9, 16'h7f7f, 16'h7f80};
        vectors[35] = {16'h988c, 16'h3f7f, 16'h3f80};
        vectors[36] = {16'hc2b2, 16'h0018, 16'h0019};
        vectors[37] = {16'h422e, 16'h5ed8, 16'h5ed9};
        vectors[38] = {16'h02b1, 16'h3f80, 16'h3f81};
        vectors[39] = {16'h02b2, 16'h3f80, 16'h3f81};
        vectors[40] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[41] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[42] = {16'h5d5b, 16'h7f7f, 16'h7f80};
        vectors[43] = {16'h47ab, 16'h7f7f, 16'h7f80};
        vectors[44] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[45] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[46] = {16'hcb82, 16'h0000, 16'h0001};
        vectors[47] = {16'hcb83, 16'h0000, 16'h0001};
        vectors[48] = {16'hff7f, 16'h0000, 16'h0001};
        vectors[49] = {16'h4281, 16'h6e04, 16'h6e05};
        vectors[50] = {16'h9cde, 16'h3f7f, 16'h3f80};
        vectors[51] = {16'hc2b7, 16'h0001, 16'h0002};
        vectors[52] = {16'hd42b, 16'h0000, 16'h0001};
        vectors[53] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[54] = {16'h8830, 16'h3f7f, 16'h3f80};
        vectors[55] = {16'h8831, 16'h3f7f, 16'h3f80};
        vectors[56] = {16'h8080, 16'h3f7f, 16'h3f80};
        vectors[57] = {16'hc2c2, 16'h0000, 16'h0001};
        vectors[58] = {16'hff81, 16'h7fc0, 16'h7fc0};
        vectors[59] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[60] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[61] = {16'h22fe, 16'h3f80, 16'h3f81};
        vectors[62] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[63] = {16'h8002, 16'h3f7f, 16'h3f80};
        vectors[64] = {16'h807f, 16'h3f7f, 16'h3f80};
        vectors[65] = {16'h49cd, 16'h7f7f, 16'h7f80};
        vectors[66] = {16'h1fa0, 16'h3f80, 16'h3f81};
        vectors[67] = {16'ha421, 16'h3f7f, 16'h3f80};
        vectors[68] = {16'hbb2f, 16'h3f7f, 16'h3f80};
        vectors[69] = {16'h8002, 16'h3f7f, 16'h3f80};
        vectors[70] = {16'hc1f8, 16'h291b, 16'h291c};
        vectors[71] = {16'hc1f9, 16'h2908, 16'h2909};
        vectors[72] = {16'hc000, 16'h3e0a, 16'h3e0b};
        vectors[73] = {16'h229e, 16'h3f80, 16'h3f81};
        vectors[74] = {16'hc2b8, 16'h0001, 16'h0002};
        vectors[75] = {16'hc220, 16'h229c, 16'h229d};
        vectors[76] = {16'hf034, 16'h0000, 16'h0001};
        vectors[77] = {16'h7002, 16'h7f7f, 16'h7f80};
        vectors[78] = {16'hbd03, 16'h3f77, 16'h3f78};
        vectors[79] = {16'hbd04, 16'h3f77, 16'h3f78};
        vectors[80] = {16'hbf7f, 16'h3ebd, 16'h3ebe};
        vectors[81] = {16'he87f, 16'h0000, 16'h0001};
        vectors[82] = {16'h4c7c, 16'h7f7f, 16'h7f80};
        vectors[83] = {16'h425a, 16'h66c5, 16'h66c6};
        vectors[84] = {16'hb0eb, 16'h3f7f, 16'h3f80};
        vectors[85] = {16'h41cc, 16'h51dd, 16'h51de};
        vectors[86] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[87] = {16'h0001, 16'h3f80, 16'h3f81};
        vectors[88] = {16'h7fff, 16'h7fc0, 16'h7fc0};
        vectors[89] = {16'h3f80, 16'h402d, 16'h402e};
        vectors[90] = {16'h0a64, 16'h3f80, 16'h3f81};
        vectors[91] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[92] = {16'hc031, 16'h3d80, 16'h3d81};
        vectors[93] = {16'h42ae, 16'h7e36, 16'h7e37};
        vectors[94] = {16'h8002, 16'h3f7f, 16'h3f80};
        vectors[95] = {16'h8003, 16'h3f7f, 16'h3f80};
        vectors[96] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[97] = {16'hc604, 16'h0000, 16'h0001};
        vectors[98] = {16'h3c9c, 16'h3f82, 16'h3f83};
        vectors[99] = {16'ha475, 16'h3f7f, 16'h3f80};
        vectors[100] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[101] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[102] = {16'hbf7f, 16'h3ebd, 16'h3ebe};
        vectors[103] = {16'hbf80, 16'h3ebc, 16'h3ebd};
        vectors[104] = {16'h3f80, 16'h402d, 16'h402e};
        vectors[105] = {16'h0072, 16'h3f80, 16'h3f81};
        vectors[106] = {16'h3ffa, 16'h40e1, 16'h40e2};
        vectors[107] = {16'he782, 16'h0000, 16'h0001};
        vectors[108] = {16'h9779, 16'h3f7f, 16'h3f80};
        vectors[109] = {16'h0184, 16'h3f80, 16'h3f81};
        vectors[110] = {16'h4116, 16'h4638, 16'h4639};
        vectors[111] = {16'h4117, 16'h4644, 16'h4645};
        vectors[112] = {16'hff80, 16'h0000, 16'h0000};
        vectors[113] = {16'h42bb, 16'h7f7f, 16'h7f80};
        vectors[114] = {16'hc2af, 16'h006c, 16'h006d};
        vectors[115] = {16'hc275, 16'h1346, 16'h1347};
        vectors[116] = {16'h42b1, 16'h7f4c, 16'h7f4d};
        vectors[117] = {16'h42b2, 16'h7f7f, 16'h7f80};
        vectors[118] = {16'h42b1, 16'h7f4c, 16'h7f4d};
        vectors[119] = {16'h42b2, 16'h7f7f, 16'h7f80};
        vectors[120] = {16'hffc0, 16'h7fc0, 16'h7fc0};
        vectors[121] = {16'h4c8c, 16'h7f7f, 16'h7f80};
        vectors[122] = {16'h2780, 16'h3f80, 16'h3f81};
        vectors[123] = {16'h42b4, 16'h7f7f, 16'h7f80};
        vectors[124] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[125] = {16'h317f, 16'h3f80, 16'h3f81};
        vectors[126] = {16'h4985, 16'h7f7f, 16'h7f80};
        vectors[127] = {16'h4986, 16'h7f7f, 16'h7f80};
        vectors[128] = {16'hff81, 16'h7fc0, 16'h7fc0};
        vectors[129] = {16'hc293, 16'h0a79, 16'h0a7a};
        vectors[130] = {16'hc15b, 16'h3598, 16'h3599};
        vectors[131] = {16'h6f49, 16'h7f7f, 16'h7f80};
        vectors[132] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[133] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[134] = {16'ha243, 16'h3f7f, 16'h3f80};
        vectors[135] = {16'ha244, 16'h3f7f, 16'h3f80};
        vectors[136] = {16'h0001, 16'h3f80, 16'h3f81};
        vectors[137] = {16'hcc80, 16'h0000, 16'h0001};
        vectors[138] = {16'h32d5, 16'h3f80, 16'h3f81};
        vectors[139] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[140] = {16'hbcc6, 16'h3f79, 16'h3f7a};
        vectors[141] = {16'h5e41, 16'h7f7f, 16'h7f80};
        vectors[142] = {16'hc10d, 16'h391c, 16'h391d};
        vectors[143] = {16'hc10e, 16'h3912, 16'h3913};
        vectors[144] = {16'h7f7f, 16'h7f7f, 16'h7f80};
        vectors[145] = {16'hf28e, 16'h0000, 16'h0001};
        vectors[146] = {16'h4248, 16'h638c, 16'h638d};
        vectors[147] = {16'h1996, 16'h3f80, 16'h3f81};
        vectors[148] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[149] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[150] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[151] = {16'h0001, 16'h3f80, 16'h3f81};
        vectors[152] = {16'h0080, 16'h3f80, 16'h3f81};
        vectors[153] = {16'h807f, 16'h3f7f, 16'h3f80};
        vectors[154] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[155] = {16'h4196, 16'h4d04, 16'h4d05};
        vectors[156] = {16'hc2b8, 16'h0001, 16'h0002};
        vectors[157] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[158] = {16'hbd1f, 16'h3f76, 16'h3f77};
        vectors[159] = {16'hbd20, 16'h3f76, 16'h3f77};
        vectors[160] = {16'h807f, 16'h3f7f, 16'h3f80};
        vectors[161] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[162] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[163] = {16'h42bb, 16'h7f7f, 16'h7f80};
        vectors[164] = {16'h4021, 16'h4145, 16'h4146};
        vectors[165] = {16'h9183, 16'h3f7f, 16'h3f80};
        vectors[166] = {16'hc131, 16'h3783, 16'h3784};
        vectors[167] = {16'hc132, 16'h3777, 16'h3778};
        vectors[168] = {16'hc000, 16'h3e0a, 16'h3e0b};
        vectors[169] = {16'h8002, 16'h3f7f, 16'h3f80};
        vectors[170] = {16'hc2ad, 16'h0113, 16'h0114};
        vectors[171] = {16'h42a0, 16'h792a, 16'h792b};
        vectors[172] = {16'hc3b1, 16'h0000, 16'h0001};
        vectors[173] = {16'h3879, 16'h3f80, 16'h3f81};
        vectors[174] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[175] = {16'h0001, 16'h3f80, 16'h3f81};
        vectors[176] = {16'h3f7f, 16'h402d, 16'h402e};
        vectors[177] = {16'h395f, 16'h3f80, 16'h3f81};
        vectors[178] = {16'he08f, 16'h0000, 16'h0001};
        vectors[179] = {16'hdc80, 16'h0000, 16'h0001};
        vectors[180] = {16'h42af, 16'h7e96, 16'h7e97};
        vectors[181] = {16'hc1fe, 16'h2892, 16'h2893};
        vectors[182] = {16'hd56f, 16'h0000, 16'h0001};
        vectors[183] = {16'hd570, 16'h0000, 16'h0001};
        vectors[184] = {16'hffff, 16'h7fc0, 16'h7fc0};
        vectors[185] = {16'h3f80, 16'h402d, 16'h402e};
        vectors[186] = {16'h0bd5, 16'h3f80, 16'h3f81};
        vectors[187] = {16'h8f00, 16'h3f7f, 16'h3f80};
        vectors[188] = {16'h33df, 16'h3f80, 16'h3f81};
        vectors[189] = {16'hc131, 16'h3783, 16'h3784};
        vectors[190] = {16'h846a, 16'h3f7f, 16'h3f80};
        vectors[191] = {16'h846b, 16'h3f7f, 16'h3f80};
        vectors[192] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[193] = {16'h76fa, 16'h7f7f, 16'h7f80};
        vectors[194] = {16'hb680, 16'h3f7f, 16'h3f80};
        vectors[195] = {16'h82f4, 16'h3f7f, 16'h3f80};
        vectors[196] = {16'h42ba, 16'h7f7f, 16'h7f80};
        vectors[197] = {16'hbf80, 16'h3ebc, 16'h3ebd};
        vectors[198] = {16'hc2ad, 16'h0113, 16'h0114};
        vectors[199] = {16'hc2ae, 16'h00b3, 16'h00b4};
        vectors[200] = {16'h3f80, 16'h402d, 16'h402e};
        vectors[201] = {16'hc2b1, 16'h0027, 16'h0028};
        vectors[202] = {16'h1fe3, 16'h3f80, 16'h3f81};
        vectors[203] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[204] = {16'h57ec, 16'h7f7f, 16'h7f80};
        vectors[205] = {16'hf38f, 16'h0000, 16'h0001};
        vectors[206] = {16'hc1f2, 16'h29a4, 16'h29a5};
        vectors[207] = {16'hc1f3, 16'h2990, 16'h2991};
        vectors[208] = {16'hff80, 16'h0000, 16'h0000};
        vectors[209] = {16'h1cac, 16'h3f80, 16'h3f81};
        vectors[210] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[211] = {16'hcedc, 16'h0000, 16'h0001};
        vectors[212] = {16'hc0b3, 16'h3b73, 16'h3b74};
        vectors[213] = {16'h42b1, 16'h7f4c, 16'h7f4d};
        vectors[214] = {16'h5681, 16'h7f7f, 16'h7f80};
        vectors[215] = {16'h5682, 16'h7f7f, 16'h7f80};
        vectors[216] = {16'hffc0, 16'h7fc0, 16'h7fc0};
        vectors[217] = {16'hec74, 16'h0000, 16'h0001};
        vectors[218] = {16'h0001, 16'h3f80, 16'h3f81};
        vectors[219] = {16'hc2b0, 16'h0041, 16'h0042};
        vectors[220] = {16'hc2b6, 16'h0003, 16'h0004};
        vectors[221] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[222] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[223] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[224] = {16'hff81, 16'h7fc0, 16'h7fc0};
        vectors[225] = {16'hbf7f, 16'h3ebd, 16'h3ebe};
        vectors[226] = {16'hb7ff, 16'h3f7f, 16'h3f80};
        vectors[227] = {16'hc583, 16'h0000, 16'h0001};
        vectors[228] = {16'he92d, 16'h0000, 16'h0001};
        vectors[229] = {16'h0000, 16'h3f80, 16'h3f80};
        vectors[230] = {16'hc2a0, 16'h05bf, 16'h05c0};
        vectors[231] = {16'hc2a1, 16'h0568, 16'h0569};
        vectors[232] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[233] = {16'h42c6, 16'h7f7f, 16'h7f80};
        vectors[234] = {16'hf31a, 16'h0000, 16'h0001};
        vectors[235] = {16'hc269, 16'h1579, 16'h157a};
        vectors[236] = {16'h8000, 16'h3f80, 16'h3f80};
        vectors[237] = {16'had21, 16'h3f7f, 16'h3f80};
        vectors[238] = {16'h42b8, 16'h7f7f, 16'h7f80};
        vectors[239] = {16'h42b9, 16'h7f7f, 16'h7f80};
        vectors[240] = {16'h7f7f, 16'h7f7f, 16'h7f80};
        vectors[241] = {16'h42b1, 16'h7f4c, 16'h7f4d};
        vectors[242] = {16'hc0c8, 16'h3afd, 16'h3afe};
        vectors[243] = {16'h7c01, 16'h7f7f, 16'h7f80};
        vectors[244] = {16'hc225, 16'h21b3, 16'h21b4};
        vectors[245] = {16'h854e, 16'h3f7f, 16'h3f80};
        vectors[246] = {16'hc2b4, 16'h0008, 16'h0009};
        vectors[247] = {16'hc2b5, 16'h0005, 16'h0006};
        vectors[248] = {16'h0080, 16'h3f80, 16'h3f81};
        vectors[249] = {16'h74a1, 16'h7f7f, 16'h7f80};
        vectors[250] = {16'h8e00, 16'h3f7f, 16'h3f80};
        vectors[251] = {16'h0616, 16'h3f80, 16'h3f81};
        vectors[252] = {16'h420a, 16'h585a, 16'h585b};
        vectors[253] = {16'h465f, 16'h7f7f, 16'h7f80};
        vectors[254] = {16'h8001, 16'h3f7f, 16'h3f80};
        vectors[255] = {16'h8002, 16'h3f7f, 16'h3f80};
    end
endmodule
// verilator lint_on TIMESCALEMOD
