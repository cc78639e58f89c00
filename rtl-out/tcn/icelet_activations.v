// Every layer's recent steps, as signed 12-bit values in one ring. A step is a column of 12 words, and a
// pointer moves
// on a column at each tick, so a step of a given layer and age is always at the same distance from it.
// Latency: 1 cycle.

`default_nettype none

module icelet_activations (
  input  wire               clk,
  input  wire               value_write_i,
  input  wire         [8:0] value_address_i,
  input  wire signed [11:0] value_data_i,
  input  wire               read_i,
  input  wire         [8:0] address_i,
  output wire signed [11:0] value_o
);

  reg [11:0] ring_data_q;

  // The ring buffers.
  (* ram_style = "block", no_rw_check *)
  reg [11:0] ring [0:511];
  always @(posedge clk) begin
    if (value_write_i) ring[value_address_i] <= value_data_i;
    if (read_i) ring_data_q <= ring[address_i];
  end
`ifndef SYNTHESIS
  initial ring_data_q = 12'd0;
`endif

  assign value_o = ring_data_q;

  initial begin : clear_ring
    integer word_index;
    for (word_index = 511; word_index >= 0; word_index = word_index - 1) ring[word_index] = 12'd0;
  end

endmodule

`default_nettype wire
