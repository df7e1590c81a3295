// Drives CVFPU's own slice of dividers with pauses, back-pressure and flushes, and checks it.
module slice_bench #(
    parameter string File = "",
    parameter int unsigned Count = 1,
    parameter int unsigned Width = 32,
    parameter fpnew_pkg::fmt_logic_t Formats = '1,
    parameter logic Vectors = 0,
    parameter logic Multi = 1,
    parameter int unsigned Regs = 0,
    parameter fpnew_pkg::pipe_config_t Placement = fpnew_pkg::AFTER
) (
    input logic clk,
    input logic rst_n,
    output logic done
);
    typedef struct packed {
        logic [3:0] is_sqrt, format, mode, is_vector, is_boxed;
        logic [7:0] mask, flags;
        logic [63:0] a, b, y;
    } record_t;
    typedef struct packed {
        logic [15:0] index;
        logic [63:0] noise;
    } tag_t;

    logic [$bits(record_t)-1:0] records[Count];
    initial $readmemh(File, records);

    int unsigned cycle, sent, received, results, dropped, refusals, most_in_flight, quiet;
    logic offers, in_ready, out_valid, out_ready, flush, busy, was_refused;
    logic [Width-1:0] result;
    fpnew_pkg::status_t status;
    tag_t tag;
    record_t request, expected;
    assign request = records[sent];
    assign expected = records[received];
    wire in_valid = offers && sent < Count;
    assign done = received == Count;

    function automatic tag_t tag_of(int unsigned index);
        return '{index: 16'(index), noise: 64'(index) * 64'h9e3779b97f4a7c15};
    endfunction

    // Only the entry of the operation's own format may count.
    logic [fpnew_pkg::NUM_FP_FORMATS-1:0][1:0] is_boxed;
    always_comb begin
        is_boxed = {fpnew_pkg::NUM_FP_FORMATS{~request.is_boxed[1:0]}};
        is_boxed[request.format] = request.is_boxed[1:0];
    end

    fpnew_opgroup_multifmt_slice #(
`ifndef BEFORE_MASKS
        .PulpDivsqrt(Multi),
`endif
        .OpGroup(fpnew_pkg::DIVSQRT), .Width(Width), .FpFmtConfig(Formats), .EnableVectors(Vectors),
        .NumPipeRegs(Regs), .PipeConfig(Placement), .TagType(tag_t)
    ) slice (
`ifndef BEFORE_MASKS
        .simd_mask_i(request.mask), .reg_ena_i('0),
`endif
        .clk_i(clk), .rst_ni(rst_n), .flush_i(flush), .busy_o(busy),
        .in_valid_i(in_valid), .in_ready_o(in_ready), .tag_i(tag_of(sent)),
        .operands_i({request.b[Width-1:0], request.a[Width-1:0]}), .is_boxed_i(is_boxed),
        .op_i(request.is_sqrt[0] ? fpnew_pkg::SQRT : fpnew_pkg::DIV), .op_mod_i(1'b0),
        .rnd_mode_i(fpnew_pkg::roundmode_e'(request.mode)), .vectorial_op_i(request.is_vector[0]),
        .src_fmt_i(fpnew_pkg::fp_format_e'(request.format)), .int_fmt_i(fpnew_pkg::INT32),
        .dst_fmt_i(fpnew_pkg::fp_format_e'(request.format)),
        .out_valid_o(out_valid), .out_ready_i(out_ready), .tag_o(tag),
        .result_o(result), .status_o(status), .extension_bit_o()
    );

    always_ff @(posedge clk or negedge rst_n) begin
        if (!rst_n) begin
            {cycle, sent, received, results, dropped, refusals, most_in_flight, quiet} <= '0;
            {offers, out_ready, flush, was_refused} <= '0;
        end else begin
            // Each side is eager for a while and then slow, so the queue both fills and drains.
            cycle <= cycle + 1;
            offers <= $urandom % 16 < (cycle[8] ? 2 : 15);
            out_ready <= $urandom % 16 < (cycle[7] ? 1 : 14);
            flush <= $urandom % 200 == 0;
            was_refused <= out_valid && !out_ready && !flush;
            refusals <= refusals + was_refused;
            quiet <= out_valid || done ? 0 : quiet + 1;
            if (sent - received > most_in_flight) most_in_flight <= sent - received;

            if (quiet > 2000) $fatal(1, "%m hangs");
            if (busy != (in_valid || sent != received)) $fatal(1, "%m: busy_o is wrong");
            if (was_refused && !out_valid && !flush) $fatal(1, "%m: a result was withdrawn");
            if (out_valid && (sent == received || tag != tag_of(received)))
                $fatal(1, "%m: the tag of %0d came for %0d", tag.index, received);
            if (out_valid && {result, status} != {expected.y[Width-1:0], expected.flags[4:0]})
                $fatal(1, "%m: %h and flags %h for %h", result, status, expected);

            if (flush) begin
                received <= sent;
                dropped <= dropped + sent - received;
            end else begin
                sent <= sent + (in_valid && in_ready);
                received <= received + (out_valid && out_ready);
                results <= results + (out_valid && out_ready);
            end
        end
    end

    final $display("counts %0d %0d %0d %0d", results, dropped, refusals, most_in_flight);
endmodule

// These slices are older than early_out_valid_o, so it is watched from inside the adapter.
module early_check (input logic clk_i, rst_ni, early_out_valid_o, out_valid_o);
    logic announced;
    always_ff @(posedge clk_i or negedge rst_ni) begin
        announced <= rst_ni && early_out_valid_o;
        if (rst_ni && out_valid_o && !announced) $fatal(1, "%m: a result came unannounced");
    end
endmodule

bind fpnew_divsqrt_multi early_check check (.*);
`ifndef BEFORE_MASKS
bind fpnew_divsqrt_th_32 early_check check (.*);
`endif
