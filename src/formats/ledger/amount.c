#include "formats/ledger/amount.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "formats/input.h"

/* Only real codes count: any three letters would make an amount of the id "INV001". */
static const char iso_codes[] =
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP "
    "BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP "
    "GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS "
    "KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR "
    "MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF "
    "SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS "
    "UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWG BTC ETH ";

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

static const char *const minus_signs[] = {"-", "−", "–", "—", "‑", NULL};
/* With the no-break, narrow and thin spaces that spreadsheets write. */
static const char *const spaces[] = {" ", "\u00a0", "\u202f", "\u2009", NULL};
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
    if (!strstr(strncmp(word, *text, 3) == 0 ? iso_codes : "USD EUR GBP CHF ", word))
        return false;
    memcpy(code, word, 3);
    code[3] = '\0';
    *text += 3;
    return true;
}

static bool take_currency(const char **text, char *code) {
    if ((unsigned char)**text < 'A' && **text != '$')
        return false;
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

/* What stands around the digits. */
typedef struct {
    int signs; /* ways of giving the sign that were used; two would contradict or repeat */
    bool negative, opened, closed;
} trimmings;

static void take_trimmings(const char **text, bool before, trimmings *seen, bkt_amount *amount) {
    while (**text && !bkt_is_digit(**text)) {
        if (take_any(text, spaces))
            continue;
        if (!amount->currency[0] && take_currency(text, amount->currency))
            continue;
        if (!before && seen->opened && !seen->closed && take(text, ")")) {
            seen->closed = true;
            continue;
        }
        if (take_any(text, minus_signs)) {
            seen->negative = true;
        } else if (before && take(text, "(")) {
            seen->negative = seen->opened = true;
        } else if (!before && strncasecmp(*text, "CR", 2) == 0) {
            seen->negative = amount->credit = true;
            *text += 2;
        } else if (!before && strncasecmp(*text, "DR", 2) == 0) {
            *text += 2;
        } else if (!before && strcmp(*text, "H") == 0 && (*text)[-1] == ' ') {
            seen->negative = amount->credit = true; /* Haben */
            ++*text;
        } else if (!before && strcmp(*text, "S") == 0 && (*text)[-1] == ' ') {
            ++*text; /* Soll */
        } else if (!take(text, "+")) {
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
    if (**text == mark) {
        ++*text;
        if (bkt_is_digit(**text)) {
            if (end == out)
                *end++ = '0';
            *end++ = '.';
            take_digits(text, &end);
        }
        /* "12,-" and "12.--" are whole amounts, not negative ones. */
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
    take_trimmings(&text, false, &seen, amount);
    if (*text != '\0' || seen.signs > 1 || seen.opened != seen.closed)
        return false;
    char *out = amount->decimal;
    if (seen.negative && !amount->dash)
        *out++ = '-';
    memcpy(out, digits, strlen(digits) + 1);
    return true;
}

bool bkt_is_amount(const char *text) {
    bkt_amount amount;
    return bkt_amount_read(text, '.', &amount) ||
           (strpbrk(text, ".,") && bkt_amount_read(text, ',', &amount));
}
