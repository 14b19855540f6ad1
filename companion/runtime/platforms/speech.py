"""The system's own voice on a computer. The text goes in on standard input, so no part of it can become a command."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from queue import Empty, Queue

_LONGEST_WAIT = 30  # seconds
_BACKLOG = 2  # sentences; what is older would be said too late
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would open a console for each sentence
_ESPEAK_OPTIONS = ("-s", "155", "-b", "1", "--stdin")  # words a minute, and UTF-8

# By their full paths, since an app that is started with a double click cannot count on the PATH.
_SAY = "/usr/bin/say"
_POWERSHELL = os.environ.get("SYSTEMROOT", r"C:\Windows") + r"\System32\WindowsPowerShell\v1.0\powershell.exe"

_EVERYDAY_MAC_VOICES = (
    *("Samantha", "Alex", "Allison", "Ava", "Daniel", "Karen", "Moira", "Rishi", "Tessa"),
    *("Paulina", "Mónica", "Monica", "Diego", "Jorge", "Juan"),
)
_WINDOWS_VOICE = (
    "Add-Type -AssemblyName System.Speech; $speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$voice = $speaker.GetInstalledVoices() | Where-Object {{ $_.Enabled -and "
    "$_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq '{language}' }} | Select-Object -First 1; "
    "if (-not $voice) {{ exit 1 }}; "
)
_WINDOWS_SPEAK = (
    "$speaker.SelectVoice($voice.VoiceInfo.Name); $reader = New-Object System.IO.StreamReader("
    "[Console]::OpenStandardInput(), [System.Text.Encoding]::UTF8); $speaker.Speak($reader.ReadToEnd())"
)


def _output(command: list[str], text: str = "") -> str | None:
    """What a command prints when it is given a text; None if it fails."""
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, timeout=_LONGEST_WAIT, creationflags=_NO_WINDOW
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    if done.returncode:
        return None
    return done.stdout.decode(errors="replace")


@cache
def voice_command(language: str, system: str = sys.platform) -> list[str] | None:
    """The command that speaks its standard input in that language; None if no such voice is installed."""
    if system == "win32":
        return _windows_command(language)
    if system == "darwin":
        return _mac_command(language)
    return _linux_command(language)


def _windows_command(language: str) -> list[str] | None:
    shell = [_POWERSHELL, "-NoProfile", "-NonInteractive", "-Command"]
    find_voice = _WINDOWS_VOICE.format(language=language)
    if _output([*shell, find_voice]) is None:
        return None
    return [*shell, find_voice + _WINDOWS_SPEAK]


def _mac_command(language: str) -> list[str] | None:
    listing = _output([_SAY, "-v", "?"]) or ""
    # A name is all that stands before the column of locales, such as "Samantha (English (US))".
    voices = re.findall(rf"^(.+?)\s+{language}[_-]\w+\s+#", listing, re.MULTILINE)
    if not voices:
        return None
    # The list begins with joke voices, so the everyday ones are asked for by name.
    everyday = [voice for voice in voices if voice.partition(" (")[0] in _EVERYDAY_MAC_VOICES]
    best, *_others = everyday or voices
    return [_SAY, "-v", best]


def _linux_command(language: str) -> list[str] | None:
    if espeak := shutil.which("espeak-ng") or shutil.which("espeak"):
        return [espeak, "-v", language, *_ESPEAK_OPTIONS]
    if dispatcher := shutil.which("spd-say"):
        return [dispatcher, "--language", language, "--pipe-mode", "--wait"]
    return None


def as_plain_text(text: str) -> str:
    """A text without what a voice would obey: `say` and eSpeak obey brackets, and Speech Dispatcher a leading "!-!"."""
    harmless = re.sub(r"[\[\]<>\x00-\x1f]|!-!", " ", text)
    return " ".join(harmless.split())


class Speaker:
    """Says one thing after another, on a thread of its own."""

    def __init__(self) -> None:
        self._waiting: Queue[tuple[str, str]] = Queue()
        self._thread = threading.Thread(target=self._work, name="speech", daemon=True)

    def speak(self, text: str, language: str) -> None:
        while self._waiting.qsize() >= _BACKLOG:
            with suppress(Empty):
                self._waiting.get_nowait()
        self._waiting.put((as_plain_text(text), language))
        has_started = self._thread.ident is not None
        if not has_started:
            self._thread.start()

    def _work(self) -> None:
        while True:
            text, language = self._waiting.get()
            if command := voice_command(language):
                _output(command, text + "\n")
