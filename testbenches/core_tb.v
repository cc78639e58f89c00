// A self-checking bench for {{ core }}. It sends the inputs twice, first back to back and then with random stalls on
// every stream, and compares each output beat with the golden model's. A difference or a hang exits non-zero.
//
// Each line of a vector file is one beat: tlast, an underscore, then tdata.
//
//     +vectors=DIR  where the vector files are (default: test)
//     +seed=N       the seed of the stalls (default: 1)
//     +vcd=FILE     write a waveform

`timescale 1ns / 1ps
`default_nettype none

module {{ name }}_tb;

localparam INPUT_BEATS  = {{ vectors.input_beats }};
localparam OUTPUT_BEATS = {{ vectors.output_beats }};
{% if weights %}
localparam WEIGHT_BEATS = {{ vectors.weight_beats }};
{% endif %}
localparam PATIENCE     = {{ vectors.patience }};  // cycles without an output beat that mean a hang

reg [{{ input_bits }}:0] inputs   [0:INPUT_BEATS-1];
reg [{{ output_bits }}:0] expected [0:OUTPUT_BEATS-1];
{% if weights %}
reg [16:0] weights  [0:WEIGHT_BEATS-1];
{% endif %}

reg clk = 1'b0;
reg rst = 1'b1;
always #10 clk = !clk;

integer cycle = 0, waited = 0, sent = 0, received = 0{{ ", fed = 0" if weights }};
integer seed;

// One bit for each stream, high when it may move. All stay high during the first pass.
reg [31:0] noise;
wire [2:0] go = received < OUTPUT_BEATS ? 3'b111 : noise[2:0];

reg s_valid = 1'b0;
wire s_ready, m_valid, m_last;
wire m_ready = go[0];
wire [{{ input_bits }}:0] s_beat = inputs[sent % INPUT_BEATS];
wire [{{ output_bits }}:0] wanted = expected[received % OUTPUT_BEATS];
wire [{{ output_bits - 1 }}:0] m_data;
{% if weights %}
reg w_valid = 1'b0;
wire w_ready;
wire [16:0] w_beat = weights[fed];
{% endif %}

{{ core }} dut (
    .clk           (clk),
    .rst           (rst),
{% if weights %}
    .w_axis_tdata  (w_beat[15:0]),
    .w_axis_tlast  (w_beat[16]),
    .w_axis_tvalid (w_valid),
    .w_axis_tready (w_ready),
{% endif %}
{% if batteryless %}
    .r_axis_tdata  ({{ output_bits }}'d0),  // no sums are saved: every example starts at its first class
    .r_axis_tlast  (1'b0),
    .r_axis_tvalid (1'b0),
    .r_axis_tready (),
{% endif %}
    .s_axis_tdata  (s_beat[{{ input_bits - 1 }}:0]),
    .s_axis_tlast  (s_beat[{{ input_bits }}]),
    .s_axis_tvalid (s_valid),
    .s_axis_tready (s_ready),
    .m_axis_tdata  (m_data),
    .m_axis_tlast  (m_last),
    .m_axis_tvalid (m_valid),
    .m_axis_tready (m_ready)
);

reg [8*256-1:0] folder, file;
initial begin
    if (!$value$plusargs("vectors=%s", folder)) folder = "test";
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    noise = 2 * seed + 1;
    $sformat(file, "%0s/inputs.hex", folder);
    $readmemh(file, inputs);
    $sformat(file, "%0s/expected.hex", folder);
    $readmemh(file, expected);
{% if weights %}
    $sformat(file, "%0s/weights.hex", folder);
    $readmemh(file, weights);
{% endif %}
    if (expected[OUTPUT_BEATS-1][{{ output_bits }}] !== 1'b1) $fatal(1, "FAIL: no vectors in %0s", folder);
    if ($value$plusargs("vcd=%s", file)) begin
        $dumpfile(file);
        $dumpvars(0, dut);
    end
end

function [31:0] xorshift(input [31:0] state);
    begin
        xorshift = state ^ (state << 13);
        xorshift = xorshift ^ (xorshift >> 17);
        xorshift = xorshift ^ (xorshift << 5);
    end
endfunction

always @(posedge clk) begin
    rst    <= 1'b0;
    noise  <= xorshift(noise);
    cycle  <= cycle + 1;
    waited <= waited + 1;
    if (waited > PATIENCE) $fatal(1, "FAIL: seed %0d, cycle %0d: hang before output beat %0d", seed, cycle, received);

    if (s_valid && s_ready) sent <= sent + 1;
    if (!s_valid || s_ready) s_valid <= go[1] && sent + (s_valid ? 1 : 0) < 2 * INPUT_BEATS;
{% if weights %}
    if (w_valid && w_ready) fed <= (fed + 1) % WEIGHT_BEATS;
    if (!w_valid || w_ready) w_valid <= go[2];
{% endif %}

    if (!rst && m_valid !== 1'b0 && m_ready) begin
        if ({m_valid, m_last, m_data} !== {1'b1, wanted})
            $fatal(1, "FAIL: seed %0d, cycle %0d, output beat %0d: m_axis_tdata is %0d with tlast %b; expected %0d with tlast %b",
                   seed, cycle, received % OUTPUT_BEATS, $signed(m_data), m_last, $signed(wanted[{{ output_bits - 1 }}:0]), wanted[{{ output_bits }}]);
        received <= received + 1;
        waited   <= 0;
    end
    if (received == 2 * OUTPUT_BEATS) begin
        $display("PASS: %0d output beats equal the golden model's, in %0d cycles", received, cycle);
        $finish;
    end
end

endmodule

`default_nettype wire
