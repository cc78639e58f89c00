// Mitchell's product: adds two logarithms, and shifts 1 + f left by k.
// A negative product is one short, and sets `carry`.
// Latency: 3 cycles.

`default_nettype none

module icelet_mitchell (
  input  wire               clk,
  input  wire               a_negative_i,
  input  wire               a_nonzero_i,
  input  wire        [13:0] a_log_i,
  input  wire               b_negative_i,
  input  wire               b_nonzero_i,
  input  wire         [6:0] b_log_i,
  output wire signed [18:0] product_o,
  output wire               carry_o,
  output wire               nonzero_o
);

  reg        [14:0] sum_q = 15'd0;
  reg               negative1_q = 1'b0;
  reg               negative2_q = 1'b0;
  reg               nonzero1_q = 1'b0;
  reg               nonzero2_q = 1'b0;
  reg        [13:0] fine_q = 14'd0;
  reg         [2:0] fours_q = 3'd0;
  reg signed [18:0] product_q = 19'sd0;
  reg               nonzero3_q = 1'b0;

  wire [29:0] size_bits = {fine_q, 16'd0};
  wire [33:0] size_bits2 = {fine_q, 20'd0};

  reg [17:0] size;
  always @*
    case (fours_q)
      3'd0, 3'd1: size = {15'd0, fine_q[13:11]};
      3'd2: size = {11'd0, fine_q[13:7]};
      3'd3: size = {7'd0, fine_q[13:3]};
      3'd4: size = {3'd0, size_bits[29:15]};
      default: size = size_bits2[32:15];
    endcase

  wire [17:0] product_bits = {18{negative2_q}};

  always @(posedge clk) begin
    sum_q <= {{1'b0, a_log_i[13:6]} + {2'd0, b_log_i}, a_log_i[5:0]};
    negative1_q <= a_negative_i ^ b_negative_i;
    negative2_q <= negative1_q;
    nonzero1_q <= a_nonzero_i & b_nonzero_i;
    nonzero2_q <= nonzero1_q;
    fine_q <= {3'd0, {1'b1, sum_q[9:0]}} << sum_q[11:10];
    fours_q <= sum_q[14:12];
    product_q <= {negative2_q, size ^ product_bits};
    nonzero3_q <= nonzero2_q;
  end

  assign product_o = product_q;
  assign carry_o   = product_q[18];
  assign nonzero_o = nonzero3_q;

  wire unused = &{1'b0, size_bits[14:0], size_bits2[14:0], size_bits2[33]};

endmodule

`default_nettype wire
