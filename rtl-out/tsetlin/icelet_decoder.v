// Evaluates 799 clauses from their run-length stream, a code a cycle, and stops after each class until its sum
// is taken.
// A code is a 2-bit selector and a payload of [5, 7, 10, 11] bits. The pipeline fills in 17 cycles.

`default_nettype none

module icelet_decoder (
  input  wire               clk,
  input  wire               rst,
  input  wire               taken_i,
  input  wire               byte_valid_i,
  input  wire         [6:0] byte_index_i,
  input  wire         [7:0] byte_i,
  output wire signed [12:0] sum_o,
  output wire               done_o
);

  reg               run_q = 1'b0;             // low while a class's sum is on offer
  reg         [9:0] age_q = 10'd0;            // bit n is set from n + 1 cycles after the start
  reg               slide_q = 1'b0;
  reg        [11:0] address_q = 12'd0;
  reg        [15:0] runs_0_data_q;
  reg        [15:0] runs_1_data_q;
  reg               runs_0_chosen_q = 1'b0;
  reg        [15:0] high_q = 16'd0;
  reg        [15:0] low_q = 16'd0;
  reg         [3:0] offset_q = 4'd0;
  reg         [4:0] length_q = 5'd0;
  reg         [3:0] window_offset_q = 4'd0;
  reg        [15:0] coarse_q = 16'd0;
  reg         [1:0] fine_offset_q = 2'd0;
  reg        [12:0] code_q = 13'd0;           // a selector, and above it a payload
  reg         [1:0] selector_1_q = 2'd0;
  reg         [1:0] selector_2_q = 2'd0;
  reg         [1:0] selector_3_q = 2'd0;
  reg         [1:0] selector_4_q = 2'd0;
  reg        [10:0] payload_q = 11'd0;
  reg         [7:0] base_q = 8'd0;
  reg               payload_includes_q = 1'b0;
  reg               payload_ends_q = 1'b0;
  reg        [10:0] distance_q = 11'd0;
  reg               payload_live_q = 1'b0;
  reg               rewinds_q = 1'b0;
  reg               distance_includes_q = 1'b0;
  reg               distance_ends_q = 1'b0;
  reg        [10:0] position_q = 11'd0;       // a feature, and above it whether it is negated
  reg               position_parts_q = 1'b0;  // the clause before this code is complete
  reg               position_includes_q = 1'b0;
  reg               position_ends_q = 1'b0;
  reg         [7:0] features_data_q;
  reg         [2:0] feature_bit_q = 3'd0;
  reg               negated_q = 1'b0;
  reg               feature_includes_q = 1'b0;
  reg               feature_ends_q = 1'b0;
  reg               feature_parts_q = 1'b0;
  reg               fails_q = 1'b0;
  reg               test_includes_q = 1'b0;
  reg               test_ends_q = 1'b0;
  reg               test_parts_q = 1'b0;
  reg               open_q = 1'b0;
  reg               standing_q = 1'b0;
  reg               fired_q = 1'b0;
  reg               group_ends_q = 1'b0;
  reg         [9:0] clause_q = 10'd0;
  reg         [7:0] magnitudes_data_q;
  reg               against_q = 1'b0;
  reg signed  [8:0] vote_q = 9'sd0;
  reg signed [12:0] sum_q = 13'sd0;
  reg               class_ends_q = 1'b0;

  wire  [4:0] reach = {1'b0, offset_q} + length_q;
  wire [31:0] window = {high_q, low_q};

  reg [15:0] coarse_choice;
  always @*
    case (window_offset_q[3:2])
      2'd0: coarse_choice = window[15:0];
      2'd1: coarse_choice = window[19:4];
      2'd2: coarse_choice = window[23:8];
      default: coarse_choice = window[27:12];
    endcase

  reg [12:0] code_choice;
  always @*
    case (fine_offset_q)
      2'd0: code_choice = coarse_q[12:0];
      2'd1: code_choice = coarse_q[13:1];
      2'd2: code_choice = coarse_q[14:2];
      default: code_choice = coarse_q[15:3];
    endcase

  wire [1:0] carried_selector = age_q[5] ? code_q[1:0] : 2'd0;

  reg [3:0] selected_length;
  always @*
    (* rom_style = "logic" *) case (carried_selector)
      2'd0: selected_length = 4'd7;
      2'd1: selected_length = 4'd9;
      2'd2: selected_length = 4'd12;
      default: selected_length = 4'd13;
    endcase

  wire live = age_q[9];
  wire control = (selector_4_q == 2'd3) & (~|code_q[12:3]);  // a skip or an end

  reg [10:0] mask;
  always @*
    (* rom_style = "logic" *) case (selector_4_q)
      2'd0: mask = 11'd31;
      2'd1: mask = 11'd127;
      2'd2: mask = 11'd1023;
      default: mask = 11'd2047;
    endcase

  reg [7:0] selected_base;
  always @*
    (* rom_style = "logic" *) case (selector_4_q)
      2'd0: selected_base = 8'd1;
      2'd1: selected_base = 8'd33;
      2'd2: selected_base = 8'd161;
      default: selected_base = 8'd0;
    endcase

  wire [11:0] moved = {1'b0, position_q} + {1'b0, distance_q};

  reg literal_holds_choice;
  always @*
    case (feature_bit_q)
      3'd0: literal_holds_choice = features_data_q[0];
      3'd1: literal_holds_choice = features_data_q[1];
      3'd2: literal_holds_choice = features_data_q[2];
      3'd3: literal_holds_choice = features_data_q[3];
      3'd4: literal_holds_choice = features_data_q[4];
      3'd5: literal_holds_choice = features_data_q[5];
      3'd6: literal_holds_choice = features_data_q[6];
      default: literal_holds_choice = features_data_q[7];
    endcase

  wire        literal_holds = literal_holds_choice ^ negated_q;
  wire        clause_closes = test_parts_q & open_q & run_q;
  wire [13:0] sum_sum = {sum_q, vote_q[8]} + {{{4{vote_q[8]}}, vote_q}, vote_q[8]};

  // the run-length stream
  (* rom_style = "block" *)
  reg [15:0] runs_0 [0:2047];
  always @(posedge clk) begin
    if (slide_q & run_q & (address_q[11] == 1'b0)) runs_0_data_q <= runs_0[address_q[10:0]];
  end
`ifndef SYNTHESIS
  initial runs_0_data_q = 16'd0;
`endif

  // the run-length stream
  (* rom_style = "block" *)
  reg [15:0] runs_1 [0:304];
  always @(posedge clk) begin
    if (slide_q & run_q & (address_q >= 12'd2048)) runs_1_data_q <= runs_1[address_q[8:0]];
  end
`ifndef SYNTHESIS
  initial runs_1_data_q = 16'd0;
`endif

  // the example, eight features a word
  (* ram_style = "block", no_rw_check *)
  reg [7:0] features [0:127];
  always @(posedge clk) begin
    if (byte_valid_i) features[byte_index_i] <= byte_i;
    if (position_includes_q & run_q) features_data_q <= features[position_q[9:3]];
  end
`ifndef SYNTHESIS
  initial features_data_q = 8'd0;
`endif

  // each clause's weight, without its sign
  (* rom_style = "block" *)
  reg [7:0] magnitudes [0:798];
  always @(posedge clk) begin
    if (clause_closes & standing_q) magnitudes_data_q <= magnitudes[clause_q];
  end
`ifndef SYNTHESIS
  initial magnitudes_data_q = 8'd0;
