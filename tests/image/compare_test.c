#include "harness/image/compare.h"

#include <criterion/criterion.h>

Test(compare, finds_the_bounds_and_marks_only_what_counts) {
    g_autoptr(Image) black = image_new(8, 8);
    g_autoptr(Image) spotted = image_new(8, 8);
    spotted->pixels[1 * 8 + 5] = spotted->pixels[6 * 8 + 2] = 1;
    Difference difference = image_compare(black, spotted, &(Comparison){.allowance = 1});
    cr_assert(difference.pixels == 2 && !difference.matches);
    cr_assert_arr_eq(&difference.bounds, (&(Rectangle){2, 1, 4, 6}), sizeof(Rectangle));

    Comparison masked = {.masks = {{5, 1, 1, 1}}, .mask_count = 1};
    g_autoptr(Image) diff = image_diff(black, spotted, &masked);
    cr_assert_eq(diff->pixels[6 * 8 + 2], 0xFF0030);
    cr_assert_neq(diff->pixels[1 * 8 + 5], 0xFF0030);
}

Test(compare, tolerates_grey_up_to_the_limit) {
    g_autoptr(Image) black = image_new(2, 1);
    g_autoptr(Image) grey = image_new(2, 1);
    grey->pixels[0] = 0x323232;
    grey->pixels[1] = 0x333333;
    Comparison tolerant = {.in_grey = true, .grey_tolerance = 50};
    cr_assert_eq(image_compare(black, grey, &tolerant).pixels, 1);
}

Test(compare, never_matches_another_size) {
    g_autoptr(Image) wide = image_new(3, 2);
    g_autoptr(Image) tall = image_new(2, 3);
    Difference difference = image_compare(wide, tall, &(Comparison){.allowance = 100});
    cr_assert(difference.sizes_differ && !difference.matches && difference.pixels == 4);
}
