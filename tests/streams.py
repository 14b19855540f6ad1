"""An MJPEG camera on this machine that can stall, drop and come back."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


class MjpegCamera:
    def __init__(self, image):
        self.show(image)
        self.state = "sending"  # or "stalled", or "gone"
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if camera.state == "gone":
                    return
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while camera.state != "gone":
                        if camera.state == "sending":
                            jpeg = camera.jpeg
                            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                            self.wfile.write(head.encode() + jpeg + b"\r\n")
                        time.sleep(0.05)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def show(self, image):
        self.jpeg = cv2.imencode(".jpg", image)[1].tobytes()

    def close(self):
        self.state = "gone"
        self._server.shutdown()
        self._server.server_close()
