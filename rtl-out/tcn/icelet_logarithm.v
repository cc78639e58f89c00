// Mitchell's logarithm of a signed 12-bit value: 2^k (1 + f) becomes 4 + k + f, with 10 fraction bits.
// Latency: 3 cycles.

`default_nettype none

module icelet_logarithm (
  input  wire               clk,
  input  wire signed [11:0] value_i,
  output wire               value_negative_o,
  output wire               value_nonzero_o,
  output wire        [13:0] value_log_o
);

  reg [11:0] size_q = 12'd0;
  reg        negative1_q = 1'b0;
  reg [11:0] coarse_q = 12'd0;
  reg  [1:0] coarse_exponent_q = 2'd0;
  reg        negative2_q = 1'b0;
  reg [13:0] log_q = 14'd0;
  reg        negative3_q = 1'b0;
  reg        nonzero_q = 1'b0;

  wire [11:0] size_bits = {12{value_i[11]}};
  wire        stays8 = |size_q[11:4];
  wire [19:0] stays4_bits = {size_q, 8'd0};
  wire [11:0] stays4_choice = stays8 ? size_q : stays4_bits[11:0];
  wire        stays4 = |stays4_choice[11:8];
  wire [15:0] coarse_bits = {stays4_choice, 4'd0};
  wire        stays2 = |coarse_q[11:10];
  wire [13:0] stays1_bits = {coarse_q, 2'd0};
  wire [11:0] stays1_choice = stays2 ? coarse_q : stays1_bits[11:0];
  wire        stays1 = stays1_choice[11];
  wire [12:0] normal_bits = {stays1_choice, 1'b0};
  wire [11:0] normal = stays1 ? stays1_choice : normal_bits[11:0];

  always @(posedge clk) begin
    size_q <= (value_i + size_bits) ^ size_bits;
    negative1_q <= value_i[11];

    // Shift the leading one to the top. Each shift that is not needed is a bit of the exponent.
    coarse_q <= stays4 ? stays4_choice : coarse_bits[11:0];
    coarse_exponent_q <= {stays8, stays4};
    negative2_q <= negative1_q;
    log_q <= {coarse_exponent_q, stays2, stays1, normal[10:1]};
    negative3_q <= negative2_q;
    nonzero_q <= normal[11];
  end

  assign value_negative_o = negative3_q;
  assign value_nonzero_o  = nonzero_q;
  assign value_log_o      = log_q;

  wire unused = &{1'b0, stays4_bits[19:12], coarse_bits[15:12], stays1_bits[13:12], normal_bits[12], normal[0]};

endmodule

`default_nettype wire
