// Checks fast_fdivsqrt64 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o fast_fdivsqrt64_tb.vvp fast_fdivsqrt64_tb.v fast_fdivsqrt64.v && vvp fast_fdivsqrt64_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module fast_fdivsqrt64_tb;
    localparam COUNT = 256, LEAST_LATENCY = 11, LATENCY = 12, INTERVAL = 12;
    localparam OPERAND_BITS = 133, EXPECTED_BITS = 133;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [63:0] a = 0;
    reg [63:0] b = 0;
    reg [1:0] op = 0;
    reg [2:0] rm = 0;
    wire in_ready;
    wire out_valid;
    wire [63:0] y;
    wire [4:0] flags;
    wire out_ready = 1;
    fast_fdivsqrt64 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .b(b), .op(op), .rm(rm),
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
    reg [63:0] y_lowest;
    reg [63:0] y_highest;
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
        vectors[0] = {64'h0000000000000000, 64'hd869e8a32c145e9e, 2'h1, 3'h3, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[1] = {64'h0000000000000000, 64'h7e876980dab2315c, 2'h1, 3'h2, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[2] = {64'hcc71d8d48cfc7dfb, 64'h61573fbfc1059ce1, 2'h0, 3'h1, 64'hab08908c34e35666,
            64'hab08908c34e35666, 5'h01};
        vectors[3] = {64'h0003ffffffffffff, 64'he2c898f093e2b6f4, 2'h1, 3'h2, 64'h1feffffffffffffb,
            64'h1feffffffffffffb, 5'h01};
        vectors[4] = {64'hb7cb2bdccae1b1e0, 64'h7a09bfc1421722b9, 2'h0, 3'h4, 64'h8000000000004389,
            64'h8000000000004389, 5'h03};
        vectors[5] = {64'h72d1b0df8cbe7ab9, 64'h12f2b4bdc2e00f33, 2'h1, 3'h4, 64'h5960d300782e586b,
            64'h5960d300782e586b, 5'h01};
        vectors[6] = {64'h4977ffab582552ee, 64'hbc3d3fd74dd746bc, 2'h1, 3'h0, 64'h44b3986b846b4f6e,
            64'h44b3986b846b4f6e, 5'h01};
        vectors[7] = {64'h4977ffab582552ef, 64'hbc3d3fd74dd746bc, 2'h1, 3'h0, 64'h44b3986b846b4f6f,
            64'h44b3986b846b4f6f, 5'h01};
        vectors[8] = {64'h3ff0000000000000, 64'h5479c9f67060ee1e, 2'h1, 3'h3, 64'h3ff0000000000000,
            64'h3ff0000000000000, 5'h00};
        vectors[9] = {64'h44d4d5730b10e1fe, 64'hcedbaf38c451a431, 2'h1, 3'h2, 64'h426241f333d326e8,
            64'h426241f333d326e8, 5'h01};
        vectors[10] = {64'h026d769e8b189f4b, 64'he6598a293b0de0af, 2'h1, 3'h2, 64'h212eb49b4f6b64c8,
            64'h212eb49b4f6b64c8, 5'h01};
        vectors[11] = {64'h0000000000000000, 64'h4fd09b4e2c8fc9f2, 2'h1, 3'h1, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[12] = {64'h7fefffffffffffff, 64'h75e72fb73359fc28, 2'h1, 3'h0, 64'h5fefffffffffffff,
            64'h5fefffffffffffff, 5'h01};
        vectors[13] = {64'h10636bd7bf33db88, 64'h98bf574c118f4a33, 2'h0, 3'h2, 64'hb793d46242d9ec66,
            64'hb793d46242d9ec66, 5'h01};
        vectors[14] = {64'h7ff8000000000000, 64'hbedbc95bafb4e3b1, 2'h1, 3'h1, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h00};
        vectors[15] = {64'h7ff8000000000001, 64'hbedbc95bafb4e3b1, 2'h1, 3'h1, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h00};
        vectors[16] = {64'h7ff0000000000000, 64'h7ff0000000000000, 2'h0, 3'h4, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[17] = {64'h6fc1aa7938396d3c, 64'hafc1aa7938396d3c, 2'h0, 3'h3, 64'hffefffffffffffff,
            64'hffefffffffffffff, 5'h05};
        vectors[18] = {64'h089de7ba581f2fd4, 64'hdd8f91fa9ab0c605, 2'h1, 3'h1, 64'h2445dfcf1e8d1cca,
            64'h2445dfcf1e8d1cca, 5'h01};
        vectors[19] = {64'hed156e124e7efcc1, 64'hfdb656b233ac51f6, 2'h0, 3'h4, 64'h2f4eb2c43ebb016b,
            64'h2f4eb2c43ebb016b, 5'h01};
        vectors[20] = {64'h39e6c99d01b37ea4, 64'he0450cd7ffffff10, 2'h0, 3'h3, 64'h999152107b06a8ff,
            64'h999152107b06a8ff, 5'h01};
        vectors[21] = {64'h6e8199e6dcb11f42, 64'h3f64ce6e058ef0de, 2'h1, 3'h0, 64'h5737bb8da35f29c9,
            64'h5737bb8da35f29c9, 5'h01};
        vectors[22] = {64'h7cddc5c81df4020f, 64'h49e87957701f68f5, 2'h0, 3'h0, 64'h72e376c7a68e1c39,
            64'h72e376c7a68e1c39, 5'h01};
        vectors[23] = {64'h7cddc5c81df40210, 64'h49e87957701f68f5, 2'h0, 3'h0, 64'h72e376c7a68e1c3a,
            64'h72e376c7a68e1c3a, 5'h01};
        vectors[24] = {64'h7ff8000000000000, 64'h1b8f1b37ec9f77fd, 2'h1, 3'h1, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h00};
        vectors[25] = {64'h0000000000000000, 64'hcf6fc60004304db0, 2'h1, 3'h0, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[26] = {64'hd13055fffffffffe, 64'h0722089c00527e3e, 2'h1, 3'h4, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[27] = {64'h1548ea9fe7be32fa, 64'h7d607cbdb4eff487, 2'h1, 3'h3, 64'h2a9c3cabed602f1e,
            64'h2a9c3cabed602f1e, 5'h01};
        vectors[28] = {64'h3f7243eda825b4b7, 64'hb806688a67f01d65, 2'h0, 3'h3, 64'hc75a1567abe7ba48,
            64'hc75a1567abe7ba48, 5'h01};
        vectors[29] = {64'h32055acf802e70d3, 64'h68644e75b8074b2c, 2'h0, 3'h4, 64'h0990d370bf15c436,
            64'h0990d370bf15c436, 5'h01};
        vectors[30] = {64'h7feffffffffffffd, 64'hcae3d24a92292aa5, 2'h1, 3'h2, 64'h5feffffffffffffe,
            64'h5feffffffffffffe, 5'h01};
        vectors[31] = {64'h7feffffffffffffe, 64'hcae3d24a92292aa5, 2'h1, 3'h2, 64'h5feffffffffffffe,
            64'h5feffffffffffffe, 5'h01};
        vectors[32] = {64'h7ff0000000000001, 64'h8fe43174fc738e66, 2'h1, 3'h2, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[33] = {64'h60d0000000000000, 64'h80ab15a55662e579, 2'h1, 3'h4, 64'h5060000000000000,
            64'h5060000000000000, 5'h00};
        vectors[34] = {64'h158b774826eb48c0, 64'hd06373f2e9fa155b, 2'h1, 3'h2, 64'h2abda57bcb44839b,
            64'h2abda57bcb44839b, 5'h01};
        vectors[35] = {64'h89942c7800000000, 64'h2f9a800000000004, 2'h0, 3'h0, 64'h99e85c56f1826a40,
            64'h99e85c56f1826a40, 5'h01};
        vectors[36] = {64'h7feffffffffffffe, 64'h93ffc50b7fe9684f, 2'h1, 3'h4, 64'h5fefffffffffffff,
            64'h5fefffffffffffff, 5'h01};
        vectors[37] = {64'ha7ca655255ec529e, 64'hb43ac226fe368fb4, 2'h1, 3'h2, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[38] = {64'h764ffffffffffffe, 64'hef41afffffffffff, 2'h0, 3'h2, 64'hc6fcf26e5c44bfc6,
            64'hc6fcf26e5c44bfc6, 5'h01};
        vectors[39] = {64'h764fffffffffffff, 64'hef41afffffffffff, 2'h0, 3'h2, 64'hc6fcf26e5c44bfc7,
            64'hc6fcf26e5c44bfc7, 5'h01};
        vectors[40] = {64'h8000000000000001, 64'h0000000000000001, 2'h0, 3'h4, 64'hbff0000000000000,
            64'hbff0000000000000, 5'h00};
        vectors[41] = {64'h0000000000000002, 64'hd180d8ae6a8a1296, 2'h1, 3'h3, 64'h1e66a09e667f3bcd,
            64'h1e66a09e667f3bcd, 5'h01};
        vectors[42] = {64'h2a23f8000016df4d, 64'h8e210ed40cf51d82, 2'h1, 3'h2, 64'h35094748746f72a5,
            64'h35094748746f72a5, 5'h01};
        vectors[43] = {64'h47391abdfffffffc, 64'hbcffed0f000064ca, 2'h0, 3'h0, 64'hca2929a2ed382ae2,
            64'hca2929a2ed382ae2, 5'h01};
        vectors[44] = {64'hffefffffffffffff, 64'h7e5863f1f080340a, 2'h1, 3'h2, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[45] = {64'h96b054103286de54, 64'h96d30acf00da4847, 2'h0, 3'h0, 64'h3fcb707f39ce8c9a,
            64'h3fcb707f39ce8c9a, 5'h01};
        vectors[46] = {64'hd022479ad7cbbc02, 64'h433d307842018b3f, 2'h1, 3'h0, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[47] = {64'hd022479ad7cbbc03, 64'h433d307842018b3f, 2'h1, 3'h0, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[48] = {64'hffefffffffffffff, 64'hffefffffffffffff, 2'h0, 3'h2, 64'h3ff0000000000000,
            64'h3ff0000000000000, 5'h00};
        vectors[49] = {64'hc1a5d435fa5b5abe, 64'he2392c101e64bb1c, 2'h0, 3'h4, 64'h1f5bc0000000009d,
            64'h1f5bc0000000009d, 5'h01};
        vectors[50] = {64'h73a76a016b07ef5e, 64'hc9f903eae0f4b58f, 2'h1, 3'h2, 64'h59cb5f587e0425c1,
            64'h59cb5f587e0425c1, 5'h01};
        vectors[51] = {64'h85d41b20272cd984, 64'h45e0000000000003, 2'h0, 3'h2, 64'h8002836404e59b31,
            64'h8002836404e59b31, 5'h03};
        vectors[52] = {64'hca5c6d6259118eab, 64'h54965375e5f70f4a, 2'h0, 3'h1, 64'hb5b45f5b52599af7,
            64'hb5b45f5b52599af7, 5'h01};
        vectors[53] = {64'h4d8dbc5e73444de4, 64'h34822518fbd42545, 2'h0, 3'h2, 64'h58fa3882838c9745,
            64'h58fa3882838c9745, 5'h01};
        vectors[54] = {64'h6ba1a423fab28530, 64'h1a333e0bd87e54dd, 2'h1, 3'h1, 64'h55c7c273bbaf7d47,
            64'h55c7c273bbaf7d47, 5'h01};
        vectors[55] = {64'h6ba1a423fab28531, 64'h1a333e0bd87e54dd, 2'h1, 3'h1, 64'h55c7c273bbaf7d48,
            64'h55c7c273bbaf7d48, 5'h01};
        vectors[56] = {64'h8010000000000000, 64'h8010000000000000, 2'h0, 3'h1, 64'h3ff0000000000000,
            64'h3ff0000000000000, 5'h00};
        vectors[57] = {64'hb79a2f4ff7d15d0b, 64'h77ae1beec79ee77b, 2'h0, 3'h3, 64'h8001bd449cdeb073,
            64'h8001bd449cdeb073, 5'h03};
        vectors[58] = {64'h422000aca3159e24, 64'h7ff0000000000001, 2'h0, 3'h3, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[59] = {64'hab9c00000099a3b3, 64'heb7c00000099a3b1, 2'h0, 3'h1, 64'h0010000000000001,
            64'h0010000000000001, 5'h01};
        vectors[60] = {64'h00000008a4000003, 64'heb68e00000000003, 2'h0, 3'h3, 64'h8000000000000000,
            64'h8000000000000000, 5'h03};
        vectors[61] = {64'h17bffffffffffffe, 64'h567217888e641385, 2'h1, 3'h4, 64'h2bd6a09e667f3bcc,
            64'h2bd6a09e667f3bcc, 5'h01};
        vectors[62] = {64'h7fefffffffffffff, 64'h0c371529db511ac0, 2'h1, 3'h1, 64'h5fefffffffffffff,
            64'h5fefffffffffffff, 5'h01};
        vectors[63] = {64'h7ff0000000000000, 64'h0c371529db511ac0, 2'h1, 3'h1, 64'h7ff0000000000000,
            64'h7ff0000000000000, 5'h00};
        vectors[64] = {64'h800fffffffffffff, 64'h000fffffffffffff, 2'h0, 3'h3, 64'hbff0000000000000,
            64'hbff0000000000000, 5'h00};
        vectors[65] = {64'h75df8004945dd94d, 64'h49f248a097a2ae61, 2'h1, 3'h0, 64'h5ae673312ed37808,
            64'h5ae673312ed37808, 5'h01};
        vectors[66] = {64'h0072298000000000, 64'h02a58a1327af6f63, 2'h1, 3'h0, 64'h20310bfbc6be7ac1,
            64'h20310bfbc6be7ac1, 5'h01};
        vectors[67] = {64'h4684a18000000001, 64'h4a187555b7920282, 2'h1, 3'h0, 64'h4339b1b17662b133,
            64'h4339b1b17662b133, 5'h01};
        vectors[68] = {64'h9d3c38c77c58c52f, 64'h831d5c99dba82884, 2'h0, 3'h4, 64'h5a0ec1f4f02e790b,
            64'h5a0ec1f4f02e790b, 5'h01};
        vectors[69] = {64'hd03ce710de37cd61, 64'h103ce710de37cd63, 2'h0, 3'h0, 64'hffeffffffffffffe,
            64'hffeffffffffffffe, 5'h01};
        vectors[70] = {64'h0000000000000000, 64'hd136af499e324df2, 2'h1, 3'h3, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[71] = {64'h0000000000000001, 64'hd136af499e324df2, 2'h1, 3'h3, 64'h1e60000000000000,
            64'h1e60000000000000, 5'h00};
        vectors[72] = {64'hc000000000000000, 64'hc000000000000000, 2'h0, 3'h4, 64'h3ff0000000000000,
            64'h3ff0000000000000, 5'h00};
        vectors[73] = {64'h07861ffffffffffe, 64'h0d70330d936b17dd, 2'h1, 3'h2, 64'h23ba9bb78af6cabb,
            64'h23ba9bb78af6cabb, 5'h01};
        vectors[74] = {64'h19e07ccb7cbb6a18, 64'h8e48c8d945b70fe7, 2'h1, 3'h1, 64'h2ce6f83330b3645b,
            64'h2ce6f83330b3645b, 5'h01};
        vectors[75] = {64'h91c1f6487c049a53, 64'hc10fe2529cd75511, 2'h0, 3'h4, 64'h10a207008231ea0c,
            64'h10a207008231ea0c, 5'h01};
        vectors[76] = {64'he59937d2c93f8434, 64'hb9a327faf2cdaa5f, 2'h1, 3'h4, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[77] = {64'h6020000000000091, 64'he05ffffffffffffe, 2'h0, 3'h0, 64'hbfb0000000000092,
            64'hbfb0000000000092, 5'h01};
        vectors[78] = {64'hffefffffffffffff, 64'h86e0be29265d4c95, 2'h1, 3'h1, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[79] = {64'hfff0000000000000, 64'h86e0be29265d4c95, 2'h1, 3'h1, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[80] = {64'hbfefffffffffffff, 64'h5330e7bd73cf52ae, 2'h1, 3'h0, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h10};
        vectors[81] = {64'hd3afffffffffffff, 64'h410ffffffffffffd, 2'h0, 3'h2, 64'hd290000000000002,
            64'hd290000000000002, 5'h01};
        vectors[82] = {64'h46fd607ffffffffc, 64'h0f944fffffff863d, 2'h0, 3'h0, 64'h775723d70a3dfb57,
            64'h775723d70a3dfb57, 5'h01};
        vectors[83] = {64'h042554a5a5632560, 64'h5a205516f8eb671e, 2'h1, 3'h2, 64'h220a2051d927128c,
            64'h220a2051d927128c, 5'h01};
        vectors[84] = {64'hb5e4a2166cbf461f, 64'hd009000000000000, 2'h0, 3'h0, 64'h25ca691276b763ff,
            64'h25ca691276b763ff, 5'h01};
        vectors[85] = {64'h3bdc67001b3e62cc, 64'h474c3e387fdea692, 2'h1, 3'h0, 64'h3de5514a52cebf2d,
            64'h3de5514a52cebf2d, 5'h01};
        vectors[86] = {64'h34282728a52b2263, 64'hf7401a1b18c76c42, 2'h0, 3'h2, 64'h8000000000000002,
            64'h8000000000000002, 5'h03};
        vectors[87] = {64'h34282728a52b2263, 64'hf7401a1b18c76c43, 2'h0, 3'h2, 64'h8000000000000002,
            64'h8000000000000002, 5'h03};
        vectors[88] = {64'h7fffffffffffffff, 64'h229f7ce936fe22e0, 2'h1, 3'h1, 64'h7ff8000000000000,
            64'h7ff8000000000000, 5'h00};
        vectors[89] = {64'h3ff0000000000000, 64'hbae6b18b7541a823, 2'h1, 3'h2, 64'h3ff0000000000000,
            64'h3ff0000000000000, 5'h00};
        vectors[90] = {64'h5b991497baaa26e4, 64'h55fbd0b4aca67fc1, 2'h1, 3'h0, 64'h4dc4083aff86d49f,
            64'h4dc4083aff86d49f, 5'h01};
        vectors[91] = {64'h380b5e76fe0c7ffa, 64'hf28c96f4d0e3b47e, 2'h1, 3'h1, 64'h3bfd9813fffffffc,
            64'h3bfd9813fffffffc, 5'h01};
        vectors[92] = {64'h312c7e5ef6f0aad0, 64'h4ff927caebe8ce58, 2'h1, 3'h1, 64'h388e322ad5ca421f,
            64'h388e322ad5ca421f, 5'h01};
        vectors[93] = {64'h0000000000000000, 64'h929391a5e7d2186f, 2'h1, 3'h1, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[94] = {64'h2b9048a08e2baf36, 64'hded4306005259ea8, 2'h1, 3'h3, 64'h35c024276e2d5b84,
            64'h35c024276e2d5b84, 5'h01};
        vectors[95] = {64'h2b9048a08e2baf37, 64'hded4306005259ea8, 2'h1, 3'h3, 64'h35c024276e2d5b84,
            64'h35c024276e2d5b84, 5'h01};
        vectors[96] = {64'h0000000000000000, 64'hbb19b4f5dd042966, 2'h1, 3'h2, 64'h0000000000000000,
            64'h0000000000000000, 5'h00};
        vectors[97] = {64'h256ffffffffffffa, 64'h88e0012ad6994ad4, 2'h1, 3'h0, 64'h32affffffffffffd,
            64'h32affffffffffffd, 5'h01};
        vectors[98] = {64'h22ad8d6e53de279c, 64'hf61d62dba057ed3c, 2'h0, 3'h0, 64'h8000000000000000,
            64'h8000000000000000, 5'h03};
        vectors[99] = {64'hce5ffffffffffffd, 64'hf840000000000000, 2'h0, 3'h3, 64'h160ffffffffffffd,
            64'h160ffffffffffffd, 5'h00};
        vectors[100] = {64'h5802cbf551fffcc0, 64'hda0c270497372d71, 2'h1, 3'h3,
            64'h4bf8867ffffffde2, 64'h4bf8867ffffffde2, 5'h01};
        vectors[101] = {64'h0a7b900000000000, 64'h2ff3e7ee50597c25, 2'h1, 3'h0,
            64'h2535000000000000, 64'h2535000000000000, 5'h00};
        vectors[102] = {64'ha0e025cf7c1b18c6, 64'h3fefffffffffffff, 2'h0, 3'h0,
            64'ha0e025cf7c1b18c7, 64'ha0e025cf7c1b18c7, 5'h01};
        vectors[103] = {64'ha0e025cf7c1b18c7, 64'h3fefffffffffffff, 2'h0, 3'h0,
            64'ha0e025cf7c1b18c8, 64'ha0e025cf7c1b18c8, 5'h01};
        vectors[104] = {64'h3ff0000000000000, 64'h7ff0000000000000, 2'h0, 3'h4,
            64'h0000000000000000, 64'h0000000000000000, 5'h00};
        vectors[105] = {64'h54bf43972848b972, 64'ha8dbf5383d9d9785, 2'h1, 3'h3,
            64'h4a565d9e52117cf7, 64'h4a565d9e52117cf7, 5'h01};
        vectors[106] = {64'h7fefffffffffffff, 64'h356bee8da93b2242, 2'h1, 3'h2,
            64'h5fefffffffffffff, 64'h5fefffffffffffff, 5'h01};
        vectors[107] = {64'hcb91972205790082, 64'h7983b32f507bdf63, 2'h0, 3'h4,
            64'h91fc92c17277b535, 64'h91fc92c17277b535, 5'h01};
        vectors[108] = {64'he2efffffffff2a33, 64'h774ffb2fec80f7f0, 2'h0, 3'h1,
            64'hab9002686673f91e, 64'hab9002686673f91e, 5'h01};
        vectors[109] = {64'h1712ff17b0292784, 64'h1fd64decd4961ca6, 2'h1, 3'h4,
            64'h2b816f189b915227, 64'h2b816f189b915227, 5'h01};
        vectors[110] = {64'h7455315f274932c0, 64'h2d7fea154a70bf87, 2'h1, 3'h0,
            64'h5a226a0e4b7acf22, 64'h5a226a0e4b7acf22, 5'h01};
        vectors[111] = {64'h7455315f274932c1, 64'h2d7fea154a70bf87, 2'h1, 3'h0,
            64'h5a226a0e4b7acf22, 64'h5a226a0e4b7acf22, 5'h01};
        vectors[112] = {64'hfff0000000000000, 64'hfff8000000000000, 2'h0, 3'h2,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h00};
        vectors[113] = {64'h9ad3fffffffffffb, 64'hde03fffffffffffb, 2'h0, 3'h0,
            64'h0000000000000000, 64'h0000000000000000, 5'h03};
        vectors[114] = {64'h3f5259a0f89fcb4d, 64'h7f950fc6acce3575, 2'h0, 3'h3,
            64'h000037c2b1806692, 64'h000037c2b1806692, 5'h03};
        vectors[115] = {64'h2d1d5548ebea4e30, 64'h8b65d378e355f040, 2'h1, 3'h2,
            64'h3685a9fe0846ec9c, 64'h3685a9fe0846ec9c, 5'h01};
        vectors[116] = {64'h0000000000000000, 64'h1b8f209c4da56c5a, 2'h1, 3'h0,
            64'h0000000000000000, 64'h0000000000000000, 5'h00};
        vectors[117] = {64'h52900007117ee535, 64'h92900007117ee535, 2'h0, 3'h4,
            64'hfff0000000000000, 64'hfff0000000000000, 5'h05};
        vectors[118] = {64'h384ffffffffffff9, 64'h0b04629d45079e4c, 2'h1, 3'h4,
            64'h3c1ffffffffffffc, 64'h3c1ffffffffffffc, 5'h01};
        vectors[119] = {64'h384ffffffffffffa, 64'h0b04629d45079e4c, 2'h1, 3'h4,
            64'h3c1ffffffffffffd, 64'h3c1ffffffffffffd, 5'h01};
        vectors[120] = {64'hfff8000000000000, 64'h7ff0000000000001, 2'h0, 3'h1,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h10};
        vectors[121] = {64'h6f231ffc33c7f98c, 64'h3f38a8b12449cd73, 2'h0, 3'h1,
            64'h6fd8d18901cf930c, 64'h6fd8d18901cf930c, 5'h01};
        vectors[122] = {64'h47f3000000000000, 64'h12ff7c0000000000, 2'h0, 3'h0,
            64'h74e34fa89770b0da, 64'h74e34fa89770b0da, 5'h01};
        vectors[123] = {64'he07e6093fe3f7db3, 64'ha07e6093fe3f7db4, 2'h0, 3'h3,
            64'h7fefffffffffffff, 64'h7fefffffffffffff, 5'h01};
        vectors[124] = {64'h8ca5133960716015, 64'hce3b01000000001b, 2'h0, 3'h1,
            64'h00000000018f96a2, 64'h00000000018f96a2, 5'h03};
        vectors[125] = {64'h35a636748d69fc7f, 64'h977857bc6f7b8e43, 2'h1, 3'h4,
            64'h3acaa934d325446d, 64'h3acaa934d325446d, 5'h01};
        vectors[126] = {64'h13ea6eed5f6da905, 64'he644d12b1db83ac2, 2'h1, 3'h0,
            64'h29ed157234eeab31, 64'h29ed157234eeab31, 5'h01};
        vectors[127] = {64'h13ea6eed5f6da906, 64'he644d12b1db83ac2, 2'h1, 3'h0,
            64'h29ed157234eeab31, 64'h29ed157234eeab31, 5'h01};
        vectors[128] = {64'hfff0000000000001, 64'hed8545a0dd6a1e60, 2'h1, 3'h0,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h10};
        vectors[129] = {64'h55b732b9a374ddce, 64'hbb0fed215d2057cd, 2'h1, 3'h2,
            64'h4ad3440a3b24e251, 64'h4ad3440a3b24e251, 5'h01};
        vectors[130] = {64'h8b2f25fffffffd10, 64'h260ffffffffffcfa, 2'h0, 3'h3,
            64'ha50f260000000001, 64'ha50f260000000001, 5'h01};
        vectors[131] = {64'h01bbfffffcffae11, 64'h6373b95430b91d52, 2'h1, 3'h3,
            64'h20d52a7fa8b0931c, 64'h20d52a7fa8b0931c, 5'h01};
        vectors[132] = {64'h4b7483bfffffffff, 64'h8b7483bfffffffff, 2'h0, 3'h1,
            64'hffefffffffffffff, 64'hffefffffffffffff, 5'h05};
        vectors[133] = {64'h0000000000000000, 64'h1ead1a5a874a6827, 2'h1, 3'h2,
            64'h0000000000000000, 64'h0000000000000000, 5'h00};
        vectors[134] = {64'h5e9ffff0d278aaea, 64'h0c88cac1aed30b97, 2'h1, 3'h0,
            64'h4f46a09908c0b09e, 64'h4f46a09908c0b09e, 5'h01};
        vectors[135] = {64'h5e9ffff0d278aaeb, 64'h0c88cac1aed30b97, 2'h1, 3'h0,
            64'h4f46a09908c0b09f, 64'h4f46a09908c0b09f, 5'h01};
        vectors[136] = {64'h0000000000000001, 64'h54b746f6362a3351, 2'h1, 3'h0,
            64'h1e60000000000000, 64'h1e60000000000000, 5'h00};
        vectors[137] = {64'h2f8f088000000000, 64'ha2a1b2e7b4a0ed02, 2'h1, 3'h1,
            64'h37bf834d088cacef, 64'h37bf834d088cacef, 5'h01};
        vectors[138] = {64'h351d5a3badb94e55, 64'h6193f87f5d9d4718, 2'h0, 3'h1,
            64'h13778435444a6b45, 64'h13778435444a6b45, 5'h01};
        vectors[139] = {64'ha9e40c5b85add132, 64'he4d0000000000000, 2'h0, 3'h4,
            64'h05040c5b85add132, 64'h05040c5b85add132, 5'h00};
        vectors[140] = {64'h09d47b1505fcb446, 64'hc563105228adb275, 2'h1, 3'h2,
            64'h24e21a2f300984b1, 64'h24e21a2f300984b1, 5'h01};
        vectors[141] = {64'h5120000000000001, 64'hf54f2ffc141d9fee, 2'h1, 3'h2,
            64'h4886a09e667f3bcd, 64'h4886a09e667f3bcd, 5'h01};
        vectors[142] = {64'h1def883dd246412d, 64'h4ff10ec9d9a40295, 2'h1, 3'h0,
            64'h2eefc3e6793c4330, 64'h2eefc3e6793c4330, 5'h01};
        vectors[143] = {64'h1def883dd246412e, 64'h4ff10ec9d9a40295, 2'h1, 3'h0,
            64'h2eefc3e6793c4330, 64'h2eefc3e6793c4330, 5'h01};
        vectors[144] = {64'h7fefffffffffffff, 64'he590ccfa31080436, 2'h1, 3'h4,
            64'h5fefffffffffffff, 64'h5fefffffffffffff, 5'h01};
        vectors[145] = {64'h7692498d700c408e, 64'h491bdb875e3ad030, 2'h1, 3'h1,
            64'h5b411afff10e70d4, 64'h5b411afff10e70d4, 5'h01};
        vectors[146] = {64'h46221efed214db30, 64'h46625d1fb55ff417, 2'h0, 3'h3,
            64'h3faf93bcbf01074e, 64'h3faf93bcbf01074e, 5'h01};
        vectors[147] = {64'h2cd7233a8b85a896, 64'h63052262df61c2eb, 2'h1, 3'h2,
            64'h36633d99d7de7e66, 64'h36633d99d7de7e66, 5'h01};
        vectors[148] = {64'h32fc94190cdd2090, 64'h370237490356b1cf, 2'h1, 3'h4,
            64'h3975623030000000, 64'h3975623030000000, 5'h00};
        vectors[149] = {64'h4c02000000000000, 64'h238411f9c62a7cd1, 2'h1, 3'h1,
            64'h45f8000000000000, 64'h45f8000000000000, 5'h00};
        vectors[150] = {64'hb3cffffffffffffe, 64'hf3afffffffffffff, 2'h0, 3'h3,
            64'h0010000000000000, 64'h0010000000000000, 5'h03};
        vectors[151] = {64'hb3cfffffffffffff, 64'hf3afffffffffffff, 2'h0, 3'h3,
            64'h0010000000000000, 64'h0010000000000000, 5'h00};
        vectors[152] = {64'h0010000000000000, 64'h337489526ceec778, 2'h1, 3'h1,
            64'h2000000000000000, 64'h2000000000000000, 5'h00};
        vectors[153] = {64'h000fffffffffffff, 64'h2680c86a8198b655, 2'h1, 3'h4,
            64'h1fffffffffffffff, 64'h1fffffffffffffff, 5'h01};
        vectors[154] = {64'h7b4cba69fffffffd, 64'hbb4cba69fffffffe, 2'h0, 3'h2,
            64'hffefffffffffffff, 64'hffefffffffffffff, 5'h01};
        vectors[155] = {64'h0e59eb6780bbe19a, 64'h503bbb23103d5b21, 2'h0, 3'h1,
            64'h00000000000ef470, 64'h00000000000ef470, 5'h03};
        vectors[156] = {64'hd8a00ce948eb51c4, 64'h58bee67931d8df4f, 2'h0, 3'h2,
            64'hbfd09f24c9732852, 64'hbfd09f24c9732852, 5'h01};
        vectors[157] = {64'h8000000000049e2d, 64'h0000000001003048, 2'h0, 3'h3,
            64'hbf927538d460323b, 64'hbf927538d460323b, 5'h01};
        vectors[158] = {64'h245c1fffffffffff, 64'hd0d271f4173e70da, 2'h1, 3'h3,
            64'h3225369480174810, 64'h3225369480174810, 5'h01};
        vectors[159] = {64'h245c200000000000, 64'hd0d271f4173e70da, 2'h1, 3'h3,
            64'h3225369480174810, 64'h3225369480174810, 5'h01};
        vectors[160] = {64'h800fffffffffffff, 64'h2aaa93a7d5af08de, 2'h1, 3'h2,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h10};
        vectors[161] = {64'h8ee5d12f6bfa5000, 64'hd0297c0000000000, 2'h0, 3'h0,
            64'h0000000036ca507b, 64'h0000000036ca507b, 5'h00};
        vectors[162] = {64'h2a3507ff6629be42, 64'h6b1507ff66291600, 2'h0, 3'h2,
            64'h0000001000000000, 64'h0000001000000000, 5'h03};
        vectors[163] = {64'h80de158f8b122300, 64'hf67609dc83bfa774, 2'h1, 3'h3,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h10};
        vectors[164] = {64'h11bbd3a000000001, 64'h6ddc92480ff4f562, 2'h1, 3'h0,
            64'h28d519b35232cf62, 64'h28d519b35232cf62, 5'h01};
        vectors[165] = {64'hc49000731812b2ac, 64'hee2940000a90473a, 2'h0, 3'h3,
            64'h1654478a39826afa, 64'h1654478a39826afa, 5'h01};
        vectors[166] = {64'h09f8214414aa199c, 64'h89f94ef3b1bb884b, 2'h0, 3'h4,
            64'hbfee828c30d3fd3a, 64'hbfee828c30d3fd3a, 5'h01};
        vectors[167] = {64'h09f8214414aa199d, 64'h89f94ef3b1bb884b, 2'h0, 3'h4,
            64'hbfee828c30d3fd3b, 64'hbfee828c30d3fd3b, 5'h01};
        vectors[168] = {64'hc000000000000000, 64'h3fefffffffffffff, 2'h0, 3'h4,
            64'hc000000000000001, 64'hc000000000000001, 5'h01};
        vectors[169] = {64'h7feffffffffffffe, 64'h9309d1c460dbc5d7, 2'h1, 3'h3,
            64'h5fefffffffffffff, 64'h5fefffffffffffff, 5'h01};
        vectors[170] = {64'h9a37ef1f6520732e, 64'h5c6212a6dbea52d5, 2'h0, 3'h1,
            64'h800000000000a983, 64'h800000000000a983, 5'h03};
        vectors[171] = {64'h17f9cf42ffd6b4a3, 64'h35d9cf42ffdc506f, 2'h0, 3'h2,
            64'h220ffffffff90bd4, 64'h220ffffffff90bd4, 5'h01};
        vectors[172] = {64'h528b774826eb48c0, 64'hfde02fb41825fa91, 2'h1, 3'h2,
            64'h493da57bcb44839b, 64'h493da57bcb44839b, 5'h01};
        vectors[173] = {64'h14e3e94343edd6f9, 64'h59d394271919c2ad, 2'h1, 3'h1,
            64'h2a693df2c721c102, 64'h2a693df2c721c102, 5'h01};
        vectors[174] = {64'hb3a1b97297211400, 64'h7480400000000000, 2'h0, 3'h0,
            64'h8000001173a40705, 64'h8000001173a40705, 5'h00};
        vectors[175] = {64'hb3a1b97297211400, 64'h7480400000000001, 2'h0, 3'h0,
            64'h8000001173a40705, 64'h8000001173a40705, 5'h03};
        vectors[176] = {64'h3fefffffffffffff, 64'hd9283ff28231506a, 2'h1, 3'h3,
            64'h3ff0000000000000, 64'h3ff0000000000000, 5'h01};
        vectors[177] = {64'h2a8a8fdbffffffff, 64'hb5690342f5df8f7b, 2'h1, 3'h0,
            64'h353d278a8f66e454, 64'h353d278a8f66e454, 5'h01};
        vectors[178] = {64'hde08000000000fa5, 64'hcbad47ffffffffff, 2'h0, 3'h2,
            64'h524a3a77aac20c2e, 64'h524a3a77aac20c2e, 5'h01};
        vectors[179] = {64'h75a0000000000000, 64'hb7d265ad9147bbfc, 2'h1, 3'h0,
            64'h5ac6a09e667f3bcd, 64'h5ac6a09e667f3bcd, 5'h01};
        vectors[180] = {64'hbb233207fabd3e5b, 64'h7b7b0c541cc2b8ad, 2'h0, 3'h1,
            64'h800016b5aadbb592, 64'h800016b5aadbb592, 5'h03};
        vectors[181] = {64'h5fde99893042c2cb, 64'h679d26a311cde194, 2'h1, 3'h1,
            64'h4fe62077061349e9, 64'h4fe62077061349e9, 5'h01};
        vectors[182] = {64'h875a2cbb57359f6f, 64'h310e24b7b8000374, 2'h0, 3'h4,
            64'h963bc9703482c41b, 64'h963bc9703482c41b, 5'h01};
        vectors[183] = {64'h875a2cbb57359f6f, 64'h310e24b7b8000375, 2'h0, 3'h4,
            64'h963bc9703482c41a, 64'h963bc9703482c41a, 5'h01};
        vectors[184] = {64'hffffffffffffffff, 64'h646312a8487ef759, 2'h1, 3'h3,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h00};
        vectors[185] = {64'h3ff0000000000000, 64'h2cc0000000000001, 2'h0, 3'h4,
            64'h531ffffffffffffe, 64'h531ffffffffffffe, 5'h01};
        vectors[186] = {64'h46701cbc269a24d5, 64'h8cab98fddf2531b0, 2'h1, 3'h3,
            64'h43300e57a5ac0bb0, 64'h43300e57a5ac0bb0, 5'h01};
        vectors[187] = {64'h4ad4000000000000, 64'h0fa546fe02ad0f58, 2'h1, 3'h3,
            64'h4561e3779b97f4a8, 64'h4561e3779b97f4a8, 5'h01};
        vectors[188] = {64'h05a89652f238fcdf, 64'h0aa0f29254abcb07, 2'h1, 3'h1,
            64'h22cc0cbec8654951, 64'h22cc0cbec8654951, 5'h01};
        vectors[189] = {64'hd37ed6c6d3572396, 64'h5381efaf3fad2f6b, 2'h0, 3'h2,
            64'hbfeb8283b7617abe, 64'hbfeb8283b7617abe, 5'h01};
        vectors[190] = {64'h47f9b996029c20ea, 64'h0e8936b5807ec212, 2'h1, 3'h3,
            64'h43f449b4328d5b98, 64'h43f449b4328d5b98, 5'h01};
        vectors[191] = {64'h47f9b996029c20eb, 64'h0e8936b5807ec212, 2'h1, 3'h3,
            64'h43f449b4328d5b98, 64'h43f449b4328d5b98, 5'h01};
        vectors[192] = {64'h8000000000000000, 64'h7ff0000000000000, 2'h0, 3'h3,
            64'h8000000000000000, 64'h8000000000000000, 5'h00};
        vectors[193] = {64'h6417300000002433, 64'h88b9449aa83fc561, 2'h1, 3'h2,
            64'h520342e881f16bca, 64'h520342e881f16bca, 5'h01};
        vectors[194] = {64'hd040000000000000, 64'h990359fffffffffe, 2'h0, 3'h4,
            64'h772a7533289deb8c, 64'h772a7533289deb8c, 5'h01};
        vectors[195] = {64'h9855fb6df73210f4, 64'hecbf3c8e6cd36d1b, 2'h0, 3'h0,
            64'h0000000000000000, 64'h0000000000000000, 5'h03};
        vectors[196] = {64'h158ca25fcbef15b2, 64'hd8aca25fcbef15b0, 2'h0, 3'h3,
            64'h8000000000000001, 64'h8000000000000001, 5'h03};
        vectors[197] = {64'h0000000000005a48, 64'hbff0000000000000, 2'h0, 3'h4,
            64'h8000000000005a48, 64'h8000000000005a48, 5'h00};
        vectors[198] = {64'h5f45b95344972fe2, 64'h0cdf1e3b9a4c81eb, 2'h1, 3'h0,
            64'h4f9a5db1ce4c605b, 64'h4f9a5db1ce4c605b, 5'h01};
        vectors[199] = {64'h5f45b95344972fe3, 64'h0cdf1e3b9a4c81eb, 2'h1, 3'h0,
            64'h4f9a5db1ce4c605b, 64'h4f9a5db1ce4c605b, 5'h01};
        vectors[200] = {64'h3ff0000000000000, 64'hebaffdb618846d6e, 2'h1, 3'h2,
            64'h3ff0000000000000, 64'h3ff0000000000000, 5'h00};
        vectors[201] = {64'hf222b172c5626bdc, 64'hf23964ba19dbf94b, 2'h0, 3'h1,
            64'h3fd78e767ff66f3a, 64'h3fd78e767ff66f3a, 5'h01};
        vectors[202] = {64'h07e93afc000195a9, 64'hd300000000000000, 2'h0, 3'h1,
            64'h8000000000000000, 64'h8000000000000000, 5'h03};
        vectors[203] = {64'h45f1890000000000, 64'h6be937ac97f02727, 2'h1, 3'h1,
            64'h42f0c00000000000, 64'h42f0c00000000000, 5'h00};
        vectors[204] = {64'h516e30795bdf27ec, 64'hb21be2b7f984d06f, 2'h1, 3'h0,
            64'h48af14dcc73310a6, 64'h48af14dcc73310a6, 5'h01};
        vectors[205] = {64'h16ebcffffffffaaf, 64'h45a6b44adf9659b6, 2'h1, 3'h3,
            64'h2b6dd536d2a67ed1, 64'h2b6dd536d2a67ed1, 5'h01};
        vectors[206] = {64'h603a03e4f7c068e0, 64'h6b2853564739035a, 2'h1, 3'h1,
            64'h501466ec5b6c7c41, 64'h501466ec5b6c7c41, 5'h01};
        vectors[207] = {64'h603a03e4f7c068e1, 64'h6b2853564739035a, 2'h1, 3'h1,
            64'h501466ec5b6c7c42, 64'h501466ec5b6c7c42, 5'h01};
        vectors[208] = {64'hfff0000000000000, 64'h7ff0000000000001, 2'h0, 3'h2,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h10};
        vectors[209] = {64'h3831936e5af374ac, 64'h54dbc9c6eb37cb7d, 2'h0, 3'h3,
            64'h23443d66f15a69af, 64'h23443d66f15a69af, 5'h01};
        vectors[210] = {64'had8efffffffffffc, 64'h6d6efffffffffffe, 2'h0, 3'h4,
            64'h800fffffffffffff, 64'h800fffffffffffff, 5'h03};
        vectors[211] = {64'ha4203b3fffffffff, 64'h800000000ffffce9, 2'h0, 3'h0,
            64'h65803b432271c6f6, 64'h65803b432271c6f6, 5'h01};
        vectors[212] = {64'h4ddc01562a6cba54, 64'h0f680d2fe51324e1, 2'h1, 3'h0,
            64'h46e52b00fbdc89b2, 64'h46e52b00fbdc89b2, 5'h01};
        vectors[213] = {64'h7c266b7e5b5f7712, 64'h3c266b7e5b5f7712, 2'h0, 3'h1,
            64'h7fefffffffffffff, 64'h7fefffffffffffff, 5'h05};
        vectors[214] = {64'h7d1223a1165e01ce, 64'hf9346bd8a5ab836d, 2'h0, 3'h2,
            64'hc3cc6c892caac858, 64'hc3cc6c892caac858, 5'h01};
        vectors[215] = {64'h7d1223a1165e01ce, 64'hf9346bd8a5ab836e, 2'h0, 3'h2,
            64'hc3cc6c892caac857, 64'hc3cc6c892caac857, 5'h01};
        vectors[216] = {64'hfff8000000000000, 64'h3e0d02f6367bdb83, 2'h1, 3'h0,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h00};
        vectors[217] = {64'h346241bffffff4e0, 64'h9e8f3d874126c431, 2'h1, 3'h1,
            64'h3a282bad96892936, 64'h3a282bad96892936, 5'h01};
        vectors[218] = {64'h0000000000040000, 64'h2e10b61fbaa96966, 2'h1, 3'h2,
            64'h1ef0000000000000, 64'h1ef0000000000000, 5'h00};
        vectors[219] = {64'h7feffffffffffffe, 64'he2c75eb49b8ccacd, 2'h1, 3'h0,
            64'h5fefffffffffffff, 64'h5fefffffffffffff, 5'h01};
        vectors[220] = {64'h1754f5465943e474, 64'h59fbba3ea4670d2b, 2'h0, 3'h1,
            64'h00000000000000c1, 64'h00000000000000c1, 5'h03};
        vectors[221] = {64'h0000000000000000, 64'h31a89ddb95d507ba, 2'h1, 3'h0,
            64'h0000000000000000, 64'h0000000000000000, 5'h00};
        vectors[222] = {64'h3d8366481e15a880, 64'ha9e45dda818ce13f, 2'h1, 3'h1,
            64'h3eb8ea6240000000, 64'h3eb8ea6240000000, 5'h00};
        vectors[223] = {64'h3d8366481e15a881, 64'ha9e45dda818ce13f, 2'h1, 3'h1,
            64'h3eb8ea6240000000, 64'h3eb8ea6240000000, 5'h01};
        vectors[224] = {64'hfff0000000000001, 64'hffefffffffffffff, 2'h0, 3'h3,
            64'h7ff8000000000000, 64'h7ff8000000000000, 5'h10};
        vectors[225] = {64'h80000000bae7ffff, 64'h3fefffffffffffff, 2'h0, 3'h0,
            64'h80000000bae7ffff, 64'h80000000bae7ffff, 5'h03};
        vectors[226] = {64'he02ffffff972388a, 64'h2de3382000000f93, 2'h0, 3'h4,
            64'hf23aa3d5497e94b4, 64'hf23aa3d5497e94b4, 5'h01};
        vectors[227] = {64'hf880000000000003, 64'hda47fffffffffffe, 2'h0, 3'h3,
            64'h5e2555555555555c, 64'h5e2555555555555c, 5'h01};
        vectors[228] = {64'ha264400000000001, 64'h000002bf8edf6162, 2'h0, 3'h4,
            64'he2ed791987e120ae, 64'he2ed791987e120ae, 5'h01};
        vectors[229] = {64'hd220687fc72382bb, 64'h7e80ffffffffffff, 2'h0, 3'h1,
            64'h938ee2d267ca5f7f, 64'h938ee2d267ca5f7f, 5'h01};
        vectors[230] = {64'h656b56f0310642dc, 64'h4aab44368b59b415, 2'h1, 3'h4,
            64'h52ad9401ff339933, 64'h52ad9401ff339933, 5'h01};
        vectors[231] = {64'h656b56f0310642dd, 64'h4aab44368b59b415, 2'h1, 3'h4,
            64'h52ad9401ff339934, 64'h52ad9401ff339934, 5'h01};
        vectors[232] = {64'h8000000000000001, 64'h0010000000000000, 2'h0, 3'h0,
            64'hbcb0000000000000, 64'hbcb0000000000000, 5'h00};
        vectors[233] = {64'h3fcffffffffffff2, 64'h286f1c08bd9354e4, 2'h1, 3'h0,
            64'h3fdffffffffffff9, 64'h3fdffffffffffff9, 5'h01};
        vectors[234] = {64'h8b435a6ba7d548f3, 64'h0000014d83ffffff, 2'h0, 3'h1,
            64'hcbddb5d49b52b7b3, 64'hcbddb5d49b52b7b3, 5'h01};
        vectors[235] = {64'hd232b3b68e5ae42c, 64'hd22878fb351366df, 2'h0, 3'h2,
            64'h3ff87458625c55c2, 64'h3ff87458625c55c2, 5'h01};
        vectors[236] = {64'hb281df2fc7c00000, 64'hf40d000000000000, 2'h0, 3'h0,
            64'h0000000002770f6b, 64'h0000000002770f6b, 5'h00};
        vectors[237] = {64'he5d590bcceb0bc87, 64'h8000000007fffffe, 2'h0, 3'h1,
            64'h7fefffffffffffff, 64'h7fefffffffffffff, 5'h05};
        vectors[238] = {64'h0000000000000002, 64'hea9b46429bc3f136, 2'h1, 3'h4,
            64'h1e66a09e667f3bcd, 64'h1e66a09e667f3bcd, 5'h01};
        vectors[239] = {64'h0000000000000003, 64'hea9b46429bc3f136, 2'h1, 3'h4,
            64'h1e6bb67ae8584caa, 64'h1e6bb67ae8584caa, 5'h01};
        vectors[240] = {64'h7fefffffffffffff, 64'hf2cd05fb469064fa, 2'h1, 3'h4,
            64'h5fefffffffffffff, 64'h5fefffffffffffff, 5'h01};
        vectors[241] = {64'h386ffffffffffffc, 64'h7850000000000000, 2'h0, 3'h4,
            64'h000ffffffffffffe, 64'h000ffffffffffffe, 5'h00};
        vectors[242] = {64'h7feffffffffffffd, 64'hf07d0ad938e73d48, 2'h1, 3'h2,
            64'h5feffffffffffffe, 64'h5feffffffffffffe, 5'h01};
        vectors[243] = {64'h10a0000000000001, 64'h812fffffffffffff, 2'h0, 3'h0,
            64'hcf60000000000002, 64'hcf60000000000002, 5'h01};
        vectors[244] = {64'h29f9f1f32ca9a0c1, 64'h549000000019a835, 2'h0, 3'h0,
            64'h1559f1f32c8005f3, 64'h1559f1f32c8005f3, 5'h01};
        vectors[245] = {64'h408321c65325ef4e, 64'hf89ae2a9f933b131, 2'h1, 3'h2,
            64'h4038be3cea38684b, 64'h4038be3cea38684b, 5'h01};
        vectors[246] = {64'h7fefffffffffffff, 64'h0a97526c28973850, 2'h1, 3'h2,
            64'h5fefffffffffffff, 64'h5fefffffffffffff, 5'h01};
        vectors[247] = {64'h7ff0000000000000, 64'h0a97526c28973850, 2'h1, 3'h2,
            64'h7ff0000000000000, 64'h7ff0000000000000, 5'h00};
        vectors[248] = {64'h0010000000000000, 64'hc000000000000000, 2'h0, 3'h4,
            64'h8008000000000000, 64'h8008000000000000, 5'h00};
        vectors[249] = {64'h117b9eaf72e2c521, 64'hd010a5f354d12e67, 2'h1, 3'h4,
            64'h28b505976d32d145, 64'h28b505976d32d145, 5'h01};
        vectors[250] = {64'h96e1500000000000, 64'h7bfc400000000000, 2'h0, 3'h0,
            64'h8000000000000000, 64'h8000000000000000, 5'h03};
        vectors[251] = {64'h150c3ffffffffffe, 64'hf85cd26c1dab3911, 2'h1, 3'h1,
            64'h2a7e110c39105fae, 64'h2a7e110c39105fae, 5'h01};
        vectors[252] = {64'h23f283cf3d94b950, 64'ha426168b146f6183, 2'h0, 3'h2,
            64'hbfbad2c85bced4ac, 64'hbfbad2c85bced4ac, 5'h01};
        vectors[253] = {64'h40fab5432b3a6f00, 64'h8663e2e924aaa87b, 2'h1, 3'h1,
            64'h4074ac03ef7226c8, 64'h4074ac03ef7226c8, 5'h01};
        vectors[254] = {64'h7fefffffffffffff, 64'he53c02d34f5cab13, 2'h1, 3'h3,
            64'h5ff0000000000000, 64'h5ff0000000000000, 5'h01};
        vectors[255] = {64'h7ff0000000000000, 64'he53c02d34f5cab13, 2'h1, 3'h3,
            64'h7ff0000000000000, 64'h7ff0000000000000, 5'h00};
    end
endmodule
// verilator lint_on TIMESCALEMOD
