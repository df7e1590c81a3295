// Checks sfu_binary32 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o sfu_binary32_tb.vvp sfu_binary32_tb.v sfu_binary32.v && vvp sfu_binary32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module sfu_binary32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 13, LATENCY = 13, INTERVAL = 1;
    localparam OPERAND_BITS = 36, EXPECTED_BITS = 128;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    reg [3:0] op = 0;
    wire out_valid;
    wire [31:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    sfu_binary32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .op(op),
        .out_valid(out_valid), .y(y));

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
            {a, op} <= vectors[sent[31:0]][VECTOR_BITS-1 -: OPERAND_BITS];
            sent <= sent + 1;
        end else begin
            in_valid <= 0;
            {a, op} <= {OPERAND_BITS{1'bx}};
        end
    end

    // A result's deadline moves on by each cycle in which a result is refused.
    integer earliest [0:COUNT-1], latest [0:COUNT-1];
    integer taken = 0, refusals = 0, failures = 0;
    reg [31:0] y_lowest;
    reg [31:0] y_highest;
    reg [31:0] y_or_lowest;
    reg [31:0] y_or_highest;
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
            {y_lowest, y_highest, y_or_lowest, y_or_highest} =
                vectors[seen[31:0]][EXPECTED_BITS-1:0];

            // The differences wrap, so a range may pass through zero.
            is_right = (y - y_lowest <= y_highest - y_lowest
                    || y - y_or_lowest <= y_or_highest - y_or_lowest);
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
        // a, op, y_lowest, y_highest, y_or_lowest, y_or_highest
        vectors[0] = {32'h00000000, 4'h3, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[1] = {32'h00000000, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[2] = {32'hf9fc7dfb, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[3] = {32'h8000fff7, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[4] = {32'h3f800002, 4'h6, 32'h33e2a8e7, 32'h351c551c, 32'h33e2a8e7, 32'h351c551c};
        vectors[5] = {32'h59be7ab9, 4'h6, 32'h42524b41, 32'h42524b42, 32'h42524b41, 32'h42524b42};
        vectors[6] = {32'h69bffd5a, 4'h1, 32'h549cc35b, 32'h549cc35c, 32'h549cc35b, 32'h549cc35c};
        vectors[7] = {32'h69bffd5b, 4'h1, 32'h549cc35c, 32'h549cc35d, 32'h549cc35c, 32'h549cc35d};
        vectors[8] = {32'h3f800000, 4'h6, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[9] = {32'h62800000, 4'h3, 32'h00000000, 32'h348003ff, 32'h80000000, 32'hb47ff7ff};
        vectors[10] = {32'h2d989f4b, 4'h6, 32'hc20efc16, 32'hc20efc17, 32'hc20efc16, 32'hc20efc17};
        vectors[11] = {32'hbfbffffe, 4'h8, 32'hb5090fdb, 32'hb58487ed, 32'hb5090fdb, 32'hb58487ed};
        vectors[12] = {32'h25530414, 4'h2, 32'h599b496f, 32'h599b4970, 32'h599b496f, 32'h599b4970};
        vectors[13] = {32'h48b3db88, 4'h7, 32'h3f3504f0, 32'h3f3504f7, 32'h3f3504f0, 32'h3f3504f7};
        vectors[14] = {32'hffc00000, 4'h2, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[15] = {32'hffc00001, 4'h2, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[16] = {32'h7f800000, 4'h5, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[17] = {32'h80000000, 4'h2, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[18] = {32'hdb1f2fd4, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[19] = {32'h95fefcc1, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[20] = {32'h00000000, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[21] = {32'h7400001c, 4'h3, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[22] = {32'h5274020f, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[23] = {32'h52740210, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[24] = {32'h7fc00000, 4'h7, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[25] = {32'h7f7ffffd, 4'h3, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[26] = {32'hc3969bfe, 4'h8, 32'hbf45ebf8, 32'hbf45ebff, 32'hbf45ebf8, 32'hbf45ebff};
        vectors[27] = {32'h80000000, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[28] = {32'h5fa5b4b7, 4'h2, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[29] = {32'h6eae70d3, 4'h5, 32'h7f7fffff, 32'h7f800000, 32'h7f7fffff, 32'h7f800000};
        vectors[30] = {32'hbfc00002, 4'h8, 32'h35090fdb, 32'h358487ed, 32'h35090fdb, 32'h358487ed};
        vectors[31] = {32'hbfc00003, 4'h8, 32'h356d97c8, 32'h35b6cbe3, 32'h356d97c8, 32'h35b6cbe3};
        vectors[32] = {32'h7f800001, 4'h5, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[33] = {32'h6b800000, 4'h3, 32'h00000000, 32'h34800001, 32'h80000000, 32'hb47ffffb};
        vectors[34] = {32'h2816d9c9, 4'h1, 32'h00000000, 32'h34b120e6, 32'h80000000, 32'hb41dbe32};
        vectors[35] = {32'hf46db600, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[36] = {32'h80000000, 4'h2, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[37] = {32'h42580001, 4'h5, 32'h5a800016, 32'h5a800017, 32'h5a800016, 32'h5a800017};
        vectors[38] = {32'h3dfffffe, 4'h8, 32'h3f6c835b, 32'h3f6c8362, 32'h3f6c835b, 32'h3f6c8362};
        vectors[39] = {32'h3dffffff, 4'h8, 32'h3f6c835b, 32'h3f6c8362, 32'h3f6c835b, 32'h3f6c8362};
        vectors[40] = {32'h80000001, 4'h3, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[41] = {32'h00000002, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[42] = {32'h3255c16d, 4'h1, 32'h38e96d16, 32'h38ea6d15, 32'h38e96d16, 32'h38ea6d15};
        vectors[43] = {32'h42176e2c, 4'h6, 32'h40a7c2a5, 32'h40a7c2a6, 32'h40a7c2a5, 32'h40a7c2a6};
        vectors[44] = {32'hc0000000, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[45] = {32'hbf800001, 4'h7, 32'h34121fb6, 32'h352487ed, 32'h34121fb6, 32'h352487ed};
        vectors[46] = {32'hc3cbbc02, 4'h7, 32'h3f7ec5a5, 32'h3f7ec5ac, 32'h3f7ec5a5, 32'h3f7ec5ac};
        vectors[47] = {32'hc3cbbc03, 4'h7, 32'h3f7ec642, 32'h3f7ec649, 32'h3f7ec642, 32'h3f7ec649};
        vectors[48] = {32'hff7fffff, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[49] = {32'h00000000, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[50] = {32'h2587ef5e, 4'h6, 32'hc24fa724, 32'hc24fa725, 32'hc24fa724, 32'hc24fa725};
        vectors[51] = {32'h7f7fffff, 4'h3, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[52] = {32'h34118eab, 4'h3, 32'h4529c051, 32'h4529c052, 32'h4529c051, 32'h4529c052};
        vectors[53] = {32'h85b30185, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[54] = {32'hd0328530, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[55] = {32'hd0328531, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[56] = {32'h80800000, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[57] = {32'h7001b876, 4'h1, 32'h57b63b5d, 32'h57b63b5e, 32'h57b63b5d, 32'h57b63b5e};
        vectors[58] = {32'h7f800001, 4'h3, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[59] = {32'hbeffffff, 4'h8, 32'h00000000, 32'h34b243f6, 32'h80000000, 32'hb41b7812};
        vectors[60] = {32'h00229003, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[61] = {32'h007ffffe, 4'h3, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[62] = {32'h80000001, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[63] = {32'h80000002, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[64] = {32'h807fffff, 4'h6, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[65] = {32'h12ddd94d, 4'h1, 32'h00000000, 32'h34800001, 32'h80000000, 32'hb47ffffd};
        vectors[66] = {32'h597ec400, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[67] = {32'h4df3e001, 4'h1, 32'h46b0ae35, 32'h46b0ae36, 32'h46b0ae35, 32'h46b0ae36};
        vectors[68] = {32'h9d58c52f, 4'h5, 32'h3f7ffffc, 32'h3f800001, 32'h3f7ffffc, 32'h3f800001};
        vectors[69] = {32'h80000002, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[70] = {32'h00000000, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[71] = {32'h00000001, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[72] = {32'hc0000000, 4'h2, 32'hbefffff9, 32'hbf000003, 32'hbefffff9, 32'hbf000003};
        vectors[73] = {32'h1d9efffe, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[74] = {32'h3f7ffab0, 4'h6, 32'hb8f4c4a3, 32'hb8f5c4a2, 32'hb8f4c4a3, 32'hb8f5c4a2};
        vectors[75] = {32'hf8382db7, 4'h2, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[76] = {32'hacbf8434, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[77] = {32'h0d691ddf, 4'h7, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[78] = {32'h80000000, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[79] = {32'h80000001, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[80] = {32'hbf7fffff, 4'h5, 32'h3efffff9, 32'h3f000004, 32'h3efffff9, 32'h3f000004};
        vectors[81] = {32'h9c7fffff, 4'h5, 32'h3f7ffffc, 32'h3f800001, 32'h3f7ffffc, 32'h3f800001};
        vectors[82] = {32'h733424fc, 4'h1, 32'h5956bfa7, 32'h5956bfa8, 32'h5956bfa7, 32'h5956bfa8};
        vectors[83] = {32'hbfce6663, 4'h6, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[84] = {32'ha3c7fffa, 4'h5, 32'h3f7ffffc, 32'h3f800001, 32'h3f7ffffc, 32'h3f800001};
        vectors[85] = {32'h20be62cc, 4'h3, 32'h4ed1e844, 32'h4ed1e845, 32'h4ed1e844, 32'h4ed1e845};
        vectors[86] = {32'h3f7ffffe, 4'h6, 32'h00000000, 32'h338eab88, 32'h80000000, 32'hb4dc551d};
        vectors[87] = {32'h3f7fffff, 4'h6, 32'h00000000, 32'h3423aae2, 32'h80000000, 32'hb4ae2a8e};
        vectors[88] = {32'h7fffffff, 4'h3, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[89] = {32'h3f800000, 4'h1, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[90] = {32'h392a26e4, 4'h3, 32'h429d0119, 32'h429d011a, 32'h429d0119, 32'h429d011a};
        vectors[91] = {32'h3effffff, 4'h8, 32'h00000000, 32'h34b243f6, 32'h80000000, 32'hb41b7812};
        vectors[92] = {32'h3f7ffffd, 4'h3, 32'h3f7ffffe, 32'h3f800002, 32'h3f7ffffe, 32'h3f800002};
        vectors[93] = {32'h00000000, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[94] = {32'h3f800002, 4'h6, 32'h33e2a8e7, 32'h351c551c, 32'h33e2a8e7, 32'h351c551c};
        vectors[95] = {32'h3f800003, 4'h6, 32'h3494ff56, 32'h354a7faa, 32'h3494ff56, 32'h354a7faa};
        vectors[96] = {32'h00000000, 4'h3, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[97] = {32'h3f800000, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[98] = {32'h36de279c, 4'h1, 32'h3b289d13, 32'h3b28a512, 32'h3b289d13, 32'h3b28a512};
        vectors[99] = {32'h187532e6, 4'h1, 32'h00000000, 32'h3480003e, 32'h80000000, 32'hb47fff82};
        vectors[100] = {32'h4f21386f, 4'h1, 32'h474b27fb, 32'h474b27fc, 32'h474b27fb, 32'h474b27fc};
        vectors[101] = {32'hfe800000, 4'h2, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[102] = {32'hbf7fffff, 4'h5, 32'h3efffff9, 32'h3f000004, 32'h3efffff9, 32'h3f000004};
        vectors[103] = {32'hbf800000, 4'h5, 32'h3efffff9, 32'h3f000003, 32'h3efffff9, 32'h3f000003};
        vectors[104] = {32'h3f800000, 4'h1, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[105] = {32'h7dc8b972, 4'h6, 32'h42f94c53, 32'h42f94c54, 32'h42f94c53, 32'h42f94c54};
        vectors[106] = {32'h5c916266, 4'h1, 32'h4e086a60, 32'h4e086a61, 32'h4e086a60, 32'h4e086a61};
        vectors[107] = {32'h6df90082, 4'h1, 32'h56b2872c, 32'h56b2872d, 32'h56b2872c, 32'h56b2872d};
        vectors[108] = {32'hcd795199, 4'h1, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[109] = {32'h30a92784, 4'h3, 32'h46deb0fc, 32'h46deb0fd, 32'h46deb0fc, 32'h46deb0fd};
        vectors[110] = {32'h37ffffea, 4'h3, 32'h433504fa, 32'h433504fb, 32'h433504fa, 32'h433504fb};
        vectors[111] = {32'h37ffffeb, 4'h3, 32'h433504fa, 32'h433504fb, 32'h433504fa, 32'h433504fb};
        vectors[112] = {32'hff800000, 4'h3, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[113] = {32'h3f000002, 4'h8, 32'hb4121fb6, 32'hb52487ed, 32'hb4121fb6, 32'hb52487ed};
        vectors[114] = {32'hc2fffffe, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[115] = {32'hc1c80000, 4'h5, 32'h00000000, 32'h348fffff, 32'h80000000, 32'hb45fffff};
        vectors[116] = {32'h7f7fffff, 4'h3, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[117] = {32'h3f000000, 4'h7, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[118] = {32'h43000000, 4'h5, 32'h7f7fffff, 32'h7f800000, 32'h7f7fffff, 32'h7f800000};
        vectors[119] = {32'h43000001, 4'h5, 32'h7f7fffff, 32'h7f800000, 32'h7f7fffff, 32'h7f800000};
        vectors[120] = {32'hffc00000, 4'h5, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[121] = {32'h0b47f98c, 4'h2, 32'h73a3dc53, 32'h73a3dc54, 32'h73a3dc53, 32'h73a3dc54};
        vectors[122] = {32'h616ac000, 4'h3, 32'h00000000, 32'h3480085a, 32'h80000000, 32'hb47fef4a};
        vectors[123] = {32'h00000000, 4'h3, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[124] = {32'h3f800001, 4'h6, 32'h00000000, 32'h34dc551d, 32'h80000000, 32'hb38eab8b};
        vectors[125] = {32'h4ae9fc7f, 4'h1, 32'h452d0fb7, 32'h452d0fb8, 32'h452d0fb7, 32'h452d0fb8};
        vectors[126] = {32'h32eda905, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[127] = {32'h32eda906, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[128] = {32'hff800001, 4'h6, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[129] = {32'hc0200000, 4'h5, 32'h3e3504e4, 32'h3e350503, 32'h3e3504e4, 32'h3e350503};
        vectors[130] = {32'hbfbffffe, 4'h7, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[131] = {32'h4affffff, 4'h8, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[132] = {32'h7f7fffff, 4'h1, 32'h5f7fffff, 32'h5f800000, 32'h5f7fffff, 32'h5f800000};
        vectors[133] = {32'h7f7fffff, 4'h3, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[134] = {32'h86ffc349, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[135] = {32'h86ffc34a, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[136] = {32'h00000001, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[137] = {32'h7337a100, 4'h1, 32'h5958d0ca, 32'h5958d0cb, 32'h5958d0ca, 32'h5958d0cb};
        vectors[138] = {32'h2b394e55, 4'h1, 32'h3519cdae, 32'h358ce6d6, 32'h3519cdae, 32'h358ce6d6};
        vectors[139] = {32'h663c851c, 4'h2, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[140] = {32'h8bfcb446, 4'h2, 32'hf301ab5d, 32'hf301ab5e, 32'hf301ab5d, 32'hf301ab5e};
        vectors[141] = {32'h4f800001, 4'h2, 32'h00000000, 32'h34801fff, 32'h80000000, 32'hb47fc000};
        vectors[142] = {32'h80000002, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[143] = {32'h80000003, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[144] = {32'h7f7fffff, 4'h6, 32'h42ffffff, 32'h43000000, 32'h42ffffff, 32'h43000000};
        vectors[145] = {32'ha60c408e, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[146] = {32'h3f7ffff6, 4'h7, 32'h35db53d2, 32'h360da9e8, 32'h35db53d2, 32'h360da9e8};
        vectors[147] = {32'h6b05a896, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[148] = {32'h22000000, 4'h6, 32'hc26c0000, 32'hc26c0000, 32'hc26c0000, 32'hc26c0000};
        vectors[149] = {32'h42f80000, 4'h5, 32'h7d800000, 32'h7d800000, 32'h7d800000, 32'h7d800000};
        vectors[150] = {32'h0028be61, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[151] = {32'h0028be62, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[152] = {32'h00800000, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[153] = {32'h807fffff, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[154] = {32'h80000000, 4'h2, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[155] = {32'h3e800000, 4'h7, 32'h3f3504f0, 32'h3f3504f7, 32'h3f3504f0, 32'h3f3504f7};
        vectors[156] = {32'h80000001, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[157] = {32'h00000002, 4'h3, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[158] = {32'h8582ffff, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[159] = {32'h85830000, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[160] = {32'h807fffff, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[161] = {32'hc3000000, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[162] = {32'h80000000, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[163] = {32'hf141a8c7, 4'h1, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[164] = {32'h59363001, 4'h1, 32'h4c57f685, 32'h4c57f686, 32'h4c57f685, 32'h4c57f686};
        vectors[165] = {32'h89000003, 4'h3, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[166] = {32'h3f7fee8f, 4'h6, 32'hb9c933ed, 32'hb9c973ec, 32'hb9c933ed, 32'hb9c973ec};
        vectors[167] = {32'h3f7fee90, 4'h6, 32'hb9c92862, 32'hb9c96861, 32'hb9c92862, 32'hb9c96861};
        vectors[168] = {32'hc0000000, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[169] = {32'h00000000, 4'h3, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[170] = {32'h6a80000c, 4'h3, 32'h00000000, 32'h34800003, 32'h80000000, 32'hb47ffff8};
        vectors[171] = {32'h7f7fffff, 4'h1, 32'h5f7fffff, 32'h5f800000, 32'h5f7fffff, 32'h5f800000};
        vectors[172] = {32'hb27fffcc, 4'h2, 32'hcc80001a, 32'hcc80001b, 32'hcc80001a, 32'hcc80001b};
        vectors[173] = {32'h736dd6f9, 4'h2, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[174] = {32'h15800000, 4'h6, 32'hc2a80000, 32'hc2a80000, 32'hc2a80000, 32'hc2a80000};
        vectors[175] = {32'h15800001, 4'h6, 32'hc2a7ffff, 32'hc2a80000, 32'hc2a7ffff, 32'hc2a80000};
        vectors[176] = {32'h3f7fffff, 4'h6, 32'h00000000, 32'h3423aae2, 32'h80000000, 32'hb4ae2a8e};
        vectors[177] = {32'h46145edf, 4'h3, 32'h3c28215b, 32'h3c28235a, 32'h3c28215b, 32'h3c28235a};
        vectors[178] = {32'hbb8003e9, 4'h5, 32'h3f7f4ec2, 32'h3f7f4ec9, 32'h3f7f4ec2, 32'h3f7f4ec9};
        vectors[179] = {32'h64800000, 4'h6, 32'h42940000, 32'h42940000, 32'h42940000, 32'h42940000};
        vectors[180] = {32'h3f000002, 4'h7, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[181] = {32'h42250001, 4'h7, 32'hbf35057e, 32'hbf350585, 32'hbf35057e, 32'hbf350585};
        vectors[182] = {32'h00b59f6f, 4'h3, 32'h5ed6e95c, 32'h5ed6e95d, 32'h5ed6e95c, 32'h5ed6e95d};
        vectors[183] = {32'h00b59f70, 4'h3, 32'h5ed6e95b, 32'h5ed6e95c, 32'h5ed6e95b, 32'h5ed6e95c};
        vectors[184] = {32'hffffffff, 4'h2, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[185] = {32'h3f800000, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[186] = {32'h4c9a24d5, 4'h6, 32'h41d22523, 32'h41d22524, 32'h41d22523, 32'h41d22524};
        vectors[187] = {32'ha6e00000, 4'h5, 32'h3f7ffffc, 32'h3f800001, 32'h3f7ffffc, 32'h3f800001};
        vectors[188] = {32'h7db8fcdf, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[189] = {32'hc2fa0000, 4'h8, 32'hbf7ffffd, 32'hbf800000, 32'hbf7ffffd, 32'hbf800000};
        vectors[190] = {32'h471c20ea, 4'h1, 32'h4347ec19, 32'h4347ec1a, 32'h4347ec19, 32'h4347ec1a};
        vectors[191] = {32'h471c20eb, 4'h1, 32'h4347ec1a, 32'h4347ec1b, 32'h4347ec1a, 32'h4347ec1b};
        vectors[192] = {32'h80000000, 4'h6, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[193] = {32'h13cf9090, 4'h7, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[194] = {32'hea000000, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[195] = {32'hbfb210f4, 4'h7, 32'h3f712cd2, 32'h3f712cd9, 32'h3f712cd2, 32'h3f712cd9};
        vectors[196] = {32'h3f800002, 4'h6, 32'h33e2a8e7, 32'h351c551c, 32'h33e2a8e7, 32'h351c551c};
        vectors[197] = {32'hbf800000, 4'h8, 32'hbf7ffffd, 32'hbf800000, 32'hbf7ffffd, 32'hbf800000};
        vectors[198] = {32'hc2e80000, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[199] = {32'hc2e80001, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[200] = {32'h3f800000, 4'h5, 32'h3fffffff, 32'h40000000, 32'h3fffffff, 32'h40000000};
        vectors[201] = {32'h897fffff, 4'h3, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[202] = {32'h4931a4e1, 4'h1, 32'h445540ca, 32'h445540cb, 32'h445540ca, 32'h445540cb};
        vectors[203] = {32'h49800000, 4'h3, 32'h3a7ff001, 32'h3a8007ff, 32'h3a7ff001, 32'h3a8007ff};
        vectors[204] = {32'h50df27ec, 4'h2, 32'h00000000, 32'h34800496, 32'h80000000, 32'hb47ff6d2};
        vectors[205] = {32'hbab23f55, 4'h7, 32'hbb8bfca8, 32'hbb8c00a7, 32'hbb8bfca8, 32'hbb8c00a7};
        vectors[206] = {32'h00000000, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[207] = {32'h00000001, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[208] = {32'hff800000, 4'h5, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[209] = {32'h347374ac, 4'h6, 32'hc1b09472, 32'hc1b09473, 32'hc1b09472, 32'hc1b09473};
        vectors[210] = {32'h80000000, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[211] = {32'hf793c35f, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[212] = {32'hbeffffff, 4'h7, 32'hbf7ffffc, 32'hbf800000, 32'hbf7ffffc, 32'hbf800000};
        vectors[213] = {32'h3effffff, 4'h7, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[214] = {32'h2f5bcb01, 4'h7, 32'h00000000, 32'h34805650, 32'h80000000, 32'hb47f535f};
        vectors[215] = {32'h2f5bcb02, 4'h7, 32'h00000000, 32'h34805650, 32'h80000000, 32'hb47f535f};
        vectors[216] = {32'hffc00000, 4'h1, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[217] = {32'h690b77e9, 4'h6, 32'h42a63f61, 32'h42a63f62, 32'h42a63f61, 32'h42a63f62};
        vectors[218] = {32'h00000020, 4'h2, 32'h7f800000, 32'h7f800000, 32'h7f800000, 32'h7f800000};
        vectors[219] = {32'h7f7ffffe, 4'h1, 32'h5f7ffffe, 32'h5f7fffff, 32'h5f7ffffe, 32'h5f7fffff};
        vectors[220] = {32'h3f806ec5, 4'h6, 32'h3b9f8783, 32'h3b9f8b82, 32'h3b9f8783, 32'h3b9f8b82};
        vectors[221] = {32'h00000000, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[222] = {32'h02800000, 4'h2, 32'h7c800000, 32'h7c800000, 32'h7c800000, 32'h7c800000};
        vectors[223] = {32'h02800001, 4'h2, 32'h7c7ffffe, 32'h7c7fffff, 32'h7c7ffffe, 32'h7c7fffff};
        vectors[224] = {32'hff800001, 4'h7, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[225] = {32'h3f7fffff, 4'h6, 32'h00000000, 32'h3423aae2, 32'h80000000, 32'hb4ae2a8e};
        vectors[226] = {32'h1affff97, 4'h6, 32'hc2920001, 32'hc2920002, 32'hc2920001, 32'hc2920002};
        vectors[227] = {32'hbe800003, 4'h7, 32'hbf3504f3, 32'hbf3504fa, 32'hbf3504f3, 32'hbf3504fa};
        vectors[228] = {32'ha73a0001, 4'h5, 32'h3f7ffffc, 32'h3f800001, 32'h3f7ffffc, 32'h3f800001};
        vectors[229] = {32'h7f7fffff, 4'h1, 32'h5f7fffff, 32'h5f800000, 32'h5f7fffff, 32'h5f800000};
        vectors[230] = {32'h3f7fe1bc, 4'h6, 32'hba2ea256, 32'hba2ec255, 32'hba2ea256, 32'hba2ec255};
        vectors[231] = {32'h3f7fe1bd, 4'h6, 32'hba2e9c90, 32'hba2ebc8f, 32'hba2e9c90, 32'hba2ebc8f};
        vectors[232] = {32'h80000001, 4'h2, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[233] = {32'h3fc00006, 4'h8, 32'h3606cbe4, 32'h3626cbe3, 32'h3606cbe4, 32'h3626cbe3};
        vectors[234] = {32'hce80001a, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[235] = {32'hc24fffff, 4'h5, 32'h00000000, 32'h34800000, 32'h80000000, 32'hb47fffff};
        vectors[236] = {32'h00000000, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[237] = {32'hf8498001, 4'h2, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb4800000};
        vectors[238] = {32'h43067a06, 4'h5, 32'h7f7fffff, 32'h7f800000, 32'h7f7fffff, 32'h7f800000};
        vectors[239] = {32'h43067a07, 4'h5, 32'h7f7fffff, 32'h7f800000, 32'h7f7fffff, 32'h7f800000};
        vectors[240] = {32'h7f7fffff, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[241] = {32'h3f800003, 4'h6, 32'h3494ff56, 32'h354a7faa, 32'h3494ff56, 32'h354a7faa};
        vectors[242] = {32'h80000000, 4'h5, 32'h3f7ffffd, 32'h3f800001, 32'h3f7ffffd, 32'h3f800001};
        vectors[243] = {32'h3f800001, 4'h2, 32'h3f7ffffb, 32'h3f800001, 32'h3f7ffffb, 32'h3f800001};
        vectors[244] = {32'h00000000, 4'h6, 32'hff800000, 32'hff800000, 32'hff800000, 32'hff800000};
        vectors[245] = {32'hefa5ef4e, 4'h7, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[246] = {32'h80000002, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[247] = {32'h80000003, 4'h8, 32'h3f7ffffd, 32'h3f800000, 32'h3f7ffffd, 32'h3f800000};
        vectors[248] = {32'h00800000, 4'h2, 32'h7e800000, 32'h7e800000, 32'h7e800000, 32'h7e800000};
        vectors[249] = {32'h4ce2c521, 4'h3, 32'h38bfd50f, 32'h38c0d50e, 32'h38bfd50f, 32'h38c0d50e};
        vectors[250] = {32'h8e748000, 4'h8, 32'h3f7ffffc, 32'h3f800000, 32'h3f7ffffc, 32'h3f800000};
        vectors[251] = {32'h3f15fffe, 4'h6, 32'hbf456c25, 32'hbf456c2c, 32'hbf456c25, 32'hbf456c2c};
        vectors[252] = {32'h1dffffff, 4'h3, 32'h503504f3, 32'h503504f4, 32'h503504f3, 32'h503504f4};
        vectors[253] = {32'h223dfcf4, 4'h1, 32'h00000000, 32'h3480dc89, 32'h80000000, 32'hb47e46ec};
        vectors[254] = {32'h00000000, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
        vectors[255] = {32'h00000001, 4'h1, 32'h00000000, 32'h347fffff, 32'h80000000, 32'hb47fffff};
    end
endmodule
// verilator lint_on TIMESCALEMOD
