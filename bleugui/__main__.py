import sys

from bleugui.cli import main

sys.exit(main())
