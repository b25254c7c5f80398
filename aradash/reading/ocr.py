"""Tesseract, where it is installed with Arabic."""

import shutil
import subprocess


def ocr_available() -> bool:
    program = shutil.which("tesseract")
    return bool(
        program and b"ara" in subprocess.run([program, "--list-langs"], capture_output=True).stdout.split()
    )
