/* On what SDCC itself writes. */
#include "tests/support/needs.h"
#include "tests/symbols/checks.h"

#include <glib/gstdio.h>

static const char main_source[] =
    "#include <stdint.h>\n"
    "typedef struct {\n"
    "    int16_t x; uint8_t y; int8_t speed[2]; unsigned kind : 3; signed lean : 4;\n"
    "    struct Purse { char coins; long debt; } purse;\n"
    "} Actor;\n"
    "Actor actors[4];\n"
    "uint16_t grid[3][5];\n"
    "float gravity;\n"
    "static int8_t hidden;\n"
    "static void count(void) { static uint16_t calls; calls = 300; hidden = -1; }\n"
    "void main(void) {\n"
    "    count();\n"
    "    actors[2].x = -300; actors[2].y = 200; actors[2].speed[1] = -2;\n"
    "    actors[1].kind = 5; actors[1].lean = -3; actors[3].purse.debt = -70000;\n"
    "    grid[2][4] = 60000; gravity = 1.5f;\n"
    "    for (;;) {}\n"
    "}\n";

static const char banked_source[] = "#pragma bank 2\n"
                                    "static char hidden;\n"
                                    "void far_away(void) {\n"
                                    "    hidden++;\n"
                                    "}\n";

static void build(void) {
    g_autofree char *sdcc = g_find_program_in_path("sdcc");
    need(sdcc, "sdcc");
    write_temp_file("main.c", main_source);
    write_temp_file("far.c", banked_source);
    g_auto(Run) run = run_program((const char *[]){
        "/bin/sh", "-ec",
        "sdcc -msm83 --debug -c main.c; sdcc -msm83 --debug -c far.c;"
        "sdcc -msm83 --debug -Wl-j -Wl-b_CODE_2=0x24000 main.rel far.rel -o game.ihx;"
        "makebin -Z -yo 4 -yt 0x19 -yS game.ihx game.gb",
        NULL});
    assert_status(run, 0);
}

Test(sdcc, tests_read_and_write_in_the_types_of_c) {
    build();
    write_temp_file("cartcheck.lua",
                    "return { checks = false, aliases = { hero = 'actors[2]', raw = 0xC800,\n"
                    "  wrapped = { 'actors[2].x', signed = false }, gone = 'not_in_this_rom',\n"
                    "  low = { 'actors[2].y', signed = true }, wide = { '$C800', size = 3 } } }");
    write_temp_file(
        "types_test.lua",
        "it('has types', function()\n"
        "  local game = boot('game.gb')\n"
        "  game:run(30)\n"
        "  for where, value in pairs { ['actors[2].x'] = -300, ['_actors[2].y'] = 200,\n"
        "      ['actors[2].speed[1]'] = -2, ['actors[1].kind'] = 5, ['actors[1].lean'] = -3,\n"
        "      ['actors[3].purse.debt'] = -70000, ['grid[2][4]'] = 60000, gravity = 1.5,\n"
        "      ['main::hidden'] = -1, ['count::calls'] = 300, ['calls+1'] = 1,\n"
        "      ['hero.x'] = -300, wrapped = 65236, low = -56 } do\n"
        "    assert.same({ where, value }, { where, game:read(where) })\n"
        "  end\n"
        "  game:write('actors[1].lean', -8)\n"
        "  assert.same({ 5, -8 }, { game:read('actors[1].kind'), game:read('actors[1].lean') })\n"
        "  game:write('hero.x', -2)\n"
        "  assert.same({ 254, 255, 200 }, game:read_bytes('hero', 3))\n"
        "  game:write('wide', 0x123456)\n"
        "  assert.same({ 0x56, 0x1234 }, { game:read('raw'), game:read16('raw+1') })\n"
        "  assert.is_false((pcall(game.write, game, 'actors[1].kind', 8)))\n"
        "  print(select(2, pcall(game.read, game, 'gone')))\n"
        "  print(select(2, pcall(game.read, game, 'wraped')))\n"
        "end)\n");
    g_auto(Run) run = run_cartcheck("test");
    assert_status(run, 0);
    assert_contains(run.out, "the alias 'gone': unknown symbol 'not_in_this_rom'");
    assert_contains(run.out, "did you mean 'wrapped'?");
}

Test(sdcc, names_lines_and_mistakes) {
    build();
    g_autoptr(Symbols) symbols = symbols_of_rom(temp_path("game.gb"), NULL);
    cr_assert_null(symbols_warning(symbols));
    assert_line(symbols, 2, 0x4001, "far.c:4");
    assert_line(symbols, 1, 0x4001, "nothing");
    Address count;
    cr_assert(symbols_resolve(symbols, "count+1", &count, NULL));
    assert_named(symbols, 0, count.offset, "_count+1");
    assert_line(symbols, 0, count.offset, "main.c:10");
    static const char *const cases[][2] = {
        {"actors[4].x", "has the elements 0 to 3"},
        {"actors[-1]", "has the elements 0 to 3"},
        {"actors[1].sped", "did you mean 'speed'?"},
        {"actor[1].x", "did you mean 'actors'?"},
        {"actors.x", "not a structure"},
        {"gravity[0]", "not an array"},
        {"actors[1", "not a place"},
        {"actors->x", "pointers are not followed"},
        {"hidden", "there is both"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_resolves(symbols, cases[i][0], cases[i][1]);
}

Test(sdcc, each_list_alone_gives_the_same_places) {
    build();
    static const char *const files[] = {"game.cdb", "game.noi", "game.sym", "game.map"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(Symbols) symbols = symbols_of_rom(temp_path("game.gb"), NULL);
        assert_resolves(symbols, "far_away", "02:4000");
        assert_resolves(symbols, "actors", "00:C000");
        assert_resolves(symbols, "actors[1]", i ? "give no type for 'actors'" : "00:C00B");
        assert_named(symbols, 2, 0x4002, "_far_away+2");
        assert_named(symbols, 2, 0x5000, "nothing");
        assert_named(symbols, 0, 0x0030, "nothing");
        g_remove(temp_path(files[i]));
    }
}

Test(sdcc, types_left_from_an_older_build_are_not_used) {
    build();
    write_temp_file("game.noi", "DEF _actors 0xC100\n");
    g_autoptr(Symbols) symbols = symbols_of_rom(temp_path("game.gb"), NULL);
    assert_contains(symbols_warning(symbols), "game.cdb seems to belong to another build");
    assert_resolves(symbols, "actors", "00:C100");
    assert_resolves(symbols, "actors[1]", "give no type");
}

Test(sdcc, a_debug_file_may_be_cut_off_anywhere) {
    build();
    g_autofree char *whole = read_text("game.cdb");
    g_autoptr(GString) text = g_string_new("M:main\n");
    g_auto(GStrv) lines = g_strsplit(whole, "\n", 0);
    for (char **line = lines; *line; line++)
        for (int length = 1; length < (int)strlen(*line); length++)
            g_string_append_printf(text, "%.*s\n", length, *line);
    g_string_append(text, "L:G$last$0_0$0:C123\n");
    g_autoptr(Symbols) symbols =
        symbols_of_rom(temp_path("game.gb"), write_temp_file("cut.cdb", text->str));
    assert_resolves(symbols, "last", "00:C123");
}
