"""States, and the form of postal codes, by country."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Country:
    postal_name: str = "postal code"
    postal_pattern: str = r"\d{4,6}"
    postal_rule: str = "four to six digits"
    states: dict[str, str] = field(default_factory=dict)
    """Each way to say a state, in lower case, and how it is written in an address."""

    def has_postal_code(self, code: str) -> bool:
        return re.fullmatch(self.postal_pattern, code) is not None


def _coded(table: str) -> dict[str, str]:
    entries = [entry.split(maxsplit=1) for entry in table.split(",")]
    return {said.strip().lower(): code for code, name in entries for said in (code, name)}


def _named(table: str) -> dict[str, str]:
    return {name.strip().lower(): name.strip() for name in table.split(",")}


_US_STATES = _coded("""
    AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, DE Delaware,
    DC District of Columbia, DC D.C, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana,
    IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan,
    MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire,
    NJ New Jersey, NM New Mexico, NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma,
    OR Oregon, PA Pennsylvania, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas,
    UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming,
    PR Puerto Rico, GU Guam, VI Virgin Islands, AS American Samoa, MP Northern Mariana Islands
""")
_INDIAN_STATES = _named("""
    Andhra Pradesh, Arunachal Pradesh, Assam, Bihar, Chhattisgarh, Goa, Gujarat, Haryana, Himachal Pradesh,
    Jharkhand, Karnataka, Kerala, Madhya Pradesh, Maharashtra, Manipur, Meghalaya, Mizoram, Nagaland, Odisha,
    Punjab, Rajasthan, Sikkim, Tamil Nadu, Telangana, Tripura, Uttar Pradesh, Uttarakhand, West Bengal,
    Andaman and Nicobar Islands, Chandigarh, Dadra and Nagar Haveli and Daman and Diu, Delhi,
    Jammu and Kashmir, Ladakh, Lakshadweep, Puducherry
""")
_CANADIAN_PROVINCES = _coded("""
    AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland and Labrador,
    NS Nova Scotia, NT Northwest Territories, NU Nunavut, ON Ontario, PE Prince Edward Island, QC Quebec,
    SK Saskatchewan, YT Yukon
""")
_AUSTRALIAN_STATES = _coded("""
    ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory, QLD Queensland,
    SA South Australia, TAS Tasmania, VIC Victoria, WA Western Australia
""")

COUNTRIES = {
    "US": Country("ZIP code", r"\d{5}(?:-\d{4})?", "five digits", _US_STATES),
    "IN": Country("PIN code", r"[1-9]\d{5}", "six digits", _INDIAN_STATES),
    "CA": Country("postal code", r"[A-Z]\d[A-Z] ?\d[A-Z]\d", "the form K1A 0B1", _CANADIAN_PROVINCES),
    "AU": Country("postcode", r"\d{4}", "four digits", _AUSTRALIAN_STATES),
    "GB": Country("postcode", r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}", "the form SW1A 1AA"),
}
