/* A microcontroller whose arguments are the real values of one input.
 * It reports on standard error, a line for each call: the result, then each beat of the answer and its real value. */

#include <stdio.h>
#include <stdlib.h>

#include "collar.h"
#include "spi.h"

#define BEATS (COLLAR_STEPS * COLLAR_INPUT_CHANNELS)

static void report(collar_result result, const int32_t *answer, size_t count)
{
    size_t i;

    fprintf(stderr, "%d", (int)result);
    for (i = 0; result == COLLAR_OK && i < count; i++) {
#ifdef COLLAR_FEATURES
        fprintf(stderr, " %ld %ld", (long)answer[i], (long)answer[i]);
#else
        fprintf(stderr, " %ld %.9g", (long)answer[i], (double)collar_decode(answer[i], i));
#endif
    }
    fprintf(stderr, "\n");
}

int main(int argc, char **argv)
{
    collar_link link = COLLAR_LINK(transfer, stdin);
    int32_t input[BEATS], answer[COLLAR_ANSWER_BEATS];
    size_t count, total = 0, step;
    collar_result result;
    int i;

#ifdef COLLAR_FEATURES
    bool features[COLLAR_FEATURES];
#ifdef COLLAR_VALUES
    float values[COLLAR_VALUES];
    for (i = 1; i < argc; i++) values[i - 1] = strtof(argv[i], NULL);
    collar_booleanise(values, features);
#else
    for (i = 1; i < argc; i++) features[i - 1] = strtof(argv[i], NULL) > 0;
#endif
    collar_pack(features, input);
#else
    for (i = 1; i < argc; i++) input[i - 1] = collar_encode(strtof(argv[i], NULL), (size_t)i - 1);
#endif
    fprintf(stderr, "%s\n", collar_labels[0]);

    /* Whole; into too small a buffer; whole again, after an abandoned sequence; and a step at a time. */
    result = collar_infer(&link, input, COLLAR_STEPS, answer, COLLAR_ANSWER_BEATS, &count);
    report(result, answer, count);
    if (result != COLLAR_OK) return 0;
    report(collar_infer(&link, input, COLLAR_STEPS, answer, COLLAR_ANSWER_BEATS - 1, &count), answer, 0);
    if (collar_start(&link) == COLLAR_OK) collar_feed(&link, input, 1, false, answer, COLLAR_ANSWER_BEATS, &count);
    result = collar_infer(&link, input, COLLAR_STEPS, answer, COLLAR_ANSWER_BEATS, &count);
    report(result, answer, count);
    for (step = 0; result == COLLAR_OK && step < COLLAR_STEPS; step++, total += count)
        result = collar_feed(&link, input + step * COLLAR_INPUT_CHANNELS, 1, step + 1 == COLLAR_STEPS, answer + total,
            COLLAR_ANSWER_BEATS - total, &count);
    report(result, answer, total);
    return 0;
}
