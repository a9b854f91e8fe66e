"""What a tenant's locale, such as "en-GB", implies."""

from functools import lru_cache

from babel import Locale


@lru_cache(maxsize=64)
def locale_of(tag: str) -> Locale:
    return Locale.parse(tag, sep="-")


def country_of(tag: str) -> str:
    return locale_of(tag).territory or "US"


def is_day_first(tag: str) -> bool:
    pattern: str = locale_of(tag).date_formats["short"].pattern
    return pattern.index("d") < pattern.index("M")
