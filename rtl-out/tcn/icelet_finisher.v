// Takes one sum a cycle, from the lanes or from outside. It shifts, adds a bias, applies the activation,
// saturates to a signed 12-bit value and writes that to the ring.
// Latency: 3 cycles. A number in a name is the cycles since the sum was taken.

`default_nettype none

module icelet_finisher (
  input  wire               clk,
  input  wire               rst,
  input  wire               done_i,
  input  wire               last_lane_i,
  input  wire               inject_i,
  input  wire signed [21:0] injected_i,
  input  wire signed [23:0] sum0_i,
  input  wire signed [23:0] sum1_i,
  input  wire               live_i,
  input  wire               inject_last_i,
  input  wire               inject_live_i,
  input  wire         [9:0] pointer_i,
  input  wire               pass_ends_i,
  output wire               value_write_o,
  output wire         [9:0] value_address_o,
  output wire signed [11:0] value_data_o
);

  reg               left_q = 1'b0;
  reg               queued_q = 1'b0;
  reg signed [23:0] queue1_q = 24'sd0;
  reg               sums_live_q = 1'b0;
  reg signed [23:0] sum1_q = 24'sd0;
  reg               drained1_q = 1'b0;
  reg         [6:0] channel_q = 7'd0;
  reg        [25:0] channels_data_q;
  reg signed [19:0] shifted2_q = 20'sd0;
  reg signed [11:0] bias2_q = 12'sd0;
  reg signed [18:0] rounded3_q = 19'sd0;
  reg               rectify2_q = 1'b0;
  reg               rectify3_q = 1'b0;
  reg               valid1_q = 1'b0;
  reg               write2_q = 1'b0;
  reg               write3_q = 1'b0;
  reg         [9:0] address2_q = 10'd0;
  reg         [9:0] address3_q = 10'd0;

  wire               behind = done_i ? last_lane_i : left_q;  // The sums that wait behind the one taken.
  wire               draining = done_i | queued_q;
  wire               take = draining | inject_i;
  wire         [2:0] shift = channels_data_q[14:12];
  wire signed [19:0] shifted = $signed(sum1_q[23:4]) >>> shift;
  wire signed [11:0] bias = channels_data_q[11:0];
  wire signed [20:0] rounded3_sum = {shifted2_q[19], shifted2_q} + {{9{bias2_q[11]}}, bias2_q};
  wire               rectify = channels_data_q[15];
  wire         [9:0] offset = channels_data_q[25:16];
  wire signed [11:0] plain = (rectify3_q & rounded3_q[18]) ? 12'sd0
      : ((&rounded3_q[18:11]) | (~|rounded3_q[18:11])) ? rounded3_q[11:0] : rounded3_q[18] ? -12'sd2048 : 12'sd2047;

  // For each sum: its bias, its shift, its activation and its place in the ring.
  (* rom_style = "block" *)
  reg [25:0] channels [0:121];
  always @(posedge clk) begin
    if (take) channels_data_q <= channels[channel_q];
  end
`ifndef SYNTHESIS
  initial channels_data_q = 26'd0;
