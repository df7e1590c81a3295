// Checks exp_binary32 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o exp_binary32_tb.vvp exp_binary32_tb.v exp_binary32.v && vvp exp_binary32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module exp_binary32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 11, LATENCY = 11, INTERVAL = 1;
    localparam OPERAND_BITS = 32, EXPECTED_BITS = 64;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    wire out_valid;
    wire [31:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    exp_binary32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
    reg [31:0] y_lowest;
    reg [31:0] y_highest;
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
        vectors[0] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[1] = {32'hc2aeac51, 32'h007fffa5, 32'h007fffa6};
        vectors[2] = {32'hf9fc7dfb, 32'h00000000, 32'h00000001};
        vectors[3] = {32'h8000fff7, 32'h3f7fffff, 32'h3f800000};
        vectors[4] = {32'hc23dec1e, 32'h1d3504e3, 32'h1d3504e4};
        vectors[5] = {32'h59be7ab9, 32'h7f7fffff, 32'h7f800000};
        vectors[6] = {32'h69bffd5a, 32'h7f7fffff, 32'h7f800000};
        vectors[7] = {32'h69bffd5b, 32'h7f7fffff, 32'h7f800000};
        vectors[8] = {32'h3f800000, 32'h402df854, 32'h402df855};
        vectors[9] = {32'h46064ab8, 32'h7f7fffff, 32'h7f800000};
        vectors[10] = {32'h2d989f4b, 32'h3f800000, 32'h3f800001};
        vectors[11] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[12] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[13] = {32'h48b3db88, 32'h7f7fffff, 32'h7f800000};
        vectors[14] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[15] = {32'hffc00001, 32'h7fc00000, 32'h7fc00000};
        vectors[16] = {32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[17] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[18] = {32'hdb1f2fd4, 32'h00000000, 32'h00000001};
        vectors[19] = {32'h95fefcc1, 32'h3f7fffff, 32'h3f800000};
        vectors[20] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[21] = {32'hc2187e0d, 32'h23ffffe6, 32'h23ffffe7};
        vectors[22] = {32'h5274020f, 32'h7f7fffff, 32'h7f800000};
        vectors[23] = {32'h52740210, 32'h7f7fffff, 32'h7f800000};
        vectors[24] = {32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[25] = {32'h42cd704a, 32'h7f7fffff, 32'h7f800000};
        vectors[26] = {32'hc3969bfe, 32'h00000000, 32'h00000001};
        vectors[27] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[28] = {32'h5fa5b4b7, 32'h7f7fffff, 32'h7f800000};
        vectors[29] = {32'h6eae70d3, 32'h7f7fffff, 32'h7f800000};
        vectors[30] = {32'hc2055b7e, 32'h276f1a5b, 32'h276f1a5c};
        vectors[31] = {32'hc2055b7f, 32'h276f1a20, 32'h276f1a21};
        vectors[32] = {32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[33] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[34] = {32'h41c214cd, 32'h5100002c, 32'h5100002d};
        vectors[35] = {32'hf46db600, 32'h00000000, 32'h00000001};
        vectors[36] = {32'hc2b17218, 32'h001fffff, 32'h00200000};
        vectors[37] = {32'h4215b845, 32'h5a800018, 32'h5a800019};
        vectors[38] = {32'h3dfffffe, 32'h3f910b02, 32'h3f910b03};
        vectors[39] = {32'h3dffffff, 32'h3f910b02, 32'h3f910b03};
        vectors[40] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[41] = {32'hc243881d, 32'h1c322341, 32'h1c322342};
        vectors[42] = {32'h3255c16d, 32'h3f800000, 32'h3f800001};
        vectors[43] = {32'h42176e2c, 32'h5ac44e36, 32'h5ac44e37};
        vectors[44] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[45] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[46] = {32'hc3cbbc02, 32'h00000000, 32'h00000001};
        vectors[47] = {32'hc3cbbc03, 32'h00000000, 32'h00000001};
        vectors[48] = {32'hff7fffff, 32'h00000000, 32'h00000001};
        vectors[49] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[50] = {32'ha587ef5e, 32'h3f7fffff, 32'h3f800000};
        vectors[51] = {32'hc2c1a026, 32'h00000282, 32'h00000283};
        vectors[52] = {32'hb4118eab, 32'h3f7ffffd, 32'h3f7ffffe};
        vectors[53] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[54] = {32'hd0328530, 32'h00000000, 32'h00000001};
        vectors[55] = {32'hd0328531, 32'h00000000, 32'h00000001};
        vectors[56] = {32'h80800000, 32'h3f7fffff, 32'h3f800000};
        vectors[57] = {32'hc2cff1bc, 32'h00000000, 32'h00000001};
        vectors[58] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[59] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[60] = {32'h00229003, 32'h3f800000, 32'h3f800001};
        vectors[61] = {32'h007ffffe, 32'h3f800000, 32'h3f800001};
        vectors[62] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[63] = {32'h80000002, 32'h3f7fffff, 32'h3f800000};
        vectors[64] = {32'h807fffff, 32'h3f7fffff, 32'h3f800000};
        vectors[65] = {32'h12ddd94d, 32'h3f800000, 32'h3f800001};
        vectors[66] = {32'h597ec400, 32'h7f7fffff, 32'h7f800000};
        vectors[67] = {32'hcdf3e001, 32'h00000000, 32'h00000001};
        vectors[68] = {32'h9d58c52f, 32'h3f7fffff, 32'h3f800000};
        vectors[69] = {32'h80000002, 32'h3f7fffff, 32'h3f800000};
        vectors[70] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[71] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[72] = {32'hc0000000, 32'h3e0a9555, 32'h3e0a9556};
        vectors[73] = {32'h1d9efffe, 32'h3f800000, 32'h3f800001};
        vectors[74] = {32'hc2a39530, 32'h047fff0c, 32'h047fff0d};
        vectors[75] = {32'hc29d6107, 32'h06b1ea13, 32'h06b1ea14};
        vectors[76] = {32'hacbf8434, 32'h3f7fffff, 32'h3f800000};
        vectors[77] = {32'h0d691ddf, 32'h3f800000, 32'h3f800001};
        vectors[78] = {32'hc2636faf, 32'h167aae46, 32'h167aae47};
        vectors[79] = {32'hc2636fb0, 32'h167aae07, 32'h167aae08};
        vectors[80] = {32'hbf7fffff, 32'h3ebc5ab2, 32'h3ebc5ab3};
        vectors[81] = {32'h9c7fffff, 32'h3f7fffff, 32'h3f800000};
        vectors[82] = {32'h733424fc, 32'h7f7fffff, 32'h7f800000};
        vectors[83] = {32'h4261f74b, 32'h68350508, 32'h68350509};
        vectors[84] = {32'ha3c7fffa, 32'h3f7fffff, 32'h3f800000};
        vectors[85] = {32'h20be62cc, 32'h3f800000, 32'h3f800001};
        vectors[86] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[87] = {32'h00000001, 32'h3f800000, 32'h3f800001};
        vectors[88] = {32'h7fffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[89] = {32'h3f800000, 32'h402df854, 32'h402df855};
        vectors[90] = {32'h392a26e4, 32'h3f800551, 32'h3f800552};
        vectors[91] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[92] = {32'hc1902cb3, 32'h32800007, 32'h32800008};
        vectors[93] = {32'h42ba20df, 32'h7f7fffff, 32'h7f800000};
        vectors[94] = {32'h80000002, 32'h3f7fffff, 32'h3f800000};
        vectors[95] = {32'h80000003, 32'h3f7fffff, 32'h3f800000};
        vectors[96] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[97] = {32'hc60614a5, 32'h00000000, 32'h00000001};
        vectors[98] = {32'h36de279c, 32'h3f800037, 32'h3f800038};
        vectors[99] = {32'h987532e6, 32'h3f7fffff, 32'h3f800000};
        vectors[100] = {32'h412dbf17, 32'h474b27ff, 32'h474b2800};
        vectors[101] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[102] = {32'hbf7fffff, 32'h3ebc5ab2, 32'h3ebc5ab3};
        vectors[103] = {32'hbf800000, 32'h3ebc5ab1, 32'h3ebc5ab2};
        vectors[104] = {32'h3f800000, 32'h402df854, 32'h402df855};
        vectors[105] = {32'h7dc8b972, 32'h7f7fffff, 32'h7f800000};
        vectors[106] = {32'h41a151ce, 32'h4e086a61, 32'h4e086a62};
        vectors[107] = {32'hedf90082, 32'h00000000, 32'h00000001};
        vectors[108] = {32'hcd795199, 32'h00000000, 32'h00000001};
        vectors[109] = {32'h30a92784, 32'h3f800000, 32'h3f800001};
        vectors[110] = {32'h427db11e, 32'h6d3504e7, 32'h6d3504e8};
        vectors[111] = {32'h427db11f, 32'h6d350514, 32'h6d350515};
        vectors[112] = {32'hff800000, 32'h00000000, 32'h00000000};
        vectors[113] = {32'h42cff1b6, 32'h7f7fffff, 32'h7f800000};
        vectors[114] = {32'hc2b17216, 32'h0020001f, 32'h00200020};
        vectors[115] = {32'hc18aa123, 32'h32fffff7, 32'h32fffff8};
        vectors[116] = {32'h42aeac52, 32'h7e80009a, 32'h7e80009b};
        vectors[117] = {32'h42b17218, 32'h7f7fffff, 32'h7f800000};
        vectors[118] = {32'h42b17218, 32'h7f7fffff, 32'h7f800000};
        vectors[119] = {32'h42b17219, 32'h7f7fffff, 32'h7f800000};
        vectors[120] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[121] = {32'h0b47f98c, 32'h3f800000, 32'h3f800001};
        vectors[122] = {32'h616ac000, 32'h7f7fffff, 32'h7f800000};
        vectors[123] = {32'h42b1721a, 32'h7f7fffff, 32'h7f800000};
        vectors[124] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[125] = {32'h4ae9fc7f, 32'h7f7fffff, 32'h7f800000};
        vectors[126] = {32'h32eda905, 32'h3f800000, 32'h3f800001};
        vectors[127] = {32'h32eda906, 32'h3f800000, 32'h3f800001};
        vectors[128] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[129] = {32'hbfddce9e, 32'h3e3504f3, 32'h3e3504f4};
        vectors[130] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[131] = {32'h4affffff, 32'h7f7fffff, 32'h7f800000};
        vectors[132] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[133] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[134] = {32'h86ffc349, 32'h3f7fffff, 32'h3f800000};
        vectors[135] = {32'h86ffc34a, 32'h3f7fffff, 32'h3f800000};
        vectors[136] = {32'h00000001, 32'h3f800000, 32'h3f800001};
        vectors[137] = {32'hf337a100, 32'h00000000, 32'h00000001};
        vectors[138] = {32'h2b394e55, 32'h3f800000, 32'h3f800001};
        vectors[139] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[140] = {32'h8bfcb446, 32'h3f7fffff, 32'h3f800000};
        vectors[141] = {32'h4f800001, 32'h7f7fffff, 32'h7f800000};
        vectors[142] = {32'hc11658fa, 32'h38ae0dee, 32'h38ae0def};
        vectors[143] = {32'hc11658fb, 32'h38ae0de3, 32'h38ae0de4};
        vectors[144] = {32'h7f7fffff, 32'h7f7fffff, 32'h7f800000};
        vectors[145] = {32'ha60c408e, 32'h3f7fffff, 32'h3f800000};
        vectors[146] = {32'h42d15231, 32'h7f7fffff, 32'h7f800000};
        vectors[147] = {32'h6b05a896, 32'h7f7fffff, 32'h7f800000};
        vectors[148] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[149] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[150] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[151] = {32'h00000001, 32'h3f800000, 32'h3f800001};
        vectors[152] = {32'h00800000, 32'h3f800000, 32'h3f800001};
        vectors[153] = {32'h807fffff, 32'h3f7fffff, 32'h3f800000};
        vectors[154] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[155] = {32'h4115b844, 32'h463504f0, 32'h463504f1};
        vectors[156] = {32'hc2ce8ed0, 32'h00000000, 32'h00000001};
        vectors[157] = {32'h80000002, 32'h3f7fffff, 32'h3f800000};
        vectors[158] = {32'h8582ffff, 32'h3f7fffff, 32'h3f800000};
        vectors[159] = {32'h85830000, 32'h3f7fffff, 32'h3f800000};
        vectors[160] = {32'h807fffff, 32'h3f7fffff, 32'h3f800000};
        vectors[161] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[162] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[163] = {32'h41c4da93, 32'h513504fc, 32'h513504fd};
        vectors[164] = {32'h59363001, 32'h7f7fffff, 32'h7f800000};
        vectors[165] = {32'h89000003, 32'h3f7fffff, 32'h3f800000};
        vectors[166] = {32'hc1b437e0, 32'h2f3504fa, 32'h2f3504fb};
        vectors[167] = {32'hc1b437e1, 32'h2f3504e4, 32'h2f3504e5};
        vectors[168] = {32'hc0000000, 32'h3e0a9555, 32'h3e0a9556};
        vectors[169] = {32'h80000002, 32'h3f7fffff, 32'h3f800000};
        vectors[170] = {32'hc2aeac4e, 32'h00800065, 32'h00800066};
        vectors[171] = {32'h4239b570, 32'h60fc85d3, 32'h60fc85d4};
        vectors[172] = {32'hc3af8a1e, 32'h00000000, 32'h00000001};
        vectors[173] = {32'h736dd6f9, 32'h7f7fffff, 32'h7f800000};
        vectors[174] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[175] = {32'h00000001, 32'h3f800000, 32'h3f800001};
        vectors[176] = {32'h3f7fffff, 32'h402df853, 32'h402df854};
        vectors[177] = {32'h46145edf, 32'h7f7fffff, 32'h7f800000};
        vectors[178] = {32'hbb8003e9, 32'h3f7f0078, 32'h3f7f0079};
        vectors[179] = {32'he4800000, 32'h00000000, 32'h00000001};
        vectors[180] = {32'h42aeac50, 32'h7e80001a, 32'h7e80001b};
        vectors[181] = {32'hc2b2d4fe, 32'h000ffff1, 32'h000ffff2};
        vectors[182] = {32'h80b59f6f, 32'h3f7fffff, 32'h3f800000};
        vectors[183] = {32'h80b59f70, 32'h3f7fffff, 32'h3f800000};
        vectors[184] = {32'hffffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[185] = {32'h3f800000, 32'h402df854, 32'h402df855};
        vectors[186] = {32'h4c9a24d5, 32'h7f7fffff, 32'h7f800000};
        vectors[187] = {32'ha6e00000, 32'h3f7fffff, 32'h3f800000};
        vectors[188] = {32'h7db8fcdf, 32'h7f7fffff, 32'h7f800000};
        vectors[189] = {32'hc2b4e952, 32'h0005a828, 32'h0005a829};
        vectors[190] = {32'hc71c20ea, 32'h00000000, 32'h00000001};
        vectors[191] = {32'hc71c20eb, 32'h00000000, 32'h00000001};
        vectors[192] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[193] = {32'h13cf9090, 32'h3f800000, 32'h3f800001};
        vectors[194] = {32'hea000000, 32'h00000000, 32'h00000001};
        vectors[195] = {32'hbfb210f4, 32'h3e7ec30c, 32'h3e7ec30d};
        vectors[196] = {32'h42ce8ed1, 32'h7f7fffff, 32'h7f800000};
        vectors[197] = {32'hbf800000, 32'h3ebc5ab1, 32'h3ebc5ab2};
        vectors[198] = {32'hc2a0cf66, 32'h057fffdc, 32'h057fffdd};
        vectors[199] = {32'hc2a0cf67, 32'h057fff5c, 32'h057fff5d};
        vectors[200] = {32'h3f800000, 32'h402df854, 32'h402df855};
        vectors[201] = {32'hc2b17218, 32'h001fffff, 32'h00200000};
        vectors[202] = {32'h4931a4e1, 32'h7f7fffff, 32'h7f800000};
        vectors[203] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[204] = {32'h50df27ec, 32'h7f7fffff, 32'h7f800000};
        vectors[205] = {32'hbab23f55, 32'h3f7fa6ef, 32'h3f7fa6f0};
        vectors[206] = {32'hc1f13743, 32'h29b50133, 32'h29b50134};
        vectors[207] = {32'hc1f13744, 32'h29b5011c, 32'h29b5011d};
        vectors[208] = {32'hff800000, 32'h00000000, 32'h00000000};
        vectors[209] = {32'h347374ac, 32'h3f800001, 32'h3f800002};
        vectors[210] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[211] = {32'hf793c35f, 32'h00000000, 32'h00000001};
        vectors[212] = {32'hc24e8ed0, 32'h1a3504ee, 32'h1a3504ef};
        vectors[213] = {32'h42b17217, 32'h7f7fff84, 32'h7f7fff85};
        vectors[214] = {32'h2f5bcb01, 32'h3f800000, 32'h3f800001};
        vectors[215] = {32'h2f5bcb02, 32'h3f800000, 32'h3f800001};
        vectors[216] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[217] = {32'he90b77e9, 32'h00000000, 32'h00000001};
        vectors[218] = {32'h00000020, 32'h3f800000, 32'h3f800001};
        vectors[219] = {32'hc2b17216, 32'h0020001f, 32'h00200020};
        vectors[220] = {32'hc25dce9e, 32'h177ffffd, 32'h177ffffe};
        vectors[221] = {32'h00000000, 32'h3f800000, 32'h3f800000};
        vectors[222] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[223] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[224] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[225] = {32'hbf7fffff, 32'h3ebc5ab2, 32'h3ebc5ab3};
        vectors[226] = {32'h9affff97, 32'h3f7fffff, 32'h3f800000};
        vectors[227] = {32'hbe800003, 32'h3f475f7b, 32'h3f475f7c};
        vectors[228] = {32'ha73a0001, 32'h3f7fffff, 32'h3f800000};
        vectors[229] = {32'h429acb7b, 32'h774a5fab, 32'h774a5fac};
        vectors[230] = {32'hc2782567, 32'h12b50bc2, 32'h12b50bc3};
        vectors[231] = {32'hc2782568, 32'h12b50b95, 32'h12b50b96};
        vectors[232] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[233] = {32'h42cff1b7, 32'h7f7fffff, 32'h7f800000};
        vectors[234] = {32'hce80001a, 32'h00000000, 32'h00000001};
        vectors[235] = {32'hc2102cb2, 32'h2580002f, 32'h25800030};
        vectors[236] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[237] = {32'hf8498001, 32'h00000000, 32'h00000001};
        vectors[238] = {32'h42ba6c9a, 32'h7f7fffff, 32'h7f800000};
        vectors[239] = {32'h42ba6c9b, 32'h7f7fffff, 32'h7f800000};
        vectors[240] = {32'h7f7fffff, 32'h7f7fffff, 32'h7f800000};
        vectors[241] = {32'h42aeac52, 32'h7e80009a, 32'h7e80009b};
        vectors[242] = {32'h80000000, 32'h3f800000, 32'h3f800000};
        vectors[243] = {32'h3f800001, 32'h402df855, 32'h402df856};
        vectors[244] = {32'hc20515c0, 32'h277ff47e, 32'h277ff47f};
        vectors[245] = {32'hefa5ef4e, 32'h00000000, 32'h00000001};
        vectors[246] = {32'hc2b1721a, 32'h001fffdf, 32'h001fffe0};
        vectors[247] = {32'hc2b1721b, 32'h001fffcf, 32'h001fffd0};
        vectors[248] = {32'h00800000, 32'h3f800000, 32'h3f800001};
        vectors[249] = {32'h4ce2c521, 32'h7f7fffff, 32'h7f800000};
        vectors[250] = {32'h8e748000, 32'h3f7fffff, 32'h3f800000};
        vectors[251] = {32'h3f15fffe, 32'h3fe5f96c, 32'h3fe5f96d};
        vectors[252] = {32'h42a2e3bc, 32'h7a3504f3, 32'h7a3504f4};
        vectors[253] = {32'h465ed1db, 32'h7f7fffff, 32'h7f800000};
        vectors[254] = {32'h80000001, 32'h3f7fffff, 32'h3f800000};
        vectors[255] = {32'h80000002, 32'h3f7fffff, 32'h3f800000};
    end
endmodule
// verilator lint_on TIMESCALEMOD
