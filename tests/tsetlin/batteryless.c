/* A microcontroller whose arguments are the beats of several inputs.
 * It reports each answer on a line of standard error, and exits with the result that made it give up, if any. */

#include <stdio.h>
#include <stdlib.h>

#include "icelet.h"
#include "spi.h"

int main(int argc, char **argv)
{
    icelet_link link = ICELET_LINK(transfer, stdin);
    int32_t input[ICELET_INPUT_CHANNELS], answer[ICELET_ANSWER_BEATS];
    icelet_result result;
    int next = 1, i;

    while (next < argc) {
        for (i = 0; i < ICELET_INPUT_CHANNELS; i++) input[i] = (int32_t)atol(argv[next++]);
        result = icelet_infer(&link, input, answer);
        while (result != ICELET_OK && result != ICELET_NO_FRAM) result = icelet_resume(&link, input, answer);
        if (result != ICELET_OK) return (int)result;
        for (i = 0; i < ICELET_ANSWER_BEATS; i++) fprintf(stderr, i ? " %ld" : "%ld", (long)answer[i]);
        fprintf(stderr, "\n");
    }
    return 0;
}
