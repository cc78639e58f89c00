// Multiplies five beats by five weights.
// The sum follows two cycles after the last.

`default_nettype none

module test_dot (
  input  wire              clk,
  input  wire              rst,
  input  wire signed [7:0] x_data_i,
  input  wire              x_last_i,
  input  wire              x_valid_i,
  output wire              x_ready_o,
  output wire signed [7:0] y_data_o,
  output wire              y_last_o,
  output wire              y_valid_o,
  input  wire              y_ready_i
);

  localparam [1:0] TAKE = 2'd0;
  localparam [1:0] DRAIN = 2'd1;
  localparam [1:0] OFFER_SUM = 2'd2;

  reg         [2:0] index_q = 3'd0;
  reg signed  [5:0] weights_data_q;
  reg signed  [7:0] held_q = 8'sd0;
  reg               live_q = 1'b0;
  reg signed [16:0] total_q = 17'sd0;  // Cannot overflow.
  reg         [1:0] phase_q = 2'd0;

  wire x_ready = phase_q == TAKE;
  wire index_is_last = index_q == 3'd4;

  reg [1:0] gain;
  always @*
    (* rom_style = "logic" *) case (index_q)
      3'd0: gain = 2'd1;
      3'd1, 3'd2: gain = 2'd2;
      default: gain = 2'd3;
    endcase

  wire signed [16:0] result_shifted = total_q >>> gain;
  wire signed [17:0] result_sum = {result_shifted[16], result_shifted} + 18'sd4;
  wire signed  [7:0] result = ((&result_sum[17:10]) | (~|result_sum[17:10])) ? result_sum[10:3]
      : result_sum[17] ? -8'sd128 : 8'sd127;
  wire               y_ready = y_ready_i;
  wire signed [13:0] total_product = $signed({{6{held_q[7]}}, held_q})
      * $signed({{8{weights_data_q[5]}}, weights_data_q});

  // One for each beat.
  (* rom_style = "block" *)
  reg signed [5:0] weights [0:4];
  always @(posedge clk) begin
    if (x_valid_i & x_ready) weights_data_q <= weights[index_q];
  end
`ifndef SYNTHESIS
  initial weights_data_q = 6'sd0;
`endif

  always @(posedge clk) begin
    if (x_valid_i & x_ready) begin
      index_q <= index_is_last ? 3'd0 : index_q + 3'd1;
      held_q <= x_data_i;
    end
    live_q <= x_valid_i & x_ready;

    // Each product arrives a cycle after its beat.
    if (live_q) total_q <= total_q + {{3{total_product[13]}}, total_product};
    case (phase_q)
      TAKE: begin
        if (x_valid_i & x_ready & index_is_last) phase_q <= DRAIN;
      end
      DRAIN: phase_q <= OFFER_SUM;
      OFFER_SUM: begin
        if (y_ready) begin
          total_q <= 17'sd0;
          phase_q <= TAKE;
        end
      end
      default: ;
    endcase
    if (rst) begin
      index_q <= 3'd0;
      live_q <= 1'b0;
      total_q <= 17'sd0;
      phase_q <= TAKE;
    end
  end

  assign x_ready_o = x_ready;
  assign y_data_o  = result;
  assign y_last_o  = 1'b1;
  assign y_valid_o = phase_q == OFFER_SUM;

  wire unused = &{1'b0, x_last_i, result_sum[2:0]};

  initial begin
    weights[0] = 6'h03; weights[1] = 6'h20; weights[2] = 6'h1f; weights[3] = 6'h00;
    weights[4] = 6'h07;
  end

endmodule

`default_nettype wire
