// The state in which an operation leaves the machine if it is alone, once it must have started.
module alone(input `REQUEST request, output `CORE core);
    genvar k;
    for (k = 0; k < `LAST_START; k = k + 1) begin : at
        wire `CORE next;
        if (k == 0) machine free(.core(`NO_CORE), .in_valid(1'b1), .request(request), .next_core(next));
        else machine free(.core(at[k-1].next), .in_valid(1'b0), .request(`NO_REQUEST), .next_core(next));
    end
    assign core = at[`LAST_START-1].next;
endmodule

