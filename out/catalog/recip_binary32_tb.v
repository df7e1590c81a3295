// Checks recip_binary32 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o recip_binary32_tb.vvp recip_binary32_tb.v recip_binary32.v && vvp recip_binary32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module recip_binary32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 6, LATENCY = 6, INTERVAL = 1;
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
    recip_binary32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
        vectors[1] = {32'h7e800001, 32'h00000000, 32'h00000000};
        vectors[2] = {32'hf9fc7dfb, 32'h8501c73f, 32'h8501c740};
        vectors[3] = {32'h8000fff7, 32'hff800000, 32'hff800000};
        vectors[4] = {32'h18ffffef, 32'h66000008, 32'h66000009};
        vectors[5] = {32'h59be7ab9, 32'h252c0774, 32'h252c0775};
        vectors[6] = {32'h69bffd5a, 32'h152aad05, 32'h152aad06};
        vectors[7] = {32'h69bffd5b, 32'h152aad04, 32'h152aad05};
        vectors[8] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[9] = {32'h62800000, 32'h1c800000, 32'h1c800000};
        vectors[10] = {32'h2d989f4b, 32'h5156b335, 32'h5156b336};
        vectors[11] = {32'h7f7ffffd, 32'h00000000, 32'h00000000};
        vectors[12] = {32'h25530414, 32'h599b496f, 32'h599b4970};
        vectors[13] = {32'h48b3db88, 32'h3636304a, 32'h3636304b};
        vectors[14] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[15] = {32'hffc00001, 32'h7fc00000, 32'h7fc00000};
        vectors[16] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[17] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[18] = {32'hdb1f2fd4, 32'ha3cdd89f, 32'ha3cdd8a0};
        vectors[19] = {32'h95fefcc1, 32'he9008223, 32'he9008224};
        vectors[20] = {32'ha57356ab, 32'hd986a8fe, 32'hd986a8ff};
        vectors[21] = {32'hf400001c, 32'h8affffc8, 32'h8affffc9};
        vectors[22] = {32'h5274020f, 32'h2c864a68, 32'h2c864a69};
        vectors[23] = {32'h52740210, 32'h2c864a67, 32'h2c864a68};
        vectors[24] = {32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[25] = {32'hff7ffffd, 32'h80000000, 32'h80000000};
        vectors[26] = {32'hc3969bfe, 32'hbb5991ca, 32'hbb5991cb};
        vectors[27] = {32'haf922a68, 32'hcf602f1a, 32'hcf602f1b};
        vectors[28] = {32'h5fa5b4b7, 32'h1f45bf77, 32'h1f45bf78};
        vectors[29] = {32'h6eae70d3, 32'h103bd896, 32'h103bd897};
        vectors[30] = {32'h57890b7f, 32'h276f1aa6, 32'h276f1aa7};
        vectors[31] = {32'h57890b80, 32'h276f1aa5, 32'h276f1aa6};
        vectors[32] = {32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[33] = {32'hb1000000, 32'hce000000, 32'hce000000};
        vectors[34] = {32'ha7ffffff, 32'hd7000000, 32'hd7000001};
        vectors[35] = {32'hf46db600, 32'h8a89d91c, 32'h8a89d91d};
        vectors[36] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[37] = {32'ha97ffffb, 32'hd5800002, 32'hd5800003};
        vectors[38] = {32'h3dfffffe, 32'h41000001, 32'h41000002};
        vectors[39] = {32'h3dffffff, 32'h41000000, 32'h41000001};
        vectors[40] = {32'h80000001, 32'hff800000, 32'hff800000};
        vectors[41] = {32'he2b7f2d9, 32'h9c3222fe, 32'h9c3222ff};
        vectors[42] = {32'h3255c16d, 32'h4c994bed, 32'h4c994bee};
        vectors[43] = {32'h42176e2c, 32'h3cd863d0, 32'h3cd863d1};
        vectors[44] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[45] = {32'hd51ea520, 32'ha9ce8c97, 32'ha9ce8c98};
        vectors[46] = {32'hc3cbbc02, 32'hbb20d63b, 32'hbb20d63c};
        vectors[47] = {32'hc3cbbc03, 32'hbb20d63b, 32'hbb20d63c};
        vectors[48] = {32'hff7fffff, 32'h80000000, 32'h80000000};
        vectors[49] = {32'h8852c4dd, 32'hf69b7802, 32'hf69b7803};
        vectors[50] = {32'ha587ef5e, 32'hd9710e6c, 32'hd9710e6d};
        vectors[51] = {32'hff7fffff, 32'h80000000, 32'h80000000};
        vectors[52] = {32'hb4118eab, 32'hcae11ef7, 32'hcae11ef8};
        vectors[53] = {32'hf86912c9, 32'h868c9746, 32'h868c9747};
        vectors[54] = {32'hd0328530, 32'haeb78dab, 32'haeb78dac};
        vectors[55] = {32'hd0328531, 32'haeb78daa, 32'haeb78dab};
        vectors[56] = {32'h80800000, 32'hfe800000, 32'hfe800000};
        vectors[57] = {32'he4800005, 32'h9a7ffff6, 32'h9a7ffff7};
        vectors[58] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[59] = {32'h7e800002, 32'h00000000, 32'h00000000};
        vectors[60] = {32'h00229003, 32'h7f800000, 32'h7f800000};
        vectors[61] = {32'h007ffffe, 32'h7f800000, 32'h7f800000};
        vectors[62] = {32'hbe342d53, 32'hc0b5dd95, 32'hc0b5dd96};
        vectors[63] = {32'hbe342d54, 32'hc0b5dd94, 32'hc0b5dd95};
        vectors[64] = {32'h807fffff, 32'hff800000, 32'hff800000};
        vectors[65] = {32'h12ddd94d, 32'h6c13b445, 32'h6c13b446};
        vectors[66] = {32'h597ec400, 32'h25809ec3, 32'h25809ec4};
        vectors[67] = {32'hcdf3e001, 32'hb1065d29, 32'hb1065d2a};
        vectors[68] = {32'h9d58c52f, 32'he1972a26, 32'he1972a27};
        vectors[69] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[70] = {32'h69800001, 32'h157ffffe, 32'h157fffff};
        vectors[71] = {32'h69800002, 32'h157ffffc, 32'h157ffffd};
        vectors[72] = {32'hc0000000, 32'hbf000000, 32'hbf000000};
        vectors[73] = {32'h1d9efffe, 32'h614e168d, 32'h614e168e};
        vectors[74] = {32'hcd7ffffe, 32'hb1800001, 32'hb1800002};
        vectors[75] = {32'hf8382db7, 32'h86b1ea0e, 32'h86b1ea0f};
        vectors[76] = {32'hacbf8434, 32'hd22b18fc, 32'hd22b18fd};
        vectors[77] = {32'h0d691ddf, 32'h718c9096, 32'h718c9097};
        vectors[78] = {32'he882b735, 32'h967aae78, 32'h967aae79};
        vectors[79] = {32'he882b736, 32'h967aae76, 32'h967aae77};
        vectors[80] = {32'hbf7fffff, 32'hbf800000, 32'hbf800001};
        vectors[81] = {32'h9c7fffff, 32'he2800000, 32'he2800001};
        vectors[82] = {32'h733424fc, 32'h0bb5e600, 32'h0bb5e601};
        vectors[83] = {32'h1b7fff0a, 32'h6380007b, 32'h6380007c};
        vectors[84] = {32'ha3c7fffa, 32'hdb23d70f, 32'hdb23d710};
        vectors[85] = {32'h20be62cc, 32'h5e2c1d12, 32'h5e2c1d13};
        vectors[86] = {32'hff7fffff, 32'h80000000, 32'h80000000};
        vectors[87] = {32'hff800000, 32'h80000000, 32'h80000000};
        vectors[88] = {32'h7fffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[89] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[90] = {32'h392a26e4, 32'h45c094b2, 32'h45c094b3};
        vectors[91] = {32'h76c91aab, 32'h0822f0bf, 32'h0822f0c0};
        vectors[92] = {32'hbf7ffffd, 32'hbf800001, 32'hbf800002};
        vectors[93] = {32'h7f7fffff, 32'h00000000, 32'h00000000};
        vectors[94] = {32'h733d0514, 32'h0bad5b82, 32'h0bad5b83};
        vectors[95] = {32'h733d0515, 32'h0bad5b82, 32'h0bad5b83};
        vectors[96] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[97] = {32'hb680000e, 32'hc87fffe4, 32'hc87fffe5};
        vectors[98] = {32'h36de279c, 32'h48138034, 32'h48138035};
        vectors[99] = {32'h987532e6, 32'he685a373, 32'he685a374};
        vectors[100] = {32'hb7a14b6d, 32'hc74b27fa, 32'hc74b27fb};
        vectors[101] = {32'hfe800000, 32'h80800000, 32'h80800000};
        vectors[102] = {32'hbf7fffff, 32'hbf800000, 32'hbf800001};
        vectors[103] = {32'hbf800000, 32'hbf800000, 32'hbf800000};
        vectors[104] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[105] = {32'h7dc8b972, 32'h01233fab, 32'h01233fac};
        vectors[106] = {32'h30f03511, 32'h4e086a5e, 32'h4e086a5f};
        vectors[107] = {32'hedf90082, 32'h910398eb, 32'h910398ec};
        vectors[108] = {32'hcd795199, 32'hb1836e1e, 32'hb1836e1f};
        vectors[109] = {32'h30a92784, 32'h4e41b770, 32'h4e41b771};
        vectors[110] = {32'hb7ffffea, 32'hc700000b, 32'hc700000c};
        vectors[111] = {32'hb7ffffeb, 32'hc700000a, 32'hc700000b};
        vectors[112] = {32'hff800000, 32'h80000000, 32'h80000000};
        vectors[113] = {32'hff7fffff, 32'h80000000, 32'h80000000};
        vectors[114] = {32'h8effffc3, 32'hf000001e, 32'hf000001f};
        vectors[115] = {32'h377ffff1, 32'h47800007, 32'h47800008};
        vectors[116] = {32'h7e800001, 32'h00000000, 32'h00000000};
        vectors[117] = {32'h00000002, 32'h7f800000, 32'h7f800000};
        vectors[118] = {32'h7b000000, 32'h04000000, 32'h04000000};
        vectors[119] = {32'h7b000001, 32'h03fffffe, 32'h03ffffff};
        vectors[120] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[121] = {32'h0b47f98c, 32'h73a3dc53, 32'h73a3dc54};
        vectors[122] = {32'h616ac000, 32'h1d8b9638, 32'h1d8b9639};
        vectors[123] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[124] = {32'h7f7ffffe, 32'h00000000, 32'h00000000};
        vectors[125] = {32'h4ae9fc7f, 32'h340c0ad9, 32'h340c0ada};
        vectors[126] = {32'h32eda905, 32'h4c09e0a4, 32'h4c09e0a5};
        vectors[127] = {32'h32eda906, 32'h4c09e0a3, 32'h4c09e0a4};
        vectors[128] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[129] = {32'h30fffffe, 32'h4e000001, 32'h4e000002};
        vectors[130] = {32'h1f89c0b4, 32'h5f6de01f, 32'h5f6de020};
        vectors[131] = {32'h4affffff, 32'h34000000, 32'h34000001};
        vectors[132] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[133] = {32'h7f7fffff, 32'h00000000, 32'h00000000};
        vectors[134] = {32'h86ffc349, 32'hf8001e62, 32'hf8001e63};
        vectors[135] = {32'h86ffc34a, 32'hf8001e62, 32'hf8001e63};
        vectors[136] = {32'h00000001, 32'h7f800000, 32'h7f800000};
        vectors[137] = {32'hf337a100, 32'h8bb27264, 32'h8bb27265};
        vectors[138] = {32'h2b394e55, 32'h53b0d4f4, 32'h53b0d4f5};
        vectors[139] = {32'h663c851c, 32'h18add130, 32'h18add131};
        vectors[140] = {32'h8bfcb446, 32'hf301ab5d, 32'hf301ab5e};
        vectors[141] = {32'h4f800001, 32'h2f7ffffe, 32'h2f7fffff};
        vectors[142] = {32'hb8ae0e0d, 32'hc63c4330, 32'hc63c4331};
        vectors[143] = {32'hb8ae0e0e, 32'hc63c432f, 32'hc63c4330};
        vectors[144] = {32'h7f7fffff, 32'h00000000, 32'h00000000};
        vectors[145] = {32'ha60c408e, 32'hd8e9a2e5, 32'hd8e9a2e6};
        vectors[146] = {32'h69fffffc, 32'h15000002, 32'h15000003};
        vectors[147] = {32'h6b05a896, 32'h13f5297b, 32'h13f5297c};
        vectors[148] = {32'hdb000000, 32'ha4000000, 32'ha4000000};
        vectors[149] = {32'h81000000, 32'hfe000000, 32'hfe000000};
        vectors[150] = {32'hfe800002, 32'h80000000, 32'h80000000};
        vectors[151] = {32'hfe800003, 32'h80000000, 32'h80000000};
        vectors[152] = {32'h00800000, 32'h7e800000, 32'h7e800000};
        vectors[153] = {32'h807fffff, 32'hff800000, 32'hff800000};
        vectors[154] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[155] = {32'h5e80000f, 32'h207fffe2, 32'h207fffe3};
        vectors[156] = {32'hb7800035, 32'hc77fff96, 32'hc77fff97};
        vectors[157] = {32'h80000002, 32'hff800000, 32'hff800000};
        vectors[158] = {32'h8582ffff, 32'hf97a232e, 32'hf97a232f};
        vectors[159] = {32'h85830000, 32'hf97a232c, 32'hf97a232d};
        vectors[160] = {32'h807fffff, 32'hff800000, 32'hff800000};
        vectors[161] = {32'ha4000000, 32'hdb000000, 32'hdb000000};
        vectors[162] = {32'hff7fffff, 32'h80000000, 32'h80000000};
        vectors[163] = {32'hf0fffffe, 32'h8e000001, 32'h8e000002};
        vectors[164] = {32'h59363001, 32'h25b3dbd0, 32'h25b3dbd1};
        vectors[165] = {32'h89000003, 32'hf5fffffa, 32'hf5fffffb};
        vectors[166] = {32'hca800013, 32'hb47fffda, 32'hb47fffdb};
        vectors[167] = {32'hca800014, 32'hb47fffd8, 32'hb47fffd9};
        vectors[168] = {32'hc0000000, 32'hbf000000, 32'hbf000000};
        vectors[169] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[170] = {32'hea80000c, 32'h947fffe8, 32'h947fffe9};
        vectors[171] = {32'h1e01c32b, 32'h60fc85eb, 32'h60fc85ec};
        vectors[172] = {32'hb27fffcc, 32'hcc80001a, 32'hcc80001b};
        vectors[173] = {32'h736dd6f9, 32'h0b89c600, 32'h0b89c601};
        vectors[174] = {32'hbd000000, 32'hc2000000, 32'hc2000000};
        vectors[175] = {32'hbd000001, 32'hc1fffffe, 32'hc1ffffff};
        vectors[176] = {32'h3f7fffff, 32'h3f800000, 32'h3f800001};
        vectors[177] = {32'h46145edf, 32'h38dcda36, 32'h38dcda37};
        vectors[178] = {32'hbb8003e9, 32'hc37ff82e, 32'hc37ff82f};
        vectors[179] = {32'he4800000, 32'h9a800000, 32'h9a800000};
        vectors[180] = {32'h5effffff, 32'h20000000, 32'h20000001};
        vectors[181] = {32'hf5ffff9f, 32'h89000030, 32'h89000031};
        vectors[182] = {32'h80b59f6f, 32'hfe346afa, 32'hfe346afb};
        vectors[183] = {32'h80b59f70, 32'hfe346af9, 32'hfe346afa};
        vectors[184] = {32'hffffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[185] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[186] = {32'h4c9a24d5, 32'h325494a3, 32'h325494a4};
        vectors[187] = {32'ha6e00000, 32'hd8124924, 32'hd8124925};
        vectors[188] = {32'h7db8fcdf, 32'h013122d2, 32'h013122d3};
        vectors[189] = {32'hdc80000c, 32'ha27fffe8, 32'ha27fffe9};
        vectors[190] = {32'hc71c20ea, 32'hb7d1e0d8, 32'hb7d1e0d9};
        vectors[191] = {32'hc71c20eb, 32'hb7d1e0d7, 32'hb7d1e0d8};
        vectors[192] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[193] = {32'h13cf9090, 32'h6b1dde6c, 32'h6b1dde6d};
        vectors[194] = {32'hea000000, 32'h95000000, 32'h95000000};
        vectors[195] = {32'hbfb210f4, 32'hbf38057c, 32'hbf38057d};
        vectors[196] = {32'h7f7fffff, 32'h00000000, 32'h00000000};
        vectors[197] = {32'hbf800000, 32'hbf800000, 32'hbf800000};
        vectors[198] = {32'hfa000006, 32'h84fffff4, 32'h84fffff5};
        vectors[199] = {32'hfa000007, 32'h84fffff2, 32'h84fffff3};
        vectors[200] = {32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[201] = {32'h897fffff, 32'hf5800000, 32'hf5800001};
        vectors[202] = {32'h4931a4e1, 32'h35b87570, 32'h35b87571};
        vectors[203] = {32'h70000000, 32'h0f000000, 32'h0f000000};
        vectors[204] = {32'h50df27ec, 32'h2e12d6c9, 32'h2e12d6ca};
        vectors[205] = {32'hbab23f55, 32'hc437d59a, 32'hc437d59b};
        vectors[206] = {32'h98000001, 32'he6fffffe, 32'he6ffffff};
        vectors[207] = {32'h98000002, 32'he6fffffc, 32'he6fffffd};
        vectors[208] = {32'hff800000, 32'h80000000, 32'h80000000};
        vectors[209] = {32'h347374ac, 32'h4a869865, 32'h4a869866};
        vectors[210] = {32'hfe7fffff, 32'h80800000, 32'h80800001};
        vectors[211] = {32'hf793c35f, 32'h875dc2a1, 32'h875dc2a2};
        vectors[212] = {32'hab00000b, 32'hd3ffffea, 32'hd3ffffeb};
        vectors[213] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[214] = {32'h2f5bcb01, 32'h4f9515f3, 32'h4f9515f4};
        vectors[215] = {32'h2f5bcb02, 32'h4f9515f2, 32'h4f9515f3};
        vectors[216] = {32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[217] = {32'he90b77e9, 32'h95eaf304, 32'h95eaf305};
        vectors[218] = {32'h00000020, 32'h7f800000, 32'h7f800000};
        vectors[219] = {32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[220] = {32'h0080000d, 32'h7e7fffe6, 32'h7e7fffe7};
        vectors[221] = {32'h7f7ffffd, 32'h00000000, 32'h00000000};
        vectors[222] = {32'h02800000, 32'h7c800000, 32'h7c800000};
        vectors[223] = {32'h02800001, 32'h7c7ffffe, 32'h7c7fffff};
        vectors[224] = {32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[225] = {32'hbf7fffff, 32'hbf800000, 32'hbf800001};
        vectors[226] = {32'h9affff97, 32'he4000034, 32'he4000035};
        vectors[227] = {32'hbe800003, 32'hc07ffffa, 32'hc07ffffb};
        vectors[228] = {32'ha73a0001, 32'hd7b02c0a, 32'hd7b02c0b};
        vectors[229] = {32'h07a1eb36, 32'h774a5f80, 32'h774a5f81};
        vectors[230] = {32'h74ffff6c, 32'h0a00004a, 32'h0a00004b};
        vectors[231] = {32'h74ffff6d, 32'h0a000049, 32'h0a00004a};
        vectors[232] = {32'h80000001, 32'hff800000, 32'hff800000};
        vectors[233] = {32'h22800010, 32'h5c7fffe0, 32'h5c7fffe1};
        vectors[234] = {32'hce80001a, 32'hb07fffcc, 32'hb07fffcd};
        vectors[235] = {32'h087ffffc, 32'h76800002, 32'h76800003};
        vectors[236] = {32'h58800000, 32'h26800000, 32'h26800000};
        vectors[237] = {32'hf8498001, 32'h86a29ece, 32'h86a29ecf};
        vectors[238] = {32'h7f7fffff, 32'h00000000, 32'h00000000};
        vectors[239] = {32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[240] = {32'h7f7fffff, 32'h00000000, 32'h00000000};
        vectors[241] = {32'h7e800002, 32'h00000000, 32'h00000000};
        vectors[242] = {32'hb4ffffff, 32'hca000000, 32'hca000001};
        vectors[243] = {32'h3f800001, 32'h3f7ffffe, 32'h3f7fffff};
        vectors[244] = {32'ha77ff41f, 32'hd78005f0, 32'hd78005f1};
        vectors[245] = {32'hefa5ef4e, 32'h8f4579a4, 32'h8f4579a5};
        vectors[246] = {32'h80000000, 32'hff800000, 32'hff800000};
        vectors[247] = {32'h80000001, 32'hff800000, 32'hff800000};
        vectors[248] = {32'h00800000, 32'h7e800000, 32'h7e800000};
        vectors[249] = {32'h4ce2c521, 32'h32107fb1, 32'h32107fb2};
        vectors[250] = {32'h8e748000, 32'hf086053c, 32'hf086053d};
        vectors[251] = {32'h3f15fffe, 32'h3fda7410, 32'h3fda7411};
        vectors[252] = {32'h9dffffff, 32'he1000000, 32'he1000001};
        vectors[253] = {32'hf2000000, 32'h8d000000, 32'h8d000000};
        vectors[254] = {32'h72564177, 32'h0c98f051, 32'h0c98f052};
        vectors[255] = {32'h72564178, 32'h0c98f050, 32'h0c98f051};
    end
endmodule
// verilator lint_on TIMESCALEMOD
