// Takes orders on standard input: a number of cycles, a mask of the ports to watch, and each input's value.
// Replies with the edges given, whether a watched port changed, and every other signal's value.
// The macros are filled in for each design.

`timescale 1ns / 1ps

module icelet_pipe_bench;
    localparam STDIN = 32'h8000_0000;

    reg clk = 1'b0;
    `DECLARATIONS
    `INSTANCE

    wire [`PORT_COUNT - 1:0] low_bits = {`LOW_BITS};
    reg  [`PORT_COUNT - 1:0] watched, earlier;
    integer cycles, done, status;

    initial begin
        #5 while ($fscanf(STDIN, "%d %h", cycles, watched) == 2) begin
            `READ_INPUTS
            #5 earlier = low_bits & watched;
            for (done = 0; done < cycles && (low_bits & watched) === earlier; done = done + 1) begin
                clk = 1'b1;
                #5 clk = 1'b0;
                #5;
            end
            $write("@icelet %0d %b", done, (low_bits & watched) !== earlier);
            `WRITE_SIGNALS
            $display;
            $fflush;
        end
        $finish;
    end
endmodule
