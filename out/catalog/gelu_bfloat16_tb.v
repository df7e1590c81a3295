// Checks gelu_bfloat16 against results of exact arithmetic, and prints PASS or FAIL. To run it:
//   iverilog -g2005 -o gelu_bfloat16_tb.vvp gelu_bfloat16_tb.v gelu_bfloat16.v && vvp gelu_bfloat16_tb.vvp
//
// Generated files carry no conditions: use, change and share this one as you like.

// verilator lint_off TIMESCALEMOD
module gelu_bfloat16_tb;
    localparam COUNT = 256, LEAST_LATENCY = 4, LATENCY = 4, INTERVAL = 1;
    localparam OPERAND_BITS = 16, EXPECTED_BITS = 32;
    localparam VECTOR_BITS = OPERAND_BITS + EXPECTED_BITS;

    reg clk = 0;
    always #5 clk = ~clk;
    reg rst = 1;
    reg in_valid = 0;
    reg [15:0] a = 0;
    wire out_valid;
    wire [15:0] y;
    wire in_ready = 1;
    wire out_ready = 1;
    gelu_bfloat16 dut(.clk(clk), .rst(rst), .in_valid(in_valid), .a(a), .out_valid(out_valid),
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
    reg [15:0] y_lowest;
    reg [15:0] y_highest;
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
        vectors[0] = {16'h0000, 16'h0000, 16'h0000};
        vectors[1] = {16'h80ff, 16'h807f, 16'h8080};
        vectors[2] = {16'hf47b, 16'h8000, 16'h8001};
        vectors[3] = {16'h801f, 16'h800f, 16'h8010};
        vectors[4] = {16'h4004, 16'h4001, 16'h4002};
        vectors[5] = {16'h1339, 16'h12b9, 16'h12ba};
        vectors[6] = {16'h1c9f, 16'h1c1f, 16'h1c20};
        vectors[7] = {16'h1ca0, 16'h1c20, 16'h1c21};
        vectors[8] = {16'h3f80, 16'h3f57, 16'h3f58};
        vectors[9] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[10] = {16'h654b, 16'h654a, 16'h654b};
        vectors[11] = {16'h8000, 16'h8000, 16'h8000};
        vectors[12] = {16'h3eb9, 16'h3e6d, 16'h3e6e};
        vectors[13] = {16'h5808, 16'h5807, 16'h5808};
        vectors[14] = {16'hffc0, 16'h7fc0, 16'h7fc0};
        vectors[15] = {16'hffc1, 16'h7fc0, 16'h7fc0};
        vectors[16] = {16'h7f80, 16'h7f80, 16'h7f80};
        vectors[17] = {16'h7f7e, 16'h7f7d, 16'h7f7e};
        vectors[18] = {16'haa54, 16'ha9d3, 16'ha9d4};
        vectors[19] = {16'h91c1, 16'h9140, 16'h9141};
        vectors[20] = {16'h09fe, 16'h097e, 16'h097f};
        vectors[21] = {16'hc11c, 16'h9c87, 16'h9c88};
        vectors[22] = {16'h488f, 16'h488e, 16'h488f};
        vectors[23] = {16'h4890, 16'h488f, 16'h4890};
        vectors[24] = {16'h7fc0, 16'h7fc0, 16'h7fc0};
        vectors[25] = {16'h0004, 16'h0002, 16'h0003};
        vectors[26] = {16'hf43e, 16'h8000, 16'h8001};
        vectors[27] = {16'hde9d, 16'h8000, 16'h8001};
        vectors[28] = {16'h3a37, 16'h39b7, 16'h39b8};
        vectors[29] = {16'h0e53, 16'h0dd3, 16'h0dd4};
        vectors[30] = {16'hc0c6, 16'hb101, 16'hb102};
        vectors[31] = {16'hc0c7, 16'hb0d6, 16'hb0d7};
        vectors[32] = {16'h7f81, 16'h7fc0, 16'h7fc0};
        vectors[33] = {16'h8000, 16'h8000, 16'h8000};
        vectors[34] = {16'hbf3e, 16'hbe2e, 16'hbe2f};
        vectors[35] = {16'h988c, 16'h980b, 16'h980c};
        vectors[36] = {16'hbf40, 16'hbe2e, 16'hbe2f};
        vectors[37] = {16'hbf40, 16'hbe2e, 16'hbe2f};
        vectors[38] = {16'h02b1, 16'h0231, 16'h0232};
        vectors[39] = {16'h02b2, 16'h0232, 16'h0233};
        vectors[40] = {16'h8001, 16'h8000, 16'h8001};
        vectors[41] = {16'hbf3e, 16'hbe2e, 16'hbe2f};
        vectors[42] = {16'h5d5b, 16'h5d5a, 16'h5d5b};
        vectors[43] = {16'h47ab, 16'h47aa, 16'h47ab};
        vectors[44] = {16'hff7f, 16'h8000, 16'h8001};
        vectors[45] = {16'h859a, 16'h8519, 16'h851a};
        vectors[46] = {16'hcb82, 16'h8000, 16'h8001};
        vectors[47] = {16'hcb83, 16'h8000, 16'h8001};
        vectors[48] = {16'hff7f, 16'h8000, 16'h8001};
        vectors[49] = {16'h4134, 16'h4133, 16'h4134};
        vectors[50] = {16'h9cde, 16'h9c5d, 16'h9c5e};
        vectors[51] = {16'h8004, 16'h8001, 16'h8002};
        vectors[52] = {16'hd42b, 16'h8000, 16'h8001};
        vectors[53] = {16'haac8, 16'haa47, 16'haa48};
        vectors[54] = {16'h8830, 16'h87af, 16'h87b0};
        vectors[55] = {16'h8831, 16'h87b0, 16'h87b1};
        vectors[56] = {16'h8080, 16'h803f, 16'h8040};
        vectors[57] = {16'hc08f, 16'hb793, 16'hb794};
        vectors[58] = {16'hff81, 16'h7fc0, 16'h7fc0};
        vectors[59] = {16'h80ff, 16'h807f, 16'h8080};
        vectors[60] = {16'h0000, 16'h0000, 16'h0000};
        vectors[61] = {16'h22fe, 16'h227e, 16'h227f};
        vectors[62] = {16'hbf41, 16'hbe2e, 16'hbe2f};
        vectors[63] = {16'hbf42, 16'hbe2e, 16'hbe2f};
        vectors[64] = {16'h807f, 16'h803f, 16'h8040};
        vectors[65] = {16'h49cd, 16'h49cc, 16'h49cd};
        vectors[66] = {16'h1fa0, 16'h1f20, 16'h1f21};
        vectors[67] = {16'ha421, 16'ha3a0, 16'ha3a1};
        vectors[68] = {16'hbb2f, 16'hbaae, 16'hbaaf};
        vectors[69] = {16'hbf42, 16'hbe2e, 16'hbe2f};
        vectors[70] = {16'hd5fd, 16'h8000, 16'h8001};
        vectors[71] = {16'hd5fe, 16'h8000, 16'h8001};
        vectors[72] = {16'hc000, 16'hbd3a, 16'hbd3b};
        vectors[73] = {16'h229e, 16'h221e, 16'h221f};
        vectors[74] = {16'hc131, 16'h92a7, 16'h92a8};
        vectors[75] = {16'hc10d, 16'ha2c6, 16'ha2c7};
        vectors[76] = {16'hf034, 16'h8000, 16'h8001};
        vectors[77] = {16'h7002, 16'h7001, 16'h7002};
        vectors[78] = {16'hbf8f, 16'hbe16, 16'hbe17};
        vectors[79] = {16'hbf90, 16'hbe16, 16'hbe17};
        vectors[80] = {16'hbf7f, 16'hbe22, 16'hbe23};
        vectors[81] = {16'he87f, 16'h8000, 16'h8001};
        vectors[82] = {16'h4c7c, 16'h4c7b, 16'h4c7c};
        vectors[83] = {16'h3f3e, 16'h3f12, 16'h3f13};
        vectors[84] = {16'hb0eb, 16'hb06a, 16'hb06b};
        vectors[85] = {16'h41cc, 16'h41cb, 16'h41cc};
        vectors[86] = {16'h0001, 16'h0000, 16'h0001};
        vectors[87] = {16'h0002, 16'h0001, 16'h0002};
        vectors[88] = {16'h7fff, 16'h7fc0, 16'h7fc0};
        vectors[89] = {16'h3f80, 16'h3f57, 16'h3f58};
        vectors[90] = {16'h0a64, 16'h09e4, 16'h09e5};
        vectors[91] = {16'h1c3d, 16'h1bbd, 16'h1bbe};
        vectors[92] = {16'hbff4, 16'hbd5d, 16'hbd5e};
        vectors[93] = {16'h00d4, 16'h006a, 16'h006b};
        vectors[94] = {16'hc130, 16'h9326, 16'h9327};
        vectors[95] = {16'hc131, 16'h92a7, 16'h92a8};
        vectors[96] = {16'h0000, 16'h0000, 16'h0000};
        vectors[97] = {16'hc088, 16'hb83e, 16'hb83f};
        vectors[98] = {16'h3c9c, 16'h3c1e, 16'h3c1f};
        vectors[99] = {16'ha475, 16'ha3f4, 16'ha3f5};
        vectors[100] = {16'h3a80, 16'h3a00, 16'h3a01};
        vectors[101] = {16'h8000, 16'h8000, 16'h8000};
        vectors[102] = {16'hbf7f, 16'hbe22, 16'hbe23};
        vectors[103] = {16'hbf80, 16'hbe22, 16'hbe23};
        vectors[104] = {16'h3f80, 16'h3f57, 16'h3f58};
        vectors[105] = {16'h0072, 16'h0039, 16'h003a};
        vectors[106] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[107] = {16'he782, 16'h8000, 16'h8001};
        vectors[108] = {16'h9779, 16'h96f8, 16'h96f9};
        vectors[109] = {16'h0184, 16'h0104, 16'h0105};
        vectors[110] = {16'h40c3, 16'h40c2, 16'h40c3};
        vectors[111] = {16'h40c4, 16'h40c3, 16'h40c4};
        vectors[112] = {16'hff80, 16'h8000, 16'h8000};
        vectors[113] = {16'h415a, 16'h4159, 16'h415a};
        vectors[114] = {16'hc121, 16'h9a44, 16'h9a45};
        vectors[115] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[116] = {16'h0101, 16'h0081, 16'h0082};
        vectors[117] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[118] = {16'h4087, 16'h4086, 16'h4087};
        vectors[119] = {16'h4088, 16'h4087, 16'h4088};
        vectors[120] = {16'hffc0, 16'h7fc0, 16'h7fc0};
        vectors[121] = {16'h4c8c, 16'h4c8b, 16'h4c8c};
        vectors[122] = {16'h2780, 16'h2700, 16'h2701};
        vectors[123] = {16'h3f42, 16'h3f16, 16'h3f17};
        vectors[124] = {16'hc15a, 16'h8000, 16'h8001};
        vectors[125] = {16'h317f, 16'h30ff, 16'h3100};
        vectors[126] = {16'h4985, 16'h4984, 16'h4985};
        vectors[127] = {16'h4986, 16'h4985, 16'h4986};
        vectors[128] = {16'hff81, 16'h7fc0, 16'h7fc0};
        vectors[129] = {16'hc073, 16'hb991, 16'hb992};
        vectors[130] = {16'hc0a1, 16'hb5a4, 16'hb5a5};
        vectors[131] = {16'h6f49, 16'h6f48, 16'h6f49};
        vectors[132] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[133] = {16'hc154, 16'h8020, 16'h8021};
        vectors[134] = {16'ha243, 16'ha1c2, 16'ha1c3};
        vectors[135] = {16'ha244, 16'ha1c3, 16'ha1c4};
        vectors[136] = {16'h0001, 16'h0000, 16'h0001};
        vectors[137] = {16'hcc80, 16'h8000, 16'h8001};
        vectors[138] = {16'h32d5, 16'h3255, 16'h3256};
        vectors[139] = {16'h9830, 16'h97af, 16'h97b0};
        vectors[140] = {16'hbcc6, 16'hbc42, 16'hbc43};
        vectors[141] = {16'h5e41, 16'h5e40, 16'h5e41};
        vectors[142] = {16'hc5b2, 16'h8000, 16'h8001};
        vectors[143] = {16'hc5b3, 16'h8000, 16'h8001};
        vectors[144] = {16'h7f7f, 16'h7f7e, 16'h7f7f};
        vectors[145] = {16'hf28e, 16'h8000, 16'h8001};
        vectors[146] = {16'h4150, 16'h414f, 16'h4150};
        vectors[147] = {16'h1996, 16'h1916, 16'h1917};
        vectors[148] = {16'h8000, 16'h8000, 16'h8000};
        vectors[149] = {16'h8000, 16'h8000, 16'h8000};
        vectors[150] = {16'h4153, 16'h4152, 16'h4153};
        vectors[151] = {16'h4154, 16'h4153, 16'h4154};
        vectors[152] = {16'h0080, 16'h0040, 16'h0041};
        vectors[153] = {16'h807f, 16'h803f, 16'h8040};
        vectors[154] = {16'h3f3e, 16'h3f12, 16'h3f13};
        vectors[155] = {16'h4093, 16'h4092, 16'h4093};
        vectors[156] = {16'hc046, 16'hbb48, 16'hbb49};
        vectors[157] = {16'h8001, 16'h8000, 16'h8001};
        vectors[158] = {16'hbd1f, 16'hbc9a, 16'hbc9b};
        vectors[159] = {16'hbd20, 16'hbc9b, 16'hbc9c};
        vectors[160] = {16'h807f, 16'h803f, 16'h8040};
        vectors[161] = {16'h0000, 16'h0000, 16'h0000};
        vectors[162] = {16'h8003, 16'h8001, 16'h8002};
        vectors[163] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[164] = {16'h4021, 16'h4020, 16'h4021};
        vectors[165] = {16'h9183, 16'h9102, 16'h9103};
        vectors[166] = {16'hc066, 16'hba19, 16'hba1a};
        vectors[167] = {16'hc067, 16'hba11, 16'hba12};
        vectors[168] = {16'hc000, 16'hbd3a, 16'hbd3b};
        vectors[169] = {16'hbf42, 16'hbe2e, 16'hbe2f};
        vectors[170] = {16'h415f, 16'h415e, 16'h415f};
        vectors[171] = {16'h3f3f, 16'h3f13, 16'h3f14};
        vectors[172] = {16'hc054, 16'hbac8, 16'hbac9};
        vectors[173] = {16'h3879, 16'h37f9, 16'h37fa};
        vectors[174] = {16'h0000, 16'h0000, 16'h0000};
        vectors[175] = {16'h0001, 16'h0000, 16'h0001};
        vectors[176] = {16'h3f7f, 16'h3f56, 16'h3f57};
        vectors[177] = {16'h395f, 16'h38df, 16'h38e0};
        vectors[178] = {16'he08f, 16'h8000, 16'h8001};
        vectors[179] = {16'hdc80, 16'h8000, 16'h8001};
        vectors[180] = {16'h3f40, 16'h3f14, 16'h3f15};
        vectors[181] = {16'hc120, 16'h9ab8, 16'h9ab9};
        vectors[182] = {16'hd56f, 16'h8000, 16'h8001};
        vectors[183] = {16'hd570, 16'h8000, 16'h8001};
        vectors[184] = {16'hffff, 16'h7fc0, 16'h7fc0};
        vectors[185] = {16'h3f80, 16'h3f57, 16'h3f58};
        vectors[186] = {16'h0bd5, 16'h0b55, 16'h0b56};
        vectors[187] = {16'h8f00, 16'h8e7f, 16'h8e80};
        vectors[188] = {16'h33df, 16'h335f, 16'h3360};
        vectors[189] = {16'hc096, 16'hb6d9, 16'hb6da};
        vectors[190] = {16'h846a, 16'h83e9, 16'h83ea};
        vectors[191] = {16'h846b, 16'h83ea, 16'h83eb};
        vectors[192] = {16'h8000, 16'h8000, 16'h8000};
        vectors[193] = {16'h76fa, 16'h76f9, 16'h76fa};
        vectors[194] = {16'hb680, 16'hb5ff, 16'hb600};
        vectors[195] = {16'h82f4, 16'h8273, 16'h8274};
        vectors[196] = {16'h415a, 16'h4159, 16'h415a};
        vectors[197] = {16'hbf80, 16'hbe22, 16'hbe23};
        vectors[198] = {16'hc044, 16'hbb5c, 16'hbb5d};
        vectors[199] = {16'hc045, 16'hbb52, 16'hbb53};
        vectors[200] = {16'h3f80, 16'h3f57, 16'h3f58};
        vectors[201] = {16'hc0fe, 16'ha813, 16'ha814};
        vectors[202] = {16'h1fe3, 16'h1f63, 16'h1f64};
        vectors[203] = {16'h8000, 16'h8000, 16'h8000};
        vectors[204] = {16'h57ec, 16'h57eb, 16'h57ec};
        vectors[205] = {16'hf38f, 16'h8000, 16'h8001};
        vectors[206] = {16'hbfec, 16'hbd76, 16'hbd77};
        vectors[207] = {16'hbfed, 16'hbd73, 16'hbd74};
        vectors[208] = {16'hff80, 16'h8000, 16'h8000};
        vectors[209] = {16'h1cac, 16'h1c2c, 16'h1c2d};
        vectors[210] = {16'hc153, 16'h804a, 16'h804b};
        vectors[211] = {16'hcedc, 16'h8000, 16'h8001};
        vectors[212] = {16'hc0b6, 16'hb31d, 16'hb31e};
        vectors[213] = {16'h3f3f, 16'h3f13, 16'h3f14};
        vectors[214] = {16'h5681, 16'h5680, 16'h5681};
        vectors[215] = {16'h5682, 16'h5681, 16'h5682};
        vectors[216] = {16'hffc0, 16'h7fc0, 16'h7fc0};
        vectors[217] = {16'hec74, 16'h8000, 16'h8001};
        vectors[218] = {16'h0001, 16'h0000, 16'h0001};
        vectors[219] = {16'hff7d, 16'h8000, 16'h8001};
        vectors[220] = {16'hbf40, 16'hbe2e, 16'hbe2f};
        vectors[221] = {16'h0001, 16'h0000, 16'h0001};
        vectors[222] = {16'h8000, 16'h8000, 16'h8000};
        vectors[223] = {16'h8001, 16'h8000, 16'h8001};
        vectors[224] = {16'hff81, 16'h7fc0, 16'h7fc0};
        vectors[225] = {16'hbf7f, 16'hbe22, 16'hbe23};
        vectors[226] = {16'hb7ff, 16'hb77e, 16'hb77f};
        vectors[227] = {16'hc583, 16'h8000, 16'h8001};
        vectors[228] = {16'he92d, 16'h8000, 16'h8001};
        vectors[229] = {16'h2200, 16'h2180, 16'h2181};
        vectors[230] = {16'hc021, 16'hbc74, 16'hbc75};
        vectors[231] = {16'hc022, 16'hbc6b, 16'hbc6c};
        vectors[232] = {16'h8001, 16'h8000, 16'h8001};
        vectors[233] = {16'hbf3d, 16'hbe2e, 16'hbe2f};
        vectors[234] = {16'hf31a, 16'h8000, 16'h8001};
        vectors[235] = {16'hc11b, 16'h9cf9, 16'h9cfa};
        vectors[236] = {16'h8000, 16'h8000, 16'h8000};
        vectors[237] = {16'had21, 16'haca0, 16'haca1};
        vectors[238] = {16'h4159, 16'h4158, 16'h4159};
        vectors[239] = {16'h415a, 16'h4159, 16'h415a};
        vectors[240] = {16'h7f7f, 16'h7f7e, 16'h7f7f};
        vectors[241] = {16'h4155, 16'h4154, 16'h4155};
        vectors[242] = {16'hc050, 16'hbaf5, 16'hbaf6};
        vectors[243] = {16'h7c01, 16'h7c00, 16'h7c01};
        vectors[244] = {16'hdd6f, 16'h8000, 16'h8001};
        vectors[245] = {16'h854e, 16'h84cd, 16'h84ce};
        vectors[246] = {16'hbf42, 16'hbe2e, 16'hbe2f};
        vectors[247] = {16'hbf43, 16'hbe2e, 16'hbe2f};
        vectors[248] = {16'h0080, 16'h0040, 16'h0041};
        vectors[249] = {16'h74a1, 16'h74a0, 16'h74a1};
        vectors[250] = {16'h8e00, 16'h8d7f, 16'h8d80};
        vectors[251] = {16'h0616, 16'h0596, 16'h0597};
        vectors[252] = {16'h408f, 16'h408e, 16'h408f};
        vectors[253] = {16'h3f3a, 16'h3f0e, 16'h3f0f};
        vectors[254] = {16'hc12c, 16'h951d, 16'h951e};
        vectors[255] = {16'hc12d, 16'h94a0, 16'h94a1};
    end
endmodule
// verilator lint_on TIMESCALEMOD
