"""Has launchd run a command, since macOS may end whatever an application leaves running."""

import os
import plistlib
import subprocess
import sys
from tempfile import NamedTemporaryFile

job = {
    # One for each double-click. The launcher itself sees whether a server is already running.
    "Label": f"local.bunco-night.{os.getpid()}",
    "ProgramArguments": sys.argv[1:],
    "EnvironmentVariables": {k: v for k, v in os.environ.items() if k.startswith("BUNCO_")},
    "RunAtLoad": True,
    # Otherwise it would be throttled as background work.
    "ProcessType": "Interactive",
    # After restoring a backup, the launcher starts its own successor.
    "AbandonProcessGroup": True,
}
with NamedTemporaryFile(suffix=".plist") as file:
    plistlib.dump(job, file)
    file.flush()
    sys.exit(subprocess.call(["launchctl", "bootstrap", f"gui/{os.getuid()}", file.name]))
