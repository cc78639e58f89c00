// Steps through the program. An instruction takes a cycle for each column, and a run of them repeats for each
// row of a vector.
// The core runs `start`, then `step` until the input's tlast, then `head`, and begins again. A prime marks a
// vector of the previous step.
//
//     0 step  take x[3]
//     1       wait 1
//     2       sum += W[12x3] x
//     3       sum += W[12x12] v4'        v0 = sigmoid(sum >> 8), in gru1
//     4       sum += W[12x3] x
//     5       sum += W[12x12] v4'        v1 = sigmoid(sum >> 8), in gru1
//     6       sum += W[12x12] v4'        v2 = linear(sum >> 14), in gru1
//     7       sum += W[12x3] x
//     8       sum += v1 * v2             v3 = tanh(sum >> 8), in gru1
//     9       sum += v0 * v4'
//    10       sum += (v0 - 1) * v3       v4 = linear(sum >> 11), in gru1
//    11       sum += W[12x12] v9'
//    12       sum += W[12x12] v4         v5 = sigmoid(sum >> 11), in gru2
//    13       sum += W[12x12] v9'
//    14       sum += W[12x12] v4         v6 = sigmoid(sum >> 11), in gru2
//    15       sum += W[12x12] v9'        v7 = linear(sum >> 11), in gru2
//    16       sum += W[12x12] v4
//    17       sum += v6 * v7             v8 = tanh(sum >> 11), in gru2
//    18       sum += v5 * v9'
//    19       sum += (v5 - 1) * v8       v9 = linear(sum >> 11), in gru2
//    20 head  sum += W[7x12] v9          v10 = linear(sum >> 11), in dense
//    21       send v10[7]
//    22 start set v4[12] to its initial value
//    23       set v9[12] to its initial value

`default_nettype none

module icelet_sequencer (
  input  wire       clk,
  input  wire       rst,
  input  wire       entry_is_busy_i,
  input  wire       input_valid_i,
  input  wire       input_last_i,
  input  wire       output_ready_i,
  output wire       value_read_o,
  output wire [7:0] value_address_o,
  output wire       gate_read_o,
  output wire [5:0] gate_address_o,
  output wire       less_one_o,
  output wire       weighted_o,
  output wire       multiplies_o,
  output wire       ends_sum_o,
  output wire       restart_o,
  output wire       input_ready_o,
  output wire [7:0] input_address_o,
  output wire       output_valid_o,
  output wire       output_last_o
);

  reg [41:0] instructions_data_q;
  reg        offering_q = 1'b0;  // An output beat waits in the RAM's read register.
  reg  [3:0] column_q = 4'd0;
  reg        column_reached_last_q = 1'b0;
  reg  [3:0] row_q = 4'd0;
  reg        row_reached_last_q = 1'b0;
  reg        is_final_q = 1'b0;  // This step's input had tlast.
  reg        bank_q = 1'b0;      // The bank that this step writes.
  reg        output_last_q = 1'b0;

  wire       running = !offering_q;
  wire       is_input = instructions_data_q[0];                // Each row takes a beat.
  wire       input_ready = running & is_input & !entry_is_busy_i;
  wire       advance = running & (!is_input | (input_valid_i & !entry_is_busy_i));
  wire       one_column = instructions_data_q[9];              // It takes one cycle.
  wire       last_column = one_column | column_reached_last_q;
  wire       done = advance & last_column;                     // The instruction ends.
  wire       fetch = rst | done;
  wire       ends_step = instructions_data_q[11];              // A step follows, unless the sequence is over.
  wire       one_row = instructions_data_q[10];                // There is one row.
  wire       last_row = one_row | row_reached_last_q;
  wire       at_end = ends_step & last_row;
  wire [4:0] onward = instructions_data_q[36:32];              // The next instruction in the last row.
  wire [4:0] again = instructions_data_q[41:37];               // The next instruction in any other row.
  wire [4:0] fetch_address = rst ? 5'd22 : (at_end & !is_final_q) ? 5'd0 : last_row ? onward : again;
  wire       is_output = instructions_data_q[1];               // Each row sends a beat.
  wire       is_weighted = instructions_data_q[2];             // Each cycle multiplies by a weight.
  wire       is_gated = instructions_data_q[3];                // Each row multiplies by a gate.
  wire       less_one = instructions_data_q[4];                // 1.0 is taken from the gate.
  wire       by_column = instructions_data_q[5];               // The column picks the value, and not the row.
  wire       value_is_state = instructions_data_q[6];          // The value is the previous step's.
  wire       ends_row = instructions_data_q[7];                // It is the row's last instruction.
  wire       ends_sum = instructions_data_q[8];                // It ends a row that has a result.
  wire [3:0] column_before_last = instructions_data_q[15:12];  // The columns, less two.
  wire [3:0] row_before_last = instructions_data_q[19:16];     // The rows, less two.
  wire [6:0] value_base = instructions_data_q[26:20];          // Where the values begin.
  wire [4:0] gate_base = instructions_data_q[31:27];           // Where the gates begin.
  wire       step_ends = running & last_column & at_end;
  wire       restart = step_ends & !is_final_q;
  wire       sends = running & is_output;
  wire       multiplies = running & (is_weighted | is_gated);

  // The program above.
  (* rom_style = "block" *)
  reg [41:0] instructions [0:23];
  always @(posedge clk) begin
    if (fetch) instructions_data_q <= instructions[fetch_address];
  end
`ifndef SYNTHESIS
  initial instructions_data_q = 42'd0;
