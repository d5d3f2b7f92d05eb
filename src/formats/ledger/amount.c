#include "formats/ledger/amount.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "formats/input.h"

/* Only real codes count: any three letters would make an amount of the id "INV001". In order,
 * for a binary search. */
static const char iso_codes[] =
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTC "
    "BTN BWP BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB ETH "
    "EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK "
    "JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD "
    "MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR "
    "PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB "
    "TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER "
    "ZAR ZMW ZWG ";

/* A spelling comes before those that it starts with. */
static const struct {
    const char *spelling, *code;
} currency_signs[] = {
    {"US$", "USD"}, {"$US", "USD"}, {"CA$", "CAD"}, {"C$", "CAD"},   {"AU$", "AUD"},  {"A$", "AUD"},
    {"NZ$", "NZD"}, {"HK$", "HKD"}, {"S$", "SGD"},  {"MX$", "MXN"},  {"NT$", "TWD"},  {"R$", "BRL"},
    {"$", "USD"},   {"€", "EUR"},   {"£", "GBP"},   {"¥", "JPY"},    {"円", "JPY"},   {"元", "CNY"},
    {"₹", "INR"},   {"₽", "RUB"}, {"₩", "KRW"},   {"₺", "TRY"},    {"₪", "ILS"},    {"zł", "PLN"},
    {"Kč", "CZK"},  {"Ft", "HUF"},  {"lei", "RON"}, {"SFr.", "CHF"}, {"Fr.", "CHF"},  {"kr.", "kr"},
    {"kr", "kr"},   {"Rs.", "Rs"},  {"Rs", "Rs"},   {"Rp", "IDR"},   {"руб.", "RUB"}, {"R ", "ZAR"},
    {"RM ", "MYR"},
};

static const char *const minus_signs[] = {"-", "−", "–", "—", "‑", "－", "▲", "△", NULL};
/* With the no-break, narrow and thin spaces that spreadsheets write. */
static const char *const spaces[] = {" ", "\u00a0", "\u202f", "\u2009", NULL};
static const char *const direction_marks[] = {"\u200e", "\u200f", "\u061c", NULL};
static const char *const apostrophes[] = {"'", "’", NULL};

static bool take(const char **text, const char *word) {
    const char *at = *text;
    while (*word)
        if (*at++ != *word++)
            return false;
    *text = at;
    return true;
}

static bool take_any(const char **text, const char *const *words) {
    for (; *words; words++)
        if (take(text, *words))
            return true;
    return false;
}

static int compare_codes(const void *one, const void *other) {
    return memcmp(one, other, 3);
}

static bool take_code(const char **text, char *code) {
    if (strnlen(*text, 3) < 3)
        return false;
    char word[5] = {0, 0, 0, ' ', 0};
    for (int i = 0; i < 3; i++) {
        word[i] = (char)((*text)[i] & ~0x20);
        if (word[i] < 'A' || word[i] > 'Z')
            return false;
    }
    /* Lower case is likelier a word ("all", "top") than a code, except for the best known. */
    if (memcmp(word, *text, 3) == 0
            ? !bsearch(word, iso_codes, sizeof iso_codes / 4, 4, compare_codes)
            : !strstr("USD EUR GBP CHF ", word))
        return false;
    memcpy(code, word, 3);
    code[3] = '\0';
    *text += 3;
    return true;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool take_currency(const char **text, char *code) {
    if ((unsigned char)**text < 'A' && **text != '$')
        return false;
    /* Most ids start with three capitals, and no sign does. */
    if (is_capital(**text) && is_capital((*text)[1]) && is_capital((*text)[2]))
        return take_code(text, code);
    for (size_t i = 0; i < sizeof currency_signs / sizeof *currency_signs; i++) {
        if (!take(text, currency_signs[i].spelling))
            continue;
        memcpy(code, currency_signs[i].code, strlen(currency_signs[i].code) + 1);
        return true;
    }
    utf8proc_int32_t point;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &point);
    bool cents = length > 0 && point == 0xa2; /* a hundredth of a unit, so no mere sign */
    if (length <= 0 || cents || utf8proc_category(point) != UTF8PROC_CATEGORY_SC)
        return take_code(text, code);
    memcpy(code, *text, (size_t)length);
    code[length] = '\0';
    *text += length;
    return true;
}

bool bkt_currency_read(const char *text, char *code) {
    return take_currency(&text, code) && *text == '\0';
}

bool bkt_mentions_currency(const char *text) {
    static const char gaps[] = " ()[]_";
    char code[BKT_CURRENCY_CHARS];
    while (*(text += strspn(text, gaps))) {
        const char *word = text;
        text += strcspn(text, gaps);
        if (take_currency(&word, code) && word == text)
            return true;
    }
    return false;
}

/* What stands around the digits. */
typedef struct {
    int signs; /* ways of giving the sign that were used; two would contradict or repeat */
    bool negative, cents;
    bool dollar, named; /* a bare $, and any other sign or code of a currency */
    char closer;        /* of an open bracket */
} trimmings;

/* Many countries use the $, so a code may stand beside it: "$5 CAD". */
static bool take_one_currency(const char **text, trimmings *seen, bkt_amount *amount) {
    if (**text == '$' && (*text)[1] != 'U') {
        if (seen->dollar)
            return false;
        seen->dollar = take(text, "$");
        if (!seen->named)
            memcpy(amount->currency, "USD", 4);
        return true;
    }
    if (seen->named || !(seen->dollar ? take_code : take_currency)(text, amount->currency))
        return false;
    seen->named = true;
    return true;
}

