"""Discord's limits on a request. This needs only the standard library, so that a bare install can use it."""


def over_limits(body):
    if not isinstance(body, dict):
        return []
    message = body.get("message") or body.get("data") or body
    embeds = message.get("embeds") or []
    rows = [row.get("components", []) for row in message.get("components") or []]
    buttons = [button for row in rows for button in row]
    ids = [button["custom_id"] for button in buttons]

    def longest(things, key):
        return max((len(thing.get(key) or "") for thing in things), default=0)

    sizes = {
        "content": (longest([message], "content"), 2000),
        "nonce": (len(str(message.get("nonce") or "")), 25),
        "thread name": (longest([body], "name"), 100),
        "embeds": (sum(len(embed.get("title", "") + embed.get("description", "")) for embed in embeds), 6000),
        "alt text": (longest(message.get("attachments") or [], "description"), 1024),
        "rows": (len(rows), 5),
        "row": (max(map(len, rows), default=0), 5),
        "label": (longest(buttons, "label"), 80),
        "options": (max((len(each.get("options", [])) for each in buttons), default=0), 25),
        "custom ID": (longest(buttons, "custom_id"), 100),
        "repeated custom IDs": (len(ids) - len(set(ids)), 0),
    }
    faults = [f"{name} is {size}, over {most}" for name, (size, most) in sizes.items() if size > most]
    if "content" in message and message.get("allowed_mentions", {"parse": ["everyone"]}).get("parse"):
        faults.append("it may ping people")
    return faults
