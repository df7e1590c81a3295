// Checks rmsnorm_bfloat16 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o rmsnorm_bfloat16_tb.vvp rmsnorm_bfloat16_tb.v rmsnorm_bfloat16.v && vvp rmsnorm_bfloat16_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module rmsnorm_bfloat16_tb;
    localparam COUNT = 256, LEAST_LATENCY = 3, LATENCY = 3, INTERVAL = 1;
    localparam OPERAND_BITS = 32, EXPECTED_BITS = 32;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    wire out_valid;
    wire [15:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    rmsnorm_bfloat16 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
        vectors[0] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[1] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[2] = {32'hf9fc7dfb, 16'h7fc0, 16'h7fc0};
        vectors[3] = {32'h0000fff7, 16'h7f80, 16'h7f80};
        vectors[4] = {32'h18ffffef, 16'h52b5, 16'h52b6};
        vectors[5] = {32'h59be7ab9, 16'h3251, 16'h3252};
        vectors[6] = {32'h69bffd5a, 16'h2a51, 16'h2a52};
        vectors[7] = {32'h69bffd5b, 16'h2a51, 16'h2a52};
        vectors[8] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[9] = {32'h62800000, 16'h2e00, 16'h2e00};
        vectors[10] = {32'h2d989f4b, 16'h486a, 16'h486b};
        vectors[11] = {32'h7f7ffffd, 16'h1f80, 16'h1f81};
        vectors[12] = {32'h4192db58, 16'h3e6f, 16'h3e70};
        vectors[13] = {32'h48b3db88, 16'h3ad7, 16'h3ad8};
        vectors[14] = {32'h7fc00000, 16'h7fc0, 16'h7fc0};
        vectors[15] = {32'h7fc00001, 16'h7fc0, 16'h7fc0};
        vectors[16] = {32'h7f800000, 16'h0000, 16'h0000};
        vectors[17] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[18] = {32'h5b1f2fd4, 16'h31a2, 16'h31a3};
        vectors[19] = {32'h15fefcc1, 16'h5435, 16'h5436};
        vectors[20] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[21] = {32'h7400001c, 16'h2535, 16'h2536};
        vectors[22] = {32'h5274020f, 16'h3603, 16'h3604};
        vectors[23] = {32'h52740210, 16'h3603, 16'h3604};
        vectors[24] = {32'h7fc00000, 16'h7fc0, 16'h7fc0};
        vectors[25] = {32'h7f7ffffd, 16'h1f80, 16'h1f81};
        vectors[26] = {32'hc3969bfe, 16'h7fc0, 16'h7fc0};
        vectors[27] = {32'h012a2948, 16'h5e9c, 16'h5e9d};
        vectors[28] = {32'h5fa5b4b7, 16'h2f60, 16'h2f61};
        vectors[29] = {32'h6eae70d3, 16'h27db, 16'h27dc};
        vectors[30] = {32'h5c1ddd53, 16'h3123, 16'h3124};
        vectors[31] = {32'h5c1ddd54, 16'h3123, 16'h3124};
        vectors[32] = {32'h7f800001, 16'h7fc0, 16'h7fc0};
        vectors[33] = {32'h6b800000, 16'h2980, 16'h2980};
        vectors[34] = {32'h27ffffff, 16'h4b35, 16'h4b36};
        vectors[35] = {32'h746db600, 16'h2504, 16'h2505};
        vectors[36] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[37] = {32'ha97ffffb, 16'h7fc0, 16'h7fc0};
        vectors[38] = {32'h3dfffffe, 16'h4035, 16'h4036};
        vectors[39] = {32'h3dffffff, 16'h4035, 16'h4036};
        vectors[40] = {32'h80000001, 16'hff80, 16'hff80};
        vectors[41] = {32'h00000002, 16'h7f80, 16'h7f80};
        vectors[42] = {32'h3255c16d, 16'h460c, 16'h460d};
        vectors[43] = {32'h42176e2c, 16'h3e26, 16'h3e27};
        vectors[44] = {32'h80000000, 16'hff80, 16'hff80};
        vectors[45] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[46] = {32'hc3cbbc02, 16'h7fc0, 16'h7fc0};
        vectors[47] = {32'hc3cbbc03, 16'h7fc0, 16'h7fc0};
        vectors[48] = {32'hff7fffff, 16'h7fc0, 16'h7fc0};
        vectors[49] = {32'h7f7ffffd, 16'h1f80, 16'h1f81};
        vectors[50] = {32'h2587ef5e, 16'h4c78, 16'h4c79};
        vectors[51] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[52] = {32'h34118eab, 16'h4529, 16'h452a};
        vectors[53] = {32'h69d3d405, 16'h2a46, 16'h2a47};
        vectors[54] = {32'h50328530, 16'h3719, 16'h371a};
        vectors[55] = {32'h50328531, 16'h3719, 16'h371a};
        vectors[56] = {32'h80800000, 16'h7fc0, 16'h7fc0};
        vectors[57] = {32'h64800005, 16'h2cff, 16'h2d00};
        vectors[58] = {32'h7f800001, 16'h7fc0, 16'h7fc0};
        vectors[59] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[60] = {32'h00229003, 16'h7f80, 16'h7f80};
        vectors[61] = {32'h007ffffe, 16'h7f80, 16'h7f80};
        vectors[62] = {32'h163a69dd, 16'h5415, 16'h5416};
        vectors[63] = {32'h163a69de, 16'h5415, 16'h5416};
        vectors[64] = {32'h807fffff, 16'hff80, 16'hff80};
        vectors[65] = {32'h12ddd94d, 16'h55c2, 16'h55c3};
        vectors[66] = {32'h597ec400, 16'h3280, 16'h3281};
        vectors[67] = {32'h4df3e001, 16'h3839, 16'h383a};
        vectors[68] = {32'h1d58c52f, 16'h508b, 16'h508c};
        vectors[69] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[70] = {32'h12810182, 16'h55ff, 16'h5600};
        vectors[71] = {32'h12810183, 16'h55fe, 16'h55ff};
        vectors[72] = {32'hc0000000, 16'h7fc0, 16'h7fc0};
        vectors[73] = {32'h1d9efffe, 16'h5065, 16'h5066};
        vectors[74] = {32'h4d7ffffe, 16'h3880, 16'h3881};
        vectors[75] = {32'h7952f86f, 16'h228d, 16'h228e};
        vectors[76] = {32'hacbf8434, 16'h7fc0, 16'h7fc0};
        vectors[77] = {32'h0d691ddf, 16'h5886, 16'h5887};
        vectors[78] = {32'hbf88642a, 16'h7fc0, 16'h7fc0};
        vectors[79] = {32'hbf88642b, 16'h7fc0, 16'h7fc0};
        vectors[80] = {32'hbf7fffff, 16'h7fc0, 16'h7fc0};
        vectors[81] = {32'h9c7fffff, 16'h7fc0, 16'h7fc0};
        vectors[82] = {32'h733424fc, 16'h2598, 16'h2599};
        vectors[83] = {32'h1b7fff0a, 16'h5180, 16'h5181};
        vectors[84] = {32'h23c7fffa, 16'h4d4c, 16'h4d4d};
        vectors[85] = {32'h20be62cc, 16'h4ed1, 16'h4ed2};
        vectors[86] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[87] = {32'h7f800000, 16'h0000, 16'h0000};
        vectors[88] = {32'h7fffffff, 16'h7fc0, 16'h7fc0};
        vectors[89] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[90] = {32'h392a26e4, 16'h429d, 16'h429e};
        vectors[91] = {32'h7f7ffffd, 16'h1f80, 16'h1f81};
        vectors[92] = {32'h3f7ffffd, 16'h3f80, 16'h3f81};
        vectors[93] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[94] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[95] = {32'h7f800000, 16'h0000, 16'h0000};
        vectors[96] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[97] = {32'h3680000e, 16'h43ff, 16'h4400};
        vectors[98] = {32'h36de279c, 16'h43c2, 16'h43c3};
        vectors[99] = {32'h187532e6, 16'h5302, 16'h5303};
        vectors[100] = {32'h4a808060, 16'h39ff, 16'h3a00};
        vectors[101] = {32'h30800000, 16'h4700, 16'h4700};
        vectors[102] = {32'h3f7fffff, 16'h3f80, 16'h3f81};
        vectors[103] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[104] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[105] = {32'h7dc8b972, 16'h204c, 16'h204d};
        vectors[106] = {32'h3ca72f07, 16'h40df, 16'h40e0};
        vectors[107] = {32'h6df90082, 16'h2837, 16'h2838};
        vectors[108] = {32'hcd795199, 16'h7fc0, 16'h7fc0};
        vectors[109] = {32'h30a92784, 16'h46de, 16'h46df};
        vectors[110] = {32'h37ffffea, 16'h4335, 16'h4336};
        vectors[111] = {32'h37ffffeb, 16'h4335, 16'h4336};
        vectors[112] = {32'hff800000, 16'h7fc0, 16'h7fc0};
        vectors[113] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[114] = {32'h0effffc3, 16'h57b5, 16'h57b6};
        vectors[115] = {32'h377ffff1, 16'h4380, 16'h4381};
        vectors[116] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[117] = {32'h00000002, 16'h7f80, 16'h7f80};
        vectors[118] = {32'h7b000000, 16'h21b5, 16'h21b6};
        vectors[119] = {32'h7b000001, 16'h21b5, 16'h21b6};
        vectors[120] = {32'hffc00000, 16'h7fc0, 16'h7fc0};
        vectors[121] = {32'h0b47f98c, 16'h5990, 16'h5991};
        vectors[122] = {32'h616ac000, 16'h2e85, 16'h2e86};
        vectors[123] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[124] = {32'h7f7ffffe, 16'h1f80, 16'h1f81};
        vectors[125] = {32'h4ae9fc7f, 16'h39bd, 16'h39be};
        vectors[126] = {32'h32eda905, 16'h45bb, 16'h45bc};
        vectors[127] = {32'h32eda906, 16'h45bb, 16'h45bc};
        vectors[128] = {32'hff800001, 16'h7fc0, 16'h7fc0};
        vectors[129] = {32'h30fffffe, 16'h46b5, 16'h46b6};
        vectors[130] = {32'h53611c24, 16'h3588, 16'h3589};
        vectors[131] = {32'h4affffff, 16'h39b5, 16'h39b6};
        vectors[132] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[133] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[134] = {32'h06ffc349, 16'h5bb5, 16'h5bb6};
        vectors[135] = {32'h06ffc34a, 16'h5bb5, 16'h5bb6};
        vectors[136] = {32'h00000001, 16'h7f80, 16'h7f80};
        vectors[137] = {32'h7337a100, 16'h2597, 16'h2598};
        vectors[138] = {32'h2b394e55, 16'h4996, 16'h4997};
        vectors[139] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[140] = {32'h0bfcb446, 16'h5936, 16'h5937};
        vectors[141] = {32'h4f800001, 16'h377f, 16'h3780};
        vectors[142] = {32'h330767ab, 16'h45b0, 16'h45b1};
        vectors[143] = {32'h330767ac, 16'h45af, 16'h45b0};
        vectors[144] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[145] = {32'h260c408e, 16'h4c2c, 16'h4c2d};
        vectors[146] = {32'h69fffffc, 16'h2a35, 16'h2a36};
        vectors[147] = {32'h6b05a896, 16'h29b1, 16'h29b2};
        vectors[148] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[149] = {32'h33800000, 16'h4580, 16'h4580};
        vectors[150] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[151] = {32'h7f800000, 16'h0000, 16'h0000};
        vectors[152] = {32'h00800000, 16'h5f00, 16'h5f00};
        vectors[153] = {32'h007fffff, 16'h7f80, 16'h7f80};
        vectors[154] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[155] = {32'h5e80000f, 16'h2fff, 16'h3000};
        vectors[156] = {32'h37800035, 16'h437f, 16'h4380};
        vectors[157] = {32'h00000002, 16'h7f80, 16'h7f80};
        vectors[158] = {32'h0582ffff, 16'h5c7d, 16'h5c7e};
        vectors[159] = {32'h05830000, 16'h5c7d, 16'h5c7e};
        vectors[160] = {32'h807fffff, 16'hff80, 16'hff80};
        vectors[161] = {32'h67800000, 16'h2b80, 16'h2b80};
        vectors[162] = {32'hff7fffff, 16'h7fc0, 16'h7fc0};
        vectors[163] = {32'hf0fffffe, 16'h7fc0, 16'h7fc0};
        vectors[164] = {32'h59363001, 16'h3297, 16'h3298};
        vectors[165] = {32'h89000003, 16'h7fc0, 16'h7fc0};
        vectors[166] = {32'h4a800013, 16'h39ff, 16'h3a00};
        vectors[167] = {32'h4a800014, 16'h39ff, 16'h3a00};
        vectors[168] = {32'hc0000000, 16'h7fc0, 16'h7fc0};
        vectors[169] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[170] = {32'h6a80000c, 16'h29ff, 16'h2a00};
        vectors[171] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[172] = {32'h327fffcc, 16'h4600, 16'h4601};
        vectors[173] = {32'h736dd6f9, 16'h2584, 16'h2585};
        vectors[174] = {32'h0f800000, 16'h5780, 16'h5780};
        vectors[175] = {32'h0f800001, 16'h577f, 16'h5780};
        vectors[176] = {32'h3f7fffff, 16'h3f80, 16'h3f81};
        vectors[177] = {32'h46145edf, 16'h3c28, 16'h3c29};
        vectors[178] = {32'h3b8003e9, 16'h417f, 16'h4180};
        vectors[179] = {32'h64800000, 16'h2d00, 16'h2d00};
        vectors[180] = {32'h5effffff, 16'h2fb5, 16'h2fb6};
        vectors[181] = {32'h75ffff9f, 16'h2435, 16'h2436};
        vectors[182] = {32'h00b59f6f, 16'h5ed6, 16'h5ed7};
        vectors[183] = {32'h00b59f70, 16'h5ed6, 16'h5ed7};
        vectors[184] = {32'hffffffff, 16'h7fc0, 16'h7fc0};
        vectors[185] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[186] = {32'h4c9a24d5, 16'h38e9, 16'h38ea};
        vectors[187] = {32'h26e00000, 16'h4bc1, 16'h4bc2};
        vectors[188] = {32'h7db8fcdf, 16'h2054, 16'h2055};
        vectors[189] = {32'h5c80000c, 16'h30ff, 16'h3100};
        vectors[190] = {32'h471c20ea, 16'h3ba3, 16'h3ba4};
        vectors[191] = {32'h471c20eb, 16'h3ba3, 16'h3ba4};
        vectors[192] = {32'h80000000, 16'hff80, 16'hff80};
        vectors[193] = {32'h13cf9090, 16'h5549, 16'h554a};
        vectors[194] = {32'h6a000000, 16'h2a35, 16'h2a36};
        vectors[195] = {32'h3fb210f4, 16'h3f59, 16'h3f5a};
        vectors[196] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[197] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[198] = {32'h7a000006, 16'h2235, 16'h2236};
        vectors[199] = {32'h7a000007, 16'h2235, 16'h2236};
        vectors[200] = {32'h3f800000, 16'h3f80, 16'h3f80};
        vectors[201] = {32'h897fffff, 16'h7fc0, 16'h7fc0};
        vectors[202] = {32'h4931a4e1, 16'h3a99, 16'h3a9a};
        vectors[203] = {32'h49800000, 16'h3a80, 16'h3a80};
        vectors[204] = {32'h50df27ec, 16'h36c1, 16'h36c2};
        vectors[205] = {32'h3ab23f55, 16'h41d8, 16'h41d9};
        vectors[206] = {32'h18000001, 16'h5335, 16'h5336};
        vectors[207] = {32'h18000002, 16'h5335, 16'h5336};
        vectors[208] = {32'hff800000, 16'h7fc0, 16'h7fc0};
        vectors[209] = {32'h347374ac, 16'h4503, 16'h4504};
        vectors[210] = {32'hff7ffffd, 16'h7fc0, 16'h7fc0};
        vectors[211] = {32'h7793c35f, 16'h236e, 16'h236f};
        vectors[212] = {32'h2b00000b, 16'h49b5, 16'h49b6};
        vectors[213] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[214] = {32'h2f5bcb01, 16'h478a, 16'h478b};
        vectors[215] = {32'h2f5bcb02, 16'h478a, 16'h478b};
        vectors[216] = {32'hffc00000, 16'h7fc0, 16'h7fc0};
        vectors[217] = {32'h690b77e9, 16'h2aad, 16'h2aae};
        vectors[218] = {32'h00000020, 16'h7f80, 16'h7f80};
        vectors[219] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[220] = {32'h0080000d, 16'h5eff, 16'h5f00};
        vectors[221] = {32'h7f7ffffd, 16'h1f80, 16'h1f81};
        vectors[222] = {32'h6c800000, 16'h2900, 16'h2900};
        vectors[223] = {32'h6c800001, 16'h28ff, 16'h2900};
        vectors[224] = {32'hff800001, 16'h7fc0, 16'h7fc0};
        vectors[225] = {32'h3f7fffff, 16'h3f80, 16'h3f81};
        vectors[226] = {32'h1affff97, 16'h51b5, 16'h51b6};
        vectors[227] = {32'h3e800003, 16'h3fff, 16'h4000};
        vectors[228] = {32'h273a0001, 16'h4b96, 16'h4b97};
        vectors[229] = {32'h7b800000, 16'h2180, 16'h2180};
        vectors[230] = {32'h74ffff6c, 16'h24b5, 16'h24b6};
        vectors[231] = {32'h74ffff6d, 16'h24b5, 16'h24b6};
        vectors[232] = {32'h80000001, 16'hff80, 16'hff80};
        vectors[233] = {32'h22800010, 16'h4dff, 16'h4e00};
        vectors[234] = {32'h4e80001a, 16'h37ff, 16'h3800};
        vectors[235] = {32'h087ffffc, 16'h5b00, 16'h5b01};
        vectors[236] = {32'h3c800000, 16'h4100, 16'h4100};
        vectors[237] = {32'h78498001, 16'h2310, 16'h2311};
        vectors[238] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[239] = {32'h7f800000, 16'h0000, 16'h0000};
        vectors[240] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[241] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[242] = {32'h48810180, 16'h3aff, 16'h3b00};
        vectors[243] = {32'h3f800001, 16'h3f7f, 16'h3f80};
        vectors[244] = {32'h03906df2, 16'h5d70, 16'h5d71};
        vectors[245] = {32'h6fa5ef4e, 16'h2760, 16'h2761};
        vectors[246] = {32'h00000000, 16'h7f80, 16'h7f80};
        vectors[247] = {32'h00000001, 16'h7f80, 16'h7f80};
        vectors[248] = {32'h00800000, 16'h5f00, 16'h5f00};
        vectors[249] = {32'h4ce2c521, 16'h38c0, 16'h38c1};
        vectors[250] = {32'h0e748000, 16'h5802, 16'h5803};
        vectors[251] = {32'h3f15fffe, 16'h3fa7, 16'h3fa8};
        vectors[252] = {32'h1dffffff, 16'h5035, 16'h5036};
        vectors[253] = {32'h72000000, 16'h2635, 16'h2636};
        vectors[254] = {32'h7f7fffff, 16'h1f80, 16'h1f81};
        vectors[255] = {32'h7f800000, 16'h0000, 16'h0000};
    end
endmodule
// verilator lint_on TIMESCALEMOD
