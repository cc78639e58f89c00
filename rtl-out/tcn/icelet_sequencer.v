// Steps through the instructions, and issues one row a cycle.
// A tick is an input step, or one of the few after `tlast` that flush the layers that look ahead.
// A pass runs every job for a block of ticks.
// A job repeats a run of instructions for each tile of output channels, and within a tile for each tick.
// An instruction is one tap, and a row one input channel.
// A number in a name is the cycles since the row's issue.

`default_nettype none

module icelet_sequencer (
  input  wire       clk,
  input  wire       rst,
  input  wire       in_valid_i,
  input  wire       in_last_i,
  input  wire       out_ready_i,
  output wire       live1_o,
  output wire       multiply1_o,
  output wire       exact1_o,
  output wire       ends_sums1_o,
  output wire       last_lane1_o,
  output wire       last1_o,
  output wire [3:0] channel1_o,
  output wire       read_o,
  output wire [9:0] address_o,
  output wire       in_ready_o,
  output wire       out_valid_o,
  output wire       out_last_o,
  output wire       inject_o,
  output wire       inject_last_o,
  output wire [9:0] pointer_o,
  output wire       pass_ends_o,
  output wire       new_sequence_o
);

  reg [32:0] instructions_data_q;
  reg        flushed_q = 1'b0;   // The sequence has no tick after this one.
  reg        input_over_q = 1'b0;
  reg  [4:0] age_q = 5'd0;       // Ticks since the sequence began, as far as any layer looks back.
  reg  [9:0] pointer_q = 10'd0;  // The ring's pointer.
  reg        sending_q = 1'b0;   // A beat is on its way out, so the memory must not be read.
  reg  [3:0] row_q = 4'd0;
  reg  [3:0] tile_q = 4'd0;
  reg        leads_on1_q = 1'b0;
  reg  [4:0] pc_q = 5'd0;
  reg  [4:0] job_start_q = 5'd0;
  reg        live1_q = 1'b0;
  reg        multiply1_q = 1'b0;
  reg        exact1_q = 1'b0;
  reg        ends_sums1_q = 1'b0;
  reg        last_lane1_q = 1'b0;
  reg        last1_q = 1'b0;
  reg  [3:0] channel1_q = 4'd0;
  reg  [9:0] column1_q = 10'd0;
  reg        send1_q = 1'b0;
  reg        read2_q = 1'b0;
  reg  [9:0] address2_q = 10'd0;
  reg        send2_q = 1'b0;
  reg        out_valid_q = 1'b0;
  reg        landed_q = 1'b0;
  reg        out_last_q = 1'b0;
  reg        new_sequence_q = 1'b0;

  wire       free = !sending_q;
  wire       receive = instructions_data_q[0];
  wire       wants_beat = receive & !input_over_q;
  wire       issue = free & (in_valid_i | !wants_beat);
  wire [3:0] last_row = instructions_data_q[11:8];
  wire       row_is_last = row_q == last_row;
  wire       fetch = rst | (issue & row_is_last);
  wire       guarded = instructions_data_q[7];
  wire       ends_pass = guarded & !leads_on1_q;
  wire       ends_run = instructions_data_q[3];
  wire [3:0] last_tile = instructions_data_q[15:12];
  wire       tile_is_last = tile_q == last_tile;
  wire       ends_job = ends_run & tile_is_last;
  wire [4:0] next_pc = (rst | ends_pass) ? 5'd0 : (ends_run & !ends_job) ? job_start_q : pc_q + 5'd1;
  wire       multiply = instructions_data_q[1];
  wire       send = instructions_data_q[2];
  wire       run_ends = issue & row_is_last & ends_run;
  wire       pass_ends = free & row_is_last & ends_pass;
  wire       input_ends = free & wants_beat & in_valid_i & in_last_i;
  wire       sequence_ends = pass_ends & flushed_q;
  wire       ended = input_over_q;  // This is the tick of the last input step, or a later one.
  wire       closing = ended & (1'b0 == 1'b0);
  wire [4:0] next_age = age_q + {4'd0, ~&age_q};
  wire [9:0] next_pointer = pointer_q + 10'd16;
  wire       last_result = closing;
  wire       tile_ends = run_ends;
  wire       stage = instructions_data_q[5];
  wire [4:0] from = instructions_data_q[32:28];
  wire [4:0] until_ = from;
  wire       exact = stage;
  wire       ends_sums = instructions_data_q[4];
  wire       last_tiles_last_lane = instructions_data_q[17];
  wire       last_lane = instructions_data_q[16];
  wire       by_channel = instructions_data_q[6];
  wire [9:0] offset = instructions_data_q[27:18];
  wire       leaves = landed_q & (out_ready_i | !out_valid_q);

  // The taps of every layer, and the pauses between them.
  (* rom_style = "block" *)
  reg [32:0] instructions [0:23];
  always @(posedge clk) begin
    if (fetch) instructions_data_q <= instructions[next_pc];
  end
`ifndef SYNTHESIS
  initial instructions_data_q = 33'd0;