`endif

  always @(posedge clk) begin
    if (running) begin
      column_q <= last_column ? 4'd0 : column_q + 4'd1;
      column_reached_last_q <= !last_column & (column_q == column_before_last);
    end
    if (done & ends_row) begin
      row_q <= last_row ? 4'd0 : row_q + 4'd1;
      row_reached_last_q <= !last_row & (row_q == row_before_last);
    end

    // A step swaps the banks and runs again, unless its input ended the sequence.
    if (input_ready & input_valid_i) is_final_q <= input_last_i;
    else if (step_ends) is_final_q <= 1'b0;
    if (restart) bank_q <= !bank_q;

    // An output beat takes a cycle to read and at least one to send.
    offering_q <= sends | (offering_q & !output_ready_i);
    if (sends) output_last_q <= last_row;
    if (rst) begin
      offering_q <= 1'b0;
      column_q <= 4'd0;
      column_reached_last_q <= 1'b0;
      row_q <= 4'd0;
      row_reached_last_q <= 1'b0;
      is_final_q <= 1'b0;
      bank_q <= 1'b0;
    end
  end

  assign value_read_o    = multiplies | sends;
  assign value_address_o = {value_base | {3'd0, by_column ? column_q : row_q}, bank_q ^ value_is_state};
  assign gate_read_o     = running & is_gated;
  assign gate_address_o  = {gate_base | {1'b0, row_q}, bank_q};
  assign less_one_o      = less_one;
  assign weighted_o      = running & is_weighted;
  assign multiplies_o    = multiplies;
  assign ends_sum_o      = running & last_column & ends_sum;
  assign restart_o       = restart;
  assign input_ready_o   = input_ready;
  assign input_address_o = {3'd0, {row_q, bank_q}};
  assign output_valid_o  = offering_q;
  assign output_last_o   = output_last_q;

  initial begin
    instructions[ 0] = 42'h00100010281; instructions[ 1] = 42'h04200000600;
    instructions[ 2] = 42'h063000a1024; instructions[ 3] = 42'h044030aa1e4;
    instructions[ 4] = 42'h0a5000a1024; instructions[ 5] = 42'h086030aa1e4;
    instructions[ 6] = 42'h0c7030aa1e4; instructions[ 7] = 42'h108000a1024;
    instructions[ 8] = 42'h0e9810a0388; instructions[ 9] = 42'h14a030a0248;
    instructions[10] = 42'h12b020a0398; instructions[11] = 42'h18c040aa064;
    instructions[12] = 42'h16d030aa1a4; instructions[13] = 42'h1ce040aa064;
    instructions[14] = 42'h1af030aa1a4; instructions[15] = 42'h1f0040aa1e4;
    instructions[16] = 42'h231030aa024; instructions[17] = 42'h212810a0388;
    instructions[18] = 42'h273040a0248; instructions[19] = 42'h254020a0b98;
    instructions[20] = 42'h2950405a1a4; instructions[21] = 42'h2b600850282;
    instructions[22] = 42'h2d7000a0380; instructions[23] = 42'h2e0000a0b80;
  end

endmodule

`default_nettype wire
