/* One suite spread over several runs. Tests are dealt out in turn, like cards, so that neighbours
 * of like cost land in different shards, and so that the order can be put back. */
#pragma once

#include "harness/result/test_result.h"
#include "harness/script/project.h"

/* "2/4" */
bool shard_parse(const char *text, Shard *shard, GError **error);

/* Whether the test at this place in the whole suite, counted from 0, is the shard's to run. */
bool shard_holds(Shard shard, guint place);

/* The whole suite, from the JSON reports of all its shards in any order. Fails unless each shard is
 * there exactly once. */
SuiteResult *shards_merge(const char *const *paths, GError **error);