`endif

  always @(posedge clk) begin
    queued_q <= draining & behind;
    left_q <= behind - 1'b1;
    if (draining) queue1_q <= sum1_i;
    if (done_i) sums_live_q <= live_i;
    sum1_q <= done_i ? sum0_i : queued_q ? queue1_q : {{2{injected_i[21]}}, injected_i};
    drained1_q <= draining;
    if (pass_ends_i) channel_q <= 7'd0;
    else if (take) channel_q <= channel_q + 7'd1;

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
      channel_q <= 7'd0;
      valid1_q <= 1'b0;
      write2_q <= 1'b0;
      write3_q <= 1'b0;
    end
  end

  assign value_write_o   = write3_q;
  assign value_address_o = address3_q;
  assign value_data_o    = plain;

  wire unused = &{1'b0, inject_last_i, sum1_q[3:0], rounded3_sum[1:0]};

  initial begin
    channels[  0] = 26'h0200002; channels[  1] = 26'h0210002;
    channels[  2] = 26'h0220002; channels[  3] = 26'h170afca;
    channels[  4] = 26'h1719ef0; channels[  5] = 26'h172a0d9;
    channels[  6] = 26'h173aecb; channels[  7] = 26'h174aeef;
    channels[  8] = 26'h175ae71; channels[  9] = 26'h176afd2;
    channels[ 10] = 26'h177ad6c; channels[ 11] = 26'h178a012;
    channels[ 12] = 26'h179bf4b; channels[ 13] = 26'h17ab15d;
    channels[ 14] = 26'h17bae0b; channels[ 15] = 26'h17ca033;
    channels[ 16] = 26'h17dabcf; channels[ 17] = 26'h17eafd7;
    channels[ 18] = 26'h17f9113; channels[ 19] = 26'h000802f;
    channels[ 20] = 26'h0019fc7; channels[ 21] = 26'h00290e9;
    channels[ 22] = 26'h0039fb4; channels[ 23] = 26'h0049fb5;
    channels[ 24] = 26'h00590da; channels[ 25] = 26'h0069069;
    channels[ 26] = 26'h007bfd0; channels[ 27] = 26'h008a08e;
    channels[ 28] = 26'h0099f2e; channels[ 29] = 26'h00a9036;
    channels[ 30] = 26'h00bcfb0; channels[ 31] = 26'h00c908e;
    channels[ 32] = 26'h00d9ff2; channels[ 33] = 26'h00ebfc6;
    channels[ 34] = 26'h00fbfd0; channels[ 35] = 26'h2000002;
    channels[ 36] = 26'h2010002; channels[ 37] = 26'h2020002;
    channels[ 38] = 26'h2031002; channels[ 39] = 26'h2040002;
    channels[ 40] = 26'h2050002; channels[ 41] = 26'h2060002;
    channels[ 42] = 26'h2070002; channels[ 43] = 26'h2080002;
    channels[ 44] = 26'h2090002; channels[ 45] = 26'h20a0002;
    channels[ 46] = 26'h20b0002; channels[ 47] = 26'h20c0002;
    channels[ 48] = 26'h20d0002; channels[ 49] = 26'h20e0002;
    channels[ 50] = 26'h20f0002; channels[ 51] = 26'h000a016;
    channels[ 52] = 26'h001bfed; channels[ 53] = 26'h002a020;
    channels[ 54] = 26'h003cffa; channels[ 55] = 26'h004b005;
    channels[ 56] = 26'h0059ff2; channels[ 57] = 26'h006901c;
    channels[ 58] = 26'h007bfdd; channels[ 59] = 26'h0088091;
    channels[ 60] = 26'h009afc1; channels[ 61] = 26'h00a9039;
    channels[ 62] = 26'h00b9fef; channels[ 63] = 26'h00cbfe3;
    channels[ 64] = 26'h00d902f; channels[ 65] = 26'h00eb005;
    channels[ 66] = 26'h00fbfdf; channels[ 67] = 26'h1300002;
    channels[ 68] = 26'h1310002; channels[ 69] = 26'h1321002;
    channels[ 70] = 26'h1330002; channels[ 71] = 26'h1341002;
    channels[ 72] = 26'h1351002; channels[ 73] = 26'h1361002;
    channels[ 74] = 26'h1371002; channels[ 75] = 26'h1381002;
    channels[ 76] = 26'h1391002; channels[ 77] = 26'h13a1002;
    channels[ 78] = 26'h13b1002; channels[ 79] = 26'h13c0002;
    channels[ 80] = 26'h13d0002; channels[ 81] = 26'h13e1002;
    channels[ 82] = 26'h13f1002; channels[ 83] = 26'h0008021;
    channels[ 84] = 26'h001900b; channels[ 85] = 26'h002afef;
    channels[ 86] = 26'h003901b; channels[ 87] = 26'h004901f;
    channels[ 88] = 26'h0059ffd; channels[ 89] = 26'h0069009;
    channels[ 90] = 26'h007a002; channels[ 91] = 26'h008afef;
    channels[ 92] = 26'h0099fd3; channels[ 93] = 26'h00a9ff5;
    channels[ 94] = 26'h00b9011; channels[ 95] = 26'h00cafeb;
    channels[ 96] = 26'h00d801c; channels[ 97] = 26'h00eaff5;
    channels[ 98] = 26'h00faffe; channels[ 99] = 26'h1800002;
    channels[100] = 26'h1810002; channels[101] = 26'h1820002;
    channels[102] = 26'h1830002; channels[103] = 26'h1840002;
    channels[104] = 26'h1850002; channels[105] = 26'h1860002;
    channels[106] = 26'h1870002; channels[107] = 26'h1880002;
    channels[108] = 26'h1890002; channels[109] = 26'h18a0002;
    channels[110] = 26'h18b0002; channels[111] = 26'h18c0002;
    channels[112] = 26'h18d0002; channels[113] = 26'h18e0002;
    channels[114] = 26'h18f0002; channels[115] = 26'h0001fff;
    channels[116] = 26'h0011020; channels[117] = 26'h0020fca;
    channels[118] = 26'h0031fec; channels[119] = 26'h0041fe2;
    channels[120] = 26'h005102a; channels[121] = 26'h0061012;
  end

endmodule

`default_nettype wire
