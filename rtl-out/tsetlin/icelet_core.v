// A Tsetlin machine (rle core): 784 features, 10 classes of 80 clauses, 3756 includes.
// In: an example is 98 beats, eight features each, lowest bit first.
// Out: each class's sum of votes, unclamped, and then the winning class.

`default_nettype none

module icelet_core (
  input  wire               clk,
  input  wire               rst,
  input  wire signed  [7:0] s_axis_tdata,
  input  wire               s_axis_tlast,
  input  wire               s_axis_tvalid,
  output wire               s_axis_tready,
  output wire signed [15:0] m_axis_tdata,
  output wire               m_axis_tlast,
  output wire               m_axis_tvalid,
  input  wire               m_axis_tready
);

  reg       busy_q = 1'b0;  // the lanes are working on an example
  reg [6:0] byte_index_q = 7'd0;
  reg       sum_valid_q = 1'b0;
  reg       ends_q = 1'b0;

  wire signed [12:0] lane_0_sum;
  wire               lane_0_done;
  wire               ballot_sum_ready;
  wire signed [12:0] ballot_answer_data;
  wire               ballot_answer_last;
  wire               ballot_answer_valid;
  wire               ballot_last_class;
  wire               ballot_announcing;

  wire s_axis_ready = !busy_q & !ballot_announcing;
  wire answer_ready = m_axis_tready;
  wire sum_ready = ballot_sum_ready;
  wire sum_taken = sum_valid_q & sum_ready;
  wire byte_arrives = s_axis_tvalid & s_axis_ready;
  wire example_complete = byte_arrives & ((byte_index_q == 7'd97) | s_axis_tlast);
  wire idle = rst | !busy_q;

  icelet_decoder u_lane_0 (
    .clk          (clk),
    .rst          (idle),
    .taken_i      (sum_taken),
    .byte_valid_i (byte_arrives),
    .byte_index_i (byte_index_q),
    .byte_i       (s_axis_tdata),
    .sum_o        (lane_0_sum),
    .done_o       (lane_0_done)
  );

  icelet_ballot u_ballot (
    .clk            (clk),
    .rst            (rst),
    .sum_data_i     (lane_0_sum),
    .sum_last_i     (ends_q),
    .sum_valid_i    (sum_valid_q),
    .sum_ready_o    (ballot_sum_ready),
    .answer_data_o  (ballot_answer_data),
    .answer_last_o  (ballot_answer_last),
    .answer_valid_o (ballot_answer_valid),
    .answer_ready_i (answer_ready),
    .last_class_o   (ballot_last_class),
    .announcing_o   (ballot_announcing)
  );

  always @(posedge clk) begin
    if (example_complete) byte_index_q <= 7'd0;
    else if (byte_arrives) byte_index_q <= byte_index_q + 7'd1;
    sum_valid_q <= lane_0_done & !sum_taken;
    if (example_complete) ends_q <= s_axis_tlast;
    if (example_complete) busy_q <= 1'b1;
    else if (sum_taken & ballot_last_class) busy_q <= 1'b0;
    if (rst) begin
      busy_q <= 1'b0;
      byte_index_q <= 7'd0;
      sum_valid_q <= 1'b0;
    end
  end

  assign s_axis_tready = s_axis_ready;
  assign m_axis_tdata  = {{3{ballot_answer_data[12]}}, ballot_answer_data};
  assign m_axis_tlast  = ballot_answer_last;
  assign m_axis_tvalid = ballot_answer_valid;

endmodule

`default_nettype wire
