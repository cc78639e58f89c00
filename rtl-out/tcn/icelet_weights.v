// The weights, in the order of use. A row holds 8 bits for each lane, the first lane's lowest.
// For Mitchell's multiplier, +-2^k (1 + f) is a sign, k + 1, and 4 bits of f; 0 is all zeros.
// Latency: 1 cycle.

`default_nettype none

module icelet_weights (
  input  wire        clk,
  input  wire        rst,
  input  wire        step_i,
  input  wire        rewind_i,
  input  wire        live_i,
  output wire [23:0] weights_o
);

  reg  [9:0] row_q = 10'd0;
  reg [23:0] rows_data_q;

  // Every tile.
  (* rom_style = "block" *)
  reg [23:0] rows [0:887];
  always @(posedge clk) begin
    if (step_i & live_i) rows_data_q <= rows[row_q];
  end
`ifndef SYNTHESIS
  initial rows_data_q = 24'd0;
`endif

  always @(posedge clk) begin
    if (rewind_i) row_q <= 10'd0;
    else if (step_i) row_q <= row_q + 10'd1;
    if (rst) row_q <= 10'd0;
  end

  assign weights_o = rows_data_q;

  initial begin
    rows[  0] = 24'hccb742; rows[  1] = 24'h396cd5; rows[  2] = 24'he97178; rows[  3] = 24'h3131c9;
    rows[  4] = 24'h61cbd5; rows[  5] = 24'h4e5968; rows[  6] = 24'h4fd02c; rows[  7] = 24'he0f151;
    rows[  8] = 24'h7d4f53; rows[  9] = 24'he249ef; rows[ 10] = 24'h7d6eed; rows[ 11] = 24'hfff660;
    rows[ 12] = 24'hcbe0a8; rows[ 13] = 24'hb9e7eb; rows[ 14] = 24'hebf6fd; rows[ 15] = 24'heb366f;
    rows[ 16] = 24'h4f4277; rows[ 17] = 24'h6ff262; rows[ 18] = 24'h2e7464; rows[ 19] = 24'he54ded;
    rows[ 20] = 24'hcddae9; rows[ 21] = 24'h466aed; rows[ 22] = 24'h7367f6; rows[ 23] = 24'hd624f7;
    rows[ 24] = 24'he57cf6; rows[ 25] = 24'h776b57; rows[ 26] = 24'h5574f7; rows[ 27] = 24'h275400;
    rows[ 28] = 24'h5c7065; rows[ 29] = 24'h70f372; rows[ 30] = 24'h4d27ed; rows[ 31] = 24'h6d6d78;
    rows[ 32] = 24'h6abe5f; rows[ 33] = 24'hae3a3a; rows[ 34] = 24'h5a5264; rows[ 35] = 24'h6f37f7;
    rows[ 36] = 24'hd14645; rows[ 37] = 24'h656e96; rows[ 38] = 24'h6a5f90; rows[ 39] = 24'h675e22;
    rows[ 40] = 24'h54e4cf; rows[ 41] = 24'h7261ef; rows[ 42] = 24'he9c764; rows[ 43] = 24'hdb4c52;
    rows[ 44] = 24'h5550af; rows[ 45] = 24'h5f53b4; rows[ 46] = 24'h5771dc; rows[ 47] = 24'he1402f;
    rows[ 48] = 24'he35e3a; rows[ 49] = 24'h615f3f; rows[ 50] = 24'h59ad41; rows[ 51] = 24'h2039ce;
    rows[ 52] = 24'h00d2b7; rows[ 53] = 24'h69cbef; rows[ 54] = 24'hf06052; rows[ 55] = 24'he7fb5a;
    rows[ 56] = 24'h97d5c1; rows[ 57] = 24'h4c4900; rows[ 58] = 24'hc9d1d6; rows[ 59] = 24'hf3523b;
    rows[ 60] = 24'hd1cf00; rows[ 61] = 24'hc04460; rows[ 62] = 24'hccf050; rows[ 63] = 24'h565fd4;
    rows[ 64] = 24'hd6d2cc; rows[ 65] = 24'hd1d63d; rows[ 66] = 24'heb7142; rows[ 67] = 24'hd1395c;
    rows[ 68] = 24'hd6fbcc; rows[ 69] = 24'h00bfc0; rows[ 70] = 24'hcaf3d7; rows[ 71] = 24'hf3d03d;
    rows[ 72] = 24'hdee5e3; rows[ 73] = 24'h26f3ee; rows[ 74] = 24'hcfdf5c; rows[ 75] = 24'h131c28;
    rows[ 76] = 24'h10d150; rows[ 77] = 24'h666472; rows[ 78] = 24'h54524d; rows[ 79] = 24'h62676d;
    rows[ 80] = 24'hd05b65; rows[ 81] = 24'h55604f; rows[ 82] = 24'h3fd96e; rows[ 83] = 24'hc9f010;
    rows[ 84] = 24'heec1e1; rows[ 85] = 24'hd2c8e9; rows[ 86] = 24'hdde14c; rows[ 87] = 24'h3bb244;
    rows[ 88] = 24'haf1c50; rows[ 89] = 24'h435c62; rows[ 90] = 24'h5c5b25; rows[ 91] = 24'h656b72;
    rows[ 92] = 24'hf0553d; rows[ 93] = 24'hd86810; rows[ 94] = 24'hcbd96f; rows[ 95] = 24'he0f043;
    rows[ 96] = 24'he240cb; rows[ 97] = 24'hd2c3db; rows[ 98] = 24'hd7e15b; rows[ 99] = 24'h5154cf;
    rows[100] = 24'h925c00; rows[101] = 24'hdd6400; rows[102] = 24'h566b60; rows[103] = 24'h6f6c6d;
    rows[104] = 24'hf1554c; rows[105] = 24'h356744; rows[106] = 24'h57e068; rows[107] = 24'hb0fc60;
    rows[108] = 24'ha23fda; rows[109] = 24'hdfbc10; rows[110] = 24'hc5d0ed; rows[111] = 24'hd8f43d;
    rows[112] = 24'hd1e33e; rows[113] = 24'hf4e25d; rows[114] = 24'he8322b; rows[115] = 24'h212cc2;
    rows[116] = 24'h5756d4; rows[117] = 24'h5d4bf7; rows[118] = 24'h461e61; rows[119] = 24'h505fe5;
    rows[120] = 24'hc1b6e0; rows[121] = 24'h4a6052; rows[122] = 24'h9adfef; rows[123] = 24'h13f110;
    rows[124] = 24'hb73237; rows[125] = 24'hef374d; rows[126] = 24'heb4d27; rows[127] = 24'h5430cb;
    rows[128] = 24'h564add; rows[129] = 24'h5051e5; rows[130] = 24'h545861; rows[131] = 24'h405dda;
    rows[132] = 24'hdae8d3; rows[133] = 24'h210091; rows[134] = 24'hbbaddb; rows[135] = 24'hd5f732;
    rows[136] = 24'h5034ad; rows[137] = 24'hc56b1e; rows[138] = 24'he64aa0; rows[139] = 24'h6254d1;
    rows[140] = 24'hd2d5e9; rows[141] = 24'h14c5d2; rows[142] = 24'h5d5a51; rows[143] = 24'h9400c0;
    rows[144] = 24'h66d13f; rows[145] = 24'h50a747; rows[146] = 24'h9de650; rows[147] = 24'h6d52be;
    rows[148] = 24'hee5dbc; rows[149] = 24'hd2f069; rows[150] = 24'h5000e9; rows[151] = 24'hf43e2e;
    rows[152] = 24'h4fd7bb; rows[153] = 24'h54faca; rows[154] = 24'hd6cd24; rows[155] = 24'h6fadbe;
    rows[156] = 24'h4fde43; rows[157] = 24'h5bd850; rows[158] = 24'h563a11; rows[159] = 24'h5956c6;
    rows[160] = 24'hd55bed; rows[161] = 24'he3d611; rows[162] = 24'h2a48d6; rows[163] = 24'hf731c0;
    rows[164] = 24'hbbf1cf; rows[165] = 24'h39fdc0; rows[166] = 24'hddd4e0; rows[167] = 24'h6fdad0;
    rows[168] = 24'h4fe142; rows[169] = 24'h694d2f; rows[170] = 24'h6459d1; rows[171] = 24'h5e3448;
    rows[172] = 24'he7504a; rows[173] = 24'hdbd0f1; rows[174] = 24'hd73f48; rows[175] = 24'hf2ddd1;
    rows[176] = 24'h49f9cc; rows[177] = 24'h4dff3f; rows[178] = 24'hc2ebd8; rows[179] = 24'h60d1e1;
    rows[180] = 24'h504dc6; rows[181] = 24'hf055ff; rows[182] = 24'h43ef79; rows[183] = 24'h5a6554;
    rows[184] = 24'hf576c4; rows[185] = 24'h72f7fc; rows[186] = 24'h61d4f0; rows[187] = 24'hf7fbfc;
    rows[188] = 24'h58236d; rows[189] = 24'h90f153; rows[190] = 24'h5ddcea; rows[191] = 24'h76edfc;
    rows[192] = 24'h000070; rows[193] = 24'h000070; rows[194] = 24'h000070; rows[195] = 24'h000070;
    rows[196] = 24'h000070; rows[197] = 24'h000070; rows[198] = 24'h000070; rows[199] = 24'h000070;
    rows[200] = 24'h000070; rows[201] = 24'h000070; rows[202] = 24'h000070; rows[203] = 24'h000070;
    rows[204] = 24'h000070; rows[205] = 24'h000070; rows[206] = 24'h000070; rows[207] = 24'h000070;
    rows[208] = 24'h000070; rows[209] = 24'h000070; rows[210] = 24'h000070; rows[211] = 24'h000070;
    rows[212] = 24'h000070; rows[213] = 24'h000070; rows[214] = 24'h000070; rows[215] = 24'h000070;
    rows[216] = 24'h5fbf57; rows[217] = 24'h4b4742; rows[218] = 24'h47315e; rows[219] = 24'hda4497;
    rows[220] = 24'h362f10; rows[221] = 24'hc731bf; rows[222] = 24'h54c5c0; rows[223] = 24'h52ce21;
    rows[224] = 24'h444b3e; rows[225] = 24'he8e6e4; rows[226] = 24'h445060; rows[227] = 24'h52d462;
    rows[228] = 24'h50c010; rows[229] = 24'h34362b; rows[230] = 24'h4fbf5f; rows[231] = 24'hc819b5;
    rows[232] = 24'h2727b0; rows[233] = 24'h1ecdd4; rows[234] = 24'h3cc0db; rows[235] = 24'h54e9de;
    rows[236] = 24'h5f10bf; rows[237] = 24'heef1f8; rows[238] = 24'h342141; rows[239] = 24'hd7b100;
    rows[240] = 24'h572fa0; rows[241] = 24'hbb523b; rows[242] = 24'h532056; rows[243] = 24'hd9ba3a;
    rows[244] = 24'h9f3233; rows[245] = 24'h4ac2e2; rows[246] = 24'h453be0; rows[247] = 24'h5cd2ed;
    rows[248] = 24'h661e20; rows[249] = 24'hf1fdf7; rows[250] = 24'h223b4f; rows[251] = 24'he334d1;
    rows[252] = 24'h3c4e46; rows[253] = 24'h434361; rows[254] = 24'hd5535f; rows[255] = 24'h14c546;
  end
  initial begin
    rows[256] = 24'hbb4a69; rows[257] = 24'hc3d642; rows[258] = 24'h45df5a; rows[259] = 24'h2d4765;
    rows[260] = 24'hdca2e4; rows[261] = 24'hd7e8c5; rows[262] = 24'h3d5e66; rows[263] = 24'h4965e9;
    rows[264] = 24'h5956a1; rows[265] = 24'haeab64; rows[266] = 24'h3c48a2; rows[267] = 24'h999acc;
    rows[268] = 24'hc0a846; rows[269] = 24'h4edbcb; rows[270] = 24'h62e26a; rows[271] = 24'h59d66d;
    rows[272] = 24'h28d934; rows[273] = 24'h56f476; rows[274] = 24'h575462; rows[275] = 24'hca3ed4;
    rows[276] = 24'h6244c2; rows[277] = 24'hd04178; rows[278] = 24'h6260e4; rows[279] = 24'he9d3dc;
    rows[280] = 24'heb4967; rows[281] = 24'h66d6c5; rows[282] = 24'h5fe46a; rows[283] = 24'h6be168;
    rows[284] = 24'h6f47e7; rows[285] = 24'he1eaaf; rows[286] = 24'h46496d; rows[287] = 24'hd6d7ea;
    rows[288] = 24'hb3b656; rows[289] = 24'hb350f5; rows[290] = 24'hc5434d; rows[291] = 24'h3048e8;
    rows[292] = 24'h145fdd; rows[293] = 24'hb95a5e; rows[294] = 24'h0064d6; rows[295] = 24'h53526d;
    rows[296] = 24'h005d65; rows[297] = 24'hbd6ef7; rows[298] = 24'h324f2b; rows[299] = 24'h91bd54;
    rows[300] = 24'h00aac2; rows[301] = 24'hc8cedb; rows[302] = 24'h9ba4c1; rows[303] = 24'h3433ed;
    rows[304] = 24'hb14ae3; rows[305] = 24'h2f545a; rows[306] = 24'h353ff0; rows[307] = 24'h4a2845;
    rows[308] = 24'hb140cb; rows[309] = 24'ha6a8f6; rows[310] = 24'h4749e5; rows[311] = 24'h002e10;
    rows[312] = 24'h410034; rows[313] = 24'he7e1db; rows[314] = 24'h19d45d; rows[315] = 24'ha43eec;
    rows[316] = 24'hcfd2fb; rows[317] = 24'h47aa5e; rows[318] = 24'habe6d9; rows[319] = 24'h5ad2c3;
    rows[320] = 24'h5a4d2d; rows[321] = 24'hf1f5ea; rows[322] = 24'hb5ce90; rows[323] = 24'h3a5936;
    rows[324] = 24'hd75351; rows[325] = 24'h9fe2d7; rows[326] = 24'hdc925e; rows[327] = 24'h9a006a;
    rows[328] = 24'h46d342; rows[329] = 24'h364e63; rows[330] = 24'h5d5076; rows[331] = 24'had3e7e;
    rows[332] = 24'hc94668; rows[333] = 24'h5dd06a; rows[334] = 24'h4c0069; rows[335] = 24'h114ce3;
    rows[336] = 24'hea002b; rows[337] = 24'h4f00d5; rows[338] = 24'hd1544c; rows[339] = 24'h4a2f9e;
    rows[340] = 24'h42e54d; rows[341] = 24'h475662; rows[342] = 24'h654b5c; rows[343] = 24'h496673;
    rows[344] = 24'hdc5b72; rows[345] = 24'h187456; rows[346] = 24'h2bb56b; rows[347] = 24'h1f32ea;
    rows[348] = 24'hf0d1e5; rows[349] = 24'h304c61; rows[350] = 24'hb0c6eb; rows[351] = 24'h5e4fd6;
    rows[352] = 24'h24cf5e; rows[353] = 24'ha8bb4f; rows[354] = 24'h5cdeaf; rows[355] = 24'h665eda;
    rows[356] = 24'he63537; rows[357] = 24'hb56ff7; rows[358] = 24'h3ac26d; rows[359] = 24'h43dcd2;
    rows[360] = 24'h53d5c6; rows[361] = 24'h62c000; rows[362] = 24'he25725; rows[363] = 24'h53be4f;
    rows[364] = 24'h5dd4dc; rows[365] = 24'hb76033; rows[366] = 24'h5f6d46; rows[367] = 24'hdd13c3;
    rows[368] = 24'hf67259; rows[369] = 24'h92e2bd; rows[370] = 24'h7946f2; rows[371] = 24'h542d4b;
    rows[372] = 24'h54c6ea; rows[373] = 24'h66ebd5; rows[374] = 24'hc847b8; rows[375] = 24'hb2d551;
    rows[376] = 24'h52bae3; rows[377] = 24'h54532c; rows[378] = 24'h00744e; rows[379] = 24'h412e90;
    rows[380] = 24'he77245; rows[381] = 24'hd4d13f; rows[382] = 24'h6f7ada; rows[383] = 24'h52324f;
    rows[384] = 24'hb6cfdb; rows[385] = 24'h33d9d1; rows[386] = 24'h244112; rows[387] = 24'he2ce3a;
    rows[388] = 24'h53cfd9; rows[389] = 24'h64d238; rows[390] = 24'hc373ac; rows[391] = 24'he0565c;
    rows[392] = 24'h35695b; rows[393] = 24'hec502a; rows[394] = 24'h757dd9; rows[395] = 24'h2c4151;
    rows[396] = 24'he7f152; rows[397] = 24'h42ee54; rows[398] = 24'h00ebe6; rows[399] = 24'h5ed348;
    rows[400] = 24'he7e82c; rows[401] = 24'hbce4f7; rows[402] = 24'ha946dd; rows[403] = 24'h90edbd;
    rows[404] = 24'h53e3e8; rows[405] = 24'h46f249; rows[406] = 24'he13a59; rows[407] = 24'h48ad3f;
    rows[408] = 24'hd8e7cd; rows[409] = 24'ha94e54; rows[410] = 24'hacd3e8; rows[411] = 24'h4ca159;
    rows[412] = 24'he0e8bf; rows[413] = 24'haab1e0; rows[414] = 24'h5166ee; rows[415] = 24'h41e05a;
    rows[416] = 24'h6261d7; rows[417] = 24'h50265b; rows[418] = 24'he4e9ea; rows[419] = 24'h481049;
    rows[420] = 24'hdf5d50; rows[421] = 24'hc43f57; rows[422] = 24'hab4bea; rows[423] = 24'h9c5215;
    rows[424] = 24'hd96826; rows[425] = 24'h9f50fe; rows[426] = 24'h3a71ea; rows[427] = 24'h621068;
    rows[428] = 24'h725af2; rows[429] = 24'h905651; rows[430] = 24'hdedce1; rows[431] = 24'h95594d;
    rows[432] = 24'he7f4d6; rows[433] = 24'h534c5d; rows[434] = 24'h2fd13b; rows[435] = 24'hed5dbc;
    rows[436] = 24'hceecde; rows[437] = 24'h59e758; rows[438] = 24'hd06cad; rows[439] = 24'hd67ac9;
    rows[440] = 24'h66f546; rows[441] = 24'he268be; rows[442] = 24'h5f7acc; rows[443] = 24'hdd5a4c;
    rows[444] = 24'hc4e7d4; rows[445] = 24'hfb9952; rows[446] = 24'h3dcc4d; rows[447] = 24'hea492c;
    rows[448] = 24'hd2d4e6; rows[449] = 24'h51fb5d; rows[450] = 24'h1a5f65; rows[451] = 24'hc8723c;
    rows[452] = 24'h6fee62; rows[453] = 24'h466436; rows[454] = 24'h695000; rows[455] = 24'hdf99d4;
    rows[456] = 24'hcb522a; rows[457] = 24'head9e0; rows[458] = 24'hafb55c; rows[459] = 24'he63cc7;
    rows[460] = 24'hd761c9; rows[461] = 24'hc5f467; rows[462] = 24'h90684f; rows[463] = 24'h215c5d;
    rows[464] = 24'h3bde69; rows[465] = 24'h3f4844; rows[466] = 24'h68ffbb; rows[467] = 24'hd5ddfb;
    rows[468] = 24'h3b55c6; rows[469] = 24'hd740c1; rows[470] = 24'h486454; rows[471] = 24'hde5757;
    rows[472] = 24'h355bb8; rows[473] = 24'h3f6756; rows[474] = 24'hb35fe6; rows[475] = 24'h4fd1ee;
    rows[476] = 24'h5acc5b; rows[477] = 24'h413daf; rows[478] = 24'h5bd272; rows[479] = 24'h1eb9d4;
    rows[480] = 24'h1c37e0; rows[481] = 24'h9022cf; rows[482] = 24'h3e6516; rows[483] = 24'he25e5f;
    rows[484] = 24'h0012db; rows[485] = 24'hb16135; rows[486] = 24'hc352c6; rows[487] = 24'h31c3e9;
    rows[488] = 24'hbbdc6f; rows[489] = 24'hba573f; rows[490] = 24'h51f073; rows[491] = 24'h44d0d0;
    rows[492] = 24'h4139d4; rows[493] = 24'ha444d9; rows[494] = 24'h3552c5; rows[495] = 24'hf85b5b;
    rows[496] = 24'h2f39e2; rows[497] = 24'h44c2d1; rows[498] = 24'h136642; rows[499] = 24'h5addc0;
    rows[500] = 24'hd6da6d; rows[501] = 24'hea536b; rows[502] = 24'hacf978; rows[503] = 24'h42deee;
    rows[504] = 24'h000050; rows[505] = 24'h000070; rows[506] = 24'h000040; rows[507] = 24'h000070;
    rows[508] = 24'h000050; rows[509] = 24'h000070; rows[510] = 24'h000050; rows[511] = 24'h000070;
  end
  initial begin
    rows[512] = 24'h000050; rows[513] = 24'h000070; rows[514] = 24'h000040; rows[515] = 24'h000070;
    rows[516] = 24'h000050; rows[517] = 24'h000070; rows[518] = 24'h000050; rows[519] = 24'h000070;
    rows[520] = 24'h000060; rows[521] = 24'h000070; rows[522] = 24'h000060; rows[523] = 24'h000070;
    rows[524] = 24'h000050; rows[525] = 24'h000070; rows[526] = 24'h000050; rows[527] = 24'h000070;
    rows[528] = 24'hcd5f70; rows[529] = 24'h686c61; rows[530] = 24'h48ee76; rows[531] = 24'h3a4862;
    rows[532] = 24'h5b9061; rows[533] = 24'hde6772; rows[534] = 24'h694873; rows[535] = 24'h9f4276;
    rows[536] = 24'hcbc36a; rows[537] = 24'h59c0bb; rows[538] = 24'h6d4d6e; rows[539] = 24'h3d56e0;
    rows[540] = 24'h92e953; rows[541] = 24'h1157dd; rows[542] = 24'hbc67f5; rows[543] = 24'h4549dd;
    rows[544] = 24'hd4c9e1; rows[545] = 24'h47df50; rows[546] = 24'hd6e067; rows[547] = 24'hd2d351;
    rows[548] = 24'hedd990; rows[549] = 24'he6cfd8; rows[550] = 24'hc14e6d; rows[551] = 24'h4fb5db;
    rows[552] = 24'h224569; rows[553] = 24'hd6f2b7; rows[554] = 24'h3915ff; rows[555] = 24'h53d8f4;
    rows[556] = 24'hf761fc; rows[557] = 24'h4bb292; rows[558] = 24'hf644e2; rows[559] = 24'hbf00eb;
    rows[560] = 24'heaa9e7; rows[561] = 24'hf01ee7; rows[562] = 24'heb5e61; rows[563] = 24'h67fb5f;
    rows[564] = 24'hddabd9; rows[565] = 24'hdd4d70; rows[566] = 24'hc539d4; rows[567] = 24'hc25054;
    rows[568] = 24'hcc5ca0; rows[569] = 24'h3cc2f7; rows[570] = 24'hc1e2a8; rows[571] = 24'h1010d6;
    rows[572] = 24'hc59942; rows[573] = 24'hd34745; rows[574] = 24'h00534a; rows[575] = 24'hdcd468;
    rows[576] = 24'hbfc8d9; rows[577] = 24'hf0c96b; rows[578] = 24'hbd5143; rows[579] = 24'hdb4b4d;
    rows[580] = 24'h223acf; rows[581] = 24'hae97f9; rows[582] = 24'hd8d4be; rows[583] = 24'hbd51e9;
    rows[584] = 24'hc744d0; rows[585] = 24'hd4d044; rows[586] = 24'hd99b59; rows[587] = 24'h2c3156;
    rows[588] = 24'he1b9fc; rows[589] = 24'h00f270; rows[590] = 24'hdb4f48; rows[591] = 24'h19c6d5;
    rows[592] = 24'hbbe13a; rows[593] = 24'h57a6da; rows[594] = 24'hd661e1; rows[595] = 24'hb21a64;
    rows[596] = 24'hb85058; rows[597] = 24'hbacc4f; rows[598] = 24'h39d0a9; rows[599] = 24'he090f7;
    rows[600] = 24'hc30064; rows[601] = 24'h482964; rows[602] = 24'h5f43e2; rows[603] = 24'h4cb5a9;
    rows[604] = 24'h304aaf; rows[605] = 24'hc1e061; rows[606] = 24'hd8b0db; rows[607] = 24'hc83a47;
    rows[608] = 24'h3ea0f0; rows[609] = 24'h50a8e1; rows[610] = 24'h5146e0; rows[611] = 24'hc43166;
    rows[612] = 24'h3453b0; rows[613] = 24'hdfbf48; rows[614] = 24'h4dae48; rows[615] = 24'h90353a;
    rows[616] = 24'he19eb3; rows[617] = 24'h5ecfdb; rows[618] = 24'h1010e7; rows[619] = 24'h614894;
    rows[620] = 24'h64c0e3; rows[621] = 24'hdc9fd8; rows[622] = 24'hcc50d0; rows[623] = 24'hc2505a;
    rows[624] = 24'h5ccbc8; rows[625] = 24'hc9dce1; rows[626] = 24'hebc54d; rows[627] = 24'he2b850;
    rows[628] = 24'hf490c0; rows[629] = 24'h64f490; rows[630] = 24'h5db1df; rows[631] = 24'hd2c620;
    rows[632] = 24'h5a24eb; rows[633] = 24'hda22db; rows[634] = 24'hcd4b42; rows[635] = 24'hc4504e;
    rows[636] = 24'hc83552; rows[637] = 24'h735540; rows[638] = 24'hd2db4c; rows[639] = 24'h654356;
    rows[640] = 24'h60591f; rows[641] = 24'hb66440; rows[642] = 24'he7d9dd; rows[643] = 24'h5069b7;
    rows[644] = 24'he6eb51; rows[645] = 24'hc76a9c; rows[646] = 24'had43c6; rows[647] = 24'hdff13f;
    rows[648] = 24'hd69aad; rows[649] = 24'hd9f6f3; rows[650] = 24'h67dc17; rows[651] = 24'he8593e;
    rows[652] = 24'he167d1; rows[653] = 24'hb63d23; rows[654] = 24'haee8dc; rows[655] = 24'h00494f;
    rows[656] = 24'h30e14f; rows[657] = 24'h2241dd; rows[658] = 24'h4bc4c8; rows[659] = 24'h1cee90;
    rows[660] = 24'hf4f9dd; rows[661] = 24'h69c2e8; rows[662] = 24'hd35e3e; rows[663] = 24'hfa4ec9;
    rows[664] = 24'h4a2fc2; rows[665] = 24'hf0f3d0; rows[666] = 24'h10e950; rows[667] = 24'he790bc;
    rows[668] = 24'h38ac57; rows[669] = 24'h573c45; rows[670] = 24'h54d6ae; rows[671] = 24'he6f3cf;
    rows[672] = 24'hd7c053; rows[673] = 24'h1b50d7; rows[674] = 24'heb4c5a; rows[675] = 24'h5500ed;
    rows[676] = 24'hdae94e; rows[677] = 24'h00bc37; rows[678] = 24'h5355cd; rows[679] = 24'he142e0;
    rows[680] = 24'h3de95e; rows[681] = 24'h61b444; rows[682] = 24'he1b1d2; rows[683] = 24'h11e4da;
    rows[684] = 24'hdcc852; rows[685] = 24'h4500d2; rows[686] = 24'heacc42; rows[687] = 24'h0055a8;
    rows[688] = 24'hc74164; rows[689] = 24'hc4ac4b; rows[690] = 24'hd344db; rows[691] = 24'hd517ad;
    rows[692] = 24'h4e5948; rows[693] = 24'hddb7c8; rows[694] = 24'he255b9; rows[695] = 24'hdca1f5;
    rows[696] = 24'hc7445a; rows[697] = 24'hd15545; rows[698] = 24'hf1c967; rows[699] = 24'h9066a0;
    rows[700] = 24'he75a48; rows[701] = 24'h3d24ab; rows[702] = 24'hd4c2b5; rows[703] = 24'h24dfc5;
    rows[704] = 24'he97261; rows[705] = 24'hdbecf6; rows[706] = 24'hb956e6; rows[707] = 24'hbbe0fc;
    rows[708] = 24'hffae9b; rows[709] = 24'h4b53e3; rows[710] = 24'hd7d35a; rows[711] = 24'h68c24c;
    rows[712] = 24'h97dd37; rows[713] = 24'hbe98a3; rows[714] = 24'h6ae348; rows[715] = 24'h3c665a;
    rows[716] = 24'hdfc0bd; rows[717] = 24'h00da46; rows[718] = 24'h66533d; rows[719] = 24'had61dc;
    rows[720] = 24'he83bba; rows[721] = 24'hc157de; rows[722] = 24'hf1cf52; rows[723] = 24'h2ed41f;
    rows[724] = 24'hdbb151; rows[725] = 24'ha23836; rows[726] = 24'hd7df39; rows[727] = 24'hd8673c;
    rows[728] = 24'h73ac9d; rows[729] = 24'hcd005b; rows[730] = 24'h5e4d43; rows[731] = 24'he55500;
    rows[732] = 24'hd92edb; rows[733] = 24'hed59e1; rows[734] = 24'hfedc4a; rows[735] = 24'h5ecfe2;
    rows[736] = 24'he6395a; rows[737] = 24'h3ab0a9; rows[738] = 24'hd8de43; rows[739] = 24'hda6447;
    rows[740] = 24'hfc4590; rows[741] = 24'h676674; rows[742] = 24'h716461; rows[743] = 24'he6716d;
    rows[744] = 24'hb7985a; rows[745] = 24'hcfde3c; rows[746] = 24'h4560db; rows[747] = 24'hb73ed9;
    rows[748] = 24'hc55e3b; rows[749] = 24'h1dbbbe; rows[750] = 24'h4244c1; rows[751] = 24'hcdb900;
    rows[752] = 24'h596a00; rows[753] = 24'he1b654; rows[754] = 24'hcc65dc; rows[755] = 24'h54f43f;
    rows[756] = 24'hb6d555; rows[757] = 24'hbee956; rows[758] = 24'ha941e5; rows[759] = 24'hd55691;
    rows[760] = 24'h37544b; rows[761] = 24'h99cfad; rows[762] = 24'hbc5ca5; rows[763] = 24'h2fbf29;
    rows[764] = 24'h48591d; rows[765] = 24'h375960; rows[766] = 24'hbc4fd7; rows[767] = 24'h40b64b;
  end
  initial begin
    rows[768] = 24'hcbe44a; rows[769] = 24'hacec56; rows[770] = 24'he05bf0; rows[771] = 24'hb6474c;
    rows[772] = 24'h525949; rows[773] = 24'h34c0ba; rows[774] = 24'h3c51c9; rows[775] = 24'h4acb30;
    rows[776] = 24'hb9535c; rows[777] = 24'h706f6b; rows[778] = 24'h18d6ce; rows[779] = 24'h66415b;
    rows[780] = 24'hdf581a; rows[781] = 24'hb5493e; rows[782] = 24'hd93de2; rows[783] = 24'hdfc448;
    rows[784] = 24'h334eb0; rows[785] = 24'h2fa727; rows[786] = 24'he2bcdc; rows[787] = 24'hc9c83d;
    rows[788] = 24'hd961a7; rows[789] = 24'hc7d6a7; rows[790] = 24'h3f5c3d; rows[791] = 24'h00f468;
    rows[792] = 24'he45420; rows[793] = 24'hea593c; rows[794] = 24'he045dc; rows[795] = 24'hcfe34b;
    rows[796] = 24'h904fa9; rows[797] = 24'ha0169b; rows[798] = 24'hb62fd3; rows[799] = 24'hd11936;
    rows[800] = 24'hc56939; rows[801] = 24'hd5ddaf; rows[802] = 24'hc15010; rows[803] = 24'hcefc68;
    rows[804] = 24'hd85a32; rows[805] = 24'hc16010; rows[806] = 24'hd0c3e3; rows[807] = 24'he05f50;
    rows[808] = 24'hddd04a; rows[809] = 24'h4637ab; rows[810] = 24'he8c1b4; rows[811] = 24'hcf4627;
    rows[812] = 24'he45352; rows[813] = 24'hdfee5f; rows[814] = 24'h2c2ea8; rows[815] = 24'hf1fe71;
    rows[816] = 24'h000040; rows[817] = 24'h000060; rows[818] = 24'h000070; rows[819] = 24'h000040;
    rows[820] = 24'h000070; rows[821] = 24'h000070; rows[822] = 24'h000040; rows[823] = 24'h000060;
    rows[824] = 24'h000070; rows[825] = 24'h000040; rows[826] = 24'h000060; rows[827] = 24'h000070;
    rows[828] = 24'h000040; rows[829] = 24'h000060; rows[830] = 24'h000070; rows[831] = 24'h000040;
    rows[832] = 24'h000070; rows[833] = 24'h000070; rows[834] = 24'h000040; rows[835] = 24'h000060;
    rows[836] = 24'h000070; rows[837] = 24'h000040; rows[838] = 24'h000060; rows[839] = 24'h000070;
    rows[840] = 24'h000040; rows[841] = 24'h000050; rows[842] = 24'h000070; rows[843] = 24'h000040;
    rows[844] = 24'h000050; rows[845] = 24'h000070; rows[846] = 24'h000040; rows[847] = 24'h000060;
    rows[848] = 24'h000070; rows[849] = 24'h000040; rows[850] = 24'h000060; rows[851] = 24'h000070;
    rows[852] = 24'h3befcd; rows[853] = 24'h390585; rows[854] = 24'hd9c386; rows[855] = 24'habf7ba;
    rows[856] = 24'ha02119; rows[857] = 24'h2f09f2; rows[858] = 24'h1f1705; rows[859] = 24'he22500;
    rows[860] = 24'hd534ea; rows[861] = 24'he82fda; rows[862] = 24'h18c546; rows[863] = 24'h18a9b0;
    rows[864] = 24'hac0f01; rows[865] = 24'h2526dc; rows[866] = 24'h120d06; rows[867] = 24'hc40013;
    rows[868] = 24'h07ecec; rows[869] = 24'hc80bf5; rows[870] = 24'h0bbc0d; rows[871] = 24'hb50a0e;
    rows[872] = 24'hdbd729; rows[873] = 24'h2cb395; rows[874] = 24'hfe1cc8; rows[875] = 24'hfefe12;
    rows[876] = 24'h000001; rows[877] = 24'h0000f9; rows[878] = 24'h00001f; rows[879] = 24'h00001e;
    rows[880] = 24'h00000b; rows[881] = 24'h0000a0; rows[882] = 24'h0000e7; rows[883] = 24'h0000c7;
    rows[884] = 24'h000019; rows[885] = 24'h0000da; rows[886] = 24'h00000b; rows[887] = 24'h000025;
  end

endmodule

`default_nettype wire
