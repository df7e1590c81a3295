// Cuts each flip-flop into its value `now` and its value after the step. A step has an edge only
// if the clock port is high, so that a claim can stop the clock. Initial values are ignored.
module \$_DFF_P_ (input C, D, output Q);
    state_bit _TECHMAP_REPLACE_(.now(Q), .next(C ? D : Q));
endmodule

(* techmap_celltype = "$_DFF_PP0_ $_DFF_PN0_" *)
module asynchronous(input C, R, D, output Q);
    parameter _TECHMAP_CELLTYPE_ = "";
    wire resets = _TECHMAP_CELLTYPE_ == "$_DFF_PP0_" ? R : !R;
    wire held;
    assign Q = held && !resets;
    state_bit _TECHMAP_REPLACE_(.now(held), .next((C ? D : held) && !resets));
endmodule
