/* Results as JSON values and back, in the fields that reports show. */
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
/* Adds its failures, skips, runs and findings to a result. */
void decode_test_outcome(json_t *test, TestResult *result);
