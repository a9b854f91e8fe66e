"""A tenant is one bank. These models validate its YAML file and are what every session reads."""

from decimal import Decimal
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, SecretStr, model_validator

from core.service_requests import Name, ServiceRequest
from core.tenant_values import Currency, Example, Lengths, LocaleTag, Origin, Section, WebAddress

TENANT_ID = r"^[a-z0-9][a-z0-9-]{0,62}$"


class Branding(Section):
    color: str = Field("#14467c", pattern=r"^#[0-9a-fA-F]{6}$")
    """The widget's accent colour."""
    logo_url: WebAddress | None = None
    """Shown in the widget's header."""


class Persona(Section):
    name: str = Field("Maya", min_length=1, max_length=40)
    """What the banker calls itself."""
    style: str = "Warm, calm and brief."
    """How a language model should word its answers."""


class Avatar(Section):
    preset: Literal["maya", "theo"] = "maya"
    """The built-in face, and the default voice."""
    model_url: WebAddress | None = None
    """The bank's own GLB, in place of the preset's."""
    shape_names: dict[str, str] = {}
    """For that GLB: each ARKit or Oculus shape's name, and what the model calls it."""
    renderer: Literal["browser", "unreal"] = "browser"
    """With `unreal` the face is streamed from a render node while one has a free slot."""


class BankConnection(Section):
    url: WebAddress
    """The Bank API's address, without `/api`."""
    client_secret: SecretStr | None = None
    """Sent as `X-Client-Secret`, to prove that the caller is the gateway."""
    client_certificate: str | None = None
    """For mutual TLS: the path of a PEM file with the gateway's certificate and key."""
    certificate_authority: str | None = None
    """The path of a PEM file that the bank's certificate is checked against, in place of the system's."""
    timeout_seconds: float = Field(4, gt=0, le=20)
    """How long one call may take."""


class SingleSignOn(Section):
    issuer: str
    """The assertions' `iss`."""
    audience: str
    """The `aud` of customers' assertions."""
    staff_audience: str | None = None
    """The `aud` of staff's assertions. Unset, staff sign in with keys only."""
    jwks_url: WebAddress
    """Where the bank publishes its signing keys."""
    algorithms: list[Literal["RS256", "PS256", "ES256", "ES384", "EdDSA"]] = Field(["RS256"], min_length=1)
    """The only signatures that are accepted."""

    @model_validator(mode="after")
    def _audiences_differ(self) -> Self:
        if self.audience == self.staff_audience:
            raise ValueError("staff_audience must differ from audience, or customers could sign in as staff")
        return self


class SignIn(Section):
    by_code: bool = True
    """Whether an account number and online code sign a customer in."""
    account_number_lengths: Lengths = [10]
    """The lengths that the bank's account numbers have."""
    code_lengths: Lengths = [4, 6]
    """The lengths that online codes have."""
    idle_minutes: float = Field(15, gt=0)
    """A sign-in lapses after this long without a turn."""
    single_sign_on: SingleSignOn | None = None
    """Signs in a customer who is signed in on the bank's site."""
    fresh_sign_on_for: list[str] = []
    """Tasks that need a recent single sign-on, for which a one-time code won't do."""
    fresh_sign_on_above: Decimal | None = Field(None, ge=0)
    """Transfers and payments above this amount need one too."""
    fresh_minutes: float = Field(5, gt=0)
    """How long a single sign-on counts as recent."""


class StepUp(Section):
    enabled: bool = True
    """False lets an account number and online code do everything."""
    allowance: Decimal = Field(Decimal(1_000), ge=0)
    """What a customer may send to others in a day without a one-time code or a recent single sign-on."""
    repeating_payments: bool = True
    """Whether a repeating payment to someone else needs one, however small."""
    waived_for: list[str] = []
    """Tasks that never need one."""
    required_for: list[str] = []
    """More tasks that always need one."""
    minutes: float = Field(10, gt=0)
    """How long a passed code lasts."""


