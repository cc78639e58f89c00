// Takes one sum a cycle, from the lanes or from outside. It shifts, adds a bias, applies the activation,
// saturates to a signed 12-bit value and writes that to the ring.
// Latency: 3 cycles. A number in a name is the cycles since the sum was taken.

`default_nettype none

module icelet_finisher (
  input  wire               clk,
  input  wire               rst,
  input  wire               done_i,
  input  wire         [1:0] last_lane_i,
  input  wire               inject_i,
  input  wire signed [21:0] injected_i,
  input  wire signed [22:0] sum0_i,
  input  wire signed [22:0] sum1_i,
  input  wire signed [22:0] sum2_i,
  input  wire               live_i,
  input  wire               inject_last_i,
  input  wire               inject_live_i,
  input  wire         [8:0] pointer_i,
  input  wire               pass_ends_i,
  output wire               value_write_o,
  output wire         [8:0] value_address_o,
  output wire signed [11:0] value_data_o
);

  reg         [1:0] left_q = 2'd0;
  reg               queued_q = 1'b0;
  reg signed [22:0] queue2_q = 23'sd0;
  reg signed [22:0] queue1_q = 23'sd0;
  reg               sums_live_q = 1'b0;
  reg signed [22:0] sum1_q = 23'sd0;
  reg               drained1_q = 1'b0;
  reg         [7:0] channel_q = 8'd0;
  reg        [22:0] channels_data_q;
  reg signed [19:0] shifted2_q = 20'sd0;
  reg signed  [9:0] bias2_q = 10'sd0;
  reg signed [18:0] rounded3_q = 19'sd0;
  reg               rectify2_q = 1'b0;
  reg               rectify3_q = 1'b0;
  reg               valid1_q = 1'b0;
  reg               write2_q = 1'b0;
  reg               write3_q = 1'b0;
  reg         [8:0] address2_q = 9'd0;
  reg         [8:0] address3_q = 9'd0;

  wire         [1:0] behind = done_i ? last_lane_i : left_q;  // The sums that wait behind the one taken.
  wire               draining = done_i | queued_q;
  wire               take = draining | inject_i;
  wire         [2:0] shift = channels_data_q[12:10];
  wire signed [19:0] shifted = $signed(sum1_q[22:3]) >>> shift;
  wire signed  [9:0] bias = channels_data_q[9:0];
  wire signed [20:0] rounded3_sum = {shifted2_q[19], shifted2_q} + {{11{bias2_q[9]}}, bias2_q};
  wire               rectify = channels_data_q[13];
  wire         [8:0] offset = channels_data_q[22:14];
  wire signed [11:0] plain = (rectify3_q & rounded3_q[18]) ? 12'sd0
      : ((&rounded3_q[18:11]) | (~|rounded3_q[18:11])) ? rounded3_q[11:0] : rounded3_q[18] ? -12'sd2048 : 12'sd2047;

  // For each sum: its bias, its shift, its activation and its place in the ring.
  (* rom_style = "block" *)
  reg [22:0] channels [0:141];
  always @(posedge clk) begin
    if (take) channels_data_q <= channels[channel_q];
  end
`ifndef SYNTHESIS
  initial channels_data_q = 23'd0;
