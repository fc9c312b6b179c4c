"""The failures that are expected, by who must hear of them."""


class SetupError(Exception):
    """Something that only the operator can put right. The message is one sentence, with the fix."""


class OfflineError(Exception):
    """Discord cannot be reached for now. A later start may work."""


class RefusalError(Exception):
    """Something that the bot will not do. The message is for the member."""


class EngineError(Exception):
    """The engine gave no answer. The message is for the member."""


class BusyError(Exception):
    """There is more work than can be done in time."""


class OverAllowanceError(BusyError):
    """One member has asked for more than their share of the work."""


class HeldBackError(ConnectionError):
    """Discord is refusing all of the bot's requests, so this one was not made."""


class NotYetError(Exception):
    """A duty must wait for something that the bot cannot foresee, such as the end of a live match."""


class UnreachableError(Exception):
    """A post cannot be made until an admin acts. The message says what is wrong."""


class GoneError(UnreachableError):
    """The channel or the message has been deleted, so nobody can put it right."""


class StoppedError(Exception):
    """A long job was cancelled, or what it needed was deleted."""
