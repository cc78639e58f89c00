// Multiplies and accumulates. `add` and `restart` come 3 cycles after the operands.

`default_nettype none

module icelet_lane (
  input  wire               clk,
  input  wire               rst,
  input  wire         [7:0] weight_i,
  input  wire               add_i,
  input  wire               restart_i,
  input  wire               value_negative_i,
  input  wire               value_nonzero_i,
  input  wire        [13:0] value_log_i,
  input  wire signed [11:0] value_i,
  input  wire               exact_i,
  output wire signed [22:0] sum_o
);

  reg signed [22:0] sum_q = 23'sd0;

  wire signed [18:0] mitchell_product;
  wire               mitchell_carry;
  wire               mitchell_nonzero;
  wire signed [31:0] dsp_o;
  wire               dsp_co;
  wire               dsp_accumco;
  wire               dsp_signextout;

  wire signed [19:0] product = exact_i ? dsp_o[19:0] : {mitchell_product[18], mitchell_product};
  wire signed [23:0] total = {restart_i ? 23'sd0 : sum_q, !exact_i & mitchell_carry}
      + {{{3{product[19]}}, product}, !exact_i & mitchell_carry};

  icelet_mitchell u_mitchell (
    .clk          (clk),
    .a_negative_i (value_negative_i),
    .a_nonzero_i  (value_nonzero_i),
    .a_log_i      (value_log_i),
    .b_negative_i (weight_i[7]),
    .b_nonzero_i  (|weight_i[6:4]),
    .b_log_i      (weight_i[6:0]),
    .product_o    (mitchell_product),
    .carry_o      (mitchell_carry),
    .nonzero_o    (mitchell_nonzero)
  );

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
  ) u_dsp (
    .CLK        (clk),
    .A          ({{8{weight_i[7]}}, weight_i}),
    .B          ({{4{value_i[11]}}, value_i}),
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
    .O          (dsp_o),
    .CO         (dsp_co),
    .ACCUMCO    (dsp_accumco),
    .SIGNEXTOUT (dsp_signextout)
  );

  always @(posedge clk) begin
    if (restart_i & !(add_i & (exact_i | mitchell_nonzero))) sum_q <= 23'sd0;
    else if (add_i & (exact_i | mitchell_nonzero)) sum_q <= total[23:1];
    if (rst) sum_q <= 23'sd0;
  end

  assign sum_o = sum_q;

  wire unused = &{1'b0, dsp_o[31:20], dsp_co, dsp_accumco, dsp_signextout, total[0]};

endmodule

`default_nettype wire
