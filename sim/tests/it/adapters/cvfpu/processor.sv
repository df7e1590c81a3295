// CV32E40P on a memory with no wait states. It prints each word stored, and the cycle.
module bench (input logic clk, input logic rst_n);
    localparam logic [31:0] EXIT = -4;

    logic [7:0] memory[1 << 19];
    initial $readmemh("program.hex", memory);

    function automatic logic [31:0] word_at(logic [18:0] address);
        return {memory[address+3], memory[address+2], memory[address+1], memory[address]};
    endfunction

    logic fetches, fetched, accesses, accessed, writes;
    logic [31:0] pc, instruction, address, stored, loaded;
    int unsigned cycle, last_store;

    cv32e40p_top #(.FPU(1)) core (
        .clk_i(clk), .rst_ni(rst_n), .pulp_clock_en_i(1'b0), .scan_cg_en_i(1'b0),
        .boot_addr_i('0), .mtvec_addr_i('0), .dm_halt_addr_i('0), .dm_exception_addr_i('0),
        .hart_id_i('0), .irq_i('0), .debug_req_i(1'b0), .fetch_enable_i(1'b1),
        .instr_req_o(fetches), .instr_gnt_i(1'b1), .instr_rvalid_i(fetched),
        .instr_addr_o(pc), .instr_rdata_i(instruction),
        .data_req_o(accesses), .data_gnt_i(1'b1), .data_rvalid_i(accessed), .data_we_o(writes),
        .data_addr_o(address), .data_wdata_o(stored), .data_rdata_i(loaded)
    );

    always_ff @(posedge clk or negedge rst_n) begin
        if (!rst_n) begin
            {fetched, accessed, cycle, last_store} <= '0;
        end else begin
            cycle <= cycle + 1;
            {fetched, instruction} <= {fetches, word_at(pc)};
            {accessed, loaded} <= {accesses, word_at(address)};
            if (cycle - last_store > 1000) $fatal(1, "the core hangs");
            if (accesses && writes) begin
                last_store <= cycle;
                if (address == EXIT) $finish;
                else $display("stored %0d %0d", stored, cycle);
            end
        end
    end
endmodule
