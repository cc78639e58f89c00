// A temporal convolutional network that streams: each input step computes one new step of each layer.
// In: 3 beats a step, of 12 bits. Out: 7 beats a result, of 12 bits.
//   lanes: 3, busy in 87.8% of cycles
//   multipliers: 3 Mitchell, 3 exact on DSPs
//   weights: in block RAM
//   activations: 512 words of block RAM
//   cycles a step: 875
//   latency: up to 0 steps of look-ahead, then 875 cycles

`default_nettype none

module icelet_core (
  input  wire               clk,
  input  wire               rst,
  input  wire signed [15:0] s_axis_tdata,
  input  wire               s_axis_tlast,
  input  wire               s_axis_tvalid,
  output wire               s_axis_tready,
  output wire signed [15:0] m_axis_tdata,
  output wire               m_axis_tlast,
  output wire               m_axis_tvalid,
  input  wire               m_axis_tready
);

  wire               sequencer_live1;
  wire               sequencer_multiply1;
  wire               sequencer_exact1;
  wire               sequencer_ends_sums1;
  wire         [1:0] sequencer_last_lane1;
  wire               sequencer_gather1;
  wire               sequencer_conclude1;
  wire               sequencer_last1;
  wire         [3:0] sequencer_channel1;
  wire               sequencer_read;
  wire         [8:0] sequencer_address;
  wire               sequencer_in_ready;
  wire               sequencer_out_valid;
  wire               sequencer_out_last;
  wire               sequencer_inject;
  wire               sequencer_collect;
  wire               sequencer_inject_last;
  wire         [8:0] sequencer_pointer;
  wire               sequencer_pass_ends;
  wire               sequencer_new_sequence;
  wire               lanes_fetch_step;
  wire               lanes_fetch_live;
  wire               lanes_fetch_last;
  wire signed [22:0] lanes_sum0;
  wire signed [22:0] lanes_sum1;
  wire signed [22:0] lanes_sum2;
  wire               lanes_done;
  wire               lanes_live;
  wire         [1:0] lanes_last_lane;
  wire        [23:0] weights_weights;
  wire signed [12:0] pool_result;
  wire               finisher_value_write;
  wire         [8:0] finisher_value_address;
  wire signed [11:0] finisher_value_data;
  wire signed [11:0] activations_value;

  wire               s_axis_ready = sequencer_in_ready;
  wire               m_axis_ready = m_axis_tready;
  wire               out_ready = m_axis_ready;
  wire signed [11:0] value = activations_value;
  wire        [23:0] weights = weights_weights;
  wire        [17:0] injected_bits = {pool_result, 5'd0};

  icelet_sequencer u_sequencer (
    .clk            (clk),
    .rst            (rst),
    .in_valid_i     (s_axis_tvalid),
    .in_last_i      (s_axis_tlast),
    .out_ready_i    (out_ready),
    .live1_o        (sequencer_live1),
    .multiply1_o    (sequencer_multiply1),
    .exact1_o       (sequencer_exact1),
    .ends_sums1_o   (sequencer_ends_sums1),
    .last_lane1_o   (sequencer_last_lane1),
    .gather1_o      (sequencer_gather1),
    .conclude1_o    (sequencer_conclude1),
    .last1_o        (sequencer_last1),
    .channel1_o     (sequencer_channel1),
    .read_o         (sequencer_read),
    .address_o      (sequencer_address),
    .in_ready_o     (sequencer_in_ready),
    .out_valid_o    (sequencer_out_valid),
    .out_last_o     (sequencer_out_last),
    .inject_o       (sequencer_inject),
    .collect_o      (sequencer_collect),
    .inject_last_o  (sequencer_inject_last),
    .pointer_o      (sequencer_pointer),
    .pass_ends_o    (sequencer_pass_ends),
    .new_sequence_o (sequencer_new_sequence)
  );

  icelet_lanes u_lanes (
    .clk          (clk),
    .rst          (rst),
    .value3_i     (value),
    .weights_i    (weights),
    .multiply1_i  (sequencer_multiply1),
    .ends_sums1_i (sequencer_ends_sums1),
    .live1_i      (sequencer_live1),
    .last_lane1_i (sequencer_last_lane1),
    .exact1_i     (sequencer_exact1),
    .fetch_step_o (lanes_fetch_step),
    .fetch_live_o (lanes_fetch_live),
    .fetch_last_o (lanes_fetch_last),
    .sum0_o       (lanes_sum0),
    .sum1_o       (lanes_sum1),
    .sum2_o       (lanes_sum2),
    .done_o       (lanes_done),
    .live_o       (lanes_live),
    .last_lane_o  (lanes_last_lane)
  );

  icelet_weights u_weights (
    .clk       (clk),
    .rst       (rst),
    .step_i    (lanes_fetch_step),
    .rewind_i  (sequencer_pass_ends),
    .live_i    (lanes_fetch_live),
    .weights_o (weights_weights)
  );

  icelet_pool u_pool (
    .clk            (clk),
    .rst            (rst),
    .value_i        (value),
    .live1_i        (sequencer_live1),
    .gather1_i      (sequencer_gather1),
    .conclude1_i    (sequencer_conclude1),
    .channel1_i     (sequencer_channel1),
    .last1_i        (sequencer_last1),
    .new_sequence_i (sequencer_new_sequence),
    .result_o       (pool_result)
  );

  icelet_finisher u_finisher (
    .clk             (clk),
    .rst             (rst),
    .done_i          (lanes_done),
    .last_lane_i     (lanes_last_lane),
    .inject_i        (sequencer_inject),
    .injected_i      (sequencer_collect ? {{4{injected_bits[17]}}, injected_bits} : {s_axis_tdata, 6'd0}),
    .sum0_i          (lanes_sum0),
    .sum1_i          (lanes_sum1),
    .sum2_i          (lanes_sum2),
    .live_i          (lanes_live),
    .inject_last_i   (sequencer_inject_last),
    .inject_live_i   (sequencer_live1),
    .pointer_i       (sequencer_pointer),
    .pass_ends_i     (sequencer_pass_ends),
    .value_write_o   (finisher_value_write),
    .value_address_o (finisher_value_address),
    .value_data_o    (finisher_value_data)
  );

  icelet_activations u_activations (
    .clk             (clk),
    .value_write_i   (finisher_value_write),
    .value_address_i (finisher_value_address),
    .value_data_i    (finisher_value_data),
    .read_i          (sequencer_read),
    .address_i       (sequencer_address),
    .value_o         (activations_value)
  );

  assign s_axis_tready = s_axis_ready;
  assign m_axis_tdata  = {{4{value[11]}}, value};
  assign m_axis_tlast  = sequencer_out_last;
  assign m_axis_tvalid = sequencer_out_valid;

  wire unused = &{1'b0, lanes_fetch_last};

endmodule

`default_nettype wire
