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
  output wire [1:0] last_lane1_o,
  output wire       gather1_o,
  output wire       conclude1_o,
  output wire       last1_o,
  output wire [3:0] channel1_o,
  output wire       read_o,
  output wire [8:0] address_o,
  output wire       in_ready_o,
  output wire       out_valid_o,
  output wire       out_last_o,
  output wire       inject_o,
  output wire       collect_o,
  output wire       inject_last_o,
  output wire [8:0] pointer_o,
  output wire       pass_ends_o,
  output wire       new_sequence_o
);

  reg [35:0] instructions_data_q;
  reg        flushed_q = 1'b0;  // The sequence has no tick after this one.
  reg        input_over_q = 1'b0;
  reg  [3:0] age_q = 4'd0;      // Ticks since the sequence began, as far as any layer looks back.
  reg  [8:0] pointer_q = 9'd0;  // The ring's pointer.
  reg        sending_q = 1'b0;  // A beat is on its way out, so the memory must not be read.
  reg  [3:0] row_q = 4'd0;
  reg  [3:0] tile_q = 4'd0;
  reg        leads_on1_q = 1'b0;
  reg  [5:0] pc_q = 6'd0;
  reg  [5:0] job_start_q = 6'd0;
  reg        live1_q = 1'b0;
  reg        multiply1_q = 1'b0;
  reg        exact1_q = 1'b0;
  reg        ends_sums1_q = 1'b0;
  reg  [1:0] last_lane1_q = 2'd0;
  reg        gather1_q = 1'b0;
  reg        conclude1_q = 1'b0;
  reg        last1_q = 1'b0;
  reg  [3:0] channel1_q = 4'd0;
  reg  [8:0] column1_q = 9'd0;
  reg        send1_q = 1'b0;
  reg        read2_q = 1'b0;
  reg  [8:0] address2_q = 9'd0;
  reg        send2_q = 1'b0;
  reg        out_valid_q = 1'b0;
  reg        landed_q = 1'b0;
  reg        out_last_q = 1'b0;
  reg        new_sequence_q = 1'b0;

  wire       free = !sending_q;
  wire       receive = instructions_data_q[0];
  wire       wants_beat = receive & !input_over_q;
  wire       issue = free & (in_valid_i | !wants_beat);
  wire [3:0] last_row = instructions_data_q[14:11];
  wire       row_is_last = row_q == last_row;
  wire       fetch = rst | (issue & row_is_last);
  wire       guarded = instructions_data_q[10];
  wire       ends_pass = guarded & !leads_on1_q;
  wire       ends_run = instructions_data_q[6];
  wire [3:0] last_tile = instructions_data_q[18:15];
  wire       tile_is_last = tile_q == last_tile;
  wire       ends_job = ends_run & tile_is_last;
  wire [5:0] next_pc = (rst | ends_pass) ? 6'd0 : (ends_run & !ends_job) ? job_start_q : pc_q + 6'd1;
  wire       multiply = instructions_data_q[1];
  wire       send = instructions_data_q[2];
  wire       collect = instructions_data_q[5];
  wire       run_ends = issue & row_is_last & ends_run;
  wire       pass_ends = free & row_is_last & ends_pass;
  wire       input_ends = free & wants_beat & in_valid_i & in_last_i;
  wire       sequence_ends = pass_ends & flushed_q;
  wire       ended = input_over_q;  // This is the tick of the last input step, or a later one.
  wire       closing = ended & (1'b0 == 1'b0);
  wire [3:0] next_age = age_q + {3'd0, ~&age_q};
  wire [8:0] next_pointer = pointer_q + 9'd12;
  wire       last_result = closing;
  wire       tile_ends = run_ends;
  wire       stage = instructions_data_q[8];
  wire [3:0] from = instructions_data_q[35:32];
  wire [3:0] until_ = from;
  wire       exact = stage;
  wire       ends_sums = instructions_data_q[7];
  wire [1:0] last_tiles_last_lane = instructions_data_q[22:21];
  wire [1:0] last_lane = instructions_data_q[20:19];
  wire       gather = instructions_data_q[3];
  wire       conclude = instructions_data_q[4];
  wire       by_channel = instructions_data_q[9];
  wire [8:0] offset = instructions_data_q[31:23];
  wire       leaves = landed_q & (out_ready_i | !out_valid_q);

  // The taps of every layer, and the pauses between them.
  (* rom_style = "block" *)
  reg [35:0] instructions [0:38];
  always @(posedge clk) begin
    if (fetch) instructions_data_q <= instructions[next_pc];
  end
`ifndef SYNTHESIS
  initial instructions_data_q = 36'd0;
`endif

  always @(posedge clk) begin
    if (sequence_ends) input_over_q <= 1'b0;
    else if (input_ends) input_over_q <= 1'b1;
    flushed_q <= closing;
    if (sequence_ends) age_q <= 4'd0;
    else if (pass_ends) age_q <= next_age;
    if (sequence_ends) pointer_q <= 9'd0;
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
    gather1_q <= issue & gather;
    conclude1_q <= issue & conclude;
    last1_q <= row_is_last;
    channel1_q <= by_channel ? tile_q : row_q;
    column1_q <= pointer_q + offset;
    send1_q <= issue & send;
    read2_q <= live1_q & (multiply1_q | gather1_q | send1_q);
    address2_q <= column1_q + {5'd0, channel1_q};

    // A beat goes out straight from the memory's read register.
    send2_q <= send1_q;
    landed_q <= send2_q | (landed_q & !leaves);
    out_valid_q <= (send2_q & read2_q) | (out_valid_q & !leaves);
    sending_q <= (issue & send) | (sending_q & !leaves);
    if (free) out_last_q <= row_is_last & closing;
    new_sequence_q <= sequence_ends | rst;
    if (rst) begin
      input_over_q <= 1'b0;
      age_q <= 4'd0;
      pointer_q <= 9'd0;
      sending_q <= 1'b0;
      row_q <= 4'd0;
      tile_q <= 4'd0;
      job_start_q <= 6'd0;
      multiply1_q <= 1'b0;
      ends_sums1_q <= 1'b0;
      gather1_q <= 1'b0;
      conclude1_q <= 1'b0;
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
  assign gather1_o      = gather1_q;
  assign conclude1_o    = conclude1_q;
  assign last1_o        = last1_q;
  assign channel1_o     = channel1_q;
  assign read_o         = read2_q;
  assign address_o      = address2_q;
  assign in_ready_o     = free & wants_beat;
  assign out_valid_o    = out_valid_q;
  assign out_last_o     = out_last_q;
  assign inject_o       = issue & (receive | collect);
  assign collect_o      = collect;
  assign inject_last_o  = row_is_last;
  assign pointer_o      = pointer_q;
  assign pass_ends_o    = pass_ends;
  assign new_sequence_o = new_sequence_q;

  wire unused = &{1'b0, until_};

  initial begin
    instructions[ 0] = 36'h000001041; instructions[ 1] = 36'h248519002;
    instructions[ 2] = 36'h14e519002; instructions[ 3] = 36'h0545190c2;
    instructions[ 4] = 36'h2a251d802; instructions[ 5] = 36'h1a851d802;
    instructions[ 6] = 36'h0ae51d8c2; instructions[ 7] = 36'h0545190c2;
    instructions[ 8] = 36'h000000840; instructions[ 9] = 36'h0a2058202;
    instructions[10] = 36'h0b40582c2; instructions[11] = 36'h43051d802;
    instructions[12] = 36'h23c51d802; instructions[13] = 36'h04851d8c2;
    instructions[14] = 36'h48a51d802; instructions[15] = 36'h29651d802;
    instructions[16] = 36'h0a251d8c2; instructions[17] = 36'h000000040;
    instructions[18] = 36'h048058202; instructions[19] = 36'h0ba0582c2;
    instructions[20] = 36'h85a51d802; instructions[21] = 36'h47251d802;
    instructions[22] = 36'h08a51d8c2; instructions[23] = 36'h80051d802;
    instructions[24] = 36'h41851d802; instructions[25] = 36'h03051d8c2;
    instructions[26] = 36'h0b4058202; instructions[27] = 36'h0ba058202;
    instructions[28] = 36'h05a0582c2; instructions[29] = 36'h000005808;
    instructions[30] = 36'h000001040; instructions[31] = 36'h000000d40;
    instructions[32] = 36'h000058210; instructions[33] = 36'h00005f800;
    instructions[34] = 36'h000058260; instructions[35] = 36'h05a1159c2;
    instructions[36] = 36'h000002040; instructions[37] = 36'h000003044;
    instructions[38] = 36'h000000c40;
  end

endmodule

`default_nettype wire