`endif

  always @(posedge clk) begin
    if (sequence_ends) input_over_q <= 1'b0;
    else if (input_ends) input_over_q <= 1'b1;
    flushed_q <= closing;
    if (sequence_ends) age_q <= 5'd0;
    else if (pass_ends) age_q <= next_age;
    if (sequence_ends) pointer_q <= 10'd0;
    else if (pass_ends) pointer_q <= next_pointer;

    // The loops, from the inside out: rows, instructions, ticks, tiles, jobs.
    if (issue) row_q <= row_is_last ? 4'd0 : row_q + 4'd1;
    if (tile_ends) tile_q <= tile_is_last ? 4'd0 : tile_q + 4'd1;
    leads_on1_q <= stage ? last_result : 1'b0;
    if (fetch) pc_q <= next_pc;
    if (run_ends & ends_job) job_start_q <= next_pc;

    // Describe the row, and find the word that it reads.
    live1_q <= age_q >= from;
    multiply1_q <= issue & multiply;
    exact1_q <= exact;
    ends_sums1_q <= issue & row_is_last & ends_sums;
    last_lane1_q <= tile_is_last ? last_tiles_last_lane : last_lane;
    last1_q <= row_is_last;
    channel1_q <= by_channel ? tile_q : row_q;
    column1_q <= pointer_q + offset;
    send1_q <= issue & send;
    read2_q <= live1_q & (multiply1_q | send1_q);
    address2_q <= column1_q + {6'd0, channel1_q};

    // A beat goes out straight from the memory's read register.
    send2_q <= send1_q;
    landed_q <= send2_q | (landed_q & !leaves);
    out_valid_q <= (send2_q & read2_q) | (out_valid_q & !leaves);
    sending_q <= (issue & send) | (sending_q & !leaves);
    if (free) out_last_q <= row_is_last & closing;
    new_sequence_q <= sequence_ends | rst;
    if (rst) begin
      input_over_q <= 1'b0;
      age_q <= 5'd0;
      pointer_q <= 10'd0;
      sending_q <= 1'b0;
      row_q <= 4'd0;
      tile_q <= 4'd0;
      job_start_q <= 5'd0;
      multiply1_q <= 1'b0;
      ends_sums1_q <= 1'b0;
      send1_q <= 1'b0;
      read2_q <= 1'b0;
      send2_q <= 1'b0;
      out_valid_q <= 1'b0;
      landed_q <= 1'b0;
    end
  end

  assign live1_o        = live1_q;
  assign multiply1_o    = multiply1_q;
  assign exact1_o       = exact1_q;
  assign ends_sums1_o   = ends_sums1_q;
  assign last_lane1_o   = last_lane1_q;
  assign last1_o        = last1_q;
  assign channel1_o     = channel1_q;
  assign read_o         = read2_q;
  assign address_o      = address2_q;
  assign in_ready_o     = free & wants_beat;
  assign out_valid_o    = out_valid_q;
  assign out_last_o     = out_last_q;
  assign inject_o       = issue & receive;
  assign inject_last_o  = row_is_last;
  assign pointer_o      = pointer_q;
  assign pass_ends_o    = pass_ends;
  assign new_sequence_o = new_sequence_q;

  wire unused = &{1'b0, until_};

  initial begin
    instructions[ 0] = 33'h000000209; instructions[ 1] = 33'h020037202;
    instructions[ 2] = 33'h010437202; instructions[ 3] = 33'h00083721a;
    instructions[ 4] = 33'h044c37f02; instructions[ 5] = 33'h025437f02;
    instructions[ 6] = 33'h005c37f1a; instructions[ 7] = 33'h005c0f042;
    instructions[ 8] = 33'h00000f05a; instructions[ 9] = 33'h086037f02;
    instructions[10] = 33'h047037f02; instructions[11] = 33'h008037f1a;
    instructions[12] = 33'h00800f042; instructions[13] = 33'h00000f05a;
    instructions[14] = 33'h100c37f02; instructions[15] = 33'h082c37f02;
    instructions[16] = 33'h004c37f1a; instructions[17] = 33'h004c0f042;
    instructions[18] = 33'h00000f05a; instructions[19] = 33'h000000aa8;
    instructions[20] = 33'h006013f3a; instructions[21] = 33'h000000408;
    instructions[22] = 33'h00000060c; instructions[23] = 33'h000000188;
  end

endmodule

`default_nettype wire
