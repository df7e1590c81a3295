// Checks sin_binary32 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o sin_binary32_tb.vvp sin_binary32_tb.v sin_binary32.v && vvp sin_binary32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module sin_binary32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 17, LATENCY = 17, INTERVAL = 1;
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
    sin_binary32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
        vectors[0] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[1] = {32'hc0490fdc, 32'h34aeef4b, 32'h34aeef4c};
        vectors[2] = {32'hf9fc7dfb, 32'hbdd07bde, 32'hbdd07bdf};
        vectors[3] = {32'h8000fff7, 32'h8000fff6, 32'h8000fff7};
        vectors[4] = {32'h00000002, 32'h00000001, 32'h00000002};
        vectors[5] = {32'h59be7ab9, 32'h3f5c8974, 32'h3f5c8975};
        vectors[6] = {32'h69bffd5a, 32'hbc26c33a, 32'hbc26c33b};
        vectors[7] = {32'h69bffd5b, 32'hbf6bcc80, 32'hbf6bcc81};
        vectors[8] = {32'h3f800000, 32'h3f576aa4, 32'h3f576aa5};
        vectors[9] = {32'hc116cba5, 32'hb87be664, 32'hb87be665};
        vectors[10] = {32'h2d989f4b, 32'h2d989f4a, 32'h2d989f4b};
        vectors[11] = {32'hc0490fd9, 32'hb4d110b4, 32'hb4d110b5};
        vectors[12] = {32'h3fc90fd9, 32'h3f7fffff, 32'h3f800000};
        vectors[13] = {32'h48b3db88, 32'h3eae23bf, 32'h3eae23c0};
        vectors[14] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[15] = {32'hffc00001, 32'h7fc00000, 32'h7fc00000};
        vectors[16] = {32'h7f800000, 32'h7fc00000, 32'h7fc00000};
        vectors[17] = {32'h4096cbe3, 32'hbf7fffff, 32'hbf800000};
        vectors[18] = {32'hdb1f2fd4, 32'hbf28cdda, 32'hbf28cddb};
        vectors[19] = {32'h95fefcc1, 32'h95fefcc0, 32'h95fefcc1};
        vectors[20] = {32'h3fc90fdb, 32'h3f7fffff, 32'h3f800000};
        vectors[21] = {32'hdc07bd01, 32'h3f7e194f, 32'h3f7e1950};
        vectors[22] = {32'h5274020f, 32'hbd809d1c, 32'hbd809d1d};
        vectors[23] = {32'h52740210, 32'h3f1c61a4, 32'h3f1c61a5};
        vectors[24] = {32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[25] = {32'h40490fdb, 32'hb3bbbd2e, 32'hb3bbbd2f};
        vectors[26] = {32'hc3969bfe, 32'h3ebb2731, 32'h3ebb2732};
        vectors[27] = {32'hbfc90fdb, 32'hbf7fffff, 32'hbf800000};
        vectors[28] = {32'h5fa5b4b7, 32'hbf70daae, 32'hbf70daaf};
        vectors[29] = {32'h6eae70d3, 32'h3eaf95ba, 32'h3eaf95bb};
        vectors[30] = {32'hc0c90fdc, 32'hb52eef4b, 32'hb52eef4c};
        vectors[31] = {32'hc0c90fdd, 32'hb59777a5, 32'hb59777a6};
        vectors[32] = {32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[33] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[34] = {32'hc07b53d1, 32'h3f3504f2, 32'h3f3504f3};
        vectors[35] = {32'hf46db600, 32'hbf7cf9c1, 32'hbf7cf9c2};
        vectors[36] = {32'hbfc90fdb, 32'hbf7fffff, 32'hbf800000};
        vectors[37] = {32'hca9ef8c9, 32'hbf158652, 32'hbf158653};
        vectors[38] = {32'h3dfffffe, 32'h3dff5575, 32'h3dff5576};
        vectors[39] = {32'h3dffffff, 32'h3dff5576, 32'h3dff5577};
        vectors[40] = {32'h80000001, 32'h80000000, 32'h80000001};
        vectors[41] = {32'hc0c90fd9, 32'h355110b4, 32'h355110b5};
        vectors[42] = {32'h3255c16d, 32'h3255c16c, 32'h3255c16d};
        vectors[43] = {32'h42176e2c, 32'h3e219a58, 32'h3e219a59};
        vectors[44] = {32'hc096cbe4, 32'h3f7fffff, 32'h3f800000};
        vectors[45] = {32'hc0490fdb, 32'h33bbbd2e, 32'h33bbbd2f};
        vectors[46] = {32'hc3cbbc02, 32'h3f4e77c8, 32'h3f4e77c9};
        vectors[47] = {32'hc3cbbc03, 32'h3f4e7699, 32'h3f4e769a};
        vectors[48] = {32'hff7fffff, 32'h3f0599b3, 32'h3f0599b4};
        vectors[49] = {32'h4096cbe4, 32'hbf7fffff, 32'hbf800000};
        vectors[50] = {32'ha587ef5e, 32'ha587ef5d, 32'ha587ef5e};
        vectors[51] = {32'hc0c90fdb, 32'hb43bbd2e, 32'hb43bbd2f};
        vectors[52] = {32'hb4118eab, 32'hb4118eaa, 32'hb4118eab};
        vectors[53] = {32'h868c9747, 32'h868c9746, 32'h868c9747};
        vectors[54] = {32'hd0328530, 32'h3f7f1ff8, 32'h3f7f1ff9};
        vectors[55] = {32'hd0328531, 32'h3f7f4058, 32'h3f7f4059};
        vectors[56] = {32'h80800000, 32'h807fffff, 32'h80800000};
        vectors[57] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[58] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[59] = {32'h807fffff, 32'h807ffffe, 32'h807fffff};
        vectors[60] = {32'h00229003, 32'h00229002, 32'h00229003};
        vectors[61] = {32'h007ffffe, 32'h007ffffd, 32'h007ffffe};
        vectors[62] = {32'hbfc90fdc, 32'hbf7fffff, 32'hbf800000};
        vectors[63] = {32'hbfc90fdd, 32'hbf7fffff, 32'hbf800000};
        vectors[64] = {32'h807fffff, 32'h807ffffe, 32'h807fffff};
        vectors[65] = {32'h12ddd94d, 32'h12ddd94c, 32'h12ddd94d};
        vectors[66] = {32'h597ec400, 32'hbf1ff986, 32'hbf1ff987};
        vectors[67] = {32'hcdf3e001, 32'h3f7f7f71, 32'h3f7f7f72};
        vectors[68] = {32'h9d58c52f, 32'h9d58c52e, 32'h9d58c52f};
        vectors[69] = {32'hc096cbe6, 32'h3f7fffff, 32'h3f800000};
        vectors[70] = {32'hc0490fd9, 32'hb4d110b4, 32'hb4d110b5};
        vectors[71] = {32'hc0490fda, 32'hb4222168, 32'hb4222169};
        vectors[72] = {32'hc0000000, 32'hbf68c7b7, 32'hbf68c7b8};
        vectors[73] = {32'h1d9efffe, 32'h1d9efffd, 32'h1d9efffe};
        vectors[74] = {32'hce93d4a5, 32'h3344c150, 32'h3344c151};
        vectors[75] = {32'hc0c90fda, 32'h34a22168, 32'h34a22169};
        vectors[76] = {32'hacbf8434, 32'hacbf8433, 32'hacbf8434};
        vectors[77] = {32'h0d691ddf, 32'h0d691dde, 32'h0d691ddf};
        vectors[78] = {32'hc0c90fdb, 32'hb43bbd2e, 32'hb43bbd2f};
        vectors[79] = {32'hc0c90fdc, 32'hb52eef4b, 32'hb52eef4c};
        vectors[80] = {32'hbf7fffff, 32'hbf576aa3, 32'hbf576aa4};
        vectors[81] = {32'h9c7fffff, 32'h9c7ffffe, 32'h9c7fffff};
        vectors[82] = {32'h733424fc, 32'h3f114178, 32'h3f114179};
        vectors[83] = {32'hc67790f9, 32'h3f6dcbeb, 32'h3f6dcbec};
        vectors[84] = {32'ha3c7fffa, 32'ha3c7fff9, 32'ha3c7fffa};
        vectors[85] = {32'h20be62cc, 32'h20be62cb, 32'h20be62cc};
        vectors[86] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[87] = {32'h00000001, 32'h00000000, 32'h00000001};
        vectors[88] = {32'h7fffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[89] = {32'h3f800000, 32'h3f576aa4, 32'h3f576aa5};
        vectors[90] = {32'h392a26e4, 32'h392a26e3, 32'h392a26e4};
        vectors[91] = {32'h0822f0bd, 32'h0822f0bc, 32'h0822f0bd};
        vectors[92] = {32'h40490fdc, 32'hb4aeef4b, 32'hb4aeef4c};
        vectors[93] = {32'h40490fd9, 32'h34d110b4, 32'h34d110b5};
        vectors[94] = {32'hc0490fdd, 32'h351777a5, 32'h351777a6};
        vectors[95] = {32'hc0490fde, 32'h355777a5, 32'h355777a6};
        vectors[96] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[97] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[98] = {32'h36de279c, 32'h36de279b, 32'h36de279c};
        vectors[99] = {32'h987532e6, 32'h987532e5, 32'h987532e6};
        vectors[100] = {32'h3fc90fdb, 32'h3f7fffff, 32'h3f800000};
        vectors[101] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[102] = {32'hbf7fffff, 32'hbf576aa3, 32'hbf576aa4};
        vectors[103] = {32'hbf800000, 32'hbf576aa4, 32'hbf576aa5};
        vectors[104] = {32'h3f800000, 32'h3f576aa4, 32'h3f576aa5};
        vectors[105] = {32'h7dc8b972, 32'h3f44b42a, 32'h3f44b42b};
        vectors[106] = {32'h3fc90fdb, 32'h3f7fffff, 32'h3f800000};
        vectors[107] = {32'hedf90082, 32'h3f7cd074, 32'h3f7cd075};
        vectors[108] = {32'hcd795199, 32'h3f7fffff, 32'h3f800000};
        vectors[109] = {32'h30a92784, 32'h30a92783, 32'h30a92784};
        vectors[110] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[111] = {32'h00000001, 32'h00000000, 32'h00000001};
        vectors[112] = {32'hff800000, 32'h7fc00000, 32'h7fc00000};
        vectors[113] = {32'h40490fdc, 32'hb4aeef4b, 32'hb4aeef4c};
        vectors[114] = {32'h4b2e2603, 32'hbed938c4, 32'hbed938c5};
        vectors[115] = {32'h44497467, 32'h3f7fffff, 32'h3f800000};
        vectors[116] = {32'h40c90fdd, 32'h359777a5, 32'h359777a6};
        vectors[117] = {32'h3fc90fdb, 32'h3f7fffff, 32'h3f800000};
        vectors[118] = {32'h4902665e, 32'h339386d0, 32'h339386d1};
        vectors[119] = {32'h4902665f, 32'hbd7fd545, 32'hbd7fd546};
        vectors[120] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[121] = {32'h0b47f98c, 32'h0b47f98b, 32'h0b47f98c};
        vectors[122] = {32'h616ac000, 32'hbb2dfcaf, 32'hbb2dfcb0};
        vectors[123] = {32'h3fc90fdd, 32'h3f7fffff, 32'h3f800000};
        vectors[124] = {32'hc0490fdc, 32'h34aeef4b, 32'h34aeef4c};
        vectors[125] = {32'h4ae9fc7f, 32'hbf2811f2, 32'hbf2811f3};
        vectors[126] = {32'h32eda905, 32'h32eda904, 32'h32eda905};
        vectors[127] = {32'h32eda906, 32'h32eda905, 32'h32eda906};
        vectors[128] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[129] = {32'hbfc90fdb, 32'hbf7fffff, 32'hbf800000};
        vectors[130] = {32'hc096cbe2, 32'h3f7fffff, 32'h3f800000};
        vectors[131] = {32'h4affffff, 32'h3f4fc8cc, 32'h3f4fc8cd};
        vectors[132] = {32'h4096cbe4, 32'hbf7fffff, 32'hbf800000};
        vectors[133] = {32'hc0490fdb, 32'h33bbbd2e, 32'h33bbbd2f};
        vectors[134] = {32'h86ffc349, 32'h86ffc348, 32'h86ffc349};
        vectors[135] = {32'h86ffc34a, 32'h86ffc349, 32'h86ffc34a};
        vectors[136] = {32'h00000001, 32'h00000000, 32'h00000001};
        vectors[137] = {32'hf337a100, 32'hbf5ebd6d, 32'hbf5ebd6e};
        vectors[138] = {32'h2b394e55, 32'h2b394e54, 32'h2b394e55};
        vectors[139] = {32'h98add130, 32'h98add12f, 32'h98add130};
        vectors[140] = {32'h8bfcb446, 32'h8bfcb445, 32'h8bfcb446};
        vectors[141] = {32'h4f800001, 32'h3ec7ae0b, 32'h3ec7ae0c};
        vectors[142] = {32'hbfc90fdd, 32'hbf7fffff, 32'hbf800000};
        vectors[143] = {32'hbfc90fde, 32'hbf7fffff, 32'hbf800000};
        vectors[144] = {32'h7f7fffff, 32'hbf0599b3, 32'hbf0599b4};
        vectors[145] = {32'ha60c408e, 32'ha60c408d, 32'ha60c408e};
        vectors[146] = {32'h5c07bcd3, 32'hbf5e1d0b, 32'hbf5e1d0c};
        vectors[147] = {32'h6b05a896, 32'h3e96ebe9, 32'h3e96ebea};
        vectors[148] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[149] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[150] = {32'h00800000, 32'h007fffff, 32'h00800000};
        vectors[151] = {32'h00800001, 32'h00800000, 32'h00800001};
        vectors[152] = {32'h00800000, 32'h007fffff, 32'h00800000};
        vectors[153] = {32'h807fffff, 32'h807ffffe, 32'h807fffff};
        vectors[154] = {32'h4096cbe2, 32'hbf7fffff, 32'hbf800000};
        vectors[155] = {32'h41235ce2, 32'hbf3504f7, 32'hbf3504f8};
        vectors[156] = {32'hd53146a6, 32'h336da4f1, 32'h336da4f2};
        vectors[157] = {32'h80000002, 32'h80000001, 32'h80000002};
        vectors[158] = {32'h8582ffff, 32'h8582fffe, 32'h8582ffff};
        vectors[159] = {32'h85830000, 32'h8582ffff, 32'h85830000};
        vectors[160] = {32'h807fffff, 32'h807ffffe, 32'h807fffff};
        vectors[161] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[162] = {32'h80000041, 32'h80000040, 32'h80000041};
        vectors[163] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[164] = {32'h59363001, 32'h3e535870, 32'h3e535871};
        vectors[165] = {32'h89000003, 32'h89000002, 32'h89000003};
        vectors[166] = {32'hf2bfa09b, 32'hbefc9c12, 32'hbefc9c13};
        vectors[167] = {32'hf2bfa09c, 32'hbf5bb940, 32'hbf5bb941};
        vectors[168] = {32'hc0000000, 32'hbf68c7b7, 32'hbf68c7b8};
        vectors[169] = {32'hc096cbe6, 32'h3f7fffff, 32'h3f800000};
        vectors[170] = {32'h473f7b0e, 32'hbf34dbf0, 32'hbf34dbf1};
        vectors[171] = {32'h3fc90fda, 32'h3f7fffff, 32'h3f800000};
        vectors[172] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[173] = {32'h736dd6f9, 32'h3dc7079e, 32'h3dc7079f};
        vectors[174] = {32'h00000000, 32'h00000000, 32'h00000000};
        vectors[175] = {32'h00000001, 32'h00000000, 32'h00000001};
        vectors[176] = {32'h3f7fffff, 32'h3f576aa3, 32'h3f576aa4};
        vectors[177] = {32'h46145edf, 32'h3f77c9a4, 32'h3f77c9a5};
        vectors[178] = {32'hbb8003e9, 32'hbb8003d3, 32'hbb8003d4};
        vectors[179] = {32'he4800000, 32'hbf52890f, 32'hbf528910};
        vectors[180] = {32'h00000002, 32'h00000001, 32'h00000002};
        vectors[181] = {32'hf7584625, 32'h3f7fffff, 32'h3f800000};
        vectors[182] = {32'h80b59f6f, 32'h80b59f6e, 32'h80b59f6f};
        vectors[183] = {32'h80b59f70, 32'h80b59f6f, 32'h80b59f70};
        vectors[184] = {32'hffffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[185] = {32'h3f800000, 32'h3f576aa4, 32'h3f576aa5};
        vectors[186] = {32'h4c9a24d5, 32'hbcb1679d, 32'hbcb1679e};
        vectors[187] = {32'ha6e00000, 32'ha6dfffff, 32'ha6e00000};
        vectors[188] = {32'h7db8fcdf, 32'h3f6ba7a0, 32'h3f6ba7a1};
        vectors[189] = {32'hc0490fdb, 32'h33bbbd2e, 32'h33bbbd2f};
        vectors[190] = {32'hc71c20ea, 32'hbf7fffec, 32'hbf7fffed};
        vectors[191] = {32'hc71c20eb, 32'hbf7fff08, 32'hbf7fff09};
        vectors[192] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[193] = {32'h13cf9090, 32'h13cf908f, 32'h13cf9090};
        vectors[194] = {32'hea000000, 32'h3f7fd723, 32'h3f7fd724};
        vectors[195] = {32'hbfb210f4, 32'hbf7be13c, 32'hbf7be13d};
        vectors[196] = {32'h40490fdc, 32'hb4aeef4b, 32'hb4aeef4c};
        vectors[197] = {32'hbf800000, 32'hbf576aa4, 32'hbf576aa5};
        vectors[198] = {32'h4196cbe4, 32'h334cde2d, 32'h334cde2e};
        vectors[199] = {32'h4196cbe5, 32'h36033378, 32'h36033379};
        vectors[200] = {32'h3f800000, 32'h3f576aa4, 32'h3f576aa5};
        vectors[201] = {32'hc41f6fc7, 32'h3b5285a6, 32'h3b5285a7};
        vectors[202] = {32'h4931a4e1, 32'hbef34c7b, 32'hbef34c7c};
        vectors[203] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[204] = {32'h50df27ec, 32'h3f7f98a7, 32'h3f7f98a8};
        vectors[205] = {32'hbab23f55, 32'hbab23f51, 32'hbab23f52};
        vectors[206] = {32'h4016cbe4, 32'h3f3504f3, 32'h3f3504f4};
        vectors[207] = {32'h4016cbe5, 32'h3f3504f0, 32'h3f3504f1};
        vectors[208] = {32'hff800000, 32'h7fc00000, 32'h7fc00000};
        vectors[209] = {32'h347374ac, 32'h347374ab, 32'h347374ac};
        vectors[210] = {32'hc0490fdb, 32'h33bbbd2e, 32'h33bbbd2f};
        vectors[211] = {32'hf793c35f, 32'hbe1db0b5, 32'hbe1db0b6};
        vectors[212] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[213] = {32'h3fc90fda, 32'h3f7fffff, 32'h3f800000};
        vectors[214] = {32'h2f5bcb01, 32'h2f5bcb00, 32'h2f5bcb01};
        vectors[215] = {32'h2f5bcb02, 32'h2f5bcb01, 32'h2f5bcb02};
        vectors[216] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[217] = {32'he90b77e9, 32'hbf4d307b, 32'hbf4d307c};
        vectors[218] = {32'h00000020, 32'h0000001f, 32'h00000020};
        vectors[219] = {32'hc096cbe2, 32'h3f7fffff, 32'h3f800000};
        vectors[220] = {32'h471b1362, 32'h3f4c3933, 32'h3f4c3934};
        vectors[221] = {32'h40490fdb, 32'hb3bbbd2e, 32'hb3bbbd2f};
        vectors[222] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[223] = {32'h80000001, 32'h80000000, 32'h80000001};
        vectors[224] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[225] = {32'hbf7fffff, 32'hbf576aa3, 32'hbf576aa4};
        vectors[226] = {32'h9affff97, 32'h9affff96, 32'h9affff97};
        vectors[227] = {32'hbe800003, 32'hbe7d577c, 32'hbe7d577d};
        vectors[228] = {32'ha73a0001, 32'ha73a0000, 32'ha73a0001};
        vectors[229] = {32'h3fc90fdb, 32'h3f7fffff, 32'h3f800000};
        vectors[230] = {32'h5323e87d, 32'h3f7fc5eb, 32'h3f7fc5ec};
        vectors[231] = {32'h5323e87e, 32'hbf312b34, 32'hbf312b35};
        vectors[232] = {32'h80000001, 32'h80000000, 32'h80000001};
        vectors[233] = {32'h00000006, 32'h00000005, 32'h00000006};
        vectors[234] = {32'hce80001a, 32'h3ec1ba5e, 32'h3ec1ba5f};
        vectors[235] = {32'h74d2de59, 32'h33ba9a03, 32'h33ba9a04};
        vectors[236] = {32'h80000000, 32'h80000000, 32'h80000000};
        vectors[237] = {32'hf8498001, 32'h3ed53079, 32'h3ed5307a};
        vectors[238] = {32'h40c90fdd, 32'h359777a5, 32'h359777a6};
        vectors[239] = {32'h40c90fde, 32'h35d777a5, 32'h35d777a6};
        vectors[240] = {32'h7f7fffff, 32'hbf0599b3, 32'hbf0599b4};
        vectors[241] = {32'h40c90fdd, 32'h359777a5, 32'h359777a6};
        vectors[242] = {32'hc096cbe4, 32'h3f7fffff, 32'h3f800000};
        vectors[243] = {32'h3f800001, 32'h3f576aa5, 32'h3f576aa6};
        vectors[244] = {32'hc096cbe2, 32'h3f7fffff, 32'h3f800000};
        vectors[245] = {32'hefa5ef4e, 32'h3f4f236f, 32'h3f4f2370};
        vectors[246] = {32'hbfc90fdd, 32'hbf7fffff, 32'hbf800000};
        vectors[247] = {32'hbfc90fde, 32'hbf7fffff, 32'hbf800000};
        vectors[248] = {32'h00800000, 32'h007fffff, 32'h00800000};
        vectors[249] = {32'h4ce2c521, 32'h3f0ae651, 32'h3f0ae652};
        vectors[250] = {32'h8e748000, 32'h8e747fff, 32'h8e748000};
        vectors[251] = {32'h3f15fffe, 32'h3f0d9023, 32'h3f0d9024};
        vectors[252] = {32'hc37ce5f2, 32'hbf7fffff, 32'hbf800000};
        vectors[253] = {32'hfebdcda0, 32'h3f7fffff, 32'h3f800000};
        vectors[254] = {32'h8c98f052, 32'h8c98f051, 32'h8c98f052};
        vectors[255] = {32'h8c98f053, 32'h8c98f052, 32'h8c98f053};
    end
endmodule
// verilator lint_on TIMESCALEMOD
