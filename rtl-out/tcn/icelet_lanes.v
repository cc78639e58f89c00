// 3 lane(s), each of which sums one output channel. A number in a name is the cycles since the row's issue.
// The signed 12-bit value comes at 3, the weights at 6, and the signed 23-bit sums are complete at 10.

`default_nettype none

module icelet_lanes (
  input  wire               clk,
  input  wire               rst,
  input  wire signed [11:0] value3_i,
  input  wire        [23:0] weights_i,
  input  wire               multiply1_i,
  input  wire               ends_sums1_i,
  input  wire               live1_i,
  input  wire         [1:0] last_lane1_i,
  input  wire               exact1_i,
  output wire               fetch_step_o,
  output wire               fetch_live_o,
  output wire               fetch_last_o,
  output wire signed [22:0] sum0_o,
  output wire signed [22:0] sum1_o,
  output wire signed [22:0] sum2_o,
  output wire               done_o,
  output wire               live_o,
  output wire         [1:0] last_lane_o
);

  reg               multiply2_q = 1'b0;
  reg               multiply3_q = 1'b0;
  reg               multiply4_q = 1'b0;
  reg               multiply5_q = 1'b0;
  reg               ends_sums2_q = 1'b0;
  reg               ends_sums3_q = 1'b0;
  reg               ends_sums4_q = 1'b0;
  reg               ends_sums5_q = 1'b0;
  reg               live2_q = 1'b0;
  reg               live3_q = 1'b0;
  reg               live4_q = 1'b0;
  reg               live5_q = 1'b0;
  reg         [1:0] last_lane2_q = 2'd0;
  reg         [1:0] last_lane3_q = 2'd0;
  reg         [1:0] last_lane4_q = 2'd0;
  reg         [1:0] last_lane5_q = 2'd0;
  reg         [1:0] last_lane6_q = 2'd0;
  reg               add6_q = 1'b0;
  reg               ends_sums6_q = 1'b0;
  reg               ends_sums7_q = 1'b0;
  reg               ends_sums8_q = 1'b0;
  reg               ends_sums9_q = 1'b0;
  reg               ends_sums10_q = 1'b0;
  reg signed [11:0] value4_q = 12'sd0;
  reg signed [11:0] value5_q = 12'sd0;
  reg signed [11:0] value6_q = 12'sd0;
  reg               add7_q = 1'b0;
  reg               add8_q = 1'b0;
  reg               add9_q = 1'b0;
  reg               exact2_q = 1'b0;
  reg               exact3_q = 1'b0;
  reg               exact4_q = 1'b0;
  reg               exact5_q = 1'b0;
  reg               exact6_q = 1'b0;
  reg               exact7_q = 1'b0;
  reg               exact8_q = 1'b0;
  reg               exact9_q = 1'b0;
  reg               live6_q = 1'b0;
  reg               live7_q = 1'b0;
  reg               live8_q = 1'b0;
  reg               live9_q = 1'b0;
  reg               live10_q = 1'b0;
  reg         [1:0] last_lane7_q = 2'd0;
  reg         [1:0] last_lane8_q = 2'd0;
  reg         [1:0] last_lane9_q = 2'd0;
  reg         [1:0] last_lane10_q = 2'd0;

  wire               logarithm_value_negative;
  wire               logarithm_value_nonzero;
  wire        [13:0] logarithm_value_log;
  wire signed [22:0] lane0_sum;
  wire signed [22:0] lane1_sum;
  wire signed [22:0] lane2_sum;

  icelet_logarithm u_logarithm (
    .clk              (clk),
    .value_i          (value3_i),
    .value_negative_o (logarithm_value_negative),
    .value_nonzero_o  (logarithm_value_nonzero),
    .value_log_o      (logarithm_value_log)
  );

  icelet_lane u_lane0 (
    .clk              (clk),
    .rst              (rst),
    .weight_i         (weights_i[7:0]),
    .add_i            (add9_q),
    .restart_i        (ends_sums10_q),
    .value_negative_i (logarithm_value_negative),
    .value_nonzero_i  (logarithm_value_nonzero),
    .value_log_i      (logarithm_value_log),
    .value_i          (value6_q),
    .exact_i          (exact9_q),
    .sum_o            (lane0_sum)
  );

  icelet_lane u_lane1 (
    .clk              (clk),
    .rst              (rst),
    .weight_i         (weights_i[15:8]),
    .add_i            (add9_q),
    .restart_i        (ends_sums10_q),
    .value_negative_i (logarithm_value_negative),
    .value_nonzero_i  (logarithm_value_nonzero),
    .value_log_i      (logarithm_value_log),
    .value_i          (value6_q),
    .exact_i          (exact9_q),
    .sum_o            (lane1_sum)
  );

  icelet_lane u_lane2 (
    .clk              (clk),
    .rst              (rst),
    .weight_i         (weights_i[23:16]),
    .add_i            (add9_q),
    .restart_i        (ends_sums10_q),
    .value_negative_i (logarithm_value_negative),
    .value_nonzero_i  (logarithm_value_nonzero),
    .value_log_i      (logarithm_value_log),
    .value_i          (value6_q),
    .exact_i          (exact9_q),
    .sum_o            (lane2_sum)
  );

  always @(posedge clk) begin
    multiply2_q <= multiply1_i;
    multiply3_q <= multiply2_q;
    multiply4_q <= multiply3_q;
    multiply5_q <= multiply4_q;
    ends_sums2_q <= ends_sums1_i;
    ends_sums3_q <= ends_sums2_q;
    ends_sums4_q <= ends_sums3_q;
    ends_sums5_q <= ends_sums4_q;
    live2_q <= live1_i;
    live3_q <= live2_q;
    live4_q <= live3_q;
    live5_q <= live4_q;
    last_lane2_q <= last_lane1_i;
    last_lane3_q <= last_lane2_q;
    last_lane4_q <= last_lane3_q;
    last_lane5_q <= last_lane4_q;
    last_lane6_q <= last_lane5_q;
    add6_q <= multiply5_q & live5_q;
    ends_sums6_q <= ends_sums5_q;
    ends_sums7_q <= ends_sums6_q;
    ends_sums8_q <= ends_sums7_q;
    ends_sums9_q <= ends_sums8_q;
    ends_sums10_q <= ends_sums9_q;
    value4_q <= value3_i;
    value5_q <= value4_q;
    value6_q <= value5_q;
    add7_q <= add6_q;
    add8_q <= add7_q;
    add9_q <= add8_q;
    exact2_q <= exact1_i;
    exact3_q <= exact2_q;
    exact4_q <= exact3_q;
    exact5_q <= exact4_q;
    exact6_q <= exact5_q;
    exact7_q <= exact6_q;
    exact8_q <= exact7_q;
    exact9_q <= exact8_q;
    live6_q <= live5_q;
    live7_q <= live6_q;
    live8_q <= live7_q;
    live9_q <= live8_q;
    live10_q <= live9_q;
    last_lane7_q <= last_lane6_q;
    last_lane8_q <= last_lane7_q;
    last_lane9_q <= last_lane8_q;
    last_lane10_q <= last_lane9_q;
    if (rst) begin
      multiply2_q <= 1'b0;
      multiply3_q <= 1'b0;
      multiply4_q <= 1'b0;
      multiply5_q <= 1'b0;
      ends_sums2_q <= 1'b0;
      ends_sums3_q <= 1'b0;
      ends_sums4_q <= 1'b0;
      ends_sums5_q <= 1'b0;
      add6_q <= 1'b0;
      ends_sums6_q <= 1'b0;
      ends_sums7_q <= 1'b0;
      ends_sums8_q <= 1'b0;
      ends_sums9_q <= 1'b0;
      ends_sums10_q <= 1'b0;
      add7_q <= 1'b0;
      add8_q <= 1'b0;
      add9_q <= 1'b0;
    end
  end

  assign fetch_step_o = multiply5_q;
  assign fetch_live_o = live5_q;
  assign fetch_last_o = ends_sums5_q;
  assign sum0_o       = lane0_sum;
  assign sum1_o       = lane1_sum;
  assign sum2_o       = lane2_sum;
  assign done_o       = ends_sums10_q;
  assign live_o       = live10_q;
  assign last_lane_o  = last_lane10_q;

endmodule

`default_nettype wire
