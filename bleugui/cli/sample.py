"""`bleugui sample`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from bleugui.analysis.blind import can_be_judged
from bleugui.cli.loading import load
from bleugui.cli.terminal import print_line, print_notices, progress_bar, warn
from bleugui.errors import SettingsError
from bleugui.exports.judge_workbook import comparisons_to_judge, write_judge_workbook
from bleugui.model.notice import Effect

_WORTH_TELLING = Effect.GRAVE | Effect.UNCHECKED


def run(arguments: Namespace) -> int:
    if arguments.size is not None and arguments.size < 1:
        raise SettingsError("A sample needs at least one segment.")
    choices = {} if arguments.size is None else {"size": arguments.size}
    choices |= {} if arguments.seed is None else {"seed": arguments.seed, "drawn": ()}
    path = Path(arguments.output)
    with progress_bar() as progress:
        project = load(arguments, progress.part(0, 2))
        pairs = tuple(replace(pair, judging=replace(pair.judging, **choices)) for pair in project.pairs)
        comparisons = comparisons_to_judge(replace(project, pairs=pairs), progress.part(1, 2))
        # A judge's hours are lost on a file that is out of line, so its notice must come now.
        notices = [notice for each in comparisons for notice in each.notices() if notice.has(_WORTH_TELLING)]
    print_notices(dict.fromkeys(notices))
    for pair in pairs:
        if not can_be_judged(pair):
            warn(f"{pair.name} was left out, because judging needs two vendors, and a source or a reference.")
    about = write_judge_workbook(comparisons, path, is_further=arguments.further)
    print_line(f"Wrote {path}. {about} When it is filled in, add it with --ratings.")
    return 0
