"""The parts of a word processor's document, in flat OpenDocument."""

from xml.sax.saxutils import escape

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [(n, n) for n in ("office", "style", "text", "table")]
    + [("fo", "xsl-fo-compatible")]
)


def office_style(name, family, **properties):
    """Each keyword is a kind of properties, with its attributes."""
    inner = "".join(
        f"<style:{kind.replace('_', '-')}-properties {attributes}/>"
        for kind, attributes in properties.items()
    )
    return f'<style:style style:name="{name}" style:family="{family}">{inner}</style:style>'


def office_paragraph(style, text):
    return f'<text:p text:style-name="{style}">{escape(text)}</text:p>'


def office_document(styles, body):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {NAMESPACES} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.text">'
        f"<office:automatic-styles>{''.join(styles)}</office:automatic-styles>"
        f"<office:body><office:text>{''.join(body)}</office:text></office:body></office:document>"
    )
