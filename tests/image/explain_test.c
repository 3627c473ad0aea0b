#include "harness/image/explain.h"

#include <criterion/criterion.h>

enum { WIDTH = 160, HEIGHT = 144 };

/* Four greys with no pattern to them, seen from a point of an endless map. */
static Image *landscape(int left, int top) {
    Image *image = image_new(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t hash = (uint32_t)((left + i % WIDTH) * 7919 + (top + i / WIDTH) * 104729);
        hash = (hash ^ hash >> 7) * 0x9E3779B1U;
        image->pixels[i] = (hash >> 30) * 0x555555;
    }
    return image;
}

static Image *with_block(Image *image, Rectangle area, uint32_t colour) {
    g_autoptr(Image) block = image_new_filled(area.width, area.height, colour);
    image_paste(image, block, area.x, area.y);
    return image;
}

static Image *block_on_black(int x, int y) {
    return with_block(image_new(WIDTH, HEIGHT), (Rectangle){x, y, 8, 8}, 0xFFFFFF);
}

/* Takes the pictures, and checks what is said after the count of pixels. */
static void expect_words(Image *expected, Image *actual, const Comparison *comparison,
                         const char *words) {
    Explanation explanation = image_explain(expected, actual, comparison);
    g_autofree char *text = explanation_describe(&explanation, expected, actual, NULL, NULL);
    cr_assert_str_eq(text + strcspn(text, "\n"), words);
    g_free(expected);
    g_free(actual);
}

static const Comparison exact = {0};

Test(explain, finds_how_far_the_picture_moved) {
    expect_words(landscape(0, 0), landscape(1, 0), &exact, "\nthe whole picture moved 1 px left");
    expect_words(landscape(0, 0), landscape(0, 16), &exact, "\nthe whole picture moved 16 px up");
    expect_words(landscape(0, 0), landscape(-3, -2), &exact,
                 "\nthe whole picture moved 3 px right and 2 px down");
    expect_words(landscape(0, 0), landscape(500, 0), &exact, "");
}

Test(explain, sees_a_scroll_behind_a_player_who_stays) {
    Rectangle player = {70, 70, 8, 8};
    expect_words(with_block(landscape(0, 0), player, 0xFF0000),
                 with_block(landscape(2, 0), player, 0xFF0000), &exact,
                 "\nmost of the picture moved 2 px left; 32 pixels did not");
    expect_words(with_block(landscape(0, 0), player, 0xFF0000),
                 with_block(landscape(2, 0), player, 0xFF0000),
                 &(Comparison){.masks = {player}, .mask_count = 1},
                 "\nthe whole picture moved 2 px left");
}

Test(explain, tells_a_thing_that_moved_from_one_that_went) {
    expect_words(block_on_black(40, 50), block_on_black(41, 50), &exact,
                 "\nwhat is there moved 1 px right");
    expect_words(block_on_black(40, 50), image_new(WIDTH, HEIGHT), &exact, "");
    expect_words(block_on_black(0, 0), image_new(WIDTH, HEIGHT), &exact, "");
    expect_words(image_new(WIDTH, HEIGHT), block_on_black(WIDTH - 8, 50), &exact, "");
}

Test(explain, says_when_only_colours_differ) {
    Image *tinted = landscape(0, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        tinted->pixels[i] = tinted->pixels[i] == 0x555555 ? 0x551155 : tinted->pixels[i];
    expect_words(landscape(0, 0), tinted, &exact, "\nonly colours differ: #555555 became #551155");
    expect_words(landscape(0, 0), image_new(WIDTH, HEIGHT), &exact, "");
}

Test(explain, lists_regions_with_the_largest_first) {
    Image *actual = with_block(landscape(0, 0), (Rectangle){3, 4, 2, 2}, 0xFF0000);
    expect_words(landscape(0, 0), with_block(actual, (Rectangle){100, 90, 20, 10}, 0xFF0000),
                 &exact, "\nx 100-119, y 90-99: 200 pixels\nx 3-4, y 4-5: 4 pixels");
}
