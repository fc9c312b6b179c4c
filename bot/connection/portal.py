"""Checks the application's settings in Discord's Developer Portal."""

from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import discord

from ..config import contact, note_path
from .account import may_read_messages
from .permissions import not_asked_for

_SYNC_FAILURE = "sync-failure"


class Severity(StrEnum):
    OK = "ok  "
    NOTE = "note"  # The bot runs, with less to offer.
    FAIL = "FAIL"


class Finding(NamedTuple):
    severity: Severity
    text: str  # It gives the fix, if one is needed.


def portal_findings(client: discord.Client) -> list[Finding]:
    """The client must have logged in."""
    application = client.application
    assert application
    return [
        _message_content(client),
        _endpoint(application),
        _server_install(application),
        _user_install(application),
    ]


def terms_findings(client: discord.Client) -> list[Finding]:
    """Checks what Discord's Developer Terms ask for, which the bot can run without."""
    assert client.application
    return [_privacy_policy(client.application), _contact()]


def note_sync_failure(reason: str | None) -> None:
    """Leaves word for `doctor`, which must not itself spend one of the day's syncs. None clears it."""
    with suppress(OSError):
        if reason:
            note_path(_SYNC_FAILURE).write_text(reason, encoding="utf-8")
        else:
            note_path(_SYNC_FAILURE).unlink(missing_ok=True)


def sync_findings() -> list[Finding]:
    try:
        reason = " ".join(note_path(_SYNC_FAILURE).read_text(encoding="utf-8", errors="replace").split())
    except OSError:
        return []
    fix = "Put right any other failure here, and restart the bot, which tries again."
    return [Finding(Severity.FAIL, f"The last start could not register the commands: {reason[:300]} {fix}")]


def _privacy_policy(application: discord.AppInfo) -> Finding:
    if application.privacy_policy_url:
        return Finding(Severity.OK, "/help links the privacy policy.")
    return Finding(
        Severity.NOTE,
        "Discord's terms ask for a privacy policy. Publish docs/privacy.md, and give its address in the Developer "
        "Portal, under General Information → Privacy Policy URL.",
    )


def _contact() -> Finding:
    if contact():
        return Finding(Severity.OK, "/help says how to reach you.")
    return Finding(
        Severity.NOTE,
        "Discord's terms ask for a way to report a problem. Set PIPPISH_CONTACT to an address or an invite link.",
    )


def _message_content(client: discord.Client) -> Finding:
    if may_read_messages(client):
        return Finding(Severity.OK, "The Message Content intent is on.")
    return Finding(
        Severity.NOTE,
        "The Message Content intent is off, so pasted IDs get no reply; commands, mentions, DMs and the menu still "
        "work. Turn it on in the Developer Portal, under Bot → Privileged Gateway Intents, and restart.",
    )


def _endpoint(application: discord.AppInfo) -> Finding:
    if not application.interactions_endpoint_url:
        return Finding(Severity.OK, "Commands come by the gateway.")
    return Finding(
        Severity.FAIL,
        "An Interactions Endpoint URL is set, so no command or button reaches the bot. "
        "Clear it in the Developer Portal, under General Information.",
    )


def _server_install(application: discord.AppInfo) -> Finding:
    where = "in the Developer Portal, under Installation → Default Install Settings → Guild Install"
    config = application.guild_integration_config
    asks = (config and config.oauth2_install_params) or application.install_params
    if not asks:
        return Finding(
            Severity.NOTE, f'"Add App" is not set up. Use `pippish invite`, or add the `bot` scope {where}.'
        )
    if "bot" not in asks.scopes:
        return Finding(
            Severity.FAIL, f'"Add App" installs the commands with no bot. Add the `bot` scope {where}.'
        )
    if lacking := not_asked_for(asks.permissions):
        return Finding(Severity.NOTE, f'"Add App" does not ask for {lacking}. Add them {where}.')
    return Finding(Severity.OK, '"Add App" adds the bot, with the permissions that it needs.')


def _user_install(application: discord.AppInfo) -> Finding:
    if application.user_integration_config:
        return Finding(Severity.OK, "User Install is on.")
    return Finding(
        Severity.NOTE,
        "User Install is off, so the commands are registered for servers only. "
        "Tick it in the Developer Portal, under Installation → Installation Contexts.",
    )
