"""android.hardware.Camera through pyjnius. It is deprecated, but the only camera API that needs no Java of ours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from android import mActivity
from android.permissions import check_permission, request_permissions
from jnius import JavaException, PythonJavaClass, autoclass, java_method

from companion.runtime.platforms.android.camera import Abilities, Deliver
from companion.runtime.platforms.android.pixels import Size

_PERMISSION = "android.permission.CAMERA"
_Camera = autoclass("android.hardware.Camera")
_CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
_ImageFormat = autoclass("android.graphics.ImageFormat")
_SurfaceTexture = autoclass("android.graphics.SurfaceTexture")


class _Frames(PythonJavaClass):
    __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)
    deliver: Deliver

    @java_method("([BLandroid/hardware/Camera;)V")
    def onPreviewFrame(self, data: Any, _camera: Any) -> None:
        self.deliver(None if data is None else data.tostring())


class _Stills(PythonJavaClass):
    __javainterfaces__ = ("android/hardware/Camera$PictureCallback",)
    deliver: Deliver

    @java_method("([BLandroid/hardware/Camera;)V")
    def onPictureTaken(self, data: Any, _camera: Any) -> None:
        self.deliver(None if data is None else data.tostring())


class _Errors(PythonJavaClass):
    __javainterfaces__ = ("android/hardware/Camera$ErrorCallback",)
    failed: Callable[[], None]

    @java_method("(ILandroid/hardware/Camera;)V")
    def onError(self, _error: int, _camera: Any) -> None:
        self.failed()


@contextmanager
def java_errors() -> Iterator[None]:
    """Turns Java's exceptions into OSError."""
    try:
        yield
    except JavaException as error:
        raise OSError(str(error)) from error


def _items(java_list: Any) -> list[Any]:
    if java_list is None:
        return []
    return [java_list.get(index) for index in range(java_list.size())]


def _sizes(java_list: Any) -> list[Size]:
    return [(size.width, size.height) for size in _items(java_list)]


def _back_camera() -> tuple[int, int] | None:
    """The number of the first camera that faces back, and the degrees at which its sensor is mounted."""
    info = _CameraInfo()
    for number in range(_Camera.getNumberOfCameras()):
        _Camera.getCameraInfo(number, info)
        if info.facing == _CameraInfo.CAMERA_FACING_BACK:
            return (number, info.orientation)
    return None


class JavaDevice:
    """The `JavaCamera` of a real phone."""

    def __init__(self, on_main_thread: Callable[[Callable[[], None]], None]) -> None:
        self._on_main_thread = on_main_thread
        self._camera: Any = None
        # Java holds no reference that keeps these alive in Python.
        self._frames = _Frames()
        self._stills = _Stills()
        self._errors = _Errors()
        self._surface: Any = None

    def has_permission(self) -> bool:
        return bool(check_permission(_PERMISSION))

    def ask_permission(self, answered: Callable[[], None]) -> None:
        # The helper looks up app classes, which Java finds only from the main thread.
        self._on_main_thread(lambda: request_permissions([_PERMISSION], lambda *_: answered()))

    def display_rotation(self) -> int:
        return int(mActivity.getWindowManager().getDefaultDisplay().getRotation())

    @java_errors()
    def open(self, failed: Callable[[], None]) -> Abilities | None:
        found = _back_camera()
        if found is None:
            return None
        number, sensor_degrees = found
        self._camera = _Camera.open(number)
        self._errors.failed = failed
        self._camera.setErrorCallback(self._errors)
        offered = self._camera.getParameters()
        return Abilities(
            sensor_degrees,
            preview_sizes=_sizes(offered.getSupportedPreviewSizes()),
            still_sizes=_sizes(offered.getSupportedPictureSizes()),
            focus_modes=_items(offered.getSupportedFocusModes()),
            flash_modes=_items(offered.getSupportedFlashModes()),
        )

    @java_errors()
    def start(self, preview: Size, still: Size, focus: str | None) -> None:
        parameters = self._camera.getParameters()
        parameters.setPreviewFormat(_ImageFormat.NV21)
        parameters.setPreviewSize(*preview)
        parameters.setPictureSize(*still)
        if focus:
            parameters.setFocusMode(focus)
        self._camera.setParameters(parameters)
        self._surface = _SurfaceTexture(0)  # never drawn, but no frames come without one
        self._camera.setPreviewTexture(self._surface)
        self._camera.startPreview()

    @java_errors()
    def request_frame(self, deliver: Deliver) -> None:
        self._frames.deliver = deliver
        self._camera.setOneShotPreviewCallback(self._frames)

    @java_errors()
    def request_still(self, deliver: Deliver) -> None:
        self._stills.deliver = deliver
        self._camera.takePicture(None, None, self._stills)

    @java_errors()
    def resume_preview(self) -> None:
        self._camera.startPreview()

    @java_errors()
    def set_flash(self, mode: str) -> None:
        parameters = self._camera.getParameters()
        parameters.setFlashMode(mode)
        self._camera.setParameters(parameters)

    @java_errors()
    def release(self) -> None:
        camera, surface = self._camera, self._surface
        self._camera = self._surface = None  # first, so that a failed release is not tried again
        if camera is not None:
            camera.release()
        if surface is not None:
            surface.release()
