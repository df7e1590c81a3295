// Gives the rows of operations.txt to the module `DIVIDER, and prints each result and its flags. It
// complains, and stops, if the module breaks a rule of HardFloat's handshake. Operations start at random
// times, inputs are random when they do not count, and some operations are reset and started again.
module host;
    localparam WIDTH = `EXP_WIDTH + `SIG_WIDTH + 1;
    reg clock = 0, reset = 1, inValid = 0, sqrtOp;
    reg [2:0] roundingMode;
    reg [WIDTH-1:0] a, b;
    wire inReady, outValid, sqrtOpOut;
    wire [WIDTH-1:0] out;
    wire [4:0] exceptionFlags;

`ifdef CHISEL
    wire has_quotient, has_root;
    assign {outValid, sqrtOpOut} = {has_quotient ^ has_root, has_root};
    `DIVIDER divider(
        .clock(clock), .reset(reset), .io_inReady(inReady), .io_inValid(inValid), .io_sqrtOp(sqrtOp),
        .io_a(a), .io_b(b), .io_roundingMode(roundingMode), .io_outValid_div(has_quotient),
        .io_outValid_sqrt(has_root), .io_out(out), .io_exceptionFlags(exceptionFlags)
    );
`else
    // Designs connect this module by position too. The choice of tininess must not matter.
    reg control = 1;
    always @(posedge clock) if (inValid && inReady) control <= !control;
    `DIVIDER #(`EXP_WIDTH, `SIG_WIDTH, 0) divider(
        !reset, clock, control, inReady, inValid, sqrtOp, a, b, roundingMode, outValid, sqrtOpOut, out,
        exceptionFlags
    );
`endif

    reg [31:0] state = 1;
    // Returns a random number below `limit`.
    function [31:0] below(input [31:0] limit);
        begin
            state = state * 1664525 + 1013904223;
            below = (state >> 8) % limit;
        end
    endfunction

    task tick;
        begin
            #1 clock = 1;
            #1 clock = 0;
            {sqrtOp, roundingMode, a, b} = {5{state * below(1 << 24)}};
            {inValid, reset} = 0;
        end
    endtask

    task require(input holds, input [8*48-1:0] rule);
        if (holds !== 1'b1) begin
            $display("broken rule: %0s", rule);
            $finish(0);
        end
    endtask

    integer file, cycles, gap;
    reg is_root, is_done;
    reg [2:0] mode;
    reg [WIDTH-1:0] first, second;
    reg [WIDTH+4:0] shown;
    initial begin
        file = $fopen("operations.txt", "r");
        tick;
        while ($fscanf(file, "%h %h %h %h\n", is_root, mode, first, second) == 4) begin
            is_done = 0;
            while (!is_done) begin
                require(inReady, "an idle divider is ready");
                {inValid, sqrtOp, roundingMode, a, b} = {1'b1, is_root, mode, first, second};
                tick;
                for (cycles = 0; !outValid && !reset; cycles = cycles + 1) begin
                    require(!inReady && cycles < 300, "a divider is busy until its result");
                    inValid = below(2);
                    tick;
                    reset = !outValid && below(1000) == 0;
                end
                is_done = !reset;
                if (reset) tick;
                require(outValid === is_done, "a reset drops the operation");
            end
            require(sqrtOpOut == is_root, "a result says which operation it is of");
            shown = {out, exceptionFlags};
            $display("%h %h", out, exceptionFlags);
            for (gap = below(3); gap > 0; gap = gap - 1) begin
                tick;
                require(!outValid && {out, exceptionFlags} === shown, "a result is valid once, and stays");
            end
        end
        $finish(0);
    end
endmodule
