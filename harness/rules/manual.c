/* A rule's explanation is its section of docs/rules.md, which is built into the program. */
#include "harness/rules/catalogue.h"
#include "harness/rules/checker.h"
#include "harness/support/text.h"

extern const unsigned char rules_md[];

char *rule_explanation(const char *rule, GError **error) {
    int index = text_choose("rule", rule, rule_names, error);
    if (index < 0)
        return NULL;
    g_autofree char *heading = g_strdup_printf("\n## %s\n", rule_names[index]);
    const char *start = strstr((const char *)rules_md, heading);
    g_assert(start);
    start += strlen("\n## ");
    const char *end = strstr(start, "\n## ");
    return end ? g_strndup(start, (size_t)(end - start)) : g_strdup(start);
}
