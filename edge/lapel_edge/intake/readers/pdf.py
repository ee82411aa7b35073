"""PDF: each page's own text, or what OCR reads on it if it is a scan."""

from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as constants

from lapel_edge.intake.readers import limits
from lapel_shared.errors import BadInput
from lapel_shared.system.progress import Progress

_STAMP = 100  # characters: a scanner adds a date or a page number as text
_DOTS_PER_POINT, _LONGEST_SIDE = 200 / 72, 2400


def read_pdf(path: Path, progress: Progress) -> str:
    limits.check_file(path, limits.FILE_MEGABYTES)
    try:
        with path.open("rb") as file, closing(pdfium.PdfDocument(file)) as pdf:
            pages, scans = _text_layer(pdf)
            if scans:
                from lapel_edge.senses.vision.read import PictureReader

                reader = PictureReader()
                with progress(path.name, len(scans)) as advance:
                    for number in scans:
                        with closing(pdf[number]) as page:
                            scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(*page.get_size(), 1))
                            seen = reader.read(page.render(scale=scale).to_numpy()).text
                        pages[number] = max(pages[number], seen, key=len)
                        advance(1)
    except pdfium.PdfiumError as error:
        if error.err_code in (constants.FPDF_ERR_PASSWORD, constants.FPDF_ERR_SECURITY):
            raise BadInput("it is encrypted. Save a copy with no password, and add that.") from None
        raise BadInput("it is damaged or is not a PDF. Copy or export it again.") from None
    return "\n\n".join(filter(None, pages))


def _text_layer(pdf: pdfium.PdfDocument) -> tuple[list[str], list[int]]:
    """Each page's text, and which pages need OCR."""
    if len(pdf) > limits.PAGES:
        raise BadInput(f"it has over {limits.PAGES:,} pages. Split it, and add the parts.")
    pages, scans, size = [], [], 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as page:
            # PDFium marks a hyphen at a line's end with one of these two.
            text = page.get_textpage().get_text_bounded().replace("\x02", "").replace("\ufffe", "")
            pages.append(text := "\n".join(text.splitlines()).strip())
            kinds = [constants.FPDF_PAGEOBJ_IMAGE] if text else None  # Print can be outlines too.
            if len(text) < _STAMP and any(True for _ in page.get_objects(kinds)):
                scans.append(number)
        limits.check_size(size := size + len(text), limits.TEXT_MEGABYTES, " of text")
    if len(scans) > limits.SCANNED_PAGES:
        raise BadInput(
            f"it has over {limits.SCANNED_PAGES} scanned pages. Split it, and add the parts."
        )
    return pages, scans
