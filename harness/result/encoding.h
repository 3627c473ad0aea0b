/* Results as JSON values and back: for reports, and for the way from a worker to the runner. */
#pragma once

#include "harness/result/test_result.h"

#include <jansson.h>

/* Any bytes, made printable; null for NULL. */
json_t *encode_text(const char *text);
/* An array of strings. */
json_t *encode_texts(const GPtrArray *texts);

json_t *encode_finding(const Finding *finding);
json_t *encode_twin(const TwinReport *twin);
/* Sets "runs" and "findings". */
void encode_observations(const Observations *observations, json_t *object);
/* All but its screens and its time. */
json_t *encode_test(const TestResult *result);
json_t *encode_screens(const TestResult *result);

/* Both add to a result, from what this same program has encoded. */
void decode_test(json_t *test, TestResult *result);
void decode_screens(json_t *screens, TestResult *result);