`endif

  always @(posedge clk) begin
    if (run_q) begin
      age_q <= {age_q[8:0], 1'b1};

      // A window of two words slides along the stream.
      if (slide_q & run_q) runs_0_chosen_q <= address_q[11] == 1'b0;
      if (slide_q) begin
        address_q <= address_q + 12'd1;
        high_q <= runs_0_chosen_q ? runs_0_data_q : runs_1_data_q;
        low_q <= high_q;
      end

      // Each code carries the selector of the code 4 later, so only this addition is in a loop.
      slide_q <= reach[4] | !age_q[2];
      offset_q <= age_q[2] ? reach[3:0] : 4'd0;
      window_offset_q <= offset_q;
      coarse_q <= coarse_choice;
      fine_offset_q <= window_offset_q[1:0];
      code_q <= code_choice;
      length_q <= {1'b0, selected_length};
      selector_1_q <= carried_selector;
      selector_2_q <= selector_1_q;
      selector_3_q <= selector_2_q;
      selector_4_q <= selector_3_q;

      // A code's distance moves the position on. A carry out of it starts the next clause.
      payload_q <= (code_q[12:2] & mask) | {control, 10'd0};
      base_q <= selected_base;
      payload_includes_q <= !control & live;
      payload_ends_q <= control & code_q[2] & live;
      distance_q <= payload_q + {3'd0, base_q};
      payload_live_q <= live;
      rewinds_q <= payload_ends_q | !payload_live_q;
      distance_includes_q <= payload_includes_q;
      distance_ends_q <= payload_ends_q;
      position_q <= rewinds_q ? 11'd2047 : moved[10:0];
      position_parts_q <= moved[11] | rewinds_q;
      position_includes_q <= distance_includes_q;
      position_ends_q <= distance_ends_q;

      // Test the literal.
      feature_bit_q <= position_q[2:0];
      negated_q <= position_q[10];
      feature_includes_q <= position_includes_q;
      feature_ends_q <= position_ends_q;
      feature_parts_q <= position_parts_q;
      fails_q <= feature_includes_q & !literal_holds;
      test_includes_q <= feature_includes_q;
      test_ends_q <= feature_ends_q;
      test_parts_q <= feature_parts_q;

      // A clause fires if it has a literal and none fails.
      open_q <= test_includes_q | (open_q & !test_parts_q);
      standing_q <= !fails_q & (standing_q | test_parts_q);
      fired_q <= clause_closes & standing_q;
      group_ends_q <= test_ends_q;
      if (clause_closes) clause_q <= clause_q + 10'd1;

      // A class's first group votes for it, and its second against: those are inverted, with a carry in.
      against_q <= against_q ^ group_ends_q;
      vote_q <= fired_q ? {against_q, magnitudes_data_q ^ {8{against_q}}} : 9'sd0;
      sum_q <= sum_sum[13:1];
      class_ends_q <= group_ends_q & against_q;
      run_q <= !class_ends_q;
    end
    if (taken_i) begin
      run_q <= 1'b1;
      sum_q <= 13'sd0;
    end
    if (rst) begin
      run_q <= 1'b1;
      age_q <= 10'd0;
      slide_q <= 1'b0;
      address_q <= 12'd0;
      payload_includes_q <= 1'b0;
      payload_ends_q <= 1'b0;
      payload_live_q <= 1'b0;
      rewinds_q <= 1'b1;
      distance_includes_q <= 1'b0;
      distance_ends_q <= 1'b0;
      position_includes_q <= 1'b0;
      position_ends_q <= 1'b0;
      feature_includes_q <= 1'b0;
      feature_ends_q <= 1'b0;
      test_includes_q <= 1'b0;
      test_ends_q <= 1'b0;
      open_q <= 1'b0;
      fired_q <= 1'b0;
      group_ends_q <= 1'b0;
      clause_q <= 10'd0;
      against_q <= 1'b0;
      vote_q <= 9'sd0;
      sum_q <= 13'sd0;
      class_ends_q <= 1'b0;
    end
  end

  assign sum_o  = sum_q;
  assign done_o = !run_q;

  wire unused = &{1'b0, window[31:28], sum_sum[0]};

  initial begin
    runs_0[   0] = 16'h0102; runs_0[   1] = 16'h8000; runs_0[   2] = 16'he8f7; runs_0[   3] = 16'h8001;
    runs_0[   4] = 16'hae52; runs_0[   5] = 16'h4091; runs_0[   6] = 16'h409b; runs_0[   7] = 16'h4063;
    runs_0[   8] = 16'h024e; runs_0[   9] = 16'h8587; runs_0[  10] = 16'hcdb8; runs_0[  11] = 16'h36de;
    runs_0[  12] = 16'hd440; runs_0[  13] = 16'h2e6e; runs_0[  14] = 16'h6b1a; runs_0[  15] = 16'h501b;
    runs_0[  16] = 16'hdd16; runs_0[  17] = 16'h034a; runs_0[  18] = 16'h21cc; runs_0[  19] = 16'hf678;
    runs_0[  20] = 16'h9673; runs_0[  21] = 16'hd3b3; runs_0[  22] = 16'h20c7; runs_0[  23] = 16'h3780;
    runs_0[  24] = 16'h2c6d; runs_0[  25] = 16'haa59; runs_0[  26] = 16'h1728; runs_0[  27] = 16'h6cc5;
    runs_0[  28] = 16'h7255; runs_0[  29] = 16'h6558; runs_0[  30] = 16'heb68; runs_0[  31] = 16'h8fac;
    runs_0[  32] = 16'hba87; runs_0[  33] = 16'hd36a; runs_0[  34] = 16'ha8fc; runs_0[  35] = 16'h1dbc;
    runs_0[  36] = 16'h8c15; runs_0[  37] = 16'h1d58; runs_0[  38] = 16'hbb82; runs_0[  39] = 16'h78ad;
    runs_0[  40] = 16'h29a4; runs_0[  41] = 16'h0b38; runs_0[  42] = 16'h04bb; runs_0[  43] = 16'hcc2a;
    runs_0[  44] = 16'hac2d; runs_0[  45] = 16'h695d; runs_0[  46] = 16'ha20b; runs_0[  47] = 16'h8090;
    runs_0[  48] = 16'h89c8; runs_0[  49] = 16'hd9b9; runs_0[  50] = 16'h396e; runs_0[  51] = 16'haaa0;
    runs_0[  52] = 16'h2313; runs_0[  53] = 16'hdd1d; runs_0[  54] = 16'hed98; runs_0[  55] = 16'hbcc6;
    runs_0[  56] = 16'h0666; runs_0[  57] = 16'hd463; runs_0[  58] = 16'h9a20; runs_0[  59] = 16'h6659;
    runs_0[  60] = 16'hf126; runs_0[  61] = 16'h5633; runs_0[  62] = 16'h06ed; runs_0[  63] = 16'h33bc;
    runs_0[  64] = 16'h121f; runs_0[  65] = 16'h3134; runs_0[  66] = 16'h335b; runs_0[  67] = 16'h5e63;
    runs_0[  68] = 16'hb059; runs_0[  69] = 16'h9912; runs_0[  70] = 16'hb4c9; runs_0[  71] = 16'h8ffc;
    runs_0[  72] = 16'h8e05; runs_0[  73] = 16'haf19; runs_0[  74] = 16'h9be6; runs_0[  75] = 16'hdb58;
    runs_0[  76] = 16'h84ca; runs_0[  77] = 16'heee0; runs_0[  78] = 16'hbac6; runs_0[  79] = 16'h1729;
    runs_0[  80] = 16'h8e87; runs_0[  81] = 16'h58e6; runs_0[  82] = 16'ha105; runs_0[  83] = 16'had68;
    runs_0[  84] = 16'hf238; runs_0[  85] = 16'h1b77; runs_0[  86] = 16'h2e30; runs_0[  87] = 16'h2436;
    runs_0[  88] = 16'hd124; runs_0[  89] = 16'ha52c; runs_0[  90] = 16'hc005; runs_0[  91] = 16'h6516;
    runs_0[  92] = 16'h3176; runs_0[  93] = 16'h39e9; runs_0[  94] = 16'ha84a; runs_0[  95] = 16'h0ed1;
    runs_0[  96] = 16'h994a; runs_0[  97] = 16'hc411; runs_0[  98] = 16'h659f; runs_0[  99] = 16'hc881;
    runs_0[ 100] = 16'ha0b1; runs_0[ 101] = 16'he2e2; runs_0[ 102] = 16'hf57f; runs_0[ 103] = 16'hb925;
    runs_0[ 104] = 16'h5d60; runs_0[ 105] = 16'h8cc8; runs_0[ 106] = 16'h1149; runs_0[ 107] = 16'he140;
    runs_0[ 108] = 16'hcdd8; runs_0[ 109] = 16'h2f95; runs_0[ 110] = 16'hb3ae; runs_0[ 111] = 16'ha207;
    runs_0[ 112] = 16'hb403; runs_0[ 113] = 16'hd613; runs_0[ 114] = 16'h654b; runs_0[ 115] = 16'h9090;
    runs_0[ 116] = 16'h630c; runs_0[ 117] = 16'h72e5; runs_0[ 118] = 16'hc865; runs_0[ 119] = 16'hc13a;
    runs_0[ 120] = 16'h74af; runs_0[ 121] = 16'h6d1f; runs_0[ 122] = 16'h0a1b; runs_0[ 123] = 16'h212d;
    runs_0[ 124] = 16'he097; runs_0[ 125] = 16'hb725; runs_0[ 126] = 16'he954; runs_0[ 127] = 16'h0b39;
    runs_0[ 128] = 16'hf3ff; runs_0[ 129] = 16'hee98; runs_0[ 130] = 16'hf15b; runs_0[ 131] = 16'h696b;
    runs_0[ 132] = 16'h49d2; runs_0[ 133] = 16'h5694; runs_0[ 134] = 16'h0221; runs_0[ 135] = 16'h874e;
    runs_0[ 136] = 16'h0954; runs_0[ 137] = 16'h0be6; runs_0[ 138] = 16'h0415; runs_0[ 139] = 16'hb751;
    runs_0[ 140] = 16'h0e6d; runs_0[ 141] = 16'hc8fa; runs_0[ 142] = 16'hc00a; runs_0[ 143] = 16'h258e;
    runs_0[ 144] = 16'hc000; runs_0[ 145] = 16'h7650; runs_0[ 146] = 16'he0ac; runs_0[ 147] = 16'h4f10;
    runs_0[ 148] = 16'h010c; runs_0[ 149] = 16'h4710; runs_0[ 150] = 16'h4332; runs_0[ 151] = 16'he397;
    runs_0[ 152] = 16'hacb9; runs_0[ 153] = 16'h61fe; runs_0[ 154] = 16'h041a; runs_0[ 155] = 16'h56f2;
    runs_0[ 156] = 16'h9b96; runs_0[ 157] = 16'h6c06; runs_0[ 158] = 16'hc6f5; runs_0[ 159] = 16'h0241;
    runs_0[ 160] = 16'hc48f; runs_0[ 161] = 16'hcbe0; runs_0[ 162] = 16'h0485; runs_0[ 163] = 16'h6218;
    runs_0[ 164] = 16'hd6d5; runs_0[ 165] = 16'h0ce7; runs_0[ 166] = 16'h78f0; runs_0[ 167] = 16'h472b;
    runs_0[ 168] = 16'hc0b8; runs_0[ 169] = 16'hec00; runs_0[ 170] = 16'h0103; runs_0[ 171] = 16'h4000;
    runs_0[ 172] = 16'h2a38; runs_0[ 173] = 16'h901f; runs_0[ 174] = 16'h0a0b; runs_0[ 175] = 16'h2004;
    runs_0[ 176] = 16'h68d8; runs_0[ 177] = 16'h0228; runs_0[ 178] = 16'h22d5; runs_0[ 179] = 16'h986b;
    runs_0[ 180] = 16'h9b30; runs_0[ 181] = 16'h8790; runs_0[ 182] = 16'h418a; runs_0[ 183] = 16'hd2cd;
    runs_0[ 184] = 16'hefa6; runs_0[ 185] = 16'h1540; runs_0[ 186] = 16'hd374; runs_0[ 187] = 16'h16e0;
    runs_0[ 188] = 16'h650c; runs_0[ 189] = 16'h81de; runs_0[ 190] = 16'hd782; runs_0[ 191] = 16'h64a0;
    runs_0[ 192] = 16'h6094; runs_0[ 193] = 16'h3188; runs_0[ 194] = 16'hf937; runs_0[ 195] = 16'h195b;
    runs_0[ 196] = 16'h1cec; runs_0[ 197] = 16'hd235; runs_0[ 198] = 16'ha64a; runs_0[ 199] = 16'h103b;
    runs_0[ 200] = 16'h3831; runs_0[ 201] = 16'hb72d; runs_0[ 202] = 16'hb56a; runs_0[ 203] = 16'h405e;
    runs_0[ 204] = 16'h20d3; runs_0[ 205] = 16'ha753; runs_0[ 206] = 16'hcb4e; runs_0[ 207] = 16'h2957;
    runs_0[ 208] = 16'h2b41; runs_0[ 209] = 16'he214; runs_0[ 210] = 16'hb568; runs_0[ 211] = 16'h8f41;
    runs_0[ 212] = 16'h826d; runs_0[ 213] = 16'h2841; runs_0[ 214] = 16'h5486; runs_0[ 215] = 16'h29de;
    runs_0[ 216] = 16'h5e76; runs_0[ 217] = 16'h3763; runs_0[ 218] = 16'hb25b; runs_0[ 219] = 16'h4d61;
    runs_0[ 220] = 16'hce5d; runs_0[ 221] = 16'hb16e; runs_0[ 222] = 16'he340; runs_0[ 223] = 16'h34b2;
    runs_0[ 224] = 16'h238e; runs_0[ 225] = 16'h281b; runs_0[ 226] = 16'hc066; runs_0[ 227] = 16'hacce;
    runs_0[ 228] = 16'h82c4; runs_0[ 229] = 16'h6232; runs_0[ 230] = 16'ha738; runs_0[ 231] = 16'h4ac5;
    runs_0[ 232] = 16'hf432; runs_0[ 233] = 16'h3481; runs_0[ 234] = 16'h21d0; runs_0[ 235] = 16'h0ba5;
    runs_0[ 236] = 16'h5364; runs_0[ 237] = 16'h5882; runs_0[ 238] = 16'h0be7; runs_0[ 239] = 16'h7168;
    runs_0[ 240] = 16'h6cc5; runs_0[ 241] = 16'h0493; runs_0[ 242] = 16'h25d6; runs_0[ 243] = 16'hbab8;
    runs_0[ 244] = 16'h0e80; runs_0[ 245] = 16'h5b10; runs_0[ 246] = 16'hf7fb; runs_0[ 247] = 16'h379b;
    runs_0[ 248] = 16'h8554; runs_0[ 249] = 16'h83bb; runs_0[ 250] = 16'hbd4a; runs_0[ 251] = 16'h19a9;
    runs_0[ 252] = 16'h87ee; runs_0[ 253] = 16'h62fb; runs_0[ 254] = 16'ha3d3; runs_0[ 255] = 16'hbdd0;
  end
  initial begin
    runs_0[ 256] = 16'hda11; runs_0[ 257] = 16'hc436; runs_0[ 258] = 16'hd8f6; runs_0[ 259] = 16'h5447;
    runs_0[ 260] = 16'h85b4; runs_0[ 261] = 16'h3707; runs_0[ 262] = 16'h0810; runs_0[ 263] = 16'hb614;
    runs_0[ 264] = 16'h865f; runs_0[ 265] = 16'hd2d6; runs_0[ 266] = 16'hdc00; runs_0[ 267] = 16'h36d0;
    runs_0[ 268] = 16'h1899; runs_0[ 269] = 16'hcc21; runs_0[ 270] = 16'h025c; runs_0[ 271] = 16'ha93c;
    runs_0[ 272] = 16'h2fe9; runs_0[ 273] = 16'h78f0; runs_0[ 274] = 16'h8f16; runs_0[ 275] = 16'h34bc;
    runs_0[ 276] = 16'h6bd0; runs_0[ 277] = 16'h7804; runs_0[ 278] = 16'h5e76; runs_0[ 279] = 16'hc150;
    runs_0[ 280] = 16'h6cd5; runs_0[ 281] = 16'he02e; runs_0[ 282] = 16'hb740; runs_0[ 283] = 16'hdf4e;
    runs_0[ 284] = 16'hc81c; runs_0[ 285] = 16'he14b; runs_0[ 286] = 16'hf71d; runs_0[ 287] = 16'h84cc;
    runs_0[ 288] = 16'he92c; runs_0[ 289] = 16'h59b9; runs_0[ 290] = 16'h2c97; runs_0[ 291] = 16'h0a47;
    runs_0[ 292] = 16'hf1a4; runs_0[ 293] = 16'h9f01; runs_0[ 294] = 16'h7ca9; runs_0[ 295] = 16'h8f61;
    runs_0[ 296] = 16'ha272; runs_0[ 297] = 16'h872b; runs_0[ 298] = 16'h6db1; runs_0[ 299] = 16'hb2f9;
    runs_0[ 300] = 16'hb9fb; runs_0[ 301] = 16'h4b40; runs_0[ 302] = 16'hb37f; runs_0[ 303] = 16'hfa37;
    runs_0[ 304] = 16'h5e55; runs_0[ 305] = 16'h324b; runs_0[ 306] = 16'h5ad9; runs_0[ 307] = 16'h17d6;
    runs_0[ 308] = 16'h01a1; runs_0[ 309] = 16'hec57; runs_0[ 310] = 16'he337; runs_0[ 311] = 16'h2002;
    runs_0[ 312] = 16'h60bf; runs_0[ 313] = 16'haaee; runs_0[ 314] = 16'h0bda; runs_0[ 315] = 16'h981f;
    runs_0[ 316] = 16'hc601; runs_0[ 317] = 16'h9037; runs_0[ 318] = 16'h18cf; runs_0[ 319] = 16'h55d8;
    runs_0[ 320] = 16'h487a; runs_0[ 321] = 16'h66bc; runs_0[ 322] = 16'h001b; runs_0[ 323] = 16'h45f8;
    runs_0[ 324] = 16'hf409; runs_0[ 325] = 16'h5c3c; runs_0[ 326] = 16'hce8b; runs_0[ 327] = 16'h6930;
    runs_0[ 328] = 16'h9266; runs_0[ 329] = 16'hc712; runs_0[ 330] = 16'h7885; runs_0[ 331] = 16'h2051;
    runs_0[ 332] = 16'hc86d; runs_0[ 333] = 16'h5dda; runs_0[ 334] = 16'h1062; runs_0[ 335] = 16'hd36f;
    runs_0[ 336] = 16'h45aa; runs_0[ 337] = 16'h9810; runs_0[ 338] = 16'h4246; runs_0[ 339] = 16'hc230;
    runs_0[ 340] = 16'h1ed1; runs_0[ 341] = 16'h04f9; runs_0[ 342] = 16'h15f5; runs_0[ 343] = 16'h9060;
    runs_0[ 344] = 16'h7122; runs_0[ 345] = 16'hc8c8; runs_0[ 346] = 16'h02d4; runs_0[ 347] = 16'h206a;
    runs_0[ 348] = 16'h8350; runs_0[ 349] = 16'h2ecd; runs_0[ 350] = 16'h92ce; runs_0[ 351] = 16'h7db1;
    runs_0[ 352] = 16'h9a66; runs_0[ 353] = 16'h630c; runs_0[ 354] = 16'h547d; runs_0[ 355] = 16'h3b35;
    runs_0[ 356] = 16'h0882; runs_0[ 357] = 16'hc613; runs_0[ 358] = 16'hd2de; runs_0[ 359] = 16'h3bfd;
    runs_0[ 360] = 16'h651b; runs_0[ 361] = 16'h9734; runs_0[ 362] = 16'hdcca; runs_0[ 363] = 16'h4bcd;
    runs_0[ 364] = 16'h708e; runs_0[ 365] = 16'h9128; runs_0[ 366] = 16'h1ee4; runs_0[ 367] = 16'h42a0;
    runs_0[ 368] = 16'h039b; runs_0[ 369] = 16'h56ce; runs_0[ 370] = 16'h4511; runs_0[ 371] = 16'h4041;
    runs_0[ 372] = 16'h68b9; runs_0[ 373] = 16'hd182; runs_0[ 374] = 16'h4b3e; runs_0[ 375] = 16'h0e2b;
    runs_0[ 376] = 16'h05fa; runs_0[ 377] = 16'hd62b; runs_0[ 378] = 16'h3a91; runs_0[ 379] = 16'h5112;
    runs_0[ 380] = 16'h974a; runs_0[ 381] = 16'h1b2d; runs_0[ 382] = 16'h4b0c; runs_0[ 383] = 16'h6430;
    runs_0[ 384] = 16'hdc81; runs_0[ 385] = 16'h680c; runs_0[ 386] = 16'hf437; runs_0[ 387] = 16'hb352;
    runs_0[ 388] = 16'h3102; runs_0[ 389] = 16'hb4b9; runs_0[ 390] = 16'h104a; runs_0[ 391] = 16'h0b66;
    runs_0[ 392] = 16'h31d4; runs_0[ 393] = 16'hda50; runs_0[ 394] = 16'h64f5; runs_0[ 395] = 16'h8dd7;
    runs_0[ 396] = 16'h5185; runs_0[ 397] = 16'h351a; runs_0[ 398] = 16'h96ae; runs_0[ 399] = 16'h1c95;
    runs_0[ 400] = 16'h823a; runs_0[ 401] = 16'h8c96; runs_0[ 402] = 16'h158b; runs_0[ 403] = 16'h6843;
    runs_0[ 404] = 16'h56d6; runs_0[ 405] = 16'hb33e; runs_0[ 406] = 16'h12b5; runs_0[ 407] = 16'he426;
    runs_0[ 408] = 16'h815d; runs_0[ 409] = 16'hc4dc; runs_0[ 410] = 16'h2964; runs_0[ 411] = 16'hb15a;
    runs_0[ 412] = 16'h5808; runs_0[ 413] = 16'h6d69; runs_0[ 414] = 16'hae0b; runs_0[ 415] = 16'h39c4;
    runs_0[ 416] = 16'hcc60; runs_0[ 417] = 16'h37ae; runs_0[ 418] = 16'h6ae0; runs_0[ 419] = 16'h53b8;
    runs_0[ 420] = 16'h76ed; runs_0[ 421] = 16'h0284; runs_0[ 422] = 16'h11f6; runs_0[ 423] = 16'h8753;
    runs_0[ 424] = 16'h7969; runs_0[ 425] = 16'hc00f; runs_0[ 426] = 16'h346c; runs_0[ 427] = 16'h8001;
    runs_0[ 428] = 16'h03bd; runs_0[ 429] = 16'h0fc2; runs_0[ 430] = 16'h7f30; runs_0[ 431] = 16'hf477;
    runs_0[ 432] = 16'h5ee0; runs_0[ 433] = 16'hb358; runs_0[ 434] = 16'hf2f9; runs_0[ 435] = 16'h7e17;
    runs_0[ 436] = 16'h8d02; runs_0[ 437] = 16'h5f20; runs_0[ 438] = 16'h0866; runs_0[ 439] = 16'h8080;
    runs_0[ 440] = 16'h688a; runs_0[ 441] = 16'h4e5c; runs_0[ 442] = 16'heb9e; runs_0[ 443] = 16'hc646;
    runs_0[ 444] = 16'h6ab2; runs_0[ 445] = 16'h01c2; runs_0[ 446] = 16'hd870; runs_0[ 447] = 16'h49db;
    runs_0[ 448] = 16'hb6fc; runs_0[ 449] = 16'h452a; runs_0[ 450] = 16'h5f78; runs_0[ 451] = 16'he8f9;
    runs_0[ 452] = 16'h6007; runs_0[ 453] = 16'hb518; runs_0[ 454] = 16'hfebf; runs_0[ 455] = 16'hfe1f;
    runs_0[ 456] = 16'hdfe7; runs_0[ 457] = 16'h0994; runs_0[ 458] = 16'hfffc; runs_0[ 459] = 16'h7fbb;
    runs_0[ 460] = 16'h5015; runs_0[ 461] = 16'h737f; runs_0[ 462] = 16'hed11; runs_0[ 463] = 16'hbb26;
    runs_0[ 464] = 16'h9974; runs_0[ 465] = 16'hc9ee; runs_0[ 466] = 16'hcf5b; runs_0[ 467] = 16'he8f4;
    runs_0[ 468] = 16'he767; runs_0[ 469] = 16'hab5b; runs_0[ 470] = 16'hbbf2; runs_0[ 471] = 16'hf2df;
    runs_0[ 472] = 16'h518f; runs_0[ 473] = 16'hd441; runs_0[ 474] = 16'h48af; runs_0[ 475] = 16'hfd97;
    runs_0[ 476] = 16'hb695; runs_0[ 477] = 16'h0e92; runs_0[ 478] = 16'he44d; runs_0[ 479] = 16'h88ce;
    runs_0[ 480] = 16'h77c7; runs_0[ 481] = 16'hc56a; runs_0[ 482] = 16'h5cc4; runs_0[ 483] = 16'h67c4;
    runs_0[ 484] = 16'h77e4; runs_0[ 485] = 16'h03d6; runs_0[ 486] = 16'hff1d; runs_0[ 487] = 16'h6453;
    runs_0[ 488] = 16'h634a; runs_0[ 489] = 16'h11ee; runs_0[ 490] = 16'h65f8; runs_0[ 491] = 16'hc8ee;
    runs_0[ 492] = 16'hbfb1; runs_0[ 493] = 16'hd461; runs_0[ 494] = 16'h1628; runs_0[ 495] = 16'h9093;
    runs_0[ 496] = 16'h603b; runs_0[ 497] = 16'h7a9c; runs_0[ 498] = 16'hf6c7; runs_0[ 499] = 16'he7bc;
    runs_0[ 500] = 16'hf69f; runs_0[ 501] = 16'hc272; runs_0[ 502] = 16'ha731; runs_0[ 503] = 16'hd801;
    runs_0[ 504] = 16'h299a; runs_0[ 505] = 16'h6403; runs_0[ 506] = 16'h2407; runs_0[ 507] = 16'h032e;
    runs_0[ 508] = 16'h88e6; runs_0[ 509] = 16'h0506; runs_0[ 510] = 16'h8202; runs_0[ 511] = 16'habba;
  end
  initial begin
    runs_0[ 512] = 16'h4e97; runs_0[ 513] = 16'hf5c6; runs_0[ 514] = 16'h7c18; runs_0[ 515] = 16'hcde3;
    runs_0[ 516] = 16'h8858; runs_0[ 517] = 16'hc0a5; runs_0[ 518] = 16'hb36b; runs_0[ 519] = 16'h2c71;
    runs_0[ 520] = 16'h3d27; runs_0[ 521] = 16'he063; runs_0[ 522] = 16'h64ed; runs_0[ 523] = 16'hd00b;
    runs_0[ 524] = 16'haefa; runs_0[ 525] = 16'h6ac7; runs_0[ 526] = 16'h81bd; runs_0[ 527] = 16'h5d7b;
    runs_0[ 528] = 16'h889d; runs_0[ 529] = 16'hd861; runs_0[ 530] = 16'he55c; runs_0[ 531] = 16'had06;
    runs_0[ 532] = 16'haa9f; runs_0[ 533] = 16'h7811; runs_0[ 534] = 16'h7391; runs_0[ 535] = 16'h0f01;
    runs_0[ 536] = 16'h62e1; runs_0[ 537] = 16'h45d4; runs_0[ 538] = 16'ha07a; runs_0[ 539] = 16'h8855;
    runs_0[ 540] = 16'h09d1; runs_0[ 541] = 16'h70ad; runs_0[ 542] = 16'hf456; runs_0[ 543] = 16'hb83b;
    runs_0[ 544] = 16'h7a94; runs_0[ 545] = 16'hf28a; runs_0[ 546] = 16'h937f; runs_0[ 547] = 16'h362b;
    runs_0[ 548] = 16'hcde2; runs_0[ 549] = 16'hc07f; runs_0[ 550] = 16'hcb5c; runs_0[ 551] = 16'h12a6;
    runs_0[ 552] = 16'h9519; runs_0[ 553] = 16'h02b1; runs_0[ 554] = 16'ha51d; runs_0[ 555] = 16'h2ea9;
    runs_0[ 556] = 16'hcb5f; runs_0[ 557] = 16'h07d6; runs_0[ 558] = 16'hb72f; runs_0[ 559] = 16'ha2f3;
    runs_0[ 560] = 16'h474a; runs_0[ 561] = 16'hb11a; runs_0[ 562] = 16'h48c0; runs_0[ 563] = 16'h1408;
    runs_0[ 564] = 16'h4504; runs_0[ 565] = 16'h4823; runs_0[ 566] = 16'h5622; runs_0[ 567] = 16'h148c;
    runs_0[ 568] = 16'h8320; runs_0[ 569] = 16'h294e; runs_0[ 570] = 16'h42bd; runs_0[ 571] = 16'h039f;
    runs_0[ 572] = 16'h156e; runs_0[ 573] = 16'ha493; runs_0[ 574] = 16'h5b37; runs_0[ 575] = 16'h5990;
    runs_0[ 576] = 16'hf6d1; runs_0[ 577] = 16'ha110; runs_0[ 578] = 16'h648c; runs_0[ 579] = 16'ha00b;
    runs_0[ 580] = 16'hc550; runs_0[ 581] = 16'h5031; runs_0[ 582] = 16'h6566; runs_0[ 583] = 16'hf197;
    runs_0[ 584] = 16'h28cc; runs_0[ 585] = 16'h6252; runs_0[ 586] = 16'h3dd2; runs_0[ 587] = 16'h1984;
    runs_0[ 588] = 16'h02d8; runs_0[ 589] = 16'h10af; runs_0[ 590] = 16'hd115; runs_0[ 591] = 16'hb24a;
    runs_0[ 592] = 16'h46e8; runs_0[ 593] = 16'hb8bd; runs_0[ 594] = 16'h0080; runs_0[ 595] = 16'h7560;
    runs_0[ 596] = 16'h1568; runs_0[ 597] = 16'h9a82; runs_0[ 598] = 16'h0624; runs_0[ 599] = 16'ha060;
    runs_0[ 600] = 16'h599d; runs_0[ 601] = 16'h2954; runs_0[ 602] = 16'h01b5; runs_0[ 603] = 16'h1697;
    runs_0[ 604] = 16'he099; runs_0[ 605] = 16'h4235; runs_0[ 606] = 16'h80c5; runs_0[ 607] = 16'hc229;
    runs_0[ 608] = 16'h2e60; runs_0[ 609] = 16'hae9d; runs_0[ 610] = 16'h4344; runs_0[ 611] = 16'h2917;
    runs_0[ 612] = 16'h83a5; runs_0[ 613] = 16'h0c30; runs_0[ 614] = 16'h4417; runs_0[ 615] = 16'h47bb;
    runs_0[ 616] = 16'h495b; runs_0[ 617] = 16'hf869; runs_0[ 618] = 16'hc1d6; runs_0[ 619] = 16'h43e9;
    runs_0[ 620] = 16'hf82d; runs_0[ 621] = 16'h0024; runs_0[ 622] = 16'h9744; runs_0[ 623] = 16'hb92b;
    runs_0[ 624] = 16'h2202; runs_0[ 625] = 16'hf084; runs_0[ 626] = 16'h25bf; runs_0[ 627] = 16'hd064;
    runs_0[ 628] = 16'hfbe4; runs_0[ 629] = 16'h240a; runs_0[ 630] = 16'h7635; runs_0[ 631] = 16'h6efa;
    runs_0[ 632] = 16'h4f83; runs_0[ 633] = 16'h2212; runs_0[ 634] = 16'h1605; runs_0[ 635] = 16'h8eb2;
    runs_0[ 636] = 16'hcbd0; runs_0[ 637] = 16'he362; runs_0[ 638] = 16'h2993; runs_0[ 639] = 16'h08d1;
    runs_0[ 640] = 16'h6211; runs_0[ 641] = 16'h0628; runs_0[ 642] = 16'h012a; runs_0[ 643] = 16'h11b4;
    runs_0[ 644] = 16'h65cc; runs_0[ 645] = 16'h80e1; runs_0[ 646] = 16'hf55f; runs_0[ 647] = 16'had0b;
    runs_0[ 648] = 16'h2dbb; runs_0[ 649] = 16'ha6ec; runs_0[ 650] = 16'h3445; runs_0[ 651] = 16'he0c8;
    runs_0[ 652] = 16'heefa; runs_0[ 653] = 16'h67d4; runs_0[ 654] = 16'hdfc1; runs_0[ 655] = 16'h0414;
    runs_0[ 656] = 16'hde4a; runs_0[ 657] = 16'h6608; runs_0[ 658] = 16'hd75c; runs_0[ 659] = 16'h0a05;
    runs_0[ 660] = 16'h5754; runs_0[ 661] = 16'hcd28; runs_0[ 662] = 16'hbec1; runs_0[ 663] = 16'h42d7;
    runs_0[ 664] = 16'h9cf7; runs_0[ 665] = 16'h2e1e; runs_0[ 666] = 16'hb758; runs_0[ 667] = 16'h9a9a;
    runs_0[ 668] = 16'h3d89; runs_0[ 669] = 16'haf07; runs_0[ 670] = 16'h41c6; runs_0[ 671] = 16'haaa2;
    runs_0[ 672] = 16'he6c1; runs_0[ 673] = 16'hfec9; runs_0[ 674] = 16'hb568; runs_0[ 675] = 16'he33e;
    runs_0[ 676] = 16'hbee8; runs_0[ 677] = 16'hf077; runs_0[ 678] = 16'h5dac; runs_0[ 679] = 16'ha6ae;
    runs_0[ 680] = 16'hc009; runs_0[ 681] = 16'h94f4; runs_0[ 682] = 16'h0623; runs_0[ 683] = 16'hb0e3;
    runs_0[ 684] = 16'h9c07; runs_0[ 685] = 16'h6e5d; runs_0[ 686] = 16'h0acc; runs_0[ 687] = 16'hc6c8;
    runs_0[ 688] = 16'hd025; runs_0[ 689] = 16'h1ac4; runs_0[ 690] = 16'h7530; runs_0[ 691] = 16'h8209;
    runs_0[ 692] = 16'hb363; runs_0[ 693] = 16'h4075; runs_0[ 694] = 16'h5b77; runs_0[ 695] = 16'ha5a0;
    runs_0[ 696] = 16'hb93a; runs_0[ 697] = 16'h3b0c; runs_0[ 698] = 16'h76d5; runs_0[ 699] = 16'hb779;
    runs_0[ 700] = 16'h77fa; runs_0[ 701] = 16'h5817; runs_0[ 702] = 16'h6c9f; runs_0[ 703] = 16'h67d6;
    runs_0[ 704] = 16'h8f81; runs_0[ 705] = 16'hee41; runs_0[ 706] = 16'hdecd; runs_0[ 707] = 16'hde40;
    runs_0[ 708] = 16'h2c8d; runs_0[ 709] = 16'habbe; runs_0[ 710] = 16'h3763; runs_0[ 711] = 16'h2c6e;
    runs_0[ 712] = 16'hbc0a; runs_0[ 713] = 16'hb4c8; runs_0[ 714] = 16'h2d3d; runs_0[ 715] = 16'h6c26;
    runs_0[ 716] = 16'h58df; runs_0[ 717] = 16'h7de2; runs_0[ 718] = 16'h6e36; runs_0[ 719] = 16'h6a20;
    runs_0[ 720] = 16'h66e2; runs_0[ 721] = 16'hda3f; runs_0[ 722] = 16'h17e5; runs_0[ 723] = 16'h8c69;
    runs_0[ 724] = 16'h0820; runs_0[ 725] = 16'hcec3; runs_0[ 726] = 16'h0365; runs_0[ 727] = 16'h3a37;
    runs_0[ 728] = 16'hcba5; runs_0[ 729] = 16'h699b; runs_0[ 730] = 16'ha580; runs_0[ 731] = 16'h50cc;
    runs_0[ 732] = 16'h8a00; runs_0[ 733] = 16'heb0f; runs_0[ 734] = 16'h3a4c; runs_0[ 735] = 16'h18aa;
    runs_0[ 736] = 16'h76f1; runs_0[ 737] = 16'h4309; runs_0[ 738] = 16'ha9a3; runs_0[ 739] = 16'h6c15;
    runs_0[ 740] = 16'h4b9e; runs_0[ 741] = 16'hb467; runs_0[ 742] = 16'h403b; runs_0[ 743] = 16'h75a0;
    runs_0[ 744] = 16'h33c8; runs_0[ 745] = 16'hbc68; runs_0[ 746] = 16'h8af4; runs_0[ 747] = 16'h7ec3;
    runs_0[ 748] = 16'hbfda; runs_0[ 749] = 16'h4bc5; runs_0[ 750] = 16'hed7e; runs_0[ 751] = 16'he98f;
    runs_0[ 752] = 16'h1095; runs_0[ 753] = 16'h340d; runs_0[ 754] = 16'h6f41; runs_0[ 755] = 16'h02c2;
    runs_0[ 756] = 16'ha0b4; runs_0[ 757] = 16'hf6c1; runs_0[ 758] = 16'h6176; runs_0[ 759] = 16'h5701;
    runs_0[ 760] = 16'hf8b5; runs_0[ 761] = 16'h4352; runs_0[ 762] = 16'hfa21; runs_0[ 763] = 16'h22c4;
    runs_0[ 764] = 16'h5d1f; runs_0[ 765] = 16'h0f89; runs_0[ 766] = 16'h36f6; runs_0[ 767] = 16'he229;
  end
  initial begin
    runs_0[ 768] = 16'he88e; runs_0[ 769] = 16'h2b24; runs_0[ 770] = 16'h36a0; runs_0[ 771] = 16'h055f;
    runs_0[ 772] = 16'h4a3a; runs_0[ 773] = 16'hb858; runs_0[ 774] = 16'h3a9e; runs_0[ 775] = 16'hc665;
    runs_0[ 776] = 16'hc294; runs_0[ 777] = 16'ha4a1; runs_0[ 778] = 16'hac86; runs_0[ 779] = 16'h9b26;
    runs_0[ 780] = 16'h090b; runs_0[ 781] = 16'hfb0a; runs_0[ 782] = 16'h4a60; runs_0[ 783] = 16'h1af0;
    runs_0[ 784] = 16'hfda7; runs_0[ 785] = 16'h9f47; runs_0[ 786] = 16'h2375; runs_0[ 787] = 16'ha834;
    runs_0[ 788] = 16'hd71b; runs_0[ 789] = 16'he353; runs_0[ 790] = 16'hc2a5; runs_0[ 791] = 16'h2d02;
    runs_0[ 792] = 16'h25c1; runs_0[ 793] = 16'h4ffc; runs_0[ 794] = 16'hcddb; runs_0[ 795] = 16'ha09e;
    runs_0[ 796] = 16'ha789; runs_0[ 797] = 16'hd16d; runs_0[ 798] = 16'ha012; runs_0[ 799] = 16'he60f;
    runs_0[ 800] = 16'ha859; runs_0[ 801] = 16'hd698; runs_0[ 802] = 16'hdafb; runs_0[ 803] = 16'h69c2;
    runs_0[ 804] = 16'h84cd; runs_0[ 805] = 16'h2660; runs_0[ 806] = 16'h40ec; runs_0[ 807] = 16'h0d9b;
    runs_0[ 808] = 16'h8801; runs_0[ 809] = 16'h82e1; runs_0[ 810] = 16'h2234; runs_0[ 811] = 16'h6e3d;
    runs_0[ 812] = 16'h0749; runs_0[ 813] = 16'hb655; runs_0[ 814] = 16'hd47a; runs_0[ 815] = 16'hdf15;
    runs_0[ 816] = 16'hca4d; runs_0[ 817] = 16'hc4ff; runs_0[ 818] = 16'hb1f1; runs_0[ 819] = 16'hc557;
    runs_0[ 820] = 16'h1b13; runs_0[ 821] = 16'h1b50; runs_0[ 822] = 16'h234c; runs_0[ 823] = 16'h7274;
    runs_0[ 824] = 16'h08bf; runs_0[ 825] = 16'hc0ab; runs_0[ 826] = 16'ha2d9; runs_0[ 827] = 16'hb2b3;
    runs_0[ 828] = 16'hef47; runs_0[ 829] = 16'h5d30; runs_0[ 830] = 16'he2ac; runs_0[ 831] = 16'haaee;
    runs_0[ 832] = 16'h004e; runs_0[ 833] = 16'h6da2; runs_0[ 834] = 16'h5fab; runs_0[ 835] = 16'h06d6;
    runs_0[ 836] = 16'hacf9; runs_0[ 837] = 16'h3f3f; runs_0[ 838] = 16'h7f8b; runs_0[ 839] = 16'hd6f7;
    runs_0[ 840] = 16'hddc8; runs_0[ 841] = 16'h4d5a; runs_0[ 842] = 16'h93e7; runs_0[ 843] = 16'h05d1;
    runs_0[ 844] = 16'hbc33; runs_0[ 845] = 16'h1abe; runs_0[ 846] = 16'h9a2d; runs_0[ 847] = 16'hd4e9;
    runs_0[ 848] = 16'haebc; runs_0[ 849] = 16'ha44d; runs_0[ 850] = 16'h149a; runs_0[ 851] = 16'h2172;
    runs_0[ 852] = 16'h45cd; runs_0[ 853] = 16'h0b8b; runs_0[ 854] = 16'hf569; runs_0[ 855] = 16'h657e;
    runs_0[ 856] = 16'h3641; runs_0[ 857] = 16'hc1c9; runs_0[ 858] = 16'h68c0; runs_0[ 859] = 16'hc2f0;
    runs_0[ 860] = 16'h5756; runs_0[ 861] = 16'h74d4; runs_0[ 862] = 16'h790e; runs_0[ 863] = 16'hab21;
    runs_0[ 864] = 16'h389d; runs_0[ 865] = 16'hb5bc; runs_0[ 866] = 16'h1f60; runs_0[ 867] = 16'h5842;
    runs_0[ 868] = 16'h68ac; runs_0[ 869] = 16'hbb35; runs_0[ 870] = 16'h677b; runs_0[ 871] = 16'hb634;
    runs_0[ 872] = 16'h4adb; runs_0[ 873] = 16'hffad; runs_0[ 874] = 16'ha892; runs_0[ 875] = 16'hff8f;
    runs_0[ 876] = 16'hb9da; runs_0[ 877] = 16'h5157; runs_0[ 878] = 16'haef9; runs_0[ 879] = 16'h165f;
    runs_0[ 880] = 16'h84cd; runs_0[ 881] = 16'hdf8d; runs_0[ 882] = 16'h2eea; runs_0[ 883] = 16'h67cf;
    runs_0[ 884] = 16'h5421; runs_0[ 885] = 16'h20d7; runs_0[ 886] = 16'h30d5; runs_0[ 887] = 16'h6979;
    runs_0[ 888] = 16'hd93a; runs_0[ 889] = 16'h073c; runs_0[ 890] = 16'h9631; runs_0[ 891] = 16'h762e;
    runs_0[ 892] = 16'h195d; runs_0[ 893] = 16'hcbba; runs_0[ 894] = 16'hf2f5; runs_0[ 895] = 16'hfa31;
    runs_0[ 896] = 16'h9118; runs_0[ 897] = 16'h9b9f; runs_0[ 898] = 16'h3e43; runs_0[ 899] = 16'he5db;
    runs_0[ 900] = 16'ha807; runs_0[ 901] = 16'hb016; runs_0[ 902] = 16'h7fed; runs_0[ 903] = 16'h7cdd;
    runs_0[ 904] = 16'h42b9; runs_0[ 905] = 16'h7f22; runs_0[ 906] = 16'h9fb7; runs_0[ 907] = 16'h2715;
    runs_0[ 908] = 16'hb69a; runs_0[ 909] = 16'h2e63; runs_0[ 910] = 16'hdec1; runs_0[ 911] = 16'hb58b;
    runs_0[ 912] = 16'hadb2; runs_0[ 913] = 16'h461a; runs_0[ 914] = 16'hbe3c; runs_0[ 915] = 16'h395d;
    runs_0[ 916] = 16'h9dbb; runs_0[ 917] = 16'h79a5; runs_0[ 918] = 16'h77cc; runs_0[ 919] = 16'h9299;
    runs_0[ 920] = 16'hdcce; runs_0[ 921] = 16'h8b3d; runs_0[ 922] = 16'h902e; runs_0[ 923] = 16'h5f8d;
    runs_0[ 924] = 16'h7a0b; runs_0[ 925] = 16'hc1e7; runs_0[ 926] = 16'h3b21; runs_0[ 927] = 16'h00bd;
    runs_0[ 928] = 16'h4d18; runs_0[ 929] = 16'h9ac1; runs_0[ 930] = 16'h595a; runs_0[ 931] = 16'h0244;
    runs_0[ 932] = 16'h55b6; runs_0[ 933] = 16'h9973; runs_0[ 934] = 16'hec90; runs_0[ 935] = 16'h4a0a;
    runs_0[ 936] = 16'hd5cc; runs_0[ 937] = 16'hae95; runs_0[ 938] = 16'hd3ed; runs_0[ 939] = 16'h1a0c;
    runs_0[ 940] = 16'h8964; runs_0[ 941] = 16'h8d5e; runs_0[ 942] = 16'hd674; runs_0[ 943] = 16'h502c;
    runs_0[ 944] = 16'h378d; runs_0[ 945] = 16'hb95f; runs_0[ 946] = 16'h5816; runs_0[ 947] = 16'hd638;
    runs_0[ 948] = 16'h2023; runs_0[ 949] = 16'hc757; runs_0[ 950] = 16'h47c4; runs_0[ 951] = 16'h4ea4;
    runs_0[ 952] = 16'h0162; runs_0[ 953] = 16'hc168; runs_0[ 954] = 16'ha304; runs_0[ 955] = 16'h86ba;
    runs_0[ 956] = 16'h94ed; runs_0[ 957] = 16'h0a79; runs_0[ 958] = 16'h3992; runs_0[ 959] = 16'h5137;
    runs_0[ 960] = 16'h79fa; runs_0[ 961] = 16'hac30; runs_0[ 962] = 16'h0b85; runs_0[ 963] = 16'h27c6;
    runs_0[ 964] = 16'h34a6; runs_0[ 965] = 16'h0ae0; runs_0[ 966] = 16'h16e9; runs_0[ 967] = 16'h6020;
    runs_0[ 968] = 16'ha280; runs_0[ 969] = 16'h712c; runs_0[ 970] = 16'h7547; runs_0[ 971] = 16'h94e3;
    runs_0[ 972] = 16'hc917; runs_0[ 973] = 16'h8f35; runs_0[ 974] = 16'hdab4; runs_0[ 975] = 16'h366a;
    runs_0[ 976] = 16'hbdd1; runs_0[ 977] = 16'h5c0b; runs_0[ 978] = 16'h0d2e; runs_0[ 979] = 16'h0868;
    runs_0[ 980] = 16'h69e4; runs_0[ 981] = 16'h2521; runs_0[ 982] = 16'h3b94; runs_0[ 983] = 16'hc557;
    runs_0[ 984] = 16'h5280; runs_0[ 985] = 16'h424f; runs_0[ 986] = 16'hc116; runs_0[ 987] = 16'h5895;
    runs_0[ 988] = 16'h97a6; runs_0[ 989] = 16'h1f16; runs_0[ 990] = 16'h34cb; runs_0[ 991] = 16'hc7cf;
    runs_0[ 992] = 16'h8030; runs_0[ 993] = 16'h456b; runs_0[ 994] = 16'h2d59; runs_0[ 995] = 16'h95a6;
    runs_0[ 996] = 16'h8295; runs_0[ 997] = 16'h1530; runs_0[ 998] = 16'haa10; runs_0[ 999] = 16'h0620;
    runs_0[1000] = 16'h4001; runs_0[1001] = 16'h1a5e; runs_0[1002] = 16'he579; runs_0[1003] = 16'h58a5;
    runs_0[1004] = 16'h42c5; runs_0[1005] = 16'h65b6; runs_0[1006] = 16'h8923; runs_0[1007] = 16'h002b;
    runs_0[1008] = 16'h9865; runs_0[1009] = 16'h8513; runs_0[1010] = 16'hd3b4; runs_0[1011] = 16'h6ccb;
    runs_0[1012] = 16'hf4cd; runs_0[1013] = 16'h3724; runs_0[1014] = 16'h609c; runs_0[1015] = 16'he674;
    runs_0[1016] = 16'hd2a5; runs_0[1017] = 16'hdd5f; runs_0[1018] = 16'hea1a; runs_0[1019] = 16'h85cc;
    runs_0[1020] = 16'h9a9d; runs_0[1021] = 16'hee14; runs_0[1022] = 16'h0603; runs_0[1023] = 16'he9f8;
  end
  initial begin
    runs_0[1024] = 16'h9a43; runs_0[1025] = 16'h2de4; runs_0[1026] = 16'h72af; runs_0[1027] = 16'h2c2d;
    runs_0[1028] = 16'h9aa9; runs_0[1029] = 16'h2341; runs_0[1030] = 16'h1722; runs_0[1031] = 16'h5030;
    runs_0[1032] = 16'h94e1; runs_0[1033] = 16'ha431; runs_0[1034] = 16'h0e40; runs_0[1035] = 16'h0cc2;
    runs_0[1036] = 16'h0138; runs_0[1037] = 16'h2508; runs_0[1038] = 16'h84b2; runs_0[1039] = 16'hbf24;
    runs_0[1040] = 16'hd208; runs_0[1041] = 16'hb080; runs_0[1042] = 16'h44d4; runs_0[1043] = 16'hb86a;
    runs_0[1044] = 16'h5cb4; runs_0[1045] = 16'h1ca8; runs_0[1046] = 16'h8461; runs_0[1047] = 16'h3808;
    runs_0[1048] = 16'haedf; runs_0[1049] = 16'he285; runs_0[1050] = 16'he806; runs_0[1051] = 16'h6644;
    runs_0[1052] = 16'h29f3; runs_0[1053] = 16'h0b00; runs_0[1054] = 16'hdd20; runs_0[1055] = 16'h9b96;
    runs_0[1056] = 16'h25e3; runs_0[1057] = 16'hd353; runs_0[1058] = 16'hf610; runs_0[1059] = 16'hc5d2;
    runs_0[1060] = 16'hb5a2; runs_0[1061] = 16'h6ed8; runs_0[1062] = 16'hfb54; runs_0[1063] = 16'h30c9;
    runs_0[1064] = 16'hd64c; runs_0[1065] = 16'hd7d2; runs_0[1066] = 16'h052d; runs_0[1067] = 16'hcb4e;
    runs_0[1068] = 16'h8a28; runs_0[1069] = 16'h106d; runs_0[1070] = 16'h1a5e; runs_0[1071] = 16'hb699;
    runs_0[1072] = 16'hbda6; runs_0[1073] = 16'h8da0; runs_0[1074] = 16'h9898; runs_0[1075] = 16'ha709;
    runs_0[1076] = 16'hda15; runs_0[1077] = 16'hd02d; runs_0[1078] = 16'h94e1; runs_0[1079] = 16'hee43;
    runs_0[1080] = 16'hf916; runs_0[1081] = 16'h1acc; runs_0[1082] = 16'h58f1; runs_0[1083] = 16'hc801;
    runs_0[1084] = 16'h57c0; runs_0[1085] = 16'h993e; runs_0[1086] = 16'h6e6e; runs_0[1087] = 16'hc70d;
    runs_0[1088] = 16'h1ab7; runs_0[1089] = 16'h9380; runs_0[1090] = 16'hb039; runs_0[1091] = 16'h027b;
    runs_0[1092] = 16'hd69d; runs_0[1093] = 16'h0b7f; runs_0[1094] = 16'h3264; runs_0[1095] = 16'h27a5;
    runs_0[1096] = 16'h10b4; runs_0[1097] = 16'hc817; runs_0[1098] = 16'h1978; runs_0[1099] = 16'h020c;
    runs_0[1100] = 16'hda37; runs_0[1101] = 16'h5e69; runs_0[1102] = 16'h7c82; runs_0[1103] = 16'h3a2b;
    runs_0[1104] = 16'h7009; runs_0[1105] = 16'h8ab9; runs_0[1106] = 16'heabe; runs_0[1107] = 16'h5277;
    runs_0[1108] = 16'hbf75; runs_0[1109] = 16'haf71; runs_0[1110] = 16'hac30; runs_0[1111] = 16'hfaeb;
    runs_0[1112] = 16'hf81f; runs_0[1113] = 16'h7d9f; runs_0[1114] = 16'hda17; runs_0[1115] = 16'h86bf;
    runs_0[1116] = 16'h35bf; runs_0[1117] = 16'h6bc7; runs_0[1118] = 16'h2813; runs_0[1119] = 16'hf061;
    runs_0[1120] = 16'hd14d; runs_0[1121] = 16'hc97f; runs_0[1122] = 16'h541e; runs_0[1123] = 16'h79d2;
    runs_0[1124] = 16'ha1a6; runs_0[1125] = 16'h6eee; runs_0[1126] = 16'h49e6; runs_0[1127] = 16'h21c2;
    runs_0[1128] = 16'h08ee; runs_0[1129] = 16'hbeed; runs_0[1130] = 16'ha02b; runs_0[1131] = 16'h377c;
    runs_0[1132] = 16'ha82d; runs_0[1133] = 16'h829e; runs_0[1134] = 16'h2177; runs_0[1135] = 16'heeca;
    runs_0[1136] = 16'h04c1; runs_0[1137] = 16'h7085; runs_0[1138] = 16'h69a8; runs_0[1139] = 16'h66c1;
    runs_0[1140] = 16'h0cd4; runs_0[1141] = 16'ha9cf; runs_0[1142] = 16'hbed9; runs_0[1143] = 16'h1676;
    runs_0[1144] = 16'h220a; runs_0[1145] = 16'h22cc; runs_0[1146] = 16'h6236; runs_0[1147] = 16'h2158;
    runs_0[1148] = 16'hf157; runs_0[1149] = 16'hd615; runs_0[1150] = 16'ha1a5; runs_0[1151] = 16'he392;
    runs_0[1152] = 16'h8be3; runs_0[1153] = 16'h4241; runs_0[1154] = 16'hc3f1; runs_0[1155] = 16'h512f;
    runs_0[1156] = 16'hddb1; runs_0[1157] = 16'h04ec; runs_0[1158] = 16'h04b2; runs_0[1159] = 16'h6e2a;
    runs_0[1160] = 16'h3f77; runs_0[1161] = 16'h3e1a; runs_0[1162] = 16'h2419; runs_0[1163] = 16'h2b1e;
    runs_0[1164] = 16'hfee1; runs_0[1165] = 16'h5ad7; runs_0[1166] = 16'he17e; runs_0[1167] = 16'hc779;
    runs_0[1168] = 16'h746f; runs_0[1169] = 16'h8078; runs_0[1170] = 16'hff4c; runs_0[1171] = 16'h0009;
    runs_0[1172] = 16'h6543; runs_0[1173] = 16'heb84; runs_0[1174] = 16'h0008; runs_0[1175] = 16'h11b4;
    runs_0[1176] = 16'h84f1; runs_0[1177] = 16'h4057; runs_0[1178] = 16'h564f; runs_0[1179] = 16'h0496;
    runs_0[1180] = 16'hcd8c; runs_0[1181] = 16'hf1d3; runs_0[1182] = 16'h08b5; runs_0[1183] = 16'ha001;
    runs_0[1184] = 16'h2fe7; runs_0[1185] = 16'hb80f; runs_0[1186] = 16'h40ae; runs_0[1187] = 16'h8bb3;
    runs_0[1188] = 16'hae5a; runs_0[1189] = 16'hea86; runs_0[1190] = 16'h5343; runs_0[1191] = 16'hf5a5;
    runs_0[1192] = 16'h0c59; runs_0[1193] = 16'h8340; runs_0[1194] = 16'h6ac1; runs_0[1195] = 16'hd66b;
    runs_0[1196] = 16'h2a0a; runs_0[1197] = 16'h6801; runs_0[1198] = 16'hb4cb; runs_0[1199] = 16'h420d;
    runs_0[1200] = 16'hc409; runs_0[1201] = 16'h8168; runs_0[1202] = 16'h846c; runs_0[1203] = 16'h0152;
    runs_0[1204] = 16'h7678; runs_0[1205] = 16'h5233; runs_0[1206] = 16'h063f; runs_0[1207] = 16'hbb05;
    runs_0[1208] = 16'h923a; runs_0[1209] = 16'h0818; runs_0[1210] = 16'h4a51; runs_0[1211] = 16'h5a97;
    runs_0[1212] = 16'h1737; runs_0[1213] = 16'h8b77; runs_0[1214] = 16'hc68e; runs_0[1215] = 16'h4c9e;
    runs_0[1216] = 16'h01a7; runs_0[1217] = 16'hfefa; runs_0[1218] = 16'hc55f; runs_0[1219] = 16'heefb;
    runs_0[1220] = 16'h582e; runs_0[1221] = 16'he0e5; runs_0[1222] = 16'h867a; runs_0[1223] = 16'hb4a0;
    runs_0[1224] = 16'hcc5e; runs_0[1225] = 16'h308f; runs_0[1226] = 16'h3164; runs_0[1227] = 16'h6037;
    runs_0[1228] = 16'h1775; runs_0[1229] = 16'h4c06; runs_0[1230] = 16'h60d8; runs_0[1231] = 16'h6dbb;
    runs_0[1232] = 16'he013; runs_0[1233] = 16'h3c60; runs_0[1234] = 16'h85c5; runs_0[1235] = 16'h7002;
    runs_0[1236] = 16'hc381; runs_0[1237] = 16'h408b; runs_0[1238] = 16'h8110; runs_0[1239] = 16'h738b;
    runs_0[1240] = 16'h4285; runs_0[1241] = 16'h938d; runs_0[1242] = 16'hc85d; runs_0[1243] = 16'h922c;
    runs_0[1244] = 16'h52b1; runs_0[1245] = 16'h1f03; runs_0[1246] = 16'h05ff; runs_0[1247] = 16'heecd;
    runs_0[1248] = 16'h5bc0; runs_0[1249] = 16'h4222; runs_0[1250] = 16'h11a6; runs_0[1251] = 16'hcc39;
    runs_0[1252] = 16'h2ce2; runs_0[1253] = 16'h074c; runs_0[1254] = 16'hb98a; runs_0[1255] = 16'hee4c;
    runs_0[1256] = 16'h0fb6; runs_0[1257] = 16'h7cad; runs_0[1258] = 16'h7e19; runs_0[1259] = 16'hb280;
    runs_0[1260] = 16'he87c; runs_0[1261] = 16'h75ff; runs_0[1262] = 16'h80de; runs_0[1263] = 16'h5a46;
    runs_0[1264] = 16'h6f2f; runs_0[1265] = 16'h02e4; runs_0[1266] = 16'h8216; runs_0[1267] = 16'hb071;
    runs_0[1268] = 16'h2acc; runs_0[1269] = 16'h0204; runs_0[1270] = 16'h3a6a; runs_0[1271] = 16'h5922;
    runs_0[1272] = 16'h8ec4; runs_0[1273] = 16'h5e10; runs_0[1274] = 16'h1732; runs_0[1275] = 16'h9188;
    runs_0[1276] = 16'h0142; runs_0[1277] = 16'h1885; runs_0[1278] = 16'h5760; runs_0[1279] = 16'hb0de;
  end
  initial begin
    runs_0[1280] = 16'h1b01; runs_0[1281] = 16'hd0a2; runs_0[1282] = 16'h8156; runs_0[1283] = 16'hc433;
    runs_0[1284] = 16'h2b08; runs_0[1285] = 16'hf6cc; runs_0[1286] = 16'hef07; runs_0[1287] = 16'hfa84;
    runs_0[1288] = 16'h0105; runs_0[1289] = 16'hac00; runs_0[1290] = 16'h615a; runs_0[1291] = 16'hcdb4;
    runs_0[1292] = 16'hfc00; runs_0[1293] = 16'h6408; runs_0[1294] = 16'h567a; runs_0[1295] = 16'hbbeb;
    runs_0[1296] = 16'he398; runs_0[1297] = 16'hb956; runs_0[1298] = 16'hd9b7; runs_0[1299] = 16'h176e;
    runs_0[1300] = 16'hf4d5; runs_0[1301] = 16'h4d94; runs_0[1302] = 16'h452b; runs_0[1303] = 16'hc42f;
    runs_0[1304] = 16'h8bb4; runs_0[1305] = 16'h2a87; runs_0[1306] = 16'h2c83; runs_0[1307] = 16'h5167;
    runs_0[1308] = 16'hd04a; runs_0[1309] = 16'he550; runs_0[1310] = 16'h56de; runs_0[1311] = 16'hb72e;
    runs_0[1312] = 16'h2b4c; runs_0[1313] = 16'h9e42; runs_0[1314] = 16'h20bd; runs_0[1315] = 16'h198c;
    runs_0[1316] = 16'hbab6; runs_0[1317] = 16'hdda5; runs_0[1318] = 16'h403e; runs_0[1319] = 16'hb9db;
    runs_0[1320] = 16'hcbe5; runs_0[1321] = 16'hbf91; runs_0[1322] = 16'h70d4; runs_0[1323] = 16'hfc79;
    runs_0[1324] = 16'hbf33; runs_0[1325] = 16'h07fb; runs_0[1326] = 16'heb56; runs_0[1327] = 16'h7991;
    runs_0[1328] = 16'hdbf0; runs_0[1329] = 16'hba98; runs_0[1330] = 16'hed63; runs_0[1331] = 16'h3dbf;
    runs_0[1332] = 16'h37f7; runs_0[1333] = 16'ha395; runs_0[1334] = 16'h56f7; runs_0[1335] = 16'h612b;
    runs_0[1336] = 16'h5f33; runs_0[1337] = 16'h11dd; runs_0[1338] = 16'hc59d; runs_0[1339] = 16'h8b32;
    runs_0[1340] = 16'hb2fb; runs_0[1341] = 16'hb05b; runs_0[1342] = 16'ha33b; runs_0[1343] = 16'ha257;
    runs_0[1344] = 16'hb195; runs_0[1345] = 16'h637a; runs_0[1346] = 16'h9c25; runs_0[1347] = 16'h69d8;
    runs_0[1348] = 16'h6e83; runs_0[1349] = 16'ha530; runs_0[1350] = 16'h8ca0; runs_0[1351] = 16'h86aa;
    runs_0[1352] = 16'h5bee; runs_0[1353] = 16'hd928; runs_0[1354] = 16'hd5b0; runs_0[1355] = 16'h9365;
    runs_0[1356] = 16'h9a00; runs_0[1357] = 16'hac3c; runs_0[1358] = 16'h2dc5; runs_0[1359] = 16'h7720;
    runs_0[1360] = 16'h8781; runs_0[1361] = 16'h30e6; runs_0[1362] = 16'h8bdd; runs_0[1363] = 16'he434;
    runs_0[1364] = 16'h5804; runs_0[1365] = 16'h0e61; runs_0[1366] = 16'h917f; runs_0[1367] = 16'hb447;
    runs_0[1368] = 16'h8096; runs_0[1369] = 16'hed4f; runs_0[1370] = 16'h3336; runs_0[1371] = 16'h99d4;
    runs_0[1372] = 16'ha01a; runs_0[1373] = 16'h1895; runs_0[1374] = 16'hb3ea; runs_0[1375] = 16'h7d9b;
    runs_0[1376] = 16'h2097; runs_0[1377] = 16'h0008; runs_0[1378] = 16'hd373; runs_0[1379] = 16'ha203;
    runs_0[1380] = 16'h0e10; runs_0[1381] = 16'h8964; runs_0[1382] = 16'h15f9; runs_0[1383] = 16'h844f;
    runs_0[1384] = 16'hb2c7; runs_0[1385] = 16'h56ed; runs_0[1386] = 16'h9b58; runs_0[1387] = 16'h3d8b;
    runs_0[1388] = 16'h94d5; runs_0[1389] = 16'h9835; runs_0[1390] = 16'h8907; runs_0[1391] = 16'h1262;
    runs_0[1392] = 16'h2d59; runs_0[1393] = 16'h3a0c; runs_0[1394] = 16'h5494; runs_0[1395] = 16'h6cdc;
    runs_0[1396] = 16'h1796; runs_0[1397] = 16'h0b85; runs_0[1398] = 16'h3eec; runs_0[1399] = 16'h8b52;
    runs_0[1400] = 16'hc414; runs_0[1401] = 16'h2002; runs_0[1402] = 16'h25dc; runs_0[1403] = 16'h20b2;
    runs_0[1404] = 16'hb082; runs_0[1405] = 16'h2581; runs_0[1406] = 16'h48d0; runs_0[1407] = 16'hd948;
    runs_0[1408] = 16'h212c; runs_0[1409] = 16'hbaed; runs_0[1410] = 16'h4144; runs_0[1411] = 16'h9433;
    runs_0[1412] = 16'h961d; runs_0[1413] = 16'hc86d; runs_0[1414] = 16'h00d6; runs_0[1415] = 16'h9966;
    runs_0[1416] = 16'h5893; runs_0[1417] = 16'h2108; runs_0[1418] = 16'h18aa; runs_0[1419] = 16'h68ea;
    runs_0[1420] = 16'hc0c1; runs_0[1421] = 16'h42d8; runs_0[1422] = 16'hb111; runs_0[1423] = 16'h10a2;
    runs_0[1424] = 16'h6b10; runs_0[1425] = 16'hcd8a; runs_0[1426] = 16'h50ea; runs_0[1427] = 16'hf48a;
    runs_0[1428] = 16'h88f5; runs_0[1429] = 16'ha598; runs_0[1430] = 16'hc5cf; runs_0[1431] = 16'hccfb;
    runs_0[1432] = 16'hd9c6; runs_0[1433] = 16'h002d; runs_0[1434] = 16'heec3; runs_0[1435] = 16'hd699;
    runs_0[1436] = 16'hf645; runs_0[1437] = 16'h0775; runs_0[1438] = 16'h0022; runs_0[1439] = 16'h5108;
    runs_0[1440] = 16'haeb9; runs_0[1441] = 16'hc755; runs_0[1442] = 16'hb492; runs_0[1443] = 16'h48c7;
    runs_0[1444] = 16'h9e93; runs_0[1445] = 16'h3212; runs_0[1446] = 16'h4e80; runs_0[1447] = 16'h6a7e;
    runs_0[1448] = 16'ha081; runs_0[1449] = 16'h3edd; runs_0[1450] = 16'h4924; runs_0[1451] = 16'hb080;
    runs_0[1452] = 16'hc182; runs_0[1453] = 16'h69bd; runs_0[1454] = 16'hbe0a; runs_0[1455] = 16'hd05e;
    runs_0[1456] = 16'h805b; runs_0[1457] = 16'h9cc8; runs_0[1458] = 16'h1a14; runs_0[1459] = 16'h0fc6;
    runs_0[1460] = 16'h1dbe; runs_0[1461] = 16'h41c6; runs_0[1462] = 16'h5cd5; runs_0[1463] = 16'h0b62;
    runs_0[1464] = 16'h0b63; runs_0[1465] = 16'h9d64; runs_0[1466] = 16'h6756; runs_0[1467] = 16'h2074;
    runs_0[1468] = 16'hd57c; runs_0[1469] = 16'h6134; runs_0[1470] = 16'h20b8; runs_0[1471] = 16'h7ebd;
    runs_0[1472] = 16'h448d; runs_0[1473] = 16'he809; runs_0[1474] = 16'h4bc5; runs_0[1475] = 16'h3419;
    runs_0[1476] = 16'h2e52; runs_0[1477] = 16'had8c; runs_0[1478] = 16'h6de2; runs_0[1479] = 16'hbd2d;
    runs_0[1480] = 16'hb8c6; runs_0[1481] = 16'h5548; runs_0[1482] = 16'h6aa4; runs_0[1483] = 16'habf8;
    runs_0[1484] = 16'h7687; runs_0[1485] = 16'hf002; runs_0[1486] = 16'hd598; runs_0[1487] = 16'h0909;
    runs_0[1488] = 16'hae68; runs_0[1489] = 16'h85a3; runs_0[1490] = 16'h4997; runs_0[1491] = 16'h34b2;
    runs_0[1492] = 16'he8e2; runs_0[1493] = 16'h9749; runs_0[1494] = 16'h36ee; runs_0[1495] = 16'hfa50;
    runs_0[1496] = 16'h722b; runs_0[1497] = 16'hde30; runs_0[1498] = 16'h17b6; runs_0[1499] = 16'ha736;
    runs_0[1500] = 16'hb656; runs_0[1501] = 16'h74d6; runs_0[1502] = 16'h1d1a; runs_0[1503] = 16'h4a40;
    runs_0[1504] = 16'hc7b1; runs_0[1505] = 16'ha320; runs_0[1506] = 16'h2e33; runs_0[1507] = 16'ha19b;
    runs_0[1508] = 16'h92a2; runs_0[1509] = 16'he4d3; runs_0[1510] = 16'hcb7f; runs_0[1511] = 16'h20b1;
    runs_0[1512] = 16'h63a4; runs_0[1513] = 16'h0ecb; runs_0[1514] = 16'hc5e0; runs_0[1515] = 16'hea49;
    runs_0[1516] = 16'h505d; runs_0[1517] = 16'h597e; runs_0[1518] = 16'h7664; runs_0[1519] = 16'he2f1;
    runs_0[1520] = 16'h0725; runs_0[1521] = 16'hec41; runs_0[1522] = 16'h4793; runs_0[1523] = 16'h4641;
    runs_0[1524] = 16'hf427; runs_0[1525] = 16'h067c; runs_0[1526] = 16'h9433; runs_0[1527] = 16'h8123;
    runs_0[1528] = 16'h9d48; runs_0[1529] = 16'h1d82; runs_0[1530] = 16'hae00; runs_0[1531] = 16'h06ea;
    runs_0[1532] = 16'h0700; runs_0[1533] = 16'hd168; runs_0[1534] = 16'h01db; runs_0[1535] = 16'hc320;
  end
  initial begin
    runs_0[1536] = 16'h5135; runs_0[1537] = 16'h414d; runs_0[1538] = 16'h88ab; runs_0[1539] = 16'hcd99;
    runs_0[1540] = 16'h6326; runs_0[1541] = 16'ha650; runs_0[1542] = 16'ha6ee; runs_0[1543] = 16'hfd24;
    runs_0[1544] = 16'heef2; runs_0[1545] = 16'h673f; runs_0[1546] = 16'hadd8; runs_0[1547] = 16'h02ef;
    runs_0[1548] = 16'h8870; runs_0[1549] = 16'h3c33; runs_0[1550] = 16'hcf32; runs_0[1551] = 16'h28ee;
    runs_0[1552] = 16'hbe00; runs_0[1553] = 16'h1cf8; runs_0[1554] = 16'h9921; runs_0[1555] = 16'hadf0;
    runs_0[1556] = 16'h0603; runs_0[1557] = 16'hbba6; runs_0[1558] = 16'h1d18; runs_0[1559] = 16'hcf4e;
    runs_0[1560] = 16'h8c8c; runs_0[1561] = 16'h1b34; runs_0[1562] = 16'ha717; runs_0[1563] = 16'h15c3;
    runs_0[1564] = 16'he139; runs_0[1565] = 16'h998a; runs_0[1566] = 16'h1f66; runs_0[1567] = 16'h46f2;
    runs_0[1568] = 16'h2706; runs_0[1569] = 16'h1a73; runs_0[1570] = 16'h82db; runs_0[1571] = 16'h8509;
    runs_0[1572] = 16'ha003; runs_0[1573] = 16'h0810; runs_0[1574] = 16'hd4fc; runs_0[1575] = 16'ha794;
    runs_0[1576] = 16'h5282; runs_0[1577] = 16'h83d9; runs_0[1578] = 16'h9db9; runs_0[1579] = 16'h1860;
    runs_0[1580] = 16'hc318; runs_0[1581] = 16'h8f55; runs_0[1582] = 16'hfffd; runs_0[1583] = 16'h797c;
    runs_0[1584] = 16'h265a; runs_0[1585] = 16'h8283; runs_0[1586] = 16'he992; runs_0[1587] = 16'h2aad;
    runs_0[1588] = 16'h041f; runs_0[1589] = 16'h1071; runs_0[1590] = 16'h3657; runs_0[1591] = 16'h4257;
    runs_0[1592] = 16'h5baa; runs_0[1593] = 16'h09a3; runs_0[1594] = 16'h2f1a; runs_0[1595] = 16'h81f2;
    runs_0[1596] = 16'he101; runs_0[1597] = 16'hb55f; runs_0[1598] = 16'h7c44; runs_0[1599] = 16'hac83;
    runs_0[1600] = 16'hd36c; runs_0[1601] = 16'h962d; runs_0[1602] = 16'hd7ec; runs_0[1603] = 16'h3060;
    runs_0[1604] = 16'hbbbe; runs_0[1605] = 16'h519a; runs_0[1606] = 16'hc000; runs_0[1607] = 16'hae91;
    runs_0[1608] = 16'hfadc; runs_0[1609] = 16'ha838; runs_0[1610] = 16'h9b5b; runs_0[1611] = 16'hde42;
    runs_0[1612] = 16'h86c1; runs_0[1613] = 16'h2d94; runs_0[1614] = 16'h1013; runs_0[1615] = 16'hd570;
    runs_0[1616] = 16'h7815; runs_0[1617] = 16'h1c04; runs_0[1618] = 16'hfd58; runs_0[1619] = 16'h793b;
    runs_0[1620] = 16'h9bbc; runs_0[1621] = 16'ha80b; runs_0[1622] = 16'hc817; runs_0[1623] = 16'h0170;
    runs_0[1624] = 16'he600; runs_0[1625] = 16'h8aa0; runs_0[1626] = 16'h0e09; runs_0[1627] = 16'hc830;
    runs_0[1628] = 16'h04fd; runs_0[1629] = 16'hd159; runs_0[1630] = 16'ha305; runs_0[1631] = 16'hdb92;
    runs_0[1632] = 16'h70b0; runs_0[1633] = 16'ha824; runs_0[1634] = 16'h130f; runs_0[1635] = 16'hbc45;
    runs_0[1636] = 16'h4182; runs_0[1637] = 16'h2c4d; runs_0[1638] = 16'h4096; runs_0[1639] = 16'h60da;
    runs_0[1640] = 16'ha068; runs_0[1641] = 16'h2d53; runs_0[1642] = 16'h10f0; runs_0[1643] = 16'hd28d;
    runs_0[1644] = 16'h794a; runs_0[1645] = 16'hd05b; runs_0[1646] = 16'hca08; runs_0[1647] = 16'h8667;
    runs_0[1648] = 16'hcc45; runs_0[1649] = 16'h8160; runs_0[1650] = 16'h2192; runs_0[1651] = 16'hd724;
    runs_0[1652] = 16'h0bab; runs_0[1653] = 16'haa6a; runs_0[1654] = 16'h1cbd; runs_0[1655] = 16'h156e;
    runs_0[1656] = 16'hc150; runs_0[1657] = 16'h7ca3; runs_0[1658] = 16'h6837; runs_0[1659] = 16'h115d;
    runs_0[1660] = 16'h8680; runs_0[1661] = 16'h2cca; runs_0[1662] = 16'h99cb; runs_0[1663] = 16'h02a5;
    runs_0[1664] = 16'h434b; runs_0[1665] = 16'h1c86; runs_0[1666] = 16'hde47; runs_0[1667] = 16'h7a58;
    runs_0[1668] = 16'h0b21; runs_0[1669] = 16'h03c0; runs_0[1670] = 16'hfd69; runs_0[1671] = 16'h08d2;
    runs_0[1672] = 16'h6e17; runs_0[1673] = 16'hccb1; runs_0[1674] = 16'h05ac; runs_0[1675] = 16'h5f80;
    runs_0[1676] = 16'h7ae7; runs_0[1677] = 16'he4d1; runs_0[1678] = 16'h4f0e; runs_0[1679] = 16'he9e6;
    runs_0[1680] = 16'h517d; runs_0[1681] = 16'h0fa8; runs_0[1682] = 16'h2bd4; runs_0[1683] = 16'h6e0e;
    runs_0[1684] = 16'hf215; runs_0[1685] = 16'h8531; runs_0[1686] = 16'hb4a2; runs_0[1687] = 16'h7c1b;
    runs_0[1688] = 16'h368c; runs_0[1689] = 16'h5c78; runs_0[1690] = 16'ha811; runs_0[1691] = 16'h2812;
    runs_0[1692] = 16'h90b9; runs_0[1693] = 16'h4995; runs_0[1694] = 16'h2f4a; runs_0[1695] = 16'hb5ba;
    runs_0[1696] = 16'h7765; runs_0[1697] = 16'h8705; runs_0[1698] = 16'h38f4; runs_0[1699] = 16'he74a;
    runs_0[1700] = 16'h00e5; runs_0[1701] = 16'hae59; runs_0[1702] = 16'h8b05; runs_0[1703] = 16'h181b;
    runs_0[1704] = 16'hb5a3; runs_0[1705] = 16'h0050; runs_0[1706] = 16'h4832; runs_0[1707] = 16'hadee;
    runs_0[1708] = 16'he3a0; runs_0[1709] = 16'h78c4; runs_0[1710] = 16'h1e41; runs_0[1711] = 16'hfa43;
    runs_0[1712] = 16'h9fc1; runs_0[1713] = 16'h800e; runs_0[1714] = 16'h93d5; runs_0[1715] = 16'h1902;
    runs_0[1716] = 16'h2ca4; runs_0[1717] = 16'ha76e; runs_0[1718] = 16'h0001; runs_0[1719] = 16'h952a;
    runs_0[1720] = 16'h2e86; runs_0[1721] = 16'h8290; runs_0[1722] = 16'h1edb; runs_0[1723] = 16'ha500;
    runs_0[1724] = 16'hc5e0; runs_0[1725] = 16'h382e; runs_0[1726] = 16'h9cc1; runs_0[1727] = 16'h1690;
    runs_0[1728] = 16'h3411; runs_0[1729] = 16'h6a00; runs_0[1730] = 16'h9016; runs_0[1731] = 16'h315c;
    runs_0[1732] = 16'h8060; runs_0[1733] = 16'ha64d; runs_0[1734] = 16'h7a20; runs_0[1735] = 16'h24a1;
    runs_0[1736] = 16'hfb3c; runs_0[1737] = 16'h8982; runs_0[1738] = 16'hc57d; runs_0[1739] = 16'he53f;
    runs_0[1740] = 16'head5; runs_0[1741] = 16'h5e2a; runs_0[1742] = 16'h9274; runs_0[1743] = 16'h7454;
    runs_0[1744] = 16'h747a; runs_0[1745] = 16'h21b9; runs_0[1746] = 16'h36a8; runs_0[1747] = 16'hc80c;
    runs_0[1748] = 16'h1004; runs_0[1749] = 16'hdcfd; runs_0[1750] = 16'h7a4c; runs_0[1751] = 16'hb1e2;
    runs_0[1752] = 16'h6e8c; runs_0[1753] = 16'h5986; runs_0[1754] = 16'h0601; runs_0[1755] = 16'hd75f;
    runs_0[1756] = 16'h581b; runs_0[1757] = 16'h4d58; runs_0[1758] = 16'h828c; runs_0[1759] = 16'h04b2;
    runs_0[1760] = 16'h3cb8; runs_0[1761] = 16'h7215; runs_0[1762] = 16'hc4f5; runs_0[1763] = 16'h7cf7;
    runs_0[1764] = 16'h6647; runs_0[1765] = 16'h4b0a; runs_0[1766] = 16'hd016; runs_0[1767] = 16'hd374;
    runs_0[1768] = 16'h4e03; runs_0[1769] = 16'h2334; runs_0[1770] = 16'h0ab7; runs_0[1771] = 16'h6162;
    runs_0[1772] = 16'h2ca0; runs_0[1773] = 16'hb599; runs_0[1774] = 16'hbe09; runs_0[1775] = 16'hd0ba;
    runs_0[1776] = 16'hc7cc; runs_0[1777] = 16'h8c42; runs_0[1778] = 16'he17f; runs_0[1779] = 16'h6945;
    runs_0[1780] = 16'he5fd; runs_0[1781] = 16'h0214; runs_0[1782] = 16'hd885; runs_0[1783] = 16'h6e38;
    runs_0[1784] = 16'h04db; runs_0[1785] = 16'h1790; runs_0[1786] = 16'hb8d0; runs_0[1787] = 16'hf041;
    runs_0[1788] = 16'h406c; runs_0[1789] = 16'h1820; runs_0[1790] = 16'h990d; runs_0[1791] = 16'h0661;
  end
  initial begin
    runs_0[1792] = 16'h380a; runs_0[1793] = 16'hd3b1; runs_0[1794] = 16'h5b00; runs_0[1795] = 16'hb403;
    runs_0[1796] = 16'h0500; runs_0[1797] = 16'h6a11; runs_0[1798] = 16'ha470; runs_0[1799] = 16'h153c;
    runs_0[1800] = 16'h00b2; runs_0[1801] = 16'h298f; runs_0[1802] = 16'h676d; runs_0[1803] = 16'h66b2;
    runs_0[1804] = 16'hdd46; runs_0[1805] = 16'ha004; runs_0[1806] = 16'hcebf; runs_0[1807] = 16'h85c3;
    runs_0[1808] = 16'h712f; runs_0[1809] = 16'h993d; runs_0[1810] = 16'h4a10; runs_0[1811] = 16'h064e;
    runs_0[1812] = 16'h85ce; runs_0[1813] = 16'h0bc4; runs_0[1814] = 16'h0d05; runs_0[1815] = 16'h45bc;
    runs_0[1816] = 16'h0f01; runs_0[1817] = 16'h01c4; runs_0[1818] = 16'h9ca9; runs_0[1819] = 16'h3067;
    runs_0[1820] = 16'h1dab; runs_0[1821] = 16'h7c7e; runs_0[1822] = 16'h30b5; runs_0[1823] = 16'hc3af;
    runs_0[1824] = 16'hae7a; runs_0[1825] = 16'h15fd; runs_0[1826] = 16'haec2; runs_0[1827] = 16'hcdc2;
    runs_0[1828] = 16'hee2b; runs_0[1829] = 16'he79e; runs_0[1830] = 16'h0638; runs_0[1831] = 16'h5677;
    runs_0[1832] = 16'h5b09; runs_0[1833] = 16'hfe40; runs_0[1834] = 16'h3f45; runs_0[1835] = 16'hde5d;
    runs_0[1836] = 16'h14d3; runs_0[1837] = 16'h056e; runs_0[1838] = 16'h7d00; runs_0[1839] = 16'h7572;
    runs_0[1840] = 16'h0587; runs_0[1841] = 16'h9805; runs_0[1842] = 16'had9f; runs_0[1843] = 16'h596d;
    runs_0[1844] = 16'ha6d4; runs_0[1845] = 16'h5332; runs_0[1846] = 16'ha9ed; runs_0[1847] = 16'h5e0b;
    runs_0[1848] = 16'h119a; runs_0[1849] = 16'h9d54; runs_0[1850] = 16'h0b77; runs_0[1851] = 16'h511e;
    runs_0[1852] = 16'h8d14; runs_0[1853] = 16'h6a5d; runs_0[1854] = 16'h5b6b; runs_0[1855] = 16'h59b9;
    runs_0[1856] = 16'h7663; runs_0[1857] = 16'h4116; runs_0[1858] = 16'hde4e; runs_0[1859] = 16'h71b5;
    runs_0[1860] = 16'h4e36; runs_0[1861] = 16'h34f3; runs_0[1862] = 16'hb1ad; runs_0[1863] = 16'h869d;
    runs_0[1864] = 16'ha3c9; runs_0[1865] = 16'he962; runs_0[1866] = 16'h692c; runs_0[1867] = 16'h002b;
    runs_0[1868] = 16'ha247; runs_0[1869] = 16'h22cc; runs_0[1870] = 16'h7d02; runs_0[1871] = 16'hae06;
    runs_0[1872] = 16'h5ece; runs_0[1873] = 16'h7cea; runs_0[1874] = 16'h20f9; runs_0[1875] = 16'hfb91;
    runs_0[1876] = 16'h5ea5; runs_0[1877] = 16'hadea; runs_0[1878] = 16'hf929; runs_0[1879] = 16'hd22c;
    runs_0[1880] = 16'hb78c; runs_0[1881] = 16'h5577; runs_0[1882] = 16'hb66b; runs_0[1883] = 16'hcecc;
    runs_0[1884] = 16'h7d36; runs_0[1885] = 16'h5427; runs_0[1886] = 16'hb900; runs_0[1887] = 16'h017e;
    runs_0[1888] = 16'h5fa7; runs_0[1889] = 16'h1e8b; runs_0[1890] = 16'h90a4; runs_0[1891] = 16'hbff7;
    runs_0[1892] = 16'h7796; runs_0[1893] = 16'h6956; runs_0[1894] = 16'hebdf; runs_0[1895] = 16'h0554;
    runs_0[1896] = 16'h07c0; runs_0[1897] = 16'h2afd; runs_0[1898] = 16'h3442; runs_0[1899] = 16'h79ab;
    runs_0[1900] = 16'hcadc; runs_0[1901] = 16'h6c15; runs_0[1902] = 16'h1577; runs_0[1903] = 16'he49a;
    runs_0[1904] = 16'h9c9d; runs_0[1905] = 16'h8de5; runs_0[1906] = 16'hd5a5; runs_0[1907] = 16'hbb24;
    runs_0[1908] = 16'h4cdc; runs_0[1909] = 16'hb82d; runs_0[1910] = 16'h286a; runs_0[1911] = 16'hb2f2;
    runs_0[1912] = 16'h6c36; runs_0[1913] = 16'h2a6f; runs_0[1914] = 16'h8d2f; runs_0[1915] = 16'h1f67;
    runs_0[1916] = 16'h5726; runs_0[1917] = 16'h9de9; runs_0[1918] = 16'h703a; runs_0[1919] = 16'h0bc0;
    runs_0[1920] = 16'h1b0c; runs_0[1921] = 16'h1b34; runs_0[1922] = 16'hf651; runs_0[1923] = 16'hb58b;
    runs_0[1924] = 16'h951a; runs_0[1925] = 16'h9ca3; runs_0[1926] = 16'h2594; runs_0[1927] = 16'h0e59;
    runs_0[1928] = 16'h1922; runs_0[1929] = 16'hb1d0; runs_0[1930] = 16'h174b; runs_0[1931] = 16'h4444;
    runs_0[1932] = 16'h2d87; runs_0[1933] = 16'hdd81; runs_0[1934] = 16'h6d99; runs_0[1935] = 16'h35c8;
    runs_0[1936] = 16'h587b; runs_0[1937] = 16'hd44b; runs_0[1938] = 16'h52fa; runs_0[1939] = 16'hb6aa;
    runs_0[1940] = 16'hbc41; runs_0[1941] = 16'h1e36; runs_0[1942] = 16'hb3ea; runs_0[1943] = 16'h22d0;
    runs_0[1944] = 16'h42f7; runs_0[1945] = 16'hcd66; runs_0[1946] = 16'ha783; runs_0[1947] = 16'h2b4c;
    runs_0[1948] = 16'hbbb6; runs_0[1949] = 16'h52ea; runs_0[1950] = 16'hd846; runs_0[1951] = 16'heae9;
    runs_0[1952] = 16'h7507; runs_0[1953] = 16'h512d; runs_0[1954] = 16'h98e2; runs_0[1955] = 16'hf34d;
    runs_0[1956] = 16'h7cb9; runs_0[1957] = 16'hb4ad; runs_0[1958] = 16'h62ea; runs_0[1959] = 16'h260d;
    runs_0[1960] = 16'hdf6c; runs_0[1961] = 16'h03a5; runs_0[1962] = 16'h7cb4; runs_0[1963] = 16'hb267;
    runs_0[1964] = 16'hc790; runs_0[1965] = 16'hd781; runs_0[1966] = 16'h2773; runs_0[1967] = 16'h899b;
    runs_0[1968] = 16'hb3eb; runs_0[1969] = 16'h3b6a; runs_0[1970] = 16'h5325; runs_0[1971] = 16'he5de;
    runs_0[1972] = 16'hfa5b; runs_0[1973] = 16'h2f02; runs_0[1974] = 16'h0c62; runs_0[1975] = 16'h4048;
    runs_0[1976] = 16'h8194; runs_0[1977] = 16'h6300; runs_0[1978] = 16'h803a; runs_0[1979] = 16'h5498;
    runs_0[1980] = 16'h2fae; runs_0[1981] = 16'hcddc; runs_0[1982] = 16'hb54c; runs_0[1983] = 16'hc65d;
    runs_0[1984] = 16'haa5c; runs_0[1985] = 16'hd551; runs_0[1986] = 16'h3eba; runs_0[1987] = 16'h2e88;
    runs_0[1988] = 16'hcb53; runs_0[1989] = 16'hd6ee; runs_0[1990] = 16'hca1c; runs_0[1991] = 16'h8294;
    runs_0[1992] = 16'h176e; runs_0[1993] = 16'hf387; runs_0[1994] = 16'h7691; runs_0[1995] = 16'h9f6c;
    runs_0[1996] = 16'hbf15; runs_0[1997] = 16'h7b96; runs_0[1998] = 16'h1846; runs_0[1999] = 16'h5185;
    runs_0[2000] = 16'h801e; runs_0[2001] = 16'h4cea; runs_0[2002] = 16'hf378; runs_0[2003] = 16'h2e78;
    runs_0[2004] = 16'ha864; runs_0[2005] = 16'h010e; runs_0[2006] = 16'h016c; runs_0[2007] = 16'h0180;
    runs_0[2008] = 16'h27c7; runs_0[2009] = 16'hda1c; runs_0[2010] = 16'h1fff; runs_0[2011] = 16'hf2c0;
    runs_0[2012] = 16'h00b3; runs_0[2013] = 16'h41f9; runs_0[2014] = 16'hf23c; runs_0[2015] = 16'hac21;
    runs_0[2016] = 16'hc163; runs_0[2017] = 16'hd782; runs_0[2018] = 16'h0347; runs_0[2019] = 16'h6400;
    runs_0[2020] = 16'hbe7d; runs_0[2021] = 16'h72e0; runs_0[2022] = 16'h05f0; runs_0[2023] = 16'h873e;
    runs_0[2024] = 16'h6107; runs_0[2025] = 16'h13c5; runs_0[2026] = 16'h9eef; runs_0[2027] = 16'h570e;
    runs_0[2028] = 16'h3102; runs_0[2029] = 16'h3ce0; runs_0[2030] = 16'h2680; runs_0[2031] = 16'h0390;
    runs_0[2032] = 16'he85f; runs_0[2033] = 16'h261d; runs_0[2034] = 16'hca21; runs_0[2035] = 16'h3229;
    runs_0[2036] = 16'h2c22; runs_0[2037] = 16'h0e31; runs_0[2038] = 16'h2232; runs_0[2039] = 16'h56a8;
    runs_0[2040] = 16'h015a; runs_0[2041] = 16'h809c; runs_0[2042] = 16'hfaed; runs_0[2043] = 16'h5019;
    runs_0[2044] = 16'h49db; runs_0[2045] = 16'h40de; runs_0[2046] = 16'h1ad3; runs_0[2047] = 16'hbb7b;
  end

  initial begin
    runs_1[  0] = 16'h84ed; runs_1[  1] = 16'h8760; runs_1[  2] = 16'h9174; runs_1[  3] = 16'h39f1;
    runs_1[  4] = 16'hfde0; runs_1[  5] = 16'h9579; runs_1[  6] = 16'hef82; runs_1[  7] = 16'h4af5;
    runs_1[  8] = 16'hc71f; runs_1[  9] = 16'h9919; runs_1[ 10] = 16'hadac; runs_1[ 11] = 16'h3202;
    runs_1[ 12] = 16'h2ab3; runs_1[ 13] = 16'h51a7; runs_1[ 14] = 16'hd902; runs_1[ 15] = 16'h4882;
    runs_1[ 16] = 16'hdd1d; runs_1[ 17] = 16'hecf6; runs_1[ 18] = 16'hf71d; runs_1[ 19] = 16'h1d2e;
    runs_1[ 20] = 16'h995f; runs_1[ 21] = 16'hef8e; runs_1[ 22] = 16'ha081; runs_1[ 23] = 16'h45e3;
    runs_1[ 24] = 16'h0ab4; runs_1[ 25] = 16'h9841; runs_1[ 26] = 16'h6bb4; runs_1[ 27] = 16'h2831;
    runs_1[ 28] = 16'hd864; runs_1[ 29] = 16'h1002; runs_1[ 30] = 16'h4a13; runs_1[ 31] = 16'h1632;
    runs_1[ 32] = 16'h00b3; runs_1[ 33] = 16'h01a4; runs_1[ 34] = 16'h9b40; runs_1[ 35] = 16'h6ef9;
    runs_1[ 36] = 16'hc775; runs_1[ 37] = 16'h3f34; runs_1[ 38] = 16'h0cca; runs_1[ 39] = 16'h2282;
    runs_1[ 40] = 16'h8b84; runs_1[ 41] = 16'h21b5; runs_1[ 42] = 16'h998a; runs_1[ 43] = 16'hd17b;
    runs_1[ 44] = 16'h0ada; runs_1[ 45] = 16'hb328; runs_1[ 46] = 16'hd2d1; runs_1[ 47] = 16'h501c;
    runs_1[ 48] = 16'h6ba2; runs_1[ 49] = 16'h98d8; runs_1[ 50] = 16'ha2f6; runs_1[ 51] = 16'h38cd;
    runs_1[ 52] = 16'h9b30; runs_1[ 53] = 16'h103f; runs_1[ 54] = 16'he085; runs_1[ 55] = 16'hd708;
    runs_1[ 56] = 16'h00f3; runs_1[ 57] = 16'h1407; runs_1[ 58] = 16'hb600; runs_1[ 59] = 16'hab09;
    runs_1[ 60] = 16'h4625; runs_1[ 61] = 16'hf8e1; runs_1[ 62] = 16'h161d; runs_1[ 63] = 16'hf374;
    runs_1[ 64] = 16'h584b; runs_1[ 65] = 16'h0239; runs_1[ 66] = 16'h8654; runs_1[ 67] = 16'h49b5;
    runs_1[ 68] = 16'h8d10; runs_1[ 69] = 16'h40e1; runs_1[ 70] = 16'h1583; runs_1[ 71] = 16'hc7a5;
    runs_1[ 72] = 16'h68d4; runs_1[ 73] = 16'h8ec8; runs_1[ 74] = 16'ha167; runs_1[ 75] = 16'h61a5;
    runs_1[ 76] = 16'h7b95; runs_1[ 77] = 16'h25ad; runs_1[ 78] = 16'ha367; runs_1[ 79] = 16'h3034;
    runs_1[ 80] = 16'h0082; runs_1[ 81] = 16'h6418; runs_1[ 82] = 16'h640a; runs_1[ 83] = 16'h6932;
    runs_1[ 84] = 16'h1d17; runs_1[ 85] = 16'h8544; runs_1[ 86] = 16'h7d45; runs_1[ 87] = 16'hc166;
    runs_1[ 88] = 16'h094e; runs_1[ 89] = 16'h5a53; runs_1[ 90] = 16'h83ed; runs_1[ 91] = 16'h2da7;
    runs_1[ 92] = 16'h6dc1; runs_1[ 93] = 16'hf683; runs_1[ 94] = 16'h4488; runs_1[ 95] = 16'hc5a3;
    runs_1[ 96] = 16'hcd86; runs_1[ 97] = 16'hab3d; runs_1[ 98] = 16'h5ab5; runs_1[ 99] = 16'h558a;
    runs_1[100] = 16'h3dbd; runs_1[101] = 16'hc0d8; runs_1[102] = 16'h9a19; runs_1[103] = 16'h9acd;
    runs_1[104] = 16'hea18; runs_1[105] = 16'ha82d; runs_1[106] = 16'hcc1a; runs_1[107] = 16'hf4a3;
    runs_1[108] = 16'h45ef; runs_1[109] = 16'hf30b; runs_1[110] = 16'h5a6d; runs_1[111] = 16'h1720;
    runs_1[112] = 16'h136d; runs_1[113] = 16'h6cec; runs_1[114] = 16'h4baa; runs_1[115] = 16'h4dd0;
    runs_1[116] = 16'h24d2; runs_1[117] = 16'h252d; runs_1[118] = 16'h29c8; runs_1[119] = 16'h9b6a;
    runs_1[120] = 16'ha82d; runs_1[121] = 16'he056; runs_1[122] = 16'hae4a; runs_1[123] = 16'hc127;
    runs_1[124] = 16'h6cb0; runs_1[125] = 16'h4994; runs_1[126] = 16'haa5c; runs_1[127] = 16'ha520;
    runs_1[128] = 16'h3aa5; runs_1[129] = 16'hc8e9; runs_1[130] = 16'hdd48; runs_1[131] = 16'h0213;
    runs_1[132] = 16'hadbd; runs_1[133] = 16'hc10f; runs_1[134] = 16'hb292; runs_1[135] = 16'h83e4;
    runs_1[136] = 16'h2e22; runs_1[137] = 16'h934c; runs_1[138] = 16'h0b98; runs_1[139] = 16'h8624;
    runs_1[140] = 16'haf04; runs_1[141] = 16'hd28b; runs_1[142] = 16'h676d; runs_1[143] = 16'h9b1d;
    runs_1[144] = 16'h1537; runs_1[145] = 16'h1e73; runs_1[146] = 16'he409; runs_1[147] = 16'h2f70;
    runs_1[148] = 16'h26b2; runs_1[149] = 16'h3723; runs_1[150] = 16'h40a8; runs_1[151] = 16'h0bb3;
    runs_1[152] = 16'h920e; runs_1[153] = 16'h5e11; runs_1[154] = 16'h3010; runs_1[155] = 16'h15b5;
    runs_1[156] = 16'h6ad8; runs_1[157] = 16'he060; runs_1[158] = 16'h6568; runs_1[159] = 16'h5ecb;
    runs_1[160] = 16'h052d; runs_1[161] = 16'hd5f5; runs_1[162] = 16'hd701; runs_1[163] = 16'h42c9;
    runs_1[164] = 16'h4055; runs_1[165] = 16'h5571; runs_1[166] = 16'h5300; runs_1[167] = 16'hc300;
    runs_1[168] = 16'h188d; runs_1[169] = 16'h0b30; runs_1[170] = 16'habb3; runs_1[171] = 16'ha042;
    runs_1[172] = 16'hbda3; runs_1[173] = 16'h9180; runs_1[174] = 16'h8b35; runs_1[175] = 16'h09d6;
    runs_1[176] = 16'hc062; runs_1[177] = 16'hcb59; runs_1[178] = 16'h1f03; runs_1[179] = 16'h3869;
    runs_1[180] = 16'h0045; runs_1[181] = 16'hd437; runs_1[182] = 16'h4ec9; runs_1[183] = 16'h901f;
    runs_1[184] = 16'ha9e5; runs_1[185] = 16'hbd40; runs_1[186] = 16'h3432; runs_1[187] = 16'h2187;
    runs_1[188] = 16'h5fc3; runs_1[189] = 16'hef40; runs_1[190] = 16'h6825; runs_1[191] = 16'h41b5;
    runs_1[192] = 16'hb8b5; runs_1[193] = 16'h5d72; runs_1[194] = 16'hd6d2; runs_1[195] = 16'hb64d;
    runs_1[196] = 16'h950c; runs_1[197] = 16'h56f2; runs_1[198] = 16'h1590; runs_1[199] = 16'h27d9;
    runs_1[200] = 16'h29b0; runs_1[201] = 16'h8cbf; runs_1[202] = 16'h031c; runs_1[203] = 16'h4002;
    runs_1[204] = 16'he96d; runs_1[205] = 16'h1eab; runs_1[206] = 16'h66d1; runs_1[207] = 16'hfa4f;
    runs_1[208] = 16'h13f4; runs_1[209] = 16'h9904; runs_1[210] = 16'h82a7; runs_1[211] = 16'h03ef;
    runs_1[212] = 16'h2f92; runs_1[213] = 16'h0982; runs_1[214] = 16'h30a1; runs_1[215] = 16'h2de5;
    runs_1[216] = 16'hc001; runs_1[217] = 16'hec2d; runs_1[218] = 16'h7603; runs_1[219] = 16'h597b;
    runs_1[220] = 16'h6774; runs_1[221] = 16'h7963; runs_1[222] = 16'h5af5; runs_1[223] = 16'h64e8;
    runs_1[224] = 16'h8e62; runs_1[225] = 16'h610d; runs_1[226] = 16'h6985; runs_1[227] = 16'h09a7;
    runs_1[228] = 16'h1a11; runs_1[229] = 16'hf77b; runs_1[230] = 16'ha4bb; runs_1[231] = 16'h181a;
    runs_1[232] = 16'he4a6; runs_1[233] = 16'h8627; runs_1[234] = 16'h2183; runs_1[235] = 16'h0470;
    runs_1[236] = 16'h418f; runs_1[237] = 16'hd020; runs_1[238] = 16'hb8dd; runs_1[239] = 16'h1754;
    runs_1[240] = 16'hf5df; runs_1[241] = 16'hc344; runs_1[242] = 16'h7282; runs_1[243] = 16'h57b3;
    runs_1[244] = 16'h4788; runs_1[245] = 16'h6ba2; runs_1[246] = 16'h5dff; runs_1[247] = 16'hdc7f;
    runs_1[248] = 16'hdaeb; runs_1[249] = 16'hf5c1; runs_1[250] = 16'h44b9; runs_1[251] = 16'h18f9;
    runs_1[252] = 16'h456f; runs_1[253] = 16'h3183; runs_1[254] = 16'h72f3; runs_1[255] = 16'h73aa;
  end
  initial begin
    runs_1[256] = 16'h0ce9; runs_1[257] = 16'he68d; runs_1[258] = 16'hc2ae; runs_1[259] = 16'h2a7b;
    runs_1[260] = 16'hcabc; runs_1[261] = 16'h0bbc; runs_1[262] = 16'h0023; runs_1[263] = 16'hf78b;
    runs_1[264] = 16'he09c; runs_1[265] = 16'hdbc4; runs_1[266] = 16'hf9cc; runs_1[267] = 16'h323f;
    runs_1[268] = 16'h2f2c; runs_1[269] = 16'hee92; runs_1[270] = 16'h8034; runs_1[271] = 16'hd3e8;
    runs_1[272] = 16'h8a9a; runs_1[273] = 16'h3059; runs_1[274] = 16'he0a5; runs_1[275] = 16'hb6ae;
    runs_1[276] = 16'h9ec2; runs_1[277] = 16'h38db; runs_1[278] = 16'h1f2d; runs_1[279] = 16'ha3b8;
    runs_1[280] = 16'h69b4; runs_1[281] = 16'hd9c1; runs_1[282] = 16'h6caf; runs_1[283] = 16'h82b1;
    runs_1[284] = 16'hc88a; runs_1[285] = 16'hfc9f; runs_1[286] = 16'hfcbb; runs_1[287] = 16'h4cc0;
    runs_1[288] = 16'h54ce; runs_1[289] = 16'hdfff; runs_1[290] = 16'he7e6; runs_1[291] = 16'h382f;
    runs_1[292] = 16'h1a8b; runs_1[293] = 16'h13ad; runs_1[294] = 16'h0000; runs_1[295] = 16'h0000;
    runs_1[296] = 16'h0000; runs_1[297] = 16'h0000; runs_1[298] = 16'h0000; runs_1[299] = 16'h0000;
    runs_1[300] = 16'h0000; runs_1[301] = 16'h0000; runs_1[302] = 16'h0000; runs_1[303] = 16'h0000;
    runs_1[304] = 16'h0000;
  end

  initial begin : clear_features
    integer word_index;
    for (word_index = 127; word_index >= 0; word_index = word_index - 1) features[word_index] = 8'd0;
  end

  initial begin
    magnitudes[  0] = 8'h3f; magnitudes[  1] = 8'h69; magnitudes[  2] = 8'h70; magnitudes[  3] = 8'h6f;
    magnitudes[  4] = 8'h5d; magnitudes[  5] = 8'h34; magnitudes[  6] = 8'h30; magnitudes[  7] = 8'h55;
    magnitudes[  8] = 8'h26; magnitudes[  9] = 8'h53; magnitudes[ 10] = 8'h64; magnitudes[ 11] = 8'h4a;
    magnitudes[ 12] = 8'h20; magnitudes[ 13] = 8'h49; magnitudes[ 14] = 8'h4f; magnitudes[ 15] = 8'h56;
    magnitudes[ 16] = 8'h2e; magnitudes[ 17] = 8'h5c; magnitudes[ 18] = 8'h7d; magnitudes[ 19] = 8'h24;
    magnitudes[ 20] = 8'h3f; magnitudes[ 21] = 8'h3a; magnitudes[ 22] = 8'h5a; magnitudes[ 23] = 8'h51;
    magnitudes[ 24] = 8'h6e; magnitudes[ 25] = 8'h30; magnitudes[ 26] = 8'h45; magnitudes[ 27] = 8'h6a;
    magnitudes[ 28] = 8'h30; magnitudes[ 29] = 8'h3d; magnitudes[ 30] = 8'h2c; magnitudes[ 31] = 8'h3c;
    magnitudes[ 32] = 8'h60; magnitudes[ 33] = 8'h42; magnitudes[ 34] = 8'h38; magnitudes[ 35] = 8'h59;
    magnitudes[ 36] = 8'h3b; magnitudes[ 37] = 8'h44; magnitudes[ 38] = 8'h56; magnitudes[ 39] = 8'h56;
    magnitudes[ 40] = 8'h52; magnitudes[ 41] = 8'h7f; magnitudes[ 42] = 8'h45; magnitudes[ 43] = 8'h47;
    magnitudes[ 44] = 8'h3f; magnitudes[ 45] = 8'h5a; magnitudes[ 46] = 8'h4a; magnitudes[ 47] = 8'h76;
    magnitudes[ 48] = 8'h7e; magnitudes[ 49] = 8'h54; magnitudes[ 50] = 8'h6e; magnitudes[ 51] = 8'h63;
    magnitudes[ 52] = 8'h4e; magnitudes[ 53] = 8'h18; magnitudes[ 54] = 8'h5d; magnitudes[ 55] = 8'h2e;
    magnitudes[ 56] = 8'h3f; magnitudes[ 57] = 8'h42; magnitudes[ 58] = 8'h87; magnitudes[ 59] = 8'h3c;
    magnitudes[ 60] = 8'h6b; magnitudes[ 61] = 8'h59; magnitudes[ 62] = 8'h27; magnitudes[ 63] = 8'h67;
    magnitudes[ 64] = 8'h22; magnitudes[ 65] = 8'h35; magnitudes[ 66] = 8'h50; magnitudes[ 67] = 8'h50;
    magnitudes[ 68] = 8'h61; magnitudes[ 69] = 8'h3d; magnitudes[ 70] = 8'h5f; magnitudes[ 71] = 8'h3b;
    magnitudes[ 72] = 8'h43; magnitudes[ 73] = 8'h4f; magnitudes[ 74] = 8'h40; magnitudes[ 75] = 8'h3f;
    magnitudes[ 76] = 8'h37; magnitudes[ 77] = 8'h55; magnitudes[ 78] = 8'h30; magnitudes[ 79] = 8'h79;
    magnitudes[ 80] = 8'h61; magnitudes[ 81] = 8'h78; magnitudes[ 82] = 8'h16; magnitudes[ 83] = 8'h3a;
    magnitudes[ 84] = 8'h8a; magnitudes[ 85] = 8'h59; magnitudes[ 86] = 8'h8a; magnitudes[ 87] = 8'h5b;
    magnitudes[ 88] = 8'h5a; magnitudes[ 89] = 8'h01; magnitudes[ 90] = 8'h08; magnitudes[ 91] = 8'h01;
    magnitudes[ 92] = 8'h3e; magnitudes[ 93] = 8'h4e; magnitudes[ 94] = 8'h02; magnitudes[ 95] = 8'h7e;
    magnitudes[ 96] = 8'h17; magnitudes[ 97] = 8'h0d; magnitudes[ 98] = 8'h51; magnitudes[ 99] = 8'h5f;
    magnitudes[100] = 8'h48; magnitudes[101] = 8'h72; magnitudes[102] = 8'h3b; magnitudes[103] = 8'h67;
    magnitudes[104] = 8'h63; magnitudes[105] = 8'h56; magnitudes[106] = 8'h69; magnitudes[107] = 8'h41;
    magnitudes[108] = 8'h64; magnitudes[109] = 8'h6e; magnitudes[110] = 8'h2b; magnitudes[111] = 8'h52;
    magnitudes[112] = 8'h38; magnitudes[113] = 8'h51; magnitudes[114] = 8'h59; magnitudes[115] = 8'h66;
    magnitudes[116] = 8'h5a; magnitudes[117] = 8'h71; magnitudes[118] = 8'h61; magnitudes[119] = 8'h4c;
    magnitudes[120] = 8'h5a; magnitudes[121] = 8'h60; magnitudes[122] = 8'h40; magnitudes[123] = 8'h2d;
    magnitudes[124] = 8'h37; magnitudes[125] = 8'h40; magnitudes[126] = 8'h34; magnitudes[127] = 8'h5c;
    magnitudes[128] = 8'h5d; magnitudes[129] = 8'h49; magnitudes[130] = 8'h29; magnitudes[131] = 8'h43;
    magnitudes[132] = 8'h3e; magnitudes[133] = 8'h54; magnitudes[134] = 8'h34; magnitudes[135] = 8'h33;
    magnitudes[136] = 8'h5f; magnitudes[137] = 8'h4a; magnitudes[138] = 8'h3d; magnitudes[139] = 8'h55;
    magnitudes[140] = 8'h28; magnitudes[141] = 8'h2d; magnitudes[142] = 8'h36; magnitudes[143] = 8'h3b;
    magnitudes[144] = 8'h6c; magnitudes[145] = 8'h71; magnitudes[146] = 8'h7b; magnitudes[147] = 8'h5f;
    magnitudes[148] = 8'h6c; magnitudes[149] = 8'h3e; magnitudes[150] = 8'h54; magnitudes[151] = 8'h49;
    magnitudes[152] = 8'h5c; magnitudes[153] = 8'h4e; magnitudes[154] = 8'h54; magnitudes[155] = 8'h2d;
    magnitudes[156] = 8'h57; magnitudes[157] = 8'h3c; magnitudes[158] = 8'h5b; magnitudes[159] = 8'h50;
    magnitudes[160] = 8'h5e; magnitudes[161] = 8'hca; magnitudes[162] = 8'h60; magnitudes[163] = 8'h81;
    magnitudes[164] = 8'h69; magnitudes[165] = 8'h64; magnitudes[166] = 8'h3d; magnitudes[167] = 8'h61;
    magnitudes[168] = 8'h4c; magnitudes[169] = 8'h5c; magnitudes[170] = 8'h3e; magnitudes[171] = 8'h38;
    magnitudes[172] = 8'h3f; magnitudes[173] = 8'h5e; magnitudes[174] = 8'h59; magnitudes[175] = 8'h3c;
    magnitudes[176] = 8'h6e; magnitudes[177] = 8'h5d; magnitudes[178] = 8'h3e; magnitudes[179] = 8'h3f;
    magnitudes[180] = 8'h3a; magnitudes[181] = 8'h4d; magnitudes[182] = 8'h2f; magnitudes[183] = 8'h55;
    magnitudes[184] = 8'h46; magnitudes[185] = 8'h35; magnitudes[186] = 8'h42; magnitudes[187] = 8'h5c;
    magnitudes[188] = 8'h31; magnitudes[189] = 8'h43; magnitudes[190] = 8'h83; magnitudes[191] = 8'h5a;
    magnitudes[192] = 8'h64; magnitudes[193] = 8'h3c; magnitudes[194] = 8'h5d; magnitudes[195] = 8'h3c;
    magnitudes[196] = 8'h53; magnitudes[197] = 8'h3c; magnitudes[198] = 8'h0a; magnitudes[199] = 8'h6d;
    magnitudes[200] = 8'h44; magnitudes[201] = 8'h6f; magnitudes[202] = 8'h52; magnitudes[203] = 8'h46;
    magnitudes[204] = 8'h6f; magnitudes[205] = 8'h5d; magnitudes[206] = 8'h42; magnitudes[207] = 8'h53;
    magnitudes[208] = 8'h5c; magnitudes[209] = 8'h55; magnitudes[210] = 8'h3b; magnitudes[211] = 8'h36;
    magnitudes[212] = 8'h25; magnitudes[213] = 8'h53; magnitudes[214] = 8'h37; magnitudes[215] = 8'h3c;
    magnitudes[216] = 8'h3e; magnitudes[217] = 8'h07; magnitudes[218] = 8'h87; magnitudes[219] = 8'h49;
    magnitudes[220] = 8'h62; magnitudes[221] = 8'h32; magnitudes[222] = 8'h29; magnitudes[223] = 8'h5e;
    magnitudes[224] = 8'h63; magnitudes[225] = 8'h59; magnitudes[226] = 8'h71; magnitudes[227] = 8'h85;
    magnitudes[228] = 8'h5f; magnitudes[229] = 8'h5b; magnitudes[230] = 8'h97; magnitudes[231] = 8'h85;
    magnitudes[232] = 8'h64; magnitudes[233] = 8'h85; magnitudes[234] = 8'h31; magnitudes[235] = 8'h2d;
    magnitudes[236] = 8'h5e; magnitudes[237] = 8'h44; magnitudes[238] = 8'h4e; magnitudes[239] = 8'h4e;
    magnitudes[240] = 8'h44; magnitudes[241] = 8'h42; magnitudes[242] = 8'h45; magnitudes[243] = 8'h44;
    magnitudes[244] = 8'h43; magnitudes[245] = 8'h27; magnitudes[246] = 8'h3d; magnitudes[247] = 8'h3c;
    magnitudes[248] = 8'h34; magnitudes[249] = 8'h55; magnitudes[250] = 8'h46; magnitudes[251] = 8'h49;
    magnitudes[252] = 8'h3a; magnitudes[253] = 8'h54; magnitudes[254] = 8'h58; magnitudes[255] = 8'h5a;
  end
  initial begin
    magnitudes[256] = 8'h48; magnitudes[257] = 8'h43; magnitudes[258] = 8'h44; magnitudes[259] = 8'h57;
    magnitudes[260] = 8'h6b; magnitudes[261] = 8'h3a; magnitudes[262] = 8'h46; magnitudes[263] = 8'h6a;
    magnitudes[264] = 8'h6e; magnitudes[265] = 8'h42; magnitudes[266] = 8'h68; magnitudes[267] = 8'h3e;
    magnitudes[268] = 8'h1e; magnitudes[269] = 8'h3c; magnitudes[270] = 8'h50; magnitudes[271] = 8'h50;
    magnitudes[272] = 8'h1c; magnitudes[273] = 8'h51; magnitudes[274] = 8'h23; magnitudes[275] = 8'h51;
    magnitudes[276] = 8'h51; magnitudes[277] = 8'h2f; magnitudes[278] = 8'h01; magnitudes[279] = 8'h5e;
    magnitudes[280] = 8'h5e; magnitudes[281] = 8'h72; magnitudes[282] = 8'h3c; magnitudes[283] = 8'h49;
    magnitudes[284] = 8'h47; magnitudes[285] = 8'h2f; magnitudes[286] = 8'h70; magnitudes[287] = 8'h72;
    magnitudes[288] = 8'h41; magnitudes[289] = 8'h6e; magnitudes[290] = 8'h50; magnitudes[291] = 8'h6c;
    magnitudes[292] = 8'h5b; magnitudes[293] = 8'h42; magnitudes[294] = 8'h78; magnitudes[295] = 8'h35;
    magnitudes[296] = 8'h6c; magnitudes[297] = 8'h3a; magnitudes[298] = 8'h5e; magnitudes[299] = 8'h58;
    magnitudes[300] = 8'h70; magnitudes[301] = 8'h5e; magnitudes[302] = 8'h58; magnitudes[303] = 8'h4f;
    magnitudes[304] = 8'h26; magnitudes[305] = 8'h59; magnitudes[306] = 8'h83; magnitudes[307] = 8'h37;
    magnitudes[308] = 8'h64; magnitudes[309] = 8'h25; magnitudes[310] = 8'h51; magnitudes[311] = 8'h3b;
    magnitudes[312] = 8'h60; magnitudes[313] = 8'h73; magnitudes[314] = 8'h73; magnitudes[315] = 8'h28;
    magnitudes[316] = 8'h59; magnitudes[317] = 8'h61; magnitudes[318] = 8'h66; magnitudes[319] = 8'h49;
    magnitudes[320] = 8'h61; magnitudes[321] = 8'h97; magnitudes[322] = 8'h74; magnitudes[323] = 8'h31;
    magnitudes[324] = 8'h47; magnitudes[325] = 8'h2c; magnitudes[326] = 8'h23; magnitudes[327] = 8'h58;
    magnitudes[328] = 8'h1b; magnitudes[329] = 8'h4c; magnitudes[330] = 8'h41; magnitudes[331] = 8'h3f;
    magnitudes[332] = 8'h3a; magnitudes[333] = 8'h32; magnitudes[334] = 8'h2b; magnitudes[335] = 8'h4e;
    magnitudes[336] = 8'h59; magnitudes[337] = 8'h47; magnitudes[338] = 8'h97; magnitudes[339] = 8'h6e;
    magnitudes[340] = 8'h54; magnitudes[341] = 8'h48; magnitudes[342] = 8'h3c; magnitudes[343] = 8'h2e;
    magnitudes[344] = 8'h60; magnitudes[345] = 8'h65; magnitudes[346] = 8'h39; magnitudes[347] = 8'h4b;
    magnitudes[348] = 8'h40; magnitudes[349] = 8'h36; magnitudes[350] = 8'h7c; magnitudes[351] = 8'h63;
    magnitudes[352] = 8'h5d; magnitudes[353] = 8'h53; magnitudes[354] = 8'h8a; magnitudes[355] = 8'h61;
    magnitudes[356] = 8'h5b; magnitudes[357] = 8'h59; magnitudes[358] = 8'h1d; magnitudes[359] = 8'h74;
    magnitudes[360] = 8'h32; magnitudes[361] = 8'h49; magnitudes[362] = 8'h70; magnitudes[363] = 8'h63;
    magnitudes[364] = 8'h90; magnitudes[365] = 8'h3f; magnitudes[366] = 8'h36; magnitudes[367] = 8'h26;
    magnitudes[368] = 8'h39; magnitudes[369] = 8'h2c; magnitudes[370] = 8'h5f; magnitudes[371] = 8'h27;
    magnitudes[372] = 8'h44; magnitudes[373] = 8'h2d; magnitudes[374] = 8'h4d; magnitudes[375] = 8'h6d;
    magnitudes[376] = 8'h69; magnitudes[377] = 8'h43; magnitudes[378] = 8'h7d; magnitudes[379] = 8'h1e;
    magnitudes[380] = 8'h36; magnitudes[381] = 8'h56; magnitudes[382] = 8'h45; magnitudes[383] = 8'h8b;
    magnitudes[384] = 8'h51; magnitudes[385] = 8'h23; magnitudes[386] = 8'h68; magnitudes[387] = 8'h9c;
    magnitudes[388] = 8'h9f; magnitudes[389] = 8'h73; magnitudes[390] = 8'h35; magnitudes[391] = 8'h40;
    magnitudes[392] = 8'h6d; magnitudes[393] = 8'h5b; magnitudes[394] = 8'h75; magnitudes[395] = 8'h3a;
    magnitudes[396] = 8'h28; magnitudes[397] = 8'h54; magnitudes[398] = 8'h4e; magnitudes[399] = 8'ha0;
    magnitudes[400] = 8'h50; magnitudes[401] = 8'h20; magnitudes[402] = 8'h64; magnitudes[403] = 8'h67;
    magnitudes[404] = 8'h7b; magnitudes[405] = 8'h42; magnitudes[406] = 8'h48; magnitudes[407] = 8'h80;
    magnitudes[408] = 8'h59; magnitudes[409] = 8'h8c; magnitudes[410] = 8'h3c; magnitudes[411] = 8'h2d;
    magnitudes[412] = 8'h23; magnitudes[413] = 8'h5f; magnitudes[414] = 8'h73; magnitudes[415] = 8'h42;
    magnitudes[416] = 8'h6f; magnitudes[417] = 8'h2d; magnitudes[418] = 8'h50; magnitudes[419] = 8'h7c;
    magnitudes[420] = 8'h98; magnitudes[421] = 8'h51; magnitudes[422] = 8'h2e; magnitudes[423] = 8'h58;
    magnitudes[424] = 8'h2b; magnitudes[425] = 8'h36; magnitudes[426] = 8'h4c; magnitudes[427] = 8'h23;
    magnitudes[428] = 8'h50; magnitudes[429] = 8'h39; magnitudes[430] = 8'h19; magnitudes[431] = 8'h8c;
    magnitudes[432] = 8'h5f; magnitudes[433] = 8'h74; magnitudes[434] = 8'h7d; magnitudes[435] = 8'h7f;
    magnitudes[436] = 8'h61; magnitudes[437] = 8'h49; magnitudes[438] = 8'h62; magnitudes[439] = 8'h50;
    magnitudes[440] = 8'h4a; magnitudes[441] = 8'h55; magnitudes[442] = 8'h58; magnitudes[443] = 8'h4d;
    magnitudes[444] = 8'h3e; magnitudes[445] = 8'h45; magnitudes[446] = 8'h54; magnitudes[447] = 8'h3c;
    magnitudes[448] = 8'h40; magnitudes[449] = 8'h2b; magnitudes[450] = 8'ha4; magnitudes[451] = 8'h64;
    magnitudes[452] = 8'h4b; magnitudes[453] = 8'h33; magnitudes[454] = 8'h36; magnitudes[455] = 8'h89;
    magnitudes[456] = 8'h4f; magnitudes[457] = 8'h2e; magnitudes[458] = 8'h6c; magnitudes[459] = 8'h62;
    magnitudes[460] = 8'h41; magnitudes[461] = 8'h43; magnitudes[462] = 8'h69; magnitudes[463] = 8'h7c;
    magnitudes[464] = 8'h4f; magnitudes[465] = 8'h53; magnitudes[466] = 8'h32; magnitudes[467] = 8'h44;
    magnitudes[468] = 8'h92; magnitudes[469] = 8'h4c; magnitudes[470] = 8'h55; magnitudes[471] = 8'hd6;
    magnitudes[472] = 8'h67; magnitudes[473] = 8'h58; magnitudes[474] = 8'h59; magnitudes[475] = 8'h5a;
    magnitudes[476] = 8'h53; magnitudes[477] = 8'h48; magnitudes[478] = 8'h41; magnitudes[479] = 8'h87;
    magnitudes[480] = 8'h60; magnitudes[481] = 8'h63; magnitudes[482] = 8'h4b; magnitudes[483] = 8'h68;
    magnitudes[484] = 8'h77; magnitudes[485] = 8'h7b; magnitudes[486] = 8'h42; magnitudes[487] = 8'h55;
    magnitudes[488] = 8'h28; magnitudes[489] = 8'h48; magnitudes[490] = 8'h77; magnitudes[491] = 8'h29;
    magnitudes[492] = 8'h5a; magnitudes[493] = 8'h66; magnitudes[494] = 8'h3b; magnitudes[495] = 8'h44;
    magnitudes[496] = 8'ha1; magnitudes[497] = 8'h5f; magnitudes[498] = 8'h50; magnitudes[499] = 8'h48;
    magnitudes[500] = 8'h40; magnitudes[501] = 8'h27; magnitudes[502] = 8'h59; magnitudes[503] = 8'h28;
    magnitudes[504] = 8'h90; magnitudes[505] = 8'h51; magnitudes[506] = 8'h5e; magnitudes[507] = 8'h36;
    magnitudes[508] = 8'h66; magnitudes[509] = 8'h5e; magnitudes[510] = 8'h51; magnitudes[511] = 8'h69;
  end
  initial begin
    magnitudes[512] = 8'h4d; magnitudes[513] = 8'h63; magnitudes[514] = 8'h75; magnitudes[515] = 8'h75;
    magnitudes[516] = 8'h2f; magnitudes[517] = 8'h49; magnitudes[518] = 8'h1f; magnitudes[519] = 8'h60;
    magnitudes[520] = 8'h4a; magnitudes[521] = 8'h61; magnitudes[522] = 8'h69; magnitudes[523] = 8'h59;
    magnitudes[524] = 8'h6d; magnitudes[525] = 8'h66; magnitudes[526] = 8'h5c; magnitudes[527] = 8'h74;
    magnitudes[528] = 8'h76; magnitudes[529] = 8'h50; magnitudes[530] = 8'h6a; magnitudes[531] = 8'h5f;
    magnitudes[532] = 8'h4d; magnitudes[533] = 8'h3f; magnitudes[534] = 8'h59; magnitudes[535] = 8'h64;
    magnitudes[536] = 8'h34; magnitudes[537] = 8'h1f; magnitudes[538] = 8'h52; magnitudes[539] = 8'h49;
    magnitudes[540] = 8'h50; magnitudes[541] = 8'h42; magnitudes[542] = 8'h69; magnitudes[543] = 8'h52;
    magnitudes[544] = 8'h4f; magnitudes[545] = 8'h14; magnitudes[546] = 8'h2b; magnitudes[547] = 8'h5e;
    magnitudes[548] = 8'h59; magnitudes[549] = 8'h35; magnitudes[550] = 8'h53; magnitudes[551] = 8'h36;
    magnitudes[552] = 8'h9a; magnitudes[553] = 8'h35; magnitudes[554] = 8'h3f; magnitudes[555] = 8'h45;
    magnitudes[556] = 8'h61; magnitudes[557] = 8'h3c; magnitudes[558] = 8'h33; magnitudes[559] = 8'h9e;
    magnitudes[560] = 8'h43; magnitudes[561] = 8'h4e; magnitudes[562] = 8'h69; magnitudes[563] = 8'h37;
    magnitudes[564] = 8'h4b; magnitudes[565] = 8'h54; magnitudes[566] = 8'h53; magnitudes[567] = 8'h40;
    magnitudes[568] = 8'h6f; magnitudes[569] = 8'h53; magnitudes[570] = 8'h3a; magnitudes[571] = 8'h75;
    magnitudes[572] = 8'h55; magnitudes[573] = 8'h40; magnitudes[574] = 8'h1f; magnitudes[575] = 8'h46;
    magnitudes[576] = 8'h44; magnitudes[577] = 8'h48; magnitudes[578] = 8'h3b; magnitudes[579] = 8'h3f;
    magnitudes[580] = 8'h1b; magnitudes[581] = 8'h76; magnitudes[582] = 8'h42; magnitudes[583] = 8'h59;
    magnitudes[584] = 8'h3d; magnitudes[585] = 8'h54; magnitudes[586] = 8'h26; magnitudes[587] = 8'h40;
    magnitudes[588] = 8'h27; magnitudes[589] = 8'h51; magnitudes[590] = 8'h38; magnitudes[591] = 8'h53;
    magnitudes[592] = 8'h42; magnitudes[593] = 8'h3f; magnitudes[594] = 8'h2d; magnitudes[595] = 8'h8b;
    magnitudes[596] = 8'h46; magnitudes[597] = 8'h6b; magnitudes[598] = 8'h4b; magnitudes[599] = 8'h4a;
    magnitudes[600] = 8'h76; magnitudes[601] = 8'h59; magnitudes[602] = 8'h4b; magnitudes[603] = 8'h5e;
    magnitudes[604] = 8'h45; magnitudes[605] = 8'h2f; magnitudes[606] = 8'h69; magnitudes[607] = 8'h55;
    magnitudes[608] = 8'h2e; magnitudes[609] = 8'h50; magnitudes[610] = 8'h53; magnitudes[611] = 8'h72;
    magnitudes[612] = 8'h42; magnitudes[613] = 8'h49; magnitudes[614] = 8'h3c; magnitudes[615] = 8'h57;
    magnitudes[616] = 8'h2d; magnitudes[617] = 8'h4a; magnitudes[618] = 8'h25; magnitudes[619] = 8'h30;
    magnitudes[620] = 8'h4c; magnitudes[621] = 8'h42; magnitudes[622] = 8'h39; magnitudes[623] = 8'h6f;
    magnitudes[624] = 8'h7a; magnitudes[625] = 8'h69; magnitudes[626] = 8'h72; magnitudes[627] = 8'h4d;
    magnitudes[628] = 8'h6a; magnitudes[629] = 8'h47; magnitudes[630] = 8'h60; magnitudes[631] = 8'h54;
    magnitudes[632] = 8'h55; magnitudes[633] = 8'h2a; magnitudes[634] = 8'h6d; magnitudes[635] = 8'h49;
    magnitudes[636] = 8'h44; magnitudes[637] = 8'h6a; magnitudes[638] = 8'h2f; magnitudes[639] = 8'h44;
    magnitudes[640] = 8'h5e; magnitudes[641] = 8'h3a; magnitudes[642] = 8'h4d; magnitudes[643] = 8'h42;
    magnitudes[644] = 8'h2c; magnitudes[645] = 8'h56; magnitudes[646] = 8'h30; magnitudes[647] = 8'h32;
    magnitudes[648] = 8'h57; magnitudes[649] = 8'h74; magnitudes[650] = 8'h3e; magnitudes[651] = 8'h48;
    magnitudes[652] = 8'h58; magnitudes[653] = 8'h55; magnitudes[654] = 8'h2f; magnitudes[655] = 8'h6f;
    magnitudes[656] = 8'h43; magnitudes[657] = 8'h41; magnitudes[658] = 8'h41; magnitudes[659] = 8'h4f;
    magnitudes[660] = 8'h57; magnitudes[661] = 8'h42; magnitudes[662] = 8'h45; magnitudes[663] = 8'h4a;
    magnitudes[664] = 8'h4e; magnitudes[665] = 8'h8b; magnitudes[666] = 8'h8e; magnitudes[667] = 8'h72;
    magnitudes[668] = 8'h5c; magnitudes[669] = 8'h69; magnitudes[670] = 8'h51; magnitudes[671] = 8'h2c;
    magnitudes[672] = 8'h1d; magnitudes[673] = 8'h62; magnitudes[674] = 8'h4d; magnitudes[675] = 8'h5a;
    magnitudes[676] = 8'h41; magnitudes[677] = 8'h42; magnitudes[678] = 8'h42; magnitudes[679] = 8'h54;
    magnitudes[680] = 8'h63; magnitudes[681] = 8'h52; magnitudes[682] = 8'h57; magnitudes[683] = 8'h47;
    magnitudes[684] = 8'h3e; magnitudes[685] = 8'h6a; magnitudes[686] = 8'h63; magnitudes[687] = 8'h55;
    magnitudes[688] = 8'h7f; magnitudes[689] = 8'hb5; magnitudes[690] = 8'h3d; magnitudes[691] = 8'h7c;
    magnitudes[692] = 8'h3d; magnitudes[693] = 8'h6e; magnitudes[694] = 8'h74; magnitudes[695] = 8'h39;
    magnitudes[696] = 8'h1b; magnitudes[697] = 8'h5c; magnitudes[698] = 8'h45; magnitudes[699] = 8'h4f;
    magnitudes[700] = 8'h14; magnitudes[701] = 8'h61; magnitudes[702] = 8'h7f; magnitudes[703] = 8'h47;
    magnitudes[704] = 8'h56; magnitudes[705] = 8'h2d; magnitudes[706] = 8'h5a; magnitudes[707] = 8'h54;
    magnitudes[708] = 8'h5f; magnitudes[709] = 8'h4a; magnitudes[710] = 8'h5b; magnitudes[711] = 8'h2c;
    magnitudes[712] = 8'h3b; magnitudes[713] = 8'h45; magnitudes[714] = 8'h59; magnitudes[715] = 8'h2d;
    magnitudes[716] = 8'h5f; magnitudes[717] = 8'h3b; magnitudes[718] = 8'h54; magnitudes[719] = 8'h55;
    magnitudes[720] = 8'h4c; magnitudes[721] = 8'h33; magnitudes[722] = 8'h2c; magnitudes[723] = 8'h41;
    magnitudes[724] = 8'h64; magnitudes[725] = 8'h5d; magnitudes[726] = 8'h43; magnitudes[727] = 8'h3e;
    magnitudes[728] = 8'h36; magnitudes[729] = 8'h45; magnitudes[730] = 8'h35; magnitudes[731] = 8'h2c;
    magnitudes[732] = 8'h5c; magnitudes[733] = 8'h39; magnitudes[734] = 8'h4f; magnitudes[735] = 8'h3d;
    magnitudes[736] = 8'h5e; magnitudes[737] = 8'h48; magnitudes[738] = 8'h3d; magnitudes[739] = 8'h61;
    magnitudes[740] = 8'h83; magnitudes[741] = 8'h45; magnitudes[742] = 8'h4c; magnitudes[743] = 8'h22;
    magnitudes[744] = 8'h4c; magnitudes[745] = 8'h64; magnitudes[746] = 8'h70; magnitudes[747] = 8'h5b;
    magnitudes[748] = 8'h48; magnitudes[749] = 8'h4f; magnitudes[750] = 8'h52; magnitudes[751] = 8'h40;
    magnitudes[752] = 8'h50; magnitudes[753] = 8'h38; magnitudes[754] = 8'h73; magnitudes[755] = 8'h50;
    magnitudes[756] = 8'h40; magnitudes[757] = 8'h54; magnitudes[758] = 8'h5d; magnitudes[759] = 8'h53;
    magnitudes[760] = 8'h4c; magnitudes[761] = 8'h7d; magnitudes[762] = 8'h29; magnitudes[763] = 8'h83;
    magnitudes[764] = 8'h7a; magnitudes[765] = 8'h68; magnitudes[766] = 8'h7b; magnitudes[767] = 8'hf4;
  end
  initial begin
    magnitudes[768] = 8'h58; magnitudes[769] = 8'h37; magnitudes[770] = 8'h32; magnitudes[771] = 8'h60;
    magnitudes[772] = 8'h1e; magnitudes[773] = 8'h47; magnitudes[774] = 8'h48; magnitudes[775] = 8'h3f;
    magnitudes[776] = 8'h74; magnitudes[777] = 8'h3d; magnitudes[778] = 8'h55; magnitudes[779] = 8'h45;
    magnitudes[780] = 8'h5a; magnitudes[781] = 8'h3b; magnitudes[782] = 8'h3e; magnitudes[783] = 8'h28;
    magnitudes[784] = 8'h4b; magnitudes[785] = 8'h59; magnitudes[786] = 8'h40; magnitudes[787] = 8'h77;
    magnitudes[788] = 8'h79; magnitudes[789] = 8'h1b; magnitudes[790] = 8'h75; magnitudes[791] = 8'hbc;
    magnitudes[792] = 8'h3b; magnitudes[793] = 8'h49; magnitudes[794] = 8'h49; magnitudes[795] = 8'h4d;
    magnitudes[796] = 8'h40; magnitudes[797] = 8'h28; magnitudes[798] = 8'h0c;
  end

endmodule

`default_nettype wire
