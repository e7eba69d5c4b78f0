"""`alleys play`: the same game in the terminal."""

import argparse

from bot.cli.options import add_variant
from bot.engine.deals import read_deal_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_variant(parser, default=None)
    parser.add_argument("--deal", type=read_deal_number, metavar="N", help="a deal number")


def run(args: argparse.Namespace) -> int:
    from bot.i18n import speaking
    from bot.languages import system_language
    from bot.settings import read_settings
    from bot.terminal import play

    database = read_settings().database
    with speaking(system_language()):
        play(database, args.variant, args.deal)
    return 0
