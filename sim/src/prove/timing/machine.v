// Views of the unit's `step`. Its state has two parts: the `front`, which is the registers that
// out_ready reaches, and the `core`, which is all others.

// What the output ports show of a state.
module shown(input `FRONT front, input `CORE core, output valid, output `RESPONSE response);
    step idle(.front(front), .core(core), .clk(1'b1), .rst(1'b0), .flush(1'b0), .ce(1'b1),
        .in_valid(1'b0), .request(`NO_REQUEST), .out_ready(1'b1),
        .out_valid(valid), .response(response));
endmodule

// One step of the machine: the core when nothing stalls or clears it. `done` and `response` are
// what the ports show after the edge, or before it at latency 0.
module machine(
    input `CORE core, input in_valid, input `REQUEST request,
    output `CORE next_core, output ready, done, output `RESPONSE response
);
    wire `FRONT next_front;
    wire `RESPONSE early, late;
    wire is_early, is_late;
    step free(.front(`NO_FRONT), .core(core), .clk(1'b1), .rst(1'b0), .flush(1'b0), .ce(1'b1),
        .in_valid(in_valid), .request(request), .out_ready(1'b1),
        .next_front(next_front), .next_core(next_core),
        .in_ready(ready), .out_valid(is_early), .response(early));
    shown after(next_front, next_core, is_late, late);
    assign {done, response} = `LATENCY == 0 ? {is_early, early} : {is_late, late};
endmodule

// A step with a reset, a flush or both. The clock may stand still in an asynchronous reset.
// `choices` are out_ready, ce, no edge, in_valid, rst and flush, from the top bit down.
module clearing(
    input `FRONT front, input `CORE core, input [5:0] choices, input `REQUEST request,
    output `FRONT next_front, output `CORE next_core,
    output rst, in_valid, in_ready, out_valid, output `RESPONSE response
);
    wire flush = choices[0] && `STREAMS;
    assign rst = choices[1] || !flush;
    assign in_valid = choices[2];
    step cleared(.front(front), .core(core), .clk(!(choices[3] && rst && `IS_ASYNC)),
        .rst(rst), .flush(flush), .ce(choices[4]),
        .in_valid(in_valid), .request(request), .out_ready(choices[5]),
        .next_front(next_front), .next_core(next_core),
        .in_ready(in_ready), .out_valid(out_valid), .response(response));
endmodule
