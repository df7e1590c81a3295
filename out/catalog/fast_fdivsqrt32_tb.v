// Checks fast_fdivsqrt32 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o fast_fdivsqrt32_tb.vvp fast_fdivsqrt32_tb.v fast_fdivsqrt32.v && vvp fast_fdivsqrt32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module fast_fdivsqrt32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 8, LATENCY = 10, INTERVAL = 10;
    localparam OPERAND_BITS = 69, EXPECTED_BITS = 69;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    reg [31:0] b = 0;
    reg [1:0] op = 0;
    reg [2:0] rm = 0;
    wire in_ready;
    wire out_valid;
    wire [31:0] y;
    wire [4:0] flags;
    wire out_ready = 1;
    fast_fdivsqrt32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .b(b), .op(op), .rm(rm),
        .in_ready(in_ready), .out_valid(out_valid), .y(y), .flags(flags));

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
            {a, b, op, rm} <= vectors[sent[31:0]][VECTOR_BITS-1 -: OPERAND_BITS];
            sent <= sent + 1;
        end else begin
            in_valid <= 0;
            {a, b, op, rm} <= {OPERAND_BITS{1'bx}};
        end
    end

    // A result's deadline moves on by each cycle in which a result is refused.
    integer earliest [0:COUNT-1], latest [0:COUNT-1];
    integer taken = 0, refusals = 0, failures = 0;
    reg [31:0] y_lowest;
    reg [31:0] y_highest;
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
        // a, b, op, rm, y_lowest, y_highest, required_flags
        vectors[0] = {32'h00000000, 32'hd869e8a3, 2'h1, 3'h3, 32'h00000000, 32'h00000000, 5'h00};
        vectors[1] = {32'h00000000, 32'h7e876980, 2'h1, 3'h2, 32'h00000000, 32'h00000000, 5'h00};
        vectors[2] = {32'hf9fc7dfb, 32'h28859ce1, 2'h0, 3'h1, 32'hff7fffff, 32'hff7fffff, 5'h05};
        vectors[3] = {32'h0000fff7, 32'he2c898f0, 2'h1, 3'h2, 32'h1e3501c4, 32'h1e3501c4, 5'h01};
        vectors[4] = {32'h8cbec780, 32'h50cdfe0b, 2'h0, 3'h4, 32'h80001da3, 32'h80001da3, 5'h03};
        vectors[5] = {32'h59be7ab9, 32'h12f2b4bd, 2'h1, 3'h4, 32'h4c9c2534, 32'h4c9c2534, 5'h01};
        vectors[6] = {32'h69bffd5a, 32'hbc3d3fd7, 2'h1, 3'h0, 32'h549cc35c, 32'h549cc35c, 5'h01};
        vectors[7] = {32'h69bffd5b, 32'hbc3d3fd7, 2'h1, 3'h0, 32'h549cc35c, 32'h549cc35c, 5'h01};
        vectors[8] = {32'h3f800000, 32'h5479c9f6, 2'h1, 3'h3, 32'h3f800000, 32'h3f800000, 5'h00};
        vectors[9] = {32'h792e292a, 32'hcedbaf38, 2'h1, 3'h2, 32'h5c5326e8, 32'h5c5326e8, 5'h01};
        vectors[10] = {32'h2d989f4b, 32'he6598a29, 2'h1, 3'h2, 32'h368bc51d, 32'h368bc51d, 5'h01};
        vectors[11] = {32'h00000000, 32'h4fd09b4e, 2'h1, 3'h1, 32'h00000000, 32'h00000000, 5'h00};
        vectors[12] = {32'h73bc6403, 32'h75e72fb7, 2'h1, 3'h0, 32'h599b496f, 32'h599b496f, 5'h01};
        vectors[13] = {32'h48b3db88, 32'he68f4a33, 2'h0, 3'h2, 32'ha1a0aa6d, 32'ha1a0aa6d, 5'h01};
        vectors[14] = {32'h7fc00000, 32'hbedbc95b, 2'h1, 3'h1, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[15] = {32'h7fc00001, 32'hbedbc95b, 2'h1, 3'h1, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[16] = {32'h7f800000, 32'h7f800000, 2'h0, 3'h4, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[17] = {32'h7e396d3c, 32'hbe396d3c, 2'h0, 3'h3, 32'hff7fffff, 32'hff7fffff, 5'h05};
        vectors[18] = {32'h5b1f2fd4, 32'hdd8f91fa, 2'h1, 3'h1, 32'h4d49deee, 32'h4d49deee, 5'h01};
        vectors[19] = {32'h95fefcc1, 32'hc42c51f6, 2'h0, 3'h4, 32'h113d67cb, 32'h113d67cb, 5'h01};
        vectors[20] = {32'h5f8159c4, 32'hc575e7fc, 2'h0, 3'h3, 32'hd986a8ff, 32'hd986a8ff, 5'h01};
        vectors[21] = {32'h0b0d8028, 32'h3f64ce6e, 2'h1, 3'h0, 32'h253e5392, 32'h253e5392, 5'h01};
        vectors[22] = {32'h5274020f, 32'h649f68f5, 2'h0, 3'h0, 32'h2d43edcf, 32'h2d43edcf, 5'h01};
        vectors[23] = {32'h52740210, 32'h649f68f5, 2'h0, 3'h0, 32'h2d43edd0, 32'h2d43edd0, 5'h01};
        vectors[24] = {32'h7fc00000, 32'h1b8f1b37, 2'h1, 3'h1, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[25] = {32'h00000000, 32'hcf6fc600, 2'h1, 3'h0, 32'h00000000, 32'h00000000, 5'h00};
        vectors[26] = {32'hc3969bfe, 32'h0722089c, 2'h1, 3'h4, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[27] = {32'h5f44527d, 32'h7d607cbd, 2'h1, 3'h3, 32'h4f602f1e, 32'h4f602f1e, 5'h01};
        vectors[28] = {32'h5fa5b4b7, 32'h8cf01d65, 2'h0, 3'h3, 32'hff7fffff, 32'hff7fffff, 5'h05};
        vectors[29] = {32'h6eae70d3, 32'h44874b2c, 2'h0, 3'h4, 32'h69a50963, 32'h69a50963, 5'h01};
        vectors[30] = {32'h0f5f52bd, 32'hcae3d24a, 2'h1, 3'h2, 32'h276f1aa1, 32'h276f1aa1, 5'h01};
        vectors[31] = {32'h0f5f52be, 32'hcae3d24a, 2'h1, 3'h2, 32'h276f1aa2, 32'h276f1aa2, 5'h01};
        vectors[32] = {32'h7f800001, 32'h8fe43174, 2'h1, 3'h2, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[33] = {32'h6b800000, 32'h80ab15a5, 2'h1, 3'h4, 32'h55800000, 32'h55800000, 5'h00};
        vectors[34] = {32'h2816d9c9, 32'hd06373f2, 2'h1, 3'h2, 32'h33c4839b, 32'h33c4839b, 5'h01};
        vectors[35] = {32'hf46db600, 32'h2d9c0011, 2'h0, 3'h0, 32'hff800000, 32'hff800000, 5'h05};
        vectors[36] = {32'h7f7ffffe, 32'h93ffc50b, 2'h1, 3'h4, 32'h5f7fffff, 32'h5f7fffff, 5'h01};
        vectors[37] = {32'hedaa0de0, 32'hb43ac226, 2'h1, 3'h2, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[38] = {32'h3dfffffe, 32'hd3447fff, 2'h0, 3'h2, 32'haa26c21e, 32'haa26c21e, 5'h01};
        vectors[39] = {32'h3dffffff, 32'hd3447fff, 2'h0, 3'h2, 32'haa26c21f, 32'haa26c21f, 5'h01};
        vectors[40] = {32'h80000001, 32'h00000001, 2'h0, 3'h4, 32'hbf800000, 32'hbf800000, 5'h00};
        vectors[41] = {32'h000000fa, 32'hd180d8ae, 2'h1, 3'h3, 32'h1c32e2ad, 32'h1c32e2ad, 5'h01};
        vectors[42] = {32'h3255c16d, 32'h8e210ed4, 2'h1, 3'h2, 32'h38e9ed15, 32'h38e9ed15, 5'h01};
        vectors[43] = {32'h42176e2c, 32'hd45d82d3, 2'h0, 3'h0, 32'had2f0203, 32'had2f0203, 5'h01};
        vectors[44] = {32'hff7fffff, 32'h7e5863f1, 2'h1, 3'h2, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[45] = {32'h8f301e0c, 32'ha4da4847, 2'h0, 3'h0, 32'h29ce8c9a, 32'h29ce8c9a, 5'h01};
        vectors[46] = {32'hc3cbbc02, 32'h433d3078, 2'h1, 3'h0, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[47] = {32'hc3cbbc03, 32'h433d3078, 2'h1, 3'h0, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[48] = {32'hff7fffff, 32'hff7fffff, 2'h0, 3'h2, 32'h3f800000, 32'h3f800000, 5'h00};
        vectors[49] = {32'hc30ae880, 32'h8be4bb1c, 2'h0, 3'h4, 32'h769b77fe, 32'h769b77fe, 5'h01};
        vectors[50] = {32'h2587ef5e, 32'hc9f903ea, 2'h1, 3'h2, 32'h3283e869, 32'h3283e869, 5'h01};
        vectors[51] = {32'hb420c004, 32'h7a000003, 2'h0, 3'h2, 32'h80000284, 32'h80000284, 5'h03};
        vectors[52] = {32'hb4118eab, 32'h1d770f4a, 2'h0, 3'h1, 32'hd616d314, 32'hd616d314, 5'h01};
        vectors[53] = {32'h2069037c, 32'h59542545, 2'h0, 3'h2, 32'h068c9746, 32'h068c9746, 5'h01};
        vectors[54] = {32'h50328530, 32'h1a333e0b, 2'h1, 3'h1, 32'h47d5c742, 32'h47d5c742, 5'h01};
        vectors[55] = {32'h50328531, 32'h1a333e0b, 2'h1, 3'h1, 32'h47d5c743, 32'h47d5c743, 5'h01};
        vectors[56] = {32'h80800000, 32'h80800000, 2'h0, 3'h1, 32'h3f800000, 32'h3f800000, 5'h00};
        vectors[57] = {32'h954d207e, 32'h54f0df77, 2'h0, 3'h3, 32'h80368095, 32'h80368095, 5'h03};
        vectors[58] = {32'h4dd6518a, 32'h7f800001, 2'h0, 3'h3, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[59] = {32'h9cbccd1f, 32'hdbbccd1d, 2'h0, 3'h1, 32'h00800001, 32'h00800001, 5'h01};
        vectors[60] = {32'h00229003, 32'he9ed000d, 2'h0, 3'h3, 32'h80000000, 32'h80000000, 5'h03};
        vectors[61] = {32'h007ffffe, 32'h56721788, 2'h1, 3'h4, 32'h1ffffffe, 32'h1ffffffe, 5'h01};
        vectors[62] = {32'h42013317, 32'h0c371529, 2'h1, 3'h1, 32'h40b5dd96, 32'h40b5dd96, 5'h01};
        vectors[63] = {32'h42013318, 32'h0c371529, 2'h1, 3'h1, 32'h40b5dd97, 32'h40b5dd97, 5'h01};
        vectors[64] = {32'h807fffff, 32'h007fffff, 2'h0, 3'h3, 32'hbf800000, 32'hbf800000, 5'h00};
        vectors[65] = {32'h12ddd94d, 32'h49f248a0, 2'h1, 3'h0, 32'h29288358, 32'h29288358, 5'h01};
        vectors[66] = {32'h597ec400, 32'h02a58a13, 2'h1, 3'h0, 32'h4c7f61cf, 32'h4c7f61cf, 5'h01};
        vectors[67] = {32'h4df3e001, 32'h4a187555, 2'h1, 3'h0, 32'h46b0ae36, 32'h46b0ae36, 5'h01};
        vectors[68] = {32'h9d58c52f, 32'hbc282884, 2'h0, 3'h4, 32'h20a500ba, 32'h20a500ba, 5'h01};
        vectors[69] = {32'hd8b7cd61, 32'h18b7cd63, 2'h0, 3'h0, 32'hff7ffffd, 32'hff7ffffd, 5'h01};
        vectors[70] = {32'h00000000, 32'hd136af49, 2'h1, 3'h3, 32'h00000000, 32'h00000000, 5'h00};
        vectors[71] = {32'h00000001, 32'hd136af49, 2'h1, 3'h3, 32'h1a3504f4, 32'h1a3504f4, 5'h01};
        vectors[72] = {32'hc0000000, 32'hc0000000, 2'h0, 3'h4, 32'h3f800000, 32'h3f800000, 5'h00};
        vectors[73] = {32'h1d9efffe, 32'h0d70330d, 2'h1, 3'h2, 32'h2e8ea911, 32'h2e8ea911, 5'h01};
        vectors[74] = {32'h2bfb6b00, 32'h8e48c8d9, 2'h1, 3'h1, 32'h35b3645b, 32'h35b3645b, 5'h01};
        vectors[75] = {32'hbe95a6ae, 32'hf7575511, 2'h0, 3'h4, 32'h06b1ea0b, 32'h06b1ea0b, 5'h01};
        vectors[76] = {32'hacbf8434, 32'hb9a327fa, 2'h1, 3'h4, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[77] = {32'h0d691ddf, 32'hdffffffe, 2'h0, 3'h0, 32'h80000000, 32'h80000000, 5'h03};
        vectors[78] = {32'h80000000, 32'h86e0be29, 2'h1, 3'h1, 32'h80000000, 32'h80000000, 5'h00};
        vectors[79] = {32'h80000001, 32'h86e0be29, 2'h1, 3'h1, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[80] = {32'hbf7fffff, 32'h5330e7bd, 2'h1, 3'h0, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[81] = {32'h9c7fffff, 32'h1b7fffff, 2'h0, 3'h2, 32'hc0800000, 32'hc0800000, 5'h00};
        vectors[82] = {32'h733424fc, 32'h67bcfff0, 2'h0, 3'h0, 32'h4af4016a, 32'h4af4016a, 5'h01};
        vectors[83] = {32'h48bed500, 32'h5a205516, 2'h1, 3'h2, 32'h441c4a30, 32'h441c4a30, 5'h01};
        vectors[84] = {32'ha3c7fffa, 32'h85900000, 2'h0, 3'h0, 32'h5db1c717, 32'h5db1c717, 5'h01};
        vectors[85] = {32'h20be62cc, 32'h474c3e38, 2'h1, 3'h0, 32'h301c1b65, 32'h301c1b65, 5'h01};
        vectors[86] = {32'h06159132, 32'hd0476c42, 2'h0, 3'h2, 32'h80000002, 32'h80000002, 5'h03};
        vectors[87] = {32'h06159132, 32'hd0476c43, 2'h0, 3'h2, 32'h80000002, 32'h80000002, 5'h03};
        vectors[88] = {32'h7fffffff, 32'h229f7ce9, 2'h1, 3'h1, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[89] = {32'h3f800000, 32'hbae6b18b, 2'h1, 3'h2, 32'h3f800000, 32'h3f800000, 5'h00};
        vectors[90] = {32'h392a26e4, 32'h55fbd0b4, 2'h1, 3'h0, 32'h3c50b52a, 32'h3c50b52a, 5'h01};
        vectors[91] = {32'h00000000, 32'hf28c96f4, 2'h1, 3'h1, 32'h00000000, 32'h00000000, 5'h00};
        vectors[92] = {32'h4d4d142a, 32'h4ff927ca, 2'h1, 3'h1, 32'h4665210f, 32'h4665210f, 5'h01};
        vectors[93] = {32'h00000000, 32'h929391a5, 2'h1, 3'h1, 32'h00000000, 32'h00000000, 5'h00};
        vectors[94] = {32'h00000000, 32'hded43060, 2'h1, 3'h3, 32'h00000000, 32'h00000000, 5'h00};
        vectors[95] = {32'h00000001, 32'hded43060, 2'h1, 3'h3, 32'h1a3504f4, 32'h1a3504f4, 5'h01};
        vectors[96] = {32'h00000000, 32'hbb19b4f5, 2'h1, 3'h2, 32'h00000000, 32'h00000000, 5'h00};
        vectors[97] = {32'h2b7ffffa, 32'h88e0012a, 2'h1, 3'h0, 32'h357ffffd, 32'h357ffffd, 5'h01};
        vectors[98] = {32'h36de279c, 32'ha057ed3c, 2'h0, 3'h0, 32'hd603b123, 32'hd603b123, 5'h01};
        vectors[99] = {32'h987532e6, 32'ha8000000, 2'h0, 3'h3, 32'h2ff532e6, 32'h2ff532e6, 5'h00};
        vectors[100] = {32'h4f21386f, 32'hda0c2704, 2'h1, 3'h3, 32'h474b27fc, 32'h474b27fc, 5'h01};
        vectors[101] = {32'h7ad36880, 32'h2ff3e7ee, 2'h1, 3'h0, 32'h5d248000, 32'h5d248000, 5'h00};
        vectors[102] = {32'he700004b, 32'h3f7fffff, 2'h0, 3'h0, 32'he700004c, 32'he700004c, 5'h01};
        vectors[103] = {32'he700004c, 32'h3f7fffff, 2'h0, 3'h0, 32'he700004d, 32'he700004d, 5'h01};
        vectors[104] = {32'h3f800000, 32'h7f800000, 2'h0, 3'h4, 32'h00000000, 32'h00000000, 5'h00};
        vectors[105] = {32'h7dc8b972, 32'ha8dbf538, 2'h1, 3'h3, 32'h5ea04a1d, 32'h5ea04a1d, 5'h01};
        vectors[106] = {32'h5c916266, 32'h356bee8d, 2'h1, 3'h2, 32'h4e086a60, 32'h4e086a60, 5'h01};
        vectors[107] = {32'hedf90082, 32'h5afbdf63, 2'h0, 3'h4, 32'hd27d1514, 32'hd27d1514, 5'h01};
        vectors[108] = {32'hcd795199, 32'h2fffb2fe, 2'h0, 3'h1, 32'hdcf99caf, 32'hdcf99caf, 5'h01};
        vectors[109] = {32'h30a92784, 32'h1fd64dec, 2'h1, 3'h4, 32'h38132537, 32'h38132537, 5'h01};
        vectors[110] = {32'h37d461f1, 32'hb62e77a5, 2'h1, 3'h0, 32'h3ba4e0ef, 32'h3ba4e0ef, 5'h01};
        vectors[111] = {32'h37d461f2, 32'hb62e77a5, 2'h1, 3'h0, 32'h3ba4e0f0, 32'h3ba4e0f0, 5'h01};
        vectors[112] = {32'hff800000, 32'hffc00000, 2'h0, 3'h2, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[113] = {32'ha54fbc24, 32'hf04fbc24, 2'h0, 3'h0, 32'h00000000, 32'h00000000, 5'h03};
        vectors[114] = {32'h2dfcbd50, 32'h78287e35, 2'h0, 3'h3, 32'h00000002, 32'h00000002, 5'h03};
        vectors[115] = {32'h029d3200, 32'h8b65d378, 2'h1, 3'h2, 32'h210dd938, 32'h210dd938, 5'h01};
        vectors[116] = {32'h00000000, 32'h1b8f209c, 2'h1, 3'h0, 32'h00000000, 32'h00000000, 5'h00};
        vectors[117] = {32'h6b9c45fb, 32'hab9c45fb, 2'h0, 3'h4, 32'hff800000, 32'hff800000, 5'h05};
        vectors[118] = {32'h107ffff9, 32'h0b04629d, 2'h1, 3'h4, 32'h27fffffc, 32'h27fffffc, 5'h01};
        vectors[119] = {32'h107ffffa, 32'h0b04629d, 2'h1, 3'h4, 32'h27fffffd, 32'h27fffffd, 5'h01};
        vectors[120] = {32'hffc00000, 32'h7f800001, 2'h0, 3'h1, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[121] = {32'h0b47f98c, 32'h2049cd73, 2'h0, 3'h1, 32'h2a7dae6f, 32'h2a7dae6f, 5'h01};
        vectors[122] = {32'h616ac000, 32'h5a6ca000, 2'h0, 3'h0, 32'h467df8b3, 32'h467df8b3, 5'h01};
        vectors[123] = {32'hc3bf7db3, 32'h83bf7db4, 2'h0, 3'h3, 32'h7f7fffff, 32'h7f7fffff, 5'h01};
        vectors[124] = {32'h9a833051, 32'hdda8180d, 2'h0, 3'h1, 32'h000063e5, 32'h000063e5, 5'h03};
        vectors[125] = {32'h4ae9fc7f, 32'h977857bc, 2'h1, 3'h4, 32'h452d0fb8, 32'h452d0fb8, 5'h01};
        vectors[126] = {32'h32eda905, 32'he644d12b, 2'h1, 3'h0, 32'h392e6a2e, 32'h392e6a2e, 5'h01};
        vectors[127] = {32'h32eda906, 32'he644d12b, 2'h1, 3'h0, 32'h392e6a2e, 32'h392e6a2e, 5'h01};
        vectors[128] = {32'hff800001, 32'hed8545a0, 2'h1, 3'h0, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[129] = {32'h71aa0de0, 32'hbb0fed21, 2'h1, 3'h2, 32'h58938946, 32'h58938946, 5'h01};
        vectors[130] = {32'hca057ceb, 32'h2a0fa8a9, 2'h0, 3'h3, 32'hdf6de021, 32'hdf6de021, 5'h01};
        vectors[131] = {32'h4affffff, 32'h6373b954, 2'h1, 3'h3, 32'h453504f3, 32'h453504f3, 5'h01};
        vectors[132] = {32'h639389ff, 32'ha39389ff, 2'h0, 3'h1, 32'hff7fffff, 32'hff7fffff, 5'h05};
        vectors[133] = {32'h00000000, 32'h1ead1a5a, 2'h1, 3'h2, 32'h00000000, 32'h00000000, 5'h00};
        vectors[134] = {32'h06ffc349, 32'h0c88cac1, 2'h1, 3'h0, 32'h2334ef7b, 32'h2334ef7b, 5'h01};
        vectors[135] = {32'h06ffc34a, 32'h0c88cac1, 2'h1, 3'h0, 32'h2334ef7b, 32'h2334ef7b, 5'h01};
        vectors[136] = {32'h00000001, 32'h54b746f6, 2'h1, 3'h0, 32'h1a3504f3, 32'h1a3504f3, 5'h01};
        vectors[137] = {32'h7337a100, 32'ha2a1b2e7, 2'h1, 3'h1, 32'h5958d0ca, 32'h5958d0ca, 5'h01};
        vectors[138] = {32'h2b394e55, 32'h559d4718, 2'h0, 3'h1, 32'h1516cf8b, 32'h1516cf8b, 5'h01};
        vectors[139] = {32'hb538ae45, 32'hdc080000, 2'h0, 3'h4, 32'h18add132, 32'h18add132, 5'h01};
        vectors[140] = {32'h0bfcb446, 32'hc5631052, 2'h1, 3'h2, 32'h25b3d9ae, 32'h25b3d9ae, 5'h01};
        vectors[141] = {32'h4f800001, 32'hf54f2ffc, 2'h1, 3'h2, 32'h47800000, 32'h47800000, 5'h01};
        vectors[142] = {32'h4d0a72c0, 32'h4ff10ec9, 2'h1, 3'h0, 32'h463c4330, 32'h463c4330, 5'h01};
        vectors[143] = {32'h4d0a72c1, 32'h4ff10ec9, 2'h1, 3'h0, 32'h463c4331, 32'h463c4331, 5'h01};
        vectors[144] = {32'h7f7fffff, 32'he590ccfa, 2'h1, 3'h4, 32'h5f7fffff, 32'h5f7fffff, 5'h01};
        vectors[145] = {32'h260c408e, 32'h491bdb87, 2'h1, 3'h1, 32'h32bd7c27, 32'h32bd7c27, 5'h01};
        vectors[146] = {32'h260bd080, 32'h2912e8fd, 2'h0, 3'h3, 32'h3c73a2a8, 32'h3c73a2a8, 5'h01};
        vectors[147] = {32'h6b05a896, 32'h63052262, 2'h1, 3'h2, 32'h5538fa2d, 32'h5538fa2d, 5'h01};
        vectors[148] = {32'h71100000, 32'h37023749, 2'h1, 3'h4, 32'h58400000, 32'h58400000, 5'h00};
        vectors[149] = {32'h33800000, 32'h238411f9, 2'h1, 3'h1, 32'h39800000, 32'h39800000, 5'h00};
        vectors[150] = {32'h9e7ffffe, 32'hdd7fffff, 2'h0, 3'h3, 32'h00800000, 32'h00800000, 5'h03};
        vectors[151] = {32'h9e7fffff, 32'hdd7fffff, 2'h0, 3'h3, 32'h00800000, 32'h00800000, 5'h00};
        vectors[152] = {32'h00800000, 32'h33748952, 2'h1, 3'h1, 32'h20000000, 32'h20000000, 5'h00};
        vectors[153] = {32'h007fffff, 32'h2680c86a, 2'h1, 3'h4, 32'h1fffffff, 32'h1fffffff, 5'h01};
        vectors[154] = {32'h66b5a6f5, 32'ha6b5a6f6, 2'h0, 3'h2, 32'hff7fffff, 32'hff7fffff, 5'h01};
        vectors[155] = {32'h1647981c, 32'h59ddd919, 2'h0, 3'h1, 32'h00003994, 32'h00003994, 5'h03};
        vectors[156] = {32'h824d5a96, 32'h02f733c9, 2'h0, 3'h2, 32'hbed4a988, 32'hbed4a988, 5'h01};
        vectors[157] = {32'h80000002, 32'h0000009c, 2'h0, 3'h3, 32'hbc520d20, 32'hbc520d20, 5'h01};
        vectors[158] = {32'h0582ffff, 32'hd0d271f4, 2'h1, 3'h3, 32'h22817dc7, 32'h22817dc7, 5'h01};
        vectors[159] = {32'h05830000, 32'hd0d271f4, 2'h1, 3'h3, 32'h22817dc7, 32'h22817dc7, 5'h01};
        vectors[160] = {32'h807fffff, 32'h2aaa93a7, 2'h1, 3'h2, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[161] = {32'hb3cbe820, 32'hfe4be820, 2'h0, 3'h0, 32'h00000001, 32'h00000001, 5'h00};
        vectors[162] = {32'h10a98fe1, 32'h58283f60, 2'h0, 3'h2, 32'h00000040, 32'h00000040, 5'h03};
        vectors[163] = {32'hf141a8c7, 32'hf67609dc, 2'h1, 3'h3, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[164] = {32'h59363001, 32'h6ddc9248, 2'h1, 3'h0, 32'h4c57f685, 32'h4c57f685, 5'h01};
        vectors[165] = {32'h89000003, 32'h85421520, 2'h0, 3'h3, 32'h4328d5e1, 32'h4328d5e1, 5'h01};
        vectors[166] = {32'h641bb8d4, 32'he4ca779d, 2'h0, 3'h4, 32'hbec4e52c, 32'hbec4e52c, 5'h01};
        vectors[167] = {32'h641bb8d5, 32'he4ca779d, 2'h0, 3'h4, 32'hbec4e52d, 32'hbec4e52d, 5'h01};
        vectors[168] = {32'hc0000000, 32'h3f7fffff, 2'h0, 3'h4, 32'hc0000001, 32'hc0000001, 5'h01};
        vectors[169] = {32'h7f7ffffe, 32'h9309d1c4, 2'h1, 3'h3, 32'h5f7fffff, 32'h5f7fffff, 5'h01};
        vectors[170] = {32'h9a070d61, 32'h5f109537, 2'h0, 3'h1, 32'h80000779, 32'h80000779, 5'h03};
        vectors[171] = {32'h58c3c16e, 32'h3746736e, 2'h0, 3'h2, 32'h60fc85e7, 32'h60fc85e7, 5'h01};
        vectors[172] = {32'h36cdaeb2, 32'hfde02fb4, 2'h1, 3'h2, 32'h3b2241cd, 32'h3b2241cd, 5'h01};
        vectors[173] = {32'h736dd6f9, 32'h59d39427, 2'h1, 3'h1, 32'h5976c0bb, 32'h5976c0bb, 5'h01};
        vectors[174] = {32'hab8d88b0, 32'h7101c000, 2'h0, 3'h0, 32'h8000045d, 32'h8000045d, 5'h00};
        vectors[175] = {32'hab8d88b0, 32'h7101c001, 2'h0, 3'h0, 32'h8000045d, 32'h8000045d, 5'h03};
        vectors[176] = {32'h3f7fffff, 32'hd9283ff2, 2'h1, 3'h3, 32'h3f800000, 32'h3f800000, 5'h01};
        vectors[177] = {32'h46145edf, 32'hb5690342, 2'h1, 3'h0, 32'h42c2e457, 32'h42c2e457, 5'h01};
        vectors[178] = {32'hbb8003e9, 32'hdbed7fff, 2'h0, 3'h2, 32'h1f09fcab, 32'h1f09fcab, 5'h01};
        vectors[179] = {32'h64800000, 32'hb7d265ad, 2'h1, 3'h0, 32'h52000000, 32'h52000000, 5'h00};
        vectors[180] = {32'h9ad86bf4, 32'h5b5862a1, 2'h0, 3'h1, 32'h801000b0, 32'h801000b0, 5'h03};
        vectors[181] = {32'h75a97bef, 32'h679d26a3, 2'h1, 3'h1, 32'h5a9349e9, 32'h5a9349e9, 5'h01};
        vectors[182] = {32'h80b59f6f, 32'h7c000374, 2'h0, 3'h4, 32'h80000000, 32'h80000000, 5'h03};
        vectors[183] = {32'h80b59f6f, 32'h7c000375, 2'h0, 3'h4, 32'h80000000, 32'h80000000, 5'h03};
        vectors[184] = {32'hffffffff, 32'h646312a8, 2'h1, 3'h3, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[185] = {32'h3f800000, 32'h72000001, 2'h0, 3'h4, 32'h0cfffffe, 32'h0cfffffe, 5'h01};
        vectors[186] = {32'h4c9a24d5, 32'h8cab98fd, 2'h1, 3'h3, 32'h460c770b, 32'h460c770b, 5'h01};
        vectors[187] = {32'h26e00000, 32'h0fa546fe, 2'h1, 3'h3, 32'h332953fe, 32'h332953fe, 5'h01};
        vectors[188] = {32'h7db8fcdf, 32'h0aa0f292, 2'h1, 3'h1, 32'h5e99e0c3, 32'h5e99e0c3, 5'h01};
        vectors[189] = {32'hc5992c48, 32'h460f7d79, 2'h0, 3'h2, 32'hbf08a338, 32'hbf08a338, 5'h01};
        vectors[190] = {32'h471c20ea, 32'h0e8936b5, 2'h1, 3'h3, 32'h4347ec1a, 32'h4347ec1a, 5'h01};
        vectors[191] = {32'h471c20eb, 32'h0e8936b5, 2'h1, 3'h3, 32'h4347ec1b, 32'h4347ec1b, 5'h01};
        vectors[192] = {32'h80000000, 32'h7f800000, 2'h0, 3'h3, 32'h80000000, 32'h80000000, 5'h00};
        vectors[193] = {32'h13cf9090, 32'h88b9449a, 2'h1, 3'h2, 32'h29a2ff6f, 32'h29a2ff6f, 5'h01};
        vectors[194] = {32'hea000000, 32'he29eeffe, 2'h0, 3'h4, 32'h46ce2b4c, 32'h46ce2b4c, 5'h01};
        vectors[195] = {32'hbfb210f4, 32'hb4d36d1b, 2'h0, 3'h0, 32'h4a579b60, 32'h4a579b60, 5'h01};
        vectors[196] = {32'h056f15b2, 32'hcfef15b0, 2'h0, 3'h3, 32'h80000001, 32'h80000001, 5'h03};
        vectors[197] = {32'h00005a48, 32'hbf800000, 2'h0, 3'h4, 32'h80005a48, 32'h80005a48, 5'h00};
        vectors[198] = {32'h56b64ad0, 32'h0cdf1e3b, 2'h1, 3'h0, 32'h4b18c0b5, 32'h4b18c0b5, 5'h01};
        vectors[199] = {32'h56b64ad1, 32'h0cdf1e3b, 2'h1, 3'h0, 32'h4b18c0b5, 32'h4b18c0b5, 5'h01};
        vectors[200] = {32'h3f800000, 32'hebaffdb6, 2'h1, 3'h2, 32'h3f800000, 32'h3f800000, 5'h00};
        vectors[201] = {32'hed0340b0, 32'heecb25d1, 2'h0, 3'h1, 32'h3da56678, 32'h3da56678, 5'h01};
        vectors[202] = {32'h4931a4e1, 32'hdc800000, 2'h0, 3'h1, 32'hac31a4e1, 32'hac31a4e1, 5'h00};
        vectors[203] = {32'h6c100000, 32'h6be937ac, 2'h1, 3'h1, 32'h55c00000, 32'h55c00000, 5'h00};
        vectors[204] = {32'h50df27ec, 32'hb21be2b7, 2'h1, 3'h0, 32'h4829023e, 32'h4829023e, 5'h01};
        vectors[205] = {32'h3ab23f55, 32'h45a6b44a, 2'h1, 3'h3, 32'h3d170c6f, 32'h3d170c6f, 5'h01};
        vectors[206] = {32'h6f37e450, 32'h6b285356, 2'h1, 3'h1, 32'h5758f883, 32'h5758f883, 5'h01};
        vectors[207] = {32'h6f37e451, 32'h6b285356, 2'h1, 3'h1, 32'h5758f884, 32'h5758f884, 5'h01};
        vectors[208] = {32'hff800000, 32'h7f800001, 2'h0, 3'h2, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[209] = {32'h347374ac, 32'h4db7cb7d, 2'h0, 3'h3, 32'h26298caf, 32'h26298caf, 5'h01};
        vectors[210] = {32'hac67fffc, 32'h6b67fffe, 2'h0, 3'h4, 32'h807fffff, 32'h807fffff, 5'h03};
        vectors[211] = {32'hf793c35f, 32'h8000001e, 2'h0, 3'h0, 32'h7f800000, 32'h7f800000, 5'h05};
        vectors[212] = {32'h6f3dfcf4, 32'h0f680d2f, 2'h1, 3'h0, 32'h575c89b2, 32'h575c89b2, 5'h01};
        vectors[213] = {32'h6cdf7712, 32'h2cdf7712, 2'h0, 3'h1, 32'h7f7fffff, 32'h7f7fffff, 5'h05};
        vectors[214] = {32'h2f5bcb01, 32'h98a35ec5, 2'h0, 3'h2, 32'hd62c3503, 32'hd62c3503, 5'h01};
        vectors[215] = {32'h2f5bcb01, 32'h98a35ec6, 2'h0, 3'h2, 32'hd62c3502, 32'hd62c3502, 5'h01};
        vectors[216] = {32'hffc00000, 32'h3e0d02f6, 2'h1, 3'h0, 32'h7fc00000, 32'h7fc00000, 5'h00};
        vectors[217] = {32'h690b77e9, 32'h9e8f3d87, 2'h1, 3'h1, 32'h543cf46c, 32'h543cf46c, 5'h01};
        vectors[218] = {32'h00000020, 32'h2e10b61f, 2'h1, 3'h2, 32'h1b800000, 32'h1b800000, 5'h00};
        vectors[219] = {32'h7f7ffffe, 32'he2c75eb4, 2'h1, 3'h0, 32'h5f7fffff, 32'h5f7fffff, 5'h01};
        vectors[220] = {32'h389b39a1, 32'h785dd1f5, 2'h0, 3'h1, 32'h002cc92e, 32'h002cc92e, 5'h03};
        vectors[221] = {32'h00000000, 32'h31a89ddb, 2'h1, 3'h0, 32'h00000000, 32'h00000000, 5'h00};
        vectors[222] = {32'h671b7840, 32'ha9e45dda, 2'h1, 3'h1, 32'h53478000, 32'h53478000, 5'h00};
        vectors[223] = {32'h671b7841, 32'ha9e45dda, 2'h1, 3'h1, 32'h53478000, 32'h53478000, 5'h01};
        vectors[224] = {32'hff800001, 32'hff7fffff, 2'h0, 3'h3, 32'h7fc00000, 32'h7fc00000, 5'h10};
        vectors[225] = {32'h800017ff, 32'h3f7fffff, 2'h0, 3'h0, 32'h800017ff, 32'h800017ff, 5'h03};
        vectors[226] = {32'h9affff97, 32'h4055ef3e, 2'h0, 3'h4, 32'h9a192ada, 32'h9a192ada, 5'h01};
        vectors[227] = {32'hbe800003, 32'hc57ffffe, 2'h0, 3'h3, 32'h38800005, 32'h38800005, 5'h01};
        vectors[228] = {32'ha73a0001, 32'h00000002, 2'h0, 3'h4, 32'hf13a0001, 32'hf13a0001, 5'h00};
        vectors[229] = {32'hca3db987, 32'h126fffff, 2'h0, 3'h1, 32'hf74a5f7f, 32'hf74a5f7f, 5'h01};
        vectors[230] = {32'h6a925859, 32'h4ad5c617, 2'h1, 3'h4, 32'h5508dd94, 32'h5508dd94, 5'h01};
        vectors[231] = {32'h6a92585a, 32'h4ad5c617, 2'h1, 3'h4, 32'h5508dd94, 32'h5508dd94, 5'h01};
        vectors[232] = {32'h80000001, 32'h00800000, 2'h0, 3'h0, 32'hb4000000, 32'hb4000000, 5'h00};
        vectors[233] = {32'h7e7ffff2, 32'h286f1c08, 2'h1, 3'h0, 32'h5efffff9, 32'h5efffff9, 5'h01};
        vectors[234] = {32'hce80001a, 32'h000014ff, 2'h0, 3'h1, 32'hff7fffff, 32'hff7fffff, 5'h05};
        vectors[235] = {32'hfef9fa8c, 32'hfec3c7d9, 2'h0, 3'h2, 32'h3fa36f2e, 32'h3fa36f2e, 5'h01};
        vectors[236] = {32'h9e0a4000, 32'he5600000, 2'h0, 3'h0, 32'h0000004f, 32'h0000004f, 5'h00};
        vectors[237] = {32'hf8498001, 32'h800fa703, 2'h0, 3'h1, 32'h7f7fffff, 32'h7f7fffff, 5'h05};
        vectors[238] = {32'h00000002, 32'hea9b4642, 2'h1, 3'h4, 32'h1a800000, 32'h1a800000, 5'h00};
        vectors[239] = {32'h00000003, 32'hea9b4642, 2'h1, 3'h4, 32'h1a9cc471, 32'h1a9cc471, 5'h01};
        vectors[240] = {32'h7f7fffff, 32'hf2cd05fb, 2'h1, 3'h4, 32'h5f7fffff, 32'h5f7fffff, 5'h01};
        vectors[241] = {32'h037ffffc, 32'h42800000, 2'h0, 3'h4, 32'h007ffffe, 32'h007ffffe, 5'h00};
        vectors[242] = {32'h547ffffc, 32'hf07d0ad9, 2'h1, 3'h2, 32'h49fffffd, 32'h49fffffd, 5'h01};
        vectors[243] = {32'h3f800001, 32'hf1ffffff, 2'h0, 3'h0, 32'h8d000002, 32'h8d000002, 5'h01};
        vectors[244] = {32'h7a86704c, 32'h62866a0d, 2'h0, 3'h0, 32'h578005f3, 32'h578005f3, 5'h01};
        vectors[245] = {32'h6fa5ef4e, 32'hf89ae2a9, 2'h1, 3'h2, 32'h5791bd01, 32'h5791bd01, 5'h01};
        vectors[246] = {32'h7f7fffff, 32'h0a97526c, 2'h1, 3'h2, 32'h5f7fffff, 32'h5f7fffff, 5'h01};
        vectors[247] = {32'h7f800000, 32'h0a97526c, 2'h1, 3'h2, 32'h7f800000, 32'h7f800000, 5'h00};
        vectors[248] = {32'h00800000, 32'hc0000000, 2'h0, 3'h4, 32'h80400000, 32'h80400000, 5'h00};
        vectors[249] = {32'h4ce2c521, 32'hd010a5f3, 2'h1, 3'h4, 32'h462a5f31, 32'h462a5f31, 5'h01};
        vectors[250] = {32'h8e748000, 32'h360a1778, 2'h0, 3'h0, 32'h97e2a1ce, 32'h97e2a1ce, 5'h01};
        vectors[251] = {32'h3f15fffe, 32'hf85cd26c, 2'h1, 3'h1, 32'h3f43f58b, 32'h3f43f58b, 5'h01};
        vectors[252] = {32'h40142a99, 32'hc130b459, 2'h0, 3'h2, 32'hbe56a7d2, 32'hbe56a7d2, 5'h01};
        vectors[253] = {32'h223dfcf4, 32'h8663e2e9, 2'h1, 3'h1, 32'h30dc89b2, 32'h30dc89b2, 5'h01};
        vectors[254] = {32'h00000000, 32'he53c02d3, 2'h1, 3'h3, 32'h00000000, 32'h00000000, 5'h00};
        vectors[255] = {32'h00000001, 32'he53c02d3, 2'h1, 3'h3, 32'h1a3504f4, 32'h1a3504f4, 5'h01};
    end
endmodule
// verilator lint_on TIMESCALEMOD
