"""Android's text-to-speech."""

import threading

from android import mActivity
from jnius import PythonJavaClass, autoclass, java_method

from companion.runtime.platforms.android.device import java_errors
from companion.runtime.platforms.android.system import java_text

_Locale = autoclass("java.util.Locale")
_TextToSpeech = autoclass("android.speech.tts.TextToSpeech")

_START_SECONDS = 3  # for the engine to say whether it works
_AVAILABLE = 0  # the engine's least answer for a language that it can speak


class _Started(PythonJavaClass):
    __javainterfaces__ = ("android/speech/tts/TextToSpeech$OnInitListener",)

    def __init__(self) -> None:
        super().__init__()
        self.has_answered = threading.Event()
        self.is_ready = False

    @java_method("(I)V")
    def onInit(self, status: int) -> None:
        self.is_ready = status == _TextToSpeech.SUCCESS
        self.has_answered.set()


class Voice:
    """The device's speech engine, which starts in the background and says nothing until it has."""

    @java_errors()
    def __init__(self) -> None:
        self._started = _Started()  # kept, for Java holds no reference that Python can see
        self._engine = _TextToSpeech(mActivity, self._started)

    @java_errors()
    def knows(self, language: str) -> bool:
        self._started.has_answered.wait(_START_SECONDS)
        return self._started.is_ready and bool(self._engine.isLanguageAvailable(_Locale(language)) >= _AVAILABLE)

    @java_errors()
    def speak(self, text: str, language: str) -> None:
        if not self._started.is_ready:
            return
        availability = self._engine.setLanguage(_Locale(language))
        if availability >= _AVAILABLE:
            self._engine.speak(java_text(text), _TextToSpeech.QUEUE_ADD, None, "domino")