/* CR and DR, the German H and S, or C and D. An id such as 12C or 5H may end in one letter too, so
 * that takes cents before it, or for the German ones a space. */
static bool take_side(const char **text, trimmings *seen, bkt_amount *amount) {
    const char *at = *text;
    bool word = strncasecmp(at, "CR", 2) == 0 || strncasecmp(at, "DR", 2) == 0;
    if (!word && (at[1] || !strchr(seen->cents ? "HSCD" : at[-1] == ' ' ? "HS" : "", *at)))
        return false;
    seen->negative = amount->credit = strchr("CcH", *at) != NULL;
    *text += word ? 2 + (at[2] == '.') : 1;
    return true;
}

static void take_trimmings(const char **text, bool before, trimmings *seen, bkt_amount *amount) {
    while (**text && !bkt_is_digit(**text)) {
        if (take_any(text, spaces) || take_any(text, direction_marks) ||
            take_one_currency(text, seen, amount))
            continue;
        if (!before && **text == seen->closer) {
            ++*text;
            seen->closer = '\0';
            continue;
        }
        if (take_any(text, minus_signs)) {
            seen->negative = true;
        } else if (before && (**text == '(' || **text == '<')) {
            seen->negative = true;
            seen->closer = *(*text)++ == '(' ? ')' : '>';
        } else if (!take(text, "+") && (before || !take_side(text, seen, amount))) {
            return;
        }
        seen->signs++;
    }
}

/* Passes a thousands mark that a digit follows, and returns its kind, or 0. */
static char take_group_mark(const char **text, char mark) {
    const char *next = *text;
    char kind = 0;
    if (take_any(&next, spaces)) {
        kind = ' ';
    } else if (take_any(&next, apostrophes)) {
        kind = '\'';
    } else if (*next == (mark == '.' ? ',' : '.')) {
        kind = *next++;
    }
    if (!kind || !bkt_is_digit(*next))
        return 0;
    *text = next;
    return kind;
}

static size_t take_digits(const char **text, char **out) {
    size_t count = 0;
    for (; bkt_is_digit(**text); count++)
        *(*out)++ = *(*text)++;
    return count;
}

/* Groups have three digits, or two before the last as in India: 12,34,567. */
static bool take_whole_part(const char **text, char mark, char **out) {
    char lead = **text;
    size_t first = take_digits(text, out);
    char kind = take_group_mark(text, mark);
    if (!kind)
        return true;
    if (first == 0 || first > 3 || lead == '0')
        return false;
    size_t inner = 0;
    for (;;) {
        size_t digits = take_digits(text, out);
        char next = take_group_mark(text, mark);
        if (!next)
            return digits == 3;
        bool indian = digits == 2 && kind == ',' && first <= 2;
        if (next != kind || (digits != 3 && !indian) || (inner && digits != inner))
            return false;
        inner = digits;
    }
}

static bool take_number(const char **text, char mark, char *out) {
    char *end = out;
    if (!take_whole_part(text, mark, &end))
        return false;
    if (!take(text, ":-") && **text == mark) {
        ++*text;
        if (bkt_is_digit(**text)) {
            if (end == out)
                *end++ = '0';
            *end++ = '.';
            take_digits(text, &end);
        }
        /* "12,-" and "12.--", like "12:-", are whole amounts and not negative ones. */
        while (!memchr(out, '.', (size_t)(end - out)) && take_any(text, minus_signs)) {
        }
    }
    *end = '\0';
    return end != out;
}

bool bkt_amount_read(const char *text, char mark, bkt_amount *amount) {
    *amount = (bkt_amount){0};
    if (strnlen(text, BKT_AMOUNT_CHARS) > BKT_AMOUNT_CHARS - 3)
        return false;
    trimmings seen = {0};
    take_trimmings(&text, true, &seen, amount);
    char digits[BKT_AMOUNT_CHARS] = "0";
    amount->dash = *text == '\0' && seen.negative;
    if (!amount->dash && !take_number(&text, mark, digits))
        return false;
    seen.cents = *text && strchr(digits, '.');
    take_trimmings(&text, false, &seen, amount);
    if (*text != '\0' || seen.signs > 1 || seen.closer)
        return false;
    char *out = amount->decimal;
    if (seen.negative && !amount->dash)
        *out++ = '-';
    memcpy(out, digits, strlen(digits) + 1);
    return true;
}

static bool read_with_either_mark(const char *text, bkt_amount *amount) {
    return bkt_amount_read(text, '.', amount) ||
           (strpbrk(text, ".,") && bkt_amount_read(text, ',', amount));
}

/* No currency has four letters. */
static bool starts_with_word(const char *text) {
    int letters = 0;
    while (letters < 4 && is_capital((char)(text[letters] & ~0x20)))
        letters++;
    return letters == 4;
}

bool bkt_is_amount(const char *text) {
    bkt_amount amount;
    return !starts_with_word(text) && read_with_either_mark(text, &amount);
}

int bkt_amount_sign(const char *text) {
    bkt_amount amount;
    if (!read_with_either_mark(text, &amount) || !strpbrk(amount.decimal, "123456789"))
        return 0;
    return amount.decimal[0] == '-' ? -1 : 1;
}
