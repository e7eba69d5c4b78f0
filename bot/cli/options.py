"""What several subcommands share."""

import argparse

from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant, variant_named


def add_variant(parser: argparse.ArgumentParser, default: Variant | None = DEFAULT_VARIANT) -> None:
    parser.add_argument(
        "--variant", type=variant_named, default=default, metavar="V", help=", ".join(VARIANTS)
    )
