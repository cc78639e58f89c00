// Finishes each row in five stages: add its bias; shift; saturate, and read the tanh table; pick; write.
// An input beat enters the third stage when no row does, to be saturated and written.

`default_nettype none

module icelet_results (
  input  wire               clk,
  input  wire               rst,
  input  wire signed [24:0] sum_i,
  input  wire               ending_i,
  input  wire signed [15:0] beat_i,
  input  wire               taking_i,
  input  wire         [7:0] beat_address_i,
  input  wire               restart_i,
  input  wire               adding_i,
  output wire               to_values_o,
  output wire               to_gates_o,
  output wire         [7:0] address_o,
  output wire signed [11:0] data_o,
  output wire               computed_o,
  output wire               entry_is_busy_o
);

  reg         [6:0] restart_q = 7'd0;
  reg         [1:0] row_in_stage_q = 2'd0;
  reg         [4:0] computed_q = 5'd0;
  reg         [7:0] pointer_q = 8'd0;
  reg        [29:0] rows_data_q;
  reg signed [18:0] biased_q = 19'sd0;
  reg         [6:0] address_2_q = 7'd0;
  reg         [1:0] shift_2_q = 2'd0;
  reg               narrow12_2_q = 1'b0;
  reg               narrow15_2_q = 1'b0;
  reg               narrow16_2_q = 1'b0;
  reg               is_table_2_q = 1'b0;
  reg               is_sigmoid_2_q = 1'b0;
  reg               is_value_2_q = 1'b0;
  reg               is_gate_2_q = 1'b0;
  reg               bank_q = 1'b0;  // The sequencer's bank, as it was when this row began.
  reg        [11:0] shifted_q = 12'd0;
  reg               negative_q = 1'b0;
  reg               overflow_q = 1'b0;
  reg               is_table_3_q = 1'b0;
  reg               is_sigmoid_3_q = 1'b0;
  reg         [7:0] address_3_q = 8'd0;
  reg         [2:0] is_value_3_to_5_q = 3'd0;
  reg         [2:0] is_gate_3_to_5_q = 3'd0;
  reg signed [11:0] clamped_q = 12'sd0;
  reg        [10:0] tanh_data_q;
  reg               negative_4_q = 1'b0;
  reg               is_sigmoid_4_q = 1'b0;
  reg               is_table_4_q = 1'b0;
  reg         [7:0] address_4_q = 8'd0;
  reg         [7:0] address_5_q = 8'd0;
  reg signed [11:0] result_q = 12'sd0;

  wire               jump = rst | restart_q[4];
  wire         [7:0] pointer_term = ((pointer_q + 8'd1) & {8{!jump}}) | ({8{rst}} & 8'd127);
  wire signed [13:0] bias = rows_data_q[13:0];      // It includes the half that rounds.
  wire         [6:0] address = rows_data_q[20:14];  // Where the result goes.
  wire         [1:0] shift = rows_data_q[22:21];    // Which shift it takes.
  wire               narrow12 = rows_data_q[23];    // From this bit up, the sum must be all sign.
  wire               narrow15 = rows_data_q[24];    // From this bit up, the sum must be all sign.
  wire               narrow16 = rows_data_q[25];    // From this bit up, the sum must be all sign.
  wire               is_table = rows_data_q[26];    // It is a tangent or a sigmoid.
  wire               is_sigmoid = rows_data_q[27];  // It is a sigmoid.
  wire               is_value = rows_data_q[28];    // It goes to the RAM of values.
  wire               is_gate = rows_data_q[29];     // It goes to the RAM of gates.

  reg [11:0] shifted_choice;
  always @*
    case (shift_2_q)
      2'd0: shifted_choice = biased_q[13:2];
      2'd1: shifted_choice = biased_q[16:5];
      default: shifted_choice = {biased_q[18], biased_q[18:8]};
    endcase

  wire               overflow_choice = row_in_stage_q[1]
      ? (narrow12_2_q & (biased_q[18] ? (~&biased_q[14:12]) : |biased_q[14:12]))
      | (narrow15_2_q & (biased_q[18] ? !biased_q[15] : biased_q[15]))
      | (narrow16_2_q & (biased_q[18] ? (~&biased_q[17:16]) : |biased_q[17:16])) : beat_i[15] ? (~&beat_i[15:11])
      : |beat_i[15:11];
  wire         [9:0] tanh_index = overflow_q ? 10'd1023 : negative_q ? ~shifted_q[9:0] : shifted_q[9:0];
  wire signed [11:0] tangent = ({1'b0, tanh_data_q} + {{11{negative_4_q}}, negative_4_q}) ^ {{11{negative_4_q}},
      negative_4_q};
  wire        [10:0] sigmoid = {!tangent[11], tangent[10:1]};  // (1 + tanh) / 2

  // A record for each row, in the order of computing.
  (* rom_style = "block" *)
  reg [29:0] rows [0:150];
  always @(posedge clk) begin
    if (ending_i) rows_data_q <= rows[pointer_q];
  end
`ifndef SYNTHESIS
  initial rows_data_q = 30'd0;
`endif

  // The positive half of tanh. A negative index is inverted first.
  (* rom_style = "block" *)
  reg [10:0] tanh [0:1023];
  always @(posedge clk) begin
    if (is_table_3_q) tanh_data_q <= tanh[tanh_index];
  end
`ifndef SYNTHESIS
  initial tanh_data_q = 11'd0;
