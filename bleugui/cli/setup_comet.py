"""`bleugui setup-comet`."""

import subprocess
import sys
from argparse import Namespace

from bleugui.errors import CometError
from bleugui.metrics.comet_process import REQUIREMENTS, environment, interpreter_in


def run(arguments: Namespace) -> int:
    folder, python = environment(), arguments.python or sys.executable
    if not arguments.python and sys.version_info >= (3, 13):
        raise CometError("COMET needs Python 3.12 or older. Name one, as in: bleugui setup-comet --python python3.12")
    print(f"Installing COMET into {folder}. No model is downloaded yet.", file=sys.stderr)
    install = [str(interpreter_in(folder)), "-m", "pip", "install"]
    try:
        subprocess.run([python, "-m", "venv", str(folder)], check=True)
        if arguments.torch:
            subprocess.run([*install, arguments.torch], check=True)
        subprocess.run([*install, *REQUIREMENTS], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise CometError(f"COMET could not be installed: {error}") from error
    print("COMET is ready: add --metrics comet, or choose it under Settings in the window.", file=sys.stderr)
    return 0
