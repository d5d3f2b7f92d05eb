#include "formats/ledger/names.h"

#include <string.h>

/* Lists of words in lower case, each followed by a space. One that starts with * also ends a
 * compound word. */
static const char amount_words[] =
    "amount amounts amt *betrag betr montant importe importo *bedrag "
    "*belopp *beløb *beløp kwota částka monto umsatz Сумма сумма 金額 金额 ";
static const char debit_words[] = "debit debits dr soll débit debe débito debet dare ";
static const char credit_words[] = "credit credits cr haben crédit haber crédito kredit avere ";
static const char balance_words[] = "balance bal *saldo solde kontostand ";
static const char money_words[] =
    "total *summe sum net netto gross brutto open offen due outstanding unpaid remaining paid "
    "value *wert valor payment payments zahlung ttc ht totale totaal subtotal owed charge charges "
    "invoiced billed gesamt ";
static const char minor_words[] =
    "tax vat gst mwst ust tva iva btw price *preis prix cost discount "
    "skonto rabatt fee fees steuer steuerbetrag ";
static const char number_words[] = "id no *nr num number *nummer numéro numero # ref reference "
                                   "referenz référence ";
static const char document_words[] = "invoice inv bill beleg rechnung facture factura fattura "
                                     "factuur document doc voucher order transaction item entry ";
static const char figure_words[] =
    "date *datum fecha data day days tage age aging year jahr month monat period week time terms "
    "qty quantity menge anzahl count rate % percent account acct *konto zip code phone limit "
    "customer client *kunde vendor supplier ";
static const char currency_words[] =
    "currency ccy cur curr *währung waehrung wkz crcy devise moneda "
    "moeda divisa lcurr hwähr ";
static const char total_words[] = "total totals subtotal subtotals sum *summe gesamt gesamtbetrag "
                                  "insgesamt totale subtotale totaal subtotaal totaux suma somme "
                                  "summa totalt razem ogółem celkem összesen yhteensä toplam "
                                  "*ergebnis übertrag Итого итого ИТОГО Всего 合計 小計 合计 总计 ";
static const char total_fillers[] = "grand sub sous net general général amount due open all "
                                    "opening closing beginning ending brought carried forward ";

static bool is_word_byte(char c) {
    return (c & 0x80) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '#' || c == '%';
}

/* Moves to the next word and returns its length, or 0. A capital starts one, as in InvoiceNo. */
static size_t next_word(const char **text) {
    while (**text && !is_word_byte(**text))
        ++*text;
    const char *word = *text;
    size_t length = *word != '\0';
    while (length && is_word_byte(word[length]) && word[length] != '#' &&
           !(word[length - 1] >= 'a' && word[length] >= 'A' && word[length] <= 'Z'))
        length++;
    return length;
}

/* Lowers the capitals of ASCII and Latin-1, and adds the space that ends a word in a list. */
static void write_key(const char *word, size_t length, char *key) {
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)word[i];
        bool capital = (c >= 'A' && c <= 'Z') || (i > 0 && word[i - 1] == '\xc3' && c < 0x9f);
        key[i] = (char)(capital ? c | 0x20 : c);
    }
    memcpy(key + length, " ", 2);
}

static bool is_listed(const char *word, size_t length, const char *list) {
    enum { LONGEST = 62 };
    char key[LONGEST + 2];
    if (length == 0 || length > LONGEST || memchr(word, ' ', length) || *word == '*')
        return false;
    write_key(word, length, key);
    for (const char *at = list; (at = strstr(at, key)); at++)
        if (at == list || at[-1] == ' ')
            return true;
    for (const char *at = list; (at = strchr(at, '*'));) {
        size_t size = (size_t)(strchr(at, ' ') - at) - 1;
        if (size <= length && memcmp(key + length - size, at + 1, size) == 0)
            return true;
        at += size;
    }
    return false;
}

static bool has_word(const char *text, const char *list) {
    for (size_t length; (length = next_word(&text)); text += length)
        if (is_listed(text, length, list))
            return true;
    return false;
}

static bool is_one_of(const char *text, const char *list) {
    return is_listed(text, strlen(text), list);
}

/* "Tax amount", but not "Amount with tax". */
static bool names_minor_amount(const char *name) {
    bool minor = false;
    for (size_t length; (length = next_word(&name)); name += length) {
        if (is_listed(name, length, minor_words))
            minor = true;
        else if (!is_listed(name, length, amount_words))
            return false;
    }
    return minor;
}

bkt_column_kind bkt_column_kind_of(const char *name) {
    bool debit = has_word(name, debit_words), credit = has_word(name, credit_words);
    bool number = has_word(name, number_words), figure = has_word(name, figure_words);
    bool amount = has_word(name, amount_words);
    bool sides = (debit && credit) || (has_word(name, "af cdt ") && has_word(name, "bij dbt "));
    if (!amount && (sides || is_one_of(name, "d/c c/d dc drcr s/h sh side sign ")))
        return BKT_COLUMN_SIDE;
    if (debit != credit && !number && !figure && !bkt_names_means_of_payment(name))
        return debit ? BKT_COLUMN_DEBIT : BKT_COLUMN_CREDIT;
    if (amount)
        return names_minor_amount(name) ? BKT_COLUMN_MINOR : BKT_COLUMN_AMOUNT;
    if (has_word(name, balance_words))
        return BKT_COLUMN_BALANCE;
    if (figure)
        return BKT_COLUMN_FIGURE;
    if (number)
        return BKT_COLUMN_ID;
    if (has_word(name, money_words))
        return BKT_COLUMN_MONEY;
    if (has_word(name, minor_words))
        return BKT_COLUMN_MINOR;
    if (has_word(name, currency_words))
        return BKT_COLUMN_CURRENCY;
    return has_word(name, document_words) ? BKT_COLUMN_ID : BKT_COLUMN_UNKNOWN;
}

bool bkt_names_type(const char *name) {
    return has_word(name, "type typ tipo art belegart status source ");
}

bool bkt_names_means_of_payment(const char *name) {
    return has_word(name, "card method tender ");
}

bool bkt_names_open_part(const char *name) {
    return has_word(name, "open due outstanding unpaid remaining offen offener ");
}

bool bkt_names_home_currency(const char *name) {
    return has_word(name, "local loc lcy lcurr base basis home functional hw hwähr hauswährung ");
}

bool bkt_mentions_balance(const char *text) {
    return has_word(text, balance_words);
}

bool bkt_mentions_total(const char *text) {
    return has_word(text, total_words);
}

bool bkt_is_total_label(const char *text) {
    bool named = false;
    if (strpbrk(text, "0123456789"))
        return false;
    for (size_t length; (length = next_word(&text)); text += length) {
        if (is_listed(text, length, total_words) || is_listed(text, length, balance_words))
            named = true;
        else if (!is_listed(text, length, total_fillers))
            return false;
    }
    return named;
}

bool bkt_is_total_stars(const char *text) {
    size_t stars = strspn(text, "*");
    return stars > 0 && (text[stars] == '\0' || text[stars] == ' ');
}

int bkt_side_of(const char *text) {
    if (is_one_of(text, debit_words) || is_one_of(text, "d s + af dbit "))
        return 1;
    return is_one_of(text, credit_words) || is_one_of(text, "c h - bij crdt ") ? -1 : 0;
}

bool bkt_says_credit_note(const char *text) {
    return strcasestr(text, "credit note") || strcasestr(text, "credit memo");
}

bool bkt_says_credit(const char *text) {
    return bkt_says_credit_note(text) || is_one_of(text, "credit gutschrift avoir creditnota ");
}
