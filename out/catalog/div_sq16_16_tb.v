// Checks div_sq16_16 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o div_sq16_16_tb.vvp div_sq16_16_tb.v div_sq16_16.v && vvp div_sq16_16_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module div_sq16_16_tb;
    localparam COUNT = 256, LEAST_LATENCY = 18, LATENCY = 18, INTERVAL = 1;
    localparam OPERAND_BITS = 64, EXPECTED_BITS = 64;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    reg [31:0] b = 0;
    reg out_ready = 1;
    reg flush = 0;
    wire in_ready;
    wire out_valid;
    wire [31:0] y;
    div_sq16_16 dut(.aclk(clk), .aresetn(~rst), .s_axis_tvalid(in_valid), .s_axis_tdata({b, a}),
        .m_axis_tready(out_ready), .flush(flush), .s_axis_tready(in_ready),
        .m_axis_tvalid(out_valid), .m_axis_tdata(y));

    // One cycle of reset.
    always @(posedge clk) rst <= 0;

    reg [VECTOR_BITS-1:0] vectors [0:COUNT-1];
    reg [32-1:0] sent = 0, seen = 0;
    integer cycle = 0;

    // Operations, with gaps. Each stays on offer until it is taken.
    always @(posedge clk) begin
        cycle <= cycle + 1;
        // Now and then, results are refused for long enough to fill the unit.
        out_ready <= cycle / (2 * LATENCY + 4) % 3 != 2;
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
        // a, b, y_lowest, y_highest
        vectors[0] = {32'h00000000, 32'h00000000, 32'h7fffffff, 32'h7fffffff};
        vectors[1] = {32'h7ff93001, 32'hffff000e, 32'h80000000, 32'h80000000};
        vectors[2] = {32'h7e0d0e1b, 32'habc8dc9c, 32'hfffe80d4, 32'hfffe80d4};
        vectors[3] = {32'hffffc023, 32'h0f680401, 32'hfffffffc, 32'hfffffffc};
        vectors[4] = {32'hf5da29ba, 32'h66ff0509, 32'hffffe6c7, 32'hffffe6c7};
        vectors[5] = {32'hff218126, 32'hfffed0d5, 32'h00bbe0fd, 32'h00bbe0fd};
        vectors[6] = {32'h00000341, 32'h79e00001, 32'h00000000, 32'h00000000};
        vectors[7] = {32'h00000342, 32'h79e00001, 32'h00000000, 32'h00000000};
        vectors[8] = {32'h00010000, 32'h00010000, 32'h00010000, 32'h00010000};
        vectors[9] = {32'h17ea84a7, 32'ha26c56ad, 32'hffffbe93, 32'hffffbe93};
        vectors[10] = {32'hfffffb85, 32'h00000001, 32'hfb850000, 32'hfb850000};
        vectors[11] = {32'hffffb54d, 32'hb54cf240, 32'h00000001, 32'h00000001};
        vectors[12] = {32'h52650d78, 32'hffff29e6, 32'h9d7b28b3, 32'h9d7b28b3};
        vectors[13] = {32'hffffff48, 32'hf64f0cb3, 32'h00000000, 32'h00000000};
        vectors[14] = {32'h7fffffff, 32'hffffff51, 32'h80000000, 32'h80000000};
        vectors[15] = {32'h80000000, 32'hffffff51, 32'h7fffffff, 32'h7fffffff};
        vectors[16] = {32'h7fffffff, 32'h7fffffff, 32'h00010000, 32'h00010000};
        vectors[17] = {32'he3c00001, 32'h00003880, 32'h80000005, 32'h80000005};
        vectors[18] = {32'h00051c9b, 32'he54f39fb, 32'hffffffcf, 32'hffffffcf};
        vectors[19] = {32'hffffe99b, 32'h9bbdd248, 32'h00000000, 32'h00000000};
        vectors[20] = {32'ha4f8296a, 32'h0002ee00, 32'he0ed9f8b, 32'he0ed9f8b};
        vectors[21] = {32'hfff60000, 32'hffe8c000, 32'h00006e1c, 32'h00006e1c};
        vectors[22] = {32'h000006b9, 32'h0008ec75, 32'h000000c1, 32'h000000c1};
        vectors[23] = {32'h000006ba, 32'h0008ec75, 32'h000000c1, 32'h000000c1};
        vectors[24] = {32'h7fffffff, 32'h80000000, 32'hffff0000, 32'hffff0000};
        vectors[25] = {32'h000098a8, 32'h573cc280, 32'h00000002, 32'h00000002};
        vectors[26] = {32'hd8000088, 32'h00001819, 32'h80000000, 32'h80000000};
        vectors[27] = {32'h48d7e240, 32'hff1c5d39, 32'hffae1488, 32'hffae1488};
        vectors[28] = {32'h4cc139ac, 32'h00402d46, 32'h01322c51, 32'h01322c51};
        vectors[29] = {32'h5ce13279, 32'h07337add, 32'h000ce5e3, 32'h000ce5e3};
        vectors[30] = {32'hff8091fa, 32'hb631cc00, 32'h000001ba, 32'h000001ba};
        vectors[31] = {32'hff8091fb, 32'hb631cc00, 32'h000001ba, 32'h000001ba};
        vectors[32] = {32'h00000001, 32'h00000001, 32'h00010000, 32'h00010000};
        vectors[33] = {32'hf9fa0d5c, 32'h024c0000, 32'hfffd60ad, 32'hfffd60ad};
        vectors[34] = {32'h22ddaafc, 32'h9fefb1dd, 32'hffffa316, 32'hffffa316};
        vectors[35] = {32'h98000000, 32'he6000002, 32'h00040000, 32'h00040000};
        vectors[36] = {32'h80000061, 32'h00010000, 32'h80000061, 32'h80000061};
        vectors[37] = {32'hf8cfa392, 32'h9a08c91f, 32'h0000120d, 32'h0000120d};
        vectors[38] = {32'hff000001, 32'hbfffea6b, 32'h00000400, 32'h00000400};
        vectors[39] = {32'hff000002, 32'hbfffea6b, 32'h00000400, 32'h00000400};
        vectors[40] = {32'hfffffffe, 32'h00000002, 32'hffff0000, 32'hffff0000};
        vectors[41] = {32'hfcabffff, 32'h00000d50, 32'hbfffffed, 32'hbfffffed};
        vectors[42] = {32'h6ec8fff8, 32'hf0bffe63, 32'hfff8bc44, 32'hfff8bc44};
        vectors[43] = {32'h00000000, 32'h00000011, 32'h00000000, 32'h00000000};
        vectors[44] = {32'h70803fff, 32'h0000e100, 32'h7fffffff, 32'h7fffffff};
        vectors[45] = {32'h0005c400, 32'hee000000, 32'hffffffae, 32'hffffffae};
        vectors[46] = {32'h00000001, 32'h42018b3f, 32'h00000000, 32'h00000000};
        vectors[47] = {32'h00000002, 32'h42018b3f, 32'h00000000, 32'h00000000};
        vectors[48] = {32'hfffffffd, 32'hfffffffd, 32'h00010000, 32'h00010000};
        vectors[49] = {32'hb412441f, 32'hfffed04b, 32'h4000686b, 32'h4000686b};
        vectors[50] = {32'h60043679, 32'hffffffe2, 32'h80000000, 32'h80000000};
        vectors[51] = {32'h76c1c86a, 32'h005e8140, 32'h0141b204, 32'h0141b204};
        vectors[52] = {32'h182bbdcd, 32'h82378f3d, 32'hffffcece, 32'hffffcece};
        vectors[53] = {32'hf694c403, 32'h6579c000, 32'hffffe83d, 32'hffffe83d};
        vectors[54] = {32'h7e9a698c, 32'h000000ad, 32'h7fffffff, 32'h7fffffff};
        vectors[55] = {32'h7e9a698c, 32'h000000ae, 32'h7fffffff, 32'h7fffffff};
        vectors[56] = {32'hfffe0000, 32'hfffe0000, 32'h00010000, 32'h00010000};
        vectors[57] = {32'h882da2df, 32'h786fbb1f, 32'hffff014e, 32'hffff014e};
        vectors[58] = {32'h00000001, 32'hdff88943, 32'h00000000, 32'h00000000};
        vectors[59] = {32'hfeca8001, 32'h0000026b, 32'h8000006a, 32'h8000006a};
        vectors[60] = {32'hf75bfffd, 32'h01fffffe, 32'hfffbae00, 32'hfffbae00};
        vectors[61] = {32'h000115bf, 32'he0000002, 32'hfffffff7, 32'hfffffff7};
        vectors[62] = {32'h65f8e06a, 32'h0000e000, 32'h748a250b, 32'h748a250b};
        vectors[63] = {32'h65f8e06b, 32'h0000e000, 32'h748a250d, 32'h748a250d};
        vectors[64] = {32'hfffc0000, 32'h00040000, 32'hffff0000, 32'hffff0000};
        vectors[65] = {32'h73f5daa7, 32'h9f7c25f8, 32'hfffecc6c, 32'hfffecc6c};
        vectors[66] = {32'hff3f25b2, 32'hfff227b9, 32'h000dedf9, 32'h000dedf9};
        vectors[67] = {32'hffffff8d, 32'h00000203, 32'hffffc6d6, 32'hffffc6d6};
        vectors[68] = {32'hffffc98a, 32'hf72b044f, 32'h00000006, 32'h00000006};
        vectors[69] = {32'h7fffffff, 32'hffff0000, 32'h80000001, 32'h80000001};
        vectors[70] = {32'hc7250008, 32'h00080000, 32'hf8e4a001, 32'hf8e4a001};
        vectors[71] = {32'hc7250008, 32'h00080001, 32'hf8e4a0e4, 32'hf8e4a0e4};
        vectors[72] = {32'hffff0001, 32'hffff0001, 32'h00010000, 32'h00010000};
        vectors[73] = {32'h5aa80003, 32'hffff8003, 32'h80000000, 32'h80000000};
        vectors[74] = {32'h03f64a8a, 32'haabd81a9, 32'hfffff41a, 32'hfffff41a};
        vectors[75] = {32'h5139e5d7, 32'hfffe0000, 32'hd7630d14, 32'hd7630d14};
        vectors[76] = {32'h000000b9, 32'h8d3255a1, 32'h00000000, 32'h00000000};
        vectors[77] = {32'h400091dd, 32'hff4b9f01, 32'hffa52a73, 32'hffa52a73};
        vectors[78] = {32'h410fcbde, 32'hffff6190, 32'h96dfe998, 32'h96dfe998};
        vectors[79] = {32'h410fcbde, 32'hffff6191, 32'h96df3fbb, 32'h96df3fbb};
        vectors[80] = {32'h80000002, 32'h80000002, 32'h00010000, 32'h00010000};
        vectors[81] = {32'h7fffffff, 32'hfffffffb, 32'h80000000, 32'h80000000};
        vectors[82] = {32'h00000000, 32'h000000fe, 32'h00000000, 32'h00000000};
        vectors[83] = {32'hd6a24766, 32'hb19b3c6b, 32'h00008715, 32'h00008715};
        vectors[84] = {32'h48fe651a, 32'h080007f8, 32'h00091fc4, 32'h00091fc4};
        vectors[85] = {32'hf93f337d, 32'h70bbc64b, 32'hfffff0aa, 32'hfffff0aa};
        vectors[86] = {32'hffff737c, 32'ha252bdf0, 32'h00000002, 32'h00000002};
        vectors[87] = {32'hffff737c, 32'ha252bdf1, 32'h00000002, 32'h00000002};
        vectors[88] = {32'h40000000, 32'hc0000000, 32'hffff0000, 32'hffff0000};
        vectors[89] = {32'h00010000, 32'h94a168ca, 32'hfffffffe, 32'hfffffffe};
        vectors[90] = {32'h00000316, 32'h0000055f, 32'h00009315, 32'h00009315};
        vectors[91] = {32'hb9643b45, 32'h234deb31, 32'hfffe0001, 32'hfffe0001};
        vectors[92] = {32'hfff3db00, 32'h000ed640, 32'hffff2e74, 32'hffff2e74};
        vectors[93] = {32'h0627621d, 32'h89d5b000, 32'hfffff2ab, 32'hfffff2ab};
        vectors[94] = {32'h860b743d, 32'h0000f7a8, 32'h81ef9b76, 32'h81ef9b76};
        vectors[95] = {32'h860b743e, 32'h0000f7a8, 32'h81ef9b77, 32'h81ef9b77};
        vectors[96] = {32'h00000000, 32'h00010000, 32'h00000000, 32'h00000000};
        vectors[97] = {32'h8dee4036, 32'h735ab065, 32'hffff02da, 32'hffff02da};
        vectors[98] = {32'hffffffff, 32'h00000021, 32'hfffff83e, 32'hfffff83e};
        vectors[99] = {32'h00200000, 32'haeeb7fff, 32'hffffff9b, 32'hffffff9b};
        vectors[100] = {32'h5985228a, 32'h000177b1, 32'h3cfff8df, 32'h3cfff8df};
        vectors[101] = {32'hb6eeeb50, 32'h38f00000, 32'hfffeb77b, 32'hfffeb77b};
        vectors[102] = {32'h7ffffffe, 32'h531bffff, 32'h00018a47, 32'h00018a47};
        vectors[103] = {32'h7fffffff, 32'h531bffff, 32'h00018a47, 32'h00018a47};
        vectors[104] = {32'h00010000, 32'h7fffffff, 32'h00000002, 32'h00000002};
        vectors[105] = {32'h905f1486, 32'hffffffeb, 32'h7fffffff, 32'h7fffffff};
        vectors[106] = {32'hfd98c410, 32'hffffe000, 32'h1339df80, 32'h1339df80};
        vectors[107] = {32'h00000000, 32'h4e72190c, 32'h00000000, 32'h00000000};
        vectors[108] = {32'h7d0ba9bc, 32'h14400014, 32'h00062cd3, 32'h00062cd3};
        vectors[109] = {32'ha92a1a0d, 32'h00009d80, 32'h80000000, 32'h80000000};
        vectors[110] = {32'h12880000, 32'h18980000, 32'h0000c0e5, 32'h0000c0e5};
        vectors[111] = {32'h12880000, 32'h18980001, 32'h0000c0e5, 32'h0000c0e5};
        vectors[112] = {32'h80000001, 32'h80000000, 32'h00010000, 32'h00010000};
        vectors[113] = {32'hffffc002, 32'h80000011, 32'h00000000, 32'h00000000};
        vectors[114] = {32'h241ee050, 32'h543f1ab3, 32'h00006dc3, 32'h00006dc3};
        vectors[115] = {32'he798cb46, 32'h4b59d331, 32'hffffad18, 32'hffffad18};
        vectors[116] = {32'h6e37ffff, 32'h0000dc70, 32'h7fffffff, 32'h7fffffff};
        vectors[117] = {32'hae38b001, 32'hffff5c71, 32'h7fffb4dd, 32'h7fffb4dd};
        vectors[118] = {32'hf1bec7a2, 32'he991a1a7, 32'h0000a2af, 32'h0000a2af};
        vectors[119] = {32'hf1bec7a2, 32'he991a1a8, 32'h0000a2b0, 32'h0000a2b0};
        vectors[120] = {32'h80000000, 32'h00000001, 32'h80000000, 32'h80000000};
        vectors[121] = {32'h64dcfe38, 32'h000003d7, 32'h7fffffff, 32'h7fffffff};
        vectors[122] = {32'h40000000, 32'h00de3bfd, 32'h0049b957, 32'h0049b957};
        vectors[123] = {32'hbf7d39f7, 32'h00008106, 32'h80007303, 32'h80007303};
        vectors[124] = {32'hfda7d432, 32'h30100000, 32'hfffff383, 32'hfffff383};
        vectors[125] = {32'hffefe7c5, 32'h00000002, 32'h80000000, 32'h80000000};
        vectors[126] = {32'h000c8169, 32'h00000000, 32'h7fffffff, 32'h7fffffff};
        vectors[127] = {32'h000c8169, 32'h00000001, 32'h7fffffff, 32'h7fffffff};
        vectors[128] = {32'hffffffff, 32'h00000002, 32'hffff8000, 32'hffff8000};
        vectors[129] = {32'h00745d34, 32'hfdd5fbcc, 32'hffffca3b, 32'hffffca3b};
        vectors[130] = {32'h5618f14a, 32'hffff4bc1, 32'h85b7ae3c, 32'h85b7ae3c};
        vectors[131] = {32'hfe400009, 32'hfff00001, 32'h001c0001, 32'h001c0001};
        vectors[132] = {32'h80000001, 32'hffff0000, 32'h7fffffff, 32'h7fffffff};
        vectors[133] = {32'h2523a832, 32'h93ab8000, 32'hffffa83c, 32'hffffa83c};
        vectors[134] = {32'h000455fe, 32'hfffc0001, 32'hfffeea80, 32'hfffeea80};
        vectors[135] = {32'h000455ff, 32'hfffc0001, 32'hfffeea80, 32'hfffeea80};
        vectors[136] = {32'h00000002, 32'hfffffffd, 32'hffff5555, 32'hffff5555};
        vectors[137] = {32'hc0000000, 32'hfff2fd8c, 32'h04eb611f, 32'h04eb611f};
        vectors[138] = {32'h007b6093, 32'h02969946, 32'h00002fab, 32'h00002fab};
        vectors[139] = {32'h9e688385, 32'h0005deb9, 32'hef5fe082, 32'hef5fe082};
        vectors[140] = {32'h00000001, 32'hd7524d8b, 32'h00000000, 32'h00000000};
        vectors[141] = {32'hffe03b00, 32'hffbfd9e6, 32'h00007ec9, 32'h00007ec9};
        vectors[142] = {32'h4677eef1, 32'hffff0000, 32'hb988110f, 32'hb988110f};
        vectors[143] = {32'h4677eef2, 32'hffff0000, 32'hb988110e, 32'hb988110e};
        vectors[144] = {32'h00000003, 32'hfffe0000, 32'hfffffffe, 32'hfffffffe};
        vectors[145] = {32'hab34ed33, 32'ha25fd5ec, 32'h0000e7da, 32'h0000e7da};
        vectors[146] = {32'h0e204c7f, 32'h4fd6c527, 32'h00002d4b, 32'h00002d4b};
        vectors[147] = {32'h00000007, 32'hffffffe8, 32'hffffb555, 32'hffffb555};
        vectors[148] = {32'haa773f38, 32'h00100000, 32'hfaa773f4, 32'hfaa773f4};
        vectors[149] = {32'h00024780, 32'hff000000, 32'hfffffdb8, 32'hfffffdb8};
        vectors[150] = {32'h9993fffc, 32'hffff3328, 32'h7fffffff, 32'h7fffffff};
        vectors[151] = {32'h9993fffd, 32'hffff3328, 32'h7fffffff, 32'h7fffffff};
        vectors[152] = {32'h00020000, 32'h00040000, 32'h00008000, 32'h00008000};
        vectors[153] = {32'h38000000, 32'hfffc0000, 32'hf2000000, 32'hf2000000};
        vectors[154] = {32'ha2f60002, 32'h0000ba14, 32'h80000003, 32'h80000003};
        vectors[155] = {32'h54019c2e, 32'h6eec8c41, 32'h0000c1e0, 32'h0000c1e0};
        vectors[156] = {32'hd562cfd5, 32'hba314a45, 32'h00009c47, 32'h00009c47};
        vectors[157] = {32'hffff8e91, 32'h10000030, 32'hfffffff9, 32'hfffffff9};
        vectors[158] = {32'hfbfffe82, 32'h7ffffffc, 32'hfffff800, 32'hfffff800};
        vectors[159] = {32'hfbfffe82, 32'h7ffffffd, 32'hfffff800, 32'hfffff800};
        vectors[160] = {32'hfffc0000, 32'hffff0001, 32'h00040004, 32'h00040004};
        vectors[161] = {32'hadd08758, 32'hffe80000, 32'h036ca507, 32'h036ca507};
        vectors[162] = {32'h004001fe, 32'hfc000000, 32'hfffff000, 32'hfffff000};
        vectors[163] = {32'hf8cd9a56, 32'ha3e5ec01, 32'h00001401, 32'h00001401};
        vectors[164] = {32'h0000000e, 32'h000e9003, 32'h00000001, 32'h00000001};
        vectors[165] = {32'h87075990, 32'hffffc000, 32'h7fffffff, 32'h7fffffff};
        vectors[166] = {32'hfc000000, 32'h0c400000, 32'hffffac68, 32'hffffac68};
        vectors[167] = {32'hfc000001, 32'h0c400000, 32'hffffac68, 32'hffffac68};
        vectors[168] = {32'hffff0001, 32'h7ffffffe, 32'hfffffffe, 32'hfffffffe};
        vectors[169] = {32'h60dbffbf, 32'h0000c1b8, 32'h7fffffaa, 32'h7fffffaa};
        vectors[170] = {32'hc1bff97e, 32'h484a9b6f, 32'hffff238f, 32'hffff238f};
        vectors[171] = {32'h000030a3, 32'h61465306, 32'h00000000, 32'h00000000};
        vectors[172] = {32'h019e9b29, 32'hf6043bef, 32'hffffd678, 32'hffffd678};
        vectors[173] = {32'hfffedd65, 32'hffffa62d, 32'h00033c3b, 32'h00033c3b};
        vectors[174] = {32'hff721100, 32'h41000000, 32'hfffffdd1, 32'hfffffdd1};
        vectors[175] = {32'hff721100, 32'h41000001, 32'hfffffdd1, 32'hfffffdd1};
        vectors[176] = {32'h7ffffffe, 32'hc0000000, 32'hfffe0000, 32'hfffe0000};
        vectors[177] = {32'h002235e0, 32'h3dfac947, 32'h0000008d, 32'h0000008d};
        vectors[178] = {32'h18db4000, 32'hfffffff9, 32'h80000000, 32'h80000000};
        vectors[179] = {32'h1e3fe58f, 32'hdfffe48f, 32'hffff0e02, 32'hffff0e02};
        vectors[180] = {32'h9cf36874, 32'h6c315073, 32'hffff15a3, 32'hffff15a3};
        vectors[181] = {32'heaa30000, 32'h2a530000, 32'hffff7ec8, 32'hffff7ec8};
        vectors[182] = {32'h00000f03, 32'ha0b8c8f7, 32'h00000000, 32'h00000000};
        vectors[183] = {32'h00000f03, 32'ha0b8c8f8, 32'h00000000, 32'h00000000};
        vectors[184] = {32'hc0000000, 32'h00000000, 32'h80000000, 32'h80000000};
        vectors[185] = {32'h00010000, 32'h0228b7e0, 32'h00000077, 32'h00000077};
        vectors[186] = {32'hdf95673f, 32'hd46c4f9a, 32'h0000be70, 32'h0000be70};
        vectors[187] = {32'hfffffaad, 32'hfffffb69, 32'h000128f6, 32'h000128f6};
        vectors[188] = {32'h7bfebd2e, 32'h967f58a4, 32'hfffed321, 32'hfffed321};
        vectors[189] = {32'h00000018, 32'hffffffe1, 32'hffff39ce, 32'hffff39ce};
        vectors[190] = {32'hc0ac669f, 32'hd3285153, 32'h00016986, 32'h00016986};
        vectors[191] = {32'hc0ac669f, 32'hd3285154, 32'h00016986, 32'h00016986};
        vectors[192] = {32'h00000000, 32'h7fffffff, 32'h00000000, 32'h00000000};
        vectors[193] = {32'h157f11aa, 32'h00000000, 32'h7fffffff, 32'h7fffffff};
        vectors[194] = {32'hffffe8e0, 32'hfc203f90, 32'h00000006, 32'h00000006};
        vectors[195] = {32'h07aeb4d6, 32'hf2ae4410, 32'hffff6c57, 32'hffff6c57};
        vectors[196] = {32'h000001d7, 32'hfe280000, 32'hffffffff, 32'hffffffff};
        vectors[197] = {32'h5a071448, 32'hffff0000, 32'ha5f8ebb8, 32'ha5f8ebb8};
        vectors[198] = {32'h0afc0000, 32'h0b5c0000, 32'h0000f78d, 32'h0000f78d};
        vectors[199] = {32'h0afc0001, 32'h0b5c0000, 32'h0000f78d, 32'h0000f78d};
        vectors[200] = {32'h00010000, 32'h80000000, 32'hfffffffe, 32'hfffffffe};
        vectors[201] = {32'hffffffca, 32'hffffff7a, 32'h0000672a, 32'h0000672a};
        vectors[202] = {32'hfffff002, 32'h80000001, 32'h00000000, 32'h00000000};
        vectors[203] = {32'h3a646a00, 32'hffc86e00, 32'hfef30000, 32'hfef30000};
        vectors[204] = {32'h14c1f2a5, 32'hfff09080, 32'hfea7bbad, 32'hfea7bbad};
        vectors[205] = {32'h80005507, 32'h4df4e0ff, 32'hfffe5bab, 32'hfffe5bab};
        vectors[206] = {32'hb64daf08, 32'h4fb8e971, 32'hffff1359, 32'hffff1359};
        vectors[207] = {32'hb64daf08, 32'h4fb8e972, 32'hffff135a, 32'hffff135a};
        vectors[208] = {32'h80000001, 32'h00000001, 32'h80000000, 32'h80000000};
        vectors[209] = {32'h00000030, 32'hfa802473, 32'h00000000, 32'h00000000};
        vectors[210] = {32'h7b3ffedd, 32'hffff0980, 32'h8000012e, 32'h8000012e};
        vectors[211] = {32'he1800000, 32'hc39e7fe6, 32'h00008150, 32'h00008150};
        vectors[212] = {32'h1b074d19, 32'hb81a3715, 32'hffff9fc3, 32'hffff9fc3};
        vectors[213] = {32'h7ffffeff, 32'h00010000, 32'h7ffffeff, 32'h7ffffeff};
        vectors[214] = {32'hdfffee9b, 32'h9ffffffe, 32'h00005556, 32'h00005556};
        vectors[215] = {32'hdfffee9b, 32'h9fffffff, 32'h00005556, 32'h00005556};
        vectors[216] = {32'h80000000, 32'h00000002, 32'h80000000, 32'h80000000};
        vectors[217] = {32'h00000006, 32'hfffffc01, 32'hfffffe80, 32'hfffffe80};
        vectors[218] = {32'hfffffc00, 32'h95fffff0, 32'h00000000, 32'h00000000};
        vectors[219] = {32'h8efa0a02, 32'h0000e20c, 32'h80000b55, 32'h80000b55};
        vectors[220] = {32'h0165355b, 32'h6ee8fa91, 32'h00000338, 32'h00000338};
        vectors[221] = {32'hfff5e194, 32'h81a34be2, 32'h00000014, 32'h00000014};
        vectors[222] = {32'h0091977b, 32'ha2967800, 32'hfffffe71, 32'hfffffe71};
        vectors[223] = {32'h0091977b, 32'ha2967801, 32'hfffffe71, 32'hfffffe71};
        vectors[224] = {32'hffffffff, 32'hfffffffd, 32'h00005555, 32'h00005555};
        vectors[225] = {32'hfffff401, 32'h7ffffffe, 32'h00000000, 32'h00000000};
        vectors[226] = {32'h000ff88e, 32'hf12bf200, 32'hfffffeec, 32'hfffffeec};
        vectors[227] = {32'h10000000, 32'h00003bbf, 32'h448e8959, 32'h448e8959};
        vectors[228] = {32'hdfffffff, 32'h0000002a, 32'h80000000, 32'h80000000};
        vectors[229] = {32'hffd33fe7, 32'hbfffdc00, 32'h000000b3, 32'h000000b3};
        vectors[230] = {32'hd11e7fc0, 32'h86ed8fc0, 32'h00006320, 32'h00006320};
        vectors[231] = {32'hd11e7fc0, 32'h86ed8fc1, 32'h00006321, 32'h00006321};
        vectors[232] = {32'hfffffffe, 32'h00020000, 32'hffffffff, 32'hffffffff};
        vectors[233] = {32'he84fd68b, 32'h5f7d63ab, 32'hffffc07f, 32'hffffc07f};
        vectors[234] = {32'h000017c8, 32'hd4400003, 32'hffffffff, 32'hffffffff};
        vectors[235] = {32'he3c4c0c5, 32'h8e1ba723, 32'h00003f75, 32'h00003f75};
        vectors[236] = {32'hffff8f1b, 32'h8f1b19dc, 32'h00000001, 32'h00000001};
        vectors[237] = {32'hfc150001, 32'h00040000, 32'hff054000, 32'hff054000};
        vectors[238] = {32'hfffb707c, 32'h74c07800, 32'hfffffff6, 32'hfffffff6};
        vectors[239] = {32'hfffb707d, 32'h74c07800, 32'hfffffff6, 32'hfffffff6};
        vectors[240] = {32'h00000003, 32'hfffc0000, 32'hffffffff, 32'hffffffff};
        vectors[241] = {32'h7831cf55, 32'h0000f064, 32'h7fffcc2c, 32'h7fffcc2c};
        vectors[242] = {32'h81500003, 32'h0001fac0, 32'hc0000002, 32'hc0000002};
        vectors[243] = {32'h6ffffffc, 32'h00000000, 32'h7fffffff, 32'h7fffffff};
        vectors[244] = {32'hac79ffff, 32'h0000a70c, 32'h80000000, 32'h80000000};
        vectors[245] = {32'h659cf973, 32'h000000d4, 32'h7fffffff, 32'h7fffffff};
        vectors[246] = {32'haed18cdb, 32'hffff5da3, 32'h7fffebbb, 32'h7fffebbb};
        vectors[247] = {32'haed18cdb, 32'hffff5da4, 32'h7fffffff, 32'h7fffffff};
        vectors[248] = {32'h00020000, 32'hffff0001, 32'hfffdfffe, 32'hfffdfffe};
        vectors[249] = {32'hb076b223, 32'h00000057, 32'h80000000, 32'h80000000};
        vectors[250] = {32'h00017401, 32'hbddffffd, 32'hfffffffa, 32'hfffffffa};
        vectors[251] = {32'h1ffffffe, 32'h47ffffff, 32'h000071c7, 32'h000071c7};
        vectors[252] = {32'h00002290, 32'h000508d0, 32'h000006de, 32'h000006de};
        vectors[253] = {32'h1bb33cab, 32'hb303b609, 32'hffffa3e3, 32'hffffa3e3};
        vectors[254] = {32'h023ac47c, 32'h3eb60000, 32'h0000091a, 32'h0000091a};
        vectors[255] = {32'h023ac47c, 32'h3eb60001, 32'h0000091a, 32'h0000091a};
    end
endmodule
// verilator lint_on TIMESCALEMOD