class Limits(Section):
    transfer_min: Decimal = Field(Decimal(1), gt=0)
    """The smallest transfer or payment."""
    transfer_max: Decimal = Field(Decimal(50_000), gt=0)
    """The largest."""
    daily_max: Decimal | None = Field(None, gt=0)
    """What a customer may send to others in a day, however they signed in. Unset, `transfer_max`."""
    exchange_rates: dict[Currency, Annotated[Decimal, Field(gt=0)]] = {}
    """What one unit of a currency counts for in `daily_max` and `step_up.allowance`. Unlisted, 1."""
    new_address_days: int = Field(30, ge=0, le=365)
    """No card is sent to an address that changed within this many days."""
    requests_per_minute: int = Field(30_000, ge=1)
    """For all of the tenant's sessions together."""

    @property
    def daily_ceiling(self) -> Decimal:
        return self.daily_max or self.transfer_max

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.transfer_min > self.transfer_max:
            raise ValueError("transfer_min is above transfer_max")
        return self


class Contact(Section):
    phone: str | None = None
    """Given to a customer who asks for a person when nobody is on duty."""
    hours: str | None = None
    """When that phone is answered, as it should be said."""
    url: WebAddress | None = None
    """The bank's contact page."""


Job = Literal["route", "answer", "explain"]


class LanguageModel(Section):
    enabled: bool = True
    """False keeps this tenant's conversations from any language model."""
    interprets: Literal["when_unsure", "always"] = "when_unsure"
    """Which turns the model reads: those that the local one is unsure of, or all."""
    models: dict[Job, list[str]] = {}
    """For each job, the models to try in order. Unset, `BANKER_LLM_MODEL`."""
    prompts: dict[Job, str] = {}
    """For each job, a template in place of the built-in one."""
    daily_budget_usd: Decimal = Field(Decimal(20), ge=0)
    """Once this is spent, the day's other turns go without a model."""
    daily_budget_tokens: int = Field(20_000_000, ge=0)
    """The same in tokens, for servers that report no cost."""


class Filters(Section):
    abuse: bool = True
    """Abuse gets a calm reply."""
    personal_advice: bool = True
    """Personal investment, tax and legal advice is declined."""
    scams: bool = True
    """Signs of a scam in progress stop a transfer."""
    blocked_phrases: list[str] = []
    """A generated sentence with one of these is never said."""


class Webhook(Section):
    url: WebAddress
    """Told of each hand-off and service request."""
    secret: SecretStr = Field(min_length=16)
    """Signs each delivery."""


class Tenant(Section):
    id: str = Field(pattern=TENANT_ID)
    """The widget's `tenant` attribute."""
    name: str = Field(min_length=1, max_length=80)
    """The bank's name."""
    allowed_origins: list[Origin] = []
    """The sites that may embed the widget."""
    locale: LocaleTag = "en-US"
    """Sets the order of dates and the grouping of digits. The banker speaks English."""
    time_zone: ZoneInfo = ZoneInfo("UTC")
    """Decides when today begins."""
    voice: str | None = None
    """A Piper voice's name or folder. Unset, the avatar preset's."""
    tasks: list[str] | None = None
    """The banking tasks that are offered. Unset, all that the bank's adapter has features for."""
    examples: dict[str, Annotated[list[Example], Field(max_length=200)]] = Field({}, max_length=40)
    """For an intent, up to 200 more sentences that mean it."""
    service_requests: dict[Name, ServiceRequest] = Field({}, max_length=40)
    """By the name that is their intent."""
    general_questions: bool = True
    """Whether "What is compound interest?" gets a general explanation where the documents have none."""
    retention_days: int = Field(90, ge=1)
    """Transcripts older than this are purged."""
    bank: BankConnection
    branding: Branding = Branding()
    persona: Persona = Persona()
    avatar: Avatar = Avatar()
    sign_in: SignIn = SignIn()
    step_up: StepUp = StepUp()
    limits: Limits = Limits()
    contact: Contact = Contact()
    language_model: LanguageModel = LanguageModel()
    filters: Filters = Filters()
    hand_off_webhook: Webhook | None = None
