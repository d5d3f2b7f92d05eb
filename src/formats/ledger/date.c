#include "formats/ledger/date.h"

#include <string.h>
#include <strings.h>

#include "formats/input.h"

/* English, German, French, Spanish, Italian, Portuguese and Dutch. A name may be cut short. */
static const char *const month_names[12] = {
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
};
static const char weekdays[] = "monday tuesday wednesday thursday friday saturday sunday";

typedef struct {
    int number[3], digits[3], count;
    int month;    /* from its name, else 0 */
    bool hyphens; /* only 26-03-31 may start with a short year; 26/03/31 never does */
} date_parts;

static bool is_letter(char c) {
    return (c & 0x80) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static bool starts_a_name(const char *names, const char *word, size_t length) {
    for (const char *name = names; *name; name += strspn(name, " ")) {
        if (strncasecmp(name, word, length) == 0)
            return true;
        name += strcspn(name, " ");
    }
    return false;
}

static bool read_word(const char *word, size_t length, date_parts *parts) {
    if (length == 2)
        return starts_a_name("st nd rd th de of", word, length);
    if (length < 3)
        return false;
    if (length == 3 && starts_a_name("年 月 日 년 월 일", word, length))
        return true;
    int found = 0;
    for (int month = 1; month <= 12; month++) {
        if (!starts_a_name(month_names[month - 1], word, length))
            continue;
        if (found || parts->month)
            return false;
        found = month;
    }
    if (found)
        parts->month = found;
    return found || starts_a_name(weekdays, word, length);
}

bool bkt_is_time(const char *text) {
    while (*text == ',' || *text == ' ' || *text == 'T')
        text++;
    return bkt_is_digit(text[0]) && text[1 + bkt_is_digit(text[1])] == ':';
}

/* Two numbers, or 20260331. Most ids and names have neither, and their words need no look. */
static bool has_figures(const char *text) {
    int numbers = 0, digits = 0;
    for (bool inside = false; *text; inside = bkt_is_digit(*text++)) {
        numbers += !inside && bkt_is_digit(*text);
        digits += bkt_is_digit(*text);
    }
    return numbers >= 2 || digits == 8;
}

static bool split_date(const char *text, date_parts *parts) {
    while (*text && !bkt_is_time(text)) {
        const char *start = text;
        if (bkt_is_digit(*text)) {
            int number = 0;
            for (; bkt_is_digit(*text) && text - start < 8; text++)
                number = 10 * number + *text - '0';
            if (parts->count == 3 || bkt_is_digit(*text))
                return false;
            parts->number[parts->count] = number;
            parts->digits[parts->count++] = (int)(text - start);
        } else if (is_letter(*text)) {
            while (is_letter(*text))
                text++;
            if (!read_word(start, (size_t)(text - start), parts))
                return false;
        } else if (strchr("-/., ", *text) && (parts->count || parts->month || *text != '-')) {
            parts->hyphens |= *text++ == '-';
        } else {
            return false;
        }
    }
    return true;
}

static int32_t make_date(int year, int year_digits, int month, int day) {
    static const int days[12] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (year_digits == 2)
        year += year < 69 ? 2000 : 1900; /* as POSIX does */
    if ((year_digits != 2 && year_digits != 4) || year < 1900)
        return 0;
    if (month < 1 || month > 12 || day < 1 || day > days[month - 1])
        return 0;
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 && day == 29 && !leap ? 0 : (year * 100 + month) * 100 + day;
}

int32_t bkt_date_read(const char *text, bkt_date_order order) {
    date_parts parts = {0};
    if (!has_figures(text) || !split_date(text, &parts))
        return 0;
    const int *n = parts.number;
    const int *digits = parts.digits;
    if (parts.month) {
        if (parts.count != 2)
            return 0;
        return digits[0] == 4 ? make_date(n[0], 4, parts.month, n[1])
                              : make_date(n[1], digits[1], parts.month, n[0]);
    }
    if (parts.count == 1 && digits[0] == 8)
        return make_date(n[0] / 10000, 4, n[0] / 100 % 100, n[0] % 100);
    if (parts.count != 3 || digits[1] > 2)
        return 0;
    if (digits[0] == 4)
        return make_date(n[0], 4, n[1], n[2]);
    if (order == BKT_DAY_FIRST)
        return make_date(n[2], digits[2], n[1], n[0]);
    if (order == BKT_MONTH_FIRST)
        return make_date(n[2], digits[2], n[0], n[1]);
    return parts.hyphens ? make_date(n[0], digits[0], n[1], n[2]) : 0;
}

bool bkt_is_date(const char *text) {
    for (bkt_date_order order = 0; order < BKT_DATE_ORDERS; order++)
        if (bkt_date_read(text, order))
            return true;
    return false;
}
