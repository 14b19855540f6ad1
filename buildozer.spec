# Build with `python -m tools.apk.build`, which first stages source.dir. See docs/android.md.
[app]
title = Domino Companion
package.name = companion
package.domain = org.dominocompanion
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/companion/__init__.py

source.dir = build/android
source.include_exts = py,png,wav,mo,onnx,json,txt

# Kivy's recipe brings requests, and with it charset_normalizer, whose newer versions have an Android wheel that
# python-for-android hands to the host's pip. Only a name with an underscore is recognised as already pinned.
# python-bidi and fontTools are at their last versions in pure Python. Of later ones, the host's pip would pack code
# that was compiled for the host.
requirements = python3==3.14.2,hostpython3==3.14.2,kivy==2.3.1,numpy==v2.3.0,opencv==4.12.0,Pillow==11.3.0,libwebp==1.1.0,pyjnius==1.7.0,sqlite3==3.50.4,android,arabic_reshaper==3.0.0,python_bidi==0.4.2,six==1.17.0,fonttools==4.39.4,cattrs==26.2.1,attrs==26.1.0,typing_extensions==4.16.0,charset_normalizer==2.1.1

icon.filename = %(source.dir)s/companion/look/pictures/icon.png
presplash.filename = %(source.dir)s/companion/look/pictures/icon.png
android.presplash_color = #0E2620
orientation = portrait,landscape,portrait-reverse,landscape-reverse
android.manifest.orientation = fullUser
fullscreen = 0

android.permissions = android.permission.CAMERA,android.permission.VIBRATE
android.extra_manifest_xml = tools/apk/queries.xml
android.allow_backup = False
android.archs = arm64-v8a
# From 35 on, Android draws the app under the system bars, and Kivy does not keep clear of them.
android.api = 34
android.minapi = 24
android.ndk_api = 24
android.ndk = 28c
android.release_artifact = apk
# The workflow overrides this, which buildozer allows only for a key that is here.
android.accept_sdk_license = False

p4a.branch = v2026.05.09
p4a.bootstrap = sdl2

[buildozer]
log_level = 2
warn_on_root = 0
