// Checks rsqrt_binary64 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o rsqrt_binary64_tb.vvp rsqrt_binary64_tb.v rsqrt_binary64.v && vvp rsqrt_binary64_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module rsqrt_binary64_tb;
    localparam COUNT = 256, LEAST_LATENCY = 11, LATENCY = 11, INTERVAL = 1;
    localparam OPERAND_BITS = 64, EXPECTED_BITS = 128;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [63:0] a = 0;
    wire out_valid;
    wire [63:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    rsqrt_binary64 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
    reg [63:0] y_lowest;
    reg [63:0] y_highest;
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
        vectors[0] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[1] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[2] = {64'hcc71d8d48cfc7dfb, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[3] = {64'h0003ffffffffffff, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[4] = {64'h0aefffffffffffef, 64'h5a70000000000004, 64'h5a70000000000005};
        vectors[5] = {64'h72d1b0df8cbe7ab9, 64'h267e6eaba3e84afb, 64'h267e6eaba3e84afc};
        vectors[6] = {64'h4977ffab582552ee, 64'h3b2a20eb852fdfaa, 64'h3b2a20eb852fdfab};
        vectors[7] = {64'h4977ffab582552ef, 64'h3b2a20eb852fdfaa, 64'h3b2a20eb852fdfab};
        vectors[8] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[9] = {64'h3020000000000000, 64'h47d6a09e667f3bcc, 64'h47d6a09e667f3bcd};
        vectors[10] = {64'h026d769e8b189f4b, 64'h5eb0acaea62bcc6e, 64'h5eb0acaea62bcc6f};
        vectors[11] = {64'h7feffffffffffffd, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[12] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[13] = {64'h10636bd7bf33db88, 64'h57b489b48485adf2, 64'h57b489b48485adf3};
        vectors[14] = {64'h7ff8000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[15] = {64'h7ff8000000000001, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[16] = {64'h7ff0000000000000, 64'h0000000000000000, 64'h0000000000000000};
        vectors[17] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[18] = {64'h089de7ba581f2fd4, 64'h5b97681131bef957, 64'h5b97681131bef958};
        vectors[19] = {64'h6d156e124e7efcc1, 64'h295ba6777149ec8c, 64'h295ba6777149ec8d};
        vectors[20] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[21] = {64'h6e7000000000001c, 64'h28afffffffffffe4, 64'h28afffffffffffe5};
        vectors[22] = {64'h7cddc5c81df4020f, 64'h217775656d1ce889, 64'h217775656d1ce88a};
        vectors[23] = {64'h7cddc5c81df40210, 64'h217775656d1ce888, 64'h217775656d1ce889};
        vectors[24] = {64'h7ff8000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[25] = {64'h7feffffffffffffd, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[26] = {64'hd13055fffffffffe, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[27] = {64'h6a948c730ac76985, 64'h2a9c3cabed602f1b, 64'h2a9c3cabed602f1c};
        vectors[28] = {64'h3f7243eda825b4b7, 64'h402df32f97b88a29, 64'h402df32f97b88a2a};
        vectors[29] = {64'h32055acf802e70d3, 64'h46e3960a936569fa, 64'h46e3960a936569fb};
        vectors[30] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[31] = {64'h0000000000000001, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[32] = {64'h7ff0000000000001, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[33] = {64'h60d0000000000000, 64'h2f80000000000000, 64'h2f80000000000000};
        vectors[34] = {64'h062fffffffffffff, 64'h5cd0000000000000, 64'h5cd0000000000001};
        vectors[35] = {64'h09942c7800000000, 64'h5b1c7f88b99ed3c7, 64'h5b1c7f88b99ed3c8};
        vectors[36] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[37] = {64'hedfffffffffffffb, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[38] = {64'h764ffffffffffffe, 64'h24c0000000000000, 64'h24c0000000000001};
        vectors[39] = {64'h764fffffffffffff, 64'h24c0000000000000, 64'h24c0000000000001};
        vectors[40] = {64'h8000000000000001, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[41] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[42] = {64'h2a23f8000016df4d, 64'h4ad44120d0956db5, 64'h4ad44120d0956db6};
        vectors[43] = {64'h47391abdfffffffc, 64'h3c498bf364feaf91, 64'h3c498bf364feaf92};
        vectors[44] = {64'h8000000000000000, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[45] = {64'h4035c2b1e6c76940, 64'h3fcb707f39ce8c98, 64'h3fcb707f39ce8c99};
        vectors[46] = {64'hd022479ad7cbbc02, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[47] = {64'hd022479ad7cbbc03, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[48] = {64'hffefffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[49] = {64'h7feffffffffffffd, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[50] = {64'h73a76a016b07ef5e, 64'h2612b47721a55415, 64'h2612b47721a55416};
        vectors[51] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[52] = {64'h4a5c6d6259118eab, 64'h3ab801dab96c1ff2, 64'h3ab801dab96c1ff3};
        vectors[53] = {64'h0dd7d4904f7b717b, 64'h58fa3882838c9746, 64'h58fa3882838c9747};
        vectors[54] = {64'h6ba1a423fab28530, 64'h2a158c98a01279d8, 64'h2a158c98a01279d9};
        vectors[55] = {64'h6ba1a423fab28531, 64'h2a158c98a01279d7, 64'h2a158c98a01279d8};
        vectors[56] = {64'h8010000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[57] = {64'h5bc0000000000005, 64'h3206a09e667f3bc9, 64'h3206a09e667f3bca};
        vectors[58] = {64'h7ff0000000000001, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[59] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[60] = {64'h00000008a4000003, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[61] = {64'h17bffffffffffffe, 64'h5406a09e667f3bcd, 64'h5406a09e667f3bce};
        vectors[62] = {64'h0000000000000001, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[63] = {64'h0000000000000002, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[64] = {64'h800fffffffffffff, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[65] = {64'h75df8004945dd94d, 64'h24f6ce67896ec044, 64'h24f6ce67896ec045};
        vectors[66] = {64'h0072298000000000, 64'h5fae08f216baabd9, 64'h5fae08f216baabda};
        vectors[67] = {64'h4684a18000000001, 64'h3ca3ed3f01ec3a37, 64'h3ca3ed3f01ec3a38};
        vectors[68] = {64'h1d3c38c77c58c52f, 64'h5148183037dd7ca0, 64'h5148183037dd7ca1};
        vectors[69] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[70] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[71] = {64'h7ff0000000000000, 64'h0000000000000000, 64'h0000000000000000};
        vectors[72] = {64'hc000000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[73] = {64'h07861ffffffffffe, 64'h5c233dfcc6d81356, 64'h5c233dfcc6d81357};
        vectors[74] = {64'h0b7ffffffffffffe, 64'h5a26a09e667f3bcd, 64'h5a26a09e667f3bce};
        vectors[75] = {64'h7feffffffffffffd, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[76] = {64'he59937d2c93f8434, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[77] = {64'h6020000000000091, 64'h2fd6a09e667f3b66, 64'h2fd6a09e667f3b67};
        vectors[78] = {64'h8000000000000000, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[79] = {64'h8000000000000001, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[80] = {64'hbfefffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[81] = {64'hd3afffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[82] = {64'h46fd607ffffffffc, 64'h3c679db3151d3c29, 64'h3c679db3151d3c2a};
        vectors[83] = {64'h749fffffffffff0a, 64'h2596a09e667f3c23, 64'h2596a09e667f3c24};
        vectors[84] = {64'h35e4a2166cbf461f, 64'h44f3ecf65e3d31ac, 64'h44f3ecf65e3d31ad};
        vectors[85] = {64'h3bdc67001b3e62cc, 64'h41f8048d3facb819, 64'h41f8048d3facb81a};
        vectors[86] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[87] = {64'h7ff0000000000000, 64'h0000000000000000, 64'h0000000000000000};
        vectors[88] = {64'h7fffffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[89] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[90] = {64'h5b991497baaa26e4, 64'h32198f14f8865fc8, 64'h32198f14f8865fc9};
        vectors[91] = {64'h47d2b5113ef9ef60, 64'h3bfd9813ffffffff, 64'h3bfd981400000000};
        vectors[92] = {64'h331ffffffffffffd, 64'h4656a09e667f3bcd, 64'h4656a09e667f3bce};
        vectors[93] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[94] = {64'h544f7146bd849798, 64'h35c024276e2d5b82, 64'h35c024276e2d5b83};
        vectors[95] = {64'h544f7146bd849799, 64'h35c024276e2d5b82, 64'h35c024276e2d5b83};
        vectors[96] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[97] = {64'h256000000000000e, 64'h4d36a09e667f3bc2, 64'h4d36a09e667f3bc3};
        vectors[98] = {64'h22ad8d6e53de279c, 64'h4e90a63de644dd06, 64'h4e90a63de644dd07};
        vectors[99] = {64'h4e5ffffffffffffd, 64'h38b6a09e667f3bcd, 64'h38b6a09e667f3bce};
        vectors[100] = {64'h27db3d226a578fdd, 64'h4bf8867ffffffde1, 64'h4bf8867ffffffde2};
        vectors[101] = {64'h63d0000000000000, 64'h2e00000000000000, 64'h2e00000000000000};
        vectors[102] = {64'h3fefffffffffffff, 64'h3ff0000000000000, 64'h3ff0000000000001};
        vectors[103] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[104] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[105] = {64'h54bf43972848b972, 64'h3586e46730f21c68, 64'h3586e46730f21c69};
        vectors[106] = {64'h0000000000000002, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[107] = {64'h4b91972205790082, 64'h3a1e84e7a4ab329b, 64'h3a1e84e7a4ab329c};
        vectors[108] = {64'he2efffffffff2a33, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[109] = {64'h1712ff17b0292784, 64'h545d5e32357e6959, 64'h545d5e32357e695a};
        vectors[110] = {64'h0b4fffffffffffea, 64'h5a40000000000005, 64'h5a40000000000006};
        vectors[111] = {64'h0b4fffffffffffeb, 64'h5a40000000000005, 64'h5a40000000000006};
        vectors[112] = {64'hfff0000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[113] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[114] = {64'h7c4fffffffffffc3, 64'h21c000000000000f, 64'h21c0000000000010};
        vectors[115] = {64'h6d9ffffffffffff1, 64'h2916a09e667f3bd1, 64'h2916a09e667f3bd2};
        vectors[116] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[117] = {64'h0000000000000002, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[118] = {64'h72f0000000000000, 64'h2670000000000000, 64'h2670000000000000};
        vectors[119] = {64'h72f0000000000001, 64'h266fffffffffffff, 64'h2670000000000000};
        vectors[120] = {64'hfff8000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[121] = {64'h6f231ffc33c7f98c, 64'h2854b24793eed716, 64'h2854b24793eed717};
        vectors[122] = {64'h47f3000000000000, 64'h3bed5d7ea914b936, 64'h3bed5d7ea914b937};
        vectors[123] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[124] = {64'h7feffffffffffffe, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[125] = {64'h35a636748d69fc7f, 64'h451334406c7a7964, 64'h451334406c7a7965};
        vectors[126] = {64'h13ea6eed5f6da905, 64'h55f19ab493061845, 64'h55f19ab493061846};
        vectors[127] = {64'h13ea6eed5f6da906, 64'h55f19ab493061845, 64'h55f19ab493061846};
        vectors[128] = {64'hfff0000000000001, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[129] = {64'h29affffffffffffe, 64'h4b10000000000000, 64'h4b10000000000001};
        vectors[130] = {64'h75b0e305721af284, 64'h250f25ffffffffff, 64'h250f260000000000};
        vectors[131] = {64'h01bbfffffcffae11, 64'h5f083091e7f3d9f7, 64'h5f083091e7f3d9f8};
        vectors[132] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[133] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[134] = {64'h5e9ffff0d278aaea, 64'h3096a0a3c43f0cc5, 64'h3096a0a3c43f0cc6};
        vectors[135] = {64'h5e9ffff0d278aaeb, 64'h3096a0a3c43f0cc4, 64'h3096a0a3c43f0cc5};
        vectors[136] = {64'h0000000000000001, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[137] = {64'h2f8f088000000000, 64'h48203f50349d46e8, 64'h48203f50349d46e9};
        vectors[138] = {64'h351d5a3badb94e55, 64'h4557a03856eaa05e, 64'h4557a03856eaa05f};
        vectors[139] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[140] = {64'h09d47b1505fcb446, 64'h5afc48a2455c58d9, 64'h5afc48a2455c58da};
        vectors[141] = {64'h5120000000000001, 64'h3756a09e667f3bcb, 64'h3756a09e667f3bcc};
        vectors[142] = {64'h61f03cc4825fdf67, 64'h2eefc3e6793c4330, 64'h2eefc3e6793c4331};
        vectors[143] = {64'h61f03cc4825fdf68, 64'h2eefc3e6793c432f, 64'h2eefc3e6793c4330};
        vectors[144] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[145] = {64'h7692498d700c408e, 64'h249dee943ded5192, 64'h249dee943ded5193};
        vectors[146] = {64'h7d4ffffffffffffc, 64'h2140000000000001, 64'h2140000000000002};
        vectors[147] = {64'h2cd7233a8b85a896, 64'h497a9c405c2b5cda, 64'h497a9c405c2b5cdb};
        vectors[148] = {64'h2890000000000000, 64'h4ba0000000000000, 64'h4ba0000000000000};
        vectors[149] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[150] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[151] = {64'h7ff0000000000000, 64'h0000000000000000, 64'h0000000000000000};
        vectors[152] = {64'h0010000000000000, 64'h5fe0000000000000, 64'h5fe0000000000000};
        vectors[153] = {64'h000fffffffffffff, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[154] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[155] = {64'h530000000000000f, 64'h3666a09e667f3bc1, 64'h3666a09e667f3bc2};
        vectors[156] = {64'h6f60000000000035, 64'h2836a09e667f3ba7, 64'h2836a09e667f3ba8};
        vectors[157] = {64'h0000000000049e2d, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[158] = {64'h245c1fffffffffff, 64'h4db822cb17ff2eb8, 64'h4db822cb17ff2eb9};
        vectors[159] = {64'h245c200000000000, 64'h4db822cb17ff2eb8, 64'h4db822cb17ff2eb9};
        vectors[160] = {64'h800fffffffffffff, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[161] = {64'h7a30000000000000, 64'h22d0000000000000, 64'h22d0000000000000};
        vectors[162] = {64'hffefffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[163] = {64'hb8effffffffffffe, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[164] = {64'h11bbd3a000000001, 64'h570843d3dc8f9e54, 64'h570843d3dc8f9e55};
        vectors[165] = {64'hc49000731812b2ac, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[166] = {64'h0be0000000000013, 64'h59f6a09e667f3bbf, 64'h59f6a09e667f3bc0};
        vectors[167] = {64'h0be0000000000014, 64'h59f6a09e667f3bbe, 64'h59f6a09e667f3bbf};
        vectors[168] = {64'hc000000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[169] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[170] = {64'h3d6000000000000c, 64'h4136a09e667f3bc4, 64'h4136a09e667f3bc5};
        vectors[171] = {64'h7bb000000006f429, 64'h220ffffffff90bd7, 64'h220ffffffff90bd8};
        vectors[172] = {64'h363fffffffffffcc, 64'h44c6a09e667f3bde, 64'h44c6a09e667f3bdf};
        vectors[173] = {64'h14e3e94343edd6f9, 64'h5574489e50670770, 64'h5574489e50670771};
        vectors[174] = {64'h7e50000000000000, 64'h20c0000000000000, 64'h20c0000000000000};
        vectors[175] = {64'h7e50000000000001, 64'h20bfffffffffffff, 64'h20c0000000000000};
        vectors[176] = {64'h3fefffffffffffff, 64'h3ff0000000000000, 64'h3ff0000000000001};
        vectors[177] = {64'h2a8a8fdbffffffff, 64'h4aa18fc76c5db904, 64'h4aa18fc76c5db905};
        vectors[178] = {64'h5e08000000000fa5, 64'h30e279a745902d16, 64'h30e279a745902d17};
        vectors[179] = {64'h75a0000000000000, 64'h2516a09e667f3bcc, 64'h2516a09e667f3bcd};
        vectors[180] = {64'h7cafffffffffffff, 64'h2190000000000000, 64'h2190000000000001};
        vectors[181] = {64'h5fefffffffffff9f, 64'h2ff0000000000018, 64'h2ff0000000000019};
        vectors[182] = {64'h075a2cbb57359f6f, 64'h5c3904d8fbd98761, 64'h5c3904d8fbd98762};
        vectors[183] = {64'h075a2cbb57359f70, 64'h5c3904d8fbd98761, 64'h5c3904d8fbd98762};
        vectors[184] = {64'hffffffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[185] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[186] = {64'h46701cbc269a24d5, 64'h3cafe36a54340c15, 64'h3cafe36a54340c16};
        vectors[187] = {64'h4ad4000000000000, 64'h3a7c9f25c5bfedd9, 64'h3a7c9f25c5bfedda};
        vectors[188] = {64'h05a89652f238fcdf, 64'h5d1240d58e766532, 64'h5d1240d58e766533};
        vectors[189] = {64'h2ba000000000000c, 64'h4a16a09e667f3bc4, 64'h4a16a09e667f3bc5};
        vectors[190] = {64'h47f9b996029c20ea, 64'h3be93c9909d7451d, 64'h3be93c9909d7451e};
        vectors[191] = {64'h47f9b996029c20eb, 64'h3be93c9909d7451c, 64'h3be93c9909d7451d};
        vectors[192] = {64'h8000000000000000, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[193] = {64'h6417300000002433, 64'h2dda94eb4f461c98, 64'h2dda94eb4f461c99};
        vectors[194] = {64'h5040000000000000, 64'h37c6a09e667f3bcc, 64'h37c6a09e667f3bcd};
        vectors[195] = {64'h1855fb6df73210f4, 64'h53bb4cff5b18668a, 64'h53bb4cff5b18668b};
        vectors[196] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[197] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[198] = {64'h6d50000000000006, 64'h293ffffffffffffa, 64'h293ffffffffffffb};
        vectors[199] = {64'h6d50000000000007, 64'h293ffffffffffff9, 64'h293ffffffffffffa};
        vectors[200] = {64'h3ff0000000000000, 64'h3ff0000000000000, 64'h3ff0000000000000};
        vectors[201] = {64'hc59fffffffffffff, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[202] = {64'h07e93afc000195a9, 64'h5bf204e3093f8a26, 64'h5bf204e3093f8a27};
        vectors[203] = {64'h3a90000000000000, 64'h42a0000000000000, 64'h42a0000000000000};
        vectors[204] = {64'h516e30795bdf27ec, 64'h3730790b0ab81e05, 64'h3730790b0ab81e06};
        vectors[205] = {64'h16ebcffffffffaaf, 64'h5471298b1db6a96e, 64'h5471298b1db6a96f};
        vectors[206] = {64'h56d0000000000001, 64'h347fffffffffffff, 64'h3480000000000000};
        vectors[207] = {64'h56d0000000000002, 64'h347ffffffffffffe, 64'h347fffffffffffff};
        vectors[208] = {64'hfff0000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[209] = {64'h3831936e5af374ac, 64'h43ce881e3f5f7f66, 64'h43ce881e3f5f7f67};
        vectors[210] = {64'hffeffffffffffffd, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[211] = {64'h24203b3fffffffff, 64'h4dd6772bfaba11e0, 64'h4dd6772bfaba11e1};
        vectors[212] = {64'h6bf000000000000b, 64'h29effffffffffff5, 64'h29effffffffffff6};
        vectors[213] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[214] = {64'h7d1223a1165e01ce, 64'h215e0dcdf608c207, 64'h215e0dcdf608c208};
        vectors[215] = {64'h7d1223a1165e01cf, 64'h215e0dcdf608c206, 64'h215e0dcdf608c207};
        vectors[216] = {64'hfff8000000000000, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[217] = {64'h346241bffffff4e0, 64'h45b52ec84db37b03, 64'h45b52ec84db37b04};
        vectors[218] = {64'h0000000000040000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[219] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[220] = {64'h59c000000000000d, 64'h3306a09e667f3bc3, 64'h3306a09e667f3bc4};
        vectors[221] = {64'h7feffffffffffffd, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[222] = {64'h0f30000000000000, 64'h5850000000000000, 64'h5850000000000000};
        vectors[223] = {64'h0f30000000000001, 64'h584fffffffffffff, 64'h5850000000000000};
        vectors[224] = {64'hfff0000000000001, 64'h7ff8000000000000, 64'h7ff8000000000000};
        vectors[225] = {64'h3fefffffffffffff, 64'h3ff0000000000000, 64'h3ff0000000000001};
        vectors[226] = {64'h602ffffff972388a, 64'h2fd0000001a371dd, 64'h2fd0000001a371de};
        vectors[227] = {64'h7880000000000003, 64'h23a6a09e667f3bca, 64'h23a6a09e667f3bcb};
        vectors[228] = {64'h2264400000000001, 64'h4eb41cfe93ff5198, 64'h4eb41cfe93ff5199};
        vectors[229] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[230] = {64'h7eafffffffffff6c, 64'h2090000000000025, 64'h2090000000000026};
        vectors[231] = {64'h7eafffffffffff6d, 64'h2090000000000024, 64'h2090000000000025};
        vectors[232] = {64'h8000000000000001, 64'hfff0000000000000, 64'hfff0000000000000};
        vectors[233] = {64'h6380000000000010, 64'h2e26a09e667f3bc1, 64'h2e26a09e667f3bc2};
        vectors[234] = {64'h0b435a6ba7d548f3, 64'h5a4492f0ffa3e9a8, 64'h5a4492f0ffa3e9a9};
        vectors[235] = {64'h40fffffffffffffc, 64'h3f66a09e667f3bcd, 64'h3f66a09e667f3bce};
        vectors[236] = {64'h3230000000000000, 64'h46d0000000000000, 64'h46d0000000000000};
        vectors[237] = {64'h65d590bcceb0bc87, 64'h2cfb9035385e9e71, 64'h2cfb9035385e9e72};
        vectors[238] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[239] = {64'h7ff0000000000000, 64'h0000000000000000, 64'h0000000000000000};
        vectors[240] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[241] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[242] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[243] = {64'h10a0000000000001, 64'h5796a09e667f3bcb, 64'h5796a09e667f3bcc};
        vectors[244] = {64'h7fefffffffffffff, 64'h1ff0000000000000, 64'h1ff0000000000001};
        vectors[245] = {64'h408321c65325ef4e, 64'h3fa4b14fc352362e, 64'h3fa4b14fc352362f};
        vectors[246] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[247] = {64'h0000000000000001, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[248] = {64'h0010000000000000, 64'h5fe0000000000000, 64'h5fe0000000000000};
        vectors[249] = {64'h117b9eaf72e2c521, 64'h57285b09f05fa3ac, 64'h57285b09f05fa3ad};
        vectors[250] = {64'h16e1500000000000, 64'h5475c0b7360a8562, 64'h5475c0b7360a8563};
        vectors[251] = {64'h150c3ffffffffffe, 64'h55610763cec30b26, 64'h55610763cec30b27};
        vectors[252] = {64'h212fffffffffffff, 64'h4f50000000000000, 64'h4f50000000000001};
        vectors[253] = {64'h01f0000000000000, 64'h5ef0000000000000, 64'h5ef0000000000000};
        vectors[254] = {64'h0000000000000000, 64'h7ff0000000000000, 64'h7ff0000000000000};
        vectors[255] = {64'h0000000000000001, 64'h7ff0000000000000, 64'h7ff0000000000000};
    end
endmodule
// verilator lint_on TIMESCALEMOD
