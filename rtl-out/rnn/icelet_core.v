// A recurrent network on one multiplier.
//   gru1: GRU 3 -> 12
//   gru2: GRU 12 -> 12
//   dense: dense 12 -> 7
// In: 3 signed 12-bit values a step; tlast on a step's last beat ends the sequence.
// Out: 7 signed 12-bit values after a sequence's last step.
// Latency: 1483 cycles a step, plus 126 a sequence.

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

  reg signed [11:0] values_data_q;
  reg signed [11:0] gates_data_q;

  wire               sequencer_value_read;
  wire         [7:0] sequencer_value_address;
  wire               sequencer_gate_read;
  wire         [5:0] sequencer_gate_address;
  wire               sequencer_less_one;
  wire               sequencer_weighted;
  wire               sequencer_multiplies;
  wire               sequencer_ends_sum;
  wire               sequencer_restart;
  wire               sequencer_input_ready;
  wire         [7:0] sequencer_input_address;
  wire               sequencer_output_valid;
  wire               sequencer_output_last;
  wire signed  [9:0] weights_weight;
  wire               mac_ending_next;
  wire               mac_ending;
  wire               mac_adding;
  wire signed [24:0] mac_sum;
  wire               results_to_values;
  wire               results_to_gates;
  wire         [7:0] results_address;
  wire signed [11:0] results_data;
  wire               results_computed;
  wire               results_entry_is_busy;

  wire               entry_is_busy = results_entry_is_busy;
  wire               s_axis_ready = sequencer_input_ready;
  wire               answer_last = sequencer_output_last;
  wire               answer_valid = sequencer_output_valid;
  wire signed [15:0] answer_data = {{4{values_data_q[11]}}, values_data_q};
  wire               answer_ready = m_axis_tready;

  // The input, the states and other results. The lowest address bit is the bank.
  (* ram_style = "block", no_rw_check *)
  reg signed [11:0] values [0:151];
  always @(posedge clk) begin
    if (results_to_values) values[results_address] <= results_data;
    if (sequencer_value_read) values_data_q <= values[sequencer_value_address];
  end
`ifndef SYNTHESIS
  initial values_data_q = 12'sd0;
`endif

  // What multiplies other vectors.
  (* ram_style = "block", no_rw_check *)
  reg signed [11:0] gates [0:55];
  always @(posedge clk) begin
    if (results_to_gates) gates[results_address[5:0]] <= results_data;
    if (sequencer_gate_read) gates_data_q <= gates[sequencer_gate_address];
  end
`ifndef SYNTHESIS
  initial gates_data_q = 12'sd0;
`endif

  icelet_sequencer u_sequencer (
    .clk             (clk),
    .rst             (rst),
    .entry_is_busy_i (entry_is_busy),
    .input_valid_i   (s_axis_tvalid),
    .input_last_i    (s_axis_tlast),
    .output_ready_i  (answer_ready),
    .value_read_o    (sequencer_value_read),
    .value_address_o (sequencer_value_address),
    .gate_read_o     (sequencer_gate_read),
    .gate_address_o  (sequencer_gate_address),
    .less_one_o      (sequencer_less_one),
    .weighted_o      (sequencer_weighted),
    .multiplies_o    (sequencer_multiplies),
    .ends_sum_o      (sequencer_ends_sum),
    .restart_o       (sequencer_restart),
    .input_ready_o   (sequencer_input_ready),
    .input_address_o (sequencer_input_address),
    .output_valid_o  (sequencer_output_valid),
    .output_last_o   (sequencer_output_last)
  );

  icelet_weights u_weights (
    .clk       (clk),
    .read_i    (sequencer_weighted),
    .restart_i (sequencer_restart),
    .weight_o  (weights_weight)
  );

  icelet_mac u_mac (
    .clk           (clk),
    .rst           (rst),
    .value_i       (values_data_q),
    .weight_i      (weights_weight),
    .gated_i       (sequencer_gate_read),
    .less_one_i    (sequencer_less_one),
    .gate_i        (gates_data_q),
    .multiplies_i  (sequencer_multiplies),
    .ends_sum_i    (sequencer_ends_sum),
    .ending_next_o (mac_ending_next),
    .ending_o      (mac_ending),
    .adding_o      (mac_adding),
    .sum_o         (mac_sum)
  );

  icelet_results u_results (
    .clk             (clk),
    .rst             (rst),
    .sum_i           (mac_sum),
    .ending_i        (mac_ending),
    .beat_i          (s_axis_tdata),
    .taking_i        (s_axis_tvalid & s_axis_ready),
    .beat_address_i  (sequencer_input_address),
    .restart_i       (sequencer_restart),
    .adding_i        (mac_adding),
    .to_values_o     (results_to_values),
    .to_gates_o      (results_to_gates),
    .address_o       (results_address),
    .data_o          (results_data),
    .computed_o      (results_computed),
    .entry_is_busy_o (results_entry_is_busy)
  );

  assign s_axis_tready = s_axis_ready;
  assign m_axis_tdata  = answer_data;
  assign m_axis_tlast  = answer_last;
  assign m_axis_tvalid = answer_valid;

  wire unused = &{1'b0, mac_ending_next, results_computed};

  initial begin : clear_values
    integer word_index;
    for (word_index = 151; word_index >= 0; word_index = word_index - 1) values[word_index] = 12'sd0;
  end

  initial begin : clear_gates
    integer word_index;
    for (word_index = 55; word_index >= 0; word_index = word_index - 1) gates[word_index] = 12'sd0;
  end

endmodule

`default_nettype wire
