// Checks rv32m_div against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o rv32m_div_tb.vvp rv32m_div_tb.v rv32m_div.v && vvp rv32m_div_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module rv32m_div_tb;
    localparam COUNT = 256, LEAST_LATENCY = 36, LATENCY = 36, INTERVAL = 35;
    localparam OPERAND_BITS = 68, EXPECTED_BITS = 64;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    reg [31:0] b = 0;
    reg [2:0] op = 0;
    reg fmt = 0;
    wire in_ready;
    wire out_valid;
    wire [31:0] y;
    wire out_ready = 1;
    rv32m_div dut(.clk(clk), .rst_n(~rst), .in_valid(in_valid), .a(a), .b(b), .op(op), .fmt(fmt),
        .in_ready(in_ready), .out_valid(out_valid), .y(y));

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
            {a, b, op, fmt} <= vectors[sent[31:0]][VECTOR_BITS-1 -: OPERAND_BITS];
            sent <= sent + 1;
        end else begin
            in_valid <= 0;
            {a, b, op, fmt} <= {OPERAND_BITS{1'bx}};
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
        // a, b, op, fmt, y_lowest, y_highest
        vectors[0] = {32'h00000000, 32'h00000000, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[1] = {32'h00000000, 32'h00000000, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[2] = {32'h07f06870, 32'h00000008, 3'h0, 1'h0, 32'h00fe0d0e, 32'h00fe0d0e};
        vectors[3] = {32'haf2902ce, 32'haf2902ce, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[4] = {32'hdb14cf67, 32'h00000006, 3'h0, 1'h1, 32'h248377e6, 32'h248377e6};
        vectors[5] = {32'he5ad0341, 32'h000001a1, 3'h4, 1'h1, 32'h000001a0, 32'h000001a0};
        vectors[6] = {32'h0116a8df, 32'h005ce2f5, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[7] = {32'h80000000, 32'hb3179034, 3'h4, 1'h0, 32'hcce86fcc, 32'hcce86fcc};
        vectors[8] = {32'h00000001, 32'h00000001, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[9] = {32'h00000001, 32'h00000000, 3'h4, 1'h0, 32'h00000001, 32'h00000001};
        vectors[10] = {32'h00000000, 32'h80000000, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[11] = {32'h00000000, 32'hcfd09b4e, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[12] = {32'h4dbf3286, 32'h4dbf3287, 3'h4, 1'h0, 32'h4dbf3286, 32'h4dbf3286};
        vectors[13] = {32'h4d879a6d, 32'h4d879a6e, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[14] = {32'h42b8fbb2, 32'h000000a1, 3'h4, 1'h1, 32'h000000a0, 32'h000000a0};
        vectors[15] = {32'h4237fbed, 32'hff969d4c, 3'h4, 1'h0, 32'h005a4b6d, 32'h005a4b6d};
        vectors[16] = {32'hffffffff, 32'hffffffff, 3'h0, 1'h0, 32'h00000001, 32'h00000001};
        vectors[17] = {32'h00000003, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[18] = {32'hffe833e4, 32'h0039df7b, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[19] = {32'h00000001, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[20] = {32'h80000000, 32'h80000000, 3'h0, 1'h0, 32'h00000001, 32'h00000001};
        vectors[21] = {32'h00000003, 32'h00000000, 3'h4, 1'h0, 32'h00000003, 32'h00000003};
        vectors[22] = {32'h003b5ffc, 32'h000ed7ff, 3'h0, 1'h0, 32'h00000004, 32'h00000004};
        vectors[23] = {32'h00000010, 32'h00076bbc, 3'h4, 1'h1, 32'h00000010, 32'h00000010};
        vectors[24] = {32'h80000000, 32'h80000000, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[25] = {32'h000009fe, 32'hffffd387, 3'h4, 1'h0, 32'h000009fe, 32'h000009fe};
        vectors[26] = {32'hffffffff, 32'h03ffffff, 3'h4, 1'h1, 32'h0000003f, 32'h0000003f};
        vectors[27] = {32'h00000d40, 32'h007eb03e, 3'h4, 1'h1, 32'h00000d40, 32'h00000d40};
        vectors[28] = {32'hc1205fff, 32'h00402000, 3'h0, 1'h1, 32'h00000302, 32'h00000302};
        vectors[29] = {32'h001b308c, 32'h00004394, 3'h0, 1'h1, 32'h00000067, 32'h00000067};
        vectors[30] = {32'h00800000, 32'h00000001, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[31] = {32'h00f2c4e8, 32'ha8000000, 3'h4, 1'h1, 32'h00f2c4e8, 32'h00f2c4e8};
        vectors[32] = {32'h7fffffff, 32'h7fffffff, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[33] = {32'h0041657f, 32'h00474371, 3'h4, 1'h1, 32'h0041657f, 32'h0041657f};
        vectors[34] = {32'h5c2d68e8, 32'he8f4a5c6, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[35] = {32'hc0000000, 32'h40000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[36] = {32'h00000063, 32'h80000002, 3'h4, 1'h1, 32'h00000063, 32'h00000063};
        vectors[37] = {32'h150e016b, 32'h0002a16c, 3'h4, 1'h0, 32'h0002a16b, 32'h0002a16b};
        vectors[38] = {32'h00000100, 32'hfffffff9, 3'h0, 1'h0, 32'hffffffdc, 32'hffffffdc};
        vectors[39] = {32'hffffffff, 32'hcffffffe, 3'h4, 1'h1, 32'h30000001, 32'h30000001};
        vectors[40] = {32'h80000001, 32'h80000001, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[41] = {32'h7587bfff, 32'h0003ac3e, 3'h4, 1'h1, 32'h0003ac3d, 32'h0003ac3d};
        vectors[42] = {32'h00000013, 32'h00000000, 3'h4, 1'h0, 32'h00000013, 32'h00000013};
        vectors[43] = {32'hfffc9163, 32'hfffffe5a, 3'h0, 1'h0, 32'h00000214, 32'h00000214};
        vectors[44] = {32'h7fff8e0d, 32'h0000cfe6, 3'h4, 1'h0, 32'h0000cfe5, 32'h0000cfe5};
        vectors[45] = {32'hffffffff, 32'h52514cde, 3'h0, 1'h1, 32'h00000003, 32'h00000003};
        vectors[46] = {32'h80000002, 32'h0000001e, 3'h4, 1'h1, 32'h0000000a, 32'h0000000a};
        vectors[47] = {32'h00000016, 32'h00000000, 3'h4, 1'h0, 32'h00000016, 32'h00000016};
        vectors[48] = {32'hfffffffe, 32'hfffffffe, 3'h0, 1'h0, 32'h00000001, 32'h00000001};
        vectors[49] = {32'h009ddbc0, 32'hfffff800, 3'h0, 1'h0, 32'hffffec45, 32'hffffec45};
        vectors[50] = {32'ha0cd0daf, 32'h0000001e, 3'h4, 1'h1, 32'h0000000d, 32'h0000000d};
        vectors[51] = {32'h507fff5e, 32'h007fffff, 3'h0, 1'h1, 32'h000000a0, 32'h000000a0};
        vectors[52] = {32'h029d1b65, 32'h00000007, 3'h0, 1'h1, 32'h005f9633, 32'h005f9633};
        vectors[53] = {32'h72bffffe, 32'h72bfffff, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[54] = {32'h80000000, 32'h80000000, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[55] = {32'h0d394938, 32'h02a50ea5, 3'h0, 1'h1, 32'h00000004, 32'h00000004};
        vectors[56] = {32'h00000002, 32'h00000002, 3'h0, 1'h0, 32'h00000001, 32'h00000001};
        vectors[57] = {32'h00000064, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[58] = {32'h00e401c7, 32'h00008001, 3'h0, 1'h1, 32'h000001c7, 32'h000001c7};
        vectors[59] = {32'h80ffff7e, 32'h00ffffff, 3'h0, 1'h1, 32'h00000080, 32'h00000080};
        vectors[60] = {32'hffffff90, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[61] = {32'h64368b1c, 32'h64368b1d, 3'h4, 1'h0, 32'h64368b1c, 32'h64368b1c};
        vectors[62] = {32'h00000000, 32'h461b8800, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[63] = {32'hfffd49e5, 32'h00070a92, 3'h4, 1'h1, 32'h00070a91, 32'h00070a91};
        vectors[64] = {32'h00000003, 32'h00000003, 3'h0, 1'h0, 32'h00000001, 32'h00000001};
        vectors[65] = {32'hc9c8c2e8, 32'h36373d19, 3'h4, 1'h0, 32'hc9c8c2e8, 32'hc9c8c2e8};
        vectors[66] = {32'h00000000, 32'h80000000, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[67] = {32'h000000bf, 32'h00000006, 3'h4, 1'h1, 32'h00000005, 32'h00000005};
        vectors[68] = {32'h00004001, 32'h00002000, 3'h0, 1'h0, 32'h00000002, 32'h00000002};
        vectors[69] = {32'hbf37048a, 32'hbf37048a, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[70] = {32'h000000a2, 32'h00000000, 3'h4, 1'h0, 32'h000000a2, 32'h000000a2};
        vectors[71] = {32'hfffff5cb, 32'h00003e02, 3'h0, 1'h1, 32'h000420e5, 32'h000420e5};
        vectors[72] = {32'h00000000, 32'h00000001, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[73] = {32'h000001fd, 32'h00000000, 3'h4, 1'h1, 32'h000001fd, 32'h000001fd};
        vectors[74] = {32'hfffffe40, 32'h00000000, 3'h4, 1'h0, 32'hfffffe40, 32'hfffffe40};
        vectors[75] = {32'h00000164, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[76] = {32'h1154ed70, 32'h00000006, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[77] = {32'h05885dfb, 32'h02c42efe, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[78] = {32'h80000000, 32'h001f9018, 3'h4, 1'h0, 32'hfffa4150, 32'hfffa4150};
        vectors[79] = {32'h0000cea8, 32'he0000000, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[80] = {32'h00000001, 32'hffffffff, 3'h4, 1'h1, 32'h00000001, 32'h00000001};
        vectors[81] = {32'hff800001, 32'h00000063, 3'h0, 1'h0, 32'hfffeb503, 32'hfffeb503};
        vectors[82] = {32'h2214bdcf, 32'h00863a0f, 3'h0, 1'h1, 32'h00000041, 32'h00000041};
        vectors[83] = {32'h026ee288, 32'h367f6848, 3'h4, 1'h1, 32'h026ee288, 32'h026ee288};
        vectors[84] = {32'h00000000, 32'h574ab423, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[85] = {32'h00001324, 32'h00000001, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[86] = {32'h00013d07, 32'h00000002, 3'h0, 1'h1, 32'h00009e83, 32'h00009e83};
        vectors[87] = {32'h00000021, 32'h00080001, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[88] = {32'hffffffff, 32'h80000000, 3'h4, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[89] = {32'he3ffffb4, 32'h00000026, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[90] = {32'hd14059f4, 32'h001beca1, 3'h4, 1'h1, 32'h00097bb6, 32'h00097bb6};
        vectors[91] = {32'h0540f6e8, 32'h00103453, 3'h4, 1'h1, 32'h00103452, 32'h00103452};
        vectors[92] = {32'h000003b5, 32'hfffff2ff, 3'h4, 1'h0, 32'h000003b5, 32'h000003b5};
        vectors[93] = {32'h00000412, 32'h00000000, 3'h4, 1'h1, 32'h00000412, 32'h00000412};
        vectors[94] = {32'h0000077f, 32'h000001e0, 3'h4, 1'h1, 32'h000001df, 32'h000001df};
        vectors[95] = {32'h00000000, 32'ha1186702, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[96] = {32'h80000000, 32'h7fffffff, 3'h4, 1'h1, 32'h00000001, 32'h00000001};
        vectors[97] = {32'hb2e99834, 32'h06fffffd, 3'h4, 1'h1, 32'h03e9987f, 32'h03e9987f};
        vectors[98] = {32'h00000cd9, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[99] = {32'h006a0034, 32'h00000035, 3'h0, 1'h1, 32'h00020000, 32'h00020000};
        vectors[100] = {32'h000004b3, 32'h00000056, 3'h4, 1'h1, 32'h00000055, 32'h00000055};
        vectors[101] = {32'h9892877f, 32'h00000440, 3'h4, 1'h1, 32'h0000043f, 32'h0000043f};
        vectors[102] = {32'h000000e5, 32'h0000000a, 3'h0, 1'h1, 32'h00000016, 32'h00000016};
        vectors[103] = {32'h80000001, 32'h80000000, 3'h4, 1'h0, 32'h80000001, 32'h80000001};
        vectors[104] = {32'h7fffffff, 32'h80000001, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[105] = {32'hfffffff5, 32'h80000000, 3'h4, 1'h0, 32'hfffffff5, 32'hfffffff5};
        vectors[106] = {32'h7fffffff, 32'hfff00002, 3'h4, 1'h0, 32'h00000fff, 32'h00000fff};
        vectors[107] = {32'h00000001, 32'hfff05ccf, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[108] = {32'h000010d9, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[109] = {32'h97000001, 32'hf1000000, 3'h4, 1'h0, 32'hf1000001, 32'hf1000001};
        vectors[110] = {32'h00000009, 32'he32fefff, 3'h4, 1'h1, 32'h00000009, 32'h00000009};
        vectors[111] = {32'hac510cfc, 32'h00000009, 3'h0, 1'h0, 32'hf6b3ac1c, 32'hf6b3ac1c};
        vectors[112] = {32'h80000001, 32'hfffffffe, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[113] = {32'h000c0005, 32'h00000006, 3'h0, 1'h0, 32'h00020000, 32'h00020000};
        vectors[114] = {32'h00003e6e, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[115] = {32'h00003040, 32'h00000000, 3'h4, 1'h1, 32'h00003040, 32'h00003040};
        vectors[116] = {32'hf5a67218, 32'hf5a67219, 3'h4, 1'h1, 32'hf5a67218, 32'hf5a67218};
        vectors[117] = {32'h000037f5, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[118] = {32'h00003226, 32'h00000000, 3'h4, 1'h0, 32'h00003226, 32'h00003226};
        vectors[119] = {32'hf02efe8c, 32'h00003f46, 3'h0, 1'h0, 32'hffffc002, 32'hffffc002};
        vectors[120] = {32'hfffffffe, 32'h00000002, 3'h0, 1'h1, 32'h7fffffff, 32'h7fffffff};
        vectors[121] = {32'h000036d9, 32'h000007d6, 3'h0, 1'h1, 32'h00000006, 32'h00000006};
        vectors[122] = {32'h7fffffff, 32'h40000001, 3'h0, 1'h0, 32'h00000001, 32'h00000001};
        vectors[123] = {32'h1b8b4e8e, 32'h1541c8e6, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[124] = {32'h4ec3f435, 32'h4ec3f436, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[125] = {32'h00006d38, 32'h00000000, 3'h4, 1'h1, 32'h00006d38, 32'h00006d38};
        vectors[126] = {32'h00006a1a, 32'h00000000, 3'h4, 1'h1, 32'h00006a1a, 32'h00006a1a};
        vectors[127] = {32'h77850f42, 32'h000ef45f, 3'h0, 1'h1, 32'h000007fe, 32'h000007fe};
        vectors[128] = {32'h00000002, 32'h00000003, 3'h4, 1'h0, 32'h00000002, 32'h00000002};
        vectors[129] = {32'h000000c9, 32'h002cb90e, 3'h4, 1'h1, 32'h000000c9, 32'h000000c9};
        vectors[130] = {32'hffffffff, 32'hc616b0b1, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[131] = {32'h00000000, 32'h00000001, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[132] = {32'h00000000, 32'h000003bb, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[133] = {32'h9ead1a5a, 32'h9ead1a5a, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[134] = {32'h0001aacd, 32'h00000fff, 3'h4, 1'h1, 32'h00000ae7, 32'h00000ae7};
        vectors[135] = {32'h0000ddfb, 32'h00000000, 3'h4, 1'h0, 32'h0000ddfb, 32'h0000ddfb};
        vectors[136] = {32'h00000003, 32'h00000000, 3'h4, 1'h0, 32'h00000003, 32'h00000003};
        vectors[137] = {32'h400fffff, 32'hfffff7fe, 3'h4, 1'h0, 32'h00000801, 32'h00000801};
        vectors[138] = {32'h000171c9, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[139] = {32'h0000022b, 32'h00000116, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[140] = {32'hfdb4a026, 32'hffffffdb, 3'h4, 1'h0, 32'hffffffdc, 32'hffffffdc};
        vectors[141] = {32'h000000ff, 32'h1ffffffd, 3'h4, 1'h1, 32'h000000ff, 32'h000000ff};
        vectors[142] = {32'h80000000, 32'h00000001, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[143] = {32'h01c00000, 32'h00400000, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[144] = {32'h00000000, 32'hffffffff, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[145] = {32'h00000000, 32'h80000000, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[146] = {32'h000013f5, 32'hfffeb3bf, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[147] = {32'hc0000000, 32'hc0000001, 3'h4, 1'h1, 32'hc0000000, 32'hc0000000};
        vectors[148] = {32'h0000e0d9, 32'h02800000, 3'h4, 1'h1, 32'h0000e0d9, 32'h0000e0d9};
        vectors[149] = {32'h00028d99, 32'h00000000, 3'h4, 1'h1, 32'h00028d99, 32'h00028d99};
        vectors[150] = {32'hbcfbdd59, 32'h61b0efa3, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[151] = {32'h08a95a84, 32'h00039214, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[152] = {32'h00000001, 32'h80000000, 3'h4, 1'h1, 32'h00000001, 32'h00000001};
        vectors[153] = {32'h00000000, 32'h4803562f, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[154] = {32'h0006f288, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[155] = {32'h27c7fffe, 32'h27c7ffff, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[156] = {32'h0000004d, 32'h90ad4247, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[157] = {32'hfff81e6a, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[158] = {32'hfff8ee51, 32'h00000000, 3'h4, 1'h0, 32'hfff8ee51, 32'hfff8ee51};
        vectors[159] = {32'h0004c006, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[160] = {32'hffffffff, 32'h7fffffff, 3'h4, 1'h1, 32'h00000001, 32'h00000001};
        vectors[161] = {32'h7fffffff, 32'h0002fff8, 3'h0, 1'h0, 32'h00002aab, 32'h00002aab};
        vectors[162] = {32'h000bfbb2, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[163] = {32'h000f90b0, 32'h00000000, 3'h4, 1'h0, 32'h000f90b0, 32'h000f90b0};
        vectors[164] = {32'hf8000000, 32'h6abe8003, 3'h4, 1'h0, 32'hf8000000, 32'hf8000000};
        vectors[165] = {32'hfffffe6b, 32'hfffffff2, 3'h0, 1'h0, 32'h0000001c, 32'h0000001c};
        vectors[166] = {32'hfff799ac, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[167] = {32'h3c8d10f8, 32'h3c8d10f8, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[168] = {32'h80000000, 32'h80000001, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[169] = {32'h061821bf, 32'h00000038, 3'h4, 1'h1, 32'h00000037, 32'h00000037};
        vectors[170] = {32'h40000001, 32'hfffff001, 3'h0, 1'h0, 32'hfffbffc0, 32'hfffbffc0};
        vectors[171] = {32'h00163aed, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[172] = {32'h5d190583, 32'hffa28984, 3'h4, 1'h0, 32'h005d767b, 32'h005d767b};
        vectors[173] = {32'h00000043, 32'h00000022, 3'h4, 1'h1, 32'h00000021, 32'h00000021};
        vectors[174] = {32'h0014e0cb, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[175] = {32'h0018a09d, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[176] = {32'h7fffffff, 32'hfffffffe, 3'h4, 1'h0, 32'h00000001, 32'h00000001};
        vectors[177] = {32'h80000001, 32'h80000000, 3'h4, 1'h0, 32'h80000001, 32'h80000001};
        vectors[178] = {32'h00000000, 32'hf06330b0, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[179] = {32'h0006fba3, 32'h00080001, 3'h4, 1'h1, 32'h0006fba3, 32'h0006fba3};
        vectors[180] = {32'h0025765a, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[181] = {32'h00000400, 32'h80000000, 3'h4, 1'h0, 32'h00000400, 32'h00000400};
        vectors[182] = {32'hfffff800, 32'h02cfffff, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[183] = {32'h7800000e, 32'hf7ffffff, 3'h0, 1'h0, 32'hfffffff2, 32'hfffffff2};
        vectors[184] = {32'h80000001, 32'h00000002, 3'h4, 1'h1, 32'h00000001, 32'h00000001};
        vectors[185] = {32'h002c19ef, 32'h28a504e1, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[186] = {32'h173f2b93, 32'h07bfb931, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[187] = {32'hff90c79d, 32'h00000000, 3'h4, 1'h0, 32'hff90c79d, 32'hff90c79d};
        vectors[188] = {32'h80000000, 32'hfffffdd6, 3'h4, 1'h0, 32'hffffff68, 32'hffffff68};
        vectors[189] = {32'hfe11ffff, 32'h00004000, 3'h0, 1'h1, 32'h0003f847, 32'h0003f847};
        vectors[190] = {32'h00659ce2, 32'h00000000, 3'h4, 1'h1, 32'h00659ce2, 32'h00659ce2};
        vectors[191] = {32'hf49eae11, 32'hfe93d5c2, 3'h0, 1'h0, 32'h00000007, 32'h00000007};
        vectors[192] = {32'hfffffffe, 32'h00000003, 3'h0, 1'h1, 32'h55555554, 32'h55555554};
        vectors[193] = {32'h49e3e795, 32'h52fc916f, 3'h4, 1'h0, 32'h49e3e795, 32'h49e3e795};
        vectors[194] = {32'h0000015e, 32'h00000001, 3'h0, 1'h1, 32'h0000015e, 32'h0000015e};
        vectors[195] = {32'h0000221a, 32'hfffffedd, 3'h0, 1'h0, 32'hffffffe2, 32'hffffffe2};
        vectors[196] = {32'h00028627, 32'h00000004, 3'h0, 1'h1, 32'h0000a189, 32'h0000a189};
        vectors[197] = {32'h00419150, 32'h00002c2c, 3'h0, 1'h1, 32'h0000017c, 32'h0000017c};
        vectors[198] = {32'hd1817401, 32'hffff4600, 3'h4, 1'h0, 32'hffff4601, 32'hffff4601};
        vectors[199] = {32'h000000af, 32'h00000008, 3'h4, 1'h1, 32'h00000007, 32'h00000007};
        vectors[200] = {32'h00000002, 32'h00000000, 3'h4, 1'h1, 32'h00000002, 32'h00000002};
        vectors[201] = {32'h014a9a21, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[202] = {32'h01440cd8, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[203] = {32'h8975b304, 32'h17b54299, 3'h4, 1'h0, 32'he84abd68, 32'he84abd68};
        vectors[204] = {32'h858cd427, 32'hf4de41d5, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[205] = {32'h957ff2b1, 32'h00000d50, 3'h4, 1'h0, 32'hfffff2b1, 32'hfffff2b1};
        vectors[206] = {32'h8a6bd655, 32'h759429ab, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[207] = {32'h012669f2, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[208] = {32'h00000003, 32'h00000001, 3'h0, 1'h1, 32'h00000003, 32'h00000003};
        vectors[209] = {32'h031632de, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[210] = {32'h02609589, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[211] = {32'h03fd3a44, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[212] = {32'h023f32c3, 32'h00000000, 3'h4, 1'h0, 32'h023f32c3, 32'h023f32c3};
        vectors[213] = {32'h000147ff, 32'h00000019, 3'h0, 1'h1, 32'h00000d1e, 32'h00000d1e};
        vectors[214] = {32'hffc00001, 32'hff7fffff, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[215] = {32'h3fc87e0f, 32'h00000035, 3'h0, 1'h1, 32'h013415b3, 32'h013415b3};
        vectors[216] = {32'h00000000, 32'h80000000, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[217] = {32'h05d4701b, 32'h00000000, 3'h4, 1'h1, 32'h05d4701b, 32'h05d4701b};
        vectors[218] = {32'h04a26469, 32'h00000000, 3'h4, 1'h1, 32'h04a26469, 32'h04a26469};
        vectors[219] = {32'h1f0fdd80, 32'h018d97e0, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[220] = {32'hffff44c1, 32'hffff44c0, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[221] = {32'h00000000, 32'h00193365, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[222] = {32'h80000000, 32'h61488c6b, 3'h4, 1'h0, 32'he1488c6b, 32'he1488c6b};
        vectors[223] = {32'hc0000000, 32'hc0000000, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[224] = {32'h00000001, 32'h7fffffff, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[225] = {32'hffffe003, 32'h02000000, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[226] = {32'hf0363369, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[227] = {32'hfffffe58, 32'h000001c8, 3'h0, 1'h1, 32'h008fb823, 32'h008fb823};
        vectors[228] = {32'h0bbacbe3, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[229] = {32'h0001d367, 32'hfffffff7, 3'h0, 1'h0, 32'hffffcc11, 32'hffffcc11};
        vectors[230] = {32'h08486bfb, 32'h00000000, 3'h4, 1'h1, 32'h08486bfb, 32'h08486bfb};
        vectors[231] = {32'h016b7fff, 32'h7ffffffd, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[232] = {32'hffffffff, 32'h80000001, 3'h0, 1'h1, 32'h00000001, 32'h00000001};
        vectors[233] = {32'h609794aa, 32'h62a42001, 3'h4, 1'h0, 32'h609794aa, 32'h609794aa};
        vectors[234] = {32'hfffffa55, 32'hfb530fe9, 3'h0, 1'h0, 32'h00000000, 32'h00000000};
        vectors[235] = {32'h144ad657, 32'h00000000, 3'h0, 1'h0, 32'hffffffff, 32'hffffffff};
        vectors[236] = {32'h3a45b3fd, 32'h00000001, 3'h0, 1'h1, 32'h3a45b3fd, 32'h3a45b3fd};
        vectors[237] = {32'h1da241df, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[238] = {32'h50985bed, 32'h80000000, 3'h4, 1'h0, 32'h50985bed, 32'h50985bed};
        vectors[239] = {32'h00000000, 32'h000ab49f, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[240] = {32'h80000000, 32'hfffffffe, 3'h4, 1'h0, 32'h00000000, 32'h00000000};
        vectors[241] = {32'h3af2fcc7, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[242] = {32'h3182863d, 32'h00000000, 3'h4, 1'h1, 32'h3182863d, 32'h3182863d};
        vectors[243] = {32'h0001fb01, 32'hfffffe01, 3'h0, 1'h0, 32'hffffff03, 32'hffffff03};
        vectors[244] = {32'hf56dbe54, 32'h00000011, 3'h0, 1'h1, 32'h0e6fde04, 32'h0e6fde04};
        vectors[245] = {32'h00030d7c, 32'h0007becf, 3'h4, 1'h1, 32'h00030d7c, 32'h00030d7c};
        vectors[246] = {32'h00000000, 32'h8a97526c, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[247] = {32'h2e5f70e3, 32'h0b97dc39, 3'h0, 1'h1, 32'h00000003, 32'h00000003};
        vectors[248] = {32'h7fffffff, 32'h00000002, 3'h0, 1'h1, 32'h3fffffff, 32'h3fffffff};
        vectors[249] = {32'h88975840, 32'h00000000, 3'h4, 1'h0, 32'h88975840, 32'h88975840};
        vectors[250] = {32'h6cb62ad5, 32'h00000000, 3'h0, 1'h1, 32'hffffffff, 32'hffffffff};
        vectors[251] = {32'h4b1fed38, 32'h000ffffc, 3'h4, 1'h1, 32'h00000000, 32'h00000000};
        vectors[252] = {32'h00000000, 32'h00000020, 3'h0, 1'h1, 32'h00000000, 32'h00000000};
        vectors[253] = {32'h16000001, 32'h0000000e, 3'h4, 1'h1, 32'h00000009, 32'h00000009};
        vectors[254] = {32'h0001fffc, 32'hffff0001, 3'h4, 1'h0, 32'h0000fffd, 32'h0000fffd};
        vectors[255] = {32'hffffffff, 32'h000007fe, 3'h0, 1'h1, 32'h00200802, 32'h00200802};
    end
endmodule
// verilator lint_on TIMESCALEMOD
