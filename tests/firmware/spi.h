/* An SPI port on standard input and output: each transfer's length and bytes go out, and as many bytes come back. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void transfer(void *user, const uint8_t *send, uint8_t *receive, size_t length)
{
    putchar((int)length);
    fwrite(send, 1, length, stdout);
    fflush(stdout);
    if (fread(receive, 1, length, (FILE *)user) != length) exit(100);
}
