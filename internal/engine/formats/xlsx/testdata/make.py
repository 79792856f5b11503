"""Writes the workbooks in this folder. Needs openpyxl, XlsxWriter, pandas and LibreOffice."""
import datetime as dt
import shutil
import subprocess
import tempfile

import openpyxl
import pandas as pd
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import CALENDAR_MAC_1904

NAMES = ["text", "number", "boolean", "date", "time", "timestamp", "duration"]
ROWS = [
    [" Ann & <Lee> ", 19.99, True, dt.date(2024, 2, 29), dt.time(10, 30, 1), dt.datetime(2024, 2, 29, 23, 59, 59, 123000), dt.timedelta(hours=36)],
    [None] * 7,
    ["007\n東京", -1e-7, False, dt.date(1969, 12, 31), dt.time(0, 0), dt.datetime(2000, 1, 1), dt.timedelta(seconds=90)],
]


def with_openpyxl(name, epoch=None, **options):
    book = openpyxl.Workbook(**options)
    book.epoch = epoch or book.epoch
    sheet = book.active
    sheet.title = "Values"
    for row in [NAMES] + ROWS:
        sheet.append(row)

    sheet = book.create_sheet("Report")
    sheet["B2"] = "Sales"
    sheet.merge_cells("B2:D2")
    bold = CellRichText("no", TextBlock(InlineFont(b=True), "rth"))
    for row in [[], ["region", "share", 2024], [bold, 0.256, "#DIV/0!"], [None, 0.5, 3]]:
        sheet.append([None] + row)
    sheet.merge_cells("B5:B6")
    sheet["C5"].number_format = "0%"
    sheet["D6"].number_format = '0 "days"'
    sheet["G20"].number_format = "yyyy"
    sheet.row_dimensions[6].hidden = True

    sheet = book.create_sheet("Formulas")
    for row in [["sum", "text"], ["=1+2", '="a"&"b"'], ["=1-1", '=""']]:
        sheet.append(row)
    book.create_chartsheet("Chart").add_chart(openpyxl.chart.BarChart())
    book.save(name)


with_openpyxl("openpyxl.xlsx")
with_openpyxl("openpyxl-1904.xlsx", CALENDAR_MAC_1904)
with_openpyxl("openpyxl-iso.xlsx", iso_dates=True)

with xlsxwriter.Workbook("xlsxwriter.xlsx") as book:
    sheet = book.add_worksheet("Values")
    codes = ["General"] * 3 + [14, "h:mm AM/PM", "d/m/yy h:mm", "[mm]:ss"]
    for r, row in enumerate([NAMES] + ROWS):
        for c, value in enumerate(row):
            sheet.write(r, c, value, book.add_format({"num_format": codes[c]}))
    book.add_worksheet("Formulas").write_column("A1", ["sum", "=1+2"])

frame = pd.DataFrame({"city": ["Oslo", None]}, index=["a", "b"])
frame.to_excel("pandas.xlsx", engine="openpyxl")

with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["soffice", "--headless", "--convert-to", "xlsx", "--outdir", folder, "openpyxl.xlsx"], check=True)
    shutil.move(folder + "/openpyxl.xlsx", "libreoffice.xlsx")
