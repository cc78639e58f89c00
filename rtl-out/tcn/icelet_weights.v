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
  output wire [15:0] weights_o
);

  reg [10:0] row_q = 11'd0;
  reg [15:0] rows_data_q;

  // Every tile.
  (* rom_style = "block" *)
  reg [15:0] rows [0:1383];
  always @(posedge clk) begin
    if (step_i & live_i) rows_data_q <= rows[row_q];
  end
`ifndef SYNTHESIS
  initial rows_data_q = 16'd0;
`endif

  always @(posedge clk) begin
    if (rewind_i) row_q <= 11'd0;
    else if (step_i) row_q <= row_q + 11'd1;
    if (rst) row_q <= 11'd0;
  end

  assign weights_o = rows_data_q;

  initial begin
    rows[   0] = 16'hae68; rows[   1] = 16'hbefd; rows[   2] = 16'h6964; rows[   3] = 16'hb15d;
    rows[   4] = 16'hf1f8; rows[   5] = 16'h5d79; rows[   6] = 16'h42e9; rows[   7] = 16'hf262;
    rows[   8] = 16'hdb53; rows[   9] = 16'hf7db; rows[  10] = 16'hf150; rows[  11] = 16'h0075;
    rows[  12] = 16'hf5d4; rows[  13] = 16'he1ca; rows[  14] = 16'h4461; rows[  15] = 16'hf34d;
    rows[  16] = 16'hefab; rows[  17] = 16'h4d71; rows[  18] = 16'hd34a; rows[  19] = 16'hdbe2;
    rows[  20] = 16'h7e72; rows[  21] = 16'h5e73; rows[  22] = 16'h51c4; rows[  23] = 16'h6ac7;
    rows[  24] = 16'h6f6f; rows[  25] = 16'h6552; rows[  26] = 16'h76f0; rows[  27] = 16'hd656;
    rows[  28] = 16'h59e5; rows[  29] = 16'h557e; rows[  30] = 16'he0d6; rows[  31] = 16'h58f5;
    rows[  32] = 16'hd96d; rows[  33] = 16'hf022; rows[  34] = 16'h5fbe; rows[  35] = 16'hd2fc;
    rows[  36] = 16'h7d72; rows[  37] = 16'h6de6; rows[  38] = 16'hf470; rows[  39] = 16'h6372;
    rows[  40] = 16'h3fe2; rows[  41] = 16'he247; rows[  42] = 16'hf473; rows[  43] = 16'h96e8;
    rows[  44] = 16'hfdf0; rows[  45] = 16'hf05f; rows[  46] = 16'hceee; rows[  47] = 16'hee7f;
    rows[  48] = 16'h495d; rows[  49] = 16'he1f3; rows[  50] = 16'hf375; rows[  51] = 16'h5f77;
    rows[  52] = 16'hedec; rows[  53] = 16'hf176; rows[  54] = 16'h74ef; rows[  55] = 16'h5f72;
    rows[  56] = 16'h7ccd; rows[  57] = 16'h7cd9; rows[  58] = 16'h654d; rows[  59] = 16'h45db;
    rows[  60] = 16'h7cf2; rows[  61] = 16'h6f75; rows[  62] = 16'h5c68; rows[  63] = 16'ha5df;
    rows[  64] = 16'h2ad2; rows[  65] = 16'h717a; rows[  66] = 16'h94e7; rows[  67] = 16'h58c5;
    rows[  68] = 16'h6d6f; rows[  69] = 16'ha2eb; rows[  70] = 16'h584f; rows[  71] = 16'h6d79;
    rows[  72] = 16'h48da; rows[  73] = 16'h60d8; rows[  74] = 16'hc128; rows[  75] = 16'hde45;
    rows[  76] = 16'he24b; rows[  77] = 16'hee4c; rows[  78] = 16'h65e8; rows[  79] = 16'heb50;
    rows[  80] = 16'hd944; rows[  81] = 16'hec9e; rows[  82] = 16'hcf3e; rows[  83] = 16'h113f;
    rows[  84] = 16'h5036; rows[  85] = 16'hef4c; rows[  86] = 16'h3c90; rows[  87] = 16'he01d;
    rows[  88] = 16'h65e1; rows[  89] = 16'h6fe1; rows[  90] = 16'hcda6; rows[  91] = 16'hda4e;
    rows[  92] = 16'h4b2f; rows[  93] = 16'hefb8; rows[  94] = 16'h78f4; rows[  95] = 16'hb5cc;
    rows[  96] = 16'h3935; rows[  97] = 16'he1c1; rows[  98] = 16'h483e; rows[  99] = 16'hd900;
    rows[ 100] = 16'hdb38; rows[ 101] = 16'hcd35; rows[ 102] = 16'h3810; rows[ 103] = 16'hd2cb;
    rows[ 104] = 16'h59e0; rows[ 105] = 16'h58d8; rows[ 106] = 16'hf1bc; rows[ 107] = 16'he044;
    rows[ 108] = 16'h63a7; rows[ 109] = 16'hc5d0; rows[ 110] = 16'h71e6; rows[ 111] = 16'h76d0;
    rows[ 112] = 16'h5d20; rows[ 113] = 16'h2ac9; rows[ 114] = 16'hc800; rows[ 115] = 16'ha73c;
    rows[ 116] = 16'h3100; rows[ 117] = 16'h3dbe; rows[ 118] = 16'hd7a8; rows[ 119] = 16'hd8a9;
    rows[ 120] = 16'h51d6; rows[ 121] = 16'h259a; rows[ 122] = 16'h4a5d; rows[ 123] = 16'h5fcc;
    rows[ 124] = 16'h6255; rows[ 125] = 16'h3cca; rows[ 126] = 16'hcdd4; rows[ 127] = 16'h56e2;
    rows[ 128] = 16'h6300; rows[ 129] = 16'hfa56; rows[ 130] = 16'h4d58; rows[ 131] = 16'h44b6;
    rows[ 132] = 16'ha200; rows[ 133] = 16'h3f4a; rows[ 134] = 16'h692d; rows[ 135] = 16'h5357;
    rows[ 136] = 16'hc749; rows[ 137] = 16'hd9c9; rows[ 138] = 16'h125d; rows[ 139] = 16'h52e1;
    rows[ 140] = 16'h5adf; rows[ 141] = 16'h4056; rows[ 142] = 16'head8; rows[ 143] = 16'hc6db;
    rows[ 144] = 16'h4fd1; rows[ 145] = 16'hd562; rows[ 146] = 16'h005b; rows[ 147] = 16'h35d3;
    rows[ 148] = 16'hadce; rows[ 149] = 16'hb5e6; rows[ 150] = 16'h69d2; rows[ 151] = 16'h4057;
    rows[ 152] = 16'h4c38; rows[ 153] = 16'hda36; rows[ 154] = 16'h21b1; rows[ 155] = 16'h4ed8;
    rows[ 156] = 16'hd5e9; rows[ 157] = 16'h9ec6; rows[ 158] = 16'he456; rows[ 159] = 16'hc755;
    rows[ 160] = 16'hbcda; rows[ 161] = 16'hb872; rows[ 162] = 16'h5840; rows[ 163] = 16'hd793;
    rows[ 164] = 16'hb8c7; rows[ 165] = 16'hd1ee; rows[ 166] = 16'h4ed2; rows[ 167] = 16'h11aa;
    rows[ 168] = 16'h0071; rows[ 169] = 16'h4e70; rows[ 170] = 16'h5ce3; rows[ 171] = 16'hc0a3;
    rows[ 172] = 16'h4848; rows[ 173] = 16'h00dd; rows[ 174] = 16'h5f70; rows[ 175] = 16'hea49;
    rows[ 176] = 16'h465c; rows[ 177] = 16'h105f; rows[ 178] = 16'h4e18; rows[ 179] = 16'hd23d;
    rows[ 180] = 16'h1bde; rows[ 181] = 16'hdf90; rows[ 182] = 16'hc1d2; rows[ 183] = 16'h5ad9;
    rows[ 184] = 16'h91ad; rows[ 185] = 16'h42c9; rows[ 186] = 16'h5cbf; rows[ 187] = 16'hd59f;
    rows[ 188] = 16'he741; rows[ 189] = 16'h57eb; rows[ 190] = 16'h41d2; rows[ 191] = 16'hf0c7;
    rows[ 192] = 16'hcf42; rows[ 193] = 16'ha14a; rows[ 194] = 16'h5ce2; rows[ 195] = 16'hc462;
    rows[ 196] = 16'hb7d3; rows[ 197] = 16'hf220; rows[ 198] = 16'h1dc7; rows[ 199] = 16'h51aa;
    rows[ 200] = 16'h00e5; rows[ 201] = 16'h4c42; rows[ 202] = 16'h9a51; rows[ 203] = 16'hb851;
    rows[ 204] = 16'he1ad; rows[ 205] = 16'hb9e4; rows[ 206] = 16'h5df2; rows[ 207] = 16'hc848;
    rows[ 208] = 16'hc932; rows[ 209] = 16'h4e4c; rows[ 210] = 16'h62e8; rows[ 211] = 16'h5d66;
    rows[ 212] = 16'ha0ab; rows[ 213] = 16'he8cf; rows[ 214] = 16'hcdb2; rows[ 215] = 16'hbb52;
    rows[ 216] = 16'hdc5a; rows[ 217] = 16'h3f5e; rows[ 218] = 16'h32c9; rows[ 219] = 16'hf14a;
    rows[ 220] = 16'hf9c9; rows[ 221] = 16'hcbb2; rows[ 222] = 16'hd76c; rows[ 223] = 16'h49d9;
    rows[ 224] = 16'heabf; rows[ 225] = 16'he940; rows[ 226] = 16'hd2bb; rows[ 227] = 16'he5e0;
    rows[ 228] = 16'hd53a; rows[ 229] = 16'h4634; rows[ 230] = 16'hf429; rows[ 231] = 16'h3ecc;
    rows[ 232] = 16'h1e5b; rows[ 233] = 16'hdd68; rows[ 234] = 16'h4431; rows[ 235] = 16'hea24;
    rows[ 236] = 16'hf7b6; rows[ 237] = 16'hf4e0; rows[ 238] = 16'h5c7a; rows[ 239] = 16'h56d5;
    rows[ 240] = 16'hf0b6; rows[ 241] = 16'heb2f; rows[ 242] = 16'hed3b; rows[ 243] = 16'hd6e3;
    rows[ 244] = 16'hd740; rows[ 245] = 16'h4125; rows[ 246] = 16'he992; rows[ 247] = 16'hbd22;
    rows[ 248] = 16'h675e; rows[ 249] = 16'h4157; rows[ 250] = 16'h5330; rows[ 251] = 16'he61f;
    rows[ 252] = 16'hf429; rows[ 253] = 16'hec20; rows[ 254] = 16'hd960; rows[ 255] = 16'hd6dd;
  end
  initial begin
    rows[ 256] = 16'he897; rows[ 257] = 16'he746; rows[ 258] = 16'he690; rows[ 259] = 16'h3290;
    rows[ 260] = 16'hd730; rows[ 261] = 16'hdc28; rows[ 262] = 16'hf0a0; rows[ 263] = 16'hcc31;
    rows[ 264] = 16'hdf6c; rows[ 265] = 16'h1057; rows[ 266] = 16'h50c4; rows[ 267] = 16'h34f9;
    rows[ 268] = 16'h3e50; rows[ 269] = 16'hf069; rows[ 270] = 16'he662; rows[ 271] = 16'h65e8;
    rows[ 272] = 16'h375a; rows[ 273] = 16'h3a74; rows[ 274] = 16'hcd6c; rows[ 275] = 16'h5200;
    rows[ 276] = 16'hbce3; rows[ 277] = 16'h6cb1; rows[ 278] = 16'h50fe; rows[ 279] = 16'he861;
    rows[ 280] = 16'hdcb5; rows[ 281] = 16'hdb1f; rows[ 282] = 16'h4e00; rows[ 283] = 16'h49e1;
    rows[ 284] = 16'h49c5; rows[ 285] = 16'heb5c; rows[ 286] = 16'hec2e; rows[ 287] = 16'h6ce6;
    rows[ 288] = 16'h3027; rows[ 289] = 16'h3160; rows[ 290] = 16'hd75b; rows[ 291] = 16'h6ade;
    rows[ 292] = 16'hb1db; rows[ 293] = 16'h6ad0; rows[ 294] = 16'h48e7; rows[ 295] = 16'hd643;
    rows[ 296] = 16'hc5ef; rows[ 297] = 16'hc84c; rows[ 298] = 16'ha767; rows[ 299] = 16'h53e4;
    rows[ 300] = 16'h5147; rows[ 301] = 16'hf368; rows[ 302] = 16'he69a; rows[ 303] = 16'h68f2;
    rows[ 304] = 16'h4056; rows[ 305] = 16'h47d1; rows[ 306] = 16'hd070; rows[ 307] = 16'h5bda;
    rows[ 308] = 16'h19e3; rows[ 309] = 16'h69d7; rows[ 310] = 16'h4cf7; rows[ 311] = 16'hd94d;
    rows[ 312] = 16'hd267; rows[ 313] = 16'hf859; rows[ 314] = 16'he830; rows[ 315] = 16'hf6cc;
    rows[ 316] = 16'hf55c; rows[ 317] = 16'he45b; rows[ 318] = 16'hf36e; rows[ 319] = 16'hc0e7;
    rows[ 320] = 16'hf64a; rows[ 321] = 16'hf552; rows[ 322] = 16'hc300; rows[ 323] = 16'hfad6;
    rows[ 324] = 16'heec2; rows[ 325] = 16'hefd4; rows[ 326] = 16'hee32; rows[ 327] = 16'he060;
    rows[ 328] = 16'hef66; rows[ 329] = 16'hd551; rows[ 330] = 16'hfc51; rows[ 331] = 16'hdda6;
    rows[ 332] = 16'hdeb7; rows[ 333] = 16'hf861; rows[ 334] = 16'hc66f; rows[ 335] = 16'hedd5;
    rows[ 336] = 16'hf722; rows[ 337] = 16'heb54; rows[ 338] = 16'h22cd; rows[ 339] = 16'hefe3;
    rows[ 340] = 16'hd8af; rows[ 341] = 16'h6cd4; rows[ 342] = 16'hd310; rows[ 343] = 16'he853;
    rows[ 344] = 16'h7657; rows[ 345] = 16'h6231; rows[ 346] = 16'hcd30; rows[ 347] = 16'he338;
    rows[ 348] = 16'hfcd0; rows[ 349] = 16'hf669; rows[ 350] = 16'hf790; rows[ 351] = 16'hf3ec;
    rows[ 352] = 16'h3bc7; rows[ 353] = 16'he23f; rows[ 354] = 16'h00c2; rows[ 355] = 16'hf7e1;
    rows[ 356] = 16'h2fc1; rows[ 357] = 16'hebc4; rows[ 358] = 16'hed00; rows[ 359] = 16'h7b33;
    rows[ 360] = 16'he0ef; rows[ 361] = 16'hd6d7; rows[ 362] = 16'h5546; rows[ 363] = 16'hc0c0;
    rows[ 364] = 16'h43c7; rows[ 365] = 16'hbbeb; rows[ 366] = 16'hdaee; rows[ 367] = 16'h665a;
    rows[ 368] = 16'h4423; rows[ 369] = 16'hbfb9; rows[ 370] = 16'hc1c5; rows[ 371] = 16'hc6e3;
    rows[ 372] = 16'h414f; rows[ 373] = 16'h3da3; rows[ 374] = 16'hb3e1; rows[ 375] = 16'h5646;
    rows[ 376] = 16'hdfdb; rows[ 377] = 16'hb6cd; rows[ 378] = 16'h5bbd; rows[ 379] = 16'he2c1;
    rows[ 380] = 16'hd8bb; rows[ 381] = 16'hbef2; rows[ 382] = 16'he2e7; rows[ 383] = 16'h5f57;
    rows[ 384] = 16'hbdba; rows[ 385] = 16'hd9bf; rows[ 386] = 16'hb1cb; rows[ 387] = 16'hc8e3;
    rows[ 388] = 16'ha54a; rows[ 389] = 16'he0cd; rows[ 390] = 16'hafe5; rows[ 391] = 16'h5ab9;
    rows[ 392] = 16'he6b9; rows[ 393] = 16'he958; rows[ 394] = 16'h552d; rows[ 395] = 16'heacf;
    rows[ 396] = 16'hdb3e; rows[ 397] = 16'hc0e8; rows[ 398] = 16'hf546; rows[ 399] = 16'h5859;
    rows[ 400] = 16'hd140; rows[ 401] = 16'he1d2; rows[ 402] = 16'h4d11; rows[ 403] = 16'hcfe2;
    rows[ 404] = 16'h9b4d; rows[ 405] = 16'hda2d; rows[ 406] = 16'hc7e1; rows[ 407] = 16'h4c18;
    rows[ 408] = 16'he7c8; rows[ 409] = 16'hc0b8; rows[ 410] = 16'hcfe7; rows[ 411] = 16'h434b;
    rows[ 412] = 16'hd3d6; rows[ 413] = 16'hcfc1; rows[ 414] = 16'he6db; rows[ 415] = 16'h71ea;
    rows[ 416] = 16'hb0d9; rows[ 417] = 16'hebf1; rows[ 418] = 16'hc9d7; rows[ 419] = 16'hd5e7;
    rows[ 420] = 16'he9de; rows[ 421] = 16'h57d8; rows[ 422] = 16'hf052; rows[ 423] = 16'hc19a;
    rows[ 424] = 16'hf292; rows[ 425] = 16'hd7d5; rows[ 426] = 16'heedc; rows[ 427] = 16'he9d5;
    rows[ 428] = 16'h11e7; rows[ 429] = 16'he790; rows[ 430] = 16'h4020; rows[ 431] = 16'h6ed8;
    rows[ 432] = 16'hdae1; rows[ 433] = 16'he6cd; rows[ 434] = 16'hd0dd; rows[ 435] = 16'h3de0;
    rows[ 436] = 16'he7d5; rows[ 437] = 16'h60e2; rows[ 438] = 16'hcb9b; rows[ 439] = 16'h60c1;
    rows[ 440] = 16'hf0e2; rows[ 441] = 16'hd3e6; rows[ 442] = 16'hdee6; rows[ 443] = 16'hbecc;
    rows[ 444] = 16'he6d0; rows[ 445] = 16'he5d7; rows[ 446] = 16'h3ff1; rows[ 447] = 16'h67e9;
    rows[ 448] = 16'he7b2; rows[ 449] = 16'hec40; rows[ 450] = 16'hd822; rows[ 451] = 16'hd0e6;
    rows[ 452] = 16'hd2d6; rows[ 453] = 16'hacd4; rows[ 454] = 16'hc915; rows[ 455] = 16'hb2dd;
    rows[ 456] = 16'h0060; rows[ 457] = 16'h0070; rows[ 458] = 16'h0060; rows[ 459] = 16'h0070;
    rows[ 460] = 16'h0060; rows[ 461] = 16'h0070; rows[ 462] = 16'h0060; rows[ 463] = 16'h0070;
    rows[ 464] = 16'h0060; rows[ 465] = 16'h0070; rows[ 466] = 16'h0060; rows[ 467] = 16'h0070;
    rows[ 468] = 16'h0060; rows[ 469] = 16'h0070; rows[ 470] = 16'h0060; rows[ 471] = 16'h0070;
    rows[ 472] = 16'h0050; rows[ 473] = 16'h0070; rows[ 474] = 16'h0060; rows[ 475] = 16'h0070;
    rows[ 476] = 16'h0060; rows[ 477] = 16'h0070; rows[ 478] = 16'h0060; rows[ 479] = 16'h0070;
    rows[ 480] = 16'h0050; rows[ 481] = 16'h0070; rows[ 482] = 16'h0050; rows[ 483] = 16'h0070;
    rows[ 484] = 16'h0060; rows[ 485] = 16'h0070; rows[ 486] = 16'h0060; rows[ 487] = 16'h0070;
    rows[ 488] = 16'hd779; rows[ 489] = 16'h20fc; rows[ 490] = 16'hc0d5; rows[ 491] = 16'he474;
    rows[ 492] = 16'hd090; rows[ 493] = 16'hc6e2; rows[ 494] = 16'h25fd; rows[ 495] = 16'hd740;
    rows[ 496] = 16'hdb5f; rows[ 497] = 16'ha577; rows[ 498] = 16'heaea; rows[ 499] = 16'he56d;
    rows[ 500] = 16'hd457; rows[ 501] = 16'hce00; rows[ 502] = 16'he069; rows[ 503] = 16'hcbd5;
    rows[ 504] = 16'hda6d; rows[ 505] = 16'h48f4; rows[ 506] = 16'hc9b2; rows[ 507] = 16'he079;
    rows[ 508] = 16'h44dc; rows[ 509] = 16'hc8e2; rows[ 510] = 16'hc0f6; rows[ 511] = 16'hc7db;
  end
  initial begin
    rows[ 512] = 16'he768; rows[ 513] = 16'h9f4d; rows[ 514] = 16'hd1f0; rows[ 515] = 16'hc6dc;
    rows[ 516] = 16'h406a; rows[ 517] = 16'hcaed; rows[ 518] = 16'hd45b; rows[ 519] = 16'hdff1;
    rows[ 520] = 16'hdaa3; rows[ 521] = 16'he4fe; rows[ 522] = 16'h9fd6; rows[ 523] = 16'hf966;
    rows[ 524] = 16'h1037; rows[ 525] = 16'hc3d8; rows[ 526] = 16'he0d1; rows[ 527] = 16'h54cc;
    rows[ 528] = 16'h5f55; rows[ 529] = 16'hea3b; rows[ 530] = 16'he8e7; rows[ 531] = 16'h487c;
    rows[ 532] = 16'h4174; rows[ 533] = 16'h2856; rows[ 534] = 16'heb6c; rows[ 535] = 16'h517d;
    rows[ 536] = 16'he1cf; rows[ 537] = 16'h56f1; rows[ 538] = 16'he674; rows[ 539] = 16'hfc72;
    rows[ 540] = 16'he3ec; rows[ 541] = 16'h5b72; rows[ 542] = 16'hf467; rows[ 543] = 16'h1b5e;
    rows[ 544] = 16'hf1e5; rows[ 545] = 16'hf2dc; rows[ 546] = 16'hee47; rows[ 547] = 16'hdd7c;
    rows[ 548] = 16'hf5e6; rows[ 549] = 16'hf2de; rows[ 550] = 16'hdcac; rows[ 551] = 16'h415e;
    rows[ 552] = 16'heb3d; rows[ 553] = 16'hdaee; rows[ 554] = 16'he479; rows[ 555] = 16'hd5ee;
    rows[ 556] = 16'hcdda; rows[ 557] = 16'hec77; rows[ 558] = 16'hf1c9; rows[ 559] = 16'hcc00;
    rows[ 560] = 16'he254; rows[ 561] = 16'hdee2; rows[ 562] = 16'he642; rows[ 563] = 16'hd7d0;
    rows[ 564] = 16'heaeb; rows[ 565] = 16'hdb79; rows[ 566] = 16'h30d2; rows[ 567] = 16'hdf5f;
    rows[ 568] = 16'he59a; rows[ 569] = 16'hbcbe; rows[ 570] = 16'h1959; rows[ 571] = 16'heee3;
    rows[ 572] = 16'ha7e3; rows[ 573] = 16'hcc76; rows[ 574] = 16'hdcee; rows[ 575] = 16'hdf79;
    rows[ 576] = 16'hfa57; rows[ 577] = 16'heea8; rows[ 578] = 16'he100; rows[ 579] = 16'h00fd;
    rows[ 580] = 16'hdf61; rows[ 581] = 16'he0eb; rows[ 582] = 16'hd6cb; rows[ 583] = 16'he5f7;
    rows[ 584] = 16'hd9dd; rows[ 585] = 16'h6fe9; rows[ 586] = 16'hcee5; rows[ 587] = 16'h31fb;
    rows[ 588] = 16'hcac6; rows[ 589] = 16'hd8df; rows[ 590] = 16'h7761; rows[ 591] = 16'h5661;
    rows[ 592] = 16'hf2f6; rows[ 593] = 16'h3d29; rows[ 594] = 16'he0d2; rows[ 595] = 16'hcacf;
    rows[ 596] = 16'h6bf0; rows[ 597] = 16'h1f90; rows[ 598] = 16'ha4c2; rows[ 599] = 16'h18e1;
    rows[ 600] = 16'hd6da; rows[ 601] = 16'h69d8; rows[ 602] = 16'h57e5; rows[ 603] = 16'hede0;
    rows[ 604] = 16'h56eb; rows[ 605] = 16'h5cdc; rows[ 606] = 16'h53f3; rows[ 607] = 16'h00de;
    rows[ 608] = 16'hd2ec; rows[ 609] = 16'h61ca; rows[ 610] = 16'hdad9; rows[ 611] = 16'h52c6;
    rows[ 612] = 16'h62ef; rows[ 613] = 16'h61d3; rows[ 614] = 16'hdfe7; rows[ 615] = 16'h6410;
    rows[ 616] = 16'ha320; rows[ 617] = 16'hda4b; rows[ 618] = 16'h2ac4; rows[ 619] = 16'he5f8;
    rows[ 620] = 16'h36b1; rows[ 621] = 16'h00da; rows[ 622] = 16'hf2ed; rows[ 623] = 16'hb1ca;
    rows[ 624] = 16'h55db; rows[ 625] = 16'h57db; rows[ 626] = 16'h37e2; rows[ 627] = 16'h3e59;
    rows[ 628] = 16'h44e8; rows[ 629] = 16'h6000; rows[ 630] = 16'hc4de; rows[ 631] = 16'h46dd;
    rows[ 632] = 16'heb15; rows[ 633] = 16'hce5f; rows[ 634] = 16'he2bf; rows[ 635] = 16'hf73e;
    rows[ 636] = 16'he33c; rows[ 637] = 16'hecbe; rows[ 638] = 16'haa62; rows[ 639] = 16'hd9e1;
    rows[ 640] = 16'hbf57; rows[ 641] = 16'hecd6; rows[ 642] = 16'h3457; rows[ 643] = 16'hea9d;
    rows[ 644] = 16'hbbb1; rows[ 645] = 16'h41d8; rows[ 646] = 16'hdfb4; rows[ 647] = 16'hae43;
    rows[ 648] = 16'hdec4; rows[ 649] = 16'hc16a; rows[ 650] = 16'h6bdd; rows[ 651] = 16'h7737;
    rows[ 652] = 16'he028; rows[ 653] = 16'hce48; rows[ 654] = 16'hf360; rows[ 655] = 16'hc1cd;
    rows[ 656] = 16'hd4c7; rows[ 657] = 16'hefca; rows[ 658] = 16'he048; rows[ 659] = 16'hd05a;
    rows[ 660] = 16'hf036; rows[ 661] = 16'ha4f2; rows[ 662] = 16'h2abb; rows[ 663] = 16'hdcb5;
    rows[ 664] = 16'h5f3d; rows[ 665] = 16'hc560; rows[ 666] = 16'he1cb; rows[ 667] = 16'hc0b8;
    rows[ 668] = 16'hea3b; rows[ 669] = 16'h4bc1; rows[ 670] = 16'he74d; rows[ 671] = 16'h99c5;
    rows[ 672] = 16'hf040; rows[ 673] = 16'hdcce; rows[ 674] = 16'hdd33; rows[ 675] = 16'hbd58;
    rows[ 676] = 16'hb4b1; rows[ 677] = 16'hdcee; rows[ 678] = 16'hb82f; rows[ 679] = 16'he135;
    rows[ 680] = 16'h2033; rows[ 681] = 16'h65d5; rows[ 682] = 16'h43cd; rows[ 683] = 16'h6e4e;
    rows[ 684] = 16'h60e7; rows[ 685] = 16'h76bd; rows[ 686] = 16'hc467; rows[ 687] = 16'h6ec8;
    rows[ 688] = 16'hc1d9; rows[ 689] = 16'h79e5; rows[ 690] = 16'h60cf; rows[ 691] = 16'h70df;
    rows[ 692] = 16'h2e4a; rows[ 693] = 16'h74e1; rows[ 694] = 16'h364c; rows[ 695] = 16'he1c9;
    rows[ 696] = 16'h633b; rows[ 697] = 16'h64df; rows[ 698] = 16'he100; rows[ 699] = 16'h605b;
    rows[ 700] = 16'h68d2; rows[ 701] = 16'h66a3; rows[ 702] = 16'heb3e; rows[ 703] = 16'hc0b7;
    rows[ 704] = 16'he923; rows[ 705] = 16'h7fd9; rows[ 706] = 16'he01a; rows[ 707] = 16'h6ed9;
    rows[ 708] = 16'h3f39; rows[ 709] = 16'h3de5; rows[ 710] = 16'h6055; rows[ 711] = 16'he8cd;
    rows[ 712] = 16'h4f4a; rows[ 713] = 16'ha090; rows[ 714] = 16'he044; rows[ 715] = 16'h5465;
    rows[ 716] = 16'h5dec; rows[ 717] = 16'h9249; rows[ 718] = 16'hdb57; rows[ 719] = 16'hf139;
    rows[ 720] = 16'hf0f0; rows[ 721] = 16'h64c9; rows[ 722] = 16'hf100; rows[ 723] = 16'h76df;
    rows[ 724] = 16'h423a; rows[ 725] = 16'head1; rows[ 726] = 16'hc45f; rows[ 727] = 16'hfa47;
    rows[ 728] = 16'h55c4; rows[ 729] = 16'he8c2; rows[ 730] = 16'h50d5; rows[ 731] = 16'h6f57;
    rows[ 732] = 16'hb2b0; rows[ 733] = 16'h5c61; rows[ 734] = 16'h005b; rows[ 735] = 16'h545a;
    rows[ 736] = 16'hcebe; rows[ 737] = 16'h563f; rows[ 738] = 16'h4257; rows[ 739] = 16'h6152;
    rows[ 740] = 16'hded2; rows[ 741] = 16'h47e4; rows[ 742] = 16'h00a6; rows[ 743] = 16'h3f00;
    rows[ 744] = 16'h4841; rows[ 745] = 16'hf1e4; rows[ 746] = 16'h5fb8; rows[ 747] = 16'h595b;
    rows[ 748] = 16'he1e2; rows[ 749] = 16'h62d0; rows[ 750] = 16'hc425; rows[ 751] = 16'hdaca;
    rows[ 752] = 16'hd2f4; rows[ 753] = 16'h3b60; rows[ 754] = 16'h329a; rows[ 755] = 16'h3f49;
    rows[ 756] = 16'he5d5; rows[ 757] = 16'h4cd2; rows[ 758] = 16'hcd4c; rows[ 759] = 16'h1759;
    rows[ 760] = 16'hca44; rows[ 761] = 16'hcfcc; rows[ 762] = 16'h4b52; rows[ 763] = 16'hdac3;
    rows[ 764] = 16'hd0dd; rows[ 765] = 16'h534f; rows[ 766] = 16'h9432; rows[ 767] = 16'h5d57;
  end
  initial begin
    rows[ 768] = 16'h4453; rows[ 769] = 16'h5515; rows[ 770] = 16'hbb2c; rows[ 771] = 16'h485b;
    rows[ 772] = 16'hdcd0; rows[ 773] = 16'hd0ed; rows[ 774] = 16'hdba5; rows[ 775] = 16'hdc3a;
    rows[ 776] = 16'hd4bb; rows[ 777] = 16'hcfdc; rows[ 778] = 16'h36e1; rows[ 779] = 16'hf6fb;
    rows[ 780] = 16'hd4b1; rows[ 781] = 16'h00df; rows[ 782] = 16'hdaea; rows[ 783] = 16'h5fe0;
    rows[ 784] = 16'hd9e5; rows[ 785] = 16'h39f5; rows[ 786] = 16'hd2e1; rows[ 787] = 16'h35d6;
    rows[ 788] = 16'h66ef; rows[ 789] = 16'h90e7; rows[ 790] = 16'hb9e0; rows[ 791] = 16'h27df;
    rows[ 792] = 16'ha4e5; rows[ 793] = 16'hd0e1; rows[ 794] = 16'h44d2; rows[ 795] = 16'hbe2d;
    rows[ 796] = 16'hd0d8; rows[ 797] = 16'h39f3; rows[ 798] = 16'hbffb; rows[ 799] = 16'h64c2;
    rows[ 800] = 16'he8d2; rows[ 801] = 16'hd9e3; rows[ 802] = 16'hcbe3; rows[ 803] = 16'h57d7;
    rows[ 804] = 16'h5bea; rows[ 805] = 16'h11d1; rows[ 806] = 16'h39e4; rows[ 807] = 16'h30ef;
    rows[ 808] = 16'hadef; rows[ 809] = 16'hd3a9; rows[ 810] = 16'h45f5; rows[ 811] = 16'h58fd;
    rows[ 812] = 16'hd8de; rows[ 813] = 16'h2bc7; rows[ 814] = 16'h295e; rows[ 815] = 16'h6921;
    rows[ 816] = 16'hb8f0; rows[ 817] = 16'hbbcc; rows[ 818] = 16'hbbe1; rows[ 819] = 16'hccd0;
    rows[ 820] = 16'h62eb; rows[ 821] = 16'ha8d6; rows[ 822] = 16'h4aeb; rows[ 823] = 16'ha2f4;
    rows[ 824] = 16'he6d3; rows[ 825] = 16'h2fdf; rows[ 826] = 16'hcfde; rows[ 827] = 16'heb4b;
    rows[ 828] = 16'h26d6; rows[ 829] = 16'hdaeb; rows[ 830] = 16'hefe2; rows[ 831] = 16'heacd;
    rows[ 832] = 16'hf6dd; rows[ 833] = 16'he0f4; rows[ 834] = 16'ha6e9; rows[ 835] = 16'h31ec;
    rows[ 836] = 16'hdff6; rows[ 837] = 16'hed42; rows[ 838] = 16'hce35; rows[ 839] = 16'hcbed;
    rows[ 840] = 16'hcce2; rows[ 841] = 16'ha7de; rows[ 842] = 16'hd241; rows[ 843] = 16'he469;
    rows[ 844] = 16'he7cb; rows[ 845] = 16'heecb; rows[ 846] = 16'hf5e8; rows[ 847] = 16'he8d6;
    rows[ 848] = 16'hd7fb; rows[ 849] = 16'hd1b9; rows[ 850] = 16'h31d5; rows[ 851] = 16'hefc6;
    rows[ 852] = 16'hf4f1; rows[ 853] = 16'head5; rows[ 854] = 16'hec10; rows[ 855] = 16'ha7d1;
    rows[ 856] = 16'heae7; rows[ 857] = 16'hd5ed; rows[ 858] = 16'hecb2; rows[ 859] = 16'hf138;
    rows[ 860] = 16'heee7; rows[ 861] = 16'hb7e7; rows[ 862] = 16'he8c9; rows[ 863] = 16'hc6df;
    rows[ 864] = 16'hbdf7; rows[ 865] = 16'hebd6; rows[ 866] = 16'hd5e8; rows[ 867] = 16'he0dd;
    rows[ 868] = 16'hd4e7; rows[ 869] = 16'hf1e3; rows[ 870] = 16'he3e5; rows[ 871] = 16'hdad7;
    rows[ 872] = 16'h0060; rows[ 873] = 16'h0070; rows[ 874] = 16'h0050; rows[ 875] = 16'h0070;
    rows[ 876] = 16'h0060; rows[ 877] = 16'h0070; rows[ 878] = 16'h0060; rows[ 879] = 16'h0070;
    rows[ 880] = 16'h0060; rows[ 881] = 16'h0070; rows[ 882] = 16'h0060; rows[ 883] = 16'h0070;
    rows[ 884] = 16'h0060; rows[ 885] = 16'h0070; rows[ 886] = 16'h0060; rows[ 887] = 16'h0070;
    rows[ 888] = 16'h0070; rows[ 889] = 16'h0070; rows[ 890] = 16'h0060; rows[ 891] = 16'h0070;
    rows[ 892] = 16'h0060; rows[ 893] = 16'h0070; rows[ 894] = 16'h0060; rows[ 895] = 16'h0070;
    rows[ 896] = 16'h0060; rows[ 897] = 16'h0070; rows[ 898] = 16'h0060; rows[ 899] = 16'h0070;
    rows[ 900] = 16'h0060; rows[ 901] = 16'h0070; rows[ 902] = 16'h0060; rows[ 903] = 16'h0070;
    rows[ 904] = 16'hdc58; rows[ 905] = 16'h4ae1; rows[ 906] = 16'h61b9; rows[ 907] = 16'hcf4e;
    rows[ 908] = 16'hd9bd; rows[ 909] = 16'h15e9; rows[ 910] = 16'hc1f0; rows[ 911] = 16'h6410;
    rows[ 912] = 16'hf060; rows[ 913] = 16'hdd4c; rows[ 914] = 16'hddde; rows[ 915] = 16'h67a4;
    rows[ 916] = 16'h4e4d; rows[ 917] = 16'h3fbd; rows[ 918] = 16'haa3f; rows[ 919] = 16'hc9e8;
    rows[ 920] = 16'hd547; rows[ 921] = 16'h57da; rows[ 922] = 16'hb9dc; rows[ 923] = 16'he948;
    rows[ 924] = 16'h5137; rows[ 925] = 16'h4edb; rows[ 926] = 16'he4e7; rows[ 927] = 16'h65df;
    rows[ 928] = 16'he158; rows[ 929] = 16'he44b; rows[ 930] = 16'he2c9; rows[ 931] = 16'hd8e0;
    rows[ 932] = 16'h5815; rows[ 933] = 16'h5295; rows[ 934] = 16'hc94d; rows[ 935] = 16'h4f4e;
    rows[ 936] = 16'ha93c; rows[ 937] = 16'h00e8; rows[ 938] = 16'h5460; rows[ 939] = 16'h115d;
    rows[ 940] = 16'hcb3d; rows[ 941] = 16'h5d5a; rows[ 942] = 16'hd7ee; rows[ 943] = 16'h5962;
    rows[ 944] = 16'he059; rows[ 945] = 16'hdcc4; rows[ 946] = 16'h4ec7; rows[ 947] = 16'h455c;
    rows[ 948] = 16'ha74e; rows[ 949] = 16'h3f55; rows[ 950] = 16'h5563; rows[ 951] = 16'h6027;
    rows[ 952] = 16'h22e1; rows[ 953] = 16'he990; rows[ 954] = 16'h53ef; rows[ 955] = 16'h735a;
    rows[ 956] = 16'h66bc; rows[ 957] = 16'hf138; rows[ 958] = 16'h3fe5; rows[ 959] = 16'ha8ea;
    rows[ 960] = 16'h7790; rows[ 961] = 16'h4beb; rows[ 962] = 16'h6bc2; rows[ 963] = 16'h6cbc;
    rows[ 964] = 16'hf6df; rows[ 965] = 16'he958; rows[ 966] = 16'h66c7; rows[ 967] = 16'h6ccb;
    rows[ 968] = 16'h51d5; rows[ 969] = 16'hdaea; rows[ 970] = 16'h48ed; rows[ 971] = 16'h7866;
    rows[ 972] = 16'h4bad; rows[ 973] = 16'hf5e7; rows[ 974] = 16'h94e6; rows[ 975] = 16'he8a3;
    rows[ 976] = 16'h77e1; rows[ 977] = 16'hdbcc; rows[ 978] = 16'h75cc; rows[ 979] = 16'h71d9;
    rows[ 980] = 16'hf200; rows[ 981] = 16'hca4c; rows[ 982] = 16'h7245; rows[ 983] = 16'h7100;
    rows[ 984] = 16'h57c9; rows[ 985] = 16'he4c6; rows[ 986] = 16'h69e7; rows[ 987] = 16'h5044;
    rows[ 988] = 16'h53e1; rows[ 989] = 16'hd95f; rows[ 990] = 16'h56f0; rows[ 991] = 16'hebce;
    rows[ 992] = 16'h6cd2; rows[ 993] = 16'h37e6; rows[ 994] = 16'h6cbc; rows[ 995] = 16'h5f20;
    rows[ 996] = 16'he11a; rows[ 997] = 16'hcb3e; rows[ 998] = 16'h6a41; rows[ 999] = 16'h6be0;
    rows[1000] = 16'he849; rows[1001] = 16'hd572; rows[1002] = 16'h65f6; rows[1003] = 16'hd7cf;
    rows[1004] = 16'hd75c; rows[1005] = 16'h51dc; rows[1006] = 16'heb73; rows[1007] = 16'h73e3;
    rows[1008] = 16'hde55; rows[1009] = 16'hdc61; rows[1010] = 16'he93d; rows[1011] = 16'h30f7;
    rows[1012] = 16'h5461; rows[1013] = 16'h49d8; rows[1014] = 16'hef47; rows[1015] = 16'heae4;
    rows[1016] = 16'hd04b; rows[1017] = 16'hb06d; rows[1018] = 16'hd8f5; rows[1019] = 16'h58d0;
    rows[1020] = 16'hda61; rows[1021] = 16'h55c5; rows[1022] = 16'hf071; rows[1023] = 16'h10de;
  end
  initial begin
    rows[1024] = 16'hd15f; rows[1025] = 16'hec66; rows[1026] = 16'h51b1; rows[1027] = 16'he9ff;
    rows[1028] = 16'hcb51; rows[1029] = 16'h42cb; rows[1030] = 16'h7057; rows[1031] = 16'h64df;
    rows[1032] = 16'hda3f; rows[1033] = 16'hd668; rows[1034] = 16'h2aed; rows[1035] = 16'he6b9;
    rows[1036] = 16'hbb68; rows[1037] = 16'he1d8; rows[1038] = 16'hcb5c; rows[1039] = 16'hc7ea;
    rows[1040] = 16'hd856; rows[1041] = 16'hdc3a; rows[1042] = 16'hcf48; rows[1043] = 16'h4eef;
    rows[1044] = 16'hc1bb; rows[1045] = 16'hc1dd; rows[1046] = 16'hc621; rows[1047] = 16'h60e8;
    rows[1048] = 16'hc33b; rows[1049] = 16'he36d; rows[1050] = 16'hd3f2; rows[1051] = 16'hbec0;
    rows[1052] = 16'hd83d; rows[1053] = 16'he664; rows[1054] = 16'hf370; rows[1055] = 16'hdbe9;
    rows[1056] = 16'he1c3; rows[1057] = 16'hee62; rows[1058] = 16'hdf57; rows[1059] = 16'hd4ea;
    rows[1060] = 16'he452; rows[1061] = 16'hd6e0; rows[1062] = 16'hdbc6; rows[1063] = 16'hbc3c;
    rows[1064] = 16'h283b; rows[1065] = 16'h3464; rows[1066] = 16'hb9e7; rows[1067] = 16'h0032;
    rows[1068] = 16'he75c; rows[1069] = 16'he45a; rows[1070] = 16'h9e75; rows[1071] = 16'he6c2;
    rows[1072] = 16'hdfbb; rows[1073] = 16'h1c61; rows[1074] = 16'he2c0; rows[1075] = 16'heaf0;
    rows[1076] = 16'hd14e; rows[1077] = 16'haae0; rows[1078] = 16'he4be; rows[1079] = 16'hd5bf;
    rows[1080] = 16'hdd30; rows[1081] = 16'he261; rows[1082] = 16'head9; rows[1083] = 16'he449;
    rows[1084] = 16'hd658; rows[1085] = 16'he83e; rows[1086] = 16'he75c; rows[1087] = 16'hb7d1;
    rows[1088] = 16'he544; rows[1089] = 16'hed57; rows[1090] = 16'hce2e; rows[1091] = 16'h1bd3;
    rows[1092] = 16'hd44f; rows[1093] = 16'h90c7; rows[1094] = 16'ha800; rows[1095] = 16'he12f;
    rows[1096] = 16'h57d7; rows[1097] = 16'hcee5; rows[1098] = 16'h4cc0; rows[1099] = 16'h62d2;
    rows[1100] = 16'h5aed; rows[1101] = 16'h6cbf; rows[1102] = 16'he7f2; rows[1103] = 16'h44d8;
    rows[1104] = 16'he7a3; rows[1105] = 16'h79d5; rows[1106] = 16'h48f3; rows[1107] = 16'h6de5;
    rows[1108] = 16'hd4e9; rows[1109] = 16'h3db5; rows[1110] = 16'h62dd; rows[1111] = 16'he5f1;
    rows[1112] = 16'h5010; rows[1113] = 16'hd3ed; rows[1114] = 16'hdde6; rows[1115] = 16'h27ee;
    rows[1116] = 16'h10d1; rows[1117] = 16'he2bc; rows[1118] = 16'hc0e7; rows[1119] = 16'hf0f0;
    rows[1120] = 16'hd5ec; rows[1121] = 16'h7ff1; rows[1122] = 16'hcfef; rows[1123] = 16'h5bdd;
    rows[1124] = 16'hdbde; rows[1125] = 16'hd0c6; rows[1126] = 16'h58f2; rows[1127] = 16'hf3eb;
    rows[1128] = 16'h25d3; rows[1129] = 16'h28eb; rows[1130] = 16'he3e2; rows[1131] = 16'hb9e2;
    rows[1132] = 16'h39bc; rows[1133] = 16'h56a1; rows[1134] = 16'h49fa; rows[1135] = 16'he5d1;
    rows[1136] = 16'h10b5; rows[1137] = 16'h6290; rows[1138] = 16'h14ed; rows[1139] = 16'h4feb;
    rows[1140] = 16'hbfb0; rows[1141] = 16'h9cd2; rows[1142] = 16'h5fd2; rows[1143] = 16'h6de6;
    rows[1144] = 16'h49b2; rows[1145] = 16'h63b7; rows[1146] = 16'h5ad2; rows[1147] = 16'h2852;
    rows[1148] = 16'hd93c; rows[1149] = 16'h7148; rows[1150] = 16'hc872; rows[1151] = 16'he2ca;
    rows[1152] = 16'hd8e3; rows[1153] = 16'h6071; rows[1154] = 16'h106f; rows[1155] = 16'h3f45;
    rows[1156] = 16'h56e2; rows[1157] = 16'h59ca; rows[1158] = 16'h4b4a; rows[1159] = 16'h5a6d;
    rows[1160] = 16'hc5a9; rows[1161] = 16'h9041; rows[1162] = 16'h6c5f; rows[1163] = 16'hc65c;
    rows[1164] = 16'hd2dd; rows[1165] = 16'h7b5f; rows[1166] = 16'hca31; rows[1167] = 16'h10d6;
    rows[1168] = 16'he1ec; rows[1169] = 16'h6a68; rows[1170] = 16'hd56c; rows[1171] = 16'h694f;
    rows[1172] = 16'h4ed4; rows[1173] = 16'h4b90; rows[1174] = 16'h986b; rows[1175] = 16'h355f;
    rows[1176] = 16'h3c4c; rows[1177] = 16'h5ed7; rows[1178] = 16'h1056; rows[1179] = 16'h5eaf;
    rows[1180] = 16'h4ad3; rows[1181] = 16'h4aa7; rows[1182] = 16'h5961; rows[1183] = 16'h902a;
    rows[1184] = 16'h3fe6; rows[1185] = 16'h4e6d; rows[1186] = 16'h20af; rows[1187] = 16'hec90;
    rows[1188] = 16'h5445; rows[1189] = 16'h4fba; rows[1190] = 16'hbf97; rows[1191] = 16'h6ac3;
    rows[1192] = 16'he7e7; rows[1193] = 16'hb5ef; rows[1194] = 16'h6ddc; rows[1195] = 16'hd8b2;
    rows[1196] = 16'hdadf; rows[1197] = 16'h5ce8; rows[1198] = 16'hef00; rows[1199] = 16'h5fe6;
    rows[1200] = 16'hf0dd; rows[1201] = 16'hcef3; rows[1202] = 16'hd8e6; rows[1203] = 16'h633b;
    rows[1204] = 16'h5ed5; rows[1205] = 16'h5324; rows[1206] = 16'hd3e4; rows[1207] = 16'h2aef;
    rows[1208] = 16'he7e5; rows[1209] = 16'h3dbd; rows[1210] = 16'h5d00; rows[1211] = 16'hd7d9;
    rows[1212] = 16'hceec; rows[1213] = 16'h65ef; rows[1214] = 16'hdfef; rows[1215] = 16'h60e2;
    rows[1216] = 16'he1d5; rows[1217] = 16'hd4f4; rows[1218] = 16'hd0da; rows[1219] = 16'h4fe9;
    rows[1220] = 16'h61e2; rows[1221] = 16'h46da; rows[1222] = 16'hcfef; rows[1223] = 16'h48e5;
    rows[1224] = 16'hd9b6; rows[1225] = 16'hc7da; rows[1226] = 16'h5df5; rows[1227] = 16'hd4f0;
    rows[1228] = 16'hd7ee; rows[1229] = 16'h5922; rows[1230] = 16'hd7fd; rows[1231] = 16'h62bb;
    rows[1232] = 16'hafd8; rows[1233] = 16'heaf8; rows[1234] = 16'h44e6; rows[1235] = 16'h1bf2;
    rows[1236] = 16'h5bdf; rows[1237] = 16'h5100; rows[1238] = 16'h4bb9; rows[1239] = 16'h53dd;
    rows[1240] = 16'hdaab; rows[1241] = 16'hcbca; rows[1242] = 16'h90ea; rows[1243] = 16'he0e0;
    rows[1244] = 16'hdbe1; rows[1245] = 16'he8ec; rows[1246] = 16'he2f8; rows[1247] = 16'ha7eb;
    rows[1248] = 16'he8c9; rows[1249] = 16'heaef; rows[1250] = 16'heed8; rows[1251] = 16'he1d1;
    rows[1252] = 16'he4b2; rows[1253] = 16'hd5d8; rows[1254] = 16'hefe3; rows[1255] = 16'h29c1;
    rows[1256] = 16'hd7ae; rows[1257] = 16'he4e4; rows[1258] = 16'he7ef; rows[1259] = 16'h3046;
    rows[1260] = 16'he0d6; rows[1261] = 16'hb8eb; rows[1262] = 16'he0de; rows[1263] = 16'hc6f0;
    rows[1264] = 16'hded3; rows[1265] = 16'h28d0; rows[1266] = 16'hcada; rows[1267] = 16'he300;
    rows[1268] = 16'he5dc; rows[1269] = 16'hdeb0; rows[1270] = 16'hd7ed; rows[1271] = 16'hebe2;
    rows[1272] = 16'hc3d2; rows[1273] = 16'he459; rows[1274] = 16'hebea; rows[1275] = 16'hd610;
    rows[1276] = 16'hb921; rows[1277] = 16'hd5cf; rows[1278] = 16'hf1e1; rows[1279] = 16'hebd2;
  end
  initial begin
    rows[1280] = 16'hb8bf; rows[1281] = 16'hebd5; rows[1282] = 16'he929; rows[1283] = 16'he050;
    rows[1284] = 16'hc4e0; rows[1285] = 16'hd2b0; rows[1286] = 16'hc9ee; rows[1287] = 16'hdfe1;
    rows[1288] = 16'h0060; rows[1289] = 16'h0070; rows[1290] = 16'h0070; rows[1291] = 16'h0070;
    rows[1292] = 16'h0070; rows[1293] = 16'h0070; rows[1294] = 16'h0070; rows[1295] = 16'h0070;
    rows[1296] = 16'h0070; rows[1297] = 16'h0070; rows[1298] = 16'h0070; rows[1299] = 16'h0070;
    rows[1300] = 16'h0070; rows[1301] = 16'h0070; rows[1302] = 16'h0070; rows[1303] = 16'h0070;
    rows[1304] = 16'h0070; rows[1305] = 16'h0070; rows[1306] = 16'h0070; rows[1307] = 16'h0070;
    rows[1308] = 16'h0070; rows[1309] = 16'h0070; rows[1310] = 16'h0070; rows[1311] = 16'h0070;
    rows[1312] = 16'h0070; rows[1313] = 16'h0070; rows[1314] = 16'h0070; rows[1315] = 16'h0070;
    rows[1316] = 16'h0070; rows[1317] = 16'h0070; rows[1318] = 16'h0070; rows[1319] = 16'h0070;
    rows[1320] = 16'hea2d; rows[1321] = 16'h14ac; rows[1322] = 16'he3a7; rows[1323] = 16'ha9ff;
    rows[1324] = 16'h1817; rows[1325] = 16'h43a8; rows[1326] = 16'h6bf2; rows[1327] = 16'he204;
    rows[1328] = 16'h900f; rows[1329] = 16'h442a; rows[1330] = 16'h2fb1; rows[1331] = 16'h0ebb;
    rows[1332] = 16'h340c; rows[1333] = 16'hc5f6; rows[1334] = 16'hae31; rows[1335] = 16'hc88d;
    rows[1336] = 16'ha5e6; rows[1337] = 16'h0dce; rows[1338] = 16'h17f1; rows[1339] = 16'hcb29;
    rows[1340] = 16'he8f8; rows[1341] = 16'h20f4; rows[1342] = 16'hbf04; rows[1343] = 16'h2612;
    rows[1344] = 16'he8e3; rows[1345] = 16'hb819; rows[1346] = 16'h0621; rows[1347] = 16'h0df4;
    rows[1348] = 16'h10b9; rows[1349] = 16'h15ca; rows[1350] = 16'he916; rows[1351] = 16'h0eef;
    rows[1352] = 16'hfbdd; rows[1353] = 16'hf6f9; rows[1354] = 16'he326; rows[1355] = 16'h1de4;
    rows[1356] = 16'h2296; rows[1357] = 16'hc70c; rows[1358] = 16'h178f; rows[1359] = 16'hd2de;
    rows[1360] = 16'h26e0; rows[1361] = 16'haf08; rows[1362] = 16'hf123; rows[1363] = 16'h9820;
    rows[1364] = 16'he5f1; rows[1365] = 16'hcc15; rows[1366] = 16'h12f9; rows[1367] = 16'hfe0f;
    rows[1368] = 16'h001a; rows[1369] = 16'h00d5; rows[1370] = 16'h00f7; rows[1371] = 16'h0010;
    rows[1372] = 16'h00cd; rows[1373] = 16'h00f9; rows[1374] = 16'h00a0; rows[1375] = 16'h00fd;
    rows[1376] = 16'h0022; rows[1377] = 16'h00d9; rows[1378] = 16'h00df; rows[1379] = 16'h000e;
    rows[1380] = 16'h0009; rows[1381] = 16'h00f2; rows[1382] = 16'h000f; rows[1383] = 16'h000e;
  end

endmodule

`default_nettype wire
