// The machine as a circuit of its own, from which quorad guesses what the other claims then prove.
module claim(
    input `CORE core, input in_valid, input `REQUEST request,
    output `CORE next_core, cleared, output ready, done, output `RESPONSE response
);
    machine free(core, in_valid, request, next_core, ready, done, response);
    // This is a reset while the unit is stalled, and with no clock if it needs none.
    clearing clear(.front(~`NO_FRONT), .core(core), .choices(6'b001010), .request(request),
        .next_core(cleared));
endmodule
