"""The pages for a browser that is not let in. Each is whole in itself, since no other file is served to it."""

import base64
import hashlib
from html import escape

from starlette.responses import HTMLResponse

from companion.i18n import language
from companion.i18n.language import _
from companion.look.palettes import DARK

_STYLE = f"""
html {{ background: {DARK.background}; color: {DARK.text}; font: 130%/1.3 Roboto, system-ui, sans-serif; }}
body {{ max-width: 28em; margin: 0 auto; padding: 0 16px; overflow-wrap: break-word; }}
section {{ padding: 16px 0 24px; }}
section + section {{ border-top: 2px solid {DARK.line}; }}
h1 {{ margin: 0; font-size: 1.25em; }}
p {{ margin: 0.6em 0; }}
a {{ display: block; padding: 0.7em; border-radius: 14px; background: {DARK.accent}; color: {DARK.on_accent}; }}
a {{ font-size: 1.15em; font-weight: bold; text-align: center; text-decoration: none; }}
"""
# A browser never sends the fragment, so the key first leaves the phone in the encrypted request.
_SCRIPT = """
function pointLinks() {
  var address = "https://" + location.hostname + ":" + document.body.dataset.port + "/?" + location.hash.slice(1);
  for (var index = 0; index < document.links.length; index++) document.links[index].href = address;
}
addEventListener("hashchange", pointLinks);
pointLinks();
"""


def sentence_page(sentence: str, spoken: str, status: int) -> HTMLResponse:
    """One sentence, large enough to read on a phone."""
    return _page(f'<body><section lang="{spoken}"><p>{escape(sentence)}</p></section></body>', spoken, status)


def certificate_page(secure_port: int | None, spoken: str) -> HTMLResponse:
    """Explains the browser's warning and leads on to HTTPS. A phone is often not set to its owner's language."""
    spoken_first = sorted(language.LANGUAGES, key=lambda each: each != spoken)
    sections = "".join(map(_explanation, spoken_first))
    return _page(f'<body data-port="{secure_port}">{sections}<script>{_SCRIPT}</script></body>', spoken, 403)


def _explanation(spoken: str) -> str:
    with language.speaking(spoken):
        title = _("Before you join")
        warning = _("After this page, your phone may warn that the connection is not private. That is normal here.")
        on_an_iphone = _("Tap “Show Details”, and then “visit this website”.")
        on_android = _("Tap “Advanced”, and then “Proceed”.")
        go_on = _("Continue")
        why = _(
            "The computer has made its own certificate, to keep your tiles secret on the Wi-Fi, and your phone does "
            "not know it yet. Never pass such a warning for a bank or a shop."
        )
    return (
        f'<section lang="{spoken}"><h1>{escape(title)}</h1><p>{escape(warning)}</p>'
        f"<p><b>iPhone:</b> {escape(on_an_iphone)}</p><p><b>Android:</b> {escape(on_android)}</p>"
        f'<a href="">{escape(go_on)}</a><p>{escape(why)}</p></section>'
    )


def _page(body: str, spoken: str, status: int) -> HTMLResponse:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Domino Companion</title><style>{_STYLE}</style>"
    )
    policy = (
        f"default-src 'none'; style-src {_allowing(_STYLE)}; script-src {_allowing(_SCRIPT)}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    html = f'<!doctype html><html lang="{spoken}"><head>{head}</head>{body}</html>'
    return HTMLResponse(html, status, {"content-security-policy": policy})


def _allowing(inline: str) -> str:
    digest = base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
    return f"'sha256-{digest}'"
