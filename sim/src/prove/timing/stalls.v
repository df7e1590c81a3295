// In every step, the unit is its machine followed by a queue. The machine steps when `ce` is high
// and the queue is not full, and a reset or a flush empties the queue.

// The queue that a state holds. At latency 0 it has one place, and otherwise two.
module queue(
    input `FRONT front, input `CORE core,
    output has_first, has_second, output `RESPONSE first, second
);
    shown now(front, core, has_first, first);

    // The second shows once the first is taken. With a core of zeros, no new result can pose as it.
    wire `FRONT front_1, front_0;
    wire `CORE core_1, core_0;
    wire follows;
    step take(.front(front), .core(core), .clk(1'b1), .rst(1'b0), .flush(1'b0), .ce(1'b1),
        .in_valid(1'b0), .request(`NO_REQUEST), .out_ready(1'b1),
        .next_front(front_1), .next_core(core_1));
    step take_0(.front(front), .core(`NO_CORE), .clk(1'b1), .rst(1'b0), .flush(1'b0), .ce(1'b1),
        .in_valid(1'b0), .request(`NO_REQUEST), .out_ready(1'b1),
        .next_front(front_0), .next_core(core_0));
    shown next(.front(front_1), .core(core_1), .response(second));
    shown next_0(.front(front_0), .core(core_0), .valid(follows));
    assign has_second = follows && `STREAMS && `LATENCY > 0;
endmodule

module claim(
    input `REQUEST request, input `FRONT front, input `CORE core, input [5:0] choices,
    output fails
);
    wire in_valid = choices[2], ce = choices[4] || !`HAS_CE, out_ready = choices[5] || !`STREAMS;

    wire has_first, has_second;
    wire `RESPONSE first, second;
    queue held(front, core, has_first, has_second, first, second);
    // Every step leaves this true, as `queues` and `empties` show.
    wire is_queue = has_first || !has_second;
    wire is_full = `LATENCY == 0 ? has_first : has_second;

    wire `CORE stepped;
    wire `RESPONSE result;
    wire ready, done;
    machine free(core, in_valid, request, stepped, ready, done, result);

    // What the ports should show.
    wire can_take = ready && !is_full;
    wire offers = has_first || `LATENCY == 0 && done;
    wire `RESPONSE offer = has_first ? first : result;

    // ---- A step without a reset or a flush
    wire `FRONT next_front;
    wire `CORE next_core;
    wire `RESPONSE response, next_first, next_second;
    wire in_ready, out_valid, will_have_first, will_have_second;
    step running(.front(front), .core(core), .clk(1'b1), .rst(1'b0), .flush(1'b0), .ce(ce),
        .in_valid(in_valid), .request(request), .out_ready(out_ready),
        .next_front(next_front), .next_core(next_core),
        .in_ready(in_ready), .out_valid(out_valid), .response(response));
    queue after(next_front, next_core, will_have_first, will_have_second, next_first, next_second);

    wire shows = `IS_AXIS && !ce ? !in_ready && !out_valid
        : in_ready == can_take && out_valid == offers && (!offers || response == offer);

    wire advances = ce && !is_full;
    wire follows = next_core == (advances ? stepped : core);

    wire leaves = ce && offers && out_ready;
    // At latency 0, a result may leave without entering the queue.
    wire arrives = advances && done && !(leaves && !has_first);
    wire keeps_first = leaves ? has_second : has_first, keeps_second = has_second && !leaves;
    wire queues = will_have_first == (keeps_first || arrives)
        && will_have_second == (keeps_second || keeps_first && arrives)
        && (!will_have_first || next_first == (!keeps_first ? result : leaves ? second : first))
        && (!will_have_second || next_second == (keeps_second ? second : result));

    // ---- A step with one
    wire `FRONT cleared_front;
    wire `CORE cleared_core;
    wire `RESPONSE last_response;
    wire rst, last_ready, last_valid, first_is_left, second_is_left;
    clearing clear(.front(front), .core(core), .choices(choices), .request(request),
        .next_front(cleared_front), .next_core(cleared_core),
        .rst(rst), .in_ready(last_ready), .out_valid(last_valid), .response(last_response));
    queue left(.front(cleared_front), .core(cleared_core),
        .has_first(first_is_left), .has_second(second_is_left));

    wire empties = !first_is_left && !second_is_left;
    // An asynchronous reset does not wait for the edge.
    wire shows_last = `IS_AXIS ? !last_ready && !last_valid
        : `IS_ASYNC && rst ? last_valid == (`LATENCY == 0 && in_valid)
        : !is_queue || last_ready == can_take && last_valid == offers
            && (!offers || last_response == offer);

    assign fails = is_queue && !(shows && follows && queues) || !empties || !shows_last;
endmodule
