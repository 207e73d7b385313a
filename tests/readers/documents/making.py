"""Small documents, made in memory."""

from io import BytesIO

import docx
import pptx
from docx.oxml import parse_xml

from eduanalytics.readers.documents import read_content, read_document
from eduanalytics.readers.files import File

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:o="urn:schemas-microsoft-com:office:office"'
)


def file(name, content):
    return File(name, content.encode() if isinstance(content, str) else content)


def shown(name, content):
    return read_content(file(name, content)).text


def read(name, content):
    return read_document(file(name, content))


def texts(document):
    return [paragraph.text for paragraph in document.paragraphs]


def outline(document):
    return [(p.headings, p.text, p.bold_terms) for p in document.paragraphs]


def pdf(*pages, trailer=""):
    """Each page is a list of (x, y, text); the text may hold PDF operators between ") Tj" and "("."""
    fonts = "/F << /Subtype /Type1 /BaseFont /Helvetica >> /B << /Subtype /Type1 /BaseFont /Helvetica-Bold >>"
    fonts += " /C << /Subtype /Type1 /BaseFont /Courier >>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for page in pages:
        stream = "\n".join(f"BT /F 10 Tf 0 Ts {x} {y} Td ({text}) Tj ET" for x, y, text in page)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R "
            f"/Resources << /Font << {fonts.replace('/Subtype', '/Type /Font /Subtype')} >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF".encode()


def styled(text, font="B", size=10, rise=0):
    return f") Tj /{font} {size} Tf {rise} Ts ({text}) Tj /F 10 Tf 0 Ts ("


def lines(x, *rows, top=700):
    return [(x, top - 12 * number, row) for number, row in enumerate(rows)]


def word_file(build):
    document, content = docx.Document(), BytesIO()
    build(document)
    document.save(content)
    return content.getvalue()


def word_of(*paragraphs):
    """A Word file from the XML inside each paragraph."""

    def build(document):
        for paragraph in paragraphs:
            document.element.body[-1].addprevious(parse_xml(f"<w:p {NAMESPACES}>{paragraph}</w:p>"))

    return word_file(build)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def slides_file(build):
    presentation, content = pptx.Presentation(), BytesIO()
    build(presentation)
    presentation.save(content)
    return content.getvalue()


def add_slide(presentation, title, text, layout=1):
    slide = presentation.slides.add_slide(presentation.slide_layouts[layout])
    slide.shapes.title.text, slide.placeholders[1].text = title, text
    return slide
