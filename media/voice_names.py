"""Which voice a tenant speaks in."""

from core.tenants import Tenant

PRESET_VOICES = {"maya": "en_US-ljspeech-medium", "theo": "en_US-john-medium"}


def voice_of(tenant: Tenant) -> str:
    return tenant.voice or PRESET_VOICES[tenant.avatar.preset]
