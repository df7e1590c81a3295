// PicoRV32, with its multiplier and without its divider, running program.hex. dividers.vh puts
// several dividers on its coprocessor port, and +divider=N picks the one that is connected.
module system(input wire clk);
    integer divider, cycle = 0;
    reg [7:0] memory[0:65535];
    initial begin
        if ($value$plusargs("divider=%d", divider) == 0) $stop;
        $readmemh("program.hex", memory);
    end

    wire resetn = cycle > 1;
    wire trap, mem_valid, pcpi_valid;
    wire [3:0] mem_wstrb;
    wire [31:0] mem_addr, mem_wdata, pcpi_insn, pcpi_rs1, pcpi_rs2;
    wire [15:0] at = mem_addr[15:0];
    wire [15:0] wr, waits, ready;
    wire [31:0] rd[0:15];

    picorv32 #(.ENABLE_PCPI(1), .ENABLE_MUL(1), .ENABLE_DIV(0)) core(
        .clk(clk), .resetn(resetn), .trap(trap), .irq(0),
        .mem_valid(mem_valid), .mem_ready(mem_valid), .mem_addr(mem_addr),
        .mem_wdata(mem_wdata), .mem_wstrb(mem_wstrb),
        .mem_rdata({memory[at + 3], memory[at + 2], memory[at + 1], memory[at]}),
        .pcpi_valid(pcpi_valid), .pcpi_insn(pcpi_insn), .pcpi_rs1(pcpi_rs1), .pcpi_rs2(pcpi_rs2),
        .pcpi_wr(wr[divider]), .pcpi_rd(rd[divider]),
        .pcpi_wait(waits[divider]), .pcpi_ready(ready[divider]));

`define DIVIDER(kind, name, index) kind name( \
        .clk(clk), .resetn(resetn), .pcpi_valid(pcpi_valid && divider == index), \
        .pcpi_insn(pcpi_insn), .pcpi_rs1(pcpi_rs1), .pcpi_rs2(pcpi_rs2), \
        .pcpi_wr(wr[index]), .pcpi_rd(rd[index]), \
        .pcpi_wait(waits[index]), .pcpi_ready(ready[index]));
`include "dividers.vh"

    wire divides = pcpi_valid && (pcpi_insn & 32'hfe00407f) == 32'h02004033;
    integer results = 0, busy = 0;
    always @(posedge clk) begin
        cycle <= cycle + 1;
        if (resetn) begin
            // The programs store nothing but characters.
            if (mem_valid && mem_wstrb != 0) $write("%c", mem_wdata[7:0]);
            if (divides) busy <= busy + 1;
            if (ready[divider]) results <= results + 1;
            if (ready[divider] && !divides) $display("a result that nobody asked for");
            if (trap || cycle == 100000) begin
                $display("%s, with %0d cycles a division", trap ? "trap" : "hang", busy / results);
                $finish;
            end
        end
    end
endmodule
