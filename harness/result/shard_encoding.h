/* A shard's results as a JSON value and back, with all that a merged report needs. */
#pragma once

#include "harness/result/encoding.h"
#include "harness/support/error.h"

json_t *encode_shard(const SuiteResult *suite);
/* Takes any value, or NULL. The error's message is to follow the name of the file. */
SuiteResult *decode_shard(json_t *object, GError **error);
