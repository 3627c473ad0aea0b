#include "harness/symbols/variables.h"

#include "harness/symbols/table.h"

static bool is_in_ram(Family family, uint16_t address) {
    if (family == FAMILY_NES)
        return address < 0x0800 || (address >= 0x6000 && address < 0x8000);
    return (address >= 0xA000 && address < 0xE000) || (address >= 0xFF80 && address < 0xFFFF);
}

GArray *symbols_list_variables(const Symbols *symbols) {
    GArray *extents = g_array_new(false, false, sizeof(Extent));
    for (size_t i = 0; i < symbols->globals->len; i++) {
        const Label *label = symbols->globals->pdata[i];
        Extent extent = {label->address, (uint32_t)(label->end - label->start), label->name, {0}};
        if (is_in_ram(symbols->family, label->address.offset))
            g_array_append_val(extents, extent);
    }
    return extents;
}
