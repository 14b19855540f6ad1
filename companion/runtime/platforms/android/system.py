"""Android's services, other than the camera, through pyjnius."""

import os
from collections.abc import Callable
from typing import IO, Any, Literal

from android import activity, mActivity
from android.runnable import run_on_ui_thread
from jnius import autoclass, cast

from companion.runtime.platforms.android.device import java_errors

_Activity = autoclass("android.app.Activity")
_Bundle = autoclass("android.os.Bundle")
_Context = autoclass("android.content.Context")
_GlobalSettings = autoclass("android.provider.Settings$Global")
_Intent = autoclass("android.content.Intent")
_LayoutParams = autoclass("android.view.WindowManager$LayoutParams")
_Settings = autoclass("android.provider.Settings")
_String = autoclass("java.lang.String")
_Uri = autoclass("android.net.Uri")

_MODES = {"rb": "r", "wb": "wt"}  # given a plain "w", some providers keep the tail of a longer file
_REQUEST = 4107  # any number, by which the answer to our picker is known
_waiting: list[Callable[[Any], None]] = []  # for that answer: one at most


def java_text(text: str) -> Any:
    """A text as Java's. Left to choose, pyjnius takes the constructor for char[], which cuts an emoji to 16 bits."""
    return cast("java.lang.CharSequence", _String(text, signature="(Ljava/lang/String;)V"))


@run_on_ui_thread
def keep_awake(is_on: bool) -> None:
    window = mActivity.getWindow()
    if is_on:
        window.addFlags(_LayoutParams.FLAG_KEEP_SCREEN_ON)
    else:
        window.clearFlags(_LayoutParams.FLAG_KEEP_SCREEN_ON)


def vibrate(milliseconds: int) -> None:
    service = mActivity.getSystemService(_Context.VIBRATOR_SERVICE)
    if service is not None:
        cast("android.os.Vibrator", service).vibrate(milliseconds)


def allows_motion() -> bool:
    """False where "Remove animations" is on, which sets their scale to 0."""
    scale = _GlobalSettings.getString(mActivity.getContentResolver(), _GlobalSettings.ANIMATOR_DURATION_SCALE)
    return not scale or float(scale) != 0


def leave() -> None:
    """Puts the app in the background, and does not end it."""
    mActivity.moveTaskToBack(True)


@java_errors()
def open_app_settings() -> None:
    intent = _Intent(_Settings.ACTION_APPLICATION_DETAILS_SETTINGS)
    intent.setData(_Uri.parse(f"package:{mActivity.getPackageName()}"))
    mActivity.startActivity(intent)


@java_errors()
def share_text(text: str) -> None:
    intent = _Intent(_Intent.ACTION_SEND)
    intent.setType("text/plain")
    # Given a bare str, pyjnius may choose the overload of putExtra that takes char[].
    intent.putExtra(_Intent.EXTRA_TEXT, java_text(text))
    mActivity.startActivity(_Intent.createChooser(intent, None))


@java_errors()
def share_document(uri: Any, mime_type: str) -> None:
    intent = _Intent(_Intent.ACTION_SEND)
    intent.setType(mime_type)
    intent.putExtra(_Intent.EXTRA_STREAM, cast("android.os.Parcelable", uri))
    intent.addFlags(_Intent.FLAG_GRANT_READ_URI_PERMISSION)
    mActivity.startActivity(_Intent.createChooser(intent, None))


def pick_document(mime_type: str, chosen: Callable[[Any], None]) -> None:
    """Opens the system's picker. `chosen` gets the document's Uri, on Java's thread, unless the user backs out."""
    _ask(_Intent(_Intent.ACTION_GET_CONTENT), mime_type, chosen)


def create_document(name: str, mime_type: str, chosen: Callable[[Any], None]) -> None:
    """Asks where to save a new document. `chosen` gets its Uri, on Java's thread, unless the user backs out."""
    intent = _Intent(_Intent.ACTION_CREATE_DOCUMENT)
    title = _Bundle()
    title.putString(_Intent.EXTRA_TITLE, name)
    intent.putExtras(title)
    _ask(intent, mime_type, chosen)


@java_errors()
def open_document(uri: Any, mode: Literal["rb", "wb"]) -> IO[bytes]:
    """Opens a document as a file. Python takes over its descriptor, so no bytes cross the Java bridge."""
    descriptor = mActivity.getContentResolver().openFileDescriptor(uri, _MODES[mode])
    return os.fdopen(descriptor.detachFd(), mode)


@java_errors()
def _ask(intent: Any, mime_type: str, chosen: Callable[[Any], None]) -> None:
    intent.addCategory(_Intent.CATEGORY_OPENABLE)
    intent.setType(mime_type)
    _waiting[:] = [chosen]
    mActivity.startActivityForResult(intent, _REQUEST)


def _answered(request: int, result: int, intent: Any) -> None:
    if request == _REQUEST and _waiting:
        chosen = _waiting.pop()
        if result == _Activity.RESULT_OK and intent is not None:
            chosen(intent.getData())


activity.bind(on_activity_result=_answered)
