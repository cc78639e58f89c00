// Multiplies a value by a weight or a gate, and sums a row's products in 25 bits, which no input can overflow.
// The operands come a cycle after their flags. Latency: 6 cycles from the flags to the sum.

`default_nettype none

module icelet_mac (
  input  wire               clk,
  input  wire               rst,
  input  wire signed [11:0] value_i,
  input  wire signed  [9:0] weight_i,
  input  wire               gated_i,
  input  wire               less_one_i,
  input  wire signed [11:0] gate_i,
  input  wire               multiplies_i,
  input  wire               ends_sum_i,
  output wire               ending_next_o,
  output wire               ending_o,
  output wire               adding_o,
  output wire signed [24:0] sum_o
);

  reg               gated_q = 1'b0;
  reg               less_one_q = 1'b0;
  reg signed [11:0] value_q = 12'sd0;
  reg signed [11:0] factor_q = 12'sd0;
  reg         [4:0] multiplies_q = 5'd0;
  reg         [5:0] ends_sum_q = 6'd0;
  reg signed [24:0] sum_q = 25'sd0;

  wire signed [31:0] multiplier_o;
  wire               multiplier_co;
  wire               multiplier_accumco;
  wire               multiplier_signextout;

  wire signed [11:0] factor = gated_q ? gate_i | {less_one_q, 11'd0} : {{2{weight_i[9]}}, weight_i};
  wire signed [24:0] product = {multiplier_o[23], multiplier_o[23:0]};

  SB_MAC16 #(
    .A_SIGNED                 (1'b1),
    .B_SIGNED                 (1'b1),
    .A_REG                    (1'b1),
    .B_REG                    (1'b1),
    .TOP_8x8_MULT_REG         (1'b1),
    .BOT_8x8_MULT_REG         (1'b1),
    .PIPELINE_16x16_MULT_REG1 (1'b1),
    .PIPELINE_16x16_MULT_REG2 (1'b1),
    .TOPOUTPUT_SELECT         (2'b11),
    .BOTOUTPUT_SELECT         (2'b11)
  ) u_multiplier (
    .CLK        (clk),
    .A          ({{4{factor_q[11]}}, factor_q}),
    .B          ({{4{value_q[11]}}, value_q}),
    .CE         (1'b1),
    .C          (16'd0),
    .D          (16'd0),
    .IRSTTOP    (1'b0),
    .IRSTBOT    (1'b0),
    .ORSTTOP    (1'b0),
    .ORSTBOT    (1'b0),
    .OLOADTOP   (1'b0),
    .OLOADBOT   (1'b0),
    .ADDSUBTOP  (1'b0),
    .ADDSUBBOT  (1'b0),
    .OHOLDTOP   (1'b0),
    .OHOLDBOT   (1'b0),
    .AHOLD      (1'b0),
    .BHOLD      (1'b0),
    .CHOLD      (1'b0),
    .DHOLD      (1'b0),
    .CI         (1'b0),
    .ACCUMCI    (1'b0),
    .SIGNEXTIN  (1'b0),
    .O          (multiplier_o),
    .CO         (multiplier_co),
    .ACCUMCO    (multiplier_accumco),
    .SIGNEXTOUT (multiplier_signextout)
  );

  always @(posedge clk) begin
    gated_q <= gated_i;
    less_one_q <= less_one_i;
    value_q <= value_i;
    factor_q <= factor;
    multiplies_q <= {multiplies_q[3:0], multiplies_i};
    ends_sum_q <= {ends_sum_q[4:0], ends_sum_i};
    sum_q <= multiplies_q[4] ? (ends_sum_q[5] ? product : sum_q + product) : 25'sd0;
    if (rst) begin
      multiplies_q <= 5'd0;
      ends_sum_q <= 6'd0;
    end
  end

  assign ending_next_o = ends_sum_q[3];
  assign ending_o      = ends_sum_q[4];
  assign adding_o      = multiplies_q[4];
  assign sum_o         = sum_q;

  wire unused = &{1'b0, multiplier_o[31:24], multiplier_co, multiplier_accumco, multiplier_signextout};

endmodule

`default_nettype wire
