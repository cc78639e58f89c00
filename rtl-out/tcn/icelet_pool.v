// The mean of each of 12 channels over a sequence, with one fraction bit.
// A number in a name is the cycles since the row's issue. A result comes at 17.

`default_nettype none

module icelet_pool (
  input  wire               clk,
  input  wire               rst,
  input  wire signed [11:0] value_i,
  input  wire               live1_i,
  input  wire               gather1_i,
  input  wire               conclude1_i,
  input  wire         [3:0] channel1_i,
  input  wire               last1_i,
  input  wire               new_sequence_i,
  output wire signed [12:0] result_o
);

  reg        gather2_q = 1'b0;
  reg        conclude2_q = 1'b0;
  reg [35:0] totals_data_q;
  reg  [3:0] channel2_q = 4'd0;
  reg [23:0] steps_q = 24'd0;
  reg        begun_q = 1'b0;
  reg        full_q = 1'b0;
  reg        gather3_q = 1'b0;
  reg        last2_q = 1'b0;
  reg        last3_q = 1'b0;
  reg  [3:0] channel3_q = 4'd0;
  reg  [3:0] channel4_q = 4'd0;
  reg        write4_q = 1'b0;
  reg [35:0] total4_q = 36'd0;
  reg        conclude3_q = 1'b0;
  reg [23:0] remainder_q = 24'd0;
  reg  [3:0] bits_left_q = 4'd0;
  reg [12:0] digits_q = 13'd0;  // The dividend leaves at the top as the quotient enters.

  wire        [11:0] raised = {!value_i[11], value_i[10:0]};
  wire        [24:0] brought = {remainder_q, digits_q[12]};
  wire signed [25:0] difference = {1'b0, brought} - {2'd0, steps_q};

  // Each channel so far.
  (* ram_style = "block", no_rw_check *)
  reg [35:0] totals [0:11];
  always @(posedge clk) begin
    if (write4_q) totals[channel4_q] <= total4_q;
    if ((gather2_q & begun_q) | conclude2_q) totals_data_q <= totals[channel2_q];
  end
`ifndef SYNTHESIS
  initial totals_data_q = 36'd0;
`endif

  always @(posedge clk) begin
    gather2_q <= gather1_i & live1_i;
    conclude2_q <= conclude1_i & live1_i;
    channel2_q <= channel1_i;
    begun_q <= |steps_q;
    full_q <= &steps_q;
    gather3_q <= gather2_q;
    last2_q <= last1_i;
    last3_q <= last2_q;
    if (new_sequence_i) steps_q <= 24'd0;
    else if (gather3_q & last3_q & !full_q) steps_q <= steps_q + 24'd1;
    channel3_q <= channel2_q;
    channel4_q <= channel3_q;
    write4_q <= gather3_q & !full_q;
    total4_q <= (begun_q ? totals_data_q : 36'd0) + {24'd0, raised};
    conclude3_q <= conclude2_q;
    if (conclude3_q) begin
      remainder_q <= totals_data_q[35:12];
      digits_q <= {totals_data_q[11:0], 1'b0};
      bits_left_q <= 4'd13;
    end
    else if (|bits_left_q) begin
      remainder_q <= difference[25] ? brought[23:0] : difference[23:0];
      digits_q <= {digits_q[11:0], !difference[25]};
      bits_left_q <= bits_left_q - 4'd1;
    end
    if (rst) begin
      gather2_q <= 1'b0;
      conclude2_q <= 1'b0;
      gather3_q <= 1'b0;
      write4_q <= 1'b0;
      conclude3_q <= 1'b0;
      bits_left_q <= 4'd0;
    end
  end

  assign result_o = {!digits_q[12], digits_q[11:0]};

  wire unused = &{1'b0, difference[24]};

  initial begin : clear_totals
    integer word_index;
    for (word_index = 11; word_index >= 0; word_index = word_index - 1) totals[word_index] = 36'd0;
  end

endmodule

`default_nettype wire
