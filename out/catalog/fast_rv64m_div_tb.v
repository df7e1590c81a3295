// Checks fast_rv64m_div against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o fast_rv64m_div_tb.vvp fast_rv64m_div_tb.v fast_rv64m_div.v && vvp fast_rv64m_div_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module fast_rv64m_div_tb;
    localparam COUNT = 256, LEAST_LATENCY = 22, LATENCY = 22, INTERVAL = 20;
    localparam OPERAND_BITS = 132, EXPECTED_BITS = 128;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [63:0] a = 0;
    reg [63:0] b = 0;
    reg [2:0] op = 0;
    reg fmt = 0;
    wire in_ready;
    wire out_valid;
    wire [63:0] y;
    wire out_ready = 1;
    fast_rv64m_div dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .b(b), .op(op), .fmt(fmt),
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
        // a, b, op, fmt, y_lowest, y_highest
        vectors[0] = {64'h0000000000000000, 64'h0000000000000000, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[1] = {64'h0000000000000000, 64'h0000000000000000, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[2] = {64'h07f06870def84926, 64'h0000000872701178, 3'h0, 1'h0, 64'h0000000000f09b3f,
            64'h0000000000f09b3f};
        vectors[3] = {64'haf2902ce94e51a17, 64'haf2902ce94e51a17, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[4] = {64'hdb14cf67b3c49af9, 64'h00000000007ffffe, 3'h0, 1'h1, 64'h000001b629a5a80e,
            64'h000001b629a5a80e};
        vectors[5] = {64'he606ae798068b4dd, 64'h0000000034345a6f, 3'h4, 1'h1, 64'h0000000034345a6e,
            64'h0000000034345a6e};
        vectors[6] = {64'h000146224d3342e3, 64'h00000000005ce2f5, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[7] = {64'hf880e7fa43bb62b1, 64'hffffb3179033721c, 3'h4, 1'h0, 64'hffffb3179033721d,
            64'hffffb3179033721d};
        vectors[8] = {64'h0000000000000001, 64'h0000000000000001, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[9] = {64'h0000000000000001, 64'h0000000000000000, 3'h4, 1'h0, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[10] = {64'h0000000000000000, 64'h8000000000000000, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[11] = {64'h0000000000000000, 64'hcfd09b4e2c8fc9f2, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[12] = {64'h4dbf32876d3389fd, 64'h4dbf32876d3389fe, 3'h4, 1'h0, 64'h4dbf32876d3389fd,
            64'h4dbf32876d3389fd};
        vectors[13] = {64'h4d879a6e526d3286, 64'h4d879a6e526d3287, 3'h0, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[14] = {64'h01095000000006a1, 64'h0000280000000001, 3'h4, 1'h1, 64'h0000280000000000,
            64'h0000280000000000};
        vectors[15] = {64'h000000004237fbed, 64'he5a752d0f4ea9551, 3'h4, 1'h0, 64'h000000004237fbed,
            64'h000000004237fbed};
        vectors[16] = {64'hffffffffffffffff, 64'hffffffffffffffff, 3'h0, 1'h0, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[17] = {64'h0000000000000003, 64'h0000000000000000, 3'h0, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[18] = {64'hfffffffffffffffa, 64'h0000000000000073, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[19] = {64'h76ce0905d68240aa, 64'h0000000085263703, 3'h0, 1'h0, 64'h00000000e46bab38,
            64'h00000000e46bab38};
        vectors[20] = {64'h8000000000000000, 64'h8000000000000000, 3'h0, 1'h0, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[21] = {64'h0000000000000003, 64'h0000000000000000, 3'h4, 1'h0, 64'h0000000000000003,
            64'h0000000000000003};
        vectors[22] = {64'h003b5ffffffffffc, 64'h000ed7ffffffffff, 3'h0, 1'h0, 64'h0000000000000004,
            64'h0000000000000004};
        vectors[23] = {64'h0000000400000000, 64'h000000000000076b, 3'h4, 1'h1, 64'h0000000000000691,
            64'h0000000000000691};
        vectors[24] = {64'h8000000000000000, 64'h8000000000000000, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[25] = {64'h00000000000009fe, 64'hfffffff4e1a80000, 3'h4, 1'h0, 64'h00000000000009fe,
            64'h00000000000009fe};
        vectors[26] = {64'hfffff800003ffffd, 64'h00000000001fffff, 3'h4, 1'h1, 64'h00000000001ffffe,
            64'h00000000001ffffe};
        vectors[27] = {64'h00000000000003ff, 64'h0000000000000001, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[28] = {64'hc0000000000002ff, 64'h0000000000000100, 3'h0, 1'h1, 64'h00c0000000000002,
            64'h00c0000000000002};
        vectors[29] = {64'h6dc4429875400a3a, 64'h000000439490f90f, 3'h0, 1'h1, 64'h00000000019fce26,
            64'h00000000019fce26};
        vectors[30] = {64'h1bcc1c17367e7365, 64'h0000000153e1d6fd, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[31] = {64'h0000000f2c4e82e1, 64'ha800000000000000, 3'h4, 1'h1, 64'h0000000f2c4e82e1,
            64'h0000000f2c4e82e1};
        vectors[32] = {64'h7fffffffffffffff, 64'h7fffffffffffffff, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[33] = {64'h0000000000000041, 64'h0000000474371f07, 3'h4, 1'h1, 64'h0000000000000041,
            64'h0000000000000041};
        vectors[34] = {64'h0000000b85ad1d48, 64'hfffffff47a52e2b7, 3'h4, 1'h0, 64'h0000000b85ad1d48,
            64'h0000000b85ad1d48};
        vectors[35] = {64'hc000000000000000, 64'h4000000000000000, 3'h0, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[36] = {64'h00000063728fcf62, 64'h8000000000000002, 3'h4, 1'h1, 64'h00000063728fcf62,
            64'h00000063728fcf62};
        vectors[37] = {64'h150e09381789f4c5, 64'h0002a16cf963c4c6, 3'h4, 1'h0, 64'h0002a16cf963c4c5,
            64'h0002a16cf963c4c5};
        vectors[38] = {64'h0000000000000100, 64'hff80000000000001, 3'h0, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[39] = {64'hffffffffffffffff, 64'hcffffffffffffffe, 3'h4, 1'h1, 64'h3000000000000001,
            64'h3000000000000001};
        vectors[40] = {64'h8000000000000001, 64'h8000000000000001, 3'h0, 1'h1, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[41] = {64'heb0fbb182ac4a879, 64'heb0fbb182ac4a87a, 3'h4, 1'h1, 64'heb0fbb182ac4a879,
            64'heb0fbb182ac4a879};
        vectors[42] = {64'h0000000000000013, 64'h0000000000000000, 3'h4, 1'h0, 64'h0000000000000013,
            64'h0000000000000013};
        vectors[43] = {64'hfffffffffffe3fa1, 64'hfffffffffffff2d0, 3'h0, 1'h0, 64'h0000000000000021,
            64'h0000000000000021};
        vectors[44] = {64'h7fff402eee596b13, 64'h0000cfe6d332ecf3, 3'h4, 1'h0, 64'h0000cfe6d332ecf2,
            64'h0000cfe6d332ecf2};
        vectors[45] = {64'h00052514cde6e95f, 64'h00002928a66f374b, 3'h0, 1'h1, 64'h000000000000001f,
            64'h000000000000001f};
        vectors[46] = {64'h8000000000000002, 64'h000795f83f03e361, 3'h4, 1'h1, 64'h0004d8d0dd66de83,
            64'h0004d8d0dd66de83};
        vectors[47] = {64'h77be1a9feabbd53a, 64'hfffffffffffff7fd, 3'h4, 1'h0, 64'h00000000000003c8,
            64'h00000000000003c8};
        vectors[48] = {64'hfffffffffffffffe, 64'hfffffffffffffffe, 3'h0, 1'h0, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[49] = {64'h009ddbc08ba51b7e, 64'hfe00000000000000, 3'h0, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[50] = {64'h00000a0cd0dafa4f, 64'h000000000000fffe, 3'h4, 1'h1, 64'h000000000000c437,
            64'h000000000000c437};
        vectors[51] = {64'h0000fffffffffffd, 64'h0000000000000001, 3'h0, 1'h1, 64'h0000fffffffffffd,
            64'h0000fffffffffffd};
        vectors[52] = {64'h0000014e8db2a30f, 64'h000000000000ffff, 3'h0, 1'h1, 64'h00000000014e8f01,
            64'h00000000014e8f01};
        vectors[53] = {64'h72bffffffffffffe, 64'h72bfffffffffffff, 3'h0, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[54] = {64'h8000000000000000, 64'h8000000000000000, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[55] = {64'h54a1d4a4da973e56, 64'h54a1d4a4da973e57, 3'h0, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[56] = {64'h0000000000000002, 64'h0000000000000002, 3'h0, 1'h0, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[57] = {64'h0000000000000064, 64'h0000000000000000, 3'h0, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[58] = {64'h0000000000004001, 64'h0000000000002001, 3'h0, 1'h1, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[59] = {64'h0000008000ff7ffe, 64'h0000000000ffffff, 3'h0, 1'h1, 64'h0000000000008000,
            64'h0000000000008000};
        vectors[60] = {64'hffffffffffffff90, 64'h0000000000000000, 3'h0, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[61] = {64'h64368b1de0ca4d0c, 64'h64368b1de0ca4d0d, 3'h4, 1'h0, 64'h64368b1de0ca4d0c,
            64'h64368b1de0ca4d0c};
        vectors[62] = {64'h00001d8e1cf3d44d, 64'h0000000000000011, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[63] = {64'hfd7c400000000023, 64'h0e15200000000002, 3'h4, 1'h1, 64'h0e15200000000001,
            64'h0e15200000000001};
        vectors[64] = {64'h0000000000000003, 64'h0000000000000003, 3'h0, 1'h0, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[65] = {64'hc9c8c2e66adabfcb, 64'h36373d1995254036, 3'h4, 1'h0, 64'hc9c8c2e66adabfcb,
            64'hc9c8c2e66adabfcb};
        vectors[66] = {64'h0000000000000000, 64'h8000000000000000, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[67] = {64'h0bce400000000003, 64'h02f3900000000001, 3'h4, 1'h1, 64'h02f3900000000000,
            64'h02f3900000000000};
        vectors[68] = {64'h0000400000000001, 64'h0000200000000000, 3'h0, 1'h0, 64'h0000000000000002,
            64'h0000000000000002};
        vectors[69] = {64'hbf37048a6e20e77a, 64'hbf37048a6e20e77a, 3'h0, 1'h1, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[70] = {64'h00000000000000a2, 64'h0000000000000000, 3'h4, 1'h0, 64'h00000000000000a2,
            64'h00000000000000a2};
        vectors[71] = {64'hfffffffffffd3eed, 64'h000000000003e002, 3'h0, 1'h1, 64'h0000421062080f76,
            64'h0000421062080f76};
        vectors[72] = {64'h0000000000000000, 64'h0000000000000001, 3'h0, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[73] = {64'h00000000000001fd, 64'h0000000000000000, 3'h4, 1'h1, 64'h00000000000001fd,
            64'h00000000000001fd};
        vectors[74] = {64'hfffffffffffffe40, 64'h0000000000000000, 3'h4, 1'h0, 64'hfffffffffffffe40,
            64'hfffffffffffffe40};
        vectors[75] = {64'h0000000000000164, 64'h0000000000000000, 3'h0, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[76] = {64'h0000000090cad4ed, 64'h0000000000000191, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[77] = {64'h0005b1dcbde97fff, 64'h00000000162177f4, 3'h0, 1'h1, 64'h000000000041dfff,
            64'h000000000041dfff};
        vectors[78] = {64'h8000000000000000, 64'h00000000001f9018, 3'h4, 1'h0, 64'hffffffffffe59ed0,
            64'hffffffffffe59ed0};
        vectors[79] = {64'h000000000000cea8, 64'hffffffffffffff00, 3'h0, 1'h0, 64'hffffffffffffff32,
            64'hffffffffffffff32};
        vectors[80] = {64'h0000000000000001, 64'hffffffffffffffff, 3'h4, 1'h1, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[81] = {64'hfffffffc00000001, 64'h0000006398000000, 3'h0, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[82] = {64'h00000023a76c1619, 64'h0000000218e83d89, 3'h0, 1'h1, 64'h0000000000000011,
            64'h0000000000000011};
        vectors[83] = {64'h0026ee288c60e772, 64'h006cfed091c0a8cd, 3'h4, 1'h1, 64'h0026ee288c60e772,
            64'h0026ee288c60e772};
        vectors[84] = {64'h00003330ae77354b, 64'h00000000002ba55a, 3'h0, 1'h1, 64'h00000000012c3ffd,
            64'h00000000012c3ffd};
        vectors[85] = {64'h0000219aafc246cc, 64'h00000001c1724c9b, 3'h4, 1'h0, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[86] = {64'h13d07a0cde5002e5, 64'h00000012705d4c19, 3'h0, 1'h1, 64'h000000000113189c,
            64'h000000000113189c};
        vectors[87] = {64'h0400000000000001, 64'h0000000000000041, 3'h0, 1'h1, 64'h000fc0fc0fc0fc0f,
            64'h000fc0fc0fc0fc0f};
        vectors[88] = {64'hffffffffffffffff, 64'h8000000000000000, 3'h4, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[89] = {64'he6abdbffffd98e06, 64'h00000000001338fd, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[90] = {64'hd14059f47ff8e392, 64'h0df6508351b93697, 3'h4, 1'h1, 64'h0dc7f2c607d7e750,
            64'h0dc7f2c607d7e750};
        vectors[91] = {64'h00540f6f21681247, 64'h000081a298e03dcc, 3'h4, 1'h1, 64'h000081a298e03dcb,
            64'h000081a298e03dcb};
        vectors[92] = {64'h00000000000003b5, 64'hffffffffffffcbfc, 3'h4, 1'h0, 64'h00000000000003b5,
            64'h00000000000003b5};
        vectors[93] = {64'h0000000000000412, 64'h0000000000000000, 3'h4, 1'h1, 64'h0000000000000412,
            64'h0000000000000412};
        vectors[94] = {64'h0420c44751eaa691, 64'h0000000f045ee716, 3'h4, 1'h1, 64'h0000000f045ee715,
            64'h0000000f045ee715};
        vectors[95] = {64'h0000000000000000, 64'ha1186702e4e09650, 3'h4, 1'h1, 64'h0000000000000000,
            64'h0000000000000000};
        vectors[96] = {64'h8000000000000000, 64'h7fffffffffffffff, 3'h4, 1'h1, 64'h0000000000000001,
            64'h0000000000000001};
        vectors[97] = {64'hb2e99834ed096b49, 64'h0000000000dffffd, 3'h4, 1'h1, 64'h00000000007b7c72,
            64'h00000000007b7c72};
        vectors[98] = {64'h0000000000000cd9, 64'h0000000000000000, 3'h0, 1'h0, 64'hffffffffffffffff,
            64'hffffffffffffffff};
        vectors[99] = {64'h006a76b245928529, 64'h000000353b3e852a, 3'h0, 1'h1, 64'h0000000000020000,
            64'h0000000000020000};
        vectors[100] = {64'h00000015a8dc24ff, 64'h00000000056ced80, 3'h4, 1'h1,
            64'h00000000056ced7f, 64'h00000000056ced7f};
        vectors[101] = {64'h98a7df0942a2b358, 64'h000220575950e4eb, 3'h4, 1'h1,
            64'h000220575950e4ea, 64'h000220575950e4ea};
        vectors[102] = {64'h0000000001f2abe7, 64'h0000000000000572, 3'h0, 1'h1,
            64'h0000000000005b93, 64'h0000000000005b93};
        vectors[103] = {64'h8000000000000001, 64'h8000000000000000, 3'h4, 1'h0,
            64'h8000000000000001, 64'h8000000000000001};
        vectors[104] = {64'h7fffffffffffffff, 64'h8000000000000001, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[105] = {64'hfffffffffffffc64, 64'hfffffffffffffffe, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[106] = {64'h7fffffffffffffff, 64'h8000000000000000, 3'h4, 1'h0,
            64'h7fffffffffffffff, 64'h7fffffffffffffff};
        vectors[107] = {64'h0000000000000001, 64'hfff05cce8eda803f, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[108] = {64'h00000000000010d9, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[109] = {64'hffffcb8000000001, 64'hfffffc4000000000, 3'h4, 1'h0,
            64'hfffffc4000000001, 64'hfffffc4000000001};
        vectors[110] = {64'h0000000000000011, 64'he32fefffffffffff, 3'h4, 1'h1,
            64'h0000000000000011, 64'h0000000000000011};
        vectors[111] = {64'hac510cf9a9022a8a, 64'h0000000000000009, 3'h0, 1'h0,
            64'hf6b3ac1bbd7204ba, 64'hf6b3ac1bbd7204ba};
        vectors[112] = {64'h8000000000000001, 64'hfffffffffffffffe, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[113] = {64'h000000000000c005, 64'h0000000000000006, 3'h0, 1'h0,
            64'h0000000000002000, 64'h0000000000002000};
        vectors[114] = {64'h0000000000003e6e, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[115] = {64'h0000000000003040, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000000003040, 64'h0000000000003040};
        vectors[116] = {64'hf5a672190ee46d2a, 64'hf5a672190ee46d2b, 3'h4, 1'h1,
            64'hf5a672190ee46d2a, 64'hf5a672190ee46d2a};
        vectors[117] = {64'h00000000000037f5, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[118] = {64'h0000000000003226, 64'h0000000000000000, 3'h4, 1'h0,
            64'h0000000000003226, 64'h0000000000003226};
        vectors[119] = {64'hf02efa89be188fd4, 64'h00003f46100987ea, 3'h0, 1'h0,
            64'hffffffffffffc002, 64'hffffffffffffc002};
        vectors[120] = {64'hfffffffffffffffe, 64'h0000000000000002, 3'h0, 1'h1,
            64'h7fffffffffffffff, 64'h7fffffffffffffff};
        vectors[121] = {64'h0000faeffffffffb, 64'h00007d77fffffffe, 3'h0, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[122] = {64'h7fffffffffffffff, 64'h4000000000000001, 3'h0, 1'h0,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[123] = {64'h000000006e2d3a3a, 64'h00000002a8391ccd, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[124] = {64'h4ec3f4361a205f90, 64'h4ec3f4361a205f91, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[125] = {64'h0000000000006d38, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000000006d38, 64'h0000000000006d38};
        vectors[126] = {64'he9528ea43816dbf5, 64'h0000000000000013, 3'h4, 1'h1,
            64'h0000000000000012, 64'h0000000000000012};
        vectors[127] = {64'h00000ee56b9ffe02, 64'h000000077a2fffff, 3'h0, 1'h1,
            64'h00000000000001fe, 64'h00000000000001fe};
        vectors[128] = {64'h0000000000000002, 64'h0000000000000003, 3'h4, 1'h0,
            64'h0000000000000002, 64'h0000000000000002};
        vectors[129] = {64'h00064f148c1e66e2, 64'h0000000000165c87, 3'h4, 1'h1,
            64'h000000000004787d, 64'h000000000004787d};
        vectors[130] = {64'hffffffffffffffff, 64'hc616b0b10e4fbe84, 3'h0, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[131] = {64'h00000001fffffffe, 64'h00000001ffffffff, 3'h4, 1'h0,
            64'h00000001fffffffe, 64'h00000001fffffffe};
        vectors[132] = {64'h00000eebfffffc44, 64'h00000000000003bb, 3'h0, 1'h0,
            64'h00000003fffffffe, 64'h00000003fffffffe};
        vectors[133] = {64'h9ead1a5a874a6827, 64'h9ead1a5a874a6827, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[134] = {64'h0000006ab3757e9b, 64'h000000ffffffffff, 3'h4, 1'h1,
            64'h0000006ab3757e9b, 64'h0000006ab3757e9b};
        vectors[135] = {64'h000000000000ddfb, 64'h0000000000000000, 3'h4, 1'h0,
            64'h000000000000ddfb, 64'h000000000000ddfb};
        vectors[136] = {64'h0000000000000003, 64'h0000000000000000, 3'h4, 1'h0,
            64'h0000000000000003, 64'h0000000000000003};
        vectors[137] = {64'h000002000000003f, 64'hffffffeffffffffe, 3'h4, 1'h0,
            64'h0000001000000001, 64'h0000001000000001};
        vectors[138] = {64'h00000000000171c9, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[139] = {64'h000000000000045d, 64'h000000000000022f, 3'h0, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[140] = {64'hed7c2ca52507f000, 64'hfffffdaadb000001, 3'h4, 1'h0,
            64'hfffffdaadb000002, 64'hfffffdaadb000002};
        vectors[141] = {64'h000000ffffffffff, 64'h03fffffffffffffd, 3'h4, 1'h1,
            64'h000000ffffffffff, 64'h000000ffffffffff};
        vectors[142] = {64'h8000000000000000, 64'h0000000000000001, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[143] = {64'h1800000000000000, 64'h0800000000000000, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[144] = {64'h0000000000000000, 64'hffffffffffffffff, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[145] = {64'h0000000000000000, 64'h8000000000000000, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[146] = {64'h00000000000013f5, 64'hff59df17dda85ae8, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[147] = {64'hc000000000000000, 64'hc000000000000001, 3'h4, 1'h1,
            64'hc000000000000000, 64'hc000000000000000};
        vectors[148] = {64'h00001c1b3f95148d, 64'h0000000000002800, 3'h4, 1'h1,
            64'h0000000000000c8d, 64'h0000000000000c8d};
        vectors[149] = {64'h0000000000028d99, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000000028d99, 64'h0000000000028d99};
        vectors[150] = {64'hffffffffff79f7bb, 64'h61b0efa318d297ab, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[151] = {64'h0000392140fb70bc, 64'h00001c90a07db85e, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[152] = {64'h0000000000000001, 64'h8000000000000000, 3'h4, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[153] = {64'h0000000000000000, 64'h4803562f4930fa44, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[154] = {64'h000000000006f288, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[155] = {64'h000027bfffffffff, 64'h000000000000009f, 3'h0, 1'h1,
            64'h0000003fffffffff, 64'h0000003fffffffff};
        vectors[156] = {64'h000004db3cbd46b4, 64'h90ad42478c5e7861, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[157] = {64'hfffffffffff81e6a, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[158] = {64'hfffffffffff8ee51, 64'h0000000000000000, 3'h4, 1'h0,
            64'hfffffffffff8ee51, 64'hfffffffffff8ee51};
        vectors[159] = {64'h000000000004c006, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[160] = {64'hffffffffffffffff, 64'h7fffffffffffffff, 3'h4, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[161] = {64'h7fffffffffffffff, 64'h000000000002fff8, 3'h0, 1'h0,
            64'h00002aab1c72f687, 64'h00002aab1c72f687};
        vectors[162] = {64'h00000000000bfbb2, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[163] = {64'h00000000000f90b0, 64'h0000000000000000, 3'h4, 1'h0,
            64'h00000000000f90b0, 64'h00000000000f90b0};
        vectors[164] = {64'hfffc000000000000, 64'h6abe800000000003, 3'h4, 1'h0,
            64'hfffc000000000000, 64'hfffc000000000000};
        vectors[165] = {64'hfffff9841a0ce812, 64'hffffffffffffffe3, 3'h0, 1'h0,
            64'h000000393ce5127a, 64'h000000393ce5127a};
        vectors[166] = {64'hfffffffffff799ac, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[167] = {64'h000bc713b547684b, 64'h0000000000000791, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[168] = {64'h8000000000000000, 64'h8000000000000001, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[169] = {64'h062b4939044d9208, 64'h000000000000038b, 3'h4, 1'h1,
            64'h000000000000038a, 64'h000000000000038a};
        vectors[170] = {64'h4000000000000001, 64'hffffffffffffff01, 3'h0, 1'h0,
            64'hffbfbfbfbfbfbfc0, 64'hffbfbfbfbfbfbfc0};
        vectors[171] = {64'h0000000000163aed, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[172] = {64'h02eba836072ce4fe, 64'hfffff451306ca4ff, 3'h4, 1'h0,
            64'h00000baecf935b00, 64'h00000baecf935b00};
        vectors[173] = {64'h0000f5620a707345, 64'h0000000000080002, 3'h4, 1'h1,
            64'h0000000000080001, 64'h0000000000080001};
        vectors[174] = {64'h000000000014e0cb, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[175] = {64'h000000000018a09d, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[176] = {64'h7fffffffffffffff, 64'hfffffffffffffffe, 3'h4, 1'h0,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[177] = {64'h8000000000000001, 64'h8000000000000000, 3'h4, 1'h0,
            64'h8000000000000001, 64'h8000000000000001};
        vectors[178] = {64'h0000000000000000, 64'hf06330b0e77f856d, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[179] = {64'h000000037dd1ae83, 64'h8000000000000001, 3'h4, 1'h1,
            64'h000000037dd1ae83, 64'h000000037dd1ae83};
        vectors[180] = {64'h000000000025765a, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[181] = {64'h0000000000000400, 64'h8000000000000000, 3'h4, 1'h0,
            64'h0000000000000400, 64'h0000000000000400};
        vectors[182] = {64'hffffffffffffc000, 64'h02cfffffffffffff, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[183] = {64'h7740c7d80ee818fa, 64'hfffffff7ffffffff, 3'h0, 1'h0,
            64'hfffffffff117e706, 64'hfffffffff117e706};
        vectors[184] = {64'h8000000000000001, 64'h0000000000000002, 3'h4, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[185] = {64'h000000000000160c, 64'h0a2941384e63fd3e, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[186] = {64'h0001e82e931b25a4, 64'h000007bfb931315c, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[187] = {64'hffffffffff90c79d, 64'h0000000000000000, 3'h4, 1'h0,
            64'hffffffffff90c79d, 64'hffffffffff90c79d};
        vectors[188] = {64'h8000000000000000, 64'hfffffffffffffdd6, 3'h4, 1'h0,
            64'hffffffffffffff1e, 64'hffffffffffffff1e};
        vectors[189] = {64'hfe11f8bfffffffff, 64'h0000004000000000, 3'h0, 1'h1,
            64'h0000000003f847e2, 64'h0000000003f847e2};
        vectors[190] = {64'h0000000000659ce2, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000000659ce2, 64'h0000000000659ce2};
        vectors[191] = {64'hffff49eae0ab0941, 64'hfffffa4f5705584a, 3'h0, 1'h0,
            64'h000000000000001f, 64'h000000000000001f};
        vectors[192] = {64'hfffffffffffffffe, 64'h0000000000000003, 3'h0, 1'h1,
            64'h5555555555555554, 64'h5555555555555554};
        vectors[193] = {64'h49e3e795798515b0, 64'h52fc916fc0b6ed76, 3'h4, 1'h0,
            64'h49e3e795798515b0, 64'h49e3e795798515b0};
        vectors[194] = {64'h014a2bbefca857ff, 64'h0000000078912400, 3'h0, 1'h1,
            64'h0000000002bd0d65, 64'h0000000002bd0d65};
        vectors[195] = {64'h245ffffffffffdba, 64'hfffffffffffffedd, 3'h0, 1'h0,
            64'hffe0000000000002, 64'hffe0000000000002};
        vectors[196] = {64'h000000000a18ffff, 64'h0000000000010000, 3'h0, 1'h1,
            64'h0000000000000a18, 64'h0000000000000a18};
        vectors[197] = {64'h0000020d8cc09e23, 64'h0000000000016161, 3'h0, 1'h1,
            64'h00000000017cba03, 64'h00000000017cba03};
        vectors[198] = {64'ha300000002e80001, 64'hfffffffffe8c0000, 3'h4, 1'h0,
            64'hfffffffffe8c0001, 64'hfffffffffe8c0001};
        vectors[199] = {64'h0000000000b47fff, 64'h0000000000002000, 3'h4, 1'h1,
            64'h0000000000001fff, 64'h0000000000001fff};
        vectors[200] = {64'h0000000000000002, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000000000002, 64'h0000000000000002};
        vectors[201] = {64'h00000000014a9a21, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[202] = {64'h0000000001440cd8, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[203] = {64'h80000000164c0a6f, 64'h0000000017b54299, 3'h4, 1'h0,
            64'hffffffffe84abd68, 64'hffffffffe84abd68};
        vectors[204] = {64'h90ae924d040cfdbf, 64'he9bc83a900cf65f3, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[205] = {64'h957cb07a14b14fa0, 64'h00000d506846b061, 3'h4, 1'h0,
            64'hfffff2af97b94fa0, 64'hfffff2af97b94fa0};
        vectors[206] = {64'h8a6bd654dc637e53, 64'h759429ab239c81ad, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[207] = {64'h00000000012669f2, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[208] = {64'h0000000000000003, 64'h0000000000000001, 3'h0, 1'h1,
            64'h0000000000000003, 64'h0000000000000003};
        vectors[209] = {64'h00000000031632de, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[210] = {64'h0000000002609589, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[211] = {64'hfffd3679062b193b, 64'h0006caad86e2affc, 3'h0, 1'h1,
            64'h00000000000025b0, 64'h00000000000025b0};
        vectors[212] = {64'h00000000023f32c3, 64'h0000000000000000, 3'h4, 1'h0,
            64'h00000000023f32c3, 64'h00000000023f32c3};
        vectors[213] = {64'h28ffffffffffffff, 64'h0006519f5e3ef41b, 3'h0, 1'h1,
            64'h000000000000067d, 64'h000000000000067d};
        vectors[214] = {64'hffffffffffffffc1, 64'hfffffffeffffffff, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[215] = {64'h00000007e7a8004d, 64'h000000001a480001, 3'h0, 1'h1,
            64'h000000000000004d, 64'h000000000000004d};
        vectors[216] = {64'h0000000000000000, 64'h8000000000000000, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[217] = {64'h0000000005d4701b, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000005d4701b, 64'h0000000005d4701b};
        vectors[218] = {64'h0000000004a26469, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000004a26469, 64'h0000000004a26469};
        vectors[219] = {64'h007fb27c923654ca, 64'h0000000006365f82, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[220] = {64'hfff47feec0000001, 64'hffffffa260000000, 3'h0, 1'h0,
            64'h0000000000001f71, 64'h0000000000001f71};
        vectors[221] = {64'h032679484d4c2a46, 64'h00000c99b2ba6a47, 3'h4, 1'h1,
            64'h00000c99b2ba6a46, 64'h00000c99b2ba6a46};
        vectors[222] = {64'h8000000000000000, 64'h61488c6b7e195ff9, 3'h4, 1'h0,
            64'he1488c6b7e195ff9, 64'he1488c6b7e195ff9};
        vectors[223] = {64'hc000000000000000, 64'hc000000000000000, 3'h0, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[224] = {64'h0000000000000001, 64'h7fffffffffffffff, 3'h0, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[225] = {64'hfc00000000000003, 64'h0200000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[226] = {64'hfffffffff0363369, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[227] = {64'hffffffffffffff90, 64'h0000000000000390, 3'h0, 1'h1,
            64'h0047dc11f7047dc1, 64'h0047dc11f7047dc1};
        vectors[228] = {64'h000000000bbacbe3, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[229] = {64'h070be846376842ee, 64'hfed35949a16e9f83, 3'h0, 1'h0,
            64'hfffffffffffffffa, 64'hfffffffffffffffa};
        vectors[230] = {64'h0000000008486bfb, 64'h0000000000000000, 3'h4, 1'h1,
            64'h0000000008486bfb, 64'h0000000008486bfb};
        vectors[231] = {64'h5adfffffffffffff, 64'h0007fffffffffffd, 3'h0, 1'h1,
            64'h0000000000000b5c, 64'h0000000000000b5c};
        vectors[232] = {64'hffffffffffffffff, 64'h8000000000000001, 3'h0, 1'h1,
            64'h0000000000000001, 64'h0000000000000001};
        vectors[233] = {64'h609794aaee3c3082, 64'h62a4200000000001, 3'h4, 1'h0,
            64'h609794aaee3c3082, 64'h609794aaee3c3082};
        vectors[234] = {64'hffffffa540256619, 64'hfffed4c3fa1a0e39, 3'h0, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[235] = {64'h00000000144ad657, 64'h0000000000000000, 3'h0, 1'h0,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[236] = {64'h00000000161f2a36, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[237] = {64'h000000001da241df, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[238] = {64'h50985bed4d36fc7e, 64'h8000000000000000, 3'h4, 1'h0,
            64'h50985bed4d36fc7e, 64'h50985bed4d36fc7e};
        vectors[239] = {64'h000000000000d313, 64'h0000000000000156, 3'h4, 1'h1,
            64'h0000000000000155, 64'h0000000000000155};
        vectors[240] = {64'h8000000000000000, 64'hfffffffffffffffe, 3'h4, 1'h0,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[241] = {64'h0000000000006819, 64'h000000000000001a, 3'h0, 1'h1,
            64'h0000000000000400, 64'h0000000000000400};
        vectors[242] = {64'h000000003182863d, 64'h0000000000000000, 3'h4, 1'h1,
            64'h000000003182863d, 64'h000000003182863d};
        vectors[243] = {64'h00003f9cf0fd422b, 64'hffffffffffffc001, 3'h0, 1'h0,
            64'hffffffff0188422d, 64'hffffffff0188422d};
        vectors[244] = {64'hfffff9e561551c27, 64'h000011f89f316924, 3'h0, 1'h1,
            64'h00000000000e3eb9, 64'h00000000000e3eb9};
        vectors[245] = {64'h000000000030d7fc, 64'h000000000003df67, 3'h4, 1'h1,
            64'h0000000000025f28, 64'h0000000000025f28};
        vectors[246] = {64'h0000000000000000, 64'h8a97526c28973850, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[247] = {64'h000b9000000002e3, 64'h0000000000000172, 3'h0, 1'h1,
            64'h0000080000000001, 64'h0000080000000001};
        vectors[248] = {64'h7fffffffffffffff, 64'h0000000000000002, 3'h0, 1'h1,
            64'h3fffffffffffffff, 64'h3fffffffffffffff};
        vectors[249] = {64'hffffffffa4a04edf, 64'h0000000000000000, 3'h4, 1'h0,
            64'hffffffffa4a04edf, 64'hffffffffa4a04edf};
        vectors[250] = {64'h000000006cb62ad5, 64'h0000000000000000, 3'h0, 1'h1,
            64'hffffffffffffffff, 64'hffffffffffffffff};
        vectors[251] = {64'h4ae2212e039d5a88, 64'h00000000000003fc, 3'h4, 1'h1,
            64'h0000000000000000, 64'h0000000000000000};
        vectors[252] = {64'h0001308b2fffffff, 64'h0000000008000000, 3'h0, 1'h1,
            64'h0000000000261165, 64'h0000000000261165};
        vectors[253] = {64'h0000005800000001, 64'h00000003af7e0000, 3'h4, 1'h1,
            64'h000000033bae0001, 64'h000000033bae0001};
        vectors[254] = {64'h000000000001fffc, 64'hfffffff000000001, 3'h4, 1'h0,
            64'h000000000001fffc, 64'h000000000001fffc};
        vectors[255] = {64'hffffffffffffffff, 64'h00000001fffffffe, 3'h0, 1'h1,
            64'h0000000080000000, 64'h0000000080000000};
    end
endmodule
// verilator lint_on TIMESCALEMOD
