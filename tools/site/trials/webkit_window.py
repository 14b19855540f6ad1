"""A WebKitGTK browser for webkit.py. Its arguments are the folder of its profile, and --camera for a mock one.

It reads an expression from each line of its input, and writes the value as a line of JSON. WebDriver would not do:
it ends its session when the network process dies, and its browser keeps nothing on the disk.
"""

import ctypes
import json
import os
import sys
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_ssize_t, c_void_p

_LIBRARY = ctypes.CDLL("libwebkit2gtk-4.1.so.0")  # GTK and GLib are found through it
_WIDTH, _HEIGHT = 360, 640
_READABLE_OR_CLOSED = 1 | 16
_Callback = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p)


class _Error(Structure):
    _fields_ = (("domain", c_int), ("code", c_int), ("message", c_char_p))


def _call(name: str, *arguments: object) -> c_void_p:
    function = _LIBRARY[name]
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def _open_view(profile: bytes, has_camera: bool) -> c_void_p:
    _call("gtk_init", None, None)
    folders = (b"base-data-directory", profile, b"base-cache-directory", profile, None)
    manager = _call("webkit_website_data_manager_new", *folders)
    context = _call("webkit_web_context_new_with_website_data_manager", manager)
    view = _call("webkit_web_view_new_with_context", context)
    settings = _call("webkit_web_view_get_settings", view)
    _call("webkit_settings_set_enable_media_stream", settings, has_camera)
    _call("webkit_settings_set_enable_mock_capture_devices", settings, has_camera)
    _call("webkit_settings_set_enable_write_console_messages_to_stdout", settings, True)
    _call("g_signal_connect_data", view, b"permission-request", _allow, None, None, 0)
    _call("webkit_web_view_load_uri", view, b"about:blank")
    window = _call("gtk_window_new", 0)
    _call("gtk_window_set_default_size", window, _WIDTH, _HEIGHT)
    _call("gtk_container_add", window, view)
    _call("gtk_widget_show_all", window)
    return view


@_Callback
def _allow(_view: int, request: int, _data: int) -> bool:
    _call("webkit_permission_request_allow", c_void_p(request))
    return True


def main(profile: bytes, has_camera: bool) -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # where the page's console is written
    view = _open_view(profile, has_camera)

    @_Callback
    def answer(_view: int, result: int, _data: int) -> bool:
        error = POINTER(_Error)()
        value = _call("webkit_web_view_call_async_javascript_function_finish", view, c_void_p(result), byref(error))
        if error:
            line = json.dumps({"error": error.contents.message.decode()})
        else:
            line = ctypes.string_at(_call("jsc_value_to_string", value)).decode()
        print(line, file=answers, flush=True)
        return True

    @_Callback
    def evaluate(*_: int) -> bool:
        if not (line := sys.stdin.readline()):
            _call("gtk_main_quit")
            return False
        body = f"return JSON.stringify({{ value: await ({json.loads(line)}) }})".encode()
        to_its_end, no_arguments_world_address_or_cancelling = c_ssize_t(-1), [None] * 4
        given = (view, body, to_its_end, *no_arguments_world_address_or_cancelling, answer, None)
        _call("webkit_web_view_call_async_javascript_function", *given)
        return True

    _call("g_unix_fd_add", sys.stdin.fileno(), _READABLE_OR_CLOSED, evaluate, None)
    _call("gtk_main")


if __name__ == "__main__":
    main(sys.argv[1].encode(), "--camera" in sys.argv)
