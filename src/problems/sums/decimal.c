#include "problems/sums/decimal.h"

#include <string.h>

#include "search/error.h"

static const char digits[] = "0123456789";

static int64_t power_of_ten(unsigned exponent) {
    int64_t power = 1;
    while (exponent--)
        power *= 10;
    return power;
}

static bool add_digits(const char *text, size_t count, int64_t *units) {
    for (size_t i = 0; i < count; i++) {
        if (*units > BKT_SUMS_MAX_TOTAL / 10)
            return false;
        *units = 10 * *units + (text[i] - '0');
    }
    return *units <= BKT_SUMS_MAX_TOTAL;
}

bkt_status bkt_decimal_read(const char *text, bkt_decimal *number, bkt_error *error) {
    const char *whole = text + (*text == '-' || *text == '+');
    size_t whole_digits = strspn(whole, digits);
    const char *fraction = whole + whole_digits + (whole[whole_digits] == '.');
    size_t typed = strspn(fraction, digits), places = typed;
    if (fraction[typed] != '\0' || whole_digits + typed == 0)
        return bkt_fail_at(error, 0,
                           "'%s' is not a number; write it like -1234.50, with a decimal point, "
                           "no thousands marks and no exponent",
                           text);
    while (places && fraction[places - 1] == '0')
        places--;
    int64_t units = 0;
    if (places > BKT_SUMS_MAX_DECIMALS || !add_digits(whole, whole_digits, &units) ||
        !add_digits(fraction, places, &units))
        return bkt_fail_at(error, 0, "'%s' is out of range: the limit is 18 digits", text);
    *number =
        (bkt_decimal){*text == '-' ? -units : units, (unsigned)places,
                      typed < BKT_SUMS_MAX_DECIMALS ? (unsigned)typed : BKT_SUMS_MAX_DECIMALS};
    return BKT_OK;
}

__int128 bkt_decimal_wide(bkt_decimal number) {
    return (__int128)number.units * power_of_ten(BKT_SUMS_MAX_DECIMALS - number.places);
}

bool bkt_decimal_units(bkt_decimal number, unsigned places, int64_t *units) {
    return !__builtin_mul_overflow(number.units, power_of_ten(places - number.places), units) &&
           *units >= -BKT_SUMS_MAX_TOTAL && *units <= BKT_SUMS_MAX_TOTAL;
}

const char *bkt_decimal_write(bkt_decimal number, char *text) {
    char reversed[BKT_DECIMAL_CHARS], *out = text;
    unsigned places = number.typed > number.places ? number.typed : number.places;
    unsigned count = places - number.places;
    memset(reversed, '0', count);
    uint64_t rest = number.units < 0 ? -(uint64_t)number.units : (uint64_t)number.units;
    do {
        reversed[count++] = digits[rest % 10];
        rest /= 10;
    } while (rest || count <= places);
    if (number.units < 0)
        *out++ = '-';
    while (count--) {
        *out++ = reversed[count];
        if (count == places && count)
            *out++ = '.';
    }
    *out = '\0';
    return text;
}
