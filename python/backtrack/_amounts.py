"""Python's numbers as the exact decimal text that the library reads."""

import numbers
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation
from typing import SupportsFloat, TypeAlias

Amount: TypeAlias = int | float | Decimal | str | SupportsFloat

# A double holds any decimal of this many digits. More are the noise of arithmetic: 0.1 + 0.2.
FLOAT_DIGITS = 15
# Far past the library's limits, yet short enough to spell.
WIDEST = Context(prec=1000, rounding=ROUND_HALF_UP)


def is_missing(amount: object) -> bool:
    """Whether it is None, or NaN or NA of any type."""
    if isinstance(amount, Decimal):
        return amount.is_nan()
    if isinstance(amount, numbers.Real):
        return bool(amount != amount)
    return amount is None or type(amount).__name__ == "NAType"


def _exact(amount: Amount) -> tuple[Decimal, bool]:
    """Its value, and whether it is a float that is no short decimal."""
    if isinstance(amount, numbers.Integral):
        return Decimal(int(amount)), False
    if isinstance(amount, Decimal):
        return amount, False
    is_float = isinstance(amount, numbers.Real) and not isinstance(amount, numbers.Rational)
    if not is_float and not isinstance(amount, str):
        raise TypeError(f"an amount is an int, a Decimal, a float or a str, not {amount!r:.80}")
    try:
        value = Decimal(str(amount))
    except InvalidOperation:
        raise ValueError(f"{amount!r:.80} is not a decimal number") from None
    if is_float:
        value = value.normalize(WIDEST)
    return value, is_float and len(value.as_tuple().digits) > FLOAT_DIGITS


def spell(amount: Amount, decimals: int | None, *, bound: bool = False) -> str:
    """`decimals` rounds any amount, but a bound only if it is a float with too many digits."""
    if type(amount) is int and -(10**30) < amount < 10**30:
        return str(amount)
    if isinstance(amount, float) and decimals is None:
        text = repr(float(amount)).removesuffix(".0")
        if len(text) <= FLOAT_DIGITS and text.lstrip("-").replace(".", "").isdigit():
            return text
    if isinstance(amount, str) and (bound or decimals is None):
        return amount.strip()
    if is_missing(amount):
        advice = "" if bound else "; drop it, or give decimals= to leave such amounts out"
        raise ValueError(f"{amount} is not a number{advice}")
    value, noisy = _exact(amount)
    if not value.is_finite() or abs(value.adjusted()) > WIDEST.prec // 2:
        raise ValueError(f"{value:.3e} is out of range")
    if decimals is not None and (noisy or not bound):
        value = value.quantize(Decimal((0, (1,), -decimals)), context=WIDEST)
    elif noisy:
        raise ValueError(
            f"the float {amount} has over {FLOAT_DIGITS} significant digits; "
            "give decimals= to round it"
        )
    return format(value, "f")
