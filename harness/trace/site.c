#include "harness/trace/site.h"

void site_capture(Site *site, const Fact *fact) {
    site->when = fact->when;
    site->pc = fact->pc;
    site->has_code = true;
    site->in_interrupt = false;
    site->depth = 0;
    for (int i = fact->stack->depth - 1; i >= 0 && !site->in_interrupt; i--) {
        const Call *call = &fact->stack->calls[i];
        site->calls[site->depth].from = call->from;
        site->calls[site->depth++].to = call->to;
        site->in_interrupt = call->is_interrupt;
    }
}

unsigned site_caller_count(const Site *site) {
    return site->depth - site->in_interrupt;
}

Address site_place(const Site *site, unsigned level) {
    return level == 0 ? site->pc : site->calls[level - 1].from;
}

void site_prefer_named_caller(Site *site, const Symbols *symbols) {
    if (site_caller_count(site) == 0 || symbols_nearest(symbols, site->pc).name ||
        !symbols_nearest(symbols, site->calls[0].from).name)
        return;
    site->pc = site->calls[0].from;
    memmove(site->calls, site->calls + 1, --site->depth * sizeof *site->calls);
}

uint64_t site_routine(const Site *site, const Symbols *symbols, unsigned level) {
    if (!site->has_code || level > site_caller_count(site))
        return 0;
    const char *name = symbols_nearest(symbols, site_place(site, level)).name;
    if (name)
        return (uintptr_t)name;
    return level < site->depth ? address_key(site->calls[level].to) + 1ULL : 0;
}

uint64_t site_path(const Site *site) {
    uint64_t path = 0;
    for (unsigned i = 0; i < site_caller_count(site); i++)
        path = mix_key(path, address_key(site->calls[i].from));
    return path;
}

/* A routine that has jumped on to another is known only as the target of its call. An unlabelled
 * target, such as an interrupt vector, is no part of the routine before it. */
static bool is_entry(const Symbols *symbols, Address target) {
    return symbols_nearest(symbols, target).distance == 0;
}

bool site_is_within(const Site *site, const Symbols *symbols, const char *where) {
    if (!site->has_code)
        return false;
    for (unsigned level = 0; level <= site_caller_count(site); level++)
        if (symbols_cover(symbols, where, site_place(site, level)))
            return true;
    for (unsigned i = 0; i < site->depth; i++)
        if (is_entry(symbols, site->calls[i].to) &&
            symbols_cover(symbols, where, site->calls[i].to))
            return true;
    return false;
}

/* Recursion would list a routine dozens of times. */
static void add_name(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

void site_name_callers(const Site *site, const Symbols *symbols, GPtrArray *names) {
    const char *inner = symbols_nearest(symbols, site->pc).name;
    for (unsigned i = 0; i < site->depth; i++) {
        Nearest entry = symbols_nearest(symbols, site->calls[i].to);
        if (entry.name && entry.distance == 0 && entry.name != inner)
            add_name(names, entry.name);
        if (i == site_caller_count(site))
            break;
        inner = symbols_nearest(symbols, site->calls[i].from).name;
        add_name(names, inner ? inner : address_text(site->calls[i].from).text);
    }
}

char *describe_place(const Symbols *symbols, Address address) {
    g_autofree char *name = symbols_describe(symbols, address);
    if (!name)
        return g_strdup(address_text(address).text);
    return g_strdup_printf("%s (%s)", name, address_text(address).text);
}
