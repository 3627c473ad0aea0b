/* A test's result on its way from a worker, or a shard, to the runner. */
#pragma once

#include "harness/result/encoding.h"

/* With what no report shows, such as its screens. Decoding adds to a result. */
json_t *encode_for_runner(const TestResult *result);
void decode_from_worker(json_t *test, TestResult *result);
