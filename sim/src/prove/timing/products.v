// SAT cannot compare two multipliers unless they are the same gates. These gates stay the same if
// the factors are swapped or extended with zeros, or the product is cut short.
module \$mul (A, B, Y);
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
    input [A_WIDTH-1:0] A;
    input [B_WIDTH-1:0] B;
    output [Y_WIDTH-1:0] Y;
    wire _TECHMAP_FAIL_ = A_SIGNED || B_SIGNED;

    localparam N = A_WIDTH > B_WIDTH ? A_WIDTH : B_WIDTH;
    wire [N-1:0] a = A, b = B;
    genvar k;
    for (k = 0; k < N; k = k + 1) begin : upto
        // a[k:0] * b[k:0]
        wire [2*k+1:0] product;
        if (k == 0) begin
            assign product = a[0] & b[0];
        end else begin
            wire [k:0] crossed = ({k{a[k]}} & b[k-1:0]) + ({k{b[k]}} & a[k-1:0]);
            assign product[k-1:0] = upto[k-1].product[k-1:0];
            assign product[2*k+1:k] = {a[k] & b[k], upto[k-1].product[2*k-1:k]} + crossed;
        end
    end
    assign Y = upto[N-1].product;
endmodule
