// Passes on each class's sum, and then the lowest class that has the best sum.
// It adds no latency.

`default_nettype none

module icelet_ballot (
  input  wire               clk,
  input  wire               rst,
  input  wire signed [12:0] sum_data_i,
  input  wire               sum_last_i,
  input  wire               sum_valid_i,
  output wire               sum_ready_o,
  output wire signed [12:0] answer_data_o,
  output wire               answer_last_o,
  output wire               answer_valid_o,
  input  wire               answer_ready_i,
  output wire               last_class_o,
  output wire               announcing_o
);

  reg         [3:0] class_q = 4'd0;
  reg               announcing_q = 1'b0;  // the winner is on offer
  reg         [3:0] winner_q = 4'd0;
  reg               ends_q = 1'b0;        // this example ends its sequence
  reg signed [12:0] best_q = 13'sd0;
  reg               better_q = 1'b0;

  wire answer_ready = answer_ready_i;
  wire sum_ready = answer_ready & !announcing_q;
  wire counted = sum_valid_i & sum_ready;
  wire class_is_last = class_q == 4'd9;
  wire leads = sum_valid_i & better_q;

  always @(posedge clk) begin
    if (counted) begin
      class_q <= class_is_last ? 4'd0 : class_q + 4'd1;
      ends_q <= sum_last_i;
    end
    better_q <= best_q < sum_data_i;
    if (announcing_q) begin
      best_q <= -13'sd4096;
      if (answer_ready) begin
        announcing_q <= 1'b0;
        winner_q <= 4'd0;
      end
    end
    else begin
      if (leads) begin
        best_q <= sum_data_i;
        winner_q <= class_q;
      end
      if (counted & class_is_last) announcing_q <= 1'b1;
    end
    if (rst) begin
      class_q <= 4'd0;
      announcing_q <= 1'b0;
      winner_q <= 4'd0;
      best_q <= -13'sd4096;
    end
  end

  assign sum_ready_o    = sum_ready;
  assign answer_data_o  = announcing_q ? {9'd0, winner_q} : sum_data_i;
  assign answer_last_o  = announcing_q & ends_q;
  assign answer_valid_o = announcing_q | sum_valid_i;
  assign last_class_o   = class_is_last;
  assign announcing_o   = announcing_q;

endmodule

`default_nettype wire
