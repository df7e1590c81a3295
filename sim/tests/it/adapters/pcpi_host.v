// Offers divisions to `DIVIDER as hosts other than PicoRV32 may, and prints PASS or FAIL.
module host;
    localparam [2:0] DIVU = 3'b101, REMU = 3'b111;
    reg clk = 0, resetn = 0, valid = 0;
    reg [31:0] insn = 0, rs1 = 0, rs2 = 0;
    wire [31:0] rd;
    wire ready;
    `DIVIDER divider(.clk(clk), .resetn(resetn), .pcpi_valid(valid), .pcpi_insn(insn),
        .pcpi_rs1(rs1), .pcpi_rs2(rs2), .pcpi_rd(rd), .pcpi_ready(ready));
    always #5 clk = !clk;
    always @(posedge clk) if (resetn && ready && !valid) $display("FAIL: an unasked result");

    task divide(input [2:0] funct3, input [31:0] a, b, expected);
        begin
            {valid, insn, rs1, rs2} <= {1'b1, 7'd1, 10'd0, funct3, 5'd0, 7'b0110011, a, b};
            @(posedge clk);
            while (ready !== 1) @(posedge clk);
            if (rd !== expected) $display("FAIL: %0d and %0d gave %0d", a, b, rd);
        end
    endtask

    initial begin
        repeat (2) @(posedge clk);
        resetn <= 1;
        // pcpi_valid stays high from each division into the next.
        divide(DIVU, 100, 7, 14);
        divide(REMU, 100, 7, 2);
        divide(DIVU, 1000, 9, 111);
`ifdef WITHDRAWS
        // It stays high for a cycle too long, which starts a division that nobody wants.
        @(posedge clk) valid <= 0;
        @(posedge clk) divide(DIVU, 81, 9, 9);
        @(posedge clk) valid <= 0;
        repeat (100) @(posedge clk);
`endif
        $display("PASS");
        $finish;
    end
    initial begin
        #10000 $display("FAIL: it hangs");
        $finish;
    end
endmodule
