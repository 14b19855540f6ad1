"""Colours, icons and lettering, shared by the app, the phone page and the pictures that are shared. No Kivy."""
