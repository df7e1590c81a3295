// Checks rsqrt_binary32 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o rsqrt_binary32_tb.vvp rsqrt_binary32_tb.v rsqrt_binary32.v && vvp rsqrt_binary32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module rsqrt_binary32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 7, LATENCY = 7, INTERVAL = 1;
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
    rsqrt_binary32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
        vectors[0] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[1] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[2] = {32'hf9fc7dfb, 32'h7fc00000, 32'h7fc00000};
        vectors[3] = {32'h0000fff7, 32'h7f800000, 32'h7f800000};
        vectors[4] = {32'h18ffffef, 32'h52b504f9, 32'h52b504fa};
        vectors[5] = {32'h59be7ab9, 32'h3251db15, 32'h3251db16};
        vectors[6] = {32'h69bffd5a, 32'h2a51075c, 32'h2a51075d};
        vectors[7] = {32'h69bffd5b, 32'h2a51075c, 32'h2a51075d};
        vectors[8] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[9] = {32'h62800000, 32'h2e000000, 32'h2e000000};
        vectors[10] = {32'h2d989f4b, 32'h486a713c, 32'h486a713d};
        vectors[11] = {32'h7f7ffffd, 32'h1f800000, 32'h1f800001};
        vectors[12] = {32'h0b2defba, 32'h599b496e, 32'h599b496f};
        vectors[13] = {32'h48b3db88, 32'h3ad7f6b0, 32'h3ad7f6b1};
        vectors[14] = {32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[15] = {32'h7fc00001, 32'h7fc00000, 32'h7fc00000};
        vectors[16] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[17] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[18] = {32'h5b1f2fd4, 32'h31a25256, 32'h31a25257};
        vectors[19] = {32'h15fefcc1, 32'h543560e1, 32'h543560e2};
        vectors[20] = {32'h0b674da7, 32'h5986a8fd, 32'h5986a8fe};
        vectors[21] = {32'h7400001c, 32'h253504df, 32'h253504e0};
        vectors[22] = {32'h5274020f, 32'h36031b8b, 32'h36031b8c};
        vectors[23] = {32'h52740210, 32'h36031b8b, 32'h36031b8c};
        vectors[24] = {32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[25] = {32'h7f7ffffd, 32'h1f800000, 32'h1f800001};
        vectors[26] = {32'hc3969bfe, 32'h7fc00000, 32'h7fc00000};
        vectors[27] = {32'h1fa6e8ca, 32'h4f602f1b, 32'h4f602f1c};
        vectors[28] = {32'h5fa5b4b7, 32'h2f60ff20, 32'h2f60ff21};
        vectors[29] = {32'h6eae70d3, 32'h27db4a85, 32'h27db4a86};
        vectors[30] = {32'h6f92ba9f, 32'h276f1aa5, 32'h276f1aa6};
        vectors[31] = {32'h6f92baa0, 32'h276f1aa4, 32'h276f1aa5};
        vectors[32] = {32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[33] = {32'h6b800000, 32'h29800000, 32'h29800000};
        vectors[34] = {32'h27ffffff, 32'h4b3504f3, 32'h4b3504f4};
        vectors[35] = {32'h746db600, 32'h2504d533, 32'h2504d534};
        vectors[36] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[37] = {32'ha97ffffb, 32'h7fc00000, 32'h7fc00000};
        vectors[38] = {32'h3dfffffe, 32'h403504f3, 32'h403504f4};
        vectors[39] = {32'h3dffffff, 32'h403504f3, 32'h403504f4};
        vectors[40] = {32'h80000001, 32'hff800000, 32'hff800000};
        vectors[41] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[42] = {32'h3255c16d, 32'h460c1413, 32'h460c1414};
        vectors[43] = {32'h42176e2c, 32'h3e266d48, 32'h3e266d49};
        vectors[44] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[45] = {32'h6ac4a079, 32'h29ce8c99, 32'h29ce8c9a};
        vectors[46] = {32'hc3cbbc02, 32'h7fc00000, 32'h7fc00000};
        vectors[47] = {32'hc3cbbc03, 32'h7fc00000, 32'h7fc00000};
        vectors[48] = {32'hff7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[49] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[50] = {32'h2587ef5e, 32'h4c786a73, 32'h4c786a74};
        vectors[51] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[52] = {32'h34118eab, 32'h4529c051, 32'h4529c052};
        vectors[53] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[54] = {32'h50328530, 32'h371947be, 32'h371947bf};
        vectors[55] = {32'h50328531, 32'h371947bd, 32'h371947be};
        vectors[56] = {32'h80800000, 32'h7fc00000, 32'h7fc00000};
        vectors[57] = {32'h64800005, 32'h2cfffffb, 32'h2cfffffc};
        vectors[58] = {32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[59] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[60] = {32'h00229003, 32'h7f800000, 32'h7f800000};
        vectors[61] = {32'h007ffffe, 32'h7f800000, 32'h7f800000};
        vectors[62] = {32'h3cfd9f89, 32'h40b5dd95, 32'h40b5dd96};
        vectors[63] = {32'h3cfd9f8a, 32'h40b5dd95, 32'h40b5dd96};
        vectors[64] = {32'h807fffff, 32'hff800000, 32'hff800000};
        vectors[65] = {32'h12ddd94d, 32'h55c2742a, 32'h55c2742b};
        vectors[66] = {32'h597ec400, 32'h32804f49, 32'h32804f4a};
        vectors[67] = {32'h4df3e001, 32'h383976f7, 32'h383976f8};
        vectors[68] = {32'h1d58c52f, 32'h508b19d8, 32'h508b19d9};
        vectors[69] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[70] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[71] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[72] = {32'hc0000000, 32'h7fc00000, 32'h7fc00000};
        vectors[73] = {32'h1d9efffe, 32'h5065b13a, 32'h5065b13b};
        vectors[74] = {32'h4d7ffffe, 32'h38800000, 32'h38800001};
        vectors[75] = {32'h7f7ffffd, 32'h1f800000, 32'h1f800001};
        vectors[76] = {32'hacbf8434, 32'h7fc00000, 32'h7fc00000};
        vectors[77] = {32'h0d691ddf, 32'h588622a6, 32'h588622a7};
        vectors[78] = {32'hff7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[79] = {32'hff800000, 32'h7fc00000, 32'h7fc00000};
        vectors[80] = {32'hbf7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[81] = {32'h9c7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[82] = {32'h733424fc, 32'h25989672, 32'h25989673};
        vectors[83] = {32'h1b7fff0a, 32'h5180003d, 32'h5180003e};
        vectors[84] = {32'h23c7fffa, 32'h4d4ccccf, 32'h4d4cccd0};
        vectors[85] = {32'h20be62cc, 32'h4ed1e844, 32'h4ed1e845};
        vectors[86] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[87] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[88] = {32'h7fffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[89] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[90] = {32'h392a26e4, 32'h429d0119, 32'h429d011a};
        vectors[91] = {32'h7f7ffffd, 32'h1f800000, 32'h1f800001};
        vectors[92] = {32'h3f7ffffd, 32'h3f800000, 32'h3f800001};
        vectors[93] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[94] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[95] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[96] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[97] = {32'h3680000e, 32'h43fffff2, 32'h43fffff3};
        vectors[98] = {32'h36de279c, 32'h43c251e1, 32'h43c251e2};
        vectors[99] = {32'h187532e6, 32'h5302c9f2, 32'h5302c9f3};
        vectors[100] = {32'h2fcb3fe9, 32'h474b27fb, 32'h474b27fc};
        vectors[101] = {32'h30800000, 32'h47000000, 32'h47000000};
        vectors[102] = {32'h3f7fffff, 32'h3f800000, 32'h3f800001};
        vectors[103] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[104] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[105] = {32'h7dc8b972, 32'h204c6e1b, 32'h204c6e1c};
        vectors[106] = {32'h22616389, 32'h4e086a5f, 32'h4e086a60};
        vectors[107] = {32'h6df90082, 32'h28378ba0, 32'h28378ba1};
        vectors[108] = {32'hcd795199, 32'h7fc00000, 32'h7fc00000};
        vectors[109] = {32'h30a92784, 32'h46deb0fc, 32'h46deb0fd};
        vectors[110] = {32'h37ffffea, 32'h433504fa, 32'h433504fb};
        vectors[111] = {32'h37ffffeb, 32'h433504fa, 32'h433504fb};
        vectors[112] = {32'hff800000, 32'h7fc00000, 32'h7fc00000};
        vectors[113] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[114] = {32'h0effffc3, 32'h57b50508, 32'h57b50509};
        vectors[115] = {32'h377ffff1, 32'h43800003, 32'h43800004};
        vectors[116] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[117] = {32'h00000002, 32'h7f800000, 32'h7f800000};
        vectors[118] = {32'h7b000000, 32'h21b504f3, 32'h21b504f4};
        vectors[119] = {32'h7b000001, 32'h21b504f2, 32'h21b504f3};
        vectors[120] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[121] = {32'h0b47f98c, 32'h5990d318, 32'h5990d319};
        vectors[122] = {32'h616ac000, 32'h2e85aafc, 32'h2e85aafd};
        vectors[123] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[124] = {32'h7f7ffffe, 32'h1f800000, 32'h1f800001};
        vectors[125] = {32'h4ae9fc7f, 32'h39bd57dc, 32'h39bd57dd};
        vectors[126] = {32'h32eda905, 32'h45bbdfbe, 32'h45bbdfbf};
        vectors[127] = {32'h32eda906, 32'h45bbdfbe, 32'h45bbdfbf};
        vectors[128] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[129] = {32'h30fffffe, 32'h46b504f3, 32'h46b504f4};
        vectors[130] = {32'h00000001, 32'h7f800000, 32'h7f800000};
        vectors[131] = {32'h4affffff, 32'h39b504f3, 32'h39b504f4};
        vectors[132] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[133] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[134] = {32'h06ffc349, 32'h5bb51a6e, 32'h5bb51a6f};
        vectors[135] = {32'h06ffc34a, 32'h5bb51a6d, 32'h5bb51a6e};
        vectors[136] = {32'h00000001, 32'h7f800000, 32'h7f800000};
        vectors[137] = {32'h7337a100, 32'h2597220f, 32'h25972210};
        vectors[138] = {32'h2b394e55, 32'h49967295, 32'h49967296};
        vectors[139] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[140] = {32'h0bfcb446, 32'h59363229, 32'h5936322a};
        vectors[141] = {32'h4f800001, 32'h377fffff, 32'h37800000};
        vectors[142] = {32'h31ecae35, 32'h463c4330, 32'h463c4331};
        vectors[143] = {32'h31ecae36, 32'h463c432f, 32'h463c4330};
        vectors[144] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[145] = {32'h260c408e, 32'h4c2cee92, 32'h4c2cee93};
        vectors[146] = {32'h69fffffc, 32'h2a3504f4, 32'h2a3504f5};
        vectors[147] = {32'h6b05a896, 32'h29b12566, 32'h29b12567};
        vectors[148] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[149] = {32'h33800000, 32'h45800000, 32'h45800000};
        vectors[150] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[151] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[152] = {32'h00800000, 32'h5f000000, 32'h5f000000};
        vectors[153] = {32'h007fffff, 32'h7f800000, 32'h7f800000};
        vectors[154] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[155] = {32'h5e80000f, 32'h2ffffff1, 32'h2ffffff2};
        vectors[156] = {32'h37800035, 32'h437fffcb, 32'h437fffcc};
        vectors[157] = {32'h00000002, 32'h7f800000, 32'h7f800000};
        vectors[158] = {32'h0582ffff, 32'h5c7d0d3e, 32'h5c7d0d3f};
        vectors[159] = {32'h05830000, 32'h5c7d0d3d, 32'h5c7d0d3e};
        vectors[160] = {32'h807fffff, 32'hff800000, 32'hff800000};
        vectors[161] = {32'h67800000, 32'h2b800000, 32'h2b800000};
        vectors[162] = {32'hff7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[163] = {32'hf0fffffe, 32'h7fc00000, 32'h7fc00000};
        vectors[164] = {32'h59363001, 32'h3297bace, 32'h3297bacf};
        vectors[165] = {32'h89000003, 32'h7fc00000, 32'h7fc00000};
        vectors[166] = {32'h4a800013, 32'h39ffffed, 32'h39ffffee};
        vectors[167] = {32'h4a800014, 32'h39ffffec, 32'h39ffffed};
        vectors[168] = {32'hc0000000, 32'h7fc00000, 32'h7fc00000};
        vectors[169] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[170] = {32'h6a80000c, 32'h29fffff4, 32'h29fffff5};
        vectors[171] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[172] = {32'h327fffcc, 32'h4600000d, 32'h4600000e};
        vectors[173] = {32'h736dd6f9, 32'h2584cbfd, 32'h2584cbfe};
        vectors[174] = {32'h0f800000, 32'h57800000, 32'h57800000};
        vectors[175] = {32'h0f800001, 32'h577fffff, 32'h57800000};
        vectors[176] = {32'h3f7fffff, 32'h3f800000, 32'h3f800001};
        vectors[177] = {32'h46145edf, 32'h3c28225a, 32'h3c28225b};
        vectors[178] = {32'h3b8003e9, 32'h417ffc17, 32'h417ffc18};
        vectors[179] = {32'h64800000, 32'h2d000000, 32'h2d000000};
        vectors[180] = {32'h5effffff, 32'h2fb504f3, 32'h2fb504f4};
        vectors[181] = {32'h75ffff9f, 32'h24350515, 32'h24350516};
        vectors[182] = {32'h00b59f6f, 32'h5ed6e95c, 32'h5ed6e95d};
        vectors[183] = {32'h00b59f70, 32'h5ed6e95b, 32'h5ed6e95c};
        vectors[184] = {32'hffffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[185] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[186] = {32'h4c9a24d5, 32'h38e94845, 32'h38e94846};
        vectors[187] = {32'h26e00000, 32'h4bc1848f, 32'h4bc18490};
        vectors[188] = {32'h7db8fcdf, 32'h2054f2ab, 32'h2054f2ac};
        vectors[189] = {32'h5c80000c, 32'h30fffff4, 32'h30fffff5};
        vectors[190] = {32'h471c20ea, 32'h3ba3e758, 32'h3ba3e759};
        vectors[191] = {32'h471c20eb, 32'h3ba3e758, 32'h3ba3e759};
        vectors[192] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[193] = {32'h13cf9090, 32'h5549088c, 32'h5549088d};
        vectors[194] = {32'h6a000000, 32'h2a3504f3, 32'h2a3504f4};
        vectors[195] = {32'h3fb210f4, 32'h3f590c14, 32'h3f590c15};
        vectors[196] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[197] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[198] = {32'h7a000006, 32'h223504ee, 32'h223504ef};
        vectors[199] = {32'h7a000007, 32'h223504ee, 32'h223504ef};
        vectors[200] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[201] = {32'h897fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[202] = {32'h4931a4e1, 32'h3a99a865, 32'h3a99a866};
        vectors[203] = {32'h49800000, 32'h3a800000, 32'h3a800000};
        vectors[204] = {32'h50df27ec, 32'h36c1e229, 32'h36c1e22a};
        vectors[205] = {32'h3ab23f55, 32'h41d8efd6, 32'h41d8efd7};
        vectors[206] = {32'h18000001, 32'h533504f2, 32'h533504f3};
        vectors[207] = {32'h18000002, 32'h533504f1, 32'h533504f2};
        vectors[208] = {32'hff800000, 32'h7fc00000, 32'h7fc00000};
        vectors[209] = {32'h347374ac, 32'h45034198, 32'h45034199};
        vectors[210] = {32'hff7ffffd, 32'h7fc00000, 32'h7fc00000};
        vectors[211] = {32'h7793c35f, 32'h236e4410, 32'h236e4411};
        vectors[212] = {32'h2b00000b, 32'h49b504eb, 32'h49b504ec};
        vectors[213] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[214] = {32'h2f5bcb01, 32'h478a2421, 32'h478a2422};
        vectors[215] = {32'h2f5bcb02, 32'h478a2421, 32'h478a2422};
        vectors[216] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[217] = {32'h690b77e9, 32'h2aad6aca, 32'h2aad6acb};
        vectors[218] = {32'h00000020, 32'h7f800000, 32'h7f800000};
        vectors[219] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[220] = {32'h0080000d, 32'h5efffff3, 32'h5efffff4};
        vectors[221] = {32'h7f7ffffd, 32'h1f800000, 32'h1f800001};
        vectors[222] = {32'h6c800000, 32'h29000000, 32'h29000000};
        vectors[223] = {32'h6c800001, 32'h28ffffff, 32'h29000000};
        vectors[224] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[225] = {32'h3f7fffff, 32'h3f800000, 32'h3f800001};
        vectors[226] = {32'h1affff97, 32'h51b50518, 32'h51b50519};
        vectors[227] = {32'h3e800003, 32'h3ffffffd, 32'h3ffffffe};
        vectors[228] = {32'h273a0001, 32'h4b962aa8, 32'h4b962aa9};
        vectors[229] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[230] = {32'h74ffff6c, 32'h24b50527, 32'h24b50528};
        vectors[231] = {32'h74ffff6d, 32'h24b50527, 32'h24b50528};
        vectors[232] = {32'h80000001, 32'hff800000, 32'hff800000};
        vectors[233] = {32'h22800010, 32'h4dfffff0, 32'h4dfffff1};
        vectors[234] = {32'h4e80001a, 32'h37ffffe6, 32'h37ffffe7};
        vectors[235] = {32'h087ffffc, 32'h5b000001, 32'h5b000002};
        vectors[236] = {32'h3c800000, 32'h41000000, 32'h41000000};
        vectors[237] = {32'h78498001, 32'h23104683, 32'h23104684};
        vectors[238] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[239] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[240] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[241] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[242] = {32'h2a7fffff, 32'h4a000000, 32'h4a000001};
        vectors[243] = {32'h3f800001, 32'h3f7fffff, 32'h3f800000};
        vectors[244] = {32'h0f7fe83e, 32'h578005f0, 32'h578005f1};
        vectors[245] = {32'h6fa5ef4e, 32'h2760d764, 32'h2760d765};
        vectors[246] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[247] = {32'h00000001, 32'h7f800000, 32'h7f800000};
        vectors[248] = {32'h00800000, 32'h5f000000, 32'h5f000000};
        vectors[249] = {32'h4ce2c521, 32'h38c0550e, 32'h38c0550f};
        vectors[250] = {32'h0e748000, 32'h5802f9c3, 32'h5802f9c4};
        vectors[251] = {32'h3f15fffe, 32'h3fa737f0, 32'h3fa737f1};
        vectors[252] = {32'h1dffffff, 32'h503504f3, 32'h503504f4};
        vectors[253] = {32'h72000000, 32'h263504f3, 32'h263504f4};
        vectors[254] = {32'h7f7fffff, 32'h1f800000, 32'h1f800001};
        vectors[255] = {32'h7f800000, 32'h00000000, 32'h00000000};
    end
endmodule
// verilator lint_on TIMESCALEMOD