`endif

  always @(posedge clk) begin
    queued_q <= draining & (|behind);
    left_q <= behind - 2'd1;
    if (draining) begin
      queue2_q <= sum2_i;
      queue1_q <= done_i ? sum1_i : queue2_q;
    end
    if (done_i) sums_live_q <= live_i;
    sum1_q <= done_i ? sum0_i : queued_q ? queue1_q : {injected_i[21], injected_i};
    drained1_q <= draining;
    if (pass_ends_i) channel_q <= 8'd0;
    else if (take) channel_q <= channel_q + 8'd1;

    // Shift, but keep 2 fraction bits. The bias has as many, and includes the half that rounds.
    shifted2_q <= shifted;
    bias2_q <= bias;
    rounded3_q <= rounded3_sum[20:2];
    rectify2_q <= rectify;
    rectify3_q <= rectify2_q;
    valid1_q <= take;
    write2_q <= valid1_q & (drained1_q ? sums_live_q : inject_live_i);
    write3_q <= write2_q;
    address2_q <= pointer_i + offset;
    address3_q <= address2_q;
    if (rst) begin
      queued_q <= 1'b0;
      channel_q <= 8'd0;
      valid1_q <= 1'b0;
      write2_q <= 1'b0;
      write3_q <= 1'b0;
    end
  end

  assign value_write_o   = write3_q;
  assign value_address_o = address3_q;
  assign value_data_o    = plain;

  wire unused = &{1'b0, inject_last_i, sum1_q[2:0], rounded3_sum[1:0]};

  initial begin
    channels[  0] = 23'h2a0402; channels[  1] = 23'h2a4402; channels[  2] = 23'h2a8401; channels[  3] = 23'h5728e9;
    channels[  4] = 23'h576bba; channels[  5] = 23'h57a92a; channels[  6] = 23'h57ec2f; channels[  7] = 23'h582fed;
    channels[  8] = 23'h586ffc; channels[  9] = 23'h58aea0; channels[ 10] = 23'h58ee59; channels[ 11] = 23'h592bec;
    channels[ 12] = 23'h596fcc; channels[ 13] = 23'h59aafc; channels[ 14] = 23'h59ebec; channels[ 15] = 23'h5a280a;
    channels[ 16] = 23'h5a6fc9; channels[ 17] = 23'h5aac25; channels[ 18] = 23'h5aef7b; channels[ 19] = 23'h5b2c74;
    channels[ 20] = 23'h5b6b75; channels[ 21] = 23'h5babc5; channels[ 22] = 23'h5beb60; channels[ 23] = 23'h5c2be9;
    channels[ 24] = 23'h5c6bfc; channels[ 25] = 23'h5cac5a; channels[ 26] = 23'h5cec2a; channels[ 27] = 23'h511072;
    channels[ 28] = 23'h514ca4; channels[ 29] = 23'h518ff5; channels[ 30] = 23'h51d358; channels[ 31] = 23'h521051;
    channels[ 32] = 23'h524f57; channels[ 33] = 23'h52939d; channels[ 34] = 23'h52cf6d; channels[ 35] = 23'h530f6f;
    channels[ 36] = 23'h5353a1; channels[ 37] = 23'h539030; channels[ 38] = 23'h53cc3d; channels[ 39] = 23'h242402;
    channels[ 40] = 23'h246402; channels[ 41] = 23'h24a402; channels[ 42] = 23'h24e402; channels[ 43] = 23'h252402;
    channels[ 44] = 23'h256402; channels[ 45] = 23'h25a402; channels[ 46] = 23'h25e402; channels[ 47] = 23'h262402;
    channels[ 48] = 23'h266402; channels[ 49] = 23'h26a402; channels[ 50] = 23'h26e402; channels[ 51] = 23'h512484;
    channels[ 52] = 23'h51607d; channels[ 53] = 23'h51a408; channels[ 54] = 23'h51e82a; channels[ 55] = 23'h522485;
    channels[ 56] = 23'h526404; channels[ 57] = 23'h52a7de; channels[ 58] = 23'h52e7c0; channels[ 59] = 23'h5323fc;
    channels[ 60] = 23'h536bec; channels[ 61] = 23'h53a7ae; channels[ 62] = 23'h53e7f3; channels[ 63] = 23'h5d280a;
    channels[ 64] = 23'h5d73fd; channels[ 65] = 23'h5dac09; channels[ 66] = 23'h5dec07; channels[ 67] = 23'h5e2c29;
    channels[ 68] = 23'h5e6ffe; channels[ 69] = 23'h5eaff0; channels[ 70] = 23'h5eefe8; channels[ 71] = 23'h5f2ba9;
    channels[ 72] = 23'h5f6fed; channels[ 73] = 23'h5fac05; channels[ 74] = 23'h5febfe; channels[ 75] = 23'h452402;
    channels[ 76] = 23'h456402; channels[ 77] = 23'h45a402; channels[ 78] = 23'h45e402; channels[ 79] = 23'h462402;
    channels[ 80] = 23'h466402; channels[ 81] = 23'h46a402; channels[ 82] = 23'h46e402; channels[ 83] = 23'h472402;
    channels[ 84] = 23'h476402; channels[ 85] = 23'h47a402; channels[ 86] = 23'h47e402; channels[ 87] = 23'h182806;
    channels[ 88] = 23'h186407; channels[ 89] = 23'h18a403; channels[ 90] = 23'h18e7e1; channels[ 91] = 23'h1923f9;
    channels[ 92] = 23'h196bf6; channels[ 93] = 23'h19a7f3; channels[ 94] = 23'h19e03c; channels[ 95] = 23'h1a27ee;
    channels[ 96] = 23'h1a6008; channels[ 97] = 23'h1aa402; channels[ 98] = 23'h1ae400; channels[ 99] = 23'h2d2ff4;
    channels[100] = 23'h2d6800; channels[101] = 23'h2daffc; channels[102] = 23'h2de804; channels[103] = 23'h2e2801;
    channels[104] = 23'h2e6ffd; channels[105] = 23'h2ea80b; channels[106] = 23'h2eebe7; channels[107] = 23'h2f2bf6;
    channels[108] = 23'h2f6802; channels[109] = 23'h2fabf8; channels[110] = 23'h2ff3f6; channels[111] = 23'h000402;
    channels[112] = 23'h004402; channels[113] = 23'h008402; channels[114] = 23'h00c402; channels[115] = 23'h010402;
    channels[116] = 23'h014402; channels[117] = 23'h018402; channels[118] = 23'h01c402; channels[119] = 23'h020402;
    channels[120] = 23'h024402; channels[121] = 23'h028402; channels[122] = 23'h02c402; channels[123] = 23'h2d0402;
    channels[124] = 23'h2d4402; channels[125] = 23'h2d8402; channels[126] = 23'h2dc402; channels[127] = 23'h2e0402;
    channels[128] = 23'h2e4402; channels[129] = 23'h2e8402; channels[130] = 23'h2ec402; channels[131] = 23'h2f0402;
    channels[132] = 23'h2f4402; channels[133] = 23'h2f8402; channels[134] = 23'h2fc402; channels[135] = 23'h0007fd;
    channels[136] = 23'h0043b8; channels[137] = 23'h0083db; channels[138] = 23'h00c008; channels[139] = 23'h0103ec;
    channels[140] = 23'h014019; channels[141] = 23'h01801a;
  end

endmodule

`default_nettype wire
