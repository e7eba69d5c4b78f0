"""Text files as editors save them."""

import codecs


def decode(data: bytes) -> str:
    """UTF-8 with or without a byte-order mark, or Notepad's UTF-16."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if utf16 else "utf-8-sig")
