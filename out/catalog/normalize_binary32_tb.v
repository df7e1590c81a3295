// Checks normalize_binary32 against results of exact arithmetic, and prints PASS or FAIL. To run
// it:
//   iverilog -g2005 -o normalize_binary32_tb.vvp normalize_binary32_tb.v normalize_binary32.v && vvp normalize_binary32_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module normalize_binary32_tb;
    localparam COUNT = 256, LEAST_LATENCY = 13, LATENCY = 13, INTERVAL = 1;
    localparam OPERAND_BITS = 64, EXPECTED_BITS = 64;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [31:0] a = 0;
    reg [31:0] b = 0;
    wire out_valid;
    wire [31:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    normalize_binary32 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .b(b),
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
        vectors[0] = {32'h00000000, 32'h00000000, 32'h7fc00000, 32'h7fc00000};
        vectors[1] = {32'h00000001, 32'h000001b7, 32'h180a3bb9, 32'h180a3bba};
        vectors[2] = {32'h0280000c, 32'h7fc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[3] = {32'h83c8c665, 32'h36c98d91, 32'h881fffff, 32'h88200000};
        vectors[4] = {32'h3eea2ebc, 32'h6fcffffd, 32'h26b7b53b, 32'h26b7b53c};
        vectors[5] = {32'h94000000, 32'h00000633, 32'hb691684a, 32'hb691684b};
        vectors[6] = {32'h45c59655, 32'h0000000d, 32'h6a1b000b, 32'h6a1b000c};
        vectors[7] = {32'h45c59656, 32'h0000000d, 32'h6a1b000c, 32'h6a1b000d};
        vectors[8] = {32'h3f800000, 32'h3f800000, 32'h3f800000, 32'h3f800000};
        vectors[9] = {32'h56c8fd79, 32'hbbfefda0, 32'h7fc00000, 32'h7fc00000};
        vectors[10] = {32'hb6699df5, 32'h3c5530eb, 32'hb7ffffff, 32'hb8000000};
        vectors[11] = {32'hbd7005be, 32'hdd980000, 32'h7fc00000, 32'h7fc00000};
        vectors[12] = {32'h5f9e8cdb, 32'h4154679d, 32'h5eae0ff2, 32'h5eae0ff3};
        vectors[13] = {32'h0012a523, 32'h3b8992df, 32'h010fe07e, 32'h010fe07f};
        vectors[14] = {32'h404b7466, 32'h404591b4, 32'h3fe7982c, 32'h3fe7982d};
        vectors[15] = {32'h404b7467, 32'h404591b4, 32'h3fe7982d, 32'h3fe7982e};
        vectors[16] = {32'h7f800000, 32'h7f800000, 32'h7fc00000, 32'h7fc00000};
        vectors[17] = {32'h3bcf9fef, 32'h4952f000, 32'h36e4bac0, 32'h36e4bac1};
        vectors[18] = {32'h00000010, 32'h80000258, 32'h7fc00000, 32'h7fc00000};
        vectors[19] = {32'h6fd80000, 32'h7f7fffff, 32'h4fd80000, 32'h4fd80001};
        vectors[20] = {32'h8067da3e, 32'hf7f5febc, 32'h7fc00000, 32'h7fc00000};
        vectors[21] = {32'hbc0cbcde, 32'hbd3f64ce, 32'h7fc00000, 32'h7fc00000};
        vectors[22] = {32'h00000007, 32'h42800000, 32'h00000000, 32'h00000001};
        vectors[23] = {32'h00000008, 32'h42800000, 32'h00000001, 32'h00000001};
        vectors[24] = {32'h7fc00000, 32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[25] = {32'h3ff0b41b, 32'h3e3d47f2, 32'h408bf6fe, 32'h408bf6ff};
        vectors[26] = {32'hffffffff, 32'hc1c0aaec, 32'h7fc00000, 32'h7fc00000};
        vectors[27] = {32'h3f7d607d, 32'h7f7fffff, 32'h1f7d607d, 32'h1f7d607e};
        vectors[28] = {32'h3beae70f, 32'h800163ba, 32'h7fc00000, 32'h7fc00000};
        vectors[29] = {32'h0a08f9cf, 32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[30] = {32'h00314e23, 32'h000001b5, 32'h22d5799e, 32'h22d5799f};
        vectors[31] = {32'h00314e24, 32'h000001b5, 32'h22d579a2, 32'h22d579a3};
        vectors[32] = {32'h7f800001, 32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[33] = {32'h43e0ad52, 32'h3c0e86e4, 32'h45968e86, 32'h45968e87};
        vectors[34] = {32'hbba37e64, 32'h3c680cfe, 32'hbd2bb932, 32'hbd2bb933};
        vectors[35] = {32'h80000023, 32'h2d9d93ba, 32'h807e2dc8, 32'h807e2dc9};
        vectors[36] = {32'hff7fffff, 32'hbd19aaa5, 32'h7fc00000, 32'h7fc00000};
        vectors[37] = {32'h77318d3e, 32'h7f7fffff, 32'h57318d3e, 32'h57318d3f};
        vectors[38] = {32'hbc3b0d4c, 32'h0000000d, 32'he092bc51, 32'he092bc52};
        vectors[39] = {32'hbc3b0d4d, 32'h0000000d, 32'he092bc52, 32'he092bc53};
        vectors[40] = {32'h80000001, 32'h00000001, 32'h9a3504f3, 32'h9a3504f4};
        vectors[41] = {32'h80012000, 32'hc3580000, 32'h7fc00000, 32'h7fc00000};
        vectors[42] = {32'h40bddc3e, 32'h0009581c, 32'h612facaa, 32'h612facab};
        vectors[43] = {32'h40eed1d1, 32'h3be2be99, 32'h42b36f4b, 32'h42b36f4c};
        vectors[44] = {32'h3ef4dfca, 32'h437e5864, 32'h3cf5ab60, 32'h3cf5ab61};
        vectors[45] = {32'hffc00000, 32'hc90e6d85, 32'h7fc00000, 32'h7fc00000};
        vectors[46] = {32'h43433d30, 32'hbda65102, 32'h7fc00000, 32'h7fc00000};
        vectors[47] = {32'h43433d31, 32'hbda65102, 32'h7fc00000, 32'h7fc00000};
        vectors[48] = {32'hff7fffff, 32'hff7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[49] = {32'h800004f8, 32'h00597f3d, 32'h99be2690, 32'h99be2691};
        vectors[50] = {32'h0a354001, 32'h03507c00, 32'h2848d859, 32'h2848d85a};
        vectors[51] = {32'hc0350f1a, 32'h7f7fffff, 32'ha0350f1a, 32'ha0350f1b};
        vectors[52] = {32'h00000006, 32'h3ecc3b90, 32'h00000009, 32'h0000000a};
        vectors[53] = {32'h06e1479b, 32'h62000002, 32'h00000002, 32'h00000003};
        vectors[54] = {32'h0cfe54dd, 32'habc0477d, 32'h7fc00000, 32'h7fc00000};
        vectors[55] = {32'h0cfe54dd, 32'habc0477e, 32'h7fc00000, 32'h7fc00000};
        vectors[56] = {32'h80800000, 32'h80800000, 32'h7fc00000, 32'h7fc00000};
        vectors[57] = {32'hff800001, 32'h54800000, 32'h7fc00000, 32'h7fc00000};
        vectors[58] = {32'hdf06199a, 32'h0008c7da, 32'hff7fffff, 32'hff800000};
        vectors[59] = {32'hc1617609, 32'h411f518a, 32'hc08ee614, 32'hc08ee615};
        vectors[60] = {32'h194efc42, 32'h4f6a88ea, 32'h11583ffb, 32'h11583ffc};
        vectors[61] = {32'h3c000000, 32'h00000060, 32'h5f93cd3a, 32'h5f93cd3b};
        vectors[62] = {32'h3511ddbf, 32'h35a2ec10, 32'h3a014a98, 32'h3a014a99};
        vectors[63] = {32'h3511ddc0, 32'h35a2ec10, 32'h3a014a99, 32'h3a014a9a};
        vectors[64] = {32'h807fffff, 32'h007fffff, 32'h9ffffffe, 32'h9fffffff};
        vectors[65] = {32'h45a2ae61, 32'h4335dabe, 32'h43c10452, 32'h43c10453};
        vectors[66] = {32'h7fc00000, 32'h7d5157ff, 32'h7fc00000, 32'h7fc00000};
        vectors[67] = {32'h7f800000, 32'h3e3ce62a, 32'h7f800000, 32'h7f800000};
        vectors[68] = {32'h400376da, 32'h40c74042, 32'h3f52bce0, 32'h3f52bce1};
        vectors[69] = {32'hff800001, 32'h370f9f5d, 32'h7fc00000, 32'h7fc00000};
        vectors[70] = {32'h3dcc45cf, 32'h000189be, 32'h5ee8effc, 32'h5ee8effd};
        vectors[71] = {32'h3dcc45cf, 32'h000189bf, 32'h5ee8efb0, 32'h5ee8efb1};
        vectors[72] = {32'hc0000000, 32'hc0000000, 32'h7fc00000, 32'h7fc00000};
        vectors[73] = {32'h42727f73, 32'h007c5fcb, 32'h61f601d4, 32'h61f601d5};
        vectors[74] = {32'hbd79b6b3, 32'hbbac09bb, 32'h7fc00000, 32'h7fc00000};
        vectors[75] = {32'h6451669b, 32'h092b48b7, 32'h7f7ffffc, 32'h7f7ffffd};
        vectors[76] = {32'h4125baaa, 32'h73d69450, 32'h26ffffff, 32'h27000000};
        vectors[77] = {32'h7f7ffffd, 32'h44df2200, 32'h7cc1e4b9, 32'h7cc1e4ba};
        vectors[78] = {32'h55f66a51, 32'h386d307b, 32'h59800001, 32'h59800002};
        vectors[79] = {32'h55f66a51, 32'h386d307c, 32'h59800001, 32'h59800002};
        vectors[80] = {32'hbf7fffff, 32'hbf7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[81] = {32'h3bc58c2d, 32'h40e7a540, 32'h3b12d8cc, 32'h3b12d8cd};
        vectors[82] = {32'h3fd80000, 32'h43000000, 32'h3e18bc2d, 32'h3e18bc2e};
        vectors[83] = {32'h6adaa31b, 32'h646b671e, 32'h5864006f, 32'h58640070};
        vectors[84] = {32'h3fe9ca50, 32'h7f7fffff, 32'h1fe9ca50, 32'h1fe9ca51};
        vectors[85] = {32'h00000000, 32'h25284d61, 32'h00000000, 32'h00000000};
        vectors[86] = {32'h51701267, 32'h5f610000, 32'h418009d0, 32'h418009d1};
        vectors[87] = {32'h51701267, 32'h5f610001, 32'h418009d0, 32'h418009d1};
        vectors[88] = {32'h7fffffff, 32'hffffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[89] = {32'h2bf8e6cf, 32'h41720000, 32'h2b000000, 32'h2b000001};
        vectors[90] = {32'h00006ae7, 32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[91] = {32'h43a25484, 32'h7f7ffffd, 32'h23a25484, 32'h23a25485};
        vectors[92] = {32'hbf93f1c9, 32'hbe6170da, 32'h7fc00000, 32'h7fc00000};
        vectors[93] = {32'h80000000, 32'h0000006a, 32'h80000000, 32'h80000000};
        vectors[94] = {32'h417b811c, 32'h00019be7, 32'h628c33a3, 32'h628c33a4};
        vectors[95] = {32'h417b811d, 32'h00019be7, 32'h628c33a4, 32'h628c33a5};
        vectors[96] = {32'h00000000, 32'h3f800000, 32'h00000000, 32'h00000000};
        vectors[97] = {32'h4180af3c, 32'h7fffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[98] = {32'h4105a789, 32'h404d956d, 32'h40952525, 32'h40952526};
        vectors[99] = {32'h4354ecfa, 32'h4035e931, 32'h42fc976a, 32'h42fc976b};
        vectors[100] = {32'h7fffffff, 32'he895363b, 32'h7fc00000, 32'h7fc00000};
        vectors[101] = {32'h7f7fffff, 32'h59bacbb1, 32'h7253ea37, 32'h7253ea38};
        vectors[102] = {32'h3f523edd, 32'h062cab2a, 32'h5c000002, 32'h5c000003};
        vectors[103] = {32'h3f523ede, 32'h062cab2a, 32'h5c000003, 32'h5c000004};
        vectors[104] = {32'h3f800000, 32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[105] = {32'he3cd1492, 32'hfcb86ffe, 32'h7fc00000, 32'h7fc00000};
        vectors[106] = {32'h810880c6, 32'h41d2aaef, 32'h80353368, 32'h80353369};
        vectors[107] = {32'h4120d055, 32'h88800000, 32'h7fc00000, 32'h7fc00000};
        vectors[108] = {32'h48e4c400, 32'h18e4c400, 32'h5c2b1ead, 32'h5c2b1eae};
        vectors[109] = {32'hbf9d80f2, 32'h7f7ff10b, 32'h9f9d858c, 32'h9f9d858d};
        vectors[110] = {32'h442b8000, 32'h23161000, 32'h52600000, 32'h52600000};
        vectors[111] = {32'h442b8000, 32'h23161001, 32'h525fffff, 32'h52600000};
        vectors[112] = {32'hff800000, 32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[113] = {32'h3c586664, 32'h407b0f52, 32'h3bda84c7, 32'h3bda84c8};
        vectors[114] = {32'h29800000, 32'hbd4c0f68, 32'h7fc00000, 32'h7fc00000};
        vectors[115] = {32'h00915c7d, 32'h445adf52, 32'h0004e9a8, 32'h0004e9a9};
        vectors[116] = {32'h3b800000, 32'h7f7fffff, 32'h1b800000, 32'h1b800001};
        vectors[117] = {32'h04f00018, 32'h44b78287, 32'h024870f7, 32'h024870f8};
        vectors[118] = {32'h00000001, 32'hbc800000, 32'h7fc00000, 32'h7fc00000};
        vectors[119] = {32'h00000001, 32'hbc800001, 32'h7fc00000, 32'h7fc00000};
        vectors[120] = {32'hffc00000, 32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[121] = {32'h39b34e87, 32'he9c88a0f, 32'h7fc00000, 32'h7fc00000};
        vectors[122] = {32'h425b152c, 32'h001e79cf, 32'h62607e8d, 32'h62607e8e};
        vectors[123] = {32'h7bd0a066, 32'h7f7fffff, 32'h5bd0a066, 32'h5bd0a067};
        vectors[124] = {32'h0f680d37, 32'h73baf9d2, 32'h00000001, 32'h00000002};
        vectors[125] = {32'hc3000000, 32'h00000000, 32'hff800000, 32'hff800000};
        vectors[126] = {32'h800001f2, 32'h48df2200, 32'h80000000, 32'h80000001};
        vectors[127] = {32'h800001f2, 32'h48df2201, 32'h80000000, 32'h80000001};
        vectors[128] = {32'hff800001, 32'h00000001, 32'h7fc00000, 32'h7fc00000};
        vectors[129] = {32'h5e05ff55, 32'h007fffff, 32'h7d85ff55, 32'h7d85ff56};
        vectors[130] = {32'hc8e97ffd, 32'h59dae8c9, 32'hbbb28cc7, 32'hbbb28cc8};
        vectors[131] = {32'h01b3b24e, 32'h41fc45ab, 32'h007fffff, 32'h00800000};
        vectors[132] = {32'h7f7fffff, 32'h43800000, 32'h7d7fffff, 32'h7d7fffff};
        vectors[133] = {32'h3f948a38, 32'hc0220000, 32'h7fc00000, 32'h7fc00000};
        vectors[134] = {32'h41000000, 32'h20270145, 32'h509e7a05, 32'h509e7a06};
        vectors[135] = {32'h41000001, 32'h20270145, 32'h509e7a06, 32'h509e7a07};
        vectors[136] = {32'h00000001, 32'hff7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[137] = {32'hc11ba750, 32'h594ed1f1, 32'hb42d2c8b, 32'hb42d2c8c};
        vectors[138] = {32'h3ba5a652, 32'hbc5c058d, 32'h7fc00000, 32'h7fc00000};
        vectors[139] = {32'h42200000, 32'hbe480000, 32'h7fc00000, 32'h7fc00000};
        vectors[140] = {32'h00000000, 32'h048c7b4e, 32'h00000000, 32'h00000000};
        vectors[141] = {32'h0e2c1b46, 32'h4140d23f, 32'h0d464ece, 32'h0d464ecf};
        vectors[142] = {32'h404ff10f, 32'h4337ee50, 32'h3e755215, 32'h3e755216};
        vectors[143] = {32'h404ff110, 32'h4337ee50, 32'h3e755216, 32'h3e755217};
        vectors[144] = {32'h7f7fffff, 32'h80800000, 32'h7fc00000, 32'h7fc00000};
        vectors[145] = {32'hc14a3ced, 32'h3d7c9605, 32'hc24b99a2, 32'hc24b99a3};
        vectors[146] = {32'h3c19dd30, 32'h3b9997dd, 32'h3e0c7609, 32'h3e0c760a};
        vectors[147] = {32'h49b80000, 32'h00000000, 32'h7f800000, 32'h7f800000};
        vectors[148] = {32'h00000000, 32'h000fd724, 32'h00000000, 32'h00000000};
        vectors[149] = {32'h3f1263a7, 32'h3d79f266, 32'h401426b9, 32'h401426ba};
        vectors[150] = {32'h3d1f642a, 32'h403a32d8, 32'h3cbae4f7, 32'h3cbae4f8};
        vectors[151] = {32'h3d1f642b, 32'h403a32d8, 32'h3cbae4f8, 32'h3cbae4f9};
        vectors[152] = {32'h00800000, 32'h007fffff, 32'h20000000, 32'h20000001};
        vectors[153] = {32'h24c44f8c, 32'h7f7fffff, 32'h04c44f8c, 32'h04c44f8d};
        vectors[154] = {32'h41d47cdb, 32'hbd55cdbb, 32'h7fc00000, 32'h7fc00000};
        vectors[155] = {32'h7f7fffff, 32'hca81bf10, 32'h7fc00000, 32'h7fc00000};
        vectors[156] = {32'h3dc5e249, 32'h3818f60f, 32'h417ffffd, 32'h417ffffe};
        vectors[157] = {32'h7e0341e5, 32'h6ee18f88, 32'h6645c13c, 32'h6645c13d};
        vectors[158] = {32'h74966c54, 32'h42bf703e, 32'h72f5ffff, 32'h72f60000};
        vectors[159] = {32'h74966c54, 32'h42bf703f, 32'h72f5ffff, 32'h72f60000};
        vectors[160] = {32'h807fffff, 32'hc0000000, 32'h7fc00000, 32'h7fc00000};
        vectors[161] = {32'h3f7fffff, 32'h0c7ffff8, 32'h59000001, 32'h59000002};
        vectors[162] = {32'hb976ced4, 32'h05811798, 32'hd675c2fc, 32'hd675c2fd};
        vectors[163] = {32'h6d2d99c7, 32'h293fa774, 32'h7848a33a, 32'h7848a33b};
        vectors[164] = {32'h5b800000, 32'h7f800000, 32'h00000000, 32'h00000000};
        vectors[165] = {32'h3fb7067d, 32'hbe45af37, 32'h7fc00000, 32'h7fc00000};
        vectors[166] = {32'h00000ffd, 32'h000609e6, 32'h1b933845, 32'h1b933846};
        vectors[167] = {32'h00000ffe, 32'h000609e6, 32'h1b93417a, 32'h1b93417b};
        vectors[168] = {32'hc0000000, 32'h3f7fffff, 32'hc0000000, 32'hc0000001};
        vectors[169] = {32'hba7a2d64, 32'h041db94f, 32'hd81f5d16, 32'hd81f5d17};
        vectors[170] = {32'h3c7330da, 32'h579ffec2, 32'h30598510, 32'h30598511};
        vectors[171] = {32'h3eb7a147, 32'h20829aa1, 32'h4e35ca46, 32'h4e35ca47};
        vectors[172] = {32'h80004000, 32'hf8800000, 32'h7fc00000, 32'h7fc00000};
        vectors[173] = {32'h1d7a0000, 32'h7f7ffe04, 32'h0001f401, 32'h0001f402};
        vectors[174] = {32'h3f900000, 32'h00000024, 32'h6387c3b6, 32'h6387c3b7};
        vectors[175] = {32'h3f900000, 32'h00000025, 32'h6385ead2, 32'h6385ead3};
        vectors[176] = {32'h3f7fffff, 32'hffffffff, 32'h7fc00000, 32'h7fc00000};
        vectors[177] = {32'h42ffffff, 32'hba800000, 32'h7fc00000, 32'h7fc00000};
        vectors[178] = {32'h4ec868a0, 32'h52800000, 32'h454868a0, 32'h454868a0};
        vectors[179] = {32'hc151d7ce, 32'hbbd14bb1, 32'h7fc00000, 32'h7fc00000};
        vectors[180] = {32'h1c4db519, 32'h7f7ffffd, 32'h000066da, 32'h000066db};
        vectors[181] = {32'hbf7fffff, 32'h00000018, 32'he393cd39, 32'he393cd3a};
        vectors[182] = {32'h02000000, 32'h42800000, 32'h00800000, 32'h00800000};
        vectors[183] = {32'h02000000, 32'h42800001, 32'h007fffff, 32'h00800000};
        vectors[184] = {32'hffffffff, 32'h80000000, 32'h7fc00000, 32'h7fc00000};
        vectors[185] = {32'h3e800000, 32'h3f800000, 32'h3e800000, 32'h3e800000};
        vectors[186] = {32'h5fcdfffd, 32'h3f7fffff, 32'h5fcdfffd, 32'h5fcdfffe};
        vectors[187] = {32'h60c5eb04, 32'h571902e8, 32'h55000044, 32'h55000045};
        vectors[188] = {32'hd38c9a89, 32'hff800001, 32'h7fc00000, 32'h7fc00000};
        vectors[189] = {32'h4329ab71, 32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[190] = {32'h91129989, 32'h77a7e6fd, 32'h80000000, 32'h80000001};
        vectors[191] = {32'h91129989, 32'h77a7e6fe, 32'h80000000, 32'h80000001};
        vectors[192] = {32'h80000000, 32'h7f800000, 32'h80000000, 32'h80000000};
        vectors[193] = {32'h7fc00000, 32'h63680002, 32'h7fc00000, 32'h7fc00000};
        vectors[194] = {32'h8039d563, 32'h4f7a3346, 32'h8000003a, 32'h8000003b};
        vectors[195] = {32'h80000004, 32'h00000000, 32'hff800000, 32'hff800000};
        vectors[196] = {32'h3da91ace, 32'h7f7fffff, 32'h1da91ace, 32'h1da91acf};
        vectors[197] = {32'h3f0000c2, 32'h3cb584f7, 32'h4056fa4c, 32'h4056fa4d};
        vectors[198] = {32'hbc2ddada, 32'h7f7fffff, 32'h9c2ddada, 32'h9c2ddadb};
        vectors[199] = {32'hbc2ddadb, 32'h7f7fffff, 32'h9c2ddadb, 32'h9c2ddadc};
        vectors[200] = {32'h3f800000, 32'hffc00000, 32'h7fc00000, 32'h7fc00000};
        vectors[201] = {32'h80200000, 32'h0000002a, 32'ha35f7482, 32'ha35f7483};
        vectors[202] = {32'hc2e00000, 32'hc6440000, 32'h7fc00000, 32'h7fc00000};
        vectors[203] = {32'h00000115, 32'h0a1263e6, 32'h13b72722, 32'h13b72723};
        vectors[204] = {32'h7f7fffff, 32'h7b47eecc, 32'h6190d6fc, 32'h6190d6fd};
        vectors[205] = {32'h1fe30bae, 32'h3f00e2a2, 32'h201ffe40, 32'h201ffe41};
        vectors[206] = {32'h436c1696, 32'h7f7ffffe, 32'h236c1696, 32'h236c1697};
        vectors[207] = {32'h436c1696, 32'h7f7fffff, 32'h236c1696, 32'h236c1697};
        vectors[208] = {32'hff800000, 32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[209] = {32'h80000a93, 32'h42458cb8, 32'h80000181, 32'h80000182};
        vectors[210] = {32'h40d9fdbb, 32'h43982562, 32'h3ec7f244, 32'h3ec7f245};
        vectors[211] = {32'h48380000, 32'h7f7ffffd, 32'h28380001, 32'h28380002};
        vectors[212] = {32'h8a97c088, 32'h7f800001, 32'h7fc00000, 32'h7fc00000};
        vectors[213] = {32'h00000000, 32'h3d5b6f24, 32'h00000000, 32'h00000000};
        vectors[214] = {32'h3bde591b, 32'h414bab36, 32'h3af94837, 32'h3af94838};
        vectors[215] = {32'h3bde591b, 32'h414bab37, 32'h3af94837, 32'h3af94838};
        vectors[216] = {32'hffc00000, 32'h00000001, 32'h7fc00000, 32'h7fc00000};
        vectors[217] = {32'h43d5067a, 32'h3f5198d2, 32'h43eb6da5, 32'h43eb6da6};
        vectors[218] = {32'h67d95900, 32'h353d70ee, 32'h6cfca927, 32'h6cfca928};
        vectors[219] = {32'hc1809052, 32'h7f7fffff, 32'ha1809052, 32'ha1809053};
        vectors[220] = {32'h772eed2c, 32'hc5611a11, 32'h7fc00000, 32'h7fc00000};
        vectors[221] = {32'h00000001, 32'h40000000, 32'h00000000, 32'h00000001};
        vectors[222] = {32'h55865ea3, 32'h70cd64ac, 32'h3cd4266a, 32'h3cd4266b};
        vectors[223] = {32'h55865ea3, 32'h70cd64ad, 32'h3cd42669, 32'h3cd4266a};
        vectors[224] = {32'hff800001, 32'hff7fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[225] = {32'h378ed224, 32'h48800001, 32'h330ed223, 32'h330ed224};
        vectors[226] = {32'h3ea1d4e5, 32'h49cc8fc4, 32'h3980037f, 32'h39800380};
        vectors[227] = {32'h0fe5b821, 32'h405135cf, 32'h0f7e1cca, 32'h0f7e1ccb};
        vectors[228] = {32'hff800000, 32'h00000000, 32'hff800000, 32'hff800000};
        vectors[229] = {32'h403d7169, 32'h41cfa8f4, 32'h3f14bba2, 32'h3f14bba3};
        vectors[230] = {32'h3d13ce8c, 32'h3ccad5c6, 32'h3e6ad516, 32'h3e6ad517};
        vectors[231] = {32'h3d13ce8c, 32'h3ccad5c7, 32'h3e6ad515, 32'h3e6ad516};
        vectors[232] = {32'h80000001, 32'h00800000, 32'h94800000, 32'h94800000};
        vectors[233] = {32'h14bd9dfe, 32'h531354e4, 32'h0af9f2af, 32'h0af9f2b0};
        vectors[234] = {32'ha3e380e6, 32'hbfd36082, 32'h7fc00000, 32'h7fc00000};
        vectors[235] = {32'h3efb4ea2, 32'h7f7ffffd, 32'h1efb4ea3, 32'h1efb4ea4};
        vectors[236] = {32'h7f7ffffd, 32'h5986e5a4, 32'h72795ea4, 32'h72795ea5};
        vectors[237] = {32'h92000000, 32'h62800000, 32'h80800000, 32'h80800000};
        vectors[238] = {32'h78aff818, 32'hb2430fc7, 32'h7fc00000, 32'h7fc00000};
        vectors[239] = {32'h78aff819, 32'hb2430fc7, 32'h7fc00000, 32'h7fc00000};
        vectors[240] = {32'h7f7fffff, 32'h807fffff, 32'h7fc00000, 32'h7fc00000};
        vectors[241] = {32'h4410d81d, 32'h7f7fff2f, 32'h2410d858, 32'h2410d859};
        vectors[242] = {32'h181a447a, 32'h3ec60a19, 32'h18780bf7, 32'h18780bf8};
        vectors[243] = {32'hff7ffffd, 32'h62522ef0, 32'hee0d4384, 32'hee0d4385};
        vectors[244] = {32'h439187d4, 32'hbb8fc4fa, 32'h7fc00000, 32'h7fc00000};
        vectors[245] = {32'h49c5dd00, 32'h7f7fffff, 32'h29c5dd00, 32'h29c5dd01};
        vectors[246] = {32'h37173851, 32'h80000001, 32'h7fc00000, 32'h7fc00000};
        vectors[247] = {32'h37173851, 32'h80000002, 32'h7fc00000, 32'h7fc00000};
        vectors[248] = {32'h00800000, 32'hc0000000, 32'h7fc00000, 32'h7fc00000};
        vectors[249] = {32'hc32e8e93, 32'h7f7fffff, 32'ha32e8e93, 32'ha32e8e94};
        vectors[250] = {32'h4d000000, 32'h58b4da40, 32'h40575e65, 32'h40575e66};
        vectors[251] = {32'h00aac379, 32'h3fe3d01b, 32'h00800014, 32'h00800015};
        vectors[252] = {32'h0fc96fff, 32'hbe2e9c41, 32'h7fc00000, 32'h7fc00000};
        vectors[253] = {32'h14aa4508, 32'h8001b398, 32'h7fc00000, 32'h7fc00000};
        vectors[254] = {32'h3fe53c03, 32'h3fd71df0, 32'h3fb0d399, 32'h3fb0d39a};
        vectors[255] = {32'h3fe53c03, 32'h3fd71df1, 32'h3fb0d399, 32'h3fb0d39a};
    end
endmodule
// verilator lint_on TIMESCALEMOD
