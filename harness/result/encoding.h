/* Results as JSON values and back: for reports, and for the way from a worker to the runner. */
#pragma once

#include "harness/image/explain.h"
#include "harness/result/test_result.h"

#include <jansson.h>

/* Any bytes, made printable; null for NULL. */
json_t *encode_text(const char *text);
/* An array of strings. */
json_t *encode_texts(const GPtrArray *texts);

/* In base 64; null for NULL. */
json_t *encode_bytes(GBytes *bytes);
GBytes *decode_bytes(json_t *text);

json_t *encode_explanation(const Explanation *explanation);
json_t *encode_finding(const Finding *finding);
json_t *encode_twin(const TwinReport *twin);
/* Sets "runs" and "findings". */
void encode_observations(const Observations *observations, json_t *object);
json_t *encode_test(const TestResult *result);

/* With what no report shows, such as its screens. Decoding adds to a result. */
json_t *encode_for_runner(const TestResult *result);
void decode_from_worker(json_t *test, TestResult *result);
