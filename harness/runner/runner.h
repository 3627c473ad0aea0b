/* Finds tests and runs them in parallel. The result is the same for any number of workers. */
#pragma once

#include "harness/result/test_result.h"
#include "harness/runner/baseline.h"
#include "harness/script/project.h"

typedef struct {
    const Project *project;
    const char *const *paths;   /* test files, and folders to search; ends with NULL */
    const char *const *filters; /* a test's name must contain one of these; or NULL */
    Shard shard;
    bool update;
    Baseline *baseline;

    /* Called for each test in order, as soon as it and all before it are settled. */
    void (*settled)(const TestResult *result, void *listener);
    void (*progress)(unsigned finished, unsigned total, void *listener);
    void *listener;
} RunnerOptions;

/* Fails if there is no test to run. */
SuiteResult *runner_run(const RunnerOptions *options, GError **error);