`endif

  always @(posedge clk) begin
    restart_q <= {restart_q[5:0], restart_i};
    row_in_stage_q <= {row_in_stage_q[0], ending_i};
    computed_q <= {computed_q[3:0], ending_i & adding_i};

    // Fetch the row's constants while its last products are added.
    if (jump | ending_i) pointer_q <= pointer_term;

    // Add the bias.
    biased_q <= sum_i[24:6] + {{5{bias[13]}}, bias};
    address_2_q <= address;
    shift_2_q <= shift;
    narrow12_2_q <= narrow12;
    narrow15_2_q <= narrow15;
    narrow16_2_q <= narrow16;
    is_table_2_q <= is_table;
    is_sigmoid_2_q <= is_sigmoid;
    is_value_2_q <= is_value;
    is_gate_2_q <= is_gate;
    if (restart_q[6]) bank_q <= !bank_q;

    // Shift, or else take an input beat.
    shifted_q <= row_in_stage_q[1] ? shifted_choice : beat_i[11:0];
    negative_q <= row_in_stage_q[1] ? biased_q[18] : beat_i[15];
    overflow_q <= overflow_choice;
    is_table_3_q <= row_in_stage_q[1] ? is_table_2_q : 1'b0;
    is_sigmoid_3_q <= row_in_stage_q[1] ? is_sigmoid_2_q : 1'b0;
    address_3_q <= row_in_stage_q[1] ? {address_2_q, bank_q} : beat_address_i;
    is_value_3_to_5_q <= {is_value_3_to_5_q[1:0], row_in_stage_q[1] ? is_value_2_q : taking_i};
    is_gate_3_to_5_q <= {is_gate_3_to_5_q[1:0], row_in_stage_q[1] ? is_gate_2_q : 1'b0};

    // Saturate, and apply the function.
    clamped_q <= overflow_q ? (negative_q ? -12'sd2048 : 12'sd2047) : shifted_q;
    negative_4_q <= negative_q;
    is_sigmoid_4_q <= is_sigmoid_3_q;
    is_table_4_q <= is_table_3_q;
    address_4_q <= address_3_q;
    address_5_q <= address_4_q;
    result_q <= is_table_4_q ? (is_sigmoid_4_q ? {1'b0, sigmoid} : tangent) : clamped_q;
    if (rst) begin
      restart_q <= 7'd0;
      row_in_stage_q <= 2'd0;
      computed_q <= 5'd0;
      bank_q <= 1'b0;
      is_value_3_to_5_q <= 3'd0;
      is_gate_3_to_5_q <= 3'd0;
    end
  end

  assign to_values_o     = is_value_3_to_5_q[2];
  assign to_gates_o      = is_gate_3_to_5_q[2];
  assign address_o       = address_5_q;
  assign data_o          = result_q;
  assign computed_o      = computed_q[4];
  assign entry_is_busy_o = row_in_stage_q[1];

  wire unused = &{1'b0, sum_i[5:0], biased_q[1:0]};

  initial begin
    rows[  0] = 30'h2f800135; rows[  1] = 30'h2f807fed; rows[  2] = 30'h2f80beaa; rows[  3] = 30'h2f80feb6;
    rows[  4] = 30'h2f813dfb; rows[  5] = 30'h2f817e45; rows[  6] = 30'h2f81bf02; rows[  7] = 30'h2f81fce2;
    rows[  8] = 30'h2f82017d; rows[  9] = 30'h2f827d6a; rows[ 10] = 30'h2f8280c8; rows[ 11] = 30'h2f82c1c8;
    rows[ 12] = 30'h2f840012; rows[ 13] = 30'h2f844104; rows[ 14] = 30'h2f84bf4a; rows[ 15] = 30'h2f84fec4;
    rows[ 16] = 30'h2f853fc5; rows[ 17] = 30'h2f857ff1; rows[ 18] = 30'h2f85bee6; rows[ 19] = 30'h2f85ff7d;
    rows[ 20] = 30'h2f86006b; rows[ 21] = 30'h2f867ed3; rows[ 22] = 30'h2f86bfff; rows[ 23] = 30'h2f86c231;
    rows[ 24] = 30'h10442700; rows[ 25] = 30'h10447c40; rows[ 26] = 30'h1044b7c0; rows[ 27] = 30'h1044ca40;
    rows[ 28] = 30'h10450180; rows[ 29] = 30'h10457dc0; rows[ 30] = 30'h1045bfc0; rows[ 31] = 30'h1045c440;
    rows[ 32] = 30'h10460dc0; rows[ 33] = 30'h10464700; rows[ 34] = 30'h10468140; rows[ 35] = 30'h1046fb40;
    rows[ 36] = 30'h17880091; rows[ 37] = 30'h17884233; rows[ 38] = 30'h1788be11; rows[ 39] = 30'h1788fdd9;
    rows[ 40] = 30'h1789030e; rows[ 41] = 30'h178943e9; rows[ 42] = 30'h17898194; rows[ 43] = 30'h1789c188;
    rows[ 44] = 30'h178a0258; rows[ 45] = 30'h178a4223; rows[ 46] = 30'h178a82e5; rows[ 47] = 30'h178ac111;
    rows[ 48] = 30'h122c0010; rows[ 49] = 30'h122c4010; rows[ 50] = 30'h122c8010; rows[ 51] = 30'h122cc010;
    rows[ 52] = 30'h122d0010; rows[ 53] = 30'h122d4010; rows[ 54] = 30'h122d8010; rows[ 55] = 30'h122dc010;
    rows[ 56] = 30'h122e0010; rows[ 57] = 30'h122e4010; rows[ 58] = 30'h122e8010; rows[ 59] = 30'h122ec010;
    rows[ 60] = 30'h2f200590; rows[ 61] = 30'h2f2047b0; rows[ 62] = 30'h2f208320; rows[ 63] = 30'h2f20c490;
    rows[ 64] = 30'h2f213818; rows[ 65] = 30'h2f214658; rows[ 66] = 30'h2f218c40; rows[ 67] = 30'h2f21d318;
    rows[ 68] = 30'h2f223e58; rows[ 69] = 30'h2f224588; rows[ 70] = 30'h2f228b70; rows[ 71] = 30'h2f22c928;
    rows[ 72] = 30'h2f240878; rows[ 73] = 30'h2f244868; rows[ 74] = 30'h2f248748; rows[ 75] = 30'h2f24c7c8;
    rows[ 76] = 30'h2f2507d0; rows[ 77] = 30'h2f2541b8; rows[ 78] = 30'h2f258a40; rows[ 79] = 30'h2f25c348;
    rows[ 80] = 30'h2f260a08; rows[ 81] = 30'h2f2645f0; rows[ 82] = 30'h2f268128; rows[ 83] = 30'h2f26fe58;
    rows[ 84] = 30'h12240ca0; rows[ 85] = 30'h12244320; rows[ 86] = 30'h12248828; rows[ 87] = 30'h1224d2a8;
    rows[ 88] = 30'h12250b88; rows[ 89] = 30'h12257db8; rows[ 90] = 30'h1225be00; rows[ 91] = 30'h1225c688;
    rows[ 92] = 30'h12263d98; rows[ 93] = 30'h122643b0; rows[ 94] = 30'h1226bb10; rows[ 95] = 30'h1226c570;
    rows[ 96] = 30'h17283538; rows[ 97] = 30'h17284ea8; rows[ 98] = 30'h1728bc68; rows[ 99] = 30'h1728cd48;
    rows[100] = 30'h17290698; rows[101] = 30'h172946d8; rows[102] = 30'h172986b0; rows[103] = 30'h1729fb60;
    rows[104] = 30'h172a3fa0; rows[105] = 30'h172a45b8; rows[106] = 30'h172ab268; rows[107] = 30'h172ac150;
    rows[108] = 30'h12300010; rows[109] = 30'h12304010; rows[110] = 30'h12308010; rows[111] = 30'h1230c010;
    rows[112] = 30'h12310010; rows[113] = 30'h12314010; rows[114] = 30'h12318010; rows[115] = 30'h1231c010;
    rows[116] = 30'h12320010; rows[117] = 30'h12324010; rows[118] = 30'h12328010; rows[119] = 30'h1232c010;
    rows[120] = 30'h12223bc0; rows[121] = 30'h12227b10; rows[122] = 30'h12228530; rows[123] = 30'h1222c338;
    rows[124] = 30'h122302e8; rows[125] = 30'h12237ca0; rows[126] = 30'h1223b868; rows[127] = 30'h122c0000;
    rows[128] = 30'h122c4000; rows[129] = 30'h122c8000; rows[130] = 30'h122cc000; rows[131] = 30'h122d0000;
    rows[132] = 30'h122d4000; rows[133] = 30'h122d8000; rows[134] = 30'h122dc000; rows[135] = 30'h122e0000;
    rows[136] = 30'h122e4000; rows[137] = 30'h122e8000; rows[138] = 30'h122ec000; rows[139] = 30'h12300000;
    rows[140] = 30'h12304000; rows[141] = 30'h12308000; rows[142] = 30'h1230c000; rows[143] = 30'h12310000;
    rows[144] = 30'h12314000; rows[145] = 30'h12318000; rows[146] = 30'h1231c000; rows[147] = 30'h12320000;
    rows[148] = 30'h12324000; rows[149] = 30'h12328000; rows[150] = 30'h1232c000;
  end

  initial begin
    tanh[   0] = 11'h004; tanh[   1] = 11'h00c; tanh[   2] = 11'h014; tanh[   3] = 11'h01c;
    tanh[   4] = 11'h024; tanh[   5] = 11'h02c; tanh[   6] = 11'h034; tanh[   7] = 11'h03c;
    tanh[   8] = 11'h044; tanh[   9] = 11'h04c; tanh[  10] = 11'h054; tanh[  11] = 11'h05c;
    tanh[  12] = 11'h064; tanh[  13] = 11'h06c; tanh[  14] = 11'h074; tanh[  15] = 11'h07c;
    tanh[  16] = 11'h084; tanh[  17] = 11'h08c; tanh[  18] = 11'h094; tanh[  19] = 11'h09c;
    tanh[  20] = 11'h0a4; tanh[  21] = 11'h0ac; tanh[  22] = 11'h0b4; tanh[  23] = 11'h0bb;
    tanh[  24] = 11'h0c3; tanh[  25] = 11'h0cb; tanh[  26] = 11'h0d3; tanh[  27] = 11'h0db;
    tanh[  28] = 11'h0e3; tanh[  29] = 11'h0eb; tanh[  30] = 11'h0f3; tanh[  31] = 11'h0fb;
    tanh[  32] = 11'h103; tanh[  33] = 11'h10a; tanh[  34] = 11'h112; tanh[  35] = 11'h11a;
    tanh[  36] = 11'h122; tanh[  37] = 11'h12a; tanh[  38] = 11'h132; tanh[  39] = 11'h13a;
    tanh[  40] = 11'h141; tanh[  41] = 11'h149; tanh[  42] = 11'h151; tanh[  43] = 11'h159;
    tanh[  44] = 11'h160; tanh[  45] = 11'h168; tanh[  46] = 11'h170; tanh[  47] = 11'h178;
    tanh[  48] = 11'h17f; tanh[  49] = 11'h187; tanh[  50] = 11'h18f; tanh[  51] = 11'h197;
    tanh[  52] = 11'h19e; tanh[  53] = 11'h1a6; tanh[  54] = 11'h1ae; tanh[  55] = 11'h1b5;
    tanh[  56] = 11'h1bd; tanh[  57] = 11'h1c4; tanh[  58] = 11'h1cc; tanh[  59] = 11'h1d4;
    tanh[  60] = 11'h1db; tanh[  61] = 11'h1e3; tanh[  62] = 11'h1ea; tanh[  63] = 11'h1f2;
    tanh[  64] = 11'h1f9; tanh[  65] = 11'h201; tanh[  66] = 11'h208; tanh[  67] = 11'h210;
    tanh[  68] = 11'h217; tanh[  69] = 11'h21f; tanh[  70] = 11'h226; tanh[  71] = 11'h22e;
    tanh[  72] = 11'h235; tanh[  73] = 11'h23c; tanh[  74] = 11'h244; tanh[  75] = 11'h24b;
    tanh[  76] = 11'h252; tanh[  77] = 11'h25a; tanh[  78] = 11'h261; tanh[  79] = 11'h268;
    tanh[  80] = 11'h270; tanh[  81] = 11'h277; tanh[  82] = 11'h27e; tanh[  83] = 11'h285;
    tanh[  84] = 11'h28c; tanh[  85] = 11'h294; tanh[  86] = 11'h29b; tanh[  87] = 11'h2a2;
    tanh[  88] = 11'h2a9; tanh[  89] = 11'h2b0; tanh[  90] = 11'h2b7; tanh[  91] = 11'h2be;
    tanh[  92] = 11'h2c5; tanh[  93] = 11'h2cc; tanh[  94] = 11'h2d3; tanh[  95] = 11'h2da;
    tanh[  96] = 11'h2e1; tanh[  97] = 11'h2e8; tanh[  98] = 11'h2ef; tanh[  99] = 11'h2f6;
    tanh[ 100] = 11'h2fd; tanh[ 101] = 11'h304; tanh[ 102] = 11'h30b; tanh[ 103] = 11'h312;
    tanh[ 104] = 11'h318; tanh[ 105] = 11'h31f; tanh[ 106] = 11'h326; tanh[ 107] = 11'h32d;
    tanh[ 108] = 11'h334; tanh[ 109] = 11'h33a; tanh[ 110] = 11'h341; tanh[ 111] = 11'h348;
    tanh[ 112] = 11'h34e; tanh[ 113] = 11'h355; tanh[ 114] = 11'h35b; tanh[ 115] = 11'h362;
    tanh[ 116] = 11'h369; tanh[ 117] = 11'h36f; tanh[ 118] = 11'h376; tanh[ 119] = 11'h37c;
    tanh[ 120] = 11'h383; tanh[ 121] = 11'h389; tanh[ 122] = 11'h38f; tanh[ 123] = 11'h396;
    tanh[ 124] = 11'h39c; tanh[ 125] = 11'h3a3; tanh[ 126] = 11'h3a9; tanh[ 127] = 11'h3af;
    tanh[ 128] = 11'h3b6; tanh[ 129] = 11'h3bc; tanh[ 130] = 11'h3c2; tanh[ 131] = 11'h3c8;
    tanh[ 132] = 11'h3ce; tanh[ 133] = 11'h3d5; tanh[ 134] = 11'h3db; tanh[ 135] = 11'h3e1;
    tanh[ 136] = 11'h3e7; tanh[ 137] = 11'h3ed; tanh[ 138] = 11'h3f3; tanh[ 139] = 11'h3f9;
    tanh[ 140] = 11'h3ff; tanh[ 141] = 11'h405; tanh[ 142] = 11'h40b; tanh[ 143] = 11'h411;
    tanh[ 144] = 11'h417; tanh[ 145] = 11'h41d; tanh[ 146] = 11'h423; tanh[ 147] = 11'h429;
    tanh[ 148] = 11'h42f; tanh[ 149] = 11'h434; tanh[ 150] = 11'h43a; tanh[ 151] = 11'h440;
    tanh[ 152] = 11'h446; tanh[ 153] = 11'h44b; tanh[ 154] = 11'h451; tanh[ 155] = 11'h457;
    tanh[ 156] = 11'h45c; tanh[ 157] = 11'h462; tanh[ 158] = 11'h467; tanh[ 159] = 11'h46d;
    tanh[ 160] = 11'h473; tanh[ 161] = 11'h478; tanh[ 162] = 11'h47e; tanh[ 163] = 11'h483;
    tanh[ 164] = 11'h489; tanh[ 165] = 11'h48e; tanh[ 166] = 11'h493; tanh[ 167] = 11'h499;
    tanh[ 168] = 11'h49e; tanh[ 169] = 11'h4a3; tanh[ 170] = 11'h4a9; tanh[ 171] = 11'h4ae;
    tanh[ 172] = 11'h4b3; tanh[ 173] = 11'h4b8; tanh[ 174] = 11'h4be; tanh[ 175] = 11'h4c3;
    tanh[ 176] = 11'h4c8; tanh[ 177] = 11'h4cd; tanh[ 178] = 11'h4d2; tanh[ 179] = 11'h4d7;
    tanh[ 180] = 11'h4dc; tanh[ 181] = 11'h4e1; tanh[ 182] = 11'h4e6; tanh[ 183] = 11'h4eb;
    tanh[ 184] = 11'h4f0; tanh[ 185] = 11'h4f5; tanh[ 186] = 11'h4fa; tanh[ 187] = 11'h4ff;
    tanh[ 188] = 11'h504; tanh[ 189] = 11'h509; tanh[ 190] = 11'h50e; tanh[ 191] = 11'h512;
    tanh[ 192] = 11'h517; tanh[ 193] = 11'h51c; tanh[ 194] = 11'h521; tanh[ 195] = 11'h525;
    tanh[ 196] = 11'h52a; tanh[ 197] = 11'h52f; tanh[ 198] = 11'h533; tanh[ 199] = 11'h538;
    tanh[ 200] = 11'h53d; tanh[ 201] = 11'h541; tanh[ 202] = 11'h546; tanh[ 203] = 11'h54a;
    tanh[ 204] = 11'h54f; tanh[ 205] = 11'h553; tanh[ 206] = 11'h558; tanh[ 207] = 11'h55c;
    tanh[ 208] = 11'h560; tanh[ 209] = 11'h565; tanh[ 210] = 11'h569; tanh[ 211] = 11'h56d;
    tanh[ 212] = 11'h572; tanh[ 213] = 11'h576; tanh[ 214] = 11'h57a; tanh[ 215] = 11'h57e;
    tanh[ 216] = 11'h583; tanh[ 217] = 11'h587; tanh[ 218] = 11'h58b; tanh[ 219] = 11'h58f;
    tanh[ 220] = 11'h593; tanh[ 221] = 11'h597; tanh[ 222] = 11'h59c; tanh[ 223] = 11'h5a0;
    tanh[ 224] = 11'h5a4; tanh[ 225] = 11'h5a8; tanh[ 226] = 11'h5ac; tanh[ 227] = 11'h5b0;
    tanh[ 228] = 11'h5b4; tanh[ 229] = 11'h5b7; tanh[ 230] = 11'h5bb; tanh[ 231] = 11'h5bf;
    tanh[ 232] = 11'h5c3; tanh[ 233] = 11'h5c7; tanh[ 234] = 11'h5cb; tanh[ 235] = 11'h5cf;
    tanh[ 236] = 11'h5d2; tanh[ 237] = 11'h5d6; tanh[ 238] = 11'h5da; tanh[ 239] = 11'h5de;
    tanh[ 240] = 11'h5e1; tanh[ 241] = 11'h5e5; tanh[ 242] = 11'h5e9; tanh[ 243] = 11'h5ec;
    tanh[ 244] = 11'h5f0; tanh[ 245] = 11'h5f3; tanh[ 246] = 11'h5f7; tanh[ 247] = 11'h5fa;
    tanh[ 248] = 11'h5fe; tanh[ 249] = 11'h601; tanh[ 250] = 11'h605; tanh[ 251] = 11'h608;
    tanh[ 252] = 11'h60c; tanh[ 253] = 11'h60f; tanh[ 254] = 11'h613; tanh[ 255] = 11'h616;
  end
  initial begin
    tanh[ 256] = 11'h619; tanh[ 257] = 11'h61d; tanh[ 258] = 11'h620; tanh[ 259] = 11'h623;
    tanh[ 260] = 11'h627; tanh[ 261] = 11'h62a; tanh[ 262] = 11'h62d; tanh[ 263] = 11'h630;
    tanh[ 264] = 11'h634; tanh[ 265] = 11'h637; tanh[ 266] = 11'h63a; tanh[ 267] = 11'h63d;
    tanh[ 268] = 11'h640; tanh[ 269] = 11'h643; tanh[ 270] = 11'h646; tanh[ 271] = 11'h649;
    tanh[ 272] = 11'h64d; tanh[ 273] = 11'h650; tanh[ 274] = 11'h653; tanh[ 275] = 11'h656;
    tanh[ 276] = 11'h659; tanh[ 277] = 11'h65b; tanh[ 278] = 11'h65e; tanh[ 279] = 11'h661;
    tanh[ 280] = 11'h664; tanh[ 281] = 11'h667; tanh[ 282] = 11'h66a; tanh[ 283] = 11'h66d;
    tanh[ 284] = 11'h670; tanh[ 285] = 11'h672; tanh[ 286] = 11'h675; tanh[ 287] = 11'h678;
    tanh[ 288] = 11'h67b; tanh[ 289] = 11'h67e; tanh[ 290] = 11'h680; tanh[ 291] = 11'h683;
    tanh[ 292] = 11'h686; tanh[ 293] = 11'h688; tanh[ 294] = 11'h68b; tanh[ 295] = 11'h68e;
    tanh[ 296] = 11'h690; tanh[ 297] = 11'h693; tanh[ 298] = 11'h695; tanh[ 299] = 11'h698;
    tanh[ 300] = 11'h69b; tanh[ 301] = 11'h69d; tanh[ 302] = 11'h6a0; tanh[ 303] = 11'h6a2;
    tanh[ 304] = 11'h6a5; tanh[ 305] = 11'h6a7; tanh[ 306] = 11'h6aa; tanh[ 307] = 11'h6ac;
    tanh[ 308] = 11'h6ae; tanh[ 309] = 11'h6b1; tanh[ 310] = 11'h6b3; tanh[ 311] = 11'h6b6;
    tanh[ 312] = 11'h6b8; tanh[ 313] = 11'h6ba; tanh[ 314] = 11'h6bd; tanh[ 315] = 11'h6bf;
    tanh[ 316] = 11'h6c1; tanh[ 317] = 11'h6c4; tanh[ 318] = 11'h6c6; tanh[ 319] = 11'h6c8;
    tanh[ 320] = 11'h6ca; tanh[ 321] = 11'h6cd; tanh[ 322] = 11'h6cf; tanh[ 323] = 11'h6d1;
    tanh[ 324] = 11'h6d3; tanh[ 325] = 11'h6d5; tanh[ 326] = 11'h6d8; tanh[ 327] = 11'h6da;
    tanh[ 328] = 11'h6dc; tanh[ 329] = 11'h6de; tanh[ 330] = 11'h6e0; tanh[ 331] = 11'h6e2;
    tanh[ 332] = 11'h6e4; tanh[ 333] = 11'h6e6; tanh[ 334] = 11'h6e8; tanh[ 335] = 11'h6ea;
    tanh[ 336] = 11'h6ec; tanh[ 337] = 11'h6ee; tanh[ 338] = 11'h6f0; tanh[ 339] = 11'h6f2;
    tanh[ 340] = 11'h6f4; tanh[ 341] = 11'h6f6; tanh[ 342] = 11'h6f8; tanh[ 343] = 11'h6fa;
    tanh[ 344] = 11'h6fc; tanh[ 345] = 11'h6fe; tanh[ 346] = 11'h700; tanh[ 347] = 11'h702;
    tanh[ 348] = 11'h703; tanh[ 349] = 11'h705; tanh[ 350] = 11'h707; tanh[ 351] = 11'h709;
    tanh[ 352] = 11'h70b; tanh[ 353] = 11'h70d; tanh[ 354] = 11'h70e; tanh[ 355] = 11'h710;
    tanh[ 356] = 11'h712; tanh[ 357] = 11'h714; tanh[ 358] = 11'h715; tanh[ 359] = 11'h717;
    tanh[ 360] = 11'h719; tanh[ 361] = 11'h71b; tanh[ 362] = 11'h71c; tanh[ 363] = 11'h71e;
    tanh[ 364] = 11'h720; tanh[ 365] = 11'h721; tanh[ 366] = 11'h723; tanh[ 367] = 11'h724;
    tanh[ 368] = 11'h726; tanh[ 369] = 11'h728; tanh[ 370] = 11'h729; tanh[ 371] = 11'h72b;
    tanh[ 372] = 11'h72c; tanh[ 373] = 11'h72e; tanh[ 374] = 11'h730; tanh[ 375] = 11'h731;
    tanh[ 376] = 11'h733; tanh[ 377] = 11'h734; tanh[ 378] = 11'h736; tanh[ 379] = 11'h737;
    tanh[ 380] = 11'h739; tanh[ 381] = 11'h73a; tanh[ 382] = 11'h73c; tanh[ 383] = 11'h73d;
    tanh[ 384] = 11'h73e; tanh[ 385] = 11'h740; tanh[ 386] = 11'h741; tanh[ 387] = 11'h743;
    tanh[ 388] = 11'h744; tanh[ 389] = 11'h746; tanh[ 390] = 11'h747; tanh[ 391] = 11'h748;
    tanh[ 392] = 11'h74a; tanh[ 393] = 11'h74b; tanh[ 394] = 11'h74c; tanh[ 395] = 11'h74e;
    tanh[ 396] = 11'h74f; tanh[ 397] = 11'h750; tanh[ 398] = 11'h752; tanh[ 399] = 11'h753;
    tanh[ 400] = 11'h754; tanh[ 401] = 11'h756; tanh[ 402] = 11'h757; tanh[ 403] = 11'h758;
    tanh[ 404] = 11'h759; tanh[ 405] = 11'h75b; tanh[ 406] = 11'h75c; tanh[ 407] = 11'h75d;
    tanh[ 408] = 11'h75e; tanh[ 409] = 11'h75f; tanh[ 410] = 11'h761; tanh[ 411] = 11'h762;
    tanh[ 412] = 11'h763; tanh[ 413] = 11'h764; tanh[ 414] = 11'h765; tanh[ 415] = 11'h767;
    tanh[ 416] = 11'h768; tanh[ 417] = 11'h769; tanh[ 418] = 11'h76a; tanh[ 419] = 11'h76b;
    tanh[ 420] = 11'h76c; tanh[ 421] = 11'h76d; tanh[ 422] = 11'h76e; tanh[ 423] = 11'h770;
    tanh[ 424] = 11'h771; tanh[ 425] = 11'h772; tanh[ 426] = 11'h773; tanh[ 427] = 11'h774;
    tanh[ 428] = 11'h775; tanh[ 429] = 11'h776; tanh[ 430] = 11'h777; tanh[ 431] = 11'h778;
    tanh[ 432] = 11'h779; tanh[ 433] = 11'h77a; tanh[ 434] = 11'h77b; tanh[ 435] = 11'h77c;
    tanh[ 436] = 11'h77d; tanh[ 437] = 11'h77e; tanh[ 438] = 11'h77f; tanh[ 439] = 11'h780;
    tanh[ 440] = 11'h781; tanh[ 441] = 11'h782; tanh[ 442] = 11'h783; tanh[ 443] = 11'h784;
    tanh[ 444] = 11'h785; tanh[ 445] = 11'h786; tanh[ 446] = 11'h787; tanh[ 447] = 11'h787;
    tanh[ 448] = 11'h788; tanh[ 449] = 11'h789; tanh[ 450] = 11'h78a; tanh[ 451] = 11'h78b;
    tanh[ 452] = 11'h78c; tanh[ 453] = 11'h78d; tanh[ 454] = 11'h78e; tanh[ 455] = 11'h78f;
    tanh[ 456] = 11'h78f; tanh[ 457] = 11'h790; tanh[ 458] = 11'h791; tanh[ 459] = 11'h792;
    tanh[ 460] = 11'h793; tanh[ 461] = 11'h794; tanh[ 462] = 11'h794; tanh[ 463] = 11'h795;
    tanh[ 464] = 11'h796; tanh[ 465] = 11'h797; tanh[ 466] = 11'h798; tanh[ 467] = 11'h798;
    tanh[ 468] = 11'h799; tanh[ 469] = 11'h79a; tanh[ 470] = 11'h79b; tanh[ 471] = 11'h79c;
    tanh[ 472] = 11'h79c; tanh[ 473] = 11'h79d; tanh[ 474] = 11'h79e; tanh[ 475] = 11'h79f;
    tanh[ 476] = 11'h79f; tanh[ 477] = 11'h7a0; tanh[ 478] = 11'h7a1; tanh[ 479] = 11'h7a2;
    tanh[ 480] = 11'h7a2; tanh[ 481] = 11'h7a3; tanh[ 482] = 11'h7a4; tanh[ 483] = 11'h7a4;
    tanh[ 484] = 11'h7a5; tanh[ 485] = 11'h7a6; tanh[ 486] = 11'h7a6; tanh[ 487] = 11'h7a7;
    tanh[ 488] = 11'h7a8; tanh[ 489] = 11'h7a8; tanh[ 490] = 11'h7a9; tanh[ 491] = 11'h7aa;
    tanh[ 492] = 11'h7aa; tanh[ 493] = 11'h7ab; tanh[ 494] = 11'h7ac; tanh[ 495] = 11'h7ac;
    tanh[ 496] = 11'h7ad; tanh[ 497] = 11'h7ae; tanh[ 498] = 11'h7ae; tanh[ 499] = 11'h7af;
    tanh[ 500] = 11'h7b0; tanh[ 501] = 11'h7b0; tanh[ 502] = 11'h7b1; tanh[ 503] = 11'h7b1;
    tanh[ 504] = 11'h7b2; tanh[ 505] = 11'h7b3; tanh[ 506] = 11'h7b3; tanh[ 507] = 11'h7b4;
    tanh[ 508] = 11'h7b4; tanh[ 509] = 11'h7b5; tanh[ 510] = 11'h7b5; tanh[ 511] = 11'h7b6;
  end
  initial begin
    tanh[ 512] = 11'h7b7; tanh[ 513] = 11'h7b7; tanh[ 514] = 11'h7b8; tanh[ 515] = 11'h7b8;
    tanh[ 516] = 11'h7b9; tanh[ 517] = 11'h7b9; tanh[ 518] = 11'h7ba; tanh[ 519] = 11'h7ba;
    tanh[ 520] = 11'h7bb; tanh[ 521] = 11'h7bc; tanh[ 522] = 11'h7bc; tanh[ 523] = 11'h7bd;
    tanh[ 524] = 11'h7bd; tanh[ 525] = 11'h7be; tanh[ 526] = 11'h7be; tanh[ 527] = 11'h7bf;
    tanh[ 528] = 11'h7bf; tanh[ 529] = 11'h7c0; tanh[ 530] = 11'h7c0; tanh[ 531] = 11'h7c1;
    tanh[ 532] = 11'h7c1; tanh[ 533] = 11'h7c2; tanh[ 534] = 11'h7c2; tanh[ 535] = 11'h7c2;
    tanh[ 536] = 11'h7c3; tanh[ 537] = 11'h7c3; tanh[ 538] = 11'h7c4; tanh[ 539] = 11'h7c4;
    tanh[ 540] = 11'h7c5; tanh[ 541] = 11'h7c5; tanh[ 542] = 11'h7c6; tanh[ 543] = 11'h7c6;
    tanh[ 544] = 11'h7c7; tanh[ 545] = 11'h7c7; tanh[ 546] = 11'h7c7; tanh[ 547] = 11'h7c8;
    tanh[ 548] = 11'h7c8; tanh[ 549] = 11'h7c9; tanh[ 550] = 11'h7c9; tanh[ 551] = 11'h7ca;
    tanh[ 552] = 11'h7ca; tanh[ 553] = 11'h7ca; tanh[ 554] = 11'h7cb; tanh[ 555] = 11'h7cb;
    tanh[ 556] = 11'h7cc; tanh[ 557] = 11'h7cc; tanh[ 558] = 11'h7cc; tanh[ 559] = 11'h7cd;
    tanh[ 560] = 11'h7cd; tanh[ 561] = 11'h7ce; tanh[ 562] = 11'h7ce; tanh[ 563] = 11'h7ce;
    tanh[ 564] = 11'h7cf; tanh[ 565] = 11'h7cf; tanh[ 566] = 11'h7d0; tanh[ 567] = 11'h7d0;
    tanh[ 568] = 11'h7d0; tanh[ 569] = 11'h7d1; tanh[ 570] = 11'h7d1; tanh[ 571] = 11'h7d1;
    tanh[ 572] = 11'h7d2; tanh[ 573] = 11'h7d2; tanh[ 574] = 11'h7d2; tanh[ 575] = 11'h7d3;
    tanh[ 576] = 11'h7d3; tanh[ 577] = 11'h7d4; tanh[ 578] = 11'h7d4; tanh[ 579] = 11'h7d4;
    tanh[ 580] = 11'h7d5; tanh[ 581] = 11'h7d5; tanh[ 582] = 11'h7d5; tanh[ 583] = 11'h7d6;
    tanh[ 584] = 11'h7d6; tanh[ 585] = 11'h7d6; tanh[ 586] = 11'h7d7; tanh[ 587] = 11'h7d7;
    tanh[ 588] = 11'h7d7; tanh[ 589] = 11'h7d7; tanh[ 590] = 11'h7d8; tanh[ 591] = 11'h7d8;
    tanh[ 592] = 11'h7d8; tanh[ 593] = 11'h7d9; tanh[ 594] = 11'h7d9; tanh[ 595] = 11'h7d9;
    tanh[ 596] = 11'h7da; tanh[ 597] = 11'h7da; tanh[ 598] = 11'h7da; tanh[ 599] = 11'h7da;
    tanh[ 600] = 11'h7db; tanh[ 601] = 11'h7db; tanh[ 602] = 11'h7db; tanh[ 603] = 11'h7dc;
    tanh[ 604] = 11'h7dc; tanh[ 605] = 11'h7dc; tanh[ 606] = 11'h7dc; tanh[ 607] = 11'h7dd;
    tanh[ 608] = 11'h7dd; tanh[ 609] = 11'h7dd; tanh[ 610] = 11'h7de; tanh[ 611] = 11'h7de;
    tanh[ 612] = 11'h7de; tanh[ 613] = 11'h7de; tanh[ 614] = 11'h7df; tanh[ 615] = 11'h7df;
    tanh[ 616] = 11'h7df; tanh[ 617] = 11'h7df; tanh[ 618] = 11'h7e0; tanh[ 619] = 11'h7e0;
    tanh[ 620] = 11'h7e0; tanh[ 621] = 11'h7e0; tanh[ 622] = 11'h7e1; tanh[ 623] = 11'h7e1;
    tanh[ 624] = 11'h7e1; tanh[ 625] = 11'h7e1; tanh[ 626] = 11'h7e2; tanh[ 627] = 11'h7e2;
    tanh[ 628] = 11'h7e2; tanh[ 629] = 11'h7e2; tanh[ 630] = 11'h7e2; tanh[ 631] = 11'h7e3;
    tanh[ 632] = 11'h7e3; tanh[ 633] = 11'h7e3; tanh[ 634] = 11'h7e3; tanh[ 635] = 11'h7e4;
    tanh[ 636] = 11'h7e4; tanh[ 637] = 11'h7e4; tanh[ 638] = 11'h7e4; tanh[ 639] = 11'h7e4;
    tanh[ 640] = 11'h7e5; tanh[ 641] = 11'h7e5; tanh[ 642] = 11'h7e5; tanh[ 643] = 11'h7e5;
    tanh[ 644] = 11'h7e6; tanh[ 645] = 11'h7e6; tanh[ 646] = 11'h7e6; tanh[ 647] = 11'h7e6;
    tanh[ 648] = 11'h7e6; tanh[ 649] = 11'h7e7; tanh[ 650] = 11'h7e7; tanh[ 651] = 11'h7e7;
    tanh[ 652] = 11'h7e7; tanh[ 653] = 11'h7e7; tanh[ 654] = 11'h7e8; tanh[ 655] = 11'h7e8;
    tanh[ 656] = 11'h7e8; tanh[ 657] = 11'h7e8; tanh[ 658] = 11'h7e8; tanh[ 659] = 11'h7e8;
    tanh[ 660] = 11'h7e9; tanh[ 661] = 11'h7e9; tanh[ 662] = 11'h7e9; tanh[ 663] = 11'h7e9;
    tanh[ 664] = 11'h7e9; tanh[ 665] = 11'h7ea; tanh[ 666] = 11'h7ea; tanh[ 667] = 11'h7ea;
    tanh[ 668] = 11'h7ea; tanh[ 669] = 11'h7ea; tanh[ 670] = 11'h7ea; tanh[ 671] = 11'h7eb;
    tanh[ 672] = 11'h7eb; tanh[ 673] = 11'h7eb; tanh[ 674] = 11'h7eb; tanh[ 675] = 11'h7eb;
    tanh[ 676] = 11'h7eb; tanh[ 677] = 11'h7ec; tanh[ 678] = 11'h7ec; tanh[ 679] = 11'h7ec;
    tanh[ 680] = 11'h7ec; tanh[ 681] = 11'h7ec; tanh[ 682] = 11'h7ec; tanh[ 683] = 11'h7ec;
    tanh[ 684] = 11'h7ed; tanh[ 685] = 11'h7ed; tanh[ 686] = 11'h7ed; tanh[ 687] = 11'h7ed;
    tanh[ 688] = 11'h7ed; tanh[ 689] = 11'h7ed; tanh[ 690] = 11'h7ed; tanh[ 691] = 11'h7ee;
    tanh[ 692] = 11'h7ee; tanh[ 693] = 11'h7ee; tanh[ 694] = 11'h7ee; tanh[ 695] = 11'h7ee;
    tanh[ 696] = 11'h7ee; tanh[ 697] = 11'h7ee; tanh[ 698] = 11'h7ef; tanh[ 699] = 11'h7ef;
    tanh[ 700] = 11'h7ef; tanh[ 701] = 11'h7ef; tanh[ 702] = 11'h7ef; tanh[ 703] = 11'h7ef;
    tanh[ 704] = 11'h7ef; tanh[ 705] = 11'h7f0; tanh[ 706] = 11'h7f0; tanh[ 707] = 11'h7f0;
    tanh[ 708] = 11'h7f0; tanh[ 709] = 11'h7f0; tanh[ 710] = 11'h7f0; tanh[ 711] = 11'h7f0;
    tanh[ 712] = 11'h7f0; tanh[ 713] = 11'h7f1; tanh[ 714] = 11'h7f1; tanh[ 715] = 11'h7f1;
    tanh[ 716] = 11'h7f1; tanh[ 717] = 11'h7f1; tanh[ 718] = 11'h7f1; tanh[ 719] = 11'h7f1;
    tanh[ 720] = 11'h7f1; tanh[ 721] = 11'h7f1; tanh[ 722] = 11'h7f2; tanh[ 723] = 11'h7f2;
    tanh[ 724] = 11'h7f2; tanh[ 725] = 11'h7f2; tanh[ 726] = 11'h7f2; tanh[ 727] = 11'h7f2;
    tanh[ 728] = 11'h7f2; tanh[ 729] = 11'h7f2; tanh[ 730] = 11'h7f2; tanh[ 731] = 11'h7f3;
    tanh[ 732] = 11'h7f3; tanh[ 733] = 11'h7f3; tanh[ 734] = 11'h7f3; tanh[ 735] = 11'h7f3;
    tanh[ 736] = 11'h7f3; tanh[ 737] = 11'h7f3; tanh[ 738] = 11'h7f3; tanh[ 739] = 11'h7f3;
    tanh[ 740] = 11'h7f3; tanh[ 741] = 11'h7f4; tanh[ 742] = 11'h7f4; tanh[ 743] = 11'h7f4;
    tanh[ 744] = 11'h7f4; tanh[ 745] = 11'h7f4; tanh[ 746] = 11'h7f4; tanh[ 747] = 11'h7f4;
    tanh[ 748] = 11'h7f4; tanh[ 749] = 11'h7f4; tanh[ 750] = 11'h7f4; tanh[ 751] = 11'h7f4;
    tanh[ 752] = 11'h7f5; tanh[ 753] = 11'h7f5; tanh[ 754] = 11'h7f5; tanh[ 755] = 11'h7f5;
    tanh[ 756] = 11'h7f5; tanh[ 757] = 11'h7f5; tanh[ 758] = 11'h7f5; tanh[ 759] = 11'h7f5;
    tanh[ 760] = 11'h7f5; tanh[ 761] = 11'h7f5; tanh[ 762] = 11'h7f5; tanh[ 763] = 11'h7f6;
    tanh[ 764] = 11'h7f6; tanh[ 765] = 11'h7f6; tanh[ 766] = 11'h7f6; tanh[ 767] = 11'h7f6;
  end
  initial begin
    tanh[ 768] = 11'h7f6; tanh[ 769] = 11'h7f6; tanh[ 770] = 11'h7f6; tanh[ 771] = 11'h7f6;
    tanh[ 772] = 11'h7f6; tanh[ 773] = 11'h7f6; tanh[ 774] = 11'h7f6; tanh[ 775] = 11'h7f6;
    tanh[ 776] = 11'h7f7; tanh[ 777] = 11'h7f7; tanh[ 778] = 11'h7f7; tanh[ 779] = 11'h7f7;
    tanh[ 780] = 11'h7f7; tanh[ 781] = 11'h7f7; tanh[ 782] = 11'h7f7; tanh[ 783] = 11'h7f7;
    tanh[ 784] = 11'h7f7; tanh[ 785] = 11'h7f7; tanh[ 786] = 11'h7f7; tanh[ 787] = 11'h7f7;
    tanh[ 788] = 11'h7f7; tanh[ 789] = 11'h7f7; tanh[ 790] = 11'h7f8; tanh[ 791] = 11'h7f8;
    tanh[ 792] = 11'h7f8; tanh[ 793] = 11'h7f8; tanh[ 794] = 11'h7f8; tanh[ 795] = 11'h7f8;
    tanh[ 796] = 11'h7f8; tanh[ 797] = 11'h7f8; tanh[ 798] = 11'h7f8; tanh[ 799] = 11'h7f8;
    tanh[ 800] = 11'h7f8; tanh[ 801] = 11'h7f8; tanh[ 802] = 11'h7f8; tanh[ 803] = 11'h7f8;
    tanh[ 804] = 11'h7f8; tanh[ 805] = 11'h7f8; tanh[ 806] = 11'h7f8; tanh[ 807] = 11'h7f9;
    tanh[ 808] = 11'h7f9; tanh[ 809] = 11'h7f9; tanh[ 810] = 11'h7f9; tanh[ 811] = 11'h7f9;
    tanh[ 812] = 11'h7f9; tanh[ 813] = 11'h7f9; tanh[ 814] = 11'h7f9; tanh[ 815] = 11'h7f9;
    tanh[ 816] = 11'h7f9; tanh[ 817] = 11'h7f9; tanh[ 818] = 11'h7f9; tanh[ 819] = 11'h7f9;
    tanh[ 820] = 11'h7f9; tanh[ 821] = 11'h7f9; tanh[ 822] = 11'h7f9; tanh[ 823] = 11'h7f9;
    tanh[ 824] = 11'h7f9; tanh[ 825] = 11'h7fa; tanh[ 826] = 11'h7fa; tanh[ 827] = 11'h7fa;
    tanh[ 828] = 11'h7fa; tanh[ 829] = 11'h7fa; tanh[ 830] = 11'h7fa; tanh[ 831] = 11'h7fa;
    tanh[ 832] = 11'h7fa; tanh[ 833] = 11'h7fa; tanh[ 834] = 11'h7fa; tanh[ 835] = 11'h7fa;
    tanh[ 836] = 11'h7fa; tanh[ 837] = 11'h7fa; tanh[ 838] = 11'h7fa; tanh[ 839] = 11'h7fa;
    tanh[ 840] = 11'h7fa; tanh[ 841] = 11'h7fa; tanh[ 842] = 11'h7fa; tanh[ 843] = 11'h7fa;
    tanh[ 844] = 11'h7fa; tanh[ 845] = 11'h7fa; tanh[ 846] = 11'h7fb; tanh[ 847] = 11'h7fb;
    tanh[ 848] = 11'h7fb; tanh[ 849] = 11'h7fb; tanh[ 850] = 11'h7fb; tanh[ 851] = 11'h7fb;
    tanh[ 852] = 11'h7fb; tanh[ 853] = 11'h7fb; tanh[ 854] = 11'h7fb; tanh[ 855] = 11'h7fb;
    tanh[ 856] = 11'h7fb; tanh[ 857] = 11'h7fb; tanh[ 858] = 11'h7fb; tanh[ 859] = 11'h7fb;
    tanh[ 860] = 11'h7fb; tanh[ 861] = 11'h7fb; tanh[ 862] = 11'h7fb; tanh[ 863] = 11'h7fb;
    tanh[ 864] = 11'h7fb; tanh[ 865] = 11'h7fb; tanh[ 866] = 11'h7fb; tanh[ 867] = 11'h7fb;
    tanh[ 868] = 11'h7fb; tanh[ 869] = 11'h7fb; tanh[ 870] = 11'h7fb; tanh[ 871] = 11'h7fb;
    tanh[ 872] = 11'h7fc; tanh[ 873] = 11'h7fc; tanh[ 874] = 11'h7fc; tanh[ 875] = 11'h7fc;
    tanh[ 876] = 11'h7fc; tanh[ 877] = 11'h7fc; tanh[ 878] = 11'h7fc; tanh[ 879] = 11'h7fc;
    tanh[ 880] = 11'h7fc; tanh[ 881] = 11'h7fc; tanh[ 882] = 11'h7fc; tanh[ 883] = 11'h7fc;
    tanh[ 884] = 11'h7fc; tanh[ 885] = 11'h7fc; tanh[ 886] = 11'h7fc; tanh[ 887] = 11'h7fc;
    tanh[ 888] = 11'h7fc; tanh[ 889] = 11'h7fc; tanh[ 890] = 11'h7fc; tanh[ 891] = 11'h7fc;
    tanh[ 892] = 11'h7fc; tanh[ 893] = 11'h7fc; tanh[ 894] = 11'h7fc; tanh[ 895] = 11'h7fc;
    tanh[ 896] = 11'h7fc; tanh[ 897] = 11'h7fc; tanh[ 898] = 11'h7fc; tanh[ 899] = 11'h7fc;
    tanh[ 900] = 11'h7fc; tanh[ 901] = 11'h7fc; tanh[ 902] = 11'h7fc; tanh[ 903] = 11'h7fc;
    tanh[ 904] = 11'h7fd; tanh[ 905] = 11'h7fd; tanh[ 906] = 11'h7fd; tanh[ 907] = 11'h7fd;
    tanh[ 908] = 11'h7fd; tanh[ 909] = 11'h7fd; tanh[ 910] = 11'h7fd; tanh[ 911] = 11'h7fd;
    tanh[ 912] = 11'h7fd; tanh[ 913] = 11'h7fd; tanh[ 914] = 11'h7fd; tanh[ 915] = 11'h7fd;
    tanh[ 916] = 11'h7fd; tanh[ 917] = 11'h7fd; tanh[ 918] = 11'h7fd; tanh[ 919] = 11'h7fd;
    tanh[ 920] = 11'h7fd; tanh[ 921] = 11'h7fd; tanh[ 922] = 11'h7fd; tanh[ 923] = 11'h7fd;
    tanh[ 924] = 11'h7fd; tanh[ 925] = 11'h7fd; tanh[ 926] = 11'h7fd; tanh[ 927] = 11'h7fd;
    tanh[ 928] = 11'h7fd; tanh[ 929] = 11'h7fd; tanh[ 930] = 11'h7fd; tanh[ 931] = 11'h7fd;
    tanh[ 932] = 11'h7fd; tanh[ 933] = 11'h7fd; tanh[ 934] = 11'h7fd; tanh[ 935] = 11'h7fd;
    tanh[ 936] = 11'h7fd; tanh[ 937] = 11'h7fd; tanh[ 938] = 11'h7fd; tanh[ 939] = 11'h7fd;
    tanh[ 940] = 11'h7fd; tanh[ 941] = 11'h7fd; tanh[ 942] = 11'h7fd; tanh[ 943] = 11'h7fd;
    tanh[ 944] = 11'h7fd; tanh[ 945] = 11'h7fd; tanh[ 946] = 11'h7fd; tanh[ 947] = 11'h7fe;
    tanh[ 948] = 11'h7fe; tanh[ 949] = 11'h7fe; tanh[ 950] = 11'h7fe; tanh[ 951] = 11'h7fe;
    tanh[ 952] = 11'h7fe; tanh[ 953] = 11'h7fe; tanh[ 954] = 11'h7fe; tanh[ 955] = 11'h7fe;
    tanh[ 956] = 11'h7fe; tanh[ 957] = 11'h7fe; tanh[ 958] = 11'h7fe; tanh[ 959] = 11'h7fe;
    tanh[ 960] = 11'h7fe; tanh[ 961] = 11'h7fe; tanh[ 962] = 11'h7fe; tanh[ 963] = 11'h7fe;
    tanh[ 964] = 11'h7fe; tanh[ 965] = 11'h7fe; tanh[ 966] = 11'h7fe; tanh[ 967] = 11'h7fe;
    tanh[ 968] = 11'h7fe; tanh[ 969] = 11'h7fe; tanh[ 970] = 11'h7fe; tanh[ 971] = 11'h7fe;
    tanh[ 972] = 11'h7fe; tanh[ 973] = 11'h7fe; tanh[ 974] = 11'h7fe; tanh[ 975] = 11'h7fe;
    tanh[ 976] = 11'h7fe; tanh[ 977] = 11'h7fe; tanh[ 978] = 11'h7fe; tanh[ 979] = 11'h7fe;
    tanh[ 980] = 11'h7fe; tanh[ 981] = 11'h7fe; tanh[ 982] = 11'h7fe; tanh[ 983] = 11'h7fe;
    tanh[ 984] = 11'h7fe; tanh[ 985] = 11'h7fe; tanh[ 986] = 11'h7fe; tanh[ 987] = 11'h7fe;
    tanh[ 988] = 11'h7fe; tanh[ 989] = 11'h7fe; tanh[ 990] = 11'h7fe; tanh[ 991] = 11'h7fe;
    tanh[ 992] = 11'h7fe; tanh[ 993] = 11'h7fe; tanh[ 994] = 11'h7fe; tanh[ 995] = 11'h7fe;
    tanh[ 996] = 11'h7fe; tanh[ 997] = 11'h7fe; tanh[ 998] = 11'h7fe; tanh[ 999] = 11'h7fe;
    tanh[1000] = 11'h7fe; tanh[1001] = 11'h7fe; tanh[1002] = 11'h7fe; tanh[1003] = 11'h7fe;
    tanh[1004] = 11'h7fe; tanh[1005] = 11'h7fe; tanh[1006] = 11'h7fe; tanh[1007] = 11'h7fe;
    tanh[1008] = 11'h7fe; tanh[1009] = 11'h7fe; tanh[1010] = 11'h7fe; tanh[1011] = 11'h7fe;
    tanh[1012] = 11'h7fe; tanh[1013] = 11'h7ff; tanh[1014] = 11'h7ff; tanh[1015] = 11'h7ff;
    tanh[1016] = 11'h7ff; tanh[1017] = 11'h7ff; tanh[1018] = 11'h7ff; tanh[1019] = 11'h7ff;
    tanh[1020] = 11'h7ff; tanh[1021] = 11'h7ff; tanh[1022] = 11'h7ff; tanh[1023] = 11'h7ff;
  end

endmodule

`default_nettype wire
